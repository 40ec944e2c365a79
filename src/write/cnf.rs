//! A puzzle as a formula for a SAT solver, in DIMACS form.

use super::words::append;
use crate::cover::ItemId;
use crate::puzzle::Puzzle;
use crate::solve::encode::Encoding;

/// A variable for each option of the exact-cover matrix, which a comment names. Each item has a
/// clause against each two of its options, and a primary item has one for all of them.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let (encoding, shape) = (Encoding::new(puzzle), puzzle.shape());
    let (matrix, mut legend) = (encoding.matrix(), String::new());
    let mut variables_by_item = vec![Vec::new(); matrix.item_count()];
    for ((option, candidate), variable) in matrix.options().zip(encoding.candidates()).zip(1_u32..)
    {
        append!(&mut legend, "c {variable} {}={}\n", candidate.cell, shape.value(candidate.digit));
        for entry in matrix.entries(option) {
            variables_by_item[entry.item.index()].push(variable);
        }
    }
    let (mut clauses, mut count) = (String::new(), 0_u64);
    for (item, variables) in variables_by_item.iter().enumerate() {
        if matrix.is_primary(ItemId::new(item)) {
            variables.iter().for_each(|variable| append!(&mut clauses, "{variable} "));
            clauses += "0\n";
            count += 1;
        }
        for (earlier, variable) in variables.iter().enumerate() {
            for rival in &variables[..earlier] {
                append!(&mut clauses, "-{rival} -{variable} 0\n");
                count += 1;
            }
        }
    }
    format!("{legend}p cnf {} {count}\n{clauses}", matrix.option_count())
}
