//! What a junior exocet rules out: by its targets, by their mirrors, or with a twin.

use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::finders::Position;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Exocet, Mirror, Reason, Step, Technique};
use crate::model::Model;

/// Offers the steps of the exocets that were `found` along one kind of line, with all their mirrors.
pub(super) fn offer(
    found: &[Exocet],
    open: &OpenCandidates,
    position: &Position,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let model = position.model();
    for (at, one) in found.iter().enumerate() {
        budget.spend(Effort::steps(found.len() as u64))?;
        for other in &found[at + 1..] {
            let orders = [(one, other), (other, one)];
            if let Some((one, twin)) = orders.into_iter().find(|it| is_twin(model, it.0, it.1)) {
                budget.spend(Effort::steps(model.item_count() as u64))?;
                double(one, twin, open, position).into_iter().for_each(|step| finds.offer(step));
            }
        }
    }
    // A double exocet does far more than its halves, whose steps could spoil it.
    if !finds.has_one() {
        found.iter().filter_map(|it| single(it, open, position)).for_each(|step| finds.offer(step));
    }
    Ok(())
}

/// The base and the targets keep only the digits that they share. A target also keeps only those of
/// its mirror, and a mirror of one cell only those of its target.
fn single(exocet: &Exocet, open: &OpenCandidates, position: &Position) -> Option<Step> {
    let (mut exocet, mut eliminations) = (exocet.clone(), Vec::new());
    let digits = digits_of(&exocet);
    let mut kept = exocet.targets.map(|cell| open.digits(cell) & digits);
    exocet.mirrors.retain(|Mirror { target, cells, .. }| {
        let own = &mut kept[usize::from(*target == exocet.targets[1])];
        let before = (*own, eliminations.len());
        *own &= cells.iter().flat_map(|&cell| position.marks()[cell]).collect::<DigitSet>();
        if let [only] = cells[..] {
            eliminations.extend(all_but(open, only, *own));
        }
        before != (*own, eliminations.len())
    });
    for (base, (target, own)) in exocet.base.into_iter().zip(exocet.targets.into_iter().zip(kept)) {
        eliminations
            .extend(all_but(open, base, kept[0] | kept[1]).chain(all_but(open, target, own)));
    }
    step(exocet, eliminations, position)
}

/// Whether the two bases must hold four different digits, and have no others.
fn is_twin(model: &Model, one: &Exocet, twin: &Exocet) -> bool {
    one.band == twin.band
        && model.block_of(one.base[0]) != model.block_of(twin.base[0])
        && (digits_of(one) | digits_of(twin)).len() == 4
        && one.targets.iter().all(|&target| sees_both(model, target, twin.base))
}

/// Each of the four digits is in one base or the other, so it goes from where both would bar it.
fn double(one: &Exocet, twin: &Exocet, open: &OpenCandidates, position: &Position) -> Option<Step> {
    let (model, digits) = (position.model(), digits_of(one) | digits_of(twin));
    let candidates = open.all().map(|it| open.incidence.candidate(it));
    let mut eliminations = Vec::from_iter(candidates.filter(|&it| {
        let is_barred = |exocet| !digits_of(exocet).contains(it.digit) || bars(model, exocet, it);
        digits.contains(it.digit) && is_barred(one) && is_barred(twin)
    }));
    if eliminations.is_empty() {
        return None;
    }
    for exocet in [one, twin] {
        let strangers = |&target: &Cell| all_but(open, target, digits_of(exocet));
        eliminations.extend(exocet.targets.iter().flat_map(strangers));
    }
    let [one, twin] = [one, twin].map(|it| Exocet { mirrors: Vec::new(), ..it.clone() });
    step(Exocet { twin: Some(Box::new(twin)), ..one }, eliminations, position)
}

/// Whether `candidate` is false if its digit is in the base. That digit is then in one target too,
/// and each line of its cover has it in a cross line.
fn bars(model: &Model, exocet: &Exocet, Candidate { cell, digit }: Candidate) -> bool {
    let is_in = |house| model.houses_of(cell).contains(house);
    let is_covered = exocet.covers.iter().any(|it| it.0 == digit && it.1.iter().any(is_in));
    sees_both(model, cell, exocet.base)
        || sees_both(model, cell, exocet.targets)
        || (is_covered && !exocet.cross_lines.iter().any(is_in))
}

fn sees_both(model: &Model, cell: Cell, others: [Cell; 2]) -> bool {
    let shares_house =
        |other| model.houses_of(cell).iter().any(|it| model.houses_of(other).contains(it));
    others.into_iter().all(|other| other != cell && shares_house(other))
}

fn digits_of(exocet: &Exocet) -> DigitSet {
    exocet.covers.iter().map(|&(digit, _)| digit).collect()
}

/// The open candidates of `cell` that are not among `kept`.
fn all_but(
    open: &OpenCandidates,
    cell: Cell,
    kept: DigitSet,
) -> impl Iterator<Item = Candidate> + use<> {
    (open.digits(cell) - kept).into_iter().map(move |digit| Candidate { cell, digit })
}

/// The premises are the base, and its digits in each cross line and in the box of each mirror.
fn step(exocet: Exocet, mut eliminations: Vec<Candidate>, position: &Position) -> Option<Step> {
    if eliminations.is_empty() {
        return None;
    }
    eliminations.sort_unstable();
    eliminations.dedup();
    let (mut premises, mut filled) = (Vec::new(), Vec::new());
    for each in exocet.with_twin() {
        premises.extend(each.base.map(Item::Cell));
        let digits = digits_of(each);
        let blocks = each.mirrors.iter().map(|it| (it.block, digits & position.marks()[it.target]));
        for (house, mut digits) in each.cross_lines.map(|it| (it, digits)).into_iter().chain(blocks)
        {
            for &cell in position.model().cells_of(house) {
                if let Some(placed) = position.placed()[cell].filter(|&it| digits.contains(it)) {
                    digits -= DigitSet::of(placed);
                    filled.push(cell);
                }
            }
            premises.extend(digits.into_iter().map(|digit| Item::House(house, digit)));
        }
    }
    filled.sort_unstable();
    filled.dedup();
    let reason = Reason::Exocet(Box::new(exocet));
    Some(Step { eliminations, filled, ..Step::new(Technique::JuniorExocet, premises, reason) })
}
