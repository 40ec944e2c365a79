//! The forms in which a setter states a rule that has no name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::{Cell, Shape};
use crate::puzzle::rules::detail::{Detail, Form};
use crate::puzzle::rules::drawable::Draw;
use crate::puzzle::rules::look::Look;
use crate::puzzle::rules::machine::Symbols;
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Primitives, Rule};

pub(in crate::puzzle::rules) static KINDS: &[Kind] = &[
    Kind {
        name: "candidates",
        syntax: Syntax(Numbers::Digits, Places::Each),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits that can stand in {cells} are {list}.",
        holds: If(|rule, grid| {
            rule.cells.iter().all(|&cell| grid.may_hold(cell, |it| rule.numbers.contains(&it)))
        }),
        compile: |rule, primitives| {
            primitives.digits(&rule.numbers)?;
            primitives.allow(&rule.cells, |digit| rule.numbers.contains(&digit))
        },
    },
    Kind {
        name: "product",
        syntax: Syntax(Numbers::One("a product"), Places::Set(1)),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits in {cells} multiply to {number}.",
        holds: If(may_multiply),
        compile: |rule, primitives| primitives.product(&rule.cells, rule.numbers[0].into()),
    },
    Kind {
        name: "table",
        syntax: Syntax(Numbers::Tuples, Places::List),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits in {cells}, in order, are one of {list}.",
        holds: If(|rule, grid| {
            let fits = |(&cell, &value): (&Cell, &i32)| grid.may_hold(cell, |it| it == value);
            rule.tuples().any(|tuple| rule.cells.iter().zip(tuple).all(fits))
        }),
        compile: |rule, primitives| {
            primitives.digits(&rule.numbers)?;
            primitives.table(&rule.cells, rule.tuples())
        },
    },
    Kind {
        name: "regex",
        syntax: Syntax(Numbers::General(Form::Pattern), Places::List),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits in {cells}, in order, match the pattern \"{detail}\".",
        holds: If(may_be_accepted),
        compile: compile_machine,
    },
    Kind {
        name: "automaton",
        syntax: Syntax(Numbers::General(Form::Machine), Places::Segments),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits in {cells}, in order, are accepted by {detail}.",
        holds: If(may_be_accepted),
        compile: compile_machine,
    },
    Kind {
        name: "connected",
        syntax: Syntax(Numbers::General(Form::Patch), Places::Area),
        look: Look::Words,
        draw: Draw::Never,
        words: "In {cells}, the cells whose digit is one of {list} form one patch{detail}, joined \
                by their sides.",
        holds: If(may_connect),
        compile: |rule, primitives| {
            primitives.connected(&area(rule, primitives.shape), &rule.numbers, rule.patch_size())
        },
    },
    Kind {
        name: "any-of",
        syntax: Syntax(Numbers::General(Form::Branches), Places::Inner),
        look: Look::Words,
        draw: Draw::Never,
        words: "At least one of these holds: {detail}.",
        holds: If(|rule, grid| rule.copies(grid.shape()).iter().any(|inner| inner.holds(grid))),
        compile: |rule, primitives| {
            let mut branches = Vec::new();
            for inner in rule.copies(primitives.shape).iter() {
                branches.push(primitives.branch(|branch| {
                    let shape = branch.shape;
                    inner.add_to(branch)?;
                    branch.cut_if_false(|| cells_in_play(inner, shape))
                })?);
            }
            primitives.any_of(branches)
        },
    },
    Kind {
        name: "all-of",
        syntax: Syntax(Numbers::General(Form::Branches), Places::Inner),
        look: Look::Words,
        draw: Draw::Never,
        words: "All of these hold: {detail}.",
        holds: If(all_hold),
        compile: compile_all,
    },
    Kind {
        name: "repeat",
        syntax: Syntax(Numbers::General(Form::Repeat), Places::Inner),
        look: Look::Words,
        draw: Draw::Never,
        words: "This holds when it is moved {detail}.",
        holds: If(all_hold),
        compile: |rule, primitives| {
            // A cell that the board lacks would otherwise just leave no place for a copy.
            if let Some(nest) = rule.nest().filter(|_| rule.cells.is_empty()) {
                nest.rules[0].check_places(primitives.shape)?;
            }
            compile_all(rule, primitives)
        },
    },
    Kind {
        name: "custom",
        syntax: Syntax(Numbers::General(Form::Labelled), Places::Inner),
        look: Look::Words,
        draw: Draw::Never,
        words: "{detail}",
        holds: If(all_hold),
        compile: compile_all,
    },
];

fn all_hold(rule: &Arguments, grid: &PartialGrid) -> bool {
    rule.copies(grid.shape()).iter().all(|inner| inner.holds(grid))
}

fn compile_all(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    rule.copies(primitives.shape).iter().try_for_each(|inner| inner.add_to(primitives))
}

/// The cells that `rule` names, or means by a line or by naming none.
fn cells_in_play(rule: &Rule, shape: Shape) -> Vec<Cell> {
    match rule.line() {
        Some(line) => line.cells(shape),
        None if rule.places() == Places::Inner => {
            rule.copies(shape).iter().flat_map(|inner| cells_in_play(inner, shape)).collect()
        }
        None => area(rule.arguments(), shape),
    }
}

fn may_multiply(rule: &Arguments, grid: &PartialGrid) -> bool {
    let product = rule.numbers[0];
    if product == 0 {
        return rule.cells.iter().any(|&cell| grid.may_hold(cell, |digit| digit == 0));
    }
    let mut divisors = BTreeSet::from([1]);
    for &cell in &rule.cells {
        let values = grid.values(grid.digits(cell));
        let next = divisors.iter().flat_map(|&so_far| values.clone().map(move |it| so_far * it));
        divisors = next.filter(|&so_far| so_far != 0 && product % so_far == 0).collect();
    }
    divisors.contains(&product)
}

fn may_be_accepted(rule: &Arguments, grid: &PartialGrid) -> bool {
    let choice = |&cell: &Cell| {
        let symbols = grid.values(grid.digits(cell)).filter_map(|value| Symbols::of(Some(value)));
        symbols.fold(Symbols::default(), Symbols::with)
    };
    let after_break = |cells| [Symbols::BREAK].into_iter().chain(<[Cell]>::iter(cells).map(choice));
    let choices = rule.segments().into_iter().flat_map(after_break).skip(1);
    rule.machine().is_some_and(|machine| machine.accepts_some(choices))
}

fn compile_machine(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let machine = rule.machine().expect("the syntax gives one");
    let named = if let Detail::Pattern(it) = &rule.detail { it.named } else { machine.symbols };
    primitives.digits(&Vec::from_iter(named.values()))?;
    let (shape, length) = (primitives.shape, rule.cells.len() + rule.breaks.len());
    let automaton = match machine.compiled.0.get() {
        Some((line, automaton)) if *line == (shape, length) => Arc::clone(automaton),
        _ => primitives.explore(
            length,
            machine.starts().iter().copied(),
            |&state, symbol| machine.next(state, symbol),
            |&state| machine.accepts(state),
        )?,
    };
    machine.compiled.0.get_or_init(|| ((shape, length), Arc::clone(&automaton)));
    primitives.accepts(automaton, &rule.segments())
}

/// The cells that a `connected` rule is about.
fn area(rule: &Arguments, shape: Shape) -> Vec<Cell> {
    if rule.cells.is_empty() { shape.grid_cells().collect() } else { rule.cells.to_vec() }
}

/// Whether some patch of the cells that may be shaded has all that must be, and could be of the size.
fn may_connect(rule: &Arguments, grid: &PartialGrid) -> bool {
    let is_shade = |digit| rule.numbers.contains(&digit);
    let is_sure = |&cell: &Cell| !grid.may_hold(cell, |digit| !is_shade(digit));
    let cells = area(rule, grid.shape()).into_iter();
    let mut unseen = BTreeSet::from_iter(cells.filter(|&cell| grid.may_hold(cell, is_shade)));
    let sure_count = unseen.iter().filter(|cell| is_sure(cell)).count();
    while let Some(first) = unseen.pop_first() {
        let (mut patch, mut visited) = (vec![first], 0);
        while let Some(&cell) = patch.get(visited) {
            patch.extend(grid.neighbours(cell).filter(|next| unseen.remove(next)));
            visited += 1;
        }
        if patch.iter().filter(|cell| is_sure(cell)).count() == sure_count
            && rule.patch_size().is_none_or(|size| (sure_count..=patch.len()).contains(&size))
        {
            return true;
        }
    }
    false
}
