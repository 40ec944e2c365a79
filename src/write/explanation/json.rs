//! An explanation as a JSON proof. Users store these, so a field never changes its meaning.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::line::ArgumentLine;
use super::names::Names;
use super::parts::colouring_of;
use super::premises::{self, BalanceFields, Premise};
use super::{argument, ending, eureka, sentence};
use crate::grid::{Candidate, Cell, Item, Symbols};
use crate::logic::explain::{Explanation, Mistake, Outcome};
use crate::logic::finders::Position;
use crate::logic::step::{Basis, Colour, ImplicationMatrix, Step};
use crate::proof::{VERSION_WITH_SETS, version_for};
use crate::write::json::{Fields, GridText, Json};

/// Adds the fields that follow those of the puzzle.
pub(crate) fn add_fields<S: Serializer>(
    fields: &mut Fields<S>,
    explanation: &Explanation,
    symbols: &Symbols,
) {
    let names = Names::new(&explanation.puzzle, symbols);
    let mut steps = Vec::with_capacity(explanation.steps.len());
    let end =
        explanation.replay(|step, position| steps.push(StepFields::new(step, position, names)));
    let mistakes: Vec<_> = explanation
        .mistakes
        .iter()
        .map(|&mistake| MistakeFields::new(mistake, &end, names))
        .collect();

    let mut lines = steps.iter().flat_map(|step| &step.argument);
    let has_sets = lines.any(|line| matches!(line.subject, Subject::Candidates(_)));
    let version = if has_sets { VERSION_WITH_SETS } else { version_for(&explanation.puzzle) };

    let start = &explanation.start;
    let is_solved = explanation.outcome == Outcome::Solved;
    if explanation.is_resumed() {
        fields
            .field("placed", GridText(start.givens(), symbols))
            .field("candidates", Json(&start.candidates()))
            .optional("puzzle_candidates", explanation.puzzle.marks().map(Json));
    }
    fields
        .field("version", version)
        .field("steps", steps)
        .field("remaining", Json(end.marks()))
        .optional("solution", is_solved.then_some(GridText(end.placed(), symbols)))
        .optional("mistakes", (!mistakes.is_empty()).then_some(mistakes))
        .optional("typos", explanation.typos().map(Json));
}

/// The list of `steps`, each of which is open at the start of `explanation`.
pub(crate) fn open_steps<'a>(
    explanation: &'a Explanation,
    steps: &'a [Step],
    symbols: &'a Symbols,
) -> impl Serialize {
    let (names, position) =
        (Names::new(&explanation.puzzle, symbols), Position::new(&explanation.start));
    Vec::from_iter(steps.iter().map(|step| StepFields::new(step, &position, names)))
}

#[derive(Serialize)]
struct StepFields<'a> {
    technique: &'static str,
    text: String,
    placements: Json<&'a [Candidate]>,
    eliminations: Json<&'a [Candidate]>,
    premises: Vec<Premise>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    balances: Vec<BalanceFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<Json<&'a [Cell]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eureka: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    argument: Vec<LineFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colouring: Option<MatrixFields<'a>>,
}

impl<'a> StepFields<'a> {
    fn new(step: &'a Step, position: &Position, names: Names<'a>) -> Self {
        let matrix = colouring_of(step).and_then(|colouring| colouring.matrix.as_ref());
        Self {
            technique: step.technique.name(),
            text: sentence::of(step, position, names),
            placements: Json(&step.placements),
            eliminations: Json(&step.eliminations),
            premises: premises::of(step),
            balances: step.balances.iter().map(|it| BalanceFields::from(&**it)).collect(),
            pattern: (!step.pattern().is_empty()).then_some(Json(step.pattern())),
            rating: step.difficulty.map(f64::from),
            eureka: eureka::of(step, names),
            argument: argument::lines(step, names)
                .into_iter()
                .map(|line| LineFields::new(line, step))
                .collect(),
            colouring: matrix.map(|matrix| MatrixFields { matrix, names }),
        }
    }
}

#[derive(Serialize)]
struct LineFields {
    #[serde(flatten)]
    subject: Subject,
    holds: bool,
    depth: usize,
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    balance: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Json<Cell>>,
    text: String,
}

/// What a line is about. Version 1 has no sets.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Candidate(Json<Candidate>),
    Candidates(Vec<Json<Candidate>>),
}

impl LineFields {
    fn new(line: ArgumentLine, step: &Step) -> Self {
        let (basis, cells) = line.relation.unzip();
        let (rule, balance) = match basis {
            Some(Basis::Rule(rule)) => (Some(rule.index()), None),
            Some(Basis::Balance(own)) => (None, step.balances.iter().position(|it| *it == own)),
            None => (None, None),
        };
        let separator = if line.is_assumed { "" } else { ": " };
        Self {
            subject: match &line.fact.candidates[..] {
                &[only] => Subject::Candidate(Json(only)),
                set => Subject::Candidates(set.iter().copied().map(Json).collect()),
            },
            holds: line.fact.holds,
            depth: line.depth,
            from: line.parents.iter().map(|parent| parent + 1).collect(),
            rule: rule.map(|position| position + 1),
            balance: balance.map(|position| position + 1),
            cells: cells
                .into_iter()
                .flatten()
                .filter(|it| !step.filled.contains(it))
                .map(Json)
                .collect(),
            text: line.statement + separator + &line.reason,
        }
    }
}

#[derive(Serialize)]
struct MistakeFields {
    #[serde(flatten)]
    cell: Json<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digit: Option<u8>,
    kind: &'static str,
    text: String,
}

impl MistakeFields {
    fn new(mistake: Mistake, position: &Position, names: Names) -> Self {
        let (kind, digit) = match mistake {
            Mistake::WrongDigit(placed) => ("wrong-digit", Some(placed.digit.get())),
            Mistake::MissingCandidate(_) => ("missing-candidate", None),
        };
        Self {
            cell: Json(mistake.cell()),
            digit,
            kind,
            text: ending::mistake(mistake, position, names),
        }
    }
}

struct MatrixFields<'a> {
    matrix: &'a ImplicationMatrix,
    names: Names<'a>,
}

impl Serialize for MatrixFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ImplicationMatrix { colours, direct, closure, false_colours } = self.matrix;
        let name = |&colour: &Colour| self.names.colour(colour);
        let pairs = |pairs: &[_]| Vec::from_iter(pairs.iter().map(|(p, q)| [name(p), name(q)]));
        let colours = colours.iter().map(|(colour, members)| (name(colour), Json(&members[..])));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("colours", &Entries(colours.collect()))?;
        object.serialize_entry("direct", &pairs(direct))?;
        object.serialize_entry("closure", &pairs(closure))?;
        object.serialize_entry("false", &Vec::from_iter(false_colours.iter().map(name)))?;
        object.end()
    }
}

/// An object whose fields keep their order.
struct Entries<V>(Vec<(String, V)>);

impl<V: Serialize> Serialize for Entries<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Json<Item> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Item::Cell(cell) => Json(cell).serialize(serializer),
            Item::House(house, digit) => {
                let mut object = serializer.serialize_map(Some(3))?;
                object.serialize_entry("house", house.kind().name())?;
                object.serialize_entry("number", &(house.index() + 1))?;
                object.serialize_entry("digit", &digit.get())?;
                object.end()
            }
        }
    }
}
