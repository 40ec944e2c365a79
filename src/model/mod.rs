//! A puzzle as engines and techniques see it: cells, digits, houses, distinct sets and constraints.
//!
//! The rules of a puzzle are compiled once, into a [`Model`]. Search and logic build their fast
//! tables from that model, and never work out rows or boxes for themselves. They also share the
//! [`filters`] of its constraints, and what its [`areas`] imply.

pub(crate) mod areas;
mod automaton;
mod constraint;
pub(crate) mod filters;
mod groups;
mod houses;
mod taken;

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

pub(crate) use automaton::Automaton;
pub(crate) use constraint::Constraint;
pub(crate) use groups::HouseCells;
use houses::HouseTable;
pub(crate) use taken::Taken;

use crate::grid::{Candidate, Cell, Digit, House, HouseKind, Item, PerShape, Shape};

/// All that a solution must satisfy, apart from the givens. A cell can be in any number of houses.
///
/// A *house* has as many cells as there are digits, so it holds each digit exactly once. A
/// *distinct set* has another number of cells, and holds each digit at most once. Whatever else the
/// rules ask is a [`Constraint`].
#[derive(Debug)]
pub(crate) struct Model {
    shape: Shape,
    table: HouseTable,
    distinct_sets: Vec<Vec<Cell>>,
    /// For each cell, the positions of the distinct sets that hold it. Without sets, the list is empty.
    distinct_sets_by_cell: Vec<SmallVec<[u32; 4]>>,
    constraints: Vec<Constraint>,
    /// Only logic asks for these, and on a large grid they take a while to list.
    peers: OnceLock<Vec<Vec<Cell>>>,
}

impl Model {
    /// The model of a board with no rules: its rows, columns and boxes.
    #[inline]
    pub fn plain(shape: Shape) -> &'static Arc<Self> {
        static MODELS: PerShape<Arc<Model>> = PerShape::new();

        let build = || Arc::new(Self::of_houses(shape, HouseTable::new(shape, Vec::new())));
        MODELS.get_or_init(shape, build)
    }

    /// The board's own houses, and what some rules add. Regions among `houses` take the place of
    /// the boxes. A distinct set that lies within a house is left out.
    pub fn new(
        shape: Shape,
        houses: Vec<HouseCells>,
        distinct_sets: Vec<Vec<Cell>>,
        constraints: Vec<Constraint>,
    ) -> Self {
        let table = if houses.is_empty() {
            Self::plain(shape).table.clone()
        } else {
            HouseTable::new(shape, houses)
        };
        let mut model = Self { constraints, ..Self::of_houses(shape, table) };
        for cells in distinct_sets {
            model.add_distinct_set(cells);
        }
        model
    }

    fn of_houses(shape: Shape, table: HouseTable) -> Self {
        let (distinct_sets, distinct_sets_by_cell, constraints, peers) = Default::default();
        let short_groups = Arc::clone(&table.short_groups);
        let mut model =
            Self { shape, table, distinct_sets, distinct_sets_by_cell, constraints, peers };
        for (_, cells) in short_groups.iter().filter(|(_, cells)| cells.len() > 1) {
            model.add_distinct_set(cells.clone());
        }
        model
    }

    fn add_distinct_set(&mut self, mut cells: Vec<Cell>) {
        let holds_all = |house| cells.iter().all(|&cell| self.houses_of(cell).contains(house));
        if self.houses_of(cells[0]).iter().any(holds_all) {
            return;
        }
        cells.sort_unstable();
        self.distinct_sets_by_cell.resize_with(self.shape.cell_count(), SmallVec::new);
        for &cell in &cells {
            let sets = &mut self.distinct_sets_by_cell[self.shape.cell_index(cell)];
            sets.push(self.distinct_sets.len() as u32);
        }
        self.distinct_sets.push(cells);
    }

    /// The cells and the digits.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What the rules ask beyond the houses and the distinct sets.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The houses of one kind, in the order of [`houses`](Self::houses).
    pub fn houses_of_kind(&self, kind: HouseKind) -> &[House] {
        let start = self.houses().partition_point(|house| house.kind() < kind);
        &self.houses()[start..self.houses().partition_point(|house| house.kind() <= kind)]
    }

    /// The rows of each grid, and then the columns of each grid, where those are houses. Each list
    /// is in the order of the board.
    pub fn parallel_lines(&self) -> impl Iterator<Item = &[House]> + Clone {
        self.table.parallel_lines.iter().map(Vec::as_slice)
    }

    /// The rows and the columns of each grid, if both are houses.
    pub fn crossing_lines(&self) -> impl Iterator<Item = [&[House]; 2]> {
        let of = |kind| self.parallel_lines().filter(move |lines| lines[0].kind() == kind);
        of(HouseKind::Row).zip(of(HouseKind::Column)).map(<[_; 2]>::from)
    }

    /// The boxes or the regions, if there are any and they are houses.
    pub fn blocks(&self) -> &[House] {
        match self.houses_of_kind(HouseKind::Box) {
            [] => self.houses_of_kind(HouseKind::Region),
            boxes => boxes,
        }
    }

    /// Each line, box or the like that has fewer cells than there are digits, with its cells. It
    /// has the name that it would have as a house, and is a distinct set.
    pub fn short_groups(&self) -> &[(House, Vec<Cell>)] {
        &self.table.short_groups
    }

    /// Every house: the rows, the columns, the boxes or regions, then those that rules add.
    #[inline]
    pub fn houses(&self) -> &[House] {
        &self.table.houses
    }

    /// Whether `house` is one of the houses.
    pub fn has(&self, house: House) -> bool {
        self.houses().binary_search(&house).is_ok()
    }

    /// The position of `house` in [`houses`](Self::houses).
    #[inline]
    pub fn house_index(&self, house: House) -> usize {
        self.table.position(house)
    }

    /// The houses of `cell`, in the order of [`houses`](Self::houses).
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[House] {
        &self.membership(cell).houses
    }

    /// The positions of the houses of `cell`.
    #[inline]
    pub fn house_indices(&self, cell: Cell) -> &[u16] {
        &self.membership(cell).house_indices
    }

    /// The cells of `house`, row by row.
    #[inline]
    pub fn cells_of(&self, house: House) -> &[Cell] {
        let length = self.shape.house_length();
        &self.table.members[self.house_index(house) * length..][..length]
    }

    /// The cells of each distinct set, row by row.
    #[inline]
    pub fn distinct_sets(&self) -> &[Vec<Cell>] {
        &self.distinct_sets
    }

    /// The positions of the distinct sets that hold `cell`.
    #[inline]
    pub fn distinct_sets_of(&self, cell: Cell) -> &[u32] {
        self.distinct_sets_by_cell.get(self.shape.cell_index(cell)).map_or(&[], |sets| sets)
    }

    /// Whether some distinct set has more cells than there are digits. A search would have to try
    /// every order of the digits to find that out.
    pub fn is_overcrowded(&self) -> bool {
        self.distinct_sets.iter().any(|cells| cells.len() > self.shape.digit_count())
    }

    /// The other cells that share a house or a distinct set with `cell`, row by row.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let all =
            self.peers.get_or_init(|| self.shape.cells().map(|it| self.list_peers(it)).collect());
        &all[self.shape.cell_index(cell)]
    }

    fn list_peers(&self, cell: Cell) -> Vec<Cell> {
        let houses = self.houses_of(cell).iter().map(|&house| self.cells_of(house));
        let sets =
            self.distinct_sets_of(cell).iter().map(|&set| &self.distinct_sets[set as usize][..]);
        let mut peers = FixedBitSet::with_capacity(self.shape.cell_count());
        houses.chain(sets).flatten().for_each(|&peer| peers.insert(self.shape.cell_index(peer)));
        peers.remove(self.shape.cell_index(cell));
        peers.ones().map(|index| self.shape.cell_at(index)).collect()
    }

    /// The box or the region of `cell`, if it has one. That may be too small to be one of the houses.
    #[inline]
    pub fn block_of(&self, cell: Cell) -> Option<House> {
        self.membership(cell).block
    }

    /// Whether a thick line is drawn between two neighbouring cells.
    pub fn has_wall(&self, one: Cell, other: Cell) -> bool {
        self.block_of(one) != self.block_of(other)
    }

    /// Every item that is covered exactly once: the cells, then each digit of each house.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let digits = || (0..self.shape.digit_count()).map(Digit::from_index);
        let of_house = move |&house| digits().map(move |digit| Item::House(house, digit));
        self.shape.cells().map(Item::Cell).chain(self.houses().iter().flat_map(of_house))
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.shape.cell_count() + self.houses().len() * self.shape.digit_count()
    }

    /// The position of `item` in [`items`](Self::items).
    #[inline]
    pub fn item_index(&self, item: Item) -> usize {
        match item {
            Item::Cell(cell) => self.shape.cell_index(cell),
            Item::House(house, digit) => {
                let first = self.house_index(house) * self.shape.digit_count();
                self.shape.cell_count() + first + digit.index()
            }
        }
    }

    /// The items that `candidate` covers: its cell, then its digit in each of its houses.
    #[inline]
    pub fn items_of(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = Item> {
        let in_houses = self.houses_of(cell).iter().map(move |&house| Item::House(house, digit));
        std::iter::once(Item::Cell(cell)).chain(in_houses)
    }

    /// The positions of the items that `candidate` covers.
    #[inline]
    pub fn item_indices(
        &self,
        Candidate { cell, digit }: Candidate,
    ) -> impl Iterator<Item = usize> {
        let (first, digits) = (self.shape.cell_count() + digit.index(), self.shape.digit_count());
        let of_house = move |&house: &u16| first + usize::from(house) * digits;
        let own = self.shape.cell_index(cell);
        std::iter::once(own).chain(self.house_indices(cell).iter().map(of_house))
    }

    #[inline]
    fn membership(&self, cell: Cell) -> &houses::Membership {
        &self.table.memberships[self.shape.cell_index(cell)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_numbered_row_by_row() {
        let model = Model::plain(Shape::new(2, 3).unwrap());
        let fourth = model.cells_of(House::new(HouseKind::Box, 3));
        let names: Vec<_> = fourth.iter().map(Cell::to_string).collect();
        assert_eq!(names, ["r3c4", "r3c5", "r3c6", "r4c4", "r4c5", "r4c6"]);
    }

    #[test]
    fn items_are_listed_in_the_order_of_their_indices() {
        for shape in [Shape::new(4, 3).unwrap(), Shape::samurai()] {
            let model = Model::plain(shape);
            assert!(model.items().map(|item| model.item_index(item)).eq(0..model.item_count()));
        }
    }

    #[test]
    fn a_cell_that_two_grids_share_is_in_a_row_and_a_column_of_each() {
        let model = Model::plain(Shape::samurai());
        let houses = model.houses_of(Cell::new(7, 12)).iter().map(House::to_string);
        assert_eq!(
            Vec::from_iter(houses).join(", "),
            "row 8 of grid 2, row 8 of grid 3, column 13 of grid 2, column 13 of grid 3, box 17"
        );
        assert_eq!(model.houses().len(), 45 + 45 + 41);
    }
}
