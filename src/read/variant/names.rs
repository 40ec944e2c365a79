//! The words in which other programs name variants, in the names of fields and in their values.

use crate::grid::Shape;
use crate::puzzle::dialect;

/// As in `no-white-dots`.
const MAX_NAME_WORDS: usize = 3;

/// What one word, or a few together, say about the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The rule of this name.
    Rule(&'static str),
    Jigsaw,
    /// Several grids, in the layout whose name starts so.
    Overlap(&'static str),
    /// A variant that xsolve does not read.
    Lacking,
    Unknown,
}

impl Meaning {
    pub fn is_supported(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Jigsaw | Self::Overlap(_))
    }
}

/// What the name of a field says about its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldKind {
    /// A list of rules as xsolve writes them.
    Rules,
    /// The names of variants, and nothing else.
    Variant,
    /// Perhaps the name of a variant, but as likely a difficulty.
    Label,
    /// True or false, for the rule of this name.
    Switch(&'static str),
    /// The clues of a variant that xsolve does not read.
    Lacking,
    /// The regions of a jigsaw.
    Regions,
    /// Perhaps the regions of a jigsaw, but as likely a grid or a count.
    Groups,
    /// `x`, which is more often a coordinate or a grid than Sudoku X.
    LoneX,
}

impl FieldKind {
    pub fn of(name: &str) -> Option<Self> {
        let words = words(name);
        let is_filler = |word: &&str| matches!(*word, "game" | "puzzle" | "grid" | "board");
        let stem: String =
            words.iter().map(String::as_str).filter(|word| !is_filler(word)).collect();
        Some(match stem.strip_suffix('s').unwrap_or(&stem) {
            "rule" => Self::Rules,
            "variant" | "variation" | "constraint" | "ruleset" | "varianttype" | "variantname"
            | "extrarule" | "extraconstraint" => Self::Variant,
            "type" | "kind" | "mode" | "category" | "style" | "tag" | "subtype" | "gametype"
            | "gamemode" | "puzzletype" | "page" => Self::Label,
            "boxe" | "boxmap" | "block" | "blockmap" | "area" | "areamap" | "group" | "zone"
            | "shape" | "layout" => Self::Groups,
            "x" if name.len() == 1 => Self::LoneX,
            // As in `grid_x`, which is a coordinate.
            "x" if words.iter().any(|word| is_filler(&word.as_str())) => return None,
            "diagonal" if name.ends_with('+') => Self::Switch("anti-diagonal"),
            "diagonal" if name.ends_with('-') => Self::Switch("diagonal"),
            "antidiagonal" => Self::Switch("anti-diagonal"),
            "maindiagonal" => Self::Switch("diagonal"),
            _ => match meanings_of(&words)[..] {
                [Meaning::Rule(_)] if words.contains(&"x".into()) && !is_sudoku_x(name) => {
                    return None;
                }
                [Meaning::Rule(rule)] => Self::Switch(rule),
                [] => return None,
                ref all if all.contains(&Meaning::Unknown) => return None,
                ref all if all.iter().all(|&meaning| meaning == Meaning::Jigsaw) => Self::Regions,
                _ => Self::Lacking,
            },
        })
    }
}

/// Whether a name with the word `x` means the variant, as `isX` does and `cell_x` does not.
fn is_sudoku_x(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("sudoku") || name.starts_with("is")
}

/// Whether a field of this name says what its object is.
pub(super) fn is_label(name: &str) -> bool {
    matches!(name, "name" | "id") || FieldKind::of(name) == Some(FieldKind::Label)
}

/// Whether `text` is about how a puzzle looks or is solved, where `diagonal` and `x` are no rules.
pub(in crate::read) fn is_analysis(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["symmetr", "techni", "strateg", "stats", "statisti", "step", "hint"]
        .iter()
        .any(|word| text.contains(word))
}

/// Whether `text`, which could be about anything, has the name of a variant in it.
pub(in crate::read) fn mentions_variant(text: &str) -> bool {
    let mut words = words(text);
    if meanings_of(&words).contains(&Meaning::Unknown) {
        // Among unknown words an X is no variant, as in `X-Wing`.
        words.retain(|word| word != "x");
    }
    !is_analysis(text) && meanings_of(&words).iter().any(|&meaning| meaning != Meaning::Unknown)
}

/// Whether `text` names a variant that xsolve does not read, or several grids.
pub(super) fn has_lacking(text: &str) -> bool {
    meanings(text).iter().any(|meaning| matches!(meaning, Meaning::Lacking | Meaning::Overlap(_)))
}

/// What `text` says, less the words that say nothing.
pub(super) fn meanings(text: &str) -> Vec<Meaning> {
    meanings_of(&words(text))
}

fn meanings_of(mut words: &[String]) -> Vec<Meaning> {
    let mut meanings = Vec::new();
    while let [first, ..] = words {
        // The longest name wins, so that `non consecutive` is not `consecutive`.
        let mut lengths = (1..=words.len().min(MAX_NAME_WORDS)).rev();
        let found = lengths.find_map(|length| Some((length, meaning(&words[..length].concat())?)));
        words = &words[found.map_or(1, |(length, _)| length)..];
        match found {
            Some((_, meaning)) => meanings.push(meaning),
            None if says_nothing(first) => {}
            None => meanings.push(Meaning::Unknown),
        }
    }
    meanings
}

/// The words of `text` in lower case, without `sudoku`, numbers and sizes such as `9x9`.
pub(in crate::read) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for character in text.chars() {
        let is_times = last.is_ascii_digit() && matches!(character, 'x' | 'X');
        if last.is_lowercase() && character.is_uppercase() {
            spaced.push(' ');
        }
        let is_letter = character.is_alphabetic() && !is_times;
        spaced.push(if is_letter { character.to_ascii_lowercase() } else { ' ' });
        last = character;
    }
    spaced.replace("sudoku", " ").split_whitespace().map(str::to_owned).collect()
}

fn meaning(word: &str) -> Option<Meaning> {
    let mut layouts = Shape::layout_names().filter_map(|name| name.split('-').next());
    // A flower is more often the pattern of the givens.
    if let Some(layout) = layouts.find(|&layout| layout == word && word != "flower") {
        return Some(Meaning::Overlap(layout));
    }
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "x" if word != "x" => return None,
        "jigsaw" | "irregular" | "squiggly" | "nonomino" | "region" => Meaning::Jigsaw,
        // As a variant, an anti-diagonal has only three different digits.
        "antidiagonal" | "killer" | "cage" | "killercage" | "littlekiller" | "thermo"
        | "thermometer" | "arrow" | "kropki" | "sandwich" | "sandwiche" | "whisper"
        | "germanwhisper" | "renban" | "palindrome" | "xv" | "xsum" | "consecutive" | "evenodd"
        | "oddeven" | "greaterthan" | "inequality" | "inequalitie" | "futoshiki" | "kenken"
        | "kendoku" | "calcudoku" | "kakuro" | "asterisk" | "girandola" | "centerdot"
        | "centredot" | "argyle" | "extraregion" | "antiqueen" | "quadruple" | "betweenline"
        | "miracle" | "toroidal" => Meaning::Lacking,
        stem => Meaning::Rule(dialect::rule_of_variant(stem)?),
    })
}

/// Whether `word` is one for plain sudoku, for a difficulty, or for the parts of any variant.
fn says_nothing(word: &str) -> bool {
    const WORDS: &str = "classic classical standard default normal regular plain basic vanilla \
        traditional original none mini daily easy simple medium moderate hard expert evil \
        row column col box boxes block size puzzle game grid board variant rule constraint \
        apply and with is has use enabled cell line dot sum clue map layout id index";
    let singular = word.strip_suffix('s').unwrap_or(word);
    WORDS.split(' ').any(|own| own == word || own == singular)
}
