//! Every limit that can change an answer or refuse an input, with its reason.
//!
//! Work is counted and not timed, so an answer is the same on every machine. The times in the
//! comments are for a desktop processor. A constant that only tunes an algorithm stays beside it.

use crate::base::budget::Effort;

// Input.

/// The most bytes in one record. A 64×64 grid of pencil marks fits.
pub(crate) const RECORD_BYTES: usize = 1 << 20;
/// The most bytes in one proof, which is held in memory whole.
pub(crate) const PROOF_BYTES: usize = 256 << 20;
/// The most memory that the values of a proof may take once parsed, by an estimate from its text.
/// With the text, and with the next two limits, that keeps `verify` within 1 GB.
pub(crate) const PROOF_PARSED_BYTES: usize = 384 << 20;
/// The most members in one list of a proof: four for each candidate of the largest grid.
pub(crate) const PROOF_LIST_MEMBERS: usize = 1 << 20;
/// The most bytes in one string of a proof, which an error may quote. A name fits with its escapes.
pub(crate) const PROOF_STRING_BYTES: usize = 8 * RECORD_BYTES;
/// The most bytes in a file of XML, HTML or LaTeX, which is held in memory whole.
pub(crate) const XML_BYTES: usize = 16 << 20;
/// The most cells and lines in a page of HTML or LaTeX: room for 6,000 grids.
pub(crate) const PAGE_PARTS: usize = 500_000;
/// The most bytes in a workbook, which is held in memory whole. With the next four limits, that
/// keeps reading within 1 GB.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_BYTES: u64 = 32 << 20;
/// The most bytes that a workbook unpacks to, and the most in its sheets once written as CSV.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_UNPACKED_BYTES: u64 = 128 << 20;
/// The most bytes of a workbook's shared strings, which take a few times as much once parsed.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_STRING_BYTES: u64 = 32 << 20;
/// The most cells in all the sheets of a workbook, each from A1 to its last row and column.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_CELLS: u64 = 2_000_000;
/// The most files in a workbook's archive, and the most sheets.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_PARTS: usize = 2_000;
/// The most bytes in a matrix of 0s and 1s, which is held in memory whole.
pub(crate) const ZERO_ONE_BYTES: u64 = 64 << 20;
/// The most bytes in a line of DLX, so that a file with no line break cannot fill the memory.
pub(crate) const DLX_LINE_BYTES: u64 = 1 << 30;
/// The most entries in an exact-cover matrix. The engines number them in 32 bits.
pub(crate) const MATRIX_ENTRIES: usize = 100_000_000;
/// The most solutions that `cover --cheapest` ranks, since it holds them all.
pub(crate) const CHEAPEST_COVERS: u64 = 1_000_000;
/// How deep JSON and XML may nest, since their values are walked by recursion.
pub(crate) const NESTING: usize = 32;
/// The most lines between two puzzles, so that an endless input with none is refused.
pub(crate) const SKIPPED_LINES: usize = 30_000;
/// The most bytes between two puzzles, for the same reason.
pub(crate) const SKIPPED_BYTES: usize = 2 << 20;

// Rules.

/// The largest number in a rule, of either sign.
pub(crate) const RULE_NUMBER: i32 = 1_000_000;
/// The most cells in one range, such as `r1c1-r16c16`. A record of ranges then fits in memory.
pub(crate) const RULE_RANGE_CELLS: usize = 256;
/// What the weights of one sum may add up to without their signs. Times any digit it is under 2³⁰.
pub(crate) const RULE_WEIGHTS: u64 = 10_000_000;
/// The most numbers and cells in the rules that one puzzle of another program expands to, where each
/// rule counts for 16 more. One item there can stand for thousands of rules.
pub(crate) const FOREIGN_RULE_SIZE: usize = 4_000_000;
/// The most entries that rules on pairs of cells could add to the matrix: for each pair, one for
/// each digit and one for each two digits that it forbids. `non-consecutive` on a 64×64 fits.
pub(crate) const RULE_PAIR_ENTRIES: usize = 4_000_000;
/// The most states of one automaton.
pub(crate) const AUTOMATON_STATES: usize = 100_000;
/// The most moves in all the automata of a puzzle, once each is laid out along its line.
pub(crate) const AUTOMATON_MOVES: usize = 4_000_000;
/// How deep rules may nest, and the groups of a pattern, since both are walked by recursion.
pub(crate) const RULE_NESTING: usize = 16;
/// The most states of an automaton that a rule lists.
pub(crate) const RULE_STATES: usize = 16_384;
/// The most digits, classes and dots in a pattern, with each count such as `{3}` written out. Its
/// automaton has a state for each, and may have a move for each two.
pub(crate) const RULE_PATTERN_PLACES: usize = 1_024;
/// The most moves in the automata of all the patterns of a puzzle, which take 32 bytes each.
pub(crate) const RULE_PATTERN_MOVES: usize = 500_000;
/// The most numbers and cells in the copies that all the repeats of a puzzle make, where each rule
/// counts for 16 more. A rule on two cells can be repeated a dozen times over the largest grid.
pub(crate) const RULE_REPEAT_SIZE: usize = 1_000_000;
/// The most characters in the name of a custom rule, which stands in every step that uses it.
pub(crate) const RULE_NAME_CHARACTERS: usize = 100;
/// The most characters in its wording, which must fit on a page.
pub(crate) const RULE_WORDING_CHARACTERS: usize = 2_000;

// Solving.

/// For advice that nobody asked for, such as a warning of a second solution: a few milliseconds.
pub(crate) const ADVICE: Effort = Effort::nodes(20_000);

/// For `propagation` on an exact cover with rules, before `learning` takes over: a few seconds.
/// This limit and the next can change only which of several solutions comes first.
pub(crate) const PROPAGATION: Effort = Effort::steps(3_000_000_000);
/// For `propagation` on the kinds of puzzle on which `learning` is soon the better: about 10 ms.
pub(crate) const BRIEF_PROPAGATION: Effort = Effort::steps(10_000_000);

// Explaining and verifying.

/// `explain` also searches, to learn how many solutions there are. A node costs more in a larger
/// matrix, so each search gets this number divided by the matrix's options: 257,000 nodes on a 9×9,
/// 46,000 on a 16×16 and 12,000 on a 25×25.
pub(crate) const EXPLAIN_NODES_TIMES_OPTIONS: u64 = 187_500_000;
/// Even a search that never goes back takes a node for each open cell. These are enough to reach
/// two solutions of the largest grid in that way.
pub(crate) const EXPLAIN_FEWEST_NODES: u64 = 12_000;
/// For the forcing chains of one explanation above 9×9, or of one list of open steps at any size,
/// for each cell of the grid.
///
/// To follow one assumption costs in proportion to the cells. So this allows about as many
/// assumptions at every size. It comes to under two seconds on a 25×25.
pub(crate) const FORCING_STEPS_PER_CELL: u64 = 56_000;
/// Under rules, for all the searches of one tier of forcing chains in one explanation, in the same
/// steps: about a third of a second. Once that is spent, the stronger tiers take its place.
pub(crate) const FORCING_TIER: Effort = Effort::steps(6_000_000);
/// Under rules, for choosing the forcing chains of one explanation by their effect: about a second.
/// Once that is spent, the shortest are taken.
pub(crate) const FORCING_BY_EFFECT: Effort = Effort::steps(20_000_000);
/// For a tier of nested chains, which gets less: its proofs are little shorter than a tree of cases.
pub(crate) const FORCING_NESTED_TIER: Effort = Effort::steps(2_500_000);
/// Under rules, for all the trees of cases in one explanation: a few seconds. It also bounds the
/// memory that their lines take.
pub(crate) const FORCING_CASES: Effort = Effort::steps(45_000_000);
/// For finding the digits whose removal mends a puzzle with no solution: about four seconds.
pub(crate) const TYPOS: Effort = Effort::steps(4_000_000_000);
/// For dropping the needless steps of the ladder's own solution: about a second.
pub(crate) const SHORTEST_PRUNING: Effort = Effort::steps(1_000_000_000);
/// For the whole search for a shorter solution: about a second.
pub(crate) const SHORTEST_SEARCH: Effort = Effort::steps(600_000_000);
/// Once that search has spent this much, it starts no wider pass.
pub(crate) const SHORTEST_WIDENING: Effort = Effort::steps(5_000_000);
/// For finding the fewest basic steps that lead to one digit or candidate: about a second.
pub(crate) const SHORTEST_BASICS: Effort = Effort::steps(1_000_000_000);
/// For checking one step of a proof, in steps of effort: a few seconds.
pub(crate) const CHECK_STEPS: u64 = 2_000_000_000;

// The techniques of variants.

/// The nodes of one search for the ways to fill a rule's cells: a few milliseconds.
pub(crate) const FILLING_NODES: u32 = 20_000;
/// The most cells of a line that one step takes as a whole. A longer one is taken cell by cell.
pub(crate) const LINE_CELLS: usize = 12;
/// The most combinations that a step lists. No cage of a 9×9 has more.
pub(crate) const LISTED_COMBINATIONS: usize = 12;
/// The most open cells among the innies and outies of a step. More seldom rule anything out.
pub(crate) const BALANCE_CELLS: usize = 7;
/// The most times that a step says where an unknown digit must be, in `same-digit` and `lettering`.
pub(crate) const SAME_DIGIT_SIGHTINGS: usize = 4;
pub(crate) const LETTERING_SIGHTINGS: usize = 24;
/// The most places that such a step leaves for the digit, if it goes on from there.
pub(crate) const SIGHTING_PLACES: usize = 6;
/// The most cells of a board on which unknown digits are followed. Each pair of them is recorded.
pub(crate) const LETTERED_CELLS: usize = 128;
/// Above this size, innies and outies are those of one house, and there are no leftovers. Listing
/// the larger areas would take seconds.
pub(crate) const LARGEST_GRID_WITH_AREAS: usize = 16;
/// The most clusters that class colouring looks at, and the most cells in each.
pub(crate) const CLASS_CLUSTERS: usize = 48;
pub(crate) const CLASS_CLUSTER_CELLS: usize = 20;
/// The most cells of a rule that a colour of classes is tried against.
pub(crate) const CLASS_RULE_CELLS: usize = 6;
/// The most colours in a line of implications between classes.
pub(crate) const CLASS_PATH: usize = 4;
/// The most cases and effects in one step of class colouring.
pub(crate) const CLASS_CLAUSES: usize = 6;
/// The most open cells of each rule in a blocked combination.
pub(crate) const BLOCKED_CELLS: usize = 5;
/// The most open cells of a sum whose parity a step uses.
pub(crate) const PARITY_CELLS: usize = 16;
/// The most sums and houses that a step of totals adds up.
pub(crate) const TOTALS_PARTS: usize = 7;
/// The most open cells that those may leave, each as often as it counts.
pub(crate) const TOTALS_CELLS: usize = 20;
/// How many tallies of each size the search for totals tries for a step.
pub(crate) const TOTALS_TRIED: usize = 32;
/// How many of those it takes further. Twice as many take twice as long, and seldom find more.
pub(crate) const TOTALS_GROWN: usize = 8;
/// The most cases of a case split. With the next two limits, a person can follow it.
pub(crate) const SPLIT_CASES: usize = 5;
/// The most inferences in one case. What a digit rules out at sight is not counted.
pub(crate) const CASE_INFERENCES: usize = 12;
/// The most inferences in all the cases. Each two add a tenth to the rating, which so stays under 7.5.
pub(crate) const SPLIT_INFERENCES: usize = 29;
/// For all the case splits of one explanation, in the steps of forcing chains: under two seconds.
pub(crate) const CASE_SPLITS: Effort = Effort::steps(30_000_000);
/// How many sets of innies and outies a forcing chain may use, the smallest first.
pub(crate) const FORCING_BALANCES: usize = 80;
/// The most cells in each of those.
pub(crate) const FORCING_BALANCE_CELLS: usize = 6;

// Diagnosing.

/// For finding the cells that differ between solutions: about four seconds, which a user will wait.
pub(crate) const OPEN_CELLS: Effort = Effort::steps(4_000_000_000);
/// For shrinking a swap between two solutions. Its questions are small, since most cells are fixed.
pub(crate) const SWAP: Effort = Effort::steps(1_000_000_000);
/// For shrinking the rules and givens that cannot stand together: about four seconds.
pub(crate) const CONFLICT: Effort = Effort::steps(4_000_000_000);

// Estimating.

/// For the count that comes before any sampling: about a fifth of a second.
pub(crate) const ESTIMATE_FIRST_COUNT: Effort = Effort::steps(200_000_000);
/// For the random descents: about half a second.
pub(crate) const ESTIMATE_SAMPLING: Effort = Effort::steps(400_000_000);
/// For counting again where the descents find few solutions or none: about four seconds.
pub(crate) const ESTIMATE_SECOND_COUNT: Effort = Effort::steps(4_000_000_000);
/// With fewer descents' worth of weight than this, an estimate gets no upper bound.
pub(crate) const ESTIMATE_EFFECTIVE_DESCENTS: f64 = 10.0;

// Alternating chains.

/// For the chains of one technique in one position: under a second. No 9×9 comes near it.
pub(crate) const ALTERNATING_CHAINS: Effort = Effort::steps(200_000_000);
/// The most premises of an alternating chain. Nobody would read a longer one.
pub(crate) const ALTERNATING_PREMISES: usize = 60;
/// How many almost-locked sets a chain may choose from, the smallest first. A 9×9 has hundreds.
pub(crate) const ALMOST_LOCKED_SETS: usize = 4_000;

/// The most cells of an almost-locked set in a grid of this size. Up to 9×9 that allows every set.
pub(crate) const fn almost_locked_cells(size: usize) -> usize {
    if size <= 16 { 8 } else { 4 }
}

// Repairing, minimizing, generating and hardening.

/// Above 9×9, what a first repair may spend on doing without one clue.
pub(crate) const REPAIR_PER_CLUE: Effort = Effort::nodes(5_000);
/// For the searches that prove a repair the smallest: about two seconds.
pub(crate) const REPAIR_EXACT: Effort = Effort::steps(2_000_000_000);
/// For polishing a repair, which always uses all that it is given: about half a second.
pub(crate) const REPAIR_POLISH: Effort = Effort::steps(500_000_000);
/// For each of the two stages that make a removal of givens smaller: about two seconds.
pub(crate) const REMOVAL_SHRINKING: Effort = Effort::steps(2_000_000_000);
/// For each of the first conflicts of a removal, and for ranking. These only guide the rest.
pub(crate) const REMOVAL_GUIDING: Effort = Effort::steps(1_000_000_000);
/// Above 9×9, what `minimize` may spend on showing that one clue is needless.
pub(crate) const MINIMIZE_PER_CLUE: Effort = Effort::nodes(50_000);
/// Above 9×9, `minimize` may spend this number of nodes on one puzzle, divided by its cells, since a
/// node costs more in a larger grid. A 16×16 gets 1,170,000 nodes, and a 36×36 230,000.
pub(crate) const MINIMIZE_NODES_TIMES_CELLS: u64 = 300_000_000;
/// `dict` must prove a generated puzzle unique within this number of nodes, divided by its cells.
pub(crate) const PLAIN_PROOF_NODES_TIMES_CELLS: u64 = 30_000_000;
/// For showing that new cages leave one solution, or that no regions could: about 0.1 s.
pub(crate) const GENERATE_PROOF: Effort = Effort::steps(100_000_000);
/// For making the solution of a new variant a random one: about 50 ms.
pub(crate) const GENERATE_SOLUTION: Effort = Effort::steps(50_000_000);
/// For the first solution of new regions, after which others are tried. Most take far less.
pub(crate) const GENERATE_LAYOUT: Effort = Effort::steps(40_000_000);
/// Above 9×9, what a new puzzle with sums may spend on doing without one clue: about 5 ms.
pub(crate) const GENERATE_PER_CLUE: Effort = Effort::steps(5_000_000);
/// How many puzzles a climb keeps to come back to, the nearest first.
pub(crate) const CLIMB_FRONTIER: usize = 5_000;
/// How many puzzles a climb remembers, in 40 MB, before it forgets them all. That takes minutes.
pub(crate) const CLIMB_MEMORY: usize = 3_500_000;
/// For one search while a draft gains drawn clues: about 5 ms.
pub(crate) const DRAWING_SEARCH: Effort = Effort::steps(5_000_000);
/// For showing whether a drawn clue is needed: about 30 ms. It grows if it often runs out.
pub(crate) const DRAWING_PROOF: Effort = Effort::steps(30_000_000);
/// For the logic that measures a draft with drawn clues. It grows in the same way.
pub(crate) const DRAWING_LOGIC: Effort = Effort::steps(60_000_000);
/// For changing drawn clues to make a puzzle harder, when no rating is asked for: a few seconds.
pub(crate) const HARDEN_DRAWN: Effort = Effort::steps(1_000_000_000);
/// For listing the solutions of a draft, and again for sampling them: about 0.15 s each.
pub(crate) const SUGGEST_SOLUTIONS: Effort = Effort::steps(150_000_000);
/// For counting what one suggestion leaves, and again for estimating it: about 15 ms each.
pub(crate) const SUGGEST_COUNT: Effort = Effort::steps(15_000_000);
/// For making a puzzle harder when no rating is asked for: a few seconds.
pub(crate) const HARDEN: Effort = Effort::steps(3_000_000_000);
/// How long to look for a small puzzle before concluding that the request cannot be met. It is the
/// one limit in time, and it decides only when to give up. A limit on effort would not do: batches
/// on the kernel pay none, and a question's share of what is left would change the puzzles.
pub(crate) const GENERATE_PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);

// Fish, Sue de Coq and rectangles. No 9×9 comes near the limits on effort.

/// For the finned or the franken fish of one digit.
pub(crate) const FISH_PER_DIGIT: Effort = Effort::steps(10_000_000);
/// The part of [`FISH_PER_DIGIT`] that goes to finding the places which no fish could rule out.
pub(crate) const FISH_TEMPLATES: Effort = Effort::steps(1_000_000);
/// For the search for a puzzle's symmetries, which is made once.
pub(crate) const SYMMETRIES: Effort = Effort::steps(20_000_000);
/// For one search for junior exocets.
pub(crate) const EXOCET: Effort = Effort::steps(5_000_000);
/// For one search for Sue de Coq. It also bounds the sets of cells that are held in memory.
pub(crate) const SUE_DE_COQ: Effort = Effort::steps(5_000_000);
/// For one search for SK loops and multi-sector locked sets.
pub(crate) const LOCKED_SETS: Effort = Effort::steps(5_000_000);
/// The most cells of such a set. An SK loop of a 16×16 has this many.
pub(crate) const LOCKED_SET_CELLS: usize = 24;
/// The most filled cells where the lines of a multi-sector locked set cross.
pub(crate) const LOCKED_SET_FILLED: usize = 1;
/// The most digits in the core of a Sue de Coq, and in each of its arms.
pub(crate) const SUE_DE_COQ_DIGITS: usize = 7;
/// The most digits in the naked subset of a general rectangle of type 3.
pub(crate) const RECTANGLE_SUBSET: usize = 6;
/// For one search for tridagons, with the chains from their guardians.
pub(crate) const TRIDAGON: Effort = Effort::steps(20_000_000);
/// The most guardians of a tridagon. That is as many as one cell can have.
pub(crate) const TRIDAGON_GUARDIANS: usize = 6;
/// The most singles in all the chains from the guardians of a tridagon.
pub(crate) const TRIDAGON_SINGLES: usize = 12;
/// The most cells of a unique loop. No 9×9 has a longer one, and this keeps larger searches short.
pub(crate) const UNIQUE_LOOP_CELLS: usize = 18;
/// The most witnesses that aligned exclusion tries for one cell, so that a set of them is one word.
/// A cell of a 9×9 has only 20 peers.
pub(crate) const EXCLUSION_WITNESSES: usize = 64;

// Links.

/// For the search for a link's solution, unless there is a timeout. After it the link has none.
pub(crate) const LINK_SOLUTION: std::time::Duration = std::time::Duration::from_secs(10);

// The workbench.

/// The most puzzles of one input among which the page lets its user choose.
pub(crate) const WORKBENCH_PUZZLES: usize = 1000;
/// For finding the solution by which fog lifts. Each move waits for that, unless one is stored.
pub(crate) const FOG_SOLUTION: std::time::Duration = std::time::Duration::from_secs(3);
/// The most bytes in the head of a request, in its body, and in an answer.
#[cfg(feature = "cli")]
pub(crate) const REQUEST_HEAD_BYTES: usize = 16 << 10;
#[cfg(feature = "cli")]
pub(crate) const WORKBENCH_BYTES: usize = 16 << 20;
#[cfg(feature = "cli")]
pub(crate) const ANSWER_BYTES: usize = 64 << 20;
/// How long a request may take to arrive, and how long its command may run.
#[cfg(feature = "cli")]
pub(crate) const REQUEST_ARRIVAL: std::time::Duration = std::time::Duration::from_secs(10);
#[cfg(feature = "cli")]
pub(crate) const REQUEST_WORK: std::time::Duration = std::time::Duration::from_secs(120);
/// The most connections at once. A browser opens six.
#[cfg(feature = "cli")]
pub(crate) const WORKBENCH_CONNECTIONS: usize = 64;

// Printing.

/// The most pixels in a PNG, which is about twelve pages. Each takes eight bytes while it is made.
#[cfg(feature = "print")]
pub(crate) const PNG_PIXELS: u32 = 20_000_000;
/// The sides of a page. On less, margins and captions leave no room for a grid. More than A0 is
/// most likely millimetres that were given as inches.
#[cfg(feature = "print")]
pub(crate) const PAGE_MILLIMETRES: std::ops::RangeInclusive<f32> = 100.0..=1200.0;
/// The most characters in a book's title or author, which must fit on the title page.
#[cfg(feature = "print")]
pub(crate) const BOOK_TITLE_CHARACTERS: usize = 200;
/// For finding the level of a puzzle in a book, after which it counts as extreme. No 9×9 comes
/// near it.
#[cfg(feature = "print")]
pub(crate) const BOOK_LEVEL: Effort = Effort::steps(2_000_000_000);
/// The most puzzles that a book's file may ask to have generated. No printer binds as many.
#[cfg(feature = "cli")]
pub(crate) const BOOK_PUZZLES: u64 = 10_000;
/// How many more repeats than the book has puzzles show that a request has no new puzzle left.
#[cfg(feature = "cli")]
pub(crate) const BOOK_REPEATS: usize = 1_000;
/// The most characters in a text that replaces one of a language's, which must fit on a page.
#[cfg(feature = "cli")]
pub(crate) const PHRASE_CHARACTERS: usize = 500;
/// The most bytes in a font, which is held in memory whole. One for Chinese fits.
#[cfg(feature = "cli")]
pub(crate) const FONT_BYTES: u64 = 64 << 20;
