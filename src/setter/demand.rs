//! How hard a new puzzle must be.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::dig::Dig;
use super::distance::Distance;
use super::feel::Feel;
use super::givens::without;
use crate::base::budget::{Budget, Stop};
use crate::grid::Marks;
use crate::logic::finders::{Ladder, Position, Proved, Purpose, Reasoner};
use crate::logic::rate::{Grade, Reach};
use crate::logic::step::{Difficulty, Technique};
use crate::puzzle::Puzzle;

/// The easiest step on the scale, and the hardest rating of any known puzzle.
pub(super) const RATINGS: RangeInclusive<Difficulty> =
    Difficulty::from_tenths(10)..=Difficulty::from_tenths(119);

/// Forcing chains are rated above this.
const HARDEST_UNFORCED: Difficulty = Difficulty::from_tenths(74);

/// Whether any known puzzle has a rating in this range.
pub(crate) fn is_on_scale(rating: &RangeInclusive<Difficulty>) -> bool {
    rating.start().max(RATINGS.start()) <= rating.end().min(RATINGS.end())
}

pub(super) struct Demand {
    rating: Option<RangeInclusive<Difficulty>>,
    need: Option<NeededLadders>,
    /// Whether the puzzle must yield without a forcing chain.
    bars_forcing: bool,
    feel: Feel,
    /// Whether a puzzle that is too hard will do, since givens can ease it later.
    allows_harder: bool,
}

/// What it means to need some techniques: one ladder is stuck, and another finishes.
struct NeededLadders {
    needed: Ladder,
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
        // Colouring is not on the rating's ladder, and it does the work of fish and chains.
        let plain = Ladder::without_patterns();
        let is_plain = needed.techniques().all(|each| plain.contains(each));
        let ladder = if is_plain { plain } else { Ladder::se() };
        let simpler = ladder.techniques().filter(|&each| place(each) < first);
        Self {
            needed,
            stuck: helpers().chain(simpler).collect(),
            enough: helpers().chain(needed.techniques()).collect(),
        }
    }

    /// How far `puzzle` is from needing the techniques, unless it does.
    fn distance(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Option<Distance>, Stop> {
        let (mut reasoner, mut is_used) = (start(self.enough, puzzle), false);
        while let Some(step) = reasoner.next_step(budget)? {
            is_used |= self.needed.contains(step.technique);
        }
        let open_cells = reasoner.position().open_cells();
        let roomy = puzzle.shape().cell_count() * 2 / 3;
        let of_no_use = Distance::NeedsOther { lack_of_room: roomy.saturating_sub(open_cells) };
        // Most puzzles end here, and are spared the longer ladder.
        if !is_used {
            return Ok(Some(if open_cells == 0 { Distance::NeedsLess } else { of_no_use }));
        }
        let impasse = end_of(self.stuck, puzzle, budget)?;
        if impasse.is_solved() {
            return Ok(Some(Distance::NeedsLess));
        }
        if open_cells == 0 {
            return Ok(None);
        }
        let at_impasse = puzzle.limited_to(impasse.placed().clone(), impasse.marks());
        let step = start(self.needed, &at_impasse).within(puzzle).next_step(budget)?;
        Ok(Some(if step.is_some() { Distance::NeedsMore { open_cells } } else { of_no_use }))
    }
}

impl Demand {
    pub fn new(
        rating: Option<RangeInclusive<Difficulty>>,
        needs: Option<Ladder>,
        has_rules: bool,
    ) -> Self {
        let need = needs.map(|needed| NeededLadders::new(needed, has_rules));
        Self { rating, need, bars_forcing: false, feel: Feel::default(), allows_harder: false }
    }

    /// This demand, and stars or minutes too.
    pub fn with_feel(self, feel: Feel) -> Self {
        Self { feel, ..self }
    }

    /// This demand, or any puzzle that is too hard for it.
    pub fn or_harder(self) -> Self {
        Self { allows_harder: true, ..self }
    }

    /// This demand or, if it asks nothing, one for no forcing chain.
    pub fn or_without_forcing(self) -> Self {
        Self { bars_forcing: !self.is_stated(), ..self }
    }

    /// Whether a range of ratings, a technique, stars or minutes were asked for.
    pub fn is_stated(&self) -> bool {
        self.rating.is_some() || self.need.is_some() || self.feel.is_stated()
    }

    /// Whether the demand is only for a rating that hardly any random puzzle reaches.
    pub fn is_for_hardest(&self) -> bool {
        let is_high = |range: &RangeInclusive<_>| *range.start() > Difficulty::from_tenths(90);
        self.need.is_none() && self.rating.as_ref().is_some_and(is_high)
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

    /// The highest rating that will do for a puzzle like this one, if it must be rated at all.
    pub fn ceiling(&self, puzzle: &Puzzle) -> Option<Difficulty> {
        let stated = self.rating.as_ref().map(|range| *range.end());
        let of_feel = match self.feel.stars {
            Some(stars) => Grade::highest_rating(stars, puzzle).unwrap_or(HARDEST_UNFORCED),
            None if !self.feel.is_stated() => return stated,
            None if stated.is_some() || self.need.is_some() => Difficulty::BEYOND_SCALE,
            None => HARDEST_UNFORCED,
        };
        Some(stated.map_or(of_feel, |stated| stated.min(of_feel)))
    }

    /// `puzzle` must have one solution.
    pub fn distance(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Distance, Stop> {
        let distance = self.exact_distance(puzzle, budget)?;
        Ok(if self.allows_harder && distance.is_too_hard() {
            Distance::Met(None)
        } else {
            distance
        })
    }

    fn exact_distance(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Distance, Stop> {
        if let Some(need) = &self.need
            && let Some(distance) = need.distance(puzzle, budget)?
        {
            return Ok(distance);
        }
        if self.bars_forcing
            && let open_cells @ 1.. = Reach::up_to(HARDEST_UNFORCED, puzzle, budget)?.open_cells
        {
            return Ok(Distance::FarAbove { open_cells });
        }
        let Some(ceiling) = self.ceiling(puzzle) else { return Ok(Distance::Met(None)) };
        let Reach { hardest, open_cells } = Reach::up_to(ceiling, puzzle, budget)?;
        let range = self.rating.as_ref();
        Ok(match (open_cells, range.is_none_or(|range| range.contains(&hardest))) {
            (0, true) => {
                let met = Distance::Met(range.map(|_| hardest));
                self.feel.distance(puzzle, hardest, budget)?.unwrap_or(met)
            }
            (0, false) => Distance::Below(Reverse(hardest)),
            (_, true) => Distance::Above { open_cells },
            (_, false) => Distance::FarAbove { open_cells },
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
            && !end_of(need.enough, puzzle, budget)?.is_solved()
        {
            return Ok(false);
        }
        let Some(ceiling) = self.ceiling(puzzle) else { return Ok(true) };
        let Reach { hardest, open_cells } = Reach::up_to(ceiling, puzzle, budget)?;
        Ok(open_cells == 0
            && !self.feel.distance(puzzle, hardest, budget)?.is_some_and(Distance::is_too_hard))
    }
}

fn start(ladder: Ladder, puzzle: &Puzzle) -> Reasoner {
    Reasoner::new(puzzle, ladder, Purpose::Explain, Proved::OneSolution)
}

/// The position in which `ladder` has no more steps.
fn end_of(ladder: Ladder, puzzle: &Puzzle, budget: &mut Budget) -> Result<Position, Stop> {
    let mut reasoner = start(ladder, puzzle);
    while reasoner.next_step(budget)?.is_some() {}
    Ok(reasoner.position().clone())
}
