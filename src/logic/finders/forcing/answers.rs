//! Asks a relation what it leaves, pays for that, and remembers the answers that took a search.
//!
//! Most assumptions change a relation's cells in one of a few ways, so the same question recurs.

use std::collections::HashMap;
use std::rc::Rc;

use super::spend;
use crate::base::budget::{Budget, Stop};
use crate::grid::DigitSet;
use crate::logic::finders::rules::{Digits, Relations};

/// With more answers than this, which take some 20 MB, all are forgotten.
const MOST_KEPT: usize = 40_000;
/// An answer that took fewer nodes is as quickly found again.
const FEWEST_NODES: usize = 8;

pub(super) struct RelationMemo {
    relations: Rc<Relations>,
    /// For each relation and the digits of its cells, those that are left and those that it needs.
    known: Vec<HashMap<Digits, (Digits, Option<DigitSet>)>>,
    count: usize,
}

impl RelationMemo {
    pub fn new(relations: &Rc<Relations>) -> Self {
        let known = vec![HashMap::new(); relations.all().len()];
        Self { relations: Rc::clone(relations), known, count: 0 }
    }

    /// As [`Relation::narrow`](crate::logic::finders::rules::Relation::narrow), for the relation `at` this
    /// position.
    pub fn narrow(
        &mut self,
        at: u32,
        digits: &mut Digits,
        budget: &mut Budget,
    ) -> Result<Option<DigitSet>, Stop> {
        let relation = &self.relations.all()[at as usize];
        spend(budget, if relation.is_pair() { 2 } else { digits.len() * digits.len().min(9) })?;
        if let Some((left, required)) = self.known[at as usize].get(digits) {
            digits.clone_from(left);
            return Ok(*required);
        }
        let (asked, before) = (Digits::from_slice(digits), relation.nodes.get());
        let required = relation.narrow(digits);
        let nodes = (relation.nodes.get() - before) as usize;
        if nodes >= FEWEST_NODES {
            if self.count == MOST_KEPT {
                self.known.fill_with(HashMap::new);
                self.count = 0;
            }
            self.known[at as usize].insert(asked, (digits.clone(), required));
            self.count += 1;
        }
        spend(budget, nodes * digits.len().div_ceil(4))?;
        Ok(required)
    }
}
