mod positions;
mod random;
mod unwind;

use super::{Ladder, Reasoner};
use crate::search::Budget;
use crate::step::Step;

fn steps(reasoner: &mut Reasoner) -> impl Iterator<Item = Step> {
    std::iter::from_fn(|| reasoner.next_step(&mut Budget::default()).unwrap())
}

fn ladder(list: &str) -> Ladder {
    list.parse().unwrap()
}
