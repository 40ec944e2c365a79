//! The tables of the rules on two cells, and the classes that they show.

use std::collections::HashMap;

use crate::grid::{Cell, DigitSet, Shape};
use crate::logic::finders::rules::relation::{Relation, Relations, union};
use crate::logic::step::Scope;

/// A table with more parts than this matches digits, and not classes.
const MOST_PARTS: usize = 3;

/// A rule on two cells.
pub(super) struct Link {
    pub scope: Scope,
    pub cells: [Cell; 2],
    /// Whether the rule is a table of pairs, as opposed to a sum.
    pub is_pair: bool,
    /// For each end and each digit there, what the other end may hold.
    partners: [Vec<DigitSet>; 2],
}

impl Link {
    fn of(relation: &Relation, shape: Shape) -> Option<Self> {
        let cells = <[Cell; 2]>::try_from(&relation.scope.cells[..]).ok()?;
        let partners = [0, 1].map(|end| {
            let of_digit = |digit| {
                let mut digits = [shape.digits(); 2];
                digits[end] = DigitSet::of(digit);
                relation.narrow(&mut digits).map_or(DigitSet::EMPTY, |_| digits[1 - end])
            };
            shape.digits().into_iter().map(of_digit).collect()
        });
        Some(Self { scope: relation.scope.clone(), cells, is_pair: relation.is_pair(), partners })
    }

    pub fn other(&self, cell: Cell) -> Cell {
        self.cells[usize::from(cell == self.cells[0])]
    }

    /// What the other end may hold if `cell` holds one of `digits`.
    pub fn across(&self, cell: Cell, digits: DigitSet) -> DigitSet {
        let partners = &self.partners[usize::from(cell != self.cells[0])];
        union(digits.into_iter().map(|digit| partners[digit.index()]))
    }

    /// The first end's digits in each part of the table over `marks`, if it has a few parts.
    pub fn parts(&self, marks: [DigitSet; 2]) -> Vec<DigitSet> {
        let (mut parts, mut left) = (Vec::new(), marks[0]);
        while let Some(digit) = left.first() {
            let (mut part, mut grown) = (DigitSet::EMPTY, DigitSet::of(digit));
            while !grown.is_subset(part) {
                part |= grown;
                let partners = self.across(self.cells[0], part) & marks[1];
                grown = self.across(self.cells[1], partners) & marks[0];
            }
            left -= part;
            parts.extend((!grown.is_empty()).then_some(part));
        }
        if (2..=MOST_PARTS).contains(&parts.len()) { parts } else { Vec::new() }
    }

    /// Whether the table only sets one digit against all the rest, as an indexing rule does. That
    /// links two candidates, which chains follow already, and shows no class.
    fn ties_one_digit(&self, all: DigitSet) -> bool {
        matches!(self.parts([all; 2])[..], [one, other]
            if one | other == all && one.len().min(other.len()) == 1)
    }

    /// The three classes of a table that only keeps its two cells in different ones.
    fn thirds(&self, all: DigitSet) -> Vec<DigitSet> {
        let mut classes = Vec::from_iter(self.partners[0].iter().map(|&partners| all - partners));
        classes.sort_unstable_by_key(|class| class.bits());
        classes.dedup();
        let is_own = |&class: &DigitSet| self.across(self.cells[0], class) == all - class;
        let is_split = classes.len() == 3 && union(classes.iter().copied()) == all;
        if is_split && classes.iter().all(is_own) { classes } else { Vec::new() }
    }
}

/// The links of one puzzle.
pub(in crate::logic::finders::rules) struct Links {
    pub(super) all: Vec<Link>,
    by_cell: HashMap<Cell, Vec<usize>>,
    /// Each class that a whole table shows, with the digits of that table's other classes.
    pub(super) partitions: Vec<[DigitSet; 2]>,
    /// Three links that give three cells one digit of each of three classes, with those classes.
    pub(super) triangles: Vec<([usize; 3], Vec<DigitSet>)>,
}

impl Links {
    pub fn of(relations: &Relations, shape: Shape) -> Self {
        // Only a table of pairs starts a cluster, though a sum of two cells may carry it on.
        let has_pairs = relations.all().iter().any(Relation::is_pair);
        let stated = relations.all().iter().filter(|it| has_pairs && it.is_stated());
        let mut all = Vec::from_iter(stated.filter_map(|it| Link::of(it, shape)));
        all.retain(|link| !link.ties_one_digit(shape.digits()));
        let thirds = Vec::from_iter(all.iter().map(|link| link.thirds(shape.digits())));
        let (mut by_cell, mut partitions) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, link) in all.iter().enumerate() {
            link.cells.iter().for_each(|&cell| by_cell.entry(cell).or_default().push(at));
            let parts = if link.is_pair { link.parts([shape.digits(); 2]) } else { Vec::new() };
            for classes in [&parts, &thirds[at]] {
                for &class in classes {
                    let rest = union(classes.iter().copied()) - class;
                    if !partitions.contains(&[class, rest]) && !partitions.contains(&[rest, class])
                    {
                        partitions.push([class, rest]);
                    }
                }
            }
        }
        let mut triangles = Vec::new();
        for (first, link) in all.iter().enumerate().filter(|(at, _)| !thirds[*at].is_empty()) {
            let later = |cell: Cell| {
                let is_alike = |&&at: &&usize| at > first && thirds[at] == thirds[first];
                Vec::from_iter(by_cell[&cell].iter().filter(is_alike).copied())
            };
            let [one, other] = link.cells;
            for second in later(one) {
                let closes = |&at: &usize| all[at].other(other) == all[second].other(one);
                let third = later(other).into_iter().find(closes);
                triangles.extend(third.map(|it| ([first, second, it], thirds[first].clone())));
            }
        }
        Self { all, by_cell, partitions, triangles }
    }

    /// The positions in `all` of the links of `cell`.
    pub(super) fn of_cell(&self, cell: Cell) -> &[usize] {
        self.by_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub(super) fn scopes(&self, links: impl IntoIterator<Item = usize>) -> Vec<Scope> {
        links.into_iter().map(|at| self.all[at].scope.clone()).collect()
    }
}
