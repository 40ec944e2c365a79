//! One grid on a page: its signs, its lines and its digits.

use super::page::{CaptionedPuzzle, Page};
use super::style::PanelStyle;
use crate::grid::{Cell, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{Cap, Illustration, Label, Paint, Path, Pen, Point, Rectangle, Tier};
use crate::write::frame::{has_wall_above, has_wall_left_of};

/// Where pencil marks stand in a cell that no sign reaches into.
const WHOLE_CELL: Rectangle = Rectangle::square(Point::new(0.05, 0.05), 0.9);
/// The largest type that a cell holds, as a share of its side.
pub(super) const LARGEST_DIGIT: f32 = 0.7;
pub(super) const MEANING_OF_MARKS: &str = "A cell with small digits holds one of them.";

/// The cells whose pencil marks are printed. Those of a variant would bury its signs, so a cell
/// there that may hold any digit is left empty.
pub(super) fn marked_cells(puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
    puzzle.shape().cells().filter(|&cell| {
        let is_told =
            |marks: &Marks| puzzle.rules().is_empty() || marks[cell] != puzzle.shape().digits();
        puzzle.givens()[cell].is_none() && puzzle.marks().is_some_and(is_told)
    })
}

/// The smallest type of any sign or pencil mark, as a share of a cell's side.
pub(super) fn smallest_type(puzzle: &Puzzle, illustration: &Illustration) -> f32 {
    let signs = illustration.parts.iter().filter_map(|part| part.graphic.type_size());
    let marks = marked_cells(puzzle).next().map(|_| Keypad::of(puzzle, illustration).type_size);
    signs.chain(marks).fold(LARGEST_DIGIT, f32::min)
}

/// The places of the pencil marks in a cell, whose side is 1.
struct Keypad {
    room: Rectangle,
    across: usize,
    type_size: f32,
}

impl Keypad {
    fn of(puzzle: &Puzzle, illustration: &Illustration) -> Self {
        let room = illustration.clearing.unwrap_or(WHOLE_CELL);
        let across = (puzzle.shape().digit_count() - 1).isqrt() + 1;
        Self { room, across, type_size: (0.8 * room.width).min(room.height) / across as f32 }
    }
}

/// A puzzle's grid at its place on a page.
pub(super) struct PlacedGrid<'a> {
    pub entry: &'a CaptionedPuzzle,
    pub illustration: &'a Illustration,
    /// The top left corner of the first cell.
    pub origin: Point,
    /// The side of a cell.
    pub cell: f32,
    pub style: &'a PanelStyle,
}

impl PlacedGrid<'_> {
    /// Draws the grid with `digits`, of which the givens are bold.
    pub fn draw(&self, page: &mut Page, digits: &Grid) {
        let CaptionedPuzzle { puzzle, symbols, .. } = self.entry;
        let signs = |is_above: bool| {
            let parts = self.illustration.parts.iter();
            let parts = parts.filter(move |part| (part.tier >= Tier::Mark) == is_above);
            parts.map(|part| part.graphic.placed(self.origin, self.cell))
        };
        let pen = |paint, width| Pen::new(paint, width).capped(Cap::Square);
        let wall = (self.cell * 0.07).clamp(1.3, 2.6);
        let border = (wall / 4.0).max(self.style.least_line);
        // Where the borders are thickened, the walls must still stand out.
        let wall = wall.max(2.3 * border);
        page.0.extend(signs(false));
        page.0.extend(self.borders().map(|it| pen(Paint::Mixed(Hue::Grey, 60), border).stroke(it)));
        page.0.extend(self.walls().into_iter().map(|it| pen(Paint::INK, wall).stroke(it)));
        page.0.extend(signs(true));

        let is_tight = symbols.width(digits.shape()) > 1 || self.illustration.clearing.is_some();
        let usual = self.cell * if is_tight { 0.54 } else { 0.62 };
        let size = self.style.digits.min(self.cell * LARGEST_DIGIT).max(usual);
        for filled in digits.filled() {
            let centre = self.place(Point::centre_of(filled.cell));
            let label = Label::centred(symbols.name(filled.digit), centre, size);
            page.write(if puzzle.givens()[filled.cell].is_some() { label.bold() } else { label });
        }
    }

    /// Draws the pencil marks, if they are part of the puzzle. Each candidate has its own place in
    /// the cell, as on a keypad.
    pub fn draw_candidates(&self, page: &mut Page) {
        let CaptionedPuzzle { puzzle, symbols, .. } = self.entry;
        let Some(marks) = puzzle.marks() else { return };
        let Keypad { room, across, type_size } = Keypad::of(puzzle, self.illustration);
        let share = |place: usize| (place as f32 + 0.5) / across as f32;
        let size = self.cell * type_size;
        for cell in marked_cells(puzzle) {
            for digit in marks[cell] {
                let within =
                    room.point(share(digit.index() % across), share(digit.index() / across));
                let centre = self.place(Point::corner_of(cell) + within);
                page.write(Label::centred(symbols.name(digit), centre, size));
            }
        }
    }

    fn place(&self, point: Point) -> Point {
        self.origin + point * self.cell
    }

    /// The line between two crossings of the grid, each a row and a column.
    fn line(&self, ends: [(usize, usize); 2]) -> Path {
        Path::through(ends.map(|(row, column)| self.place(Point::new(column as f32, row as f32))))
    }

    /// The thin lines between cells.
    fn borders(&self) -> impl Iterator<Item = Path> {
        let size = self.entry.puzzle.shape().rows();
        let ends = (0..=size).flat_map(move |at| [[(at, 0), (at, size)], [(0, at), (size, at)]]);
        ends.map(|ends| self.line(ends))
    }

    /// The thick lines round the boxes or the regions. Walls that run on make one stroke.
    fn walls(&self) -> Vec<Path> {
        let (size, model) = (self.entry.puzzle.shape().rows(), self.entry.puzzle.model());
        let places = Vec::from_iter(0..size);
        let mut walls = Vec::new();
        for is_across in [true, false] {
            let turned = |line, place| if is_across { (line, place) } else { (place, line) };
            for edge in 0..=size {
                let has_wall = |&place: &usize| match is_across {
                    true => has_wall_above(model, edge, place),
                    false => has_wall_left_of(model, place, edge),
                };
                for run in places.chunk_by(|left, right| has_wall(left) == has_wall(right)) {
                    if has_wall(&run[0]) {
                        walls.push(
                            self.line([turned(edge, run[0]), turned(edge, run[0] + run.len())]),
                        );
                    }
                }
            }
        }
        walls
    }
}
