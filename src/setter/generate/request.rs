//! What a caller can ask of the generator, and which requests are refused at once.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::base::budget::{Cancel, Stop};
use crate::grid::{Cell, House, Pattern, Shape};
use crate::logic::finders::Ladder;
use crate::logic::rate::Grade;
use crate::logic::step::{Difficulty, Technique};
use crate::puzzle::{Rule, RuleError};
use crate::setter::climb::BestSoFar;
use crate::setter::clues::{ClueKind, ClueKinds};
use crate::setter::demand::{RATINGS, is_on_scale};
use crate::setter::feel::{Feel, tenths_within};
use crate::setter::symmetry::{Orbit, Symmetry};

/// A request for puzzles with one solution, which [`Generate`](crate::report::Generate) makes.
///
/// A puzzle depends only on the request, the seed, its index and the version of this crate.
///
/// ```
/// use xsolve::report::Generate;
/// use xsolve::{Generator, Shape, Solver, Symmetry, Verdict};
///
/// let generator = Generator::new(Shape::classic(), 7).symmetry(Symmetry::Rotate180).clues(28..=30);
/// let report = Generate::new(generator)?.reports([1]).next().unwrap();
/// let puzzle = report.result().unwrap();
/// assert!((28..=30).contains(&puzzle.givens().filled().count()));
/// assert_eq!(Solver::new().check(puzzle)?, Verdict::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(crate) shape: Shape,
    pub(super) seed: u64,
    /// Rules that fit the shape.
    pub(super) rules: Vec<Rule>,
    /// The kinds of clue to draw.
    pub(super) kinds: Vec<ClueKind>,
    pub(super) is_killer: bool,
    pub(super) is_jigsaw: bool,
    pub(super) symmetry: Symmetry,
    pub(super) pattern: Option<Pattern>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Difficulty>>,
    pub(super) needs: Option<Ladder>,
    pub(super) feel: Feel,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Option<Cancel>,
    pub(crate) best_so_far: BestSoFar,
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle of this shape has so few clues, or so many.
    #[error("a puzzle of this size has from {fewest} to {most} clues")]
    #[non_exhaustive]
    Clues {
        /// No puzzle has fewer.
        fewest: usize,
        /// The cells of the grid.
        most: usize,
    },
    /// No pattern with the symmetry has any number of clues in the range.
    #[error("no pattern with the symmetry {0} has that number of clues")]
    Pattern(Symmetry),
    /// No puzzle is known with a rating in the range.
    #[error("ratings run from {} to {}", RATINGS.start(), RATINGS.end())]
    Rating,
    /// The number of stars is not on the scale.
    #[error("stars run from 1 to {}", Grade::MOST_STARS)]
    Stars,
    /// The range of minutes holds no whole tenth.
    #[error("minutes are counted in tenths, and that range holds none")]
    Minutes,
    /// One star calls for another number of clues than was asked for.
    #[error("a puzzle with one star has from {0} to {1} clues")]
    StarClues(usize, usize),
    /// The stars allow no higher rating than this, and the request needs one.
    #[error("a puzzle made for that many stars is rated {0} at most")]
    StarRating(Difficulty),
    /// The stars allow less time than so many tenths of a minute, and the request needs more.
    #[error("a puzzle with that many stars takes under {:.1} minutes", f64::from(*.0) / 10.0)]
    StarTime(u32),
    /// The search ended before it found a puzzle.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// No full grid keeps the rules.
    #[error("the rules have no solution, even with no givens")]
    NoSolution,
    /// The request is for a jigsaw, and this board is not one square grid.
    #[error("a jigsaw's regions replace the boxes of one square grid, but this is {}", .0.in_words())]
    Board(Shape),
    /// The outline of the board lacks the symmetry that was asked for.
    #[error("the outline of this board does not have the symmetry {0}")]
    Outline(Symmetry),
    /// The board has no houses and the request has no rules.
    #[error("a board with no houses needs a rule, or every cell would be a given")]
    NoHouses,
    /// The shape has no boxes, and the request has no regions.
    #[error("a grid of this size has no boxes, so it must be a jigsaw")]
    NoBoxes,
    /// The request asks for new regions, but its rules have some.
    #[error("the rules have regions already, so there are none to draw for a jigsaw")]
    HasRegions,
    /// The request asks plain sudoku to need a technique of variants.
    #[error("only a puzzle with rules can need that technique")]
    NeedsRules,
    /// The pattern has this many rows, and the grid has another number.
    #[error("the pattern is {0}x{0}, but the grid is not")]
    PatternSize(usize),
    /// The pattern lacks the symmetry, or the number of clues, that was asked for.
    #[error("the pattern does not have the symmetry or the number of clues that was asked for")]
    PatternConflict,
    /// The pattern leaves two rows of a band empty, or two columns of a stack.
    #[error("the pattern has no clue in {0} or {1}, so those could change places in any solution")]
    EmptyLines(House, House),
    /// The board cannot have clues of the kind with this name.
    #[error("{0} clues cannot be drawn on this board")]
    Kind(&'static str),
    /// The request is for drawn clues, and also says where its givens are or how many.
    #[error("a puzzle with drawn clues has only the givens that it needs, so no pattern or number")]
    DrawnGivens,
    /// There are this many symbols, which is not one for each digit.
    #[error("there are {0} symbols, which is not one for each digit")]
    Symbols(usize),
}

impl Generator {
    /// A generator of puzzles with no symmetry. Up to 9×9 they have no clue to spare. Where
    /// the grids of `shape` overlap, none of them can be solved alone.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let symmetry = Symmetry::None;
        Self {
            shape,
            seed,
            rules: Vec::new(),
            kinds: Vec::new(),
            is_killer: false,
            is_jigsaw: false,
            symmetry,
            pattern: None,
            clues: None,
            rating: None,
            needs: None,
            feel: Feel::default(),
            timeout: None,
            cancel: None,
            best_so_far: BestSoFar::default(),
        }
    }

    /// Gives every puzzle these rules, in place of any earlier ones. It fails if one does not fit
    /// the shape.
    ///
    /// ```
    /// use xsolve::report::Generate;
    /// use xsolve::{Generator, Shape, Solver, Verdict};
    ///
    /// let generator = Generator::new(Shape::new(2, 3)?, 7).rules(["diagonals".parse()?])?;
    /// let report = Generate::new(generator.killer())?.reports([1]).next().unwrap();
    /// let puzzle = report.result().unwrap();
    /// assert_eq!(puzzle.givens().filled().count(), 0);
    /// assert_eq!(Solver::new().check(puzzle)?, Verdict::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let generator = Self { rules: rules.into_iter().collect(), ..self };
        generator.blank()?;
        Ok(generator)
    }

    /// Draws clues of each of these kinds on each puzzle. There are givens only as a last resort.
    /// Unless a rating or a technique is asked for, no clue is needless and the puzzle needs no
    /// forcing chain.
    ///
    /// A kind that covers the whole board, such as `diagonals`, joins the [`rules`](Self::rules), so
    /// give those first. It fails if the board cannot have one of the kinds.
    ///
    /// ```
    /// use xsolve::report::Generate;
    /// use xsolve::{Generator, Shape};
    ///
    /// let generator = Generator::new(Shape::new(2, 2)?, 7).with(&"thermo".parse()?)?;
    /// let report = Generate::new(generator)?.reports([1]).next().unwrap();
    /// assert!(report.result().unwrap().rules().iter().all(|rule| rule.name() == "thermo"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(mut self, kinds: &ClueKinds) -> Result<Self, GenerateError> {
        if let Some(name) = kinds.unsuited_to(self.shape) {
            return Err(GenerateError::Kind(name));
        }
        let (local, whole) = kinds.local_and_whole();
        self.rules.extend(whole);
        // Givens alone are what any puzzle has.
        self.kinds = if local == [ClueKind::Given] { Vec::new() } else { local };
        Ok(self)
    }

    /// Covers each puzzle with new cages, but for the cells that its rules put in one. It then has
    /// no givens, unless it needs them or the request asks for some.
    #[must_use]
    pub fn killer(self) -> Self {
        Self { is_killer: true, ..self }
    }

    /// Gives each puzzle new regions in place of its boxes. [`Shape::of_jigsaw`] has a shape for
    /// every size.
    #[must_use]
    pub fn jigsaw(self) -> Self {
        Self { is_jigsaw: true, ..self }
    }

    /// Gives the pattern of clues this symmetry. New cages and regions have it too, where they can.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Asks for clues in exactly the cells of `pattern`. A place in it that is no cell of the board,
    /// as between the grids of a samurai, is passed over.
    ///
    /// ```
    /// use xsolve::report::Generate;
    /// use xsolve::{Generator, Pattern, Shape};
    ///
    /// let pattern: Pattern = "x..x .x.. ..x. x..x".parse()?;
    /// let generator = Generator::new(Shape::new(2, 2)?, 7).pattern(pattern.clone());
    /// let report = Generate::new(generator)?.reports([1]).next().unwrap();
    /// let puzzle = report.result().unwrap();
    /// assert_eq!(Pattern::from(puzzle.givens()), pattern);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Self {
        let is_on_board = |cell: &Cell| self.shape.cell(cell.row(), cell.column()).is_some();
        let cells = pattern.cells().iter().copied().filter(is_on_board).collect();
        Self { pattern: Some(Pattern::new(pattern.size(), cells)), ..self }
    }

    /// Asks for a number of clues in this range.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Asks for a rating in this range.
    #[must_use]
    pub fn rating(self, rating: RangeInclusive<Difficulty>) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Asks for puzzles that the basics finish with `techniques`, but not with simpler ones.
    #[must_use]
    pub fn needs(self, techniques: Ladder) -> Self {
        Self { needs: Some(techniques), ..self }
    }

    /// Asks for puzzles whose [`Grade`] has this many stars, from 1 to 5. None needs a forcing
    /// chain. With one star, a 9×9 has 36 to 45 givens, and some in each house.
    #[must_use]
    pub fn stars(mut self, stars: u8) -> Self {
        self.feel.stars = Some(stars);
        self
    }

    /// Asks for puzzles whose [`Grade`] has a time in this range. They need no forcing chain, unless
    /// a rating or a technique is asked for too.
    #[must_use]
    pub fn minutes(mut self, time: RangeInclusive<Duration>) -> Self {
        self.feel.tenths = Some(tenths_within(&time));
        self
    }

    /// Gives each call this long. A request for a variant, a pattern, clues or any difficulty may
    /// have no answer, so it has a limit anyway: 20 seconds, and more from 16×16 up.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Lets `cancel` stop each call.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether its puzzles are plain sudoku.
    pub(crate) fn is_classic(&self) -> bool {
        self.rules.is_empty() && !self.draws_rules() && self.shape.is_single_grid()
    }

    /// Whether each puzzle has rules of its own.
    pub(crate) fn draws_rules(&self) -> bool {
        self.is_killer || self.is_jigsaw || !self.kinds.is_empty()
    }

    /// The numbers of clues that the request and its stars both allow, if either limits them.
    pub(super) fn clue_range(&self) -> Option<RangeInclusive<usize>> {
        let ranges = self.clues.clone().into_iter().chain(self.feel.required_givens(self.shape));
        ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    pub(super) fn has_regions(&self) -> bool {
        self.rules.iter().any(|rule| rule.grid_size().is_some())
    }

    /// Refuses a request that is known, without any search, to have no answer.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        if self.is_jigsaw && !self.shape.is_single_grid() {
            return Err(GenerateError::Board(self.shape));
        }
        if !self.symmetry.fits(self.shape) {
            return Err(GenerateError::Outline(self.symmetry));
        }
        if !self.kinds.is_empty() && (self.pattern.is_some() || self.clues.is_some()) {
            return Err(GenerateError::DrawnGivens);
        }
        if self.rules.is_empty() && !self.shape.plan().has_lines {
            return Err(GenerateError::NoHouses);
        }
        match (self.is_jigsaw, self.has_regions()) {
            (true, true) => return Err(GenerateError::HasRegions),
            (false, false) if self.shape.needs_regions() => return Err(GenerateError::NoBoxes),
            _ => {}
        }
        let is_for_variants = |needs: Ladder| needs.techniques().all(Technique::needs_rules);
        if self.is_classic() && self.needs.is_some_and(is_for_variants) {
            return Err(GenerateError::NeedsRules);
        }
        self.check_feel()?;
        if let Some(pattern) = &self.pattern {
            self.check_pattern(pattern)?;
        }
        if let Some(clues) = self.clue_range() {
            let (fewest, most) = (self.fewest_clues(), self.shape.cell_count());
            let possible = fewest.max(*clues.start())..=most.min(*clues.end());
            if possible.is_empty() {
                return Err(GenerateError::Clues { fewest, most });
            }
            if !self.pattern_sizes()[possible].contains(&true) {
                return Err(GenerateError::Pattern(self.symmetry));
            }
        }
        match &self.rating {
            Some(rating) if !is_on_scale(rating) => Err(GenerateError::Rating),
            _ => Ok(()),
        }
    }

    fn check_feel(&self) -> Result<(), GenerateError> {
        if self.feel.tenths.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(GenerateError::Minutes);
        }
        let Some(stars) = self.feel.stars else { return Ok(()) };
        if !(1..=Grade::MOST_STARS).contains(&stars) {
            return Err(GenerateError::Stars);
        }
        if let Some(required) = self.feel.required_givens(self.shape)
            && (self.clue_range().is_some_and(|clues| clues.is_empty())
                || self.pattern.as_ref().is_some_and(|it| !required.contains(&it.cells().len())))
        {
            return Err(GenerateError::StarClues(*required.start(), *required.end()));
        }
        let Ok(blank) = self.blank() else { return Ok(()) };
        let Some(ceiling) = self.demand().ceiling(&blank) else { return Ok(()) };
        let is_above = |needs: Ladder| needs.techniques().all(|it| it.difficulty() > Some(ceiling));
        if self.rating.as_ref().is_some_and(|rating| *rating.start() > ceiling)
            || self.needs.is_some_and(is_above)
        {
            return Err(GenerateError::StarRating(ceiling));
        }
        // Cages and drawn clues raise the limit, and `blank` has none yet.
        let limit =
            Grade::time_limit(stars, &blank).filter(|_| !self.is_killer && self.kinds.is_empty());
        match limit.zip(self.feel.tenths.as_ref()) {
            Some((limit, tenths)) if *tenths.start() >= limit => {
                Err(GenerateError::StarTime(limit))
            }
            _ => Ok(()),
        }
    }

    fn check_pattern(&self, pattern: &Pattern) -> Result<(), GenerateError> {
        let (count, fewest) = (pattern.cells().len(), self.fewest_clues());
        if pattern.size() != Pattern::size_for(self.shape) {
            return Err(GenerateError::PatternSize(pattern.size()));
        }
        if count < fewest {
            return Err(GenerateError::Clues { fewest, most: self.shape.cell_count() });
        }
        if !self.symmetry.keeps(self.shape, |cell| pattern.contains(cell))
            || self.clues.as_ref().is_some_and(|clues| !clues.contains(&count))
        {
            return Err(GenerateError::PatternConflict);
        }
        match self.is_classic().then(|| pattern.twin_lines(self.shape)).flatten() {
            Some([one, other]) => Err(GenerateError::EmptyLines(one, other)),
            _ => Ok(()),
        }
    }

    /// No puzzle with one solution has fewer clues.
    fn fewest_clues(&self) -> usize {
        let digits_are_alike =
            !self.is_killer && self.blank().is_ok_and(|it| it.model().constraints().is_empty());
        match self.shape.digit_count() {
            4 if self.is_classic() => 4,
            6 if self.is_classic() => 8,
            9 if self.is_classic() => 17,
            // Two digits that are never given could change places.
            size if digits_are_alike => (size - 1).min(self.shape.cell_count()),
            _ => 0,
        }
    }

    /// For each number of clues, whether whole orbits can make it up.
    fn pattern_sizes(&self) -> Vec<bool> {
        let mut sizes: Vec<_> = (0..=self.shape.cell_count()).map(|size| size == 0).collect();
        for orbit in Orbit::all(self.shape, &[self.symmetry]) {
            (orbit.len()..sizes.len())
                .rev()
                .for_each(|size| sizes[size] |= sizes[size - orbit.len()]);
        }
        sizes
    }
}
