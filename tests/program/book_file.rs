//! `book BOOK.toml` and `book --init`.

use std::fs;

use crate::book::Run;
use crate::common::*;

const SAMPLE: &str = "tests/samples/book/version-1.toml";
const CHAPTER: &str = "[[chapter]]\ngenerate = { count = 2, size = 4 }\n";

/// Builds the book of `text`, in a folder that also has these `files`.
fn build(text: impl AsRef<[u8]>, files: &[(&str, &[u8])], flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let (file, path) = (folder.path().join("book.toml"), folder.path().join("book.pdf"));
    fs::write(&file, text).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let arguments = ["book", file.to_str().unwrap(), "-o", path.to_str().unwrap()];
    Run { outcome: xsolve(&[&arguments, flags].concat(), ""), path, folder }
}

fn sample(flags: &[&str]) -> Run {
    let puzzles = fs::read("tests/samples/book/diagonal.txt").unwrap();
    build(fs::read(SAMPLE).unwrap(), &[("diagonal.txt", &puzzles)], flags)
}

fn names(run: &Run) -> Vec<String> {
    let files = fs::read_dir(&run.folder).unwrap();
    let mut names = Vec::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_stored_file_builds_the_same_on_any_threads_with_a_cover_that_fits() {
    let [one, four] = ["1", "4"].map(|threads| sample(&["-j", threads]));
    one.assert_says(0, "machine-made");
    assert!(fs::read(&one.path).unwrap() == fs::read(&four.path).unwrap());
    let text = |name| {
        String::from_utf8_lossy(&fs::read(one.folder.path().join(name)).unwrap()).into_owned()
    };
    let pages = text("book.pdf").matches("/MediaBox").count() as f32;
    let cover = text("book-cover.pdf");
    let size = cover.split_once("/MediaBox [0 0 ").unwrap().1.split([' ', ']']).take(2);
    let size = Vec::from_iter(size.map(|points| points.parse::<f32>().unwrap() / 72.0));
    assert!((size[0] - 12.25 - 0.0025 * pages).abs() < 0.0005 && size[1] == 9.25, "{size:?}");
}

#[test]
#[ignore = "needs poppler's pdftotext"]
fn the_pages_have_the_files_words_and_its_language() {
    let pages = sample(&[]).pages();
    assert!(pages[0].starts_with("Kleine Rätsel Für (jeden) Tag {page}"), "{pages:?}");
    assert!(
        pages[1].contains("© 2026 Beispiel & Co.") && pages[1].ends_with("ISBN 978-0-306-40615-7")
    );
    let page = |start| pages.iter().find(|page| page.starts_with(start)).expect(start);
    assert!(page("Vorwort").contains("Ein Absatz in zwei Zeilen."));
    assert!(
        page("Käfige").contains("Jeder Käfig hat seine Summe.")
            && !page("Käfige").contains("Beispiel")
    );
    assert!(page("Diagonal").contains("Diagonalen") && page("Diagonal").contains("Beispiel"));
    assert_eq!(page("Nr. 1 ").matches("Nr. ").count(), 4);
    assert!(page("Inhalt").contains("Auflösungen") && page("Inhalt").contains("Nachwort"));
    assert!([" the ", "Solution", "page "].iter().all(|it| !pages[1..].concat().contains(it)));
}

#[test]
fn init_writes_a_file_that_builds_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.toml").display().to_string();
    assert_eq!(xsolve(&["book", "--init", &path], "").code, 0);
    let text = fs::read_to_string(&path).unwrap();
    let again = xsolve(&["book", "--init", "-o", &path], "");
    assert!(again.code == 2 && again.err.contains("exists already"), "{again:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    let run =
        build(text.replace("count = 20", "count = 1").replace("# easy = ", "easy = "), &[], &[]);
    run.assert_says(0, "book-cover.pdf");
}

#[test]
fn a_mistake_is_shown_on_its_line_and_nothing_is_written() {
    for (text, line, cause) in [
        ("titel = 'A'", 1, "did you mean title?"),
        ("novel = 1\nversion = 2", 2, "for a later xsolve"),
        ("title = “A”", 1, "straight quotes"),
        ("\ntitle = '数独'", 2, "the font lacks '数'"),
        ("language = 'it'", 1, "one of en, de, fr, es"),
        ("paper = '9x12'", 1, "KDP prints no page"),
        ("font = 'book.toml'", 1, "not a TrueType"),
        ("[copyright]\nisbn = '978-0-306-40615-8'", 2, "check digit"),
        ("[cover]\nlarge-print = true", 2, "must stand above"),
        ("[words]\nsign-termo = 'A'", 2, "did you mean sign-thermo?"),
        ("[words]\nchapter = 'Part {n}'", 2, "there is no {n} here"),
        ("[[chapter]]\nfile = 'none.txt'", 2, "none.txt"),
        ("font = \"C:\\Users\\a.ttf\"", 1, "needs 'single quotes'"),
        ("[[chapter]]\nfile = \"puzzles\\new.txt\"", 2, "needs 'single quotes'"),
        ("[[chapter]]\nstars = 3", 2, "belongs inside generate"),
        ("[[chapter]]\ncount = 3", 2, "belongs inside generate"),
        ("[[chapter]]\nstars = true", 2, "must stand above"),
        ("[[chapter]]\ntitle = 'A'", 1, "give either file"),
        ("[[chapter]]\n[chapter.generate]\ncount = 1\nkiler = true", 4, "did you mean killer?"),
        ("[[chapter]]\n[chapter.generate]\ncount = 1\nrating = 'tough'", 4, "expected a rating"),
        ("[[chapter]]\ngenerate = { count = 1, clues = 5 }", 2, "cannot be met"),
    ] {
        let run = build(format!("{text}\n{CHAPTER}"), &[], &[]);
        run.assert_says(2, &format!("book.toml: line {line},"));
        run.assert_says(2, cause);
        assert_eq!(names(&run), ["book.toml"]);
    }
    build(CHAPTER, &[], &["--title", "A"]).assert_says(2, "--title does not go with");
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_book() {
    let text = format!("[[before]]\ntext = \"\"\"\nOne\n\nTwo é\"\"\"\n{CHAPTER}");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    let pdf = |text: &[u8]| fs::read(&build(text, &[], &[]).path).unwrap();
    assert!([saved.as_bytes(), &wide].iter().all(|it| pdf(it) == pdf(text.as_bytes())));
}

#[test]
fn the_copyright_page_keeps_an_empty_line_between_two_others() {
    let pdf = |text| {
        let run = build(format!("[copyright]\ntext = \"{text}\"\n{CHAPTER}"), &[], &[]);
        fs::read(&run.path).unwrap()
    };
    let plain = pdf(r"A\nB");
    assert!(pdf(r"A\n\nB") != plain && pdf(r"\nA\nB\n\n") == plain);
}

#[test]
fn a_book_that_cannot_be_made_leaves_both_old_files() {
    let long_back = format!("[cover]\ntext = '{}'\n{CHAPTER}", "word ".repeat(2000));
    let crowded = "paper = '4x6'\n[cover]\n[[chapter]]\nper-page = 6\ngenerate = { count = 1, size = 4, killer = true }";
    for (text, cause) in
        [(&*long_back, "does not fit on the back"), (crowded, "lower its per-page")]
    {
        let run = build(text, &[("book.pdf", b"old"), ("book-cover.pdf", b"old")], &[]);
        run.assert_says(2, cause);
        assert_eq!(names(&run), ["book-cover.pdf", "book.pdf", "book.toml"]);
        assert!(
            names(&run)[..2]
                .iter()
                .all(|it| fs::read(run.folder.path().join(it)).unwrap() == b"old")
        );
    }
}

#[test]
fn no_output_takes_the_place_of_an_input() {
    for name in ["book.pdf", "book-cover.pdf"] {
        let run = build(
            format!("[cover]\n[[chapter]]\nfile = '{name}'"),
            &[(name, UNWIND.as_bytes())],
            &[],
        );
        run.assert_says(2, "this input is also the output");
        assert_eq!(fs::read_to_string(run.folder.path().join(name)).unwrap(), UNWIND);
    }
}

#[test]
fn a_generated_repeat_is_replaced() {
    let first = xsolve(&["generate", "--size", "6", "--seed", "5"], "").out;
    let second =
        xsolve(&["generate", "2", "--size", "6", "--seed", "5"], "").out.replace(&first, "");
    let pdf = |source| {
        let text = format!("seed = 5\n[[chapter]]\n{source}\n[[chapter]]\nfile = 'first.txt'");
        let run =
            build(text, &[("first.txt", first.as_bytes()), ("second.txt", second.as_bytes())], &[]);
        run.assert_says(0, "the book has");
        fs::read(&run.path).unwrap()
    };
    assert!(pdf("generate = { count = 1, size = 6 }") == pdf("file = 'second.txt'"));
    build(CHAPTER.replace('2', "300"), &[], &[])
        .assert_says(2, "different puzzles of this kind turned up");
}

#[test]
fn a_font_of_ones_own_is_embedded() {
    let run =
        build(format!("font = 'own.ttf'\n{CHAPTER}"), &[("own.ttf", notosans::ITALIC_TTF)], &[]);
    run.assert_says(0, "the book has");
    let pdf = String::from_utf8_lossy(&fs::read(&run.path).unwrap()).into_owned();
    assert!(pdf.contains("+NotoSans-Italic") && !pdf.contains("NotoSans-Bold"));
}
