//! Picks the results of a split that fit in one step.

use super::survey::{Needs, Survey};
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::logic::finders::forcing::spend;
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;

/// A case split, without its lines.
pub(super) struct Plan {
    pub item: ItemIndex,
    pub impossible: Vec<CandidateIndex>,
    /// The other cases, unless the step draws nothing from them.
    pub possible: Vec<CandidateIndex>,
    /// What all of those lead to.
    pub agreed: Vec<FactIndex>,
    /// The inferences of all the cases.
    pub inferences: usize,
}

impl Plan {
    /// All that `survey` gives with at `most` so many inferences, if that is anything.
    pub fn of(
        open: &OpenCandidates,
        survey: &Survey,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut refutations = survey.impossible.clone();
        refutations.cold_sort_by_key(|&(_, size)| size);
        // If every case fails there is no solution, and the last may as well stand.
        refutations.truncate(open.slots(survey.item).len() - 1);
        let (mut impossible, mut inferences) = (Vec::new(), 0);
        for (case, size) in refutations {
            if inferences + size <= most {
                impossible.push(case);
                inferences += size;
            }
        }

        impossible.cold_sort();

        let mut chosen = Vec::new();
        if impossible.len() == survey.impossible.len() && !survey.agreed.is_empty() {
            chosen = sharing_most(survey, most - inferences, budget)?;
            drop_needless(open, &mut chosen);
        }
        let mut used = vec![Needs::new(); survey.possible.len()];
        chosen.iter().for_each(|(_, needs)| add(&mut used, needs));
        inferences += used.iter().map(Needs::len).sum::<usize>();
        let possible = if chosen.is_empty() { Vec::new() } else { survey.possible.clone() };
        let agreed = Vec::from_iter(chosen.iter().map(|(fact, _)| *fact));
        let has_conclusion = !impossible.is_empty() || !agreed.is_empty();
        Ok(has_conclusion.then_some(Self {
            item: survey.item,
            impossible,
            possible,
            agreed,
            inferences,
        }))
    }

    pub fn conclusions(&self) -> Vec<FactIndex> {
        let denials = self.impossible.iter().map(|case| case.is(false));
        denials.chain(self.agreed.iter().copied()).collect()
    }
}

type Agreed = (FactIndex, Vec<Needs>);

/// Takes agreed facts while there is `room` for their inferences, each time the one that adds fewest.
fn sharing_most<'a>(
    survey: &'a Survey,
    mut room: usize,
    budget: &mut Budget,
) -> Result<Vec<&'a Agreed>, Stop> {
    let (mut used, mut chosen) = (vec![Needs::new(); survey.possible.len()], Vec::new());
    let mut waiting = Vec::from_iter(&survey.agreed);
    loop {
        spend(budget, waiting.len())?;
        let mut cheapest: Option<(usize, &Agreed)> = None;
        waiting.retain(|&agreed| {
            let Some(cost) = added(&used, &agreed.1).filter(|&cost| cost <= room) else {
                return false;
            };
            if cost == 0 {
                chosen.push(agreed);
            } else if cheapest.is_none_or(|(least, _)| cost < least) {
                cheapest = Some((cost, agreed));
            }
            cost > 0
        });
        // The next round finds that it costs nothing more, and takes it.
        let Some((cost, (_, needs))) = cheapest else { return Ok(chosen) };
        add(&mut used, needs);
        room -= cost;
    }
}

/// How many of `needs` are not yet `used`, unless some case would grow too long.
fn added(used: &[Needs], needs: &[Needs]) -> Option<usize> {
    let of_case = |(used, needs): (&Needs, &Needs)| {
        let more = needs.iter().filter(|it| !used.contains(it)).count();
        (used.len() + more <= limits::CASE_INFERENCES).then_some(more)
    };
    used.iter().zip(needs).map(of_case).sum()
}

fn add(used: &mut [Needs], needs: &[Needs]) {
    for (used, needs) in used.iter_mut().zip(needs) {
        for told in needs {
            if !used.contains(told) {
                used.push(*told);
            }
        }
    }
}

/// Puts the placements first, and leaves out whatever one of them settles anyway.
fn drop_needless(open: &OpenCandidates, chosen: &mut Vec<&Agreed>) {
    chosen.cold_sort_by_key(|(fact, _)| (!fact.holds(), fact.index()));
    let mut after = open.clone();
    chosen.retain(|(fact, _)| {
        let is_open = after.has(fact.candidate());
        if is_open && fact.holds() {
            after.place(fact.candidate());
        }
        is_open
    });
}
