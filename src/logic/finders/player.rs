//! How long an ordinary player needs: a model of the search for the next move.
//!
//! The player sweeps the blank cells again and again, so a sweep is quicker on a fuller board. Each
//! single that is open has an *ease*, which is how much of it one sweep notices. All are noticed side
//! by side, and each is written in once it has been noticed in full. So a puzzle is slow where its
//! moves are few or hard to see. With no move open the player is *stalled*, and pays to break through.
//!
//! Nothing is random, ties are taken together, and all numbers are whole. So equivalent puzzles of
//! plain sudoku get the very same time, on any machine. Unlike a finder, the model is told the
//! solution, so that it need not search for the steps that end a stall.

use super::incidence::{Incidence, Spot};
use super::index::{CandidateIndex, ItemIndex, Slots};
use super::open::{OpenCandidates, is_single};
use super::{Ladder, Proved, Purpose, Reasoner};
use crate::base::budget::{Budget, Stop};
use crate::grid::{Grid, Item};
use crate::logic::step::{Difficulty, Reason, Step, Technique};
use crate::puzzle::Puzzle;

/// Eases and sweeps are counted in thousandths. A hidden single in a box has this ease.
const WHOLE: u32 = 1000;

// These six are fitted to people's times, as docs/rating.md describes.

/// The milliseconds that it takes to write a digit.
const WRITING_MS: u64 = 3270;
/// The milliseconds that a sweep spends on each blank cell.
const LOOKING_MS: u64 = 430;
/// The ease of a hidden single in a line, times the blank cells of that line.
const LINE_EASE: u32 = 580;
/// The ease of a naked single, times the blank cells of its fullest house.
const NAKED_EASE: u32 = 240;
/// What is left of the ease of a single that shows only after pointing.
const POINTING_SHARE: u32 = 240;
/// No single has less ease than this, and a stall takes as long as such a single does.
const LEAST_EASE: u32 = 75;

/// Up to this rating, a stall costs the same whatever ends it.
const PLAIN_STALL: Difficulty = Difficulty::from_tenths(50);
/// Beyond that, it costs as much again for each so many cubic tenths. That makes twice as much at
/// 7.9, and ten times at 11.0.
const CUBIC_TENTHS_PER_STALL: u64 = 25_000;

/// Among cages, lines and the like, the player takes the steps up to this rating one by one.
const HARDEST_ROUTINE: Difficulty = Difficulty::from_tenths(44);

/// The milliseconds that `puzzle` takes. It has this `solution` alone, and this `rating`.
pub(crate) fn milliseconds(
    puzzle: &Puzzle,
    solution: &Grid,
    rating: Difficulty,
    budget: &mut Budget,
) -> Result<u64, Stop> {
    let mut player = Player::new(puzzle, solution);
    let (mut total, mut has_stepped) = (WRITING_MS * player.blanks.len() as u64, false);
    while !player.blanks.is_empty() {
        budget.watch(player.blanks.len())?;
        player.note_pointing();
        let blanks = player.blanks.len() as u64;
        if let Some(sweeps) = player.look() {
            // A single that the player's own step has left needs no search.
            if std::mem::take(&mut has_stepped) {
                player.fill(|blank| blank.ease > 0);
            } else {
                total += u64::from(sweeps) * blanks * LOOKING_MS / u64::from(WHOLE);
                player.sweep(sweeps);
            }
        } else if let Some(step) = player.routine_step(budget)? {
            // That is as many seconds as the cube of its rating.
            total += u64::from(step.difficulty.unwrap_or_default().tenths()).pow(3);
            has_stepped = step.placements.is_empty();
        } else {
            // The search for a hard step keeps to one grid.
            let searched = blanks.div_ceil(puzzle.shape().grid_corners().len() as u64);
            let plain = searched * LOOKING_MS * u64::from(WHOLE) / u64::from(LEAST_EASE);
            let beyond = u64::from(rating.tenths().saturating_sub(PLAIN_STALL.tenths()));
            total += plain + plain * beyond.pow(3) / CUBIC_TENTHS_PER_STALL;
            has_stepped = false;
            player.break_through();
        }
    }
    Ok(total)
}

/// A cell that the player has yet to fill.
#[derive(Clone, Copy)]
struct Blank {
    /// The digit that the solution has there.
    answer: CandidateIndex,
    /// The sum of the eases of the singles that give the answer.
    ease: u32,
    /// How much of the answer is still to be noticed, in millionths.
    unnoticed: u32,
}

struct Player {
    blanks: Vec<Blank>,
    open: OpenCandidates,
    /// `open` without the candidates that pointing in `open` rules out.
    pointed: OpenCandidates,
    /// The places of each digit in each box, as they were when last searched for pointing.
    searched: Vec<Slots>,
    /// The same position, if there are clues that singles cannot use. Those call for pencil marks,
    /// which make every single as plain as one in a box.
    marked: Option<Reasoner>,
}

impl Player {
    fn new(puzzle: &Puzzle, solution: &Grid) -> Self {
        let (incidence, givens) = (Incidence::of(puzzle), puzzle.givens());
        let answers = solution.filled().filter(|answer| givens[answer.cell].is_none());
        let blanks = Vec::from_iter(answers.map(|answer| Blank {
            answer: incidence.candidate_index(answer),
            ease: 0,
            unnoticed: WHOLE * WHOLE,
        }));
        let searched = vec![Slots::EMPTY; incidence.house_items(incidence.blocks()).len()];
        let open = OpenCandidates::new(incidence, givens, &puzzle.starting_marks());
        let marked = (!puzzle.model().constraints().is_empty()).then(|| {
            let ladder = Ladder::se().for_puzzle(puzzle).up_to(HARDEST_ROUTINE);
            Reasoner::new(puzzle, ladder, Purpose::Explain, Proved::OneSolution)
        });
        Self { blanks, pointed: open.clone(), open, searched, marked }
    }

    /// Brings `pointed` up to date with `open`.
    fn note_pointing(&mut self) {
        let incidence = &*self.open.incidence;
        let searched = self.searched.chunks_exact_mut(incidence.digit_count);
        for (block, searched) in incidence.blocks().zip(searched) {
            let places = self.open.places_in(block);
            // Few digits have changed, and a branch for each would be hard to predict.
            let mut changed = 0;
            for (digit, (&now, before)) in places.iter().zip(searched).enumerate() {
                let has_several = now.bits() & now.bits().wrapping_sub(1) != 0;
                changed |=
                    u64::from((std::mem::replace(before, now) != now) & has_several) << digit;
            }
            for digit in Slots::from_bits(changed) {
                for partition in incidence.partitions(block) {
                    let mut crossings = partition.crossings.iter();
                    let Some(crossing) = crossings.find(|it| places[digit].is_subset(it.slots))
                    else {
                        continue;
                    };
                    let line = incidence.house_items(crossing.other..crossing.other + 1);
                    let item = ItemIndex::new(line.start + digit);
                    for slot in self.pointed.slots(item) - crossing.other_slots {
                        self.pointed.remove(incidence.member(item, slot));
                    }
                }
            }
        }
    }

    /// Gives each blank its ease. Returns the sweeps until the next move, if any move is open.
    fn look(&mut self) -> Option<u32> {
        let least = if self.marked.is_some() { WHOLE } else { LEAST_EASE };
        let (blocks, mut soonest) = (self.open.incidence.blocks(), u32::MAX);
        for blank in &mut self.blanks {
            let spots = self.open.incidence.spots(blank.answer);
            let shows = |spot: &Spot| is_single(self.pointed.slots(spot.item));
            let mut is_open = false;
            spots.each(true, |spot| is_open |= shows(spot));
            if !is_open {
                continue;
            }
            let (mut ease, mut fewest_blanks) = (0, u32::MAX);
            let ease_at = |spot: &Spot, plain: u32| {
                let is_plain = is_single(self.open.slots(spot.item));
                let ease = if is_plain { plain } else { plain * POINTING_SHARE / WHOLE };
                ease * u32::from(shows(spot))
            };
            spots.each(false, |spot| {
                let blanks = self.open.blanks_in(spot.plane.into());
                fewest_blanks = fewest_blanks.min(blanks);
                let is_block = blocks.contains(&spot.plane.into());
                ease += ease_at(spot, if is_block { WHOLE } else { LINE_EASE / blanks });
            });
            ease += ease_at(&spots.cell(), NAKED_EASE / fewest_blanks);
            blank.ease = ease.max(least);
            soonest = soonest.min(blank.unnoticed.div_ceil(blank.ease));
        }
        (soonest != u32::MAX).then_some(soonest)
    }

    fn sweep(&mut self, sweeps: u32) {
        for blank in &mut self.blanks {
            blank.unnoticed = blank.unnoticed.saturating_sub(sweeps * blank.ease);
        }
        self.fill(|blank| blank.unnoticed == 0);
    }

    /// Takes the simplest step of the rating's ladder, if the player keeps pencil marks.
    fn routine_step(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        let Some(marked) = &mut self.marked else { return Ok(None) };
        let Some(step) = marked.next_step(budget)? else { return Ok(None) };
        self.open.apply(&step);
        self.pointed.apply(&step);
        self.blanks.retain(|blank| self.open.has(blank.answer));
        Ok(Some(step))
    }

    /// Ends a stall with the answer that has the fewest rivals, and then the fullest houses.
    fn break_through(&mut self) {
        let pointed = &self.pointed;
        let doubt = |blank: &Blank| {
            let spots = pointed.incidence.spots(blank.answer);
            let rivals: usize = spots.all().map(|spot| pointed.rivals(spot).len()).sum();
            let room: u32 = spots.houses().map(|spot| pointed.blanks_in(spot.plane.into())).sum();
            (rivals, room)
        };
        let doubts = Vec::from_iter(self.blanks.iter().map(doubt));
        let least = doubts.iter().min();
        for (blank, _) in self.blanks.iter_mut().zip(&doubts).filter(|it| Some(it.1) == least) {
            blank.unnoticed = 0;
        }
        self.fill(|blank| blank.unnoticed == 0);
    }

    /// Writes in the answer of each blank that `is_found`.
    fn fill(&mut self, is_found: impl Fn(&Blank) -> bool) {
        self.blanks.retain(|blank| {
            if !is_found(blank) {
                return true;
            }
            self.open.place(blank.answer);
            self.pointed.place(blank.answer);
            if let Some(marked) = &mut self.marked {
                let answer = self.open.incidence.candidate(blank.answer);
                let reason = Reason::Single(Item::Cell(answer.cell));
                let step = Step::new(Technique::NakedSingle, Vec::new(), reason);
                marked.take(&Step { placements: vec![answer], ..step });
            }
            false
        });
    }
}
