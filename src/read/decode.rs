//! From the bytes of a source to UTF-8: gzip, UTF-16 and byte-order marks.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

use super::refusal;

/// A source whose first bytes have been looked at, and put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// The text of a source. UTF-8 passes through untouched, and so does Latin-1: see [`to_str`].
pub(super) enum Decoded<R> {
    Bytes(Peeked<Unzipped<R>>),
    Utf16(DecodeReaderBytes<Peeked<Unzipped<R>>, Vec<u8>>),
}

pub(super) enum Unzipped<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let (head, source) = peek(source)?;
        let (head, source) = peek(match head[..] {
            [0x1f, 0x8b, ..] => Unzipped::Gzip(Box::new(MultiGzDecoder::new(source))),
            _ => Unzipped::Plain(source),
        })?;
        if matches!(head[..], [b'%', b'P', b'D', b'F'] | [b'P', b'K', 3, 4]) {
            return Err(not_text());
        }
        Ok(match utf16(&head) {
            None => Self::Bytes(source),
            encoding => {
                Self::Utf16(DecodeReaderBytesBuilder::new().encoding(encoding).build(source))
            }
        })
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bytes(source) => source.read(buffer),
            Self::Utf16(source) => source.read(buffer),
        }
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

/// The first four bytes of `source`, which is fewer than any puzzle has, and the whole of it.
fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, Peeked<R>)> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    // A terminal that has ended would wait to be told of the end a second time.
    let rest = source.take(if head.len() < 4 { 0 } else { u64::MAX });
    Ok((head.clone(), Cursor::new(head).chain(rest)))
}

fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    }
}

/// Refuses an input whose first bytes have more control characters than stray ones explain.
pub(super) fn check_is_text(head: &[u8]) -> io::Result<()> {
    let head = &head[..head.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    if controls >= 4 && controls * 24 > head.len() { Err(not_text()) } else { Ok(()) }
}

fn not_text() -> io::Error {
    refusal("not a text file")
}

/// `bytes` as UTF-8, or else as the Latin-1 of Windows.
pub(super) fn to_str(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// `bytes` less a byte-order mark. Joined files have one at the start of any line.
#[inline]
pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
