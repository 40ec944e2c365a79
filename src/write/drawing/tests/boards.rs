//! Boards that are not one plain grid.

use super::*;

fn shape(layout: &str) -> Shape {
    Shape::with_layout(layout, None, None).unwrap()
}

fn notes(shape: Shape) -> String {
    let key = Illustration::of(&Puzzle::from(Grid::empty(shape)), &Symbols::of_values(shape)).key;
    Vec::from_iter(key.into_iter().map(|entry| entry.words)).join(" ")
}

#[test]
fn the_cells_that_grids_share_are_counted() {
    let in_so_many = |layout, count| {
        let shape = shape(layout);
        shape.cells().filter(|&cell| board::grids_with(shape, cell) == count).count()
    };
    assert_eq!([1, 2].map(|count| in_so_many("samurai", count)), [333, 36]);
    assert_eq!([1, 2, 4].map(|count| in_so_many("butterfly", count)), [36, 72, 36]);
    assert_eq!(["clueless-special", "clueless-explosion"].map(|it| in_so_many(it, 2)), [81; 2]);
    let tints = ["9x9", "samurai", "butterfly"].map(|it| board::tints(shape(it), Hue::Grey).len());
    assert_eq!(tints, [0, 1, 2]);
}

#[test]
fn the_key_says_how_a_board_differs() {
    assert_eq!(notes(Shape::classic()), "");
    assert!(notes(Shape::classic().with_digits_from_zero().unwrap()).contains("digits 0 to 8"));
    for (layout, words) in [
        ("samurai", "A tinted cell belongs to two grids"),
        ("butterfly", "top left cells are r1c1, r1c4, r4c1 and r4c4"),
        ("clueless-special", "one more sudoku"),
        ("6x8", "digits 1 to 8"),
        ("5x5 no-boxes", "No digit repeats in a row or a column."),
        ("9x9 no-houses", "Digits may repeat"),
        ("4x4 extra 1x3", "r6c1 to r6c3"),
    ] {
        assert!(notes(shape(layout)).contains(words), "{}", notes(shape(layout)));
    }
}
