//! Tells puzzles from the saved games and solutions that stand beside them.
//!
//! A name alone never drops a grid, since `current` or `saved` can hold a puzzle of its own. The
//! grid must also fit a puzzle that was found.

use crate::grid::Grid;
use crate::read::heading::Heading;
use crate::read::value::{Members, Value};
use crate::read::{Parsed, content};

/// A record in a JSON value.
pub(super) struct Found {
    pub entry: Parsed,
    /// The givens outlast a refusal of the rules, so that the puzzle's states are still recognised.
    givens: Option<Grid>,
    /// Whether a name on the path to the record calls it a state or a solution.
    pub is_named_state: bool,
}

impl From<Parsed> for Found {
    fn from(entry: Parsed) -> Self {
        let givens = entry.as_ref().ok().map(|record| record.puzzle.givens().clone());
        Self { entry, givens, is_named_state: false }
    }
}

impl Found {
    /// The givens, unless the record could be a state.
    pub fn puzzle(&self) -> Option<&Grid> {
        if self.is_named_state { None } else { self.givens.as_ref() }
    }
}

/// Whether a field of this name could hold a game under way, or its end.
pub(super) fn names_state(name: &str) -> bool {
    const STATE: &str = "current progress state save user player entries history undo working \
        attempt complete final finished";
    let name = name.to_ascii_lowercase();
    let mentions = |words: &str| words.split(' ').any(|word| name.contains(word));
    mentions(STATE) && !mentions("initial start original given")
}

/// Whether `object` says of itself that it is a state or a solution, as by `"type": "solution"`.
pub(super) fn is_labelled_state(object: &Members) -> bool {
    let label = |key: &str| object.get(key).and_then(Value::as_str).unwrap_or_default();
    let is_state = |text| Heading::of(text) == Heading::Solution || names_state(text);
    ["type", "kind", "role"].into_iter().map(label).any(is_state)
        || ["label", "name", "title"].iter().any(|key| label(key).eq_ignore_ascii_case("solution"))
}

/// Whether `value` is a message of a chat, and if so whether it is the model's.
pub(super) fn is_reply(value: &Value) -> Option<bool> {
    let speaker = value.get(&["role", "from"])?.as_str()?;
    value
        .get(&["content", "value", "parts"])
        .map(|_| matches!(speaker, "assistant" | "gpt" | "model"))
}

/// Drops each named state of a puzzle that is in `found`, or is the one `before` them.
pub(super) fn drop_named(found: &mut Vec<Found>, before: Option<&Grid>) {
    if !found.iter().any(|one| one.is_named_state) {
        return;
    }
    let puzzles: Vec<_> = found.iter().filter_map(Found::puzzle).chain(before).cloned().collect();
    let is_state = |grid: &Grid| puzzles.iter().any(|puzzle| is_state_of(grid, puzzle));
    found.retain(|one| !(one.is_named_state && one.givens.as_ref().is_some_and(is_state)));
}

/// A state has all the givens, or else the player's digits alone.
fn is_state_of(state: &Grid, puzzle: &Grid) -> bool {
    content::keeps(state, puzzle)
        || state.shape() == puzzle.shape()
            && puzzle.filled().all(|given| state[given.cell].is_none())
}

/// Drops each grid that only adds digits to another, whatever its name.
pub(super) fn drop_later(found: &mut Vec<Found>) {
    let grids: Vec<_> = found.iter().filter_map(|one| one.givens.clone()).collect();
    let is_later = |later: &Grid| {
        grids.iter().any(|earlier| earlier != later && content::keeps(later, earlier))
    };
    found.retain(|one| !one.givens.as_ref().is_some_and(is_later));
}
