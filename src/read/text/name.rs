//! Finds a puzzle's name and rating among the text around it.

use crate::grid::Shape;

/// How qqwing's remarks on the puzzle above them start.
const QQWING_VERDICTS: [&str; 2] = ["The solution to the puzzle", "There are"];

/// The first figure of a rating such as `ED=7.2/1.5/1.5`. A bound, as in `ED=7.2+`, is no rating.
#[inline]
pub(super) fn rating(text: &[u8]) -> Option<f64> {
    let sign = memchr::memchr_iter(b'=', text).find(|&at| text[..at].ends_with(b"ED"))?;
    let (figure, rest) = text[sign + 1..].split_at(memchr::memchr(b'/', &text[sign + 1..])?);
    let value = |digit: u8| f64::from(digit - b'0');
    let tenths = match *figure {
        [units @ b'1'..=b'9', b'.', tenths @ b'0'..=b'9'] => 10.0 * value(units) + value(tenths),
        // The scale ends below 13. Sudoku Explainer writes 0.0 or 20.0 when it gives up.
        [b'1', units @ b'0'..=b'2', b'.', tenths @ b'0'..=b'9'] => {
            100.0 + 10.0 * value(units) + value(tenths)
        }
        _ => return None,
    };
    (!rest.windows(7).any(|word| word == b"timeout")).then_some(tenths / 10.0)
}

/// The name in the text that follows a one-line puzzle, less any solution, rating or statistics.
pub(super) fn after_puzzle(text: &str) -> Option<String> {
    let text = text.trim_start_matches([')', ']', '}', '\'']);
    let is_padding = |c: char| c.is_whitespace() || "\"'`".contains(c);
    let delimiter =
        text.trim_start_matches([' ', '"']).chars().next().filter(|c| ",;:|".contains(*c));
    text.split(|c| c == '\t' || Some(c) == delimiter).find_map(|field| {
        let field = field.trim_matches(is_padding);
        let field =
            ["# ", "// ", "- "].iter().find_map(|sign| field.strip_prefix(sign)).unwrap_or(field);
        let mut words: Vec<_> = field.split_whitespace().filter(|word| !is_result(word)).collect();
        words.drain(..words.iter().take_while(|word| is_decimal(word)).count());
        words.iter().any(|word| is_wording(word)).then(|| words.join(" "))
    })
}

/// The name in a label such as `Monday:` in front of a one-line puzzle.
pub(super) fn before_puzzle(text: &str) -> Option<String> {
    let is_code = |word: &str| word.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let label = text.split(['\t', ',', ';', ':', '=', '"']).map(str::trim).find(|field| {
        field.split_whitespace().any(|word| is_wording(word) && !is_code(word) && !is_result(word))
    });
    label.map(str::to_owned)
}

/// The name in a line such as `Title: Monday`, which may be any text.
pub(super) fn labelled_title(text: &str) -> Option<&str> {
    text.trim().strip_prefix("Title: ").map(str::trim)
}

/// The name in a line such as `Author: Ann`.
pub(super) fn labelled_author(text: &str) -> Option<&str> {
    let (key, name) = text.trim().split_once(": ")?;
    key.eq_ignore_ascii_case("author").then(|| name.trim())
}

/// The name in a line of text above a puzzle, unless it is a statistic, a verdict or the
/// labels of the columns.
pub(super) fn title(text: &str) -> Option<String> {
    const STATISTICS: [&str; 6] = ["difficulty", "rating", "symmetry", "level", "time", "solution"];
    if let Some(name) = labelled_title(text) {
        return Some(name.to_owned());
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let is_statistic = text.split_once([':', '=']).is_some_and(|(key, value)| {
        let value = value.split_whitespace().next();
        STATISTICS.contains(&key.trim().to_lowercase().as_str())
            || value.is_some_and(|value| !is_wording(value)) && !key.contains(char::is_numeric)
    });
    let is_verdict = QQWING_VERDICTS.iter().any(|start| text.starts_with(start));
    (text.contains(char::is_alphabetic) && !is_statistic && !is_verdict && !are_labels(text))
        .then(|| text.trim_end_matches(':').to_owned())
}

/// Whether `word` is a solution, the puzzle again, or a rating such as `ED=7.2/1.5/1.5`.
fn is_result(word: &str) -> bool {
    let word = word.trim_matches(['"', '\'', '}', ']', ')', ',']);
    let is_solution = word.len() >= 16
        && word.len().isqrt().pow(2) == word.len()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_*".contains(&byte))
        && (word.len() > 64 || !is_wording(word));
    is_solution
        || word.split_once('=').is_some_and(|(_, value)| !value.is_empty() && !is_wording(value))
}

fn is_decimal(word: &str) -> bool {
    word.contains('.')
        && word.starts_with(|c: char| c.is_ascii_digit())
        && !word.ends_with('.')
        && !is_wording(word)
}

/// Whether `word` is more than a number or a time such as `0.01s`.
fn is_wording(word: &str) -> bool {
    let is_numbered = word.starts_with('#') && word.len() > 1;
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_time = unit.len() < word.len() && matches!(unit, "s" | "ms" | "us" | "µs");
    is_numbered || word.contains(char::is_alphabetic) && !is_time
}

/// Whether `text` labels columns, as `A B C D` and `id,r1c1,r1c2,r1c3,r1c4` do.
fn are_labels(text: &str) -> bool {
    let delimiters: &[char] =
        if text.contains(['\t', ',', ';']) { &['\t', ',', ';'] } else { &[' ', '|'] };
    let labels = text.split(delimiters).map(|label| label.trim_matches([' ', '"']));
    let pattern = |label: &str| match label.len() {
        1 => Some(String::new()),
        _ => label.contains(char::is_numeric).then(|| label.replace(char::is_numeric, "")),
    };
    let patterns: Vec<_> = labels.filter(|label| !label.is_empty()).map(pattern).collect();
    let longest = patterns.chunk_by(|a, b| a.is_some() && a == b).map(<[_]>::len).max();
    longest.is_some_and(|run| run >= Shape::MIN_SIZE && run * 3 > patterns.len() * 2)
}
