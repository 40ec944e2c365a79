//! Prints the Langford pairings of order 7, or of the order in the first argument: rows of
//! 1, 1, 2, 2, … with k numbers between the two copies of k.

use std::error::Error;
use std::ops::ControlFlow;

use xsolve::cover::{Problem, Solver};

#[derive(PartialEq, Eq, Hash)]
enum Item {
    Number(usize),
    Slot(usize),
}

fn for_each_pairing(order: usize, mut visit: impl FnMut(&[usize])) -> Result<(), Box<dyn Error>> {
    let slots = 2 * order;
    let mut problem = Problem::new((1..=order).map(Item::Number).chain((0..slots).map(Item::Slot)));
    for number in 1..=order {
        for (left, right) in (0..).zip(number + 1..slots) {
            let items = [Item::Number(number), Item::Slot(left), Item::Slot(right)];
            problem.add_option((number, left, right), items)?;
        }
    }
    let mut row = vec![0; slots];
    Solver::new().for_each_solution(&problem, |pairs| {
        for &&(number, left, right) in pairs {
            (row[left], row[right]) = (number, number);
        }
        visit(&row);
        ControlFlow::Continue(())
    })?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let order = std::env::args().nth(1).map_or(Ok(7), |order| order.parse())?;
    for_each_pairing(order, |row| println!("{row:?}"))
}

#[test]
fn order_three_has_one_pairing_and_its_mirror_image() {
    let mut rows = Vec::new();
    for_each_pairing(3, |row| rows.push(row.to_vec())).unwrap();
    rows.sort();
    assert_eq!(rows, [[2, 3, 1, 2, 1, 3], [3, 1, 2, 1, 3, 2]]);
}
