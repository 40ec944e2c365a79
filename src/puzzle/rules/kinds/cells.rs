//! Rules on what some cells hold: a parity, listed digits, a copy, or the place of another digit.

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::Cell;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Hue, Look, Sign};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Constraint, Primitives};

const MARKS: Syntax = Syntax(Numbers::None, Places::Each);

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "odd",
        syntax: MARKS,
        look: Look::Drawn(Sign::Disc, "A grey circle holds an odd digit."),
        draw: Draw::Plain(Figure::Cell),
        words: "Only an odd digit can stand in {cells}.",
        holds: If(|rule, grid| rule.cells.iter().all(|&it| grid.may_hold(it, |a| a % 2 == 1))),
        compile: |rule, primitives| primitives.allow(&rule.cells, |digit| digit % 2 != 0),
    },
    Kind {
        name: "even",
        syntax: MARKS,
        look: Look::Drawn(Sign::Square, "A grey square holds an even digit."),
        draw: Draw::Plain(Figure::Cell),
        words: "Only an even digit can stand in {cells}.",
        holds: If(|rule, grid| rule.cells.iter().all(|&it| grid.may_hold(it, |a| a % 2 == 0))),
        compile: |rule, primitives| primitives.allow(&rule.cells, |digit| digit % 2 != 1),
    },
    Kind {
        name: "fog",
        syntax: MARKS,
        look: Look::Words,
        draw: Draw::Never,
        words: "Fog hides the clues, except in {cells}. Each digit that you enter lights its cell \
                and the eight round it.",
        holds: If(|_, _| true),
        compile: |_, _| Ok(()),
    },
    Kind {
        name: "quadruple",
        syntax: Syntax(Numbers::Digits, Places::Set(1)),
        look: Look::Drawn(
            Sign::Quadruple,
            "The digits in a circle appear in the four cells round it.",
        ),
        draw: Draw::Listing(Figure::Corner),
        words: "The digits in {cells} include {list}.",
        holds: If(|rule, grid| {
            let places = |digits: &[i32]| {
                rule.cells.iter().filter(|&&it| grid.may_hold(it, |a| digits.contains(&a))).count()
            };
            let times = |digit| rule.numbers.iter().filter(|&&listed| listed == digit).count();
            places(&rule.numbers) >= rule.numbers.len()
                && grid.values(grid.shape().digits()).all(|digit| places(&[digit]) >= times(digit))
        }),
        compile: |rule, primitives| {
            let digits = primitives.digits(&rule.numbers)?;
            if digits.len() > rule.cells.len() {
                return primitives.impossible();
            }
            if !digits.is_empty() {
                primitives.push(Constraint::Contains { cells: rule.cells.to_vec(), digits });
            }
            Ok(())
        },
    },
    Kind {
        name: "clone",
        syntax: Syntax(Numbers::None, Places::Halves),
        look: Look::Drawn(
            Sign::Twins,
            "Shaded shapes with the same letter hold the same digits in the same places.",
        ),
        draw: Draw::Plain(Figure::Twins(2, 6)),
        words: "The digits in {former} are repeated in {latter}, in order.",
        holds: If(|rule, grid| {
            let (first, second) = rule.cells.split_at(rule.cells.len() / 2);
            first
                .iter()
                .zip(second)
                .all(|(&cell, &copy)| grid.may_pair([cell, copy], |a, b| a == b))
        }),
        compile: |rule, primitives| {
            let copies = rule.cells.iter().zip(&rule.cells[rule.cells.len() / 2..]);
            primitives.pairs(copies.map(|(&a, &b)| [a, b]), |a, b| a == b)
        },
    },
    Kind {
        name: "row-indexer",
        syntax: MARKS,
        look: Look::Drawn(
            Sign::Tint(Hue::Blue, 'R'),
            "A cell marked R says in which row of its column its own row number stands.",
        ),
        draw: Draw::Plain(Figure::Cell),
        words: "A row indexer says in which row of its column the number of its own row stands: \
                {cells}.",
        holds: If(|rule, grid| are_indexers(rule, grid, Cell::column)),
        compile: |rule, primitives| {
            let size = primitives.shape.grid_rows();
            add_indexers(rule, primitives, |cell| {
                (0..size).map(|row| Cell::new(row, cell.column())).collect()
            })
        },
    },
    Kind {
        name: "column-indexer",
        syntax: MARKS,
        look: Look::Drawn(
            Sign::Tint(Hue::Red, 'C'),
            "A cell marked C says in which column of its row its own column number stands.",
        ),
        draw: Draw::Plain(Figure::Cell),
        words: "A column indexer says in which column of its row the number of its own column \
                stands: {cells}.",
        holds: If(|rule, grid| are_indexers(rule, grid, Cell::row)),
        compile: |rule, primitives| {
            let size = primitives.shape.grid_columns();
            add_indexers(rule, primitives, |cell| {
                (0..size).map(|column| Cell::new(cell.row(), column)).collect()
            })
        },
    },
    Kind {
        name: "box-indexer",
        syntax: MARKS,
        look: Look::Drawn(
            Sign::Tint(Hue::Green, 'B'),
            "A cell marked B says at which place in its box the number of its own place stands.",
        ),
        draw: Draw::Plain(Figure::Cell),
        words: "A box indexer says at which place in its box the number of its own place stands: \
                {cells}.",
        holds: If(|rule, grid| are_indexers(rule, grid, |cell| grid.markings.block(cell))),
        compile: |rule, primitives| {
            let (shape, markings) = (primitives.shape, primitives.markings);
            if !markings.has_blocks() {
                return Err(format!("{} has no boxes", shape.in_words()));
            }
            add_indexers(rule, primitives, |cell| {
                shape.cells().filter(|&it| markings.block(it) == markings.block(cell)).collect()
            })
        },
    },
];

/// Whether each marked cell may point to its own place: if the 3rd cell of a house holds 7, the 7th
/// cell must hold 3.
fn are_indexers(rule: &Arguments, grid: &PartialGrid, house_of: impl Fn(Cell) -> usize) -> bool {
    rule.cells.iter().all(|&cell| {
        let house = grid.shape().grid_cells().filter(|&other| house_of(other) == house_of(cell));
        let house = Vec::from_iter(house);
        let own_place = house.iter().filter(|&&other| other <= cell).count() as i32;
        let holders = house.iter().filter(|&&other| grid.settled(other) == Some(own_place));
        grid.may_hold(cell, |place| {
            let Some(&indexed) = house.get((place as usize).wrapping_sub(1)) else { return false };
            grid.may_hold(indexed, |digit| digit == own_place)
                && holders.clone().all(|&holder| holder == indexed)
        })
    })
}

fn add_indexers(
    rule: &Arguments,
    primitives: &mut Primitives,
    house_of: impl Fn(Cell) -> Vec<Cell>,
) -> Fit {
    primitives.grid_with_lines()?;
    let shape = primitives.shape;
    for &cell in &rule.cells {
        if shape.is_extra(cell) {
            return Err(format!("{cell} is not in the grid"));
        }
        let house = house_of(cell);
        let places = 1..=house.len() as i32;
        if places != (shape.lowest_value()..=shape.highest_value()) {
            primitives.allow(&[cell], |place| places.contains(&place))?;
        }
        let own_place = house.partition_point(|&other| other < cell) as i32 + 1;
        if own_place > primitives.shape.highest_value() {
            return primitives.impossible();
        }
        for (other, place) in house.into_iter().zip(1..).filter(|&(other, _)| other != cell) {
            // It works both ways, since no digit repeats in the house.
            primitives.pairs([[cell, other]], |a, b| (a == place) == (b == own_place))?;
        }
    }
    Ok(())
}
