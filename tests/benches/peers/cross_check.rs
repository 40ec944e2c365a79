//! Compares xsolve's counts with those of Interactive Sudoku Solver (ISS), on random rules.
//!
//! One half of the check has both programs read the same ISS strings. The other half has xsolve
//! count under its own rules, and ISS count the strings that xsolve writes for them.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::runner::Runner;

/// The sizes, each with givens that leave under a thousand solutions.
const GRIDS: [(usize, &str); 2] = [(4, ""), (6, "123456456123")];

/// The forms of ISS items. [`Dice::word`] says what each word in capitals stands for. ISS may never
/// finish a `ContainAtLeast` that names a cell twice, so that has no path.
const ITEMS: &str = "AntiKnight, AntiKing, AntiConsecutive, DisjointSets, Windoku, StrictXV, \
    StrictKropki, Diagonal 1, Diagonal -1, Jigsaw LAYOUT, NoBoxes.Jigsaw LAYOUT, Given GIVEN, \
    AllDifferent PATH, Cage TOTAL PATH, Cage  PATH, Sum TOTAL PATH, Sum SMALL_=_2_-1 EDGE, \
    Pair KEY _a PATH, Binary KEY _a PATH, PairX KEY _a PATH, WhiteDot PATH, BlackDot PATH, X PATH, \
    V PATH, GreaterThan PATH, Whisper SMALL PATH, Whisper PATH, Arrow PATH, DoubleArrow PATH, \
    PillArrow 2 EDGE PATH, Renban PATH, RegionSumLine PATH, Thermo PATH, Palindrome PATH, \
    Between PATH, Lockout SMALL PATH, Zipper PATH, Modular SMALL PATH, LittleKiller TOTAL CELL, \
    ContainAtLeast DIGIT_DIGIT EDGE, Quad R2C2 DIGIT DIGIT, Quad CELL DIGIT, Indexing R PATH, \
    Indexing C PATH, SameValues 2 CELL CELL, Sandwich TOTAL LINE, XSum LINE TOTAL , \
    XSum LINE  TOTAL, Skyscraper LINE DIGIT DIGIT, SearchPriority 5 CELL";

/// The forms of xsolve's rules.
const RULES: &str = "diagonal, anti-diagonal, diagonals, windoku, disjoint-groups, anti-knight, \
    anti-king, non-consecutive, no-white-dots, no-black-dots, no-xv, regions LAYOUT, \
    different PATH, cage PATH, cage TOTAL PATH, sum TOTAL PATH, weighted-sum SMALL 2 -1 EDGE, \
    pairs DIGIT-DIGIT DIGIT-DIGIT PATH, all-pairs 1-2 2-1 DIGIT-DIGIT PATH, white-dot EDGE, \
    white-dot SMALL EDGE, black-dot EDGE, black-dot SMALL EDGE, x EDGE, v EDGE, greater EDGE, \
    whisper PATH, whisper SMALL PATH, dutch-whisper PATH, arrow PATH, pill-arrow 2 EDGE PATH, \
    double-arrow PATH, renban PATH, region-sum PATH, thermo PATH, slow-thermo PATH, \
    palindrome PATH, between PATH, lockout PATH, lockout SMALL PATH, zipper PATH, entropic PATH, \
    parity PATH, modular PATH, modular SMALL PATH, nabner PATH, little-killer TOTAL R3C1 R2C2 R1C3, \
    odd PATH, even PATH, quadruple DIGIT DIGIT PATH, clone EDGE CELL CELL, maximum PATH, \
    minimum PATH, row-indexer PATH, column-indexer PATH, box-indexer PATH, sandwich TOTAL LINE, \
    x-sum TOTAL LINE, x-sum TOTAL R2 right, skyscraper DIGIT LINE, skyscraper DIGIT C2 bottom";

/// Fails if the two programs give different counts for any puzzle that both accept.
pub fn run(xsolve: &str, peer: &str, cases: usize, seed: u64, folder: &Path) -> Result<()> {
    let (runner, input) = (Runner::new(folder), folder.join("cases.txt"));
    let answers = |command: &str, lines: &[String]| {
        fs::write(&input, lines.join("\n") + "\n")?;
        runner.time(&command.replace("{}", &input.to_string_lossy()))?;
        let answers =
            Vec::from_iter(fs::read_to_string(runner.output())?.lines().map(String::from));
        ensure!(answers.len() == lines.len(), "`{command}` skipped lines\n{}", runner.errors());
        Ok(answers)
    };
    let mut dice = Dice { random: ChaCha8Rng::seed_from_u64(seed), size: 0 };
    let strings = Vec::from_iter((0..cases).map(|_| dice.iss_string()));
    let records = Vec::from_iter((0..cases).map(|_| dice.record()));
    let count = format!("{xsolve} count {{}}");
    let written = answers(&format!("{xsolve} convert -f iss {{}}"), &records)?;
    let differences =
        compare("read", &strings, &answers(&count, &strings)?, &answers(peer, &strings)?)
            + compare("written", &records, &answers(&count, &records)?, &answers(peer, &written)?);
    ensure!(differences == 0, "{differences} counts differ");
    Ok(())
}

/// Prints a tally and each case whose counts differ, and returns how many do.
fn compare(title: &str, cases: &[String], ours: &[String], theirs: &[String]) -> usize {
    let [mut equal, mut solvable, mut different, mut only_ours, mut only_theirs] = [0; 5];
    for (case, (ours, theirs)) in cases.iter().zip(ours.iter().zip(theirs)) {
        match (ours.parse::<u64>(), theirs.parse::<u64>()) {
            (Ok(ours), Ok(theirs)) if ours == theirs => {
                equal += 1;
                solvable += usize::from(ours > 0);
            }
            (Ok(_), Ok(_)) => {
                different += 1;
                println!("xsolve {ours}, peer {theirs}: {case}");
            }
            (Ok(_), Err(_)) => only_ours += 1,
            (Err(_), Ok(_)) => only_theirs += 1,
            (Err(_), Err(_)) => {}
        }
    }
    println!(
        "{title}: {} cases, {equal} equal ({solvable} with solutions), {different} different, \
         {only_ours} counted only by xsolve, {only_theirs} only by the peer",
        cases.len()
    );
    // A peer that refuses everything has checked nothing.
    if equal == 0 { cases.len() } else { different }
}

struct Dice {
    random: ChaCha8Rng,
    size: usize,
}

impl Dice {
    fn iss_string(&mut self) -> String {
        let (givens, items) = self.puzzle(ITEMS);
        let size = self.size;
        let given = |(at, digit)| format!("~R{}C{}_{digit}", at / size + 1, at % size + 1);
        let givens = String::from_iter(givens.char_indices().map(given));
        format!(".Shape~{size}x{size}.{}.{givens}", items.join(".").replace(' ', "~"))
    }

    fn record(&mut self) -> String {
        let (givens, rules) = self.puzzle(RULES);
        let puzzle = format!("{givens:.<cells$}", cells = self.size * self.size);
        serde_json::json!({"puzzle": puzzle, "rules": rules}).to_string().to_lowercase()
    }

    /// Chooses a size, and returns its givens and one or two of `forms`, often the same one twice.
    fn puzzle(&mut self, forms: &str) -> (&'static str, Vec<String>) {
        let givens;
        (self.size, givens) = GRIDS[self.random.random_range(0..GRIDS.len())];
        let forms = Vec::from_iter(forms.split(", "));
        let [first, other] = [(); 2].map(|()| forms[self.random.random_range(0..forms.len())]);
        let chosen = [&[first][..], &[first, first], &[first, other]]
            [self.random.random_range(0..3)]
        .to_vec();
        (givens, chosen.into_iter().map(|form| self.fill_in(form)).collect())
    }

    fn fill_in(&mut self, form: &str) -> String {
        let pieces = form.split_inclusive([' ', '_', '-']).map(|piece| {
            let word = piece.trim_end_matches([' ', '_', '-']);
            self.word(word) + &piece[word.len()..]
        });
        pieces.collect()
    }

    fn word(&mut self, word: &str) -> String {
        let size = self.size;
        match word {
            "DIGIT" => self.random.random_range(1..=size).to_string(),
            "SMALL" => self.random.random_range(0..=3).to_string(),
            "TOTAL" => self.random.random_range(0..=3 * size).to_string(),
            "CELL" => self.path(1),
            "EDGE" => self.path(2),
            "PATH" => {
                let length = self.random.random_range(1..=5);
                self.path(length)
            }
            "GIVEN" => self.fill_in("CELL_DIGIT_DIGIT"),
            "LINE" => ["R", "C"][self.random.random_range(0..2)].to_owned() + &self.word("DIGIT"),
            "KEY" => {
                let signs =
                    (0..size * size).step_by(6).map(|_| b"-_f93"[self.random.random_range(0..5)]);
                signs.map(char::from).collect()
            }
            "LAYOUT" => self.layout(),
            _ => word.to_owned(),
        }
    }

    /// Cells that each share an edge with the last. One path in five may come back to a cell.
    fn path(&mut self, length: usize) -> String {
        let mut cells = vec![[(); 2].map(|()| self.random.random_range(1..=self.size))];
        let may_return = self.random.random_bool(0.2);
        for _ in 1..length {
            let [row, column] = cells[cells.len() - 1];
            let mut next =
                vec![[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];
            next.retain(|cell| cell.iter().all(|index| (1..=self.size).contains(index)));
            next.retain(|cell| may_return || !cells.contains(cell));
            cells.extend(next.choose(&mut self.random));
        }
        Vec::from_iter(cells.iter().map(|[row, column]| format!("R{row}C{column}"))).join(" ")
    }

    /// The boxes with three labels shuffled. In one layout of four, two regions are then merged.
    fn layout(&mut self) -> String {
        let size = self.size;
        let label = |at: usize| (at / size / 2 * 2 + at % size / (size / 2) + 1).to_string();
        let mut labels = Vec::from_iter((0..size * size).map(label));
        let start = self.random.random_range(0..labels.len() - 3);
        labels[start..start + 3].shuffle(&mut self.random);
        labels.concat().replace('1', if self.random.random_bool(0.25) { "2" } else { "1" })
    }
}
