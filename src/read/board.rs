//! What options, setting lines or fields say of a board: its layout, its digits and its boxes.

use std::ops::RangeInclusive;

use super::Hints;
use super::value::Value;
use super::variant::Variant;
use crate::grid::{Shape, Symbols};

/// The parts of a board that one source states. Each depends on the others, so they are gathered
/// before a shape is made of them.
#[derive(Clone, Default)]
pub(crate) struct StatedBoard {
    pub layout: Option<String>,
    pub digits: Option<RangeInclusive<i32>>,
    pub boxes: Option<(usize, usize)>,
    /// The number of rows of a square grid.
    pub side: Option<usize>,
}

impl StatedBoard {
    /// The board of the options `--layout`, `--digits`, `--box` and `--size`.
    ///
    /// More digits than a row has cells make a layout. In a file they do not, since another
    /// program's `0-9` beside a box of 3x3 is more likely to include a blank.
    pub fn of_options(
        layout: Option<String>,
        digits: Option<RangeInclusive<i32>>,
        boxes: Option<Shape>,
        size: Option<Shape>,
    ) -> Result<Self, String> {
        match (size, &layout, boxes) {
            (Some(_), Some(_), _) => return Err("--layout has its own size".to_owned()),
            (Some(_), _, Some(_)) => return Err("--box has its own size".to_owned()),
            _ => {}
        }
        let has_spare_digits = |&side: &usize| digits.clone().is_some_and(|it| it.count() > side);
        let boxed = boxes.or(size).filter(|shape| !shape.needs_regions());
        let side = boxed.map(Shape::rows).filter(has_spare_digits);
        Ok(Self {
            layout: layout.or(side.map(|side| format!("{side}x{side}"))),
            digits,
            boxes: boxes.and_then(|shape| shape.plan().boxes),
            side: size.map(Shape::rows),
        })
    }

    /// The board that the fields beside `puzzle` state, given the `text` of each by its name.
    pub(super) fn of_fields(
        variant: &Variant,
        puzzle: &str,
        text: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let digits = text("digits").and_then(|range| parse_digits(&range).ok());
        let sides = text("box").map(|sides| sides.trim_matches(['[', ']']).replace(',', "x"));
        let boxes = sides.as_ref().and_then(|sides| sides.parse::<Shape>().ok()?.plan().boxes);
        // Other programs mean a box by a size alone, so that needs a second sign.
        let is_meant = |size: &String| {
            let has_rows = size.starts_with(&format!("{}x", puzzle.split('/').count()));
            is_layout(size)
                && !size.contains(',')
                && (sides.as_ref() != Some(size) || has_rows)
                && (has_rows || sides.is_some() || digits.is_some())
        };
        let layout = variant.layout().or_else(|| text("layout").filter(is_meant));
        // Beside 81 cells, another program may have a remark such as `9x9 grid`, or other offsets.
        let is_remark = |layout: &String| {
            let is_foreign =
                layout.contains(',') || layout.ends_with("grid") || layout.ends_with("board");
            puzzle.len() == 81 && is_foreign && Shape::with_layout(layout, None, boxes).is_err()
        };
        Self { layout: layout.filter(|layout| !is_remark(layout)), digits, boxes, side: None }
    }

    /// `hints` with this board, where they are silent.
    pub fn added_to(&self, hints: &Hints) -> Result<Hints, String> {
        let digits = hints.digits().or_else(|| self.digits.clone());
        let Some(layout) = hints.board().and_then(Shape::layout).or_else(|| self.layout.clone())
        else {
            return self.of_single_grid(hints);
        };
        let boxes = match hints.shape {
            Some(shape) => shape.plan().boxes,
            None => self.boxes,
        };
        let shape = Shape::with_layout(&layout, digits.clone(), boxes)
            .map_err(|error| format!("bad layout {layout:?}: {error}"))?;
        let listed = hints.characters().len();
        if listed != 0 && listed != shape.digit_count() {
            let (board, needed) = (shape.in_words(), shape.digit_count());
            return Err(format!("{board} needs {needed} symbols, but {listed} are listed"));
        }
        Ok(Hints {
            shape: Some(shape),
            digit_count: digits.map(|_| shape.digit_count()),
            digits_from_zero: shape.lowest_value() == 0,
            ..hints.clone()
        })
    }

    fn of_single_grid(&self, hints: &Hints) -> Result<Hints, String> {
        let mut hints = Hints { side: hints.side.or(self.side), ..hints.clone() };
        if let (None, Some((rows, columns))) = (hints.shape, self.boxes) {
            let shape = Shape::new(rows, columns);
            hints.shape = Some(shape.map_err(|error| format!("bad `box`: {error}"))?);
        }
        if !hints.agree() {
            return Err("the box and the symbols are of different sizes".into());
        }
        let Some(digits) = self.digits.clone().filter(|_| hints.digit_count.is_none()) else {
            return Ok(hints);
        };
        let (lowest, highest, count) = (*digits.start(), *digits.end(), digits.count());
        if let Some(size) = hints.size().filter(|&size| size != count) {
            return Err(format!(
                "a {size}x{size} grid cannot have the digits {lowest}-{highest}, unless its layout \
                 is stated"
            ));
        }
        let shape = match lowest {
            0 => Shape::of_jigsaw(count).and_then(Shape::with_digits_from_zero),
            _ => Shape::of_jigsaw(count),
        };
        let shape = shape.ok_or_else(|| {
            format!("no square grid has the digits {lowest}-{highest}; state the layout too")
        })?;
        if lowest == 0 && hints.characters().is_empty() {
            hints.symbols = Some(Symbols::of_values(shape));
        }
        Ok(Hints { digit_count: Some(count), digits_from_zero: lowest == 0, ..hints })
    }
}

/// The values of the digits in a text such as `0-8`.
pub(crate) fn parse_digits(text: &str) -> Result<RangeInclusive<i32>, &'static str> {
    let value = |end: &str| end.parse::<u8>().ok().map(i32::from);
    match text.trim().split_once('-').map(|(low, high)| (value(low), value(high))) {
        Some((Some(lowest @ 0..=1), Some(highest))) if lowest <= highest => Ok(lowest..=highest),
        _ => Err("expected a range that starts at 0 or 1, such as 0-8 or 1-9"),
    }
}

/// The name of the layout that `text` is, in any case.
pub(super) fn layout_name(text: &str) -> Option<&'static str> {
    Shape::layout_names().find(|name| name.eq_ignore_ascii_case(text.trim()))
}

/// Whether `text` starts as a layout does, with a name, a size or a corner. It may yet be a bad one.
pub(super) fn is_layout(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_number = |side: &str| side.parse::<u64>().is_ok();
    let is_pair = |(left, right)| is_number(left) && is_number(right);
    layout_name(first).is_some() || first.split_once(['x', ',']).is_some_and(is_pair)
}

/// The layout of a list such as `[[0, 0], [6, 6]]`, in a field that is named for the grids' corners.
pub(super) fn of_corners(name: &str, value: &Value) -> Option<String> {
    if !matches!(name, "layout" | "corners" | "origins" | "offsets" | "grids") {
        return None;
    }
    let corner = |corner: &Value| match corner.as_array()? {
        [row, column] => Some(format!("{},{}", row.as_u64()?, column.as_u64()?)),
        _ => None,
    };
    let corners: Vec<_> = value.as_array()?.iter().map(corner).collect::<Option<_>>()?;
    (corners.len() > 1).then(|| corners.join(" "))
}
