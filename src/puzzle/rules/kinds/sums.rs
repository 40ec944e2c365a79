//! Rules that add digits up.

use std::collections::{BTreeMap, BTreeSet};

use super::Holds::{DistinctSums, Sums};
use super::{Fit, Kind};
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Shape};
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Hue, Look, Sign, Texture};
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Markings, PlainSum, Primitives};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "cage",
        syntax: Syntax(Numbers::Optional("any total"), Places::Set(1)),
        look: Look::Drawn(
            Sign::Cage(Texture::Dashed),
            "The digits in a dashed cage differ. A number in its corner is their sum.",
        ),
        draw: Draw::Numbered(Figure::Patch(2, 5)),
        words: "The digits in the cage {cells} differ, and add up to {number}.",
        holds: DistinctSums(totals),
        compile: |rule, primitives| {
            primitives.distinct(rule.cells.to_vec());
            if rule.numbers.is_empty() { Ok(()) } else { add_total(rule, primitives) }
        },
    },
    Kind {
        name: "sum",
        syntax: Syntax(Numbers::One("a total"), Places::Set(1)),
        look: Look::Drawn(
            Sign::Cage(Texture::Dotted),
            "The digits in a dotted cage add up to its total, and may repeat.",
        ),
        draw: Draw::Numbered(Figure::Patch(2, 5)),
        words: "The digits in {cells} add up to {number}.",
        holds: Sums(totals),
        compile: add_total,
    },
    Kind {
        name: "weighted-sum",
        syntax: Syntax(Numbers::Weights, Places::Sequence(1)),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits in {cells}, times {list} in turn, add up to {number}.",
        holds: Sums(|rule, _| {
            let weights = rule.numbers[1..].iter().copied();
            vec![PlainSum::new(rule.cells.iter().copied().zip(weights), rule.numbers[0])]
        }),
        compile: |rule, primitives| {
            let weights = rule.numbers[1..].iter().copied();
            primitives.sum(rule.cells.iter().copied().zip(weights), rule.numbers[0])
        },
    },
    Kind {
        name: "little-killer",
        syntax: Syntax(Numbers::One("a total"), Places::Sequence(1)),
        look: Look::Drawn(
            Sign::DiagonalClue,
            "A clue with an arrow is the sum of the diagonal that it points along.",
        ),
        draw: Draw::Numbered(Figure::Diagonal),
        words: "The digits on the diagonal {cells} add up to {number}.",
        holds: Sums(totals),
        compile: |rule, primitives| {
            primitives.one_grid()?;
            if !is_whole_diagonal(&rule.cells, primitives.shape) {
                return Err("the cells must follow one diagonal from edge to edge".to_owned());
            }
            add_total(rule, primitives)
        },
    },
    Kind {
        name: "arrow",
        syntax: Syntax(Numbers::None, Places::Path(2)),
        look: Look::Drawn(Sign::Arrow, "The digits on an arrow add up to the digit in its circle."),
        draw: Draw::Plain(Figure::Line(3, 5)),
        words: "The digits on the arrow {rest} add up to the digit in {first}.",
        holds: Sums(|rule, _| vec![PlainSum::equating(&rule.cells[1..], &rule.cells[..1])]),
        compile: |rule, primitives| add_equal_sums(&rule.cells[1..], &rule.cells[..1], primitives),
    },
    Kind {
        name: "pill-arrow",
        syntax: Syntax(Numbers::One("the length of the pill"), Places::Path(3)),
        look: Look::Drawn(
            Sign::Arrow,
            "The digits on an arrow add up to the number in its pill, read across or down.",
        ),
        draw: Draw::Fixed(Figure::PillLine(4, 7), |_| vec![2]),
        words: "The first {number} of {cells} read as a number, which the others add up to.",
        holds: Sums(|rule, _| {
            let length = rule.numbers[0] as usize;
            let weight = |at| if at < length { -10_i32.pow((length - 1 - at) as u32) } else { 1 };
            vec![PlainSum::new(rule.cells.iter().copied().zip((0..).map(weight)), 0)]
        }),
        compile: add_pill_arrow,
    },
    Kind {
        name: "double-arrow",
        syntax: Syntax(Numbers::None, Places::Path(3)),
        look: Look::Drawn(
            Sign::Circles(Hue::Red, Texture::Hollow),
            "The digits on a double arrow add up to the same as those in its two circles.",
        ),
        draw: Draw::Plain(Figure::Line(4, 7)),
        words: "On the line {cells}, the two ends add up to the same as the digits between them.",
        holds: Sums(|rule, _| {
            let (ends, inner) = rule.ends_and_inner();
            vec![PlainSum::equating(inner, &ends)]
        }),
        compile: |rule, primitives| {
            let (ends, inner) = rule.ends_and_inner();
            add_equal_sums(inner, &ends, primitives)
        },
    },
    Kind {
        name: "region-sum",
        syntax: Syntax(Numbers::None, Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Blue, Texture::Thin),
            "Thick borders cut a region-sum line into stretches with equal sums.",
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "Thick borders cut the line {cells} into stretches with equal sums.",
        holds: Sums(|rule, markings| equal_sums(stretches(&rule.cells, markings))),
        compile: |rule, primitives| {
            let markings = primitives.markings;
            let stretches = rule.cells.chunk_by(|&a, &b| markings.block(a) == markings.block(b));
            add_all_equal(stretches.collect(), primitives)
        },
    },
    Kind {
        name: "region-total",
        syntax: Syntax(Numbers::None, Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Blue, Texture::Dashed),
            "A region-total line has the same sum in each box or region, however often it enters.",
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "The line {cells} has the same sum in each box or region, however often it enters.",
        holds: Sums(|rule, markings| {
            let mut cells = rule.cells.to_vec();
            cells.cold_sort_by_key(|&cell| (markings.block(cell), cell));
            cells.dedup();
            equal_sums(stretches(&cells, markings))
        }),
        compile: |rule, primitives| {
            let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
            for cell in BTreeSet::from_iter(rule.cells.iter().copied()) {
                regions.entry(primitives.markings.block(cell)).or_default().push(cell);
            }
            add_all_equal(regions.values().map(Vec::as_slice).collect(), primitives)
        },
    },
    Kind {
        name: "equal-sums",
        syntax: Syntax(Numbers::None, Places::Groups),
        look: Look::Words,
        draw: Draw::Never,
        words: "The breaks cut this list into stretches with equal sums: {cells}.",
        holds: Sums(|rule, _| equal_sums(rule.segments().into_iter().map(Vec::from).collect())),
        compile: |rule, primitives| {
            let stretches = rule.segments();
            if stretches.len() < 2 || stretches.iter().any(|cells| cells.is_empty()) {
                return Err("expected two or more stretches of cells, with - between".to_owned());
            }
            add_all_equal(stretches, primitives)
        },
    },
    Kind {
        name: "zipper",
        syntax: Syntax(Numbers::None, Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Pink, Texture::Barred),
            "Digits equally far from the middle of a zipper have the same sum. A digit in the \
             middle is that sum.",
        ),
        draw: Draw::Plain(Figure::Line(3, 7)),
        words: "On the line {cells}, each two digits equally far from the middle have the same \
                sum. A digit in the middle is that sum.",
        holds: Sums(|rule, _| {
            let (cells, last) = (&rule.cells, rule.cells.len() - 1);
            let with_mirror = |at: usize| {
                if 2 * at == last { vec![cells[at]] } else { vec![cells[at], cells[last - at]] }
            };
            equal_sums((0..=last / 2).map(with_mirror).collect())
        }),
        compile: |rule, primitives| {
            let (cells, half) = (&rule.cells, rule.cells.len() / 2);
            let pairs: Vec<_> =
                cells[..half].iter().zip(cells.iter().rev()).map(|(&a, &b)| [a, b]).collect();
            let mut groups: Vec<&[Cell]> = pairs.iter().map(|pair| &pair[..]).collect();
            groups.extend(cells[half..cells.len() - half].chunks(1));
            add_all_equal(groups, primitives)
        },
    },
];

/// The sum of the rule's cells, if it has a total.
fn totals(rule: &Arguments, _: &Markings) -> Vec<PlainSum> {
    rule.numbers.iter().map(|&total| PlainSum::of(&rule.cells, total)).collect()
}

/// The parts into which the borders of boxes or regions cut a line.
fn stretches(line: &[Cell], markings: &Markings) -> Vec<Vec<Cell>> {
    let mut stretches: Vec<Vec<Cell>> = Vec::new();
    for &cell in line {
        match stretches.last_mut() {
            Some(last) if markings.block(last[0]) == markings.block(cell) => last.push(cell),
            _ => stretches.push(vec![cell]),
        }
    }
    stretches
}

/// With the groups in order of size, each later one has the sum of the first.
fn equal_sums(mut groups: Vec<Vec<Cell>>) -> Vec<PlainSum> {
    groups.cold_sort_by_key(Vec::len);
    groups[1..].iter().map(|group| PlainSum::equating(group, &groups[0])).collect()
}

fn is_whole_diagonal(cells: &[Cell], shape: Shape) -> bool {
    let step = |cell: Cell, down: isize, right: isize| {
        shape.grid_cell(
            cell.row().checked_add_signed(down)?,
            cell.column().checked_add_signed(right)?,
        )
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(down, right)| {
        let diagonal = std::iter::successors(Some(cells[0]), |&cell| step(cell, down, right));
        step(cells[0], -down, -right).is_none() && diagonal.eq(cells.iter().copied())
    })
}

fn weighted(cells: &[Cell], weight: i32) -> impl Iterator<Item = (Cell, i32)> {
    cells.iter().map(move |&cell| (cell, weight))
}

fn add_total(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    primitives.sum(weighted(&rule.cells, 1), rule.numbers[0])
}

fn add_equal_sums(some: &[Cell], others: &[Cell], primitives: &mut Primitives) -> Fit {
    primitives.sum(weighted(some, 1).chain(weighted(others, -1)), 0)
}

/// Equates each group with the smallest, whose sum is known best.
fn add_all_equal(mut groups: Vec<&[Cell]>, primitives: &mut Primitives) -> Fit {
    groups.cold_sort_by_key(|group| group.len());
    groups[1..].iter().try_for_each(|group| add_equal_sums(group, groups[0], primitives))
}

fn add_pill_arrow(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let length = rule.numbers[0] as usize;
    if primitives.shape.highest_value() > 9 {
        return Err("a pill reads as a decimal number, so no digit may be above 9".to_owned());
    }
    if !(2..=3).contains(&length) {
        return Err(format!("a pill has 2 or 3 cells, not {length}"));
    }
    let (pill, shaft) = rule.cells.split_at(length);
    if shaft.is_empty() {
        return Err("expected the cells of the shaft after those of the pill".to_owned());
    }
    let places = pill.iter().rev().copied().zip([-1, -10, -100]);
    primitives.sum(weighted(shaft, 1).chain(places), 0)
}
