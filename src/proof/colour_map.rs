//! Checks the `colouring` of a step: its colours, and what they imply.

use std::collections::{HashMap, HashSet};

use super::exhibit::Exhibit;
use super::state::CheckerState;
use super::stated::StatedColouring;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;

/// The steps of effort for one look-up in a table.
const STEPS_PER_LOOK_UP: usize = 20;

/// The first field of `map` that is wrong.
pub(super) fn wrong_field(
    map: &StatedColouring,
    exhibit: &Exhibit,
    budget: &mut Budget,
) -> Result<Option<&'static str>, Stop> {
    let StatedColouring { colours, direct, closure, false_colours } = map;
    let state = exhibit.state;
    let mut pay =
        |look_ups: usize| budget.spend(Effort::steps((look_ups * STEPS_PER_LOOK_UP) as u64));

    let mut colour_of = HashMap::new();
    for (colour, members) in colours.iter().enumerate() {
        let mut is_new =
            |member| state.is_open(member) && colour_of.insert(member, colour).is_none();
        if members.is_empty() || !members.iter().all(|&member| is_new(member)) {
            return Ok(Some("colours"));
        }
    }
    // An excerpt shows the map as it was found, with pairs that the steps left out had made.
    let is_cluster = |colour: usize| {
        let size = colours[colour].len() + colours[colour ^ 1].len();
        exhibit.is_excerpt || joined(colours[colour][0], &colour_of, state) == size
    };
    if !(0..colours.len()).step_by(2).all(is_cluster) {
        return Ok(Some("colours"));
    }

    let mut implied: Vec<Vec<u32>> = vec![Vec::new(); colours.len()];
    for &[p, q] in direct {
        let (ours, theirs) = (&colours[p as usize], &colours[q as usize ^ 1]);
        pay(ours.len() * theirs.len())?;
        // The map shows every implication, and the step takes only the rules of those that it uses.
        let has_rival = |&one| theirs.iter().any(|&other| state.are_rivals_by_any_rule(one, other));
        if !ours.iter().any(has_rival) {
            return Ok(Some("direct"));
        }
        implied[p as usize].push(q);
    }

    let mut stated = closure.clone();
    stated.cold_sort();
    let (mut stated, mut found_false) = (&stated[..], Vec::new());
    for colour in 0..colours.len() as u32 {
        let (mut reached, mut pending) = (HashSet::new(), vec![colour]);
        while let Some(next) = pending.pop() {
            pay(1 + implied[next as usize].len())?;
            pending.extend(implied[next as usize].iter().filter(|&&it| reached.insert(it)));
        }
        let row;
        (row, stated) = stated.split_at(stated.partition_point(|&[p, _]| p == colour));
        if reached != row.iter().map(|&[_, q]| q).collect() {
            return Ok(Some("closure"));
        }
        if reached.iter().any(|it| it ^ 1 == colour || reached.contains(&(it ^ 1))) {
            found_false.push(colour);
        }
    }
    let mut stated_false = false_colours.clone();
    stated_false.cold_sort();
    Ok((stated_false != found_false).then_some("false"))
}

/// How many candidates are joined to `first` by conjugate pairs of opposite colours.
fn joined(first: Candidate, colour_of: &HashMap<Candidate, usize>, state: &CheckerState) -> usize {
    let (mut reached, mut pending) = (HashSet::from([first]), vec![first]);
    while let Some(member) = pending.pop() {
        for item in state.model().items_of(member) {
            let mut others = state.options(item).filter(|&other| other != member);
            if let (Some(other), None) = (others.next(), others.next())
                && colour_of.get(&other) == Some(&(colour_of[&member] ^ 1))
                && reached.insert(other)
            {
                pending.push(other);
            }
        }
    }
    reached.len()
}
