//! Variant puzzles in the formats of other programs.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use xsolve::{Grid, Puzzle};

use super::{fields, records};
use crate::common::{UNWIND, corpus, xsolve};

/// Nine regions, in which the first two boxes have exchanged a cell.
const LAYOUT: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

/// The rules of each record with `+` between them, or its error.
fn rules(input: &str) -> Vec<String> {
    let tidy =
        |text: &String| text.replace("\",\"", "+").replace(['[', ']'], "").trim_matches('"').into();
    fields("rules", input).iter().map(tidy).collect()
}

#[track_caller]
fn assert_refused(input: &str, cause: &str) {
    let outcome = xsolve(&["convert", "-f", "json"], input);
    assert!(outcome.lines().len() == 1 && outcome.err.contains(cause), "{input}\n{outcome:?}");
}

/// An empty 4×4 of f-puzzles, with `members`.
fn fpuzzles(members: &str) -> String {
    format!(r#"{{"size":4,"grid":{},{members}}}"#, json!(vec![vec![json!({}); 4]; 4]))
}

#[test]
fn each_form_of_an_iss_item_is_read() {
    let cases = [
        (".AntiKnight.Diagonal~1", "anti-knight+anti-diagonal"),
        (".Cage~0~R1C1~R2C5", "cage r1c1 r2c5"),
        (".GreaterThan~R2C2~R1C2~R2C3", "greater r2c2 r1c2+greater r2c2 r2c3"),
        (".Sum~7~R1C1~R1C2~R1C1", "weighted-sum 7 2 1 r1c1 r1c2"),
        (".Sum~0_=_1_-2~R1C1~R1C2", "weighted-sum 0 1 -2 r1c1 r1c2"),
        (".Whisper~R1C1~R1C2", "whisper 5 r1c1 r1c2"),
        (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", "pill-arrow 2 r1c1 r1c2 r2c1 r3c1"),
        (".LittleKiller~9~R9C8", "little-killer 9 r9c8 r8c9"),
        (".Quad~R1C1~2~2", "quadruple 2 2 r1c1 r1c2 r2c1 r2c2"),
        (
            ".Shape~4x4.Pair~CB~_~r1c1~r1c2~~r2c1~r2c2",
            "pairs 1-2 2-3 r1c1 r1c2+pairs 1-2 2-3 r2c1 r2c2",
        ),
        (".Shape~16x16.Thermo~RaCg~RbCg", "thermo r10c16 r11c16"),
        (".Shape~4x4.NoBoxes.Jigsaw~aaabacbbccdbdcdd", "regions 1112132233424344"),
        (".XSum~C2~~7", "x-sum 7 c2 bottom"),
        (".Shape~12x12.XSum~C12~7.XSum~C12~9~8", "x-sum 9 c12+x-sum 8 c12 bottom"),
        (".Shape~12x12.Sandwich~5~Rb", "sandwich 5 r11"),
        (".LittleKiller~9~R9C8.LittleKiller~5~R9C8", "little-killer 5 r9c8 r8c9"),
        (".Shape~4x4.Shape~4x4.Jigsaw~0000000000110011", "different r3c3 r3c4 r4c3 r4c4"),
        (".Cage~~R1C1~R2C5.SearchPriority~1~R1C1", "cage r1c1 r2c5"),
        (".GreaterThan~R1C2~R1C1~R1C2", "greater r1c2 r1c1"),
        (
            "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.X%7ER1C1%7ER1C2&mode=x",
            "x r1c1 r1c2",
        ),
    ];
    for (string, expected) in cases {
        assert_eq!(rules(string), [expected]);
    }
}

/// The count of each record, or `invalid`.
fn counts(input: &str) -> String {
    xsolve(&["count", "--limit", "1000"], input).lines().join(" ")
}

#[test]
fn an_iss_string_may_take_several_lines() {
    for (text, expected) in [
        (".Shape~4x4.Diagonal~1\n.Diagonal~-1\n.~R1C1_1\n", "12"),
        (".Diagonal~1.Diagonal~-1\n.Shape~4x4\n.~R1C1_1.~R1C2_2\n", "4"),
        (".Shape~4x4\n.~R1C1_1\n.Shape~4x4\n.~R1C1_1_2\n", "72 144"),
        (".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_1_2\n", "72 144"),
        (".Shape~4x4\n# The rules\n.Diagonal~1\n.Diagonal~-1\n", "48"),
        (".Shape~4x4\n\n.Diagonal~1.Diagonal~-1\n", "48"),
        (".Shape~4x4.~R1C1_1\n~R1C2_2\n", "24"),
        // These may be one puzzle or two.
        (".Shape~4x4.Diagonal~1\n.Diagonal~-1.~R1C1_1\n", "invalid invalid"),
    ] {
        assert_eq!(counts(text), expected, "{text}");
    }
    let long_item = format!(".Pair~CB{}", "~R1C1~R1C2~".repeat(9));
    let collection = format!(".AntiKing.~R1C1_1\n{long_item}\n");
    assert_eq!(
        xsolve(&["count", "--limit", "1", "--only-stated-rules"], collection).lines().len(),
        2
    );
    assert!(rules(".AntiKing\n.ChaosCount~R1C1\n")[0].starts_with("line 2: "));
}

#[test]
fn each_form_of_an_fpuzzles_key_is_read() {
    let cases = [
        (r#""diagonal+":true,"antiking":false,"odd":[{"cell":"R1C2"}]"#, "anti-diagonal+odd r1c2"),
        (r#""killercage":[{"cells":["R1C1","R2C3"],"value":5}]"#, "cage 5 r1c1 r2c3"),
        (r#""xv":[{"cells":["R1C1","R1C2"],"value":"V"}],"negative":["xv"]"#, "v r1c1 r1c2+no-xv"),
        (
            r#""negative":["ratio"],"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#,
            "no-black-dots 3+black-dot 3 r1c1 r1c2",
        ),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"],["R1C1","R2C2","R3C3"]]}]"#,
            "arrow r1c1 r1c2+arrow r1c1 r2c2 r3c3",
        ),
        (
            r#""littlekillersum":[{"cell":"R0C3","direction":"DL","value":"4"},{"cell":"R0C2","direction":"DL"}]"#,
            "little-killer 4 r1c2 r2c1",
        ),
        (
            r#""skyscraper":[{"cell":"R2C5","value":"2"},{"cell":"R0C1","value":""}]"#,
            "skyscraper 2 r2 right",
        ),
        (r#""clone":[{"cells":["R1C1"],"cloneCells":["R2C3"]}]"#, "clone r1c1 r2c3"),
    ];
    assert_eq!(rules(&cases.map(|case| fpuzzles(case.0)).join("\n")), cases.map(|case| case.1));
}

#[test]
fn what_may_stand_for_a_rule_in_fpuzzles_is_unread() {
    for (members, expected) in [
        (r#""line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]"#, "invalid"),
        (r#""circle":[{"cells":["R1C1"]}]"#, "invalid"),
        (r#""chess":[{"cell":"R1C1"}]"#, "invalid"),
        (r#""negative":["knight"]"#, "invalid"),
        (r#""killercage":[{"cells":["R1C1","R1C2"],"value":"<5"}]"#, "invalid"),
        (r#""cage":[{"cells":["R1C1","R1C2"],"value":"Sum:5"}]"#, "invalid"),
        (r#""cage":[{"value":"rules: Corners are odd."}]"#, "invalid"),
        (r#""metadata":{"rules":"Corners are odd."}"#, "invalid"),
        (r#""metadata":{"antiknight":true}"#, "24"),
        (r#""cage":[{"cells":["R1C1"],"value":"msgcorrect: Well done"}]"#, "288"),
        (r#""cage":[{"cells":["R1C1"],"value":"FOGLIGHT"}],"fogofwar":["R2C2"]"#, "288"),
    ] {
        assert_eq!(counts(&fpuzzles(members)), expected, "{members}");
    }
}

#[test]
fn a_game_in_fpuzzles_cannot_change_a_given() {
    let game =
        fpuzzles(r#""title":"Game""#).replacen("{}", r#"{"givenPencilMarks":[1],"value":2}"#, 1);
    assert_refused(&game, "r1c1 is given as 1");
}

#[test]
fn each_site_has_the_same_grid() {
    for (link, puzzle) in [
        ("https://puzz.link/p?sudoku/4/4/1i.2o3", "1....2.........3"),
        ("http://pzv.jp/p.html?sudoku_edit/4/4/v", "................"),
        ("2x2:1_2m3", "12.............3"),
        (
            "https://sudokuexchange.com/play/?s=pqrstuvwxooooK&d=1",
            &format!("1.....2.....3.....4.....5.....6.....7.....8.....9{}", ".".repeat(32)),
        ),
    ] {
        assert_eq!(fields("puzzle", link), [puzzle], "{link}");
    }
    assert_eq!(counts("2x2x:1o"), "12");
    assert_eq!(counts("https://puzz.link/p?sudoku/v:/4/4/v"), "invalid");
}

/// The code of sudoku.coach for `json`.
fn coach(json: &str) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(json.as_bytes()).unwrap();
    let bits: String = packer.finish().unwrap().iter().map(|byte| format!("{byte:08b}")).collect();
    let sign = |five: &[u8]| {
        let five = format!("{:0<5}", str::from_utf8(five).unwrap());
        char::from_digit(u32::from_str_radix(&five, 2).unwrap(), 32).unwrap()
    };
    format!("SCv7_32_{}", String::from_iter(bits.as_bytes().chunks(5).map(sign)))
}

#[test]
fn a_code_of_sudoku_coach_is_read_within_bounds() {
    let code =
        |members| coach(&format!(r#"{{"gridSize":4,"givenDigits":"1000000000000000",{members}}}"#));
    assert_eq!(counts(&code(r#""userDigits":"0200000000000000""#)), "72");
    assert_eq!(counts(&code(r#""givenConstraints":[{"type":"antiKing"}]"#)), "invalid");
    assert_refused(&code(r#""userDigits":"2000000000000000""#), "r1c1 is given as 1");
    assert_refused(&coach(&" ".repeat(2 << 20)), "over 1 MiB");
}

#[test]
fn a_written_link_is_read_from_each_host_and_as_an_argument() {
    let json = fpuzzles(r#""title":"Run","renban":[{"lines":[["R1C1","R1C2"]]}]"#);
    let link = xsolve(&["convert", "-f", "fpuzzles"], json).out;
    let payload = link.trim().strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let packed = lz_str::decompress_from_base64(
        &format!("{payload}==").replace("%2F", "/").replace("%2B", "+"),
    );
    let written: Value =
        serde_json::from_str(&String::from_utf16(&packed.unwrap()).unwrap()).unwrap();
    assert_eq!(written["line"][0]["fromConstraint"], "Renban");
    assert_eq!(written["line"][0]["lines"], written["renban"][0]["lines"]);
    for link in [
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!("https://example.org/sudocle/?fpuzzles={payload}"),
        format!("sudokupad.app/fpuz{payload}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/fpuzzles{payload}"),
    ] {
        let record = &records(&[&link], "")[0];
        assert_eq!(
            (&record["name"], &record["rules"]),
            (&json!("Run"), &json!(["renban r1c1 r1c2"]))
        );
    }
    assert_refused(&link[..link.len() - 20], "cut short");
}

/// One killer in each form. Each row is a cage.
fn killers() -> [String; 3] {
    let numbers: String = (0..81).map(|at| format!("{}:", 45 * 256 + at / 9)).collect();
    let colours: String = (0..81).map(|at| ['1', '2'][at / 9 % 2]).collect();
    let totals = format!("45{}", "00".repeat(8)).repeat(9);
    [
        ">>>>j<<<<".repeat(9),
        format!("3x3::k:{numbers}"),
        format!("https://www.sudokuwiki.org/killersudoku.aspx?bd={colours},{totals}"),
    ]
}

#[test]
fn every_form_of_a_killer_gives_the_same_cages() {
    let cage =
        |row| (1..=9).fold("cage 45".to_owned(), |text, column| format!("{text} r{row}c{column}"));
    let cages = Vec::from_iter((1..=9).map(cage)).join("+");
    assert_eq!(rules(&killers().join("\n")), [&*cages; 3]);
    // This is no tag for bold text.
    assert!(rules(&format!("3<B>9<<<<{}", "j<<<<<<<<".repeat(8)))[0].contains("cage 11 r1c3+"));
}

#[test]
fn every_form_of_a_jigsaw_gives_the_same_regions() {
    let zeros = UNWIND.replace('.', "0");
    let cells = zeros.chars().zip(LAYOUT.bytes());
    let sumocue: String =
        cells.map(|(given, label)| format!("={given}J{}", label - b'1')).collect();
    let text = format!(
        "{UNWIND}{LAYOUT}\n{UNWIND} {LAYOUT}\n{UNWIND}\n{LAYOUT}\nSumoCueV1{sumocue}\n\
         https://www.sudokuwiki.org/jigsaw.aspx?shape=33&bd={zeros}&jigmap={LAYOUT}\n"
    );
    for flags in [&[][..], &["--from", "jigsaw"]] {
        let found = records(flags, &text);
        assert_eq!(found.len(), 5, "{found:?}");
        for record in found {
            assert_eq!(record["puzzle"], UNWIND);
            assert_eq!(record["rules"], json!([format!("regions {LAYOUT}")]));
        }
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let [short, numbered, _] = killers();
    for (input, cause) in [
        (".AntiKing.Hexagons~R1C1".to_owned(), "\"Hexagons\""),
        (".Shape~9x9~0-7".to_owned(), "enough for a line"),
        (".Shape~4x4.Cage~3~R1C5".to_owned(), "\"R1C5\""),
        (".Between~R1C1~R1C2~R1C1~R1C3".to_owned(), "r1c1 is named twice"),
        (".PairX~C~_a~R1C1~R1C2".to_owned(), "both ways round"),
        (".Renban~R1C1~R1C2~R1C1".to_owned(), "R1C1 is named twice"),
        ("https://puzz.link/p?sudoku/4/4/1i".to_owned(), "4 cells, expected 16"),
        ("https://sudokuexchange.com/play/?s=pqrs".to_owned(), "24 cells, expected 81"),
        ("https://sudoku.coach/en/s/Ab12".to_owned(), "short link"),
        ("https://sudokumaker.app/?puzzle=N4Ig".to_owned(), "cut short"),
        (fpuzzles(r#""odd":[{"cell":"R5C1"}]"#), "off the grid"),
        ("https://sudokupad.app/abc123xyz".to_owned(), "short link"),
        ("https://f-puzzles.com/?id=abc123".to_owned(), "short link"),
        ("https://sudokupad.app/sclN4Ig".to_owned(), "export the puzzle"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?bd=J9B{LAYOUT}"), "J9B"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={UNWIND}"), "shape=33"),
        (short.replacen('j', "<", 1), "loop"),
        (short[1..].to_owned(), "80 cells"),
        (numbered.replacen("11520", "256", 1), "two totals"),
        (format!("{UNWIND}{}", LAYOUT.replacen('1', "2", 1)), "each region needs 9 cells"),
    ] {
        assert_refused(&input, cause);
    }
}

#[test]
fn a_short_record_cannot_expand_to_millions_of_rules() {
    let pairs = format!(".Pair~{}{}", "_".repeat(43), "~R1C1~R1C2~".repeat(8000));
    assert_refused(&format!(".Shape~16x16{pairs}"), "expands to more rules");
}

#[test]
fn a_number_on_a_rule_that_takes_none_is_refused() {
    let region = r#""extraregion":[{"cells":["R1C1","R3C3"],"value":"5"}]"#;
    assert_refused(&fpuzzles(region), "different: expected no number");
}

#[test]
fn a_rule_that_a_format_lacks_is_restated_or_refused() {
    let convert =
        |format, rule| xsolve(&["convert", "-f", format, "--rule", rule], "1...............");
    assert_eq!(convert("iss", "even r1c2").out, ".Shape~4x4.~R1C1_1~R1C2_2_4\n");
    assert!(
        convert("fpuzzles", "pairs 1-2 r1c1 r1c2").err.contains("cannot hold this puzzle's pairs")
    );
}

#[test]
fn a_link_is_refused_if_a_negative_rule_would_forbid_a_nested_clue() {
    for (clue, negative) in [("v", "no-xv"), ("white-dot", "no-white-dots")] {
        let rule = format!("custom \"Mine\" \"Its words.\" words ({clue} r1c1 r1c2)");
        let flags = ["convert", "-f", "fpuzzles", "--rule", &rule, "--rule", negative];
        let outcome = xsolve(&flags, "................");
        assert!(outcome.err.contains(&format!("this puzzle's {negative}")), "{outcome:?}");
    }
}

#[test]
fn what_iss_would_refuse_or_misread_is_not_written_under_its_name() {
    let convert = |rule| xsolve(&["convert", "-f", "iss", "--rule", rule], "................");
    for (rule, items) in [
        ("between r1c1 r1c2", ""),
        ("pill-arrow 2 r1c1 r2c2 r3c1 r3c2", "PillArrow~2~R1C1~R2C2~R3C1~R3C2."),
        ("pill-arrow 2 r1c2 r2c1 r3c1 r3c2 r4c4", "Sum~0_=_-10_-1_1_1_1~R1C2~R2C1~R3C1~R3C2~R4C4."),
        ("all-pairs 1-2 2-1 r1c1 r1c2", "PairX~S~R1C1~R1C2."),
        ("all-pairs 1-2 r1c1 r1c2", "Pair~C~R1C1~R1C2."),
        ("little-killer 9 r4c4 r3c3 r2c2 r1c1", "LittleKiller~9~R1C1."),
        ("quadruple 2 2 3 3 r1c1 r2c3 r3c2", "~R1C1_1~R1C1_2"),
        ("skyscraper 5 r1", "~R1C1_1~R1C1_2"),
    ] {
        assert_eq!(convert(rule).out, format!(".Shape~4x4.{items}\n"), "{rule}");
    }
    assert!(convert("weighted-sum 102 101 1 r1c1 r3c3").out.contains(".NFA~"));
    assert!(convert("lockout 0 r1c1 r1c2 r3c3").out.contains(".Or.Lockout~1~"));
}

/// Both forms of each puzzle must allow the listed solution. To keep the test short, only those that
/// took ISS at most 50 ms are searched for a second.
#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_variants_have_their_solution_in_both_forms() {
    let (mut count, mut quick) = (0, String::new());
    for name in ["setters", "iss-examples", "hard-killers", "killers", "jigsaws"] {
        let table = fs::read_to_string(corpus(&format!("../variants/{name}.tsv"))).unwrap();
        for row in table.lines().skip(1) {
            let fields: Vec<_> = row.split('\t').collect();
            let is_quick = fields[3].parse::<f64>().unwrap() <= 50.0;
            let numbers: Vec<_> =
                fields[2].chars().map(|it| it.to_digit(17).unwrap() as u8).collect();
            for text in fields[4..].iter().filter(|text| !text.is_empty()) {
                let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
                let solution = Grid::from_numbers(puzzle.shape(), &numbers).unwrap();
                let candidates = puzzle.candidates();
                let fits = solution.filled().all(|it| candidates[it.cell()].contains(it.digit()));
                assert!(fits && puzzle.rules().hold(&solution), "{name}: {}: {text}", fields[0]);
                if is_quick {
                    quick += &format!("{text}\n");
                }
            }
            count += 1;
        }
    }
    assert_eq!(count, 1032);
    assert_eq!(xsolve(&["check", "--only-stated-rules"], &quick).lines(), ["unique"; 1429]);
    // One link stores a wrong solution beside its prose, and only that one is in doubt.
    let outcome = xsolve(&["check"], quick);
    assert_eq!(outcome.lines().iter().filter(|&&line| line == "unique").count(), 1428);
    assert!(outcome.err.contains("another solution than the stored one"), "{}", outcome.err);
}
