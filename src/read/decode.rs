//! From the bytes of a source to UTF-8: gzip, UTF-16 and byte-order marks.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::refusal;

pub(super) type Source = Box<dyn Read + Send>;

/// The text of `source`. UTF-8 passes through untouched, and so does Latin-1: see [`to_str`].
pub(super) fn open(mut source: Source) -> io::Result<Source> {
    let mut head = read_head(&mut source)?;
    if head.starts_with(b"\x1f\x8b") {
        source = Box::new(Gzip(MultiGzDecoder::new(Cursor::new(head).chain(source))));
        head = read_head(&mut source)?;
    }
    if matches!(head[..], [b'%', b'P', b'D', b'F'] | [b'P', b'K', 3, 4]) {
        return Err(not_text());
    }
    let encoding = utf16(&head);
    let whole = Cursor::new(head).chain(source);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

/// The first four bytes, which is fewer than any puzzle has.
fn read_head(source: &mut Source) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(4).read_to_end(&mut head)?;
    if head.len() < 4 {
        // A terminal would wait to be told of the end a second time.
        *source = Box::new(io::empty());
    }
    Ok(head)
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

/// A decompressor whose errors say that they are about gzip.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        self.0.read(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                refusal(format!("the gzip data is damaged or cut short: {error}"))
            }
            _ => error,
        })
    }
}
