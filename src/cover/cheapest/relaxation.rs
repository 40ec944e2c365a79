//! A lower bound on what the rest of a solution costs, by Lagrangian relaxation.
//!
//! Each item gets a *price*, and an option's *reduced cost* is its cost less the prices of its items.
//! A solution then costs the reduced costs of its options, plus each price times the uses of its
//! item. So it costs at least the negative reduced costs of all options, plus each price times the
//! fewest uses, or the most if the price is negative. That holds for any prices. Subgradient steps
//! raise it towards the bound of the linear programme. Entries with a colour are left out.

use crate::base::budget::{Budget, Stop};
use crate::cover::slack::Residue;
use crate::cover::{Matrix, OptionId};

/// The steps at the root, and the most entries that they may look at in all.
const ROOT_STEPS: usize = 400;
const ROOT_WORK: usize = 1 << 28;
/// At the root, the stride is halved after so many steps that do not raise the bound.
const PATIENCE: usize = 12;

/// The steps at any other node, which starts from the prices of the last.
const NODE_STEPS: usize = 14;

/// How much of its last direction a step keeps, which damps the zigzag of subgradients.
const MOMENTUM: f64 = 0.5;

/// An item that some live option has.
#[derive(Clone, Copy, Default)]
struct Priced {
    item: u32,
    /// Its live options.
    options: f64,
    need: f64,
    room: f64,
    /// Its options whose reduced cost is negative.
    uses: f64,
    direction: f64,
    best_price: f64,
}

#[derive(Clone)]
pub(super) struct Relaxation<'a> {
    matrix: &'a Matrix,
    costs: &'a [u64],
    prices: Vec<f64>,
    /// What is left of the problem, packed tightly. The entries of option `k` end at `ends[k]`, and
    /// each is a place in `items`, as is each of `local_prices`.
    options: Vec<OptionId>,
    option_costs: Vec<f64>,
    ends: Vec<u32>,
    entries: Vec<u32>,
    items: Vec<Priced>,
    local_prices: Vec<f64>,
    /// The place of each item, or else any number.
    places: Vec<u32>,
}

impl<'a> Relaxation<'a> {
    pub fn new(matrix: &'a Matrix, costs: &'a [u64]) -> Self {
        // An item starts at the least share that it has in the cost of an option.
        let mut prices = vec![f64::INFINITY; matrix.item_count()];
        for option in matrix.options() {
            let items = || matrix.entries(option).iter().filter(|it| matrix.is_primary(it.item));
            let share = costs[option.index()] as f64 / items().count() as f64;
            items().for_each(|it| prices[it.item.index()] = share.min(prices[it.item.index()]));
        }
        prices.iter_mut().filter(|price| price.is_infinite()).for_each(|price| *price = 0.0);
        Self {
            matrix,
            costs,
            prices,
            options: Vec::new(),
            option_costs: Vec::new(),
            ends: Vec::new(),
            entries: Vec::new(),
            items: Vec::new(),
            local_prices: Vec::new(),
            places: vec![0; matrix.item_count()],
        }
    }

    pub fn item_count(&self) -> usize {
        self.matrix.primary_count()
    }

    pub fn reduced_cost(&self, option: OptionId) -> f64 {
        let plain = self.matrix.entries(option).iter().filter(|entry| entry.colour.is_none());
        self.costs[option.index()] as f64
            - plain.map(|it| self.prices[it.item.index()]).sum::<f64>()
    }

    /// Finds good prices for the `whole` problem, and raises `bound` as it goes.
    pub fn prepare(
        &mut self,
        whole: &Residue,
        bound: &mut u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.pack(whole);
        // With no solution to aim at, a step aims some way above the best value so far.
        let mean_cost = self.option_costs.iter().sum::<f64>() / self.options.len().max(1) as f64;
        let (mut best, mut stride, mut misses) = (f64::NEG_INFINITY, mean_cost, 0);
        for _ in 0..ROOT_STEPS.min(1 + ROOT_WORK / (1 + self.entries.len())) {
            budget.watch(self.entries.len())?;
            let value = self.evaluate();
            if value > best {
                stride *= if misses == 0 { 1.2 } else { 1.0 };
                (best, misses) = (value, 0);
                *bound = at_least(value).max(*bound);
                self.keep_prices();
            } else {
                misses += 1;
                stride /= if misses % PATIENCE == 0 { 2.0 } else { 1.0 };
            }
            if !self.step(best + stride - value) {
                break;
            }
        }
        self.adopt_best_prices();
        Ok(())
    }

    /// Returns whether `residue` may have a solution that costs less than `allowance`. If so, it
    /// loses the options that no such solution can have.
    pub fn narrow(
        &mut self,
        residue: &mut Residue,
        allowance: u64,
        work: &mut u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.pack(residue);
        let mut best = f64::NEG_INFINITY;
        for _ in 0..NODE_STEPS {
            *work += self.entries.len() as u64;
            budget.watch(self.entries.len())?;
            let value = self.evaluate();
            if at_least(value) >= allowance {
                return Ok(false);
            }
            if value > best {
                best = value;
                self.keep_prices();
            }
            if !self.step(allowance as f64 - value) {
                break;
            }
        }
        self.adopt_best_prices();
        for &option in &self.options {
            if at_least(best + self.reduced_cost(option)) >= allowance {
                residue.strike(option);
            }
        }
        Ok(true)
    }

    fn pack(&mut self, residue: &Residue) {
        self.options.clear();
        self.options.extend(residue.live_options());
        self.option_costs.clear();
        self.ends.clear();
        self.entries.clear();
        self.items.clear();
        for &option in &self.options {
            for entry in self.matrix.entries(option).iter().filter(|it| it.colour.is_none()) {
                let item = entry.item.index() as u32;
                let place = &mut self.places[item as usize];
                if self.items.get(*place as usize).is_none_or(|known| known.item != item) {
                    *place = self.items.len() as u32;
                    self.items.push(Priced { item, ..Priced::default() });
                }
                self.items[*place as usize].options += 1.0;
                self.entries.push(*place);
            }
            self.option_costs.push(self.costs[option.index()] as f64);
            self.ends.push(self.entries.len() as u32);
        }
        self.local_prices.clear();
        for priced in &mut self.items {
            let (need, room) = residue.need_and_room(priced.item as usize);
            (priced.need, priced.room) = (need.into(), priced.options.min(room.into()));
            self.local_prices.push(self.prices[priced.item as usize]);
        }
    }

    /// The bound at the present prices, less all that rounding can have added to it or to a reduced
    /// cost.
    fn evaluate(&mut self) -> f64 {
        let (mut value, mut magnitude, mut start) = (0.0, 0.0, 0);
        for (priced, &price) in self.items.iter_mut().zip(&self.local_prices) {
            priced.uses = 0.0;
            value += price * if price > 0.0 { priced.need } else { priced.room };
            magnitude += price.abs() * (priced.options + priced.need);
        }
        for (&cost, &end) in self.option_costs.iter().zip(&self.ends) {
            let entries = &self.entries[std::mem::replace(&mut start, end as usize)..end as usize];
            let reduced =
                entries.iter().fold(cost, |rest, &it| rest - self.local_prices[it as usize]);
            if reduced < 0.0 {
                value += reduced;
                entries.iter().for_each(|&place| self.items[place as usize].uses += 1.0);
            }
        }
        value - magnitude * f64::EPSILON * (2 * self.entries.len() + self.options.len()) as f64
    }

    /// Moves the prices as far as would raise the bound by `rise`, if it were linear. That is
    /// Polyak's step. Returns whether there was any way to move.
    fn step(&mut self, rise: f64) -> bool {
        let mut squares = 0.0;
        for (priced, &price) in self.items.iter_mut().zip(&self.local_prices) {
            let wanted = match price {
                0.0 => priced.uses.min(priced.room).max(priced.need),
                0.0.. => priced.need,
                _ => priced.room,
            };
            priced.direction = wanted - priced.uses + MOMENTUM * priced.direction;
            squares += priced.direction * priced.direction;
        }
        if squares < 0.5 {
            return false;
        }
        let length = rise / squares;
        for (priced, price) in self.items.iter().zip(&mut self.local_prices) {
            let moved = *price + length * priced.direction;
            // The bound has a corner at 0, where an item turns from its need to its room.
            *price = if moved * *price < 0.0 && priced.need < priced.room { 0.0 } else { moved };
        }
        true
    }

    fn keep_prices(&mut self) {
        let pairs = self.items.iter_mut().zip(&self.local_prices);
        pairs.for_each(|(priced, &price)| priced.best_price = price);
    }

    fn adopt_best_prices(&mut self) {
        self.items.iter().for_each(|priced| self.prices[priced.item as usize] = priced.best_price);
    }
}

/// The least that a whole cost can be, if it is at least `value` but for a few roundings.
fn at_least(value: f64) -> u64 {
    (value * (1.0 - 1e-14)).ceil() as u64
}
