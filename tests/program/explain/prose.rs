//! The text reads well: it fits the terminal, tells one argument, and tells it once.

use serde_json::json;

use super::{list, proof, text, unwrapped};
use crate::common::{UNWIND, xsolve};

/// Its steps include extended colouring and a grouped chain.
const HARD: &str =
    "....3.6.9..94..8.53......1...7.15.4.4.1.......9......6.1.5.7....5.......6.32..4..";

/// The columns that `line` takes, if its only wide characters are Chinese.
fn columns(line: &str) -> usize {
    line.chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum()
}

#[track_caller]
fn assert_fits(text: &str) {
    assert!(text.lines().count() > 20, "{text}");
    for line in text.lines() {
        assert!(columns(line) <= 80 && line == line.trim_end(), "{line}\n{text}");
    }
}

fn in_chinese(puzzle: &str) -> String {
    let symbol = |it: char| "一二三四五六七八九".chars().nth(it.to_digit(10)? as usize - 1);
    puzzle.chars().map(|it| symbol(it).unwrap_or(it)).collect()
}

#[test]
fn every_line_of_a_hard_puzzle_fits_80_columns() {
    assert_fits(&text(&["--matrix"], HARD));
    assert_fits(&text(&["--techniques", "se"], HARD));
    assert_fits(&text(&["--matrix", "--symbols", "一二三四五六七八九"], &in_chinese(HARD)));
}

#[test]
fn pencil_marks_that_are_too_wide_run_on() {
    let mut candidates = vec![Vec::from_iter(1..=9); 81];
    candidates[..2].fill(vec![1, 2]);
    let game =
        json!({"puzzle": ".".repeat(81), "placed": ".".repeat(81), "candidates": candidates});
    let text = text(&["--next"], &game.to_string());
    assert_fits(&text);
    let last_row = text.lines().skip_while(|line| !line.starts_with("r9")).take(2);
    assert_eq!(last_row.collect::<String>().matches('5').count(), 9, "{text}");
}

#[test]
fn the_headings_of_a_matrix_line_up_with_wide_symbols() {
    let text = text(&["--matrix", "--symbols", "一二三四五六七八九"], &in_chinese(UNWIND));
    let table = text.lines().skip_while(|line| !line.contains("The matrix, in which")).skip(2);
    let widths: Vec<_> = table.take_while(|line| !line.is_empty()).map(columns).collect();
    assert_eq!(widths, [widths[0]; 2 + 34], "{text}");
}

#[test]
fn extended_colours_are_letters_in_the_text_and_keep_their_names_in_json() {
    let ladder = ["--techniques", "basics,extended-colouring"];
    let plain = unwrapped(&text(&ladder, UNWIND));
    let (_, legend) = plain.split_once("Colour A has ").unwrap();
    let is_old_name = |word: &str| {
        matches!(word.trim_matches(['(', ')', '.', ',']).as_bytes(), [b'1'..=b'9', b'a'..=b'z'])
    };
    assert!(!legend.split(' ').any(is_old_name), "{plain}");

    let proof = proof(&[&ladder[..], &["--matrix"]].concat(), UNWIND);
    let map = list(&proof["steps"]).iter().find_map(|step| step.get("colouring")).unwrap();
    assert!(map["colours"].get("1a").is_some(), "{map}");
}

#[test]
fn the_sentence_of_a_colouring_step_has_the_colours_of_its_chain_in_order() {
    let text = text(&[], HARD);
    let mut checked = 0;
    let paragraphs: Vec<_> = text.split("\n\n").map(unwrapped).collect();
    for pair in paragraphs.windows(2).filter(|pair| pair[0].contains("since it implies")) {
        let implied: Vec<_> =
            pair[0].split(" => ").skip(1).map(|it| it.split([',', '.']).next()).collect();
        let mut in_chain: Vec<_> =
            pair[1].split('(').skip(1).map(|it| it.split(')').next()).collect();
        in_chain.dedup();
        if pair[0].starts_with("Colour ") {
            // The chain starts in the false colour, and its last line makes the opposite true.
            in_chain.remove(0);
            assert!(
                implied.starts_with(&in_chain) && implied.len() <= in_chain.len() + 1,
                "{pair:?}"
            );
        } else {
            assert_eq!(implied, in_chain, "{pair:?}");
        }
        checked += 1;
    }
    assert!(checked > 1, "{text}");
}

#[test]
fn a_branch_that_repeats_is_cited() {
    let puzzle =
        "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
    let ladder = ["--techniques", "basics,colouring,forcing-chains"];
    let (text, proof) = (text(&ladder, puzzle), proof(&ladder, puzzle));
    let number = |word: &str| word.trim_matches(['#', ',', '.']).parse::<usize>().ok();
    let facts = |step: usize, first: usize, last: usize| {
        let lines = &list(&proof["steps"][step - 1]["argument"])[first - 1..last];
        Vec::from_iter(lines.iter().map(|line| [&line["candidate"], &line["holds"]]))
    };
    let (mut step, mut above, mut citations) = (0, 0, 0);
    for line in text.lines() {
        let first_word = line.split_whitespace().next().and_then(number);
        if line.ends_with("forcing chains") && !line.starts_with(' ') {
            (step, above) = (first_word.unwrap(), 0);
        } else if let (true, Some(own)) = (line.starts_with("    #"), first_word) {
            if let Some((_, cited)) = line.split_once("as in ") {
                let numbers: Vec<_> = cited.split(' ').filter_map(number).collect();
                let source = if cited.contains("of step") { numbers[2] } else { step };
                assert_eq!(facts(step, above + 1, own), facts(source, numbers[0], numbers[1]));
                citations += 1;
            } else {
                assert_eq!(own, above + 1, "{line}");
            }
            above = own;
        }
    }
    assert!(citations > 0 && text.matches("Where the numbers jump").count() == 1, "{text}");
    assert_fits(&text);
}

#[test]
fn a_familiar_shape_is_named() {
    let puzzle =
        "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
    let told = |puzzle| unwrapped(&text(&["--techniques", "basics,colouring"], puzzle));
    // Its chain is (4)r6c7 = (4)r3c7 - (4)r2c9 = (4)r2c6.
    assert!(told(puzzle).contains("r6c6 cannot be 4. Players know this as a two-string kite."));
    assert!(!told(UNWIND).contains("Players know"));
}

#[test]
fn a_long_explanation_points_to_the_shortest() {
    let ends_so =
        |arguments: &[&str], puzzle| xsolve(arguments, puzzle).out.ends_with("--shortest.\n");
    assert!(ends_so(&["explain"], HARD));
    assert!(!ends_so(&["explain"], UNWIND));
}
