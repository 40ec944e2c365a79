//! Sue de Coq: two sets of cells that overlap where a box meets a line.
//!
//! The overlap is the *core*, and the other cells of each set are its *arm*. No digit of the core is
//! in both arms. So each digit can go only once into the core and an arm that has it, and a digit in
//! neither arm only once into the core. If that makes just as many digits as cells, all are used up.

use super::crossing::Crossing;
use super::degenerate::is_degenerate;
use super::finds::Finds;
use super::index::Slots;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Cell, DigitSet, House, Item};
use crate::logic::step::{Arm, Reason, Step, SueDeCoq, Technique};

/// Some cells of a house, and all their candidates.
#[derive(Clone, Copy, Default)]
struct CellSet {
    slots: Slots,
    digits: DigitSet,
}

/// Offers each Sue de Coq.
pub(super) fn search(
    open: &OpenCandidates,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.within(limits::SUE_DE_COQ, |budget| {
        let incidence = &*open.incidence;
        // The core has two cells or more, and each arm one or more.
        let most = finds.most_premises().saturating_sub(2);
        let sets = incidence.houses().map(|house| cell_sets(open, house, most, budget));
        let sets: Vec<_> = sets.collect::<Result<_, _>>()?;
        for block in incidence.blocks() {
            for &crossing in incidence.partitions(block).iter().flat_map(|it| &it.crossings) {
                Overlap { open, block, crossing }.offer(&sets, finds, budget)?;
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// The sets of up to `most` open cells of `house` that have few enough digits for a core or an arm.
fn cell_sets(
    open: &OpenCandidates,
    house: usize,
    most: usize,
    budget: &mut Budget,
) -> Result<Vec<CellSet>, Stop> {
    let model = &*open.incidence.model;
    let mut sets = vec![CellSet::default()];
    for (slot, &cell) in model.cells_of(model.houses()[house]).iter().enumerate() {
        let own = open.digits(cell);
        if own.is_empty() {
            continue;
        }
        budget.spend(Effort::steps(sets.len() as u64))?;
        for at in 0..sets.len() {
            let (slots, digits) = (sets[at].slots | Slots::of(slot), sets[at].digits | own);
            if digits.len() <= limits::SUE_DE_COQ_DIGITS && slots.len() <= most {
                sets.push(CellSet { slots, digits });
            }
        }
    }
    // A set with no digit to spare is a naked subset, which needs no help.
    sets.retain(|set| set.digits.len() > set.slots.len());
    Ok(sets)
}

/// Where a box meets a line, or any other house.
struct Overlap<'a> {
    open: &'a OpenCandidates,
    block: usize,
    crossing: Crossing,
}

impl Overlap<'_> {
    fn offer(
        &self,
        sets: &[Vec<CellSet>],
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (of_line, of_block) = (&sets[self.crossing.other], &sets[self.block]);
        budget.spend(Effort::steps(of_block.len() as u64))?;
        for &core in of_block.iter().filter(|set| set.slots.is_subset(self.crossing.slots)) {
            let spare = core.digits.len() - core.slots.len();
            if core.slots.len() < 2 || spare < 2 {
                continue;
            }
            budget.spend(Effort::steps((of_line.len() + of_block.len()) as u64))?;
            let in_line = arms(of_line, CellSet { slots: self.in_line(core.slots), ..core });
            let in_block = if in_line.is_empty() { Vec::new() } else { arms(of_block, core) };
            budget.spend(Effort::steps((in_line.len() * in_block.len()) as u64))?;
            for &(line, line_gain) in &in_line {
                for &(block, block_gain) in &in_block {
                    if line_gain + block_gain == spare
                        && (line.digits & block.digits & core.digits).is_empty()
                        && (line.slots & self.in_line(block.slots)).is_empty()
                    {
                        self.conclude(core, line, block, finds);
                    }
                }
            }
        }
        Ok(())
    }

    /// Those of the box's `slots` that are in the line too, as slots of the line.
    fn in_line(&self, slots: Slots) -> Slots {
        let both = self.crossing.slots.into_iter().zip(self.crossing.other_slots);
        both.filter(|&(slot, _)| slots.contains(slot)).map(|(_, slot)| slot).collect()
    }

    fn conclude(&self, core: CellSet, line: CellSet, block: CellSet, finds: &mut Finds) {
        let (open, model) = (self.open, &*self.open.incidence.model);
        let cells = |house: House, slots: Slots| -> Vec<Cell> {
            slots.into_iter().map(|slot| model.cells_of(house)[slot]).collect()
        };
        let arm = |house: usize, own: CellSet, other: CellSet| {
            let house = model.houses()[house];
            let digits = own.digits | (core.digits - other.digits);
            Arm { house, cells: cells(house, own.slots), digits }
        };
        let arms = [arm(self.crossing.other, line, block), arm(self.block, block, line)];
        let core = cells(arms[1].house, core.slots);
        let all = [&core[..], &arms[0].cells, &arms[1].cells].concat();

        let mut eliminations = Vec::new();
        for arm in &arms {
            for &cell in model.cells_of(arm.house).iter().filter(|cell| !all.contains(cell)) {
                let gone = open.digits(cell) & arm.digits;
                eliminations.extend(gone.into_iter().map(|digit| Candidate { cell, digit }));
            }
        }
        eliminations.sort_unstable();
        eliminations.dedup();
        let premises = all.into_iter().map(Item::Cell).collect();
        let reason = Reason::SueDeCoq(Box::new(SueDeCoq { core, arms }));
        let step = Step { eliminations, ..Step::new(Technique::SueDeCoq, premises, reason) };
        if !is_degenerate(open, &step) {
            finds.offer(step);
        }
    }
}

/// Those of `sets` that could be an arm of `core`, each with its *gain*: how many more cells than
/// digits it adds.
fn arms(sets: &[CellSet], core: CellSet) -> Vec<(CellSet, usize)> {
    let apart = sets.iter().filter(|set| (set.slots & core.slots).is_empty());
    let gain = |set: &CellSet| set.slots.len().saturating_sub((set.digits - core.digits).len());
    apart.map(|set| (*set, gain(set))).filter(|&(_, gain)| gain > 0).collect()
}
