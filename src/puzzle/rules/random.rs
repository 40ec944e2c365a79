//! Random rules, for the property tests of every layer.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::kinds::different::KINDS;
use super::kinds::{self, Kind};
use super::syntax::{Numbers, Places, Syntax};
use super::{Rule, Rules, regions};
use crate::grid::{Cell, DigitSet, Grid, Marks, Shape};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// One or two rules that keep digits apart, with regions too if `shape` has no boxes. They may have
/// no solution.
pub(crate) fn rules(shape: Shape, random: &mut impl Rng) -> Rules {
    loop {
        let count = random.random_range(1..=2);
        let mut rules: Vec<_> =
            (0..count).map(|_| rule(KINDS.choose(random).unwrap(), shape, random)).collect();
        if !shape.has_boxes() {
            rules.push(layout(shape, random));
        }
        if let Ok(rules) = Rules::new(shape, rules) {
            return rules;
        }
    }
}

/// Every kind but fog, which asks nothing of a solution.
fn constraining() -> impl Iterator<Item = &'static Kind> {
    kinds::all().filter(|kind| kind.name != "fog")
}

/// The names that [`rules`] draws from.
pub(crate) fn names_of_rules() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.name)
}

/// Rules that add only houses.
pub(crate) fn house_rules(shape: Shape, random: &mut impl Rng) -> Rules {
    let is_houses = |rules: &Rules| rules.model().unwrap().distinct_sets().is_empty();
    std::iter::repeat_with(|| rules(shape, random)).find(is_houses).unwrap()
}

fn rule(kind: &Kind, shape: Shape, random: &mut impl Rng) -> Rule {
    let mut text = kind.name.to_owned();
    match kind.syntax {
        Syntax(Numbers::None, Places::None) => {}
        Syntax(Numbers::Labels, _) => return layout(shape, random),
        _ => {
            let count =
                *[2, 3, shape.digit_count() - 1, shape.digit_count()].choose(random).unwrap();
            for cell in shape.cells().sample(random, count) {
                text += &format!(" {cell}");
            }
        }
    }
    text.parse().unwrap()
}

/// Two to five rules of any kind, most of which the full `grid` keeps. Its shape must have boxes.
pub(crate) fn mix(grid: &Grid, random: &mut impl Rng) -> Rules {
    loop {
        let count = random.random_range(2..=5);
        let names = constraining().map(|kind| kind.name).sample(random, count);
        let rules = names.into_iter().map(|name| fitting(name, grid, random)).collect();
        if let Ok(rules) = Rules::new(grid.shape(), rules) {
            return rules;
        }
    }
}

/// A rule of this name for the full `grid`, of at most 9×9. If a few tries find one, `grid` keeps it.
pub(crate) fn fitting(name: &str, grid: &Grid, random: &mut impl Rng) -> Rule {
    let (kind, shape) = (kinds::all().find(|kind| kind.name == name).unwrap(), grid.shape());
    let mut tries = if kind.syntax.1 == Places::None { 1 } else { 40 };
    if kind.syntax.0 == Numbers::Labels {
        return layout(shape, random);
    }
    loop {
        let Ok(rule) = any_text(kind, shape, random).parse::<Rule>() else { continue };
        let Ok(rules) = Rules::new(shape, vec![rule.clone()]) else { continue };
        tries -= 1;
        if tries == 0 || rules.hold(grid) {
            return rule;
        }
    }
}

/// Text that is often a rule of this kind.
fn any_text(kind: &Kind, shape: Shape, random: &mut impl Rng) -> String {
    let (Syntax(numbers, places), size) = (kind.syntax, shape.digit_count() as i32);
    let values = shape.lowest_value()..=shape.highest_value();
    if let Numbers::General(_) | Numbers::Tuples = numbers {
        return general_text(kind.name, shape, random);
    }
    let length = match places {
        Places::None | Places::Line => 0,
        Places::Edge => 2,
        _ => random.random_range(1..=5),
    };
    let mut words = vec![kind.name.to_owned()];
    let (count, range) = match numbers {
        Numbers::Optional(_) if random.random_bool(0.4) => (0, 0..=0),
        Numbers::Optional(_) | Numbers::One(_) => (1, 0..=*[4, 3 * size].choose(random).unwrap()),
        Numbers::Weights => (length + 1, -3..=3),
        Numbers::Digits => (random.random_range(0..=3), values.clone()),
        _ => (0, 0..=0),
    };
    words.extend((0..count).map(|_| random.random_range(range.clone()).to_string()));
    if numbers == Numbers::Pairs {
        let pairs = values.clone().flat_map(|a| values.clone().map(move |b| format!("{a}-{b}")));
        words.extend(pairs.filter(|_| random.random_bool(0.6)));
    }
    if numbers == Numbers::Sets {
        let mut sets = vec![Vec::new(); random.random_range(1..=3)];
        for value in values.clone() {
            // A digit may be in none of the sets.
            let at = random.random_range(0..=2 * sets.len()) / 2;
            sets.get_mut(at).into_iter().for_each(|set| set.push(value.to_string()));
        }
        words.extend(sets.iter().map(|set| set.join("-")));
    }
    if places == Places::Line {
        let sides = [('r', "left"), ('r', "right"), ('c', "top"), ('c', "bottom")];
        let (letter, side) = sides.choose(random).unwrap();
        words.push(format!("{letter}{} {side}", random.random_range(1..=size)));
    }
    words.extend(walk(shape, length, random).iter().map(Cell::to_string));
    if matches!(places, Places::Segments | Places::Groups) {
        words.push("-".to_owned());
        words.extend(walk(shape, length, random).iter().map(Cell::to_string));
    }
    words.join(" ")
}

/// Text that is often a rule of this general form. Inner rules are of any kind that names a place.
fn general_text<R: Rng>(name: &str, shape: Shape, random: &mut R) -> String {
    let length = random.random_range(1..=4);
    let cells = Vec::from_iter(walk(shape, length, random).iter().map(Cell::to_string));
    let digit = |random: &mut R| random.random_range(shape.lowest_value()..=shape.highest_value());
    let some =
        |counts: RangeInclusive<usize>, between, random: &mut R, one: &dyn Fn(&mut R) -> String| {
            Vec::from_iter((0..random.random_range(counts)).map(|_| one(random))).join(between)
        };
    let digits = |counts, between, random: &mut R| {
        some(counts, between, random, &|it| digit(it).to_string())
    };
    let inner = |random: &mut R| {
        let is_general = random.random_bool(0.5);
        let kinds = constraining().filter(|kind| kind.syntax.1 != Places::None);
        let kind =
            if is_general { kinds::general::KINDS.choose(random) } else { kinds.choose(random) };
        format!("({})", any_text(kind.unwrap(), shape, random))
    };
    let arguments = match name {
        "table" => {
            let tuple = |random: &mut R| digits(cells.len()..=cells.len(), "-", random);
            format!("{} {}", some(1..=30, " ", random, &tuple), cells.join(" "))
        }
        "regex" => {
            let piece = |random: &mut R| {
                let (a, b) = (digit(random), digit(random));
                let atoms =
                    [".".to_owned(), format!("[^{a}]"), format!("[{a}{b}]"), format!("({a}|.{b})")];
                let counts = ["", "*", "+", "?", "{1,2}"];
                format!("{}{}", atoms.choose(random).unwrap(), counts.choose(random).unwrap())
            };
            format!("\"{}\" {}", some(1..=3, "", random, &piece), cells.join(" "))
        }
        "automaton" => {
            let clause = |random: &mut R| {
                let [from, to, after] = [(); 3].map(|()| random.random_range(0..3));
                format!("{from} {}>{to} break>{after}", digits(2..=5, ",", random))
            };
            let between = *[" ", " ", " - "].choose(random).unwrap();
            format!(
                "\"start 0; accept 0 2; {}\" {}",
                some(4..=8, "; ", random, &clause),
                cells.join(between)
            )
        }
        "connected" => {
            let size =
                random.random_bool(0.3).then(|| format!("size {}", random.random_range(1..=3)));
            let area = if random.random_bool(0.3) { String::new() } else { cells.join(" ") };
            format!("{} {} {area}", digits(1..=4, " ", random), size.unwrap_or_default())
        }
        "any-of" => some(2..=3, " ", random, &inner),
        "all-of" => some(1..=2, " ", random, &inner),
        "repeat" if random.random_bool(0.3) => format!("everywhere {}", inner(random)),
        "repeat" => format!("{} {}", cells.join(" "), inner(random)),
        _ => {
            let look = ["words", "green-line", "cage"].choose(random).unwrap();
            format!(
                r#""Odd, \"one\" #1" "It (mostly) holds; 50 % of it." {look} {}"#,
                inner(random)
            )
        }
    };
    format!("{name} {arguments}")
}

/// Up to `length` cells, each a king's move from the last. Half of all walks never turn.
fn walk(shape: Shape, length: usize, random: &mut impl Rng) -> Vec<Cell> {
    let moves = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let straight = moves.choose(random).filter(|_| random.random_bool(0.5));
    let start = shape.cells().choose(random);
    let step = |cell: &Cell| {
        let &(down, right) = straight.or_else(|| moves.choose(random))?;
        shape.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
    };
    std::iter::successors(start, step).take(length).collect()
}

/// The boxes, after some cells have changed places. Those have the same digit in one fixed solution,
/// so the layout has a solution too.
fn layout(shape: Shape, random: &mut impl Rng) -> Rule {
    let cells: Vec<_> = shape.cells().collect();
    let digit = |at: usize| {
        let (row, column) = (cells[at].row(), cells[at].column());
        (row * shape.box_columns() + row / shape.box_rows() + column) % shape.digit_count()
    };
    let mut regions: Vec<_> = cells.iter().map(|&cell| shape.box_of(cell) as i32).collect();
    for _ in 0..shape.digit_count() {
        let one = random.random_range(0..cells.len());
        let other = (0..cells.len()).filter(|&at| digit(at) == digit(one)).choose(random).unwrap();
        regions.swap(one, other);
    }
    format!("regions {}", regions::labels(&regions)).parse().unwrap()
}

/// A puzzle on any board whose cells have a few marks each, with one of its solutions. It has up to
/// `most_rules` of the rules that fit the board.
pub(crate) fn marked_puzzle(
    shape: Shape,
    most_rules: usize,
    mut decoys: impl FnMut(&mut dyn Rng) -> usize,
    random: &mut impl Rng,
) -> (Puzzle, Grid) {
    let mut marks = Marks::full(shape);
    let solve = |marks: &Marks| Solver::new().solve(&marks.clone().into()).unwrap();
    for cell in shape.cells().sample(random, 8) {
        let digit = DigitSet::from_iter(shape.digits().into_iter().choose(random));
        *marks.at_mut(cell) = digit;
        if solve(&marks).is_none() {
            *marks.at_mut(cell) = shape.digits();
        }
    }
    let solution = solve(&marks).unwrap();
    let mut kept = Vec::new();
    let kinds = Vec::from_iter(constraining().filter(|kind| kind.syntax.0 != Numbers::Labels));
    while kept.len() < most_rules && shape.cell_count() > 4 {
        let kind = kinds.choose(random).unwrap();
        let fits = |rule: &Rule| {
            let rules = Rules::new(shape, [&kept[..], std::slice::from_ref(rule)].concat());
            rules.is_ok_and(|rules| rules.hold(&solution))
        };
        let rule = (0..8).filter_map(|_| any_text(kind, shape, random).parse().ok()).find(fits);
        kept.extend(rule);
    }
    let marks = Marks::from_fn(shape, |cell| {
        let count = decoys(random);
        shape.digits().into_iter().sample(random, count).into_iter().chain(solution[cell]).collect()
    });
    let blank = Puzzle::from(Grid::empty(shape)).with_rules(Rules::new(shape, kept).unwrap());
    (blank.unwrap().with_marks(marks), solution)
}
