//! Depth-first search of any [`Tree`], one event at a time.

use super::OptionId;
use super::bulk::Bulk;
use super::memo::MemoCursor;
use super::split::Claims;
use super::tree::{NodeKind, Tree};
use super::workload::Workload;
use crate::base::budget::{Budget, Stop};
use crate::base::count::Count;

/// A walk pauses after this many nodes.
const STRETCH: u64 = 4096;

/// What a walk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WalkGoal {
    /// To arrive at each solution.
    Solutions,
    /// To count them.
    Count,
    /// To arrive at each part of a split, and leave its search to the caller.
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WalkEvent {
    /// The path is a solution or a part, or a count has reached its limit.
    Arrival,
    /// A chance to report progress, or to do other work.
    Pause,
    End,
}

/// A search that can be taken up where it left off.
pub(super) trait Walk {
    /// Walks on. A count arrives only once it reaches its `limit`, and must then be left.
    fn next(&mut self, limit: Option<u128>, budget: &mut Budget) -> Result<WalkEvent, Stop>;

    /// The selected options.
    fn path(&self) -> &[OptionId];

    /// The solutions so far, or the largest `u128` if there are more.
    fn found(&self) -> u128;

    /// The solutions so far.
    fn count(&self) -> Count;

    /// The work so far. A node that was counted in bulk is only a fraction of one.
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

/// A subtree on the path that the memo did not know.
struct Entered {
    /// The solutions of the enclosing subtree, and the work, before this one.
    solutions: Count,
    work: Workload,
    is_walked: bool,
}

/// The path is kept on the heap, so no problem is too deep.
pub(super) struct Walker<'a, T: Tree> {
    tree: T,
    goal: WalkGoal,
    claims: Option<Claims<'a>>,
    memo: Option<MemoCursor<'a>>,
    bulk: Option<Bulk<'a>>,
    branches: Vec<WalkBranch>,
    entered: Vec<Entered>,
    choices: Vec<T::Choice>,
    path: Vec<OptionId>,
    /// Whether the node at the end of the path is yet to be opened.
    is_fresh: bool,
    /// The solutions so far in the last subtree that was entered. A total is large long before
    /// most subtrees are, so this keeps the arithmetic short.
    solutions: Count,
    found: u128,
    work: Workload,
    next_pause: u64,
}

impl<'a, T: Tree> Walker<'a, T> {
    pub fn new(
        tree: T,
        goal: WalkGoal,
        claims: Option<Claims<'a>>,
        memo: Option<MemoCursor<'a>>,
        bulk: Option<Bulk<'a>>,
    ) -> Self {
        Self {
            tree,
            goal,
            claims,
            memo,
            bulk,
            branches: Vec::new(),
            entered: Vec::new(),
            choices: Vec::new(),
            path: Vec::new(),
            is_fresh: true,
            solutions: Count::default(),
            found: 0,
            work: Workload::default(),
            next_pause: STRETCH,
        }
    }

    /// The width of the present node, if it is in the top of a split.
    #[inline(always)]
    fn top_width(&self) -> Option<u64> {
        let claims = self.claims.as_ref()?;
        let width = self.branches.last().map_or(1, |branch| branch.width);
        (1..claims.width()).contains(&width).then_some(width)
    }

    /// Opens the present node, and says whether that shows any solutions at once.
    #[inline(always)]
    fn open(&mut self, limit: Option<u128>, budget: &mut Budget) -> Result<bool, Stop> {
        let top_width = self.top_width();
        if self.goal == WalkGoal::Parts && top_width.is_none() {
            return Ok(true);
        }
        let start = self.choices.len();
        match self.tree.open(&mut self.choices) {
            NodeKind::DeadEnd => return Ok(false),
            NodeKind::Solution => {
                let is_ours =
                    top_width.is_none() || self.claims.as_mut().is_some_and(Claims::claim);
                return Ok(self.add(&u64::from(is_ours).into()));
            }
            NodeKind::Branch => {}
        }
        let end = self.choices.len();
        let mut branch = WalkBranch { start, next: start, end, width: 0, is_memoised: false };
        let mut has_found = false;
        if let Some(width) = top_width {
            // An engine's order may depend on the parts that this thread has searched.
            self.choices[start..].sort_unstable();
            branch.width = width * (end - start) as u64;
        } else if let Some(memo) = &mut self.memo
            && end - start > 1
        {
            if let Some(known) = memo.enter(&self.path, &self.tree) {
                self.choices.truncate(start);
                self.tree.close();
                self.work.add(Workload { size: known.size, cost: 0 });
                return Ok(self.add(&known.solutions));
            }
            branch.is_memoised = true;
            if let Some(solutions) = self.enter(limit, budget)? {
                has_found = self.add(&solutions.into());
                branch.next = end;
            }
        }
        self.branches.push(branch);
        Ok(has_found)
    }

    /// Adds `solutions`, and says whether there are any.
    #[inline(always)]
    fn add(&mut self, solutions: &Count) -> bool {
        let found = solutions.saturated();
        self.solutions.add(solutions);
        self.found = self.found.saturating_add(found);
        found > 0
    }

    /// Starts on a subtree that is new to the memo. Returns its solutions if it is counted in bulk.
    #[inline(always)]
    fn enter(&mut self, limit: Option<u128>, budget: &mut Budget) -> Result<Option<u64>, Stop> {
        let mut counted = None;
        let work = self.work;
        if let Some(bulk) = &mut self.bulk {
            let wanted = limit.map_or(u128::MAX, |limit| limit.saturating_sub(self.found));
            counted = bulk.count(&self.tree, self.path.len(), wanted, &mut self.work, budget)?;
        }
        let solutions = std::mem::take(&mut self.solutions);
        self.entered.push(Entered { solutions, work, is_walked: counted.is_none() });
        Ok(counted)
    }

    /// Ends the last subtree that was entered.
    #[inline(always)]
    fn leave(&mut self) {
        let (Some(memo), Some(before)) = (&mut self.memo, self.entered.pop()) else { return };
        let work = self.work.since(before.work);
        memo.leave(&self.path, &self.tree, &self.solutions, work, self.goal == WalkGoal::Count);
        self.solutions.add(&before.solutions);
        if let Some(bulk) = &mut self.bulk
            && before.is_walked
        {
            bulk.note_walked(self.path.len(), work);
        }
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
            self.choices.truncate(branch.start);
            if branch.is_memoised {
                self.leave();
            }
            self.branches.pop();
            self.tree.close();
        }
    }
}

impl<T: Tree> Walk for Walker<'_, T> {
    fn next(&mut self, limit: Option<u128>, budget: &mut Budget) -> Result<WalkEvent, Stop> {
        loop {
            if std::mem::take(&mut self.is_fresh)
                && self.open(limit, budget)?
                && (self.goal != WalkGoal::Count || limit.is_some_and(|limit| self.found >= limit))
            {
                return Ok(WalkEvent::Arrival);
            }
            if !self.advance() {
                return Ok(WalkEvent::End);
            }
            self.is_fresh = true;
            self.work.add(Workload::NODE);
            budget.spend_node()?;
            if self.work.cost >= self.next_pause {
                self.next_pause = self.work.cost + STRETCH;
                return Ok(WalkEvent::Pause);
            }
        }
    }

    fn path(&self) -> &[OptionId] {
        &self.path
    }

    fn found(&self) -> u128 {
        self.found
    }

    fn count(&self) -> Count {
        let mut count = self.solutions.clone();
        self.entered.iter().for_each(|outer| count.add(&outer.solutions));
        count
    }

    fn nodes(&self) -> u64 {
        self.work.cost
    }

    fn fraction(&self) -> f64 {
        self.branches.iter().rev().fold(0.0, |within, branch| {
            let finished = (branch.next - branch.start).saturating_sub(1);
            (finished as f64 + within) / (branch.end - branch.start) as f64
        })
    }
}
