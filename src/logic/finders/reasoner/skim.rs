//! The quick way through a rating, which needs only the steps that raise it.
//!
//! Up to the wings, the order of the steps changes neither where they lead nor how hard they are.
//! So singles that cannot raise the rating are placed in bulk, and a direct step gives way to its
//! two parts once those cannot. From there on the steps are just those of a [`Reasoner`], but a
//! [`Screen`] spares most of the searches that would find nothing.

use super::Reasoner;
use crate::base::budget::{Budget, Stop};
use crate::grid::Shape;
use crate::logic::finders::open::Moment;
use crate::logic::finders::screen::{Screen, Snapshot, has_subset};
use crate::logic::finders::singles;
use crate::logic::step::{Difficulty, Family, Finder, Step, Technique};

/// Goes on from a reasoner that is rating a classic puzzle, and leaves its position behind.
pub(crate) struct Skimmer {
    reasoner: Reasoner,
    /// When there was last no subset or fish of any size.
    without_subsets: Moment,
    /// The last candidates that had no aligned triple exclusion.
    without_triples: Snapshot,
}

impl Skimmer {
    pub fn new(mut reasoner: Reasoner) -> Self {
        assert!(reasoner.open.incidence.rules.is_empty());
        // In a band of three boxes, direct pointing places whatever direct claiming would.
        if reasoner.open.incidence.shape == Shape::classic() {
            reasoner.rungs.retain(|rung| rung.technique != Technique::DirectClaiming);
        }
        Self { reasoner, without_subsets: Moment::default(), without_triples: Snapshot::default() }
    }

    pub fn open_cells(&self) -> usize {
        self.reasoner.open.blank_count()
    }

    /// Takes steps until one is harder than `hardest`, and returns that. Its cells and digits may
    /// be those of the canonical form.
    pub fn next_above(
        &mut self,
        hardest: Difficulty,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        self.reasoner.rungs.retain(|rung| !is_needless(rung.technique, hardest));
        loop {
            singles::place_up_to(hardest, &mut self.reasoner.open, budget)?;
            budget.spend_node()?;
            if self.open_cells() == 0 {
                return Ok(None);
            }
            let Some(step) = self.find(budget)? else { return Ok(None) };
            self.reasoner.open.apply(&step);
            if step.difficulty > Some(hardest) {
                return Ok(Some(step));
            }
        }
    }

    fn find(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        let mut may_have_subset = None;
        for at in 0..self.reasoner.rungs.len() {
            let rung = self.reasoner.rungs[at];
            let screen = || Screen::of(&self.reasoner.open);
            let is_worthwhile = match rung.finder {
                Finder::Subsets(Family::Naked(_) | Family::Hidden(_) | Family::Fish(_)) => {
                    *may_have_subset.get_or_insert_with(|| self.may_have_subset())
                }
                Finder::Wing(size) => screen().is_none_or(|it| it.has_wing(size)),
                Finder::Loops => {
                    let may_have_loop = screen().is_none_or(|it| it.has_loop());
                    // Whichever search comes next must see the canonical form.
                    self.reasoner.canonicalize();
                    may_have_loop
                }
                Finder::Exclusion(2) => screen().is_none_or(|it| it.has_pair_exclusion()),
                Finder::Exclusion(_) => {
                    screen().is_none_or(|it| it.has_triple_exclusion(&mut self.without_triples))
                }
                _ => true,
            };
            if is_worthwhile && let Some(step) = self.reasoner.search(rung, true, budget)? {
                return Ok(Some(step));
            }
            self.reasoner.rungs[at].searched = self.reasoner.open.tick();
        }
        Ok(None)
    }

    fn may_have_subset(&mut self) -> bool {
        let open = &mut self.reasoner.open;
        if open.incidence.atlas.is_none() || has_subset(open, self.without_subsets) {
            return true;
        }
        self.without_subsets = open.tick();
        false
    }
}

/// Whether other steps, none of them above `hardest`, do all that `technique` would.
fn is_needless(technique: Technique, hardest: Difficulty) -> bool {
    let replacement = match technique {
        Technique::FullHouse | Technique::HiddenSingle => Some(singles::HIDDEN_IN_LINE),
        Technique::NakedSingle => technique.difficulty(),
        Technique::DirectPointing => Technique::Pointing.difficulty(),
        Technique::DirectClaiming => Technique::Claiming.difficulty(),
        Technique::DirectHiddenPair => Technique::HiddenPair.difficulty(),
        Technique::DirectHiddenTriple => Technique::HiddenTriple.difficulty(),
        _ => None,
    };
    replacement.is_some_and(|difficulty| difficulty <= hardest)
}
