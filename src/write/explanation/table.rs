//! An argument as a table of statements and reasons. A tree also has numbers and branches.

use std::borrow::Cow;
use std::iter::repeat_n;

use super::line::ArgumentLine;
use super::tree::reference;
use super::typesetter::{INDENT, Styles, WIDTH, wrapped};
use crate::write::wrap::{columns, pad};

/// A statement that is wider than this has its reason below it, and does not widen the column.
const WIDEST_STATEMENT: usize = 38;

/// Between a statement and its reason.
const GUTTER: usize = 3;

/// A line of the argument, with what stands to the left of its statement.
struct TableRow<'a> {
    line: &'a ArgumentLine,
    lead: Cow<'static, str>,
    /// What takes the place of `lead` where the row runs on.
    bars: Cow<'static, str>,
}

/// Appends the lines of text for a chain.
pub(super) fn of_chain(out: &mut String, lines: &[ArgumentLine], styles: Styles) {
    let rows = lines.iter().map(|line| {
        // A later statement starts under the one that follows "Suppose".
        let lead = if line.is_assumed { "" } else { "   then " };
        TableRow { line, lead: lead.into(), bars: "        ".into() }
    });
    lay_out(out, &rows.collect::<Vec<_>>(), styles);
}

/// Appends the lines of text for a tree. Each of `lines` comes with its position.
pub(super) fn of_tree(out: &mut String, lines: &[(usize, ArgumentLine)], styles: Styles) {
    let margin = lines.last().map_or(0, |&(position, _)| reference(position).len());
    let with_bars = |start: &str, count: usize| {
        let mut text = String::with_capacity(WIDEST_STATEMENT);
        text += start;
        pad(&mut text, margin + 1 - start.len());
        text.extend(repeat_n("| ", count));
        text
    };
    let rows = lines.iter().map(|(position, line)| {
        let outer = line.depth.saturating_sub(usize::from(line.is_assumed));
        let lead =
            with_bars(&reference(*position), outer) + if line.is_assumed { "+ " } else { "" };
        TableRow { line, lead: lead.into(), bars: with_bars("", line.depth).into() }
    });
    lay_out(out, &rows.collect::<Vec<_>>(), styles);
}

fn lay_out(out: &mut String, rows: &[TableRow], styles: Styles) {
    let room = WIDTH - INDENT.len();
    let reasoned = rows.iter().filter(|row| !row.line.reason.is_empty());
    let widths = reasoned.map(|row| row.lead.len() + columns(&row.line.statement));
    let width = widths.filter(|&it| it <= WIDEST_STATEMENT).max().unwrap_or(WIDEST_STATEMENT / 2);
    for TableRow { line, lead, bars } in rows {
        let mut statement = wrapped(&line.statement, room.saturating_sub(bars.len()));
        let mut taken = start_line(out, lead, statement.next().unwrap_or_default());
        for part in statement {
            out.push('\n');
            taken = start_line(out, bars, part);
        }
        let column = width.max(bars.len()) + GUTTER;
        for (index, part) in wrapped(&line.reason, room.saturating_sub(column)).enumerate() {
            if index > 0 || taken > width {
                out.push('\n');
                taken = start_line(out, bars, "");
            }
            pad(out, column - taken);
            styles.paint(out, Styles::FAINT, part);
        }
        out.push('\n');
    }
}

/// Appends the left side of a line, and returns the columns that it takes after the indent.
fn start_line(out: &mut String, lead: &str, statement: &str) -> usize {
    out.extend([INDENT, lead, statement]);
    lead.len() + columns(statement)
}
