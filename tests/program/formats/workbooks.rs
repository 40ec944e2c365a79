//! Workbooks, and tables in HTML and LaTeX.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{OTHER, fields};
use crate::common::xsolve;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name.as_str(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook whose sheets have these cells.
fn workbook(sheets: &[String]) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (id, cells) in (1..).zip(sheets) {
        list += &format!(r#"<sheet name="Sheet{id}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        let sheet = format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>");
        parts.push((format!("xl/worksheets/{id}.xml"), sheet));
    }
    let root = link(1, "officeDocument", "xl/workbook.xml");
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{list}</sheets></workbook>")),
    ]);
    archive(&parts)
}

fn text_cell(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// The givens of `puzzle` as numbers, from column A of row `top`.
fn grid_cells(puzzle: &str, top: usize) -> String {
    let cell = |(at, digit): (usize, char)| {
        let column = char::from(b'A' + (at % 9) as u8);
        format!(r#"<c r="{column}{}"><v>{digit}</v></c>"#, top + at / 9)
    };
    puzzle.chars().enumerate().filter(|&(_, digit)| digit != '.').map(cell).collect()
}

/// `PUZZLE` with each cell as `cell` writes it, and these marks between cells and around rows.
fn drawn(cell: fn(&str) -> String, between: &str, before: &str, after: &str) -> String {
    let row = |row: usize| {
        let cells = (row * 9..row * 9 + 9).map(|at| cell(PUZZLE[at..=at].trim_matches('.')));
        format!("{before}{}{after}\n", Vec::from_iter(cells).join(between))
    };
    (0..9).map(row).collect()
}

#[test]
fn sheets_hold_grids_or_tables_of_puzzles() {
    let titled = text_cell("A1", "Monday") + &grid_cells(PUZZLE, 3);
    let table = [("A1", "name"), ("B1", "puzzle"), ("A2", "one, two"), ("B2", OTHER)];
    let table = table.map(|(place, text)| text_cell(place, text)).concat();
    let book = workbook(&[titled, String::new(), table]);
    assert_eq!(fields("puzzle", &book), [PUZZLE, OTHER]);
    assert_eq!(fields("name", &book), ["Monday", "one, two"]);
    assert_eq!(fields("puzzle", workbook(&[grid_cells(OTHER, 1)])), [OTHER]);
}

#[test]
fn borders_show_where_the_blank_edges_of_a_grid_are() {
    let cell = |(at, digit): (usize, char)| {
        let place = format!("{}{}", char::from(b'B' + (at % 9) as u8), 3 + at / 9);
        match digit {
            '.' => format!(r#"<c r="{place}" s="1"/>"#),
            _ => text_cell(&place, &digit.to_string()),
        }
    };
    for puzzle in [OTHER.to_owned(), OTHER.chars().rev().collect()] {
        let cells: String = puzzle.chars().enumerate().map(cell).collect();
        assert_eq!(fields("puzzle", workbook(&[text_cell("A1", "Monday") + &cells])), [puzzle]);
    }
}

#[test]
fn a_file_that_is_not_read_gets_its_cause() {
    let sheet = |cells: &str| workbook(&[cells.to_owned()]);
    let strings = ("xl/sharedStrings.xml".to_owned(), " ".repeat((32 << 20) + 1));
    for (file, cause) in [
        (sheet(&text_cell("XFD1048576", "1")), "2,000,000 cells"),
        (sheet(r#"<c r="A1"><v>5.3007000060019502E+80</v></c>"#), "scientific notation"),
        (sheet(r#"<c r="A1"><f>2+3</f></c>"#), "a formula with no result"),
        (sheet(&grid_cells(&String::from_iter(OTHER.chars().rev()), 3)), "its first or its last"),
        (sheet("")[..200].to_vec(), "damaged or cut short"),
        (archive(&[("xl/workbook.xml".into(), String::new()), strings]), "shared strings"),
        (archive(&[("a.txt".into(), PUZZLE.into())]), "unpack it"),
        (b"PAR1\x15\x04\x15\x10".to_vec(), "Parquet"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), "xls"),
    ] {
        let outcome = xsolve(&["solve"], file);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{cause}: {outcome:?}");
    }
}

#[test]
fn a_page_of_html_gives_the_grids_that_it_shows() {
    let inputs = drawn(|it| format!("<TD><input value='{it}' size=1>"), "", "<TR>", "");
    let hiding = |it: &str| format!("<td><b>{it}</b>&nbsp;<span hidden>9</span></td>");
    let plain = drawn(hiding, "", "<tr>", "</tr>");
    let page = format!(
        "<!DOCTYPE html><script>if (a<b) x='<td>1'</script><table><tr><td>Home<td>\
         <table>{inputs}</table></table><p>1 2 3 4 5<br><table>{plain}</table>"
    );
    assert_eq!(fields("puzzle", &page), [PUZZLE, PUZZLE]);
    assert_eq!(fields("line", &page), ["1", "10"]);

    let mut boxes = "<table>".to_owned();
    for corner in [0, 3, 6, 27, 30, 33, 54, 57, 60] {
        boxes += if corner % 9 == 0 { "<tr><td><table>" } else { "<td><table>" };
        for at in [0, 1, 2, 9, 10, 11, 18, 19, 20].map(|offset| corner + offset) {
            boxes += if at % 3 == 0 { "<tr><td>" } else { "<td>" };
            boxes += OTHER[at..=at].trim_matches('.');
        }
        boxes += "</table>";
    }
    assert_eq!(fields("puzzle", boxes), [OTHER]);
}

#[test]
fn latex_tables_are_read_without_their_styles() {
    let rows = drawn(
        |it| format!("\\textcolor{{red}}{{${it}$}}"),
        " & ",
        "",
        " \\\\[2pt] \\cline{1-9} % 1",
    );
    for (name, columns) in [("tabular", "[t]{|*{9}{c|}}"), ("array", "{ccccccccc}")] {
        let table = format!("\\begin{{{name}}}{columns}\\hline\n{rows}\\end{{{name}}}");
        let document = format!("\\documentclass{{article}}\n\\begin{{document}}\n{table}");
        assert_eq!(fields("puzzle", document), [PUZZLE]);
    }
    let rows = drawn(|it| format!("{it:1}"), "|", "|", "|.");
    let block = format!("\\begin{{sudoku-block}}\n{rows}\\end{{sudoku-block}}\n");
    assert_eq!(fields("puzzle", block.repeat(2)), [PUZZLE, PUZZLE]);
}
