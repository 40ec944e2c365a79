//! Every kind of board, as a picture in each form, and as xsolve prints it.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xsolve::{Grid, Hints, Puzzle, Reader, Shape};

use crate::common::{UNWIND, corpus, xsolve};

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(text.as_bytes(), Hints::new());
    records.map(|it| it.map(|it| it.into_puzzle()).map_err(|it| it.to_string())).collect()
}

fn board(layout: &str) -> Shape {
    Shape::with_layout(layout, None, None).unwrap()
}

/// A puzzle with a digit in about one cell of three. The digits may clash.
fn scattered(shape: Shape) -> Puzzle {
    let (count, mut rng) = (shape.digit_count() as u8, ChaCha8Rng::seed_from_u64(26));
    let number = |_| rng.random_range(1..=3 * count).saturating_sub(2 * count);
    Grid::from_numbers(shape, &Vec::from_iter(shape.cells().map(number))).unwrap().into()
}

/// The rows of `puzzle`, with these texts for a blank, a place outside, and between two places.
fn rows(puzzle: &Puzzle, [blank, outside, between]: [&str; 3]) -> Vec<String> {
    let place = |sign: char| match sign {
        '.' => blank.to_owned(),
        '#' => outside.to_owned(),
        _ => sign.to_string(),
    };
    let line = puzzle.to_string();
    line.split('/').map(|row| Vec::from_iter(row.chars().map(place)).join(between)).collect()
}

#[test]
fn a_layout_is_found_in_each_form_of_picture() {
    for layout in ["samurai", "sohei", "windmill", "twodoku", "gattai-8", "shogun", "sumo"] {
        let puzzle = scattered(board(layout));
        let picture = |signs| rows(&puzzle, signs).join("\n");
        let (height, width) = (puzzle.shape().rows(), puzzle.shape().columns());
        let lists = rows(&puzzle, ["0", "null", ","]);
        let mut texts = vec![
            puzzle.to_string(),
            picture([".", "#", ""]),
            picture([".", "#", " "]),
            picture(["0", ".", ""]),
            picture([".", ".", ""]),
            format!("{height} {width}\n{}", picture(["-", "-", " "])),
            format!("[{}]", lists.join(",")),
            format!("[[{}]]", lists.join("],[")),
            format!("layout {layout}\n{}", picture(["*", "", ""])),
        ];
        if matches!(layout, "samurai" | "gattai-8" | "sumo") {
            texts.extend([picture(["*", "", ""]), picture([".", " ", " "])]);
        }
        for text in texts {
            assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
            if !text.starts_with('[') {
                let classic = || Ok(UNWIND.parse().unwrap());
                let found = read(&format!("{UNWIND}\n{text}\n\n{text}\n{UNWIND}\n"));
                let expected = [classic(), Ok(puzzle.clone()), Ok(puzzle.clone()), classic()];
                assert_eq!(found, expected, "{text}");
            }
        }
    }
}

#[test]
fn corners_come_from_an_outline_or_from_a_field() {
    let puzzle = scattered(board("0,0 6,6 12,12"));
    let cells = rows(&puzzle, ["0", "null", ","]).join(",");
    for text in [
        puzzle.to_string(),
        rows(&puzzle, [".", "#", ""]).join("\n"),
        format!(r#"{{"origins":[[0,0],[6,6],[12,12]],"puzzle":[{cells}]}}"#),
    ] {
        assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
    }
}

#[test]
fn a_picture_that_leaves_a_doubt_asks_for_its_layout() {
    for layout in ["butterfly", "clueless-special", "0,0 0,3 0,6 6,12"] {
        let puzzle = scattered(board(layout));
        let spaced = rows(&puzzle, ["0", "#", " "]).join("\n");
        for text in [puzzle.to_string(), rows(&puzzle, [".", "#", ""]).join("\n"), spaced] {
            let refused = xsolve(&["check"], &text);
            assert_eq!(refused.lines(), ["invalid"], "{text}");
            assert!(refused.err.contains("name the layout with --layout"), "{}", refused.err);
            let named = xsolve(&["convert", "--layout", layout], &text);
            assert_eq!(read(&named.out), [Ok(puzzle.clone())], "{text}");
        }
    }
    let small_digits = scattered(board("butterfly")).to_string();
    let single = xsolve(&["convert", "--box", "3x4"], &small_digits);
    assert_eq!(read(&single.out)[0].as_ref().unwrap().shape(), board("12x12"));
}

#[test]
fn a_line_for_each_grid_is_read_in_any_order_that_leaves_no_doubt() {
    let puzzle = scattered(Shape::samurai());
    let picture = rows(&puzzle, [".", "#", ""]);
    let grid = |(top, left): (usize, usize)| {
        String::from_iter(picture[top..top + 9].iter().map(|row| &row[left..left + 9])) + "\n"
    };
    let lines = |corners: &[_]| String::from_iter(corners.iter().copied().map(grid));
    let stated = |lines: String| read(&format!("layout samurai\n{lines}"));
    assert_eq!(stated(lines(&[(12, 0), (6, 6), (0, 12), (0, 0), (12, 12)])), [Ok(puzzle)]);
    let blank = format!("{}\n", ".".repeat(81));
    let lone = format!("{0}5{0}\n", ".".repeat(40));
    for (text, cause) in [
        (lines(&[(0, 0), (0, 12), (6, 6), (12, 0)]), "has 5 grids"),
        (lines(&[(0, 0), (0, 12), (6, 6), (12, 0), (0, 0)]), "in no order"),
        (blank.repeat(4) + &lone, "more than one order"),
    ] {
        let found = stated(text);
        assert!(matches!(&found[..], [Err(error)] if error.contains(cause)), "{found:?}");
    }
}

#[test]
fn every_board_reads_back_from_every_format() {
    let others = [
        ("0,0 6,6 12,12", None),
        ("6x6 0,3 2,0", None),
        ("6x8", None),
        ("1x9", None),
        ("12x1", None),
        ("2x3", Some(0..=2)),
        ("4x12", None),
        ("6x6", Some(1..=9)),
        ("9x9", Some(0..=8)),
        ("9x9", Some(0..=9)),
        ("6x6 box 3x2", Some(0..=8)),
        ("16x16", Some(0..=15)),
        ("sohei", Some(0..=8)),
        ("7x7 no-boxes", None),
        ("9x9 no-houses", None),
        ("4x4 extra 2x2 1x1", None),
        ("9x9 extra 1x12", Some(1..=12)),
    ];
    for (layout, digits) in Shape::layout_names().map(|name| (name, None)).chain(others) {
        let shape = Shape::with_layout(layout, digits, None).unwrap();
        let (lowest, highest) = (shape.lowest_value(), shape.highest_value());
        for puzzle in [scattered(shape), Grid::empty(shape).into()] {
            let fields = format!(r#""layout":"{layout}","digits":"{lowest}-{highest}""#);
            let json = format!(r#"{{"name":"First",{fields},"puzzle":"{puzzle}"}}"#);
            assert_eq!(read(&json), [Ok(puzzle.clone())], "{json}");
            let formats = ["line", "grid", "json", "csv", "numbers"];
            for format in &formats[..if lowest == 0 { 4 } else { 5 }] {
                let text = xsolve(&["convert", "--format", format], json.repeat(2)).out;
                assert_eq!(read(&text), [Ok(puzzle.clone()), Ok(puzzle.clone())], "{text}");
            }
        }
    }
}

#[test]
fn pencil_marks_and_games_read_back_on_other_boards() {
    for layout in ["sohei", "butterfly", "4x6", "2x12", "4x4 extra 1x2"] {
        let numbers = board(layout).cells().enumerate().map(|(at, _)| u8::from(at == 0));
        let grid = Grid::from_numbers(board(layout), &Vec::from_iter(numbers)).unwrap();
        let line = xsolve(&["convert", "--layout", layout], grid.to_string()).out;
        let pencil = xsolve(&["convert", "--format", "pencil"], &line).out;
        let [Ok(marked)] = &read(&pencil)[..] else { panic!("{:?} in\n{pencil}", read(&pencil)) };
        assert_eq!(marked.candidates(), Puzzle::from(grid.clone()).candidates());
        let json = xsolve(&["convert", "--format", "json"], &pencil).out;
        assert_eq!(read(&json), [Ok(marked.clone())]);
    }
}

#[test]
fn proofs_and_hint_positions_read_back_on_other_boards() {
    for (puzzle, played) in [
        ("01./1.0 layout=2x3 digits=0-2", "012/1.0"),
        ("12.4/3412/2143/43.1/####/1### layout=4x4+extra+1x1", "1234/3412/2143/43.1/####/1###"),
        ("1 2 3 4 5 6 7 8 . . / 2 3 4 5 6 7 8 1 9 . layout=2x10+no-boxes", ""),
    ] {
        let proof = xsolve(&["explain", "--format", "json"], puzzle).out;
        assert_eq!(xsolve(&["verify"], &proof).code, 0, "{proof}");
        let played = if played.is_empty() { puzzle } else { played };
        let hint = xsolve(&["hint", "--played", played], puzzle);
        let position = hint.lines().last().map(|line| read(line));
        assert_eq!(position, Some(read(puzzle)), "{hint:?}");
    }
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn published_overlapping_grids_are_unique_with_the_listed_solution() {
    let path = corpus("../variants/multigrids.tsv");
    let table = fs::read_to_string(&path).unwrap();
    let solutions = Vec::from_iter(table.lines().skip(1).filter_map(|row| row.split('\t').nth(3)));
    assert_eq!(xsolve(&["check", &path], "").lines(), ["unique"; 502]);
    assert_eq!(xsolve(&["solve", &path], "").lines(), solutions);
}
