//! From the bytes of a source to text. The source may be gzipped, and is in UTF-8 unless a
//! byte-order mark names UTF-16.

use std::io::{self, Chain, Cursor, Read, Take};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

use super::error::refusal;

/// A source whose first bytes have been looked at, and put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// A source less any gzip and byte-order mark, with UTF-16 turned into UTF-8. Other bytes pass
/// unchecked, since most lines of a collection are read without becoming [`text`].
pub(super) struct Decoded<R>(DecodeReaderBytes<Unzipped<R>, Vec<u8>>);

enum Unzipped<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Decoded<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        // No puzzle is as short as this, so waiting for it holds up no answer.
        let mut head = Vec::new();
        source.by_ref().take(4).read_to_end(&mut head)?;
        let is_gzip = head.starts_with(&[0x1f, 0x8b]);
        // A terminal that has ended would wait to be told of the end a second time.
        let rest = source.take(if head.len() < 4 { 0 } else { u64::MAX });
        let source = Cursor::new(head).chain(rest);
        let source = if is_gzip {
            Unzipped::Gzip(Box::new(MultiGzDecoder::new(source)))
        } else {
            Unzipped::Plain(source)
        };
        Ok(Self(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)))
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read> Read for Unzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        match self {
            Self::Plain(source) => source.read(buffer),
            Self::Gzip(source) => source.read(buffer).map_err(|error| match error.kind() {
                InvalidData | InvalidInput | UnexpectedEof => {
                    refusal(format!("the gzip data is damaged or cut short: {error}"))
                }
                _ => error,
            }),
        }
    }
}

/// `bytes`, which start on `line`, as text. Text is UTF-8, and does not start with a line that
/// has a NUL. A NUL further down is a stray character, which spoils only its own record.
pub(super) fn text(bytes: &[u8], line: u64) -> io::Result<&str> {
    let good = match str::from_utf8(bytes) {
        Ok(text) => match memchr::memchr(0, bytes).filter(|_| line == 1) {
            Some(at) => at,
            None => return Ok(text),
        },
        Err(error) => error.valid_up_to(),
    };
    let line = line + memchr::memchr_iter(b'\n', &bytes[..good]).count() as u64;
    Err(refusal(format!(
        "line {line}: this is not a text file in UTF-8, or in UTF-16 with a byte-order mark; \
         if it is text, save it as UTF-8"
    )))
}

/// `bytes` less a byte-order mark. Joined files have one at the start of any line.
#[inline]
pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
