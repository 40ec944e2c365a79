//! What the name of a column, a JSON field or an XML element says about its content.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// The field holds the puzzle, whatever that looks like.
    Puzzle,
    /// The field may hold the puzzle, but could hold a count or a size.
    Grid,
    Solution,
    Name,
    Other,
}

impl Heading {
    pub fn of(text: &str) -> Self {
        let mut name = text.to_ascii_lowercase();
        name.retain(|c| c.is_ascii_alphanumeric());
        let stem = name.strip_suffix("string").unwrap_or(&name).trim_end_matches('s');
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match stem {
            "puzzle" | "quiz" | "quizze" | "question" | "problem" | "mission" | "unsolved" => {
                Self::Puzzle
            }
            "name" | "title" | "label" | "puzzlename" => Self::Name,
            "output" | "target" | "ideal" | "completion" | "response" => Self::Solution,
            "input" | "value" | "data" | "cell" => Self::Grid,
            _ if mentions(&["unsolved", "initial", "start", "original"]) => Self::Grid,
            _ if mentions(&["solution", "solved", "answer"]) => Self::Solution,
            _ if mentions(&["puzzle", "sudoku", "grid", "board", "given", "clue"]) => Self::Grid,
            _ => Self::Other,
        }
    }
}
