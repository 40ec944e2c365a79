//! Rules that pick out one cell of a line by the digits before it.

use super::Holds::If;
use super::Kind;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign, Surround};
use crate::puzzle::rules::syntax::{Numbers, Places, Syntax};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "numbered-room",
        syntax: Syntax(Numbers::One("a digit"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Diamond),
            "A numbered-room clue is the Xth digit from its side, where X is the first digit.",
        ),
        draw: Draw::Numbered(Figure::Outside),
        words: "In {line} from the {side}, the first digit says at which place the {number} is.",
        holds: If(|rule, grid| {
            let (line, clue) = (rule.cells_of_line(grid.shape()), rule.numbers[0]);
            grid.may_hold(line[0], |place| match place {
                0 | 1 => place == 1 && clue == 1,
                _ => {
                    line.get(place as usize - 1).is_some_and(|&it| grid.may_hold(it, |a| a == clue))
                }
            })
        }),
        compile: |rule, primitives| {
            primitives.one_grid()?;
            primitives.digits(&rule.numbers)?;
            let step = |search: &Search, digit| match *search {
                Search::Start => Search::Ahead(rule.numbers[0], digit).after(digit),
                search => search.after(digit),
            };
            let line = rule.cells_of_line(primitives.shape);
            primitives.automaton(&line, Search::Start, step, |&it| it == Search::Found)
        },
    },
    Kind {
        name: "hidden-skyscraper",
        syntax: Syntax(Numbers::One("a digit"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Hexagon),
            "A hidden-skyscraper clue is the first digit, from its side, that is smaller than one \
             before it.",
        ),
        draw: Draw::Numbered(Figure::Outside),
        words: "In {line} from the {side}, the first digit that is smaller than one before it is \
                {number}.",
        holds: If(|rule, grid| {
            let (line, clue) = (rule.cells_of_line(grid.shape()), rule.numbers[0]);
            (1..line.len()).any(|at| {
                grid.each_step(&line[..at], |a, b| a <= b)
                    && grid.may_pair([line[at - 1], line[at]], |a, b| a > b && b == clue)
            })
        }),
        compile: |rule, primitives| {
            primitives.one_grid()?;
            primitives.digits(&rule.numbers)?;
            // A state is the tallest digit so far, until one is hidden.
            let step = |&tallest: &Option<i32>, digit| match tallest {
                Some(tallest) if digit >= tallest => Some(Some(digit)),
                Some(_) if digit != rule.numbers[0] => None,
                _ => Some(None),
            };
            let line = rule.cells_of_line(primitives.shape);
            primitives.automaton(&line, Some(0), step, Option::is_none)
        },
    },
    Kind {
        name: "value-indexer",
        syntax: Syntax(Numbers::None, Places::List),
        look: Look::Words,
        draw: Draw::Never,
        words: "The digit in {first} is repeated in the list {rest}. The first cell of the list \
                says how many places further on.",
        holds: If(|rule, grid| {
            rule.cells[2..].iter().zip(1..).any(|(&cell, place)| {
                grid.may_hold(rule.cells[1], |digit| digit == place)
                    && grid.may_pair([rule.cells[0], cell], |a, b| a == b)
            })
        }),
        compile: |rule, primitives| {
            if rule.cells.len() < 3 {
                return Err("expected the cell of the digit, that of its place, and more".into());
            }
            let step = |search: &Search, digit| match *search {
                Search::Start => Some(Search::For(digit)),
                search => search.after(digit),
            };
            primitives.automaton(&rule.cells, Search::Start, step, |&it| it == Search::Found)
        },
    },
];

/// How far a line has been searched for a digit at some place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Search {
    Start,
    /// The digit is known, and the next cell says how far beyond itself that is.
    For(i32),
    /// The digit, and how many cells ahead it is.
    Ahead(i32, i32),
    Found,
}

impl Search {
    fn after(self, digit: i32) -> Option<Self> {
        match self {
            Self::For(sought) => Some(Self::Ahead(sought, digit)),
            Self::Ahead(sought, 1) => (digit == sought).then_some(Self::Found),
            Self::Ahead(sought, distance @ 2..) => Some(Self::Ahead(sought, distance - 1)),
            Self::Found => Some(self),
            Self::Start | Self::Ahead(..) => None,
        }
    }
}
