//! A quick guess at how hard a puzzle is, by trial and error.
//!
//! A *probe* puts one candidate in its cell and propagates. If that fails, the candidate is false,
//! and a forcing chain could have shown it. So a puzzle is hard if few probes fail.

use fearless_simd::{Level, dispatch};

use super::board::{PackedGrid, Slot};
use super::guess::Guess;
use super::lanes::{LANES, Lane, LaneSet, Lanes};
use super::sweep::{HaltedLanes, sweep};
use crate::puzzle::Puzzle;

/// Each round probes every open candidate, and strikes out those that fail.
const ROUNDS: u32 = 3;
/// Added to the failures of each round, so that one fewer is never a great leap.
const SMOOTHING: usize = 10;

/// The probes for each failure, in hundredths, summed over the rounds. `puzzle` needs a solution.
pub fn resistance(puzzle: &Puzzle) -> u32 {
    let mut prober = Prober { level: Level::new(), lanes: Lanes::default() };
    let (mut board, mut total) = (PackedGrid::new(puzzle), 0);
    for _ in 0..ROUNDS {
        board = prober.settled(&board);
        let probes = open_candidates(&board);
        let failed = prober.failures(&board, &probes);
        total += (100 * probes.len() / (failed.len() + SMOOTHING)) as u32;
        for Guess { slot, digit } in failed {
            board.0[slot.word()] &= !slot.field(digit);
        }
    }
    total
}

fn open_candidates(board: &PackedGrid) -> Vec<Guess> {
    let mut open = Vec::new();
    for slot in (0..81).map(Slot::of) {
        let digits = board.candidates(slot);
        if !digits.is_power_of_two() {
            let held = (0..9).map(|bit| 1 << bit).filter(|digit| digits & digit != 0);
            open.extend(held.map(|digit| Guess { slot, digit }));
        }
    }
    open
}

struct Prober {
    level: Level,
    lanes: Lanes,
}

impl Prober {
    fn sweep(&mut self, busy: LaneSet) -> HaltedLanes {
        dispatch!(self.level, simd => sweep(simd, &mut self.lanes, busy))
    }

    /// `board` when propagation has nothing more.
    fn settled(&mut self, board: &PackedGrid) -> PackedGrid {
        let lane: Lane = LaneSet::lowest(1).first().expect("there is a lane");
        self.lanes.set(lane, board);
        while self.sweep(LaneSet::of(lane)).halted().is_empty() {}
        self.lanes.get(lane)
    }

    /// Those of `probes` that fail on `board`.
    fn failures(&mut self, board: &PackedGrid, probes: &[Guess]) -> Vec<Guess> {
        let (mut waiting, mut failed) = (probes.iter(), Vec::new());
        let (mut busy, mut in_lane) = (LaneSet::EMPTY, [None; LANES]);
        loop {
            for (lane, &probe) in (LaneSet::lowest(LANES) - busy).into_iter().zip(&mut waiting) {
                let Guess { slot, digit } = probe;
                self.lanes.set(lane, board);
                self.lanes.words[slot.word()][lane.index()] &= !slot.field(!digit);
                in_lane[lane.index()] = Some(probe);
                busy.insert(lane);
            }
            if busy.is_empty() {
                return failed;
            }
            let report = self.sweep(busy);
            failed.extend(report.failed.into_iter().filter_map(|lane| in_lane[lane.index()]));
            busy -= report.halted();
        }
    }
}
