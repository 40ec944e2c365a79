//! What a sentence calls a rule. The name comes from its syntax, so a new rule has one at once.

use super::Rule;
use super::syntax::{Numbers, Places};

/// A name lists at most so many cells.
const MOST_CELLS: usize = 4;
/// A sentence that states a rule in passing lists at most so many.
const MOST_CELLS_IN_BRIEF: usize = 7;
/// A general rule whose words are longer than this is only named in passing.
const MOST_CHARACTERS_IN_BRIEF: usize = 300;

impl Rule {
    /// The rule in words, with only the ends of a long list of cells. Its name is added if the
    /// words lack it.
    pub(crate) fn in_brief(&self) -> String {
        let (mut words, noun) = (self.in_words(), self.noun());
        if let cells @ [first, .., last] = self.cells()
            && cells.len() > MOST_CELLS_IN_BRIEF
        {
            let all = Vec::from_iter(cells.iter().map(ToString::to_string)).join(", ");
            words = words.replace(&all, &format!("{first} to {last}"));
        }
        let is_general = matches!(self.syntax().0, Numbers::General(_) | Numbers::Tuples);
        if self.label().is_some() {
            words
        } else if is_general && words.len() > MOST_CHARACTERS_IN_BRIEF {
            format!("The puzzle has {}.", self.short_name())
        } else if is_general || words.contains(&noun) {
            words
        } else {
            format!("{} ({noun}).", words.trim_end_matches('.'))
        }
    }

    /// The rule's kind as a noun, such as `cage` or `whisper line`.
    pub(crate) fn noun(&self) -> String {
        let name = self.name();
        let words = name.replace('-', " ").replace("thermo", "thermometer");
        if let Some(label) = self.label() {
            let last = label.name.rsplit(' ').next().unwrap_or_default().to_lowercase();
            let is_noun = ["rule", "line", "cage", "dot", "arrow", "clue"].contains(&last.as_str());
            return format!("{}{}", label.name, if is_noun { "" } else { " rule" });
        }
        match self.places() {
            _ if name == "regex" => "pattern".to_owned(),
            _ if name == "repeat" => "repeated rule".to_owned(),
            _ if name == "candidates" => "list of candidates".to_owned(),
            Places::Area => "connected patch".to_owned(),
            Places::Inner | Places::None => format!("{name} rule"),
            Places::Line => format!("{name} clue"),
            Places::Edge if !name.ends_with("dot") && name.len() > 1 => format!("{words} sign"),
            Places::Edge if name.len() == 1 => name.to_uppercase(),
            Places::Path(_) | Places::Set(2) | Places::Sequence(2)
                if !name.ends_with("arrow") && !name.ends_with("thermo") =>
            {
                format!("{words} line")
            }
            _ => words,
        }
    }

    /// Whether the rule's one number is the total of its cells, as in a cage.
    pub(crate) fn has_total(&self) -> bool {
        matches!(self.places(), Places::Set(1) | Places::Sequence(1))
            && matches!(self.syntax().0, Numbers::One(_) | Numbers::Optional(_))
            && !self.numbers().is_empty()
    }

    /// A name that tells the rule from the others of a puzzle, such as `the 17 cage in r1c1 and
    /// r1c2`.
    pub(crate) fn short_name(&self) -> String {
        let is_numbered = self.has_total() || self.line().is_some();
        let number = if is_numbered { format!("{} ", self.numbers()[0]) } else { String::new() };
        let place = match (self.places(), self.cells(), self.line()) {
            (.., Some(line)) => format!(" of {}", line.in_words()),
            (_, [], _) => String::new(),
            (_, [only], _) => format!(" in {only}"),
            (Places::Edge, [one, other], _) => format!(" between {one} and {other}"),
            (
                Places::Path(_)
                | Places::Set(2)
                | Places::Sequence(2)
                | Places::Segments
                | Places::Groups,
                [first, .., last],
                _,
            ) => {
                format!(" from {first} to {last}")
            }
            (_, [others @ .., last], _) if others.len() < MOST_CELLS => {
                let others = Vec::from_iter(others.iter().map(ToString::to_string));
                format!(" in {} and {last}", others.join(", "))
            }
            (_, [first, ..], _) => format!(" at {first}"),
        };
        format!("the {number}{}{place}", self.noun())
    }
}
