//! Climbs the ladder, one step after another.

mod skim;

pub(crate) use skim::Skimmer;

use super::chains::Chains;
use super::finds::Finds;
use super::forcing::Forcing;
use super::incidence::Incidence;
use super::open::{Moment, OpenCandidates};
use super::rules::RuleFinder;
use super::rung::{Rung, rungs};
use super::screen::Screen;
use super::transform::Transform;
use super::unique::{bug, loops};
use super::{Aim, Ladder, Position, Purpose, colouring, exclusion, singles, subsets, wings};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Grid, Item, Shape};
use crate::logic::step::{Family, Finder, Reason, Step, Technique};
use crate::puzzle::Puzzle;
use crate::puzzle::canon::{Canonical, Transformation};

/// What has been proved about the number of a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    /// So the techniques that assume uniqueness are sound, and no step finds a contradiction.
    OneSolution,
    /// So enough steps lead to a contradiction.
    NoSolution,
    /// It has several, or they have not been counted. The steps may lead nowhere.
    Neither,
}

/// Solves a puzzle one step at a time.
pub(crate) struct Reasoner {
    position: Position,
    /// The same position, or its image in the puzzle's canonical form.
    open: OpenCandidates,
    /// The transformation from `open` back to `position`, if they differ.
    back: Option<Transformation>,
    /// The givens, for as long as `open` has yet to go over to their canonical form.
    pending_givens: Option<Grid>,
    ladder: Ladder,
    rungs: Vec<Rung>,
    chains: Option<Chains>,
    forcing: Option<Forcing>,
    rule_finder: Option<RuleFinder>,
    clash: Option<Step>,
    purpose: Purpose,
    proved: Proved,
    with_matrix: bool,
}

impl Reasoner {
    /// Starts on `puzzle`. Only a puzzle with one solution has a rating, so any other is explained.
    pub fn new(puzzle: &Puzzle, ladder: Ladder, purpose: Purpose, proved: Proved) -> Self {
        let position = Position::new(puzzle);
        let incidence = Incidence::of(puzzle);
        let is_unique = proved == Proved::OneSolution;
        let purpose = if is_unique { purpose } else { Purpose::Explain };
        // Moving rows and columns about would not keep a rule, so only a classic puzzle has the form.
        let is_canonical = purpose == Purpose::Rate && puzzle.is_classic();
        Self {
            rule_finder: RuleFinder::of(&incidence),
            open: OpenCandidates::new(incidence, position.placed(), position.marks()),
            position,
            back: None,
            pending_givens: is_canonical.then(|| puzzle.givens().clone()),
            ladder,
            rungs: rungs(puzzle, ladder, proved),
            chains: None,
            forcing: None,
            clash: if is_unique { None } else { clash(puzzle) },
            purpose,
            proved,
            with_matrix: false,
        }
    }

    /// Takes what it started on as a player's work on `puzzle`. That gives more rectangles.
    pub fn within(self, puzzle: &Puzzle) -> Self {
        Self { position: self.position.within(puzzle), ..self }
    }

    /// Whether colouring steps carry their whole matrix.
    pub fn with_matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// Tries the basics before any other technique. The steps are then not those of a rating.
    pub fn basics_first(mut self) -> Self {
        let is_first = |it: Technique| it == Technique::Contradiction || it.is_basic();
        self.rungs.sort_by_key(|rung| !is_first(rung.technique));
        Self { pending_givens: None, ..self }
    }

    /// Another at the same position, with those of the techniques that pass `test`.
    pub fn fork(&self, test: impl Fn(Technique) -> bool) -> Self {
        debug_assert!(self.back.is_none());
        let ladder = self.ladder.only(test);
        let is_kept = |rung: &Rung| {
            rung.finder == Finder::Contradiction
                || ladder.techniques().any(|each| each.finder() == rung.finder)
        };
        Self {
            position: self.position.clone(),
            open: self.open.clone(),
            back: None,
            pending_givens: None,
            ladder,
            rungs: self.rungs.iter().copied().filter(is_kept).collect(),
            chains: None,
            forcing: None,
            rule_finder: self.rule_finder.clone(),
            clash: self.clash.clone(),
            ..*self
        }
    }

    pub(super) fn ladder(&self) -> Ladder {
        self.ladder
    }

    pub(super) fn open(&self) -> &OpenCandidates {
        debug_assert!(self.back.is_none());
        &self.open
    }

    pub fn has_reached(&self, aim: &Aim) -> bool {
        aim.is_reached(self.open())
    }

    /// The position after the steps taken so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Finds the simplest step and takes it. There is none once the grid is solved, the ladder is
    /// stuck or a contradiction has been returned.
    pub fn next_step(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        budget.spend_node()?;
        let mut step = self.clash.take();
        if step.is_none() && self.position.is_solved() {
            return Ok(None);
        }
        for at in 0..self.rungs.len() {
            if step.is_some() {
                break;
            }
            step = self.search(self.rungs[at], false, budget)?;
            if step.is_none() {
                self.rungs[at].searched = self.open.tick();
            }
        }
        Ok(step.map(|step| self.take_found(step)))
    }

    /// Each step that is open now, simplest first. For each technique and conclusion there is only
    /// the shortest. It is not for a rating, which may be searching another grid.
    pub fn open_steps(&self, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
        let mut finds = Finds::each_technique(self.open(), self.ladder);
        self.offer(&mut finds, budget)?;
        Ok(finds.into_steps())
    }

    /// The same, but with every way to each conclusion. Only the basics have few enough.
    pub fn every_step(&self, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
        let mut finds = Finds::everything(self.open(), self.ladder);
        self.offer(&mut finds, budget)?;
        Ok(finds.into_steps())
    }

    /// Offers `finds` the steps of its techniques.
    pub(super) fn offer(&self, finds: &mut Finds, budget: &mut Budget) -> Result<(), Stop> {
        for rung in &self.rungs {
            rung.offer(self.open(), &self.position, self.with_matrix, finds, budget)?;
            if let (Finder::Rules(technique), Some(finder)) = (rung.finder, &self.rule_finder) {
                finder.offer(technique, self.open(), &self.position, finds, budget)?;
            }
        }
        Ok(())
    }

    /// Takes the steps of the basics until they have none.
    pub(super) fn take_basics(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut basics = self.fork(Technique::is_basic);
        while let Some(step) = basics.next_step(budget)? {
            self.take(&step);
        }
        Ok(())
    }

    /// Takes a step that is open now.
    pub fn take(&mut self, step: &Step) {
        debug_assert!(self.back.is_none());
        self.open.apply(step);
        self.position.apply(step);
    }

    /// If it `is_screened`, chains and forcing chains leave out what their screens rule out.
    fn search(
        &mut self,
        rung: Rung,
        is_screened: bool,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let Rung { finder, technique, searched: since } = rung;
        if matches!(
            finder,
            Finder::Loops | Finder::Exclusion(_) | Finder::Colouring | Finder::Chains
        ) {
            budget.poll()?;
            self.canonicalize();
        }
        let now = self.open.tick();
        let (open, ladder) = (&self.open, self.ladder);
        let screen = || is_screened.then(|| Screen::of(open)).flatten();
        Ok(match finder {
            Finder::Contradiction => match singles::contradiction(open, &self.position) {
                None => self.find_by_rules(technique, budget)?,
                found => found,
            },
            Finder::Rules(_) => self.find_by_rules(technique, budget)?,
            Finder::FullHouse | Finder::HiddenSingle | Finder::NakedSingle => {
                singles::find(open, technique)
            }
            // The single that these leave is in another house, which may be the one that changed.
            Finder::Direct(family @ (Family::Pointing | Family::Claiming)) => {
                subsets::find_direct(open, technique, family, Moment::default())
            }
            Finder::Direct(family) => subsets::find_direct(open, technique, family, since),
            Finder::Subsets(family) => subsets::find(open, technique, family, since),
            Finder::Wing(size) => wings::find(open, technique, size),
            Finder::Loops => loops::find(open, ladder),
            Finder::Bug => bug::find(open),
            Finder::Exclusion(count) => exclusion::find(open, technique, count, since),
            Finder::Colouring => colouring::find(open, ladder, self.with_matrix),
            Finder::Chains => self
                .chains
                .get_or_insert_with(|| Chains::new(&open.incidence, ladder))
                .find(open, now, screen().as_ref()),
            Finder::Forcing => {
                let effort = self.forcing_limit();
                self.forcing.get_or_insert_with(|| Forcing::new(open, ladder, effort)).find(
                    open,
                    &self.position,
                    now,
                    screen().as_ref(),
                    budget,
                )?
            }
            _ => {
                let mut finds = Finds::simplest(open, ladder.only(|each| each.finder() == finder));
                rung.offer(open, &self.position, self.with_matrix, &mut finds, budget)?;
                finds.into_steps().pop()
            }
        })
    }

    fn find_by_rules(
        &mut self,
        technique: Technique,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let Some(finder) = &mut self.rule_finder else { return Ok(None) };
        finder.find(technique, &self.open, &self.position, budget)
    }

    /// The effort that forcing chains may take. There is no limit where they are sure to finish the
    /// puzzle, if the grid is small or the steps are those of a rating.
    fn forcing_limit(&self) -> Effort {
        let shape = self.position.shape();
        let will_finish = self.proved != Proved::Neither;
        // Under rules, each tier has a limit to itself.
        let has_own_limits = !self.open.incidence.rules.is_empty();
        let is_small = shape.size() <= Shape::classic().size();
        if has_own_limits || (will_finish && (is_small || self.purpose == Purpose::Rate)) {
            Effort::UNLIMITED
        } else {
            Effort::steps(limits::FORCING_STEPS_PER_CELL * shape.cell_count() as u64)
        }
    }

    /// Goes over to the canonical form, if that is still to do. Up to the wings, the order of the
    /// steps changes neither where they lead nor how hard they are. From here on it can, so
    /// equivalent puzzles must be searched alike.
    fn canonicalize(&mut self) {
        let Some(givens) = self.pending_givens.take() else { return };
        let Ok(Canonical { transformation, .. }) = Canonical::of(&givens) else { return };
        self.open = self.open.transformed(&transformation);
        self.back = Some(transformation.inverse());
    }

    /// Takes a step that was found in `open`, and returns it as it is in `position`.
    fn take_found(&mut self, mut step: Step) -> Step {
        self.open.apply(&step);
        if let Some(back) = &self.back {
            step.transform(back);
        }
        if step.is_contradiction() {
            self.rungs.clear();
        }
        self.position.apply(&step);
        step
    }
}

fn clash(puzzle: &Puzzle) -> Option<Step> {
    let clash = puzzle.clash()?;
    let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit));
    let reason = Reason::Clash(Item::House(clash.house, clash.digit), givens);
    Some(Step::new(Technique::Contradiction, Vec::new(), reason))
}
