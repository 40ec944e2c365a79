//! Runs the program as a user does, and holds the puzzles that many tests use.

use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

pub const UNWIND: &str =
    ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1.....";
pub const UNWIND_SOLUTION: &str =
    "185923764234687519697514382471398256968275431523461978316742895749856123852139647";
/// No two givens clash, and a search that looks only at cells takes minutes to fail.
pub const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
pub const AMBIGUOUS: &str =
    "001000000200000000003000000400000005005000600600000040007103000800000000009020000";
pub const CLASHING: &str =
    "11...............................................................................";
pub const EMPTY: &str =
    ".................................................................................";

/// What a run of the program left behind.
#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }
}

/// The program to test: the one that `XSOLVE_PROGRAM` names, or else the one built with the tests.
pub fn program() -> String {
    std::env::var("XSOLVE_PROGRAM").unwrap_or_else(|_| env!("CARGO_BIN_EXE_xsolve").to_owned())
}

/// Runs the program with `input` on its standard input.
pub fn xsolve(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    let mut command = Command::new(program());
    command.args(arguments).env_remove("CLICOLOR_FORCE").write_stdin(input.as_ref());
    // The limit only keeps a hang from blocking the other tests.
    let output = command.timeout(Duration::from_secs(900)).output().expect("the program starts");
    let text = |bytes| String::from_utf8(bytes).expect("the program writes UTF-8");
    let code = output.status.code().expect("no signal ends the program");
    Outcome { code, out: text(output.stdout), err: text(output.stderr) }
}

/// The path of a public collection.
pub fn corpus(name: &str) -> String {
    let folder = std::env::var("XSOLVE_CORPUS")
        .expect("XSOLVE_CORPUS names the folder of public collections");
    PathBuf::from(folder).join(name).display().to_string()
}

/// Whether `solution` completes `puzzle`. Both are lines of 81 cells. It uses nothing of the crate.
pub fn completes(puzzle: &str, solution: &str) -> bool {
    let cells = solution.as_bytes();
    let is_house = |cell: &dyn Fn(usize) -> usize| {
        (b'1'..=b'9').all(|digit| (0..9).any(|place| cells[cell(place)] == digit))
    };
    cells.len() == 81
        && puzzle
            .bytes()
            .zip(cells)
            .all(|(given, &digit)| matches!(given, b'.' | b'0') || given == digit)
        && (0..9).all(|house| {
            is_house(&|place| house * 9 + place)
                && is_house(&|place| place * 9 + house)
                && is_house(&|place| (house / 3 * 3 + place / 3) * 9 + house % 3 * 3 + place % 3)
        })
}

/// A random equivalent of a line of 81 cells. It uses nothing of the crate.
pub fn equivalent(puzzle: &str, rng: &mut ChaCha8Rng) -> String {
    let [rows, columns] = [(); 2].map(|()| {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.shuffle(rng);
        bands.iter_mut().for_each(|band| band.shuffle(rng));
        bands.concat()
    });
    let mut digits = *b"123456789";
    digits.shuffle(rng);
    let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
    let cell = |at: usize| match puzzle.as_bytes()[rows[at / 9] * down + columns[at % 9] * across] {
        b'.' | b'0' => '.',
        digit => char::from(digits[usize::from(digit - b'1')]),
    };
    (0..81).map(cell).collect()
}

/// Tests that run in a shell's background ignore Ctrl-C, and their children would too. A handler is
/// not inherited.
#[cfg(unix)]
pub fn let_children_hear_ctrl_c() {
    let always = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
