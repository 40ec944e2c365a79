//! What one colour rules out, and where one or two colours fail.
//!
//! An effect follows from the colour alone, and never from another effect. That keeps a case short,
//! and keeps it from being a forcing chain.

use std::collections::BTreeSet;

use super::LOOK_EFFORT;
use super::clusters::Cluster;
use super::count::Counter;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Cell, DigitSet, House, Item, Marks};
use crate::logic::finders::Position;
use crate::logic::finders::rules::relation::{Digits, Relation, Relations, union};
use crate::logic::step::Pressure;
use crate::model::filters::Filter;

pub(super) type Effect = (Pressure, Vec<Candidate>);

/// Somewhere that a colour can tell. The plainest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    Cell(Cell),
    House(House),
    Relation(u32),
}

/// The grid if one colour is true.
pub(super) struct Trial {
    /// The candidates of the opposite colour.
    pub removed: Vec<Candidate>,
    pub effects: Vec<Effect>,
    /// What is left after both.
    marks: Marks,
    /// The sites of the cells that have lost a candidate.
    sites: BTreeSet<Site>,
}

/// Something that fails, with the effects that it takes.
#[derive(Clone)]
pub(super) struct Failure {
    pub effects: Vec<Effect>,
    pub pressure: Pressure,
}

pub(super) struct Trials<'a> {
    pub position: &'a Position,
    /// Without these, a colour is tried only against cells and houses.
    pub relations: Option<&'a Relations>,
    pub counter: &'a Counter<'a>,
}

impl Trials<'_> {
    pub fn of(&self, cluster: &Cluster, side: usize, budget: &mut Budget) -> Result<Trial, Stop> {
        let mut marks = self.position.marks().clone();
        let mut removed = Vec::new();
        for member in &cluster.0 {
            removed.extend(candidates(member.cell, marks[member.cell] - member.sides[side]));
        }
        remove(&mut marks, &removed);
        let (mut sites, mut effects) = (self.sites(&removed), Vec::new());
        for &site in &sites {
            match site {
                Site::Cell(_) => {}
                Site::House(house) => {
                    for count in self.counter.counts(house, &marks) {
                        let is_new = count.counted().any(|it| sites.contains(&Site::Cell(it)));
                        if is_new && count.total() == count.digits.len() {
                            let victims = self.counter.victims(&count, &marks);
                            effects.push((Pressure::Count(count), victims));
                        }
                    }
                }
                Site::Relation(at) => {
                    let relation = self.relation(at);
                    let Some(kept) = narrowed(relation, &marks) else { continue };
                    let cells = relation.scope.cells.iter().zip(kept);
                    let gone = cells.flat_map(|(&cell, kept)| candidates(cell, marks[cell] - kept));
                    effects.push((Pressure::Rule(relation.scope.clone()), gone.collect()));
                }
            }
        }
        effects.retain(|effect| !effect.1.is_empty());
        for (_, gone) in &effects {
            remove(&mut marks, gone);
            sites.extend(self.sites(gone));
        }
        self.pay(sites.len(), budget)?;
        Ok(Trial { removed, effects, marks, sites })
    }

    fn sites(&self, gone: &[Candidate]) -> BTreeSet<Site> {
        let mut sites = BTreeSet::new();
        for &Candidate { cell, .. } in gone {
            if sites.insert(Site::Cell(cell)) {
                sites.extend(
                    self.position.model().houses_of(cell).iter().map(|&it| Site::House(it)),
                );
                let near = self.relations.iter().flat_map(|it| it.of_cell(cell)).copied();
                let plain = near.filter(|&at| is_plain(self.relation(at)));
                sites.extend(plain.map(Site::Relation));
            }
        }
        sites
    }

    fn relation(&self, at: u32) -> &Relation {
        &self.relations.expect("a relation is a site only if there are some").all()[at as usize]
    }

    fn pay(&self, sites: usize, budget: &mut Budget) -> Result<(), Stop> {
        let copying = self.position.shape().cell_count() as u64;
        budget.spend(Effort::steps(copying + LOOK_EFFORT * sites as u64))
    }

    /// The shortest way in which a colour fails, or two do together.
    pub fn failure(&self, trials: &[&Trial], budget: &mut Budget) -> Result<Option<Failure>, Stop> {
        let (first, last) = (trials[0], trials[trials.len() - 1]);
        let sites = Vec::from_iter(first.sites.intersection(&last.sites).copied());
        self.pay(sites.len(), budget)?;
        let mut marks = first.marks.clone();
        for &site in &last.sites {
            let Site::Cell(cell) = site else { break };
            *marks.at_mut(cell) &= last.marks[cell];
        }
        let mut best = None::<Failure>;
        for site in sites {
            if best.as_ref().is_some_and(|it| it.effects.is_empty()) {
                break;
            }
            if self.fails_at(site, &marks).is_some()
                && let Some(found) = self.pared(site, trials, budget)?
                && best.as_ref().is_none_or(|it| found.effects.len() < it.effects.len())
            {
                best = Some(found);
            }
        }
        Ok(best)
    }

    /// The failure at `site`, with no effect or candidate that it can do without.
    fn pared(
        &self,
        site: Site,
        trials: &[&Trial],
        budget: &mut Budget,
    ) -> Result<Option<Failure>, Stop> {
        let cells = match &site {
            Site::Cell(cell) => std::slice::from_ref(cell),
            Site::House(house) => self.position.model().cells_of(*house),
            Site::Relation(at) => &self.relation(*at).scope.cells[..],
        };
        let mut coloured = self.position.marks().clone();
        trials.iter().for_each(|trial| remove(&mut coloured, &trial.removed));
        let fails = |effects: &[Effect]| {
            let mut marks = coloured.clone();
            effects.iter().for_each(|effect| remove(&mut marks, &effect.1));
            self.fails_at(site, &marks)
        };
        if let Some(pressure) = fails(&[]) {
            return Ok(Some(Failure { effects: Vec::new(), pressure }));
        }
        let mut effects = Vec::new();
        for (pressure, gone) in trials.iter().flat_map(|trial| &trial.effects) {
            let near = Vec::from_iter(gone.iter().copied().filter(|it| cells.contains(&it.cell)));
            effects.extend((!near.is_empty()).then(|| (pressure.clone(), near)));
        }
        self.pay(effects.iter().map(|effect| effect.1.len()).sum(), budget)?;
        for at in (0..effects.len()).rev() {
            let effect = effects.remove(at);
            if fails(&effects).is_none() {
                effects.insert(at, effect);
            }
        }
        for at in 0..effects.len() {
            for place in (0..effects[at].1.len()).rev() {
                let candidate = effects[at].1.remove(place);
                if fails(&effects).is_none() {
                    effects[at].1.insert(place, candidate);
                }
            }
        }
        effects.retain(|effect| !effect.1.is_empty());
        Ok(fails(&effects).map(|pressure| Failure { effects, pressure }))
    }

    fn fails_at(&self, site: Site, marks: &Marks) -> Option<Pressure> {
        match site {
            Site::Cell(cell) => marks[cell].is_empty().then_some(Pressure::Item(Item::Cell(cell))),
            Site::House(house) => {
                let cells = self.position.model().cells_of(house);
                // An empty cell is a failure of its own, and would count as one of every class.
                cells.iter().all(|&cell| !marks[cell].is_empty()).then_some(())?;
                let held = |marks: &Marks| union(cells.iter().map(|&cell| marks[cell]));
                let before = self.position.marks();
                let places =
                    |&digit: &_| cells.iter().filter(|&&it| before[it].contains(digit)).count();
                if let Some(digit) = (held(before) - held(marks)).into_iter().min_by_key(places) {
                    return Some(Pressure::Item(Item::House(house, digit)));
                }
                let mut counts = self.counter.counts(house, marks).into_iter();
                counts.find(|it| it.total() > it.digits.len()).map(Pressure::Count)
            }
            Site::Relation(at) => {
                let relation = self.relation(at);
                narrowed(relation, marks).is_none().then(|| Pressure::Rule(relation.scope.clone()))
            }
        }
    }
}

/// Whether a person can see at a glance what `relation` leaves.
fn is_plain(relation: &Relation) -> bool {
    relation.is_stated()
        && relation.scope.cells.len() <= limits::CLASS_RULE_CELLS
        && !relation.filter.is_general()
        && !matches!(relation.filter, Filter::Outside(_))
}

fn narrowed(relation: &Relation, marks: &Marks) -> Option<Digits> {
    let mut digits = Digits::from_iter(relation.scope.cells.iter().map(|&cell| marks[cell]));
    relation.narrow(&mut digits).map(|_| digits)
}

fn candidates(cell: Cell, digits: DigitSet) -> impl Iterator<Item = Candidate> {
    digits.into_iter().map(move |digit| Candidate { cell, digit })
}

fn remove(marks: &mut Marks, gone: &[Candidate]) {
    gone.iter().for_each(|it| marks.at_mut(it.cell).remove(it.digit));
}
