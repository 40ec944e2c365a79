//! The vocabulary: shapes, digits, cells, grids, marks and puzzles.

use xsolve::{
    Candidate, Cell, Digit, DigitSet, Grid, House, HouseKind, Item, Marks, ParseError, Puzzle,
    Shape, ShapeError,
};

use super::{SMALL, parse, printed};

fn digit(number: u8) -> Digit {
    Digit::new(number).unwrap()
}

fn set(numbers: &[u8]) -> DigitSet {
    numbers.iter().copied().map(digit).collect()
}

#[test]
fn shapes() {
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!([shape.box_rows(), shape.box_columns(), shape.digit_count()], [2_usize, 3, 6]);
    assert_eq!(printed([shape, Shape::classic()]), "2x3, 3x3");
    assert_eq!([6, 7, 65].map(Shape::of_size), [Some(shape), None, None]);
    assert_eq!(["2x3", "six"].map(str::parse), [Ok(shape), Err(ShapeError::Syntax)]);
    assert_eq!(Shape::new(1, 4), Err(ShapeError::TooThin));
    assert_eq!(Shape::new(8, 9), Err(ShapeError::TooLarge));
    assert_eq!(shape.digits(), set(&[1, 2, 3, 4, 5, 6]));
}

#[test]
fn cells_houses_and_items() {
    fn shareable<T: Clone + Send + Sync + Unpin + 'static>(iterator: T) -> T {
        iterator
    }
    let shape = Shape::new(2, 2).unwrap();
    let cell: Cell = shape.cell(1, 3).unwrap();
    assert_eq!([cell.row(), cell.column()], [1_usize, 3]);
    assert_eq!(shape.cell(4, 0), None);
    let cells = shareable(shape.cells());
    assert!(cells.len() == 16 && cells.clone().is_sorted());
    assert_eq!(printed(cells.rev().take(2)), "r4c4, r4c3");

    let candidate = Candidate::new(cell, digit(2));
    assert_eq!((candidate.cell(), candidate.digit()), (cell, digit(2)));
    assert_eq!(candidate.to_string(), "r2c4=2");
    assert!(candidate > Candidate::new(shape.cell(1, 2).unwrap(), digit(4)));
}

#[test]
fn digits_and_their_sets() {
    assert_eq!([0, 64, 65].map(|it| Digit::new(it).map(Digit::get)), [None, Some(64_u8), None]);
    const NONE: DigitSet = DigitSet::EMPTY;
    assert!(NONE.is_empty() && NONE == DigitSet::default());

    let (odd, low) = (set(&[63, 1, 3]), set(&[1, 2]));
    assert_eq!((printed(odd), odd.len()), ("1, 3, 63".to_owned(), 3_usize));
    assert_eq!([odd | low, odd & low, odd - low], [set(&[1, 2, 3, 63]), set(&[1]), set(&[3, 63])]);
    assert!(odd.contains(digit(3)) && !low.contains(digit(3)));
    assert!(set(&[3]).is_subset(odd) && !low.is_subset(odd));
    assert_eq!([odd.first(), odd.single(), NONE.first()], [Some(digit(1)), None, None]);

    let mut changed = DigitSet::of(digit(5));
    changed |= odd;
    changed -= low;
    changed.insert(digit(7));
    changed &= set(&[1, 3, 7]);
    changed.remove(digit(3));
    assert_eq!(changed.single(), Some(digit(7)));
}

#[test]
fn grids() {
    let shape = Shape::new(2, 2).unwrap();
    let grid =
        Grid::from_numbers(shape, &[3, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 3]).unwrap();
    assert_eq!((grid.shape(), grid.to_string().as_str()), (shape, SMALL));
    assert_eq!(grid.digits()[..3], [Some(digit(3)), None, Some(digit(2))]);
    assert_eq!(grid[shape.cell(3, 1).unwrap()], Some(digit(1)));
    assert_eq!(printed(grid.filled()), "r1c1=3, r1c3=2, r4c2=1, r4c4=3");
    assert_eq!(Grid::from_numbers(shape, &[0; 16]), Some(Grid::empty(shape)));
    assert_eq!(Grid::from_numbers(shape, &[0; 15]), None);
    assert_eq!(Grid::from_numbers(shape, &[5; 16]), None);
    assert_eq!(Puzzle::from(grid), parse(SMALL));
}

#[test]
fn marks() {
    let shape = Shape::new(2, 2).unwrap();
    assert_eq!(Marks::full(shape).sets(), [shape.digits(); 16]);
    assert_eq!(Puzzle::from(Marks::full(shape)), Puzzle::from(Grid::empty(shape)));

    let mut visited = Vec::new();
    let marks = Marks::from_fn(shape, |cell| {
        visited.push(cell);
        if visited.len() == 1 { set(&[4, 9]) } else { set(&[1, 2]) }
    });
    assert!(shape.cells().eq(visited.clone()));
    assert_eq!((marks.shape(), marks[visited[0]]), (shape, set(&[4])));
    assert_eq!(printed(marks.candidates().take(3)), "r1c1=4, r1c2=1, r1c2=2");
    let puzzle = Puzzle::from(marks.clone());
    assert_eq!((puzzle.marks(), puzzle.to_string().as_str()), (Some(&marks), "4..............."));
}

#[test]
fn puzzles() {
    let puzzle = parse("3 . 2 .\n. . . .\n. . . .\n. 1 . 3\n");
    assert_eq!((puzzle.shape().digit_count(), puzzle.marks()), (4, None));
    assert_eq!(printed([puzzle.givens()]), SMALL);
    assert_eq!(puzzle.candidates().sets()[..4], [set(&[3]), set(&[4]), set(&[2]), set(&[1, 4])]);

    let error: ParseError = "\n3.2......7...1.3".parse::<Puzzle>().unwrap_err();
    assert_eq!((error.line(), error.column()), (2_u64, 10_usize));
}
