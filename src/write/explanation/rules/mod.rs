//! The steps of variants in words: what a rule asks, what fits, and what follows.
//!
//! The arithmetic of a sum comes from [`sums`], and the last sentence from
//! [`conclusions`]. [`mod@matching`] and [`mod@letters`] tell of cells with the same digits, and
//! [`mod@totals`] of parity and of least totals.

mod conclusions;
mod letters;
mod matching;
mod totals;

use conclusions::holdings;
pub(super) use letters::sentences as letters;
pub(super) use matching::sentences as matching;

use super::names::{Names, clause_list, grouped, or_list};
use super::sums::{self, SumInWords};
use crate::grid::{Cell, Digit, DigitSet, Item};
use crate::logic::finders::Position;
use crate::logic::step::{Basis, Blocker, Finding, Limit, RuleArgument, Scope, Step, Technique};
use crate::write::words::and_list;

/// A sentence says what at most so many cells hold.
const MOST_CAUSES: usize = 5;

/// All the sentences of `step`.
pub(super) fn sentences(
    step: &Step,
    RuleArgument { scope, finding }: &RuleArgument,
    position: &Position,
    names: Names,
) -> String {
    let words = RuleSentences::new(step, scope, position, names);
    let argument = match finding {
        Finding::Totals { groups, spare } => {
            return totals::totals(step, scope, (groups, *spare), position, names);
        }
        Finding::Parity { groups, cell, is_odd } => {
            let SumInWords { text, rest, .. } = words.sum.expect("only a sum has a parity");
            return format!("{text} {}", totals::parity(&rest, groups, (*cell, *is_odd), names));
        }
        Finding::Broken => return words.broken(),
        Finding::Remainder if words.is_addition() => return words.opening(),
        Finding::Remainder => words.opening(),
        Finding::Bounds { sides, limits } => return words.bounds(*sides, limits),
        Finding::Combinations(all) if all.len() == 1 => return words.sole_combination(all[0]),
        Finding::Combinations(all) => words.options(all),
        Finding::Ways(ways) => words.ways(ways),
        Finding::Unused { causes, combinations } => words.unused(causes, combinations),
        Finding::Required { digits, combinations } => words.required(*digits, combinations),
        Finding::Blocked { blocker, lost, left } => words.blocked(blocker, lost, left),
    };
    format!("{argument} So {}.", conclusions::all(step, &words.open, position, names))
}

struct RuleSentences<'a> {
    step: &'a Step,
    scope: &'a Scope,
    open: Vec<Cell>,
    sum: Option<SumInWords>,
    position: &'a Position,
    names: Names<'a>,
}

impl<'a> RuleSentences<'a> {
    fn new(step: &'a Step, scope: &'a Scope, position: &'a Position, names: Names<'a>) -> Self {
        let open = scope.cells.iter().copied().filter(|&cell| position.placed()[cell].is_none());
        let sum = SumInWords::of(scope, position, names);
        Self { step, scope, open: open.collect(), sum, position, names }
    }

    /// What the rule asks. For a sum, the text ends with what the open cells must make.
    fn opening(&self) -> String {
        match (&self.sum, &self.scope.basis) {
            (Some(sum), _) => sum.text.clone(),
            (None, Basis::Rule(rule)) => self
                .names
                .rules
                .get(*rule)
                .narrowed_to(self.names.shape, &self.scope.cells)
                .in_brief(),
            (None, Basis::Balance(_)) => unreachable!("a balance is a sum"),
        }
    }

    /// The opening, and the subject of a sentence about the open cells. An empty cage needs no more
    /// than its name.
    fn lead(&self) -> String {
        match &self.sum {
            Some(SumInWords { name: Some(name), .. }) => name.clone(),
            Some(sum) => format!("{} They", sum.text),
            None if self.open.len() == self.scope.cells.len() => format!("{} They", self.opening()),
            None => format!("{} Of those, {}", self.opening(), and_list(&self.open)),
        }
    }

    fn is_addition(&self) -> bool {
        self.sum.as_ref().is_some_and(|sum| sum.rest.is_plain())
    }

    /// `1+9 or 3+7`, or `123 or 234` where the digits are not added.
    fn combinations(&self, all: &[DigitSet]) -> String {
        or_list(all.iter().map(|&set| match self.is_addition() {
            true => Vec::from_iter(self.names.each(set)).join("+"),
            false => self.names.marks(set),
        }))
    }

    /// The opening, with the combinations that fit if they are known.
    fn options(&self, all: &[DigitSet]) -> String {
        match all {
            [] => self.opening(),
            _ => format!("{} can only be {}.", self.lead(), self.combinations(all)),
        }
    }

    /// `r1c1 is 5, and r1c2 is 1 or 2`.
    fn holdings(&self, cells: &[Cell]) -> String {
        let marks = self.position.marks();
        clause_list(holdings(cells.iter().map(|&cell| (marks[cell], cell)), self.names))
    }

    fn broken(&self) -> String {
        let has_open_sum = self.sum.is_some() && !self.open.is_empty();
        let cells = if has_open_sum { &self.open } else { &self.scope.cells };
        format!("{} That cannot be, as {}.", self.opening(), self.holdings(cells))
    }

    fn sole_combination(&self, set: DigitSet) -> String {
        let (names, own) = (self.names, &self.open);
        let cause = format!("{} must be {}.", self.lead(), and_list(names.each(set)));
        let outside = self.step.eliminations.iter().copied().filter(|it| !own.contains(&it.cell));
        match conclusions::outside(&Vec::from_iter(outside), own, self.position, names) {
            clauses if clauses.is_empty() => cause,
            clauses => format!("{cause} So {}.", clause_list(clauses)),
        }
    }

    fn ways(&self, ways: &[Vec<Digit>]) -> String {
        let joint = if self.is_addition() { "+" } else { "/" };
        let way =
            |way: &Vec<_>| Vec::from_iter(way.iter().map(|&it| self.names.digit(it))).join(joint);
        let (opening, list) = (self.opening(), or_list(ways.iter().map(way)));
        match ways {
            _ if self.open.len() == 1 => opening,
            [_] => format!("{opening} The candidates allow that in only one way."),
            _ if self.is_addition() => {
                format!("{} can only be {list}, in that order.", self.lead())
            }
            _ => {
                let cells = Vec::from_iter(self.open.iter().map(Cell::to_string)).join(joint);
                format!("{opening} The candidates allow {cells} to be only {list}.")
            }
        }
    }

    fn unused(&self, causes: &[Cell], combinations: &[DigitSet]) -> String {
        let mut text = self.options(combinations);
        let is_told = |cell: &Cell| self.sum.is_none() || self.open.contains(cell);
        let causes = Vec::from_iter(causes.iter().copied().filter(is_told));
        match causes.len() {
            0 => {}
            1..=MOST_CAUSES => text += &format!(" Here {}.", self.holdings(&causes)),
            _ => text += " Try each way that the candidates allow.",
        }
        let sees_another =
            |&cell: &Cell| self.names.model.peers(cell).iter().any(|it| self.open.contains(it));
        let is_searched = !matches!(self.step.technique, Technique::Bounds | Technique::Partners);
        if is_searched
            && combinations.is_empty()
            && (3..self.names.shape.house_length()).contains(&self.open.len())
            && self.open.iter().any(sees_another)
        {
            text += " Cells that see each other must differ.";
        }
        text
    }

    fn required(&self, digits: DigitSet, combinations: &[DigitSet]) -> String {
        let each = match combinations.len() {
            0 => "Each way to do that",
            1 => "That",
            _ => "Each of those",
        };
        let places = |digit| {
            let has = |cell: &&Cell| self.position.marks()[**cell].contains(digit);
            Vec::from_iter(self.open.iter().filter(has))
        };
        let clause = |(places, digits): (Vec<_>, Vec<_>)| match places.len() == self.open.len() {
            true => and_list(digits),
            false => format!("{} in {}", and_list(digits), or_list(places)),
        };
        let by_places = grouped(digits.into_iter().map(|it| (places(it), self.names.digit(it))));
        let needs = clause_list(by_places.into_iter().map(clause).collect());
        format!("{} {each} needs {needs}.", self.options(combinations))
    }

    fn bounds(&self, sides: [[i32; 2]; 2], limits: &[Limit]) -> String {
        let Some(SumInWords { rest, text, .. }) = &self.sum else {
            unreachable!("only a sum has bounds")
        };
        let by_limit = grouped(limits.iter().map(|&limit| match limit {
            Limit::AtLeast(cell, least) => (("least", "most", least), cell),
            Limit::AtMost(cell, most) => (("most", "least", most), cell),
        }));
        let clauses = by_limit.into_iter().map(|((own, opposite, number), cells)| {
            let verb = if cells.len() == 1 { "is" } else { "are each" };
            let clause = format!("{} {verb} at {own} {number}", and_list(cells));
            match rest.is_plain() {
                true => {
                    format!("{clause}, as the others make at {opposite} {}", rest.total - number)
                }
                false => clause,
            }
        });
        let ranges = if rest.is_plain() { String::new() } else { sums::ranges(rest, sides) + " " };
        format!("{text} {ranges}So {}.", clause_list(clauses.collect()))
    }

    fn blocked(&self, blocker: &Blocker, lost: &[DigitSet], left: &[DigitSet]) -> String {
        let (aside, harm) = match blocker {
            Blocker::Item(Item::Cell(cell)) => {
                let digits = or_list(self.names.each(self.position.marks()[*cell]));
                (String::new(), format!("leave no digit for {cell} ({digits})"))
            }
            Blocker::Item(item) => {
                (String::new(), format!("leave no place for {}", self.names.item(*item)))
            }
            Blocker::Condition(scope) => {
                let other = RuleSentences::new(self.step, scope, self.position, self.names);
                (other.opening() + " ", format!("leave no way to fill {}", in_order(&other.open)))
            }
        };
        if lost.is_empty() {
            let (supposed, cells) =
                (self.names.one_of(&self.step.eliminations), in_order(&self.open));
            return format!(
                "{aside}{} If {supposed}, each way to fill {cells} would {harm}.",
                self.opening()
            );
        }
        let (lost, left) = (self.combinations(lost), self.combinations(left));
        format!("{aside}{} cannot be {lost}, which would {harm}. That leaves {left}.", self.lead())
    }
}

fn in_order(cells: &[Cell]) -> String {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    and_list(cells)
}
