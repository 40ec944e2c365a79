//! Rules that only keep equal digits apart.

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::{Cell, Grid, HouseKind, MOST_OF_A_KIND, Shape};
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign};
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Primitives, differ_in_groups};

pub(in crate::puzzle::rules) static KINDS: &[Kind] = &[
    Kind {
        name: "diagonals",
        syntax: Syntax::NOTHING,
        look: Look::Drawn(
            Sign::Diagonals { falling: true, rising: true },
            "No digit repeats on either long diagonal.",
        ),
        draw: Draw::Plain(Figure::Whole),
        words: "No digit repeats on either long diagonal.",
        holds: If(|_, grid| {
            differ_on_diagonal(grid.filled) && differ_on_anti_diagonal(grid.filled)
        }),
        compile: |_, primitives| add_diagonal(primitives).and(add_anti_diagonal(primitives)),
    },
    Kind {
        name: "diagonal",
        syntax: Syntax::NOTHING,
        look: Look::Drawn(
            Sign::Diagonals { falling: true, rising: false },
            "No digit repeats on a marked diagonal.",
        ),
        draw: Draw::Plain(Figure::Whole),
        words: "No digit repeats on the diagonal from top left to bottom right.",
        holds: If(|_, grid| differ_on_diagonal(grid.filled)),
        compile: |_, primitives| add_diagonal(primitives),
    },
    Kind {
        name: "anti-diagonal",
        syntax: Syntax::NOTHING,
        look: Look::Drawn(
            Sign::Diagonals { falling: false, rising: true },
            "No digit repeats on a marked diagonal.",
        ),
        draw: Draw::Plain(Figure::Whole),
        words: "No digit repeats on the diagonal from bottom left to top right.",
        holds: If(|_, grid| differ_on_anti_diagonal(grid.filled)),
        compile: |_, primitives| add_anti_diagonal(primitives),
    },
    Kind {
        name: "windoku",
        syntax: Syntax::NOTHING,
        look: Look::Drawn(Sign::Windows, "No digit repeats in a shaded window."),
        draw: Draw::Plain(Figure::Whole),
        words: "No digit repeats in a shaded window.",
        holds: If(|_, grid| {
            differ_in_groups(grid.filled, |cell| window_of(grid.filled.shape(), cell))
        }),
        compile: |_, primitives| {
            let shape = with_boxes(primitives)?;
            add_groups(primitives, HouseKind::Window, |cell| window_of(shape, cell))
        },
    },
    Kind {
        name: "disjoint-groups",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "No digit stands at the same place in two boxes.",
        holds: If(|_, grid| {
            differ_in_groups(grid.filled, |cell| Some(place_in_box(grid.filled.shape(), cell)))
        }),
        compile: |_, primitives| {
            let shape = with_boxes(primitives)?;
            add_groups(primitives, HouseKind::DisjointGroup, |cell| Some(place_in_box(shape, cell)))
        },
    },
    Kind {
        name: "regions",
        syntax: Syntax(Numbers::Labels, Places::None),
        look: Look::Drawn(Sign::Borders, "No digit repeats in an outlined region."),
        draw: Draw::Never,
        words: "No digit repeats in an outlined region.",
        holds: If(|rule, grid| {
            differ_in_groups(grid.filled, |cell| {
                Some(rule.numbers[grid.filled.shape().cell_index(cell)] as usize)
            })
        }),
        compile: add_regions,
    },
    Kind {
        name: "different",
        syntax: Syntax(Numbers::None, Places::Set(2)),
        look: Look::Drawn(Sign::Shading, "No digit repeats in a shaded area."),
        draw: Draw::Plain(Figure::Patch(6, 9)),
        words: "No digit repeats in {cells}.",
        holds: If(|rule, grid| grid.may_differ(&rule.cells)),
        compile: |rule, primitives| {
            primitives.distinct(rule.cells.to_vec());
            Ok(())
        },
    },
    Kind {
        name: "anti-knight",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Cells a knight's move apart hold different digits.",
        holds: If(|_, grid| differ_at(grid.filled, |rows, columns| rows * columns == 2)),
        compile: |_, primitives| add_moves(primitives, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    },
    Kind {
        name: "anti-king",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Cells that touch at a corner hold different digits.",
        holds: If(|_, grid| differ_at(grid.filled, |rows, columns| rows * columns == 1)),
        compile: |_, primitives| add_moves(primitives, &[(1, -1), (1, 1)]),
    },
];

fn differ_on_diagonal(grid: &Grid) -> bool {
    differ_in_groups(grid, |cell| (cell.row() == cell.column()).then_some(0))
}

fn differ_on_anti_diagonal(grid: &Grid) -> bool {
    let last = grid.shape().grid_rows() - 1;
    differ_in_groups(grid, |cell| (cell.row() + cell.column() == last).then_some(0))
}

/// Whether any two cells differ that are so many rows and columns apart as `is_move` accepts.
fn differ_at(grid: &Grid, is_move: fn(usize, usize) -> bool) -> bool {
    let is_apart =
        |a: Cell, b: Cell| is_move(a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    let filled = || grid.filled().filter(|it| !grid.shape().is_extra(it.cell));
    filled().all(|a| filled().all(|b| a.digit != b.digit || !is_apart(a.cell, b.cell)))
}

/// The window of a windoku that holds `cell`. Windows have the shape of a box, and a line of cells
/// parts each from the edge and from the next.
fn window_of(shape: Shape, cell: Cell) -> Option<usize> {
    let count = |lines: usize, side: usize| (lines - 1) / (side + 1);
    let along = |line: usize, lines: usize, side: usize| {
        let (window, offset) = (line / (side + 1), line % (side + 1));
        (offset > 0 && window < count(lines, side)).then_some(window)
    };
    let down = along(cell.row(), shape.grid_rows(), shape.box_rows())?;
    let across = along(cell.column(), shape.grid_columns(), shape.box_columns())?;
    Some(down * count(shape.grid_columns(), shape.box_columns()) + across)
}

fn place_in_box(shape: Shape, cell: Cell) -> usize {
    cell.row() % shape.box_rows() * shape.box_columns() + cell.column() % shape.box_columns()
}

/// The shape, for a rule that speaks of the boxes of a single grid.
fn with_boxes(primitives: &Primitives) -> Result<Shape, String> {
    let shape = primitives.one_grid().map(|_| primitives.shape)?;
    if shape.has_boxes() { Ok(shape) } else { Err(format!("{} has no boxes", shape.in_words())) }
}

fn side_of_square(primitives: &Primitives) -> Result<usize, String> {
    match primitives.one_grid()? {
        (rows, columns) if rows == columns => Ok(rows),
        _ => Err(format!("{} has no long diagonal", primitives.shape.in_words())),
    }
}

fn add_diagonal(primitives: &mut Primitives) -> Fit {
    let size = side_of_square(primitives)?;
    primitives.house(HouseKind::Diagonal, (0..size).map(|row| Cell::new(row, row)));
    Ok(())
}

fn add_anti_diagonal(primitives: &mut Primitives) -> Fit {
    let size = side_of_square(primitives)?;
    primitives.house(HouseKind::AntiDiagonal, (0..size).map(|row| Cell::new(row, size - 1 - row)));
    Ok(())
}

/// Adds a house for each number that `group_of` gives, in order.
fn add_groups(
    primitives: &mut Primitives,
    kind: HouseKind,
    group_of: impl Fn(Cell) -> Option<usize>,
) -> Fit {
    let mut groups = vec![Vec::new(); MOST_OF_A_KIND];
    for cell in primitives.shape.grid_cells() {
        if let Some(group) = group_of(cell) {
            groups[group].push(cell);
        }
    }
    for cells in groups.into_iter().filter(|cells| !cells.is_empty()) {
        primitives.house(kind, cells);
    }
    Ok(())
}

fn add_regions(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let shape = primitives.shape;
    let ((rows, columns), count) = (primitives.one_grid()?, rule.numbers.len());
    if count != rows * columns {
        let stated = match count.isqrt() {
            side if side * side == count => format!("a {side}x{side} grid"),
            _ => format!("{count} cells"),
        };
        return Err(format!("these are for {stated}, but the grid is {rows}x{columns}"));
    }
    let (size, digits) = (rule.numbers.iter().filter(|&&it| it == 0).count(), shape.digit_count());
    if size > digits || size < digits && shape.is_single_grid() {
        return Err(format!("each region has {size} cells, but there are {digits} digits"));
    }
    if primitives.count(HouseKind::Region) > 0 {
        return Err("the puzzle already has other regions".to_owned());
    }
    add_groups(primitives, HouseKind::Region, |cell| {
        Some(rule.numbers[shape.cell_index(cell)] as usize)
    })
}

/// Makes each cell differ from those that `moves` reach, by rows down and columns to the right.
fn add_moves(primitives: &mut Primitives, moves: &[(usize, isize)]) -> Fit {
    let shape = primitives.shape;
    for from in shape.grid_cells() {
        for &(down, right) in moves {
            let column = from.column().checked_add_signed(right);
            if let Some(to) = column.and_then(|column| shape.grid_cell(from.row() + down, column)) {
                primitives.distinct(vec![from, to]);
            }
        }
    }
    Ok(())
}
