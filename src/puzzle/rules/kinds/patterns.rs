//! Lines whose digits follow a pattern from one end to the other.

use std::collections::BTreeSet;

use super::Holds::If;
use super::lines::add_cycle;
use super::{Fit, Kind};
use crate::puzzle::rules::Primitives;
use crate::puzzle::rules::drawable::{Draw, Figure, low_and_high};
use crate::puzzle::rules::look::{Hue, Look, Sign, Texture};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};

const LINE: Syntax = Syntax(Numbers::None, Places::Path(2));

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "sequence",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Grey, Texture::Dashed),
            "The digits on a sequence line go up or down by equal steps, which may be 0.",
        ),
        draw: Draw::Plain(Figure::Line(3, 5)),
        words: "The digits on the line {cells} go up or down by equal steps, which may be 0.",
        holds: If(|rule, grid| {
            let mut steps = -grid.digit_count()..grid.digit_count();
            steps.any(|step| grid.each_step(&rule.cells, |a, b| a + step == b))
        }),
        compile: |rule, primitives| add_equal_steps(rule, primitives, |a, b| b - a),
    },
    Kind {
        name: "same-difference",
        syntax: LINE,
        look: Look::Drawn(
            Sign::Line(Hue::Teal, Texture::Hollow),
            "All neighbours on one same-difference line differ by the same amount.",
        ),
        draw: Draw::Plain(Figure::Line(3, 7)),
        words: "All neighbours on the line {cells} differ by the same amount.",
        holds: If(|rule, grid| {
            let mut gaps = 0..grid.digit_count();
            gaps.any(|gap| grid.each_step(&rule.cells, |a, b| a + gap == b || b + gap == a))
        }),
        compile: |rule, primitives| add_equal_steps(rule, primitives, |a, b| (a - b).abs()),
    },
    Kind {
        name: "sum-line",
        syntax: Syntax(Numbers::One("a total"), Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Grey, Texture::Barred),
            "A sum line can be cut into stretches that each add up to {number}.",
        ),
        draw: Draw::Fixed(Figure::Line(3, 8), |shape| vec![shape.highest_value() + 1]),
        words: "The line {cells} can be cut into stretches that each add up to {number}.",
        holds: If(|rule, grid| may_cut(rule, grid, 0)),
        compile: |rule, primitives| add_stretches(rule, primitives, 1),
    },
    Kind {
        name: "sum-loop",
        syntax: Syntax(Numbers::One("a total"), Places::Path(2)),
        look: Look::Words,
        draw: Draw::Never,
        words: "The closed loop through {cells} can be cut into stretches that each add up to \
                {number}.",
        holds: If(|rule, grid| {
            // No stretch can bring more to the first cell than the whole loop holds.
            let most = rule.cells.len() as i32 * grid.shape().highest_value();
            (0..rule.numbers[0].clamp(1, most)).any(|carried| may_cut(rule, grid, carried))
        }),
        compile: |rule, primitives| add_stretches(rule, primitives, rule.numbers[0]),
    },
    Kind {
        name: "set-line",
        syntax: Syntax(Numbers::Sets, Places::Path(2)),
        look: Look::Drawn(
            Sign::Line(Hue::Orange, Texture::DashDot),
            "A set line goes round and round these sets of digits, in any one order: {list}.",
        ),
        draw: Draw::Fixed(Figure::Line(3, 8), low_and_high),
        words: "The line {cells} goes round and round these sets of digits, in any one order: \
                {list}.",
        holds: If(|rule, grid| {
            let set_of = |digit| rule.sets().position(|set| set.contains(&digit));
            let alike = |a, b| set_of(a) == set_of(b);
            let (cells, period) = (&rule.cells, rule.sets().count());
            let stretch = period.min(cells.len());
            cells.iter().all(|&cell| grid.may_hold(cell, |digit| set_of(digit).is_some()))
                && cells.windows(stretch).all(|it| grid.every_two(it, |a, b| !alike(a, b)))
                && cells.windows(period + 1).all(|it| grid.may_pair([it[0], it[period]], alike))
        }),
        compile: |rule, primitives| {
            let listed = Vec::from_iter(rule.sets().flatten().copied());
            if BTreeSet::from_iter(primitives.digits(&listed)?).len() < listed.len() {
                return Err("no digit may be listed twice".to_owned());
            }
            primitives.allow(&rule.cells, |digit| listed.contains(&digit))?;
            add_cycle(&rule.cells, rule.sets().count(), primitives, |digit| {
                rule.sets().take_while(|set| !set.contains(&digit)).count() as i32
            })
        },
    },
];

/// Whether the line may be cut into stretches with its total, if the first stretch starts with
/// `carried` and the last ends with as much. Zeros may join any stretch.
fn may_cut(rule: &Arguments, grid: &PartialGrid, carried: i32) -> bool {
    let total = rule.numbers[0];
    let mut sums = BTreeSet::from([carried]);
    for &cell in &rule.cells {
        let digits = grid.values(grid.digits(cell));
        let longer = sums.iter().flat_map(|sum| digits.clone().map(move |digit| sum + digit));
        sums = longer.filter(|&sum| sum <= total).map(|sum| sum % total.max(1)).collect();
    }
    sums.contains(&carried)
}

/// Cuts the line into stretches with its total. The first one starts with some sum below `starts`,
/// which the last one leaves over.
fn add_stretches(rule: &Arguments, primitives: &mut Primitives, starts: i32) -> Fit {
    let total = rule.numbers[0];
    if total == 0 || total > rule.cells.len() as i32 * primitives.shape.highest_value() {
        return primitives.allow(&rule.cells, |digit| digit == 0);
    }
    let step = |state: &Option<(i32, i32)>, digit: i32| {
        let sums = match *state {
            Some(sums) => vec![sums],
            None => (0..starts).map(|start| (start, start)).collect(),
        };
        let fitting = sums.into_iter().filter(move |(_, sum)| sum + digit <= total);
        fitting.map(move |(start, sum)| Some((start, (sum + digit) % total)))
    };
    primitives.automaton(&rule.cells, None, step, |state| state.is_some_and(|it| it.0 == it.1))
}

/// Makes `measure` the same for each digit of the line and the next.
fn add_equal_steps(
    rule: &Arguments,
    primitives: &mut Primitives,
    measure: fn(i32, i32) -> i32,
) -> Fit {
    let step = |&(last, usual): &(Option<i32>, Option<i32>), digit| {
        let measured = last.map(|last| measure(last, digit));
        (usual.is_none() || usual == measured).then_some((Some(digit), measured))
    };
    primitives.automaton(&rule.cells, (None, None), step, |_| true)
}
