//! Random rules, for the property tests of every layer.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::kinds::{KINDS, Kind, Syntax};
use super::{Rule, Rules, regions};
use crate::grid::Shape;

/// One or two rules of any kind, with regions too if `shape` has no boxes. They may have no solution.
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

/// Rules that add only houses.
pub(crate) fn house_rules(shape: Shape, random: &mut impl Rng) -> Rules {
    let is_houses = |rules: &Rules| rules.geometry().unwrap().distinct_sets().is_empty();
    std::iter::repeat_with(|| rules(shape, random)).find(is_houses).unwrap()
}

fn rule(kind: &Kind, shape: Shape, random: &mut impl Rng) -> Rule {
    let mut text = kind.name.to_owned();
    match kind.syntax {
        Syntax::Nothing => {}
        Syntax::Labels => return layout(shape, random),
        Syntax::Cells => {
            let count = *[2, 3, shape.size() - 1, shape.size()].choose(random).unwrap();
            for cell in shape.cells().sample(random, count) {
                text += &format!(" {cell}");
            }
        }
    }
    text.parse().unwrap()
}

/// The boxes, after some cells have changed places. Those have the same digit in one fixed solution,
/// so the layout has a solution too.
fn layout(shape: Shape, random: &mut impl Rng) -> Rule {
    let cells: Vec<_> = shape.cells().collect();
    let digit = |at: usize| {
        let (row, column) = (cells[at].row(), cells[at].column());
        (row * shape.box_columns() + row / shape.box_rows() + column) % shape.size()
    };
    let mut regions: Vec<_> = cells.iter().map(|&cell| shape.box_of(cell)).collect();
    for _ in 0..shape.size() {
        let one = random.random_range(0..cells.len());
        let other = (0..cells.len()).filter(|&at| digit(at) == digit(one)).choose(random).unwrap();
        regions.swap(one, other);
    }
    format!("regions {}", regions::labels(&regions)).parse().unwrap()
}
