//! Runs a depth-first search in each lane, and keeps the lanes supplied.

use std::ops::ControlFlow;

use super::board::{Board, STRIDE, WORDS};
use super::cpu::Cpu;
use super::lanes::{LANES, LaneSet, Lanes};
use crate::grid::Puzzle;
use crate::search::{Budget, Stop};

/// Visits the solutions of each puzzle, given by its index, until the visitor breaks for it.
pub fn run(
    cpu: Cpu,
    puzzles: &[&Puzzle],
    budget: &mut Budget,
    mut visit: impl FnMut(usize, &Board) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut lanes = Lanes::default();
    let mut stacks: [Vec<(Board, usize)>; LANES] = Default::default();
    let mut owners = [0; LANES];
    let mut guessed = [0; LANES];
    let mut weights = [[1u32; 81]; LANES];
    let mut busy = LaneSet::EMPTY;
    let mut waiting = puzzles.iter().enumerate();
    loop {
        for (lane, (index, puzzle)) in (LaneSet::lowest(LANES) - busy).into_iter().zip(&mut waiting)
        {
            lanes.set(lane, &Board::new(puzzle));
            owners[lane.index()] = index;
            weights[lane.index()] = [1; 81];
            busy.insert(lane);
        }
        if busy.is_empty() {
            return Ok(());
        }
        let report = cpu.sweep(&mut lanes, busy);
        for lane in report.stuck {
            budget.spend_node()?;
            let mut board = lanes.get(lane);
            let cell = (0..81)
                .map(|cell| (board.candidates(cell).count_ones(), cell))
                .filter(|&(size, _)| size > 1)
                .min_by_key(|&(size, cell)| (size << 20) / weights[lane.index()][cell])
                .map_or(0, |(_, cell)| cell);
            let digits = board.candidates(cell) << (STRIDE * (cell / WORDS) as u32);
            let rest = digits & (digits - 1);
            lanes.words[cell % WORDS][lane.index()] ^= rest;
            board.0[cell % WORDS] ^= digits ^ rest;
            stacks[lane.index()].push((board, cell));
            guessed[lane.index()] = cell;
        }
        for lane in report.failed {
            weights[lane.index()][guessed[lane.index()]] += 1;
        }
        for lane in report.solved {
            if visit(owners[lane.index()], &lanes.get(lane)).is_break() {
                stacks[lane.index()].clear();
            }
        }
        for lane in report.failed | report.solved {
            match stacks[lane.index()].pop() {
                Some((board, cell)) => {
                    lanes.set(lane, &board);
                    guessed[lane.index()] = cell;
                }
                None => busy.remove(lane),
            }
        }
    }
}
