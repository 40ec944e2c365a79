//! The JSON proofs that `explain` writes. Every version that was ever released must still open.

mod bulk;
mod fields;
mod steps;

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use super::decode::{self, Decoded};
use super::excerpt::{Excerpt, Place};
use super::json::{Event, Pieces};
use super::reader::{CHUNK, read_some};
use super::{ParseError, ReadError, refusal};
use crate::base::limits;
use crate::proof::Proof;

/// One JSON value of an input. Parsing takes long, so it is left to whoever checks the proof.
pub(crate) struct ProofText {
    json: String,
    place: Place,
}

impl ProofText {
    pub fn parse(&self) -> Result<Proof, Box<ParseError>> {
        parse(&self.json, self.place)
    }
}

/// The JSON of one proof.
impl FromStr for Proof {
    type Err = ParseError;

    fn from_str(json: &str) -> Result<Self, ParseError> {
        parse(json, Place::START).map_err(|error| *error)
    }
}

fn parse(json: &str, place: Place) -> Result<Proof, Box<ParseError>> {
    let json = json.trim_start_matches('\u{feff}');
    let mut excerpt = Excerpt::new(json, place);
    if !json.trim_start().starts_with('{') {
        let error = excerpt.error("this is not a proof, which is a JSON object");
        return Err(error.with_remedy("make one with `xsolve explain --format json`"));
    }
    let texts = bulk::survey(json).map_err(|(offset, cause)| {
        excerpt.advance(offset);
        excerpt.error(format!("{cause}, which is the limit in a proof"))
    })?;
    let proof = fields::proof(json, &mut excerpt)?;
    match texts.into_iter().find_map(fields::foreign_rules) {
        Some(name) => {
            let error = excerpt.error(format!("`{name}` names rules that the proof would lose"));
            Err(error.with_remedy("state a proof's rules in its field `rules`"))
        }
        None => Ok(proof),
    }
}

/// The proofs of an input: JSON Lines, objects spread over lines, or a list of them.
///
/// The reader has its own buffer. A bad proof is an error in its place, and reading goes on.
pub struct ProofReader<R = Box<dyn Read + Send>> {
    /// `None` once the input has ended.
    source: Option<Decoded<R>>,
    pieces: Pieces,
    chunk: Vec<u8>,
    texts: VecDeque<ProofText>,
    /// An error waits here until the proofs before it have been taken.
    error: Option<io::Error>,
    has_any: bool,
}

impl<R: Read> ProofReader<R> {
    /// A reader of `source`, which may be gzipped. The first bytes are read at once to find out.
    pub fn open(source: R) -> io::Result<Self> {
        Ok(Self {
            source: Some(Decoded::new(source)?),
            pieces: Pieces::new(limits::PROOF_BYTES),
            chunk: vec![0; CHUNK],
            texts: VecDeque::new(),
            error: None,
            has_any: false,
        })
    }

    /// The next proof, good or bad. An error is a fault of the whole input, and ends it.
    pub(crate) fn next_text(&mut self) -> io::Result<Option<ProofText>> {
        while self.is_drained() {
            if let Err(error) = self.advance() {
                (self.source, self.error) = (None, Some(error));
            }
        }
        match self.texts.pop_front() {
            None => self.error.take().map_or(Ok(None), Err),
            text => Ok(text),
        }
    }

    /// Whether [`next_text`](Self::next_text) might have to wait for the source.
    pub(crate) fn is_drained(&self) -> bool {
        self.texts.is_empty() && self.source.is_some()
    }

    /// Reads one chunk.
    fn advance(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let length = read_some(source, &mut self.chunk)?;
        let chunk = &self.chunk[..length];
        let mut visit = |event: Event| match event {
            Event::Value(bytes, place) => {
                let json = decode::text(bytes, place.line)?.to_owned();
                self.texts.push_back(ProofText { json, place });
                self.has_any = true;
                Ok(())
            }
            Event::ListCut(_) => Err(refusal("the JSON list is cut short")),
            Event::ListStart(_) | Event::ListEnd => Ok(()),
        };
        if length > 0 {
            return self.pieces.feed(chunk, &mut visit);
        }
        self.source = None;
        self.pieces.cut(&mut visit)?;
        if self.has_any { Ok(()) } else { Err(refusal("no proof found")) }
    }
}

impl<R: Read> Iterator for ProofReader<R> {
    type Item = Result<Proof, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_text() {
            Ok(text) => Some(text?.parse().map_err(ReadError::Record)),
            Err(error) => Some(Err(ReadError::Input(error))),
        }
    }
}

impl<R> fmt::Debug for ProofReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProofReader").finish_non_exhaustive()
    }
}
