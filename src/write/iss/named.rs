//! The rules that ISS has a name for.

use std::collections::HashSet;

use super::Writer;
use super::arguments::name_argument;
use crate::grid::Cell;
use crate::puzzle::Rule;
use crate::puzzle::dialect::{self, IssForm};
use crate::puzzle::rules::Side;
use crate::write::restate;
use crate::write::words::joined;

/// ISS refuses a `SumLine` with a larger total.
const MAX_LINE_SUM: i32 = 30;

impl Writer<'_> {
    /// What tells an outside clue from those in other places.
    pub fn place(self, rule: &Rule) -> Option<String> {
        let place = match (rule.name(), line_name(rule)) {
            ("little-killer", _) => {
                self.list(&[*rule.cells().iter().min()?, *rule.cells().iter().max()?])
            }
            ("sandwich", line) => line?.0,
            (_, line) => line.map(|(line, side)| format!("{line} {}", side as u8))?,
        };
        Some(format!("{} {place}", rule.name()))
    }

    /// The item that states `rule`, if ISS has one that means just the same.
    pub fn named_item(self, rule: &Rule, given_name: &str) -> Option<String> {
        let (shape, numbers, cells) = (self.shape, rule.numbers(), rule.cells());
        if !self.means_the_same(rule) {
            return None;
        }
        match rule.name() {
            "equal-sums" => return Some(format!("EqualSum{}", self.broken_list(&rule.segments()))),
            "sum-loop" => return Some(format!("SumLine~{}{}~LOOP", numbers[0], self.list(cells))),
            "look-and-say" => {
                return Some(format!("LookAndSay~{}{}", joined(numbers, ""), self.list(cells)));
            }
            _ => {}
        }
        let (name, form) = restate::naming(rule)?.iss?;
        let arguments = match (form, numbers) {
            (IssForm::Nothing | IssForm::Cells | IssForm::Set | IssForm::Edges, []) => {
                self.list(cells)
            }
            (IssForm::Numbered, []) => format!("~0{}", self.list(cells)),
            (IssForm::Numbered, [number @ (1..)]) => format!("~{number}{}", self.list(cells)),
            (IssForm::Pill, &[length @ (2 | 3)]) if is_pill(&cells[..length as usize]) => {
                format!("~{length}{}", self.list(cells))
            }
            (IssForm::Diagonal, [total @ (1..)]) => {
                // ISS knows the long diagonal only by its upper end.
                let ends = [*cells.iter().min()?, *cells.iter().max()?];
                let names_it = |&&(end, other): &&(Cell, Cell)| {
                    dialect::iss_diagonal(shape, end).is_some_and(|own| own.last() == Some(&other))
                };
                let (end, _) = *[(ends[0], ends[1]), (ends[1], ends[0])].iter().find(names_it)?;
                format!("~{total}{}", self.list(&[end]))
            }
            (IssForm::Digits, [_, ..]) => format!("~{}{}", joined(numbers, "_"), self.list(cells)),
            (IssForm::Relation, _) => {
                let allows =
                    |a, b| numbers.chunks(2).any(|pair| pair == [shape.value(a), shape.value(b)]);
                format!("~{}{}{}", self.key(&allows), name_argument(given_name), self.list(cells))
            }
            (IssForm::Across, [total]) => format!("~{total}~{}", line_name(rule)?.0),
            (IssForm::Ends, [clue @ (1..)]) => match line_name(rule)? {
                (line, Side::Left | Side::Top) => format!("~{line}~{clue}~"),
                (line, _) => format!("~{line}~~{clue}"),
            },
            _ => return None,
        };
        Some(format!("{name}{arguments}"))
    }

    /// Whether ISS takes the arguments of `rule` under its name there, and understands them as we do.
    fn means_the_same(self, rule: &Rule) -> bool {
        let shape = self.shape;
        let (numbers, cells) = (rule.numbers(), rule.cells());
        let needs_houses = cells.is_empty()
            || matches!(rule.name(), "row-indexer" | "column-indexer" | "little-killer");
        let is_from_one = shape.lowest_value() == 1;
        let is_in_grid = !cells.iter().any(|&cell| shape.is_extra(cell));
        match rule.name() {
            "whisper" | "pairs" => true,
            // ISS takes these only on a grid with houses.
            _ if needs_houses && !shape.plan().has_lines => false,
            // With digits from 0, ISS misses some ways to make a small total.
            "lunchbox" | "sandwich" if !is_from_one => false,
            "anti-taxicab" => is_from_one,
            _ if HashSet::<&Cell>::from_iter(cells).len() < cells.len() => false,
            "entropic" | "global-entropy" | "global-mod" | "dutch-flatmates" => {
                shape.digit_count() == 9 && is_from_one
            }
            "sum-line" | "sum-loop" => (1..=MAX_LINE_SUM).contains(&numbers[0]),
            "look-and-say" => numbers.iter().all(|number| (0..=9).contains(number)),
            "region-sum" => self.has_regions_in_iss() && is_in_grid,
            // ISS would pair the cells that it draws side by side.
            "white-dot" | "black-dot" | "x" | "v" | "greater" | "pill-arrow" => is_in_grid,
            // These read a digit as a place, which 0 makes doubtful.
            "row-indexer" | "column-indexer" => is_from_one && is_in_grid,
            "windoku" | "disjoint-groups" => shape.is_single_grid(),
            "between" => cells.len() > 2,
            "quadruple" => numbers.len() <= cells.len(),
            "skyscraper" => numbers[0] as usize <= shape.house_length(),
            "all-pairs" => {
                let (pairs, _) = numbers.as_chunks();
                pairs.iter().all(|&[a, b]| pairs.contains(&[b, a]))
            }
            _ => true,
        }
    }
}

/// Whether ISS can read `cells` as a number: each is one step right, down or both from the last.
fn is_pill(cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| {
        let (from, to) = (dialect::point(pair[0]), dialect::point(pair[1]));
        matches!((to.0 - from.0, to.1 - from.1), (0 | 1, 0 | 1))
    })
}

/// The row or column of an outside clue, such as `R3`, and its side.
fn line_name(rule: &Rule) -> Option<(String, Side)> {
    let line = rule.line()?;
    let axis = if matches!(line.side, Side::Left | Side::Right) { 'R' } else { 'C' };
    Some((format!("{axis}{}", line.index + 1), line.side))
}
