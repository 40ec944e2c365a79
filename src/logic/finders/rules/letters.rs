//! Cells that hold the same digit: call the digit of a cell A, and ask where A can go in a house.

use super::likeness::{Cells, Likeness, Note, members};
use super::relation::union;
use super::view::Setting;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{Basis, Reason, Sighting, Step, Technique, Witness};

/// About what it costs to look for the digit of one cell in one house.
const LOOK_EFFORT: usize = 20;

/// The steps of the first round through the houses that has any, the shortest first.
pub(super) fn steps(setting: Setting, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
    let (position, shape) = (setting.position, setting.position.shape());
    if shape.cell_count() > limits::LETTERED_CELLS {
        return Ok(Vec::new());
    }
    let most = match setting.technique {
        Technique::SameDigit => limits::SAME_DIGIT_SIGHTINGS,
        _ => limits::LETTERING_SIGHTINGS,
    };
    let marks = Vec::from_iter(shape.cells().map(|cell| position.marks()[cell]));
    let (questions, mut known) = (questions(setting), Likeness::of(position));
    for _ in 0..most {
        budget.spend(Effort::steps((LOOK_EFFORT * questions.len()) as u64))?;
        let (mut found, mut notes) = (Vec::new(), Vec::new());
        for &question in &questions {
            let note = answer(question, &known);
            let (own, count) = (marks[note.cell], note.places.count_ones() as usize);
            if count == 0 || note.places & known.same[note.cell] != 0 {
                continue;
            }
            let offered = union(members(note.places).map(|it| marks[it]));
            if !own.is_subset(offered) || count == 1 && own != offered {
                let length = known.argument(&[note], most).map(|it| it.len());
                let length = length.filter(|&it| it > 1 || count == 1);
                found.extend(length.map(|it| (note, (it, (own & offered).len()))));
            } else if count <= limits::SIGHTING_PLACES {
                notes.push(note);
            }
        }
        if !found.is_empty() {
            found.cold_sort_by_key(|it| it.1);
            let twins = notes.into_iter().filter(|it| it.places.count_ones() == 1);
            let others = Vec::from_iter(found.iter().map(|it| it.0).chain(twins));
            let widest = found.iter().filter_map(|it| widened(it.0, &others, &known, &marks, most));
            return Ok(widest.map(|(argument, kept)| step(setting, &argument, kept)).collect());
        }
        // What is learnt first is what an argument will cite, so the simplest notes go first.
        notes.cold_sort_by_key(|note| note.places.count_ones());
        let mut is_wiser = false;
        for note in notes {
            let is_settled = note.places & known.same[note.cell] != 0;
            let is_possible = note.places & !known.different[note.cell] != 0;
            is_wiser |= !is_settled && is_possible && known.learn(note);
        }
        if !is_wiser {
            break;
        }
    }
    Ok(Vec::new())
}

/// For each open cell, each house that must have its digit, and each cell that a rule makes equal.
fn questions(Setting { open, position, .. }: Setting) -> Vec<Note> {
    let (model, shape, marks) = (position.model(), position.shape(), position.marks());
    let set = |cells: &[Cell]| -> Cells { cells.iter().map(|&it| 1 << shape.cell_index(it)).sum() };
    let is_open = |&cell: &Cell| position.placed()[cell].is_none();
    // A player looks at a box before a line.
    let houses = model.houses().iter().rev().map(|&it| (it, model.cells_of(it)));
    let houses = houses.filter(|it| it.1.iter().any(is_open));
    let houses = Vec::from_iter(houses.map(|(house, cells)| (Witness::House(house), set(cells))));
    let mut all = Vec::new();
    for cell in shape.cells().filter(is_open) {
        let copies = open.incidence.ties.of_cell(cell).iter().filter(|tie| {
            let allows_itself =
                |it| (marks[tie.other] - tie.forbids(it)).is_subset(DigitSet::of(it));
            !tie.is_distinct() && is_open(&tie.other) && marks[cell].into_iter().all(allows_itself)
        });
        let copies = copies.filter_map(|tie| Some((Witness::Rule(tie.rule?), set(&[tie.other]))));
        let (cell, witnesses) = (shape.cell_index(cell), copies.chain(houses.iter().copied()));
        all.extend(witnesses.map(|(witness, places)| Note { cell, places, others: 0, witness }));
    }
    all
}

/// Takes the cells that are known to differ out of the places of `question`.
fn answer(question: Note, known: &Likeness) -> Note {
    let others = question.places & known.different[question.cell];
    Note { places: question.places & !others, others, ..question }
}

/// The argument for `first`, and the digits that it leaves. While there is room it takes in those of
/// `others` that rule out more for the same letter, so that no later step need repeat it.
fn widened(
    first: Note,
    others: &[Note],
    known: &Likeness,
    marks: &[DigitSet],
    most: usize,
) -> Option<(Vec<(Note, Cells)>, DigitSet)> {
    let offered = |note: Note| union(members(note.places).map(|it| marks[it]));
    let (mut ends, mut kept) = (vec![first], marks[first.cell] & offered(first));
    for &note in others.iter().filter(|it| known.same[first.cell] & 1 << it.cell != 0) {
        let left = kept & offered(note);
        let is_new_twin =
            note.places.count_ones() == 1 && ends.iter().all(|it| it.places != note.places);
        let is_gain = left != kept || is_new_twin && left != offered(note);
        let more = [&ends[..], &[note]].concat();
        if is_gain && !left.is_empty() && known.argument(&more, most).is_some() {
            (ends, kept) = (more, left);
        }
    }
    Some((known.argument(&ends, most)?, kept))
}

/// The step in which the digit of the last note of `argument` is one of `kept`.
fn step(setting: Setting, argument: &[(Note, Cells)], kept: DigitSet) -> Step {
    let (position, shape) = (setting.position, setting.position.shape());
    let cells = |set: Cells| Vec::from_iter(members(set).map(|at| shape.cell_at(at)));
    let sightings = Vec::from_iter(argument.iter().map(|&(note, barred)| Sighting {
        cell: shape.cell_at(note.cell),
        places: cells(note.places),
        witness: note.witness,
        barred: cells(barred),
    }));
    let (mut premises, mut filled, mut rules) = (Vec::new(), Vec::new(), Vec::new());
    for sighting in &sightings {
        let lettered = [sighting.cell].into_iter().chain(sighting.twin());
        premises.extend(lettered.filter(|&it| position.placed()[it].is_none()).map(Item::Cell));
        match sighting.witness {
            Witness::Rule(rule) => rules.push(Basis::Rule(rule)),
            Witness::House(house) => {
                let mut lacking = shape.digits();
                for &cell in position.model().cells_of(house) {
                    if let Some(digit) = position.placed()[cell] {
                        lacking.remove(digit);
                        filled.push(cell);
                    }
                }
                premises.extend(lacking.into_iter().map(|digit| Item::House(house, digit)));
            }
        }
    }
    let lost = |cell| {
        (position.marks()[cell] - kept).into_iter().map(move |digit| Candidate { cell, digit })
    };
    let twins = Sighting::twins_of(sightings[sightings.len() - 1].cell, &sightings);
    let eliminations = twins.into_iter().flat_map(lost).collect();
    let reason = Reason::Letters(sightings);
    let mut step = Step { eliminations, filled, ..Step::new(setting.technique, premises, reason) };
    rules.iter().for_each(|rule| step.rely_on(rule));
    step
}
