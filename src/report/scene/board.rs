//! A puzzle and the game on it, as the workbench draws them.

use serde::Serialize;

use super::game::{Game, numbers};
use super::tools::Tool;
use crate::base::limits;
use crate::grid::{Cell, Grid};
use crate::logic::finders::Position;
use crate::puzzle::record::Record;
use crate::puzzle::{Puzzle, Rule};
use crate::report::{Command, Convert, Question, Refusal, Settings};
use crate::write::explanation::html::PageBoard;
use crate::write::frame::place_of;

#[derive(Serialize)]
pub(super) struct Board {
    /// The puzzle as a JSON record, which any command reads.
    record: String,
    /// How many puzzles the input has, and the first fault among its other records.
    pub count: usize,
    pub fault: Option<String>,
    title: String,
    author: String,
    wording: String,
    /// The names of the parts that were not read.
    unread: Vec<String>,
    picture: PageBoard,
    /// The place of each cell, in the order in which JSON lists cells.
    cells: Vec<usize>,
    lowest_value: i32,
    /// The box or region of each cell, from 1, or else 0.
    blocks: Vec<usize>,
    rules: Vec<StatedRule>,
    game: Game,
    /// What the digits in sight leave in the blank cells.
    candidates: Vec<usize>,
    /// The cells whose digit is repeated where it may not be.
    clashes: Vec<usize>,
    /// The cells under fog.
    dark: Vec<usize>,
    is_full: bool,
    is_solved: bool,
    pub tools: Option<Vec<Tool>>,
}

#[derive(Serialize)]
struct StatedRule {
    text: String,
    words: String,
    cells: Vec<usize>,
}

impl Board {
    pub fn of(record: &Record, settings: &Settings) -> Result<Self, Refusal> {
        let (puzzle, shape) = (record.puzzle(), record.puzzle().shape());
        let refusal = |cause: String| Refusal::new(Question::from(record), cause);
        let state = record.latest_state().map_err(refusal)?;
        let placed = state.as_ref().map_or(puzzle.givens(), |state| &state.placed);
        let seen = in_sight(record, placed, settings);
        let places = |cells: &mut dyn Iterator<Item = Cell>| {
            Vec::from_iter(cells.map(|cell| place_of(cell, shape)))
        };
        let is_dark = |cell| seen.darkness().is_some_and(|darkness| darkness.hides(cell));
        // A player sees their own digit under fog, but no given.
        let shown =
            |cell| placed[cell].filter(|_| puzzle.givens()[cell].is_none() || !is_dark(cell));
        let has_twin = |&cell: &Cell| {
            let mut peers = seen.model().peers(cell).iter();
            shown(cell).is_some() && peers.any(|&peer| shown(peer) == shown(cell))
        };
        let stated = |rule: &Rule| StatedRule {
            text: rule.to_string(),
            words: rule.in_words(),
            cells: places(&mut rule.cells_on(shape).into_iter()),
        };
        let block = |cell| puzzle.model().block_of(cell).map_or(0, |block| block.index() + 1);
        let is_full = !placed.digits().contains(&None);
        let open = seen.marks().candidates().filter(|it| shown(it.cell).is_none());
        let json = Convert::new().report_with(record, settings)?.to_json();
        if json.len() >= limits::RECORD_BYTES {
            return Err(refusal("the puzzle would be too long to be read again".to_owned()));
        }
        Ok(Self {
            record: json,
            count: 1,
            fault: None,
            title: record.name().unwrap_or_default().to_owned(),
            author: record.author().unwrap_or_default().to_owned(),
            wording: current_wording(record.clone()),
            unread: record.unread().iter().map(|part| part.name().to_owned()).collect(),
            picture: PageBoard::new(puzzle, record.symbols()),
            cells: places(&mut shape.cells()),
            lowest_value: shape.lowest_value(),
            blocks: shape.cells().map(block).collect(),
            rules: puzzle.rules().iter().map(stated).collect(),
            game: state.as_ref().map_or_else(Game::default, |state| Game::of(state, puzzle)),
            candidates: numbers(open, shape),
            clashes: places(&mut shape.cells().filter(has_twin)),
            dark: places(&mut shape.cells().filter(|&cell| is_dark(cell))),
            is_full,
            is_solved: is_full
                && !shape.cells().any(|it| has_twin(&it))
                && record.is_solved_by(placed),
            tools: None,
        })
    }
}

/// The setter's wording, unless it explains a kind of rule that has gone.
fn current_wording(mut record: Record) -> String {
    let covered = record.extras_mut().wording_covers.clone();
    record.drop_outdated_wording(covered.iter());
    record.wording().unwrap_or_default().to_owned()
}

/// What a player can see once these digits are `placed`. Only a right digit lifts the fog.
fn in_sight(record: &Record, placed: &Grid, settings: &Settings) -> Position {
    let puzzle: &Puzzle = record.puzzle();
    let mut counted = placed.clone();
    if puzzle.rules().has_fog() && placed != puzzle.givens() {
        // If no solution is found in time, the fog stays, and the game can still be opened.
        let mut run = settings.solver.start_or_time(Some(limits::FOG_SOLUTION));
        let solution = record.stored_solution().cloned().or_else(|| run.first(puzzle).ok()?);
        for entry in placed.filled().filter(|it| puzzle.givens()[it.cell].is_none()) {
            let is_right = solution.as_ref().is_some_and(|it| it[entry.cell] == Some(entry.digit));
            counted.set(entry.cell, is_right.then_some(entry.digit));
        }
    }
    Position::under_fog(puzzle, &puzzle.limited_to(counted, &puzzle.bare_marks()))
}
