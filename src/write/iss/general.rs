//! Any rule as items, and the general forms that ISS shares with us.

use super::arguments::name_argument;
use super::{Items, Writer};
use crate::grid::{Cell, Marks};
use crate::puzzle::Rule;
use crate::puzzle::dialect::nfa::Nfa;
use crate::puzzle::dialect::{self, packing};
use crate::puzzle::rules::Machine;
use crate::write::restate::{self, holds_within};

/// The rules whose items mean the same wherever ISS moves them to.
const MOVABLE: [&str; 12] = [
    "any-of",
    "all-of",
    "custom",
    "automaton",
    "regex",
    "table",
    "candidates",
    "pairs",
    "all-pairs",
    "sum",
    "different",
    "product",
];

/// The item that begins with `head` and holds `items`.
pub(super) fn group(head: &str, items: Vec<String>) -> String {
    [&[head.to_owned()], &items[..], &["End".to_owned()]].concat().join(".")
}

/// One item that says as much as `items` do.
pub(super) fn all_of(mut items: Vec<String>) -> String {
    if items.len() == 1 { items.remove(0) } else { group("And", items) }
}

impl Writer<'_> {
    /// The items that state `rule` within an `Or` or the like. Tables and automata get `name`.
    pub fn items(self, rule: &Rule, name: &str) -> Items {
        let mut marks = Marks::full(self.shape);
        let mut items = self.items_and_marks(rule, name, &mut marks)?;
        // ISS takes these only for the puzzle as a whole.
        if items.iter().any(|item| item.starts_with("ConnectedValues")) {
            return Err(restate::cannot_hold("iss", "nested connected"));
        }
        if marks.sets().iter().any(|digits| digits.is_empty()) {
            return Ok(vec![group("Or", Vec::new())]);
        }
        items.extend(Some(self.givens(&marks)).filter(|givens| !givens.is_empty()));
        Ok(items)
    }

    /// The items that state `rule`. What it says of single cells goes into `marks`.
    pub fn items_and_marks(self, rule: &Rule, name: &str, marks: &mut Marks) -> Items {
        let rule = &restate::with_usual_numbers(rule, self.shape);
        let item = match (rule.name(), rule.pattern(), rule.machine()) {
            ("any-of", ..) => {
                let branches = rule.inner().iter().map(|inner| self.items(inner, name).map(all_of));
                Some(group("Or", branches.collect::<Result<_, _>>()?))
            }
            ("all-of" | "repeat" | "custom", ..) => return self.parts(rule, name, marks),
            // A pattern can have no name, and ISS has no numbers in angle brackets.
            (_, Some(pattern), _) if name.is_empty() && !pattern.contains('<') => {
                let pattern =
                    packing::to_url_base_64(packing::bits_of(pattern.as_bytes()).collect());
                Some(format!("Regex~{pattern}{}", self.list(rule.cells())))
            }
            (.., Some(machine)) => self.automaton(&self.nfa(machine), name, &rule.segments()),
            _ => self.named_item(rule, name),
        };
        item.map_or_else(|| self.compiled(rule, name, marks), |item| Ok(vec![item]))
    }

    /// The items of a rule that holds when all the rules within it do.
    fn parts(self, rule: &Rule, name: &str, marks: &mut Marks) -> Items {
        let name = rule.label().map_or(name, |label| &label.name);
        let copies = rule.copies(self.shape);
        let is_fixed = |rule: &Rule| !MOVABLE.contains(&rule.name());
        let is_movable = rule.name() == "repeat" && !holds_within(rule, &is_fixed);
        if let Some((first, head)) = is_movable.then(|| self.replicate(&copies)).flatten() {
            return Ok(vec![group(&head, self.items(first, name)?)]);
        }
        let mut items = Vec::new();
        for copy in copies.iter() {
            let own = self.items_and_marks(copy, name, marks)?;
            // Left outermost, a clue would take the place of another.
            items.extend(if self.place(copy).is_some() { vec![group("And", own)] } else { own });
        }
        Ok(items)
    }

    /// The first of `copies`, and the `Replicate` that makes them all from it. ISS moves no copy
    /// between the grid and the extra cells, or between two blocks of them.
    fn replicate(self, copies: &[Rule]) -> Option<(&Rule, String)> {
        let first = copies.iter().min_by_key(|copy| copy.cells().first())?;
        let origin = *first.cells().first()?;
        let area = dialect::iss_area(self.shape, origin);
        let start = area.binary_search(&origin).ok()?;
        let mut bits = vec![false; area.len()];
        for copy in copies {
            let places = copy.cells().iter().map(|cell| area.binary_search(cell).ok());
            bits[places.collect::<Option<Vec<_>>>()?[0] - start] = true;
        }
        let is_in_rows = self.shape.plan().extras.iter().all(|block| block.1 <= dialect::MAX_SIZE);
        is_in_rows.then(|| {
            (first, format!("Replicate~{}{}", packing::set_key(&bits), self.list(&[origin])))
        })
    }

    fn nfa(self, machine: &Machine) -> Nfa {
        let values = self.shape.digits().into_iter().map(|digit| Some(self.shape.value(digit)));
        let (symbols, states) = (Vec::from_iter(values.chain([None])), 0..machine.state_count());
        let mut nfa = Nfa { starts: machine.starts().to_vec(), ..Nfa::default() };
        for state in states {
            nfa.accepting.extend(machine.accepts(state).then_some(state));
            for (symbol, &value) in symbols.iter().enumerate() {
                nfa.moves.extend(machine.next(state, value).map(|next| (state, symbol, next)));
            }
        }
        nfa
    }

    /// The `NFA` item, unless the automaton is too large for one.
    pub fn automaton(self, nfa: &Nfa, name: &str, segments: &[&[Cell]]) -> Option<String> {
        Some(format!("NFA~{}{}{}", nfa.encode()?, name_argument(name), self.broken_list(segments)))
    }
}
