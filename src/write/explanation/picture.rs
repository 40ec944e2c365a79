//! A position drawn in text, with its rows and columns numbered and tags under its cells.

use std::borrow::Cow;

use anstyle::Style;

use super::names::Names;
use super::typesetter::{Styles, WIDTH};
use crate::grid::{Cell, Grid, Marks, Shape, numeral};
use crate::write::frame::{TextFrame, place_of};
use crate::write::wrap::{columns, fitting, pad};

/// No larger grid could fit the width of the text, so none is squeezed.
const LARGEST_FITTED: usize = 9;

/// A piece of text in a cell.
#[derive(Default)]
struct StyledText {
    text: Cow<'static, str>,
    width: usize,
    style: Style,
}

impl StyledText {
    #[inline]
    fn new(text: Cow<'static, str>, style: Style) -> Self {
        Self { width: columns(&text), text, style }
    }
}

/// What stands at one place of the board. One with no cell is left empty.
#[derive(Default)]
struct Place {
    content: StyledText,
    tags: Vec<StyledText>,
}

pub(super) struct Picture {
    shape: Shape,
    /// Row by row.
    places: Vec<Place>,
}

impl Picture {
    /// Shows the digits of `placed`, and in its other cells the `marks` or else a dot.
    pub fn new(names: Names, givens: &Grid, placed: &Grid, marks: Option<&Marks>) -> Self {
        let content = |cell| match (placed[cell], marks) {
            (None, None) => StyledText::new(".".into(), Style::new()),
            (None, Some(marks)) => StyledText::new(names.marks(marks[cell]).into(), Style::new()),
            (Some(digit), _) => {
                let style = if givens[cell].is_some() { Styles::STRONG } else { Styles::FOUND };
                StyledText::new(names.digit(digit), style)
            }
        };
        let shape = names.shape;
        let mut places = Vec::with_capacity(shape.rows() * shape.columns());
        for row in 0..shape.rows() {
            places.extend((0..shape.columns()).map(|column| Place {
                content: shape.cell(row, column).map(content).unwrap_or_default(),
                tags: Vec::new(),
            }));
        }
        Self { shape, places }
    }

    /// Writes `text` under `cell`, once.
    pub fn tag(&mut self, cell: Cell, text: impl Into<Cow<'static, str>>, style: Style) {
        let (tags, text) = (&mut self.places[place_of(cell, self.shape)].tags, text.into());
        if tags.iter().all(|tag| tag.text != text) {
            tags.push(StyledText::new(text, style));
        }
    }

    /// Appends the picture, set in by `indent`. To fit the width of the text it first stacks the
    /// tags of a cell, then gives up the indent, and only then runs pencil marks on to a second line.
    pub fn draw(&self, out: &mut String, frame: &TextFrame, indent: &str, styles: Styles) {
        let (indent, widths) = self.layout(frame, indent);
        let mut margin = indent.to_owned();
        pad(&mut margin, self.label_width());
        let mut label = String::new();

        *out += &margin;
        frame.heading(out, &mut |out, column| {
            label.clear();
            label.extend(["c", numeral(column)]);
            styles.paint(out, Styles::FAINT, &label);
            pad(out, widths[column] - label.len());
        });
        // What each cell of a row has yet to show.
        let (mut contents, mut tags) = (Vec::new(), Vec::new());
        for (row, places) in self.places.chunks(widths.len()).enumerate() {
            frame.border_above(out, &margin, row, &widths);
            label.clear();
            label.extend(["r", numeral(row)]);
            let spare = self.label_width() - label.len();
            pad(&mut label, spare);
            *out += indent;
            styles.paint(out, Styles::FAINT, &label);

            contents.clear();
            contents.extend(places.iter().map(|it| (&*it.content.text, it.content.width)));
            loop {
                frame.row(out, row, |out, at| {
                    let (line, width) = take_symbols(&mut contents[at], widths[at]);
                    if !line.is_empty() {
                        styles.paint(out, places[at].content.style, line);
                    }
                    pad(out, widths[at] - width);
                });
                if contents.iter().all(|(rest, _)| rest.is_empty()) {
                    break;
                }
                *out += &margin;
            }

            tags.clear();
            tags.extend(places.iter().map(|place| &place.tags[..]));
            while tags.iter().any(|rest| !rest.is_empty()) {
                *out += &margin;
                frame.row(out, row, |out, at| draw_tags(out, &mut tags[at], widths[at], styles));
            }
        }
        frame.border_above(out, &margin, self.shape.rows(), &widths);
    }

    /// The columns that the labels of the rows take.
    fn label_width(&self) -> usize {
        "r ".len() + numeral(self.shape.rows() - 1).len()
    }

    /// The indent that there is room for, and the width of each column.
    fn layout<'i>(&self, frame: &TextFrame, indent: &'i str) -> (&'i str, Vec<usize>) {
        let mut widths = self.widest(|place| place.content.width.max(width(&place.tags)));
        if widths.len() > LARGEST_FITTED {
            return (indent, widths);
        }
        let room = WIDTH - self.label_width() - frame.own_width();
        let fits =
            |widths: &[usize], indent: &str| widths.iter().sum::<usize>() + indent.len() <= room;
        if fits(&widths, indent) {
            return (indent, widths);
        }
        let one_tag = |place: &Place| place.tags.iter().map(|tag| tag.width).max().unwrap_or(0);
        let with_tags_stacked = self.widest(|place| place.content.width.max(one_tag(place)));
        let indent = if fits(&with_tags_stacked, indent) { indent } else { "" };
        for least in [with_tags_stacked, self.widest(one_tag)] {
            while !fits(&widths, indent)
                && let Some(column) = (0..widths.len())
                    .filter(|&at| widths[at] > least[at])
                    .max_by_key(|&at| widths[at])
            {
                widths[column] -= 1;
            }
        }
        (indent, widths)
    }

    /// For each column, the greatest `need` of its places, or else the width of its label.
    fn widest(&self, need: impl Fn(&Place) -> usize) -> Vec<usize> {
        let labels = (0..self.shape.columns()).map(|column| "c".len() + numeral(column).len());
        let mut widths = Vec::from_iter(labels);
        for row in self.places.chunks(widths.len()) {
            widths.iter_mut().zip(row).for_each(|(width, place)| *width = need(place).max(*width));
        }
        widths
    }
}

/// Takes from the `rest` of some marks as many as fit in `room` columns. Both come with their widths.
#[inline]
fn take_symbols<'a>(rest: &mut (&'a str, usize), room: usize) -> (&'a str, usize) {
    let (text, width) = *rest;
    if width <= room {
        return std::mem::take(rest);
    }
    let symbols = || text.split_inclusive(|_| true);
    let count = fitting(symbols().map(columns), 0, room);
    let (line, later) = text.split_at(symbols().take(count).map(str::len).sum());
    *rest = (later, columns(later));
    (line, columns(line))
}

/// Takes from the `rest` of some tags as many as fit in `room` columns, and fills those with them.
#[inline]
fn draw_tags(out: &mut String, rest: &mut &[StyledText], room: usize, styles: Styles) {
    let line;
    (line, *rest) = rest.split_at(fitting(rest.iter().map(|tag| tag.width), 1, room));
    for (index, tag) in line.iter().enumerate() {
        pad(out, usize::from(index > 0));
        styles.paint(out, tag.style, &tag.text);
    }
    pad(out, room - width(line));
}

/// The columns that `words` take, with a space between each two.
#[inline]
fn width(words: &[StyledText]) -> usize {
    words.iter().map(|word| word.width + 1).sum::<usize>().saturating_sub(1)
}
