//! Where two houses cross, which is where locked candidates arise.

use super::index::Slots;
use crate::grid::{House, HouseKind};
use crate::model::Model;

/// The two or more cells that a house shares with another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub slots: Slots,
    /// The other house, by its position among the houses.
    pub other: usize,
    /// The shared cells, as slots of the other house.
    pub other_slots: Slots,
}

/// Crossings of one house that have no cell in common, such as the rows of a box. One pass over
/// them finds every digit that is confined to one of them.
pub(super) struct Partition {
    /// The kind of the crossing houses.
    kind: HouseKind,
    pub crossings: Vec<Crossing>,
    /// The slots that are in none of the crossings.
    pub rest: Slots,
}

/// Every crossing of `house`, each in the first partition that has room for it.
pub(super) fn partitions(model: &Model, house: House) -> Vec<Partition> {
    let whole = Slots::lowest(model.cells_of(house).len());
    let mut partitions: Vec<Partition> = Vec::new();
    for (index, &other) in model.houses().iter().enumerate() {
        let slots = shared_slots(model, house, other);
        if other == house || slots.len() < 2 {
            continue;
        }
        let crossing =
            Crossing { slots, other: index, other_slots: shared_slots(model, other, house) };
        let kind = other.kind();
        match partitions.iter_mut().find(|it| it.kind == kind && slots.is_subset(it.rest)) {
            Some(partition) => {
                partition.crossings.push(crossing);
                partition.rest -= slots;
            }
            None => {
                partitions.push(Partition { kind, crossings: vec![crossing], rest: whole - slots });
            }
        }
    }
    partitions
}

/// The slots of `house` whose cells are in `other` too.
fn shared_slots(model: &Model, house: House, other: House) -> Slots {
    let cells = model.cells_of(house).iter().enumerate();
    let shared = cells.filter(|&(_, &cell)| model.houses_of(cell).contains(&other));
    shared.map(|(slot, _)| slot).collect()
}
