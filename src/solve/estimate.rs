//! The number of solutions, where there are too many to count.
//!
//! This is Knuth's estimator. A descent takes random branches of the search tree. Its *weight* is
//! the product of the branching factors if it reaches a solution, and 0 if not, and the mean weight
//! tends to the number of solutions. A 25×25 has more than an `f64` holds, so weights are logarithms.
//!
//! Weights are skewed upwards, and a sample that has missed the rare heavy ones has both too low a
//! mean and too small a spread. So the interval is Fay and Feuer's gamma interval for a weighted
//! count, whose upper end allows for one heavy descent more than were seen.

use std::f64::consts::LN_10;
use std::fmt;
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Run;
use super::price::Price;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::counter::Counter;
use crate::base::limits;
use crate::puzzle::Puzzle;
use crate::solve::propagate::Propagation;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const DEVIATIONS: f64 = 1.96;

/// The weight of the descent that a sample may have missed, in units of the heaviest that it has. A
/// tail that falls as 1/x² is on the edge of having no variance, and its weights past x average 2x.
const UNSEEN_WEIGHT: f64 = 2.0;

/// By Markov's inequality, a mean weight is this many times too large in at most 5% of runs.
const MARKOV_FACTOR: f64 = 20.0;

/// Below this, a count has a fair chance to finish, and a number is written out in full.
const SMALL: f64 = 1e6;

/// A number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Counted(u64),
    /// As its natural logarithm.
    Sampled(f64),
}

impl Amount {
    /// The natural logarithm of the amount.
    pub fn ln(self) -> f64 {
        match self {
            Self::Counted(count) => (count as f64).ln(),
            Self::Sampled(logarithm) => logarithm,
        }
    }

    /// The number that it prints as. It is infinite past the range of an `f64`.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("an amount prints as a number")
    }

    fn at_least(self, count: u64) -> Self {
        if self.ln() > Self::Counted(count).ln() { self } else { Self::Counted(count) }
    }
}

/// A large sampled amount has four significant digits, as in `6.671e21`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Counted(count) => write!(f, "{count}"),
            Self::Sampled(logarithm) if logarithm < SMALL.ln() => {
                write!(f, "{:.0}", logarithm.exp())
            }
            Self::Sampled(logarithm) => {
                // A mantissa that would round to 10 belongs to the next power.
                let exponent = ((logarithm - 0.99995_f64.ln()) / LN_10).floor();
                write!(f, "{:.3}e{exponent}", (logarithm - exponent * LN_10).exp())
            }
        }
    }
}

/// The number of solutions, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    /// There is none if no descent reached a solution.
    pub estimate: Option<Amount>,
    pub low: Amount,
    /// There is none if so few descents carry the estimate that their spread means nothing.
    pub high: Option<Amount>,
}

impl Interval {
    /// Counts the solutions of `puzzle` if that is quick, and samples them if not. Even after a
    /// [`Stop`], there are at least as many as it has `found`.
    pub fn of(run: &mut Run, puzzle: &Puzzle, found: &mut u64) -> Result<Self, Stop> {
        if count_within(run, puzzle, limits::ESTIMATE_FIRST_COUNT, found)? {
            return Ok(Self::exactly(*found));
        }
        let weights = Weights::sample(&mut run.budget, puzzle, limits::ESTIMATE_SAMPLING, 0)?;
        // Descents seldom reach the solutions of a hard puzzle that has few.
        let Self { estimate, high, .. } = weights.interval(*found);
        if high.is_none()
            && estimate.is_none_or(|estimate| estimate.ln() < SMALL.ln())
            && count_within(run, puzzle, limits::ESTIMATE_SECOND_COUNT, found)?
        {
            return Ok(Self::exactly(*found));
        }
        Ok(weights.interval(*found))
    }

    /// A rough answer, which spends `effort` on a count and as much again on samples.
    pub fn within(run: &mut Run, puzzle: &Puzzle, effort: Effort) -> Result<Self, Stop> {
        let (mut search, mut found) = (Propagation::new(puzzle, &mut run.budget)?, 0);
        let note = &mut || {
            found += 1;
            ControlFlow::Continue(())
        };
        let marks = puzzle.candidates();
        Ok(match run.budget.within(effort, |budget| search.note_each(&marks, budget, note))? {
            Some(()) => Self::exactly(found),
            None => Weights::sample(&mut run.budget, puzzle, effort, 0)?.interval(found),
        })
    }

    pub fn at_least(count: u64) -> Self {
        Self { estimate: None, low: Amount::Counted(count), high: None }
    }

    /// This interval, given that `count` solutions are known.
    pub fn with_at_least(self, count: u64) -> Self {
        if self.exact().is_some() {
            return self;
        }
        let raise = |amount: Amount| amount.at_least(count);
        // An upper end that was raised to the lower one would pass for an exact count.
        let high = self.high.filter(|high| high.ln() > Amount::Counted(count).ln());
        Self { estimate: self.estimate.map(raise), low: raise(self.low), high }
    }

    pub fn exactly(count: u64) -> Self {
        let count = Amount::Counted(count);
        Self { estimate: Some(count), low: count, high: Some(count) }
    }

    /// The count, if it is known exactly.
    pub fn exact(&self) -> Option<u64> {
        match (self.low, self.high) {
            (Amount::Counted(low), Some(Amount::Counted(high))) if low == high => Some(low),
            _ => None,
        }
    }
}

/// Whether the count finishes within `effort`. It raises `found` to the number that it finds.
fn count_within(
    run: &mut Run,
    puzzle: &Puzzle,
    effort: Effort,
    found: &mut u64,
) -> Result<bool, Stop> {
    let (nodes, counter) =
        (Price::of(puzzle).nodes_for(effort), Counter::new(Some(u64::MAX.into())));
    let ended = run.within(nodes, |run| run.count_into(puzzle, 1, &counter));
    *found = u64::try_from(counter.total()).unwrap_or(u64::MAX).max(*found);
    Ok(ended?.is_some() && !counter.is_full())
}

/// The weights of some descents, in units of the greatest.
#[derive(Default)]
pub(crate) struct Weights {
    descents: u64,
    /// The logarithm of the unit.
    unit: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Weights {
    pub fn sample(
        budget: &mut Budget,
        puzzle: &Puzzle,
        effort: Effort,
        seed: u64,
    ) -> Result<Self, Stop> {
        let (mut weights, mut random) = (Self::default(), ChaCha8Rng::seed_from_u64(seed));
        let (mut search, marks) = (Propagation::new(puzzle, budget)?, puzzle.candidates());
        budget.within(effort, |budget| -> Result<(), Stop> {
            loop {
                weights.add(search.descend(&marks, &mut random, budget)?);
            }
        })?;
        Ok(weights)
    }

    fn add(&mut self, logarithm: Option<f64>) {
        self.descents += 1;
        let Some(logarithm) = logarithm else { return };
        if logarithm > self.unit {
            let ratio = (self.unit - logarithm).exp();
            self.sum *= ratio;
            self.sum_of_squares *= ratio * ratio;
            self.unit = logarithm;
        }
        let weight = (logarithm - self.unit).exp();
        self.sum += weight;
        self.sum_of_squares += weight * weight;
    }

    /// What they say of a puzzle in which a count has `found` some solutions.
    pub fn interval(&self, found: u64) -> Interval {
        if self.sum == 0.0 {
            return Interval::at_least(found);
        }
        let descents = self.descents as f64;
        let mean = self.unit + (self.sum / descents).ln();
        let amount = |logarithm| Amount::Sampled(logarithm).at_least(found.max(1));
        let estimate = Some(amount(mean));
        // How many descents of equal weight would tell as much.
        let effective = self.sum * self.sum / self.sum_of_squares;
        if effective < limits::ESTIMATE_EFFECTIVE_DESCENTS {
            return Interval { estimate, low: amount(mean - MARKOV_FACTOR.ln()), high: None };
        }
        let variance = (self.sum_of_squares * descents - self.sum * self.sum) / (descents - 1.0);
        let end = |unseen: f64, deviations| {
            let variance = variance.max(0.0) + unseen * unseen;
            let sum = gamma_quantile(self.sum + unseen, variance, deviations);
            amount(self.unit + (sum / descents).ln())
        };
        // A bound that the count has already passed is known to be wrong.
        let high =
            Some(end(UNSEEN_WEIGHT, DEVIATIONS)).filter(|it| matches!(it, Amount::Sampled(_)));
        Interval { estimate, low: end(0.0, -DEVIATIONS), high }
    }
}

/// The point of a gamma distribution that matches so many `deviations` of a normal one. Wilson and
/// Hilferty showed that its cube root is nearly normal.
fn gamma_quantile(mean: f64, variance: f64, deviations: f64) -> f64 {
    let variance_of_root = variance / (9.0 * mean * mean);
    mean * (1.0 - variance_of_root + deviations * variance_of_root.sqrt()).powi(3)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn an_amount_prints_at_any_size() {
        let text = |number: f64| Amount::Sampled(number.ln()).to_string();
        assert_eq!([1234.4, 6.6709e21, 9.99996e8].map(text), ["1234", "6.671e21", "1.000e9"]);
        let vast = Amount::Sampled(4.36_f64.ln() + 400.0 * LN_10);
        assert_eq!((&*vast.to_string(), vast.to_f64()), ("4.360e400", f64::INFINITY));
    }

    #[test]
    fn an_interval_from_barely_enough_descents_still_holds_the_mean() {
        // One descent in four reaches a solution, and each of its 16 steps has one or two branches.
        let mean = (1.5_f64.powi(16) / 4.0).ln();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let (mut bounded, mut held) = (0, 0);
        for _ in 0..2000 {
            let mut weights = Weights::default();
            for _ in 0..160 {
                let logarithm = f64::from(random.random::<u16>().count_ones()) * 2_f64.ln();
                weights.add(random.random_bool(0.25).then_some(logarithm));
            }
            if let Interval { low, high: Some(high), .. } = weights.interval(0) {
                bounded += 1;
                held += usize::from((low.ln()..=high.ln()).contains(&mean));
            }
        }
        assert!((500..1800).contains(&bounded), "{bounded}");
        assert!((95..=98).contains(&(100 * held / bounded)), "{held} of {bounded}");
    }

    #[test]
    fn few_descents_that_reach_a_solution_give_no_upper_bound() {
        let mut weights = Weights::default();
        (0..99).for_each(|_| weights.add(None));
        assert_eq!(weights.interval(7), Interval::at_least(7));
        weights.add(Some(1000.0 * LN_10));
        let Interval { estimate, low, high } = weights.interval(7);
        assert_eq!([estimate.unwrap(), low].map(|it| it.to_string()), ["1.000e998", "5.000e996"]);
        assert_eq!(high, None);
    }
}
