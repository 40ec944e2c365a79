//! Rules on how often digits occur in some cells.

use std::ops::RangeInclusive;

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::{Cell, DigitSet};
use crate::model::filters::combinations::MOST_DIGITS;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Constraint, Primitives};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "contain-exactly",
        syntax: Syntax(Numbers::Digits, Places::Set(1)),
        look: Look::Words,
        draw: Draw::Never,
        words: "Each of these digits is in {cells} exactly as often as it is listed: {list}.",
        holds: If(|rule, grid| {
            rule.numbers.iter().all(|&digit| {
                let listed = rule.numbers.iter().filter(|&&other| other == digit).count();
                times(digit, &rule.cells, grid).contains(&listed)
            })
        }),
        compile: |rule, primitives| {
            let mut listed = rule.numbers.to_vec();
            listed.sort_unstable();
            let counts = listed.chunk_by(i32::eq).map(|same| [same.len() as i32, same[0]]);
            add_counts(&rule.cells, &Vec::from_iter(counts), primitives)
        },
    },
    Kind {
        name: "look-and-say",
        syntax: Syntax(Numbers::Digits, Places::Set(1)),
        look: Look::Words,
        draw: Draw::Never,
        words: "Read in pairs, each a count and then a digit, {list} says exactly how often those \
                digits are in {cells}.",
        holds: If(|rule, grid| {
            let is_true = |&[count, digit]: &[i32; 2]| {
                times(digit, &rule.cells, grid).contains(&(count as usize))
            };
            rule.pairs().iter().all(is_true)
        }),
        compile: |rule, primitives| {
            if rule.numbers.is_empty() || rule.numbers.len() % 2 == 1 {
                return Err("expected pairs of a count and a digit, such as 1 2 2 3".to_owned());
            }
            add_counts(&rule.cells, rule.pairs(), primitives)
        },
    },
    Kind {
        name: "counting-circles",
        syntax: Syntax(Numbers::None, Places::Set(1)),
        look: Look::Drawn(Sign::Ring, "A digit in a ring says how many rings hold that digit."),
        draw: Draw::Plain(Figure::Scatter),
        words: "Each digit in {cells} says how many of those cells hold it.",
        holds: If(|rule, grid| {
            // Which numbers of cells the digits so far may fill.
            let mut filled = vec![0];
            for digit in grid.values(grid.shape().digits()) {
                let times = times(digit, &rule.cells, grid);
                let counts = [0, digit as usize].into_iter().filter(|it| times.contains(it));
                filled = counts.flat_map(|count| filled.iter().map(move |it| it + count)).collect();
                filled.sort_unstable();
                filled.dedup();
            }
            filled.contains(&rule.cells.len())
        }),
        compile: add_counting_circles,
    },
    Kind {
        name: "count-distinct",
        syntax: Syntax(Numbers::None, Places::List),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digit in {first} says how many different digits are in {rest}.",
        holds: If(|rule, grid| {
            let variety = variety(&rule.cells[1..], grid);
            grid.may_hold(rule.cells[0], |count| variety.contains(&(count as usize)))
        }),
        compile: |rule, primitives| {
            let (shape, counted) = (primitives.shape, &rule.cells[1..]);
            // The count is read last. Any digit that fits may be it, and nothing may follow that.
            let step = |seen: &Option<DigitSet>, value| {
                let Some(seen) = *seen else { return Vec::new() };
                let more = seen | DigitSet::from_iter(shape.digit_of_value(value));
                let going_on = (more.len() <= counted.len()).then_some(Some(more));
                going_on.into_iter().chain((value == seen.len() as i32).then_some(None)).collect()
            };
            let line = [counted, &rule.cells[..1]].concat();
            primitives.automaton(&line, Some(DigitSet::EMPTY), step, Option::is_none)
        },
    },
    Kind {
        name: "same-values",
        syntax: Syntax(Numbers::One("the number of parts"), Places::List),
        look: Look::Words,
        draw: Draw::Never,
        words: "Cut the list {cells} into {number} equal parts. They hold the same digits, equally \
                often.",
        holds: If(|rule, grid| {
            let parts = rule.cells.chunks(rule.cells.len() / rule.numbers[0] as usize);
            grid.values(grid.shape().digits()).all(|digit| {
                let times = parts.clone().map(|part| times(digit, part, grid));
                times.clone().map(|it| *it.start()).max() <= times.map(|it| *it.end()).min()
            })
        }),
        compile: add_same_values,
    },
];

/// How often `digit` may be in `cells`.
fn times(digit: i32, cells: &[Cell], grid: &PartialGrid) -> RangeInclusive<usize> {
    let least = cells.iter().filter(|&&cell| grid.settled(cell) == Some(digit)).count();
    least..=cells.iter().filter(|&&cell| grid.may_hold(cell, |own| own == digit)).count()
}

/// How many different digits may be in `cells`.
pub(super) fn variety(cells: &[Cell], grid: &PartialGrid) -> RangeInclusive<usize> {
    let cells = grid.digits_of(cells);
    let settled: DigitSet = cells.iter().filter_map(|cell| cell.single()).collect();
    let all: DigitSet = cells.iter().copied().flatten().collect();
    let open = cells.iter().filter(|cell| !cell.is_subset(settled)).count();
    settled.len()..=all.len().min(settled.len() + open)
}

/// Puts `digit` in `cells` as often as one of `counts` says, of which the last is the largest.
fn add_count(cells: &[Cell], digit: i32, counts: &[i32], primitives: &mut Primitives) -> Fit {
    let most = counts[counts.len() - 1].min(cells.len() as i32);
    let step = |&count: &i32, own| Some(count + i32::from(own == digit)).filter(|&it| it <= most);
    primitives.automaton(cells, 0, step, |count| counts.contains(count))
}

/// Each of `counts` is a count and then a digit.
fn add_counts(cells: &[Cell], counts: &[[i32; 2]], primitives: &mut Primitives) -> Fit {
    let mut counts = counts.to_vec();
    counts.sort_unstable_by_key(|&[count, digit]| (digit, count));
    counts.dedup();
    primitives.digits(&Vec::from_iter(counts.iter().map(|it| it[1])))?;
    if counts.windows(2).any(|two| two[0][1] == two[1][1])
        || counts.iter().map(|it| it[0] as usize).sum::<usize>() > cells.len()
    {
        return primitives.impossible();
    }
    add_at_least(cells, &counts, primitives)?;
    counts.iter().try_for_each(|&[count, digit]| add_count(cells, digit, &[count], primitives))
}

fn add_at_least(cells: &[Cell], counts: &[[i32; 2]], primitives: &mut Primitives) -> Fit {
    let listed =
        counts.iter().flat_map(|&[count, digit]| std::iter::repeat_n(digit, count as usize));
    let digits = primitives.digits(&Vec::from_iter(listed))?;
    if !digits.is_empty() {
        primitives.push(Constraint::Contains { cells: cells.to_vec(), digits });
    }
    Ok(())
}

fn add_counting_circles(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let (cells, highest) = (&rule.cells, primitives.shape.highest_value());
    primitives.allow(cells, |digit| digit > 0)?;
    let shape = primitives.shape;
    let uses_houses =
        primitives.is_for_search && shape.is_single_grid() && shape.digit_count() <= MOST_DIGITS;
    for digit in 1..=highest {
        // The digits that occur add up to the number of cells. Bit k says that the others can make k.
        let others = (1..=highest.min(15)).filter(|&other| other != digit);
        let totals = others.fold(1_u128, |totals, other| totals | totals << other);
        let fits = |&count: &i32| {
            let rest = (cells.len() as u32).checked_sub(count as u32);
            !uses_houses || rest.and_then(|rest| totals.checked_shr(rest)).unwrap_or(0) & 1 == 1
        };
        let counts = Vec::from_iter([0, digit].into_iter().filter(fits));
        if counts.is_empty() {
            return primitives.impossible();
        }
        add_count(cells, digit, &counts, primitives)?;
        if uses_houses && counts == [digit] {
            add_count_by_houses(cells, digit, primitives)?;
        }
    }
    Ok(())
}

/// Each house has `digit` once, so exactly `digit` of the rows must have it within `cells`. So must
/// as many of the columns, and of the boxes.
fn add_count_by_houses(cells: &[Cell], digit: i32, primitives: &mut Primitives) -> Fit {
    let (shape, markings) = (primitives.shape, primitives.markings);
    // A house is read as its counted cells, a break, its other cells and a break.
    let step = |&(count, is_counted, is_met): &(i32, bool, bool), symbol| match symbol {
        None if is_counted => Some((count, false, is_met)),
        None => is_met.then_some((count, true, false)),
        Some(own) if own != digit => Some((count, is_counted, is_met)),
        Some(_) => {
            let count = count + i32::from(is_counted);
            (!is_met && count <= digit).then_some((count, is_counted, true))
        }
    };
    let length = shape.cell_count() + 2 * shape.digit_count();
    let automaton =
        primitives.explore(length, [(0, true, false)], step, |it| it.0 == digit && it.2)?;
    let numberings: [&dyn Fn(Cell) -> usize; 3] =
        [&Cell::row, &Cell::column, &|it| markings.block(it)];
    for house_of in &numberings[..2 + usize::from(markings.has_blocks())] {
        let mut segments = vec![Vec::new(); 2 * shape.digit_count()];
        for cell in shape.cells() {
            let Some(segment) =
                segments.get_mut(2 * house_of(cell) + usize::from(!cells.contains(&cell)))
            else {
                // Regions that are smaller than houses need not hold the digit.
                return Ok(());
            };
            segment.push(cell);
        }
        primitives.accepts(automaton.clone(), &segments)?;
    }
    Ok(())
}

fn add_same_values(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let (count, parts) = (rule.cells.len(), rule.numbers[0] as usize);
    if parts < 2 || count % parts != 0 {
        return Err(format!(
            "expected 2 or more equal parts, but {count} cells cannot make {parts}"
        ));
    }
    let (shape, length) = (primitives.shape, count / parts);
    if length == 1 {
        return primitives.steps(&rule.cells, |a, b| a == b);
    }
    let (first, others) = rule.cells.split_at(length);
    for other in others.chunks(length) {
        // The two parts are read by turns. A state is whose turn it is, and the first part's lead.
        let line = Vec::from_iter(first.iter().zip(other).flat_map(|(&a, &b)| [a, b]));
        for digit in shape.lowest_value()..=shape.highest_value() {
            let step = |&(sign, lead): &(i32, i32), own| {
                let lead = lead + if own == digit { sign } else { 0 };
                (lead.abs() <= length as i32 / 2 + 1).then_some((-sign, lead))
            };
            primitives.automaton(&line, (1, 0), step, |&(_, lead)| lead == 0)?;
        }
    }
    Ok(())
}
