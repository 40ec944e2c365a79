//! Propagation in whole boards, by [narrowing](super::narrow) each of their stacks.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::board::{DIGITS, GUARDS, word};
use super::lanes::{LANES, Lane, LaneSet, Lanes};
use super::narrow::{Signs, gather, neighbours, row_triads, strike};

/// The busy lanes that need attention. The others are still making progress.
pub struct HaltedLanes {
    pub failed: LaneSet,
    pub solved: LaneSet,
    /// Nothing more follows without a guess.
    pub stuck: LaneSet,
}

impl HaltedLanes {
    /// Of the `busy` lanes, the `sound` show no fault, the `still` have lost no candidate, and the
    /// `full` have one digit in each cell.
    #[inline(always)]
    fn new(busy: LaneSet, [sound, still, full]: [LaneSet; 3]) -> Self {
        let sound = busy & sound;
        Self { failed: busy - sound, solved: sound & full, stuck: (sound & still) - full }
    }

    #[inline(always)]
    pub fn halted(&self) -> LaneSet {
        self.failed | self.solved | self.stuck
    }
}

/// Makes the compiler align the caller's frame for vectors. A sweep spills many of them there, and
/// if chance lets those straddle cache lines, it takes a fifth longer.
#[inline(always)]
pub fn align_frame() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code)] u8);
    black_box(&mut Aligned(0));
}

/// One round in every busy lane. The stacks take turns, so that each sees what the one before it
/// has just found. So if the last finds no fault in a full board, that is a solution.
#[inline(always)]
pub fn sweep<S: Simd>(simd: S, lanes: &mut Lanes, busy: LaneSet) -> HaltedLanes {
    let (mut sound, mut still, mut full) = (0, 0, 0);
    let width = S::u32s::LEN;
    for first in (0..LANES / width).map(|vector| vector * width) {
        if (busy.bits() >> first).trailing_zeros() as usize >= width {
            continue;
        }
        let mut signs = Signs::<S::u32s>::new(simd);
        // The row triads of the two stacks whose turn it is not.
        let mut beside = [row_triads(simd, lanes, first, 1), row_triads(simd, lanes, first, 2)];
        for stack in 0..3 {
            let kept = gather(simd, lanes, first, stack, beside, &mut signs);
            // Without this, the compiler spills each cell that it has read, to save reading it again.
            black_box(&mut *lanes);
            beside = [beside[1], strike(simd, lanes, first, stack, kept, &mut signs)];
        }
        sound |= signs.covered.simd_eq(GUARDS).to_bitmask() << first;
        still |= signs.struck.simd_eq(0).to_bitmask() << first;
        full |= signs.placed.simd_eq(DIGITS).to_bitmask() << first;
    }
    HaltedLanes::new(busy, [sound, still, full].map(LaneSet::from_bits))
}

/// As many rounds in one lane as bring it to a halt. They leave it as sweeps would, unless it fails.
///
/// A lone board would waste most of each vector. So its three stacks are laid side by side in the
/// first stack of `spare`, and one short vector narrows them all at once.
#[inline(always)]
pub fn settle<S: Simd>(simd: S, lanes: &mut Lanes, lane: Lane) -> HaltedLanes {
    let spare = &mut Lanes::default();
    for cell in 0..9 {
        let stacks = lanes.side_by_side(lane, cell);
        spare.words[word(0, cell / 3, cell % 3)][..4].copy_from_slice(&stacks);
    }
    let mut triads: [u32x4<S>; 3] = row_triads(simd, spare, 0, 0);
    let (is_sound, is_full) = loop {
        let mut signs = Signs::new(simd);
        let kept = gather(simd, spare, 0, 0, neighbours(simd, triads), &mut signs);
        triads = strike(simd, spare, 0, 0, kept, &mut signs);
        let is_sound = signs.covered.simd_eq(GUARDS).all_true();
        if !is_sound || signs.struck.simd_eq(0).all_true() {
            break (is_sound, signs.placed.simd_eq(DIGITS).all_true());
        }
    };
    for stack in 0..3 {
        for cell in 0..9 {
            let [from, to] = [0, stack].map(|stack| word(stack, cell / 3, cell % 3));
            lanes.words[to][lane.index()] = spare.words[from][stack];
        }
    }
    let busy = LaneSet::of(lane);
    let only_if = |holds| if holds { busy } else { LaneSet::EMPTY };
    HaltedLanes::new(busy, [is_sound, true, is_full].map(only_if))
}
