//! Full rank: each row and column is read from both ends as a number, and the numbers are ranked.
//!
//! Each digit starts one line from each side. So a rank fixes the first digit of its line, and
//! beyond that only compares the line with the three others that start with that digit.

use std::cmp::Ordering;

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::{Cell, Digit, Shape};
use crate::model::filters::combinations::MOST_DIGITS;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign, Surround};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Line, Primitives, Side};

const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
const RANK: Syntax = Syntax(Numbers::One("a rank"), Places::Line);

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "full-rank",
        syntax: RANK,
        look: Look::Drawn(
            Sign::Clue(Surround::Underline),
            "Read each row and column from both ends as a number. A rank clue is the place of its \
             own number among them, from the smallest. No other number equals that one.",
        ),
        draw: Draw::Numbered(Figure::Outside),
        words: "Of all rows and columns, read from both ends as numbers, {line} from the {side} \
                has place {number} from the smallest, and no equal.",
        holds: If(|rule, grid| has_rank(rule, grid, &[Ordering::Greater])),
        compile: |rule, primitives| add_rank(rule, false, primitives),
    },
    Kind {
        name: "tied-rank",
        syntax: RANK,
        look: Look::Drawn(
            Sign::Clue(Surround::Underline),
            "Read each row and column from both ends as a number. A rank clue is the place of its \
             own number among them, from the smallest. Equal numbers share the first of their \
             places.",
        ),
        draw: Draw::Numbered(Figure::Outside),
        words: "Of all rows and columns, read from both ends as numbers, {line} from the {side} \
                has place {number} from the smallest, where equals share the first of their places.",
        holds: If(|rule, grid| has_rank(rule, grid, &[Ordering::Equal, Ordering::Greater])),
        compile: |rule, primitives| add_rank(rule, true, primitives),
    },
    Kind {
        name: "no-rank-ties",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "No two rows or columns read the same, from either end.",
        holds: If(|_, grid| {
            let lines = SIDES.into_iter().flat_map(|side| lines_from(side, grid.shape()));
            let settled = |line: Vec<Cell>| line.into_iter().map(|it| grid.settled(it)).collect();
            let numbers: Vec<Vec<i32>> = lines.filter_map(settled).collect();
            (0..numbers.len()).all(|at| !numbers[..at].contains(&numbers[at]))
        }),
        compile: |_, primitives| forbid_ties(primitives),
    },
];

fn lines_from(side: Side, shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    (0..shape.digit_count()).map(move |index| Line { side, index }.cells(shape))
}

fn other_sides(rule: &Arguments) -> impl Iterator<Item = Side> {
    SIDES.into_iter().filter(|&side| rule.line.is_some_and(|line| line.side != side))
}

/// Whether the line may have its rank, if each line that is not smaller is one of `not_less`.
fn has_rank(rule: &Arguments, grid: &PartialGrid, not_less: &[Ordering]) -> bool {
    let (shape, smaller) = (grid.shape(), rule.numbers[0] - 1);
    let (own, first) = (rule.cells_of_line(shape), shape.lowest_value() + smaller.div_euclid(4));
    let may_start = |line: &[Cell]| grid.may_hold(line[0], |digit| digit == first);
    let may_be = |side, orders: &[Ordering]| {
        lines_from(side, shape)
            .filter(|line| may_start(line))
            .any(|line| orders.iter().any(|&order| may_compare(&line[1..], &own[1..], order, grid)))
    };
    let (mut least, mut most) = (0, 0);
    for side in other_sides(rule) {
        match (may_be(side, &[Ordering::Less]), may_be(side, not_less)) {
            (false, false) => return false,
            (less, other) => (least, most) = (least + i32::from(!other), most + i32::from(less)),
        }
    }
    may_start(&own) && (least..=most).contains(&smaller.rem_euclid(4))
}

/// Whether the number in `one` may stand in this `order` to the number in `other`.
fn may_compare(one: &[Cell], other: &[Cell], order: Ordering, grid: &PartialGrid) -> bool {
    for (&cell, &opposite) in one.iter().zip(other) {
        let may_be = |order| grid.may_pair([cell, opposite], |a, b| a.cmp(&b) == order);
        if order.is_ne() && may_be(order) {
            return true;
        }
        if !may_be(Ordering::Equal) {
            return false;
        }
    }
    order.is_eq()
}

fn by_turns(one: &[Cell], other: &[Cell]) -> Vec<Cell> {
    one.iter().zip(other).flat_map(|(&a, &b)| [a, b]).collect()
}

/// How far two lines, read by turns, have been compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparison {
    Start,
    Same,
    /// The lines are the same so far, and the first goes on with this digit.
    Against(i32),
    Over,
}

/// The automaton reads each line of the other sides by turns with the ranked one. A break follows
/// each line, and a second break each side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ranking {
    comparison: Comparison,
    /// Whether the line of this side with the same first digit has been met.
    has_rival: bool,
    smaller: i32,
    /// The least and the greatest digit that either line may go on with. A line has no digit twice,
    /// so after a shared start such as 987 it has nothing above 6.
    room: [i32; 2],
}

fn add_rank(rule: &Arguments, may_tie: bool, primitives: &mut Primitives) -> Fit {
    use Comparison::{Against, Over, Same, Start};
    primitives.side_of_grid()?;
    let (shape, rank) = (primitives.shape, rule.numbers[0]);
    if !(1..=4 * primitives.digit_count()).contains(&rank) {
        return primitives.impossible();
    }
    let (first, smaller) =
        (shape.value(Digit::from_index((rank as usize - 1) / 4)), (rank - 1) % 4);
    // On a larger grid, the further states would pass the limit on moves.
    let knows_houses = primitives.is_for_search && shape.digit_count() <= MOST_DIGITS;
    let all = [shape.lowest_value(), shape.highest_value()];
    let past = |digit: i32, step: i32| digit + step * (1 + i32::from(digit + step == first));
    let room_after = |[least, greatest]: [i32; 2], digit: i32| match digit {
        _ if digit == greatest && knows_houses => [all[0], past(digit, -1)],
        _ if digit == least && knows_houses => [past(digit, 1), all[1]],
        _ => all,
    };
    let step = |&state: &Ranking, symbol: Option<i32>| {
        let to = |comparison| Ranking { comparison, room: all, ..state };
        let has_room = |digit| digit != first && (state.room[0]..=state.room[1]).contains(&digit);
        match (state.comparison, symbol) {
            (Start, None) => state.has_rival.then_some(Ranking { has_rival: false, ..state }),
            (Start, Some(digit)) if digit == first => {
                let room = room_after(all, first);
                (!state.has_rival).then_some(Ranking { has_rival: true, room, ..to(Same) })
            }
            (Same | Against(_), Some(digit)) if knows_houses && !has_room(digit) => None,
            (Same, Some(digit)) => Some(Ranking { comparison: Against(digit), ..state }),
            (Same | Against(_), None) => may_tie.then_some(to(Start)),
            (Against(digit), Some(own)) if digit == own => {
                Some(Ranking { room: room_after(state.room, own), ..to(Same) })
            }
            (Against(digit), Some(own)) if digit < own => (state.smaller < smaller)
                .then_some(Ranking { smaller: state.smaller + 1, ..to(Over) }),
            (_, Some(_)) => Some(to(Over)),
            (Over, None) => Some(to(Start)),
        }
    };
    let own = rule.cells_of_line(shape);
    let segment = |line: Vec<Cell>| [&line[..1], &by_turns(&line[1..], &own[1..])].concat();
    let of_side = |side| lines_from(side, shape).map(segment).chain([Vec::new()]);
    let segments = Vec::from_iter(other_sides(rule).flat_map(of_side).chain([Vec::new()]));
    let length = segments.iter().map(|segment| segment.len() + 1).sum();
    let start = Ranking { comparison: Start, has_rival: false, smaller: 0, room: all };
    let automaton = primitives.explore(length, [start], step, |state| state.smaller == smaller)?;
    primitives.allow(&own[..1], |digit| digit == first)?;
    primitives.accepts(automaton, &segments)
}

fn forbid_ties(primitives: &mut Primitives) -> Fit {
    primitives.side_of_grid()?;
    let shape = primitives.shape;
    let step = |&comparison: &Comparison, symbol: Option<i32>| match comparison {
        Comparison::Same => symbol.map(Comparison::Against),
        Comparison::Against(digit) if symbol == Some(digit) => Some(Comparison::Same),
        _ => Some(Comparison::Over),
    };
    let (length, differs) = (2 * shape.digit_count(), |it: &Comparison| *it == Comparison::Over);
    let automaton = primitives.explore(length, [Comparison::Same], step, differs)?;
    // The two other pairs of sides give the same lines backwards.
    let [left, right, top, bottom] = SIDES;
    for (side, other_side) in [(left, right), (top, bottom), (left, top), (left, bottom)] {
        for line in lines_from(side, shape) {
            for other in lines_from(other_side, shape) {
                primitives.accepts(automaton.clone(), &[&by_turns(&line, &other)])?;
            }
        }
    }
    Ok(())
}
