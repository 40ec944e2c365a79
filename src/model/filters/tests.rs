//! The general filters against a trial of every way to fill their cells.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Filter;
use super::store::{CellIndex, CellOrder};
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::model::{Automaton, Constraint};

/// The cells of a 4×4 grid, none of which need differ.
struct Loose;

impl CellOrder for Loose {
    fn shape(&self) -> Shape {
        Shape::new(2, 2).unwrap()
    }

    fn index(&self, cell: Cell) -> CellIndex {
        self.shape().cell_index(cell) as CellIndex
    }

    fn are_peers(&self, _: CellIndex, _: CellIndex) -> bool {
        false
    }
}

fn holds(constraint: &Constraint, digits: &[Digit]) -> bool {
    let at = |cell: Cell| digits[usize::from(Loose.index(cell))];
    match constraint {
        Constraint::Allowed { cell, digits } => digits.contains(at(*cell)),
        Constraint::Pair { cells, partners } => {
            partners[at(cells[0]).index()].contains(at(cells[1]))
        }
        Constraint::Automaton { automaton, line } => {
            automaton.accepts(line.iter().map(|it| it.map(at)))
        }
        Constraint::AnyOf { branches } => {
            branches.iter().any(|all| all.iter().all(|it| holds(it, digits)))
        }
        Constraint::Connected { cells, digits, size } => {
            let mut apart =
                Vec::from_iter(cells.iter().copied().filter(|&it| digits.contains(at(it))));
            let is_right_size = size.map_or(!apart.is_empty(), |size| size == apart.len());
            let mut open = Vec::from_iter(apart.pop());
            while let Some(cell) = open.pop() {
                open.extend(apart.extract_if(.., |&mut it| {
                    Loose.shape().neighbours(cell).any(|near| near == it)
                }));
            }
            is_right_size && apart.is_empty()
        }
        _ => unreachable!("no test makes it"),
    }
}

/// What the ways to keep `constraint` use of `masks`.
fn used(constraint: &Constraint, masks: &[DigitSet]) -> Vec<DigitSet> {
    let mut used = vec![DigitSet::EMPTY; masks.len()];
    for mut number in 0..masks.iter().map(|mask| mask.len()).product() {
        let way = Vec::from_iter(masks.iter().map(|mask| {
            let digit = mask.into_iter().nth(number % mask.len()).unwrap();
            number /= mask.len();
            digit
        }));
        if holds(constraint, &way) {
            used.iter_mut().zip(way).for_each(|(used, digit)| used.insert(digit));
        }
    }
    used
}

fn some_digits(random: &mut impl Rng) -> DigitSet {
    DigitSet::from_bits(random.random_range(1..16))
}

/// Checks the contract of a filter in a few positions. Returns how many candidates it removed.
fn check(constraint: &Constraint, is_exact: bool, random: &mut impl Rng) -> usize {
    let (filter, cells) = (Filter::of(&Loose, constraint).unwrap(), constraint.cells());
    let mut removed = 0;
    for open in [0, 0, 0, 2, 4, 6] {
        let mut masks =
            Vec::from_iter((0..16).map(|_| DigitSet::from_bits(1 << random.random_range(0..4))));
        for &cell in cells.sample(random, open) {
            masks[usize::from(Loose.index(cell))] |= some_digits(random);
        }
        let (used, mut left) = (used(constraint, &masks), masks.clone());
        if filter.narrow(&mut left[..]).is_err() {
            left.fill(DigitSet::EMPTY);
        } else {
            removed +=
                masks.iter().zip(&left).map(|(&all, &left)| (all - left).len()).sum::<usize>();
        }
        assert!(
            used.iter().zip(&left).all(|(used, &left)| used.is_subset(left)),
            "{constraint:?} {masks:?}"
        );
        if is_exact || open == 0 {
            assert_eq!(left, used, "{constraint:?} {masks:?}");
        }
    }
    removed
}

/// A line of `len` cells with some breaks. The automaton has about `states` states.
fn automaton(states: usize, len: usize, may_repeat: bool, random: &mut impl Rng) -> Constraint {
    let all = Vec::from_iter(Loose.shape().cells());
    let mut line = Vec::from_iter(all.sample(random, len).copied().map(Some));
    for _ in 0..random.random_range(0..3) {
        let more = line[0].filter(|_| may_repeat && random.random());
        line.insert(random.random_range(0..=line.len()), more);
    }
    let mut some_states =
        |_| Vec::from_iter((0..random.random_range(0..3)).map(|_| random.random_range(0..states)));
    let moves = Vec::from_iter((0..5 * states).map(&mut some_states));
    let step = |state: &usize, digit: Option<Digit>| {
        moves[5 * state + digit.map_or(4, Digit::index)].clone()
    };
    let automaton =
        Automaton::explore(Loose.shape().digits(), line.len(), 0..2, step, |it| it % 3 > 0);
    Constraint::Automaton { automaton: Arc::new(automaton.unwrap()), line }
}

fn any_of(depth: usize, random: &mut impl Rng) -> Constraint {
    let mut branches = vec![Vec::new(); random.random_range(2..5)];
    for at in 0..branches.len() + 2 {
        let cells = [0..3, 3..6].map(|among| Loose.shape().cell_at(random.random_range(among)));
        let constraint = match random.random_range(0..3 + depth) {
            0 => Constraint::Allowed { cell: cells[0], digits: some_digits(random) },
            1 => {
                Constraint::Pair { cells, partners: (0..4).map(|_| some_digits(random)).collect() }
            }
            2 => automaton(3, 2, true, random),
            _ => any_of(depth - 1, random),
        };
        let count = branches.len();
        branches[at % count].push(constraint);
    }
    Constraint::AnyOf { branches }
}

#[test]
fn an_automaton_leaves_just_the_digits_of_accepted_lines() {
    let (random, mut removed) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for round in 0..300 {
        // The wide ones have layers of more than one word.
        let (states, len) = if round % 10 == 0 { (400, 9) } else { (5, 1 + round % 6) };
        let may_repeat = round % 3 == 0;
        removed += check(&automaton(states, len, may_repeat, random), !may_repeat, random);
    }
    assert!(removed > 300, "{removed}");
}

#[test]
fn a_choice_keeps_the_digits_of_every_branch() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let removed: usize = (0..300).map(|_| check(&any_of(1, random), false, random)).sum();
    assert!(removed > 50, "{removed}");
}

#[test]
fn a_patch_keeps_the_digits_of_every_connected_shading() {
    let (random, mut removed) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
    for round in 0..400 {
        let cells = Vec::from_iter(Loose.shape().cells().filter(|_| random.random_bool(0.9)));
        let size = (round % 2 == 0).then(|| random.random_range(1..13));
        removed += check(
            &Constraint::Connected { cells, digits: some_digits(random), size },
            false,
            random,
        );
    }
    assert!(removed > 100, "{removed}");
}
