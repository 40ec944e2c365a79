//! What a step on a rule concludes. Such a step can rule out dozens of candidates, so it is told in
//! whichever way is shortest.

use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::finders::Position;
use crate::logic::step::Step;
use crate::write::explanation::names::{Names, clause_list, grouped, or_list};
use crate::write::words::and_list;

/// So many eliminations are listed even if a house would sum them up.
const FEW: usize = 3;

/// A clause for each set of digits: `r1c1 is 1 or 2`, `r1c2 is 3 to 8` or `r1c3 is not 5`.
pub(super) fn holdings(cells: impl Iterator<Item = (DigitSet, Cell)>, names: Names) -> Vec<String> {
    let clause = |(digits, cells): (DigitSet, Vec<Cell>)| {
        let (verb, lacking) =
            (if cells.len() == 1 { "is" } else { "are" }, names.shape.digits() - digits);
        let what = match Vec::from_iter(digits)[..] {
            [] => "out of candidates".to_owned(),
            [low, _, _, .., high] if high.index() - low.index() < digits.len() => {
                format!("{} to {}", names.digit(low), names.digit(high))
            }
            _ if 2 * lacking.len() <= digits.len() => {
                format!("not {}", or_list(names.each(lacking)))
            }
            _ => or_list(names.each(digits)),
        };
        format!("{} {verb} {what}", and_list(cells))
    };
    grouped(cells).into_iter().map(clause).collect()
}

/// All that `step` concludes. For the `own` cells, the text says what is left if that is shorter.
pub(super) fn all(step: &Step, own: &[Cell], position: &Position, names: Names) -> String {
    let gone = |cell: Cell| -> DigitSet {
        step.eliminations.iter().filter(|it| it.cell == cell).map(|it| it.digit).collect()
    };
    let left = |cell: Cell| position.marks()[cell] - gone(cell);
    let is_narrowed = |cell: Cell| left(cell).len() <= gone(cell).len();
    let (mut inside, beyond): (Vec<Candidate>, _) =
        step.eliminations.iter().partition(|it| own.contains(&it.cell));
    inside.retain(|it| !is_narrowed(it.cell));
    let narrowed = own.iter().filter(|&&cell| is_narrowed(cell)).map(|&cell| (left(cell), cell));
    clause_list(
        [
            names.placed(&step.placements),
            holdings(narrowed, names),
            names.ruled_out(&inside),
            outside(&beyond, own, position, names),
        ]
        .concat(),
    )
}

/// The loss of `gone`, which lie outside the cells `own`. The clauses name the houses that are rid of those
/// digits, and then any other cells.
pub(super) fn outside(
    gone: &[Candidate],
    own: &[Cell],
    position: &Position,
    names: Names,
) -> Vec<String> {
    let digits = DigitSet::from_iter(gone.iter().map(|it| it.digit));
    let holders = || own.iter().filter(|&&cell| !(position.marks()[cell] & digits).is_empty());
    let Some(&first) = holders().next().filter(|_| gone.len() > FEW) else {
        return names.ruled_out(gone);
    };
    let (mut houses, mut rest) = (Vec::new(), gone.to_vec());
    for &house in names.model.houses_of(first) {
        let all = digits.into_iter().flat_map(|it| position.candidates_of(Item::House(house, it)));
        let victims = Vec::from_iter(all.filter(|it| !own.contains(&it.cell)));
        if holders().all(|&cell| names.model.houses_of(cell).contains(&house))
            && victims.iter().all(|it| gone.contains(it))
            && victims.iter().any(|it| rest.contains(it))
        {
            houses.push(house);
            rest.retain(|it| !victims.contains(it));
        }
    }
    let cleared = (!houses.is_empty()).then(|| {
        format!("no other cell of {} is {}", or_list(houses), or_list(names.each(digits)))
    });
    cleared.into_iter().chain(names.ruled_out(&rest)).collect()
}
