//! Puts rules on records: those that the input states, and those that the hints give to all.

use std::collections::{HashMap, VecDeque};

use super::error::{ParseError, Remedy};
use crate::grid::Shape;
use crate::puzzle::record::Record;
use crate::puzzle::{Rule, RuleError, Rules};

/// How many lists of stated rules stay compiled. A collection tends to repeat a few.
const MAX_RECENT: usize = 8;

/// The rules of the hints, and a memo of compiled rules, which take far longer to make than a
/// record takes to read.
#[derive(Default)]
pub(super) struct Rulebook {
    hinted: Vec<Rule>,
    /// The hinted rules alone, for each shape that has come.
    by_shape: HashMap<Shape, Result<Rules, RuleError>>,
    /// The latest lists that were compiled with stated rules in them.
    recent: VecDeque<(Vec<Rule>, Rules)>,
}

/// A rule that does not fit the grid.
pub(super) struct UnfitRule {
    /// The rule's position among the stated rules, unless it is a hinted or an earlier one.
    pub position: Option<usize>,
    pub cause: String,
}

impl Rulebook {
    pub fn new(hinted: Vec<Rule>) -> Self {
        Self { hinted, ..Self::default() }
    }

    pub fn has_hinted(&self) -> bool {
        !self.hinted.is_empty()
    }

    /// Gives the hinted rules to a record for which the input stated none.
    pub fn add_hinted(&mut self, record: &mut Record) -> Result<(), Box<ParseError>> {
        let (shape, line) = (record.puzzle.shape(), record.line);
        let rules =
            self.by_shape.entry(shape).or_insert_with(|| Rules::new(shape, self.hinted.clone()));
        (record.rules_hinted, record.is_altered) = (true, true);
        rules.clone().and_then(|rules| record.set_rules(rules)).map_err(|error| {
            ParseError::new(line, 1, error.to_string(), "").with_remedy(Remedy::CheckRules)
        })
    }

    /// Gives `record` the `stated` rules and the hinted ones, beside any that it has.
    pub fn add_stated(&mut self, record: &mut Record, stated: &[Rule]) -> Result<(), UnfitRule> {
        let earlier = record.puzzle.rules().iter();
        let positions = earlier.len()..earlier.len() + stated.len();
        let all = earlier.chain(stated).chain(&self.hinted).cloned().collect();
        let compiled = self.compile(record.puzzle.shape(), all);
        compiled.and_then(|rules| record.set_rules(rules)).map_err(|error| UnfitRule {
            position: positions.contains(&error.rule()).then(|| error.rule() - positions.start),
            cause: error.to_string(),
        })?;
        record.rules_hinted = record.puzzle.rules().iter().all(|rule| self.hinted.contains(rule));
        record.is_altered |= self.hinted.iter().any(|rule| !stated.contains(rule));
        Ok(())
    }

    fn compile(&mut self, shape: Shape, list: Vec<Rule>) -> Result<Rules, RuleError> {
        for (earlier, rules) in &self.recent {
            if *earlier == list && rules.shape() == Some(shape) {
                return Ok(rules.clone());
            }
        }
        let rules = Rules::new(shape, list.clone())?;
        self.recent.truncate(MAX_RECENT - 1);
        self.recent.push_front((list, rules.clone()));
        Ok(rules)
    }
}
