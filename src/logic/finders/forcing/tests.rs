use super::*;
use crate::grid::{Candidate, Digit, DigitSet, Marks, Shape};
use crate::logic::finders::incidence::Incidence;
use crate::logic::step::{Inference, Reason};
use crate::proof::assert_valid_from;
use crate::puzzle::Puzzle;

/// The hardest position of mith's Loki, which Sudoku Explainer rates 11.9. No candidate here can be
/// refuted by singles under two assumptions.
const LOKI: &str = "
    5 7 468 238 34 13 9 12 16
    246 39 39 257 567 157 45 127 8
    26 1 48 278 456 9 3457 357 3567
    379 59 1 6 8 357 357 4 2
    3467 45 67 1 357 2 8 357 9
    378 358 2 357 9 4 1 6 357
    1489 489 3457 357 2 6 357 89 15
    13 6 357 9 357 8 2 1357 4
    789 2 3579 4 1 357 6 89 357";

#[test]
fn a_nested_dynamic_proof_may_split_a_cell_or_a_house() {
    let (shape, cells) = (Shape::classic(), Vec::from_iter(LOKI.split_whitespace()));
    let digit = |symbol: u8| Digit::from_index((symbol - b'1').into());
    let puzzle = Puzzle::from(Marks::from_fn(shape, |cell| {
        DigitSet::from_iter(cells[shape.cell_index(cell)].bytes().map(digit))
    }));
    let position = Position::new(&puzzle);
    let open = OpenCandidates::new(Incidence::of(&puzzle), position.placed(), position.marks());
    let victim = Candidate { cell: shape.cell_at(60), digit: digit(b'5') };
    let conclusion = open.incidence.candidate_index(victim).is(false);
    let lead = Lead { split: Split::Opposite, conclusion, size: 0 };

    let mut tiers = Tier::all("se".parse().unwrap(), &open.incidence);
    let tier = tiers.find(|tier| tier.tactics.splits_inside()).unwrap();
    let (ceiling, tracer) = (Difficulty::from_tenths(u16::MAX), &mut Tracer::new(&open));
    let found = proof::step(&open, tier, lead, ceiling, tracer, &mut Budget::default());
    let Ok(Some(step)) = found else { panic!("there is no proof") };
    let Reason::Forcing(nodes) = &step.reason else { panic!("{step:?}") };
    assert!(nodes.iter().any(|it| it.depth == 1 && matches!(it.rule, Inference::Cases(Some(_)))));
    assert_valid_from(&puzzle, &puzzle, std::slice::from_ref(&step));
    assert!(step.difficulty <= Some(Difficulty::from_tenths(119)), "{:?}", step.difficulty);
}
