//! Items with one candidate left, or with none.

use super::Position;
use super::board::Board;
use super::table::ItemId;
use crate::grid::{House, HouseKind, Item};
use crate::step::{Difficulty, Reason, Step, Technique};

const HIDDEN_IN_LINE: Difficulty = Difficulty::from_tenths(15);

/// An item that nothing covers and nothing can.
pub(super) fn contradiction(board: &Board, position: &Position) -> Option<Step> {
    let mut covered = vec![false; board.table.shape.item_count()];
    for placed in position.placed().filled() {
        for spot in board.table.spots(board.table.candidate_id(placed)) {
            covered[spot.item.index()] = true;
        }
    }
    let (item, _) =
        board.items().find(|(item, slots)| slots.is_empty() && !covered[item.index()])?;
    let item = board.table.item(item);
    Some(Step::new(Technique::Contradiction, vec![item], Reason::Empty(item)))
}

/// The last open cell of a house.
pub(super) fn full_house(board: &Board) -> Option<Step> {
    let shape = board.table.shape;
    board.table.planes[..3 * shape.size()].iter().rev().find_map(|[_, digits]| {
        let places = digits.iter().fold(0, |places, &digit| places | board.slots(digit).bits());
        let mut open = digits.iter().filter(|&&digit| !board.slots(digit).is_empty());
        let item = places.is_power_of_two().then(|| open.next()).flatten()?;
        single(board, Technique::FullHouse, *item)
    })
}

/// The last place for a digit in a house. Boxes are the easier to see.
pub(super) fn hidden(board: &Board) -> Option<Step> {
    let shape = board.table.shape;
    let in_any = |kind| {
        (0..shape.size()).find_map(|index| {
            let [_, digits] = &board.table.planes[shape.house_index(House::new(kind, index))];
            digits.iter().find_map(|&item| single(board, Technique::HiddenSingle, item))
        })
    };
    in_any(HouseKind::Box).or_else(|| {
        let step = in_any(HouseKind::Row).or_else(|| in_any(HouseKind::Column))?;
        Some(Step { difficulty: Some(HIDDEN_IN_LINE), ..step })
    })
}

/// The last candidate of a cell.
pub(super) fn naked(board: &Board) -> Option<Step> {
    let mut cells = board.table.shape.cells().map(|cell| board.table.item_id(Item::Cell(cell)));
    cells.find_map(|item| single(board, Technique::NakedSingle, item))
}

#[inline]
fn single(board: &Board, technique: Technique, item: ItemId) -> Option<Step> {
    let last = board.table.candidate(board.table.member(item, board.slots(item).single()?));
    let item = board.table.item(item);
    Some(Step { placements: vec![last], ..Step::new(technique, vec![item], Reason::Single(item)) })
}
