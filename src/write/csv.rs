//! Rows of CSV, in which a user's text stays text.

use csv_core::WriterBuilder;

use super::words::printable;

pub(crate) fn row(out: &mut Vec<u8>, fields: &mut dyn Iterator<Item = &str>) {
    let rules = WriterBuilder::new().build();
    for (place, field) in fields.enumerate() {
        let is_tame = field.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let mut text = if is_tame { field.to_owned() } else { without_controls(field) };
        if could_be_formula(&text) {
            text.insert(0, '\'');
        }
        out.extend((place > 0).then_some(b','));
        if rules.should_quote(text.as_bytes()) {
            text = format!("\"{}\"", text.replace('"', "\"\""));
        }
        out.extend_from_slice(text.as_bytes());
    }
    out.push(b'\n');
}

/// Line ends and tabs stay, and anything else that a terminal would obey is spelt out.
fn without_controls(text: &str) -> String {
    let piece = |piece: &str| {
        let words = piece.trim_end_matches(['\t', '\r', '\n']);
        printable(words) + &piece[words.len()..]
    };
    text.split_inclusive(['\t', '\n']).map(piece).collect()
}

/// Whether a spreadsheet might run `text`. A number cannot be run, nor can a line of cells that
/// starts with a dash for a blank.
fn could_be_formula(text: &str) -> bool {
    let is_inert = |sign: char| sign.is_ascii_digit() || "+-. ".contains(sign);
    text.trim_start().starts_with(['=', '+', '-', '@'])
        && text.parse::<f64>().is_err()
        && !text.chars().all(is_inert)
}
