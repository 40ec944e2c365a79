//! A pattern of clues: a grid of marks and dots, or any puzzle.

use std::str::FromStr;

use super::{Hints, ParseError, parse_one};
use crate::grid::{Cell, Pattern, Shape, Symbols};

const MARKS: &[char] = &['x', 'X', '#', '*'];

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_start_matches('\u{feff}');
        let has_marks = rows(text).any(|(_, row)| row.contains(MARKS));
        let marked = read_marks(text).map_err(|error| *error);
        if has_marks && marked.is_ok() {
            return marked;
        }
        // A puzzle may have an x among its letters, or in the words around it.
        let is_drawing = has_marks && rows(text).all(|(_, row)| !row.contains(is_other_letter));
        match parse_one(text, &Hints::default()) {
            Ok(record) if !is_drawing => Ok(record.puzzle.givens().into()),
            Err(error) if !has_marks && marked.is_err() => Err(error),
            _ => marked,
        }
    }
}

fn is_other_letter(character: char) -> bool {
    character.is_alphabetic() && !MARKS.contains(&character)
}

/// The lines that hold cells, each with its number.
fn rows(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let is_comment = |line: &str| {
        line.starts_with("//") || line.starts_with('#') && line.contains(is_other_letter)
    };
    let is_border = |line: &str| line.contains("---") || line.contains("===");
    (1..).zip(text.lines()).filter(move |(_, line)| !is_comment(line.trim()) && !is_border(line))
}

fn read_marks(text: &str) -> Result<Pattern, Box<ParseError>> {
    // Where there are dots for the blanks, 0 is one of the digits.
    let zero_is_blank = rows(text).all(|(_, row)| !row.contains('.'));
    let (mut is_clue, mut end) = (Vec::new(), (1, 1, ""));
    for (line, row) in rows(text) {
        for (column, character) in (1..).zip(row.chars()) {
            match Symbols::narrow(character) {
                '0' if zero_is_blank => is_clue.push(false),
                '.' | '·' | '_' => is_clue.push(false),
                'x' | 'X' | '#' | '*' | '0'..='9' => is_clue.push(true),
                '|' | '+' | ',' | '─'..='╿' => continue,
                space if space.is_whitespace() => continue,
                other => {
                    let cause =
                        format!("{other:?} is not a cell: write x for a clue, . for a blank");
                    return Err(ParseError::new(line, column, cause, row));
                }
            }
            end = (line, column, row);
        }
    }
    let (count, size) = (is_clue.len(), is_clue.len().isqrt());
    if size * size != count || Shape::of_jigsaw(size).is_none() {
        let cause = format!("the pattern has {count} cells, which is no grid from 4x4 to 64x64");
        return Err(ParseError::new(end.0, end.1, cause, end.2));
    }
    let clues = (0..count).filter(|&index| is_clue[index]);
    Ok(Pattern::new(size, clues.map(|index| Cell::new(index / size, index % size)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_pattern_gives_the_same() {
        let clean: Pattern = "x..x.x....x.x..x".parse().unwrap();
        for text in [
            "\u{feff}# corners\r\n#..#\r\n.#..\r\n..#.\r\n#..#\r\n",
            "*-----*-----*\n| * . | . * |\n| . * | . . |\n*-----+-----*\n| . . | * . |\n| * . | . * |",
            "┌──┬──┐\n│X.│.X│\n│.X│..│\n│..│X.│\n│X.│.X│\n└──┴──┘",
            "x00x0x0000x0x00x",
            "1001\n0100\n0010\n1001",
            "x..2.0....x.3..x",
            r#"{"index":1,"box":[2,2],"puzzle":"1..2.3....4.3..1"}"#,
        ] {
            assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        let fault = |text: &str| text.parse::<Pattern>().unwrap_err().to_string();
        assert!(fault("x..x\n.x?.\n..x.\nx..x").starts_with("line 2, column 3: '?' is not a cell"));
        assert!(fault("x..x\n.x..\n..x.\nx..").contains("the pattern has 15 cells"));
        assert!(fault("").contains("no puzzle"));
    }
}
