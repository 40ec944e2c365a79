//! The propagators of a puzzle, restated in the forms that work on planes.

use super::automata::Automata;
use super::choices::Choice;
use super::diagram::Diagram;
use super::packed::Site;
use super::pairs::Tie;
use super::paths::Paths;
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::model::filters::Filter;
use crate::model::filters::mask::Mask;
use crate::model::filters::store::{CellIndex, CellList, CellOrder};
use crate::solve::propagate::network::Network;
use crate::solve::propagate::propagator::Propagator;
use crate::solve::propagate::table::CellTable;

/// All that the rules ask beyond singles.
#[derive(Default)]
pub(super) struct Filters {
    pub ties: Vec<Tie>,
    /// The stated constraints, and then the implied ones.
    pub diagrams: Vec<DiagramFilter>,
    pub paths: Vec<Paths>,
    pub choices: Vec<Choice>,
    /// The general filters that have no such form. They see one board at a time.
    pub unsliced: Vec<Filter>,
    /// The crossings of the houses, and the leftovers of a jigsaw.
    pub confinements: Vec<Confinement>,
}

pub(super) struct DiagramFilter {
    pub cells: CellList,
    pub diagram: Diagram,
    /// These hold for the digits that every path of the diagram uses.
    pub confinements: Vec<Confinement>,
    /// The rest of each house that has several of the cells. A digit that it lacks is in the cells.
    pub complements: Vec<Vec<Site>>,
    pub is_implied: bool,
}

/// Some cells can hold a digit only if one of some others can.
pub(super) struct Confinement {
    pub cells: Vec<Site>,
    pub sources: Vec<Site>,
}

impl Filters {
    /// For positions within the present one of `network`. Returns `None` if the diagram of some
    /// stated constraint would be too large.
    pub fn new(network: &Network, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (table, masks) = (&network.table, &network.board.masks);
        let automata = Automata { masks };
        let mut filters = Self::default();
        for (at, propagator) in network.propagators().iter().enumerate() {
            budget.poll()?;
            let is_implied = network.is_implied(at);
            let diagram = match propagator {
                Propagator::House(cells) => {
                    filters.confinements.extend(Confinement::around(table, cells));
                    continue;
                }
                Propagator::Band(_) | Propagator::Crossings(_) => continue,
                Propagator::Leftovers([one, other]) => {
                    let both = [Confinement::new(one, other), Confinement::new(other, one)];
                    filters.confinements.extend(both);
                    continue;
                }
                Propagator::Partners(partners) => {
                    filters.ties.extend(Tie::all(partners));
                    continue;
                }
                Propagator::Cage(locking) => automata.cage(&locking.cage),
                Propagator::Filter(Filter::Sum(sum)) if is_implied => automata.sum(sum, 1),
                Propagator::Filter(filter) if filter.is_general() => {
                    filters.add_general(filter, masks);
                    continue;
                }
                Propagator::Filter(filter) => automata.stated(filter),
            };
            match diagram {
                Some(diagram) => filters.add(table, &propagator.cells(), diagram, is_implied),
                None if is_implied => {}
                None => return Ok(None),
            }
        }
        filters.diagrams.cold_sort_by_key(|filter| filter.is_implied);
        Ok(Some(filters))
    }

    fn add_general(&mut self, filter: &Filter, masks: &[Mask]) {
        if let Filter::Automaton(layers) = filter {
            self.paths.push(Paths::new(layers));
        } else if let Filter::AnyOf(any_of) = filter
            && let Some(choice) = Choice::new(any_of, masks)
        {
            self.choices.push(choice);
        } else {
            self.unsliced.push(filter.clone());
        }
    }

    fn add(&mut self, table: &CellTable, cells: &[CellIndex], diagram: Diagram, is_implied: bool) {
        let confinements =
            if diagram.knows_digits() { Confinement::around(table, cells) } else { Vec::new() };
        let mut complements = Vec::new();
        if diagram.ends_with_all_digits() {
            for house in table.houses() {
                let rest = house.iter().filter(|cell| !cells.contains(cell));
                if rest.clone().count() + 2 <= house.len() {
                    complements.push(rest.map(|&cell| Site::of(cell)).collect());
                }
            }
        }
        self.diagrams.push(DiagramFilter {
            complements,
            cells: cells.into(),
            diagram,
            confinements,
            is_implied,
        });
    }
}

impl Confinement {
    fn new(cells: &[CellIndex], sources: &[CellIndex]) -> Self {
        let sites = |cells: &[CellIndex]| cells.iter().map(|&cell| Site::of(cell)).collect();
        Self { cells: sites(cells), sources: sites(sources) }
    }

    /// A digit that `set` must hold leaves each cell that sees all its places there. These are
    /// for the cells that see at least two of the set.
    fn around(table: &CellTable, set: &[CellIndex]) -> Vec<Self> {
        // For each confinement, a bit for each cell of `set` that its cells do not see.
        let (mut all, mut keys) = (Vec::<Self>::new(), Vec::new());
        for outsider in (0..).take(table.shape.cell_count()).filter(|cell| !set.contains(cell)) {
            let is_unseen = |cell: CellIndex| !table.are_peers(outsider, cell);
            let key = set.iter().fold(0_u128, |key, &cell| key << 1 | u128::from(is_unseen(cell)));
            if let Some(known) = keys.iter().position(|&known| known == key) {
                all[known].cells.push(Site::of(outsider));
            } else if key.count_ones() as usize + 2 <= set.len() {
                let unseen: CellList = set.iter().copied().filter(|&it| is_unseen(it)).collect();
                all.push(Self::new(&[outsider], &unseen));
                keys.push(key);
            }
        }
        all
    }
}
