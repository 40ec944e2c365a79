use rand::seq::index;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::budget::Effort;
use crate::cover::{Colour, Entry, ItemId, dict};

type Solutions = Vec<Vec<OptionId>>;

fn solutions(search: impl FnOnce(&mut Budget, &mut Visitor) -> Result<(), Stop>) -> Solutions {
    let mut found = Vec::new();
    let searched = search(&mut Budget::default(), &mut |options| {
        found.push(options.to_vec());
        Continue(())
    });
    assert_eq!(searched, Ok(()));
    found.iter_mut().for_each(|options| options.sort());
    found.sort();
    found
}

/// Each option has up to `width` items, and a secondary one has one of two colours or none.
fn random_matrix(random: &mut ChaCha8Rng, primary: usize, options: usize, width: usize) -> Matrix {
    let mut matrix = Matrix::new(primary, random.random_range(0..=primary / 3 + 1));
    for _ in 0..options {
        let len = random.random_range(width - 1..=width).min(matrix.item_count());
        let items = index::sample(random, matrix.item_count(), len).into_iter().map(ItemId::new);
        let entry = |item| {
            let has_colour = !matrix.is_primary(item) && random.random_bool(0.7);
            let colour = has_colour.then(|| Colour::new(random.random_range(0..2)));
            Entry { item, colour }
        };
        let entries: Vec<_> = items.map(entry).collect();
        matrix.push(entries);
    }
    matrix
}

/// Each of `pigeons` must have one of `holes` to itself.
fn pigeonholes(pigeons: usize, holes: usize) -> Matrix {
    let mut matrix = Matrix::new(pigeons, holes);
    for at in 0..pigeons * holes {
        matrix.push([at / holes, pigeons + at % holes].map(|item| ItemId::new(item).into()));
    }
    matrix
}

#[test]
fn it_finds_what_dict_finds_from_any_handover() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut unsolvable, mut many) = (0, 0);
    for round in 0..1500 {
        let primary = random.random_range(0..if round % 10 == 0 { 28 } else { 12 });
        let options = random.random_range(0..=4 * primary + 2);
        let matrix = random_matrix(&mut random, primary, options, 2 + primary / 12);
        let expected = solutions(|budget, visit| dict::search(&matrix, budget, visit));
        assert_eq!(solutions(|budget, visit| search(&matrix, budget, visit)), expected);

        let handed = random.random_range(0..=expected.len().min(MAX_REMEMBERED));
        let (found, rest) = expected.split_at(handed);
        let leads = Leads { found, likely: found.first().map_or(&[], Vec::as_slice) };
        assert_eq!(solutions(|budget, visit| search_from(leads, &matrix, budget, visit)), rest);
        unsolvable += usize::from(expected.is_empty());
        many += usize::from(expected.len() > 2 * MAX_REMEMBERED);
    }
    assert!(unsolvable > 100 && many > 100, "{unsolvable} {many}");
}

/// Listing these takes thousands of conflicts, so restarts and deletions come between solutions.
#[test]
fn it_loses_no_placing_of_ten_queens() {
    let mut matrix = Matrix::new(20, 38);
    for (row, column) in (0..100).map(|at| (at / 10, at % 10)) {
        let items = [row, 10 + column, 20 + row + column, 48 + row - column];
        matrix.push(items.map(|item| ItemId::new(item).into()));
    }
    let found = solutions(|budget, visit| search(&matrix, budget, visit));
    assert_eq!(found.len(), 724);
    assert_eq!(found, solutions(|budget, visit| dict::search(&matrix, budget, visit)));
}

#[test]
fn pigeons_fit_only_as_many_holes() {
    let count = |matrix| solutions(|budget, visit| search(&matrix, budget, visit)).len();
    assert_eq!([pigeonholes(7, 7), pigeonholes(8, 7)].map(count), [5040, 0]);
}

#[test]
fn it_stops_when_its_nodes_are_spent() {
    let (matrix, mut budget) = (pigeonholes(14, 13), Budget::default());
    let searched =
        budget.within(Effort::nodes(3000), |budget| search(&matrix, budget, &mut |_| Break(())));
    assert_eq!((searched, budget.work.nodes), (Ok(None), 3000));
}
