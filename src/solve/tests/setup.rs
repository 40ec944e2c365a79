//! Setting up a search takes seconds in the largest grids, so it must stop when it is told to.

use std::ops::ControlFlow::Break;

use crate::base::budget::{Budget, Cancel, Stop};
use crate::base::engine::Engine;
use crate::cover;
use crate::grid::{Grid, Shape};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::encode::Encoding;
use crate::solve::propagate::Propagation;

fn cancelled() -> Budget {
    let cancel = Cancel::new();
    cancel.cancel();
    Budget::new(None, Some(cancel))
}

fn empty() -> Puzzle {
    Grid::empty(Shape::new(5, 5).unwrap()).into()
}

#[test]
fn a_matrix_and_each_engine_stop_before_the_first_node() {
    assert_eq!(Encoding::whole(&empty(), &mut cancelled()).err(), Some(Stop::Cancelled));
    let encoding = Encoding::new(&empty());
    for engine in [Engine::Auto, Engine::Dict, Engine::Links, Engine::Cells, Engine::Learning] {
        let mut budget = cancelled();
        let searched = cover::search(engine, encoding.matrix(), &mut budget, &mut |_| Break(()));
        assert_eq!((searched, budget.spent().in_steps()), (Err(Stop::Cancelled), 0), "{engine}");
    }
}

#[test]
fn propagation_stops_while_it_compiles_strengthens_or_settles() {
    let shape = empty().shape();
    let cells = Vec::from_iter(shape.cells().map(|cell| cell.to_string()));
    let sums = cells.windows(8).map(|run| format!("sum 100 {}", run.join(" ")).parse().unwrap());
    let puzzle = empty().with_rules(Rules::new(shape, sums.collect()).unwrap()).unwrap();
    assert_eq!(Propagation::new(&puzzle, &mut cancelled()).err(), Some(Stop::Cancelled));

    let marks = puzzle.candidates();
    let mut search = Propagation::new(&puzzle, &mut Budget::default()).unwrap();
    assert_eq!(search.narrowed(&marks, &mut cancelled()).err(), Some(Stop::Cancelled));
    let mut budget = cancelled();
    let searched = search.visit(&marks, &mut budget, &mut |_| Break(()));
    assert_eq!((searched, budget.work.nodes), (Err(Stop::Cancelled), 0));
}
