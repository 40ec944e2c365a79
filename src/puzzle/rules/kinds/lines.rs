//! Rules that compare the digits along a line.

use super::Holds::If;
use super::{Fit, Kind};
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Digit, DigitSet};
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Hue, Look, Sign, Texture};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Constraint, Primitives};

const LINE: Syntax = Syntax(Numbers::None, Places::Path(2));

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "thermo",
        syntax: Syntax(Numbers::None, Places::Sequence(2)),
        look: Look::Drawn(
            Sign::Thermometer(Texture::Solid),
            "Digits rise along a thermometer, from its bulb.",
        ),
        draw: Draw::Plain(Figure::Line(3, 7)),
        words: "The digits rise along the thermometer {cells}.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| a < b)),
        compile: |rule, primitives| {
            primitives.distinct(rule.cells.to_vec());
            primitives.steps(&rule.cells, |a, b| a < b)
        },
    },
    Kind {
        name: "slow-thermo",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Thermometer(Texture::Hollow),
            "Digits rise or stay the same along a hollow thermometer, from its bulb.",
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "The digits never fall along the thermometer {cells}.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| b >= a)),
        compile: |rule, primitives| primitives.steps(&rule.cells, |a, b| a <= b),
    },
    Kind {
        name: "whisper",
        syntax: Syntax(Numbers::Optional("half the largest digit"), Places::Path(2)),
        look: Look::Numbered(
            Sign::Line(Hue::Green, Texture::Solid),
            "Neighbours on a whisper line differ by at least {number}.",
            |size| size.div_ceil(2),
        ),
        draw: Draw::Plain(Figure::Line(3, 8)),
        words: "Neighbours on the line {cells} differ by at least {number}.",
        holds: If(|rule, grid| {
            grid.each_step(&rule.cells, |a, b| match rule.numbers.first() {
                Some(&gap) => (a - b).abs() >= gap,
                None => 2 * (a - b).abs() >= grid.digit_count(),
            })
        }),
        compile: |rule, primitives| {
            add_whisper(&rule.cells, rule.number_or((primitives.digit_count() + 1) / 2), primitives)
        },
    },
    Kind {
        name: "dutch-whisper",
        syntax: LINE,
        look: Look::Numbered(
            Sign::Line(Hue::Orange, Texture::Dashed),
            "Neighbours on a Dutch whisper line differ by at least {number}.",
            |size| (size - 1) / 2,
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "Neighbours on the line {cells} differ by at least one less than half the largest \
                digit.",
        holds: If(|rule, grid| {
            grid.each_step(&rule.cells, |a, b| 2 * ((a - b).abs() + 1) >= grid.digit_count())
        }),
        compile: |rule, primitives| {
            add_whisper(&rule.cells, (primitives.digit_count() - 1) / 2, primitives)
        },
    },
    Kind {
        name: "renban",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Purple, Texture::Hollow),
            "A renban line holds consecutive digits, in any order.",
        ),
        draw: Draw::Plain(Figure::Line(3, 6)),
        words: "The digits on the line {cells} are consecutive, in any order.",
        holds: If(is_run),
        compile: |rule, primitives| {
            let cells = each_once(&rule.cells);
            let length = cells.len() as i32;
            if length > primitives.digit_count() {
                return primitives.impossible();
            }
            primitives.push(Constraint::Run { cells: cells.clone() });
            add_apart(cells, primitives, |gap| gap < length)
        },
    },
    Kind {
        name: "nabner",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Yellow, Texture::Pierced),
            "No two digits on a nabner line are equal or consecutive.",
        ),
        draw: Draw::Plain(Figure::Line(3, 5)),
        words: "No two digits on the line {cells} are equal or consecutive.",
        holds: If(|rule, grid| {
            let cells = without_repeats(&rule.cells);
            grid.may_differ(&cells) && grid.every_two(&cells, |a, b| a + 1 != b && b + 1 != a)
        }),
        compile: |rule, primitives| {
            let cells = each_once(&rule.cells);
            if cells.len() > primitives.shape.digit_count().div_ceil(2) {
                return primitives.impossible();
            }
            add_apart(cells, primitives, |gap| gap > 1)
        },
    },
    Kind {
        name: "palindrome",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Grey, Texture::Veined),
            "A palindrome line reads the same from either end.",
        ),
        draw: Draw::Plain(Figure::Line(3, 7)),
        words: "The line {cells} reads the same from either end.",
        holds: If(|rule, grid| {
            let mut mirrored = rule.cells.iter().zip(rule.cells.iter().rev());
            mirrored.all(|(&cell, &other)| grid.may_pair([cell, other], |a, b| a == b))
        }),
        compile: |rule, primitives| {
            let mirrored = rule.cells[..rule.cells.len() / 2].iter().zip(rule.cells.iter().rev());
            primitives.pairs(mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b)
        },
    },
    Kind {
        name: "between",
        syntax: Syntax(Numbers::None, Places::Sequence(2)),
        look: Look::Drawn(
            Sign::Circles(Hue::Grey, Texture::Thin),
            "The digits on a between line lie strictly between those in its circles.",
        ),
        draw: Draw::Plain(Figure::Line(4, 7)),
        words: "The digits inside the line {cells} lie strictly between those at its ends.",
        holds: If(|rule, grid| {
            by_ends(rule, grid, 0, |digit, low, high| low < digit && digit < high)
        }),
        compile: |rule, primitives| {
            let (ends, inner) = rule.ends_and_inner();
            if !inner.is_empty() {
                primitives.push(Constraint::Between { ends, inner: inner.to_vec() });
            }
            Ok(())
        },
    },
    Kind {
        name: "lockout",
        syntax: Syntax(
            Numbers::Optional("half the largest digit, rounded down"),
            Places::Sequence(2),
        ),
        look: Look::Numbered(
            Sign::Diamonds(Hue::Blue),
            "The diamonds of a lockout line differ by at least {number}. Each digit on the line \
             is above both or below both.",
            |size| size / 2,
        ),
        draw: Draw::Plain(Figure::Line(4, 7)),
        words: "The ends of the line {cells} differ by at least {number}. Each other digit on it \
                is above both or below both.",
        holds: If(|rule, grid| {
            let gap = rule.number_or(grid.digit_count() / 2);
            by_ends(rule, grid, gap, |digit, low, high| digit < low || high < digit)
        }),
        compile: |rule, primitives| {
            let (ends, inner) = rule.ends_and_inner();
            let gap = rule.number_or(primitives.digit_count() / 2);
            if inner.is_empty() || gap >= primitives.digit_count() {
                return add_whisper(&ends, gap, primitives);
            }
            primitives.push(Constraint::Lockout { ends, inner: inner.to_vec(), gap: gap as usize });
            Ok(())
        },
    },
    Kind {
        name: "entropic",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Peach, Texture::DashDot),
            "Any three cells in a row on an entropic line hold a low, a middle and a high digit.",
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "Any three cells in a row on the line {cells} hold a low, a middle and a high digit.",
        holds: If(|rule, grid| {
            let outer = (f64::from(grid.digit_count()) / 3.0).round() as i32;
            let (lowest, highest) = (grid.shape().lowest_value(), grid.shape().highest_value());
            let level = |digit: i32| (digit >= lowest + outer, digit > highest - outer);
            take_turns(3, rule, grid, |a, b| level(a) == level(b))
        }),
        compile: |rule, primitives| {
            // The low and the high digits are equally many, and the middle ones take up the rest.
            let (shape, outer) = (primitives.shape, (primitives.digit_count() + 1) / 3);
            add_cycle(&rule.cells, 3, primitives, |digit| {
                i32::from(digit - shape.lowest_value() < outer)
                    - i32::from(shape.highest_value() - digit < outer)
            })
        },
    },
    Kind {
        name: "modular",
        syntax: Syntax(Numbers::Optional("3"), Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Teal, Texture::Dotted),
            "Any {number} cells in a row on a modular line leave different remainders when \
             divided by {number}.",
        ),
        draw: Draw::Plain(Figure::Line(4, 9)),
        words: "Any {number} cells in a row on the line {cells} leave different remainders when \
                divided by {number}.",
        holds: If(|rule, grid| {
            let modulus = rule.number_or(3);
            take_turns(modulus as usize, rule, grid, |a, b| (a - b) % modulus == 0)
        }),
        compile: |rule, primitives| match rule.number_or(3) {
            modulus @ 2.. => {
                add_cycle(&rule.cells, modulus as usize, primitives, |digit| digit % modulus)
            }
            modulus => Err(format!("expected a modulus of 2 or more, but found {modulus}")),
        },
    },
    Kind {
        name: "parity",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Red, Texture::Beaded),
            "Odd and even digits alternate on a parity line.",
        ),
        draw: Draw::Plain(Figure::Line(3, 8)),
        words: "Odd and even digits alternate on the line {cells}.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| (a + b) % 2 == 1)),
        compile: |rule, primitives| primitives.steps(&rule.cells, |a, b| a % 2 != b % 2),
    },
    Kind {
        name: "pairs",
        syntax: Syntax(Numbers::Pairs, Places::Path(2)),
        look: Look::Words,
        draw: Draw::Never,
        words: "Each digit on the line {cells} makes one of these pairs with the next: {list}.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| rule.pairs().contains(&[a, b]))),
        compile: |rule, primitives| {
            primitives.digits(&rule.numbers)?;
            primitives.steps(&rule.cells, |a, b| rule.pairs().binary_search(&[a, b]).is_ok())
        },
    },
    Kind {
        name: "all-pairs",
        syntax: Syntax(Numbers::Pairs, Places::Sequence(2)),
        look: Look::Words,
        draw: Draw::Never,
        words: "Each digit in {cells} makes one of these pairs with every later one: {list}.",
        holds: If(|rule, grid| grid.every_two(&rule.cells, |a, b| rule.pairs().contains(&[a, b]))),
        compile: |rule, primitives| {
            primitives.digits(&rule.numbers)?;
            let is_listed = |a, b| rule.pairs().binary_search(&[a, b]).is_ok();
            primitives.pairs(nearer_than(rule.cells.len(), &rule.cells), is_listed)
        },
    },
];

/// A cell that a line passes twice counts once.
fn without_repeats(line: &[Cell]) -> Vec<Cell> {
    let mut cells = line.to_vec();
    cells.cold_sort();
    cells.dedup();
    cells
}

/// Whether the cells may differ, and some run as long as the line has a digit for each cell and a
/// cell for each digit.
fn is_run(rule: &Arguments, grid: &PartialGrid) -> bool {
    let line = without_repeats(&rule.cells);
    let cells = grid.digits_of(&line);
    let all = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | cell);
    let is_run_to = |end: usize| {
        let run: DigitSet = (end - cells.len()..end).map(Digit::from_index).collect();
        run.is_subset(all) && cells.iter().all(|&cell| !(cell & run).is_empty())
    };
    grid.may_differ(&line) && (line.len()..=grid.shape().digit_count()).any(is_run_to)
}

/// Whether the ends of the line may differ by `gap` or more, while `test` accepts each inner digit
/// with the lower and the higher of them.
fn by_ends(
    rule: &Arguments,
    grid: &PartialGrid,
    gap: i32,
    test: fn(i32, i32, i32) -> bool,
) -> bool {
    let (ends, inner) = rule.ends_and_inner();
    grid.may_pair(ends, |a, b| {
        let fits = |digit| test(digit, a.min(b), a.max(b));
        (a - b).abs() >= gap && inner.iter().all(|&cell| grid.may_hold(cell, fits))
    })
}

/// Whether the line may cycle through `groups` groups of `alike` digits, such as low, middle and
/// high. Then each stretch of `groups` cells has one digit of each group, and the cell after a
/// stretch is in the group of the stretch's first cell.
fn take_turns(
    groups: usize,
    rule: &Arguments,
    grid: &PartialGrid,
    alike: impl Fn(i32, i32) -> bool,
) -> bool {
    let stretch = groups.min(rule.cells.len());
    stretch <= grid.shape().digit_count()
        && rule.cells.windows(stretch).all(|cells| grid.every_two(cells, |a, b| !alike(a, b)))
        && rule.cells.windows(groups + 1).all(|it| grid.may_pair([it[0], it[groups]], &alike))
}

fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.cold_sort();
    cells.dedup();
    cells
}

/// Every two of `cells` that are fewer than `distance` places apart, the earlier first.
fn nearer_than(distance: usize, cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (1..distance).flat_map(|apart| cells.windows(apart + 1).map(move |it| [it[0], it[apart]]))
}

fn add_whisper(cells: &[Cell], gap: i32, primitives: &mut Primitives) -> Fit {
    primitives.steps(cells, |a, b| a + gap <= b || b + gap <= a)
}

/// Makes every two of `cells` differ, by a gap that `allows` accepts.
fn add_apart(cells: Vec<Cell>, primitives: &mut Primitives, allows: impl Fn(i32) -> bool) -> Fit {
    primitives.pairs(nearer_than(cells.len(), &cells), |a, b| a != b && allows((a - b).abs()))?;
    primitives.distinct(cells);
    Ok(())
}

/// Makes the line go round and round the `period` groups into which `group_of` sorts the digits.
pub(super) fn add_cycle(
    cells: &[Cell],
    period: usize,
    primitives: &mut Primitives,
    group_of: impl Fn(i32) -> i32,
) -> Fit {
    let stretch = period.min(cells.len());
    if stretch > primitives.shape.digit_count() {
        return primitives.impossible();
    }
    primitives.pairs(nearer_than(stretch, cells), |a, b| group_of(a) != group_of(b))?;
    // This follows, but a search would be slow to see it.
    let a_period_apart = cells.windows(period + 1).map(|it| [it[0], it[period]]);
    primitives.pairs(a_period_apart, |a, b| group_of(a) == group_of(b))
}
