//! What follows from each house holding every digit.

use super::board::MaskBoard;
use super::table::CellTable;
use crate::base::bits::Occurrences;
use crate::base::budget::{Budget, Stop};
use crate::grid::{House, HouseKind};
use crate::model::filters::mask::{Mask, is_single};
use crate::model::filters::store::{
    CellIndex, CellList, CellOrder, Contradiction, Narrowing, Store, require,
};

/// Each of `digits` is somewhere in `cells`, so it goes to its only place, if it has just one.
/// Returns those that had several.
#[inline]
pub(super) fn place_hidden_singles(
    board: &mut MaskBoard,
    cells: &[CellIndex],
    digits: Mask,
) -> Result<Mask, Contradiction> {
    let (mut places, mut placed) = (Occurrences::new(0), 0);
    for &cell in cells {
        let mask = board.mask(cell);
        places.add(mask);
        placed |= if is_single(mask) { mask } else { 0 };
    }
    require(digits & !places.once == 0)?;
    let hidden = digits & !places.twice & !placed;
    if hidden != 0 {
        for &cell in cells {
            let own = board.mask(cell) & hidden;
            if own != 0 {
                require(is_single(own))?;
                board.keep(cell, own)?;
            }
        }
    }
    Ok(digits & places.twice & !placed)
}

/// The lines through one row or column of boxes. A line and a box cross in a *segment*.
#[derive(Clone)]
pub(super) struct Band {
    /// Line by line.
    pub cells: Vec<CellIndex>,
    /// There are as many boxes as lines.
    lines: usize,
    segment_len: usize,
}

impl Band {
    /// The bands and the stacks of each grid of a board with boxes.
    pub fn all(table: &CellTable) -> Vec<Self> {
        let (shape, model) = (table.shape, &table.model);
        let band = |lines: &[House]| Self {
            cells: lines.iter().flat_map(|&line| table.indices(model.cells_of(line))).collect(),
            lines: lines.len(),
            segment_len: shape.house_length() / lines.len(),
        };
        let bands = model.parallel_lines().flat_map(|lines| {
            let is_rows = lines[0].kind() == HouseKind::Row;
            lines.chunks(if is_rows { shape.box_rows() } else { shape.box_columns() })
        });
        bands.map(band).collect()
    }

    /// A digit that a line or a box has in just one segment leaves the rest of the other.
    pub fn narrow(&self, board: &mut MaskBoard) -> Narrowing {
        match (self.lines, self.segment_len) {
            // With constant sizes, the loops of the commonest grid are unrolled.
            (3, 3) => self.cross::<3>(board, 3, 3),
            (lines @ ..=8, len) => self.cross::<8>(board, lines, len),
            (lines, len) => self.cross::<32>(board, lines, len),
        }
    }

    #[inline(always)]
    fn cross<const MOST: usize>(
        &self,
        board: &mut MaskBoard,
        lines: usize,
        len: usize,
    ) -> Narrowing {
        let cells = &self.cells[..lines * lines * len];
        let segment = |line: usize, block: usize| &cells[(line * lines + block) * len..][..len];
        let mut unions = [[0; MOST]; MOST];
        let [mut of_line, mut of_box] = [[Occurrences::new(0); MOST]; 2];
        for line in 0..lines {
            for block in 0..lines {
                let union = board.union(segment(line, block));
                unions[line][block] = union;
                of_line[line].add(union);
                of_box[block].add(union);
            }
        }
        for (line, unions) in unions.iter().enumerate().take(lines) {
            for (block, union) in unions.iter().enumerate().take(lines) {
                let locked = union & (of_line[line].twice ^ of_box[block].twice);
                if locked != 0 {
                    for other in 0..lines {
                        if other != line {
                            board.strike(segment(other, block), locked)?;
                        }
                        if other != block {
                            board.strike(segment(line, other), locked)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// The leftovers of the first few rows or columns of a jigsaw, wherever they have few cells.
pub(super) fn leftovers(
    table: &CellTable,
    budget: &mut Budget,
) -> Result<Vec<[CellList; 2]>, Stop> {
    let mut all = Vec::new();
    for lines in table.model.parallel_lines() {
        for taken in 1..lines.len() {
            budget.watch(table.shape.cell_count() * taken)?;
            let (_, sides) = table.model.leftovers(&lines[..taken]);
            if (1..table.shape.house_length()).contains(&sides[0].len()) {
                all.push(sides.map(|cells| table.indices(&cells)));
            }
        }
    }
    Ok(all)
}
