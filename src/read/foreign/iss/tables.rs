//! The items that spell out what they allow: a table of pairs, a pattern or an automaton.

use std::collections::HashSet;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::Draft;
use super::arguments::{cells, named_lines};
use crate::grid::Cell;
use crate::puzzle::dialect::nfa::Nfa;
use crate::puzzle::dialect::packing;
use crate::puzzle::rules::Machine;
use crate::puzzle::{Rule, RuleError};
use crate::read::error::FieldFault;

/// Adds the pairs that the bits of `key` allow, on each of the lines that `arguments` list. An
/// empty argument or a name starts a line.
pub(super) fn add_relation(
    draft: &mut Draft,
    rule: &str,
    key: &str,
    arguments: &[&str],
) -> Result<(), FieldFault> {
    let (size, lowest) = (draft.shape().digit_count(), draft.shape().lowest_value());
    let set = packing::set_of_key(key).ok_or_else(|| draft.expected("a key in base 64", key))?;
    let set = set.into_iter().filter(|&pair| pair < size * size);
    let pairs = Vec::from_iter(
        set.flat_map(|pair| [pair / size, pair % size].map(|at| lowest + at as i32)),
    );
    let allowed = HashSet::<&[i32]>::from_iter(pairs.chunks(2));
    if rule == "all-pairs" && !allowed.iter().all(|it| allowed.contains(&[it[1], it[0]][..])) {
        return Err(draft.fault("a relation on all pairs must allow each pair both ways round"));
    }
    let listed = Vec::from_iter(pairs.chunks(2).map(|pair| format!("{}-{}", pair[0], pair[1])));
    let which = if rule == "pairs" {
        "Each digit on such a line and the next"
    } else {
        "Any two digits on such a line"
    };
    let wording = format!("{which} make one of the pairs {}.", listed.join(", "));
    for (name, line) in named_lines(arguments) {
        match &cells(draft, line)?[..] {
            [] | [_] => {}
            line if rule == "all-pairs" && HashSet::<&Cell>::from_iter(line).len() < line.len() => {
                return Err(draft.fault("a cell is named twice on one line; name each cell once"));
            }
            _ if pairs.is_empty() => draft.forbid(),
            line => draft.push(with_name(&name, &wording, Rule::new(rule, &pairs, line)))?,
        }
    }
    Ok(())
}

/// Adds the pattern that `encoded` holds, on each of the lines that `arguments` list.
pub(super) fn add_regex(
    draft: &mut Draft,
    encoded: &str,
    arguments: &[&str],
) -> Result<(), FieldFault> {
    let bytes = match encoded.contains('%') {
        true => Some(percent_decode_str(encoded).collect()),
        false => packing::from_url_base_64(encoded),
    };
    let pattern = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
    let pattern = pattern.ok_or_else(|| draft.expected("a pattern in base 64", encoded))?;
    let pattern = String::from_iter(pattern.split_whitespace());
    let mut lines = arguments.split(|argument| argument.is_empty()).filter(|line| !line.is_empty());
    lines.try_for_each(|line| draft.push(Rule::regex(&pattern, &cells(draft, line)?)))
}

/// Adds the automaton that `key` holds, on each of the lines that `arguments` list.
pub(super) fn add_automaton(
    draft: &mut Draft,
    key: &str,
    arguments: &[&str],
) -> Result<(), FieldFault> {
    let nfa = Nfa::decode(key)
        .ok_or_else(|| draft.fault("NFA: the automaton is damaged or cut short"))?;
    let (size, lowest) = (draft.shape().digit_count(), draft.shape().lowest_value());
    let can_accept = !nfa.starts.is_empty() && !nfa.accepting.is_empty();
    // The symbol after the digits is a break, and any later one is never read.
    let moves = nfa.moves.into_iter().filter(|&(_, symbol, _)| symbol <= size);
    let moves = moves
        .map(|(from, symbol, to)| (from, (symbol < size).then_some(lowest + symbol as i32), to));
    let machine = can_accept.then(|| Machine::new(nfa.starts, nfa.accepting, moves)).transpose();
    let machine = machine.map_err(|cause| draft.fault(format!("NFA: {cause}")))?.map(Arc::new);
    let wording = "The digits along each such line are accepted by its automaton.";
    for (name, line) in named_lines(arguments) {
        let segments = line.split(|&argument| argument == "-");
        let segments = segments.map(|segment| Ok(cells(draft, segment)?.into_vec()));
        let segments: Vec<_> = segments.collect::<Result<_, FieldFault>>()?;
        match &machine {
            Some(machine) => draft.push(with_name(
                &name,
                wording,
                Rule::automaton(Arc::clone(machine), &segments),
            ))?,
            None => draft.forbid(),
        }
    }
    Ok(())
}

/// `rule` under the setter's name for it, if there is one. ISS draws a line, and has no wording.
fn with_name(name: &str, wording: &str, rule: Result<Rule, RuleError>) -> Result<Rule, RuleError> {
    let rule = rule?;
    let look = if rule.cells().len() > 1 { "line" } else { "words" };
    if name.is_empty() { Ok(rule) } else { Rule::custom(name, wording, look, rule) }
}
