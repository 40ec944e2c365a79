//! The parity of a sum: where all of it but one cell is known to be odd or even, so is that cell.

use std::sync::Arc;

use super::relation::{Digits, Relation, Relations};
use super::view::{self, Setting};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Candidate, Cell, DigitSet, House, Item};
use crate::logic::step::{
    Balance, Basis, Finding, ParityGroup, Reason, RuleArgument, Scope, Step, WeightedSum,
};

/// About what it costs to look at one cell of a sum.
const CELL_EFFORT: u64 = 200;

/// The steps of the stated sums, then of the houses, and then of `balances`.
pub(super) fn steps(
    setting: Setting,
    relations: &Relations,
    balances: Vec<Balance>,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let (model, shape) = (setting.position.model(), setting.position.shape());
    let odd = shape.digits().into_iter().filter(|&digit| shape.value(digit) % 2 == 1).collect();
    let search = ParitySearch { setting, relations, odd };
    let of_house = |&house: &House| {
        let WeightedSum { terms, total } = WeightedSum::of_house(model, house);
        Balance { houses: vec![(house, 1)], sums: Vec::new(), cells: terms, total }
    };
    let scope_of = |balance: Balance| Scope {
        cells: balance.cells.iter().map(|term| term.0).collect(),
        sum: Some(WeightedSum { terms: balance.cells.clone(), total: balance.total }),
        basis: Basis::Balance(Arc::new(balance)),
    };
    let houses = model.houses().iter().filter(|_| !relations.all().is_empty());
    let derived = Vec::from_iter(houses.map(of_house).chain(balances).map(scope_of));
    let stated = relations.all().iter().filter(|it| it.is_stated()).map(|it| &it.scope);
    let mut found = Vec::new();
    for scope in stated.filter(|scope| scope.sum.is_some()).chain(&derived) {
        budget.spend(Effort::steps(CELL_EFFORT * scope.cells.len() as u64))?;
        found.extend(search.step(scope));
    }
    Ok(found)
}

struct ParitySearch<'a> {
    setting: Setting<'a>,
    relations: &'a Relations,
    /// The digits whose values are odd.
    odd: DigitSet,
}

/// Some cells of a sum, by their places, whose total is known to be odd or even.
struct Tile<'a> {
    places: Set<usize>,
    is_odd: bool,
    /// The rule that says so. Without one, the candidates do.
    scope: Option<&'a Scope>,
}

impl<'a> ParitySearch<'a> {
    fn step(&self, scope: &Scope) -> Option<Step> {
        let Setting { technique, open, .. } = self.setting;
        let (cells, is_odd) = self.odd_terms(scope)?;
        (2..=limits::PARITY_CELLS).contains(&cells.len()).then_some(())?;
        let all = Set::from_iter(0..cells.len());
        let mixed = all.into_iter().filter(|&at| self.parity_of(cells[at]).is_none()).collect();
        let tiles = self.tiles(&cells, mixed, scope);
        let mut chosen = Vec::new();
        let last = cover(&tiles, mixed, Set::EMPTY, None, &mut chosen)?;

        let group = |tile: &Tile| ParityGroup {
            cells: tile.places.into_iter().map(|at| cells[at]).collect(),
            is_odd: tile.is_odd,
            basis: tile.scope.map(|scope| scope.basis.clone()),
        };
        let mut groups = Vec::from_iter(chosen.iter().map(|&tile| group(tile)));
        for at in chosen.iter().fold(all - Set::of(last), |left, tile| left - tile.places) {
            let is_odd = self.parity_of(cells[at])?;
            groups.push(ParityGroup { cells: vec![cells[at]], is_odd, basis: None });
        }
        let (cell, is_odd) = (cells[last], groups.iter().fold(is_odd, |odd, it| odd ^ it.is_odd));
        let gone = open.digits(cell) - self.digits_of(is_odd);
        let eliminations = gone.into_iter().map(|digit| Candidate { cell, digit }).collect();
        let finding = Finding::Parity { groups, cell, is_odd };
        let reason = Reason::Rule(Box::new(RuleArgument { scope: scope.clone(), finding }));
        let mut step = Step { eliminations, ..Step::new(technique, Vec::new(), reason) };
        for scope in chosen.iter().filter_map(|tile| tile.scope).chain([scope]) {
            view::support(&mut step, scope, open);
        }
        // A cell of even weight has no bearing on parity.
        step.premises.retain(|it| matches!(it, Item::Cell(own) if cells.contains(own)));
        (!step.rules.is_empty()).then_some(step)
    }

    /// The open cells of a sum that have odd weights, and whether they make an odd total.
    fn odd_terms(&self, scope: &Scope) -> Option<(Vec<Cell>, bool)> {
        let rest = scope.sum.as_ref()?.open_part(self.setting.position.placed());
        let cells = rest.terms.iter().filter(|term| term.1 % 2 != 0).map(|term| term.0);
        Some((cells.collect(), rest.total % 2 != 0))
    }

    fn digits_of(&self, is_odd: bool) -> DigitSet {
        if is_odd { self.odd } else { self.setting.position.shape().digits() - self.odd }
    }

    /// Whether `cell` is odd, if its candidates agree.
    fn parity_of(&self, cell: Cell) -> Option<bool> {
        let digits = self.setting.open.digits(cell);
        [false, true].into_iter().find(|&is_odd| digits.is_subset(self.digits_of(is_odd)))
    }

    /// The tiles among `cells`: those of rules other than `own`, and naked subsets.
    fn tiles(&self, cells: &[Cell], mixed: Set<usize>, own: &Scope) -> Vec<Tile<'a>> {
        let (open, model) = (self.setting.open, self.setting.position.model());
        let place = |cell: &Cell| cells.iter().position(|it| it == cell);
        let mut tiles = Vec::<Tile>::new();
        for cell in mixed.into_iter().map(|at| cells[at]) {
            let near = self.relations.of_cell(cell).iter();
            let near = near.map(|&at| &self.relations.all()[at as usize]);
            let of_rules = near.filter(|it| it.is_stated() && it.scope != *own).filter_map(|it| {
                let (members, is_odd) = match it.is_pair() {
                    true if it.scope.cells.iter().all(|cell| cells.contains(cell)) => {
                        (it.scope.cells.clone(), self.parity_of_pair(it)?)
                    }
                    _ => self.odd_terms(&it.scope)?,
                };
                let places = members.iter().map(place).collect::<Option<_>>()?;
                Some(Tile { places, is_odd, scope: Some(&it.scope) })
            });
            let digits = open.digits(cell);
            let subsets = model.houses_of(cell).iter().filter_map(|&house| {
                let within = model.cells_of(house).iter().filter_map(place);
                let within = within.filter(|&at| open.digits(cells[at]).is_subset(digits));
                let (places, is_odd) = (Set::from_iter(within), (digits & self.odd).len() % 2 == 1);
                (places.len() == digits.len()).then_some(Tile { places, is_odd, scope: None })
            });
            for tile in subsets.chain(of_rules) {
                if tiles.iter().all(|known| known.places != tile.places) {
                    tiles.push(tile);
                }
            }
        }
        tiles
    }

    /// Whether the two cells of `pair` make an odd total, if all the ways to fill them agree.
    fn parity_of_pair(&self, pair: &Relation) -> Option<bool> {
        let can_be = |parities: [bool; 2]| {
            let keep = |(&cell, is_odd)| self.setting.open.digits(cell) & self.digits_of(is_odd);
            let mut digits = Digits::from_iter(pair.scope.cells.iter().zip(parities).map(keep));
            !digits.contains(&DigitSet::EMPTY) && pair.filter.narrow(&mut digits[..]).is_ok()
        };
        let can_be_odd = can_be([true, false]) || can_be([false, true]);
        (can_be_odd != (can_be([true, true]) || can_be([false, false]))).then_some(can_be_odd)
    }
}

/// Chooses tiles that do not overlap and cover all of `mixed` but one place, which it returns.
fn cover<'t, 'a>(
    tiles: &'t [Tile<'a>],
    mixed: Set<usize>,
    taken: Set<usize>,
    last: Option<usize>,
    chosen: &mut Vec<&'t Tile<'a>>,
) -> Option<usize> {
    let Some(next) = (mixed - taken).first() else { return last };
    for tile in tiles.iter().filter(|it| it.places.contains(next) && (it.places & taken).is_empty())
    {
        chosen.push(tile);
        if let found @ Some(_) = cover(tiles, mixed, taken | tile.places, last, chosen) {
            return found;
        }
        chosen.pop();
    }
    last.is_none().then(|| cover(tiles, mixed, taken | Set::of(next), Some(next), chosen))?
}
