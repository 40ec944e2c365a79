//! The exact-cover matrix of an empty grid, in the form that the techniques read.
//!
//! Each item has one *slot* for each of its candidates, and each candidate has one [`Spot`] in each
//! of its items. The items are also laid out in square *planes*, in which subsets and fish are the
//! same pattern: a house is its cells against its digits, and a digit is rows against columns.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::crossing::{self, Partition};
use super::index::{CandidateIndex, FactIndex, ItemIndex};
use super::rules::Relations;
use super::screen::Atlas;
use crate::base::sets::Set;
use crate::grid::{Candidate, Cell, Digit, House, HouseKind, Item, Shape};
use crate::logic::step::Fact;
use crate::model::Model;
use crate::puzzle::rules::Ties;
use crate::puzzle::{Puzzle, Rules};

/// Some candidates of one item: by digit in a cell, and by position in a house.
pub(super) type Slots = Set<usize>;

/// Two lists of items, such that slot `j` of item `i` in one is slot `i` of item `j` in the other.
pub(super) type Plane = [Vec<ItemIndex>; 2];

/// Where a candidate stands in one of its items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub item: ItemIndex,
    /// The plane of the item's house. A cell has no house, so there it is that of the digit.
    pub plane: u16,
    pub slot: u8,
    /// The kind of the item's house, if it has one.
    pub kind: Option<HouseKind>,
}

/// The spots of one candidate: in its cell, and in each of its houses.
///
/// Every candidate has at least four, so those are held apart from any more. A loop that iterates
/// internally, as `fold` and `for_each` do, then unrolls, and costs a plain sudoku one more test.
#[derive(Clone, Copy)]
pub(super) struct Spots<'a> {
    first: &'a [Spot; 4],
    more: &'a [Spot],
}

impl<'a> Spots<'a> {
    #[inline]
    pub fn cell(self) -> Spot {
        self.first[0]
    }

    /// The spot in the first of its houses. With the cell, any house tells a candidate from others.
    #[inline]
    pub fn first_house(self) -> Spot {
        self.first[1]
    }

    /// The items of the four spots that every candidate has.
    #[inline]
    pub fn first_items(self) -> [ItemIndex; 4] {
        self.first.each_ref().map(|spot| spot.item)
    }

    #[inline]
    pub fn all(self) -> impl Iterator<Item = &'a Spot> {
        self.houses_and_cell_if(true)
    }

    #[inline]
    pub fn houses(self) -> impl Iterator<Item = &'a Spot> {
        self.houses_and_cell_if(false)
    }

    #[inline]
    pub fn houses_and_cell_if(self, with_cell: bool) -> impl Iterator<Item = &'a Spot> {
        self.first[usize::from(!with_cell)..].iter().chain(self.more)
    }
}

/// Which candidates cover which items, for one [`Model`] and the rules behind it.
pub(super) struct Incidence {
    pub shape: Shape,
    pub model: Arc<Model>,
    pub rules: Rules,
    /// The weak links that are in no item.
    pub ties: Arc<Ties>,
    /// A classic puzzle has none.
    pub relations: Option<Rc<Relations>>,
    /// Only a classic puzzle up to 9×9 has one.
    pub atlas: Option<Atlas>,
    size: usize,
    candidates: Vec<Candidate>,
    items: Vec<Item>,
    first_spots: Vec<[Spot; 4]>,
    /// The further spots of each candidate. The list ends with the last candidate that has any.
    more_spots: Vec<Vec<Spot>>,
    /// The candidate in each slot of each item.
    members: Vec<CandidateIndex>,
    /// The plane of each house, then that of each digit.
    pub planes: Vec<Plane>,
    /// The boxes or the regions, by their positions among the houses.
    blocks: Range<usize>,
    partitions: Vec<Vec<Partition>>,
    /// For each cell and each row, the columns in which the cell has a peer.
    peer_columns: Vec<Set<usize>>,
}

impl Incidence {
    /// The puzzles of a collection mostly share a model, so each thread keeps its last matrix.
    pub fn of(puzzle: &Puzzle) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<Incidence>>> = const { RefCell::new(None) });

        LAST.with_borrow_mut(|last| {
            last.take_if(|known| !Arc::ptr_eq(&known.model, puzzle.model()));
            Rc::clone(last.get_or_insert_with(|| Rc::new(Self::new(puzzle))))
        })
    }

    fn new(puzzle: &Puzzle) -> Self {
        let (shape, model) = (puzzle.shape(), puzzle.model());
        // There are fewer planes than items, so their positions fit too.
        assert!(u16::try_from(model.item_count()).is_ok(), "rules add a few hundred houses");
        let (size, houses) = (shape.size(), model.houses());
        let digits = || shape.digits().into_iter();
        let candidates_of = |cell| digits().map(move |digit| Candidate { cell, digit });
        let block_kind = model.block_of(Cell::new(0, 0)).kind();
        let first_block = houses.iter().take_while(|house| house.kind() != block_kind).count();
        let mut incidence = Self {
            shape,
            model: Arc::clone(model),
            rules: puzzle.rules().clone(),
            ties: Arc::clone(puzzle.rules().ties()),
            relations: (!puzzle.is_classic()).then(|| Rc::new(Relations::of(puzzle))),
            atlas: puzzle.is_classic().then(|| Atlas::new(shape, model)).flatten(),
            size,
            candidates: shape.cells().flat_map(candidates_of).collect(),
            items: model.items().collect(),
            first_spots: Vec::with_capacity(shape.cell_count() * size),
            more_spots: Vec::new(),
            members: vec![CandidateIndex::new(0); model.item_count() * size],
            planes: Vec::new(),
            blocks: first_block..first_block + size,
            partitions: houses.iter().map(|&house| crossing::partitions(model, house)).collect(),
            peer_columns: vec![Set::EMPTY; shape.cell_count() * size],
        };
        let house_planes = houses.iter().map(|&house| incidence.house_plane(house));
        incidence.planes =
            house_planes.chain(digits().map(|it| incidence.digit_plane(it))).collect();
        for cell in shape.cells() {
            incidence.add_spots(cell);
            for peer in model.peers(cell) {
                incidence.peer_columns[shape.cell_index(cell) * size + peer.row()]
                    .insert(peer.column());
            }
        }
        incidence
    }

    fn house_plane(&self, house: House) -> Plane {
        let cells = self.model.cells_of(house).iter().map(|&cell| Item::Cell(cell));
        let digits = self.shape.digits().into_iter().map(|digit| Item::House(house, digit));
        [
            cells.map(|it| self.item_index(it)).collect(),
            digits.map(|it| self.item_index(it)).collect(),
        ]
    }

    fn digit_plane(&self, digit: Digit) -> Plane {
        [HouseKind::Row, HouseKind::Column].map(|kind| {
            let lines = self.model.houses().iter().filter(|house| house.kind() == kind);
            lines.map(|&line| self.item_index(Item::House(line, digit))).collect()
        })
    }

    /// Lists the spots of each candidate of `cell`. A link in a box is the easiest to see, so the
    /// box comes before the other houses.
    fn add_spots(&mut self, cell: Cell) {
        let mut houses = self.model.houses_of(cell).to_vec();
        houses.sort_by_key(|&house| house != self.model.block_of(cell));
        for digit in self.shape.digits() {
            let in_cell = Spot {
                item: self.item_index(Item::Cell(cell)),
                plane: (self.digit_planes().start + digit.index()) as u16,
                slot: digit.index() as u8,
                kind: None,
            };
            let in_house = |&house: &House| Spot {
                item: self.item_index(Item::House(house, digit)),
                plane: self.model.house_index(house) as u16,
                slot: self.model.cells_of(house).partition_point(|&other| other < cell) as u8,
                kind: Some(house.kind()),
            };
            let spots = Vec::from_iter([in_cell].into_iter().chain(houses.iter().map(in_house)));
            let candidate = self.candidate_index(Candidate { cell, digit });
            for spot in &spots {
                self.members[spot.item.index() * self.size + usize::from(spot.slot)] = candidate;
            }
            let (first, more) = spots.split_first_chunk().expect("each cell is in three houses");
            self.first_spots.push(*first);
            if !more.is_empty() {
                self.more_spots.resize(candidate.index(), Vec::new());
                self.more_spots.push(more.to_vec());
            }
        }
    }

    #[inline]
    pub fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn cell_items(&self) -> impl Iterator<Item = ItemIndex> + use<> {
        (0..self.size * self.size).map(ItemIndex::new)
    }

    /// The positions of the items of `houses`, which are each digit in each of them.
    #[inline]
    pub fn house_items(&self, houses: Range<usize>) -> Range<usize> {
        (self.size + houses.start) * self.size..(self.size + houses.end) * self.size
    }

    /// The positions of all the houses, which are also those of their planes.
    #[inline]
    pub fn houses(&self) -> Range<usize> {
        0..self.partitions.len()
    }

    /// The positions of the boxes or the regions.
    #[inline]
    pub fn blocks(&self) -> Range<usize> {
        self.blocks.clone()
    }

    /// The positions of all the other houses.
    #[inline]
    pub fn other_houses(&self) -> [Range<usize>; 2] {
        [0..self.blocks.start, self.blocks.end..self.houses().end]
    }

    #[inline]
    pub fn digit_planes(&self) -> Range<usize> {
        self.houses().end..self.houses().end + self.size
    }

    #[inline]
    pub fn cell_index(&self, cell: Cell) -> usize {
        cell.row() * self.size + cell.column()
    }

    #[inline]
    pub fn candidate_index(&self, Candidate { cell, digit }: Candidate) -> CandidateIndex {
        CandidateIndex::new(self.cell_index(cell) * self.size + digit.index())
    }

    #[inline]
    pub fn item_index(&self, item: Item) -> ItemIndex {
        ItemIndex::new(self.model.item_index(item))
    }

    #[inline]
    pub fn candidate(&self, candidate: CandidateIndex) -> Candidate {
        self.candidates[candidate.index()]
    }

    #[inline]
    pub fn item(&self, item: ItemIndex) -> Item {
        self.items[item.index()]
    }

    #[inline]
    pub fn fact(&self, fact: FactIndex) -> Fact {
        Fact { candidate: self.candidate(fact.candidate()), holds: fact.holds() }
    }

    #[inline]
    pub fn is_cell(&self, item: ItemIndex) -> bool {
        item.index() < self.size * self.size
    }

    #[inline]
    pub fn spots(&self, candidate: CandidateIndex) -> Spots<'_> {
        let more = self.more_spots.get(candidate.index()).map_or(&[][..], Vec::as_slice);
        Spots { first: &self.first_spots[candidate.index()], more }
    }

    /// Whether `candidate` covers any of `items`.
    #[inline]
    pub fn covers(&self, candidate: CandidateIndex, items: &[ItemIndex]) -> bool {
        let spots = self.spots(candidate);
        items.iter().any(|&item| spots.all().any(|spot| spot.item == item))
    }

    #[inline]
    pub fn member(&self, item: ItemIndex, slot: usize) -> CandidateIndex {
        self.members[item.index() * self.size + slot]
    }

    /// The candidates that a rule keeps from being true with `candidate`. Those of rules on pairs
    /// can change a chain's digit, so they count only `with_pairs`.
    pub fn tied(
        &self,
        candidate: CandidateIndex,
        with_pairs: bool,
    ) -> impl Iterator<Item = CandidateIndex> {
        let Candidate { cell, digit } = self.candidate(candidate);
        let ties = self.ties.of_cell(cell).iter();
        ties.take_while(move |tie| with_pairs || tie.is_distinct()).flat_map(move |tie| {
            let digits = tie.forbids(digit).into_iter();
            digits.map(|digit| self.candidate_index(Candidate { cell: tie.other, digit }))
        })
    }

    /// The crossings of the house at this position.
    #[inline]
    pub fn partitions(&self, house: usize) -> &[Partition] {
        &self.partitions[house]
    }

    /// Whether these are two cells that may not hold the same digit.
    #[inline]
    pub fn sees(&self, one: Cell, other: Cell) -> bool {
        self.peer_columns[self.cell_index(one) * self.size + other.row()].contains(other.column())
    }
}
