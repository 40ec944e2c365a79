//! HoDoKu's library lines: `:technique:digits:grid:removed candidates:...`.

use crate::grid::Shape;
use crate::puzzle::Puzzle;
use crate::puzzle::record::{PlayerState, TextForm};
use crate::read::content::{self, CellContent};
use crate::read::scan::line::{Span, TextLine, is_blank, is_space};
use crate::read::{Context, ParseError, Parsed};

/// The puzzle on `line`, if it is such a line, or a grid alone with `+` before its placed digits.
/// The line may be quoted, as in backticks.
pub(super) fn read(line: &TextLine, _: &mut Context) -> Option<Parsed> {
    let quoted = line.words(line.whole(), |c| matches!(c, '`' | '"' | '\''));
    quoted.into_iter().find_map(|span| unquoted(line, line.trim(span, is_space)))
}

fn unquoted(line: &TextLine, body: Span) -> Option<Parsed> {
    if body.len() < 81 {
        return None;
    }
    match &line.fields(body, |c| c == ':')[..] {
        [start, _, _, grid, rest @ ..] if start.is_empty() && grid.len() > 64 => {
            Some(saved_game(line, grid, rest.first()))
        }
        [grid, removed] if is_position(line, grid, removed) => {
            Some(saved_game(line, grid, Some(removed)))
        }
        [grid]
            if line[grid].contains(&'+')
                && line[grid].iter().filter(|&&c| c != '+').count() == 81 =>
        {
            Some(saved_game(line, grid, None)).filter(Result::is_ok)
        }
        _ => None,
    }
}

/// Whether these are a grid and its removed candidates, with none of the other fields.
fn is_position(line: &TextLine, grid: &Span, removed: &Span) -> bool {
    let words = line.words(removed.clone(), is_space);
    line[grid].iter().filter(|&&c| c != '+').count() == 81
        && !words.is_empty()
        && words.iter().all(|word| matches!(line[word], ['1'..='9', '1'..='9', '1'..='9']))
}

fn saved_game(line: &TextLine, grid: &Span, removed: Option<&Span>) -> Parsed {
    let shape = Shape::classic();
    let mut record =
        content::saved_game(&contents(line, grid)?, shape, line.number, TextForm::OneLine);
    let removed = removed.map_or(Vec::new(), |field| line.words(field.clone(), is_space));
    if removed.is_empty() {
        return Ok(record);
    }
    let placed =
        record.player_state().map_or(record.puzzle.givens(), |state| &state.placed).clone();
    let mut marks = Puzzle::from(placed.clone()).candidates();
    for word in removed {
        let digits: Option<Vec<_>> =
            line[&word].iter().map(|c| shape.digit(c.to_digit(10)? as usize)).collect();
        let candidate = match digits.as_deref() {
            Some(&[digit, row, column]) => shape.cell(row.index(), column.index()).zip(Some(digit)),
            _ => None,
        };
        let cause = "a removed candidate is three digits: the digit, its row and its column";
        let (cell, digit) = candidate.ok_or_else(|| line.error(word.start, cause))?;
        if placed[cell].is_none() {
            marks.at_mut(cell).remove(digit);
        }
    }
    record.set_player_state(PlayerState { placed, marks: Some(marks) });
    Ok(record)
}

fn contents(line: &TextLine, grid: &Span) -> Result<Vec<CellContent>, Box<ParseError>> {
    let mut contents = Vec::new();
    let mut is_placed = false;
    for (at, &symbol) in grid.clone().zip(&line[grid]) {
        let digit = symbol.to_digit(10).and_then(|number| Shape::classic().digit(number as usize));
        match digit {
            Some(digit) if is_placed => contents.push(CellContent::Placed(digit)),
            Some(digit) => contents.push(CellContent::Given(digit)),
            None if symbol == '+' => {}
            None if is_blank(symbol) && !is_placed => contents.push(CellContent::Blank),
            None => {
                return Err(
                    line.error(at, format!("symbol {symbol} is out of range for a 9x9 grid"))
                );
            }
        }
        is_placed = symbol == '+';
    }
    match contents.len() {
        81 => Ok(contents),
        count => Err(line.error(grid.end, format!("this puzzle has {count} cells, expected 81"))),
    }
}
