//! The text, the meaning and the limits of the general forms.

use super::tests::{fitted, full_grid};
use super::*;
use crate::base::limits;

fn cause(text: &str) -> String {
    fitted(Shape::classic(), &[text]).unwrap_err().to_string()
}

#[test]
fn a_general_rule_prints_in_one_form() {
    for (typed, printed) in [
        (r#"Regex"1 [2-5]* 9" R1C1, R1C2"#, r#"regex "1[2-5]*9" r1c1 r1c2"#),
        (
            r#"automaton "b break>a;; a 2,1>a 3>a 9>b; accept b; start a" r1c1 - r1c1"#,
            r#"automaton "start a; accept b; a 1-3>a 9>b; b break>a" r1c1 - r1c1"#,
        ),
        ("table 3-2 1-2, 3-2 r1c1 r1c2", "table 1-2 3-2 r1c1 r1c2"),
        ("connected 1, 2 Size 5", "connected 1 2 size 5"),
        ("AnyOf(odd r1c1),( all-of )", "any-of (odd r1c1) (all-of)"),
        ("repeat Everywhere (v r1c1 r1c2)", "repeat everywhere (v r1c1 r1c2)"),
        (
            r#"custom " A  \"b\" (c" "d\e, #1" Cage (odd r1c1)"#,
            r#"custom "A \"b\" (c" "d\\e, #1" cage (odd r1c1)"#,
        ),
    ] {
        let rule: Rule = typed.parse().unwrap();
        assert_eq!(rule.to_string(), printed);
        assert_eq!(printed.parse(), Ok(rule));
    }
}

#[test]
fn a_pattern_matches_the_whole_line() {
    for (pattern, matched, unmatched) in [
        ("1[2-5]*9", "19 1259", "1 169 119 191"),
        ("(1|23)+", "1 23 1231", "2 13 232"),
        ("1{2,3}2?", "11 111 1112", "1 12 1111 1122"),
        ("(12?){2,}", "11 121 121212", "1 12 122"),
        ("(1?2?){3}3", "3 2223 1212123", "22223"),
        ("(1*|2)*3{0}[^1-3].", "41 12149", "31 1234"),
        ("<9>(|1)()*", "9 91", "1 911"),
    ] {
        let rule = Rule::regex(pattern, &[Cell::new(0, 0)]).unwrap();
        let matches = |word: &str| {
            let symbol = |digit: u8| machine::Symbols::of(Some((digit - b'0').into())).unwrap();
            rule.machine().unwrap().accepts_some(word.bytes().map(symbol))
        };
        assert!(matched.split(' ').all(matches), "{pattern}");
        assert!(!unmatched.split(' ').any(matches), "{pattern}");
    }
}

#[test]
fn each_general_rule_means_what_the_manual_says() {
    let rises = r#"automaton "start a; accept b; a 1>b; b 2-3>b break>c; c 4>b""#;
    for (kept, broken) in [
        ("candidates 1 2 r1c1 r1c2", "candidates 1 2 r1c1 r1c3"),
        ("product 4 r1c2 r4c1", "product 8 r1c2 r4c1"),
        ("table 1-2-1 3-2-3 r1c1 r1c2 r1c1", "table 1-3 3-2 r1c1 r1c2"),
        (r#"regex "1.*4" r1c1 r1c2 r1c4"#, r#"regex "1.*4" r1c1 r1c4 r1c2"#),
        (&format!("{rises} r1c1 r1c2 - r1c4"), &format!("{rises} r1c1 r1c2 r1c4")),
        ("connected 1 2 5 size 3 r1c1 r1c2 r2c1 r2c2", "connected 1 5 r1c1 r1c2 r2c1 r2c2"),
        ("connected 1 r1c1 r1c2", "connected 3 r1c1 r1c2"),
        ("connected 1 2 3 4 5 6 7 8 9 size 81", "connected 1 2 size 1 r1c1 r1c2"),
        ("any-of (even r1c1) (even r1c2)", "all-of (even r1c1) (even r1c2)"),
        ("all-of", "any-of"),
        ("any-of (maximum r2c5 r2c6)", "any-of (maximum r2c4) (maximum r2c5)"),
        ("repeat r1c2 r3c3 (greater r5c5 r5c4)", "repeat r1c2 r2c7 (greater r5c5 r5c4)"),
        ("repeat everywhere (different r1c1 r2c1)", "repeat everywhere (white-dot r1c1 r1c2)"),
        ("repeat r1c1 (repeat r4c4 r4c6 (odd r9c9))", "repeat r1c2 (repeat r4c4 r4c6 (odd r9c9))"),
        (r#"custom "A" "B" words (odd r1c1)"#, r#"custom "A" "B" words (odd r1c2)"#),
    ] {
        let holds = |text| fitted(Shape::classic(), &[text]).unwrap().hold(&full_grid());
        assert!(holds(kept), "{kept}");
        assert!(!holds(broken), "{broken}");
    }
}

#[test]
fn a_nested_dot_exempts_its_edge() {
    let rules =
        fitted(Shape::classic(), &["no-white-dots", "repeat r2c1 r3c1 (white-dot r1c1 r1c2)"]);
    assert_eq!(rules.unwrap().constraints().len(), 2 * 9 * 8);
}

#[test]
fn an_impossible_rule_fits_a_board_with_no_top_left_cell() {
    let shape = Shape::with_layout("sohei", None, None).unwrap();
    let rules = fitted(shape, &["sum 99 r1c7 r1c8"]).unwrap();
    let puzzle = crate::puzzle::Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
    assert!(crate::solve::Solver::new().solve(&puzzle).unwrap().is_none());
}

#[test]
fn a_step_quotes_the_part_that_it_is_about() {
    let cells = [Cell::new(4, 4), Cell::new(4, 5)];
    let words =
        |text: &str| text.parse::<Rule>().unwrap().narrowed_to(Shape::classic(), &cells).in_brief();
    let repeat = r#"repeat everywhere (regex "1.|.1" r1c1 r1c2)"#;
    assert_eq!(words(repeat), r#"The digits in r5c5, r5c6, in order, match the pattern "1.|.1"."#);
    let custom = format!(r#"custom "Ones" "Of two {{cells}}, one is 1" line ({repeat})"#);
    assert_eq!(words(&custom), "Ones (r5c5, r5c6): Of two {cells}, one is 1.");
}

#[test]
fn a_bad_general_rule_is_refused_with_its_cause() {
    for (text, start) in [
        ("regex 12 r1c1", "regex: expected a pattern in quotes"),
        (r#"regex "12 r1c1"#, "regex: a quote is never closed"),
        (r#"regex "(12" r1c1"#, "regex: expected ) in the pattern, but found its end"),
        (r#"regex "1**" r1c1"#, "regex: expected a digit in the pattern, but found '*'"),
        (r#"regex "[5-2]" r1c1"#, "regex: the range from 5 to 2 runs backwards"),
        (r#"regex "[^A]" r1c1"#, "regex: a 9x9 grid has no digit 10"),
        (r#"regex "1""#, "regex: expected one or more cells"),
        (r#"automaton "start a; a 1>a" r1c1"#, "automaton: expected the clauses"),
        (r#"automaton "start a; accept a; a 1 a" r1c1"#, "automaton: expected a move"),
        (r#"automaton "start a; accept a; a 0>a" r1c1"#, "automaton: a 9x9 grid has no digit 0"),
        ("table 1-2 1-2-3 r1c1 r1c2", "table: expected one digit for each cell"),
        ("connected size 3", "connected: expected one or more digits"),
        ("connected 1 size 0", "connected: a patch has at least one cell"),
        ("any-of odd r1c1", "any-of: expected rules in brackets"),
        ("any-of (odd r1c1", "any-of: a bracket is never closed"),
        ("any-of (odd r1c1))", "any-of: a ) closes no bracket"),
        ("all-of (any-of (sum r1c1))", "all-of: any-of: sum: expected a total"),
        ("all-of (anti-knight)", "all-of: anti-knight is for the whole grid"),
        ("repeat r1c1 (sandwich 3 r1)", "repeat: only a rule that names all its cells"),
        ("repeat r1c1 (v r1c2 r1c1)", "repeat: the copy at r1c1 leaves the board"),
        ("repeat r9c9 (v r1c1 r1c2)", "repeat: a 9x9 grid has no r9c10"),
        ("repeat everywhere (v r1c1 r1c2) (odd r1c1)", "repeat: found \"v r1c1 r1c2\" in brackets"),
        ("repeat everywhere (odd r1c10)", "repeat: a 9x9 grid has no r1c10"),
        (r#"custom "A" "B" wavy (odd r1c1)"#, "custom: there is no look \"wavy\""),
        (r#"custom "" "B" words (odd r1c1)"#, "custom: expected a name of 1 to"),
        ("custom \"A\" \"\u{1b}[2J\" words (odd r1c1)", "custom: the wording has a control"),
        (r#"custom "A" "B" white-dot (odd r1c1 r2c2)"#, "custom: the look white-dot needs"),
    ] {
        assert!(cause(text).starts_with(start), "{text}: {}", cause(text));
    }
}

#[test]
fn general_rules_past_a_limit_are_refused() {
    let nested = |outer: &str, depth| {
        format!("{}odd r1c1{}", format!("{outer} (").repeat(depth), ")".repeat(depth))
    };
    let regex = |pattern: &str| format!("regex \"{pattern}\" r1c1 r1c2");
    let moves =
        String::from_iter((0..limits::RULE_STATES).map(|it| format!("; {it} 1>{}", it + 1)));
    let cells = Vec::from_iter(Shape::classic().cells().map(|it| it.to_string())).join(" ");
    let everywhere = format!("repeat everywhere (repeat {cells} (odd r1c1))");
    let breaks = format!("automaton \"start 0; accept 0\" r1c1{}", " -".repeat(20_000));
    assert!(fitted(Shape::classic(), &[&nested("all-of", limits::RULE_NESTING)]).is_ok());
    for (text, part) in [
        (nested("all-of", limits::RULE_NESTING + 1), "rules may nest 16 deep"),
        (nested("any-of", 10_000), "rules may nest 16 deep"),
        (nested("repeat r1c1 r1c2 r2c1 r2c2", 15), "the copies come to more than"),
        (format!("all-of {}", format!("({everywhere})").repeat(20)), "the copies come to more"),
        (format!("repeat everywhere ({breaks})"), "the copies come to more"),
        (regex(&"(".repeat(100_000)), "groups may nest 16 deep"),
        (regex("((1{99}){99}){99999999999999999999}"), "has over 1024 places"),
        (regex("((){999}){999}"), "has over 1024 places"),
        (format!("automaton \"start 0; accept 0{moves}\" r1c1"), "16384 states at most"),
    ] {
        assert!(cause(&text).contains(part), "{}", cause(&text));
    }
    // An automaton with one move from each state would need 2 to the power of 60 states here.
    assert!(fitted(Shape::classic(), &[&format!("regex \".*1.{{60}}\" {cells}")]).is_ok());
}
