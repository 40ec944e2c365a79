//! A position drawn in text, with its rows and columns numbered and tags under its cells.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::names::Names;
use super::typesetter::{Styles, WIDTH};
use crate::grid::{Cell, Grid};
use crate::write::frame::{TextFrame, place_of};
use crate::write::wrap;

/// No larger grid could fit the width of the text, so none is squeezed.
const LARGEST_FITTED: usize = 9;

/// A piece of text in a cell.
#[derive(Clone, Default)]
struct StyledText {
    text: String,
    style: Style,
}

pub(super) struct Picture<'a> {
    names: Names<'a>,
    /// For each place of the board, row by row. A place with no cell is left empty.
    contents: Vec<StyledText>,
    tags: Vec<Vec<StyledText>>,
}

impl<'a> Picture<'a> {
    /// Shows the digits of `placed`, and `open` in its other cells.
    pub fn new(
        names: Names<'a>,
        givens: &Grid,
        placed: &Grid,
        open: &dyn Fn(Cell) -> String,
    ) -> Self {
        let content = |cell| match placed[cell] {
            None => StyledText { text: open(cell), style: Style::new() },
            Some(digit) => {
                let style = if givens[cell].is_some() { Styles::STRONG } else { Styles::FOUND };
                StyledText { text: names.digit(digit), style }
            }
        };
        let mut contents = vec![StyledText::default(); names.shape.rows() * names.shape.columns()];
        for cell in names.shape.cells() {
            contents[place_of(cell, names.shape)] = content(cell);
        }
        Self { names, tags: vec![Vec::new(); contents.len()], contents }
    }

    /// Writes `text` under `cell`, once.
    pub fn tag(&mut self, cell: Cell, text: String, style: Style) {
        let tags = &mut self.tags[place_of(cell, self.names.shape)];
        if tags.iter().all(|tag| tag.text != text) {
            tags.push(StyledText { text, style });
        }
    }

    /// The picture, set in by `indent`. To fit the width of the text it first stacks the tags of a
    /// cell, then gives up the indent, and only then runs pencil marks on to a second line.
    pub fn lines(&self, indent: &str, styles: Styles) -> Vec<String> {
        let columns = self.names.shape.columns();
        let (indent, widths) = self.layout(indent);
        let frame = TextFrame::new(self.names.model, &widths);
        let padded = |words: &[StyledText], column: usize| {
            let mut text = String::with_capacity(widths[column] + 1);
            words.iter().for_each(|word| text.extend([&styles.paint(word.style, &word.text), " "]));
            text.pop();
            text.extend(std::iter::repeat_n(' ', widths[column] - width(words)));
            text
        };
        let margin = self.margin();
        let labelled = |label: &str, line: String| {
            let style = if label.is_empty() { Style::new() } else { Styles::FAINT };
            format!(
                "{indent}{}{}",
                styles.paint(style, &format!("{label:margin$}")),
                line.trim_end()
            )
        };

        let border_above = |row| frame.border_above(row).map(|border| labelled("", border));
        let mut lines = vec![labelled("", frame.heading(&|at| padded(&[column_label(at)], at)))];
        for (row, (contents, tags)) in
            self.contents.chunks(columns).zip(self.tags.chunks(columns)).enumerate()
        {
            lines.extend(border_above(row));
            let mut label = format!("r{}", row + 1);
            let contents =
                Vec::from_iter(contents.iter().zip(&widths).map(|(it, &room)| broken(it, room)));
            let tags =
                Vec::from_iter(tags.iter().zip(&widths).map(|(it, &room)| stacked(it, room)));
            for cells in [contents, tags] {
                for tier in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                    let words =
                        |column: usize| cells[column].get(tier).map_or(&[][..], Vec::as_slice);
                    let line = frame.row(row, &|column| padded(words(column), column));
                    lines.push(labelled(&std::mem::take(&mut label), line));
                }
            }
        }
        lines.extend(border_above(self.names.shape.rows()));
        lines
    }

    /// The columns that the labels of the rows take.
    fn margin(&self) -> usize {
        format!("r{} ", self.names.shape.rows()).len()
    }

    /// The indent that there is room for, and the width of each column.
    fn layout<'i>(&self, indent: &'i str) -> (&'i str, Vec<usize>) {
        let columns = self.names.shape.columns();
        let widest = |need: &dyn Fn(usize) -> usize| {
            let of_column = |column| {
                (column..self.contents.len())
                    .step_by(columns)
                    .map(need)
                    .fold(width(&[column_label(column)]), usize::max)
            };
            Vec::from_iter((0..columns).map(of_column))
        };
        let marks = |cell: usize| self.contents[cell].text.width();
        let one_tag =
            |cell: usize| self.tags[cell].iter().map(|it| it.text.width()).max().unwrap_or(0);
        let mut widths = widest(&|cell| marks(cell).max(width(&self.tags[cell])));
        if columns > LARGEST_FITTED {
            return (indent, widths);
        }
        let walls = TextFrame::new(self.names.model, &widths).heading(&|_| String::new());
        let room = WIDTH - self.margin() - walls.len();
        let with_tags_stacked = widest(&|cell| marks(cell).max(one_tag(cell)));
        let indent =
            if with_tags_stacked.iter().sum::<usize>() + indent.len() > room { "" } else { indent };
        for least in [with_tags_stacked, widest(&one_tag)] {
            while widths.iter().sum::<usize>() + indent.len() > room
                && let Some(column) =
                    (0..columns).filter(|&at| widths[at] > least[at]).max_by_key(|&at| widths[at])
            {
                widths[column] -= 1;
            }
        }
        (indent, widths)
    }
}

fn column_label(column: usize) -> StyledText {
    StyledText { text: format!("c{}", column + 1), style: Styles::FAINT }
}

/// `marks` on as many lines as they need in `room` columns.
fn broken(marks: &StyledText, room: usize) -> Vec<Vec<StyledText>> {
    if marks.text.width() <= room {
        return vec![vec![marks.clone()]];
    }
    let symbols = Vec::from_iter(marks.text.split_inclusive(|_| true));
    let parts = wrap::lines(&symbols, "", &[room as f64], &wrap::columns);
    parts.into_iter().map(|text| vec![StyledText { text, style: marks.style }]).collect()
}

/// `tags` on as many lines as they need in `room` columns.
fn stacked(tags: &[StyledText], room: usize) -> Vec<Vec<StyledText>> {
    if tags.is_empty() {
        return Vec::new();
    }
    let texts = Vec::from_iter(tags.iter().map(|tag| &*tag.text));
    let lines = wrap::ranges(&texts, " ", &[room as f64], &wrap::columns);
    lines.into_iter().map(|line| tags[line].to_vec()).collect()
}

/// The columns that `words` take, with a space between each two.
fn width(words: &[StyledText]) -> usize {
    words.iter().map(|word| word.text.width() + 1).sum::<usize>().saturating_sub(1)
}
