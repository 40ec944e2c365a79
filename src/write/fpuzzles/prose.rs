//! The rules of a link in words: the setter's own, and then each kind that those do not cover.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::kept::Kept;
use crate::grid::{HouseKind, Symbols};
use crate::puzzle::dialect::wording::{self, EXCEPTIONS, JIGSAW_RULES, USUAL_RULES};
use crate::puzzle::record::Extras;
use crate::puzzle::rules::look::{Sign, Surround, Texture};
use crate::puzzle::{Puzzle, Rule};
use crate::write::drawing::Illustration;
use crate::write::restate;

/// A rule as the link shows it.
pub(super) struct Shown {
    pub rule: Rule,
    /// Whether its sign says on which cells it holds.
    pub is_clear: bool,
    /// Whether it has a colour that the setter chose, which we cannot name.
    pub is_restyled: bool,
}

/// What a player tells one sign from another by. SudokuPad has no textures.
type Appearance = (Sign, Option<i32>);

fn appearance(rule: &Rule, size: usize) -> Option<Appearance> {
    Some(match wording::sign(rule, size)? {
        sign @ (Sign::WhiteDot | Sign::BlackDot | Sign::Arrow) => {
            (sign, rule.numbers().first().copied())
        }
        Sign::Line(hue, _) => (Sign::Line(hue, Texture::Solid), None),
        Sign::Cage(_) => (Sign::Cage(Texture::Dashed), None),
        Sign::Clue(_) => (Sign::Clue(Surround::Nothing), None),
        Sign::Twins => (Sign::Shading, None),
        sign => (sign, None),
    })
}

/// The rules that a picture's key would spell out, and any disjoint groups that go as shading.
pub(super) fn unclear_rules(puzzle: &Puzzle) -> HashSet<Rule> {
    if puzzle.rules().is_empty() {
        return HashSet::new();
    }
    let (shape, model) = (puzzle.shape(), puzzle.model());
    let unclear = Illustration::of(puzzle, &Symbols::NUMBERS).unclear;
    let groups = model.houses().iter().filter(|house| house.kind() == HouseKind::DisjointGroup);
    let groups = groups.map(|&house| restate::rule("different", &[], model.cells_of(house)));
    unclear.iter().map(|rule| restate::with_usual_numbers(rule, shape)).chain(groups).collect()
}

/// The setter's words, the unread parts that have no key to go under, and then our own sentences.
pub(super) fn lines(puzzle: &Puzzle, shown: &[Shown], extras: &Extras, kept: &Kept) -> Vec<String> {
    let usual = if puzzle.rules().iter().any(|rule| rule.grid_size().is_some()) {
        JIGSAW_RULES
    } else {
        USUAL_RULES
    };
    let mut lines = vec![extras.wording.clone().unwrap_or_else(|| usual.to_owned())];
    let unread = extras.unread.iter().filter(|part| {
        let is_written =
            [&extras.wording, &extras.name].iter().any(|it| it.as_ref() == Some(&part.text));
        !is_written && !kept.has(&part.name)
    });
    lines.extend(unread.map(|part| format!("{}: {}", part.name, part.text)));
    let size = puzzle.shape().digit_count();
    lines.extend(sentences(shown, &wording::meanings(extras.wording_covers.iter(), size), size));
    lines
}

/// The meaning of each sign that is not `covered`, and then the rules that must be spelt out.
/// Where one sign has several meanings, it stands for the setter's, or else for the commonest.
fn sentences(shown: &[Shown], covered: &HashSet<String>, size: usize) -> IndexSet<String> {
    let mut kinds: IndexMap<_, Vec<&Shown>> = IndexMap::new();
    for it in shown {
        let kind = (appearance(&it.rule, size), wording::meaning(&it.rule, size));
        kinds.entry(kind).or_default().push(it);
    }
    let mut rivals: HashMap<Appearance, Vec<_>> = HashMap::new();
    for ((appearance, meaning), rules) in &kinds {
        if let Some(appearance) = *appearance {
            let claim = (covered.contains(meaning), rules.len(), meaning);
            rivals.entry(appearance).or_default().push(claim);
        }
    }
    let (mut general, mut spelt_out) = (IndexSet::new(), Vec::new());
    for ((appearance, meaning), rules) in kinds.iter().filter(|(it, _)| !covered.contains(&it.1)) {
        let Some(rivals) = appearance.map(|it| &rivals[&it]) else {
            general.insert(meaning.clone());
            continue;
        };
        let owns_sign = rivals.iter().max().is_some_and(|claim| claim.2 == meaning);
        for Shown { rule, is_clear, is_restyled } in rules {
            if owns_sign && *is_clear {
                let words =
                    if *is_restyled { meaning.clone() } else { wording::with_look(rule, size) };
                general.insert(words + if rivals.len() > 1 { EXCEPTIONS } else { "" });
            } else {
                spelt_out.push(rule.in_words());
            }
        }
    }
    general.extend(spelt_out);
    general
}
