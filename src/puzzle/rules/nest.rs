//! Rules that hold other rules: `any-of`, `all-of`, `repeat` and `custom`.

use std::collections::HashSet;
use std::sync::Arc;

use super::detail::Detail;
use super::label::Label;
use super::memo::Memo;
use super::syntax::{Arguments, Places};
use super::{Rule, RuleError};
use crate::base::limits;
use crate::grid::{Cell, Shape};

/// What a rule counts for towards [`limits::RULE_REPEAT_SIZE`], beside its numbers and cells.
const SIZE_OF_RULE: usize = 16;
/// So many moves or tuples cost a test about as much as one look at a cell, since few are reached.
const ENTRIES_PER_LOOK: usize = 256;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Nest {
    pub rules: Arc<[Rule]>,
    /// In a repeat, where the first cell of each copy lies. An empty list means everywhere.
    pub anchors: Option<Vec<Cell>>,
    pub label: Option<Label>,
    /// The copies of a repeat, on the first board that it was fitted to.
    copies: Memo<(Shape, Arc<[Rule]>)>,
}

/// So many rows down, and so many columns to the right.
type Shift = (isize, isize);

fn shift_between(from: Cell, to: Cell) -> Shift {
    (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize)
}

fn shifted(cell: Cell, (down, right): Shift) -> Option<Cell> {
    let moved = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < Shape::MAX_SIZE);
    Some(Cell::new(moved(cell.row(), down)?, moved(cell.column(), right)?))
}

pub(super) fn too_deep() -> String {
    format!("rules may nest {} deep at most", limits::RULE_NESTING)
}

fn too_large() -> String {
    format!("the copies come to more than {} cells and numbers", limits::RULE_REPEAT_SIZE)
}

impl Nest {
    pub fn new(rules: Arc<[Rule]>, anchors: Option<Vec<Cell>>, label: Option<Label>) -> Self {
        Self { rules, anchors, label, copies: Memo::default() }
    }

    /// The arguments of a rule with this nest, whose cells are all those that it touches.
    pub fn into_arguments(self) -> Result<Arguments, String> {
        for rule in self.rules.iter() {
            if rule.places() == Places::None || rule.is_fog() {
                return Err(format!(
                    "{} is for the whole grid, so it must stand alone",
                    rule.name()
                ));
            } else if rule.depth() >= limits::RULE_NESTING {
                return Err(too_deep());
            }
        }
        let (mut seen, mut cells) = (HashSet::new(), Vec::new());
        let own = self.rules.iter().flat_map(Rule::cells).copied();
        match &self.anchors {
            None => cells.extend(own.filter(|&cell| seen.insert(cell))),
            Some(anchors) => {
                if !self.rules[0].can_move() {
                    return Err("only a rule that names all its cells can be repeated".to_owned());
                } else if self.size(1) > limits::RULE_REPEAT_SIZE {
                    return Err(too_large());
                }
                for &anchor in anchors {
                    let shift = shift_between(self.rules[0].cells()[0], anchor);
                    for cell in own.clone() {
                        let leaves = || format!("the copy at {anchor} leaves the board");
                        let cell = shifted(cell, shift).ok_or_else(leaves)?;
                        cells.extend(seen.insert(cell).then_some(cell));
                    }
                }
            }
        }
        if let Some(label) = &self.label {
            self.rules[0].originals().iter().try_for_each(|part| label.check_fit(part.cells()))?;
        }
        let detail = Detail::Nest(Arc::new(self));
        Ok(Arguments { cells: cells.into(), detail, ..Arguments::default() })
    }

    /// The copies that a repeat makes on a board of `shape`, or else the rules themselves.
    pub fn copies(&self, shape: Shape) -> Arc<[Rule]> {
        let Some(anchors) = &self.anchors else { return Arc::clone(&self.rules) };
        match self.copies.0.get_or_init(|| (shape, self.copy_to(anchors, shape))) {
            (known, copies) if *known == shape => Arc::clone(copies),
            _ => self.copy_to(anchors, shape),
        }
    }

    fn copy_to(&self, anchors: &[Cell], shape: Shape) -> Arc<[Rule]> {
        let original = &self.rules[0];
        let shift_to = |anchor| shift_between(original.cells()[0], anchor);
        if !anchors.is_empty() {
            return anchors.iter().map(|&anchor| original.shifted(shift_to(anchor))).collect();
        }
        let fits = |&shift: &Shift| {
            original.cells().iter().all(|&cell| {
                let copy = shifted(cell, shift).and_then(|to| shape.cell(to.row(), to.column()));
                copy.is_some_and(|copy| shape.is_extra(copy) == shape.is_extra(cell))
            })
        };
        shape.cells().map(shift_to).filter(fits).map(|shift| original.shifted(shift)).collect()
    }

    /// A bound on the size of the copies, on a board of so many cells.
    fn size(&self, cell_count: usize) -> usize {
        let times = self.anchors.as_ref().map(Vec::len);
        let times = times.map_or(1, |listed| if listed == 0 { cell_count } else { listed });
        let sizes = self.rules.iter().map(|rule| rule.size(cell_count));
        sizes.fold(0, usize::saturating_add).saturating_mul(times)
    }
}

/// Checks that what `rules` expand to is within the limits, without making any copy.
pub(super) fn check_expansion(shape: Shape, rules: &[Rule]) -> Result<(), RuleError> {
    let (mut size, mut moves) = (0_usize, 0);
    for (position, rule) in rules.iter().enumerate() {
        let refusal = |cause| RuleError::new(format!("{}: {cause}", rule.name())).at(position);
        let mut waiting = vec![rule];
        while let Some(rule) = waiting.pop() {
            if let Some(nest) = rule.nest().filter(|nest| nest.anchors.is_some()) {
                size = size.saturating_add(nest.size(shape.cell_count()));
            }
            if let Detail::Pattern(pattern) = &rule.arguments().detail {
                moves += pattern.machine().move_count().max(pattern.places);
            }
            if size > limits::RULE_REPEAT_SIZE {
                return Err(refusal(too_large()));
            } else if moves > limits::RULE_PATTERN_MOVES {
                let most = limits::RULE_PATTERN_MOVES;
                return Err(refusal(format!("the patterns need automata of over {most} moves")));
            }
            waiting.extend(rule.inner());
        }
    }
    Ok(())
}

impl Rule {
    /// At least one of `rules` holds.
    pub(crate) fn any_of(rules: Vec<Self>) -> Result<Self, RuleError> {
        Self::nesting("any-of", Nest::new(rules.into(), None, None))
    }

    /// Each of `rules` holds.
    pub(crate) fn all_of(rules: Vec<Self>) -> Result<Self, RuleError> {
        Self::nesting("all-of", Nest::new(rules.into(), None, None))
    }

    /// `rule` holds when it is shifted so that its first cell lies on each of `anchors`. With no
    /// anchors, it holds wherever it fits.
    pub(crate) fn repeat(anchors: &[Cell], rule: Self) -> Result<Self, RuleError> {
        let anchors = Some(anchors.to_vec());
        Self::nesting("repeat", Nest::new([rule].into(), anchors, None))
    }

    /// `rule`, under the name, the wording and the look that its setter gives it.
    pub(crate) fn custom(
        name: &str,
        wording: &str,
        look: &str,
        rule: Self,
    ) -> Result<Self, RuleError> {
        let nest = |label| Nest::new([rule].into(), None, Some(label));
        Self::named(
            "custom",
            Label::new(name, wording, look).and_then(|it| nest(it).into_arguments()),
        )
    }

    fn nesting(name: &str, nest: Nest) -> Result<Self, RuleError> {
        Self::named(name, nest.into_arguments())
    }

    fn nest(&self) -> Option<&Nest> {
        self.arguments().nest()
    }

    /// The rules in this one's brackets.
    pub(crate) fn inner(&self) -> &[Self] {
        self.nest().map_or(&[], |nest| &nest.rules)
    }

    /// What the setter says of a `custom` rule.
    pub(crate) fn label(&self) -> Option<&Label> {
        self.nest()?.label.as_ref()
    }

    /// The copies that a repeat makes on a board of `shape`, or else the inner rules.
    pub(crate) fn copies(&self, shape: Shape) -> Arc<[Self]> {
        self.arguments().copies(shape)
    }

    /// Whether the rule says just that all its [`copies`](Self::copies) hold.
    pub(crate) fn is_conjunction(&self) -> bool {
        self.nest().is_some() && self.name() != "any-of"
    }

    /// Rules that together say the same, none of which is an `all-of`, a `repeat` or a `custom`.
    pub(crate) fn parts(&self, shape: Shape) -> Vec<Self> {
        if !self.is_conjunction() {
            return vec![self.clone()];
        }
        self.copies(shape).iter().flat_map(|rule| rule.parts(shape)).collect()
    }

    /// As [`parts`](Self::parts), but with the rule of a repeat in place of its copies.
    fn originals(&self) -> Vec<&Self> {
        if !self.is_conjunction() {
            return vec![self];
        }
        self.inner().iter().flat_map(Self::originals).collect()
    }

    /// The rule without those of its parts that are not about all of `cells`.
    pub(crate) fn narrowed_to(&self, shape: Shape, cells: &[Cell]) -> Self {
        let is_about =
            |rule: &&Self| !rule.can_move() || cells.iter().all(|cell| rule.cells().contains(cell));
        if !self.is_conjunction() {
            return self.clone();
        }
        let copies = self.copies(shape);
        let kept = copies.iter().filter(is_about).map(|rule| rule.narrowed_to(shape, cells));
        let narrowed = match (&Vec::from_iter(kept)[..], self.label()) {
            ([], _) => None,
            ([only], None) => Some(only.clone()),
            ([only], Some(Label { name, wording, look })) => {
                Self::custom(name, wording, look, only.clone()).ok()
            }
            (several, _) => Self::all_of(several.to_vec()).ok(),
        };
        narrowed.unwrap_or_else(|| self.clone())
    }

    /// About how many cells the rule's plain test looks at, counting each time that it looks.
    pub(crate) fn test_size(&self, shape: Shape) -> usize {
        if self.nest().is_some() {
            return 1 + self.copies(shape).iter().map(|rule| rule.test_size(shape)).sum::<usize>();
        }
        // A rule that names no cell may look at them all.
        let cells = Some(self.cells().len()).filter(|&count| count > 0);
        let entries = self.machine().map_or(self.tuples().count(), |it| it.move_count());
        cells.unwrap_or(shape.cell_count()) * (1 + entries / ENTRIES_PER_LOOK)
    }

    fn depth(&self) -> usize {
        self.nest().map_or(0, |nest| 1 + nest.rules.iter().map(Self::depth).max().unwrap_or(0))
    }

    fn size(&self, cell_count: usize) -> usize {
        let Arguments { numbers, cells, breaks, .. } = self.arguments();
        let own = SIZE_OF_RULE + numbers.len() + cells.len() + breaks.len();
        self.nest().map_or(0, |nest| nest.size(cell_count)).saturating_add(own)
    }

    /// Whether the rule has a first cell, and is about no cell that it does not name.
    fn can_move(&self) -> bool {
        fn names_its_cells(rule: &Rule) -> bool {
            match rule.nest() {
                Some(Nest { anchors: Some(anchors), .. }) => !anchors.is_empty(),
                Some(nest) => nest.rules.iter().all(names_its_cells),
                None => !rule.cells().is_empty(),
            }
        }
        !self.cells().is_empty() && names_its_cells(self)
    }

    /// The rule, moved as `from` is moved to `to`, unless it is about cells that it does not name.
    /// Each of its cells must land within the largest board.
    pub(crate) fn moved(&self, from: Cell, to: Cell) -> Option<Self> {
        self.can_move().then(|| self.shifted(shift_between(from, to)))
    }

    fn shifted(&self, shift: Shift) -> Self {
        let moved = |cell: &mut Cell| *cell = shifted(*cell, shift).expect("the copy fits");
        let mut arguments = self.arguments().clone();
        arguments.cells.iter_mut().for_each(moved);
        if let Detail::Nest(nest) = &mut arguments.detail {
            let nest = Arc::make_mut(nest);
            match &mut nest.anchors {
                Some(anchors) => anchors.iter_mut().for_each(moved),
                None => nest.rules = nest.rules.iter().map(|rule| rule.shifted(shift)).collect(),
            }
        }
        self.with_arguments(arguments)
    }
}
