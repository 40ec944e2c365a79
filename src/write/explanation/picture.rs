//! A position drawn in text, with its rows and columns numbered and tags under its cells.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::names::Names;
use super::typesetter::Styles;
use crate::grid::{Cell, Grid};
use crate::write::frame::TextFrame;

/// A piece of text in a cell.
#[derive(Clone)]
struct StyledText {
    text: String,
    style: Style,
}

pub(super) struct Picture<'a> {
    names: Names<'a>,
    contents: Vec<StyledText>,
    tags: Vec<Vec<StyledText>>,
}

impl<'a> Picture<'a> {
    /// Shows the digits of `placed`, and `open` in its other cells.
    pub fn new(
        names: Names<'a>,
        givens: &Grid,
        placed: &Grid,
        open: impl Fn(Cell) -> String,
    ) -> Self {
        let content = |cell| match placed[cell] {
            None => StyledText { text: open(cell), style: Style::new() },
            Some(digit) => {
                let style = if givens[cell].is_some() { Styles::STRONG } else { Styles::FOUND };
                StyledText { text: names.digit(digit), style }
            }
        };
        let contents: Vec<_> = names.shape.cells().map(content).collect();
        Self { names, tags: vec![Vec::new(); contents.len()], contents }
    }

    /// Writes `text` under `cell`, once.
    pub fn tag(&mut self, cell: Cell, text: String, style: Style) {
        let tags = &mut self.tags[self.names.shape.cell_index(cell)];
        if tags.iter().all(|tag| tag.text != text) {
            tags.push(StyledText { text, style });
        }
    }

    pub fn lines(&self, styles: Styles) -> Vec<String> {
        let (shape, size) = (self.names.shape, self.names.shape.size());
        let labels: Vec<_> = (1..=size)
            .map(|column| vec![StyledText { text: format!("c{column}"), style: Styles::FAINT }])
            .collect();
        let contents: Vec<_> = self.contents.iter().map(|word| vec![word.clone()]).collect();
        let mut widths = vec![0; size];
        for (index, words) in [&labels, &contents, &self.tags].into_iter().flatten().enumerate() {
            widths[index % size] = widths[index % size].max(width(words));
        }
        let padded = |cells: &[Vec<StyledText>], column: usize| {
            let words = cells[column].iter().map(|word| styles.paint(word.style, &word.text));
            let padding = widths[column] - width(&cells[column]);
            Vec::from_iter(words).join(" ") + &" ".repeat(padding)
        };
        let margin = format!("r{size} ").len();
        let labelled = |label: &str, line: String| {
            let style = if label.is_empty() { Style::new() } else { Styles::FAINT };
            styles.paint(style, &format!("{label:margin$}")) + line.trim_end()
        };

        let frame = TextFrame::new(self.names.geometry, shape, &widths);
        let border_above = |row| frame.border_above(row).map(|border| labelled("", border));
        let mut lines = vec![labelled("", frame.heading(|column| padded(&labels, column)))];
        for (row, (contents, tags)) in contents.chunks(size).zip(self.tags.chunks(size)).enumerate()
        {
            lines.extend(border_above(row));
            let label = format!("r{}", row + 1);
            lines.push(labelled(&label, frame.row(row, |column| padded(contents, column))));
            if tags.iter().any(|tags| !tags.is_empty()) {
                lines.push(labelled("", frame.row(row, |column| padded(tags, column))));
            }
        }
        lines.extend(border_above(size));
        lines
    }
}

/// The columns that `words` take, with a space between each two.
fn width(words: &[StyledText]) -> usize {
    words.iter().map(|word| word.text.width() + 1).sum::<usize>().saturating_sub(1)
}
