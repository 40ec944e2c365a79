//! What is left of a problem with multiplicities: a bit for each live option, and a count for each
//! primary item.

use crate::base::budget::{Budget, Stop};
use crate::base::sets::Set;
use crate::cover::columns::Columns;
use crate::cover::{ItemId, Matrix, OptionId};

/// Those options of a mask that lie in one word. A mask has only its words that are not zero, so
/// all masks together are no larger than the matrix.
#[derive(Clone, Copy)]
struct Chunk {
    word: u32,
    bits: u64,
}

/// The options of each [column](Columns). That of an item has its options in every colour.
pub(in crate::cover) struct Masks(Vec<Vec<Chunk>>);

impl Masks {
    pub fn new(columns: &Columns, budget: &mut Budget) -> Result<Self, Stop> {
        let mut masks = vec![Vec::<Chunk>::new(); columns.count()];
        for option in columns.matrix.options() {
            budget.watch(columns.of(option).len())?;
            let own = Chunk::of(option);
            for &column in columns.of(option) {
                for mask in [column, columns.items[column as usize]] {
                    let mask = &mut masks[mask as usize];
                    match mask.last_mut().filter(|last| last.word == own.word) {
                        Some(last) => last.bits |= own.bits,
                        None => mask.push(own),
                    }
                }
            }
        }
        Ok(Self(masks))
    }
}

impl Chunk {
    #[inline]
    fn of(option: OptionId) -> Self {
        Self { word: (option.index() / 64) as u32, bits: 1 << (option.index() % 64) }
    }

    fn options(self) -> impl Iterator<Item = OptionId> {
        let first = self.word as usize * 64;
        Set::<usize>::from_bits(self.bits).into_iter().map(move |bit| OptionId::new(first + bit))
    }
}

/// What can come of a residue.
pub(in crate::cover) enum Prospect {
    /// The options that were taken are a solution, and no other is live.
    Settled,
    /// Some item needs more options than it has.
    Hopeless,
    /// This is the item to branch on.
    Open { item: ItemId, slack: u32 },
}

/// A state to which a residue can go back.
#[derive(Clone, Copy)]
pub(in crate::cover) struct Mark {
    changes: usize,
    taken: usize,
}

pub(in crate::cover) struct Residue<'a> {
    columns: &'a Columns<'a>,
    masks: &'a [Vec<Chunk>],
    live: Vec<u64>,
    /// For each primary item, how many more options it may take.
    rooms: Vec<u32>,
    /// For each primary item, how much of its room it may leave unused.
    leeways: Vec<u32>,
    /// The bits that were cleared in `live`, in order.
    changes: Vec<Chunk>,
    taken: Vec<OptionId>,
}

impl<'a> Residue<'a> {
    /// The whole problem.
    pub fn new(columns: &'a Columns<'a>, Masks(masks): &'a Masks) -> Self {
        let matrix = columns.matrix;
        let mut live = vec![0; matrix.option_count().div_ceil(64)];
        for option in matrix.options().filter(|&option| matrix.has_primary(option)) {
            live[option.index() / 64] |= Chunk::of(option).bits;
        }
        let bounds = || (0..matrix.primary_count()).map(|item| matrix.bounds(ItemId::new(item)));
        let rooms = bounds().map(|bounds| bounds.most).collect();
        let leeways = bounds().map(|bounds| bounds.most - bounds.least).collect();
        let (changes, taken) = (Vec::new(), Vec::new());
        let mut residue = Self { columns, masks, live, rooms, leeways, changes, taken };
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            if matrix.bounds(item).most == 0 {
                residue.strike_all(item);
            }
        }
        residue
    }

    pub fn taken(&self) -> &[OptionId] {
        &self.taken
    }

    /// How many more options `item` must take, and how many it may. A secondary item is answered for
    /// as if it were unused, which it is if a live option has it with no colour.
    #[inline]
    pub fn need_and_room(&self, item: usize) -> (u32, u32) {
        match self.rooms.get(item) {
            Some(&room) => (room.saturating_sub(self.leeways[item]), room),
            None => (0, 1),
        }
    }

    pub fn live_options(&self) -> impl Iterator<Item = OptionId> {
        (0..).zip(&self.live).flat_map(|(word, &bits)| Chunk { word, bits }.options())
    }

    pub fn live_options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.masks[item.index()].iter().flat_map(|&Chunk { word, bits }| {
            Chunk { word, bits: bits & self.live[word as usize] }.options()
        })
    }

    #[inline]
    fn live_count(&self, item: usize) -> u32 {
        let chunks = self.masks[item].iter();
        chunks.map(|chunk| (chunk.bits & self.live[chunk.word as usize]).count_ones()).sum()
    }

    /// Finds the first of the items with the least slack. One that needs nothing cannot lead to a
    /// dead end, and seldom rules much out unless it is nearly full. So its slack counts for more the
    /// more room it has.
    pub fn prospect(&self) -> Prospect {
        let (mut best, mut least) = (Prospect::Settled, u64::MAX);
        for (item, (&room, &leeway)) in self.rooms.iter().zip(&self.leeways).enumerate() {
            if room == 0 {
                continue;
            }
            let (live, need) = (self.live_count(item), room.saturating_sub(leeway));
            let Some(slack) = live.checked_sub(need) else { return Prospect::Hopeless };
            let weight = if need > 0 { 1 } else { u64::from(room.min(1 << 10)).pow(3) };
            if u64::from(slack) * weight < least && live > 0 {
                (best, least) =
                    (Prospect::Open { item: ItemId::new(item), slack }, u64::from(slack) * weight);
            }
        }
        best
    }

    /// Chooses a live `option`, and strikes out those that can then no longer be chosen.
    pub fn take(&mut self, option: OptionId) {
        self.strike(option);
        self.taken.push(option);
        for &column in self.columns.of(option) {
            let item = self.columns.items[column as usize];
            if let Some(room) = self.rooms.get_mut(item as usize) {
                *room -= 1;
                if *room > 0 {
                    continue;
                }
            }
            if item == column {
                self.strike_all(ItemId::new(item as usize));
                continue;
            }
            let mut alike = self.masks[column as usize].iter().peekable();
            for &Chunk { word, bits } in &self.masks[item as usize] {
                let kept = alike.next_if(|chunk| chunk.word == word).map_or(0, |chunk| chunk.bits);
                self.clear(Chunk { word, bits: bits & !kept });
            }
        }
    }

    #[inline]
    pub fn strike(&mut self, option: OptionId) {
        self.clear(Chunk::of(option));
    }

    /// Strikes out the options of `item` that come before `first`.
    pub fn strike_before(&mut self, item: ItemId, first: OptionId) {
        let end = Chunk::of(first);
        for &Chunk { word, bits } in self.masks[item.index()].iter() {
            if word >= end.word {
                let earlier = if word == end.word { end.bits - 1 } else { 0 };
                return self.clear(Chunk { word, bits: bits & earlier });
            }
            self.clear(Chunk { word, bits });
        }
    }

    #[inline]
    fn strike_all(&mut self, item: ItemId) {
        self.masks[item.index()].iter().for_each(|&chunk| self.clear(chunk));
    }

    #[inline]
    fn clear(&mut self, Chunk { word, bits }: Chunk) {
        let live = &mut self.live[word as usize];
        let bits = bits & *live;
        if bits != 0 {
            *live ^= bits;
            self.changes.push(Chunk { word, bits });
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { changes: self.changes.len(), taken: self.taken.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        for Chunk { word, bits } in self.changes.drain(mark.changes..) {
            self.live[word as usize] |= bits;
        }
        for option in self.taken.drain(mark.taken..) {
            for &column in self.columns.of(option) {
                if let Some(room) = self.rooms.get_mut(column as usize) {
                    *room += 1;
                }
            }
        }
    }

    /// The length of a key for `matrix`.
    pub fn key_words(matrix: &Matrix) -> usize {
        let widths = (0..matrix.primary_count()).map(|item| room_width(matrix, item));
        matrix.option_count().div_ceil(64) + widths.sum::<usize>().div_ceil(64)
    }

    /// Writes all that the rest of a search depends on: the live options, and the room of each item
    /// that they could fill or leave short.
    pub fn write_key(&self, key: &mut [u64]) {
        let (live, rooms) = key.split_at_mut(self.live.len());
        live.copy_from_slice(&self.live);
        rooms.fill(0);
        let mut place = 0;
        for (item, &room) in self.rooms.iter().enumerate() {
            let width = room_width(self.columns.matrix, item);
            let needs_nothing = room <= self.leeways[item];
            let room = if needs_nothing { room.min(self.live_count(item)) } else { room };
            for bit in Set::<usize>::from_bits(room.into()) {
                rooms[(place + bit) / 64] |= 1 << ((place + bit) % 64);
            }
            place += width;
        }
    }
}

/// The bits that the room of `item` takes in a key.
#[inline]
fn room_width(matrix: &Matrix, item: usize) -> usize {
    (u32::BITS - matrix.bounds(ItemId::new(item)).most.leading_zeros()) as usize
}
