//! The questions that the forms of the techniques of variants ask about a step.

use std::collections::HashSet;

use super::exhibit::{Exhibit, distinct};
use crate::base::limits;
use crate::grid::{Candidate, Cell, Digit, House, HouseKind, Item};
use crate::model::Constraint;

impl Exhibit<'_> {
    /// What the step's rules ask for, other than that digits differ.
    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        let all = self.step.rules.iter().flat_map(|&rule| self.rules.constraints_of(rule));
        all.filter(|it| !matches!(it, Constraint::Allowed { .. }))
    }

    /// Whether the premises are just the empty cells of one constraint that `is_of_kind`.
    pub fn fills_constraint(&self, is_of_kind: fn(&Constraint) -> bool) -> bool {
        self.constraints().filter(|it| is_of_kind(it)).any(|constraint| {
            let mut blanks = constraint.cells();
            blanks.retain(|&cell| self.state.filled()[cell].is_none());
            let is_premise = |&cell| self.step.premises.contains(&Item::Cell(cell));
            blanks.len() == self.step.premises.len() && blanks.iter().all(is_premise)
        })
    }

    /// The candidates of `item` that the step does not eliminate.
    fn kept(&self, item: Item) -> impl Iterator<Item = Candidate> {
        self.state.options(item).filter(|it| !self.step.eliminations.contains(it))
    }

    /// Whether each victim is below or above all that its cell keeps.
    pub fn trims_ends(&self) -> bool {
        self.step.eliminations.iter().all(|victim| {
            let kept = || self.kept(Item::Cell(victim.cell));
            kept().all(|it| it.digit < victim.digit) || kept().all(|it| it.digit > victim.digit)
        })
    }

    /// Whether the premises see each other, and keep as many digits as there are cells.
    pub fn leaves_one_combination(&self) -> bool {
        let kept = self.step.premises.iter().flat_map(|&premise| self.kept(premise));
        let sees_rest = |one| self.cells().all(|other| one == other || self.state.sees(one, other));
        distinct(kept.map(|it| it.digit)) == self.step.premises.len() && self.cells().all(sees_rest)
    }

    /// Whether each conclusion follows from its digit being in one of the premises.
    pub fn requires_digits(&self) -> bool {
        let cells = Vec::from_iter(self.cells());
        self.conclusions().all(|(candidate, is_placed)| self.settles(&cells, candidate, is_placed))
    }

    /// Whether the step takes something besides the cells of one constraint, or of one line of pairs.
    pub fn has_blocker(&self) -> bool {
        let is_whole = |it: &Constraint| !matches!(it, Constraint::Pair { .. });
        let on_line = HashSet::<Cell>::from_iter(self.constraints().flat_map(Constraint::cells));
        let is_one_condition = match self.constraints().filter(|it| is_whole(it)).count() {
            0 => self.houses().next().is_none() && self.cells().all(|it| on_line.contains(&it)),
            1 => self.fills_constraint(is_whole),
            _ => false,
        };
        self.step.rules.len() + self.step.balances.len() > 1 || !is_one_condition
    }

    /// Whether the premises are digits in a run of lines, or in as many regions, and the conclusions
    /// are about the cells that those do not share.
    pub fn compares_leftovers(&self) -> bool {
        let model = self.state.model();
        let regions = model.houses_of_kind(HouseKind::Region).len();
        let runs = |len| model.parallel_lines().flat_map(move |lines| lines.windows(len));
        model.shape().house_length() <= limits::LARGEST_GRID_WITH_AREAS
            && (2..regions).flat_map(runs).any(|lines| {
                let (regions, [in_lines, in_regions]) = model.leftovers(lines);
                self.follows_law(lines, &in_lines, &in_regions)
                    || self.follows_law(&regions, &in_regions, &in_lines)
            })
    }

    /// Whether the step argues from `houses`, which have the cells `own` in place of `other`.
    fn follows_law(&self, houses: &[House], own: &[Cell], other: &[Cell]) -> bool {
        let takes_all = |digit| {
            let mut items = houses.iter().map(|&house| Item::House(house, digit));
            items.all(|item| self.width(item) == 0 || self.step.premises.contains(&item))
        };
        self.houses().all(|house| houses.contains(&house))
            && self.conclusions().all(|(candidate, is_placed)| {
                let is_absent = !is_placed
                    && other.contains(&candidate.cell)
                    && self.places(own, candidate.digit).next().is_none();
                takes_all(candidate.digit) && (is_absent || self.settles(own, candidate, is_placed))
            })
    }

    /// Each conclusion, and whether it is a placement.
    fn conclusions(&self) -> impl Iterator<Item = (Candidate, bool)> {
        let placed = self.step.placements.iter().map(|&it| (it, true));
        placed.chain(self.step.eliminations.iter().map(|&it| (it, false)))
    }

    fn places(&self, cells: &[Cell], digit: Digit) -> impl Iterator<Item = Cell> {
        cells.iter().copied().filter(move |&cell| self.state.is_open(Candidate { cell, digit }))
    }

    /// Whether `candidate` is placed, or else goes, if one of `cells` must take its digit.
    fn settles(&self, cells: &[Cell], candidate: Candidate, is_placed: bool) -> bool {
        let mut places = self.places(cells, candidate.digit).peekable();
        places.peek().is_some()
            && places.all(|place| match is_placed {
                true => place == candidate.cell,
                false => self.state.sees(place, candidate.cell),
            })
    }
}
