//! Reads a collection, and makes a sample of it for the race.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(clap::Args)]
pub struct Sample {
    /// The input. For --puzzles, --shuffle and --answers, it has one puzzle on each line
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Repeat the collection, or thin it evenly, to this many puzzles
    #[arg(long, value_name = "N", requires = "input")]
    puzzles: Option<usize>,
    /// Permute and relabel each puzzle at random
    #[arg(long, requires = "input")]
    shuffle: bool,
    /// The seed for --shuffle and --cross-check
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The box shape, if it is not the squarest, wider than tall
    #[arg(long = "box", value_name = "RxC", value_parser = Boxes::parse)]
    pub boxes: Option<Boxes>,
}

impl Sample {
    /// The file to race on, and its number of puzzles if that is known.
    pub fn write(&self, folder: &Path) -> Result<(PathBuf, Option<usize>)> {
        let input = self.input.clone().unwrap_or_default();
        if self.puzzles.is_none() && !self.shuffle {
            return Ok((input, None));
        }
        let text = fs::read_to_string(&input).with_context(|| input.display().to_string())?;
        let grids: Vec<_> = text.lines().map(Grid::parse).collect::<Result<_>>()?;
        ensure!(!grids.is_empty(), "{} is empty", input.display());
        let count = self.puzzles.unwrap_or(grids.len());
        let path = folder.join("puzzles.txt");
        let mut file = BufWriter::new(File::create(&path)?);
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        for index in 0..count {
            let grid = &grids[index * grids.len().max(count) / count % grids.len()];
            if self.shuffle {
                grid.shuffled(grid.boxes(self.boxes)?, &mut random).write(&mut file)?;
            } else {
                grid.write(&mut file)?;
            }
        }
        file.flush()?;
        Ok((path, Some(count)))
    }
}

#[derive(Clone, Copy)]
pub struct Boxes {
    pub rows: usize,
    pub columns: usize,
}

impl Boxes {
    fn parse(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once('x').context("write it like 2x3")?;
        Ok(Self { rows: rows.parse()?, columns: columns.parse()? })
    }
}

/// Numbers row by row, with 0 for a blank.
pub struct Grid {
    pub size: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    /// Reads numbers with spaces between, or one word of digits and dots before any remarks.
    pub fn parse(line: &str) -> Result<Self> {
        let first = line.split([' ', '\t', ':']).next().unwrap_or_default();
        let cells: Vec<u8> = if first.len() >= 16 {
            first.bytes().map(|byte| if byte == b'.' { 0 } else { byte ^ b'0' }).collect()
        } else {
            let number = |word: &str| if word == "." { 0 } else { word.parse().unwrap_or(u8::MAX) };
            line.split_whitespace().map(number).collect()
        };
        let size = cells.len().isqrt();
        let square = (4..=64).contains(&size) && size * size == cells.len();
        ensure!(square && cells.iter().all(|&n| usize::from(n) <= size), "not a grid: {line:?}");
        Ok(Self { size, cells })
    }

    pub fn boxes(&self, chosen: Option<Boxes>) -> Result<Boxes> {
        let rows = (1..=self.size.isqrt()).rfind(|&rows| self.size.is_multiple_of(rows));
        let squarest = rows.map(|rows| Boxes { rows, columns: self.size / rows });
        let fits = |boxes: &Boxes| boxes.rows * boxes.columns == self.size;
        chosen.or(squarest).filter(fits).context("--box does not fit the grid")
    }

    fn shuffled(&self, boxes: Boxes, random: &mut ChaCha8Rng) -> Self {
        let size = self.size;
        let rows = shuffled_lines(size, boxes.rows, random);
        let columns = shuffled_lines(size, boxes.columns, random);
        let transpose = boxes.rows == boxes.columns && random.random();
        let (row_step, column_step) = if transpose { (1, size) } else { (size, 1) };
        let mut labels: Vec<u8> = (0..=size as u8).collect();
        labels[1..].shuffle(random);
        let mut cells = Vec::with_capacity(size * size);
        for row in &rows {
            let old =
                columns.iter().map(|column| self.cells[row * row_step + column * column_step]);
            cells.extend(old.map(|number| labels[usize::from(number)]));
        }
        Self { size, cells }
    }

    fn write(&self, file: &mut impl Write) -> std::io::Result<()> {
        if self.size <= 9 {
            let symbol = |&number: &u8| if number == 0 { b'.' } else { b'0' + number };
            file.write_all(&self.cells.iter().map(symbol).collect::<Vec<_>>())?;
            writeln!(file)
        } else {
            writeln!(file, "{}", self.cells.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
        }
    }
}

/// An order of the rows or columns that keeps each run of `together` in one piece.
fn shuffled_lines(size: usize, together: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut lines: Vec<usize> = (0..size).collect();
    let mut runs: Vec<_> = lines.chunks_mut(together).collect();
    runs.iter_mut().for_each(|run| run.shuffle(random));
    runs.shuffle(random);
    runs.iter().flat_map(|run| run.iter().copied()).collect()
}
