//! The search of a grid as a matrix. `Auto` tries singles, then `dict`, then `learning`.

use std::ops::ControlFlow;

use super::crowd::{is_hopeless, place_singles_and_match};
use super::{Engine, Run};
use crate::base::budget::{Budget, Effort, Stop};
use crate::cover::learning::{self, Leads, MAX_REMEMBERED};
use crate::cover::{self, OptionId, dict};
use crate::grid::Marks;
use crate::model::Model;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::encode::Encoding;

/// The work that `dict` gets. It sets up sooner than `learning`, but is slower for each node.
const DICT_TRY: Effort = Effort::nodes(200);

/// Takes each solution, as options of the encoding, and says whether to go on.
pub(super) type CoverVisitor<'a> = dyn FnMut(&Encoding, &[OptionId]) -> ControlFlow<()> + 'a;

/// The matrix of what singles leave open, unless they or a matching show that there is no solution.
pub(super) fn reduce(
    rules: &Rules,
    model: &Model,
    mut marks: Marks,
    budget: &mut Budget,
) -> Result<Option<Encoding>, Stop> {
    let placed = place_singles_and_match(model, &mut marks);
    placed.map(|placed| Encoding::of_remainder(rules, model, placed, &marks, budget)).transpose()
}

impl Run {
    /// Hands each solution to `visit`, until that breaks. An engine that was asked for by name gets
    /// the whole matrix, and no help but the test for a crowd.
    pub(super) fn visit_covers(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut CoverVisitor,
    ) -> Result<(), Stop> {
        if !matches!(self.engine, Engine::Auto | Engine::Simd) {
            self.stats.note(self.engine);
            if is_hopeless(puzzle.model(), puzzle.candidates()) {
                return Ok(());
            }
            let encoding = Encoding::whole(puzzle, &mut self.budget)?;
            return cover::search(self.engine, encoding.matrix(), &mut self.budget, &mut |cover| {
                visit(&encoding, cover)
            });
        }
        self.stats.note(Engine::Dict);
        let Some(encoding) =
            reduce(puzzle.rules(), puzzle.model(), puzzle.candidates(), &mut self.budget)?
        else {
            return Ok(());
        };
        if encoding.matrix().item_count() == 0 {
            _ = visit(&encoding, &[]);
            return Ok(());
        }
        self.hand_over(&encoding, visit)
    }

    /// `dict` goes on until its nodes are spent, or it has found as many solutions as `learning`
    /// can be told to leave out.
    fn hand_over(&mut self, encoding: &Encoding, visit: &mut CoverVisitor) -> Result<(), Stop> {
        let mut found = Vec::new();
        let by_dict = self.budget.within(DICT_TRY, |budget| {
            dict::search(encoding.matrix(), budget, &mut |cover| {
                visit(encoding, cover)?;
                found.push(cover.to_vec());
                if found.len() < MAX_REMEMBERED {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        })?;
        if by_dict.is_some() && found.len() < MAX_REMEMBERED {
            return Ok(());
        }
        let leads = Leads { found: &found, likely: found.last().map_or(&[], Vec::as_slice) };
        self.learn(leads, encoding, visit)
    }

    pub(super) fn learn(
        &mut self,
        leads: Leads,
        encoding: &Encoding,
        visit: &mut CoverVisitor,
    ) -> Result<(), Stop> {
        self.stats.note(Engine::Learning);
        learning::search_from(leads, encoding.matrix(), &mut self.budget, &mut |cover| {
            visit(encoding, cover)
        })
    }
}
