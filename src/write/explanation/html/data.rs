//! What the page's script is told. Unlike the JSON proof, it may change in any release.
//!
//! A cell is its place on the board, row by row, and a candidate is `cell * digit count + digit`,
//! all from 0.

use serde::Serialize;

use super::grid::PageGrid;
use super::lines::{LineTables, PageLine};
use super::signs::PageSigns;
use crate::grid::{Candidate, Grid, Item, Symbols};
use crate::logic::explain::{Explanation, Outcome};
use crate::logic::finders::Position;
use crate::logic::step::{self, Colour, Culprit, SetFact};
use crate::puzzle::Puzzle;
use crate::solve::Verdict;
use crate::write::explanation::figure::{self, MarkedSet, SetRole};
use crate::write::explanation::names::Names;
use crate::write::explanation::parts::colouring_of;
use crate::write::explanation::{argument, ending, eureka, fog, matrix, sentence, story};
use crate::write::frame::place_of;
use crate::write::words::{and_list, in_order, printable};

/// With more colours than this, only those of the step are shown of a matrix.
const MAX_COLOURS: usize = 120;

#[derive(Serialize)]
pub(crate) struct PageBoard {
    grid: PageGrid,
    signs: PageSigns,
    symbols: Vec<String>,
    givens: Vec<usize>,
}

impl PageBoard {
    pub fn new(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        let names = Names::new(puzzle, symbols);
        Self {
            grid: PageGrid::new(names.model),
            signs: PageSigns::new(puzzle, symbols),
            symbols: names.each(names.shape.digits()).map(String::from).collect(),
            givens: PageEncoder(names).all(puzzle.givens().filled()),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct PagePuzzle {
    title: Option<String>,
    #[serde(flatten)]
    board: PageBoard,
    /// The givens and the player's digits.
    placed: Vec<usize>,
    candidates: Vec<usize>,
    /// What a player sees at the start and after each digit, up to the first sight with no fog.
    sights: Vec<PageSight>,
    steps: Vec<PageStep>,
    tables: LineTables,
    /// The cells to frame in red.
    mistakes: Vec<usize>,
    /// What every view says if the puzzle has no solution or several, or the player has gone wrong.
    notice: Option<String>,
    /// The paragraph with which a long explanation opens.
    story: Option<String>,
    /// The heading and the sentences of the last view.
    verdict: &'static str,
    ending: Vec<String>,
    /// The title, count and rating of each technique.
    tally: Vec<(&'static str, usize, Option<String>)>,
}

/// The position under fog after so many `steps`.
#[derive(Serialize)]
struct PageSight {
    steps: usize,
    placed: Vec<usize>,
    candidates: Vec<usize>,
    dark: Vec<usize>,
}

#[derive(Serialize)]
struct PageStep {
    title: &'static str,
    rating: Option<String>,
    hardest: bool,
    single: bool,
    text: String,
    placements: Vec<usize>,
    eliminations: Vec<usize>,
    /// The candidates of the premises, and the cells that those and the houses of any balance
    /// span, unless lines tell the step.
    used: Vec<usize>,
    area: Vec<usize>,
    /// The rules that it relies on, from 0.
    rules: Vec<usize>,
    sets: Vec<PageSet>,
    colours: Vec<PageColour>,
    lines: Vec<PageLine>,
    eureka: Option<String>,
    /// Each cell, and its marks before and after.
    changes: Vec<[String; 3]>,
    matrix: Option<PageMatrix>,
}

/// A set to outline.
#[derive(Serialize)]
struct PageSet {
    role: SetRole,
    name: String,
    /// `3 in row 4`.
    text: String,
    cells: Vec<usize>,
    candidates: Vec<usize>,
}

/// A colour. In a list, opposites are side by side.
#[derive(Serialize)]
struct PageColour {
    name: String,
    letters: String,
    refuted: bool,
    text: String,
    candidates: Vec<usize>,
}

#[derive(Serialize)]
struct PageMatrix {
    summary: String,
    colours: Vec<PageColour>,
    /// A character for each entry, as in the text.
    rows: Vec<String>,
}

impl PagePuzzle {
    pub fn new(explanation: &Explanation, title: Option<&str>, symbols: &Symbols) -> Self {
        let names = Names::new(&explanation.puzzle, symbols);
        let (shape, encoder) = (names.shape, PageEncoder(names));
        let (mut steps, mut tables) = (Vec::new(), LineTables::default());
        let end = explanation.replay(|step, position| {
            steps.push(PageEncoder(names.for_step(step)).step(step, position, &mut tables));
        });
        story::hardest(&explanation.steps)
            .into_iter()
            .for_each(|index| steps[index].hardest = true);
        for (step, paragraph) in steps.iter_mut().zip(fog::revelations(explanation, names)) {
            step.text.extend(paragraph.map(|paragraph| format!(" {paragraph}")));
        }
        let filled = |grid: &Grid| encoder.all(grid.filled());
        let tally = ending::tally(explanation).into_iter();
        Self {
            title: title.map(printable),
            board: PageBoard::new(&explanation.puzzle, symbols),
            placed: filled(explanation.start.givens()),
            candidates: encoder.all(explanation.start.candidates().candidates()),
            sights: encoder.sights(explanation),
            steps,
            tables,
            notice: notice(explanation),
            story: story::of(explanation, names),
            mistakes: explanation.suspect_cells().map(|cell| place_of(cell, shape)).collect(),
            verdict: match explanation.outcome {
                _ if !explanation.mistakes.is_empty() => "A mistake",
                Outcome::Solved => "Solved",
                Outcome::Partial => "The result",
                Outcome::Stuck => "Stuck",
                Outcome::Multiple => "Several solutions",
                Outcome::NoSolution => "No solution",
                Outcome::Stopped(_) => "Out of time",
            },
            ending: (ending::sentences(explanation, &end, names).into_iter())
                .chain(ending::typos(explanation, names))
                .collect(),
            tally: tally
                .map(|it| (it.technique.title(), it.steps, it.rating.map(|it| it.to_string())))
                .collect(),
        }
    }
}

fn notice(explanation: &Explanation) -> Option<String> {
    let is_mistaken = !explanation.mistakes.is_empty();
    let has_none = explanation.outcome == Outcome::NoSolution && !is_mistaken;
    let has_several =
        explanation.outcome == Outcome::Multiple || explanation.verdict == Some(Verdict::Multiple);
    let has_typos = explanation.typos().is_some_and(|typos| !typos.is_empty());
    let sentences = [
        (has_none, "This puzzle has no solution."),
        (has_several, "This puzzle has more than one solution."),
        (has_typos, "A red frame marks each digit whose removal alone would give it one."),
        (is_mistaken, "A red frame marks each cell where your digit or pencil marks are wrong."),
    ];
    let said = Vec::from_iter(sentences.into_iter().filter_map(|(holds, it)| holds.then_some(it)));
    (!said.is_empty()).then(|| said.join(" "))
}

/// Turns the parts of a step into numbers and words.
#[derive(Clone, Copy)]
struct PageEncoder<'a>(Names<'a>);

impl PageEncoder<'_> {
    fn candidate(self, Candidate { cell, digit }: Candidate) -> usize {
        place_of(cell, self.0.shape) * self.0.shape.digit_count() + digit.index()
    }

    fn all(self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<usize> {
        candidates.into_iter().map(|candidate| self.candidate(candidate)).collect()
    }

    fn sights(self, explanation: &Explanation) -> Vec<PageSight> {
        if !explanation.is_under_fog {
            return Vec::new();
        }
        let sight = |steps, position: &Position| {
            let open =
                position.marks().candidates().filter(|it| position.placed()[it.cell].is_none());
            let dark = position.darkness().into_iter().flat_map(|darkness| darkness.cells());
            PageSight {
                steps,
                placed: self.all(position.placed().filled()),
                candidates: self.all(open),
                dark: dark.map(|cell| place_of(cell, self.0.shape)).collect(),
            }
        };
        let mut position = explanation.origin();
        let mut sights = vec![sight(0, &position)];
        for (step, count) in explanation.steps.iter().zip(1..) {
            let is_dark = position.darkness().is_some();
            position.apply(step);
            sights
                .extend((is_dark && !step.placements.is_empty()).then(|| sight(count, &position)));
        }
        sights
    }

    fn step(self, step: &step::Step, position: &Position, tables: &mut LineTables) -> PageStep {
        let (Self(names), shape) = (self, self.0.shape);
        let lines = argument::lines(step, names);
        let premises = if lines.is_empty() { &step.premises[..] } else { &[] };
        let area = premises.iter().flat_map(|item| match item {
            Item::Cell(cell) => std::slice::from_ref(cell),
            Item::House(house, _) => names.model.cells_of(*house),
        });
        let clashing =
            if let step::Reason::Clash(_, givens) = &step.reason { &givens[..] } else { &[] };
        let area = area.chain(clashing.iter().map(|given| &given.cell));
        let added =
            step.balances.iter().flat_map(|balance| &balance.houses).filter(|_| lines.is_empty());
        let area = area.chain(added.flat_map(|&(house, _)| names.model.cells_of(house)));
        let colouring = colouring_of(step);
        let fact = |it: &SetFact| (self.all(it.candidates.iter().copied()), it.holds);
        PageStep {
            title: step.technique.title(),
            rating: step.difficulty.map(|rating| rating.to_string()),
            hardest: false,
            single: step.technique.is_single(),
            text: sentence::of(step, position, names),
            placements: self.all(step.placements.iter().copied()),
            eliminations: self.all(step.eliminations.iter().copied()),
            used: self.all(premises.iter().flat_map(|&item| position.candidates_of(item))),
            area: area.map(|&cell| place_of(cell, shape)).collect(),
            rules: step.rules.iter().map(|rule| rule.index()).collect(),
            sets: figure::sets(step, position).into_iter().map(|set| self.set(set)).collect(),
            colours: colouring.map_or(Vec::new(), |colouring| {
                self.colours(&colouring.colours, |it| colouring.culprit == Culprit::Colour(it))
            }),
            lines: lines.iter().enumerate().map(|(at, line)| tables.pack(at, line, fact)).collect(),
            eureka: eureka::of(step, names),
            changes: names.changes(step, position),
            matrix: colouring.and_then(|it| Some(self.matrix(it.matrix.as_ref()?, &it.colours))),
        }
    }

    fn set(self, MarkedSet { role, name, candidates, house }: MarkedSet) -> PageSet {
        let Self(names) = self;
        let cells = match house {
            Some(house) => in_order(names.model.cells_of(house).iter().copied()),
            None => in_order(candidates.iter().map(|it| it.cell)),
        };
        let digits = and_list(names.each(candidates.iter().map(|it| it.digit).collect()));
        let place = house.map_or_else(|| and_list(&cells), |house| house.to_string());
        PageSet {
            role,
            name,
            text: format!("{digits} in {place}"),
            cells: cells.into_iter().map(|cell| place_of(cell, names.shape)).collect(),
            candidates: self.all(candidates),
        }
    }

    fn colours(
        self,
        colours: &[(Colour, Vec<Candidate>)],
        is_false: impl Fn(Colour) -> bool,
    ) -> Vec<PageColour> {
        let members = |(colour, candidates): &(Colour, Vec<_>)| PageColour {
            name: self.0.colour(*colour),
            letters: self.0.colour_letters(*colour),
            refuted: is_false(*colour),
            text: self.0.by_digit(candidates),
            candidates: self.all(candidates.iter().copied()),
        };
        colours.iter().map(members).collect()
    }

    fn matrix(
        self,
        whole: &step::ImplicationMatrix,
        own: &[(Colour, Vec<Candidate>)],
    ) -> PageMatrix {
        let (shown, note) = match whole.colours.len() {
            ..=MAX_COLOURS => (&whole.colours[..], ""),
            _ => (own, " Only the colours of this step are shown."),
        };
        let colours: Vec<_> = shown.iter().map(|&(colour, _)| colour).collect();
        PageMatrix {
            summary: matrix::summary(whole, self.0) + note,
            colours: self.colours(shown, |colour| whole.false_colours.contains(&colour)),
            rows: matrix::rows(whole, &colours).into_iter().map(String::from_iter).collect(),
        }
    }
}
