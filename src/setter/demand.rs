//! How hard a new puzzle must be, and how far a puzzle is from what was asked for.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::dig::Dig;
use super::givens::without;
use crate::base::budget::{Budget, Stop};
use crate::grid::Marks;
use crate::logic::finders::{Ladder, Position, Proved, Purpose, Reasoner};
use crate::logic::rate::Reach;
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

/// How far a puzzle is from a request. The lesser of two is the nearer.
///
/// A rare step is far harder to come by than to keep. So a puzzle that has the step, and is too
/// hard elsewhere, is nearer than any that lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    /// The request is met. The rating is known if the request named one.
    Met(Option<Difficulty>),
    /// The puzzle has a step in the range of ratings, but needs a harder one for this many cells.
    Above { open_cells: usize },
    /// The puzzle has this rating, which is too low.
    Below(Reverse<Difficulty>),
    /// The puzzle's steps leap over the range of ratings.
    FarAbove { open_cells: usize },
    /// The puzzle calls for the needed technique, but for others too, to fill this many cells.
    NeedsMore { open_cells: usize },
    /// Where the simpler techniques are stuck, the needed one is of no use. A rare pattern needs
    /// room, so this is how far the open cells are from two thirds of the grid.
    NeedsOther { lack_of_room: usize },
    /// The simpler techniques solve it.
    NeedsLess,
    /// The puzzle has no clue of this many of the kinds that were asked for.
    Lacks(usize),
    /// This many of the overlapping grids can be solved alone.
    GridsAlone(usize),
    /// The puzzle has this many clues too many or too few.
    Clues(usize),
    /// The puzzle has this many solutions. A large count is only a lower bound.
    Solutions(usize),
}

impl Distance {
    pub fn is_met(self) -> bool {
        matches!(self, Self::Met(_))
    }

    pub fn rating(self) -> Option<Difficulty> {
        match self {
            Self::Met(rating) => rating,
            Self::Below(Reverse(rating)) => Some(rating),
            _ => None,
        }
    }

    /// Whether more clues could bring the puzzle nearer to the request.
    pub(super) fn is_too_hard(self) -> bool {
        matches!(self, Self::Above { .. } | Self::FarAbove { .. } | Self::NeedsMore { .. })
    }
}

pub(super) struct Demand {
    rating: Option<RangeInclusive<Difficulty>>,
    need: Option<NeededLadders>,
    /// Whether the puzzle must yield without a forcing chain.
    bars_forcing: bool,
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
        Self { rating, need, bars_forcing: false }
    }

    /// This demand or, if it asks nothing, one for no forcing chain.
    pub fn or_without_forcing(self) -> Self {
        Self { bars_forcing: !self.is_stated(), ..self }
    }

    /// Whether a range of ratings or a technique was asked for.
    pub fn is_stated(&self) -> bool {
        self.rating.is_some() || self.need.is_some()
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

    /// `puzzle` must have one solution.
    pub fn distance(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Distance, Stop> {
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
        let Some(range) = &self.rating else { return Ok(Distance::Met(None)) };
        let Reach { hardest, open_cells } = Reach::up_to(*range.end(), puzzle, budget)?;
        Ok(match (open_cells, range.contains(&hardest)) {
            (0, true) => Distance::Met(Some(hardest)),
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
        let Some(range) = &self.rating else { return Ok(true) };
        Ok(Reach::up_to(*range.end(), puzzle, budget)?.open_cells == 0)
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
