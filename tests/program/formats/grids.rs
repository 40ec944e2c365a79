//! Drawn grids.

use super::{OTHER, assert_reads, fields, fill, records, rows};
use crate::common::{UNWIND, UNWIND_SOLUTION};

/// `puzzle` in rows like `row`, with `border` around each band.
fn framed(border: &str, row: &str, puzzle: &str, blank: &str) -> String {
    let band = format!("{row}\n").repeat(3) + border + "\n";
    format!("{border}\n{}", fill(&band, puzzle, blank))
}

#[test]
fn any_border_is_dropped() {
    for (border, row, blank) in [
        ("", "@@@ @@@ @@@", "0"),
        ("", "@ @ @  @ @ @  @ @ @", "_"),
        ("", "@ @ @ @ @ @ @ @ @", "-"),
        ("", "@@@@@@@@@", "*"),
        ("", "\t@@@@@@@@@", "X"),
        ("---------", "@@@@@@@@@", "."),
        ("---------", "@@@@@@@@@", "-"),
        ("---!---!---", "@@@!@@@!@@@", "."),
        ("- - - + - - - + - - -", "@ @ @ | @ @ @ | @ @ @", "-"),
        ("- - - - - - - - - - -", "@ @ @ | @ @ @ | @ @ @", "0"),
        ("......+.......+......", "@ @ @ : @ @ @ : @ @ @", "."),
        ("=====================", "@ @ @ || @ @ @ || @ @ @", "."),
        ("*********************", "@ @ @ | @ @ @ | @ @ @", "."),
        ("#########################", "# @ @ @ # @ @ @ # @ @ @ #", "."),
        ("o-------o-------o-------o", "| @ @ @ | @ @ @ | @ @ @ |", "x"),
        ("+-------+-------+-------+", "| @ @ @ | @ @ @ | @ @ @ |  <- look here", "."),
        ("+---+---+---+", "|@@@|@@@|@@@|", " "),
        ("+-----+-----+-----+", "|@ @ @|@ @ @|@ @ @|", " "),
        ("+---------+---------+---------+", "| @  @  @ | @  @  @ | @  @  @ |", " "),
        ("╠═══════╬═══════╬═══════╣", "║ @ @ @ ║ @ @ @ ║ @ @ @ ║", " "),
        ("╟───┼───┼───╢", "║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║", " "),
        ("|---|---|---|---|---|---|---|---|---|", "| @ | @ | @ | @ | @ | @ | @ | @ | @ |", " "),
        ("|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|", "|@|@|@|@|@|@|@|@|@|", "."),
    ] {
        let [first, second] = [UNWIND, OTHER].map(|puzzle| framed(border, row, puzzle, blank));
        assert_reads(&format!("{first}\n{second}"), &[UNWIND, OTHER]);
    }
}

#[test]
fn rows_can_come_from_spreadsheets_and_programs() {
    for (row, blank) in [
        ("@;@;@;@;@;@;@;@;@", ""),
        ("@,@,@,@,@,@,@,@,@,", ""),
        ("@,@,@,@,@,@,@,@,@,,,", "0"),
        (",@,@,@,@,@,@,@,@,@", "0"),
        ("@\t@\t@\t@\t@\t@\t@\t@\t@", " "),
        (r#""@","@","@","@","@","@","@","@","@""#, ""),
        ("[@, @, @, @, @, @, @, @, @],", "0"),
        (" [@ @ @ @ @ @ @ @ @]", "0"),
        ("{@,@,@, @,@,@, @,@,@},", "0"),
        ("    \"@@@@@@@@@\",", "."),
        ("@@@\t@@@\t@@@", "."),
        ("Row: @ @ @ @ @ @ @ @ @", "0"),
    ] {
        for puzzle in [UNWIND, OTHER] {
            let grid = fill(&format!("{row}\n"), puzzle, blank);
            assert_reads(&grid, &[puzzle]);
            assert_reads(&format!("board = [\n{grid}]\n"), &[puzzle]);
        }
    }
    let sheet = fill("@,@,@,@,@,@,@,@,@\n", UNWIND, "");
    assert_reads(
        &format!("board = [{}]", fill("[@, @, @, @, @, @, @, @, @],\n", UNWIND, "0")),
        &[UNWIND],
    );
    assert_reads(&format!("Easy,,,,,,,,\n,,,,,,,,\n{sheet},,,,,,,,\n{sheet}"), &[UNWIND; 2]);
    assert_reads(&fill("@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0\n", UNWIND, "0"), &[UNWIND]);
    assert_reads(&sheet.replacen('9', "NaN", 1), &["line 3: symbol NaN"]);
    let (blank, short) = (",,,,,,,,\n", fill("@,@,@,@,@,@,@,@,@\n", OTHER, ""));
    assert_reads(&format!("{blank}{blank}{short}"), &[OTHER]);
    assert_reads(&format!("{short}{blank}{blank}"), &["line 2: 8 rows"]);
    assert_reads(&format!("A,B,C,D,E,F,G,H,I\n{sheet}"), &[UNWIND]);
    assert_reads(&format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{sheet}"), &[UNWIND]);
}

#[test]
fn labels_of_rows_and_columns_are_dropped() {
    let label = |grid: String, labels: &str| -> String {
        grid.lines().zip(labels.chars()).map(|(row, label)| format!("{label}{row}\n")).collect()
    };
    let forum = framed(" +-------+-------+-------+", " | @ @ @ | @ @ @ | @ @ @ |", UNWIND, ".");
    for labels in [" ABC DEF GHJ ", " 123 456 789 "] {
        let grid = label(forum.clone(), labels);
        assert_reads(&grid, &[UNWIND]);
        assert_reads(&format!("    1 2 3   4 5 6   7 8 9\n{grid}"), &[UNWIND]);
    }
    let frame = label(fill(",@,@,@,@,@,@,@,@,@\n", UNWIND, "0"), "012345678");
    assert_reads(&format!(",0,1,2,3,4,5,6,7,8\n{frame}"), &[UNWIND]);
    let table = fill("| @ | @ | @ | @ | @ | @ | @ | @ | @ |\n", OTHER, " ");
    for head in ["| A | B | C | D | E | F | G | H | I |", "|   |   |   |   |   |   |   |   |   |"] {
        assert_reads(&format!("{head}\n{}|\n{table}", "|---".repeat(9)), &[OTHER]);
    }
    assert_reads(&format!("123456789\n{}", rows(UNWIND)), &["line 1: 10 rows"]);
}

#[test]
fn a_title_is_never_a_row() {
    for title in [
        "Difficult",
        "Beach",
        "DIABOLICAL",
        "A",
        "No. 12345",
        "Game 20240503",
        "grid0001",
        "p017",
        "2024-05-03",
        "03.05.2024",
        "3 May 2024",
        "9x9",
        "9 9",
        "1024",
        "#12",
        "*** Hard ***",
        "=== 12 ===",
        "--- Puzzle 1 ---",
        "Sudoku\n======",
        "Sudoku, easy",
        "数独 第12問",
        "Level 3 - 24 givens - 12:30",
        "The quick brown fox jumps over a lazy dog",
        "[1] First",
        "A title that runs on and on, well past the sixty-four cells of the widest row, and more.",
        "1. Easy",
        "Puzzle 1 of 4",
        "(c) 2024",
        "Time: 0.0123",
        "2024-05-03 12:30:45",
        "5/10",
    ] {
        let [first, second] = [UNWIND, OTHER].map(rows);
        assert_reads(&format!("{title}\n{first}{title}\n{second}"), &[UNWIND, OTHER]);
        assert_reads(&format!("{title}\n\n{first}\n{title}\n\n{second}"), &[UNWIND, OTHER]);
        assert_reads(&format!("{title}\n{UNWIND}"), &[UNWIND]);
    }
}

#[test]
fn one_bad_grid_is_one_bad_record() {
    let styles = [
        rows(UNWIND),
        framed("", "@@@ @@@ @@@", UNWIND, "."),
        framed("+-------+-------+-------+", "| @ @ @ | @ @ @ | @ @ @ |", UNWIND, "."),
        framed("+-------+-------+-------+", "| @ @ @ | @ @ @ | @ @ @ |", UNWIND, " "),
    ];
    let slips: [fn(&str) -> String; 5] = [
        |_| String::new(),
        |row| row.repeat(2),
        |_| "oops\n".into(),
        |row| row.replacen(char::is_numeric, "Z", 1),
        |row| row.replacen(char::is_numeric, "", 1),
    ];
    for good in styles.map(|style| style.trim().to_owned() + "\n") {
        let lines: Vec<_> = good.split_inclusive('\n').collect();
        for at in (0..lines.len()).filter(|&at| lines[at].contains(char::is_numeric)).step_by(2) {
            for slip in slips {
                let bad = lines[..at].concat() + &slip(lines[at]) + &lines[at + 1..].concat();
                let found = fields("puzzle", format!("{good}\n{bad}\n{good}\n{good}"));
                let is_good: Vec<_> = found.iter().map(|puzzle| puzzle == UNWIND).collect();
                assert_eq!(is_good, [true, false, true, true], "{bad}{found:#?}");
                assert!(found[1].starts_with("line "), "{bad}{found:#?}");
            }
        }
    }
}

#[test]
fn grids_can_follow_one_another_with_no_gap() {
    assert_reads(&(rows(UNWIND) + &rows(OTHER)).repeat(40), &[UNWIND, OTHER].repeat(40));
    let frame = framed("+---+---+---+", "|@@@|@@@|@@@|", OTHER, " ");
    assert_reads(&frame.repeat(3), &[OTHER; 3]);
    assert_reads(&fill("@@@@@@@@@\n\n", UNWIND, ".").repeat(2), &[UNWIND; 2]);
}

#[test]
fn a_large_frame_can_have_spaces_for_blanks() {
    let blank = "|             |             |             |\n";
    let grid = format!("| 10     1    |          12 |             |\n{}", blank.repeat(11));
    assert_reads(&grid, &[&format!("10 . 1 . . . . 12{}", " .".repeat(136))]);
}

#[test]
fn groups_in_order_are_not_candidates() {
    let grid = format!("1234 5678 9ABC DEFG\n{}", ".... .... .... ....\n".repeat(15));
    assert_reads(&grid, &[&format!("{:.<256}", "123456789ABCDEFG")]);
}

#[test]
fn borders_decide_the_boxes() {
    let six = "6.1.....2..6...423.4..5.16....3....2";
    let boxes = |template: &str| fields("box", fill(template, six, ".")).concat();
    assert_eq!(boxes("@@@@@@\n"), "[2,3]");
    assert_eq!(boxes("@@|@@|@@\n"), "[3,2]");
    assert_eq!(boxes("@@@@@@\n@@@@@@\n@@@@@@\n======\n"), "[3,2]");
    assert_eq!(boxes("║ @ │ @ ║ @ │ @ ║ @ │ @ ║\n"), "[3,2]");
    assert!(boxes("@@|@@|@@\n@@|@@|@@\n--+--+--\n").contains("boxes of 2x2"));
    assert_eq!(records(&["--box", "2x3"], fill("@@|@@|@@\n", six, "."))[0]["box"][0], 2);
}

#[test]
fn only_marked_states_join_their_puzzle() {
    let [puzzle, solution] = [UNWIND, UNWIND_SOLUTION].map(rows);
    let marks = fill("@ @ @ @ @ @ @ @ @\n", UNWIND, "1248");
    assert_reads(&format!("{puzzle}\n{solution}"), &[UNWIND]);
    assert_reads(&format!("{puzzle}\n{puzzle}\n{puzzle}\n{marks}"), &[UNWIND; 2]);
    assert_reads(&format!("{puzzle}\nAfter singles:\n{marks}"), &[UNWIND]);
    assert_reads(&format!("{}\n{marks}", rows(OTHER)), &[OTHER, UNWIND]);
    assert_reads(&format!("{UNWIND}\n{marks}"), &[UNWIND; 2]);
    assert_reads(&format!("[Puzzle]\n{puzzle}[State]\n{puzzle}[Solution]\n{solution}"), &[UNWIND]);
    assert_eq!(fields("candidates", format!("{puzzle}\n{marks}")), ["null"]);
    assert!(fields("candidates", marks)[0].starts_with("[[1,2,4,8],"));
}
