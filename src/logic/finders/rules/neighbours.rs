//! The steps of a rule that relates too many pairs to be taken whole, such as `non-consecutive`.

use super::relation::Relations;
use super::view::{Setting, View};
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::logic::step::{Basis, Finding, Reason, RuleArgument, Scope, Step, Technique};
use crate::puzzle::RuleNumber;

/// For each cell and each such rule, what the cell leaves for those that the rule ties to it. The
/// cells with the fewest candidates come first.
pub(super) fn steps(setting: Setting, relations: &Relations) -> impl Iterator<Item = Step> {
    let is_wanted = matches!(setting.technique, Technique::Partners | Technique::Contradiction);
    let rules = if is_wanted { &relations.long_rules[..] } else { &[] };
    let position = setting.position;
    let mut cells = Vec::from_iter(position.shape().cells().filter(|_| !rules.is_empty()));
    cells.cold_sort_by_key(|&cell| position.marks()[cell].len());
    cells.into_iter().flat_map(move |cell| {
        rules.iter().filter_map(move |&rule| step(cell, rule, setting, relations))
    })
}

fn step(source: Cell, rule: RuleNumber, setting: Setting, relations: &Relations) -> Option<Step> {
    let basis = Basis::Rule(rule);
    let all = relations.of_cell(source).iter().map(|&at| &relations.all()[at as usize]);
    let mut views = all.filter(|it| it.scope.basis == basis).map(|pair| View::new(pair, setting));
    if setting.technique == Technique::Contradiction {
        return views.find_map(|view| view.contradiction());
    }
    let (mut eliminations, mut used) = (Vec::new(), Vec::new());
    for view in views {
        let Some(kept) = view.narrowed(|it| view.filter(it)) else { continue };
        let mut gone = view.candidates_outside(&kept);
        gone.retain(|it| it.cell != source && !eliminations.contains(it));
        used.extend((!gone.is_empty()).then_some(view));
        eliminations.extend(gone);
    }
    eliminations.first()?;
    let mut cells = Vec::from_iter(eliminations.iter().map(|it| it.cell).chain([source]));
    cells.sort_unstable();
    cells.dedup();
    let finding = Finding::Unused { causes: vec![source], combinations: Vec::new() };
    let argument = RuleArgument { scope: Scope { basis, cells, sum: None }, finding };
    let mut step = Step::new(setting.technique, Vec::new(), Reason::Rule(Box::new(argument)));
    used.iter().for_each(|view| view.support(&mut step));
    Some(Step { eliminations, ..step })
}
