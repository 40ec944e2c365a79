//! Counts the ways to tile a chessboard with 32 dominoes.

use std::error::Error;

use xsolve::cover::{Problem, Solver};

fn tilings(size: u32) -> Result<u128, Box<dyn Error>> {
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let mut problem = Problem::new(squares);
    for line in 0..size {
        for place in 1..size {
            // A count has no use for labels.
            problem.add_option((), [(line, place - 1), (line, place)])?;
            problem.add_option((), [(place - 1, line), (place, line)])?;
        }
    }
    Ok(Solver::new().count(&problem, u128::MAX)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", tilings(8)?);
    Ok(())
}

#[test]
fn a_chessboard_has_the_known_count() {
    assert_eq!(tilings(8).unwrap(), 12_988_816);
}
