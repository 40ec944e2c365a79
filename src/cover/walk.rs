//! Depth-first search of any [`Tree`], one event at a time.

use super::OptionId;
use super::memo::{MemoCursor, Totals};
use super::split::Claims;
use super::tree::{NodeKind, Tree};
use crate::search::{Budget, Stop};

/// A walk pauses after this many nodes.
const STRETCH: u64 = 4096;

/// What a walk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WalkGoal {
    /// To arrive at each solution.
    Solutions,
    /// To count them.
    SplitCount,
    /// To arrive at each part of a split, and leave its search to the caller.
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WalkEvent {
    /// The path is a solution or a part, or a count has found as many as were wanted.
    Arrival,
    /// A chance to report progress, or to do other work.
    Pause,
    End,
}

/// A search that can be taken up where it left off.
pub(super) trait Walk {
    /// Walks on. A count arrives only once [`found`](Self::found) is at least `wanted`.
    fn next(&mut self, wanted: u128, budget: &mut Budget) -> Result<WalkEvent, Stop>;

    /// The selected options.
    fn path(&self) -> &[OptionId];

    /// The solutions so far.
    fn found(&self) -> u128;

    fn nodes(&self) -> u64;

    /// How much of the tree lies behind, from 0 to 1, if the branches of a node were all alike.
    fn fraction(&self) -> f64;
}

/// An open item. Its options are `choices[start..end]`, and those before `next` have had their
/// turn.
struct WalkBranch {
    start: usize,
    next: usize,
    end: usize,
    /// The width of its children if it is in the top of a split, and otherwise 0.
    width: u64,
    is_memoised: bool,
}

/// The path is kept on the heap, so no problem is too deep.
pub(super) struct Walker<'a, T: Tree> {
    tree: T,
    goal: WalkGoal,
    claims: Option<Claims<'a>>,
    memo: Option<MemoCursor<'a>>,
    branches: Vec<WalkBranch>,
    choices: Vec<T::Choice>,
    path: Vec<OptionId>,
    /// Whether the node at the end of the path is yet to be opened.
    is_fresh: bool,
    totals: Totals,
}

impl<'a, T: Tree> Walker<'a, T> {
    pub fn new(
        tree: T,
        goal: WalkGoal,
        claims: Option<Claims<'a>>,
        memo: Option<MemoCursor<'a>>,
    ) -> Self {
        Self {
            tree,
            goal,
            claims,
            memo,
            branches: Vec::new(),
            choices: Vec::new(),
            path: Vec::new(),
            is_fresh: true,
            totals: Totals { nodes: 0, solutions: 0 },
        }
    }

    /// The width of the present node, if it is in the top of a split.
    #[inline(always)]
    fn top_width(&self) -> Option<u64> {
        let claims = self.claims.as_ref()?;
        let width = self.branches.last().map_or(1, |branch| branch.width);
        (1..claims.width()).contains(&width).then_some(width)
    }

    /// Opens the present node, and returns how many solutions that shows at once.
    #[inline(always)]
    fn open(&mut self) -> u128 {
        let top_width = self.top_width();
        if self.goal == WalkGoal::Parts && top_width.is_none() {
            return 1;
        }
        let start = self.choices.len();
        match self.tree.open(&mut self.choices) {
            NodeKind::DeadEnd => return 0,
            NodeKind::Solution if top_width.is_none() => return 1,
            NodeKind::Solution => return self.claims.as_mut().is_some_and(Claims::claim).into(),
            NodeKind::Branch => {}
        }
        let end = self.choices.len();
        let mut branch = WalkBranch { start, next: start, end, width: 0, is_memoised: false };
        if let Some(width) = top_width {
            // An engine's order may depend on the parts that this thread has searched.
            self.choices[start..].sort_unstable();
            branch.width = width * (end - start) as u64;
        } else if let Some(memo) = &mut self.memo
            && end - start > 1
        {
            if let Some(count) = memo.enter(&self.path, self.totals) {
                self.choices.truncate(start);
                self.tree.close();
                return count;
            }
            branch.is_memoised = true;
        }
        self.branches.push(branch);
        0
    }

    /// Moves to the next node, if there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        loop {
            let depth = self.branches.len();
            let Some(branch) = self.branches.last_mut() else { return false };
            if self.path.len() == depth {
                self.path.pop();
                self.tree.deselect(self.choices[branch.next - 1]);
            }
            if let Some(claims) = &mut self.claims
                && branch.width >= claims.width()
            {
                while branch.next < branch.end && !claims.claim() {
                    branch.next += 1;
                }
            }
            if branch.next < branch.end {
                self.path.push(self.tree.select(self.choices[branch.next]));
                branch.next += 1;
                return true;
            }
            if let Some(memo) = &mut self.memo
                && branch.is_memoised
            {
                memo.leave(&self.path, self.totals, self.goal == WalkGoal::SplitCount);
            }
            self.choices.truncate(branch.start);
            self.branches.pop();
            self.tree.close();
        }
    }
}

impl<T: Tree> Walk for Walker<'_, T> {
    fn next(&mut self, wanted: u128, budget: &mut Budget) -> Result<WalkEvent, Stop> {
        loop {
            if std::mem::take(&mut self.is_fresh) {
                let found = self.open();
                if found > 0 {
                    self.totals.solutions = self.totals.solutions.saturating_add(found);
                    if self.goal != WalkGoal::SplitCount || self.totals.solutions >= wanted {
                        return Ok(WalkEvent::Arrival);
                    }
                }
            }
            if !self.advance() {
                return Ok(WalkEvent::End);
            }
            self.is_fresh = true;
            self.totals.nodes += 1;
            budget.spend_node()?;
            if self.totals.nodes.is_multiple_of(STRETCH) {
                return Ok(WalkEvent::Pause);
            }
        }
    }

    fn path(&self) -> &[OptionId] {
        &self.path
    }

    fn found(&self) -> u128 {
        self.totals.solutions
    }

    fn nodes(&self) -> u64 {
        self.totals.nodes
    }

    fn fraction(&self) -> f64 {
        self.branches.iter().rev().fold(0.0, |within, branch| {
            let finished = (branch.next - branch.start).saturating_sub(1);
            (finished as f64 + within) / (branch.end - branch.start) as f64
        })
    }
}
