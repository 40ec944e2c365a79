//! Everything that follows from one assumption, with the cause of each fact.

use std::ops::{ControlFlow, Range};

use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::{FactIndex, ItemIndex};
use crate::logic::finders::subsets::Pattern;

/// The position of an entry in its trace.
pub(in crate::logic::finders) type EntryId = u16;

#[derive(Clone, Copy, Debug)]
pub(in crate::logic::finders) enum Cause {
    Assumed,
    /// The parent of the fact covers this item.
    Excluded(ItemIndex),
    /// A rule ties the fact to its parent.
    Tied,
    /// The parents of the fact were the other candidates of this item.
    Last(ItemIndex),
    /// A pattern, by its position in the trace's list.
    Pattern(u16),
    /// A relation, by its position in the trace's list. Until it is thinned, it has more parents
    /// than it needs.
    Relation {
        at: u16,
        is_thinned: bool,
    },
    /// The opposite fact was assumed in this same trace, and refuted.
    Case,
    /// The fact has a nested proof, from this round of the trace's list. Most such facts never matter,
    /// so the proof and the parents are worked out only on demand.
    Nested(u16),
}

#[derive(Clone, Debug)]
pub(in crate::logic::finders) struct TraceEntry {
    pub fact: FactIndex,
    pub cause: Cause,
    /// Where the fact's parents are in the trace's list of them.
    pub parents: Range<u32>,
    /// The fact's proof has at least this many nodes, unless thinning drops the deepest of some parents.
    pub floor: u32,
    /// The nodes in its proof, or 0 until they are counted.
    pub size: u32,
}

/// A search for nested proofs, which started from the entries before `start`.
#[derive(Clone, Copy, Debug)]
pub(in crate::logic::finders) struct Round {
    pub start: EntryId,
    pub tactics: super::Tactics,
    /// The item whose every candidate leads to the fact. With none, the opposite fact is refuted.
    pub split: Option<ItemIndex>,
}

/// The nested proof of an entry.
#[derive(Clone, Debug)]
pub(in crate::logic::finders) struct Lemma {
    pub entry: EntryId,
    pub size: u32,
    pub premises: Vec<ItemIndex>,
}

/// The facts that follow from an assumption, breadth first, up to the first contradiction.
pub(in crate::logic::finders) struct Trace {
    /// The assumption comes first, and parents before their children.
    pub entries: Vec<TraceEntry>,
    /// For each fact, one more than its entry, or 0.
    index: Vec<EntryId>,
    pub parents: Vec<EntryId>,
    pub patterns: Vec<Pattern>,
    /// Positions among the relations of the puzzle.
    pub relations: Vec<u32>,
    pub rounds: Vec<Round>,
    pub lemmas: Vec<Lemma>,
    /// Two opposite entries, of which the second is the last of all.
    pub clash: Option<[EntryId; 2]>,
}

impl Trace {
    pub fn new(incidence: &Incidence) -> Self {
        Self {
            entries: Vec::with_capacity(64),
            index: vec![0; 2 * incidence.candidate_count()],
            parents: Vec::with_capacity(64),
            patterns: Vec::new(),
            relations: Vec::new(),
            rounds: Vec::new(),
            lemmas: Vec::new(),
            clash: None,
        }
    }

    pub fn clear(&mut self) {
        self.entries.drain(..).for_each(|entry| self.index[entry.fact.index()] = 0);
        self.parents.clear();
        self.patterns.clear();
        self.relations.clear();
        self.rounds.clear();
        self.lemmas.clear();
        self.clash = None;
    }

    /// Forgets the assumption at `start`, and all that came after it.
    pub fn truncate(&mut self, start: EntryId) {
        self.parents.truncate(self.entry(start).parents.start as usize);
        for entry in self.entries.drain(usize::from(start)..) {
            self.index[entry.fact.index()] = 0;
            match entry.cause {
                Cause::Pattern(at) => self.patterns.truncate(at.into()),
                Cause::Relation { at, .. } => self.relations.truncate(at.into()),
                _ => {}
            }
        }
        self.clash = None;
    }

    /// Roughly the memory that the trace takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.index[..]) + 2 * size_of_val(&self.entries[..])
    }

    #[inline]
    pub fn len(&self) -> EntryId {
        self.entries.len() as EntryId
    }

    #[inline]
    pub fn find(&self, fact: FactIndex) -> Option<EntryId> {
        self.index[fact.index()].checked_sub(1)
    }

    #[inline]
    pub fn entry(&self, entry: EntryId) -> &TraceEntry {
        &self.entries[usize::from(entry)]
    }

    #[inline]
    pub fn parents_of(&self, entry: EntryId) -> &[EntryId] {
        let Range { start, end } = self.entry(entry).parents;
        &self.parents[start as usize..end as usize]
    }

    pub fn set_parents(&mut self, entry: EntryId, parents: impl IntoIterator<Item = EntryId>) {
        let start = self.parents.len() as u32;
        self.parents.extend(parents);
        self.entries[usize::from(entry)].parents = start..self.parents.len() as u32;
    }

    pub fn lemma(&self, entry: EntryId) -> Option<&Lemma> {
        self.lemmas.iter().rfind(|lemma| lemma.entry == entry)
    }

    /// Stores `parents`, and returns a derivation that several facts can then share.
    #[inline]
    pub fn derive(&mut self, cause: Cause, parents: impl Iterator<Item = FactIndex>) -> Derivation {
        let (start, mut deepest) = (self.parents.len() as u32, 0);
        for parent in parents {
            if let Some(parent) = self.find(parent) {
                deepest = deepest.max(self.entry(parent).floor);
                self.parents.push(parent);
            }
        }
        Derivation { cause, parents: start..self.parents.len() as u32, floor: deepest + 1 }
    }

    /// Adds `fact` unless it is known. Breaks on a contradiction, or when the trace is full.
    #[inline]
    pub fn add(&mut self, fact: FactIndex, derivation: &Derivation) -> ControlFlow<()> {
        if self.find(fact).is_some() {
            return ControlFlow::Continue(());
        }
        let (entry, Derivation { cause, parents, floor }) = (self.len(), derivation.clone());
        self.entries.push(TraceEntry { fact, cause, parents, floor, size: 0 });
        self.index[fact.index()] = entry + 1;
        self.clash = self.find(!fact).map(|opposite| [opposite, entry]);
        let goes_on = self.clash.is_none() && self.len() < EntryId::MAX;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// A [`TraceEntry`] without its fact.
#[derive(Clone)]
pub(in crate::logic::finders) struct Derivation {
    cause: Cause,
    parents: Range<u32>,
    pub floor: u32,
}
