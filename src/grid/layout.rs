//! A board as one line of text, such as `samurai`, `6x8` or `9x9 extra 1x4`.
//!
//! The line has a name, or else the size of a grid and the corners of the grids, of which either
//! may be left out. Then may come `box RxC`, `no-boxes` or `no-houses`, and last `extra` with sizes.

use std::ops::RangeInclusive;

use super::{BoardPlan, Cell, LinkedGrid, Shape, ShapeError};

const SIDE_BY_SIDE: &str = "0,0 0,9 0,18 9,0 9,9 9,18 18,0 18,9 18,18";

/// The layouts of 9×9 grids that have a name, with their corners in order.
const NAMED: [(&str, &str, Option<LinkedGrid>); 13] = [
    ("samurai", "0,0 0,12 6,6 12,0 12,12", None),
    ("twodoku", "0,0 6,6", None),
    ("doubledoku", "0,0 3,3", None),
    ("gattai-3", "0,3 3,6 6,0", None),
    ("butterfly", "0,0 0,3 3,0 3,3", None),
    ("flower", "0,3 3,0 3,3 3,6 6,3", None),
    ("sohei", "0,6 6,0 6,12 12,6", None),
    ("windmill", "0,3 3,12 6,6 9,0 12,9", None),
    ("gattai-8", "0,0 0,12 0,24 6,6 6,18 12,0 12,12 12,24", None),
    ("shogun", "0,0 0,12 0,24 0,36 6,6 6,18 6,30 12,0 12,12 12,24 12,36", None),
    ("sumo", "0,0 0,12 0,24 6,6 6,18 12,0 12,12 12,24 18,6 18,18 24,0 24,12 24,24", None),
    ("clueless-explosion", SIDE_BY_SIDE, Some(LinkedGrid::BoxCentres)),
    ("clueless-special", SIDE_BY_SIDE, Some(LinkedGrid::CentreBoxes)),
];

impl Shape {
    /// The names of the layouts that have one.
    pub fn layout_names() -> impl Iterator<Item = &'static str> + Clone {
        NAMED.iter().map(|named| named.0)
    }

    /// The board that `text` lays out. By default there is a digit, from 1, for each cell of a
    /// grid's longer side, and the boxes are the squarest of that size. What `text` says of boxes
    /// counts before `boxes`.
    pub fn with_layout(
        text: &str,
        digits: Option<RangeInclusive<i32>>,
        boxes: Option<(usize, usize)>,
    ) -> Result<Self, ShapeError> {
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace().peekable();
        let first = *words.peek().ok_or(ShapeError::Layout)?;
        let mut plan = BoardPlan::grid(9, 9);
        let mut corners = Vec::new();
        if let Some(&(_, list, linked)) = NAMED.iter().find(|named| named.0 == first) {
            words.next();
            corners.extend(list.split(' '));
            plan.linked_houses = linked;
        } else {
            if let Some((rows, columns)) = size(first) {
                words.next();
                plan = BoardPlan::grid(rows, columns);
            }
            corners.extend(std::iter::from_fn(|| words.next_if(|word| word.contains(','))));
        }
        if !corners.is_empty() {
            plan.corners = corners.into_iter().map(corner).collect::<Result<_, _>>()?;
        }
        plan.boxes = boxes.or(plan.boxes);
        match words.next_if(|&word| word != "extra") {
            Some("box") => {
                plan.boxes = Some(words.next().and_then(size).ok_or(ShapeError::Syntax)?)
            }
            Some("no-boxes") => plan.boxes = None,
            Some("no-houses") => (plan.boxes, plan.has_lines) = (None, false),
            Some(_) => return Err(ShapeError::Layout),
            None => {}
        }
        if let Some(word) = words.next() {
            plan.extras = words.map(size).collect::<Option<_>>().ok_or(ShapeError::Layout)?;
            if word != "extra" || plan.extras.is_empty() {
                return Err(ShapeError::Layout);
            }
        }
        if let Some(digits) = digits {
            (plan.lowest_value, plan.digit_count) = (*digits.start(), digits.size_hint().0);
        }
        Self::of_plan(plan)
    }

    /// The text that [`with_layout`](Self::with_layout) reads as this board, given its digits.
    /// One square grid, whose lines and boxes hold each digit, has none.
    pub fn layout(self) -> Option<String> {
        if self.is_single_grid() {
            return None;
        }
        let plan = self.plan();
        let size = |(rows, columns): (usize, usize)| format!("{rows}x{columns}");
        let mut words = Vec::new();
        if let Some(name) = self.layout_name() {
            words.push(name.to_owned());
        } else {
            let is_one = plan.corners.len() == 1;
            if is_one || (plan.rows, plan.columns) != (9, 9) {
                words.push(size((plan.rows, plan.columns)));
            }
            if !is_one {
                words.extend(plan.corners.iter().map(|it| format!("{},{}", it.row(), it.column())));
            }
        }
        match plan.boxes {
            None if plan.has_lines => words.push("no-boxes".to_owned()),
            None => words.push("no-houses".to_owned()),
            boxes if boxes == BoardPlan::grid(plan.rows, plan.columns).boxes => {}
            Some(boxes) => words.push(format!("box {}", size(boxes))),
        }
        if !plan.extras.is_empty() {
            words.push("extra".to_owned());
            words.extend(plan.extras.iter().copied().map(size));
        }
        Some(words.join(" "))
    }

    /// The values of the digits, unless they are from 1, one for each cell of a grid's longer side.
    pub(crate) fn unusual_digits(self) -> Option<RangeInclusive<i32>> {
        let usual = 1..=self.grid_rows().max(self.grid_columns()) as i32;
        Some(self.lowest_value()..=self.highest_value()).filter(|digits| *digits != usual)
    }

    /// The name for the way that the grids lie, if it has one.
    pub(crate) fn layout_name(self) -> Option<&'static str> {
        let plan = self.plan();
        let is_it = |&&(_, list, linked): &&(&str, &str, _)| {
            let corners = list.split(' ').flat_map(corner);
            linked == plan.linked_houses && corners.eq(plan.corners.iter().copied())
        };
        NAMED.iter().find(is_it).filter(|_| (plan.rows, plan.columns) == (9, 9)).map(|it| it.0)
    }
}

/// The rows and columns in a word such as `6x8`.
fn size(word: &str) -> Option<(usize, usize)> {
    let (rows, columns) = word.split_once(['x', '×'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

/// The cell in a word such as `0,12`, which counts from 0.
fn corner(word: &str) -> Result<Cell, ShapeError> {
    let (row, column) = word.split_once(',').ok_or(ShapeError::Layout)?;
    let line = |line: &str| match line.parse() {
        Ok(line @ ..Shape::MAX_SIZE) => Ok(line),
        Ok(_) => Err(ShapeError::BoardSize),
        Err(_) => Err(ShapeError::Layout),
    };
    Ok(Cell::new(line(row)?, line(column)?))
}

/// Small boards of every kind, for the property tests of each layer.
#[cfg(test)]
pub(crate) fn odd_boards() -> impl Iterator<Item = Shape> {
    let boards = [
        ("1x1", 1..=1),
        ("1x4", 0..=5),
        ("2x3", 1..=3),
        ("3x3", 1..=3),
        ("3x3", 1..=4),
        ("5x5", 1..=5),
        ("4x6", 1..=6),
        ("6x4", 0..=5),
        ("3x5", 1..=5),
        ("4x4", 1..=6),
        ("4x4", 0..=11),
        ("4x4 box 2x4", 1..=8),
        ("6x6 box 2x2", 1..=6),
        ("3x4 no-houses", 0..=2),
        ("4x4 extra 1x3 2x2", 1..=4),
        ("6x6 extra 1x8", 1..=6),
        ("4x4 0,0 2,2", 1..=4),
        ("4x4 0,0 0,2 2,0 2,2", 1..=4),
        ("6x6 0,0 2,0 4,3", 1..=6),
        ("4x6 0,0 2,3 extra 1x1", 1..=6),
        ("5x5 0,0 3,4", 1..=5),
    ];
    boards.into_iter().map(|(text, digits)| Shape::with_layout(text, Some(digits), None).unwrap())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;

    fn parse(text: &str) -> Result<Shape, ShapeError> {
        Shape::with_layout(text, None, None)
    }

    #[test]
    fn named_layouts_have_their_cells_and_houses() {
        for (name, cells, houses) in [
            ("samurai", 369, 131),
            ("butterfly", 144, 64),
            ("flower", 189, 87),
            ("sohei", 288, 104),
            ("windmill", 333, 127),
            ("gattai-8", 576, 208),
            ("shogun", 783, 285),
            ("sumo", 909, 335),
            ("clueless-explosion", 729, 270),
            ("clueless-special", 729, 261),
        ] {
            let shape = parse(name).unwrap();
            let counts = (shape.cell_count(), Model::plain(shape).houses().len());
            assert_eq!(counts, (cells, houses), "{name}");
        }
    }

    #[test]
    fn a_layout_reads_back_as_the_same_board() {
        for name in Shape::layout_names() {
            assert_eq!(parse(name).unwrap().layout().as_deref(), Some(name));
        }
        for shape in odd_boards() {
            let digits = Some(shape.lowest_value()..=shape.highest_value());
            assert_eq!(Shape::with_layout(&shape.layout().unwrap(), digits, None), Ok(shape));
        }
        assert_eq!(parse("9x9"), Ok(Shape::classic()));
        assert_eq!(parse("6,6 0,0"), parse("Twodoku"));
    }

    #[test]
    fn extra_cells_lie_below_the_grid_with_a_gap_around_each_block() {
        let shape = parse("4x4 extra 1x2 2x1 1x4").unwrap();
        let names = |block| Vec::from_iter(shape.extra_block(block).iter().map(Cell::to_string));
        assert_eq!([names(0), names(1)], [["r6c1", "r6c2"], ["r6c4", "r7c4"]]);
        assert_eq!(names(2)[0], "r9c1");
        assert!(shape.cells().filter(|&cell| !shape.is_extra(cell)).eq(shape.grid_cells()));
        assert_eq!(shape.grid_cells().len(), 16);
    }

    #[test]
    fn bad_layouts_are_refused_by_cause() {
        for (text, cause) in [
            ("", ShapeError::Layout),
            ("ninja", ShapeError::Layout),
            ("9x9 extra", ShapeError::Layout),
            ("0x9", ShapeError::BoardSize),
            ("0,0 60,0", ShapeError::BoardSize),
            ("9x9 extra 60x60", ShapeError::BoardSize),
            ("99999999999x99999999999", ShapeError::BoardSize),
            ("0,0 0,0", ShapeError::Corners),
            ("3,3", ShapeError::Corners),
            ("0,0 4,4", ShapeError::Boxes),
            ("9x9 box 2x3", ShapeError::Boxes),
            ("6x8 box 0x8", ShapeError::TooThin),
            ("6x6 box 3x3", ShapeError::TooFewDigits),
            ("64x64 box 2x2", ShapeError::TooManyHouses),
            ("clueless-special no-boxes", ShapeError::Linked),
        ] {
            assert_eq!(parse(text), Err(cause), "{text}");
        }
        let with_digits = |digits| Shape::with_layout("9x9", Some(digits), None);
        assert_eq!(with_digits(1..=8), Err(ShapeError::TooFewDigits));
        assert_eq!([0..=16, 2..=10].map(with_digits), [Err(ShapeError::Digits); 2]);
    }
}
