//! How a rule appears on a page. `write::drawing` turns this into shapes.

/// What a reader is shown of a rule.
#[derive(Clone, Copy)]
pub enum Look {
    /// The rule has no usual sign, so it is spelt out in words.
    Words,
    /// A sign, and a sentence that says what all such signs mean. That may hold `{number}`.
    Drawn(Sign, &'static str),
    /// As `Drawn`, with a function from the count of digits to the number that is meant where a
    /// rule states none.
    Numbered(Sign, &'static str, fn(usize) -> usize),
}

impl Look {
    pub fn sign(self) -> Option<Sign> {
        match self {
            Self::Words => None,
            Self::Drawn(sign, _) | Self::Numbered(sign, ..) => Some(sign),
        }
    }
}

/// The signs that a setter may choose for a rule of their own.
const NAMED_SIGNS: [(&str, Sign); 26] = [
    ("line", Sign::Line(Hue::Grey, Texture::Solid)),
    ("green-line", Sign::Line(Hue::Green, Texture::Solid)),
    ("orange-line", Sign::Line(Hue::Orange, Texture::Dashed)),
    ("purple-line", Sign::Line(Hue::Purple, Texture::Hollow)),
    ("yellow-line", Sign::Line(Hue::Yellow, Texture::Pierced)),
    ("peach-line", Sign::Line(Hue::Peach, Texture::DashDot)),
    ("teal-line", Sign::Line(Hue::Teal, Texture::Dotted)),
    ("red-line", Sign::Line(Hue::Red, Texture::Beaded)),
    ("blue-line", Sign::Line(Hue::Blue, Texture::Thin)),
    ("pink-line", Sign::Line(Hue::Pink, Texture::Barred)),
    ("thermo", Sign::Thermometer(Texture::Solid)),
    ("arrow", Sign::Arrow),
    ("between", Sign::Circles(Hue::Grey, Texture::Thin)),
    ("lockout", Sign::Diamonds(Hue::Blue)),
    ("cage", Sign::Cage(Texture::Dashed)),
    ("dotted-cage", Sign::Cage(Texture::Dotted)),
    ("solid-cage", Sign::Cage(Texture::Solid)),
    ("shading", Sign::Shading),
    ("circle", Sign::Ring),
    ("disc", Sign::Disc),
    ("square", Sign::Square),
    ("diamond", Sign::Diamond),
    ("white-dot", Sign::WhiteDot),
    ("black-dot", Sign::BlackDot),
    ("corner", Sign::CornerDot),
    ("outside", Sign::Pointer),
];

impl Sign {
    /// The sign that a setter means by `name`, such as `green-line`.
    pub fn named(name: &str) -> Option<Self> {
        NAMED_SIGNS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|&(_, sign)| sign)
    }

    /// Every name that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED_SIGNS.iter().map(|&(name, _)| name)
    }
}

/// One of the signs that setters use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sign {
    /// The long diagonal from the top left, the one from the bottom left, or both.
    Diagonals {
        falling: bool,
        rising: bool,
    },
    /// Shading on the windows of a windoku.
    Windows,
    /// The thick borders that the grid has anyway.
    Borders,
    /// Shading on the cells.
    Shading,
    /// Shading on each half of the cells, with the same letter on both.
    Twins,
    /// An outline just inside the cells, with any total in its corner.
    Cage(Texture),
    Line(Hue, Texture),
    /// A line from a bulb.
    Thermometer(Texture),
    /// An arrow from a circle, or from a pill of as many cells as the rule's number.
    Arrow,
    /// A line with a circle at each end.
    Circles(Hue, Texture),
    /// A line with a diamond at each end.
    Diamonds(Hue),
    WhiteDot,
    BlackDot,
    /// A letter between two cells.
    Letter(char),
    /// A chevron between two cells, which points to the second.
    Chevron,
    /// A circle of digits on the corner that four cells share.
    Quadruple,
    /// A grey disc in each cell.
    Disc,
    /// A grey square in each cell.
    Square,
    /// An open circle in each cell.
    Ring,
    /// A grey diamond in each cell.
    Diamond,
    /// A dot on the corner that four cells share.
    CornerDot,
    /// An arrow outside the grid, which points along the cells.
    Pointer,
    /// Shaded cells with chevrons on their sides, which point out or in.
    Fortress {
        outwards: bool,
    },
    /// Tinted cells with a letter in the corner.
    Tint(Hue, char),
    /// A number outside the grid, with an arrow along its diagonal.
    DiagonalClue,
    /// A number outside the grid, by its row or column.
    Clue(Surround),
}

/// The colour of a line or a tint.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Hue {
    Grey,
    Green,
    Orange,
    Purple,
    Yellow,
    Peach,
    Teal,
    Red,
    Blue,
    Pink,
}

/// What tells a line from others when it is printed without colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Texture {
    Solid,
    /// Broad, with a fine dark line along it.
    Veined,
    Thin,
    Hollow,
    Dashed,
    Dotted,
    DashDot,
    /// Thin, with a bead in each cell.
    Beaded,
    /// With a row of white dots along it.
    Pierced,
    /// Thin, with bars across it.
    Barred,
}

/// What is drawn round a clue outside the grid, if the puzzle has clues of several kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Surround {
    Nothing,
    Circle,
    Square,
    Diamond,
    Hexagon,
    Underline,
}
