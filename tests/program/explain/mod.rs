//! `xsolve explain`, used as players use it.

pub mod boards;
mod brief;
mod browser;
mod case_split;
mod cases;
mod chains;
mod corpus;
mod exocet;
mod exotic;
mod fog;
mod forgery;
mod hints;
mod ladders;
mod library;
mod names;
mod players;
mod prose;
mod rule_proofs;
mod shapes;
mod shortest;
mod symmetry;
mod tridagon;
mod typos;
mod unwind;
mod variants;
mod verify;

use serde_json::Value;

use crate::common::xsolve;

/// The proofs of the puzzles in `input`, each of which has passed `verify`.
#[track_caller]
fn proofs(arguments: &[&str], input: &str) -> Vec<Value> {
    let explained = xsolve(&[&["explain", "-f", "json"], arguments].concat(), input);
    assert!(explained.code < 2, "{explained:?}");
    let verified = xsolve(&["verify"], &explained.out);
    assert_eq!(verified.lines(), vec!["valid"; explained.lines().len()]);
    explained.objects()
}

#[track_caller]
fn proof(arguments: &[&str], input: &str) -> Value {
    proofs(arguments, input).remove(0)
}

fn text(arguments: &[&str], input: &str) -> String {
    xsolve(&[&["explain"], arguments].concat(), input).out
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

/// `r4c8=3` for each of a list of candidates.
fn candidates(value: &Value) -> Vec<String> {
    let name = |it: &Value| format!("r{}c{}={}", it["row"], it["column"], it["digit"]);
    list(value).iter().map(name).collect()
}

/// `text` with one space between each two words, as if it were not wrapped.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
