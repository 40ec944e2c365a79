//! What only the reader's own interface shows: waiting, chunk boundaries and a player's progress.

mod foreign;
mod rules;

use std::io::{self, Cursor, Read};
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Hints, Parsed, Reader};
use crate::puzzle::record::Record;

const PUZZLE: &str =
    ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1.....";

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/formats"))
}

fn samples() -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        folder().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.ends_with("expected.tsv"));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn read_all(source: impl Read + Send + 'static, hints: Hints) -> Vec<Parsed> {
    let mut reader = Reader::new(Box::new(source), hints);
    std::iter::from_fn(|| reader.next_entry().ok().flatten()).collect()
}

fn sample(name: &str) -> Record {
    let file = std::fs::File::open(folder().join(name)).unwrap();
    read_all(file, Hints::default()).remove(0).unwrap()
}

fn with_box(shape: &str) -> Hints {
    Hints { shape: shape.parse().ok(), ..Hints::default() }
}

/// A source that gives a few bytes at a time.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// A pipe whose writer waits for an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader would wait here for ever")
    }
}

#[test]
fn a_whole_puzzle_is_returned_without_waiting() {
    let rows: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    let typed = Hints { interactive: true, ..Hints::default() };
    for (text, hints) in [
        (format!("{PUZZLE}\n"), Hints::default()),
        (format!("{PUZZLE}\r"), Hints::default()),
        (format!("Title\n{PUZZLE} name\r\n\n# note\n.....3"), Hints::default()),
        (format!("{}\n", PUZZLE.replace('.', "_")), Hints::default()),
        (format!("{}\n", &PUZZLE[1..]), Hints::default()),
        (format!("{{\"puzzle\":\"{PUZZLE}\"}}\n"), Hints::default()),
        (format!("id,puzzle\n1,{PUZZLE}\n"), Hints::default()),
        ("3.2..........1.3\n".to_owned(), with_box("2x2")),
        ("3.2.\n....\n....\n.1.3\n".to_owned(), with_box("2x2")),
        ("3.2..........1.3\n".to_owned(), typed.clone()),
        (rows, typed),
    ] {
        let mut reader = Reader::new(Box::new(Cursor::new(text.clone()).chain(Waiting)), hints);
        assert!(reader.is_drained());
        assert!(reader.next_entry().unwrap().is_some(), "{text}");
        assert!(reader.is_drained(), "{text}");
    }
}

#[test]
fn a_large_file_is_seldom_drained() {
    let text = format!("{PUZZLE}\n").repeat(8000);
    let mut reader = Reader::new(Box::new(Cursor::new(text)), Hints::default());
    let drained = std::iter::from_fn(|| reader.next_entry().unwrap().map(|_| reader.is_drained()));
    assert_eq!(drained.filter(|&is_drained| is_drained).count(), 11);
}

#[test]
fn where_the_chunks_end_changes_nothing() {
    for bytes in samples() {
        let whole = read_all(Cursor::new(bytes.clone()), Hints::default());
        for length in [1, 7, 82] {
            assert_eq!(
                read_all(Trickle(Cursor::new(bytes.clone()), length), Hints::default()),
                whole
            );
        }
    }
}

#[test]
fn a_state_that_comes_after_its_answer_is_no_second_puzzle() {
    let bytes = std::fs::read(folder().join("sadman-puzzle-and-state.sdk")).unwrap();
    assert_eq!(read_all(Trickle(Cursor::new(bytes), 5), with_box("3x3")).len(), 1);
}

#[test]
fn progress_is_kept_apart_from_the_givens() {
    for (name, placed, has_marks) in [
        ("sadman-puzzle-and-state.sdk", 5, false),
        ("simple-sudoku-clipboard-three-grids.txt", 2, true),
        ("sudocue-progress.sdx", 3, true),
        ("hodoku-library-line.txt", 1, true),
        ("sudokuwiki-packed-link.txt", 0, true),
    ] {
        let record = sample(name);
        let progress = record.player_state().unwrap();
        let added = progress.placed.filled().count() - record.puzzle.givens().filled().count();
        assert_eq!((added, progress.marks.is_some()), (placed, has_marks), "{name}");
        assert_eq!(record.puzzle.marks(), None, "{name}");
    }
    let record = sample("hodoku-library-line.txt");
    let r7c1 = record.puzzle.shape().cell(6, 0).unwrap();
    let left = record.player_state().unwrap().marks.as_ref().unwrap()[r7c1];
    assert_eq!(Vec::from_iter(left.into_iter().map(|digit| digit.get())), [7]);
}

#[test]
fn json_with_placed_digits_is_a_players_state() {
    let candidates = format!("{:?}", [[1, 2]; 16]);
    let json = format!(
        r#"{{"puzzle":"3...............","placed":"34..............","candidates":{candidates}}}"#
    );
    let record = read_all(Cursor::new(json), Hints::default()).remove(0).unwrap();
    let progress = record.player_state().unwrap();
    assert_eq!((record.puzzle.givens().filled().count(), record.puzzle.marks()), (1, None));
    assert_eq!(progress.placed.filled().count(), 2);
    assert_eq!(progress.marks.as_ref().unwrap().candidates().count(), 30);
}

#[test]
fn mutated_samples_cause_no_panic() {
    const PIECES: [&str; 24] = [
        "\n",
        "\r",
        "\n\n",
        " ",
        "\t",
        ",",
        ";",
        "|",
        "\"",
        "[",
        "]",
        "{",
        "}",
        "<",
        "-",
        "+",
        ":",
        "0",
        "9",
        "64",
        "é",
        "║",
        "u",
        "[State]\n",
    ];
    let samples = samples();
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for round in 0..6000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..random.random_range(1..6) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + [0, 1, 1, 10, 300][random.random_range(0..5)]);
            let other = &samples[random.random_range(0..samples.len())];
            let insert = match random.random_range(0..6) {
                0 => Vec::new(),
                1 => vec![random.random()],
                2 => bytes[start..end].repeat(2),
                3 => other[..random.random_range(0..=other.len())].to_vec(),
                _ => PIECES[random.random_range(0..PIECES.len())].into(),
            };
            bytes.splice(start..end, insert);
        }
        let lines = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64 + 1;
        let hints = with_box(["", "", "", "3x3", "2x2"][round % 5]);
        for entry in read_all(Cursor::new(bytes), hints) {
            let line = entry.map_or_else(|error| error.line, |record| record.line);
            assert!((1..=lines).contains(&line), "round {round}");
        }
    }
}

#[test]
fn a_bare_line_parses_as_a_reader_reads_it() {
    let mut random = ChaCha8Rng::seed_from_u64(81);
    for _ in 0..300 {
        let (density, blank) = (random.random_range(0..=9), ['.', '0'][random.random_range(0..2)]);
        let mut cell = || match random.random_range(0..9) < density {
            true => random.random_range('1'..='9'),
            false => blank,
        };
        let cells: String = (0..81).map(|_| cell()).collect();
        let text = cells + ["", "\n", "\r\n", " \t\n\n"][random.random_range(0..4)];
        let by_reader = super::parse_one(&text, &Hints::default()).unwrap().puzzle;
        assert_eq!(text.parse(), Ok(by_reader), "{text:?}");
    }
}
