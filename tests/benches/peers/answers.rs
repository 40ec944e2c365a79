//! Checks what a command printed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::collection::{Boxes, Grid};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Answers {
    /// A valid solution
    Solutions,
    /// The word "unique"
    Unique,
    /// The words "multiple solutions"
    Multiple,
}

impl Answers {
    pub fn check(self, input: &Path, output: &Path, boxes: Option<Boxes>) -> Result<()> {
        let mut answers = BufReader::new(File::open(output)?).lines();
        for (number, puzzle) in (1..).zip(BufReader::new(File::open(input)?).lines()) {
            let puzzle = puzzle?;
            let answer =
                answers.next().with_context(|| format!("answer {number} is missing"))??;
            let right = match self {
                Self::Solutions => {
                    let puzzle = Grid::parse(&puzzle)?;
                    solves(&Grid::parse(&answer)?, &puzzle, puzzle.boxes(boxes)?)
                }
                Self::Unique => answer == "unique",
                Self::Multiple => answer == "multiple solutions",
            };
            ensure!(right, "answer {number} is wrong: {answer:?} for {puzzle}");
        }
        ensure!(answers.next().is_none(), "there are more answers than puzzles");
        Ok(())
    }
}

pub fn find(text: &str, output: &Path) -> Result<()> {
    let found = memchr::memmem::find(&fs::read(output)?, text.as_bytes());
    ensure!(found.is_some(), "it did not print {text:?}");
    Ok(())
}

fn solves(answer: &Grid, puzzle: &Grid, boxes: Boxes) -> bool {
    let size = puzzle.size;
    let mut seen = [[0_u64; 64]; 3];
    let mut cells = answer.cells.iter().zip(&puzzle.cells).enumerate();
    answer.size == size
        && cells.all(|(cell, (&digit, &given))| {
            if digit == 0 || (given != 0 && given != digit) {
                return false;
            }
            let (row, column, bit) = (cell / size, cell % size, 1 << (digit - 1));
            let houses = [row, column, row / boxes.rows * boxes.rows + column / boxes.columns];
            seen.iter_mut().zip(houses).all(|(seen, house)| {
                seen[house] ^= bit;
                seen[house] & bit != 0
            })
        })
}
