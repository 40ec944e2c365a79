//! Grids as plain numbers, which the tests can change freely and put to `dict`.

use std::fmt;
use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use xsolve::{Engine, Grid, Puzzle, Shape, Solver};

use crate::common::xsolve;

pub const SYMMETRIES: [&str; 7] =
    ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub shape: Shape,
    /// Row by row, with 0 for a blank.
    pub cells: Vec<u8>,
}

impl Draft {
    pub fn parse(shape: &str, line: &str) -> Self {
        // A line states its boxes if they are not the usual ones.
        let line = line.strip_suffix(&format!(" box={shape}")).unwrap_or(line);
        let shape: Shape = shape.parse().unwrap();
        let number = |word: &str| if word == "." { 0 } else { word.parse().unwrap() };
        let cells: Vec<_> = if line.contains(' ') {
            line.split(' ').map(number).collect()
        } else {
            line.split_inclusive(|_| true).map(number).collect()
        };
        assert_eq!(cells.len(), shape.digit_count().pow(2), "{line}");
        Self { shape, cells }
    }

    /// The field `result` of an answer in JSON.
    pub fn result(object: &Value) -> Self {
        let shape = format!("{}x{}", object["box"][0], object["box"][1]);
        Self::parse(&shape, object["result"].as_str().unwrap_or_else(|| panic!("{object}")))
    }

    pub fn generated(shape: &str, count: usize, options: &[&str]) -> Vec<Self> {
        let count = count.to_string();
        let arguments = [&["generate", &count, "--box", shape, "--seed", "1"], options].concat();
        let outcome = xsolve(&arguments, "");
        assert_eq!((outcome.code, outcome.lines().len().to_string()), (0, count), "{outcome:?}");
        outcome.lines().iter().map(|line| Self::parse(shape, line)).collect()
    }

    /// The answers in JSON that a command gives to drafts of one shape.
    pub fn answers(command: &[&str], drafts: &[Self]) -> Vec<Value> {
        let shape = drafts[0].shape.to_string();
        let input: String = drafts.iter().map(|draft| format!("{draft}\n")).collect();
        let objects =
            xsolve(&[command, &["--box", &shape, "-f", "json"]].concat(), input).objects();
        assert_eq!(objects.len(), drafts.len());
        objects
    }

    pub fn givens(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] != 0).collect()
    }

    pub fn blanks(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0).collect()
    }

    pub fn without(&self, cells: &[usize]) -> Self {
        let mut rest = self.clone();
        cells.iter().for_each(|&cell| rest.cells[cell] = 0);
        rest
    }

    /// It loses some givens, and some cells get a random digit.
    pub fn spoilt(&self, lost: usize, scribbled: usize, rng: &mut ChaCha8Rng) -> Self {
        let mut spoilt = self.without(&self.givens().into_iter().sample(rng, lost));
        for cell in (0..self.cells.len()).sample(rng, scribbled) {
            spoilt.cells[cell] = rng.random_range(1..=self.shape.digit_count() as u8);
        }
        spoilt
    }

    /// The places of the cells or clues in a JSON list.
    pub fn places(&self, list: &Value) -> Vec<usize> {
        let index = |value: &Value| value.as_u64().unwrap() as usize - 1;
        let place =
            |cell: &Value| index(&cell["row"]) * self.shape.digit_count() + index(&cell["column"]);
        list.as_array().unwrap().iter().map(place).collect()
    }

    pub fn puzzle(&self) -> Puzzle {
        Grid::from_numbers(self.shape, &self.cells).unwrap().into()
    }

    /// The number of solutions by `dict`, up to 2.
    pub fn count(&self) -> u64 {
        Solver::new().engine(Engine::Dict).count(&self.puzzle(), 2).unwrap()
    }

    pub fn solutions(&self) -> Vec<Vec<u8>> {
        let mut solutions = Vec::new();
        let keep = |solution: &Grid| {
            solutions.push(solution.filled().map(|placed| placed.digit().get()).collect());
            ControlFlow::Continue(())
        };
        Solver::new().engine(Engine::Dict).for_each_solution(&self.puzzle(), keep).unwrap();
        solutions
    }

    pub fn orbit(&self, symmetry: &str, cell: usize) -> Vec<usize> {
        let (size, last) = (self.shape.digit_count(), self.shape.digit_count() - 1);
        let image = |&cell: &usize| {
            let (row, column) = (cell / size, cell % size);
            let (row, column) = match symmetry {
                "none" => (row, column),
                "rotate180" => (last - row, last - column),
                "rotate90" => (last - column, row),
                "mirror" => (row, last - column),
                "flip" => (last - row, column),
                "diagonal" => (column, row),
                "anti-diagonal" => (last - column, last - row),
                _ => panic!("{symmetry}"),
            };
            Some(row * size + column)
        };
        std::iter::successors(Some(cell), image).take(4).collect()
    }

    pub fn has_symmetry(&self, symmetry: &str) -> bool {
        let orbits = self.givens().into_iter().flat_map(|cell| self.orbit(symmetry, cell));
        orbits.into_iter().all(|cell| self.cells[cell] != 0)
    }

    /// Asserts that it has one solution and the symmetry, and no orbit to spare.
    pub fn assert_minimal(&self, symmetry: &str) {
        assert!(self.count() == 1 && self.has_symmetry(symmetry), "{self}");
        for cell in self.givens() {
            assert_eq!(self.without(&self.orbit(symmetry, cell)).count(), 2, "{self}: {cell}");
        }
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.puzzle().fmt(f)
    }
}
