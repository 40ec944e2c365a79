//! Picks a backtracking engine, and holds what its threads share.

use super::Matrix;
use super::bits::Bits;
use super::bulk::Bulk;
use super::cells::DancingCells;
use super::columns::Columns;
use super::links::Links;
use super::memo::{Memo, MemoCursor};
use super::slack::{Masks, Residue, SlackTree};
use super::split::Parts;
use super::walk::{Walk, WalkGoal, Walker};
use crate::base::budget::{Budget, Stop};
use crate::base::engine::Engine;

/// `bits` is the quicker while a node costs it at most this many blocks for each entry that
/// `cells` would move. `docs/cover.md` has the measurements.
const BLOCKS_PER_MOVE: f64 = 10.0;

/// In a long count `bits` goes on in bulk, which `cells` cannot, so a node may cost it more.
const BLOCKS_PER_MOVE_IN_BULK: f64 = 100.0;

/// A count that stops before this many solutions is over too soon to go on in bulk.
const LONG_COUNT: u128 = 10_000;

pub(super) struct Setup<'a> {
    pub engine: Engine,
    columns: Columns<'a>,
    memo: Option<Memo>,
    /// For a problem with multiplicities.
    masks: Option<Masks>,
}

impl<'a> Setup<'a> {
    /// Any engine but `Links`, `Cells` and `Bits` leaves the choice to the problem's shape.
    pub fn new(requested: Engine, matrix: &'a Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        Self::choosing(requested, matrix, BLOCKS_PER_MOVE, budget)
    }

    /// Like [`new`](Self::new), for a count that stops at `limit`.
    pub fn for_count(
        requested: Engine,
        matrix: &'a Matrix,
        limit: Option<u128>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let is_long = limit.is_none_or(|limit| limit >= LONG_COUNT);
        let blocks_per_move = if is_long { BLOCKS_PER_MOVE_IN_BULK } else { BLOCKS_PER_MOVE };
        Self::choosing(requested, matrix, blocks_per_move, budget)
    }

    fn choosing(
        requested: Engine,
        matrix: &'a Matrix,
        blocks_per_move: f64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let columns = Columns::new(matrix);
        if matrix.has_multiplicities() {
            let (memo, masks) =
                (Memo::new(Residue::key_words(matrix)), Masks::new(&columns, budget)?);
            return Ok(Self { engine: Engine::Bits, columns, memo, masks: Some(masks) });
        }
        let engine = match requested {
            Engine::Links | Engine::Cells => {
                return Ok(Self { engine: requested, columns, memo: None, masks: None });
            }
            _ if !Bits::fits(&columns) => Engine::Cells,
            Engine::Bits => Engine::Bits,
            _ if Bits::node_cost(matrix) as f64 <= blocks_per_move * moves(matrix) => Engine::Bits,
            _ => Engine::Cells,
        };
        Ok(Self { engine, memo: Memo::new(columns.count().div_ceil(64)), columns, masks: None })
    }

    /// A walk of the whole tree, or of those `parts` that it is the first to claim.
    pub fn walk<'s>(
        &'s self,
        goal: WalkGoal,
        parts: Option<&'s Parts>,
        budget: &mut Budget,
    ) -> Result<Box<dyn Walk + 's>, Stop> {
        let Self { engine, columns, memo, masks } = self;
        let claims = parts.map(Parts::claims);
        let memo = memo.as_ref().map(|memo| MemoCursor::new(memo, columns));
        if let Some(masks) = masks {
            return Ok(Box::new(Walker::new(
                SlackTree::new(columns, masks),
                goal,
                claims,
                memo,
                None,
            )));
        }
        let bulk = (goal == WalkGoal::Count).then(|| Bulk::new(columns));
        Ok(match engine {
            Engine::Links => {
                Box::new(Walker::new(Links::new(columns.matrix, budget)?, goal, claims, memo, None))
            }
            Engine::Bits => Box::new(Walker::new(Bits::new(columns), goal, claims, memo, bulk)),
            _ => Box::new(Walker::new(
                DancingCells::new(columns.matrix, budget)?,
                goal,
                claims,
                memo,
                None,
            )),
        })
    }
}

/// About how many entries are removed when an average option is selected at the root.
fn moves(matrix: &Matrix) -> f64 {
    let options = matrix.option_count().max(1) as f64;
    let meetings: f64 = matrix.item_sizes().into_iter().map(|size| f64::from(size).powi(2)).sum();
    (meetings / options).min(options) * matrix.entry_count() as f64 / options
}
