//! The exact-cover matrix of an empty grid, in the form that the techniques read.

use std::ops::Not;
use std::sync::{Mutex, PoisonError};

use crate::grid::{Candidate, Cell, House, HouseKind, Item, Shape};
use crate::sets::Set;
use crate::step::Fact;

/// Some candidates of one item: by digit in a cell, and by position in a house.
pub(super) type Slots = Set<usize>;

/// A candidate's position among all candidates, cell by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidateId(u32);

/// An item's position in [`Shape::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ItemId(u16);

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FactId(u32);

impl CandidateId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is(self, holds: bool) -> FactId {
        FactId(self.0 << 1 | u32::from(holds))
    }
}

impl ItemId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl FactId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn candidate(self) -> CandidateId {
        CandidateId(self.0 >> 1)
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for FactId {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Where a candidate stands in one of its four items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub item: ItemId,
    pub slot: u8,
    /// The candidate's house of this kind or, beside its cell, its digit: see [`Table::planes`].
    pub plane: u8,
}

/// Two lists of items, such that slot `j` of item `i` in one is slot `i` of item `j` in the other.
pub(super) type Plane = [Vec<ItemId>; 2];

/// The cells that a box shares with a line, seen from one of the two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub slots: Slots,
    pub other: House,
    pub other_slots: Slots,
}

/// Built once for each shape in use.
pub(super) struct Table {
    pub shape: Shape,
    size: usize,
    candidates: Vec<Candidate>,
    items: Vec<Item>,
    spots: Vec<[Spot; 4]>,
    /// The candidate in each slot of each item.
    members: Vec<CandidateId>,
    /// For each house its cells and its digits, then for each digit its rows and its columns.
    pub planes: Vec<Plane>,
    crossings: Vec<Vec<Vec<Crossing>>>,
    peers: Vec<Vec<Cell>>,
}

impl Table {
    pub fn of(shape: Shape) -> &'static Self {
        static TABLES: Mutex<Vec<&Table>> = Mutex::new(Vec::new());

        let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        tables.iter().copied().find(|table| table.shape == shape).unwrap_or_else(|| {
            let table = &*Box::leak(Box::new(Self::new(shape)));
            tables.push(table);
            table
        })
    }

    fn new(shape: Shape) -> Self {
        let size = shape.size();
        let id = |item| ItemId(shape.item_index(item) as u16);
        let digits = || shape.digits().into_iter();
        let candidates: Vec<_> = shape
            .cells()
            .flat_map(|cell| digits().map(move |digit| Candidate { cell, digit }))
            .collect();

        let spots_of = |&Candidate { cell, digit }: &Candidate| {
            let spot = |item, slot: usize, plane: usize| Spot {
                item: id(item),
                slot: slot as u8,
                plane: plane as u8,
            };
            let [row, column, block] = shape.houses_of(cell).map(|house| {
                spot(
                    Item::House(house, digit),
                    slot_in(shape, house, cell),
                    shape.house_index(house),
                )
            });
            [spot(Item::Cell(cell), digit.index(), 3 * size + digit.index()), block, row, column]
        };
        let spots: Vec<_> = candidates.iter().map(spots_of).collect();
        let mut members = vec![CandidateId(0); shape.item_count() * size];
        for (candidate, spots) in (0..).map(CandidateId).zip(&spots) {
            for spot in spots {
                members[spot.item.index() * size + usize::from(spot.slot)] = candidate;
            }
        }

        let house_planes = shape.houses().map(|house| {
            let cells = shape.cells_of(house).iter().map(|&cell| id(Item::Cell(cell)));
            [cells.collect(), digits().map(|digit| id(Item::House(house, digit))).collect()]
        });
        let digit_planes = digits().map(|digit| {
            [HouseKind::Row, HouseKind::Column].map(|kind| {
                (0..size).map(|line| id(Item::House(House::new(kind, line), digit))).collect()
            })
        });
        Self {
            shape,
            size,
            candidates,
            items: shape.items().collect(),
            spots,
            members,
            planes: house_planes.chain(digit_planes).collect(),
            crossings: shape.houses().map(|house| crossings(shape, house)).collect(),
            peers: shape.cells().map(|cell| peers(shape, cell)).collect(),
        }
    }

    pub fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    /// Every item: the cells, then the digits of the rows, the columns and the boxes.
    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len() as u16).map(ItemId)
    }

    pub fn cell_items(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.shape.cell_count() as u16).map(ItemId)
    }

    /// Each digit in each house of this kind.
    pub fn house_items(&self, kind: HouseKind) -> impl Iterator<Item = ItemId> + use<> {
        let count = self.shape.cell_count() as u16;
        let start = (kind as u16 + 1) * count;
        (start..start + count).map(ItemId)
    }

    #[inline]
    pub fn candidate_id(&self, Candidate { cell, digit }: Candidate) -> CandidateId {
        CandidateId((self.shape.cell_index(cell) * self.size + digit.index()) as u32)
    }

    #[inline]
    pub fn item_id(&self, item: Item) -> ItemId {
        ItemId(self.shape.item_index(item) as u16)
    }

    #[inline]
    pub fn candidate(&self, candidate: CandidateId) -> Candidate {
        self.candidates[candidate.index()]
    }

    #[inline]
    pub fn item(&self, item: ItemId) -> Item {
        self.items[item.index()]
    }

    pub fn fact(&self, fact: FactId) -> Fact {
        Fact { candidate: self.candidate(fact.candidate()), holds: fact.holds() }
    }

    #[inline]
    pub fn is_cell(&self, item: ItemId) -> bool {
        item.index() < self.size * self.size
    }

    /// The cell of `candidate`, then its box, row and column.
    #[inline]
    pub fn spots(&self, candidate: CandidateId) -> &[Spot; 4] {
        &self.spots[candidate.index()]
    }

    /// Whether `candidate` covers any of `items`.
    pub fn covers(&self, candidate: CandidateId, items: &[ItemId]) -> bool {
        self.spots(candidate).iter().any(|spot| items.contains(&spot.item))
    }

    #[inline]
    pub fn member(&self, item: ItemId, slot: usize) -> CandidateId {
        self.members[item.index() * self.size + slot]
    }

    /// The rows and the columns that cross a box, or the boxes that cross a line.
    pub fn crossings(&self, house: House) -> &[Vec<Crossing>] {
        &self.crossings[self.shape.house_index(house)]
    }

    /// The other cells that share a house with `cell`.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[self.shape.cell_index(cell)]
    }

    /// Whether these are different cells of one house.
    #[inline]
    pub fn sees(&self, one: Cell, other: Cell) -> bool {
        let block = |cell| self.shape.houses_of(cell)[2].index();
        let in_line = (one.row() == other.row()) | (one.column() == other.column());
        (in_line | (block(one) == block(other))) & (one != other)
    }
}

fn slot_in(shape: Shape, house: House, cell: Cell) -> usize {
    shape.cells_of(house).binary_search(&cell).expect("the cell is in the house")
}

fn crossings(shape: Shape, house: House) -> Vec<Vec<Crossing>> {
    let shared = |house, other: House| -> Slots {
        let cells = shape.cells_of(house).iter().enumerate();
        let inside = cells.filter(|&(_, &cell)| shape.houses_of(cell).contains(&other));
        inside.map(|(slot, _)| slot).collect()
    };
    let of_kind = |kind| {
        let others = (0..shape.size()).map(|index| House::new(kind, index));
        let all = others.map(|other| Crossing {
            slots: shared(house, other),
            other,
            other_slots: shared(other, house),
        });
        all.filter(|crossing| !crossing.slots.is_empty()).collect()
    };
    match house.kind() {
        HouseKind::Box => vec![of_kind(HouseKind::Row), of_kind(HouseKind::Column)],
        _ => vec![of_kind(HouseKind::Box)],
    }
}

fn peers(shape: Shape, cell: Cell) -> Vec<Cell> {
    let mut peers = shape.houses_of(cell).map(|house| shape.cells_of(house)).concat();
    peers.retain(|&peer| peer != cell);
    peers.sort_unstable();
    peers.dedup();
    peers
}
