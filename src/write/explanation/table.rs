//! An argument as a table of statements and reasons. A tree also has numbers and branches.

use unicode_width::UnicodeWidthStr;

use super::line::ArgumentLine;
use super::tree::reference;
use super::typesetter::{INDENT, Styles, WIDTH, wrapped};

/// A statement that is wider than this has its reason below it, and does not widen the column.
const WIDEST_STATEMENT: usize = 38;

/// Between a statement and its reason.
const GUTTER: usize = 3;

/// A line of the argument, with what stands to the left of its statement.
struct TableRow<'a> {
    line: &'a ArgumentLine,
    lead: String,
    /// What takes the place of `lead` where the row runs on.
    bars: String,
}

/// The lines of text for a chain.
pub(super) fn of_chain(lines: &[ArgumentLine], styles: Styles) -> Vec<String> {
    let rows = lines.iter().map(|line| {
        let lead = if line.is_assumed { "" } else { "   then " };
        TableRow { line, lead: lead.to_owned(), bars: " ".repeat("Suppose ".len()) }
    });
    lay_out(&rows.collect::<Vec<_>>(), styles)
}

/// The lines of text for a tree. Each of `lines` comes with its position.
pub(super) fn of_tree(lines: &[(usize, ArgumentLine)], styles: Styles) -> Vec<String> {
    let margin = lines.last().map_or(0, |&(position, _)| reference(position).len());
    let rows = lines.iter().map(|(position, line)| {
        let outer = "| ".repeat(line.depth.saturating_sub(usize::from(line.is_assumed)));
        let fork = if line.is_assumed { "+ " } else { "" };
        let lead = format!("{:margin$} {outer}{fork}", reference(*position));
        TableRow { line, lead, bars: format!("{:margin$} {}", "", "| ".repeat(line.depth)) }
    });
    lay_out(&rows.collect::<Vec<_>>(), styles)
}

fn lay_out(rows: &[TableRow], styles: Styles) -> Vec<String> {
    let room = WIDTH - INDENT.len();
    let reasoned = rows.iter().filter(|row| !row.line.reason.is_empty());
    let widths = reasoned.map(|row| row.lead.len() + row.line.statement.width());
    let width = widths.filter(|&it| it <= WIDEST_STATEMENT).max().unwrap_or(WIDEST_STATEMENT / 2);
    let mut text = Vec::new();
    for TableRow { line, lead, bars } in rows {
        let statement = wrapped(&line.statement, room.saturating_sub(bars.len()));
        let mut lead = Some(lead);
        text.extend(statement.iter().map(|part| format!("{}{part}", lead.take().unwrap_or(bars))));
        let column = width.max(bars.len()) + GUTTER;
        for (index, part) in wrapped(&line.reason, room.saturating_sub(column)).iter().enumerate() {
            let beside = text.pop_if(|statement| index == 0 && statement.width() <= width);
            let left = beside.unwrap_or_else(|| bars.clone());
            let padding = " ".repeat(column - left.width());
            text.push(format!("{left}{padding}{}", styles.paint(Styles::FAINT, part)));
        }
    }
    text
}
