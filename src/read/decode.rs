//! From the bytes of a source to text. The source may be a workbook or gzipped, and is in UTF-8
//! unless a byte-order mark names UTF-16.

use std::io::{self, Chain, Cursor, Read, Take};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

use super::error::refusal;
#[cfg(feature = "xlsx")]
use super::workbook::sheets_as_csv;

/// A source whose first bytes have been looked at, and put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// A source less any gzip and byte-order mark, with UTF-16 turned into UTF-8. Other bytes pass
/// unchecked, since most lines of a collection are read without becoming [`text`].
pub(super) struct Decoded<R>(DecodeReaderBytes<Unzipped<R>, Vec<u8>>);

enum Unzipped<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
    /// The sheets of a workbook, as CSV.
    Sheets(Cursor<String>),
}

/// Enough for any signature. No puzzle is as short as this, so waiting for it holds up no answer.
const HEAD: usize = 8;

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "export its table as CSV";
const TYPE: &str = "type the grid as text, with a dot for each blank";

/// The signature of each kind of file that is not read, what the file is, and what to do.
const UNREAD_FILES: [(&[u8], &str, &str); 13] = [
    (b"PAR1\x15", "a Parquet file", EXPORT),
    (b"ARROW1\0", "an Arrow file", EXPORT),
    (b"SQLite f", "an SQLite database", EXPORT),
    (b"\x93NUMPY", "a NumPy array", EXPORT),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office file that is old, such as xls, or has a password",
        "save it as CSV, or as xlsx with no password",
    ),
    (b"\xfd7zXZ", "packed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "packed with zstd", UNPACK),
    (b"BZh91AY", "packed with bzip2", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (b"%PDF-", "a PDF", TYPE),
    (b"\x89PNG", "a picture", TYPE),
    (b"\xff\xd8\xff", "a picture", TYPE),
];

#[cfg(not(feature = "xlsx"))]
fn sheets_as_csv(_: impl Read) -> io::Result<String> {
    Err(refusal("this is a zip archive or a workbook; unpack it, or save it as CSV"))
}

impl<R: Read> Decoded<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
        if let Some((_, kind, remedy)) = UNREAD_FILES.iter().find(|it| head.starts_with(it.0)) {
            return Err(refusal(format!("this is not a text file: it is {kind}; {remedy}")));
        }
        let is_zip = head.starts_with(b"PK\x03\x04");
        let is_gzip = head.starts_with(&[0x1f, 0x8b]);
        // A terminal that has ended would wait to be told of the end a second time.
        let rest = source.take(if head.len() < HEAD { 0 } else { u64::MAX });
        let source = Cursor::new(head).chain(rest);
        let source = if is_gzip {
            Unzipped::Gzip(Box::new(MultiGzDecoder::new(source)))
        } else if is_zip {
            Unzipped::Sheets(Cursor::new(sheets_as_csv(source)?))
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
            Self::Sheets(text) => text.read(buffer),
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
