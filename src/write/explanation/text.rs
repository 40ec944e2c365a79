//! An explanation as plain text, for a player to follow with a pencil.

use std::fmt;

use super::board;
use super::ending::TechniqueCount;
use super::line::ArgumentLine;
use super::names::Names;
use super::parts::colouring_of;
use super::picture::Picture;
use super::repeats::ToldLines;
use super::tags::{self, KeyTopic};
use super::typesetter::{INDENT, Styles, Typesetter};
use super::{argument, colouring, ending, eureka, fog, matrix, sentence, story, table};
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Symbols};
use crate::logic::explain::{Explanation, Goal, Outcome};
use crate::logic::finders::Position;
use crate::logic::step::{Colour, Colouring, ImplicationMatrix, Reason, Step, Technique};
use crate::write::drawing::scattered_regions;
use crate::write::frame::TextFrame;
use crate::write::text::{coloured_grid, grid, pencil_marks, rules as rules_section};
use crate::write::words::{append, printable};

/// The shortest run of singles that is folded into a list.
const FOLDED: usize = 3;

/// An explanation of more lines than this points to `--shortest`.
const LONG: usize = 150;

const REPEAT_KEY: &str = "Where the numbers jump, the lines that are left out would repeat those \
    named after \"as in\".";

/// The whole of `explanation`. `uses_colour` adds terminal styles.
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
    let mut position = explanation.origin();
    writer.opening(&position);
    let is_foldable =
        |step: &Step| step.technique.is_single() && explanation.goal == Goal::Solution;
    let revelations = fog::revelations(explanation, writer.names);
    let revealed = |number: usize| revelations.get(number - 1).and_then(Option::as_ref);
    let (mut number, mut rest) = (1, &explanation.steps[..]);
    while !rest.is_empty() {
        // A run of singles ends where one of them brings a clue to light.
        let goes_on = |&at: &usize| {
            is_foldable(&rest[at - 1])
                && is_foldable(&rest[at])
                && revealed(number + at - 1).is_none()
        };
        let run;
        (run, rest) = rest.split_at(1 + (1..rest.len()).take_while(goes_on).count());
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
        if let Some(paragraph) = revealed(number - 1) {
            writer.out.wrap(INDENT, paragraph);
        }
    }
    writer.ending(&position);
    writer.point_to_shortest();
    writer.out.finish()
}

/// The step at `index` alone, as [`write()`] would give it if no other step came first.
pub(crate) fn step(explanation: &Explanation, index: usize, symbols: &Symbols) -> Option<String> {
    let step = explanation.steps.get(index)?;
    let mut position = explanation.origin();
    explanation.steps[..index].iter().for_each(|earlier| position.apply(earlier));
    let mut writer = TextWriter::new(explanation, symbols, false);
    writer.step(index + 1, step, &position);
    Some(writer.out.finish())
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, None, &Symbols::of_values(self.puzzle.shape()), false))
    }
}

struct TextWriter<'a> {
    explanation: &'a Explanation,
    names: Names<'a>,
    out: Typesetter,
    frame: TextFrame,
    keys_given: Vec<KeyTopic>,
    told: ToldLines,
}

impl<'a> TextWriter<'a> {
    fn new(explanation: &'a Explanation, symbols: &'a Symbols, uses_colour: bool) -> Self {
        let names = Names::new(&explanation.puzzle, symbols);
        let out = Typesetter::new(Styles { is_on: uses_colour });
        let frame = TextFrame::new(names.model);
        Self { explanation, names, out, frame, keys_given: Vec::new(), told: ToldLines::default() }
    }

    fn opening(&mut self, start: &Position) {
        let explanation = self.explanation;
        let shape = self.names.shape;
        for sentence in board::in_words(shape) {
            self.out.wrap("", &sentence);
        }
        for sentence in fog::lit_rules(&explanation.puzzle, start) {
            self.out.wrap("", &sentence);
        }
        for sentence in scattered_regions(&explanation.puzzle) {
            self.out.wrap("", &sentence);
        }
        self.out.gap();
        if explanation.goal != Goal::Solution && explanation.outcome != Outcome::NoSolution {
            return;
        }
        let mut picture = self.picture(start, explanation.start.marks().is_some());
        for cell in explanation.suspect_cells() {
            picture.tag(cell, "^", Styles::FALSE);
        }
        self.draw(&picture, "");
        let typos = ending::typos(explanation, self.names);
        if let Some(paragraph) = typos.or_else(|| story::of(explanation, self.names)) {
            self.out.wrap("", &paragraph);
            self.out.gap();
        }
    }

    fn singles(&mut self, first: usize, run: &[Step]) {
        let heading = self.heading(format_args!("{first}-{}. Singles", first + run.len() - 1), run);
        let mut list = String::with_capacity(run.len() * "r10c10=10 ".len());
        for &placed in run.iter().flat_map(|step| &step.placements) {
            self.names.push_candidate(&mut list, placed);
            list.push(' ');
        }
        self.out.entry(&heading, list.trim_end());
    }

    fn step(&mut self, number: usize, step: &Step, position: &Position) {
        let heading = self.heading(format_args!("{number}. {}", step.technique.title()), [step]);
        let sentence = sentence::of(step, position, self.names);
        if !self.needs_picture(step) {
            return self.out.entry(&heading, &sentence);
        }
        self.out.title(heading.trim_end_matches(':'));
        let names = self.names.for_step(step);
        self.position(step, position, names);
        self.out.wrap(INDENT, &sentence);
        if let Reason::Split(_, nodes) = &step.reason {
            for [supposed, outcome] in super::split::cases(nodes, names) {
                self.out.hang(INDENT, &supposed, &outcome);
            }
            self.out.gap();
        } else {
            self.argument(number, argument::lines(step, names));
        }
        if let Some(eureka) = eureka::of(step, names) {
            self.out.hang(INDENT, "Eureka:", &eureka);
        }
        self.out.drawing(|out, _| {
            for [cell, old, new] in names.changes(step, position) {
                out.extend([INDENT, &cell, ": ", &old, " -> ", &new, "\n"]);
            }
        });
    }

    /// Whether a player would need to see the pencil marks.
    fn needs_picture(&self, step: &Step) -> bool {
        match step.reason {
            Reason::Single(_) | Reason::Clash(..) | Reason::Empty(_) => false,
            Reason::ClassCount(_) | Reason::ClassColouring(_) => {
                self.explanation.goal == Goal::Next
            }
            _ if matches!(step.technique, Technique::SkLoop | Technique::Msls) => true,
            Reason::Cover(_) | Reason::Direct { .. } | Reason::Rule(_) | Reason::Matching(_) => {
                self.explanation.goal == Goal::Next
            }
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
    fn position(&mut self, step: &Step, position: &Position, names: Names) {
        let mut picture = self.picture(position, true);
        let keys = tags::add(&mut picture, step, position, names);
        self.draw(&picture, INDENT);
        keys.into_iter().for_each(|(topic, key)| self.give_key(topic, &key));
        match colouring_of(step) {
            Some(Colouring { matrix: Some(matrix), .. }) => self.matrix(matrix, position, names),
            Some(Colouring { colours, .. }) => self.legend(colours, names),
            None => {}
        }
    }

    fn give_key(&mut self, topic: KeyTopic, key: &str) {
        if !self.keys_given.contains(&topic) {
            self.keys_given.push(topic);
            self.out.wrap(INDENT, key);
            self.out.gap();
        }
    }

    /// The chain or the tree of step `number`.
    fn argument(&mut self, number: usize, lines: Vec<ArgumentLine>) {
        let count = lines.len();
        if lines.iter().all(|line| line.depth == 0) {
            return self.out.drawing(|out, styles| table::of_chain(out, &lines, styles));
        }
        let kept = self.told.abridge(number, lines);
        self.out.drawing(|out, styles| table::of_tree(out, &kept, styles));
        if kept.len() < count {
            self.give_key(KeyTopic::Repeat, REPEAT_KEY);
        }
    }

    fn legend(&mut self, colours: &[(Colour, Vec<Candidate>)], names: Names) {
        let mut pairs: Vec<_> = colours.chunks(2).collect();
        pairs.cold_sort_by_key(|pair| names.colour_rank(pair[0].0));
        pairs.into_iter().for_each(|pair| self.out.wrap(INDENT, &colouring::legend(pair, names)));
        self.out.gap();
    }

    fn matrix(&mut self, matrix: &ImplicationMatrix, position: &Position, names: Names) {
        let mut map = self.picture(position, true);
        tags::add_colours(&mut map, &matrix.colours, names);
        self.out.line(INDENT, "The whole colour map:");
        self.draw(&map, INDENT);
        self.legend(&matrix.colours, names);
        self.out.line(INDENT, "The matrix, in which each row's colour implies those marked:");
        self.out.block(INDENT, matrix::lines(matrix, false, names));
        self.out.line(INDENT, "After closure, with + for each new entry:");
        self.out.block(INDENT, matrix::lines(matrix, true, names));
        self.out.wrap(INDENT, &matrix::summary(matrix, names));
        self.out.gap();
    }

    /// Only advanced steps can be saved, so a long run of basics gets no pointer.
    fn point_to_shortest(&mut self) {
        let Explanation { goal, outcome, steps, is_shortest, .. } = self.explanation;
        if (*goal, *outcome) == (Goal::Solution, Outcome::Solved)
            && !is_shortest
            && steps.iter().any(|step| self.needs_picture(step))
            && self.out.line_count() > LONG
        {
            self.out.block("", ["For a shorter solution, try xsolve explain --shortest."]);
        }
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
        self.out.drawing(|out, _| *out += &drawing);
        if !drawing.is_empty() {
            self.out.drawing(|out, _| {
                for TechniqueCount { technique, steps, rating } in ending::tally(explanation) {
                    let rating = rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
                    append!(out, "{steps:4}  {}{rating}\n", technique.title());
                }
            });
        }
    }

    fn picture(&self, position: &Position, with_marks: bool) -> Picture {
        let marks = with_marks.then(|| position.marks());
        Picture::new(self.names, self.explanation.puzzle.givens(), position.placed(), marks)
    }

    fn draw(&mut self, picture: &Picture, indent: &str) {
        self.out.drawing(|out, styles| picture.draw(out, &self.frame, indent, styles));
    }
}
