//! The demands of which the forms of techniques are made.

use std::fmt;

use super::counting;
use super::exhibit::{Exhibit, distinct, is_block};
use super::outline::{ArgumentStyle, Depth};
use super::stated::StatedStep;
use crate::base::limits::{CASE_INFERENCES, SPLIT_CASES, SPLIT_INFERENCES};
use crate::grid::{Cell, DigitSet, House, HouseKind, Item};
use crate::model::Constraint;

/// One thing that a technique asks of a step. A demand prints as the words that follow the
/// technique's name in a complaint, and those words define it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    ConcludesNothing,
    ConcludesOne,
    PlacesOne,
    FillsHouse,
    Eliminates,
    EliminatesOneDigit,
    Premises(usize),
    NoRule,
    OneRule,
    SomeRule,
    RulesAsLinks,
    NoBalance,
    OneBalance,
    InOwnCells,
    FewestPremises(usize),
    MostPremises(usize),
    BalancedHouses(usize),
    FillsSum,
    FillsSumOrRun,
    FillsSumOrOrder,
    OfPairs,
    TrimsEnds,
    LeavesOneCombination,
    RequiresDigits,
    Blocked,
    SplitsDigits,
    CountsInHouse,
    ComparesLeftovers,
    ComparesCollections,
    FollowsCells(usize),
    ByParity,
    ByTotals,
    Unargued,
    OfCells,
    OfHouses,
    OfBlocks,
    OfLines,
    InOneHouse(usize),
    Digits(usize),
    Cells(usize),
    StrongLinks,
    NarrowCells,
    KindsOfHouse(usize),
    Length(usize),
    Fish,
    FinnedFish,
    FishOfHouses,
    BaseAndCrossLines,
    InCrossingHouses,
    InLoop,
    Pivot(usize),
    Aligned(usize),
    Tridagon,
    NoPattern,
    Symmetric,
    NoSymmetry,
    Rectangle,
    OpenCorners,
    FilledCorner,
    Loop,
    Grave,
    BesidePattern(usize),
    FollowsOneDigit,
    SplitsCell,
    SplitsHouse,
    FewShortCases,
    Argued(ArgumentStyle),
}

impl Demand {
    pub(super) fn is_met_by(self, exhibit: &Exhibit) -> bool {
        let Exhibit { step, state, outline, is_excerpt, .. } = exhibit;
        let StatedStep { placements, eliminations, premises, pattern, .. } = step;
        let are_all = |count: usize| count == premises.len();
        let is_premise = |cell| premises.contains(&Item::Cell(cell));
        let mut assumed = outline.iter().flat_map(|outline| outline.assumed.windows(2));
        match self {
            Self::ConcludesNothing => step.is_contradiction(),
            Self::ConcludesOne => placements.len() + eliminations.len() == 1,
            Self::PlacesOne => placements.len() == 1 && eliminations.is_empty(),
            Self::FillsHouse => placements.iter().all(|placed| exhibit.is_last_blank(placed.cell)),
            Self::Eliminates => placements.is_empty() && !eliminations.is_empty(),
            Self::EliminatesOneDigit => {
                placements.is_empty() && distinct(eliminations.iter().map(|it| it.digit)) == 1
            }
            Self::Premises(count) => are_all(count),
            Self::NoRule => step.rules.is_empty(),
            Self::OneRule => step.rules.len() == 1,
            Self::SomeRule => !step.rules.is_empty(),
            Self::RulesAsLinks => {
                step.balances.is_empty() && step.rules.iter().all(|&rule| state.has_links_by(rule))
            }
            Self::NoBalance => step.balances.is_empty(),
            Self::OneBalance => {
                let mut cells = step.balances.iter().flat_map(|balance| &balance.cells);
                step.balances.len() == 1
                    && cells.all(|&(cell, _)| state.filled()[cell].is_some() || is_premise(cell))
            }
            Self::InOwnCells => placements.iter().chain(eliminations).all(|it| is_premise(it.cell)),
            Self::FewestPremises(count) => premises.len() >= count,
            Self::MostPremises(count) => premises.len() <= count,
            Self::BalancedHouses(most) => step.balances.iter().all(|it| it.houses.len() <= most),
            Self::FillsSum => exhibit.fills_constraint(|it| matches!(it, Constraint::Sum { .. })),
            Self::FillsSumOrRun => exhibit.fills_constraint(|it| {
                matches!(it, Constraint::Sum { .. } | Constraint::Run { .. })
            }),
            Self::FillsSumOrOrder => {
                Self::FillsSum.is_met_by(exhibit) || exhibit.constraints().all(Constraint::is_order)
            }
            Self::OfPairs => exhibit.constraints().all(|it| matches!(it, Constraint::Pair { .. })),
            Self::TrimsEnds => exhibit.trims_ends(),
            Self::LeavesOneCombination => exhibit.leaves_one_combination(),
            Self::RequiresDigits => exhibit.requires_digits(),
            Self::Blocked => exhibit.has_blocker(),
            Self::SplitsDigits => exhibit.splits_digits(),
            Self::CountsInHouse => exhibit.counts_in_house(),
            Self::ComparesLeftovers => exhibit.compares_leftovers(),
            Self::ComparesCollections => step.balances.iter().all(super::matching::is_even),
            Self::FollowsCells(most) => {
                distinct(exhibit.houses()) + step.rules.len() <= most
                    && exhibit.cells().count() <= 2 * most
            }
            Self::ByParity => super::parity::proves(step, state, exhibit.rules),
            Self::ByTotals => super::totals::proves(step, state),
            Self::Unargued => outline.is_none(),
            Self::OfCells => are_all(exhibit.cells().count()),
            Self::OfHouses => are_all(exhibit.houses().count()),
            Self::OfBlocks => are_all(exhibit.houses().filter(|&it| is_block(it)).count()),
            Self::OfLines => are_all(exhibit.houses().filter(|&it| !is_block(it)).count()),
            Self::InOneHouse(count) => exhibit.most_in_one_house() >= count,
            Self::Digits(most) => distinct(exhibit.options().map(|it| it.digit)) <= most,
            Self::Cells(most) => distinct(exhibit.options().map(|it| it.cell)) <= most,
            Self::StrongLinks => premises.iter().all(|&premise| exhibit.width(premise) == 2),
            Self::NarrowCells => exhibit.cells().all(|cell| exhibit.width(Item::Cell(cell)) == 2),
            Self::KindsOfHouse(count) => distinct(exhibit.houses().map(House::kind)) == count,
            Self::Length(links) => outline.is_none() || step.argument.len() / 2 == links,
            Self::Fish => {
                let is_fish = |kind, across: fn(Cell) -> usize| {
                    are_all(exhibit.houses().filter(|house| house.kind() == kind).count())
                        && distinct(exhibit.options().map(|it| across(it.cell))) <= premises.len()
                };
                is_fish(HouseKind::Row, Cell::column) || is_fish(HouseKind::Column, Cell::row)
            }
            Self::BaseAndCrossLines => exhibit.has_base_and_cross_lines(),
            Self::FinnedFish => exhibit.is_finned_fish(),
            Self::FishOfHouses => {
                are_all(exhibit.houses().count()) && (2..=4).contains(&premises.len())
            }
            Self::InCrossingHouses => exhibit.is_in_crossing_houses(),
            Self::InLoop => counting::is_loop(state, &Vec::from_iter(exhibit.cells())),
            Self::OpenCorners => exhibit.filled_corners() == Some(0),
            Self::FilledCorner => exhibit.filled_corners() > Some(0),
            Self::Pivot(width) => exhibit.cells().any(|pivot| {
                exhibit.width(Item::Cell(pivot)) == width && exhibit.are_witnesses_to(&[pivot], 2)
            }),
            Self::Aligned(count) => exhibit.is_aligned(count),
            Self::Tridagon => exhibit.has_tridagon(),
            Self::NoPattern => pattern.is_empty(),
            Self::Symmetric => step.symmetry.is_some(),
            Self::NoSymmetry => step.symmetry.is_none(),
            Self::Rectangle => pattern.len() == 4 && exhibit.pattern_shares_two_digits(),
            Self::Loop => pattern.len() >= 6 && exhibit.pattern_shares_two_digits(),
            Self::Grave => {
                let blanks = state.filled().digits().iter().filter(|it| it.is_none()).count();
                pattern.len() == blanks || (*is_excerpt && !pattern.is_empty())
            }
            Self::BesidePattern(most) => premises.len() <= pattern.len() + most,
            Self::FollowsOneDigit => {
                let digits = exhibit.links().into_iter().map(|premise| match premise {
                    Item::House(_, digit) => Some(digit),
                    Item::Cell(_) => None,
                });
                digits.collect::<Option<DigitSet>>().is_some_and(|digits| digits.len() <= 1)
            }
            Self::SplitsCell => {
                exhibit.is_linked_but_for(|premise| matches!(premise, Item::Cell(_)))
                    && assumed.all(|two| two[0].candidate.cell == two[1].candidate.cell)
            }
            Self::SplitsHouse => {
                exhibit.is_linked_but_for(|premise| matches!(premise, Item::House(..)))
                    && assumed.all(|two| two[0].candidate.digit == two[1].candidate.digit)
            }
            Self::FewShortCases => exhibit.has_few_short_cases(),
            Self::Argued(style) => match outline {
                Some(outline) => outline.style.fits(style),
                // With nothing to show for it, one premise is a single or locked candidates.
                None => premises.len() > 1,
            },
        }
    }
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::ConcludesNothing => "places and eliminates nothing",
            Self::ConcludesOne => "has one conclusion",
            Self::PlacesOne => "places one digit, and eliminates nothing",
            Self::FillsHouse => "fills the last empty cell of a house",
            Self::Eliminates => "eliminates, and places nothing",
            Self::EliminatesOneDigit => "eliminates one digit, and places nothing",
            Self::Premises(1) => "takes at most 1 premise",
            Self::Premises(count) => return write!(f, "takes {count} premises"),
            Self::NoRule => "takes no rule as a premise",
            Self::OneRule => "takes one rule as a premise",
            Self::SomeRule => "takes a rule as a premise",
            Self::RulesAsLinks => "takes only rules on pairs of cells, and has no balance",
            Self::NoBalance => "has no balance",
            Self::OneBalance => "has one balance, whose empty cells are premises",
            Self::InOwnCells => "places and eliminates only in cells that are premises",
            Self::FewestPremises(count) => return write!(f, "takes at least {count} premises"),
            Self::MostPremises(count) => return write!(f, "takes at most {count} premises"),
            Self::BalancedHouses(most) => return write!(f, "adds up at most {most} houses"),
            Self::FillsSum => "takes the empty cells of a sum as its premises",
            Self::FillsSumOrRun => {
                "takes the empty cells of a sum or a renban line as its premises"
            }
            Self::FillsSumOrOrder => "takes the empty cells of a sum, or a rule that orders digits",
            Self::OfPairs => "takes a rule that is only on pairs of cells",
            Self::TrimsEnds => "eliminates only the lowest and the highest candidates of a cell",
            Self::LeavesOneCombination => "leaves as many digits as cells, which see each other",
            Self::RequiresDigits => "concludes only what follows from a digit being in its cells",
            Self::Blocked => "takes a cell, a house or a second rule beside the cells of its rule",
            Self::ComparesLeftovers => {
                "compares the cells that a run of lines and as many regions do not share"
            }
            Self::SplitsDigits => "takes a rule on two cells that splits their digits into classes",
            Self::CountsInHouse => "takes a rule on two cells, and uses up digits of one house",
            Self::ComparesCollections => "has a balance that takes away as many houses as it adds",
            Self::FollowsCells(_) => {
                "follows the digits of a few cells through a few houses and rules"
            }
            Self::ByParity => "eliminates only what the parities of its sums and cells rule out",
            Self::ByTotals => "eliminates only what would take its balance past its total",
            Self::Unargued => "has no `argument`",
            Self::OfCells => "takes only cells as premises",
            Self::OfHouses => "takes only digits in houses as premises",
            Self::OfBlocks => "takes only digits in boxes or regions as premises",
            Self::OfLines => "takes only digits in houses other than boxes as premises",
            Self::InOneHouse(count) => return write!(f, "has {count} premises in one house"),
            Self::Digits(1) => "keeps to one digit",
            Self::Digits(most) => return write!(f, "keeps to {most} digits"),
            Self::Cells(most) => return write!(f, "keeps to {most} cells"),
            Self::StrongLinks => "takes only premises with two candidates",
            Self::NarrowCells => "takes no cell of more than two candidates as a premise",
            Self::KindsOfHouse(1) => "takes houses of one kind",
            Self::KindsOfHouse(count) => return write!(f, "takes houses of {count} kinds"),
            Self::Length(links) => return write!(f, "has {links} strong links"),
            Self::Fish => "confines a digit in rows to as many columns, or the other way round",
            Self::Pivot(width) => {
                return write!(f, "has a cell of {width} candidates that sees two cells of 2");
            }
            Self::Aligned(count) => {
                return write!(f, "eliminates from {count} cells that its other premises all see");
            }
            Self::FinnedFish => {
                "confines a digit in rows to as many columns, or the other way round, but for fins"
            }
            Self::BaseAndCrossLines => {
                "takes two cells of a box and a line, or two such bases, and their 3 or 4 digits \
                 in up to 3 lines across each and up to 2 boxes"
            }
            Self::FishOfHouses => "takes a digit in 2 to 4 houses as its premises",
            Self::InCrossingHouses => "takes cells of a box and a line, with 2 or more in both",
            Self::InLoop => "takes cells of four boxes, in two rows and two columns",
            Self::Tridagon => "takes a diagonal in each of four boxes, with one odd slope",
            Self::OpenCorners => "has a `pattern` that is a rectangle of empty cells",
            Self::FilledCorner => "has a `pattern` that is a rectangle with a filled corner",
            Self::NoPattern => "has no `pattern`",
            Self::Symmetric => "has a `symmetry`",
            Self::NoSymmetry => "has no `symmetry`",
            Self::Rectangle => "has a `pattern` of 4 cells that share two digits",
            Self::Loop => "has a `pattern` of 6 or more cells that share two digits",
            Self::Grave => "has every empty cell in its `pattern`",
            Self::BesidePattern(most) => {
                return write!(f, "takes its pattern as premises, and at most {most} more");
            }
            Self::FollowsOneDigit => "follows one digit through houses",
            Self::SplitsCell => "follows chains from each candidate of one cell",
            Self::SplitsHouse => "follows chains from each place for a digit in one house",
            Self::FewShortCases => {
                return write!(
                    f,
                    "splits a premise of up to {SPLIT_CASES} candidates, with up to \
                     {CASE_INFERENCES} inferences in a case and {SPLIT_INFERENCES} in all"
                );
            }
            Self::Argued(ArgumentStyle::Chain) => "argues by a chain",
            Self::Argued(ArgumentStyle::Alternating) => "argues by an alternating chain",
            Self::Argued(ArgumentStyle::Blossom) => {
                "argues from each candidate of a cell through one set"
            }
            Self::Argued(ArgumentStyle::Cycle) => "argues by a cycle",
            Self::Argued(ArgumentStyle::Tree(Depth::Singles)) => "argues by a tree of singles",
            Self::Argued(ArgumentStyle::Tree(Depth::Patterns)) => {
                "argues by a tree with none inside it"
            }
            Self::Argued(ArgumentStyle::Tree(Depth::Nested)) => "argues by a tree",
        })
    }
}
