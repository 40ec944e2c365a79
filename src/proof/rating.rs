//! The ratings that a step can have.

use std::ops::RangeInclusive;

use super::exhibit::{Exhibit, is_block};
use super::outline::{ArgumentStyle, Outline};
use crate::base::limits::SPLIT_INFERENCES;
use crate::logic::step::{Difficulty, Technique};

/// What a step adds to the lowest rating of its technique.
#[derive(Clone, Copy)]
pub(super) enum Scoring {
    /// Nothing. If the scale lacks the technique, the step has no rating.
    Fixed,
    /// At most this many tenths.
    UpTo(u16),
    /// A hidden single is harder outside a box.
    ByHouse,
    /// The length of a unique loop, and the size of the subset that it completes.
    ByRing,
    /// The nodes of its argument.
    ByLength,
    /// The nodes of its argument, and the strength of those within it.
    ByNesting,
    /// The inferences of its cases, of which its lines give only a lower bound.
    ByInferences,
}

/// What the strongest nested chains add, in tenths.
const MOST_FOR_NESTING: u16 = 15;
/// More nodes than an argument has that fits in a proof.
const MOST_NODES: usize = 1 << 24;

impl Scoring {
    pub fn allows(self, rating: f64, technique: Technique, exhibit: &Exhibit) -> bool {
        let Some(lowest) = technique.difficulty() else { return false };
        // Where earlier steps are left out, a full house becomes a single and keeps its rating.
        let as_found = Technique::FullHouse
            .difficulty()
            .filter(|_| exhibit.is_excerpt && technique.is_single());
        let ratings =
            self.added(exhibit).map(|more| Difficulty::from_tenths(lowest.tenths() + more));
        ratings.chain(as_found).any(|allowed| (f64::from(allowed) - rating).abs() < 1e-6)
    }

    fn added(self, exhibit: &Exhibit) -> RangeInclusive<u16> {
        let exactly = |tenths| tenths..=tenths;
        match self {
            Self::Fixed => exactly(0),
            Self::UpTo(most) => 0..=most,
            Self::ByHouse => exactly(if exhibit.houses().all(is_block) { 0 } else { 3 }),
            Self::ByRing => {
                let ring = &exhibit.step.pattern;
                let for_length = match ring.len() {
                    ..8 => 0,
                    8 => 1,
                    _ => 4,
                };
                let naked = exhibit.cells().filter(|cell| !ring.contains(cell)).count();
                let hidden = exhibit.houses().count().saturating_sub(2);
                exactly(for_length + (naked + hidden) as u16)
            }
            Self::ByInferences => {
                let fewest = exhibit.inferences_by_case().iter().sum::<usize>();
                (fewest / 2) as u16..=(SPLIT_INFERENCES / 2) as u16
            }
            Self::ByLength => {
                let (fewest, most) = nodes(exhibit).into_inner();
                for_length(fewest)..=for_length(most)
            }
            // A nested tree is counted once however often it is told, and its sides count apart.
            Self::ByNesting => 0..=for_length(8 * nodes(exhibit).end()) + MOST_FOR_NESTING,
        }
    }
}

/// How many nodes the argument has. A tree leaves out those that a digit rules out at sight, and
/// may count the rest twice, so it gives only bounds.
fn nodes(exhibit: &Exhibit) -> RangeInclusive<usize> {
    let lines = exhibit.step.argument.len();
    match &exhibit.outline {
        None | Some(Outline { style: ArgumentStyle::Alternating | ArgumentStyle::Blossom, .. }) => {
            0..=MOST_NODES
        }
        Some(Outline { style: ArgumentStyle::Chain, .. }) => lines..=lines,
        Some(Outline { style: ArgumentStyle::Cycle, .. }) => lines - 1..=lines - 1,
        Some(Outline { style: ArgumentStyle::Tree(_), assumed }) => {
            let widest = exhibit.step.premises.iter().map(|&premise| exhibit.width(premise)).max();
            lines - 1 - assumed.len()..=4 * lines * widest.unwrap_or(1)
        }
    }
}

/// A tenth for each of 6, 8, 10, 14, 18, 26 and so on that `nodes` exceeds.
fn for_length(nodes: usize) -> u16 {
    let limits = (1..30).flat_map(|doublings| [2, 3].map(|start| 2 + (start << doublings)));
    limits.take_while(|&limit: &usize| nodes > limit).count() as u16
}
