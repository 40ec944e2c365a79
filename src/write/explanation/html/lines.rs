//! The lines of a puzzle's arguments, as the page's script is told them.
//!
//! A tree can have tens of thousands of lines, but they say the same few things again and again.
//! So each fact, phrase, route and claim is kept once, in a table, and goes by its place there.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

use crate::base::sort::ColdSort;
use crate::logic::step::SetFact;
use crate::write::explanation::line::ArgumentLine;
use crate::write::explanation::tree::reference;

/// Some candidates, and whether one of them is true or all are false.
pub(super) type PageFact = (Vec<usize>, bool);

/// A line's depth and its claim, and then how far back each line that it cites is.
pub(super) type PageLine = Vec<usize>;

/// All of a line but its place in the argument: whether it is assumed (1) or not (0), and then its
/// fact, statement, reason and bundle.
type PageClaim = [usize; 5];

#[derive(Default, Serialize)]
pub(super) struct LineTables {
    facts: Interner<PageFact>,
    phrases: Interner<String>,
    /// The phrases that stand before, between and after the numbers of the cited lines.
    reasons: Interner<Vec<usize>>,
    /// Facts of which each implies the next. `None` is the fact of the line itself.
    routes: Interner<Vec<Option<usize>>>,
    /// The routes that make up all the links of a line.
    bundles: Interner<Vec<usize>>,
    claims: Interner<PageClaim>,
}

impl LineTables {
    /// Packs `line`, which is at `position` in its argument.
    pub fn pack(
        &mut self,
        position: usize,
        line: &ArgumentLine,
        encode: impl Fn(&SetFact) -> PageFact,
    ) -> PageLine {
        let own = self.facts.place(encode(&line.fact));
        let routes = line.links.chunk_by(|[_, end], [start, _]| end == start).map(|links| {
            let facts = [&links[0][0]].into_iter().chain(links.iter().map(|[_, end]| end));
            let places = facts.map(|fact| self.facts.place(encode(fact)));
            self.routes.place(places.map(|place| (place != own).then_some(place)).collect())
        });
        let bundle = self.bundles.place(routes.collect());
        let statement = self.phrases.place(line.statement.clone());
        let claim = [line.is_assumed.into(), own, statement, self.reason(line), bundle];
        let distances = line.parents.iter().map(|parent| position - parent);
        [line.depth, self.claims.place(claim)].into_iter().chain(distances).collect()
    }

    fn reason(&mut self, line: &ArgumentLine) -> usize {
        let (mut phrases, mut rest) = (Vec::new(), line.reason.as_str());
        for &parent in &line.parents {
            let Some((before, after)) = rest.split_once(&reference(parent)) else { break };
            phrases.push(self.phrases.place(before.to_owned()));
            rest = after;
        }
        phrases.push(self.phrases.place(rest.to_owned()));
        self.reasons.place(phrases)
    }
}

/// Distinct values, which are written as a list in the order in which they came.
#[derive(Default)]
struct Interner<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Interner<T> {
    fn place(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Interner<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Vec::from_iter(&self.0);
        entries.cold_sort_by_key(|&(_, &place)| place);
        serializer.collect_seq(entries.into_iter().map(|(value, _)| value))
    }
}
