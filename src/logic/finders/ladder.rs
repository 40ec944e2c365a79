//! Which techniques may be used.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::aliases;
use crate::base::sort::ColdSort;
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Difficulty, Family, Finder, LinkKinds};
use crate::puzzle::Puzzle;

/// The techniques that an explanation may use, and the order in which they are tried.
///
/// A ladder parses from a list of techniques and groups, such as `basics,x-wing`, and runs from the
/// simplest up. A minus leaves one out, as in `all,-forcing-chains`. The default is the basics, then
/// colouring, then every named pattern, and last forcing chains. On a puzzle with rules, a list that
/// names all of `basics,colouring,forcing-chains` or of `se` also uses the group `rules`, less what
/// it leaves out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ladder {
    /// One bit for each technique, by its row in the table.
    members: u128,
    /// What a list took out of `members`, or out of the techniques of variants that it may gain.
    left_out: u128,
    /// The members that are simpler than colouring, but wait until that is stuck.
    deferred: u128,
    /// A rating tries its techniques in order of difficulty, and an explanation in that of the table.
    purpose: Purpose,
}

/// The row of the table before which deferred techniques are tried.
const AFTER_COLOURING: usize = ExtendedColouring as usize + 1;

const _: () = assert!(Technique::ALL.len() <= u128::BITS as usize);

/// What a run of steps is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// The hardest step is the puzzle's rating. So equivalent puzzles must be searched alike, and
    /// no search may be cut short.
    Rate,
    /// Any sound steps will do, and a search that takes too long gives up.
    Explain,
}

/// A list that names something unknown, or that leaves no technique.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct LadderError(ListFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum ListFault {
    #[error("there is no technique {0:?}; choose from {names}", names = Vec::from_iter(Ladder::names()).join(", "))]
    Unknown(String),
    #[error("the list leaves out every technique that it names")]
    Empty,
}

impl Ladder {
    /// The ladder of Sudoku Explainer 1.2.1, which a rating follows. It has every technique of plain
    /// sudoku that has a difficulty. That set must never change, or ratings would.
    pub fn se() -> Self {
        static SE: LazyLock<Ladder> = LazyLock::new(|| {
            let rated = Ladder::all_that(|each| each.difficulty().is_some() && !each.needs_rules());
            Ladder { purpose: Purpose::Rate, ..rated }
        });
        *SE
    }

    /// Every technique of plain sudoku, but for the direct ones. Each of those is two others in one step.
    pub fn all() -> Self {
        Self::all_that(|it| {
            !matches!(it.finder(), Finder::Contradiction | Finder::Direct(_)) && !it.needs_rules()
        })
    }

    /// The basics, colouring and forcing chains, which are enough for any plain sudoku.
    pub(crate) fn without_patterns() -> Self {
        Self::all_that(|it| match it.finder() {
            Finder::Colouring | Finder::Forcing => it != Nishio,
            _ => it.is_basic(),
        })
    }

    /// The ladder to use on `puzzle`. Under rules, a full ladder gains the techniques of variants.
    pub(crate) fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        let named = Self { members: self.members | self.left_out, ..self };
        let is_full = || named.has_all_of(Self::without_patterns()) || named.has_all_of(Self::se());
        if puzzle.rules().is_empty() || !is_full() {
            return self;
        }
        Self { members: self.members | (Self::rules().members & !self.left_out), ..self }
    }

    /// The techniques of variants.
    fn rules() -> Self {
        Self::all_that(Technique::needs_rules)
    }

    /// Whether `technique` is on the ladder.
    #[inline]
    pub fn contains(self, technique: Technique) -> bool {
        self.members >> technique.index() & 1 == 1
    }

    fn has_all_of(self, other: Self) -> bool {
        other.members & !self.members == 0
    }

    /// The techniques, in the order in which they are tried.
    pub(crate) fn techniques(self) -> impl Iterator<Item = Technique> {
        static BY_DIFFICULTY: LazyLock<Vec<Technique>> = LazyLock::new(|| {
            let mut all = Technique::ALL.to_vec();
            all.cold_sort_by_key(|technique| technique.difficulty());
            all
        });
        let order = if self.purpose == Purpose::Rate { &BY_DIFFICULTY[..] } else { Technique::ALL };
        let among = |rows: &'static [Technique], members: u128| {
            rows.iter().copied().filter(move |each| members >> each.index() & 1 == 1)
        };
        let (early, late) = order.split_at(if self.deferred == 0 { 0 } else { AFTER_COLOURING });
        among(early, self.prompt())
            .chain(among(early, self.deferred))
            .chain(among(late, self.members))
    }

    /// The members that are not deferred.
    fn prompt(self) -> u128 {
        self.members & !self.deferred
    }

    /// A number that is lower for each technique that is tried before `technique`.
    #[inline]
    pub(crate) fn rank(self, technique: Technique) -> u32 {
        let turn = match self.purpose {
            Purpose::Rate => technique.difficulty().unwrap_or_default().tenths().into(),
            Purpose::Explain if self.deferred >> technique.index() & 1 == 1 => AFTER_COLOURING,
            Purpose::Explain => technique.index(),
        };
        (turn << 8 | technique.index()) as u32
    }

    /// Whether `technique` is a plain chain that is tried after extended colouring. That follows
    /// every such chain, so where it has no step, nor has `technique`.
    #[inline]
    pub(super) fn leaves_to_colouring(self, technique: Technique) -> bool {
        matches!(
            technique.finder(),
            Finder::Chains | Finder::Alternating(LinkKinds::Cells | LinkKinds::TwoDigits)
        ) && self.contains(ExtendedColouring)
            && self.rank(technique) > self.rank(ExtendedColouring)
    }

    /// What a user who chooses this ladder asks for. Only [`se`](Self::se) asks for a rating.
    pub(crate) fn purpose(self) -> Purpose {
        self.purpose
    }

    /// The ladder without the techniques whose every step is harder than `ceiling`.
    pub(crate) fn up_to(self, ceiling: Difficulty) -> Self {
        self.only(|each| each.difficulty() <= Some(ceiling))
    }

    /// The ladder without the techniques that fail `test`.
    pub(crate) fn only(self, test: impl Fn(Technique) -> bool) -> Self {
        let kept = Technique::ALL.iter().copied().filter(|&it| self.contains(it) && test(it));
        let members = Self::from_iter(kept).members;
        Self { members, deferred: self.deferred & members, ..self }
    }

    fn with(self, more: Self) -> Self {
        Self {
            members: self.members | more.members,
            left_out: self.left_out & !more.members,
            deferred: (self.deferred | more.deferred) & !(self.prompt() | more.prompt()),
            ..self
        }
    }

    fn without(self, less: Self) -> Self {
        let taken = less.members & (self.members | Self::rules().members);
        let (members, deferred) = (self.members & !taken, self.deferred & !taken);
        Self { members, left_out: self.left_out | taken, deferred, ..self }
    }

    fn all_that(test: fn(Technique) -> bool) -> Self {
        Technique::ALL.iter().copied().filter(|&it| test(it)).collect()
    }

    /// Every name that a list may hold: the groups, then the techniques.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::named().map(|(name, _)| name)
    }

    /// The group or the technique that a user calls `name`.
    fn called(name: &str) -> Result<Self, LadderError> {
        let own_name = aliases::own_name(name);
        let found = Self::named().find(|&(known, _)| known == own_name);
        found.map(|it| it.1).ok_or_else(|| LadderError(ListFault::Unknown(name.to_owned())))
    }

    fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let of = |techniques: &[Technique]| Self::from_iter(techniques.iter().copied());
        let is_subset = |it: Technique| {
            matches!(it.finder(), Finder::Subsets(Family::Naked(_) | Family::Hidden(_)))
        };
        let groups = [
            ("default", Self::default()),
            ("se", Self::se()),
            ("all", Self::all()),
            ("basics", Self::all_that(Technique::is_basic)),
            ("singles", Self::all_that(Technique::is_single)),
            ("locked-candidates", of(&[Pointing, Claiming])),
            ("subsets", Self::all_that(is_subset)),
            ("fish", of(&[XWing, Swordfish, Jellyfish])),
            ("wings", of(&[XyWing, XyzWing])),
            ("uniqueness", of(&[UniqueRectangle, UniqueLoop, Bug])),
            (
                "rectangles",
                Self::all_that(|it| it == UniqueRectangle || it.finder() == Finder::Rectangles),
            ),
            ("colouring", Self::all_that(|it| it.finder() == Finder::Colouring)),
            ("chains", Self::all_that(|it| it.finder() == Finder::Chains)),
            ("aics", Self::all_that(|it| it.is_alternating() && it != DeathBlossom)),
            ("forcing-chains", Self::all_that(|it| it.finder() == Finder::Forcing && it != Nishio)),
            ("rules", Self::rules()),
        ];
        let alone = Technique::ALL.iter().filter(|&&technique| technique != Contradiction);
        groups.into_iter().chain(alone.map(move |&each| (each.name(), of(&[each]))))
    }
}

impl Default for Ladder {
    fn default() -> Self {
        static DEFAULT: LazyLock<Ladder> = LazyLock::new(|| {
            let all = Ladder::all().only(|it| it != Nishio);
            let simpler = all.only(|it| it.index() < AFTER_COLOURING);
            Ladder { deferred: simpler.members & !Ladder::without_patterns().members, ..all }
        });
        *DEFAULT
    }
}

impl fmt::Debug for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ladder").field(&Vec::from_iter(self.techniques())).finish()
    }
}

impl FromIterator<Technique> for Ladder {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        let members = techniques.into_iter().fold(0, |members, each| members | 1 << each.index());
        Self { members, left_out: 0, deferred: 0, purpose: Purpose::Explain }
    }
}

impl FromStr for Ladder {
    type Err = LadderError;

    fn from_str(list: &str) -> Result<Self, LadderError> {
        let starts_with_minus = list.trim_start().starts_with('-');
        let mut chosen = if starts_with_minus { Self::all() } else { Self::from_iter([]) };
        let mut asks_for_rating = false;
        for entry in list.split(',').map(str::trim) {
            if let Some(name) = entry.strip_prefix('-') {
                chosen = chosen.without(Self::called(name)?);
            } else {
                let more = Self::called(entry)?;
                chosen = chosen.with(more);
                asks_for_rating |= more.purpose == Purpose::Rate;
            }
        }
        if chosen.members == 0 {
            return Err(LadderError(ListFault::Empty));
        }
        // With one technique more or fewer, the steps can differ, and so they rate nothing.
        let rated = Self::se().with(Self::rules());
        if asks_for_rating && rated.has_all_of(chosen) && chosen.left_out & rated.members == 0 {
            chosen.purpose = Purpose::Rate;
        }
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_joins_groups_and_techniques_in_any_order() {
        let ladder: Ladder = "X-Wing, multi-coloring,singles".parse().unwrap();
        let expected = [FullHouse, HiddenSingle, NakedSingle, XWing, MultiColouring];
        assert_eq!(Vec::from_iter(ladder.techniques()), expected);
    }

    #[test]
    fn the_default_tries_patterns_after_colouring_unless_the_list_names_them() {
        let tried = |list: &str| {
            let ladder: Ladder = list.parse().unwrap();
            assert!(ladder.techniques().is_sorted_by_key(|it| ladder.rank(it)), "{list}");
            let some = [XWing, HiddenQuad, XyWing, ExtendedColouring, Tridagon, CellForcingChains];
            Vec::from_iter(ladder.techniques().filter(|it| some.contains(it)))
        };
        let usual = [HiddenQuad, ExtendedColouring, XWing, XyWing, Tridagon, CellForcingChains];
        assert_eq!(tried("default"), usual);
        let named = [XWing, HiddenQuad, ExtendedColouring, XyWing, Tridagon, CellForcingChains];
        assert_eq!([tried("default,x-wing"), tried("x-wing,default")], [named; 2]);
        assert_eq!(
            tried("default,-wings,-fish,-forcing-chains"),
            [HiddenQuad, ExtendedColouring, Tridagon]
        );
        assert_eq!("all,default".parse(), Ok(Ladder::all()));
    }

    #[test]
    fn only_the_group_se_asks_for_a_rating() {
        assert_eq!(Ladder::se().techniques().count(), 36);
        let purpose = |list: &str| list.parse::<Ladder>().unwrap().purpose();
        assert_eq!(["se", "x-wing,se"].map(purpose), [Purpose::Rate; 2]);
        assert_eq!(["se,simple-colouring", "default"].map(purpose), [Purpose::Explain; 2]);
        assert_eq!(["se,-x-wing", "se,-rules", "all,-se"].map(purpose), [Purpose::Explain; 3]);
        assert_eq!(["se,-colouring", "se,-fish,fish"].map(purpose), [Purpose::Rate; 2]);
    }

    #[test]
    fn a_minus_leaves_out_what_came_before_it() {
        let members = |list: &str| Vec::from_iter(list.parse::<Ladder>().unwrap().techniques());
        assert_eq!(members("fish, -Swordfish"), [XWing, Jellyfish]);
        assert_eq!(members("wings,fish,-fish,x-wing,-y-wing"), [XWing, XyzWing]);
        assert_eq!(members("-chains"), members("all,-chains"));
        for list in ["fish,-fish", "-all", "all,-", "all,--fish", "all,-guess"] {
            assert!(list.parse::<Ladder>().is_err(), "{list}");
        }
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let message = "basics,guess".parse::<Ladder>().unwrap_err().to_string();
        assert!(message.starts_with("there is no technique \"guess\"; choose from default, se, "));
        assert!("".parse::<Ladder>().is_err());
    }
}
