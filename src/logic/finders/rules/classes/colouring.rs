//! The implications between the colours of classes, and the steps that they give.
//!
//! Cluster `n` has the colours `2n` and `2n + 1`, as in the colouring of candidates.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::ControlFlow::{self, Break};

use super::clusters::Cluster;
use super::trial::{Failure, Trial, Trials};
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet};
use crate::logic::finders::colouring::matrix::BitMatrix;
use crate::logic::step::{ClassCase, ClassColouring, Reason, Step, Technique};

/// Colours, each of which implies the next.
type Path = Vec<usize>;

/// How a colour rules out a candidate: the last of a path does so, itself or by one of its effects.
type Route = (Path, Option<usize>);

struct Colouring<'a> {
    technique: Technique,
    trials: &'a Trials<'a>,
    clusters: &'a [Cluster],
    colours: Vec<Trial>,
    /// Why a colour is false, or why two exclude each other. The lower colour is first.
    failures: HashMap<[usize; 2], Failure>,
    direct: BitMatrix,
}

/// An argument, with the colours that it names and what it rules out.
struct Draft {
    colours: Vec<usize>,
    cases: Vec<ClassCase>,
    true_side: Option<usize>,
    eliminations: Vec<Candidate>,
}

/// Visits the steps within one cluster, and then those that take implications between clusters.
/// A sole class is the plainest of the first kind: a colour that fails after one effect at most.
pub(super) fn search(
    technique: Technique,
    trials: &Trials,
    clusters: &[Cluster],
    budget: &mut Budget,
    visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
) -> Result<ControlFlow<Step>, Stop> {
    let count = 2 * clusters.len();
    let (mut colours, mut failures) = (Vec::new(), HashMap::new());
    for p in 0..count {
        let trial = trials.of(&clusters[p / 2], p % 2, budget)?;
        failures.extend(trials.failure(&[&trial], budget)?.map(|it| ([p, p], it)));
        colours.push(trial);
    }
    let direct = BitMatrix::new(count, count);
    let mut colouring = Colouring { technique, trials, clusters, colours, failures, direct };
    if technique == Technique::SoleClass {
        let is_plain =
            |&p: &usize| colouring.failures.get(&[p, p]).is_some_and(|it| it.effects.len() <= 1);
        let drafts = (0..count).filter(is_plain).filter_map(|p| colouring.against(p));
        return Ok(drafts.map(|draft| colouring.step(draft)).try_for_each(visit));
    }
    if let found @ Break(_) = colouring.offer(false, visit) {
        return Ok(found);
    }
    for p in 0..count {
        for q in 0..p & !1 {
            let both = [&colouring.colours[q], &colouring.colours[p]];
            if !colouring.fails(p)
                && !colouring.fails(q)
                && let Some(failure) = trials.failure(&both, budget)?
            {
                colouring.direct.exclude(p, q);
                colouring.failures.insert([q, p], failure);
            }
        }
    }
    Ok(colouring.offer(true, visit))
}

impl Colouring<'_> {
    fn fails(&self, colour: usize) -> bool {
        self.failures.contains_key(&[colour, colour])
    }

    fn offer(
        &self,
        across_clusters: bool,
        visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
    ) -> ControlFlow<Step> {
        let (closure, mut drafts) = (self.direct.closure(), Vec::new());
        for p in (0..self.colours.len()).step_by(2) {
            match [p, p + 1].into_iter().find(|&it| self.fails(it) || closure.refutes(it)) {
                Some(colour) => drafts.extend(self.against(colour)),
                None => drafts.extend(self.either_way(p)),
            }
        }
        let length =
            |draft: &Draft| draft.cases.iter().map(|case| 1 + case.effects.len()).sum::<usize>();
        drafts.retain(|draft| {
            draft.cases.iter().any(|case| case.implied.is_some()) == across_clusters
                && length(draft) <= limits::CLASS_CLAUSES
        });
        drafts.cold_sort_by_key(|draft| (length(draft), Reverse(draft.eliminations.len())));
        drafts.into_iter().try_for_each(|draft| visit(self.step(draft)))
    }

    /// The shortest path from `start` to itself, and to each colour that it soon implies.
    fn paths(&self, start: usize) -> Vec<Path> {
        let (mut paths, mut pending) = (Vec::new(), VecDeque::from([vec![start]]));
        let mut is_reached = vec![false; self.colours.len()];
        is_reached[start] = true;
        while let Some(path) = pending.pop_front().filter(|it| it.len() <= limits::CLASS_PATH) {
            self.direct.each_in(path[path.len() - 1], |next| {
                if !std::mem::replace(&mut is_reached[next], true) {
                    pending.push_back([&path[..], &[next]].concat());
                }
            });
            paths.push(path);
        }
        paths
    }

    /// Why `colour` is false: it fails, or it implies its opposite.
    fn against(&self, colour: usize) -> Option<Draft> {
        let (colours, cases) = match self.failures.get(&[colour, colour]) {
            Some(failure) => (vec![colour], vec![self.case(colour, None, failure)]),
            None => {
                let path = self.paths(colour).into_iter().find(|it| it.ends_with(&[colour ^ 1]))?;
                let cases = self.implications(&path);
                (path, cases)
            }
        };
        let eliminations = self.colours[colour ^ 1].removed.clone();
        Some(Draft { colours, cases, true_side: Some(1 - colour % 2), eliminations })
    }

    /// What both `colour` and its opposite rule out, with a draft for each pair of routes.
    fn either_way(&self, colour: usize) -> Vec<Draft> {
        let [first, second] = [colour, colour ^ 1].map(|it| self.routes(it));
        let mut victims = BTreeMap::<[&Route; 2], Vec<Candidate>>::new();
        for (candidate, one) in &first {
            if let Some(other) = second.get(candidate) {
                victims.entry([one, other]).or_default().push(*candidate);
            }
        }
        let draft = |(routes, eliminations): ([&Route; 2], Vec<Candidate>)| {
            let (mut colours, mut cases) = (Vec::new(), Vec::new());
            for (path, effect) in routes {
                let last = path[path.len() - 1];
                let effects = effect
                    .map(|at| (self.colours[last].effects[at].0.clone(), eliminations.clone()));
                let effects = Vec::from_iter(effects);
                colours.extend(path);
                cases.extend(self.implications(path));
                cases.push(ClassCase {
                    given: self.name(last),
                    implied: None,
                    effects,
                    failure: None,
                });
            }
            Draft { colours, cases, true_side: None, eliminations }
        };
        victims.into_iter().map(draft).collect()
    }

    fn routes(&self, colour: usize) -> BTreeMap<Candidate, Route> {
        let mut routes = BTreeMap::new();
        for path in self.paths(colour) {
            let trial = &self.colours[path[path.len() - 1]];
            let effects = trial.effects.iter().enumerate().map(|(at, it)| (Some(at), &it.1));
            for (effect, gone) in [(None, &trial.removed)].into_iter().chain(effects) {
                for &candidate in gone {
                    routes.entry(candidate).or_insert_with(|| (path.clone(), effect));
                }
            }
        }
        routes
    }

    fn implications(&self, path: &[usize]) -> Vec<ClassCase> {
        let case = |two: &[usize]| {
            let (p, q) = (two[0], two[1] ^ 1);
            self.case(p, Some(two[1]), &self.failures[&[p.min(q), p.max(q)]])
        };
        path.windows(2).map(case).collect()
    }

    fn case(&self, given: usize, implied: Option<usize>, failure: &Failure) -> ClassCase {
        let Failure { effects, pressure } = failure.clone();
        let (given, implied) = (self.name(given), implied.map(|it| self.name(it)));
        ClassCase { given, implied, effects, failure: Some(pressure) }
    }

    fn name(&self, colour: usize) -> (Cell, DigitSet) {
        let first = &self.clusters[colour / 2].0[0];
        (first.cell, first.sides[colour % 2])
    }

    fn step(&self, Draft { colours, cases, true_side, eliminations }: Draft) -> Step {
        let (position, mut clusters) = (self.trials.position, Vec::new());
        for colour in colours {
            let cluster = self.clusters[colour / 2].stated(self.trials.counter.links);
            if !clusters.contains(&cluster) {
                clusters.push(cluster);
            }
        }
        let found = ClassColouring { clusters, cases, true_side };
        let reason = Reason::ClassColouring(Box::new(found.clone()));
        let mut step = Step::new(self.technique, Vec::new(), reason);
        found.clusters.iter().for_each(|it| super::rely_on(&mut step, &it.links, position));
        found.pressures().for_each(|it| super::support(&mut step, it, position));
        Step { eliminations, ..step }
    }
}
