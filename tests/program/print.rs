//! `convert` to SVG, PNG and PDF.

use std::process::Command;

use crate::common::*;
use crate::explain::boards::SAMURAI;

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
fn paper_is_a_name_or_a_size_in_inches_or_millimetres() {
    for (paper, size) in [
        ("a4", [595, 842]),
        ("letter", [612, 792]),
        ("A5", [420, 595]),
        ("6x9", [432, 648]),
        ("8.5×5.5in", [612, 396]),
        ("127x254mm", [360, 720]),
    ] {
        let svg = xsolve(&["convert", "-f", "svg", "--paper", paper, UNWIND], "").out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().replace("pt", "");
        assert_eq!(
            ["width", "height"].map(|it| side(it).parse::<f32>().unwrap().round() as u32),
            size
        );
    }
}

#[test]
fn a_variant_has_its_signs_and_says_each_kind_once() {
    let rules = "anti-king\ncage 17 r1c1 r1c2\ncage 3 r2c1 r2c2\nsandwich 35 r4\nsum 9 r5c5 r7c7";
    let labels = labels(&xsolve(&["convert", "-f", "svg"], format!("[Rules]\n{rules}")).out);
    let expected = "17 3 35 The digits in a dashed cage differ. A number in its corner is their \
        sum. Cells that touch at a corner hold different digits. A sandwich clue is the sum of the \
        digits between the lowest and the highest in its row or column. \
        The digits in r5c5, r7c7 add up to 9.";
    assert_eq!(labels.join(" "), expected);
}

#[test]
fn the_pieces_of_a_scattered_region_are_tied_together_on_paper_and_in_text() {
    let labels = labels(&xsolve(&["convert", "-f", "svg", "puzzles/jigsaw.txt"], "").out);
    assert_eq!(labels[..2], ["a", "a"]);
    let text = xsolve(&["explain", "--techniques", "singles", "puzzles/jigsaw.txt"], "").out;
    assert!(text.contains("The pieces that hold r5c4 and r7c1 are one region."), "{text}");
}

#[test]
fn rules_that_find_no_room_go_on_further_pages() {
    let rules = String::from_iter((1..=150).map(|total| format!("sum {total} r1c1 r5c5\n")));
    let labels = labels(&xsolve(&["convert", "-f", "svg"], format!("[Rules]\n{rules}")).out);
    let (told, others): (Vec<_>, Vec<_>) = labels.into_iter().partition(|it| it.contains("r1c1"));
    let sentence = |total| format!("The digits in r1c1, r5c5 add up to {total}.");
    assert_eq!(told, Vec::from_iter((1..=150).map(sentence)));
    assert_eq!(others[..2], ["Continued on the next page.", "Rules, continued"]);
}

#[test]
fn a_png_is_chosen_by_its_name_and_shows_the_signs_and_the_digits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png").display().to_string();
    let arguments = ["convert", "--rule", "whisper r1c1 r1c2", "-o", &path, "..1............."];
    assert_eq!(xsolve(&arguments, "").code, 0);
    let picture = tiny_skia::Pixmap::load_png(&path).unwrap();
    let pixel = |x, y| picture.pixel(x, y).map(|it| [it.red(), it.green(), it.blue()]).unwrap();
    // The grid's top left corner is the first black pixel, and a cell is 112 wide.
    let first = picture.pixels().iter().position(|it| it.green() == 0).unwrap() as u32;
    let (left, top) = (first % picture.width() + 2, first / picture.width() + 2);
    let across =
        |cell: u32| Vec::from_iter((20..92).map(|x| pixel(left + 112 * cell + x, top + 56)));
    assert!(across(0).contains(&[137, 215, 157]) && across(2).contains(&[0; 3]));
    assert_eq!(across(3), [[255; 3]; 72]);
}

#[test]
fn a_png_of_too_many_pixels_is_refused() {
    let outcome = xsolve(&["convert", "-f", "png"], format!("{UNWIND}\n").repeat(100));
    assert!(outcome.code == 2 && outcome.err.contains("20 million pixels"), "{outcome:?}");
    assert_eq!(outcome.out, "");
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

fn empty_board(layout: &str) -> String {
    let shape = xsolve::Shape::with_layout(layout, None, None).unwrap();
    let cells = xsolve::Grid::empty(shape).to_string();
    serde_json::json!({ "puzzle": cells, "layout": layout }).to_string() + "\n"
}

#[test]
fn a_samurai_is_printed_with_its_solution_and_goes_in_a_book() {
    let outcome = xsolve(&["convert", "-f", "svg", "--solutions"], SAMURAI);
    let labels = labels(&outcome.out);
    let digits = labels.iter().filter(|label| label.len() == 1).count();
    let givens = SAMURAI.matches(|it| ('1'..='9').contains(&it)).count();
    // Each page has its number too.
    assert_eq!((outcome.code, digits), (0, givens + 369 + 2));
    assert!(labels.concat().contains("A tinted cell belongs to two grids"), "{labels:?}");

    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.pdf");
    let outcome = xsolve(&["book", "-o", book.to_str().unwrap()], SAMURAI);
    assert!(outcome.code == 0 && std::fs::read(book).unwrap().starts_with(b"%PDF"), "{outcome:?}");
}

#[test]
fn a_wide_board_turns_the_paper() {
    let is_wide = |layout| {
        let svg = xsolve(&["convert", "-f", "svg"], empty_board(layout)).out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let view = document.root_element().attribute("viewBox").unwrap().split(' ');
        let view = Vec::from_iter(view.map(|it| it.parse::<f32>().unwrap()));
        view[2] > view[3]
    };
    assert_eq!(["shogun", "samurai", "6x8"].map(is_wide), [true, false, false]);
}

#[test]
fn a_setters_words_stay_text_and_missing_characters_are_warned_of() {
    let with = |wording: &str| {
        let rule = format!("custom \"<i>\" \"{wording}\" circle (regex \".\" r1c1)");
        serde_json::json!({ "puzzle": UNWIND, "rules": [rule] }).to_string()
    };
    let svg = xsolve(&["convert", "-f", "svg"], with("</text> & 数独"));
    assert!(labels(&svg.out).contains(&"<i>: </text> & 数独.".to_owned()), "{svg:?}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.pdf").display().to_string();
    for command in ["convert", "book"] {
        let warns = |text| xsolve(&[command, "-o", &file], with(text)).err.contains("font lacks");
        assert_eq!(["数独", "é Ж"].map(warns), [true, false], "{command}");
    }
    let long = labels(&xsolve(&["convert", "-f", "svg"], with(&"w".repeat(300))).out);
    assert!(long.iter().all(|it| it.len() < 100) && long.concat().contains(&"w".repeat(300)));
}

#[test]
fn a_long_automaton_is_warned_of_unless_it_has_a_wording() {
    let moves = String::from_iter((0..31).map(|at| format!("; s{at} 1-9>s{}", at + 1)));
    let long = format!("automaton \"start s0; accept s2{moves}\" r1c1 r1c2");
    let warns = |rule: String| {
        let puzzle = serde_json::json!({ "puzzle": UNWIND, "rules": [rule] }).to_string();
        xsolve(&["convert", "-f", "svg"], puzzle).err.contains("too long to print")
    };
    let dressed = format!("custom \"Any\" \"Anything goes.\" line ({long})");
    assert_eq!([long, dressed].map(warns), [true, false]);
}
