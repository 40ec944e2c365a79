//! The steps of variants in words: what a rule asks, the arithmetic, and what follows.

use super::names::{Names, clause_list, grouped, house_list, or_list};
use super::sums::{self, Reckoning};
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::Position;
use crate::step::{Basis, Blocker, Finding, Leftovers, Limit, RuleArgument, Scope, Step};
use crate::write::words::{and_list, capitalized};

/// A sentence says what at most so many cells hold.
const MOST_CAUSES: usize = 5;

/// All the sentences of `step`.
pub(super) fn sentences(
    step: &Step,
    argument: &RuleArgument,
    position: &Position,
    names: Names,
) -> String {
    let RuleArgument { scope, finding } = argument;
    let open = scope.cells.iter().copied().filter(|&cell| position.placed()[cell].is_none());
    let sum = Reckoning::of(scope, position, names);
    Teller { step, scope, open: open.collect(), sum, position, names }.tell(finding)
}

struct Teller<'a> {
    step: &'a Step,
    scope: &'a Scope,
    open: Vec<Cell>,
    sum: Option<Reckoning>,
    position: &'a Position,
    names: Names<'a>,
}

impl Teller<'_> {
    fn tell(&self, finding: &Finding) -> String {
        let (names, opening) = (self.names, self.opening());
        let argument = match finding {
            Finding::Broken if self.open.is_empty() => {
                return format!("{opening} But {}.", self.holdings(&self.scope.cells));
            }
            Finding::Broken => {
                let cells = if self.sum.is_some() { &self.open } else { &self.scope.cells };
                return format!("{opening} That cannot be, as {}.", self.holdings(cells));
            }
            Finding::Remainder if self.sum.as_ref().is_some_and(|it| it.rest.is_plain()) => {
                return opening;
            }
            Finding::Remainder => String::new(),
            Finding::Bounds { sides, limits } => {
                return format!("{opening} {}", self.bounds(*sides, limits));
            }
            Finding::Combinations(all) if all.len() == 1 => return self.sole_combination(all[0]),
            Finding::Combinations(all) => {
                format!(" Only {} fit.", self.combinations(all, and_list))
            }
            Finding::Ways(ways) => {
                let joint = if self.is_addition() { "+" } else { "/" };
                let way = |way: &Vec<_>| {
                    Vec::from_iter(way.iter().map(|&it| names.digit(it))).join(joint)
                };
                match &ways[..] {
                    _ if self.open.len() == 1 => String::new(),
                    [_] => " Their candidates allow that in only one way.".to_owned(),
                    _ if self.is_addition() => format!(
                        " In that order, their candidates allow only {}.",
                        or_list(ways.iter().map(way))
                    ),
                    _ => {
                        let cells =
                            Vec::from_iter(self.open.iter().map(Cell::to_string)).join(joint);
                        format!(
                            " The candidates allow {cells} to be only {}.",
                            or_list(ways.iter().map(way))
                        )
                    }
                }
            }
            Finding::Unused { causes, combinations } => {
                let is_told = |cell: &Cell| self.sum.is_none() || self.open.contains(cell);
                let causes = Vec::from_iter(causes.iter().copied().filter(is_told));
                let here = match causes.len() {
                    0 => String::new(),
                    1..=MOST_CAUSES => format!(" Here {}.", self.holdings(&causes)),
                    _ => " Try each way that the candidates allow.".to_owned(),
                };
                self.only(combinations) + &here
            }
            Finding::Required { digits, combinations } => {
                let each = if combinations.len() > 1 {
                    "Each of those"
                } else if combinations.is_empty() {
                    "Each way to do that"
                } else {
                    "That"
                };
                let places = digits.into_iter().map(|digit| {
                    let has = |cell: &&Cell| self.position.marks()[**cell].contains(digit);
                    format!("{} in {}", names.digit(digit), or_list(self.open.iter().filter(has)))
                });
                format!(
                    "{} {each} puts {}.",
                    self.only(combinations),
                    clause_list(places.collect())
                )
            }
            Finding::Blocked { blocker, lost, .. } if lost.is_empty() => {
                let (aside, harm) = self.harm(blocker);
                let supposed = names.one_of(&self.step.eliminations);
                let cells = and_list(&self.open);
                format!("{aside} If {supposed}, each way to fill {cells} would {harm}.")
            }
            Finding::Blocked { blocker, lost, left } => {
                let (aside, harm) = self.harm(blocker);
                let (lost, left) =
                    (self.combinations(lost, or_list), self.combinations(left, or_list));
                let cells = and_list(&self.open);
                format!("{aside} In {cells}, {lost} would {harm}, which leaves {left}.")
            }
        };
        format!(
            "{opening}{argument} So {}.",
            conclusions(self.step, &self.open, self.position, names)
        )
    }

    /// What the rule asks. For a sum, it ends with what the open cells must make.
    fn opening(&self) -> String {
        self.sum.as_ref().map_or_else(|| in_words(self.scope, self.names), |sum| sum.text.clone())
    }

    fn is_addition(&self) -> bool {
        self.sum.as_ref().is_some_and(|sum| sum.rest.is_plain())
    }

    /// `1+9 or 3+7`, or `123 or 234` where the digits are not added.
    fn combinations(&self, all: &[DigitSet], list: fn(Vec<String>) -> String) -> String {
        let name = |&set: &DigitSet| match self.is_addition() {
            true => Vec::from_iter(self.names.each(set)).join("+"),
            false => self.names.marks(set),
        };
        list(all.iter().map(name).collect())
    }

    /// A sentence with the combinations that fit, if they are known.
    fn only(&self, all: &[DigitSet]) -> String {
        let ending = if all.len() == 1 { "s" } else { "" };
        match all {
            [] => String::new(),
            _ => format!(" Only {} fit{ending}.", self.combinations(all, and_list)),
        }
    }

    fn sole_combination(&self, set: DigitSet) -> String {
        let (names, digits) = (self.names, and_list(self.names.each(set)));
        let is_whole = self.open.len() == self.scope.cells.len();
        let cause = match &self.scope.basis {
            Basis::Rule(rule)
                if is_whole && self.is_addition() && names.rules.get(*rule).has_total() =>
            {
                format!("{} must be {digits}.", capitalized(&names.rule(*rule)))
            }
            _ if self.sum.is_some() => format!("{} They must be {digits}.", self.opening()),
            _ => format!(
                "{} That leaves only {digits} for {}.",
                self.opening(),
                and_list(&self.open)
            ),
        };
        let outside =
            self.step.eliminations.iter().copied().filter(|it| !self.open.contains(&it.cell));
        match Vec::from_iter(outside) {
            outside if outside.is_empty() => cause,
            outside => format!(
                "{cause} So {}.",
                clause_list(ruled_out(&outside, &self.open, self.position, names))
            ),
        }
    }

    fn bounds(&self, sides: [[i32; 2]; 2], limits: &[Limit]) -> String {
        let Some(Reckoning { rest, .. }) = &self.sum else { return String::new() };
        let by_limit = grouped(limits.iter().map(|&limit| match limit {
            Limit::AtLeast(cell, least) => ((["least", "most"], least), cell),
            Limit::AtMost(cell, most) => ((["most", "least"], most), cell),
        }));
        let clause = |([own, _], number): ([&str; 2], i32), cells: &[Cell]| {
            let verb = if cells.len() == 1 { "is" } else { "are each" };
            format!("{} {verb} at {own} {number}", and_list(cells))
        };
        if !rest.is_plain() {
            let clauses = by_limit.iter().map(|(limit, cells)| clause(*limit, cells));
            return format!("{} So {}.", sums::ranges(rest, sides), clause_list(clauses.collect()));
        }
        let sentence =
            |(limit @ ([_, opposite], number), cells): &(([&str; 2], i32), Vec<Cell>)| {
                let (others, own) = (rest.total - number, clause(*limit, cells));
                format!("{own}, as the rest must make at {opposite} {others}")
            };
        format!("So {}.", clause_list(by_limit.iter().map(sentence).collect()))
    }

    /// Any sentences that bring in `blocker`, and what a wrong filling would do to it.
    fn harm(&self, blocker: &Blocker) -> (String, String) {
        let names = self.names;
        match blocker {
            Blocker::Item(Item::Cell(cell)) => (
                String::new(),
                format!(
                    "leave no digit for {cell}, which is {}",
                    or_list(names.each(self.position.marks()[*cell]))
                ),
            ),
            Blocker::Item(item) => {
                (String::new(), format!("leave no place for {}", names.item(*item)))
            }
            Blocker::Condition(scope) => {
                let sum = Reckoning::of(scope, self.position, names);
                let aside = sum.map_or_else(|| in_words(scope, names), |sum| sum.text);
                let open = scope.cells.iter().filter(|&&it| self.position.placed()[it].is_none());
                (format!(" {aside}"), format!("leave no way to fill {}", and_list(open)))
            }
        }
    }

    /// `r1c1 is 5, and r1c2 is 1 or 2`.
    fn holdings(&self, cells: &[Cell]) -> String {
        let marks = self.position.marks();
        clause_list(holdings(cells.iter().map(|&cell| (marks[cell], cell)), self.names))
    }
}

/// What a rule asks, with its name if that does not give it.
fn in_words(scope: &Scope, names: Names) -> String {
    let Basis::Rule(number) = scope.basis else { return String::new() };
    let rule = names.rules.get(number);
    let (words, noun) = (rule.in_words(), rule.noun());
    if words.contains(&noun) { words } else { format!("{} ({noun}).", words.trim_end_matches('.')) }
}

fn holdings(cells: impl Iterator<Item = (DigitSet, Cell)>, names: Names) -> Vec<String> {
    let clause = |(digits, cells): (DigitSet, Vec<Cell>)| {
        let (verb, each) = (if cells.len() == 1 { "is" } else { "are" }, Vec::from_iter(digits));
        match each[..] {
            [] => format!("{} can be nothing", and_list(cells)),
            [low, _, _, .., high] if high.index() - low.index() < each.len() => {
                format!("{} {verb} {} to {}", and_list(cells), names.digit(low), names.digit(high))
            }
            _ => format!("{} {verb} {}", and_list(cells), or_list(names.each(digits))),
        }
    };
    grouped(cells).into_iter().map(clause).collect()
}

/// What `step` concludes. Of each of its `own` cells it tells what is left, if that is shorter.
fn conclusions(step: &Step, own: &[Cell], position: &Position, names: Names) -> String {
    let gone = |cell: Cell| {
        DigitSet::from_iter(
            step.eliminations.iter().filter(|it| it.cell == cell).map(|it| it.digit),
        )
    };
    let left = |cell: Cell| position.marks()[cell] - gone(cell);
    let is_told_by_rest = |cell: Cell| own.contains(&cell) && left(cell).len() <= gone(cell).len();
    let (inside, outside): (Vec<Candidate>, _) =
        step.eliminations.iter().partition(|it| own.contains(&it.cell));
    let mut clauses = names.placed(&step.placements);
    let narrowed = own.iter().filter(|&&cell| is_told_by_rest(cell));
    clauses.extend(holdings(narrowed.map(|&cell| (left(cell), cell)), names));
    clauses.extend(
        names.ruled_out(&Vec::from_iter(inside.into_iter().filter(|it| !is_told_by_rest(it.cell)))),
    );
    clauses.extend(ruled_out(&outside, own, position, names));
    clause_list(clauses)
}

/// The loss of `gone`, which lie outside the cells `own`. Where they are many, and are all that some
/// houses have of their digits outside those cells, it names the houses.
fn ruled_out(gone: &[Candidate], own: &[Cell], position: &Position, names: Names) -> Vec<String> {
    let digits = DigitSet::from_iter(gone.iter().map(|it| it.digit));
    let victims_in = |house| {
        let all = digits.into_iter().flat_map(|it| position.candidates_of(Item::House(house, it)));
        Vec::from_iter(all.filter(|it| !own.contains(&it.cell)))
    };
    let mut houses =
        Vec::from_iter(own.iter().flat_map(|&it| names.geometry.houses_of(it)).copied());
    houses.sort_unstable();
    houses.dedup();
    let has_own = |house, cell| {
        (position.marks()[cell] & digits).is_empty()
            || names.geometry.houses_of(cell).contains(&house)
    };
    houses.retain(|&house| {
        let victims = victims_in(house);
        own.iter().all(|&cell| has_own(house, cell))
            && !victims.is_empty()
            && victims.iter().all(|it| gone.contains(it))
    });
    let covered = Vec::from_iter(houses.iter().flat_map(|&house| victims_in(house)));
    if gone.len() <= 3 || !gone.iter().all(|it| covered.contains(it)) {
        return names.ruled_out(gone);
    }
    vec![format!("no other cell of {} is {}", or_list(houses), or_list(names.each(digits)))]
}

pub(super) fn leftovers(step: &Step, law: &Leftovers, position: &Position, names: Names) -> String {
    let [own, other] = law.sides.each_ref().map(and_list);
    let [first, second] = law.houses.each_ref().map(|houses| house_list(houses));
    let mut text = format!(
        "{} cover the same cells as {second}, but for {own} in place of {other}. Those two sets \
         therefore hold the same digits.",
        capitalized(&first),
    );
    if !law.absent.is_empty() {
        let is_held = |&cell: &Cell| {
            position.marks()[cell].single().is_some_and(|it| law.absent.contains(it))
        };
        let further = if law.sides[0].iter().any(is_held) { "another " } else { "" };
        text +=
            &format!(" The first has no place for {further}{}.", or_list(names.each(law.absent)));
    }
    for digit in law.wanted {
        let has = |cell: &&Cell| position.marks()[**cell].contains(digit);
        let is_open = |cell: &&Cell| position.placed()[**cell].is_none();
        let holders = and_list(law.sides[1].iter().filter(has).filter(|it| !is_open(it)));
        let places = or_list(law.sides[0].iter().filter(has).filter(is_open));
        text += &format!(" The {} in {holders} needs its match in {places}.", names.digit(digit));
    }
    format!("{text} So {}.", conclusions(step, &[], position, names))
}
