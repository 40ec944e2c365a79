//! Which cells are known to hold the same digit, which to differ, and why. Cells go by their indices.

use crate::base::limits;
use crate::logic::finders::Position;
use crate::logic::step::Witness;

/// A set of cells.
pub(super) type Cells = u128;
const _: () = assert!(limits::LETTERED_CELLS <= Cells::BITS as usize);

pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

/// The digit of `cell` is in one of `places`, as it differs from each of `others`.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub cell: usize,
    pub places: Cells,
    pub others: Cells,
    pub witness: Witness,
}

/// Why one cell is the same as another, or differs from it.
#[derive(Clone, Copy)]
enum Cause {
    /// They see each other or share no candidate, or they are one cell.
    Plain,
    /// By the note at this position, which is about the first cell.
    Noted(u16),
    /// The first cell is the same as this one, of which it was known.
    Through(u8),
    /// See the cause of the pair in the other order.
    Turned,
}

pub(super) struct Likeness {
    /// For each cell, those with its digit, and those without.
    pub same: Vec<Cells>,
    pub different: Vec<Cells>,
    causes: Vec<Cause>,
    notes: Vec<Note>,
}

impl Likeness {
    pub fn of(position: &Position) -> Self {
        let (shape, marks) = (position.shape(), position.marks());
        let mut holders = vec![0; shape.digit_count()];
        for (at, cell) in shape.cells().enumerate() {
            marks[cell].into_iter().for_each(|digit| holders[digit.index()] |= 1 << at);
        }
        let count = shape.cell_count();
        let different = shape.cells().map(|cell| {
            let alike: Cells = marks[cell].into_iter().fold(0, |all, it| all | holders[it.index()]);
            let unlike = !alike & Cells::MAX >> (Cells::BITS as usize - count);
            position
                .model()
                .peers(cell)
                .iter()
                .fold(unlike, |all, &it| all | 1 << shape.cell_index(it))
        });
        let (same, causes) =
            ((0..count).map(|at| 1 << at).collect(), vec![Cause::Plain; count * count]);
        Self { same, different: different.collect(), causes, notes: Vec::new() }
    }

    /// Takes in what follows from `note`, and says whether any of it is new.
    pub fn learn(&mut self, note: Note) -> bool {
        let (cell, noted) = (note.cell, Cause::Noted(self.notes.len() as u16));
        let barred = members(note.places).fold(Cells::MAX, |all, it| all & self.different[it]);
        if note.places.count_ones() == 1 {
            self.join(cell, note.places.trailing_zeros() as usize, noted);
        } else if barred & !self.different[cell] != 0 {
            self.set_apart(cell, barred, noted);
            for twin in members(self.same[cell]) {
                self.set_apart(twin, barred, Cause::Through(cell as u8));
            }
        } else {
            return false;
        }
        self.notes.push(note);
        true
    }

    fn join(&mut self, one: usize, other: usize, cause: Cause) {
        let (ones, others) = (self.same[one], self.same[other]);
        self.record(one, other, cause);
        for twin in members(others).filter(|&it| it != other) {
            self.record(twin, one, Cause::Through(other as u8));
        }
        for twin in members(ones).filter(|&it| it != one) {
            members(others).for_each(|it| self.record(twin, it, Cause::Through(one as u8)));
        }
        for (twins, source) in [(ones, other), (others, one)] {
            for twin in members(twins) {
                self.same[twin] = ones | others;
                self.set_apart(twin, self.different[source], Cause::Through(source as u8));
            }
        }
    }

    fn set_apart(&mut self, cell: usize, others: Cells, cause: Cause) {
        for other in members(others & !self.different[cell]) {
            self.different[cell] |= 1 << other;
            self.different[other] |= 1 << cell;
            self.record(cell, other, cause);
        }
    }

    fn record(&mut self, one: usize, other: usize, cause: Cause) {
        let count = self.same.len();
        self.causes[other * count + one] = Cause::Turned;
        self.causes[one * count + other] = cause;
    }

    /// The notes that `ends` need, in order and with `ends` themselves, unless there are over `most`.
    /// Each comes with the cells that it is needed to set apart. The ends are about one digit.
    pub fn argument(&self, ends: &[Note], most: usize) -> Option<Vec<(Note, Cells)>> {
        let room = most.checked_sub(ends.len())?;
        let pairs = |cell: usize, others: Cells| members(others).map(move |it| (cell, it));
        let (mut needed, mut seen) =
            (Vec::<(u16, Cells)>::new(), vec![0 as Cells; self.same.len()]);
        let mut pending = Vec::from_iter(
            ends.iter().flat_map(|it| pairs(it.cell, it.others | 1 << ends[0].cell)),
        );
        while let Some((one, other)) = pending.pop() {
            if seen[one] & 1 << other != 0 {
                continue;
            }
            seen[one] |= 1 << other;
            match self.causes[one * self.same.len() + other] {
                Cause::Plain => {}
                Cause::Turned => pending.push((other, one)),
                Cause::Through(twin) => pending.extend([(one, twin.into()), (twin.into(), other)]),
                Cause::Noted(at) => {
                    let note = self.notes[usize::from(at)];
                    let barred = if note.places.count_ones() == 1 { 0 } else { 1 << other };
                    pending.extend(pairs(other, note.places).filter(|_| barred != 0));
                    if let Some(known) = needed.iter_mut().find(|it| it.0 == at) {
                        known.1 |= barred;
                    } else {
                        needed.push((at, barred));
                        (needed.len() <= room).then_some(())?;
                        pending.extend(pairs(note.cell, note.others));
                    }
                }
            }
        }
        needed.sort_unstable();
        let earlier = needed.into_iter().map(|(at, barred)| (self.notes[usize::from(at)], barred));
        Some(earlier.chain(ends.iter().map(|&it| (it, 0))).collect())
    }
}
