//! The part of the search space that is still to be listed.

use super::literal::Literal;

/// Assumptions that mark out the current subtree. Assumption `k` is the decision of level `k + 1`.
///
/// Each splits what the earlier ones leave in two, and the halves are searched in turn. So no
/// solution comes twice, and none has to be remembered.
#[derive(Default)]
pub(super) struct GuidingPath(Vec<Fork>);

struct Fork {
    assumed: Literal,
    /// Whether the half with the opposite literal is yet to be searched.
    is_first_half: bool,
}

impl GuidingPath {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// What to decide at `level`, unless the search is free there.
    #[inline]
    pub fn assumption(&self, level: usize) -> Option<Literal> {
        self.0.get(level).map(|fork| fork.assumed)
    }

    /// Splits the current subtree on each of `decisions` in turn.
    #[inline]
    pub fn extend(&mut self, decisions: impl Iterator<Item = Literal>) {
        self.0.extend(decisions.map(|assumed| Fork { assumed, is_first_half: true }));
    }

    /// Moves on from the subtree of the first `depth` assumptions, which has no more solutions.
    /// Returns how many assumptions stay as they were, or `None` if nothing is left.
    pub fn leave(&mut self, depth: usize) -> Option<usize> {
        let kept = self.0[..depth].iter().rposition(|fork| fork.is_first_half)?;
        let assumed = !self.0[kept].assumed;
        self.0.truncate(kept);
        self.0.push(Fork { assumed, is_first_half: false });
        Some(kept)
    }
}
