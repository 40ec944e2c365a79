//! Checks an `argument` that has branches.
//!
//! A tree that passes is a whole proof of its last line, and needs no search over all the premises.
//! A line that follows by a rule or a balance has a small search of its own.

use super::conditions::Sources;
use super::fault::Flaw;
use super::links::premises_of;
use super::outline::{ArgumentStyle, Depth, Outline};
use super::refute::Refuter;
use super::split::opens_case;
use super::state::CheckerState;
use super::stated::{LineBasis, StatedLine, StatedStep};
use super::tridagon::are_guardians;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits::SPLIT_CASES;
use crate::grid::{Candidate, Item};
use crate::logic::step::{Fact, Technique};

/// The outline of the tree of `step`, or else its flaw. Each line cites only earlier ones.
///
/// A line that is deeper than the last opens a branch, and one that is shallower draws on the
/// branches that it closes. A branch that has reached the fact of that line is over, so the next
/// line at its depth opens another. In a case split, each line with no ground opens a branch, and
/// several conclusions in a row may draw on the same branches.
pub(super) fn check(
    step: &StatedStep,
    state: &mut CheckerState,
    sources: Sources,
    budget: &mut Budget,
) -> Result<Result<Outline, Flaw>, Stop> {
    let lines = &step.argument;
    let goals = goals(lines);
    // A branch is known by the position of its assumption. `branches` lists those of each depth,
    // and the last of each list is open.
    let mut branches: Vec<Vec<usize>> = Vec::new();
    let mut branch_of: Vec<Option<usize>> = Vec::with_capacity(lines.len());
    let (mut hardest, mut assumed) = (Depth::Singles, Vec::new());
    let (is_split, mut cases) = (step.technique == Some(Technique::CaseSplit), None);
    for (position, line) in lines.iter().enumerate() {
        let size = state.filled().shape().house_length();
        let cited = 1 + line.cited().map(|it| 1 + lines[it].others.len()).sum::<usize>();
        budget.spend(Effort::steps((cited * (cited + step.premises.len() + size)) as u64))?;
        let depth = line.depth as usize;
        let closed = if depth + 1 == branches.len() { branches.pop() } else { None };
        let closed = closed.or(cases.take().filter(|_| depth == 0));
        if is_split && depth == 0 {
            cases = closed.clone().filter(|closed| closed.len() <= SPLIT_CASES);
        }
        let is_over = || lines[position - 1].facts().any(|it| goals[position] == Some(it));
        let is_sibling = depth == branches.len()
            && closed.is_none()
            && if is_split { opens_case(line) } else { line.from.is_empty() && is_over() };
        if depth == branches.len() + 1 && line.from.is_empty() {
            branches.push(Vec::new());
        }
        let is_true_set = line.fact.holds && !line.others.is_empty();
        if depth != branches.len() || is_true_set {
            return Ok(Err(Flaw::Line(position)));
        }
        let is_in_force = |cited: usize| {
            let depth = (lines[cited].depth as usize).checked_sub(1);
            depth.is_none_or(|at| {
                branches.get(at).and_then(|it| it.last()) == branch_of[cited].as_ref()
            })
        };
        let (in_force, others): (Vec<_>, Vec<_>) = line.cited().partition(|&it| is_in_force(it));
        let facts = Vec::from_iter(in_force.iter().flat_map(|&cited| lines[cited].facts()));
        let given = Grounds { step, state, facts: &facts };

        let reasoning = if let Some(closed) = closed {
            let ends = others.iter().map(|&cited| {
                let branch = branch_of[cited].filter(|it| closed.binary_search(it).is_ok())?;
                Some(lines[cited].facts().map(move |end| (lines[branch].fact, end)))
            });
            let ends = ends.collect::<Option<Vec<_>>>().filter(|_| line.basis.is_none());
            let ends = ends.map(|ends| Vec::from_iter(ends.into_iter().flatten()));
            let is_settled = match ends {
                Some(ends) if depth == 0 && step.technique == Some(Technique::TridagonChains) => {
                    let cases = ends.iter().filter(|(_, end)| *end == line.fact).map(|it| it.0);
                    are_guardians(cases, step, state, budget)?
                }
                ends => ends.is_some_and(|ends| given.settle(line, &ends)),
            };
            is_settled.then_some(if depth == 0 { Depth::Singles } else { Depth::Nested })
        } else if let Some(open) = branches.last_mut().filter(|it| is_sibling || it.is_empty()) {
            open.push(position);
            assumed.extend((depth == 1).then_some(line.fact));
            line.basis.is_none().then_some(Depth::Singles)
        } else if !others.is_empty() {
            None
        } else if let Some(basis) = &line.basis {
            follows_by(basis, line, &facts, step, state, sources, budget)?.then_some(Depth::Singles)
        } else {
            given.imply(line.fact)
        };
        let Some(reasoning) = reasoning else { return Ok(Err(Flaw::Line(position))) };
        hardest = hardest.max(reasoning);
        branch_of.push(branches.last().and_then(|open| open.last().copied()));
    }
    let is_conclusive = branches.is_empty() && step.concludes(lines[lines.len() - 1].fact);
    let outline = Outline { style: ArgumentStyle::Tree(hardest), assumed };
    Ok(if is_conclusive { Ok(outline) } else { Err(Flaw::Inconclusive) })
}

/// Whether `facts` and the opposite of `line` leave no way to fill the cells of `basis`.
fn follows_by(
    basis: &LineBasis,
    line: &StatedLine,
    facts: &[Fact],
    step: &StatedStep,
    state: &mut CheckerState,
    sources: Sources,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let Some((conditions, cells)) = sources.of_line(basis, step) else { return Ok(false) };
    budget.spend(Effort::steps((cells.len() * step.premises.len() + step.rules.len()) as u64))?;
    let mut refuter = Refuter::new(state, &cells, Some(conditions), None);
    let before = state.checkpoint();
    let is_possible = facts.iter().all(|&fact| state.assume(fact));
    let mut refutes_all = || {
        let given = state.checkpoint();
        for fact in line.facts().filter(|_| is_possible) {
            budget.spend_node()?;
            if state.assume(!fact) && !refuter.refutes(state, budget)? {
                return Ok(false);
            }
            state.return_to(given);
        }
        Ok(true)
    };
    let follows = refutes_all();
    state.return_to(before);
    follows
}

/// For each line, the fact of the next line that is shallower.
fn goals(lines: &[StatedLine]) -> Vec<Option<Fact>> {
    let mut later: Vec<&StatedLine> = Vec::new();
    let mut goals = vec![None; lines.len()];
    for (line, goal) in lines.iter().zip(&mut goals).rev() {
        while later.pop_if(|next| next.depth >= line.depth).is_some() {}
        *goal = later.last().map(|next| next.fact);
        later.push(line);
    }
    goals
}

/// The facts that a line cites, in the position of its step.
struct Grounds<'a> {
    step: &'a StatedStep,
    state: &'a CheckerState<'a>,
    facts: &'a [Fact],
}

impl Grounds<'_> {
    /// The reasoning by which `fact` follows, if it does.
    fn imply(&self, Fact { candidate, holds }: Fact) -> Option<Depth> {
        if holds {
            let is_last = |item| self.left(item).all(|option| option == candidate);
            premises_of(self.step, self.state, candidate).any(is_last).then_some(Depth::Singles)
        } else if self.rule_out(candidate) {
            Some(Depth::Singles)
        } else {
            self.pattern_rules_out(candidate).then_some(Depth::Patterns)
        }
    }

    /// Whether `line` follows from some branches. Each of `ends` is an assumption, and a fact that
    /// followed from it.
    fn settle(&self, line: &StatedLine, ends: &[(Fact, Fact)]) -> bool {
        let fact = line.fact;
        let is_denied = |end: Fact| ends.contains(&(!fact, !end)) || self.facts.contains(&!end);
        let is_refuted = line.from.len() == 2
            && ends.iter().any(|&(assumed, end)| assumed == !fact && is_denied(end));
        // A case split does not spell out what a digit rules out at sight.
        let sees_fact = |end: Fact| {
            self.step.technique == Some(Technique::CaseSplit)
                && end.holds
                && !fact.holds
                && self.state.are_rivals(end.candidate, fact.candidate)
        };
        let leads_to_fact = |assumed| {
            ends.iter().any(|&(start, end)| start == assumed && (end == fact || sees_fact(end)))
        };
        let is_case = |candidate| leads_to_fact(Fact { candidate, holds: true });
        is_refuted
            || ends.first().is_some_and(|&(first, _)| {
                let mut splits = premises_of(self.step, self.state, first.candidate);
                (leads_to_fact(first) && leads_to_fact(!first))
                    || splits.any(|item| self.left(item).all(is_case))
            })
    }

    fn rule_out(&self, option: Candidate) -> bool {
        self.facts.iter().any(|&Fact { candidate, holds }| {
            if holds { self.state.are_rivals(candidate, option) } else { candidate == option }
        })
    }

    fn left(&self, item: Item) -> impl Iterator<Item = Candidate> {
        self.state.options(item).filter(|&option| !self.rule_out(option))
    }

    /// Whether `victim` would leave a premise with no candidate, or two with rival ones.
    fn pattern_rules_out(&self, victim: Candidate) -> bool {
        let mut forced = Vec::new();
        for &premise in &self.step.premises {
            let mut left = self.left(premise).filter(|&it| !self.state.are_rivals(it, victim));
            match (left.next(), left.next()) {
                (None, _) => return true,
                (Some(last), None) => {
                    if forced.iter().any(|&other| self.state.are_rivals(last, other)) {
                        return true;
                    }
                    forced.push(last);
                }
                (Some(_), Some(_)) => {}
            }
        }
        false
    }
}
