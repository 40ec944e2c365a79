//! A rule that ISS has no name for, as the constraints that it compiles to.

use super::arguments::{name_argument, prefix};
use super::general::{all_of, group};
use super::{Items, Writer};
use crate::grid::{Cell, Digit, DigitSet, Grid, HouseKind, Marks};
use crate::model::{Automaton, Constraint};
use crate::puzzle::dialect::MAX_SIZE;
use crate::puzzle::dialect::nfa::Nfa;
use crate::puzzle::{Puzzle, Rule};
use crate::write::restate;
use crate::write::words::joined;

/// ISS refuses a sum with a larger coefficient, of either sign.
const MAX_WEIGHT: i32 = 100;

impl Writer<'_> {
    /// The items that state what `rule` compiles to. What it says of single cells goes into `marks`.
    pub fn compiled(self, rule: &Rule, name: &str, marks: &mut Marks) -> Items {
        let alone = |rule: Option<&Rule>| {
            let regions = self.puzzle.rules().iter().filter(|rule| rule.grid_size().is_some());
            let rules =
                self.puzzle.rules().enforcing(&Vec::from_iter(regions.chain(rule).cloned()));
            Puzzle::from(Grid::empty(self.shape)).with_rules(rules).expect("it is their shape")
        };
        let (bare, ruled) = (alone(None), alone(Some(rule)));
        let model = ruled.model();
        let houses = model.houses().iter().filter(|house| {
            !matches!(
                house.kind(),
                HouseKind::Row | HouseKind::Column | HouseKind::Box | HouseKind::Region
            )
        });
        let sets =
            model.distinct_sets().iter().filter(|set| !bare.model().distinct_sets().contains(set));
        let sets = houses.map(|&house| model.cells_of(house)).chain(sets.map(Vec::as_slice));
        let mut items = Vec::from_iter(sets.map(|set| format!("AllDifferent{}", self.list(set))));
        for constraint in model.constraints() {
            if let &Constraint::Allowed { cell, digits } = constraint {
                *marks.at_mut(cell) = marks[cell] & digits;
            } else {
                let item = self.constraint(constraint, name);
                items.push(item.ok_or_else(|| restate::cannot_hold("iss", rule.name()))?);
            }
        }
        items.retain(|item| !item.is_empty());
        Ok(items)
    }

    /// The item for `constraint`, if ISS has one. It is empty if there is nothing to say.
    fn constraint(self, constraint: &Constraint, name: &str) -> Option<String> {
        let line =
            |ends: &[Cell; 2], inner: &[Cell]| self.list(&[&ends[..1], inner, &ends[1..]].concat());
        Some(match constraint {
            Constraint::Allowed { digits, .. } if digits.is_empty() => group("Or", Vec::new()),
            &Constraint::Allowed { cell, digits } => self.given(cell, digits),
            Constraint::Run { .. } => String::new(),
            Constraint::Pair { cells, partners } => {
                let key = self.key(&|a, b| partners[a.index()].contains(b));
                format!("Pair~{key}{}{}", name_argument(name), self.list(cells))
            }
            Constraint::Sum { terms, total } if terms.iter().any(|it| it.1.abs() > MAX_WEIGHT) => {
                return self.heavy_sum(terms, *total, name);
            }
            Constraint::Sum { terms, total } => {
                let (cells, weights): (Vec<_>, Vec<_>) = terms.iter().copied().unzip();
                format!("Sum~{total}_=_{}{}", joined(weights, "_"), self.list(&cells))
            }
            Constraint::Contains { cells, digits } if digits.len() > cells.len() => {
                group("Or", Vec::new())
            }
            Constraint::Contains { cells, digits } => {
                format!(
                    "ContainAtLeast~{}{}",
                    self.values(digits.iter().copied()),
                    self.list(cells)
                )
            }
            Constraint::Between { ends, inner } => format!("Between{}", line(ends, inner)),
            // In ISS the ends always differ, so equal ones are a case of their own.
            Constraint::Lockout { ends, inner, gap: 0 } => {
                let differ = inner
                    .iter()
                    .map(|&cell| format!("AllDifferent{}", self.list(&[ends[0], cell])));
                let equal = differ.chain([format!("SameValues~2{}", self.list(ends))]).collect();
                group("Or", vec![format!("Lockout~1{}", line(ends, inner)), all_of(equal)])
            }
            Constraint::Lockout { ends, inner, gap } => {
                format!("Lockout~{gap}{}", line(ends, inner))
            }
            Constraint::Automaton { automaton, line } => {
                let segments = line
                    .split(Option::is_none)
                    .map(|it| Vec::from_iter(it.iter().flatten().copied()));
                let segments = Vec::from_iter(segments);
                return self.automaton(
                    &self.nfa_of(automaton),
                    name,
                    &Vec::from_iter(segments.iter().map(Vec::as_slice)),
                );
            }
            Constraint::AnyOf { branches } => {
                let branch = |constraints: &Vec<Constraint>| {
                    let item = |it: &Constraint| {
                        self.constraint(it, name)
                            .filter(|_| !matches!(it, Constraint::Connected { .. }))
                    };
                    let mut items = constraints.iter().map(item).collect::<Option<Vec<_>>>()?;
                    items.retain(|item| !item.is_empty());
                    Some(all_of(items))
                };
                group("Or", branches.iter().map(branch).collect::<Option<_>>()?)
            }
            Constraint::Connected { cells, digits, size } => {
                return self.connected(cells, *digits, *size);
            }
            Constraint::Sandwich { line, total } => {
                return self.sandwich(line, *total as i32, name);
            }
            Constraint::XSum { .. } | Constraint::Skyscraper { .. } => return None,
        })
    }

    /// A sum with weights that ISS refuses, as an automaton that keeps the total so far.
    fn heavy_sum(self, terms: &[(Cell, i32)], total: i32, name: &str) -> Option<String> {
        let step = |&(at, sum): &(usize, i32), digit: Option<Digit>| {
            Some((at + 1, sum + terms.get(at)?.1 * self.shape.value(digit?)))
        };
        let accepts = |&state: &(usize, i32)| state == (terms.len(), total);
        let automaton =
            Automaton::explore(self.shape.digits(), terms.len(), [(0, 0)], step, accepts).ok()?;
        self.automaton(
            &self.nfa_of(&automaton),
            name,
            &[&Vec::from_iter(terms.iter().map(|term| term.0))],
        )
    }

    /// A sandwich, as an automaton that counts the crusts and adds up what lies between them.
    fn sandwich(self, line: &[Cell], total: i32, name: &str) -> Option<String> {
        let crusts = [self.shape.lowest_value(), self.shape.highest_value()];
        let step = |&(seen, sum): &(u8, i32), digit: Option<Digit>| {
            let next = match self.shape.value(digit?) {
                value if crusts.contains(&value) => (seen + 1, sum),
                value if seen == 1 => (seen, sum + value),
                _ => (seen, sum),
            };
            (next.0 < 2 && next.1 <= total || next == (2, total)).then_some(next)
        };
        let accepts = |&(seen, _): &(u8, i32)| seen == 2;
        let automaton =
            Automaton::explore(self.shape.digits(), line.len(), [(0, 0)], step, accepts);
        self.automaton(&self.nfa_of(&automaton.ok()?), name, &[line])
    }

    /// ISS has a patch only in the whole grid, or in a whole block of extra cells.
    fn connected(self, cells: &[Cell], digits: DigitSet, size: Option<usize>) -> Option<String> {
        let extras = &self.shape.plan().extras;
        let is_it =
            |&block: &usize| extras[block].1 <= MAX_SIZE && self.shape.extra_block(block) == cells;
        let group = match (0..extras.len()).find(is_it) {
            Some(block) => format!("V{}", prefix(block)),
            None if self.shape.grid_cells().eq(cells.iter().copied()) => String::new(),
            None => return None,
        };
        let size = size.map_or(String::new(), |size| format!("~{size}"));
        Some(format!("ConnectedValues~{group}~{}{size}", self.values(digits)))
    }

    fn nfa_of(self, automaton: &Automaton) -> Nfa {
        let mut nfa = Nfa { starts: (0..automaton.start_count).collect(), ..Nfa::default() };
        for (number, state) in automaton.states.iter().enumerate() {
            nfa.accepting.extend(state.is_accepting.then_some(number));
            for (symbol, digit) in
                self.shape.digits().into_iter().map(Some).chain([None]).enumerate()
            {
                nfa.moves.extend(state.next(digit).map(|next| (number, symbol, next)));
            }
        }
        nfa
    }
}
