//! The worked example of the manual: each figure there is asserted here.

use serde_json::{Value, json};

use super::{candidates, list, proof, text, unwrapped};
use crate::common::{UNWIND, UNWIND_SOLUTION, xsolve};

const AFTER_BASICS: &str = "
    1245  8   145  479    124  3     579  6    24579
    2456  3   45   46789  248  4678  579  1    24579
    1246  9   7    5      124  46    3    8    24
    145   67  145  348    9    1458  2    357  168
    159   26  8    23     7    15    4    35   169
    1459  27  3    248    6    1458  19   57   189
    37    1   6    47     345  2     8    9    357
    378   4   9    678    358  678   157  2    1357
    378   5   2    1      38   9     6    4    37";

fn colouring_steps(proof: &Value) -> Vec<&Value> {
    let is_colouring = |step: &&Value| step["technique"].as_str().unwrap().ends_with("colouring");
    list(&proof["steps"]).iter().filter(is_colouring).collect()
}

#[test]
fn the_basics_stop_at_the_known_position() {
    let proof = proof(&["--techniques", "basics"], UNWIND);
    let marks = |cell| list(cell).iter().map(Value::to_string).collect::<String>();
    let remaining: Vec<_> = list(&proof["remaining"]).iter().map(marks).collect();
    assert_eq!((&proof["status"], remaining.join(" ")), (&json!("stuck"), unwrapped(AFTER_BASICS)));
    assert_eq!(xsolve(&["explain", "--techniques", "basics", UNWIND], "").code, 1);
}

#[test]
fn one_step_of_multi_colouring_lets_the_basics_finish() {
    let proof = proof(&[], UNWIND);
    let [step] = colouring_steps(&proof)[..] else { panic!("{proof}") };
    assert_eq!(step["technique"], "multi-colouring");
    assert_eq!(candidates(&step["placements"]), ["r4c4=3", "r5c8=3"]);
    assert_eq!(candidates(&step["eliminations"]), ["r4c8=3", "r5c4=3"]);
    assert_eq!(step.get("colouring"), None);
    assert_eq!([&proof["status"], &proof["solution"]], ["solved", UNWIND_SOLUTION]);
}

#[test]
fn the_matrix_and_its_closure_have_the_known_entries() {
    let proof = proof(&["--matrix"], UNWIND);
    let colouring = &colouring_steps(&proof)[0]["colouring"];
    assert_eq!(colouring["colours"].as_object().unwrap().len(), 34);
    let members =
        ["2a", "2b", "3a", "3b"].map(|name| candidates(&colouring["colours"][name]).join(" "));
    assert_eq!(members, ["r5c2=2 r6c4=2", "r5c4=2 r6c2=2", "r4c4=3 r5c8=3", "r4c8=3 r5c4=3"]);

    let up_to_3b = |field: &str| {
        let names = |pair: &Value| [0, 1].map(|end| pair[end].as_str().unwrap().to_owned());
        let pairs = list(&colouring[field]).iter().map(names);
        let low = pairs.filter(|pair| pair.iter().all(|name| **name <= *"3b"));
        (
            list(&colouring[field]).len(),
            low.map(|pair| pair.join(">")).collect::<Vec<_>>().join(" "),
        )
    };
    assert_eq!(up_to_3b("direct"), (24, "2b>3a 3b>2a".into()));
    assert_eq!(up_to_3b("closure"), (59, "2a>2a 2a>3a 2b>2b 2b>3a 3b>2a 3b>2b 3b>3a".into()));
    assert_eq!(colouring["false"], json!(["3b"]));
}

#[test]
fn the_text_names_the_false_colour_its_chain_and_each_change() {
    let plain = text(&[], UNWIND);
    for phrase in [
        "3b is false, since it implies its own opposite: 3b => 2a => 6e => 7d => 3a.",
        "then r5c2 is 2 (2a) row 5 has only two places for 2",
        "(2)r5c4 = (2-6)r5c2 = (6-7)r4c2 = (7-3)r4c8 = (3)r4c4 => r5c4<>3",
        "r4c4: 348 -> 3 r4c8: 357 -> 57 r5c4: 23 -> 2 r5c8: 35 -> 3",
        "| 1 8 5 | 9 2 3 | 7 6 4 |",
        "1 Multi-colouring",
    ] {
        assert!(unwrapped(&plain).contains(phrase), "{phrase}\n{plain}");
    }
    assert!(plain.lines().all(|line| line.len() <= 80 && line == line.trim_end()), "{plain}");
}

#[test]
fn terminal_colours_add_nothing_but_style() {
    let coloured = text(&["--color", "always"], UNWIND);
    let mut parts = coloured.split('\x1b');
    let start = parts.next().unwrap().to_owned();
    let stripped = parts.fold(start, |text, part| text + part.split_once('m').unwrap().1);
    assert!(coloured.len() > stripped.len());
    assert_eq!(stripped, text(&[], UNWIND));
}

#[test]
fn the_text_shows_the_matrix_before_and_after_closure() {
    let text = text(&["--matrix"], UNWIND);
    let rows = text.lines().filter(|line| line.matches(" .").count() > 20);
    let count = |sign| rows.clone().map(|row| row.matches(sign).count()).sum::<usize>();
    assert_eq!((rows.clone().count(), count(" x"), count(" +")), (2 * 34, 2 * 24, 35));
    assert!(
        unwrapped(&text).contains("34 colours. The matrix has 24 entries, and closure adds 35")
    );
}

#[test]
fn a_branching_proof_is_a_tree() {
    let ladder = ["--techniques", "basics,cell-forcing-chains"];
    let (proof, text) = (proof(&ladder, UNWIND), text(&ladder, UNWIND));
    let step = list(&proof["steps"]).iter().find(|step| step.get("argument").is_some()).unwrap();
    let lines = list(&step["argument"]);
    let branches = lines.iter().filter(|line| line["from"] == json!([])).count();
    assert!(branches >= 2 && text.matches(" + Suppose ").count() >= branches, "{text}");
    let last = lines.last().unwrap();
    assert_eq!((&last["depth"], list(&last["from"]).len()), (&json!(0), branches));
}

#[test]
fn the_ladder_of_the_rating_leads_to_the_rating() {
    let rating =
        xsolve(&["rate", "-f", "json", UNWIND], "").objects()[0]["rating"].as_f64().unwrap();
    let proof = proof(&["--techniques", "se"], UNWIND);
    let ratings = list(&proof["steps"]).iter().map(|step| step["rating"].as_f64().unwrap());
    assert_eq!(ratings.fold(0.0, f64::max), rating);
    assert!(text(&["--techniques", "se"], UNWIND).contains(&format!("({rating:.1})")));
}
