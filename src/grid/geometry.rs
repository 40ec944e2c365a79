//! The table of a puzzle's houses, and of the smaller sets of cells that must differ.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{Candidate, Cell, Digit, House, HouseKind, Item};

/// Which cells may not repeat a digit. A cell can be in any number of houses.
///
/// A *house* has as many cells as there are digits, so it holds each digit exactly once. A
/// *distinct set* has another number of cells, and holds each digit at most once.
#[derive(Debug)]
pub(crate) struct Geometry {
    size: usize,
    /// The houses of one kind stand together, in order. Puzzles that add no house to those of their
    /// shape share this table and the next ones.
    houses: Arc<[House]>,
    /// The position in `houses` of the first of each kind.
    first_of_kind: [usize; HouseKind::ALL.len()],
    /// The cells of each house in turn.
    members: Arc<[Cell]>,
    memberships: Arc<[Membership]>,
    distinct_sets: Vec<Vec<Cell>>,
    /// For each cell, the positions of the distinct sets that hold it. With no sets it may be empty.
    distinct_sets_by_cell: Vec<SmallVec<[u32; 4]>>,
    /// Only logic asks for these, and on a large grid they take a while to list.
    peers: OnceLock<Vec<Vec<Cell>>>,
}

/// The houses of one cell.
#[derive(Clone, Debug, Default)]
struct Membership {
    houses: SmallVec<[House; 8]>,
    house_indices: SmallVec<[u16; 8]>,
}

/// The cells of a house that has yet to be numbered.
pub(super) type HouseCells = (HouseKind, Vec<Cell>);

impl Geometry {
    /// The rows and columns of a grid of this size, with `others`. Each cell must be in one box or
    /// region.
    pub(super) fn new(size: usize, others: Vec<HouseCells>) -> Self {
        let mut all = Vec::new();
        for line in 0..size {
            all.push((HouseKind::Row, (0..size).map(|at| Cell::new(line, at)).collect()));
            all.push((HouseKind::Column, (0..size).map(|at| Cell::new(at, line)).collect()));
        }
        all.extend(others);
        all.sort_by_key(|&(kind, _)| kind);

        let first_of_kind = HouseKind::ALL.map(|kind| all.partition_point(|other| other.0 < kind));
        let (mut houses, mut members) = (Vec::new(), Vec::new());
        let mut memberships = vec![Membership::default(); size * size];
        for (index, (kind, mut cells)) in all.into_iter().enumerate() {
            let house = House::new(kind, index - first_of_kind[kind as usize]);
            cells.sort_unstable();
            for &cell in &cells {
                let membership = &mut memberships[cell.index_in(size)];
                membership.houses.push(house);
                membership.house_indices.push(index as u16);
            }
            houses.push(house);
            members.extend(cells);
        }
        Self {
            size,
            houses: houses.into(),
            first_of_kind,
            members: members.into(),
            memberships: memberships.into(),
            distinct_sets: Vec::new(),
            distinct_sets_by_cell: Vec::new(),
            peers: OnceLock::new(),
        }
    }

    /// The same houses, whose tables it shares, with these distinct sets. One that lies within a
    /// house is left out.
    pub(super) fn with_distinct_sets(&self, distinct_sets: Vec<Vec<Cell>>) -> Self {
        let mut geometry = Self {
            houses: Arc::clone(&self.houses),
            members: Arc::clone(&self.members),
            memberships: Arc::clone(&self.memberships),
            distinct_sets: Vec::with_capacity(distinct_sets.len()),
            distinct_sets_by_cell: self.memberships.iter().map(|_| SmallVec::new()).collect(),
            peers: OnceLock::new(),
            ..*self
        };
        for cells in distinct_sets {
            geometry.add_distinct_set(cells);
        }
        geometry
    }

    fn add_distinct_set(&mut self, mut cells: Vec<Cell>) {
        let holds_all = |house| cells.iter().all(|&cell| self.houses_of(cell).contains(house));
        if self.houses_of(cells[0]).iter().any(holds_all) {
            return;
        }
        cells.sort_unstable();
        for &cell in &cells {
            let sets = &mut self.distinct_sets_by_cell[cell.index_in(self.size)];
            sets.push(self.distinct_sets.len() as u32);
        }
        self.distinct_sets.push(cells);
    }

    /// Every house: the rows, the columns, the boxes or regions, then those that rules add.
    #[inline]
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// Whether `house` is one of its houses.
    pub fn has(&self, house: House) -> bool {
        self.houses.get(self.house_index(house)) == Some(&house)
    }

    /// The position of `house` in [`houses`](Self::houses).
    #[inline]
    pub fn house_index(&self, house: House) -> usize {
        self.first_of_kind[house.kind() as usize] + house.index()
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
        &self.members[self.house_index(house) * self.size..][..self.size]
    }

    /// The cells of each distinct set, row by row.
    #[inline]
    pub fn distinct_sets(&self) -> &[Vec<Cell>] {
        &self.distinct_sets
    }

    /// The positions of the distinct sets that hold `cell`.
    #[inline]
    pub fn distinct_sets_of(&self, cell: Cell) -> &[u32] {
        self.distinct_sets_by_cell.get(cell.index_in(self.size)).map_or(&[], |sets| sets)
    }

    /// Whether some distinct set has more cells than there are digits. A search would have to try
    /// every order of the digits to find that out.
    pub fn is_overcrowded(&self) -> bool {
        self.distinct_sets.iter().any(|cells| cells.len() > self.size)
    }

    /// The other cells that share a house or a distinct set with `cell`, row by row.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let all = self.peers.get_or_init(|| self.cells().map(|it| self.list_peers(it)).collect());
        &all[cell.index_in(self.size)]
    }

    fn list_peers(&self, cell: Cell) -> Vec<Cell> {
        let mut peers = Vec::new();
        for &house in self.houses_of(cell) {
            peers.extend(self.cells_of(house));
        }
        for &set in self.distinct_sets_of(cell) {
            peers.extend(&self.distinct_sets[set as usize]);
        }
        peers.retain(|&peer| peer != cell);
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// The box or the region of `cell`.
    pub fn block_of(&self, cell: Cell) -> House {
        let is_block = |house: &&House| matches!(house.kind(), HouseKind::Box | HouseKind::Region);
        *self.houses_of(cell).iter().find(is_block).expect("each cell is in a box or a region")
    }

    /// Whether a thick line is drawn between two neighbouring cells.
    pub fn has_wall(&self, one: Cell, other: Cell) -> bool {
        self.block_of(one) != self.block_of(other)
    }

    /// Every item that is covered exactly once: the cells, then each digit of each house.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let digits = || (0..self.size).map(Digit::from_index);
        let of_house = move |&house| digits().map(move |digit| Item::House(house, digit));
        self.cells().map(Item::Cell).chain(self.houses.iter().flat_map(of_house))
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        (self.size + self.houses.len()) * self.size
    }

    /// The position of `item` in [`items`](Self::items).
    #[inline]
    pub fn item_index(&self, item: Item) -> usize {
        match item {
            Item::Cell(cell) => cell.index_in(self.size),
            Item::House(house, digit) => {
                (self.size + self.house_index(house)) * self.size + digit.index()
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
        let size = self.size;
        let of_house = move |&house: &u16| (size + usize::from(house)) * size + digit.index();
        std::iter::once(cell.index_in(size)).chain(self.house_indices(cell).iter().map(of_house))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size * size).map(move |at| Cell::new(at / size, at % size))
    }

    #[inline]
    fn membership(&self, cell: Cell) -> &Membership {
        &self.memberships[cell.index_in(self.size)]
    }
}
