//! What follows from each house holding every digit.

use super::board::{Board, CellIndex, Narrowing, require};
use super::layout::Layout;
use super::mask::{Mask, is_single};

/// The digits that have a place among some masks, and those that have more than one.
#[derive(Clone, Copy, Default)]
pub(super) struct Places {
    pub once: Mask,
    pub twice: Mask,
}

impl Places {
    #[inline]
    pub fn add(&mut self, mask: Mask) {
        self.twice |= self.once & mask;
        self.once |= mask;
    }
}

/// Each of `digits` is somewhere in `cells`, so it goes to its only place, if it has just one.
/// Returns those that had several.
#[inline]
pub(super) fn place_hidden_singles(
    board: &mut Board,
    cells: &[CellIndex],
    digits: Mask,
) -> Result<Mask, super::board::Contradiction> {
    let (mut places, mut placed) = (Places::default(), 0);
    for &cell in cells {
        let mask = board.get(cell);
        places.add(mask);
        placed |= if is_single(mask) { mask } else { 0 };
    }
    require(digits & !places.once == 0)?;
    let hidden = digits & !places.twice & !placed;
    if hidden != 0 {
        for &cell in cells {
            let own = board.get(cell) & hidden;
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
    /// The bands and the stacks of a grid with boxes.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let (size, rows) = (layout.shape.size(), layout.shape.box_rows());
        let lines: Vec<_> = layout.houses().take(2 * size).collect();
        let bands = lines[..size].chunks(rows).chain(lines[size..].chunks(size / rows));
        let band = |lines: &[&[CellIndex]]| Self {
            cells: lines.concat(),
            lines: lines.len(),
            segment_len: size / lines.len(),
        };
        bands.map(band).collect()
    }

    /// A digit that a line or a box has in just one segment leaves the rest of the other.
    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        match (self.lines, self.segment_len) {
            // With constant sizes, the loops of the commonest grid are unrolled.
            (3, 3) => self.cross::<3>(board, 3, 3),
            (lines @ ..=8, len) => self.cross::<8>(board, lines, len),
            (lines, len) => self.cross::<32>(board, lines, len),
        }
    }

    #[inline(always)]
    fn cross<const MOST: usize>(&self, board: &mut Board, lines: usize, len: usize) -> Narrowing {
        let cells = &self.cells[..lines * lines * len];
        let segment = |line: usize, block: usize| &cells[(line * lines + block) * len..][..len];
        let mut unions = [[0; MOST]; MOST];
        let [mut of_line, mut of_box] = [[Places::default(); MOST]; 2];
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

/// The law of leftovers: where some lines and as many regions overlap, the cells that are left over
/// on each side hold the same digits.
#[derive(Clone)]
pub(super) struct Leftovers {
    pub sides: [Vec<CellIndex>; 2],
}

impl Leftovers {
    /// Those of the first few rows or columns, for any number of them, that have few cells.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let size = layout.shape.size();
        let houses: Vec<_> = layout.houses().collect();
        let mut all = Vec::new();
        for lines in houses[..2 * size].chunks(size) {
            let mut is_inside = vec![false; size * size];
            for (taken, line) in (1..size).zip(lines) {
                line.iter().for_each(|&cell| is_inside[usize::from(cell)] = true);
                let inside = |cell: &&CellIndex| is_inside[usize::from(**cell)];
                let mut regions = houses[2 * size..3 * size].to_vec();
                regions.sort_by_key(|region| size - region.iter().filter(inside).count());
                let (near, far) = regions.split_at(taken);
                let outies: Vec<_> =
                    near.concat().iter().filter(|it| !inside(it)).copied().collect();
                let innies = far.concat().iter().filter(inside).copied().collect();
                if (1..size).contains(&outies.len()) {
                    all.push(Self { sides: [innies, outies] });
                }
            }
        }
        all
    }

    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        let [one, other] = &self.sides;
        board.keep_in_all(one, board.union(other))?;
        board.keep_in_all(other, board.union(one))
    }
}
