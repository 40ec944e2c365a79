//! The table of finders: which search runs for each [`Finder`].
//!
//! Every search offers its steps to a [`Finds`], which decides what to keep. So this one table serves
//! the ladder's next step, a list of open steps and a short solution.

use std::ops::ControlFlow::Continue;

use super::chains::ChainSearch;
use super::finds::{Finds, Preference};
use super::forcing::{self, Forcing, SplitSearch};
use super::open::{Moment, OpenCandidates};
use super::rules::RuleFinder;
use super::screen::Screen;
use super::symmetry::Symmetries;
use super::tridagon;
use super::unique::{bug, loops, rectangles};
use super::{
    Position, alternating, colouring, exclusion, exocet, fish, locked_sets, singles, subsets,
    sue_de_coq, wings,
};
use crate::base::budget::{Budget, Effort, Stop};
use crate::logic::step::{Finder, Technique};

/// One search of a ladder.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub finder: Finder,
    /// The simplest of the ladder's techniques that have this finder.
    pub technique: Technique,
    /// When the search last found nothing.
    pub searched: Moment,
}

impl Rung {
    /// Which of the finder's steps the ladder takes.
    #[inline]
    pub fn preference(self) -> Preference {
        match self.finder {
            Finder::Loops | Finder::Chains => Preference::Easiest,
            Finder::Rectangles
            | Finder::FinnedFish
            | Finder::FrankenFish
            | Finder::Exocet
            | Finder::SueDeCoq
            | Finder::Tridagon
            | Finder::Alternating(_) => Preference::Simplest,
            _ => Preference::First,
        }
    }
}

/// The state of the grid, as a finder sees it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub open: &'a OpenCandidates,
    pub position: &'a Position,
    /// A moment after the last change to `open`.
    pub now: Moment,
    /// Whether chains and forcing chains leave out what their screens rule out.
    pub is_screened: bool,
}

/// The settings of the finders, and what they remember from one step to the next.
pub(super) struct Finders {
    /// Whether colouring steps carry their whole matrix.
    pub with_matrix: bool,
    /// What the forcing chains of all the ladder's steps may spend between them.
    forcing_limit: Effort,
    rules: Option<RuleFinder>,
    symmetries: Symmetries,
    chains: Option<ChainSearch>,
    splits: Option<SplitSearch>,
    forcing: Option<Forcing>,
}

impl Finders {
    pub fn new(rules: Option<RuleFinder>, forcing_limit: Effort) -> Self {
        Self {
            with_matrix: false,
            forcing_limit,
            rules,
            symmetries: Symmetries::default(),
            chains: None,
            splits: None,
            forcing: None,
        }
    }

    /// A copy that has searched for no chains yet.
    pub fn fork(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            symmetries: self.symmetries.clone(),
            chains: None,
            splits: None,
            forcing: None,
            ..*self
        }
    }

    /// Runs the search of `rung`, which offers its steps to `finds`.
    pub fn search(
        &mut self,
        rung: Rung,
        scene: Scene,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Rung { finder, technique, searched: since } = rung;
        let Scene { open, position, now, is_screened } = scene;
        let screen = || is_screened.then(|| Screen::of(open)).flatten();
        // The quick searches spend no budget. They break once `finds` has the step that it wants.
        let _ = match finder {
            Finder::FullHouse | Finder::HiddenSingle | Finder::NakedSingle => {
                singles::search(open, technique, finds)
            }
            Finder::Direct(family) => subsets::search_direct(open, technique, family, since, finds),
            Finder::Subsets(family) => subsets::search(open, technique, family, since, finds),
            Finder::Wing(size) => wings::search(open, technique, size, finds),
            Finder::Bug => bug::search(open, finds),
            Finder::Exclusion(count) => exclusion::search(open, technique, count, since, finds),
            Finder::Loops => {
                loops::search(open, finds);
                Continue(())
            }
            Finder::Contradiction => match singles::contradiction(open, position) {
                Some(step) => finds.visit(step),
                None => return self.search_rules(technique, scene, finds, budget),
            },
            Finder::Rules(_) => return self.search_rules(technique, scene, finds, budget),
            Finder::Rectangles => return rectangles::search(open, position, finds, budget),
            Finder::Symmetry => return self.symmetries.search(open, position, finds, budget),
            Finder::Exocet => return exocet::search(open, position, finds, budget),
            Finder::FinnedFish => return fish::search(open, fish::FINNED, finds, budget),
            Finder::FrankenFish => return fish::search(open, fish::FRANKEN, finds, budget),
            Finder::SueDeCoq => return sue_de_coq::search(open, finds, budget),
            Finder::LockedSets => return locked_sets::search(open, finds, budget),
            Finder::Colouring => return colouring::search(open, self.with_matrix, finds, budget),
            Finder::Alternating(links) => return alternating::search(open, links, finds, budget),
            Finder::Tridagon => return tridagon::search(open, finds, budget),
            Finder::Chains => {
                let chains = self.chains.get_or_insert_with(|| ChainSearch::new(&open.incidence));
                return chains.run(open, now, screen().as_ref(), finds, budget);
            }
            Finder::Split => {
                let splits = self.splits.get_or_insert_with(|| SplitSearch::new(open));
                return splits.run(open, position, finds, budget);
            }
            Finder::Forcing if finds.keeps_one() => {
                let start = || Forcing::new(open, finds.ladder(), self.forcing_limit);
                let forcing = self.forcing.get_or_insert_with(start);
                let step = forcing.next_step(open, position, now, screen().as_ref(), budget)?;
                step.map_or(Continue(()), |step| finds.visit(step))
            }
            Finder::Forcing => return forcing::list(open, position, finds, budget),
        };
        Ok(())
    }

    fn search_rules(
        &mut self,
        technique: Technique,
        Scene { open, position, .. }: Scene,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(rules) = &mut self.rules else { return Ok(()) };
        if !finds.keeps_one() {
            return rules.offer(technique, open, position, finds, budget);
        }
        if let Some(step) = rules.find(technique, open, position, budget)? {
            finds.offer(step);
        }
        Ok(())
    }
}
