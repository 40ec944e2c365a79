//! LaTeX: `tabular`, `array` and their like, and the grids of the package `sudoku`.

use std::io;

use super::page::{self, PageRow, Passage};
use super::{Hints, refusal};

/// The environments that hold rows, and how many arguments each takes.
const TABLES: [(&str, usize); 11] = [
    ("sudoku", 0),
    ("sudoku-block", 0),
    ("tabular", 1),
    ("tabular*", 2),
    ("tabularx", 2),
    ("longtable", 1),
    ("array", 1),
    ("matrix", 0),
    ("pmatrix", 0),
    ("bmatrix", 0),
    ("vmatrix", 0),
];

/// The commands that only style, space or rule, by how many arguments go with them. Any other
/// command stays in its cell, and is refused there.
const UNSHOWN: [&str; 4] = [
    "hline hdashline toprule midrule bottomrule textbf textit texttt textsf textrm text emph mbox \
     mathbf mathit mathrm mathsf mathtt boldsymbol bm bf it tt bfseries itshape small large Large \
     LARGE huge Huge centering quad qquad space strut noindent par caption section subsection title",
    "cline hhline Xhline noalign cellcolor rowcolor color textcolor phantom hphantom vphantom \
     hspace vspace begin end label documentclass usepackage",
    "multicolumn rule setlength renewcommand newcommand",
    "specialrule",
];

/// The name and the arguments of the table that `text` opens, and the text after its `\begin`.
pub(super) fn opened_table(text: &str) -> Option<(&'static str, usize, &str)> {
    let rest = text.strip_prefix("\\begin{")?;
    TABLES.iter().find_map(|&(name, arguments)| {
        Some((name, arguments, rest.strip_prefix(name)?.strip_prefix('}')?))
    })
}

pub(super) fn passages(latex: &str, hints: &Hints) -> io::Result<Vec<Passage>> {
    page::check_parts(latex.matches(['&', '|', '\n']).count() + latex.matches("\\\\").count())?;
    let source = Vec::from_iter(latex.lines().map(without_comment)).join("\n");
    let line_ends = Vec::from_iter(memchr::memchr_iter(b'\n', source.as_bytes()));
    let line_of = |part: &str| {
        let start = part.trim_start().as_ptr().addr() - source.as_ptr().addr();
        line_ends.partition_point(|&end| end < start) as u64 + 1
    };
    let prose =
        |text: &str| Passage::Prose(PageRow { line: line_of(text), fields: vec![shown(text)] });
    let mut passages = Vec::new();
    let mut rest = source.split_once("\\begin{document}").map_or(&*source, |(_, body)| body);
    loop {
        let next =
            rest.match_indices('\\').find_map(|(at, _)| Some((at, opened_table(&rest[at..])?)));
        passages.extend(rest[..next.map_or(rest.len(), |(at, _)| at)].lines().map(prose));
        let Some((_, (name, arguments, inside))) = next else { return Ok(passages) };
        let Some((body, after)) = inside.split_once(&format!("\\end{{{name}}}")) else {
            return Err(refusal(format!("line {}: the {name} has no \\end", line_of(inside))));
        };
        rest = after;
        let (row_end, delimiter) =
            if name.starts_with("sudoku") { ("|.", '|') } else { ("\\\\", '&') };
        let rows = after_arguments(body, arguments).split(row_end);
        let rows = rows.flat_map(|row| row.split("\\tabularnewline")).filter_map(|row| {
            let cells = after_arguments(row, 0).trim_start();
            let cells = cells.strip_prefix('|').unwrap_or(cells);
            let fields = Vec::from_iter(cells.split(delimiter).map(shown));
            (fields != [""]).then(|| PageRow { line: line_of(row), fields })
        });
        let rows = Vec::from_iter(rows);
        if page::holds_puzzles(&rows, hints) {
            passages.push(Passage::Table(rows));
        } else {
            passages.extend(body.lines().map(prose));
        }
    }
}

fn without_comment(line: &str) -> &str {
    let start = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    start.map_or(line, |(at, _)| &line[..at])
}

/// `text` after `count` arguments in braces, and any optional ones before them.
fn after_arguments(mut text: &str, mut count: usize) -> &str {
    loop {
        let start = text.trim_start();
        if let Some(optional) = start.strip_prefix('[') {
            text = optional.split_once(']').map_or("", |(_, rest)| rest);
        } else if count > 0 && start.starts_with('{') {
            let mut depth = 0;
            let end = start.bytes().position(|byte| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            });
            (text, count) = (end.map_or("", |end| &start[end + 1..]), count - 1);
        } else {
            return text;
        }
    }
}

/// What LaTeX would print for `source`.
fn shown(mut source: &str) -> String {
    let mut text = String::new();
    while let Some(at) = source.find(['\\', '{', '}', '$', '~']) {
        text.push_str(&source[..at]);
        let is_command = source[at..].starts_with('\\');
        source = &source[at + 1..];
        if !is_command {
            continue;
        }
        let length = source.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(source.len());
        let name;
        (name, source) = source.split_at(length);
        match UNSHOWN.iter().position(|names| names.split(' ').any(|it| it == name)) {
            Some(count) => source = after_arguments(source.trim_start_matches('*'), count),
            None if matches!(name, "cdot" | "square" | "Box") => text.push('.'),
            None if name.is_empty() => {
                source =
                    source.strip_prefix([',', ';', ':', '!', '[', ']', '(', ')']).unwrap_or(source);
            }
            None => text.extend(["\\", name, " "]),
        }
    }
    text.push_str(source);
    Vec::from_iter(text.split_whitespace()).join(" ")
}
