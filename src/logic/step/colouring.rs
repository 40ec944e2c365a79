//! Colours, and what a colouring step knows about them.

use super::Chain;
use crate::grid::{Candidate, Digit};

/// One half of a cluster of conjugate pairs. Its name is its digit and its letters: `3b`.
///
/// A cluster that spans several digits goes under the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour {
    pub digit: Digit,
    /// The colour's position among the colours of its digit, from 0. Opposites are neighbours.
    pub index: usize,
}

impl Colour {
    pub fn opposite(self) -> Self {
        Self { index: self.index ^ 1, ..self }
    }

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub fn letters(self) -> String {
        let places = std::iter::successors(Some(self.index), |rest| (rest / 26).checked_sub(1));
        let mut letters = String::new();
        places.for_each(|rest| letters.insert(0, char::from(b'a' + (rest % 26) as u8)));
        letters
    }
}

/// What a colouring step refutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    /// A false colour. Its candidates go, and those of its opposite are placed.
    Colour(Colour),
    /// A candidate that is refuted alone, and goes.
    Candidate(Candidate),
    /// A cluster that cannot be coloured: a contradiction. The chain is an odd ring of conjugate
    /// pairs, so each of its links is strong, and a premise.
    OddCycle,
}

/// The argument of a colouring step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Colouring {
    pub culprit: Culprit,
    /// The shortest chain from a candidate of the culprit, taken as true, to its own denial. The
    /// step's other premises are the conjugate pairs that carry this through a false colour.
    pub chain: Chain,
    /// The colours that the chain makes true, in order. For a false colour they run from it to its
    /// opposite.
    pub path: Vec<Colour>,
    /// The candidates of each colour on the path and of its opposite, in order of name.
    pub colours: Vec<(Colour, Vec<Candidate>)>,
    /// Present only when asked for.
    pub matrix: Option<ImplicationMatrix>,
}

/// The whole colour map and its implications. Every list is in order of name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImplicationMatrix {
    pub colours: Vec<(Colour, Vec<Candidate>)>,
    /// Each `(p, q)` where p implies q directly.
    pub direct: Vec<(Colour, Colour)>,
    /// The transitive closure, which includes `direct`.
    pub closure: Vec<(Colour, Colour)>,
    /// Every false colour, whether this step uses it or not.
    pub false_colours: Vec<Colour>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_go_on_past_z() {
        let letters = |index| Colour { digit: Digit::from_index(0), index }.letters();
        assert_eq!([0, 25, 26, 27, 701, 702].map(letters), ["a", "z", "aa", "ab", "zz", "aaa"]);
    }
}
