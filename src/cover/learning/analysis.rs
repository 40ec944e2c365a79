//! Turns a conflict into a clause that would have prevented it: the first-UIP clause, minimized.

use std::cmp::Reverse;
use std::mem;

use super::antecedent::Antecedent;
use super::clauses::Clauses;
use super::literal::Literal;
use super::trail::Trail;
use crate::cover::OptionId;

/// How many antecedents deep to look for a proof that a literal is redundant.
const MAX_DEPTH: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Implication {
    Unseen,
    /// The literal is in the clause, or follows from what is.
    Implied,
    /// The literal is known not to follow from the clause.
    Independent,
}

/// What the last conflict taught.
pub(super) struct ConflictAnalysis {
    /// The first literal is the only one of the conflict's level. The rest follow, latest first.
    pub clause: Vec<Literal>,
    /// The literal block distance: the number of levels in the clause.
    pub lbd: u32,
    /// The options that took part in the conflict.
    pub involved: Vec<OptionId>,
    marks: Vec<Implication>,
    /// The options that were marked while minimizing.
    probed: Vec<OptionId>,
    /// The earlier levels in the clause, as a list and as a table.
    levels: Vec<u32>,
    has_level: Vec<bool>,
}

/// Whether `test` passes for each option in `antecedent`. Those include the one that it forced.
#[inline]
fn all_causes(
    antecedent: Antecedent,
    trail: &Trail,
    clauses: &Clauses,
    mut test: impl FnMut(OptionId) -> bool,
) -> bool {
    match antecedent {
        Antecedent::None => false,
        Antecedent::Chosen(option) => test(option),
        Antecedent::Item(item) => trail.lists.options(item).iter().all(|&option| test(option)),
        Antecedent::Clause(id) => clauses.literals(id).iter().all(|literal| test(literal.option())),
    }
}

impl ConflictAnalysis {
    pub fn new(option_count: usize) -> Self {
        Self {
            clause: Vec::new(),
            lbd: 0,
            involved: Vec::new(),
            marks: vec![Implication::Unseen; option_count],
            probed: Vec::new(),
            levels: Vec::new(),
            has_level: Vec::new(),
        }
    }

    /// Learns from `conflict`, which must be above level 0.
    pub fn analyse(&mut self, conflict: Antecedent, trail: &Trail, clauses: &mut Clauses) {
        self.clause.clear();
        self.involved.clear();
        let asserted = self.resolve(conflict, trail, clauses);
        self.minimize(trail, clauses);
        for option in self.probed.drain(..).chain(self.involved.iter().copied()) {
            self.marks[option.index()] = Implication::Unseen;
        }
        let level_of = |literal: &Literal| trail.origin(literal.option()).level;
        self.clause.sort_by_key(|literal| Reverse(level_of(literal)));
        self.clause.insert(0, asserted);
    }

    /// Replaces literals of the last level by their antecedents until one is left, the first UIP,
    /// and returns its opposite. The opposites of those from earlier levels go into the clause.
    fn resolve(&mut self, conflict: Antecedent, trail: &Trail, clauses: &mut Clauses) -> Literal {
        let mut latest = trail.literals.iter().rev();
        let (mut antecedent, mut pending) = (conflict, 0);
        loop {
            if let Antecedent::Clause(id) = antecedent {
                clauses.note_use(id);
            }
            all_causes(antecedent, trail, clauses, |option| {
                let level = trail.origin(option).level as usize;
                if self.marks[option.index()] == Implication::Unseen && level > 0 {
                    self.marks[option.index()] = Implication::Implied;
                    self.involved.push(option);
                    if level == trail.level() {
                        pending += 1;
                    } else {
                        let chosen = Literal::chosen(option);
                        self.clause.push(if trail.holds(chosen) { !chosen } else { chosen });
                    }
                }
                true
            });
            let is_marked =
                |literal: &&Literal| self.marks[literal.option().index()] != Implication::Unseen;
            let literal = *latest.find(is_marked).expect("a conflict involves its own level");
            pending -= 1;
            if pending == 0 {
                return !literal;
            }
            antecedent = trail.origin(literal.option()).antecedent;
        }
    }

    /// Drops the literals that follow from the others, and measures the LBD.
    fn minimize(&mut self, trail: &Trail, clauses: &Clauses) {
        self.has_level.resize(self.has_level.len().max(trail.level()), false);
        for literal in &self.clause {
            let level = trail.origin(literal.option()).level;
            if !mem::replace(&mut self.has_level[level as usize], true) {
                self.levels.push(level);
            }
        }
        let mut clause = mem::take(&mut self.clause);
        clause.retain(|literal| !self.follows(literal.option(), 0, trail, clauses));
        self.clause = clause;
        self.lbd = self.levels.len() as u32 + 1;
        self.levels.drain(..).for_each(|level| self.has_level[level as usize] = false);
    }

    /// Whether all the causes of `option` are in the clause, or follow from it.
    fn follows(&mut self, option: OptionId, depth: u32, trail: &Trail, clauses: &Clauses) -> bool {
        all_causes(trail.origin(option).antecedent, trail, clauses, |cause| {
            let level = trail.origin(cause).level as usize;
            match self.marks[cause.index()] {
                _ if cause == option || level == 0 => true,
                Implication::Implied => true,
                Implication::Independent => false,
                Implication::Unseen if !self.has_level[level] || depth == MAX_DEPTH => false,
                Implication::Unseen => {
                    let follows = self.follows(cause, depth + 1, trail, clauses);
                    self.marks[cause.index()] =
                        if follows { Implication::Implied } else { Implication::Independent };
                    self.probed.push(cause);
                    follows
                }
            }
        })
    }
}
