//! The fog of f-puzzles, as SudokuPad shows it.

use super::Draft;
use super::presentation::cell_names;
use crate::grid::Cell;
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};

/// Adds the rule for the fog in `members`, and returns the rest of them. Fog that lifts by triggers
/// of its own, or that leaves no cell lit, is left among them.
pub(super) fn take(draft: &mut Draft, members: Members) -> Result<Members, FieldFault> {
    fn label(cage: &Value) -> Option<&str> {
        cage.get(&["value"])?.as_str().filter(|it| matches!(*it, "FOW" | "FOGLIGHT"))
    }
    let listed = |key: &str| members.get(key).map_or(&[][..], Value::elements);
    let lamps = |key: &str, own: &str| {
        let cages = listed("cage").iter().filter(|cage| label(cage) == Some(own));
        let names = listed(key).iter().filter_map(Value::as_str).chain(cages.flat_map(cell_names));
        Vec::from_iter(names.filter_map(|name| Cell::parse(&name.to_lowercase())))
    };
    let (wide, narrow) = (lamps("fogofwar", "FOW"), lamps("foglight", "FOGLIGHT"));
    let is_lit =
        |&cell: &Cell| narrow.contains(&cell) || wide.iter().any(|&lamp| lamp.touches(cell));
    let lit = Vec::from_iter(draft.shape().cells().filter(is_lit));
    if lit.is_empty() || members.contains_key("triggereffect") {
        return Ok(members);
    }
    draft.add("fog", &[], &lit)?;
    let rest = members.into_iter().filter_map(|(key, value)| match (key.as_str(), value) {
        ("fogofwar" | "foglight", _) => None,
        ("cage", Value::Array(mut cages)) => {
            cages.retain(|cage| label(cage).is_none());
            Some((key, Value::Array(cages)))
        }
        (_, value) => Some((key, value)),
    });
    Ok(rest.collect())
}
