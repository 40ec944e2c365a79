//! Cuts a stream of JSON into pieces that are small enough to parse whole: its values, or the
//! elements of those that are lists. A broken line of JSON Lines is one piece.
//!
//! serde_json's own stream cannot go on after a fault, so this scanner finds the pieces first. It
//! knows only strings, brackets and line ends:
//!
//! ```text
//!                 +----------------- any other byte, outside a list ---------> REST OF LINE
//!                 |                                                                 |
//!   ListStart  [  |  <------------------------- line end: Value --------------------+
//!     +------> BETWEEN ---- { or, in a list, any other byte ----> IN VALUE ---- " ---> IN STRING
//!     +-------  PIECES <--- its last bracket closes or, with ----    ^  |  <--- " ----  |  ^  |
//!   ListEnd    ]  ^         none open, a comma, a ] or a line        +--+               |  +--+
//!                 |         end comes: Value                  {, [, ] and }             |  \ and
//!                 |                                           change the depth          |  a byte
//!                 +------------------------- line end: a broken Value ------------------+
//! ```
//!
//! One more rule recovers from a line that was cut short. A `{` or `[` in the first column, where
//! no value can come next, ends whatever is open: the piece as a broken `Value`, or the list as
//! `ListCut`.

use std::io;

use crate::base::limits;
use crate::read::excerpt::Place;
use crate::read::refusal;

pub(in crate::read) enum Event<'a> {
    /// The text of a value, which need not be valid.
    Value(&'a [u8], Place),
    ListStart(Place),
    ListEnd,
    /// The list stops without its bracket.
    ListCut(Place),
}

/// What takes each event.
type EventSink<'a> = &'a mut dyn FnMut(Event) -> io::Result<()>;

pub(in crate::read) struct Pieces {
    /// The most bytes in a piece.
    limit: usize,
    piece: Vec<u8>,
    start: Place,
    /// Where the next byte stands.
    place: Place,
    /// The brackets that are open. The first is not part of the piece if it is a list's.
    open: Vec<u8>,
    is_in_list: bool,
    is_in_string: bool,
    is_escaped: bool,
    previous: u8,
    /// The last byte that was not white space.
    last_visible: u8,
    /// Whether the last value stood on one line, so that the next should too.
    is_line_by_line: bool,
    /// White space since the last piece.
    skipped: usize,
}

impl Default for Pieces {
    fn default() -> Self {
        Self::new(limits::RECORD_BYTES)
    }
}

impl Pieces {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            piece: Vec::new(),
            start: Place::START,
            place: Place::START,
            open: Vec::new(),
            is_in_list: false,
            is_in_string: false,
            is_escaped: false,
            previous: 0,
            last_visible: 0,
            is_line_by_line: false,
            skipped: 0,
        }
    }

    pub fn feed(&mut self, chunk: &[u8], visit: EventSink) -> io::Result<()> {
        let mut rest = chunk;
        while let Some((&byte, after)) = self.skim_string(rest).split_first() {
            rest = after;
            self.take(byte, visit)?;
            match byte {
                b'\n' if self.previous == b'\r' => {}
                b'\n' | b'\r' => self.place = Place { line: self.place.line + 1, column: 1 },
                0x80..=0xbf => {}
                _ => self.place.column += 1,
            }
            self.previous = byte;
            if !byte.is_ascii_whitespace() {
                self.last_visible = byte;
            }
        }
        self.check_size()
    }

    /// Takes the plain ASCII that starts `bytes` in one step, if it is inside a string.
    fn skim_string<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        if !self.is_in_string || self.is_escaped {
            return bytes;
        }
        let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let (plain, rest) = bytes.split_at(bytes.iter().take_while(is_plain).count());
        self.piece.extend_from_slice(plain);
        self.place.column += plain.len();
        rest
    }

    /// Ends whatever is open.
    pub fn cut(&mut self, visit: EventSink) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_list) {
            self.piece.clear();
            visit(Event::ListCut(self.start))?;
        }
        self.end_piece(visit)
    }

    fn take(&mut self, byte: u8, visit: EventSink) -> io::Result<()> {
        let is_line_end = matches!(byte, b'\n' | b'\r');
        if self.is_in_string {
            if is_line_end {
                return self.end_piece(visit);
            }
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
            self.piece.push(byte);
            return Ok(());
        }
        if self.place.column == 1 && matches!(byte, b'{' | b'[') && !self.expects_value() {
            self.cut(visit)?;
        }
        let is_outermost = self.open.len() == usize::from(self.is_in_list);
        if is_outermost && (is_line_end || self.is_in_list && matches!(byte, b',' | b']')) {
            self.end_piece(visit)?;
        }
        if self.piece.is_empty() {
            match byte {
                b']' if self.is_in_list => {
                    self.is_in_list = false;
                    self.open.clear();
                    return visit(Event::ListEnd);
                }
                b'[' if !self.is_in_list => {
                    (self.is_in_list, self.is_line_by_line, self.start) = (true, false, self.place);
                    self.open.push(byte);
                    return visit(Event::ListStart(self.place));
                }
                b',' | b';' | b' ' | b'\t' | b'\n' | b'\r' => {
                    self.skipped += 1;
                    return Ok(());
                }
                _ => (self.start, self.skipped) = (self.place, 0),
            }
        }
        self.piece.push(byte);
        // Outside a list, what does not start with a brace runs to the end of its line.
        if self.is_in_list || self.piece[0] == b'{' {
            self.follow_nesting(byte, visit)?;
        }
        Ok(())
    }

    fn follow_nesting(&mut self, byte: u8, visit: EventSink) -> io::Result<()> {
        let outermost = usize::from(self.is_in_list);
        match byte {
            b'"' => self.is_in_string = true,
            b'{' | b'[' if self.open.len() == limits::NESTING => {
                let line = self.place.line;
                return Err(refusal(format!(
                    "line {line}: the JSON is nested over 32 deep, which is the limit"
                )));
            }
            b'{' | b'[' => self.open.push(byte),
            b'}' | b']' if self.open.len() > outermost => {
                self.open.pop();
                if self.open.len() == outermost {
                    self.is_line_by_line = !self.is_in_list && self.start.line == self.place.line;
                    self.end_piece(visit)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a value that starts a line can belong to what is open.
    fn expects_value(&self) -> bool {
        !self.is_line_by_line
            && matches!(
                (self.open.last(), self.last_visible),
                (Some(b'{'), b':') | (Some(b'['), b'[' | b',')
            )
    }

    fn end_piece(&mut self, visit: EventSink) -> io::Result<()> {
        (self.is_in_string, self.is_escaped) = (false, false);
        self.open.truncate(usize::from(self.is_in_list));
        if !self.piece.is_empty() {
            self.check_size()?;
            visit(Event::Value(&self.piece, self.start))?;
            self.piece.clear();
            self.piece.shrink_to(limits::RECORD_BYTES);
        }
        Ok(())
    }

    fn check_size(&self) -> io::Result<()> {
        if self.piece.len() + self.skipped > self.limit {
            Err(too_large(self.start, self.limit))
        } else {
            Ok(())
        }
    }
}

pub(super) fn too_large(Place { line, .. }: Place, limit: usize) -> io::Error {
    let limit = limit >> 20;
    refusal(format!("the JSON value at line {line} is over {limit} MiB, the limit for one record"))
}
