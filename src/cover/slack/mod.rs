//! The search for problems with multiplicities, after Knuth's Algorithm M (TAOCP 7.2.2.1).
//!
//! An item that *needs* n more options, and has l *live* ones, has a *slack* of l − n. The search
//! takes the item with the least slack, and branches on which of its options is the first to be
//! chosen. The earlier ones are struck out, so no solution is met twice. An item that needs nothing
//! has one more branch, in which none of its options is chosen.
//!
//! [`Residue`] is what is left of a problem. [`cheapest`](super::cheapest) searches that too.

mod residue;
#[cfg(test)]
mod tests;

pub(super) use residue::{Mark, Masks, Prospect, Residue};

use super::columns::Columns;
use super::tree::{NodeKind, Tree};
use super::walk::{Walk, WalkEvent, WalkGoal, Walker};
use super::{ItemId, Matrix, OptionId, Visitor};
use crate::base::budget::{Budget, Stop};

/// Stands on a path where an item got none of the options on offer.
/// It sorts after every real one.
pub(super) const NO_OPTION: OptionId = OptionId::LAST;

/// An item is opened again for each option that it takes, and the choices of each time are kept. So
/// one with more room than this offers only this many, and then one branch for all the rest.
const WIDEST: usize = 256;

/// An item that has been opened.
#[derive(Clone, Copy)]
struct OpenItem {
    item: ItemId,
    before: Mark,
    /// The first of its options that [`NO_OPTION`] leaves live, if any.
    rest: OptionId,
}

pub(super) struct SlackTree<'a> {
    residue: Residue<'a>,
    open: Vec<OpenItem>,
}

impl<'a> SlackTree<'a> {
    pub fn new(columns: &'a Columns<'a>, masks: &'a Masks) -> Self {
        Self { residue: Residue::new(columns, masks), open: Vec::new() }
    }
}

impl Tree for SlackTree<'_> {
    type Choice = OptionId;

    fn open(&mut self, choices: &mut Vec<OptionId>) -> NodeKind {
        match self.residue.prospect() {
            Prospect::Settled => NodeKind::Solution,
            Prospect::Hopeless => NodeKind::DeadEnd,
            Prospect::Open { item, slack } => {
                let ways = self.residue.live_options_of(item).chain([NO_OPTION]);
                let mut ways = ways.take(slack as usize + 1);
                let (_, room) = self.residue.need_and_room(item.index());
                let offered = if room as usize > WIDEST { WIDEST } else { usize::MAX };
                choices.extend(ways.by_ref().take(offered));
                let rest = ways.next().inspect(|_| choices.push(NO_OPTION)).unwrap_or(NO_OPTION);
                self.open.push(OpenItem { item, before: self.residue.mark(), rest });
                NodeKind::Branch
            }
        }
    }

    fn close(&mut self) {
        self.open.pop();
    }

    fn select(&mut self, choice: OptionId) -> OptionId {
        let OpenItem { item, rest, .. } = self.open[self.open.len() - 1];
        self.residue.strike_before(item, choice.min(rest));
        if choice != NO_OPTION {
            self.residue.take(choice);
        }
        choice
    }

    fn deselect(&mut self, _: OptionId) {
        self.residue.undo(self.open[self.open.len() - 1].before);
    }

    fn update_key(&self, key: &mut [u64], _: &[OptionId], _: &Columns) {
        self.residue.write_key(key);
    }
}

/// The number of solutions of a `matrix` that is too small to be worth a memo.
pub(super) fn count(matrix: &Matrix, budget: &mut Budget) -> Result<u64, Stop> {
    let columns = Columns::new(matrix);
    let masks = Masks::new(&columns, budget)?;
    let mut walk = Walker::new(SlackTree::new(&columns, &masks), WalkGoal::Count, None, None, None);
    while walk.next(None, budget)? != WalkEvent::End {}
    Ok(walk.found() as u64)
}

/// `visit`, for paths on which [`NO_OPTION`] may stand.
pub(super) fn with_real_options<'v>(visit: &'v mut Visitor) -> Box<Visitor<'v>> {
    let mut options = Vec::new();
    Box::new(move |path| {
        options.clear();
        options.extend(path.iter().filter(|&&option| option != NO_OPTION));
        visit(&options)
    })
}
