//! Joins a drawn puzzle and the later states of it that a program saved with it.

use crate::grid::Grid;
use crate::read::content::keeps;
use crate::read::{Context, Entry};
use crate::record::{Layout, PlayerState, Record};

/// The part of a saved game that the next grid belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum GamePart {
    #[default]
    Puzzle,
    State,
    Solution,
    /// Colours and the like, which are skipped.
    Notes,
}

impl GamePart {
    /// The part that a line such as `[State]` begins.
    pub fn named(line: &str) -> Option<Self> {
        match line.strip_prefix('[')?.strip_suffix(']')?.to_ascii_lowercase().as_str() {
            "puzzle" => Some(Self::Puzzle),
            "state" => Some(Self::State),
            "solution" => Some(Self::Solution),
            "pencilmarks" | "colours" | "colors" => Some(Self::Notes),
            _ => None,
        }
    }
}

/// Holds back drawn grids for as long as a later state may follow.
#[derive(Default)]
pub(super) struct States {
    pub part: GamePart,
    first: Option<Record>,
    /// Whether `first` was handed on early, since someone was waiting for it.
    is_answered: bool,
    /// A grid that keeps the givens of `first`. It is a state only if pencil marks follow.
    second: Option<Record>,
}

impl States {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// Skipped notes end at an empty line, so that no puzzle after them is lost.
    pub fn end_notes(&mut self) {
        if self.part == GamePart::Notes {
            self.part = GamePart::Puzzle;
        }
    }

    pub fn push(&mut self, entry: Entry, context: &mut Context) {
        let part = std::mem::take(&mut self.part);
        let record = match entry {
            Ok(record) if record.layout == Layout::Drawn => record,
            other => {
                self.finish(context);
                return context.push(other);
            }
        };
        let has_marks = record.player_state().is_some_and(|state| state.marks.is_some());
        let follows = |earlier: &Record| {
            earlier.player_state().is_none() && keeps(placed(&record), placed(earlier))
        };
        match (&mut self.first, part) {
            (Some(first), GamePart::Solution) if keeps(placed(&record), first.puzzle.givens()) => {}
            (Some(first), GamePart::State) if first.puzzle.shape() == record.puzzle.shape() => {
                first.set_player_state(as_state(&record, first.puzzle.givens()));
            }
            (Some(first), _)
                if has_marks && follows(first) && self.second.as_ref().is_none_or(follows) =>
            {
                let latest = self.second.take();
                let mut state = as_state(&record, first.puzzle.givens());
                // A cell with one candidate left has not been filled yet.
                state.placed = latest.as_ref().map_or(first.puzzle.givens(), placed).clone();
                first.set_player_state(state);
            }
            _ if self.second.is_some() => {
                let second = self.second.take();
                self.finish(context);
                self.first = second;
                self.push(Ok(record), context);
            }
            (Some(first), _) if !has_marks && follows(first) => self.second = Some(record),
            _ => {
                self.finish(context);
                self.first = Some(record);
            }
        }
    }

    /// Hands on what is held. A state that comes later is still known for one, but is lost.
    pub fn answer(&mut self, context: &mut Context) {
        if let Some(second) = self.second.take() {
            self.finish(context);
            self.first = Some(second);
        }
        if let Some(first) = &self.first
            && !std::mem::replace(&mut self.is_answered, true)
        {
            context.push(Ok(first.clone()));
        }
    }

    pub fn finish(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_answered) {
            self.first = None;
        }
        for record in self.first.take().into_iter().chain(self.second.take()) {
            context.push(Ok(record));
        }
    }
}

fn placed(record: &Record) -> &Grid {
    record.player_state().map_or(record.puzzle.givens(), |state| &state.placed)
}

/// The state that `record` shows. Some programs leave the givens out of it.
fn as_state(record: &Record, givens: &Grid) -> PlayerState {
    let mut placed = placed(record).clone();
    for given in givens.filled() {
        placed.set(given.cell, placed[given.cell].or(Some(given.digit)));
    }
    PlayerState { placed, marks: record.player_state().and_then(|state| state.marks.clone()) }
}
