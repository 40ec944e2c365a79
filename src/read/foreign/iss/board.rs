//! The items that lay out the board: its shape, its extra cells, its boxes and its regions.

use super::arguments::parts;
use super::{Draft, is_shape};
use crate::grid::{BoardPlan, Cell, Shape};
use crate::puzzle::dialect::{self, MAX_SIZE};
use crate::read::Hints;
use crate::read::error::FieldFault;

/// What the items say of the grid's houses, beyond its shape.
pub(super) struct Board<'a> {
    /// The number of cells in a box or a piece of a jigsaw.
    region_size: usize,
    /// Whether ISS shapes windows and disjoint sets as it does the boxes. With no `RegionSize`,
    /// it goes by the number of digits instead.
    has_one_size: bool,
    /// The labels of each jigsaw.
    layouts: Vec<&'a str>,
    boxes: Option<(usize, usize)>,
    /// Whether a lone jigsaw covers a grid with no boxes, and so takes their place.
    is_regions: bool,
    /// Whether a `Strict` item is there, whose meaning depends on the dots or on the Xs and Vs.
    pub has_strict_dots: bool,
    pub has_strict_xv: bool,
    /// The argument of `FullRankTies`.
    pub ties: &'a str,
}

/// A `Var` item.
struct Group<'a> {
    prefix: &'a str,
    /// The whole rows, and then any shorter one.
    blocks: Vec<(usize, usize)>,
}

impl<'a> Board<'a> {
    /// The board that the outermost `items` describe, and an empty puzzle on it.
    pub fn read(items: &[&'a str], hints: &Hints) -> Result<(Self, Draft<'a>), FieldFault> {
        let stated = |prefix: &'static str| {
            items.iter().filter_map(move |&item| Some((item, item.strip_prefix(prefix)?)))
        };
        let mut shapes = items.iter().copied().filter(|item| is_shape(item));
        let source = shapes.next().unwrap_or("");
        let mut plan = grid(source)?;
        for other in shapes {
            if grid(other)? != plan {
                return Err(FieldFault::new(other, "this string states two shapes"));
            }
        }
        let side = plan.rows.max(plan.columns);
        let region_size = match stated("RegionSize~").next_back() {
            None => side,
            Some((item, size)) => {
                let size = size.parse().ok().filter(|size| (1..=plan.digit_count).contains(size));
                let cause = "RegionSize: expected a number of cells, no more than there are digits";
                size.ok_or_else(|| FieldFault::new(item, cause))?
            }
        };
        let usual_boxes = BoardPlan::squarest_box(plan.rows, plan.columns, region_size);
        let boxes = usual_boxes.filter(|_| plan.has_lines && !items.contains(&"NoBoxes"));
        let mut groups: Vec<Group> = Vec::new();
        for (item, _) in stated("Var~") {
            let group = Group::read(item, plan.columns)?;
            if groups.iter().any(|earlier| earlier.prefix == group.prefix) {
                return Err(FieldFault::new(item, "Var: an earlier group has this prefix"));
            }
            plan.extras.extend(&group.blocks);
            if plan.extras.iter().map(|block| block.0 * block.1).sum::<usize>() > dialect::ISS_CELLS
            {
                return Err(FieldFault::new(item, "Var: there are too many extra cells"));
            }
            groups.push(group);
        }
        // On such a grid the boxes stay in the shape, and a rule puts regions in their place.
        let is_full = plan.has_lines
            && plan.extras.is_empty()
            && side >= 4
            && [plan.rows, plan.columns, plan.digit_count, region_size] == [side; 4];
        plan.boxes = if is_full { usual_boxes.or(Some((1, side))) } else { boxes };
        let mut draft = if is_full && plan.lowest_value == 1 {
            Draft::new(side, source, hints)?
        } else {
            let shape = Shape::of_plan(plan);
            let shape =
                shape.map_err(|error| FieldFault::new(source, format!("Shape: {error}")))?;
            Draft::on(shape, source, hints)?
        };
        let (shape, mut blocks) = (draft.shape(), 0..);
        for group in groups {
            let own = blocks.by_ref().take(group.blocks.len());
            let cells = own.flat_map(|block| shape.extra_block(block)).collect();
            draft.groups.insert(format!("V{}", group.prefix), cells);
        }
        let layouts = stated("Jigsaw~").filter_map(|(item, _)| item.rsplit('~').next()).collect();
        let mut board = Self {
            region_size,
            has_one_size: region_size == shape.digit_count()
                || stated("RegionSize~").next().is_some(),
            layouts,
            boxes,
            is_regions: false,
            has_strict_dots: items.contains(&"StrictKropki"),
            has_strict_xv: items.contains(&"StrictXV"),
            ties: stated("FullRankTies~").next_back().map_or("only-unclued", |(_, ties)| ties),
        };
        if !["none", "only-unclued", "any"].contains(&board.ties) {
            let cause = "FullRankTies: expected none, only-unclued or any";
            return Err(FieldFault::new(board.ties, cause));
        }
        if is_full && boxes.is_none() {
            board.is_regions =
                matches!(board.layouts[..], [only] if board.pieces(&draft, only)?.len() == side);
            if !board.is_regions && items.contains(&"NoBoxes") {
                draft.drop_boxes()?;
            }
        }
        Ok((board, draft))
    }

    /// Adds what `item` says, and returns true, if it is one that lays out the board.
    pub fn add_layout(&self, draft: &mut Draft, item: &str) -> Result<bool, FieldFault> {
        let (name, arguments) = item.split_once('~').unwrap_or((item, ""));
        match name {
            "FullRankTies" if self.ties == "none" => draft.switch_on("no-rank-ties")?,
            "Shape" | "Var" | "RegionSize" | "FullRankTies"
                if name == "Shape" || !arguments.is_empty() => {}
            "NoBoxes" if arguments.is_empty() => {}
            "Jigsaw" => match parts(arguments)[..] {
                [layout] | [_, layout] if self.is_regions => draft.add_regions(layout)?,
                [layout] | [_, layout] => {
                    let pieces = self.pieces(draft, layout)?;
                    pieces.iter().try_for_each(|piece| draft.add("different", &[], piece))?;
                }
                _ => return Err(draft.fault("Jigsaw has the wrong number of arguments")),
            },
            "Windoku" | "DisjointSets" if !self.has_one_size => {
                return Err(
                    draft.fault(format!("{name}: with more digits than rows, add a RegionSize"))
                );
            }
            "RegionSameValues" => self.add_same_values(draft)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether our own regions are those that cut a `RegionSumLine`.
    pub fn has_own_regions(&self) -> bool {
        self.boxes.is_some() || self.is_regions
    }

    /// The pieces of all the jigsaws.
    pub fn all_pieces(&self, draft: &Draft) -> Result<Vec<Vec<Cell>>, FieldFault> {
        let pieces = self.layouts.iter().map(|layout| self.pieces(draft, layout));
        Ok(pieces.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The pieces of a jigsaw. One label may have another number of cells, which are in no piece.
    fn pieces(&self, draft: &Draft, layout: &str) -> Result<Vec<Vec<Cell>>, FieldFault> {
        let (size, cell_count) = (self.region_size, draft.shape().grid_cells().count());
        if layout.chars().count() != cell_count {
            let cause = format!("Jigsaw: expected a label for each of the {cell_count} cells");
            return Err(FieldFault::new(layout, cause));
        }
        let groups = draft.cells_by_label(layout.chars().map(|label| label as i32).collect());
        let (pieces, others): (Vec<_>, Vec<_>) =
            groups.into_iter().map(|(_, cells)| cells).partition(|cells| cells.len() == size);
        if others.len() > 1 {
            return Err(FieldFault::new(layout, format!("Jigsaw: each region needs {size} cells")));
        }
        Ok(pieces)
    }

    /// Gives the same digits to all the largest rows, columns, boxes and pieces.
    fn add_same_values(&self, draft: &mut Draft) -> Result<(), FieldFault> {
        let shape = draft.shape();
        let mut sets = self.all_pieces(draft)?;
        let lines = [(1, shape.grid_columns()), (shape.grid_rows(), 1)];
        sets.extend(
            lines.into_iter().chain(self.boxes).flat_map(|size| dialect::tiles(shape, size)),
        );
        let largest = sets.iter().map(Vec::len).max().unwrap_or(0);
        sets.retain(|set| set.len() == largest);
        if largest == shape.digit_count() {
            return Ok(());
        }
        sets[1..]
            .iter()
            .try_for_each(|set| draft.add("same-values", &[2], &[&sets[0][..], set].concat()))
    }
}

impl<'a> Group<'a> {
    /// A group that is only counted lies in rows as long as those of the grid.
    fn read(item: &'a str, grid_columns: usize) -> Result<Self, FieldFault> {
        let (prefix, size) = match parts(item)[1..] {
            [prefix] | [prefix, _] | [prefix, _, ""] => (prefix, "1"),
            [prefix, _, size] => (prefix, size),
            _ => return Err(FieldFault::new(item, "Var has the wrong number of arguments")),
        };
        if prefix.is_empty() || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err(FieldFault::new(item, "Var: expected a prefix of capitals"));
        }
        let count = |text: &str| {
            let count = text.parse().ok().filter(|count| (1..=dialect::ISS_CELLS).contains(count));
            count.ok_or_else(|| {
                FieldFault::new(
                    item,
                    "Var: expected a size such as 8 or 6x6, of at most 1000 cells",
                )
            })
        };
        let mut blocks = match size.split_once('x') {
            Some((rows, columns)) => vec![(count(rows)?, count(columns)?)],
            None => {
                vec![(count(size)? / grid_columns, grid_columns), (1, count(size)? % grid_columns)]
            }
        };
        blocks.retain(|&(rows, columns)| rows * columns > 0);
        Ok(Self { prefix, blocks })
    }
}

/// The grid of an item such as `Shape~6x6~0-8~Raw`, without its boxes.
fn grid(item: &str) -> Result<BoardPlan, FieldFault> {
    let fault = |what: &str| FieldFault::new(item, format!("Shape: expected {what}"));
    let mut arguments = item.split('~').skip(1);
    let mut next = |usual| arguments.next().filter(|it| !it.is_empty()).unwrap_or(usual);
    let (sides, digits, kind, rest) = (next("9x9"), next(""), next("Sudoku"), next(""));
    let size = |text: &str| text.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size));
    let sides = sides.split_once('x').and_then(|(rows, columns)| size(rows).zip(size(columns)));
    let (rows, columns): (usize, usize) =
        sides.ok_or_else(|| fault("a size such as 6x8, up to 16x16"))?;
    let has_lines = match (kind, rest) {
        ("Sudoku", "") => true,
        ("Raw", "") => false,
        _ => return Err(fault("Sudoku or Raw after the digits")),
    };
    let range = match digits.split_once('-') {
        None if digits.is_empty() => Some((1, rows.max(columns))),
        None => size(digits).map(|count| (1, count)),
        Some(("1", highest)) => size(highest).map(|count| (1, count)),
        Some(("0", highest)) => size(highest).map(|highest| (0, highest + 1)),
        Some(_) => None,
    };
    let range =
        range.filter(|&(_, count)| count <= MAX_SIZE && (!has_lines || count >= rows.max(columns)));
    let (lowest_value, digit_count) =
        range.ok_or_else(|| fault("digits from 0 or 1, enough for a line and at most 16"))?;
    Ok(BoardPlan {
        rows,
        columns,
        boxes: None,
        has_lines,
        lowest_value,
        digit_count,
        corners: vec![Cell::new(0, 0)],
        linked_houses: Default::default(),
        extras: Vec::new(),
    })
}
