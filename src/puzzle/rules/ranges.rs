//! The cells that a rule names: one by one, or in ranges such as `r1c1-r1c5`.

use super::tokens::excerpt;
use crate::base::limits;
use crate::grid::Cell;

/// The cells that `words` name. Unless they are ordered, two corners stand for a rectangle.
pub(super) fn parse_cells(words: &[&str], is_ordered: bool) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::with_capacity(words.len());
    for word in words {
        match Cell::parse(word) {
            Some(cell) => cells.push(cell),
            None => cells.extend(parse_range(word, is_ordered)?),
        }
    }
    Ok(cells)
}

fn parse_range(word: &str, is_ordered: bool) -> Result<Vec<Cell>, String> {
    let Some(corners) = word.split('-').map(Cell::parse).collect::<Option<Vec<_>>>() else {
        let is_range = word.starts_with(['r', 'R']) && word.contains('-');
        let expected = if is_range { "a range such as r1c1-r1c5" } else { "a cell such as r4c8" };
        return Err(format!("expected {expected}, but found {word:?}"));
    };
    let cells = match corners[..] {
        [from, to] if !is_ordered => rectangle(from, to),
        _ => chain(&corners).map_err(|[from, to]| {
            let reason = match is_ordered {
                true => "this rule takes no rectangle, since the order of its cells matters",
                false => "a chain cannot hold a rectangle",
            };
            format!("{from}-{to} is not along a row, a column or a diagonal; {reason}")
        })?,
    };
    if cells.len() > limits::RULE_RANGE_CELLS {
        let (range, most) = (excerpt(word), limits::RULE_RANGE_CELLS);
        return Err(format!("the range {range} has more than {most} cells; split it"));
    }
    Ok(cells)
}

/// The cells between two opposite corners, a row at a time.
fn rectangle(from: Cell, to: Cell) -> Vec<Cell> {
    let row = |row| run(from.column(), to.column()).map(move |column| Cell::new(row, column));
    run(from.row(), to.row()).flat_map(row).collect()
}

/// The cells of a line that runs straight from each corner to the next, or else two corners that no
/// straight line joins.
fn chain(corners: &[Cell]) -> Result<Vec<Cell>, [Cell; 2]> {
    let mut cells = vec![corners[0]];
    for (&from, &to) in corners.iter().zip(&corners[1..]) {
        let (down, across) = (from.row().abs_diff(to.row()), from.column().abs_diff(to.column()));
        if down != 0 && across != 0 && down != across {
            return Err([from, to]);
        }
        // Along a row or a column, one of the two runs repeats its only number.
        let rows = run(from.row(), to.row()).cycle();
        let places = rows.zip(run(from.column(), to.column()).cycle());
        cells.extend(
            places.skip(1).take(down.max(across)).map(|(row, column)| Cell::new(row, column)),
        );
    }
    Ok(cells)
}

/// The numbers from `from` to `to`, upwards or downwards.
fn run(from: usize, to: usize) -> impl Iterator<Item = usize> + Clone {
    (0..=from.abs_diff(to)).map(move |step| if from < to { from + step } else { from - step })
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Rule;

    #[test]
    fn a_range_prints_as_its_whole_list() {
        for (typed, printed) in [
            ("thermo r1c1-r1c3", "thermo r1c1 r1c2 r1c3"),
            ("thermo R3C2-R1C2 r1c1", "thermo r3c2 r2c2 r1c2 r1c1"),
            ("little-killer 9 r1c3-r3c1", "little-killer 9 r1c3 r2c2 r3c1"),
            ("whisper r1c1-r1c3-r3c1-r1c1", "whisper r1c1 r1c2 r1c3 r2c2 r3c1 r2c1 r1c1"),
            ("cage 21 r1c1-r2c3", "cage 21 r1c1 r1c2 r1c3 r2c1 r2c2 r2c3"),
            ("quadruple 1 r2c2-r1c1", "quadruple 1 r2c2 r2c1 r1c2 r1c1"),
            ("sum 9 r1c1-r2c2-r4c4", "sum 9 r1c1 r2c2 r3c3 r4c4"),
            ("odd r1c1-r1c1", "odd r1c1"),
            ("equal-sums r1c1-r2c2 - r5c1-r5c2", "equal-sums r1c1 r1c2 r2c1 r2c2 - r5c1 r5c2"),
            ("table 1-2-3 r1c1-r1c3", "table 1-2-3 r1c1 r1c2 r1c3"),
            ("regex \"1.*\" r1c1-r3c3", "regex \"1.*\" r1c1 r2c2 r3c3"),
            ("repeat r1c1-r2c1 (x r1c1-r1c2)", "repeat r1c1 r2c1 (x r1c1 r1c2)"),
        ] {
            assert_eq!(typed.parse::<Rule>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        let ordered =
            ["thermo", "between", "lockout", "lunchbox 5", "all-pairs 1-2", "arrow", "clone"];
        let rectangles = ordered.map(|name| format!("{name} r1c1-r2c3"));
        let others = [
            ("weighted-sum 9 1 1 1 1 1 2 r1c1-r2c3", "the order of its cells matters"),
            ("cage r1c1-r1c2-r2c4", "r1c2-r2c4 is not along a row"),
            ("cage r1c1-r1c3 r1c2", "r1c2 is named twice"),
            ("cage r1c1-", "expected a range"),
            ("cage r1c1-5", "expected a range"),
            ("thermo r1c1 - r1c3", "expected a cell"),
            ("odd r1c1-r64c64", "more than 256 cells"),
        ];
        for (text, cause) in rectangles.iter().map(|it| (&**it, "takes no rectangle")).chain(others)
        {
            let error = text.parse::<Rule>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
