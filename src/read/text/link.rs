//! Links that carry a puzzle, such as those of SudokuWiki and Sudoku Exchange.

use super::{name, one_line};
use crate::grid::{Digit, DigitSet, Shape};
use crate::puzzle::record::TextForm;
use crate::read::content::{self, CellContent};
use crate::read::scan::line::{Span, TextLine, is_blank, is_space, is_wrapping};
use crate::read::scan::{find, split};
use crate::read::variant::Variant;
use crate::read::{Context, Parsed};

/// The parameters in which sites keep the puzzle.
const PARAMETERS: [&str; 4] = ["bd=", "?s=", "puzzle=", "load="];

pub(super) fn is_on(text: &str) -> bool {
    ["://", "www.", "?bd=", "S9B"].iter().any(|sign| text.contains(sign))
}

/// The puzzle in a link on `line`. A link with no sign of one is prose.
pub(super) fn read(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    let words = line.words(line.whole(), |c| is_space(c) || is_wrapping(c) || "<>,".contains(c));
    words.into_iter().find_map(|word| {
        let address = line[&word].iter().collect::<String>();
        let entry = is_on(&address).then(|| in_address(line, &word, &address, context))??;
        let mut entry = variant(&address).apply(entry, context);
        if let Ok(record) = &mut entry {
            record.set_name(name::after_puzzle(&line.written(word.end..line.chars.len())));
        }
        Some(entry)
    })
}

/// What the path and the parameters of `address` say about the rules.
fn variant(address: &str) -> Variant {
    let mut variant = Variant::default();
    let after_scheme = address.split_once("://").map_or(address, |(_, rest)| rest);
    let host = after_scheme.find(['/', '?']).filter(|_| address.contains("://")).unwrap_or(0);
    for part in after_scheme[host..].split(['/', '?', '&', '#']) {
        match form_urlencoded::parse(part.as_bytes()).next().filter(|_| part.contains('=')) {
            Some((name, value)) => variant.note(&name, &value),
            // A longer part is a grid or an id.
            None => part.len() < 36 && variant.note("page", part.split('.').next().unwrap_or(part)),
        };
    }
    variant
}

fn in_address(
    line: &TextLine,
    word: &Span,
    address: &str,
    context: &mut Context,
) -> Option<Parsed> {
    let parts = line.words(word.clone(), |c| "/?&=#:;".contains(c));
    if let Some(part) =
        parts.iter().find(|part| line[part].starts_with(&['S', '9', 'B']) && part.len() > 81)
    {
        return Some(packed(line, part.start + 3..part.end));
    }
    let has_parameter = PARAMETERS.iter().any(|parameter| address.contains(parameter));
    let has_long_part = parts.iter().any(|part| part.len() >= 30);
    // Addresses are full of ids, so only a telling shape or a known parameter marks a puzzle.
    let is_puzzle = |part: &&Span| {
        let is_plain = line[part].iter().all(|&c| c.is_ascii_digit() || is_blank(c) || c == 'x');
        let is_marked = has_parameter || line[part].contains(&'.');
        (part.len() > 64 && is_plain || find::is_square(part.len()) && is_marked)
            && find::is_packed_puzzle(&line[part], false, &context.hints)
    };
    let found: Vec<_> =
        parts.iter().filter(is_puzzle).map(|part| split::characters([part])).collect();
    match one_line::the_puzzle(line, &found) {
        Some(cells) => Some(cells.and_then(|cells| one_line::from_cells(line, cells, context))),
        None if has_parameter && has_long_part => Some(Err(line
            .error(word.start, "this link packs its puzzle in a way that xsolve does not know")
            .with_remedy("open it, and export the puzzle as 81 characters"))),
        None => None,
    }
}

/// SudokuWiki's `S9B`: two base-36 characters for each cell.
fn packed(line: &TextLine, cells: Span) -> Parsed {
    if cells.len() != 162 {
        let cause = format!("this link has {} characters after S9B, expected 162", cells.len());
        return Err(line.error(cells.start + cells.len().min(162), cause));
    }
    let content = |at: usize| {
        let value = (line.chars[at].to_digit(36)? * 36 + line.chars[at + 1].to_digit(36)?) as usize;
        let digits =
            |mask: usize| (0..9).filter(move |bit| mask >> bit & 1 == 1).map(Digit::from_index);
        match value {
            0 => Some(CellContent::Blank),
            1..=9 => Some(CellContent::Given(Digit::from_index(value - 1))),
            10..=18 => Some(CellContent::Placed(Digit::from_index(value - 10))),
            19..=529 => Some(CellContent::Candidates(DigitSet::from_iter(digits(value - 18)))),
            _ => None,
        }
    };
    let checked =
        |at| content(at).ok_or_else(|| line.error(at, "these two characters are not a cell"));
    let contents = cells.step_by(2).map(checked).collect::<Result<Vec<_>, _>>()?;
    let has_givens = contents.iter().any(|content| matches!(content, CellContent::Given(_)));
    let assemble = if has_givens { content::saved_game } else { content::record };
    Ok(assemble(&contents, Shape::classic(), line.number, TextForm::OneLine))
}
