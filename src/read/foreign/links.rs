//! The links and codes in which other programs share a puzzle.
//!
//! To add a site, write a [`Decoder`] and give it a row in [`SITES`].

use super::{Draft, classics, coach, fpuzzles, iss, killer, sudokumaker};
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
    (InputFormat::Link, exchange),
    (InputFormat::Link, puzz_link),
    (InputFormat::Link, coach),
    (InputFormat::Link, solo),
    (InputFormat::Link, sudokumaker),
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

const COACH_SHORT: LinkFault = LinkFault::Opaque {
    cause: "this is a short link: its puzzle is on a server, and xsolve downloads nothing",
    remedy: "open it, and export the code that starts with SCv7_32_",
};

const COACH_VERSION: LinkFault = LinkFault::Opaque {
    cause: "xsolve reads only the codes of sudoku.coach that start with SCv7_32_",
    remedy: "load this one in sudoku.coach, and export it again",
};

/// Whether `line` may have a word that some decoder knows. Nearly every line of a collection fails.
pub(in crate::read) fn may_be_on(line: &str) -> bool {
    memchr::memchr3(b'/', b'?', b'_', line.as_bytes()).is_some()
        || matches!(line.as_bytes(), [b'2'..=b'8', b'x', ..] | [b'f', b'p', b'u', b'z', ..])
}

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

/// A link of f-puzzles, SudokuPad or Sudocle, or the id in one.
fn fpuzzles(address: &str, context: &mut Context) -> Followed {
    const PLAYERS: [&str; 3] = ["sudokupad.app/", "app.crackingthecryptic.com/", "/sudocle/"];
    if address.contains("f-puzzles.com") {
        return match parameter(address, "load") {
            Some(payload) => Some(unpacked(&payload, context)),
            None => parameter(address, "id").map(|_| Err(SHORT)),
        };
    }
    // Anyone may host these players, so an id that is surely packed JSON counts under any address.
    let packed = ["fpuzzlesN4I", "fpuzN4I"].iter().find_map(|start| address.find(start));
    let player = PLAYERS.iter().find_map(|host| Some(address.split_once(host)?.1));
    let path = packed.map(|at| &address[at..]).or(player)?;
    let path = path.strip_prefix("sudoku/").unwrap_or(path);
    let prefixed = |prefix: &&str| Some(format!("{prefix}{}", parameter(path, prefix)?));
    let id = parameter(path, "puzzleid")
        .or_else(|| ["fpuzzles", "fpuz", "scl", "ctc"].iter().find_map(prefixed))
        .or_else(|| path.split(['?', '#', '&']).next().map(str::to_owned))?;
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

fn finished(draft: Result<Draft, FieldFault>, context: &mut Context) -> Followed {
    Some(draft.and_then(|draft| draft.finish(context)).map_err(LinkFault::from))
}

/// The short form of Sudoku Exchange. Its long form has the 81 cells, as many sites do.
fn exchange(address: &str, context: &mut Context) -> Followed {
    let is_site = address.contains("sudokuexchange") || address.contains("/play/?s=");
    let code = is_site.then(|| parameter(address, "s"))?.filter(|code| code.len() < 81)?;
    finished(classics::exchange(&code, &context.hints), context)
}

/// A link of puzz.link, or of another host of the same player.
fn puzz_link(address: &str, context: &mut Context) -> Followed {
    let starts = ["?sudoku/", "?sudoku_edit/", "?sudoku_play/"];
    let (_, path) = starts.iter().find_map(|start| address.split_once(start))?;
    finished(classics::puzz_link(path, &context.hints), context)
}

fn coach(address: &str, context: &mut Context) -> Followed {
    let last = address.rsplit(['/', '=']).next()?;
    let Some(payload) = last.strip_prefix("SCv7_32_") else {
        let version = last.strip_prefix("SCv").and_then(|rest| rest.split_once('_'));
        if version.is_some_and(|(number, _)| number.parse::<u8>().is_ok()) {
            return Some(Err(COACH_VERSION));
        }
        let is_short = address.contains("sudoku.coach/") && address.contains("/s/");
        return is_short.then_some(Err(COACH_SHORT));
    };
    match packing::inflate(payload).map(|json| serde_json::from_str(&json)) {
        Ok(Ok(Value::Object(object))) => finished(coach::read(&object, &context.hints), context),
        Ok(_) => {
            Some(Err(LinkFault::Bad("this code is cut short, or holds no single grid".into())))
        }
        Err(error) => Some(Err(LinkFault::Bad(error.to_string()))),
    }
}

/// A game id of Solo, alone or in a link.
fn solo(address: &str, context: &mut Context) -> Followed {
    let id = address.split_once("solo.html#").map_or(address, |(_, id)| id).replace("%3A", ":");
    finished(classics::solo(&id, &context.hints)?, context)
}

fn sudokumaker(address: &str, context: &mut Context) -> Followed {
    let payload = parameter(address.split_once("sudokumaker.app")?.1, "puzzle")?;
    Some(match packing::unpack(&payload).map(|json| serde_json::from_str(&json)) {
        Ok(Ok(Value::Object(object))) => sudokumaker::read(&object, context).map_err(Into::into),
        Ok(_) => Err(LinkFault::Bad("this link does not hold a SudokuMaker file".to_owned())),
        Err(error) => Err(LinkFault::Bad(error.to_string())),
    })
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
