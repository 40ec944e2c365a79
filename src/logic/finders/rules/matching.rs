//! What follows from two sets of cells holding the same digits, as a jigsaw's leftovers do.

use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item};
use crate::logic::finders::Position;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Balance, Basis, Matching, Reason, Step, Technique};
use crate::model::Model;

/// Each run of lines with the regions that lie most within it, if few cells are left over. The
/// fewest come first, and each is there twice, with its sides swapped.
pub(super) fn leftovers(model: &Model) -> Vec<Matching> {
    let (length, mut all) = (model.shape().house_length(), Vec::<Matching>::new());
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
                all.extend(both_ways([lines.to_vec(), regions], sides));
            }
        }
    }
    all.cold_sort_by_key(|it| it.sides[0].len());
    all
}

/// The matching of `sides`, and the same with its sides swapped.
pub(super) fn both_ways(houses: [Vec<House>; 2], sides: [Vec<Cell>; 2]) -> [Matching; 2] {
    let (absent, wanted) = (DigitSet::EMPTY, DigitSet::EMPTY);
    let one = Matching { houses, sides, absent, wanted, is_full: false };
    let mut other = one.clone();
    other.houses.reverse();
    other.sides.reverse();
    [one, other]
}

/// A step of the law of leftovers, which rests on the first houses holding each digit once.
pub(super) fn by_houses(
    law: &Matching,
    open: &OpenCandidates,
    position: &Position,
) -> Option<Step> {
    let (found, mut step) = digit_by_digit(Technique::Leftovers, law, open, position)?;
    let holders = |cells: &[Cell], digit| holders(cells, digit, position);
    for digit in found {
        step.filled.extend(holders(&law.sides[1], digit));
        for &house in &law.houses[0] {
            match holders(position.model().cells_of(house), digit)[..] {
                [] => step.premises.push(Item::House(house, digit)),
                ref cells => step.filled.extend(cells),
            }
        }
    }
    step.premises.sort_unstable();
    Some(step)
}

/// A step of set equivalence, which rests on the cells of both sides and on their balance.
pub(super) fn by_cells(law: &Matching, open: &OpenCandidates, position: &Position) -> Option<Step> {
    let mut step = filled_up(law, open, position)
        .or_else(|| Some(digit_by_digit(Technique::SetEquivalence, law, open, position)?.1))?;
    let (houses, cells) = (signed(&law.houses), signed(&law.sides));
    for &(cell, _) in &cells {
        match position.placed()[cell] {
            Some(_) => step.filled.push(cell),
            None => step.premises.push(Item::Cell(cell)),
        }
    }
    step.premises.sort_unstable();
    step.rely_on(&Basis::Balance(Balance { houses, sums: Vec::new(), cells, total: 0 }.into()));
    Some(step)
}

fn signed<T: Copy>([added, taken]: &[Vec<T>; 2]) -> Vec<(T, i32)> {
    added.iter().map(|&it| (it, 1)).chain(taken.iter().map(|&it| (it, -1))).collect()
}

fn holders(cells: &[Cell], digit: Digit, position: &Position) -> Vec<Cell> {
    cells.iter().copied().filter(|&it| position.placed()[it] == Some(digit)).collect()
}

/// The digits that the first side owes the second may need every cell that can take one of them.
/// Those cells then take nothing else, and the second side gets no more of these digits.
fn filled_up(law: &Matching, open: &OpenCandidates, position: &Position) -> Option<Step> {
    let [own, other] = &law.sides;
    let count = |cells, digit| holders(cells, digit, position).len();
    let owed = |digit| count(other, digit).saturating_sub(count(own, digit));
    let wanted =
        DigitSet::from_iter(position.shape().digits().into_iter().filter(|&it| owed(it) > 0));
    let takers = own.iter().filter(|&&cell| !(open.digits(cell) & wanted).is_empty());
    (takers.clone().count() == wanted.into_iter().map(owed).sum::<usize>()).then_some(())?;
    let lost = takers.map(|&cell| (cell, open.digits(cell) - wanted));
    let lost = lost.chain(other.iter().map(|&cell| (cell, open.digits(cell) & wanted)));
    let eliminations = Vec::from_iter(
        lost.flat_map(|(cell, all)| all.into_iter().map(move |digit| Candidate { cell, digit })),
    );
    eliminations.first()?;
    let reason = Reason::Matching(Box::new(Matching { wanted, is_full: true, ..law.clone() }));
    Some(Step { eliminations, ..Step::new(Technique::SetEquivalence, Vec::new(), reason) })
}

/// The digits that give a conclusion each by itself, and their step, which has no premises yet.
fn digit_by_digit(
    technique: Technique,
    law: &Matching,
    open: &OpenCandidates,
    position: &Position,
) -> Option<(DigitSet, Step)> {
    let [own, other] = &law.sides;
    let holders = |cells: &[Cell], digit| holders(cells, digit, position);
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

    let reason = Reason::Matching(Box::new(Matching { absent, wanted, ..law.clone() }));
    let step = Step { placements, eliminations, ..Step::new(technique, Vec::new(), reason) };
    Some((absent | wanted, step))
}
