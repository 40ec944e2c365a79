//! `book`. Poppler reads the pages back, so that nothing of the crate vouches for them.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;

use flate2::read::ZlibDecoder;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;
use xsolve::report::{Book, Collection};

use crate::common::*;

const SMALL: &str = "3.2..........1.3";
const VARIED: [&str; 8] = [
    "puzzles/4x4.txt",
    "puzzles/6x6.txt",
    "puzzles/9x9.txt",
    "puzzles/12x12.txt",
    "puzzles/killer.txt",
    "puzzles/jigsaw.txt",
    "puzzles/thermos.txt",
    "puzzles/mixed.txt",
];

/// A run of `xsolve book`, and the file that it was to write.
pub struct Run {
    pub outcome: Outcome,
    pub path: PathBuf,
    pub folder: TempDir,
}

fn book(arguments: &[&str], input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let outcome = xsolve(&[&["book", "-o", path.to_str().unwrap()], arguments].concat(), input);
    Run { outcome, path, folder }
}

impl Run {
    #[track_caller]
    pub fn assert_says(&self, code: i32, words: &str) {
        let outcome = &self.outcome;
        assert!(outcome.code == code && outcome.err.contains(words), "{outcome:?}");
    }

    /// The operand of each use of a PDF operator, on all pages.
    fn operands(&self, operator: &str) -> Vec<f32> {
        let file = fs::read(&self.path).unwrap();
        let mut operands = Vec::new();
        for start in (0..file.len()).filter(|&at| file[at..].starts_with(b">>\nstream\n")) {
            let mut stream = Vec::new();
            ZlibDecoder::new(&file[start + 10..]).read_to_end(&mut stream).unwrap();
            // A page starts by choosing how lines join. The other streams belong to fonts.
            if stream.starts_with(b"1 j") {
                let text = String::from_utf8_lossy(&stream);
                let uses = text.lines().filter_map(|line| line.strip_suffix(operator));
                operands.extend(uses.filter_map(|line| {
                    line.strip_suffix(' ')?.rsplit(' ').next()?.parse::<f32>().ok()
                }));
            }
        }
        operands
    }

    fn least(&self, operator: &str) -> f32 {
        self.operands(operator).into_iter().reduce(f32::min).expect("the operator is used")
    }

    fn poppler(&self, program: &str, options: &[&str], after: &[&str]) -> Vec<u8> {
        let output =
            Command::new(program).args(options).arg(&self.path).args(after).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        output.stdout
    }

    fn read(&self, program: &str, options: &[&str], after: &[&str]) -> String {
        String::from_utf8(self.poppler(program, options, after)).unwrap()
    }

    /// The words of each page in the order in which they were drawn, with one space between them.
    pub fn pages(&self) -> Vec<String> {
        let text = self.read("pdftotext", &["-raw"], &["-"]);
        let words = |page: &str| Vec::from_iter(page.split_whitespace()).join(" ");
        text.split_terminator('\u{c}').map(words).collect()
    }

    /// For each page with any ink, in inches: the clear room at the spine, and the least elsewhere.
    fn margins(&self) -> Vec<(f32, f32)> {
        const PIXELS_PER_INCH: f32 = 40.0;
        let pictures = self.poppler("pdftoppm", &["-gray", "-r", "40"], &[]);
        let (mut rest, mut is_recto, mut margins) = (&pictures[..], true, Vec::new());
        while !rest.is_empty() {
            let parts = Vec::from_iter(rest.splitn(5, u8::is_ascii_whitespace));
            let [width, height] =
                [1, 2].map(|at| str::from_utf8(parts[at]).unwrap().parse::<usize>().unwrap());
            let pixels;
            (pixels, rest) = parts[4].split_at(width * height);
            let rooms = (0..pixels.len()).filter(|&at| pixels[at] != 255).map(|at| {
                let (left, top) = (at % width, at / width);
                let (right, bottom) = (width - 1 - left, height - 1 - top);
                let (inner, outer) = if is_recto { (left, right) } else { (right, left) };
                (inner, outer.min(top).min(bottom))
            });
            let least = rooms.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
            let inches = |pixels| pixels as f32 / PIXELS_PER_INCH;
            margins.extend(least.map(|(inner, others)| (inches(inner), inches(others))));
            is_recto = !is_recto;
        }
        margins
    }
}

/// So many different 9×9 puzzles, which are quick to grade.
fn easy_puzzles(count: usize) -> String {
    let holed = |(at, digit)| if at % 4 == 0 && at < 40 { '.' } else { digit };
    let puzzles = xsolve(&["generate", &count.to_string(), "--seed", "1"], "").out;
    let puzzle = |solution: &str| String::from_iter(solution.chars().enumerate().map(holed)) + "\n";
    let drafts = String::from_iter(xsolve(&["solve"], puzzles).out.lines().map(puzzle));
    xsolve(&["repair"], drafts).out
}

#[test]
fn settings_that_will_not_do_are_refused_and_write_nothing() {
    let long = "long ".repeat(50);
    for (arguments, cause) in [
        (&["--title", " "][..], "the title is empty"),
        (&["--title", &long], "the title has more than 200 characters"),
        (&["--title", "数独"], "the font lacks '数' (U+6570) in the title"),
        (&["--author", "A\u{1b}[31m"], "(U+001B) in the author's name"),
        (&["--paper", "b5"], "expected a4, a5, letter"),
        (&["--paper", "148x210"], "in inches unless it ends in mm"),
        (&["--paper", "nanx9"], "each side must be"),
        (&["--paper", "4x5"], "a book needs pages of at least 4x6 inches, not 4x5"),
        (&["--paper", "4x6", "--large-print"], "large print needs pages of at least 5x6"),
        (&["-f", "svg"], "pdf"),
    ] {
        let run = book(arguments, SMALL);
        run.assert_says(2, cause);
        assert!(!run.path.exists(), "{arguments:?}");
    }
}

#[test]
fn a_puzzle_that_cannot_go_in_is_named_and_the_rest_are_bound() {
    for (line, code, cause) in [
        (AMBIGUOUS, 1, "left out of the book: multiple solutions"),
        (CLASHING, 1, "left out of the book: no solution"),
        (UNWIND_SOLUTION, 2, "this grid is full"),
        (&UNWIND[1..], 2, "line 2, column 81"),
    ] {
        let run = book(&[], &(easy_puzzles(1) + line + "\n"));
        run.assert_says(code, cause);
        assert!(
            fs::read(&run.path).unwrap() == fs::read(&book(&[], &easy_puzzles(1)).path).unwrap()
        );
    }
}

#[test]
fn a_run_that_makes_no_book_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.pdf").display().to_string();
    fs::write(&path, SMALL).unwrap();
    for (input, text, cause) in [
        ("-", "", "no puzzle"),
        ("-", AMBIGUOUS, "there is no puzzle to print"),
        ("missing.txt", "", "missing.txt"),
        (&path, "", "this input is also the output"),
    ] {
        let outcome = xsolve(&["book", input, "-o", &path], text);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), SMALL);
    }
}

#[test]
fn what_a_printer_would_refuse_is_said() {
    book(&[], SMALL).assert_says(0, "KDP needs at least 24 pages");
    for (paper, input, cause) in
        [("9x12", SMALL, "KDP prints no page"), ("4x6", "puzzles/mixed.txt", "under the 7 points")]
    {
        let refused = book(&["--paper", paper, input], "");
        refused.assert_says(2, cause);
        assert!(!refused.path.exists());
        book(&["--paper", paper, input, "--printer", "none"], "").assert_says(0, "the book has");
    }
    book(&["--large-print", "puzzles/mixed.txt"], "").assert_says(0, "16 points of large print");
    let sound = book(&[], &easy_puzzles(40));
    sound.assert_says(0, "the book has 32 pages");
    assert!(!sound.outcome.err.contains("warning"), "{:?}", sound.outcome);
}

#[test]
#[ignore = "takes long"]
fn a_book_that_is_too_thick_to_bind_is_refused() {
    book(&["--large-print"], &easy_puzzles(600)).assert_says(2, "KDP binds at most 828 pages");
}

#[test]
fn no_type_is_under_seven_points_and_no_line_under_three_quarters() {
    let run = book(&VARIED, "");
    assert!(run.least("Tf") > 6.999 && run.least("w") >= 0.75, "{:?}", run.outcome);
}

#[test]
fn large_print_has_no_type_under_sixteen_points() {
    for paper in ["6x9", "letter"] {
        assert!(book(&["--large-print", "--paper", paper], &easy_puzzles(3)).least("Tf") > 15.999);
    }
}

#[test]
fn the_library_grades_a_puzzle_as_rate_does() {
    let puzzles = xsolve(&["generate", "40", "--seed", "1"], "").out;
    let mut json = Vec::new();
    Collection::read(puzzles.as_bytes()).write_json(&Book::new(), &mut json).unwrap();
    let graded = serde_json::Deserializer::from_slice(&json).into_iter::<serde_json::Value>();
    let levels = Vec::from_iter(graded.map(|object| object.unwrap()["level"].clone()));
    let rated = xsolve(&["rate", "-f", "json"], &puzzles).objects();
    assert_eq!(levels, Vec::from_iter(rated.iter().map(|object| object["level"].clone())));
    assert!(["easy", "expert", "extreme"].iter().all(|level| levels.iter().any(|it| it == level)));
}

#[test]
fn the_threads_do_not_change_the_book() {
    let [one, four] = ["1", "4"].map(|threads| book(&["-j", threads], &easy_puzzles(20)));
    assert!(fs::read(&one.path).unwrap() == fs::read(&four.path).unwrap());
}

#[test]
#[ignore = "needs poppler's pdftoppm"]
fn nothing_is_inside_the_margins_that_kdp_requires() {
    let (title, author) = ("W".repeat(200), "Wordy ".repeat(33));
    let long = ["--title", &title, "--author", &author];
    let varied =
        |more: &[&str]| book(&[&VARIED, &long[..], &["--printer", "none"], more].concat(), "");
    let one_a_page = |count| book(&["--large-print"], &easy_puzzles(count));
    let mut gutters = BTreeMap::new();
    for run in [
        varied(&[]),
        varied(&["--paper", "4x6"]),
        varied(&["--paper", "5x6", "--large-print"]),
        varied(&["--paper", "a4", "--large-print"]),
        book(&[], &easy_puzzles(200)),
        one_a_page(120),
        one_a_page(250),
        one_a_page(400),
        one_a_page(500),
    ] {
        let pages = run.pages().len();
        let table = [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)];
        let (most, needed) = table.into_iter().find(|&(most, _)| pages <= most).unwrap();
        let (gutter, others) =
            run.margins().into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
        assert!(gutter >= needed && others >= 0.25, "{pages} pages: {gutter}, {others}");
        assert_eq!(pages % 2, 0);
        gutters.insert(most, gutter);
    }
    let gutters = Vec::from_iter(gutters.into_values());
    assert!(gutters.len() == 5 && gutters.is_sorted_by(|a, b| a < b), "{gutters:?}");
}

#[test]
#[ignore = "needs poppler's pdftotext"]
fn each_puzzle_and_its_solution_name_each_other() {
    let puzzles = xsolve(&["generate", "200", "--seed", "1"], "").out;
    let pages = book(&[], &puzzles).pages();
    // By number: the page on which it stands, the page that it names, and its digits.
    let (mut front, mut back) = (BTreeMap::new(), BTreeMap::new());
    for (text, page) in pages.iter().zip(1_usize..) {
        for panel in text.split("No. ").skip(1) {
            let (caption, rest) = panel.split_once("page ").unwrap();
            let (named, digits) = rest.split_once(' ').unwrap();
            let number: usize = caption.split(' ').next().unwrap().parse().unwrap();
            let side = if caption.ends_with("Solution on ") { &mut front } else { &mut back };
            let entry = (page, named.parse::<usize>().unwrap(), digits.replace(' ', ""));
            assert_eq!(side.insert(number, entry), None);
        }
    }
    assert!(front.keys().copied().eq(1..=200) && back.keys().eq(front.keys()));
    for (puzzle, solution) in front.values().zip(back.values()) {
        assert_eq!((puzzle.0, puzzle.1), (solution.1, solution.0));
        let is_shown = |line: &str| {
            puzzle.2.starts_with(&line.replace('.', "")) && completes(line, &solution.2[..81])
        };
        assert!(puzzles.lines().any(is_shown), "{puzzle:?} {solution:?}");
    }
}

#[test]
#[ignore = "needs poppler's pdftotext"]
fn the_contents_lead_to_chapters_on_right_hand_pages() {
    let by_level = book(&[], &(format!("{UNWIND}\n") + &easy_puzzles(3)));
    let by_file = book(&["puzzles/killer.txt", "puzzles/9x9.txt"], "");
    for (run, chapters) in [(by_level, ["Easy", "Expert"]), (by_file, ["Killer", "9×9"])] {
        let pages = run.pages();
        let contents = pages.iter().find(|text| text.starts_with("Contents")).unwrap();
        for title in ["How to play", chapters[0], chapters[1], "Solutions"] {
            let page = 1 + pages.iter().position(|text| text.starts_with(title)).unwrap();
            assert!(contents.contains(&format!("{title} ")), "{contents}");
            assert!(contents.split(' ').any(|word| word == page.to_string()), "{contents}");
            assert!(pages[page - 1].ends_with(&format!(" {page}")));
            assert!(title == "How to play" || page % 2 == 1);
        }
    }
}

#[test]
#[ignore = "needs poppler's pdfinfo, pdffonts and pdftotext"]
fn the_file_has_its_size_and_its_fonts_and_no_metadata() {
    let title = "Tom & (Jerry\\): é Ж";
    let run = book(&["--title", title, "--author", "Zoë", "--paper", "127x203.2mm"], SMALL);
    let facts = Vec::from_iter(run.read("pdfinfo", &[], &[]).split_whitespace()).join(" ");
    assert!(facts.contains("360 x 576 pts"), "{facts}");
    assert!(["Title:", "Author:", "Creator:"].iter().all(|it| !facts.contains(it)), "{facts}");
    assert!(run.pages()[0].starts_with("Tom & (Jerry\\) é Ж"));
    let fonts = run.read("pdffonts", &[], &[]);
    let are_embedded = fonts.lines().skip(2).map(|font| font.contains("yes yes yes"));
    assert_eq!(Vec::from_iter(are_embedded), [true; 2], "{fonts}");
}

#[test]
fn a_disguised_copy_and_a_repeated_solution_are_left_out() {
    let copy = equivalent(UNWIND, &mut ChaCha8Rng::seed_from_u64(1));
    let run = book(&[], &format!("{UNWIND}\n{copy}\n"));
    run.assert_says(1, "line 2: left out of the book: it repeats <stdin>: line 1");
    assert!(fs::read(&run.path).unwrap() == fs::read(&book(&[], UNWIND).path).unwrap());
    let large = ["convert", "puzzles/12x12.txt", "--shuffle", "--seed"];
    let copies = ["1", "2"].map(|seed| xsolve(&[&large[..], &[seed]].concat(), "").out);
    book(&[], &copies.join("\n")).assert_says(1, "it repeats <stdin>");
    let easier = String::from_iter(UNWIND_SOLUTION.replace('1', ".").chars().rev());
    book(&[], &format!("{UNWIND}\n{easier}\n"))
        .assert_says(1, "repeats the solution of <stdin>: line 1");
}

#[test]
#[ignore = "needs poppler's pdftotext"]
fn the_words_fit_the_example_and_the_level() {
    let medium = xsolve(&["generate", "--seed", "1", "--rating", "1.7-2.0"], "").out;
    let text = book(&["--large-print", "--paper", "letter"], &medium).pages().join(" ");
    assert!(text.contains("The example below has the digits 1 to 4."), "{text}");
    assert!(text.contains("tied to two or three cells"), "{text}");
}
