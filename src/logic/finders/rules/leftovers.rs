//! The law of leftovers in a jigsaw.

use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, DigitSet, HouseKind, Item};
use crate::logic::finders::Position;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Leftovers, Reason, Step, Technique};
use crate::model::Model;

/// Each run of lines with the regions that lie most within it, if few cells are left over. The
/// fewest come first, and each is there twice, with its sides swapped.
pub(super) fn all(model: &Model) -> Vec<Leftovers> {
    let (length, mut all) = (model.shape().house_length(), Vec::<Leftovers>::new());
    if length > limits::LARGEST_GRID_WITH_AREAS {
        return all;
    }
    // One line and one region give only locked candidates.
    for len in 2..model.houses_of_kind(HouseKind::Region).len() {
        for lines in model.parallel_lines().flat_map(|lines| lines.windows(len)) {
            let (regions, sides) = model.leftovers(lines);
            if (1..=length).contains(&sides[0].len())
                && all.iter().all(|it| it.sides[0] != sides[0])
            {
                let (absent, wanted) = (DigitSet::EMPTY, DigitSet::EMPTY);
                let one = Leftovers { houses: [lines.to_vec(), regions], sides, absent, wanted };
                let mut other = one.clone();
                other.houses.reverse();
                other.sides.reverse();
                all.extend([one, other]);
            }
        }
    }
    all.cold_sort_by_key(|it| it.sides[0].len());
    all
}

/// What follows from the first houses of `law` holding each digit once.
pub(super) fn find(law: &Leftovers, open: &OpenCandidates, position: &Position) -> Option<Step> {
    let [own, other] = &law.sides;
    let holders = |cells: &[Cell], digit: Digit| {
        Vec::from_iter(cells.iter().copied().filter(|&it| position.placed()[it] == Some(digit)))
    };
    let places = |cells: &[Cell], digit: Digit| {
        Vec::from_iter(cells.iter().copied().filter(|&it| open.digits(it).contains(digit)))
    };
    let (mut absent, mut wanted) = (DigitSet::EMPTY, DigitSet::EMPTY);
    let (mut placements, mut eliminations) = (Vec::<Candidate>::new(), Vec::new());
    for digit in position.shape().digits() {
        let lead = holders(own, digit).len().cmp(&holders(other, digit).len());
        let is_behind = lead.is_lt();
        let before = placements.len() + eliminations.len();
        match places(own, digit)[..] {
            [] if lead.is_ne() => {}
            [] => eliminations
                .extend(places(other, digit).iter().map(|&cell| Candidate { cell, digit })),
            _ if !is_behind => {}
            [cell] if placements.iter().any(|it| it.cell == cell) => {}
            [cell] => placements.push(Candidate { cell, digit }),
            ref places => eliminations.extend(open.seen_by_all(places, digit)),
        }
        if placements.len() + eliminations.len() > before {
            if is_behind { &mut wanted } else { &mut absent }.insert(digit);
        }
    }
    (absent | wanted).first()?;
    eliminations.retain(|gone| placements.iter().all(|placed| placed.cell != gone.cell));

    let (mut premises, mut filled) = (Vec::new(), Vec::new());
    for digit in absent | wanted {
        filled.extend(holders(other, digit));
        for &house in &law.houses[0] {
            match holders(position.model().cells_of(house), digit)[..] {
                [] => premises.push(Item::House(house, digit)),
                ref cells => filled.extend(cells),
            }
        }
    }
    let reason = Reason::Leftovers(Box::new(Leftovers { absent, wanted, ..law.clone() }));
    Some(Step {
        placements,
        eliminations,
        filled,
        ..Step::new(Technique::Leftovers, premises, reason)
    })
}
