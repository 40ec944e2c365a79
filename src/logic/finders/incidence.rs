//! The exact-cover matrix of an empty grid, in the form that the techniques read.
//!
//! Each item has one *slot* for each of its candidates, and each candidate has one [`Spot`] in each
//! of its items. The items are also laid out in square *planes*, in which subsets and fish are the
//! same pattern: a house is its cells against its digits, and a digit is the rows of one grid against
//! its columns.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::atlas::Atlas;
use super::crossing::{self, Partition};
use super::index::{CandidateIndex, FactIndex, ItemIndex};
use super::rules::Relations;
use crate::base::sets::Set;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, House, HouseKind, Item, Shape};
use crate::logic::step::Fact;
use crate::model::Model;
use crate::puzzle::rules::Ties;
use crate::puzzle::{Puzzle, Rules};

/// Two lists of items, such that slot `j` of item `i` in one is slot `i` of item `j` in the other.
pub(super) type Plane = [Vec<ItemIndex>; 2];

/// Where a candidate stands in one of its items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub item: ItemIndex,
    /// The plane of the item's house. A cell has no house, so there it is the digit's first plane.
    pub plane: u16,
    pub slot: u8,
    /// The kind of the item's house, if it has one.
    pub kind: Option<HouseKind>,
}

/// The spots of one candidate: in its cell, and in each of its houses.
///
/// In plain sudoku every candidate has four, so those have a table to themselves, and the loop of
/// [`each`](Self::each) unrolls.
#[derive(Clone, Copy)]
pub(super) struct Spots<'a> {
    /// If there are fewer than four, the cell's spot fills the rest.
    first: &'a [Spot; 4],
    /// All the spots, unless there are just four.
    irregular: &'a [Spot],
}

impl<'a> Spots<'a> {
    #[inline]
    pub fn cell(self) -> Spot {
        self.first[0]
    }

    /// The spot in the first of its houses. With the cell, any house tells a candidate from others.
    #[inline]
    pub fn first_house(self) -> Option<Spot> {
        (self.irregular.len() != 1).then_some(self.first[1])
    }

    /// The items of the first four spots, with the cell in place of any that are lacking.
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
        let all = if self.irregular.is_empty() { self.first } else { self.irregular };
        all[usize::from(!with_cell)..].iter()
    }

    /// Visits the spots of [`houses_and_cell_if`](Self::houses_and_cell_if). The hottest loops need
    /// this, since the compiler does not always inline an iterator's `for_each`.
    #[inline(always)]
    pub fn each(self, with_cell: bool, mut visit: impl FnMut(&Spot)) {
        if with_cell {
            visit(&self.first[0]);
        }
        if let [_, houses @ ..] = self.irregular {
            for spot in houses {
                visit(spot);
            }
        } else {
            for spot in &self.first[1..] {
                visit(spot);
            }
        }
    }
}

/// Which candidates cover which items, for one [`Model`] and the rules behind it.
pub(super) struct Incidence {
    pub shape: Shape,
    pub model: Arc<Model>,
    pub rules: Rules,
    /// The weak links that are in no item.
    pub ties: Arc<Ties>,
    /// A puzzle with no rules has no relations.
    pub relations: Option<Rc<Relations>>,
    /// Only a grid of up to 9×9 with no rules has an atlas.
    pub atlas: Option<Atlas>,
    pub cell_count: usize,
    /// The number of digits, which is also the number of slots in each item.
    pub digit_count: usize,
    /// The rows of the whole board.
    rows: usize,
    candidates: Vec<Candidate>,
    items: Vec<Item>,
    first_spots: Vec<[Spot; 4]>,
    /// The spots of each candidate that has more or fewer than four. The list ends with the last such.
    irregular_spots: Vec<Vec<Spot>>,
    /// The candidate in each slot of each item.
    members: Vec<CandidateIndex>,
    /// The plane of each house, then grid by grid that of each digit.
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
        let (houses, has_rules) = (model.houses(), !puzzle.rules().is_empty());
        let (cell_count, digit_count) = (shape.cell_count(), shape.digit_count());
        let candidates_of =
            |cell| shape.digits().into_iter().map(move |digit| Candidate { cell, digit });
        let blocks = model.blocks();
        let first_block = blocks.first().map_or(0, |&block| model.house_index(block));
        let mut incidence = Self {
            shape,
            model: Arc::clone(model),
            rules: puzzle.rules().clone(),
            ties: Arc::clone(puzzle.rules().ties(shape)),
            relations: has_rules.then(|| Rc::new(Relations::of(puzzle))),
            atlas: if has_rules { None } else { Atlas::new(model) },
            cell_count,
            digit_count,
            rows: shape.rows(),
            candidates: shape.cells().flat_map(candidates_of).collect(),
            items: model.items().collect(),
            first_spots: Vec::with_capacity(cell_count * digit_count),
            irregular_spots: Vec::new(),
            members: vec![CandidateIndex::new(0); model.item_count() * digit_count],
            planes: Vec::new(),
            blocks: first_block..first_block + blocks.len(),
            partitions: houses.iter().map(|&house| crossing::partitions(model, house)).collect(),
            peer_columns: vec![Set::EMPTY; cell_count * shape.rows()],
        };
        incidence.planes = houses.iter().map(|&house| incidence.house_plane(house)).collect();
        for lines in model.crossing_lines() {
            for digit in shape.digits() {
                incidence.planes.push(incidence.digit_plane(digit, lines));
            }
        }
        for (at, cell) in shape.cells().enumerate() {
            incidence.add_spots(cell);
            for peer in model.peers(cell) {
                incidence.peer_columns[at * shape.rows() + peer.row()].insert(peer.column());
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

    fn digit_plane(&self, digit: Digit, lines: [&[House]; 2]) -> Plane {
        lines.map(|lines| lines.iter().map(|&it| self.item_index(Item::House(it, digit))).collect())
    }

    /// Lists the spots of each candidate of `cell`. A link in a box is the easiest to see, so the
    /// box comes before the other houses.
    fn add_spots(&mut self, cell: Cell) {
        let mut houses = self.model.houses_of(cell).to_vec();
        houses.cold_sort_by_key(|&house| Some(house) != self.model.block_of(cell));
        for digit in self.shape.digits() {
            let in_cell = Spot {
                item: self.item_index(Item::Cell(cell)),
                plane: (self.houses().end + digit.index()) as u16,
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
                self.members[spot.item.index() * self.digit_count + usize::from(spot.slot)] =
                    candidate;
            }
            self.first_spots.push(std::array::from_fn(|at| *spots.get(at).unwrap_or(&in_cell)));
            if spots.len() != 4 {
                self.irregular_spots.resize(candidate.index(), Vec::new());
                self.irregular_spots.push(spots);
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
        (0..self.cell_count).map(ItemIndex::new)
    }

    /// The positions of the items of `houses`, which are each digit in each of them.
    #[inline]
    pub fn house_items(&self, houses: Range<usize>) -> Range<usize> {
        let first_of = |house| self.cell_count + house * self.digit_count;
        first_of(houses.start)..first_of(houses.end)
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

    /// The plane of the digit at this position, in each grid.
    #[inline]
    pub fn planes_of_digit(&self, digit: usize) -> impl Iterator<Item = &Plane> {
        self.planes.iter().skip(self.houses().end + digit).step_by(self.digit_count)
    }

    /// Whether each candidate has just four spots, and no tie.
    #[inline]
    pub fn is_regular(&self) -> bool {
        self.irregular_spots.is_empty() && self.ties.is_empty()
    }

    #[inline]
    pub fn cell_index(&self, cell: Cell) -> usize {
        self.shape.cell_index(cell)
    }

    #[inline]
    pub fn candidate_index(&self, Candidate { cell, digit }: Candidate) -> CandidateIndex {
        CandidateIndex::new(self.cell_index(cell) * self.digit_count + digit.index())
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
        item.index() < self.cell_count
    }

    #[inline]
    pub fn spots(&self, candidate: CandidateIndex) -> Spots<'_> {
        let irregular = self.irregular_spots.get(candidate.index()).map_or(&[][..], Vec::as_slice);
        Spots { first: &self.first_spots[candidate.index()], irregular }
    }

    /// Whether `candidate` covers any of `items`.
    #[inline]
    pub fn covers(&self, candidate: CandidateIndex, items: &[ItemIndex]) -> bool {
        let spots = self.spots(candidate);
        items.iter().any(|&item| spots.all().any(|spot| spot.item == item))
    }

    #[inline]
    pub fn member(&self, item: ItemIndex, slot: usize) -> CandidateIndex {
        self.members[item.index() * self.digit_count + slot]
    }

    /// The candidates that a rule keeps from being true with `candidate`. Those of rules on pairs
    /// can change a chain's digit, so they count only `with_pairs`.
    #[inline]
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
        self.peer_columns[self.cell_index(one) * self.rows + other.row()].contains(other.column())
    }

    /// For each row, the columns of the cells that [see](Self::sees) `cell`.
    #[inline]
    pub fn peer_columns(&self, cell: Cell) -> &[Set<usize>] {
        &self.peer_columns[self.cell_index(cell) * self.rows..][..self.rows]
    }
}
