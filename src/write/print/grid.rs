//! One grid on a page: its signs, its lines and its digits.

use super::page::{CaptionedPuzzle, Page};
use super::style::PanelStyle;
use crate::grid::{Cell, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{
    Cap, Illustration, Label, Paint, Path, Pen, Point, Rectangle, Tier, board,
};
use crate::write::frame::{has_wall_above, has_wall_left_of};

/// Where pencil marks stand in a cell that no sign reaches into.
const WHOLE_CELL: Rectangle = Rectangle::square(Point::new(0.05, 0.05), 0.9);
/// The largest type that a cell holds, as a share of its side.
pub(super) const LARGEST_DIGIT: f32 = 0.7;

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
        let frames = Vec::from_iter(board::framed_grids(puzzle.shape()));
        // Among frames, the walls are lighter, so that the board does not turn black.
        let (wall, frame) = if frames.is_empty() {
            (wall, 0.0)
        } else {
            ((0.7 * wall).max(1.6 * border), 1.5 * wall)
        };
        page.0.extend(self.illustration.tints.iter().map(|it| it.placed(self.origin, self.cell)));
        page.0.extend(signs(false));
        let grey = Paint::Mixed(Hue::Grey, 60);
        page.0.extend(self.lines(false).into_iter().map(|it| pen(grey, border).stroke(it)));
        page.0.extend(self.lines(true).into_iter().map(|it| pen(Paint::INK, wall).stroke(it)));
        for grid in frames {
            let stroke = pen(Paint::INK, frame / self.cell).stroke(Path::rectangle(grid));
            page.0.push(stroke.placed(self.origin, self.cell));
        }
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

    /// The thin lines round every cell, or `only_walls`: the thick ones round boxes and regions.
    /// Lines that run on make one stroke.
    fn lines(&self, only_walls: bool) -> Vec<Path> {
        let (shape, model) = (self.entry.puzzle.shape(), self.entry.puzzle.model());
        let mut lines = Vec::new();
        for is_across in [true, false] {
            let turned = |line, place| if is_across { (line, place) } else { (place, line) };
            let (edges, length) = turned(shape.rows(), shape.columns());
            let places = Vec::from_iter(0..length);
            for edge in 0..=edges {
                let is_drawn = |&place: &usize| {
                    let sides = [turned(edge, place), turned(edge.wrapping_sub(1), place)];
                    let has_wall = if is_across { has_wall_above } else { has_wall_left_of };
                    sides.iter().any(|&(row, column)| shape.cell(row, column).is_some())
                        && (!only_walls || has_wall(model, sides[0].0, sides[0].1))
                };
                for run in places.chunk_by(|left, right| is_drawn(left) == is_drawn(right)) {
                    if is_drawn(&run[0]) {
                        lines.push(
                            self.line([turned(edge, run[0]), turned(edge, run[0] + run.len())]),
                        );
                    }
                }
            }
        }
        lines
    }
}
