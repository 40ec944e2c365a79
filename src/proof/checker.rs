//! Takes the steps of a proof one at a time.

use super::fault::{Conclusion, Flaw};
use super::pattern::DeadlyPattern;
use super::refute::Refuter;
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::grid::{Candidate, Grid, Marks, Puzzle};
use crate::limits;
use crate::search::{Budget, Effort, Stop};
use crate::solve::{Run, Verdict};
use crate::step::Technique;

/// The steps of effort for each peer of the cell that a node fills, and later empties again.
const STEPS_PER_PEER: usize = 5;

/// The most premises that a step needs, if `technique` has a fixed size.
fn most_premises(technique: Technique) -> Option<usize> {
    use Technique::*;
    match technique {
        FullHouse | HiddenSingle | NakedSingle | Pointing | Claiming => Some(1),
        DirectPointing | DirectClaiming | NakedPair | HiddenPair | XWing => Some(2),
        DirectHiddenPair | NakedTriple | HiddenTriple | Swordfish | XyWing | XyzWing => Some(3),
        DirectHiddenTriple | NakedQuad | HiddenQuad | Jellyfish => Some(4),
        _ => None,
    }
}

pub(super) struct Checker<'a> {
    start: &'a Puzzle,
    state: CheckerState<'a>,
    /// The most peers that any cell has.
    most_peers: usize,
    /// Whether two givens or placements clash, so that the state holds only one of them.
    has_clash: bool,
    has_contradiction: bool,
    is_known_unique: bool,
}

impl<'a> Checker<'a> {
    pub fn new(start: &'a Puzzle) -> Self {
        let geometry = start.geometry();
        let peer_counts = start.shape().cells().map(|cell| geometry.peers(cell).len());
        let mut checker = Self {
            start,
            state: CheckerState::new(geometry, start.candidates()),
            most_peers: peer_counts.max().unwrap_or(0),
            has_clash: false,
            has_contradiction: false,
            is_known_unique: false,
        };
        start.givens().filled().for_each(|given| checker.place(given));
        checker
    }

    /// Checks `step`, and applies it if it has no flaw.
    pub fn take(&mut self, step: &StatedStep, run: &mut Run) -> Result<Option<Flaw>, Stop> {
        if let Some(flaw) = self.flaw_of_form(step) {
            return Ok(Some(flaw));
        }
        if !step.pattern.is_empty() && !self.is_known_unique {
            if run.verdict(self.start)? != Verdict::Unique {
                return Ok(Some(Flaw::NotUnique));
            }
            self.is_known_unique = true;
        }
        // A node looks at each premise, and at the peers of one cell.
        let node_cost = step.premises.len() + STEPS_PER_PEER * self.most_peers;
        let limit = Effort::nodes(limits::CHECK_STEPS / node_cost as u64);
        match run.budget.within(limit, |budget| self.first_unproved(step, budget))? {
            None => return Ok(Some(Flaw::TooHard)),
            Some(Some(conclusion)) => return Ok(Some(Flaw::Unproved(conclusion))),
            Some(None) => {}
        }
        step.eliminations.iter().for_each(|&candidate| self.state.remove(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
        self.has_contradiction |= step.is_contradiction();
        Ok(None)
    }

    /// Whether the steps so far show that there is no solution.
    pub fn is_contradictory(&self) -> bool {
        self.has_clash || self.has_contradiction
    }

    /// The grid, if the steps so far have filled it.
    pub fn solution(&self) -> Option<&Grid> {
        let grid = self.state.filled();
        (!self.has_clash && grid.digits().iter().all(Option::is_some)).then_some(grid)
    }

    /// Whether the steps so far leave `marks`. After a clash no one position is the right one.
    pub fn allows(&self, marks: &Marks) -> bool {
        self.has_clash || self.state.marks() == *marks
    }

    fn place(&mut self, candidate: Candidate) {
        if self.state.is_open(candidate) {
            self.state.choose(candidate);
        } else if self.state.filled()[candidate.cell] != Some(candidate.digit) {
            self.has_clash = true;
        }
    }

    /// What is wrong with `step` that takes no search to see.
    fn flaw_of_form(&self, step: &StatedStep) -> Option<Flaw> {
        let (state, geometry) = (&self.state, self.state.geometry());
        for &candidate in step.placements.iter().chain(&step.eliminations) {
            if !state.is_open(candidate) {
                return Some(Flaw::NotOpen(candidate));
            }
        }
        for &premise in &step.premises {
            if state.count(geometry.item_index(premise)).is_none() {
                return Some(Flaw::CoveredPremise(premise));
            }
        }
        if let Some(premise) = repeated(&step.premises) {
            return Some(Flaw::RepeatedPremise(premise));
        }
        if let Some(cell) = repeated(&step.pattern) {
            return Some(Flaw::RepeatedCell(cell));
        }
        let technique = step.technique?;
        let most = most_premises(technique)?;
        (step.premises.len() > most).then_some(Flaw::TooManyPremises(technique, most))
    }

    /// Each conclusion must follow by itself, from the position before the step.
    fn first_unproved(
        &mut self,
        step: &StatedStep,
        budget: &mut Budget,
    ) -> Result<Option<Conclusion>, Stop> {
        let allowed = (!step.pattern.is_empty()).then(|| self.start.candidates());
        let pattern =
            allowed.as_ref().map(|allowed| DeadlyPattern { cells: &step.pattern, allowed });
        let mut refuter = Refuter::new(&self.state, &step.premises, pattern);

        let conclusions = (step.placements.iter().copied().map(Conclusion::Placement))
            .chain(step.eliminations.iter().copied().map(Conclusion::Elimination))
            .chain(
                (step.is_contradiction() && !self.has_clash).then_some(Conclusion::Contradiction),
            );
        let before = self.state.checkpoint();
        for conclusion in conclusions {
            budget.spend_node()?;
            match conclusion {
                Conclusion::Placement(candidate) => self.state.remove(candidate),
                Conclusion::Elimination(candidate) => self.state.choose(candidate),
                Conclusion::Contradiction => {}
            }
            let is_refuted = refuter.refutes(&mut self.state, budget);
            self.state.return_to(before);
            if !is_refuted? {
                return Ok(Some(conclusion));
            }
        }
        Ok(None)
    }
}

fn repeated<T: Copy + Ord>(things: &[T]) -> Option<T> {
    if things.len() < 2 {
        return None;
    }
    let mut sorted = things.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}
