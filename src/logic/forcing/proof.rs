//! Turns a lead into a step, with its proof line by line.

use super::trace::{Cause, EntryId, Trace};
use super::tracer::Tracer;
use super::{Effort, Lead, Level, Split};
use crate::grid::Item;
use crate::logic::board::Board;
use crate::logic::graph;
use crate::logic::table::{FactId, ItemId};
use crate::search::Stop;
use crate::step::{Difficulty, Inference, Node, Reason, Step};

/// The step that `lead` gives on `board`, unless it has lapsed or grown harder than `ceiling`.
pub(super) fn step(
    board: &Board,
    level: Level,
    lead: Lead,
    ceiling: Difficulty,
    tracer: &mut Tracer,
    effort: &mut Effort,
) -> Result<Option<Step>, Stop> {
    let Lead { split, conclusion, .. } = lead;
    let assumptions: Vec<_> = match split {
        Split::Opposite => vec![!conclusion],
        Split::Candidate(candidate) => vec![candidate.is(true), candidate.is(false)],
        Split::Item(item) => board.candidates(item).map(|each| each.is(true)).collect(),
    };
    let is_open = |fact: &FactId| board.has(fact.candidate());
    if assumptions.is_empty() || !is_open(&conclusion) || !assumptions.iter().all(is_open) {
        return Ok(None);
    }

    let mut writer = Writer { top: board, nodes: Vec::new(), scope: Vec::new(), effort };
    let (mut size, mut parents) = (0, Vec::new());
    for assumed in assumptions {
        let mut trace = tracer.follow(board, assumed, level.rules, writer.effort)?;
        let targets = match (split, trace.clash, trace.find(conclusion)) {
            (Split::Opposite, Some(clash), _) => {
                size += tracer.size_of_clash(board, &mut trace, clash, writer.effort)?;
                clash.to_vec()
            }
            (Split::Candidate(_) | Split::Item(_), _, Some(entry)) => {
                size += tracer.size(board, &mut trace, entry, writer.effort)?;
                vec![entry]
            }
            _ => return Ok(None),
        };
        parents.extend(writer.branch(tracer, board, trace, &targets, 1)?);
    }
    let difficulty = graph::difficulty(level.base(), size as usize);
    if difficulty > ceiling {
        return Ok(None);
    }

    let (rule, item) = match split {
        Split::Opposite => (Inference::Refuted, None),
        Split::Candidate(_) => (Inference::Cases(None), None),
        Split::Item(item) => (Inference::Cases(Some(board.table.item(item))), Some(item)),
    };
    writer.line(conclusion, rule, parents, 0);
    let technique = level.technique(board.table, item);
    let mut step = Step::new(technique, premises(&writer.nodes), Reason::Forcing(writer.nodes));
    let list = if conclusion.holds() { &mut step.placements } else { &mut step.eliminations };
    list.push(board.table.candidate(conclusion.candidate()));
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

struct Writer<'a, 'b> {
    /// The board before any assumption.
    top: &'a Board,
    nodes: Vec<Node>,
    /// The facts of the branches that are open, with their lines.
    scope: Vec<(FactId, usize)>,
    effort: &'a mut Effort<'b>,
}

impl Writer<'_, '_> {
    fn line(&mut self, fact: FactId, rule: Inference, parents: Vec<usize>, depth: usize) {
        self.scope.push((fact, self.nodes.len()));
        self.nodes.push(Node { fact: self.top.table.fact(fact), rule, parents, depth });
    }

    fn lines_of(&self, facts: impl Iterator<Item = FactId>) -> Vec<usize> {
        let line_of =
            |fact| self.scope.iter().rfind(|(known, _)| *known == fact).map(|&(_, line)| line);
        facts.filter_map(line_of).collect()
    }

    /// The lines that rule out the candidates of `items`, other than those that are `spared`.
    fn lines_against(&self, items: &[ItemId], spared: impl Fn(FactId) -> bool) -> Vec<usize> {
        let denials =
            items.iter().flat_map(|&item| self.top.candidates(item)).map(|each| each.is(false));
        self.lines_of(denials.filter(|&denial| !spared(denial)))
    }

    /// Writes the part of `trace` that leads to `targets`, and returns their lines.
    fn branch(
        &mut self,
        tracer: &mut Tracer,
        base: &Board,
        mut trace: Box<Trace>,
        targets: &[EntryId],
        depth: usize,
    ) -> Result<Vec<usize>, Stop> {
        let (table, outside) = (base.table, self.scope.len());
        let mut entries = tracer.ancestors(base, &mut trace, targets, self.effort)?;
        // A branch opens with its assumption, even if that turns out not to matter.
        entries.extend((entries.last() != Some(&0)).then_some(0));
        for entry in entries.into_iter().rev() {
            let fact = trace.entry(entry).fact;
            let (rule, parents) = match trace.entry(entry).cause {
                Cause::Assumed => (Inference::Assumed, Vec::new()),
                Cause::Excluded(item) => {
                    let parents =
                        trace.parents_of(entry).iter().map(|&parent| trace.entry(parent).fact);
                    (Inference::Excluded(table.item(item)), self.lines_of(parents))
                }
                Cause::Last(item) => (
                    Inference::Last(table.item(item)),
                    self.lines_against(&[item], |denial| denial == !fact),
                ),
                Cause::Pattern(at) => {
                    let pattern = &trace.patterns[usize::from(at)];
                    let is_inside =
                        |denial: FactId| table.covers(denial.candidate(), &pattern.cover);
                    (
                        Inference::Pattern(pattern.to_cover(table)),
                        self.lines_against(&pattern.base, is_inside),
                    )
                }
                Cause::Nested(round) => {
                    let round = trace.rounds[usize::from(round)];
                    let (nested, clash) =
                        tracer.refute_again(base, &trace, entry, round, self.effort)?;
                    let (board, inner) = tracer.nest();
                    (Inference::Refuted, self.branch(inner, board, nested, &clash, depth + 1)?)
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
