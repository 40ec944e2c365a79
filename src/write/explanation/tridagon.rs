//! The words for a tridagon.

use super::names::{Names, house_list};
use crate::logic::step::{Diagonal, Tridagon};
use crate::write::words::and_list;

/// Why the conclusions of a tridagon hold.
pub(super) fn cause(tridagon: &Tridagon, names: Names) -> String {
    let (rising, falling): (Vec<Diagonal>, Vec<Diagonal>) =
        tridagon.diagonals.iter().partition(|diagonal| diagonal.rises);
    let [rising, falling] = [rising, falling].map(|diagonals| {
        let cells =
            diagonals.iter().map(|it| format!("({})", it.cells.map(|it| it.to_string()).join(" ")));
        let boxes = Vec::from_iter(diagonals.iter().map(|it| it.house));
        format!("{} in {}", and_list(cells), house_list(&boxes))
    });
    let outcome = match tridagon.chains.is_empty() {
        true => "",
        false => ". Each of these guardians leads to the same end",
    };
    format!(
        "Take a diagonal in each of four boxes, wrapping round: rising {rising}, and falling \
         {falling}. If they held only {}, boxes in line would have those in the same cyclic order, \
         and the odd slope would reverse it on the way round. That cannot be, and so another digit is needed: {}{outcome}",
        and_list(names.each(tridagon.digits)),
        names.one_of(&tridagon.guardians),
    )
}
