//! Long runs of plain lines skip the reader's records, and must give just what those would.

use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::common::*;

const REGIONS: &str =
    "000111122000013222440013322444113332444133352466655555776665588776665888777778888";

/// Mostly plain lines, with about one odd line in `rarity`.
fn collection(rarity: u32, end: &str, random: &mut ChaCha8Rng) -> String {
    let solved = format!("{UNWIND}\n{UNWIND_SOLUTION}");
    let (named, regions) = (format!("{UNWIND} a name"), format!("{UNWIND}\n{REGIONS}"));
    let (spoilt, long) = (UNWIND.replacen('3', "z", 1), format!("{UNWIND}1"));
    let odd = [
        CLASHING,
        IMPOSSIBLE,
        UNWIND_SOLUTION,
        &solved,
        &named,
        &regions,
        &spoilt,
        &long,
        &UNWIND[1..],
        "",
        "# a comment",
        "A title",
        "[Rules]\ndiagonals\n",
        "3.2..........1.3",
    ];
    let eased = UNWIND.chars().zip(UNWIND_SOLUTION.chars()).enumerate();
    let easy = String::from_iter(eased.map(|(at, (a, b))| if at % 4 == 0 { b } else { a }));
    let mut text = String::new();
    for _ in 0..4000 {
        if random.random_ratio(1, rarity) {
            text += odd.choose(random).unwrap();
        } else {
            let puzzle =
                equivalent([UNWIND, &easy, &easy, AMBIGUOUS].choose(random).unwrap(), random);
            text += &if random.random() { puzzle.replace('.', "0") } else { puzzle };
        }
        text.push('\n');
    }
    text.replace('\n', end)
}

/// What a run printed, less the summary, which has a time in it.
fn printed(outcome: Outcome) -> (i32, String, Vec<String>) {
    let messages = outcome.err.lines().filter(|line| !line.contains(" a second"));
    (outcome.code, outcome.out.clone(), messages.map(str::to_owned).collect())
}

#[test]
fn blocks_of_lines_give_what_records_give() {
    let (folder, mut random) = (TempDir::new().unwrap(), ChaCha8Rng::seed_from_u64(1));
    let path = folder.path().join("lines.txt").display().to_string();
    for (rarity, end) in [(5000, "\n"), (700, "\r\n"), (300, "\n"), (60, "\n")] {
        let text = collection(rarity, end, &mut random);
        // With CR alone no line is plain, and each goes through the usual reader.
        fs::write(&path, text.replace(end, "\r")).unwrap();
        let commands = ["solve", "check", "convert"];
        let expected = commands.map(|command| printed(xsolve(&[command, "-j1", &path], "")));
        fs::write(&path, &text).unwrap();
        for (command, expected) in commands.into_iter().zip(expected) {
            for jobs in ["-j1", "-j3"] {
                let found = printed(xsolve(&[command, jobs, &path], ""));
                assert!(found == expected, "{command} {jobs}, with one odd line in {rarity}");
            }
        }
    }
}

#[test]
fn a_pipe_of_plain_lines_is_answered_line_for_line() {
    let lines = [UNWIND, CLASHING, UNWIND].map(|it| format!("{it}\n")).concat().repeat(2000);
    let outcome = xsolve(&["solve", "-q"], lines);
    let expected = [UNWIND_SOLUTION, "no solution", UNWIND_SOLUTION].repeat(2000);
    assert!(outcome.code == 1 && outcome.lines() == expected);
}

#[test]
fn regions_on_an_unfinished_last_line_belong_to_the_puzzle_above() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("lines.txt").display().to_string();
    for plain_lines in [0, 1000] {
        let above = format!("{UNWIND}\n").repeat(plain_lines);
        let outcomes = ["", "\n"].map(|end| {
            fs::write(&path, format!("{above}1{}\n{REGIONS}{end}", &EMPTY[1..])).unwrap();
            printed(xsolve(&["solve", "-q", &path], ""))
        });
        assert!(outcomes[0].0 != 2 && outcomes[0] == outcomes[1], "{:?}", outcomes[0].2);
    }
}
