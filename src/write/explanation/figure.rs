//! The sets of candidates that a picture of a step outlines and names.

use serde::Serialize;

use super::alternating::Lettering;
use super::classes;
use super::covering::fin_noun;
use crate::grid::{Candidate, Cell, House, Item};
use crate::logic::finders::Position;
use crate::logic::step::{
    Automorphism, BaseAndCover, Basis, Blocker, ClassColouring, ClassCount, Deadly, Escape, Exocet,
    Finding, Fish, Pressure, Reason, RuleArgument, Sighting, Step, StrongLink, Technique,
};

/// The part that a set plays in its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(super) enum SetRole {
    /// Cells, or digits in a house, that must be filled.
    Base,
    /// Where the base is filled, which leaves no room for anything else.
    Cover,
    /// Candidates of a base that lie outside the cover.
    Fin,
    /// Cells whose cases the step goes through, such as the pivot of a wing.
    Stem,
    /// Cells that complete the argument, such as the pincers of a wing.
    Partner,
    /// Candidates of one digit that a chain treats as one.
    Group,
    /// Cells of one house that have one more digit than there are cells.
    AlmostLocked,
    /// Cells that could be filled in two ways.
    Pattern,
    /// Cells that cannot be filled with these candidates alone.
    Impossible,
    /// The other candidates of such cells, of which one is true.
    Guardian,
    /// The cells that a rule or a balance speaks of.
    Relation,
}

pub(super) struct MarkedSet {
    pub role: SetRole,
    /// What the sentence or a player calls it: `fin`, `A`.
    pub name: String,
    pub candidates: Vec<Candidate>,
    /// The house to outline. Without one, the outline goes round the cells of the candidates.
    pub house: Option<House>,
}

impl MarkedSet {
    fn new(role: SetRole, name: &str, candidates: Vec<Candidate>) -> Self {
        Self { role, name: name.into(), candidates, house: None }
    }

    /// All the candidates of `cells`. A cell that is filled stands for its digit.
    fn of_cells(role: SetRole, name: &str, cells: &[Cell], position: &Position) -> Self {
        let candidates = cells.iter().flat_map(|&cell| match position.placed()[cell] {
            Some(digit) => vec![Candidate { cell, digit }],
            None => position.candidates_of(Item::Cell(cell)),
        });
        Self::new(role, name, candidates.collect())
    }

    /// One set for each house that `items` name, and one for all the cells among them.
    fn of_items(role: SetRole, name: &str, items: &[Item], position: &Position) -> Vec<Self> {
        let mut sets: Vec<Self> = Vec::new();
        for &item in items {
            let house = if let Item::House(house, _) = item { Some(house) } else { None };
            let candidates = position.candidates_of(item);
            match sets.iter_mut().find(|set| set.house == house) {
                Some(set) => set.candidates.extend(candidates),
                None => sets.push(Self { house, ..Self::new(role, name, candidates) }),
            }
        }
        sets
    }
}

/// The sets of `step`, which is about to be taken in `position`.
pub(super) fn sets(step: &Step, position: &Position) -> Vec<MarkedSet> {
    let of_cells =
        |role, name: &str, cells: &[Cell]| MarkedSet::of_cells(role, name, cells, position);
    match &step.reason {
        Reason::Cover(cover) | Reason::Direct { cover, .. } => base_and_cover(cover, position),
        Reason::Wing { pivot, pincers, .. } => vec![
            of_cells(SetRole::Stem, "pivot", &[*pivot]),
            of_cells(SetRole::Partner, "pincer", &pincers[..1]),
            of_cells(SetRole::Partner, "pincer", &pincers[1..]),
        ],
        Reason::Exclusion { cells, witnesses } => vec![
            of_cells(SetRole::Stem, "aligned", cells),
            of_cells(SetRole::Partner, "witness", witnesses),
        ],
        Reason::Cornered(_) => MarkedSet::of_items(SetRole::Base, "base", &step.premises, position),
        Reason::ClassCount(found) => count_sets(found, position),
        Reason::ClassColouring(found) => class_sets(found, position),
        Reason::Exocet(found) => exocet_sets(found, step, position),
        Reason::Fish(fish) => fish_sets(fish, position),
        Reason::SueDeCoq(found) => {
            let arms = found.arms.iter();
            let arms =
                arms.map(|arm| of_cells(SetRole::Partner, &arm.house.to_string(), &arm.cells));
            [of_cells(SetRole::Stem, "core", &found.core)].into_iter().chain(arms).collect()
        }
        Reason::Alternating(chain) => {
            let mut sets = almost_locked(&chain.links, step.technique, position);
            for link in chain.links.iter().filter(|link| link.ground.house().is_some()) {
                let groups = [&link.from, &link.to].into_iter().filter(|node| node.len() > 1);
                sets.extend(groups.map(|it| MarkedSet::new(SetRole::Group, "group", it.clone())));
            }
            sets
        }
        Reason::Blossom(blossom) => {
            let mut sets = vec![of_cells(SetRole::Stem, "stem", &[blossom.stem])];
            sets.extend(almost_locked(&blossom.petals, Technique::DeathBlossom, position));
            sets
        }
        Reason::Deadly(deadly) => deadly_pattern(deadly, position),
        Reason::Symmetry(map) => symmetry_sets(map, step, position),
        Reason::Tridagon(found) => {
            let cells = Vec::from_iter(found.cells());
            let mut pattern = of_cells(SetRole::Impossible, "tridagon", &cells);
            pattern.candidates.retain(|candidate| found.digits.contains(candidate.digit));
            vec![pattern, MarkedSet::new(SetRole::Guardian, "guardian", found.guardians.clone())]
        }
        Reason::Rule(found) => rule_sets(found, position),
        Reason::Letters(found) => {
            let mut classes: Vec<Vec<Cell>> = Vec::new();
            for sighting in found.iter().rev() {
                if classes.iter().all(|it| !it.contains(&sighting.cell)) {
                    classes.push(Sighting::twins_of(sighting.cell, found));
                }
            }
            let role = |at| if at == 0 { SetRole::Stem } else { SetRole::Partner };
            (0..).zip(&classes).map(|(at, cells)| of_cells(role(at), "same digit", cells)).collect()
        }
        Reason::Matching(law) => vec![
            of_cells(SetRole::Base, "first set", &law.sides[0]),
            of_cells(SetRole::Cover, "second set", &law.sides[1]),
        ],
        Reason::Split(item, _) => MarkedSet::of_items(SetRole::Base, "cases", &[*item], position),
        Reason::Clash(..) | Reason::Empty(_) | Reason::Single(_) => Vec::new(),
        Reason::Chain(_) | Reason::Colouring(_) | Reason::Forcing(_) => Vec::new(),
    }
}

fn base_and_cover(pattern: &BaseAndCover, position: &Position) -> Vec<MarkedSet> {
    let mut sets = MarkedSet::of_items(SetRole::Base, "base", &pattern.base, position);
    sets.extend(MarkedSet::of_items(SetRole::Cover, "cover", &pattern.cover, position));
    sets
}

fn fish_sets(fish: &Fish, position: &Position) -> Vec<MarkedSet> {
    let mut sets = base_and_cover(&fish.sets, position);
    sets.iter_mut().for_each(|set| set.candidates.retain(|it| !fish.fins.contains(it)));
    if !fish.fins.is_empty() {
        sets.push(MarkedSet::new(SetRole::Fin, fin_noun(fish), fish.fins.clone()));
    }
    sets
}

fn exocet_sets(exocet: &Exocet, step: &Step, position: &Position) -> Vec<MarkedSet> {
    let target = |cell| MarkedSet::of_cells(SetRole::Partner, "target", &[cell], position);
    let mut sets = Vec::new();
    for Exocet { base, targets, mirrors, .. } in exocet.with_twin() {
        sets.push(MarkedSet::of_cells(SetRole::Stem, "base", base, position));
        sets.extend(targets.map(target));
        for mirror in mirrors {
            sets.push(MarkedSet::of_cells(SetRole::Partner, "mirror", &mirror.cells, position));
        }
    }
    let mut in_lines = step.premises.clone();
    let across = exocet.cross_lines[0].kind();
    in_lines.retain(|premise| matches!(premise, Item::House(house, _) if house.kind() == across));
    sets.extend(MarkedSet::of_items(SetRole::Base, "cross line", &in_lines, position));
    sets
}

/// The open cells that stay put, and the images of what goes from other cells.
fn symmetry_sets(map: &Automorphism, step: &Step, position: &Position) -> Vec<MarkedSet> {
    let is_fixed = |&cell: &Cell| map.fixes(cell) && position.placed()[cell].is_none();
    let fixed = Vec::from_iter(position.shape().cells().filter(is_fixed));
    let images = step.eliminations.iter().filter(|it| !map.fixes(it.cell)).map(|&it| map.image(it));
    let images = images.filter(|it| position.candidates_of(Item::Cell(it.cell)).contains(it));
    let mut sets = vec![
        MarkedSet::of_cells(SetRole::Stem, "stays put", &fixed, position),
        MarkedSet::new(SetRole::Partner, "image", images.collect()),
    ];
    sets.retain(|set| !set.candidates.is_empty());
    sets
}

fn almost_locked(
    links: &[StrongLink],
    technique: Technique,
    position: &Position,
) -> Vec<MarkedSet> {
    let sets = Lettering::new(links, technique);
    let marked = |link: &&StrongLink| {
        MarkedSet::of_cells(SetRole::AlmostLocked, &sets.name(link), link.ground.cells(), position)
    };
    sets.0.iter().map(marked).collect()
}

fn rule_sets(
    RuleArgument { scope, finding }: &RuleArgument,
    position: &Position,
) -> Vec<MarkedSet> {
    let name = match &scope.basis {
        Basis::Rule(_) => "rule",
        _ if matches!(finding, Finding::Parity { .. } | Finding::Totals { .. }) => "sum",
        Basis::Balance(balance) if balance.collections().is_some() => {
            let side = |sign| balance.cells.iter().filter(move |it| it.1.signum() == sign);
            let sides = [(SetRole::Base, "first set", 1), (SetRole::Cover, "second set", -1)];
            let sets = sides.map(|(role, name, sign)| {
                MarkedSet::of_cells(
                    role,
                    name,
                    &Vec::from_iter(side(sign).map(|it| it.0)),
                    position,
                )
            });
            return sets.into_iter().filter(|set| !set.candidates.is_empty()).collect();
        }
        Basis::Balance(_) => "innies and outies",
    };
    let mut sets = vec![MarkedSet::of_cells(SetRole::Relation, name, &scope.cells, position)];
    match finding {
        Finding::Blocked { blocker: Blocker::Item(item), .. } => {
            sets.extend(MarkedSet::of_items(SetRole::Partner, "blocker", &[*item], position))
        }
        Finding::Blocked { blocker: Blocker::Condition(other), .. } => {
            sets.push(MarkedSet::of_cells(SetRole::Partner, "blocker", &other.cells, position))
        }
        Finding::Parity { groups, .. } => sets.extend(groups.iter().map(|group| {
            let name = if group.is_odd { "odd" } else { "even" };
            MarkedSet::of_cells(SetRole::Partner, name, &group.cells, position)
        })),
        Finding::Totals { groups, .. } => sets.extend(groups.iter().map(|group| {
            let (role, limit) =
                if group.sign > 0 { (SetRole::Base, "least") } else { (SetRole::Cover, "most") };
            MarkedSet::of_cells(
                role,
                &format!("at {limit} {}", group.bound),
                &group.cells,
                position,
            )
        })),
        _ => {}
    }
    sets
}

fn count_sets(count: &ClassCount, position: &Position) -> Vec<MarkedSet> {
    let known = (!count.cells.is_empty()).then_some(&count.cells);
    let marked = |cells: &Vec<Cell>| {
        let mut set = MarkedSet::of_cells(SetRole::Base, "counted", cells, position);
        set.candidates.retain(|it| count.digits.contains(it.digit));
        set
    };
    known.into_iter().chain(count.groups.iter().map(|group| &group.0)).map(marked).collect()
}

fn class_sets(found: &ClassColouring, position: &Position) -> Vec<MarkedSet> {
    let mut sets = Vec::new();
    for cluster in &found.clusters {
        for (at, (_, cells)) in classes::classes(cluster, 0).iter().enumerate() {
            let (role, name) = if at == 0 {
                (SetRole::Stem, "one class")
            } else {
                (SetRole::Partner, "other class")
            };
            sets.push(MarkedSet::of_cells(role, name, cells, position));
        }
    }
    for pressure in found.pressures() {
        match pressure {
            Pressure::Item(item) => {
                sets.extend(MarkedSet::of_items(SetRole::Base, "blocker", &[*item], position))
            }
            Pressure::Count(count) => sets.extend(count_sets(count, position)),
            Pressure::Rule(scope) => {
                sets.push(MarkedSet::of_cells(SetRole::Relation, "rule", &scope.cells, position))
            }
        }
    }
    sets
}

fn deadly_pattern(deadly: &Deadly, position: &Position) -> Vec<MarkedSet> {
    // A BUG is every open cell, so an outline would tell nothing.
    if deadly.digits.is_empty() {
        return vec![MarkedSet::new(SetRole::Stem, "extra", deadly.extras.clone())];
    }
    let mut pattern = MarkedSet::of_cells(SetRole::Pattern, "pattern", &deadly.cells, position);
    pattern.candidates.retain(|candidate| deadly.digits.contains(candidate.digit));
    let mut sets = vec![pattern];
    if let Escape::NakedSubset { cells, .. } | Escape::HiddenSubset { cells, .. } = &deadly.escape {
        sets.push(MarkedSet::of_cells(SetRole::Partner, "subset", cells, position));
    }
    sets
}
