//! Turns a lead into a step, with its proof line by line.

use super::trace::{Cause, EntryId, Trace};
use super::tracer::Tracer;
use super::{Halt, Lead, Split, Tier};
use crate::grid::Item;
use crate::logic::graph;
use crate::logic::index::{FactIndex, ItemIndex};
use crate::logic::open::OpenCandidates;
use crate::search::Budget;
use crate::step::{Difficulty, Inference, Node, Reason, Step};

/// The step that `lead` gives on `open`, unless later steps have spoilt its proof, or made it
/// harder than `ceiling`.
pub(super) fn step(
    open: &OpenCandidates,
    tier: Tier,
    lead: Lead,
    ceiling: Difficulty,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Option<Step>, Halt> {
    let Lead { split, conclusion, .. } = lead;
    let assumptions: Vec<_> = match split {
        Split::Opposite => vec![!conclusion],
        Split::Candidate(candidate) => vec![candidate.is(true), candidate.is(false)],
        Split::Item(item) => open.candidates(item).map(|each| each.is(true)).collect(),
    };
    let is_open = |fact: &FactIndex| open.has(fact.candidate());
    if assumptions.is_empty() || !is_open(&conclusion) || !assumptions.iter().all(is_open) {
        return Ok(None);
    }

    let mut writer = ProofWriter { top: open, nodes: Vec::new(), scope: Vec::new(), budget };
    let (mut size, mut parents) = (0, Vec::new());
    for assumed in assumptions {
        let mut trace = tracer.follow(open, assumed, tier.tactics, writer.budget)?;
        let targets = match (split, trace.clash, trace.find(conclusion)) {
            (Split::Opposite, Some(clash), _) => {
                size += tracer.size_of_clash(open, &mut trace, clash, writer.budget)?;
                clash.to_vec()
            }
            (Split::Candidate(_) | Split::Item(_), _, Some(entry)) => {
                size += tracer.size(open, &mut trace, entry, writer.budget)?;
                vec![entry]
            }
            _ => return Ok(None),
        };
        parents.extend(writer.branch(tracer, open, trace, &targets, 1)?);
    }
    let difficulty = graph::difficulty(tier.base(), size as usize);
    if difficulty > ceiling {
        return Ok(None);
    }

    let (rule, item) = match split {
        Split::Opposite => (Inference::Refuted, None),
        Split::Candidate(_) => (Inference::Cases(None), None),
        Split::Item(item) => (Inference::Cases(Some(open.incidence.item(item))), Some(item)),
    };
    writer.line(conclusion, rule, parents, 0);
    let technique = tier.technique(&open.incidence, item);
    let mut step = Step::new(technique, premises(&writer.nodes), Reason::Forcing(writer.nodes));
    let list = if conclusion.holds() { &mut step.placements } else { &mut step.eliminations };
    list.push(open.incidence.candidate(conclusion.candidate()));
    Ok(Some(Step { difficulty: Some(difficulty), ..step }))
}

fn premises(nodes: &[Node]) -> Vec<Item> {
    let of_node = nodes.iter().flat_map(|node| match &node.rule {
        Inference::Last(item) | Inference::Cases(Some(item)) => std::slice::from_ref(item),
        Inference::Pattern(cover) => &cover.base,
        _ => &[],
    });
    of_node.copied().collect()
}

struct ProofWriter<'a> {
    /// The candidates before any assumption.
    top: &'a OpenCandidates,
    nodes: Vec<Node>,
    /// The facts of the branches that are open, with their lines.
    scope: Vec<(FactIndex, usize)>,
    budget: &'a mut Budget,
}

impl ProofWriter<'_> {
    fn line(&mut self, fact: FactIndex, rule: Inference, parents: Vec<usize>, depth: usize) {
        self.scope.push((fact, self.nodes.len()));
        self.nodes.push(Node { fact: self.top.incidence.fact(fact), rule, parents, depth });
    }

    fn lines_of(&self, facts: impl Iterator<Item = FactIndex>) -> Vec<usize> {
        let line_of =
            |fact| self.scope.iter().rfind(|(known, _)| *known == fact).map(|&(_, line)| line);
        facts.filter_map(line_of).collect()
    }

    /// The lines that rule out the candidates of `items`, other than those that are `spared`.
    fn lines_against(&self, items: &[ItemIndex], spared: impl Fn(FactIndex) -> bool) -> Vec<usize> {
        let denials =
            items.iter().flat_map(|&item| self.top.candidates(item)).map(|each| each.is(false));
        self.lines_of(denials.filter(|&denial| !spared(denial)))
    }

    /// Writes the part of `trace` that leads to `targets`, and returns their lines.
    fn branch(
        &mut self,
        tracer: &mut Tracer,
        base: &OpenCandidates,
        mut trace: Box<Trace>,
        targets: &[EntryId],
        depth: usize,
    ) -> Result<Vec<usize>, Halt> {
        let (incidence, outside) = (&*base.incidence, self.scope.len());
        let mut entries = tracer.ancestors(base, &mut trace, targets, self.budget)?;
        // A branch opens with its assumption, even if that turns out not to matter.
        if entries.last() != Some(&0) {
            entries.push(0);
        }
        for entry in entries.into_iter().rev() {
            let fact = trace.entry(entry).fact;
            let (rule, parents) = match trace.entry(entry).cause {
                Cause::Assumed => (Inference::Assumed, Vec::new()),
                Cause::Excluded(item) => {
                    let parents =
                        trace.parents_of(entry).iter().map(|&parent| trace.entry(parent).fact);
                    (Inference::Excluded(incidence.item(item)), self.lines_of(parents))
                }
                Cause::Last(item) => (
                    Inference::Last(incidence.item(item)),
                    self.lines_against(&[item], |denial| denial == !fact),
                ),
                Cause::Pattern(at) => {
                    let pattern = &trace.patterns[usize::from(at)];
                    let is_inside =
                        |denial: FactIndex| incidence.covers(denial.candidate(), &pattern.cover);
                    (
                        Inference::Pattern(pattern.to_cover(incidence)),
                        self.lines_against(&pattern.base, is_inside),
                    )
                }
                Cause::Nested(round) => {
                    let round = trace.rounds[usize::from(round)];
                    let (nested, clash) =
                        tracer.refute_again(base, &trace, entry, round, self.budget)?;
                    let (open, inner) = tracer.nest();
                    (Inference::Refuted, self.branch(inner, open, nested, &clash, depth + 1)?)
                }
            };
            self.line(fact, rule, parents, depth);
        }
        let lines = self.lines_of(targets.iter().map(|&target| trace.entry(target).fact));
        self.scope.truncate(outside);
        tracer.recycle(trace);
        Ok(lines)
    }
}
