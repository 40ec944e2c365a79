//! Finned and franken fish.
//!
//! A digit goes once into each of n *base* houses. If all its places there lie in n *cover* houses,
//! it is used up in those. A place that lies in no cover, or in two bases, is a *fin*: either a fin
//! is true or the fish holds, so the fish still rules out whatever sees every fin.
//!
//! The search starts from the victim. Were that true, it would use up one cover and every fin, and
//! leave n bases with only n - 1 covers. [`digit_map`] first sets aside the places that no fish could
//! rule out, which are most of them, and `search` looks for houses for each of the rest.

mod digit_map;
mod search;

use digit_map::DigitMap;
use search::FishSearch;

use super::degenerate::is_degenerate;
use super::finds::Finds;
use super::open::OpenCandidates;
use crate::base::bits::BitSet;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Digit};
use crate::logic::step::Technique::{
    self, FinnedJellyfish, FinnedSwordfish, FinnedXWing, FrankenFish,
};

/// The technique of a fish, and its number of base houses.
type Species = (Technique, usize);

/// The fish of rows and columns that have fins.
pub(super) const FINNED: [Species; 3] =
    [(FinnedXWing, 2), (FinnedSwordfish, 3), (FinnedJellyfish, 4)];
/// The fish that have other houses too, with fins or none.
pub(super) const FRANKEN: [Species; 3] = [(FrankenFish, 2), (FrankenFish, 3), (FrankenFish, 4)];

/// Offers the best fish of each `species` against each candidate.
pub(super) fn search(
    open: &OpenCandidates,
    species: [Species; 3],
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let shape = open.incidence.shape;
    for digit in shape.digits() {
        let cells = shape.cells().filter(|&cell| open.digits(cell).contains(digit));
        let places = Vec::from_iter(cells.map(|cell| Candidate { cell, digit }));
        let offer = match places.len().div_ceil(64) {
            ..=1 => offer_for_digit::<1>,
            2..=4 => offer_for_digit::<4>,
            _ => offer_for_digit::<64>,
        };
        budget.within(limits::FISH_PER_DIGIT, |budget| {
            offer(open, digit, &places, species, finds, budget)
        })?;
    }
    Ok(())
}

fn offer_for_digit<const WORDS: usize>(
    open: &OpenCandidates,
    digit: Digit,
    places: &[Candidate],
    species: [Species; 3],
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let is_wanted = |finds: &Finds, place: usize, (technique, size): Species| {
        finds.wants(technique, open.incidence.candidate_index(places[place]).is(false), size)
    };
    let wanted = (0..places.len())
        .filter(|&place| species.iter().any(|&species| is_wanted(finds, place, species)));
    let wanted: BitSet<WORDS> = wanted.collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let map = DigitMap::new(&open.incidence.model, digit, places);
    let victims = map.in_no_template(wanted, budget)?;
    for species in species {
        for victim in victims.iter() {
            if is_wanted(finds, victim, species)
                && let Some(step) = FishSearch::best(&map, species, victim, budget)?
                && !is_degenerate(open, &step)
            {
                finds.offer(step);
            }
        }
    }
    Ok(())
}
