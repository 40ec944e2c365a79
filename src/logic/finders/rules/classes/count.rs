//! How many digits of a class the cells of a house need.

use super::clusters::Cluster;
use super::links::Links;
use crate::base::sets::Set;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, House, Marks};
use crate::logic::finders::Position;
use crate::logic::finders::rules::relation::union;
use crate::logic::step::ClassCount;

/// Cells of one house, of which some links put at least `least` in a class.
struct Group {
    places: Set<usize>,
    class: DigitSet,
    least: usize,
    links: Vec<usize>,
}

pub(super) struct Counter<'a> {
    pub links: &'a Links,
    position: &'a Position,
    /// The groups of each house.
    groups: Vec<Vec<Group>>,
}

impl<'a> Counter<'a> {
    /// A counter of only the cells whose class is known.
    pub fn without_groups(links: &'a Links, position: &'a Position) -> Self {
        let groups = position.model().houses().iter().map(|_| Vec::new()).collect();
        Self { links, position, groups }
    }

    pub fn new(links: &'a Links, clusters: &[Cluster], position: &'a Position) -> Self {
        let (mut counter, marks) = (Self::without_groups(links, position), position.marks());
        for (triangle, classes) in &links.triangles {
            let [one, other] = links.all[triangle[0]].cells;
            let cells = [one, other, links.all[triangle[1]].other(one)];
            for &class in classes {
                counter.add(&cells, class, 1, triangle);
                counter.add(&cells, position.shape().digits() - class, 2, triangle);
            }
        }
        for (at, link) in links.all.iter().enumerate() {
            let [one, other] = link.cells;
            for &class in links.partitions.as_flattened() {
                if (link.across(one, marks[one] - class) & marks[other]).is_subset(class) {
                    counter.add(&link.cells, class, 1, &[at]);
                }
            }
        }
        for Cluster(members) in clusters {
            for (at, one) in members.iter().enumerate() {
                let opposite = [one.sides[1], one.sides[0]];
                for other in members[..at].iter().filter(|it| it.sides == opposite) {
                    let shared =
                        one.path.iter().zip(&other.path).take_while(|(a, b)| a == b).count();
                    let path = [&one.path[shared..], &other.path[shared..]].concat();
                    for class in one.sides {
                        counter.add(&[other.cell, one.cell], class, 1, &path);
                    }
                }
            }
        }
        counter
    }

    /// Notes a group in each house that has all its `cells`, if none of their classes is known.
    fn add(&mut self, cells: &[Cell], class: DigitSet, least: usize, links: &[usize]) {
        let (model, marks) = (self.position.model(), self.position.marks());
        if cells.iter().any(|&it| marks[it].is_subset(class) || (marks[it] & class).is_empty()) {
            return;
        }
        for &house in model.houses_of(cells[0]) {
            let place = |cell| model.cells_of(house).iter().position(|own| own == cell);
            if let Some(places) = cells.iter().map(place).collect() {
                let group = Group { places, class, least, links: links.to_vec() };
                self.groups[model.house_index(house)].push(group);
            }
        }
    }

    /// The counts of `house` that use up their digits, or need more, if it has only `marks`.
    pub fn counts(&self, house: House, marks: &Marks) -> Vec<ClassCount> {
        let model = self.position.model();
        let narrowed =
            model.cells_of(house).iter().filter(|&&it| marks[it] != self.position.marks()[it]);
        let of_groups = self.groups[model.house_index(house)].iter().map(|group| group.class);
        let mut classes = self.links.partitions.as_flattened().to_vec();
        for class in of_groups.chain(narrowed.map(|&cell| marks[cell])) {
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
        classes.into_iter().filter_map(|class| self.count(house, class, marks)).collect()
    }

    fn count(&self, house: House, class: DigitSet, marks: &Marks) -> Option<ClassCount> {
        let model = self.position.model();
        let cells = model.cells_of(house);
        let is_in = |&at: &usize| {
            marks[cells[at]].is_subset(class) && self.position.placed()[cells[at]].is_none()
        };
        let known = Set::<usize>::from_iter((0..cells.len()).filter(is_in));
        let (mut counted, mut total, mut groups) = (known, known.len(), Vec::new());
        for group in &self.groups[model.house_index(house)] {
            if group.class == class && (group.places & counted).is_empty() {
                counted |= group.places;
                total += group.least;
                groups.push(group);
            }
        }
        let digits = union(counted.into_iter().map(|at| marks[cells[at]])) & class;
        let cells_at = |places: Set<usize>| places.into_iter().map(|at| cells[at]).collect();
        (total > 0 && total >= digits.len()).then(|| ClassCount {
            house,
            class,
            digits,
            cells: cells_at(known),
            groups: groups.iter().map(|it| (cells_at(it.places), it.least)).collect(),
            links: self.links.scopes(groups.iter().flat_map(|it| it.links.iter().copied())),
        })
    }

    /// The candidates that `count` leaves no digit for.
    pub fn victims(&self, count: &ClassCount, marks: &Marks) -> Vec<Candidate> {
        let mut victims = Vec::new();
        for &cell in self.position.model().cells_of(count.house) {
            if count.counted().all(|it| it != cell) {
                let digits = marks[cell] & count.digits;
                victims.extend(digits.into_iter().map(|digit| Candidate { cell, digit }));
            }
        }
        victims
    }

    /// The counts with a group that rule something out as the grid stands, the smallest first.
    pub fn full_counts(&self) -> Vec<(ClassCount, Vec<Candidate>)> {
        let (model, marks, mut found) = (self.position.model(), self.position.marks(), Vec::new());
        for &house in model.houses() {
            for count in self.counts(house, marks) {
                let victims = self.victims(&count, marks);
                let is_full = count.total() == count.digits.len();
                if is_full && !count.groups.is_empty() && !victims.is_empty() {
                    found.push((count, victims));
                }
            }
        }
        found.cold_sort_by_key(|(count, _)| count.counted().count());
        found
    }
}
