//! What the prose of a link says of each kind of rule. The reader knows these sentences too.

use std::collections::HashSet;

use crate::puzzle::Rule;
use crate::puzzle::rules::look::{Hue, Sign};

/// How the prose starts if the setter has written none.
pub(crate) const USUAL_RULES: &str = "Normal sudoku rules apply.";
/// The same, for a grid with regions of its own.
pub(crate) const JIGSAW_RULES: &str = "Each row, column and outlined region holds each digit once.";
/// What follows the meaning of a sign that some other rules have too.
pub(crate) const EXCEPTIONS: &str = " The exceptions are named below.";

const FOG: &str = "A correct digit clears the fog from its own cell and the eight round it.";

/// The words for signs of our pictures that SudokuPad draws in another way.
const OTHER_LOOKS: [(&str, &str); 4] = [
    ("a dotted cage", "a cage"),
    ("A cell marked R", "A green cell"),
    ("A cell marked C", "A red cell"),
    ("A cell marked B", "A blue cell"),
];

/// The sign of `rule` on a grid of `size` digits. f-puzzles has one key for all whispers, but only
/// the usual one is green.
pub(crate) fn sign(rule: &Rule, size: usize) -> Option<Sign> {
    Some(match (rule.name(), rule.numbers(), rule.look().sign()?) {
        ("whisper", &[gap], Sign::Line(_, texture)) if gap as usize != size.div_ceil(2) => {
            Sign::Line(Hue::Orange, texture)
        }
        // These are the colours that setters' links give to indexers.
        (.., Sign::Tint(_, letter @ 'R')) => Sign::Tint(Hue::Green, letter),
        (.., Sign::Tint(_, letter @ 'B')) => Sign::Tint(Hue::Blue, letter),
        (.., sign) => sign,
    })
}

/// What the key of a picture says of `rule`. All rules of a kind with a sign have the same meaning.
pub(crate) fn meaning(rule: &Rule, size: usize) -> String {
    match rule.meaning_of_sign(size) {
        _ if rule.is_fog() => FOG.to_owned(),
        Some(words) if rule.label().is_some() => words,
        Some(words) => {
            OTHER_LOOKS.iter().fold(words, |words, (ours, theirs)| words.replace(ours, theirs))
        }
        None => rule.in_words(),
    }
}

/// The [`meaning`] of each kind among `rules`.
pub(crate) fn meanings<'a>(rules: impl Iterator<Item = &'a Rule>, size: usize) -> HashSet<String> {
    rules.map(|rule| meaning(rule, size)).collect()
}

/// The [`meaning`], after words that stand for the sample in a picture's key.
pub(crate) fn with_look(rule: &Rule, size: usize) -> String {
    let meaning = meaning(rule, size);
    match (sign(rule, size), rule.numbers()) {
        (Some(Sign::Line(hue, _) | Sign::Circles(hue, _) | Sign::Diamonds(hue)), _) => {
            format!("{hue} line: {meaning}")
        }
        (Some(Sign::WhiteDot | Sign::BlackDot), [number]) => {
            format!("Dot marked {number}: {meaning}")
        }
        _ => meaning,
    }
}
