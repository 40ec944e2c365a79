//! The JSON proofs that `explain` writes. Every version that was ever released must still open.

mod fields;

use std::collections::VecDeque;
use std::io::{self, Read};

use super::excerpt::{Excerpt, Place};
use super::json::{Event, Pieces};
use super::reader::{CHUNK, read_some};
use super::{ParseError, decode, refusal};
use crate::proof::Proof;

const MAX_PROOF: usize = 256 << 20;

/// One JSON value of an input. Parsing takes long, so it is left to whoever checks the proof.
pub(crate) struct ProofText {
    bytes: Vec<u8>,
    place: Place,
}

impl ProofText {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    pub fn parse(&self) -> Result<Proof, Box<ParseError>> {
        let json = decode::to_str(decode::without_mark(&self.bytes));
        let mut excerpt = Excerpt::new(&json, self.place);
        if !json.starts_with('{') {
            let error = excerpt.error("this is not a proof, which is a JSON object");
            return Err(error.with_remedy("make one with `xsolve explain --format json`"));
        }
        fields::proof(&json, &mut excerpt)
    }
}

/// Cuts an input into proofs: JSON Lines, objects spread over lines, or a list of them.
pub(crate) struct ProofReader {
    source: Option<decode::Source>,
    pieces: Pieces,
    chunk: Vec<u8>,
    texts: VecDeque<ProofText>,
    /// It waits until the proofs before it have been taken.
    error: Option<io::Error>,
    has_any: bool,
}

impl ProofReader {
    pub fn open(source: Box<dyn Read + Send>) -> io::Result<Self> {
        Ok(Self {
            source: Some(decode::open(source)?),
            pieces: Pieces::new(MAX_PROOF),
            chunk: vec![0; CHUNK],
            texts: VecDeque::new(),
            error: None,
            has_any: false,
        })
    }

    /// The next proof, good or bad. An error is a fault of the whole input, and ends it.
    pub fn next_text(&mut self) -> io::Result<Option<ProofText>> {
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
    pub fn is_drained(&self) -> bool {
        self.texts.is_empty() && self.source.is_some()
    }

    /// Reads one chunk.
    fn advance(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let length = read_some(source, &mut self.chunk)?;
        let mut chunk = &self.chunk[..length];
        if !self.has_any {
            decode::check_is_text(chunk)?;
            chunk = decode::without_mark(chunk);
        }
        let mut visit = |event: Event| match event {
            Event::Value(bytes, place) => {
                self.texts.push_back(ProofText { bytes: bytes.to_vec(), place });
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
