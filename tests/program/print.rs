//! `convert` to SVG and PDF.

use std::process::Command;

use crate::common::*;

const NAME: &str = "<b>Tom & (Jerry\\) é Ж 数独";

fn named() -> String {
    serde_json::json!({ "puzzle": UNWIND, "name": NAME, "rating": 7.1 }).to_string() + "\n"
}

fn labels(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).expect("well-formed XML");
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn an_svg_holds_the_caption_the_givens_and_the_solution() {
    let labels = labels(&xsolve(&["convert", "-f", "svg", "--solutions"], named()).out);
    let (caption, givens) = (format!("{NAME}Rating 7.1"), UNWIND.replace('.', ""));
    assert_eq!(labels.concat(), format!("{caption}{givens}1Solutions{caption}{UNWIND_SOLUTION}2"));
}

#[test]
fn a_puzzle_without_one_solution_gets_no_answer_and_a_bad_record_spoils_nothing() {
    let outcome = xsolve(
        &["convert", "-f", "svg", "--solutions"],
        [AMBIGUOUS, &UNWIND[1..], CLASHING].join("\n"),
    );
    let labels = labels(&outcome.out);
    assert_eq!(
        labels[labels.len() - 5..],
        ["No. 1", "multiple solutions", "No. 2", "no solution", "2"]
    );
    assert_eq!(outcome.code, 2);
}

#[test]
fn printing_flags_need_a_printing_format() {
    assert_eq!(xsolve(&["convert", "--solutions", UNWIND], "").code, 2);
    assert_eq!(xsolve(&["convert", "-f", "svg", "--per-page", "7", UNWIND], "").code, 2);
}

#[test]
#[ignore = "needs poppler's pdfinfo and pdftotext"]
fn a_pdf_has_its_pages_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.pdf").display().to_string();
    let arguments = ["convert", "--paper", "letter", "--per-page", "2", "--solutions", "-o", &book];
    let outcome = xsolve(&arguments, named().repeat(7));
    assert!(outcome.code == 0 && outcome.err.contains("the font lacks"), "{outcome:?}");

    let read = |program: &str, more: &[&str]| {
        let output = Command::new(program).arg(&book).args(more).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        String::from_utf8(output.stdout).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let facts = read("pdfinfo", &[]);
    assert!(facts.contains("Pages: 6 ") && facts.contains("612 x 792"), "{facts}");
    assert!(read("pdftotext", &["-"]).contains(&format!("7. {NAME}")));
}
