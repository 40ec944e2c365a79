//! One rule, and its text: a name, any numbers, and then any cells.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use super::detail::Form;
use super::kinds::{self, Fit, Holds, Kind};
use super::look::Look;
use super::partial::PartialGrid;
use super::syntax::{Arguments, Numbers, Places, Syntax};
use super::tokens::{self, is_separator};
use super::{Line, Markings, PlainSum, Primitives, RuleError, regions};
use crate::base::language::Language;
use crate::grid::{Cell, Shape};

/// A rule of a variant sudoku. It parses and prints as `diagonals` or `cage 15 r1c1 r1c2`.
#[derive(Clone)]
pub struct Rule {
    kind: &'static Kind,
    arguments: Arc<Arguments>,
}

impl Rule {
    /// The rule that `name`, `numbers` and `cells` would parse as. A rule with pairs, labels or a
    /// line cannot be made in this way.
    pub(crate) fn new(name: &str, numbers: &[i32], cells: &[Cell]) -> Result<Self, RuleError> {
        let kind = kind_named(name)?;
        Self::of(kind, kind.syntax.accept(numbers, cells))
    }

    /// The `regions` rule that `labels` lay out, or what is wrong with the labels.
    pub(crate) fn regions(labels: &str) -> Result<Self, String> {
        let words = Vec::from_iter(tokens::words(labels));
        Ok(Self::new("regions", &regions::parse_labels(&words)?, &[]).expect("the labels fit"))
    }

    /// The rule `name` with sets of digits.
    pub(crate) fn with_sets(
        name: &str,
        sets: &[Vec<i32>],
        cells: &[Cell],
    ) -> Result<Self, RuleError> {
        Self::new(name, &super::syntax::numbers_of_sets(sets), cells)
    }

    /// The rule `name` on stretches of cells, with a break between each and the next.
    pub(crate) fn with_segments(name: &str, segments: &[Vec<Cell>]) -> Result<Self, RuleError> {
        let kind = kind_named(name)?;
        Self::of(kind, kind.syntax.accept_segments(&[], segments))
    }

    /// The clue `name` with `number`, outside the grid at the start of `line`.
    pub(crate) fn outside(name: &str, number: i32, line: Line) -> Result<Self, RuleError> {
        let kind = kind_named(name)?;
        let arguments = kind.syntax.accept(&[number], &[]);
        Self::of(kind, arguments.map(|arguments| Arguments { line: Some(line), ..arguments }))
    }

    /// Reads a rule that stands within `depth` others.
    pub(super) fn parse_within(text: &str, depth: usize) -> Result<Self, RuleError> {
        let (name, rest) = split_name(text);
        let kind = kind_named(name)?;
        Self::of(
            kind,
            match kind.syntax {
                Syntax(Numbers::General(form), places) => form.parse(places, rest, depth),
                syntax => syntax.parse(&Vec::from_iter(tokens::words(rest))),
            },
        )
    }

    /// Whether `text` starts with the exact name of a rule that has quotes or brackets.
    pub(crate) fn starts_enclosing(text: &str) -> bool {
        let name = split_name(text).0;
        let encloses =
            |kind: &Kind| matches!(kind.syntax.0, Numbers::General(it) if it != Form::Patch);
        kinds::general::KINDS.iter().any(|kind| kind.name == name && encloses(kind))
    }

    pub(super) fn named(
        name: &str,
        arguments: Result<Arguments, String>,
    ) -> Result<Self, RuleError> {
        Self::of(kind_named(name)?, arguments)
    }

    pub(super) fn with_arguments(&self, arguments: Arguments) -> Self {
        Self { kind: self.kind, arguments: Arc::new(arguments) }
    }

    pub(super) fn arguments(&self) -> &Arguments {
        &self.arguments
    }

    pub(super) fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub(super) fn of(
        kind: &'static Kind,
        arguments: Result<Arguments, String>,
    ) -> Result<Self, RuleError> {
        match arguments {
            Ok(arguments) => Ok(Self { kind, arguments: Arc::new(arguments) }),
            Err(cause) => Err(RuleError::new(format!("{}: {cause}", kind.name))),
        }
    }

    /// The rule's name, such as `anti-knight`.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// The cells that the rule names. A rule that holds others has each of their cells once.
    pub fn cells(&self) -> &[Cell] {
        &self.arguments.cells
    }

    /// The cells that it names, or else those of its row or column.
    pub(crate) fn cells_on(&self, shape: Shape) -> Vec<Cell> {
        self.line().map_or_else(|| self.cells().to_vec(), |line| line.cells(shape))
    }

    /// What the rule asks of a solution, as a sentence for a player.
    pub fn in_words(&self) -> String {
        self.in_language(Language::english())
    }

    /// As [`in_words`](Self::in_words), in any language.
    pub(crate) fn in_language(&self, language: &Language) -> String {
        self.fill_in(self.translated("rule", language).unwrap_or(self.kind.words), language)
    }

    fn translated<'a>(&self, role: &str, language: &'a Language) -> Option<&'a str> {
        language.find(&format!("{role}-{}", self.name()))
    }

    fn fill_in(&self, sentence: &str, language: &Language) -> String {
        let usual = self.translated("usual", language);
        self.kind.syntax.fill_in(sentence, &self.arguments, usual, language)
    }

    /// Each text of the table that a language may replace, with its key.
    #[cfg(feature = "cli")]
    pub(crate) fn english_texts() -> Vec<(String, &'static str)> {
        let mut texts = Vec::new();
        // The sentence of a custom rule is all its setter's.
        for kind in kinds::all().filter(|kind| kind.name != "custom") {
            texts.push((format!("rule-{}", kind.name), kind.words));
            if let Look::Drawn(_, words) | Look::Numbered(_, words, _) = kind.look {
                texts.push((format!("sign-{}", kind.name), words));
            }
            if let Numbers::Optional(usual) = kind.syntax.0
                && usual.parse::<i32>().is_err()
            {
                texts.push((format!("usual-{}", kind.name), usual));
            }
        }
        texts
    }

    /// How the rule appears on a page.
    pub(crate) fn look(&self) -> Look {
        self.label().map_or(self.kind.look, |label| label.drawn_as())
    }

    /// What the sign of the rule means on a board of `size` digits, if the rule has a sign.
    /// The sentence names no cell.
    pub(crate) fn meaning_of_sign(&self, size: usize) -> Option<String> {
        self.sign_in_language(size, Language::english())
    }

    /// As [`meaning_of_sign`](Self::meaning_of_sign), in any language.
    pub(crate) fn sign_in_language(&self, size: usize, language: &Language) -> Option<String> {
        if let Some(label) = self.label() {
            return self.look().sign().map(|_| format!("{}: {}", label.name, label.sentence()));
        }
        let translated = self.translated("sign", language);
        let words = match self.look() {
            Look::Words => return None,
            Look::Numbered(_, words, usual) if self.numbers().is_empty() => {
                return Some(
                    translated.unwrap_or(words).replace("{number}", &usual(size).to_string()),
                );
            }
            Look::Drawn(_, words) | Look::Numbered(_, words, _) => words,
        };
        Some(self.fill_in(translated.unwrap_or(words), language))
    }

    /// Every name that a rule can have.
    pub fn names() -> impl Iterator<Item = &'static str> {
        kinds::all().map(|kind| kind.name)
    }

    /// For `regions`, the number of rows in the grid that they lay out, if that is square.
    pub(crate) fn grid_size(&self) -> Option<usize> {
        (self.kind.syntax.0 == Numbers::Labels).then(|| self.arguments.numbers.len().isqrt())
    }

    /// The rule's numbers. For `regions`, they are the region of each cell, from 0. Pairs of digits
    /// stand one after another.
    pub(crate) fn numbers(&self) -> &[i32] {
        &self.arguments.numbers
    }

    /// The row or column of a clue outside the grid.
    pub(crate) fn line(&self) -> Option<Line> {
        self.arguments.line
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.kind.syntax
    }

    pub(super) fn places(&self) -> Places {
        self.kind.syntax.1
    }

    /// The key by which rules are sorted. The arguments come first, since they differ most often.
    pub(super) fn key(&self) -> (&Arguments, &'static str) {
        (&self.arguments, self.name())
    }

    /// Whether a full grid keeps the rule, or a grid with blanks still may.
    pub(super) fn holds(&self, grid: &PartialGrid) -> bool {
        let adds_up = || self.sums(grid.markings).iter().all(|sum| sum.may_hold(grid));
        match self.kind.holds {
            Holds::If(test) => test(&self.arguments, grid),
            Holds::Sums(_) => adds_up(),
            Holds::DistinctSums(_) => grid.may_differ(self.cells()) && adds_up(),
        }
    }

    pub(super) fn sums(&self, markings: &Markings) -> Vec<PlainSum> {
        match self.kind.holds {
            Holds::If(_) if self.is_conjunction() => {
                self.copies(markings.shape).iter().flat_map(|rule| rule.sums(markings)).collect()
            }
            Holds::If(_) => Vec::new(),
            Holds::Sums(sums) | Holds::DistinctSums(sums) => sums(&self.arguments, markings),
        }
    }

    pub(super) fn compile(&self, primitives: &mut Primitives) -> Result<(), RuleError> {
        self.add_to(primitives).map_err(RuleError::new)
    }

    pub(super) fn add_to(&self, primitives: &mut Primitives) -> Fit {
        self.check_places(primitives.shape)
            .and_then(|()| (self.kind.compile)(&self.arguments, primitives))
            .map_err(|cause| format!("{}: {cause}", self.name()))
    }

    /// Checks that the board has the rule's cells or line.
    pub(super) fn check_places(&self, shape: Shape) -> Fit {
        let is_outside = |cell: &&Cell| shape.cell(cell.row(), cell.column()).is_none();
        let missing = match self.line() {
            Some(line) => (!line.is_on(shape)).then(|| line.in_words()),
            None => self.cells().iter().find(is_outside).map(Cell::to_string),
        };
        missing.map_or(Ok(()), |place| Err(format!("{} has no {place}", shape.in_words())))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_within(text, 0)
    }
}

/// The name that `text` starts with, and the rest.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_separator);
    let end = text.find(|it| is_separator(it) || matches!(it, '"' | '(')).filter(|&end| end > 0);
    text.split_at(end.unwrap_or(text.len()))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|it| !matches!(it, '-' | '_')).map(|it| it.to_ascii_lowercase())
}

/// Case and hyphens do not matter, so `AntiKnight` and `anti_knight` are known too.
pub(super) fn kind_named(name: &str) -> Result<&'static Kind, RuleError> {
    // Elsewhere a sign after "diagonal" says which one is meant, so it may not be dropped.
    let is_whole = !name.ends_with('-');
    let is_alike = |kind: &&Kind| is_whole && letters(kind.name).eq(letters(name));
    let exact = kinds::all().find(|kind| kind.name == name);
    if let Some(kind) = exact.or_else(|| kinds::all().find(is_alike)) {
        return Ok(kind);
    }
    let name: String = name.chars().take(40).collect();
    let typed: String = letters(&name).collect();
    let distance =
        |known: &&str| strsim::damerau_levenshtein(&String::from_iter(letters(known)), &typed);
    // Any short word is near "x".
    let is_near = |known: &&str| distance(known) <= 2 && distance(known) < known.len();
    let advice = match Rule::names().filter(is_near).min_by_key(distance) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("choose from {}", Vec::from_iter(Rule::names()).join(", ")),
    };
    Err(RuleError::new(format!("there is no rule {name:?}; {advice}")))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.kind.syntax.words(&self.arguments).try_for_each(|word| write!(f, " {word}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Rule {}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The order is only for sorting, and means nothing to a player.
impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
