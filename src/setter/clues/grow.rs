//! Adds clues to a draft until it has one solution, and takes away those that it does not need.
//!
//! It works as a setter does. The solution is not chosen first: a clue need only leave some solution.
//! Of several such clues, the one that narrows the candidates most is kept. So clues are long and
//! telling, and the logic keeps pace with the fall in the number of solutions.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::{Clue, ClueKind, Pen, Room, is_reversible, puzzle_with, solves};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::drawable::Canvas;
use crate::setter::symmetry::Symmetry;
use crate::solve::Price;
use crate::solve::propagate::Propagation;

/// The tries at drawing a clue, for each that is to be compared, and the fewest in all.
const DRAWS_PER_CHOICE: usize = 10;
const FEWEST_DRAWS: usize = 100;

/// In one step, so many clues that fit no known solution may be searched for one.
const SEARCHES: usize = 3;

/// Compiling and narrowing a puzzle costs about this many times as much as starting a search.
const STARTS_PER_TRIAL: u64 = 3;

/// What a draft is drawn on, and with what.
pub(crate) struct Easel<'a> {
    /// The givens and rules that stay.
    pub base: &'a Puzzle,
    pub kinds: &'a [ClueKind],
    pub symmetries: &'a [Symmetry],
    pub keeps_solution: bool,
    /// Whether givens may be added where no clue of the `kinds` will do.
    pub may_give: bool,
}

/// Some clues, oldest first, and a solution of the base with them.
#[derive(Clone)]
pub(crate) struct Draft {
    pub clues: Vec<Clue>,
    pub solution: Grid,
}

/// How a draft is to grow.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// How many clues are compared at each step. More make an easier puzzle.
    pub choices: usize,
    /// How many givens it gets before any other clue, and loses only after the others.
    pub givens: usize,
    /// How many clues it may get after it has one solution. They can take the place of weaker ones.
    pub spare: usize,
}

/// Some clues, and what they show without any search.
pub(super) struct Trial {
    clues: Vec<Clue>,
    pub puzzle: Puzzle,
    search: Propagation,
    marks: Marks,
    /// The logarithm of the number of ways to pick one of the `marks` in each cell.
    pub openness: u32,
}

impl Easel<'_> {
    /// Whether `clue` is a given that was not asked for.
    pub(super) fn is_makeshift(&self, clue: &Clue) -> bool {
        !self.kinds.contains(&clue.kind)
    }

    /// Whether `puzzle` has several `clues` of each kind, and still cannot tell high from low.
    pub(super) fn needs_a_given(&self, clues: &[Clue], solution: &Grid, puzzle: &Puzzle) -> bool {
        let has_several = |&kind: &_| clues.iter().filter(|clue| clue.kind == kind).count() > 1;
        self.may_give && self.kinds.iter().all(has_several) && is_reversible(solution, puzzle)
    }

    /// There is none if the clues plainly have no solution.
    pub(super) fn trial(
        &self,
        clues: Vec<Clue>,
        budget: &mut Budget,
    ) -> Result<Option<Trial>, Stop> {
        let Some(puzzle) = puzzle_with(self.base, &clues) else { return Ok(None) };
        budget.spend(Effort::steps(STARTS_PER_TRIAL * Price::of(&puzzle).start))?;
        let mut search = Propagation::new(&puzzle, budget)?;
        let Some(marks) = search.narrowed(&puzzle.candidates(), budget)? else { return Ok(None) };
        let openness = marks.sets().iter().map(|it| (it.len().max(1) as u64).pow(10).ilog2()).sum();
        Ok(Some(Trial { clues, puzzle, search, marks, openness }))
    }

    /// `draft` with enough clues to leave one solution, unless there was no room for them.
    pub(super) fn grow(
        &self,
        Draft { clues, mut solution }: Draft,
        mut manner: Manner,
        budget: &mut Budget,
        rng: &mut dyn Rng,
    ) -> Result<Option<Draft>, Stop> {
        let Some(mut now) = self.trial(clues, budget)? else { return Ok(None) };
        // Under a negative rule, the loss of a dot can cost a draft its solution.
        if !solves(&solution, &now.puzzle) {
            let Some(found) = self.other_solution(&mut now, budget, rng)? else { return Ok(None) };
            solution = found;
        }
        for _ in 0..4 * self.base.shape().cell_count() {
            let rival = budget
                .within(limits::DRAWING_SEARCH, |it| now.search.rival(&now.marks, &solution, it))?;
            let is_unique = rival == Some(None);
            let mut next = None;
            if !is_unique || manner.spare > 0 && now.openness > 0 {
                manner.spare -= usize::from(is_unique);
                let known = Vec::from_iter([solution.clone()].into_iter().chain(rival.flatten()));
                let mut kinds = self.kinds_to_try(&now.clues, manner, is_unique, rng);
                // The sooner a given tells high from low, the more the other clues can show.
                if self.needs_a_given(&now.clues, &solution, &now.puzzle) {
                    kinds.insert(0, ClueKind::Given);
                }
                for kind in kinds {
                    next = self.step(&now, &known, kind, manner.choices, budget, rng)?;
                    if next.is_some() {
                        break;
                    }
                }
            }
            match next {
                Some(next) => (now, solution) = next,
                None => return Ok(is_unique.then_some(Draft { clues: now.clues, solution })),
            }
        }
        Ok(None)
    }

    /// The kind that is rarest so far comes first, and givens only when all have failed twice.
    fn kinds_to_try(
        &self,
        clues: &[Clue],
        manner: Manner,
        is_unique: bool,
        rng: &mut dyn Rng,
    ) -> Vec<ClueKind> {
        let count = |kind| clues.iter().filter(|clue| clue.kind == kind).count();
        let mut kinds = self.kinds.to_vec();
        kinds.shuffle(rng);
        kinds.cold_sort_by_key(|&kind| count(kind));
        if count(ClueKind::Given) < manner.givens {
            kinds.insert(0, ClueKind::Given);
        }
        if !is_unique {
            kinds.extend_from_within(..);
            kinds.extend(self.may_give.then_some(ClueKind::Given));
        }
        kinds
    }

    /// The best of some drafts that have a new clue of `kind`, with a solution. The first of `known`
    /// is the solution so far, and any other is a rival.
    fn step(
        &self,
        now: &Trial,
        known: &[Grid],
        kind: ClueKind,
        choices: usize,
        budget: &mut Budget,
        rng: &mut dyn Rng,
    ) -> Result<Option<(Trial, Grid)>, Stop> {
        let (shape, rules) = (self.base.shape(), self.base.rules());
        let allowed = if self.keeps_solution { &known[..1] } else { known };
        let mut canvases = Vec::from_iter(allowed.iter().map(|it| Canvas::of_solution(rules, it)));
        if !self.keeps_solution {
            canvases.extend(known.iter().map(|_| Canvas::new(rules, now.marks.clone())));
        }
        let open = Vec::from_iter(shape.cells().filter(|&cell| now.marks[cell].len() > 1));
        let differs = |&cell: &Cell| known.iter().any(|grid| grid[cell] != known[0][cell]);
        let differing = Vec::from_iter(shape.cells().filter(differs));
        let room = Room::new(self.base, &now.clues);

        let (mut drawn, mut trials) = (Vec::new(), Vec::new());
        for _ in 0..(DRAWS_PER_CHOICE * choices).max(FEWEST_DRAWS) {
            if trials.len() == choices || drawn.len() >= 2 * choices.max(SEARCHES) {
                break;
            }
            budget.poll()?;
            let cells = if differing.is_empty() || rng.random() { &open } else { &differing };
            let (Some(&cell), Some(canvas)) = (cells.choose(rng), canvases.choose(rng)) else {
                break;
            };
            let pen = Pen { kind, canvas, room: &room, lifted: None, symmetries: self.symmetries };
            let change = draw_or_redraw(pen, cell, &now.clues, rng);
            let Some((clue, lifted)) = change.filter(|it| !drawn.contains(it)) else { continue };
            let mut clues = now.clues.clone();
            _ = lifted.map(|place| clues.remove(place));
            clues.push(clue.clone());
            drawn.push((clue, lifted));
            let Some(trial) = self.trial(clues, budget)? else { continue };
            let is_telling = || known.iter().any(|grid| !solves(grid, &trial.puzzle));
            if trial.openness < now.openness || lifted.is_none() && is_telling() {
                trials.push(Some(trial));
            }
        }

        let mut order = Vec::from_iter(0..trials.len());
        order.cold_sort_by_key(|&place| trials[place].as_ref().map(|trial| trial.openness));
        for (rank, mut trial) in order.into_iter().filter_map(|it| trials[it].take()).enumerate() {
            let mut solution = allowed.iter().find(|grid| solves(grid, &trial.puzzle)).cloned();
            if solution.is_none() && rank < SEARCHES {
                solution = self.other_solution(&mut trial, budget, rng)?;
            }
            if let Some(solution) = solution {
                return Ok(Some((trial, solution)));
            }
        }
        Ok(None)
    }

    /// Any solution of `trial` that is soon found, if the solution may change.
    fn other_solution(
        &self,
        trial: &mut Trial,
        budget: &mut Budget,
        rng: &mut dyn Rng,
    ) -> Result<Option<Grid>, Stop> {
        if self.keeps_solution {
            return Ok(None);
        }
        let search = |budget: &mut Budget| trial.search.any(&trial.marks, rng, budget);
        Ok(budget.within(limits::DRAWING_SEARCH, search)?.flatten())
    }

    /// `draft`, which has one solution, without each clue that it needs neither for that nor to pass
    /// `is_fit`. There is none if a clue takes more than `effort` to test.
    pub(super) fn prune(
        &self,
        Draft { mut clues, solution }: Draft,
        manner: Manner,
        effort: Effort,
        is_fit: &dyn Fn(&Puzzle, &mut Budget) -> Result<bool, Stop>,
        budget: &mut Budget,
    ) -> Result<Option<Draft>, Stop> {
        let without = |clues: &[Clue], clue: &Clue| {
            Vec::from_iter(clues.iter().filter(|&it| it != clue).cloned())
        };
        // The clues that the logic would miss least go first, so that the way in stays.
        let mut losses = Vec::new();
        for clue in &clues {
            let trial = self.trial(without(&clues, clue), budget)?;
            losses.push((trial.map(|trial| trial.openness), clue.clone()));
        }
        losses.cold_sort_by_key(|&(openness, _)| openness);
        let (mut order, others): (Vec<_>, Vec<_>) =
            losses.into_iter().map(|(_, clue)| clue).partition(|clue| self.is_makeshift(clue));
        let unwanted = order.len().saturating_sub(manner.givens);
        order.splice(unwanted..unwanted, others);
        for clue in order {
            let Some(mut trial) = self.trial(without(&clues, &clue), budget)? else { continue };
            if !solves(&solution, &trial.puzzle) {
                continue;
            }
            match budget.within(effort, |it| trial.search.rival(&trial.marks, &solution, it))? {
                Some(None) if is_fit(&trial.puzzle, budget)? => clues = trial.clues,
                Some(_) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(Draft { clues, solution }))
    }
}

/// A new clue at `cell`, and the place of any that it replaces. That one may only have grown longer.
fn draw_or_redraw(
    pen: Pen,
    cell: Cell,
    clues: &[Clue],
    rng: &mut dyn Rng,
) -> Option<(Clue, Option<usize>)> {
    let is_here = |&place: &usize| {
        let Clue { kind, rules, .. } = &clues[place];
        *kind == pen.kind && rules.iter().any(|rule| rule.cells().contains(&cell))
    };
    let lifted = (0..clues.len()).filter(is_here).choose(rng).filter(|_| rng.random_ratio(1, 3));
    let pen = Pen { lifted, ..pen };
    let old = lifted.filter(|_| rng.random()).map(|place| clues[place].rules[0].cells());
    let clue = old.and_then(|cells| pen.lengthen(cells, rng)).or_else(|| pen.draw(cell, rng))?;
    Some((clue, lifted))
}
