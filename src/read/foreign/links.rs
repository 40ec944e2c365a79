//! The links of f-puzzles, SudokuPad, ISS and SudokuWiki.
//!
//! To add a site, write a [`Decoder`] and give it a row in [`SITES`].

use super::{Draft, fpuzzles, iss, killer};
use crate::puzzle::dialect::packing;
use crate::puzzle::record::Record;
use crate::read::error::FieldFault;
use crate::read::value::Value;
use crate::read::{Context, InputFormat};

/// Why a link gives no puzzle.
pub(in crate::read) enum LinkFault {
    /// The link holds a puzzle with a fault.
    Bad(String),
    /// The link does not carry its puzzle in a form that xsolve can decode.
    Opaque { cause: &'static str, remedy: &'static str },
}

type Followed = Option<Result<Record, LinkFault>>;

/// Takes one word of a line, and returns `None` unless that is a link of its site.
pub(in crate::read) type Decoder = fn(&str, &mut Context) -> Followed;

/// The decoder of each site, with the format under which it may be named, beside `link`.
pub(in crate::read) const SITES: &[(InputFormat, Decoder)] = &[
    (InputFormat::Fpuzzles, fpuzzles),
    (InputFormat::Iss, iss),
    (InputFormat::Killer, wiki_killer),
    (InputFormat::Jigsaw, wiki_jigsaw),
];

const SHORT: LinkFault = LinkFault::Opaque {
    cause: "this is a short link: its puzzle is on a server, and xsolve downloads nothing",
    remedy: "use the long link that f-puzzles exports, with ?load= or fpuzzles in it",
};

const DRAWN: LinkFault = LinkFault::Opaque {
    cause: "an scl or ctc link has its rules only as drawings and prose",
    remedy: "export the puzzle from its editor as an f-puzzles link, or list its rules under [Rules]",
};

const PACKED: LinkFault = LinkFault::Opaque {
    cause: "xsolve cannot read SudokuWiki's packed variants J9B, L9B and M9B",
    remedy: "use a link with the plain digits after bd=, or list the rules under [Rules]",
};

const NUMBERED_SHAPE: LinkFault = LinkFault::Opaque {
    cause: "this link names its regions by a number that only SudokuWiki knows",
    remedy: "use a link with shape=33 and a jigmap, or put the 81 region labels after the 81 givens",
};

impl From<FieldFault> for LinkFault {
    fn from(fault: FieldFault) -> Self {
        Self::Bad(fault.cause)
    }
}

/// The decoded value of the parameter `name`, in the query or the fragment.
fn parameter(address: &str, name: &str) -> Option<String> {
    let mut pairs =
        address.split(['?', '#']).flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    pairs.find(|(own, value)| own == name && !value.is_empty()).map(|(_, value)| value.into_owned())
}

/// A link of f-puzzles or of SudokuPad.
fn fpuzzles(address: &str, context: &mut Context) -> Followed {
    const SUDOKUPAD: [&str; 2] = ["sudokupad.app/", "app.crackingthecryptic.com/"];
    if address.contains("f-puzzles.com") {
        return match parameter(address, "load") {
            Some(payload) => Some(unpacked(&payload, context)),
            None => parameter(address, "id").map(|_| Err(SHORT)),
        };
    }
    let (_, path) = SUDOKUPAD.iter().find_map(|host| address.split_once(host))?;
    let path = path.strip_prefix("sudoku/").unwrap_or(path);
    let id =
        parameter(path, "puzzleid").or_else(|| path.split(['?', '#']).next().map(str::to_owned))?;
    match ["fpuzzles", "fpuz"].iter().find_map(|prefix| id.strip_prefix(prefix)) {
        Some(payload) => Some(unpacked(payload, context)),
        None if id.starts_with("scl") || id.starts_with("ctc") => Some(Err(DRAWN)),
        None => (!id.is_empty()).then_some(Err(SHORT)),
    }
}

fn unpacked(payload: &str, context: &mut Context) -> Result<Record, LinkFault> {
    let json = packing::unpack(payload).map_err(|error| LinkFault::Bad(error.to_string()))?;
    match serde_json::from_str(&json) {
        Ok(Value::Object(object)) => Ok(fpuzzles::read(&object, context)?),
        _ => Err(LinkFault::Bad("this link does not hold an f-puzzles object".to_owned())),
    }
}

fn iss(address: &str, context: &mut Context) -> Followed {
    let (_, query) = address.split_once("Interactive-Sudoku-Solver")?;
    Some(iss::read(&parameter(query, "q")?, context).map_err(LinkFault::from))
}

/// A killer of SudokuWiki, or any of its packed variants.
fn wiki_killer(address: &str, context: &mut Context) -> Followed {
    let board = parameter(address, "bd")?;
    if ["J9B", "L9B", "M9B"].iter().any(|prefix| board.starts_with(prefix)) {
        return Some(Err(PACKED));
    }
    let (first, second) = board.split_once(',').filter(|(_, second)| second.len() > 100)?;
    Some(wiki_draft(address, context).and_then(|mut draft| {
        killer::add_coloured(&mut draft, first, second)?;
        Ok(draft.finish(context)?)
    }))
}

fn wiki_jigsaw(address: &str, context: &mut Context) -> Followed {
    let shape = parameter(address, "shape").filter(|_| address.to_lowercase().contains("jigsaw"));
    shape.or_else(|| parameter(address, "jigmap"))?;
    let givens = parameter(address, "bd")?;
    Some(wiki_draft(address, context).and_then(|mut draft| {
        draft.add_givens(givens.chars())?;
        Ok(draft.finish(context)?)
    }))
}

/// An empty 9×9 with the regions that `address` states.
fn wiki_draft<'a>(address: &'a str, context: &Context) -> Result<Draft<'a>, LinkFault> {
    let mut draft = Draft::new(9, address, &context.hints)?;
    match (parameter(address, "shape").as_deref(), parameter(address, "jigmap")) {
        (Some("33") | None, Some(labels)) => draft.add_regions(&labels)?,
        (Some(_), _) => return Err(NUMBERED_SHAPE),
        (None, None) => {}
    }
    Ok(draft)
}
