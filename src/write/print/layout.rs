//! Where everything stands on a page. Lengths are in points, from the top left corner.

use super::font::{DIGIT_HEIGHT, Weight};
use super::{Book, CaptionedPuzzle, PageSize};
use crate::grid::{Cell, DigitSet, Grid, Puzzle, Shape, Symbols};
use crate::write::words::printable;

const MARGIN: f32 = 54.0;
const GAP: f32 = 26.0;
const CAPTION_SIZE: f32 = 10.5;
const CAPTION_ROOM: f32 = 18.0;
const HEADING_ROOM: f32 = 34.0;
/// A 4×4 that filled the page would look like a poster.
const LARGEST_CELL: f32 = 56.0;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// A straight line with square ends.
pub(super) struct Stroke {
    pub from: Point,
    pub to: Point,
    pub width: f32,
    /// From 0 for black to 1 for white.
    pub grey: f32,
}

/// The part of a label that stands at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A line of text whose baseline passes through `at`.
pub(super) struct Label {
    pub text: String,
    pub at: Point,
    pub anchor: Anchor,
    pub size: f32,
    pub weight: Weight,
}

#[derive(Default)]
pub(super) struct Page {
    pub strokes: Vec<Stroke>,
    pub labels: Vec<Label>,
}

/// A square that is drawn in.
#[derive(Clone, Copy)]
struct Square {
    corner: Point,
    side: f32,
}

impl Square {
    /// The point that lies these shares of the way across and down.
    fn point(self, across: f32, down: f32) -> Point {
        Point { x: self.corner.x + across * self.side, y: self.corner.y + down * self.side }
    }

    /// One of the `parts` × `parts` squares that it divides into.
    fn part(self, parts: usize, row: usize, column: usize) -> Self {
        let share = 1.0 / parts as f32;
        Self {
            corner: self.point(column as f32 * share, row as f32 * share),
            side: self.side * share,
        }
    }

    /// The square with the same centre and this side.
    fn shrunk_to(self, side: f32) -> Self {
        let inset = (1.0 - side / self.side) / 2.0;
        Self { corner: self.point(inset, inset), side }
    }
}

/// The puzzles, then their solutions.
pub(super) fn pages(book: &Book) -> impl Iterator<Item = Page> {
    let largest = book.entries.iter().map(|entry| entry.puzzle.shape().size()).max().unwrap_or(0);
    let (usual, usual_solutions) = match largest {
        _ if book.entries.len() == 1 => (1, 1),
        0..=6 => (6, 6),
        7..=9 => (4, 6),
        10..=16 => (2, 6),
        17..=25 => (1, 2),
        _ => (1, 1),
    };
    let per_page = book.per_page.unwrap_or(usual);
    let has_solutions = book.entries.iter().any(|entry| entry.solution.is_some());
    let front = section(book, per_page, Section::Puzzles);
    let back =
        has_solutions.then(|| section(book, per_page.max(usual_solutions), Section::Solutions));

    let is_numbered = has_solutions || book.entries.len() > per_page;
    let PageSize(width, height) = book.page_size;
    front.chain(back.into_iter().flatten()).zip(1..).map(
        move |(mut page, number): (Page, usize)| {
            if is_numbered {
                let at = Point { x: width / 2.0, y: height - MARGIN * 0.6 };
                page.label(number.to_string(), at, Anchor::Middle, 9.0, Weight::Regular);
            }
            page
        },
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Puzzles,
    Solutions,
}

fn section(book: &Book, per_page: usize, section: Section) -> impl Iterator<Item = Page> {
    let top = MARGIN + if section == Section::Solutions { HEADING_ROOM } else { 0.0 };
    let slots = slots(book.page_size, per_page, top);
    book.entries.chunks(per_page).enumerate().map(move |(earlier_pages, entries)| {
        let mut page = Page::default();
        if section == Section::Solutions {
            let at = Point { x: book.page_size.0 / 2.0, y: MARGIN + 14.0 };
            page.label("Solutions".to_owned(), at, Anchor::Middle, 16.0, Weight::Bold);
        }
        for ((entry, slot), place) in entries.iter().zip(&slots).zip(1..) {
            let square =
                slot.shrunk_to(slot.side.min(LARGEST_CELL * entry.puzzle.shape().size() as f32));
            let number = (book.entries.len() > 1).then_some(earlier_pages * per_page + place);
            page.caption(square, number, entry);
            match entry.solution.as_ref().filter(|_| section == Section::Solutions) {
                None => page.puzzle(square, entry),
                Some(Ok(solution)) => page.grid(square, entry, solution),
                Some(Err(words)) => {
                    page.centred((*words).to_owned(), square, CAPTION_SIZE, Weight::Regular)
                }
            }
        }
        page
    })
}

/// The places for the grids of a page, row by row, each with room for a caption above it.
fn slots(PageSize(width, height): PageSize, count: usize, top: f32) -> Vec<Square> {
    let columns = if count > 2 { 2 } else { 1 };
    let rows = count.div_ceil(columns);
    let step_across = (width - 2.0 * MARGIN + GAP) / columns as f32;
    let step_down = (height - top - MARGIN + GAP) / rows as f32;
    let side = (step_across - GAP).min(step_down - GAP - CAPTION_ROOM);
    // Spare room goes mostly to the margins, so that the grids stay together.
    let (step_across, step_down) =
        (step_across.min(side + 1.6 * GAP), step_down.min(side + 3.0 * GAP));
    let left = (width - step_across * (columns - 1) as f32 - side) / 2.0;
    let spare_height = height - MARGIN - top - CAPTION_ROOM - step_down * (rows - 1) as f32 - side;
    let top = top + CAPTION_ROOM + spare_height * 0.4;
    let corner = |slot: usize| Point {
        x: left + (slot % columns) as f32 * step_across,
        y: top + (slot / columns) as f32 * step_down,
    };
    (0..count).map(|slot| Square { corner: corner(slot), side }).collect()
}

impl Page {
    fn label(&mut self, text: String, at: Point, anchor: Anchor, size: f32, weight: Weight) {
        if !text.is_empty() {
            self.labels.push(Label { text, at, anchor, size, weight });
        }
    }

    fn centred(&mut self, text: String, square: Square, size: f32, weight: Weight) {
        let Point { x, y } = square.point(0.5, 0.5);
        self.label(
            text,
            Point { x, y: y + size * DIGIT_HEIGHT / 2.0 },
            Anchor::Middle,
            size,
            weight,
        );
    }

    /// The number and name on the left, and the rating on the right.
    fn caption(&mut self, square: Square, number: Option<usize>, entry: &CaptionedPuzzle) {
        let rating = entry.rating.map(|rating| format!("Rating {rating:.1}")).unwrap_or_default();
        let title = match (number, entry.name.as_deref().map(printable)) {
            (Some(number), Some(name)) => format!("{number}. {name}"),
            (Some(number), None) => format!("No. {number}"),
            (None, name) => name.unwrap_or_default(),
        };
        let size = CAPTION_SIZE * (square.side / 300.0).clamp(1.0, 1.3);
        let title =
            Weight::Bold.fit(&title, square.side / size - Weight::Regular.width(&rating) - 1.0);
        let Point { x, y } = square.corner;
        let y = y - 0.7 * size;
        self.label(title, Point { x, y }, Anchor::Start, size, Weight::Bold);
        self.label(rating, Point { x: x + square.side, y }, Anchor::End, size, Weight::Regular);
    }

    fn puzzle(&mut self, square: Square, entry: &CaptionedPuzzle) {
        let (givens, shape) = (entry.puzzle.givens(), entry.puzzle.shape());
        self.grid(square, entry, givens);
        let Some(marks) = entry.puzzle.marks() else { return };
        for cell in shape.cells().filter(|&cell| givens[cell].is_none()) {
            let square = square.part(shape.size(), cell.row(), cell.column());
            self.candidates(
                square.shrunk_to(square.side * 0.9),
                shape,
                marks[cell],
                &entry.symbols,
            );
        }
    }

    /// Each candidate has its own place in the cell, as on a keypad.
    fn candidates(&mut self, square: Square, shape: Shape, digits: DigitSet, symbols: &Symbols) {
        let across = (shape.size() - 1).isqrt() + 1;
        for digit in digits {
            let place = square.part(across, digit.index() / across, digit.index() % across);
            self.centred(symbols.name(digit), place, place.side * 0.8, Weight::Regular);
        }
    }

    /// Draws the borders and `digits`, with the givens in bold.
    fn grid(
        &mut self,
        square: Square,
        CaptionedPuzzle { puzzle, symbols, .. }: &CaptionedPuzzle,
        digits: &Grid,
    ) {
        let shape = digits.shape();
        self.borders(square, shape);
        self.walls(square, puzzle);
        let scale = if symbols.width(shape) > 1 { 0.54 } else { 0.62 };
        for filled in digits.filled() {
            let place = square.part(shape.size(), filled.cell.row(), filled.cell.column());
            let weight =
                if puzzle.givens()[filled.cell].is_some() { Weight::Bold } else { Weight::Regular };
            self.centred(symbols.name(filled.digit), place, place.side * scale, weight);
        }
    }

    /// The thin lines between cells.
    fn borders(&mut self, square: Square, shape: Shape) {
        let width = wall_width(square, shape) / 4.0;
        for edge in 0..=shape.size() {
            let at = edge as f32 / shape.size() as f32;
            for (from, to) in [((0.0, at), (1.0, at)), ((at, 0.0), (at, 1.0))] {
                let (from, to) = (square.point(from.0, from.1), square.point(to.0, to.1));
                self.strokes.push(Stroke { from, to, width, grey: 0.4 });
            }
        }
    }

    /// The thick lines around the boxes or the regions. Walls that run on make one stroke.
    fn walls(&mut self, square: Square, puzzle: &Puzzle) {
        let (size, width) = (puzzle.shape().size(), wall_width(square, puzzle.shape()));
        let places = Vec::from_iter(0..size);
        for is_across in [true, false] {
            let turned = |line, place| if is_across { (line, place) } else { (place, line) };
            let cell = |(row, column)| Cell::new(row, column);
            let point =
                |(row, column)| square.point(column as f32 / size as f32, row as f32 / size as f32);
            for edge in 0..=size {
                let has_wall = |&place: &usize| {
                    edge == 0
                        || edge == size
                        || puzzle
                            .geometry()
                            .has_wall(cell(turned(edge - 1, place)), cell(turned(edge, place)))
                };
                for run in places.chunk_by(|left, right| has_wall(left) == has_wall(right)) {
                    if has_wall(&run[0]) {
                        let (from, to) = (turned(edge, run[0]), turned(edge, run[0] + run.len()));
                        self.strokes.push(Stroke {
                            from: point(from),
                            to: point(to),
                            width,
                            grey: 0.0,
                        });
                    }
                }
            }
        }
    }
}

fn wall_width(square: Square, shape: Shape) -> f32 {
    (square.side / shape.size() as f32 * 0.07).clamp(1.3, 2.6)
}
