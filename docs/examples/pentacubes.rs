//! Counts the ways to pack 25 Y pentacubes into a 5×5×5 cube, in all and up to symmetry.

use std::collections::BTreeSet;
use std::error::Error;
use std::ops::ControlFlow;

use xsolve::cover::{Problem, Solver};

type Cube = [u8; 3];
type Piece = BTreeSet<Cube>;

const Y: [Cube; 5] = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0], [1, 1, 0]];
const AXES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const SYMMETRIES: usize = 48;

fn block([width, depth, height]: Cube) -> impl Iterator<Item = Cube> {
    (0..width).flat_map(move |x| (0..depth).flat_map(move |y| (0..height).map(move |z| [x, y, z])))
}

/// Where a piece goes when the whole box is turned or mirrored.
fn image(piece: &Piece, symmetry: usize) -> Piece {
    let (axes, mirrors) = (AXES[symmetry / 8], symmetry % 8);
    let mirror =
        |cube: &Cube, axis| if mirrors >> axis & 1 == 1 { 4 - cube[axis] } else { cube[axis] };
    piece.iter().map(|cube| axes.map(|axis| mirror(cube, axis))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut problem = Problem::new(block([5, 5, 5]));
    let shifted = block([2, 4, 5]).map(|[x, y, z]| Y.map(|[a, b, c]| [a + x, b + y, c + z]).into());
    let pieces: BTreeSet<Piece> = shifted
        .flat_map(|piece| (0..SYMMETRIES).map(move |symmetry| image(&piece, symmetry)))
        .collect();
    for piece in pieces {
        problem.add_option(piece.clone(), piece)?;
    }

    let (mut packings, mut classes) = (0, 0);
    Solver::new().for_each_solution(&problem, |pieces| {
        let packing = |symmetry| pieces.iter().map(|piece| image(piece, symmetry)).collect();
        let own: BTreeSet<_> = packing(0);
        packings += 1;
        // The least packing of each class stands for it.
        classes += u32::from((1..SYMMETRIES).all(|symmetry| own <= packing(symmetry)));
        ControlFlow::Continue(())
    })?;
    println!("{packings} packings, {classes} up to symmetry");
    Ok(())
}
