//! The changes that a setter makes to a draft in the workbench.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::game::{candidate, cell};
use crate::grid::Cell;
use crate::puzzle::record::Record;
use crate::puzzle::rules::drawable::Drawable;
use crate::puzzle::{Rule, Rules};
use crate::write::fpuzzles::erase_drawings_of;

/// Any of these changes may be left out.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Edit {
    /// The cells that lose their givens, and the candidates that become givens.
    blank: Vec<usize>,
    give: Vec<usize>,
    /// The rules that go and that come, as text.
    remove: Vec<String>,
    add: Vec<String>,
    /// A kind of clue, its numbers as they were typed, and the cells on which it is drawn, in order.
    draw: Option<(String, String, Vec<usize>)>,
    title: Option<String>,
    author: Option<String>,
}

impl Edit {
    pub fn applied_to(self, draft: &Record) -> Result<Record, String> {
        let (puzzle, shape) = (draft.puzzle(), draft.puzzle().shape());
        if puzzle.marks().is_some() && !(self.blank.is_empty() && self.give.is_empty()) {
            // A given strikes out marks, and to blank it would not bring them back.
            return Err(
                "pencil marks are part of this puzzle, so its givens cannot be changed here".into(),
            );
        }
        let mut givens = puzzle.givens().clone();
        for place in self.blank {
            givens.set(cell(place, shape)?, None);
        }
        for number in self.give {
            let given = candidate(number, shape)?;
            givens.set(given.cell, Some(given.digit));
        }

        let mut added = Vec::<Rule>::new();
        for text in &self.add {
            added.push(text.parse().map_err(|error| format!("{error}"))?);
        }
        if let Some((kind, numbers, places)) = self.draw {
            let cells: Result<Vec<Cell>, _> =
                places.into_iter().map(|it| cell(it, shape)).collect();
            let drawable = Drawable::named(&kind).ok().flatten();
            let drawable = drawable.ok_or_else(|| format!("{kind:?} cannot be drawn"))?;
            added.push(drawable.by_hand(&numbers, &cells?, shape).map_err(|it| it.to_string())?);
        }
        // A clue of the same kind in the same place is a correction, as new regions are.
        let is_replaced = |old: &Rule| {
            let place = |rule: &Rule| {
                (rule.name(), BTreeSet::from_iter(rule.cells().to_vec()), rule.line())
            };
            let is_clue = old.label().is_none() && old.look().sign().is_some();
            added.iter().any(|new| new == old || is_clue && place(new) == place(old))
        };
        let (removed, mut rules): (Vec<_>, Vec<_>) = (puzzle.rules().iter().cloned())
            .partition(|rule| self.remove.contains(&rule.to_string()) || is_replaced(rule));
        rules.extend(added);

        let rules = Rules::new(shape, rules).map_err(|error| error.to_string())?;
        let result = puzzle.clone().with_rules(rules).map_err(|error| error.to_string())?;
        let result = result.limited_to(givens, &puzzle.bare_marks());
        // The wording stays, since a clue is often rubbed out only to be drawn again. Where it is known
        // which kinds it explains, the board and a link leave it out for as long as one is missing.
        let mut record = draft.revised(&result);
        record.set_rating(None);
        let extras = record.extras_mut();
        erase_drawings_of(&removed, result.rules(), extras);
        for (label, text) in [(&mut extras.name, self.title), (&mut extras.author, self.author)] {
            if let Some(text) = text {
                *label = Some(text).filter(|text| !text.trim().is_empty());
            }
        }
        Ok(record)
    }
}
