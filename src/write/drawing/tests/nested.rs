//! Nested rules, and rules that a setter has named.

use super::*;

fn custom(name: &str, look: &str, rule: &str) -> String {
    format!("custom \"{name}\" \"Its words.\" {look} ({rule})")
}

fn texts(rules: &[&str]) -> Vec<String> {
    let text = |part: SignPart| match part.graphic {
        Graphic::Text(label) => Some(label.text),
        _ => None,
    };
    illustration(rules).parts.into_iter().filter_map(text).collect()
}

fn places(rules: &[&str]) -> Vec<Option<Rectangle>> {
    illustration(rules).parts.iter().map(|part| part.graphic.bounds()).collect()
}

#[test]
fn rules_in_a_repeat_or_an_all_of_are_drawn_as_if_stated() {
    let stated = ["thermo r1c1 r1c2", "thermo r3c4 r3c5", "cage 9 r8c1 r8c2"];
    let nested = ["all-of (repeat r1c1 r3c4 (thermo r1c1 r1c2)) (cage 9 r8c1 r8c2)"];
    assert_eq!((places(&nested), key(&nested)), (places(&stated), key(&stated)));
}

#[test]
fn a_choice_and_an_undressed_pattern_are_spelt_out_whole() {
    for rule in [
        "any-of (thermo r1c1 r1c2) (cage 9 r8c1 r8c2)",
        "regex \"1.*\" r1c1 r1c2",
        "repeat everywhere (regex \"[1-8].|9[2-8]\" r1c1 r1c2)",
    ] {
        assert!(!is_drawn(&[rule]) && key(&[rule]).len() == 1, "{rule}");
    }
    assert_eq!(key(&["regex \"1.\" r1c1 r1c2", "regex \"2.\" r2c1 r2c2"]).len(), 2);
}

#[test]
fn every_look_is_drawn_on_some_cells_and_loses_no_rule_on_others() {
    let row = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9";
    let lists = ["r5c5", "r5c5 r5c6", "r5c5 r5c5", "r1c1 r9c9", "r5c5 r5c6 r6c6 r6c5", row];
    for look in Sign::names() {
        let rules = lists.map(|cells| custom("Mine", look, &format!("regex \".*\" {cells}")));
        let valid = rules.iter().filter(|rule| rule.parse::<Rule>().is_ok());
        let drawn = Vec::from_iter(valid.filter(|rule| is_drawn(&[rule])));
        assert!(!drawn.is_empty(), "{look}");
        for rule in drawn {
            let key = illustration(&[rule]).key;
            assert!(key[0].words.starts_with("Mine: Its words.") && !key[0].sample.is_empty());
        }
    }
}

#[test]
fn a_sign_with_two_meanings_is_tagged_and_one_with_one_is_not() {
    for look in ["line", "cage", "white-dot", "arrow"] {
        let on = |name, row| custom(name, look, &format!("regex \"1.\" r{row}c1 r{row}c2"));
        let [first, again, other] = [on("One", 1), on("One", 3), on("Two", 5)];
        assert_eq!(texts(&[&first, &again]), [""; 0], "{look}");
        assert_eq!(texts(&[&first, &again, &other]), ["A", "A", "B"], "{look}");
        assert_eq!(key(&[&first, &other]), ["(A) One: Its words.", "(B) Two: Its words."]);
    }
    let mine = custom("Mine", "cage", "product 12 r5c5 r5c6");
    assert_eq!(texts(&["cage 9 r1c1 r1c2", &mine]), ["9", "A", "12", "B"]);
}

#[test]
fn two_rules_on_one_line_make_one_sign() {
    let both = custom("Mine", "line", "all-of (greater r1c2 r1c3) (renban r1c1 r1c2 r1c3)");
    let one = custom("Mine", "line", "renban r1c1 r1c2 r1c3");
    assert_eq!(places(&[&both]), places(&[&one]));
}

#[test]
fn a_rule_is_drawn_whole_or_leaves_its_places_free() {
    let broken = custom("Mine", "cage", "all-of (sum 9 r1c1 r1c2) (sum 9 r1c2 r1c3)");
    assert!(!is_drawn(&[&broken]) && is_drawn(&[&broken, "cage 9 r1c1 r2c1"]));
}

#[test]
fn two_sets_of_circles_are_told_apart() {
    let [one, two] =
        ["r1c1 r2c2", "r5c5 r7c7"].map(|it| custom("Mine", "circle", &format!("sum 9 {it}")));
    assert_eq!(texts(&[&one]), [""; 0]);
    assert_eq!(texts(&[&one, &two]), ["a", "a", "b", "b"]);
}
