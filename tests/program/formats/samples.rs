//! The sample files, against the answers in `expected.tsv`.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{fields, records};
use crate::common::xsolve;

struct Sample {
    name: String,
    flags: String,
    /// The solutions with `;` between them, or `error: ` and the cause.
    expected: String,
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/formats").join(name))
        .unwrap()
}

fn samples(refused: bool) -> Vec<Sample> {
    let table = String::from_utf8(bytes("expected.tsv")).unwrap();
    let sample = |row: &str| {
        let [name, flags, expected] =
            Vec::from_iter(row.split('\t').map(str::to_owned)).try_into().unwrap();
        Sample { name, flags, expected }
    };
    let all = table.lines().skip(1).map(sample);
    all.filter(|sample| sample.name.starts_with("refuse-") == refused).collect()
}

impl Sample {
    fn flags(&self) -> Vec<&str> {
        self.flags.split_whitespace().collect()
    }

    /// Its text, with LF and no byte-order mark.
    fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&bytes(&self.name)).0.replace("\r\n", "\n")
    }
}

#[test]
fn each_sample_has_its_solutions() {
    let samples = samples(false);
    assert_eq!(samples.len(), 46);
    for sample in samples {
        let arguments = [vec!["solve", "--format", "numbers"], sample.flags()].concat();
        let outcome = xsolve(&arguments, bytes(&sample.name));
        assert_eq!(
            (outcome.code, outcome.lines().join(";")),
            (0, sample.expected),
            "{}",
            sample.name
        );
    }
}

#[test]
fn each_bad_sample_is_refused_with_its_line_and_cause() {
    let samples = samples(true);
    assert_eq!(samples.len(), 8);
    for Sample { name, expected, .. } in samples {
        let outcome = xsolve(&["solve"], bytes(&name));
        let expected = expected.trim_start_matches("error: ");
        let (line, cause) = match expected.strip_prefix("line ") {
            Some(rest) => rest.split_once([' ', ':']).unwrap(),
            None => ("", expected),
        };
        assert_eq!(outcome.code, 2, "{name}");
        assert!(outcome.err.contains(cause.trim()), "{name}: {}", outcome.err);
        if !line.is_empty() {
            assert_eq!(records(&[], bytes(&name))[0]["line"].to_string(), line, "{name}");
        }
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_sample_reads_the_same_however_it_is_saved() {
    for sample in samples(false) {
        let text = sample.text();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let mut variants: Vec<(_, Vec<u8>)> = vec![
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("a BOM", format!("\u{feff}{text}").into()),
            ("trailing spaces", (text.replace('\n', "  \n") + " ").into()),
            ("empty lines", format!("\n \n{text}\n\n\n").into()),
            ("no last line end", text.trim_end_matches('\n').into()),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("gzip", gzip(text.as_bytes())),
        ];
        if !sample.name.ends_with(".json") && !sample.name.ends_with(".opensudoku") {
            for title in ["Daily Sudoku, 3 May 2024 (hard)\n", "Decade\n\n", "Game 20240503\n"] {
                variants.push((title, format!("{title}{text}").into()));
            }
        }
        let read = |input: &[u8]| -> Vec<_> {
            let essence = |record: &serde_json::Value| {
                ["puzzle", "box", "symbols", "candidates"].map(|field| record[field].clone())
            };
            records(&sample.flags(), input).iter().map(essence).collect()
        };
        let expected = read(&bytes(&sample.name));
        for (change, input) in variants {
            assert_eq!(read(&input), expected, "{} with {change}", sample.name);
        }
    }
}

#[test]
fn names_leave_out_ratings_solutions_and_statistics() {
    let names = |sample| fields("name", bytes(sample));
    assert_eq!(
        names("one-line-ratings-and-names.txt"),
        ["null", "Morning puzzle 2", "#3 Easy (224)", "sample", "sample-five", "null"]
    );
    assert_eq!(names("project-euler-grids.txt"), ["Grid 01", "Grid 02", "Grid 03"]);
    assert_eq!(names("forum-plus-borders-with-title.txt"), ["Puzzle no. 214 - 3 stars"]);
    for sample in [
        "qqwing-readable-with-stats.txt",
        "kaggle-quizzes-solutions.csv",
        "sudoku-exchange-bank.txt",
        "web-links.txt",
    ] {
        assert!(names(sample).iter().all(|name| name == "null"), "{sample}");
    }
}

#[test]
fn answers_use_the_symbols_of_the_input() {
    let symbols = |sample| fields("symbols", bytes(sample)).concat();
    assert_eq!(symbols("16x16-hex-lower-case.txt"), "0123456789abcdef");
    assert_eq!(symbols("16x16-1-to-g-zero-blanks.txt"), "123456789ABCDEFG");
    assert_eq!(symbols("16x16-a-to-p-dash-blanks.txt"), "ABCDEFGHIJKLMNOP");
}
