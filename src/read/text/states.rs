//! Joins a puzzle to the saved states and the solution that stand beside it.

use std::collections::VecDeque;

use crate::grid::Grid;
use crate::puzzle::record::{PlayerState, Record, TextForm};
use crate::read::content::keeps;
use crate::read::heading::Heading;
use crate::read::{Context, Parsed};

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

    /// The part that a label at the start of `text` names, as in `solution: ...` or `state = [`.
    pub fn labelled(text: &str) -> Option<Self> {
        const STATE: [&str; 6] = ["state", "current", "progress", "saved", "player", "user"];
        let text = text.trim_start_matches([' ', '\t', '-', '*', '"', '\'']);
        let end = text.find(|c: char| !c.is_alphabetic() && !matches!(c, ' ' | '_' | '-'));
        let (key, value) = text.split_at(end.unwrap_or(text.len()));
        let key = key.to_ascii_lowercase();
        let mentions = |word: &&str| key.contains(word);
        if Heading::of(&key) == Heading::Solution {
            return Some(Self::Solution);
        }
        let is_state = value.trim_start_matches(['"', '\'']).starts_with([':', '='])
            && STATE.iter().any(mentions)
            && !["puzzle", "initial", "start", "original"].iter().any(mentions);
        is_state.then_some(Self::State)
    }
}

/// Holds back drawn grids for as long as a later state may follow.
#[derive(Default)]
pub(super) struct States {
    pub part: GamePart,
    /// What the text just before the next grid calls it. Unlike `part`, it may be mere prose.
    pub label: Option<GamePart>,
    /// A labelled state and solution whose puzzle is yet to come, as when keys are sorted.
    early: Vec<(GamePart, Record)>,
    /// The givens of the last puzzle, for when it has left the queue.
    last_givens: Option<Grid>,
    first: Option<Record>,
    /// Whether `first` was handed on early, since someone was waiting for it.
    is_answered: bool,
    /// A grid that keeps the givens of `first`. It is a state only if pencil marks follow.
    second: Option<Record>,
}

impl States {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.first.is_none() && self.early.is_empty() && self.label.is_none()
    }

    /// Skipped notes end at an empty line, so that no puzzle after them is lost.
    pub fn end_notes(&mut self) {
        if self.part == GamePart::Notes {
            self.part = GamePart::Puzzle;
        }
    }

    pub fn remember_last(&mut self, context: &Context) {
        if let Some(Ok(record)) = context.entries.back() {
            self.last_givens = Some(record.puzzle.givens().clone());
        }
    }

    /// Notes the givens before any rule can refuse their puzzle, so that its solution is still
    /// recognised and does not become a second record.
    pub fn note_givens(&mut self, entry: &Parsed) {
        if let (Ok(record), None) = (entry, self.label) {
            self.last_givens = Some(record.puzzle.givens().clone());
        }
    }

    /// Whether `entry` is labelled as a solution, or as a state of the last puzzle.
    pub fn is_part_of_game(&self, entry: &Parsed) -> bool {
        entry.as_ref().is_ok_and(|record| match self.label {
            Some(GamePart::Solution) => is_full(record),
            Some(_) => self.follows_last(record),
            None => false,
        })
    }

    /// The last puzzle, unless it is bad or has been handed on.
    pub fn last_mut<'a>(&'a mut self, queue: &'a mut VecDeque<Parsed>) -> Option<&'a mut Record> {
        let first = self.first.as_mut().filter(|_| !self.is_answered);
        self.second.as_mut().or(first).or(queue.back_mut().and_then(|it| it.as_mut().ok()))
    }

    pub fn awaits_puzzle(&self) -> bool {
        !self.early.is_empty()
    }

    fn follows_last(&self, record: &Record) -> bool {
        self.last_givens.as_ref().is_some_and(|givens| keeps(placed(record), givens))
    }

    /// Hands on the grids that are held, unless a state or a solution still waits for its puzzle.
    pub fn close(&mut self, context: &mut Context) {
        if self.early.is_empty() {
            self.finish(context);
        }
    }

    pub fn push(&mut self, mut entry: Parsed, context: &mut Context) {
        let part = std::mem::take(&mut self.part);
        let headed = |record: &Record| (record.layout == TextForm::OneLine).then_some(part);
        if let Some(label) = self.label.take().or(entry.as_ref().ok().and_then(headed))
            && let Ok(record) = &entry
            && (label == GamePart::State || label == GamePart::Solution && is_full(record))
        {
            return self.push_labelled(label, record, context);
        }
        for (label, early) in std::mem::take(&mut self.early) {
            if !entry.as_mut().is_ok_and(|puzzle| join(puzzle, label, &early)) {
                context.push(Ok(early));
            }
        }
        let record = match entry {
            Ok(record) if record.layout == TextForm::Drawn => record,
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
            (Some(first), GamePart::Solution) if keeps(placed(&record), first.puzzle.givens()) => {
                join(first, part, &record);
            }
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

    /// Joins `record` to the puzzle before it, or else holds it for the one after it.
    fn push_labelled(&mut self, label: GamePart, record: &Record, context: &mut Context) {
        let queued = context.entries.back_mut().and_then(|entry| entry.as_mut().ok());
        let is_joined = match self.second.as_mut().or(self.first.as_mut()).or(queued) {
            _ if !self.early.is_empty() => false,
            Some(puzzle) => join(puzzle, label, record),
            None => self.follows_last(record),
        };
        if !is_joined {
            if self.early.is_empty() || self.early.iter().any(|&(early, _)| early == label) {
                self.finish(context);
            }
            self.early.push((label, record.clone()));
        }
    }

    /// Hands on what is held. A state that comes later is still recognised, and is skipped.
    pub fn answer(&mut self, context: &mut Context) {
        if !self.early.is_empty() {
            self.finish(context);
        }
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
        let early = self.early.drain(..).map(|(_, record)| record);
        for record in self.first.take().into_iter().chain(self.second.take()).chain(early) {
            context.push(Ok(record));
        }
    }
}

/// Makes `other` a part of the game of `puzzle`, unless it belongs to another puzzle.
fn join(puzzle: &mut Record, label: GamePart, other: &Record) -> bool {
    let belongs = keeps(placed(other), puzzle.puzzle.givens())
        || label == GamePart::State && changes_few(placed(other), puzzle.puzzle.givens());
    if belongs && label == GamePart::State {
        puzzle.set_player_state(as_state(other, puzzle.puzzle.givens()));
    } else if belongs && is_full(other) {
        puzzle.extras_mut().stored_solution = Some(placed(other).clone());
    }
    belongs
}

/// Whether `state` has nearly all of `givens`, so that it is a game of theirs with a slip in it.
fn changes_few(state: &Grid, givens: &Grid) -> bool {
    let changed = || givens.filled().filter(|given| state[given.cell] != Some(given.digit));
    state.shape() == givens.shape() && changed().count() * 4 <= givens.filled().count()
}

fn is_full(record: &Record) -> bool {
    !placed(record).digits().contains(&None)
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
