//! A puzzle of a collection, with all else that is known about it.

use crate::grid::{Grid, Marks, Symbols};
use crate::puzzle::dialect::wording;
use crate::puzzle::{Puzzle, Rule, RuleError, Rules};

/// A puzzle, with what its input said about it: its name, its symbols and any game under way.
///
/// A [`Reader`](crate::Reader) yields records. Make one from a bare [`Puzzle`] with `From`.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub(crate) puzzle: Puzzle,
    pub(crate) symbols: Symbols,
    /// The line on which the puzzle starts, from 1. It is 0 if the puzzle was not read.
    pub(crate) line: u64,
    pub(crate) layout: TextForm,
    /// Whether the box shape was guessed from the size alone.
    pub(crate) box_guessed: bool,
    /// Whether all of the puzzle's rules came from the reader's hints.
    pub(crate) rules_hinted: bool,
    /// Whether the hints or a command have changed the puzzle that the input stated.
    pub(crate) is_altered: bool,
    /// Boxed, since the records of a large collection seldom have any.
    pub(crate) extras: Option<Box<Extras>>,
}

/// How a puzzle was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextForm {
    OneLine,
    Drawn,
}

/// What an input can hold beside the puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    pub name: Option<String>,
    pub rating: Option<f64>,
    pub player_state: Option<PlayerState>,
    pub author: Option<String>,
    /// The rules in the setter's own words.
    pub wording: Option<String>,
    /// One rule of each kind that the wording was written for.
    pub wording_covers: Vec<Rule>,
    /// The solution that the input gave, which nothing has checked.
    pub stored_solution: Option<Grid>,
    pub unread: Vec<Unread>,
    /// What f-puzzles shows beside the rules that were read, such as fog, as a JSON object.
    pub fpuzzles_parts: Option<String>,
    /// The names and the text of all the fields of its row or object, if the reader kept them.
    pub fields: Vec<(String, String)>,
    /// Whether the input calls this full grid a puzzle, so that it solves no other.
    pub is_called_puzzle: bool,
    /// If the input is a proof, where its steps end, or why that cannot be read.
    after_steps: Option<Result<PlayerState, &'static str>>,
    /// The puzzle's pencil marks, where they say no more than its givens. Under other rules they may.
    redundant_marks: Option<Marks>,
}

/// A part of a record that was not read, and that may stand for a rule: a drawing, some prose, a
/// title that names a variant, a second grid that is no puzzle, or an unknown field with structure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// What the input calls the part, such as `dots` or `title`.
    pub(crate) name: String,
    /// The part as the input wrote it.
    pub(crate) text: String,
}

/// How far a player has come with a puzzle. It may hold mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerState {
    pub(crate) placed: Grid,
    pub(crate) marks: Option<Marks>,
}

impl Record {
    /// A puzzle that was read in plain numbers, and of which nothing more is known.
    #[inline]
    pub(crate) fn new(puzzle: Puzzle, line: u64, layout: TextForm) -> Self {
        Self {
            symbols: Symbols::of_values(puzzle.shape()),
            puzzle,
            line,
            layout,
            box_guessed: true,
            rules_hinted: false,
            is_altered: false,
            extras: None,
        }
    }

    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without the rest.
    #[inline]
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// How the input wrote the digits.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The line on which the puzzle starts, from 1. It is 0 for a record that was not read.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle's name. It is the input's own text, which may hold control characters.
    pub fn name(&self) -> Option<&str> {
        self.extras.as_ref()?.name.as_deref()
    }

    pub(crate) fn author(&self) -> Option<&str> {
        self.extras.as_ref()?.author.as_deref()
    }

    pub(crate) fn set_author(&mut self, author: Option<String>) {
        if author.is_some() {
            self.extras_mut().author = author;
        }
    }

    /// The solution that the input gave, unless the puzzle has since changed and rules it out.
    pub(crate) fn stored_solution(&self) -> Option<&Grid> {
        let stored = self.extras.as_ref()?.stored_solution.as_ref()?;
        (!self.is_altered || self.is_solved_by(stored)).then_some(stored)
    }

    /// Whether the full `grid` keeps the puzzle's givens, pencil marks and rules.
    pub(crate) fn is_solved_by(&self, grid: &Grid) -> bool {
        let candidates = self.puzzle.candidates();
        grid.filled().all(|it| candidates[it.cell].contains(it.digit))
            && self.puzzle.rules().hold(grid)
    }

    /// This record for a `puzzle` that was made from its own. A game does not carry over.
    pub(crate) fn revised(&self, puzzle: &Puzzle) -> Self {
        let mut record = Self { puzzle: puzzle.clone(), ..self.clone() };
        if *puzzle != self.puzzle {
            record.is_altered = true;
            record.extras.iter_mut().for_each(|extras| extras.player_state = None);
        }
        record
    }

    /// This record for an equivalent `puzzle`, in which all that spoke of cells would be misplaced.
    pub(crate) fn rearranged(&self, puzzle: &Puzzle) -> Self {
        let mut record = Self { puzzle: puzzle.clone(), extras: None, ..self.clone() };
        record.set_name(self.name().map(str::to_owned));
        record.set_author(self.author().map(str::to_owned));
        record
    }

    /// The rules in the setter's own words.
    pub(crate) fn wording(&self) -> Option<&str> {
        self.extras.as_ref()?.wording.as_deref()
    }

    /// Drops the setter's wording if the puzzle no longer has a kind of rule that is among
    /// `earlier`, since the wording would tell the player of a rule that does not hold.
    pub(crate) fn drop_outdated_wording<'a>(&mut self, earlier: impl Iterator<Item = &'a Rule>) {
        let Some(extras) = &mut self.extras else { return };
        let size = self.puzzle.shape().digit_count();
        let kinds = wording::meanings(self.puzzle.rules().iter(), size);
        if !wording::meanings(earlier, size).is_subset(&kinds)
            && let Some(outdated) = extras.wording.take()
        {
            extras.wording_covers.clear();
            extras.unread.retain(|part| part.text != outdated);
        }
    }

    /// The rating that the input gave, which nothing has checked.
    #[inline]
    pub fn rating(&self) -> Option<f64> {
        self.extras.as_ref()?.rating
    }

    /// The parts that were not read, and that may stand for rules.
    #[inline]
    pub fn unread(&self) -> &[Unread] {
        self.extras.as_ref().map_or(&[], |extras| &extras.unread)
    }

    /// The fields of its row or object, with their names, if the reader was asked to keep them.
    pub(crate) fn fields(&self) -> &[(String, String)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.fields)
    }

    /// What the input held beside the puzzle, to add to.
    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Notes that the input calls the grid a puzzle, which matters only if it is full.
    pub(crate) fn call_puzzle(&mut self) {
        if !self.puzzle.givens().digits().contains(&None) {
            self.extras_mut().is_called_puzzle = true;
        }
    }

    /// The game that was saved with the puzzle.
    pub fn player_state(&self) -> Option<&PlayerState> {
        self.extras.as_ref()?.player_state.as_ref()
    }

    /// The game as far as it has come: after the steps of a proof, or else as it was saved.
    pub(crate) fn latest_state(&self) -> Result<Option<PlayerState>, String> {
        match self.extras.as_ref().and_then(|extras| extras.after_steps.clone()) {
            Some(state) => state.map(Some).map_err(String::from),
            None => Ok(self.player_state().cloned()),
        }
    }

    pub(crate) fn set_state_after_steps(&mut self, state: Result<PlayerState, &'static str>) {
        self.extras.get_or_insert_default().after_steps = Some(state);
    }

    #[inline]
    pub(crate) fn set_name(&mut self, name: Option<String>) {
        if name.is_some() {
            self.extras.get_or_insert_default().name = name;
        }
    }

    #[inline]
    pub(crate) fn set_rating(&mut self, rating: Option<f64>) {
        if rating != self.rating() {
            self.extras.get_or_insert_default().rating = rating;
        }
    }

    pub(crate) fn set_player_state(&mut self, state: PlayerState) {
        self.extras.get_or_insert_default().player_state = Some(state);
    }

    /// Makes `marks` the puzzle.
    pub(crate) fn set_marks(&mut self, marks: Marks) {
        self.puzzle = self.puzzle.with_marks(marks.clone());
        if self.puzzle.marks().is_none() {
            self.extras.get_or_insert_default().redundant_marks = Some(marks);
        }
    }

    /// Puts `rules` in the place of the puzzle's own.
    pub(crate) fn set_rules(&mut self, rules: Rules) -> Result<(), RuleError> {
        self.puzzle = self.puzzle.clone().with_rules(rules)?;
        // Other boxes would be another puzzle, which the rules may not even fit.
        self.box_guessed = false;
        let redundant = self.extras.as_mut().and_then(|extras| extras.redundant_marks.take());
        if let Some(marks) = self.puzzle.marks().cloned().or(redundant) {
            self.set_marks(marks);
        }
        Ok(())
    }

    /// This record under the rules of `result`.
    pub(crate) fn with_rules_of(&self, result: &Puzzle) -> Self {
        let puzzle = result.with_givens(self.puzzle.givens().clone());
        // The same hints would give the old rules.
        let mut record = Self { rules_hinted: false, ..self.revised(&puzzle) };
        record.drop_outdated_wording(self.puzzle.rules().iter());
        record.extras_mut().stored_solution.take_if(|stored| !result.rules().hold(stored));
        record
    }

    /// Whether the puzzle has a rule that did not come from the hints, and so must be written out.
    #[inline]
    pub(crate) fn has_own_rules(&self) -> bool {
        !self.puzzle.rules().is_empty() && !self.rules_hinted
    }
}

impl From<Puzzle> for Record {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        Self { box_guessed: false, ..Self::new(puzzle, 0, TextForm::OneLine) }
    }
}

impl Unread {
    /// What the input calls the part, such as `dots` or `title`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The part as the input wrote it, which may hold control characters.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl PlayerState {
    /// The givens, and the digits that the player has placed since.
    pub fn placed(&self) -> &Grid {
        &self.placed
    }

    /// The player's pencil marks. A filled cell holds its digit alone.
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }
}
