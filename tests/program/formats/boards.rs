//! A samurai and a grid with digits from 0, in the forms that were first released.

use xsolve::{Hints, Puzzle, Reader, Shape};

use crate::common::UNWIND;

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(text.as_bytes(), Hints::new());
    records.map(|it| it.map(|it| it.into_puzzle()).map_err(|it| it.to_string())).collect()
}

fn one(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The rows of a samurai with a given in every seventh cell.
fn samurai_rows() -> Vec<String> {
    let place = |row: usize, column: usize| match Shape::samurai().cell(row, column) {
        None => '#',
        Some(_) if !(row * 22 + column).is_multiple_of(7) => '.',
        Some(_) => char::from(b'1' + ((row * 3 + row / 3 + column) % 9) as u8),
    };
    (0..21).map(|row| (0..21).map(|column| place(row, column)).collect()).collect()
}

#[test]
fn a_samurai_reads_the_same_in_every_form() {
    let rows = samurai_rows();
    let line = rows.join("/");
    let samurai = one(&line);
    assert_eq!((samurai.shape(), samurai.to_string()), (Shape::samurai(), line.clone()));

    let spaced: Vec<String> = rows.iter().map(|row| row.replace("", " ").trim().into()).collect();
    let border = format!("{}+\n", "+-------".repeat(7));
    let framed_row = |row: &String| {
        let boxes = (0..7).map(|at| format!("| {} ", &row[6 * at..6 * at + 5]));
        String::from_iter(boxes) + "|\n"
    };
    let bands = spaced.chunks(3).map(|band| String::from_iter(band.iter().map(framed_row)));
    for text in [
        rows.join("\n"),
        rows.join("\r\n").replace('.', "0"),
        format!("# a comment\nSamurai 1\n{}", spaced.join("\n")),
        format!("{border}{}{border}", Vec::from_iter(bands).join(&border)),
        format!("name\tlayout\tpuzzle\nfirst\tsamurai\t{line}"),
        format!(r#"{{"box":[3,3],"layout":"samurai","puzzle":"{line}"}}"#),
        format!(r#"{{"variant":"samurai","puzzle":"{line}"}}"#),
    ] {
        assert_eq!(one(&text), samurai, "{text}");
    }
    let picture = rows.join("\n");
    let mixed = read(&format!("{UNWIND}\n[Rules]\nanti-king\n{picture}\n{picture}\n{UNWIND}"));
    assert_eq!(mixed[1..], [Ok(samurai.clone()), Ok(samurai), Ok(one(UNWIND))]);
    let empty = line.replace(|c: char| c.is_ascii_digit(), ".");
    assert_eq!(one(&empty), one(&empty.replace('/', "\n")));
}

#[test]
fn a_damaged_samurai_is_refused_by_cause() {
    let picture = samurai_rows().join("\n");
    for (text, cause) in [
        (picture[..22 * 20].to_owned(), "has 20 rows, expected 21"),
        (picture[1..].to_owned(), "has 20 cells, expected 21"),
        (picture.replacen("\n######", "\n.#####", 1), "r10c1 is outside"),
        (format!(r#"{{"layout":"samurai","puzzle":"{UNWIND}"}}"#), "samurai"),
        (format!(r#"{{"variant":"samurai","puzzle":"{UNWIND}"}}"#), "a samurai has 5 grids"),
        (format!("layout,puzzle\nbutterfly,{UNWIND}"), "butterfly"),
    ] {
        let found = read(&text);
        assert!(matches!(&found[..], [Err(error)] if error.contains(cause)), "{found:?}");
    }
}

#[test]
fn digits_from_zero_read_the_same_in_every_form() {
    let expected = one(".Shape~4x4~0-3.~R1C1_0~R4C4_3.Pair~C~_~R2C1~R2C2");
    assert_eq!(expected.shape().lowest_value(), 0);
    for text in [
        "digits 0-3\n0..............3\n[Rules]\npairs 0-1 r2c1 r2c2",
        "Title\ndigits 0-3\n0...\n....\n....\n...3\n\n[Rules]\npairs 0-1 r2c1 r2c2",
        r#"{"digits":"0-3","puzzle":"0..............3","rules":["pairs 0-1 r2c1 r2c2"]}"#,
    ] {
        assert_eq!(one(text), expected, "{text}");
    }
}

#[test]
fn a_line_of_digits_holds_for_one_puzzle() {
    let zeros = UNWIND.replace('9', "0");
    let found = read(&format!("{UNWIND}\ndigits 0-8\n{zeros}\n{zeros}\ndigits 0-8\n"));
    let lowest = |at: usize| found[at].as_ref().unwrap().shape().lowest_value();
    assert_eq!([0, 1, 2].map(lowest), [1, 0, 1]);
    assert!(found[3].as_ref().unwrap_err().contains("no grid follows"));
    assert!(read("digits 0-8\n.~R1C1_1")[0].as_ref().unwrap_err().contains("start at 1"));
    assert!(
        read("digits 0-9\nbox 3x3")[0].as_ref().unwrap_err().contains("cannot have the digits")
    );
}

#[test]
fn another_programs_remark_on_a_9x9_is_no_layout() {
    use crate::common::xsolve;

    for fields in
        [r#""layout":"3x3","box":[3,3]"#, r#""layout":"9x9 grid""#, r#""offsets":[[0,0],[1,1]]"#]
    {
        let outcome = xsolve(&["check"], format!(r#"{{"puzzle":"{UNWIND}",{fields}}}"#));
        assert_eq!(outcome.out, "unique\n", "{}", outcome.err);
    }
}
