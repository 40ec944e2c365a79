//! The JSON of a step, which `explain` writes and `verify` reads. Users store proofs, so a field
//! never changes its meaning. A proof can have millions of these values, so each is kept small.
//!
//! `Prose` is the type of a `text`, which the reader skips, and `Name` is the name of a colour.

use std::borrow::Cow;
use std::hash::Hash;
use std::num::{NonZeroU8, NonZeroU32};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::grid::HouseKind;

#[derive(Serialize, Deserialize)]
pub(crate) struct StepFields<'a, Prose, Name: Hash + Eq> {
    #[serde(borrow)]
    pub technique: Cow<'a, str>,
    #[serde(default)]
    pub text: Prose,
    pub placements: Box<[PartFields]>,
    pub eliminations: Box<[PartFields]>,
    pub premises: Box<[PartFields]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub balances: Box<[BalanceFields]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub pattern: Box<[PartFields]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<Box<SymmetryFields>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eureka: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub argument: Box<[LineFields<Prose>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colouring: Option<Box<ColouringFields<Name>>>,
    /// Only for drawing, so it is not read back.
    #[serde(skip_deserializing, skip_serializing_if = "<[_]>::is_empty")]
    pub parts: Box<[RoleFields]>,
}

/// Some candidates that play one part in a step, and the house that holds them if it is drawn.
#[derive(Serialize)]
pub(crate) struct RoleFields {
    pub role: &'static str,
    pub name: String,
    pub candidates: Box<[PartFields]>,
    #[serde(flatten)]
    pub house: PartFields,
}

/// What each row, column and digit becomes. Lines count from 1, and a digit is its value.
#[derive(Serialize, Deserialize)]
pub(crate) struct SymmetryFields {
    pub transposes: bool,
    pub rows: Box<[NonZeroU32]>,
    pub columns: Box<[NonZeroU32]>,
    pub digits: Box<[u8]>,
}

/// A line of an argument, about one `candidate` or a set of `candidates`.
#[derive(Serialize, Deserialize)]
pub(crate) struct LineFields<Prose> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidate: Option<PartFields>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub candidates: Box<[PartFields]>,
    pub holds: bool,
    pub depth: u32,
    pub from: Box<[u32]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balance: Option<NonZeroU32>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub cells: Box<[PartFields]>,
    #[serde(default)]
    pub text: Prose,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ColouringFields<Name: Hash + Eq> {
    pub colours: IndexMap<Name, Box<[PartFields]>>,
    pub direct: Box<[[Name; 2]]>,
    pub closure: Box<[[Name; 2]]>,
    #[serde(rename = "false")]
    pub false_colours: Box<[Name]>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BalanceFields {
    pub houses: Box<[PartFields]>,
    pub rules: Box<[SumFields]>,
    pub cells: Box<[PartFields]>,
    pub total: i32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SumFields {
    pub rule: NonZeroU32,
    pub sum: NonZeroU32,
    pub weight: i32,
}

/// A cell, a candidate, a premise, or a weighted house or cell of a balance. Rows, columns,
/// houses, grids and rules count from 1, and a digit is its value.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PartFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<KindName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<NonZeroU8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digit: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<i32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MistakeFields<Prose> {
    pub row: Option<u8>,
    pub column: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digit: Option<u8>,
    pub kind: MistakeKind,
    #[serde(default)]
    pub text: Prose,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MistakeKind {
    WrongDigit,
    MissingCandidate,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub(crate) struct KindName(pub HouseKind);

impl From<KindName> for &str {
    fn from(KindName(kind): KindName) -> Self {
        kind.name()
    }
}

impl TryFrom<String> for KindName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let kind = HouseKind::ALL.into_iter().find(|kind| kind.name() == name);
        kind.map(Self).ok_or_else(|| format!("{name:?} is not a kind of house"))
    }
}
