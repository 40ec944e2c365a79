//! An explanation as a JSON proof, in the [`format`](crate::proof::format) that `verify` reads.

use std::num::{NonZeroU8, NonZeroU32};

use serde::{Serialize, Serializer};

use super::figure::{self, MarkedSet};
use super::hint::Place;
use super::line::ArgumentLine;
use super::names::Names;
use super::parts::colouring_of;
use super::{argument, ending, eureka, sentence};
use crate::grid::{House, Item, Shape, Symbols};
use crate::logic::explain::{Explanation, Mistake, Outcome};
use crate::logic::finders::Position;
use crate::logic::step::{Automorphism, Balance, Basis, Colour, ImplicationMatrix, Reason, Step};
use crate::proof::format::{
    BalanceFields, ColouringFields, KindName, LineFields, MistakeFields, MistakeKind, PartFields,
    RoleFields, StepFields, SumFields, SymmetryFields,
};
use crate::proof::{
    VERSION_WITH_MATCHING, VERSION_WITH_SETS, VERSION_WITH_SPLITS, VERSION_WITH_SYMMETRY,
    version_for,
};
use crate::write::json::{Fields, GridText, Json, candidate, candidates, cell};

type WrittenStep = StepFields<'static, String, String>;

/// Adds the fields that follow those of the puzzle.
pub(crate) fn add_fields<S: Serializer>(
    fields: &mut Fields<S>,
    explanation: &Explanation,
    symbols: &Symbols,
) {
    let names = Names::new(&explanation.puzzle, symbols);
    let mut steps = Vec::with_capacity(explanation.steps.len());
    let end = explanation.replay(|it, position| steps.push(step(it, position, names)));
    let mistakes = Vec::from_iter(explanation.mistakes.iter().map(|&it| mistake(it, &end, names)));
    let has_sets = steps.iter().flat_map(|step| &step.argument).any(|it| it.candidate.is_none());
    let has_matching = steps.iter().flat_map(|step| &step.balances).any(|it| it.rules.is_empty())
        || explanation.steps.iter().any(|it| matches!(it.reason, Reason::Letters(_)));
    let has_symmetry = steps.iter().any(|step| step.symmetry.is_some());
    let has_splits =
        explanation.steps.iter().any(|step| step.technique == crate::Technique::CaseSplit);
    let version = version_for(&explanation.puzzle)
        .max(if has_sets { VERSION_WITH_SETS } else { 1 })
        .max(if has_matching { VERSION_WITH_MATCHING } else { 1 })
        .max(if has_splits { VERSION_WITH_SPLITS } else { 1 })
        .max(if has_symmetry { VERSION_WITH_SYMMETRY } else { 1 });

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
        .optional("typos", explanation.typos().map(|typos| candidates(typos, names.shape)));
}

/// The list of `steps`, each of which is open at the start of `explanation`.
pub(crate) fn open_steps<'a>(
    explanation: &'a Explanation,
    steps: &'a [Step],
    symbols: &'a Symbols,
) -> impl Serialize {
    let (names, position) = (Names::new(&explanation.puzzle, symbols), explanation.origin());
    Vec::from_iter(steps.iter().map(|it| step(it, &position, names)))
}

fn step(step: &Step, position: &Position, names: Names) -> WrittenStep {
    let matrix = colouring_of(step).and_then(|colouring| colouring.matrix.as_ref());
    let rules = step.rules.iter().map(|it| rule(it.index()));
    StepFields {
        technique: step.technique.name().into(),
        text: sentence::of(step, position, names),
        placements: candidates(&step.placements, names.shape),
        eliminations: candidates(&step.eliminations, names.shape),
        premises: step.premises.iter().map(|&it| item(it, names.shape)).chain(rules).collect(),
        balances: step.balances.iter().map(|it| balance(it)).collect(),
        pattern: step.pattern().iter().map(|&it| cell(it)).collect(),
        symmetry: step.symmetry().map(|map| Box::new(symmetry(map, names.shape))),
        rating: step.difficulty.map(f64::from),
        eureka: eureka::of(step, names).map(String::into_boxed_str),
        argument: argument::lines(step, names)
            .into_iter()
            .map(|it| line(it, step, names.shape))
            .collect(),
        colouring: matrix.map(|matrix| Box::new(colouring(matrix, names))),
        parts: figure::sets(step, position).into_iter().map(|it| part(it, names.shape)).collect(),
    }
}

fn symmetry(map: &Automorphism, shape: Shape) -> SymmetryFields {
    let numbers = |lines: &[usize]| {
        lines.iter().map(|&line| NonZeroU32::MIN.saturating_add(line as u32)).collect()
    };
    SymmetryFields {
        transposes: map.transposes,
        rows: numbers(&map.rows),
        columns: numbers(&map.columns),
        digits: map.digits.iter().map(|&digit| shape.value(digit) as u8).collect(),
    }
}

fn part(set: MarkedSet, shape: Shape) -> RoleFields {
    RoleFields {
        role: set.role.into(),
        name: set.name,
        candidates: candidates(&set.candidates, shape),
        house: set.house.map(house).unwrap_or_default(),
    }
}

/// Where a nudge towards the first step says to look: at houses, a digit or a rule.
pub(crate) fn look(explanation: &Explanation) -> Vec<PartFields> {
    let shape = explanation.puzzle.shape();
    match Place::of_first_step(explanation) {
        None | Some(Place::WholePuzzle) => Vec::new(),
        Some(Place::Houses { houses, .. }) => houses.into_iter().map(house).collect(),
        Some(Place::Matching(law)) => law.houses.concat().into_iter().map(house).collect(),
        Some(Place::Digit(digit)) => {
            vec![PartFields { digit: Some(shape.value(digit) as u8), ..PartFields::default() }]
        }
        Some(Place::Basis(Basis::Rule(it))) => vec![rule(it.index())],
        Some(Place::Basis(Basis::Balance(it))) => {
            let rules = it.sums.iter().map(|(sum, _)| rule(sum.rule.index()));
            it.houses.iter().map(|&(it, _)| house(it)).chain(rules).collect()
        }
    }
}

fn rule(position: usize) -> PartFields {
    PartFields { rule: Some(number(position)), ..PartFields::default() }
}

fn line(line: ArgumentLine, step: &Step, shape: Shape) -> LineFields<String> {
    let (basis, cells) = line.relation.unzip();
    let (rule, balance) = match basis {
        Some(Basis::Rule(rule)) => (Some(rule.index()), None),
        Some(Basis::Balance(own)) => (None, step.balances.iter().position(|it| *it == own)),
        None => (None, None),
    };
    let (candidate, candidates) = match &line.fact.candidates[..] {
        &[only] => (Some(candidate(only, shape)), Box::default()),
        set => (None, candidates(set, shape)),
    };
    let open_cells = cells.into_iter().flatten().filter(|it| !step.filled.contains(it));
    LineFields {
        candidate,
        candidates,
        holds: line.fact.holds,
        depth: line.depth as u32,
        from: line.parents.iter().map(|&parent| number(parent).get()).collect(),
        rule: rule.map(number),
        balance: balance.map(number),
        cells: open_cells.map(cell).collect(),
        text: line.statement + if line.is_assumed { "" } else { ": " } + &line.reason,
    }
}

fn balance(Balance { houses, sums, cells, total }: &Balance) -> BalanceFields {
    let weighted = |part, weight| PartFields { weight: Some(weight), ..part };
    let sums = sums.iter().map(|&(it, weight)| SumFields {
        rule: number(it.rule.index()),
        sum: number(it.index),
        weight,
    });
    BalanceFields {
        houses: houses.iter().map(|&(it, weight)| weighted(house(it), weight)).collect(),
        rules: sums.collect(),
        cells: cells.iter().map(|&(it, weight)| weighted(cell(it), weight)).collect(),
        total: *total,
    }
}

fn colouring(matrix: &ImplicationMatrix, names: Names) -> ColouringFields<String> {
    let name = |&colour: &Colour| names.colour(colour);
    let pairs = |pairs: &[_]| pairs.iter().map(|(p, q)| [name(p), name(q)]).collect();
    ColouringFields {
        colours: matrix
            .colours
            .iter()
            .map(|it| (name(&it.0), candidates(&it.1, names.shape)))
            .collect(),
        direct: pairs(&matrix.direct),
        closure: pairs(&matrix.closure),
        false_colours: matrix.false_colours.iter().map(name).collect(),
    }
}

fn mistake(mistake: Mistake, position: &Position, names: Names) -> MistakeFields<String> {
    let (kind, PartFields { row, column, digit, .. }) = match mistake {
        Mistake::WrongDigit(placed) => (MistakeKind::WrongDigit, candidate(placed, names.shape)),
        Mistake::MissingCandidate(it) => (MistakeKind::MissingCandidate, cell(it)),
    };
    MistakeFields { row, column, digit, kind, text: ending::mistake(mistake, position, names) }
}

fn item(item: Item, shape: Shape) -> PartFields {
    match item {
        Item::Cell(it) => cell(it),
        Item::House(it, digit) => PartFields { digit: Some(shape.value(digit) as u8), ..house(it) },
    }
}

fn house(house: House) -> PartFields {
    PartFields {
        house: Some(KindName(house.kind())),
        number: Some(house.index() as u16 + 1),
        grid: house.grid().and_then(|grid| NonZeroU8::new(grid as u8)),
        ..PartFields::default()
    }
}

/// The number, from 1, of a `position` from 0.
fn number(position: usize) -> NonZeroU32 {
    NonZeroU32::MIN.saturating_add(position as u32)
}
