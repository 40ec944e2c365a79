//! Short chains of singles from each guardian of a tridagon, which all rule out one candidate.

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::forcing::proof::inference;
use crate::logic::finders::forcing::tier::Tactics;
use crate::logic::finders::forcing::trace::{EntryId, Trace};
use crate::logic::finders::forcing::tracer::Tracer;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Fact, Inference, Node, Technique, Tridagon};

/// Offers a step for each candidate that all the guardians rule out by a few singles.
pub(super) fn offer(
    open: &OpenCandidates,
    tridagon: &Tridagon,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // With its guardians in one cell, the pattern leaves only those, and a plain chain does the rest.
    if tridagon.guarded_cell().is_some() {
        return Ok(());
    }
    let (mut tracer, mut traces) = (Tracer::new(open), Vec::new());
    for &guardian in &tridagon.guardians {
        let assumed = open.incidence.candidate_index(guardian).is(true);
        traces.push(tracer.follow(open, assumed, Tactics::Dynamic, budget)?);
    }
    for victim in open.all() {
        let ends = traces.iter().map(|trace| trace.find(victim.is(false)));
        let Some(ends) = ends.collect::<Option<Vec<_>>>() else { continue };
        let (mut chains, mut parents) = (Vec::new(), Vec::new());
        for (trace, end) in traces.iter().zip(ends) {
            budget.spend(Effort::steps(end.into()))?;
            copy_proof(&tracer, open, trace, end, &mut chains);
            parents.push(chains.len() - 1);
        }
        // The step takes no rule as a premise.
        if chains.iter().any(|node| matches!(node.rule, Inference::Relation(..))) {
            continue;
        }
        let candidate = open.incidence.candidate(victim);
        let fact = Fact { candidate, holds: false };
        chains.push(Node { fact, rule: Inference::Guardians, parents, depth: 0 });
        let chained = Tridagon { chains, ..tridagon.clone() };
        if (1..=limits::TRIDAGON_SINGLES).contains(&chained.links().count()) {
            finds.offer(super::step(Technique::TridagonChains, chained, vec![candidate]));
        }
    }
    Ok(())
}

/// Appends to `proof` the entry `end` of `trace`, after all that it rests on.
fn copy_proof(
    tracer: &Tracer,
    open: &OpenCandidates,
    trace: &Trace,
    end: EntryId,
    proof: &mut Vec<Node>,
) {
    let parents_of = |entry| trace.parents_of(entry).iter().map(|&parent| usize::from(parent));
    let mut is_needed = vec![false; usize::from(end) + 1];
    is_needed[usize::from(end)] = true;
    for entry in (0..=end).rev() {
        if is_needed[usize::from(entry)] {
            parents_of(entry).for_each(|parent| is_needed[parent] = true);
        }
    }
    let mut moved_to = vec![0; is_needed.len()];
    for entry in (0..=end).filter(|&entry| is_needed[usize::from(entry)]) {
        moved_to[usize::from(entry)] = proof.len();
        proof.push(Node {
            fact: open.incidence.fact(trace.entry(entry).fact),
            rule: inference(tracer, open, trace, entry),
            parents: parents_of(entry).map(|parent| moved_to[parent]).collect(),
            depth: 1,
        });
    }
}
