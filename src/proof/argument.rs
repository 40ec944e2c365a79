//! Checks the `argument` of a step: each line follows from those that it cites, by the step's
//! premises, and the whole leads to the step's conclusion.

use super::alternating;
use super::fault::Flaw;
use super::links::Links;
use super::state::CheckerState;
use super::stated::{StatedLine, StatedStep};
use crate::grid::{Candidate, Item};
use crate::search::{Budget, Effort, Stop};
use crate::step::{Fact, Technique};

/// What an argument that holds is like.
pub(super) struct Outline {
    pub style: Style,
    /// What each outermost branch of a tree assumes.
    pub assumed: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// One line of links, from a fact to its opposite.
    Chain,
    /// One line of links, from a fact back to itself.
    Cycle,
    Tree(Depth),
    /// One line of links between sets of candidates, from a false one to a true one or in a loop.
    Alternating,
    /// One link from each candidate of a cell.
    Blossom,
}

/// The hardest reasoning inside a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Singles,
    /// Locked candidates, pairs and X-Wings.
    Patterns,
    /// Further trees.
    Nested,
}

impl Style {
    pub(super) fn fits(self, allowed: Self) -> bool {
        match (self, allowed) {
            (Self::Tree(depth), Self::Tree(deepest)) => depth <= deepest,
            _ => self == allowed,
        }
    }
}

/// The outline of the argument of `step`, which has some lines, or else its flaw.
pub(super) fn check(
    step: &StatedStep,
    state: &CheckerState,
    budget: &mut Budget,
) -> Result<Result<Outline, Flaw>, Stop> {
    let lines = &step.argument;
    let is_misplaced = |(position, line): (usize, &StatedLine)| {
        !line.candidates().all(|it| state.is_open(it))
            || line.cited().any(|cited| cited >= position)
    };
    if let Some(position) = lines.iter().enumerate().position(is_misplaced) {
        return Ok(Err(Flaw::Line(position)));
    }
    let has_sets = lines.iter().any(|line| !line.others.is_empty());
    if has_sets || step.technique.is_some_and(Technique::is_alternating) {
        let shape = state.filled().shape();
        let size = lines.iter().map(|line| line.candidates().count()).sum::<usize>();
        let work =
            size * (1 + step.eliminations.len()) * (step.premises.len() + shape.cell_count());
        budget.spend(Effort::steps(work as u64))?;
        let style = alternating::check(Links { step, state });
        return Ok(style.map(|style| Outline { style, assumed: Vec::new() }));
    }
    if lines[0].depth == 0 { Ok(chain(step, state)) } else { tree(step, state, budget) }
}

fn chain(step: &StatedStep, state: &CheckerState) -> Result<Outline, Flaw> {
    let lines = &step.argument;
    for (previous, pair) in lines.windows(2).enumerate() {
        let (from, to) = (pair[0].fact, pair[1].fact);
        // A ring that shows a contradiction must also hold the other way round.
        let is_strong = to.holds || step.is_contradiction();
        let is_link = from.holds != to.holds
            && are_linked(step, state, [from.candidate, to.candidate], is_strong);
        if !is_link || pair[1].depth != 0 || !pair[1].cited().eq([previous]) {
            return Err(Flaw::Line(previous + 1));
        }
    }
    let (first, last) = (lines[0].fact, lines[lines.len() - 1].fact);
    let ring = || lines.iter().map(|line| line.fact);
    let style = if last == !first && (step.is_contradiction() || step.concludes(last)) {
        Style::Chain
    } else if last == first
        && step.placements.is_empty()
        && !step.eliminations.is_empty()
        && step.eliminations.iter().all(|&victim| sees_both_halves(state, victim, ring()))
    {
        Style::Cycle
    } else {
        return Err(Flaw::Inconclusive);
    };
    Ok(Outline { style, assumed: Vec::new() })
}

/// Whether two candidates cannot both be true and, if the link `is_strong`, are all of a premise.
fn are_linked(
    step: &StatedStep,
    state: &CheckerState,
    ends: [Candidate; 2],
    is_strong: bool,
) -> bool {
    let is_pair = |item| state.options(item).eq(ends) || state.options(item).eq([ends[1], ends[0]]);
    state.are_rivals(ends[0], ends[1])
        && (!is_strong || premises_of(step, state, ends[0]).any(is_pair))
}

/// Whether `victim` is ruled out whichever half of a cycle is true.
fn sees_both_halves(
    state: &CheckerState,
    victim: Candidate,
    ring: impl Iterator<Item = Fact> + Clone,
) -> bool {
    let sees = |half| {
        ring.clone().any(|fact| fact.holds == half && state.are_rivals(fact.candidate, victim))
    };
    sees(true) && sees(false)
}

/// The premises that `candidate` covers.
fn premises_of(
    step: &StatedStep,
    state: &CheckerState,
    candidate: Candidate,
) -> impl Iterator<Item = Item> {
    state.geometry().items_of(candidate).filter(|item| step.premises.contains(item))
}

/// A line that is deeper than the last opens a branch, and one that is shallower draws on the
/// branches that it closes. A branch that has reached the fact of that line is over, so the next
/// line at its depth opens another.
fn tree(
    step: &StatedStep,
    state: &CheckerState,
    budget: &mut Budget,
) -> Result<Result<Outline, Flaw>, Stop> {
    let lines = &step.argument;
    let goals = goals(lines);
    // A branch goes by the position of its assumption. At each depth the last of these is open.
    let mut branches: Vec<Vec<usize>> = Vec::new();
    let mut branch_of: Vec<Option<usize>> = Vec::with_capacity(lines.len());
    let (mut hardest, mut assumed) = (Depth::Singles, Vec::new());
    for (position, line) in lines.iter().enumerate() {
        let work = (1 + line.from.len()) * (step.premises.len() + state.filled().shape().size());
        budget.spend(Effort::steps(work as u64))?;
        let depth = line.depth as usize;
        let closed = if depth + 1 == branches.len() { branches.pop() } else { None };
        let is_sibling = depth == branches.len()
            && closed.is_none()
            && line.from.is_empty()
            && goals[position] == Some(lines[position - 1].fact);
        if depth == branches.len() + 1 && line.from.is_empty() {
            branches.push(Vec::new());
        }
        if depth != branches.len() {
            return Ok(Err(Flaw::Line(position)));
        }
        let is_in_force = |cited: usize| {
            let depth = (lines[cited].depth as usize).checked_sub(1);
            depth.is_none_or(|at| {
                branches.get(at).and_then(|it| it.last()) == branch_of[cited].as_ref()
            })
        };
        let (in_force, others): (Vec<_>, Vec<_>) = line.cited().partition(|&it| is_in_force(it));
        let facts = Vec::from_iter(in_force.iter().map(|&cited| lines[cited].fact));
        let given = Grounds { step, state, facts: &facts };

        let reasoning = if let Some(closed) = closed {
            let ends = others.iter().map(|&cited| {
                let branch = branch_of[cited].filter(|it| closed.binary_search(it).is_ok())?;
                Some((lines[branch].fact, lines[cited].fact))
            });
            let ends: Option<Vec<_>> = ends.collect();
            let depth = if depth == 0 { Depth::Singles } else { Depth::Nested };
            ends.is_some_and(|ends| given.settle(line.fact, &ends)).then_some(depth)
        } else if let Some(open) = branches.last_mut().filter(|it| is_sibling || it.is_empty()) {
            open.push(position);
            assumed.extend((depth == 1).then_some(line.fact));
            Some(Depth::Singles)
        } else {
            given.imply(line.fact).filter(|_| others.is_empty())
        };
        let Some(reasoning) = reasoning else { return Ok(Err(Flaw::Line(position))) };
        hardest = hardest.max(reasoning);
        branch_of.push(branches.last().and_then(|open| open.last().copied()));
    }
    let is_conclusive = branches.is_empty() && step.concludes(lines[lines.len() - 1].fact);
    let outline = Outline { style: Style::Tree(hardest), assumed };
    Ok(if is_conclusive { Ok(outline) } else { Err(Flaw::Inconclusive) })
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

    /// Whether `fact` follows from some branches. Each of `ends` is an assumption, and a fact that
    /// followed from it.
    fn settle(&self, fact: Fact, ends: &[(Fact, Fact)]) -> bool {
        let is_refuted = match (ends, self.facts) {
            (&[(assumed, one), (same, other)], []) => {
                assumed == !fact && same == assumed && one == !other
            }
            (&[(assumed, one)], &[other]) => assumed == !fact && one == !other,
            _ => false,
        };
        let leads_to_fact = |assumed| ends.contains(&(assumed, fact));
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
