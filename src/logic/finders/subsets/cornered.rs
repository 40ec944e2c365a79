//! What locked candidates, naked subsets and fish rule out through the ties of a variant.
//!
//! Each such pattern has *groups* of candidates, of each of which one is true: the places of a digit
//! in a house, in a naked subset, or in one cover of a fish. So whatever clashes with a whole group
//! goes, whether or not it shares a house with it. A naked subset may also lie in a distinct set.

use smallvec::SmallVec;

use super::Fit;
use crate::grid::{Candidate, Item};
use crate::logic::finders::index::{CandidateIndex, ItemIndex};
use crate::logic::finders::open::{Moment, OpenCandidates, are_few};
use crate::logic::step::{Family, Reason, Step, Technique};

/// A candidate seldom clashes with more places than this, unless they all share a house with it.
const MOST_PLACES: usize = 6;

/// Hands `visit` each step of `family` that needs a tie, until that returns something. Houses and
/// digits that have not changed `since` are passed over.
pub(super) fn find<T>(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
    visit: &mut impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let incidence = &*open.incidence;
    if incidence.ties.is_empty() {
        return None;
    }
    let mut search = Search { open, technique, visit };
    let fresh = |planes: std::ops::Range<usize>| {
        planes.filter(move |&it| open.has_changed(it, since)).map(|it| &incidence.planes[it])
    };
    match family {
        Family::Pointing => fresh(incidence.blocks()).find_map(|[_, digits]| search.locked(digits)),
        Family::Claiming => {
            let mut houses = incidence.other_houses().into_iter().flat_map(fresh);
            houses.find_map(|[_, digits]| search.locked(digits))
        }
        Family::Naked(count) => {
            let in_houses =
                fresh(incidence.houses()).find_map(|[cells, _]| search.fit(cells, count));
            in_houses.or_else(|| {
                incidence.model.distinct_sets().iter().find_map(|set| {
                    let cells = set.iter().map(|&cell| incidence.item_index(Item::Cell(cell)));
                    // A set with more cells than digits has no solution, nor room in a `Fit`.
                    let cells: SmallVec<[_; 16]> = cells.take(incidence.shape.size()).collect();
                    search.fit(&cells, count)
                })
            })
        }
        Family::Fish(count) => {
            fresh(incidence.digit_planes()).flatten().find_map(|lines| search.fit(lines, count))
        }
        // Once its other candidates are gone, it is a naked subset.
        Family::Hidden(_) => None,
    }
}

struct Search<'a, V> {
    open: &'a OpenCandidates,
    technique: Technique,
    visit: &'a mut V,
}

impl<T, V: FnMut(Step) -> Option<T>> Search<'_, V> {
    /// Tries the places of each of these `digits` of a house.
    fn locked(&mut self, digits: &[ItemIndex]) -> Option<T> {
        let open = self.open;
        let mut few = digits.iter().filter(|&&item| are_few(open.slots(item), MOST_PLACES));
        few.find_map(|&item| self.conclude(&[item], vec![open.candidates(item).collect()]))
    }

    /// Tries each `count` of the `bases` that have as many slots between them.
    fn fit(&mut self, bases: &[ItemIndex], count: usize) -> Option<T> {
        let open = self.open;
        let rows = bases.iter().map(|&item| open.slots(item)).enumerate();
        let rows: SmallVec<[_; 16]> = rows.filter(|&(_, slots)| are_few(slots, count)).collect();
        Fit::default().extend(&rows, count, count, &mut |Fit { rows, slots }| {
            let base = Vec::from_iter(rows.into_iter().map(|row| bases[row]));
            let group = |slot| {
                let holders = base.iter().filter(|&&item| open.slots(item).contains(slot));
                holders.map(|&item| open.incidence.member(item, slot)).collect()
            };
            self.conclude(&base, slots.into_iter().map(group).collect())
        })
    }

    fn conclude(&mut self, base: &[ItemIndex], groups: Vec<Vec<CandidateIndex>>) -> Option<T> {
        let (open, incidence) = (self.open, &*self.open.incidence);
        let (mut eliminations, mut named) = (Vec::new(), Vec::new());
        for indices in groups {
            let group = Vec::from_iter(indices.iter().map(|&each| incidence.candidate(each)));
            let cells = Vec::from_iter(group.iter().map(|each| each.cell));
            let tied = indices.iter().flat_map(|&each| open.tied(each, true));
            let mut victims = Vec::from_iter(tied.map(|each| incidence.candidate(each)));
            victims.retain(|&victim| group.iter().all(|&it| incidence.ties.clash(victim, it)));
            victims.extend(open.seen_by_all(&cells, group[0].digit));
            let is_in_base =
                |it: &Candidate| incidence.covers(incidence.candidate_index(*it), base);
            victims.retain(|victim| !is_in_base(victim));
            eliminations.extend(victims);
            named.push(group);
        }
        if eliminations.is_empty() {
            return None;
        }
        eliminations.sort_unstable();
        eliminations.dedup();
        let premises = base.iter().map(|&item| incidence.item(item)).collect();
        let step = Step::new(self.technique, premises, Reason::Cornered(named));
        let step = Step { eliminations, ..step }.relying_on(&incidence.ties);
        if step.ties_in_pattern(&incidence.ties).is_empty() { None } else { (self.visit)(step) }
    }
}
