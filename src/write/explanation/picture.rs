//! A position drawn in text, with its rows and columns numbered and tags under its cells.

use anstyle::Style;

use super::names::Names;
use super::typesetter::Styles;
use crate::grid::{Cell, Grid};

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
        let shape = self.names.shape;
        let labels: Vec<_> = (1..=shape.size())
            .map(|column| vec![StyledText { text: format!("c{column}"), style: Styles::FAINT }])
            .collect();
        let contents: Vec<_> = self.contents.iter().map(|word| vec![word.clone()]).collect();
        let mut widths = vec![0; shape.size()];
        for (index, words) in [&labels, &contents, &self.tags].into_iter().flatten().enumerate() {
            widths[index % shape.size()] = widths[index % shape.size()].max(width(words));
        }
        let margin = format!("r{} ", shape.size()).len();
        let row = |label: &str, bar: char, cells: &[Vec<StyledText>]| {
            let mut line = styles.paint(Styles::FAINT, &format!("{label:margin$}"));
            for (column, words) in cells.iter().enumerate() {
                if column.is_multiple_of(shape.box_columns()) {
                    line.extend([bar, ' ']);
                }
                words.iter().for_each(|word| line += &(styles.paint(word.style, &word.text) + " "));
                line += &" ".repeat(widths[column] - width(words) + usize::from(words.is_empty()));
            }
            format!("{line}{bar}").trim_end().to_owned()
        };
        let stacks = widths.chunks(shape.box_columns());
        let dashes = stacks.map(|stack| "-".repeat(stack.iter().sum::<usize>() + stack.len() + 1));
        let border = format!("{:margin$}+{}+", "", dashes.collect::<Vec<_>>().join("+"));

        let mut lines = vec![row("", ' ', &labels), border.clone()];
        let rows = contents.chunks(shape.size()).zip(self.tags.chunks(shape.size()));
        for (number, (contents, tags)) in (1_usize..).zip(rows) {
            lines.push(row(&format!("r{number}"), '|', contents));
            if tags.iter().any(|tags| !tags.is_empty()) {
                lines.push(row("", '|', tags));
            }
            if number.is_multiple_of(shape.box_rows()) {
                lines.push(border.clone());
            }
        }
        lines
    }
}

/// The columns that `words` take, with a space between each two.
fn width(words: &[StyledText]) -> usize {
    words.iter().map(|word| word.text.chars().count() + 1).sum::<usize>().saturating_sub(1)
}
