//! An explanation as plain text, for a player to follow with a pencil.

use std::fmt;

use super::line::ArgumentLine;
use super::names::Names;
use super::parts::{changes, colouring_of};
use super::picture::Picture;
use super::typesetter::{INDENT, Styles, Typesetter};
use super::{argument, ending, eureka, matrix, sentence, tree};
use crate::explain::{Explanation, Goal, Outcome};
use crate::grid::{Candidate, Symbols};
use crate::logic::Position;
use crate::step::{Colour, Colouring, Culprit, ImplicationMatrix, Reason, Step};
use crate::write::text::{coloured_grid, grid, pencil_marks, rules as rules_section};
use crate::write::words::printable;

/// The shortest run of singles that is folded into a list.
const FOLDED: usize = 3;

// Each of these is printed once, under the first picture that needs it.
const COLOURS_KEY: &str = "Colours come in pairs, such as a and b. Of each pair, one colour is true \
    in all its cells, and the other is false in all of its.";
const MIXED_KEY: &str = "A tag such as 5:3b says that the cell's 5 has the colour 3b.";
const SIGNS_KEY: &str = "Under a cell, * marks a part of the reason, - a candidate that goes, and = \
    one that is placed.";

/// The whole of `explanation`. With `uses_colour` it has terminal styles.
pub(crate) fn write(
    explanation: &Explanation,
    title: Option<&str>,
    symbols: &Symbols,
    uses_colour: bool,
) -> String {
    let mut writer = TextWriter::new(explanation, symbols, uses_colour);
    if let Some(title) = title {
        writer.out.title(&printable(title));
    }
    let mut position = Position::new(&explanation.start);
    writer.opening(&position);
    let is_foldable =
        |step: &Step| step.technique.is_single() && explanation.goal == Goal::Solution;
    let mut number = 1;
    for run in explanation.steps.chunk_by(|a, b| is_foldable(a) && is_foldable(b)) {
        if run.len() >= FOLDED {
            writer.singles(number, run);
        }
        for step in run {
            if run.len() < FOLDED {
                writer.step(number, step, &position);
            }
            position.apply(step);
            number += 1;
        }
    }
    writer.ending(&position);
    writer.out.finish()
}

/// The step at `index` alone, as [`write()`] would give it if no other step came first.
pub(crate) fn step(explanation: &Explanation, index: usize, symbols: &Symbols) -> Option<String> {
    let step = explanation.steps.get(index)?;
    let mut position = Position::new(&explanation.start);
    explanation.steps[..index].iter().for_each(|earlier| position.apply(earlier));
    let mut writer = TextWriter::new(explanation, symbols, false);
    writer.step(index + 1, step, &position);
    Some(writer.out.finish())
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, None, &Symbols::NUMBERS, false))
    }
}

struct TextWriter<'a> {
    explanation: &'a Explanation,
    names: Names<'a>,
    out: Typesetter,
    keys_given: Vec<&'static str>,
}

impl<'a> TextWriter<'a> {
    fn new(explanation: &'a Explanation, symbols: &'a Symbols, uses_colour: bool) -> Self {
        let names = Names::new(&explanation.puzzle, symbols);
        let out = Typesetter::new(Styles { is_on: uses_colour });
        Self { explanation, names, out, keys_given: Vec::new() }
    }

    fn opening(&mut self, start: &Position) {
        let explanation = self.explanation;
        for rule in explanation.puzzle.rules().iter() {
            self.out.wrap("", &rule.in_words());
        }
        self.out.gap();
        if explanation.goal != Goal::Solution && explanation.outcome != Outcome::NoSolution {
            return;
        }
        let mut picture = self.picture(start, explanation.start.marks().is_some());
        for cell in explanation.suspect_cells() {
            picture.tag(cell, "^".to_owned(), Styles::FALSE);
        }
        self.out.block("", picture.lines(self.out.styles));
        if let Some(sentence) = ending::typos(explanation, self.names) {
            self.out.wrap("", &sentence);
            self.out.gap();
        }
    }

    fn singles(&mut self, first: usize, run: &[Step]) {
        let heading = self.heading(format_args!("{first}-{}. Singles", first + run.len() - 1), run);
        let (placed, names) = (run.iter().flat_map(|step| &step.placements), self.names);
        let placed: Vec<_> = placed.map(|&placed| names.candidate(placed)).collect();
        self.out.entry(&heading, &placed.join(" "));
    }

    fn step(&mut self, number: usize, step: &Step, position: &Position) {
        let heading = self.heading(format_args!("{number}. {}", step.technique.title()), [step]);
        let sentence = sentence::of(step, position, self.names);
        if !self.needs_picture(step) {
            return self.out.entry(&heading, &sentence);
        }
        self.out.title(heading.trim_end_matches(':'));
        self.position(step, position);
        self.out.wrap(INDENT, &sentence);
        self.argument(&argument::lines(step, self.names));
        if let Some(eureka) = eureka::of(step, self.names) {
            self.out.line(INDENT, &format!("Eureka: {eureka}"));
        }
        let names = self.names;
        let changes = changes(step, position).into_iter().map(|change| {
            format!(
                "{}: {} -> {}",
                change.cell,
                names.marks(change.before),
                names.marks(change.after)
            )
        });
        self.out.block(INDENT, changes);
    }

    /// Whether a player would need to see the pencil marks.
    fn needs_picture(&self, step: &Step) -> bool {
        match step.reason {
            Reason::Single(_) | Reason::Clash(..) | Reason::Empty(_) => false,
            Reason::Cover(_) | Reason::Direct { .. } => self.explanation.goal == Goal::Next,
            _ => true,
        }
    }

    fn heading<'s>(
        &self,
        text: fmt::Arguments,
        steps: impl IntoIterator<Item = &'s Step>,
    ) -> String {
        match ending::rating(self.explanation, steps) {
            Some(rating) => format!("{text} ({rating}):"),
            None => format!("{text}:"),
        }
    }

    /// Draws the position before `step`, tagged with what matters to it.
    fn position(&mut self, step: &Step, position: &Position) {
        let (mut picture, names) = (self.picture(position, true), self.names);
        let colouring = colouring_of(step);
        if let Some(colouring) = colouring {
            self.tag_colours(&mut picture, &colouring.colours);
        } else if !matches!(step.reason, Reason::Forcing(_)) {
            let used = step.premises.iter().flat_map(|&item| position.candidates_of(item));
            used.for_each(|it| picture.tag(it.cell, "*".to_owned(), Styles::STRONG));
        }
        let has_signs = !colouring.is_some_and(|it| matches!(it.culprit, Culprit::Colour(_)));
        if has_signs {
            for (sign, candidates) in [('=', &step.placements), ('-', &step.eliminations)] {
                for it in candidates {
                    picture.tag(it.cell, format!("{sign}{}", names.digit(it.digit)), Styles::FALSE);
                }
            }
        }
        self.out.block(INDENT, picture.lines(self.out.styles));
        if has_signs {
            self.give_key(SIGNS_KEY);
        }
        let Some(Colouring { colours, matrix, .. }) = colouring else { return };
        self.give_key(COLOURS_KEY);
        if colours.iter().any(|(colour, members)| members.iter().any(|it| it.digit != colour.digit))
        {
            self.give_key(MIXED_KEY);
        }
        match matrix {
            Some(matrix) => self.matrix(matrix, position),
            None => self.legend(colours),
        }
    }

    /// A candidate of a colour's own digit is tagged `3b`, and one of another digit `5:3b`.
    fn tag_colours(&self, picture: &mut Picture, colours: &[(Colour, Vec<Candidate>)]) {
        let mut tags = Vec::new();
        for (place, (colour, members)) in colours.iter().enumerate() {
            tags.extend(members.iter().map(|&member| (member, *colour, Styles::of_colour(place))));
        }
        tags.sort_by_key(|&(member, ..)| member);
        for (Candidate { cell, digit }, colour, style) in tags {
            let name = self.names.colour(colour);
            let is_own = digit == colour.digit;
            let tag = if is_own { name } else { format!("{}:{name}", self.names.digit(digit)) };
            picture.tag(cell, tag, style);
        }
    }

    fn legend(&mut self, colours: &[(Colour, Vec<Candidate>)]) {
        let names = self.names;
        let list = |(colour, members): &(Colour, Vec<_>)| {
            let is_shown = !members.is_empty();
            is_shown.then(|| format!("{} is {}.", names.colour(*colour), names.by_digit(members)))
        };
        for pair in colours.chunks(2) {
            self.out.wrap(INDENT, &pair.iter().filter_map(list).collect::<Vec<_>>().join(" "));
        }
        self.out.gap();
    }

    fn give_key(&mut self, key: &'static str) {
        if !self.keys_given.contains(&key) {
            self.keys_given.push(key);
            self.out.wrap(INDENT, key);
            self.out.gap();
        }
    }

    fn matrix(&mut self, matrix: &ImplicationMatrix, position: &Position) {
        let mut map = self.picture(position, true);
        self.tag_colours(&mut map, &matrix.colours);
        self.out.line(INDENT, "The whole colour map:");
        self.out.block(INDENT, map.lines(self.out.styles));
        self.legend(&matrix.colours);
        self.out.line(INDENT, "The matrix, in which each row's colour implies those marked:");
        self.out.block(INDENT, matrix::lines(matrix, false, self.names));
        self.out.line(INDENT, "After closure, with + for each new entry:");
        self.out.block(INDENT, matrix::lines(matrix, true, self.names));
        self.out.wrap(INDENT, &matrix::summary(matrix, self.names));
        self.out.gap();
    }

    /// A chain is a table of statements and reasons. A tree also has numbers and branches.
    fn argument(&mut self, lines: &[ArgumentLine]) {
        let is_tree = lines.iter().any(|line| line.depth > 0);
        let margin = tree::reference(lines.len()).len();
        let statement = |(position, line): (usize, &ArgumentLine)| {
            if !is_tree {
                return format!(
                    "{}{}",
                    if line.is_assumed { "" } else { "   then " },
                    line.statement
                );
            }
            let bars = "| ".repeat(line.depth.saturating_sub(usize::from(line.is_assumed)));
            let fork = if line.is_assumed { "+ " } else { "" };
            format!("{:margin$} {bars}{fork}{}", tree::reference(position), line.statement)
        };
        let statements: Vec<_> = lines.iter().enumerate().map(statement).collect();
        let reasoned = statements.iter().zip(lines).filter(|(_, line)| !line.is_assumed);
        let width = reasoned.map(|(statement, _)| statement.chars().count()).max().unwrap_or(0);
        let styles = self.out.styles;
        let rows = statements.iter().zip(lines).map(|(statement, line)| match &*line.reason {
            "" => statement.clone(),
            reason => format!("{statement:width$}   {}", styles.paint(Styles::FAINT, reason)),
        });
        self.out.block(INDENT, rows);
    }

    fn ending(&mut self, end: &Position) {
        let (explanation, symbols) = (self.explanation, self.names.symbols);
        self.out.gap();
        for sentence in ending::sentences(explanation, end, self.names) {
            self.out.wrap("", &sentence);
        }
        let is_settled = !explanation.mistakes.is_empty()
            || (explanation.outcome == Outcome::NoSolution && explanation.goal != Goal::Solution)
            || explanation.steps.last().is_some_and(Step::is_contradiction);
        // These grids have no labels, so that xsolve can read them.
        let puzzle = &explanation.puzzle;
        let drawing = match explanation.outcome {
            Outcome::Solved if self.out.styles.is_on => {
                coloured_grid(puzzle, end.placed(), symbols)
            }
            Outcome::Solved => grid(puzzle, end.placed(), symbols),
            outcome if is_settled || outcome == Outcome::Partial => String::new(),
            _ => {
                let mut rules = Vec::new();
                rules_section(&mut rules, puzzle.rules());
                pencil_marks(puzzle, end.marks(), symbols) + &String::from_utf8_lossy(&rules)
            }
        };
        self.out.block("", drawing.lines());
        if !drawing.is_empty() {
            let row = |ending::TechniqueCount { technique, steps, rating }| {
                let rating = rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
                format!("{steps:4}  {}{rating}", technique.title())
            };
            self.out.block("", ending::tally(explanation).into_iter().map(row));
        }
    }

    fn picture(&self, position: &Position, with_marks: bool) -> Picture<'a> {
        let names = self.names;
        let open = |cell| if with_marks { names.marks(position.marks()[cell]) } else { ".".into() };
        Picture::new(names, self.explanation.puzzle.givens(), position.placed(), open)
    }
}
