//! Simple, multi- and extended colouring, after AMcK.
//!
//! Of a cluster's two colours exactly one is true. So if p and q cannot both be true, p implies the
//! opposite of q. Whatever implies two opposite colours, or its own opposite, is false.

pub(super) mod matrix;
mod palette;

use matrix::{BitMatrix, has_opposites};
use palette::{ColourId, Member, Palette};

use super::finds::Finds;
use super::graph::{self, Via, Walk};
use super::incidence::Spot;
use super::index::{CandidateIndex, FactIndex};
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::logic::step::Technique::{ExtendedColouring, MultiColouring, SimpleColouring};
use crate::logic::step::{Chain, Colouring, Culprit, ImplicationMatrix, Reason, Step, Technique};

/// Whether a palette pairs the two candidates of a cell, with the kinds of colouring that use it.
const ROUNDS: [(bool, &[Technique]); 2] =
    [(false, &[SimpleColouring, MultiColouring]), (true, &[ExtendedColouring])];

/// Offers a step for each false colour, and for each other candidate that the colours rule out. The
/// ladder takes the one with the shortest chain, from the simplest kind of colouring that has any.
pub(super) fn search(
    open: &OpenCandidates,
    with_matrix: bool,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for (within_cells, techniques) in ROUNDS {
        let Some(&first) = techniques.iter().find(|&&each| finds.allows(each)) else { continue };
        match Palette::new(open, within_cells) {
            Ok(palette) => {
                for &technique in techniques {
                    if finds.allows(technique) && !finds.has_one() {
                        let analysis = Analysis::new(open, &palette, technique);
                        analysis.offer(with_matrix, finds, budget)?;
                    }
                }
            }
            Err(ring) => finds.offer(odd_cycle(first, ring)),
        }
        if finds.has_one() {
            break;
        }
    }
    Ok(())
}

fn odd_cycle(technique: Technique, chain: Chain) -> Step {
    let (premises, culprit) = (chain.links.iter().flatten().copied().collect(), Culprit::OddCycle);
    let colouring =
        Colouring { culprit, chain, path: Vec::new(), colours: Vec::new(), matrix: None };
    Step::new(technique, premises, Reason::Colouring(Box::new(colouring)))
}

/// What one kind of colouring makes of a palette.
struct Analysis<'a> {
    open: &'a OpenCandidates,
    palette: &'a Palette<'a>,
    technique: Technique,
    /// The colours in each item through which the technique links them.
    present: BitMatrix,
    direct: BitMatrix,
    closure: BitMatrix,
}

/// A candidate that is false, and the colour that shows it.
#[derive(Clone, Copy)]
enum Suspect {
    /// The candidate has this false colour.
    Coloured(CandidateIndex, ColourId),
    /// The candidate sees this colour and its opposite.
    Trapped(CandidateIndex, ColourId),
    /// The candidate has no colour, and implies two opposite ones.
    Uncoloured(CandidateIndex),
}

impl Suspect {
    fn candidate(self) -> CandidateIndex {
        let (Self::Coloured(candidate, _)
        | Self::Trapped(candidate, _)
        | Self::Uncoloured(candidate)) = self;
        candidate
    }

    /// Whether the step against one is also the step against the other.
    fn falls_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Coloured(_, p), Self::Coloured(_, q)) if p == q)
    }
}

impl<'a> Analysis<'a> {
    fn new(open: &'a OpenCandidates, palette: &'a Palette<'a>, technique: Technique) -> Self {
        let mut direct = BitMatrix::new(palette.len(), palette.len());
        let mut exclude = |p: ColourId, q: ColourId| {
            // Simple colouring stays within a cluster. Opposites exclude each other anyway.
            let is_news = if technique == SimpleColouring { p == q } else { p != q ^ 1 };
            if is_news {
                direct.exclude(p, q);
            }
        };
        let mut present = BitMatrix::new(open.incidence.item_count(), palette.len());
        for &Member { candidate, colour, .. } in palette.all() {
            let mut enter = |spot: &Spot| {
                present.each_in(spot.item.index(), |other| exclude(colour, other));
                present.insert(spot.item.index(), colour);
            };
            let spots = open.incidence.spots(candidate);
            match technique {
                MultiColouring => enter(&spots.cell()),
                _ => spots.each(technique == ExtendedColouring, enter),
            }
        }
        if !open.incidence.ties.is_empty() && technique != MultiColouring {
            for member in palette.all() {
                let tied = palette.tied_to(member.candidate, technique == ExtendedColouring);
                tied.for_each(|colour| exclude(member.colour, colour));
            }
        }
        Self { open, palette, technique, present, closure: direct.closure(), direct }
    }

    fn false_colours(&self) -> impl Iterator<Item = ColourId> {
        (0..self.palette.len()).filter(|&colour| self.closure.refutes(colour))
    }

    /// The candidates that see both colours of a cluster of their digit.
    fn trapped(&self) -> impl Iterator<Item = Suspect> {
        let (open, incidence) = (self.open, &*self.open.incidence);
        open.all().filter_map(move |candidate| {
            let own = self.palette.colour_of(candidate).map(|colour| colour & !1);
            let spots = incidence.spots(candidate);
            let seen = self.present.union(spots, false);
            let is_other = |colour: &ColourId| Some(*colour) != own;
            let colour = if incidence.ties.is_empty() {
                matrix::opposites(seen).find(is_other)?
            } else {
                let mut seen = BitMatrix::of_row(seen);
                self.palette.tied_to(candidate, false).for_each(|colour| seen.insert(0, colour));
                matrix::opposites(seen.row(0).iter().copied()).find(is_other)?
            };
            Some(Suspect::Trapped(candidate, colour))
        })
    }

    /// The uncoloured candidates that imply two opposite colours.
    fn uncoloured(&self) -> impl Iterator<Item = Suspect> {
        let (open, incidence) = (self.open, &*self.open.incidence);
        // What follows when an uncoloured candidate covers each item.
        let mut implied = BitMatrix::new(incidence.item_count(), self.palette.len());
        for member in self.palette.all() {
            let closure = self.closure.row(member.colour ^ 1);
            incidence.spots(member.candidate).each(true, |spot| {
                implied.insert(spot.item.index(), member.colour ^ 1);
                implied.unite(spot.item.index(), closure);
            });
        }
        let uncoloured = open.all().filter(|&each| self.palette.colour_of(each).is_none());
        uncoloured.filter_map(move |candidate| {
            let spots = incidence.spots(candidate);
            let all = implied.union(spots, true);
            let is_false = if incidence.ties.is_empty() {
                has_opposites(all)
            } else {
                let mut all = BitMatrix::of_row(all);
                for colour in self.palette.tied_to(candidate, true) {
                    all.insert(0, colour ^ 1);
                    all.unite(0, self.closure.row(colour ^ 1));
                }
                has_opposites(all.row(0).iter().copied())
            };
            is_false.then_some(Suspect::Uncoloured(candidate))
        })
    }

    /// Whether the chain against `suspect` may follow `fact` along a link.
    #[inline]
    fn allows(&self, suspect: Suspect, fact: FactIndex, via: Via) -> bool {
        let item = match via {
            Via::Item(item) => item,
            Via::DistinctSet => return self.technique != MultiColouring,
            Via::Pair => return self.technique == ExtendedColouring,
        };
        let in_cell = self.open.incidence.is_cell(item);
        match (self.technique, suspect) {
            (SimpleColouring, Suspect::Coloured(_, colour) | Suspect::Trapped(_, colour)) => {
                let own = self.palette.colour_of(fact.candidate());
                !in_cell && (fact.holds() || own.is_some_and(|own| own / 2 == colour / 2))
            }
            (MultiColouring, _) if in_cell => fact.holds(),
            (MultiColouring, _) => self.open.pair(item).is_some(),
            _ => true,
        }
    }

    fn offer(&self, with_matrix: bool, finds: &mut Finds, budget: &mut Budget) -> Result<(), Stop> {
        let (mut walk, keeps_one) = (Walk::default(), finds.keeps_one());
        // For the ladder all the suspects compete. A list has a step for each colour or candidate.
        for suspects in self.suspects().chunk_by(|one, other| keeps_one || one.falls_with(other)) {
            budget.poll()?;
            let wants = |fact| finds.wants(self.technique, fact, 1);
            let is_wanted = suspects.iter().any(|suspect| wants(suspect.candidate().is(false)))
                || matches!(suspects[0], Suspect::Coloured(_, colour)
                    if self.palette.members(colour ^ 1).any(|each| wants(each.is(true))));
            if is_wanted
                && let Some((suspect, chain)) = self.shortest(suspects, &mut walk)
                && (keeps_one || !graph::holds_shorter(&chain))
            {
                finds.offer(self.tell(suspect, chain, with_matrix));
            }
        }
        Ok(())
    }

    fn suspects(&self) -> Vec<Suspect> {
        let coloured =
            |colour| self.palette.members(colour).map(move |each| Suspect::Coloured(each, colour));
        // A false colour settles more than a lone candidate, so it wins a tie.
        let mut suspects: Vec<_> = self.false_colours().flat_map(coloured).collect();
        match self.technique {
            SimpleColouring => suspects.extend(self.trapped()),
            ExtendedColouring => suspects.extend(self.uncoloured()),
            _ => {}
        }
        suspects
    }

    /// The first of the `suspects` that have the shortest chain against them, with that chain.
    fn shortest(&self, suspects: &[Suspect], walk: &mut Walk) -> Option<(Suspect, Chain)> {
        let mut best = None::<(Suspect, Chain)>;
        for &suspect in suspects {
            let most =
                best.as_ref().map_or(usize::MAX, |(_, chain)| chain.links.len().saturating_sub(2));
            let allows = |fact, via| self.allows(suspect, fact, via);
            if let Some(chain) = walk.refute(self.open, suspect.candidate().is(true), most, allows)
            {
                best = Some((suspect, chain));
            }
        }
        best
    }

    fn tell(&self, suspect: Suspect, chain: Chain, with_matrix: bool) -> Step {
        let (incidence, palette) = (&*self.open.incidence, self.palette);
        let mut premises: Vec<_> = chain.strong_links().collect();
        let (first, all) = (chain.facts[0].candidate, &chain.facts[..]);
        let (culprit, placements, eliminations, facts) = match suspect {
            Suspect::Coloured(refuted, colour) => {
                palette.add_links(self.open, refuted, &mut premises);
                let mut placements = palette.candidates(colour ^ 1);
                // With no solution the opposite can be false too, and then singles will show it.
                if self.any_clash(&placements) {
                    placements.clear();
                }
                let culprit = Culprit::Colour(palette.name(colour));
                (culprit, placements, palette.candidates(colour), all)
            }
            _ => (Culprit::Candidate(first), Vec::new(), vec![first], &all[1..all.len() - 1]),
        };

        let made_true = facts.iter().filter_map(|fact| {
            let colour = palette.colour_of(incidence.candidate_index(fact.candidate))?;
            Some(colour ^ usize::from(!fact.holds))
        });
        let mut path: Vec<_> = made_true.collect();
        path.dedup();
        let mut shown: Vec<_> = path.iter().flat_map(|&colour| [colour, colour ^ 1]).collect();
        shown.cold_sort();
        shown.dedup();

        let colouring = Colouring {
            culprit,
            chain,
            path: path.into_iter().map(|colour| palette.name(colour)).collect(),
            colours: shown.into_iter().map(|colour| palette.entry(colour)).collect(),
            matrix: with_matrix.then(|| self.matrix()),
        };
        let step = Step::new(self.technique, premises, Reason::Colouring(Box::new(colouring)));
        Step { placements, eliminations, ..step }.relying_on(&incidence.ties)
    }

    fn any_clash(&self, candidates: &[Candidate]) -> bool {
        let clash = |one: &Candidate, other: &Candidate| {
            let incidence = &*self.open.incidence;
            one.cell == other.cell
                || (one.digit == other.digit && incidence.sees(one.cell, other.cell))
                || incidence.ties.between(*one, *other).is_some()
        };
        (0..candidates.len())
            .any(|at| candidates[..at].iter().any(|other| clash(&candidates[at], other)))
    }

    fn matrix(&self) -> ImplicationMatrix {
        let palette = self.palette;
        let named = |matrix: &BitMatrix| {
            matrix.entries().into_iter().map(|(p, q)| (palette.name(p), palette.name(q))).collect()
        };
        ImplicationMatrix {
            colours: (0..palette.len()).map(|colour| palette.entry(colour)).collect(),
            direct: named(&self.direct),
            closure: named(&self.closure),
            false_colours: self.false_colours().map(|colour| palette.name(colour)).collect(),
        }
    }
}
