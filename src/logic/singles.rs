//! Items with one candidate left, or with none.

use super::Position;
use super::board::{Board, is_single};
use super::table::ItemId;

use crate::grid::HouseKind;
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
    let digits = board.nearly_full().flat_map(|house| &board.table.planes[house][1]);
    single(board, Technique::FullHouse, digits.copied())
}

/// The last place for a digit in a house. Boxes are the easier to see.
pub(super) fn hidden(board: &Board) -> Option<Step> {
    single(board, Technique::HiddenSingle, board.table.house_items(HouseKind::Box)).or_else(|| {
        let in_any = |kind| single(board, Technique::HiddenSingle, board.table.house_items(kind));
        let step = in_any(HouseKind::Row).or_else(|| in_any(HouseKind::Column))?;
        Some(Step { difficulty: Some(HIDDEN_IN_LINE), ..step })
    })
}

/// The last candidate of a cell.
pub(super) fn naked(board: &Board) -> Option<Step> {
    single(board, Technique::NakedSingle, board.table.cell_items())
}

fn single(
    board: &Board,
    technique: Technique,
    mut items: impl Iterator<Item = ItemId>,
) -> Option<Step> {
    let item = items.find(|&item| is_single(board.slots(item)))?;
    let (last, item) =
        (board.table.candidate(board.candidates(item).next()?), board.table.item(item));
    Some(Step { placements: vec![last], ..Step::new(technique, vec![item], Reason::Single(item)) })
}
