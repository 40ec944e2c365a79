//! Turns a lead or a tree of cases into a step, with its proof line by line.

use super::trace::{Cause, EntryId, Trace};
use super::tracer::Tracer;
use super::{Halt, Lead, Split, Tier};
use crate::base::budget::Budget;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Item};
use crate::logic::finders::index::{FactIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::finders::{Ladder, graph};
use crate::logic::step::{Basis, Difficulty, Inference, Node, Reason, Step, Technique};
use crate::puzzle::RuleNumber;

/// A refuted assumption, apart from the trace in which it was followed.
pub(super) struct RefutedCase {
    /// The first line is the assumption.
    lines: Vec<(FactIndex, Grounds)>,
    clash: [FactIndex; 2],
    /// The number of lines, with those of the cases within this one.
    pub size: usize,
    depth: usize,
}

/// Why a line of a [`RefutedCase`] holds.
enum Grounds {
    Inferred(Inference, Vec<FactIndex>),
    Refuted(RefutedCase),
}

/// The case whose lines are the `used` entries of `trace`, from the last back. It takes those
/// within it from `closed`, where each stands at the position of its entry.
pub(super) fn case(
    tracer: &Tracer,
    base: &OpenCandidates,
    trace: &Trace,
    used: &[EntryId],
    clash: [EntryId; 2],
    closed: &mut [Option<RefutedCase>],
) -> RefutedCase {
    let fact = |&entry: &EntryId| trace.entry(entry).fact;
    let clash = clash.each_ref().map(fact);
    let mut case =
        RefutedCase { lines: Vec::with_capacity(used.len()), clash, size: used.len(), depth: 1 };
    for entry in used.iter().rev() {
        let grounds = if matches!(trace.entry(*entry).cause, Cause::Case) {
            let inner = closed[usize::from(*entry)].take().expect("a case is told once");
            (case.size, case.depth) = (case.size + inner.size, case.depth.max(inner.depth + 1));
            Grounds::Refuted(inner)
        } else {
            let parents = trace.parents_of(*entry).iter().map(fact).collect();
            Grounds::Inferred(inference(tracer, base, trace, *entry), parents)
        };
        case.lines.push((fact(entry), grounds));
    }
    case
}

/// The step that denies the assumption of `case`.
pub(super) fn step_of_case(
    open: &OpenCandidates,
    case: RefutedCase,
    ladder: Ladder,
    budget: &mut Budget,
) -> Step {
    let (tier, conclusion) = (Tier::of_cases(case.depth, ladder), !case.lines[0].0);
    let difficulty = graph::difficulty(tier.base(), case.size);
    let mut writer = ProofWriter::new(open, budget);
    let parents = writer.case(case, 1);
    writer.line(conclusion, Inference::Refuted, parents, 0);
    writer.into_step(tier.first_technique(), difficulty, None)
}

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

    let mut writer = ProofWriter::new(open, budget);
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
    Ok(Some(writer.into_step(tier.technique(&open.incidence, item), difficulty, None)))
}

/// Why `entry` holds.
pub(in crate::logic::finders) fn inference(
    tracer: &Tracer,
    base: &OpenCandidates,
    trace: &Trace,
    entry: EntryId,
) -> Inference {
    let incidence = &*base.incidence;
    match trace.entry(entry).cause {
        Cause::Assumed => Inference::Assumed,
        Cause::Excluded(item) => Inference::Excluded(Some(incidence.item(item))),
        Cause::Tied => match tying_rule(base, trace, entry) {
            Some((rule, cells)) => Inference::Relation(Basis::Rule(rule), cells.into()),
            None => Inference::Excluded(None),
        },
        Cause::Last(item) => Inference::Last(incidence.item(item)),
        Cause::Pattern(at) => {
            Inference::Pattern(trace.patterns[usize::from(at)].to_cover(incidence))
        }
        Cause::Relation { at, .. } => {
            let narrower = tracer.narrower.as_ref().expect("only a narrower gives this cause");
            let relation = &narrower.relations.all()[trace.relations[usize::from(at)] as usize];
            Inference::Relation(relation.scope.basis.clone(), relation.scope.cells.clone())
        }
        Cause::Nested(round) => match trace.rounds[usize::from(round)].split {
            Some(item) => Inference::Cases(Some(incidence.item(item))),
            None => Inference::Refuted,
        },
        Cause::Case => Inference::Refuted,
    }
}

/// The rule that ties `entry` to its parent, with their cells, unless those merely must differ.
pub(super) fn tying_rule(
    base: &OpenCandidates,
    trace: &Trace,
    entry: EntryId,
) -> Option<(RuleNumber, [Cell; 2])> {
    let ends = [trace.parents_of(entry)[0], entry];
    let [one, other] = ends.map(|it| base.incidence.fact(trace.entry(it).fact).candidate);
    let tie = base.incidence.ties.between(one, other).filter(|tie| !tie.is_distinct())?;
    Some((tie.rule?, [one.cell.min(other.cell), one.cell.max(other.cell)]))
}

pub(super) struct ProofWriter<'a> {
    /// The candidates before any assumption.
    top: &'a OpenCandidates,
    pub nodes: Vec<Node>,
    /// The facts of the branches that are open, with their lines.
    scope: Vec<(FactIndex, usize)>,
    pub budget: &'a mut Budget,
}

impl<'a> ProofWriter<'a> {
    pub fn new(top: &'a OpenCandidates, budget: &'a mut Budget) -> Self {
        Self { top, nodes: Vec::new(), scope: Vec::new(), budget }
    }

    /// The step that concludes each line under no assumption. A case split also names the item that it splits.
    pub fn into_step(
        self,
        technique: Technique,
        difficulty: Difficulty,
        split: Option<Item>,
    ) -> Step {
        let (mut premises, mut bases, mut cells) = (Vec::from_iter(split), Vec::new(), Vec::new());
        for node in &self.nodes {
            match &node.rule {
                Inference::Last(item) | Inference::Cases(Some(item)) => premises.push(*item),
                Inference::Pattern(cover) => premises.extend(&cover.base),
                Inference::Relation(basis, own) => {
                    bases.extend((!bases.contains(&basis)).then_some(basis));
                    cells.extend_from_slice(own);
                }
                _ => {}
            }
        }
        cells.cold_sort();
        cells.dedup();
        let (filled, open): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|&cell| self.top.digits(cell).is_empty());
        premises.extend(open.into_iter().map(Item::Cell));
        let mut step =
            Step { filled, ..Step::new(technique, premises, Reason::Forcing(Vec::new())) };
        bases.into_iter().for_each(|basis| step.rely_on(basis));
        for Node { fact, .. } in self.nodes.iter().filter(|node| node.depth == 0) {
            let list = if fact.holds { &mut step.placements } else { &mut step.eliminations };
            list.push(fact.candidate);
        }
        let reason = match split {
            Some(item) => Reason::Split(item, self.nodes),
            None => Reason::Forcing(self.nodes),
        };
        Step { difficulty: Some(difficulty), reason, ..step }
    }

    /// Writes `case` as a branch, and returns the lines of its contradiction.
    fn case(&mut self, case: RefutedCase, depth: usize) -> Vec<usize> {
        let outside = self.scope.len();
        for (fact, grounds) in case.lines {
            let (rule, parents) = match grounds {
                Grounds::Inferred(rule, parents) => (rule, self.lines_of(parents.into_iter())),
                Grounds::Refuted(inner) => (Inference::Refuted, self.case(inner, depth + 1)),
            };
            self.line(fact, rule, parents, depth);
        }
        let lines = self.lines_of(case.clash.into_iter());
        self.scope.truncate(outside);
        lines
    }

    pub fn line(&mut self, fact: FactIndex, rule: Inference, parents: Vec<usize>, depth: usize) {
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
    pub fn branch(
        &mut self,
        tracer: &mut Tracer,
        base: &OpenCandidates,
        mut trace: Box<Trace>,
        targets: &[EntryId],
        depth: usize,
    ) -> Result<Vec<usize>, Halt> {
        let (incidence, outside) = (&*base.incidence, self.scope.len());
        let mut entries = tracer.ancestors(base, &mut trace, targets, 0, self.budget)?;
        // A branch opens with its assumption, even if that turns out not to matter.
        if entries.last() != Some(&0) {
            entries.push(0);
        }
        for entry in entries.into_iter().rev() {
            let fact = trace.entry(entry).fact;
            let rule = inference(tracer, base, &trace, entry);
            let parents = match trace.entry(entry).cause {
                Cause::Last(item) => self.lines_against(&[item], |denial| denial == !fact),
                Cause::Pattern(at) => {
                    let pattern = &trace.patterns[usize::from(at)];
                    let is_inside =
                        |denial: FactIndex| incidence.covers(denial.candidate(), &pattern.cover);
                    self.lines_against(&pattern.base, is_inside)
                }
                Cause::Nested(round) => {
                    let round = trace.rounds[usize::from(round)];
                    let branches = tracer.prove_again(base, &trace, entry, round, self.budget)?;
                    let ((open, inner), mut parents) = (tracer.nest(), Vec::new());
                    for (nested, ends) in branches {
                        parents.extend(self.branch(inner, open, nested, &ends, depth + 1)?);
                    }
                    let is_case = |denial: FactIndex| open.has(denial.candidate());
                    parents.extend(self.lines_against(round.split.as_slice(), is_case));
                    parents
                }
                _ => self.lines_of(trace.parents_of(entry).iter().map(|&it| trace.entry(it).fact)),
            };
            self.line(fact, rule, parents, depth);
        }
        let lines = self.lines_of(targets.iter().map(|&target| trace.entry(target).fact));
        self.scope.truncate(outside);
        tracer.recycle(trace);
        Ok(lines)
    }
}
