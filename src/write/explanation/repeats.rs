//! Finds the stretches of a tree that the text has told before, so that it can cite them.
//!
//! Two lines match if they draw the same fact from the same facts. What justified the earlier one
//! then justifies the later, even in a later step, as steps only ever take candidates away. A
//! stretch is cut down to its last line, so no later line may depend on any of its others. Lines
//! keep their numbers, which are also those of the JSON.

use std::collections::HashMap;

use super::line::ArgumentLine;
use super::tree::reference;
use crate::base::sort::ColdSort;
use crate::write::words::{and_list, in_order};

/// The fewest lines that are worth a citation, within a step and from an earlier one.
const FEWEST_NEAR: usize = 3;
const FEWEST_FAR: usize = 5;

/// How many of the latest places that have a line are tried as the start of a stretch.
const MOST_TRIED: usize = 16;

/// What a line says, and what the lines that it cites say.
#[derive(Clone, PartialEq, Eq, Hash)]
struct LineKey {
    statement: String,
    grounds: Vec<String>,
}

/// A line that the text has in full.
struct ToldLine {
    step: usize,
    position: usize,
    depth: usize,
    key: LineKey,
}

/// The lines of the trees so far.
#[derive(Default)]
pub(super) struct ToldLines {
    lines: Vec<ToldLine>,
    places: HashMap<LineKey, Vec<usize>>,
}

impl ToldLines {
    /// The lines to print of the tree of step number `step`, each with its position in `lines`.
    pub fn abridge(&mut self, step: usize, lines: Vec<ArgumentLine>) -> Vec<(usize, ArgumentLine)> {
        let tree = KeyedTree::new(&lines);
        let mut kept = vec![None; lines.len()];
        let mut start = 0;
        while start < lines.len() {
            if let Some((place, length)) = self.longest_repeat(step, &tree, start) {
                let citation = self.citation(step, place, &lines[start..start + length], start);
                kept[start + length - 1] = Some(citation);
                start += length;
            } else {
                let (depth, key) = (lines[start].depth, tree.keys[start].clone());
                self.places.entry(key.clone()).or_default().push(self.lines.len());
                self.lines.push(ToldLine { step, position: start, depth, key });
                kept[start] = Some(lines[start].reason.clone());
                start += 1;
            }
        }
        let with_reason = |(position, (line, reason)): (_, (_, Option<_>))| {
            Some((position, ArgumentLine { reason: reason?, ..line }))
        };
        lines.into_iter().zip(kept).enumerate().filter_map(with_reason).collect()
    }

    /// Where the stretch from `start` was told, and its length.
    fn longest_repeat(
        &self,
        step: usize,
        tree: &KeyedTree,
        start: usize,
    ) -> Option<(usize, usize)> {
        let places = self.places.get(&tree.keys[start])?;
        let repeats =
            places[places.len().saturating_sub(MOST_TRIED)..].iter().filter_map(|&place| {
                let first = &self.lines[place];
                let matches = |&(offset, told): &(usize, &ToldLine)| {
                    (told.step, told.position) == (first.step, first.position + offset)
                        && tree.keys.get(start + offset) == Some(&told.key)
                        && told.depth + tree.lines[start].depth
                            == tree.lines[start + offset].depth + first.depth
                };
                let matched = self.lines[place..].iter().enumerate().take_while(matches).count();
                let fewest = if first.step == step { FEWEST_NEAR } else { FEWEST_FAR };
                Some((place, (fewest..=matched).rfind(|&length| tree.can_fold(start, length))?))
            });
        repeats.max_by_key(|&(_, length)| length)
    }

    /// `as in #2 to #6 of step 23, from #1`, for a `stretch` whose first line is at `start`.
    fn citation(
        &self,
        step: usize,
        place: usize,
        stretch: &[ArgumentLine],
        start: usize,
    ) -> String {
        let (first, last) = (&self.lines[place], &self.lines[place + stretch.len() - 1]);
        let mut text =
            format!("as in {} to {}", reference(first.position), reference(last.position));
        if first.step != step {
            text += &format!(" of step {}", first.step);
        }
        let cited = stretch.iter().flat_map(|line| &line.parents);
        let grounds = in_order(cited.copied().filter(|&line| line < start));
        if !grounds.is_empty() {
            text += &format!(", from {}", and_list(grounds.into_iter().map(reference)));
        }
        text
    }
}

/// The tree that is being told.
struct KeyedTree<'a> {
    lines: &'a [ArgumentLine],
    keys: Vec<LineKey>,
    /// For each line, the last that cites it.
    last_use: Vec<usize>,
}

impl<'a> KeyedTree<'a> {
    fn new(lines: &'a [ArgumentLine]) -> Self {
        let (mut keys, mut last_use) = (Vec::new(), vec![0; lines.len()]);
        for (position, line) in lines.iter().enumerate() {
            // A ground is the same whether it was supposed or proved.
            let fact = |&parent: &usize| {
                let statement = &lines[parent].statement;
                statement.trim_start_matches("Suppose ").trim_start_matches("So ").to_owned()
            };
            let mut grounds: Vec<_> = line.parents.iter().map(fact).collect();
            grounds.cold_sort();
            keys.push(LineKey { statement: line.statement.clone(), grounds });
            line.parents.iter().for_each(|&parent| last_use[parent] = position);
        }
        Self { lines, keys, last_use }
    }

    /// Whether a stretch can give way to its last line: it holds whole branches or none, and
    /// nothing after it needs more than that line.
    fn can_fold(&self, start: usize, length: usize) -> bool {
        let (last, stretch) = (start + length - 1, &self.lines[start..start + length]);
        let depth = self.lines[last].depth;
        let outer_depth = |line: &ArgumentLine| line.depth - usize::from(line.is_assumed);
        let is_in_force = |&parent: &usize| parent >= start || self.lines[parent].depth <= depth;
        outer_depth(&stretch[0]) == depth
            && stretch.iter().all(|line| outer_depth(line) >= depth)
            && stretch.iter().flat_map(|line| &line.parents).all(is_in_force)
            && self.last_use[start..last].iter().all(|&user| user <= last)
    }
}
