//! How hard a new puzzle must be.

use std::ops::RangeInclusive;

use super::Generator;
use crate::grid::{Marks, Puzzle};
use crate::logic::{Ladder, Proved, Purpose, Reasoner};
use crate::rate::rating_up_to;
use crate::search::{Budget, Stop};
use crate::setter::dig::Dig;
use crate::setter::givens::without;
use crate::step::{Difficulty, Technique};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hardness {
    TooEasy,
    /// With its rating, if that was part of the demand.
    Right(Option<Difficulty>),
    TooHard,
}

pub(super) struct Demand {
    rating: Option<RangeInclusive<Difficulty>>,
    need: Option<NeededLadders>,
}

/// What it means to need some techniques: one ladder is stuck, and another finishes.
struct NeededLadders {
    stuck: Ladder,
    enough: Ladder,
}

impl NeededLadders {
    fn new(needed: Ladder, has_rules: bool) -> Self {
        let basics: Ladder = "basics".parse().expect("the basics are a group");
        let place = |technique| Technique::ALL.iter().position(|&each| each == technique);
        let first = needed.techniques().next().and_then(place);
        let last = needed.techniques().last().unwrap_or(Technique::Contradiction);
        // Every basic technique may help, unless a basic one or a simpler one is the point.
        let is_basic = basics.contains(last) || place(last) < place(Technique::Pointing);
        // No variant is solved without the techniques of its rules, so the simpler ones help too.
        let is_simpler_rule =
            |&each: &Technique| has_rules && each.needs_rules() && place(each) < place(last);
        let helpers = || {
            let may_help = move |&each: &Technique| {
                !needed.contains(each) && (!is_basic || place(each) < place(last))
            };
            let of_rules = Technique::ALL.iter().copied().filter(is_simpler_rule);
            basics.techniques().chain(of_rules).filter(may_help)
        };
        // Colouring is not on the rating's ladder, and fish and chains are not on the default one.
        let is_default = needed.techniques().all(|each| Ladder::default().contains(each));
        let ladder = if is_default { Ladder::default() } else { Ladder::se() };
        let simpler = ladder.techniques().filter(|&each| place(each) < first);
        Self {
            stuck: helpers().chain(simpler).collect(),
            enough: helpers().chain(needed.techniques()).collect(),
        }
    }
}

impl Demand {
    pub fn new(request: &Generator) -> Self {
        let need = request.needs.map(|needed| NeededLadders::new(needed, !request.is_classic()));
        Self { rating: request.rating.clone(), need }
    }

    /// The candidates that are left when the hardest steps that it allows have run out. `puzzle` may
    /// have several solutions. If each cell is left with one digit, it has no other.
    pub fn left_open(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Marks, Stop> {
        let mut ladder = self.need.as_ref().map_or(Ladder::se().for_puzzle(puzzle), |it| it.enough);
        if let Some(range) = &self.rating {
            ladder = ladder.up_to(*range.end());
        }
        let mut reasoner = Reasoner::new(puzzle, ladder, Purpose::Explain, Proved::Neither);
        while reasoner.next_step(budget)?.is_some() {}
        Ok(reasoner.position().marks().clone())
    }

    /// `puzzle` must have one solution.
    pub fn fit(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Hardness, Stop> {
        if let Some(need) = &self.need {
            if finishes(need.stuck, puzzle, budget)? {
                return Ok(Hardness::TooEasy);
            }
            if !finishes(need.enough, puzzle, budget)? {
                return Ok(Hardness::TooHard);
            }
        }
        let Some(range) = &self.rating else { return Ok(Hardness::Right(None)) };
        Ok(match rating_up_to(*range.end(), puzzle, budget)?.map(|rating| rating.difficulty()) {
            None => Hardness::TooHard,
            Some(rating) if rating < *range.start() => Hardness::TooEasy,
            rating => Hardness::Right(rating),
        })
    }

    /// Goes through `dig` again, but keeps each orbit whose loss would make the puzzle too hard.
    pub fn ease(&self, dig: &Dig, budget: &mut Budget) -> Result<Puzzle, Stop> {
        let mut puzzle = dig.solved().clone();
        for orbit in &dig.removed {
            let fewer = without(&puzzle, orbit.iter().copied());
            if self.is_within_reach(&fewer, budget)? {
                puzzle = fewer;
            }
        }
        Ok(puzzle)
    }

    fn is_within_reach(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<bool, Stop> {
        if let Some(need) = &self.need
            && !finishes(need.enough, puzzle, budget)?
        {
            return Ok(false);
        }
        let Some(range) = &self.rating else { return Ok(true) };
        Ok(rating_up_to(*range.end(), puzzle, budget)?.is_some())
    }
}

fn finishes(ladder: Ladder, puzzle: &Puzzle, budget: &mut Budget) -> Result<bool, Stop> {
    let mut reasoner = Reasoner::new(puzzle, ladder, Purpose::Explain, Proved::OneSolution);
    while reasoner.next_step(budget)?.is_some() {}
    Ok(reasoner.position().is_solved())
}
