//! Random small puzzles for the cross-check, as ISS strings and as records of xsolve.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A board, with givens that leave a few thousand solutions at most.
#[derive(Clone, Copy)]
struct Board {
    iss: &'static str,
    layout: &'static str,
    rows: usize,
    columns: usize,
    /// The lowest and the highest.
    digits: (usize, usize),
    /// The length of a row of extra cells.
    extras: usize,
    givens: &'static str,
}

#[rustfmt::skip]
const BOARDS: [Board; 9] = {
    const PLAIN: Board =
        Board { iss: "4x4", layout: "4x4", rows: 4, columns: 4, digits: (1, 4), extras: 0, givens: "" };
    [
        PLAIN,
        Board { iss: "6x6", layout: "6x6", rows: 6, columns: 6, digits: (1, 6), givens: "123456456123", ..PLAIN },
        Board { iss: "4x4~0-3", digits: (0, 3), ..PLAIN },
        Board { iss: "4x4.Var~A~~2", layout: "4x4 extra 1x2", extras: 2, givens: "1", ..PLAIN },
        Board { iss: "4x6", layout: "4x6", columns: 6, digits: (1, 6), givens: "123456456", ..PLAIN },
        Board { iss: "3x4", layout: "3x4", rows: 3, ..PLAIN },
        Board { iss: "4x4~5", digits: (1, 5), givens: "12343", ..PLAIN },
        Board { iss: "3x3~9", layout: "3x3", rows: 3, columns: 3, digits: (1, 9), givens: "15983", ..PLAIN },
        Board { iss: "2x3~0-3~Raw", layout: "2x3 no-houses", rows: 2, columns: 3, digits: (0, 3), ..PLAIN },
    ]
};

/// What ends a word of a form.
const SEPARATORS: [char; 5] = [' ', '_', '-', '.', '>'];

const NESTED_ITEMS: &str = "Or.ITEM.ITEM.End, Or.ITEM.ITEM.ITEM.End, Or.And.ITEM.ITEM.End.ITEM.End, \
    And.ITEM.End, Replicate SHIFTS.ITEM.End, Replicate SHIFTS R1C2.ITEM.End";

const NESTED_RULES: &str = "any-of ( RULE ) ( RULE ), any-of ( RULE ) ( RULE ) ( RULE ), \
    all-of ( RULE ) ( RULE ), repeat EDGE ( RULE ), repeat everywhere ( RULE ), \
    custom \"a name\" \"its words\" line ( RULE )";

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
    XSum LINE  TOTAL, Skyscraper LINE DIGIT DIGIT, SearchPriority 5 CELL, \
    FullRank LINE TOTAL , FullRankTies any.FullRank LINE  TOTAL, FullRankTies none.FullRank LINE TOTAL , \
    NumberedRoom LINE DIGIT , HiddenSkyscraper LINE  DIGIT, Lunchbox TOTAL PATH, \
    RellikCage TOTAL PATH, EqualityCage PATH, CountingCircles PATH, LookAndSay COUNTS PATH, \
    ContainExact DIGIT_DIGIT PATH, CountDistinct CELL PATH, ValueIndexing CELL CELL PATH, \
    SameValues 2 EDGE EDGE, SumLine TOTAL PATH, SumLine TOTAL PATH LOOP, EqualSum PATH - PATH, \
    GlobalEntropy, GlobalMod, AntiTaxicab, DutchFlatmates, RegionSameValues, Entropic PATH, \
    Regex LioxWzIzXS4q PATH, Regex KDEufC5bXjNdKSs PATH  EDGE, NFA AUTOMATON _a%20b PATH, \
    NFA AUTOMATON CELL - EDGE  CELL, ConnectedValues  DIGIT_DIGIT_DIGIT";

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
    x-sum TOTAL LINE, x-sum TOTAL R2 right, skyscraper DIGIT LINE, skyscraper DIGIT C2 bottom, \
    full-rank TOTAL LINE, tied-rank TOTAL LINE, no-rank-ties, numbered-room DIGIT LINE, \
    hidden-skyscraper DIGIT LINE, lunchbox TOTAL PATH, rellik TOTAL PATH, equality-cage PATH, \
    counting-circles PATH, look-and-say SMALL DIGIT PATH, contain-exactly DIGIT DIGIT PATH, \
    count-distinct CELL PATH, value-indexer CELL CELL PATH, same-values 2 EDGE EDGE, \
    sum-line TOTAL PATH, sum-loop TOTAL PATH, equal-sums PATH - PATH, region-total PATH, \
    sequence PATH, same-difference PATH, set-line 1-2 3-DIGIT PATH, global-entropy, global-mod, \
    global-sets 1-2 3-DIGIT, anti-taxicab, dutch-flatmates, same-digits, product TOTAL PATH, \
    candidates DIGIT DIGIT PATH, table DIGIT-DIGIT DIGIT-DIGIT DIGIT-DIGIT EDGE, \
    weighted-sum 302 150 1 EDGE, regex \".*1[23].*\" PATH, regex \"(1.|.[^3])+\" PATH, \
    automaton \"start a b; accept b; a DIGIT>b 1-3>a; b DIGIT>a 2-3>b break>a\" PATH - EDGE, \
    connected DIGIT DIGIT DIGIT, connected DIGIT DIGIT size TOTAL, connected DIGIT DIGIT PATH";

pub struct Dice {
    random: ChaCha8Rng,
    board: &'static Board,
    is_iss: bool,
    /// How many forms hold the one that is being filled in.
    depth: usize,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), board: &BOARDS[0], is_iss: false, depth: 0 }
    }

    pub fn iss_string(&mut self) -> String {
        self.is_iss = true;
        let items = self.puzzle(ITEMS, NESTED_ITEMS);
        let Board { iss, columns, givens, .. } = *self.board;
        let given = |(at, digit)| format!("~R{}C{}_{digit}", at / columns + 1, at % columns + 1);
        let givens = String::from_iter(givens.char_indices().map(given));
        format!(".Shape~{iss}.{}.{givens}", items.join(".").replace(' ', "~"))
    }

    pub fn record(&mut self) -> String {
        self.is_iss = false;
        let rules = self.puzzle(RULES, NESTED_RULES);
        let Board { layout, rows, columns, digits, extras, givens, .. } = *self.board;
        let mut puzzle = format!("{givens:.<cells$}", cells = rows * columns);
        if extras > 0 {
            puzzle += &format!("{}{:#<columns$}", "#".repeat(columns), ".".repeat(extras));
        }
        let digits = format!("{}-{}", digits.0, digits.1);
        let record = serde_json::json!({"puzzle": puzzle, "layout": layout, "digits": digits, "rules": rules});
        record.to_string().to_lowercase()
    }

    /// Chooses a board, and returns one or two forms, often the same one twice. A third are nested.
    fn puzzle(&mut self, plain: &'static str, nested: &'static str) -> Vec<String> {
        self.board = &BOARDS[self.random.random_range(0..BOARDS.len())];
        let [first, other] = [(); 2].map(|()| {
            let forms = if self.random.random_bool(0.33) { nested } else { plain };
            self.form(forms)
        });
        let choices = [&[first][..], &[first, first], &[first, other]];
        let chosen = choices[self.random.random_range(0..3)];
        chosen.iter().map(|form| self.fill_in(form)).collect()
    }

    fn form(&mut self, forms: &'static str) -> &'static str {
        Vec::from_iter(forms.split(", ")).choose(&mut self.random).expect("there are forms")
    }

    /// A rule within another. It names cells or a line, unless it is nested itself.
    fn inner(&mut self, plain: &'static str, nested: &'static str) -> String {
        let forms = if self.depth < 2 && self.random.random_bool(0.2) { nested } else { plain };
        let form = self.form(forms);
        let has_place =
            ["PATH", "EDGE", "CELL", "LINE", "GIVEN"].iter().any(|it| form.contains(it));
        if forms == plain && (!has_place || form.starts_with("FullRankTies")) {
            return self.inner(plain, nested);
        }
        self.depth += 1;
        let rule = self.fill_in(form);
        self.depth -= 1;
        rule
    }

    fn fill_in(&mut self, form: &str) -> String {
        let pieces = form.split_inclusive(SEPARATORS).map(|piece| {
            let word = piece.trim_end_matches(SEPARATORS);
            self.word(word) + &piece[word.len()..]
        });
        pieces.collect()
    }

    fn word(&mut self, word: &str) -> String {
        let Board { rows, columns, .. } = *self.board;
        let size = self.board.digits.1;
        match word {
            "RULE" => self.inner(RULES, NESTED_RULES),
            "ITEM" => self.inner(ITEMS, NESTED_ITEMS),
            "COUNTS" => self.word("SMALL") + &self.word("DIGIT"),
            "SHIFTS" => ["B", "C", "D", "R", "T"][self.random.random_range(0..5)].to_owned(),
            // The header of a packed automaton with four states, and then moves with few gaps.
            "AUTOMATON" => {
                let signs =
                    (0..11).map(|_| char::from(b"-_f937vt"[self.random.random_range(0..8)]));
                format!("RR3{}AAAA", String::from_iter(signs))
            }
            "DIGIT" => self.random.random_range(self.board.digits.0..=size).to_string(),
            "SMALL" => self.random.random_range(0..=3).to_string(),
            "TOTAL" => self.random.random_range(0..=3 * size).to_string(),
            "CELL" => self.path(1),
            "EDGE" => self.path(2),
            "PATH" => {
                let length = self.random.random_range(1..=5);
                self.path(length)
            }
            "GIVEN" => self.fill_in("CELL_DIGIT_DIGIT"),
            "LINE" if self.random.random_bool(0.5) => {
                format!("R{}", self.random.random_range(1..=rows))
            }
            "LINE" => format!("C{}", self.random.random_range(1..=columns)),
            "KEY" => {
                let signs =
                    (0..size * size).step_by(6).map(|_| b"-_f93"[self.random.random_range(0..5)]);
                signs.map(char::from).collect()
            }
            "LAYOUT" => self.layout(),
            _ => word.to_owned(),
        }
    }

    /// Cells that each share an edge with the last. One path in five may come back to a cell,
    /// and some start in an extra cell.
    fn path(&mut self, length: usize) -> String {
        let Board { rows, columns, extras, .. } = *self.board;
        let mut cells = vec![[rows, columns].map(|side| self.random.random_range(1..=side))];
        let may_return = self.random.random_bool(0.2);
        for _ in 1..length {
            let [row, column] = cells[cells.len() - 1];
            let mut next =
                vec![[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];
            next.retain(|cell| (1..=rows).contains(&cell[0]) && (1..=columns).contains(&cell[1]));
            next.retain(|cell| may_return || !cells.contains(cell));
            cells.extend(next.choose(&mut self.random));
        }
        let mut names =
            Vec::from_iter(cells.iter().map(|[row, column]| format!("R{row}C{column}")));
        if extras > 0 && self.random.random_bool(0.3) {
            let extra = self.random.random_range(1..=extras);
            names[0] =
                if self.is_iss { format!("VA{extra}") } else { format!("R{}C{extra}", rows + 2) };
        }
        names.join(" ")
    }

    /// The boxes with three labels shuffled. In one layout of four, two regions are then merged.
    fn layout(&mut self) -> String {
        let size = self.board.columns.next_multiple_of(2);
        let label = |at: usize| (at / size / 2 * 2 + at % size / (size / 2) + 1).to_string();
        let mut labels = Vec::from_iter((0..size * size).map(label));
        let start = self.random.random_range(0..labels.len() - 3);
        labels[start..start + 3].shuffle(&mut self.random);
        labels.concat().replace('1', if self.random.random_bool(0.25) { "2" } else { "1" })
    }
}
