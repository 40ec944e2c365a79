//! Short chains of singles from each guardian of a tridagon, which all rule out one candidate.

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::Candidate;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::{CandidateIndex, ItemIndex};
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
    let cases = tridagon.guardians.iter().map(|&guardian| Case::follow(open, guardian, budget));
    let cases: Vec<Case> = cases.collect::<Result<_, _>>()?;
    for victim in open.all() {
        let ends = cases.iter().map(|case| case.ruled_out[victim.index()]);
        let Some(ends) = ends.collect::<Option<Vec<_>>>() else { continue };
        let (mut chains, mut parents) = (Vec::new(), Vec::new());
        for (case, end) in cases.iter().zip(ends) {
            budget.spend(Effort::steps(end as u64))?;
            case.copy_proof(end, &mut chains);
            parents.push(chains.len() - 1);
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

/// What follows by singles from one guardian, nearest first, up to any contradiction.
struct Case<'a> {
    open: &'a OpenCandidates,
    nodes: Vec<Node>,
    /// For each candidate, the node that rules it out.
    ruled_out: Vec<Option<usize>>,
    is_placed: Vec<bool>,
}

impl<'a> Case<'a> {
    fn follow(
        open: &'a OpenCandidates,
        guardian: Candidate,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (incidence, count) = (&open.incidence, open.incidence.candidate_count());
        let (ruled_out, is_placed) = (vec![None; count], vec![false; count]);
        let mut case = Self { open, nodes: Vec::new(), ruled_out, is_placed };
        case.add(incidence.candidate_index(guardian), true, Inference::Assumed, Vec::new());
        let mut next = 0;
        while let Some(&Node { fact, .. }) = case.nodes.get(next) {
            let candidate = incidence.candidate_index(fact.candidate);
            for spot in incidence.spots(candidate).all() {
                budget.spend(Effort::steps(incidence.digit_count as u64))?;
                let is_possible = match fact.holds {
                    true => case.exclude_rivals(candidate, spot.item, next),
                    false => case.place_last(spot.item),
                };
                if !is_possible {
                    return Ok(case);
                }
            }
            next += 1;
        }
        Ok(case)
    }

    /// Rules out the rest of `item`, as the node `parent` says that `placed` is true. Returns whether
    /// that is possible.
    fn exclude_rivals(&mut self, placed: CandidateIndex, item: ItemIndex, parent: usize) -> bool {
        let open = self.open;
        for rival in open.candidates(item).filter(|&it| it != placed) {
            if self.is_placed[rival.index()] {
                return false;
            }
            if self.ruled_out[rival.index()].is_none() {
                let rule = Inference::Excluded(Some(open.incidence.item(item)));
                self.add(rival, false, rule, vec![parent]);
            }
        }
        true
    }

    /// Places the last candidate of `item`, if it has just one. Returns whether it has any.
    fn place_last(&mut self, item: ItemIndex) -> bool {
        let open = self.open;
        let mut left = open.candidates(item).filter(|it| self.ruled_out[it.index()].is_none());
        let (Some(first), second) = (left.next(), left.next()) else { return false };
        drop(left);
        if second.is_none() && !self.is_placed[first.index()] {
            let parents = open.candidates(item).filter_map(|it| self.ruled_out[it.index()]);
            let parents = parents.collect();
            self.add(first, true, Inference::Last(open.incidence.item(item)), parents);
        }
        true
    }

    fn add(
        &mut self,
        candidate: CandidateIndex,
        holds: bool,
        rule: Inference,
        parents: Vec<usize>,
    ) {
        match holds {
            true => self.is_placed[candidate.index()] = true,
            false => self.ruled_out[candidate.index()] = Some(self.nodes.len()),
        }
        let fact = self.open.incidence.fact(candidate.is(holds));
        self.nodes.push(Node { fact, rule, parents, depth: 1 });
    }

    /// Appends to `proof` the node `end`, after all that it rests on.
    fn copy_proof(&self, end: usize, proof: &mut Vec<Node>) {
        let mut is_needed = vec![false; end + 1];
        is_needed[end] = true;
        for at in (0..=end).rev() {
            if is_needed[at] {
                self.nodes[at].parents.iter().for_each(|&parent| is_needed[parent] = true);
            }
        }
        let mut moved_to = vec![0; end + 1];
        for at in (0..=end).filter(|&at| is_needed[at]) {
            moved_to[at] = proof.len();
            let parents = self.nodes[at].parents.iter().map(|&parent| moved_to[parent]).collect();
            proof.push(Node { parents, ..self.nodes[at].clone() });
        }
    }
}
