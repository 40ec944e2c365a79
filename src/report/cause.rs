//! The causes of "no solution" that take almost no search to find.

use std::fmt;

use super::question::Question;
use crate::base::limits;
use crate::grid::Shape;
use crate::puzzle::Rules;
use crate::solve::{Crowd, Solver};
use crate::write::words::counted;

/// A slip that leaves a puzzle with no solution: two givens clash, some cells of a house have too
/// few digits between them, or the boxes lie the other way from the reader's guess. It prints as a
/// sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainCause {
    /// The two givens that clash, in words.
    clash: Option<String>,
    /// The cells with too few digits, in words.
    crowd: Option<String>,
    turned: Option<Shape>,
}

impl PlainCause {
    /// Looks for the slip in a puzzle that has no solution.
    pub fn of<'a>(question: impl Into<Question<'a>>) -> Option<Self> {
        let question = question.into();
        let clash = question.puzzle().clash().map(|clash| {
            let ([first, second], digit) = (clash.cells, question.symbols().name(clash.digit));
            format!("{first} and {second} are both {digit} in {}", clash.house)
        });
        let turned = solvable_turned(question);
        let is_slip = clash.is_some() || turned.is_some();
        let crowd = if is_slip { None } else { crowd_in_words(question) };
        (is_slip || crowd.is_some()).then_some(Self { clash, crowd, turned })
    }

    /// Whether the cause says what to change. Too few digits may come from any of many givens.
    #[cfg(feature = "cli")]
    pub(crate) fn has_remedy(&self) -> bool {
        self.crowd.is_none()
    }
}

/// An ordinary 9×9 is passed over: a collection would feel the cost, and `check` says more of it.
fn crowd_in_words(question: Question) -> Option<String> {
    let puzzle = question.puzzle();
    if puzzle.shape().cell_count() <= Shape::classic().cell_count() && puzzle.marks().is_none() {
        return None;
    }
    let Crowd { house, digits } = Crowd::find(puzzle.model(), &puzzle.candidates())?;
    let names: Vec<_> =
        digits.into_iter().map(|it| question.symbols().name(it).to_string()).collect();
    Some(match names.len() as u64 {
        0 => format!("a cell of {house} has no candidate"),
        count => format!(
            "{} cells of {house} have only {} between them: {}",
            count + 1,
            counted(count, "digit"),
            names.join(" ")
        ),
    })
}

fn solvable_turned(question: Question) -> Option<Shape> {
    let puzzle = question.puzzle();
    let turned = puzzle.shape().turned();
    if !question.record.box_guessed || turned == puzzle.shape() {
        return None;
    }
    let rules = Rules::new(turned, puzzle.rules().iter().cloned().collect()).ok()?;
    let puzzle = puzzle.with_shape(turned).with_rules(rules).ok()?;
    let first = Solver::new().start().within(limits::ADVICE, |run| run.first(&puzzle));
    matches!(first, Ok(Some(Some(_)))).then_some(turned)
}

impl fmt::Display for PlainCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(words) = &self.clash {
            write!(f, "{words}{}", if self.turned.is_some() { ", but " } else { "" })?;
        }
        match self.turned {
            Some(turned) => {
                write!(f, "it has a solution with its boxes turned: try --box {turned}")
            }
            None => f.write_str(self.crowd.as_deref().unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, DigitSet, Marks};
    use crate::puzzle::Puzzle;

    #[test]
    fn a_crowded_house_is_named_with_its_digits() {
        let digits = |cell: Cell| match (cell.row(), cell.column()) {
            (1, 0 | 3 | 6 | 8) => DigitSet::from_bits(0b1011),
            _ => Shape::classic().digits(),
        };
        let puzzle = Puzzle::from(Marks::from_fn(Shape::classic(), digits));
        let cause = PlainCause::of(&crate::Record::from(puzzle)).unwrap();
        assert_eq!(cause.to_string(), "4 cells of row 2 have only 3 digits between them: 1 2 4");
    }
}
