//! Reads a book's file, and the fonts that it names.

use std::io::Read;
use std::path::Path;

use super::chapters::ChapterReader;
use super::tree::{self, BACKSLASH_ADVICE, BOOK_KEYS, Checked, Value};
use super::{Description, isbn, words};
use crate::base::language::{LANGUAGES, Language};
use crate::base::limits;
use crate::cli::input::Input;
use crate::report::{Book, PageSize, Settings};
use crate::write::print::book::{Copyright, CoverDesign, Edition, TextSection};
use crate::write::print::{Font, Lettering, one_line};

/// The version of the file's format. A file that states none is of the first.
const VERSION: u64 = 1;

/// `text` is the content of the file at `path`.
pub(super) fn read(path: &Path, text: &str, settings: &Settings) -> Checked<Description> {
    let root = tree::parse(text)?;
    let root = Value::root(&root);
    if let Some(version) = root.get("version")
        && version.number(1..=u64::MAX)? > VERSION
    {
        return Err(version.mistake(format!(
            "this file is for a later xsolve; this one reads version {VERSION}, so upgrade it"
        )));
    }
    root.table(&BOOK_KEYS)?;
    let mut files = Files { book: path, parts: vec![Input::File(path.to_owned())] };
    let font_files = font_files(root, &mut files)?;
    let fonts = Vec::from_iter(font_files.iter().flat_map(|file| Font::parse(file)));
    let prose = Prose(Lettering::new(&fonts, Language::english()));

    let switch = |key| root.get(key).map_or(Ok(false), Value::switch);
    let (code, language) = LANGUAGES[root.choice("language", &LANGUAGES.map(|(code, _)| code))?];
    let book = Book { language: Some(code.to_owned()), stars: switch("stars")?, ..Book::new() };
    let paper = root.get("paper");
    let page_size =
        paper.map(|it| it.text()?.parse().map_err(|cause| it.mistake(cause))).transpose()?;
    let mut edition = Edition {
        title: prose.name(root, "title")?,
        subtitle: prose.name(root, "subtitle")?,
        author: prose.name(root, "author")?,
        page_size: page_size.unwrap_or(PageSize::inches(6.0, 9.0)),
        is_large_print: switch("large-print")?,
        has_printer: root.choice("printer", &Book::PRINTERS)? == 0,
        is_cream: root.choice("paper-colour", &["white", "cream"])? == 1,
        language: Language::parse(language),
        font_files: Vec::new(),
        copyright: root.get("copyright").map(|table| copyright(table, root, prose)).transpose()?,
        before: sections(root, "before", prose)?,
        after: sections(root, "after", prose)?,
        cover: root.get("cover").map(|table| cover(table, prose)).transpose()?,
    };
    if edition.title.is_empty() {
        edition.title.clone_from(&book.title);
    }
    edition.check_size().map_err(|cause| paper.unwrap_or(root).mistake(cause))?;
    if let Some(table) = root.get("words") {
        words::replace(&mut edition.language, table, prose)?;
    }
    let seed = root.get("seed").map_or(Ok(seed_of(&edition)), |seed| seed.number(0..=u64::MAX))?;
    let mut reader = ChapterReader::new(&mut files, text, prose, seed, settings);
    let outlines = reader.read_all(root)?;
    let sources = reader.sources;
    Ok(Description {
        book,
        edition: Edition { font_files, ..edition },
        sources,
        parts: files.parts,
        outlines,
    })
}

/// A book that states no seed still rebuilds the same, and has other puzzles than other books.
fn seed_of(edition: &Edition) -> u64 {
    let text = [&*edition.title, &edition.subtitle, &edition.author].join("\n");
    text.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(byte.into()))
}

/// The files that a book's file names.
pub(super) struct Files<'a> {
    pub book: &'a Path,
    /// Each of them, and the book's file itself. No output may take their place.
    parts: Vec<Input>,
}

impl Files<'_> {
    /// The file that `value` names, from the folder of the book's file.
    pub fn named(&mut self, value: Value) -> Checked<Input> {
        let name = value.text()?;
        if name.contains(char::is_control) {
            return Err(value.mistake(BACKSLASH_ADVICE));
        }
        let input = Input::File(self.book.parent().unwrap_or(self.book).join(name));
        input.probe().map_err(|error| value.mistake(input.fault(&error)))?;
        self.parts.push(input.clone());
        Ok(input)
    }
}

fn font_files(root: Value, files: &mut Files) -> Checked<Vec<Vec<u8>>> {
    if let (None, Some(bold)) = (root.get("font"), root.get("bold-font")) {
        return Err(bold.mistake("name the regular font too, with the key font"));
    }
    let mut fonts = Vec::new();
    for value in ["font", "bold-font"].into_iter().filter_map(|key| root.get(key)) {
        let (input, mut bytes) = (files.named(value)?, Vec::new());
        let read =
            input.open().and_then(|file| file.take(limits::FONT_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| value.mistake(input.fault(&error)))? as u64 > limits::FONT_BYTES {
            return Err(
                value.mistake(format!("a font is at most {} MiB", limits::FONT_BYTES >> 20))
            );
        }
        Font::parse(&bytes).map_err(|cause| value.mistake(cause))?;
        fonts.push(bytes);
    }
    Ok(fonts)
}

/// Reads the texts that are printed, which the font must have.
#[derive(Clone, Copy)]
pub(super) struct Prose<'a>(Lettering<'a>);

impl Prose<'_> {
    fn printable(self, value: Value, text: &str) -> Checked<String> {
        let line = one_line(text);
        self.0.check(&line).map_err(|lack| {
            value.mistake(format!("{lack}; change the text, or name another font"))
        })?;
        Ok(line)
    }

    /// A text of at most so many characters, on one line.
    pub fn line(self, value: Value, most: usize) -> Checked<String> {
        let line = self.printable(value, value.text_or_number()?)?;
        if line.chars().count() > most {
            return Err(value.mistake(format!("this has more than {most} characters")));
        }
        Ok(line)
    }

    /// A title or the like, which is empty if `table` has no `key`.
    pub fn name(self, table: Value, key: &str) -> Checked<String> {
        table
            .get(key)
            .map_or(Ok(String::new()), |value| self.line(value, limits::BOOK_TITLE_CHARACTERS))
    }

    /// Each line of the `text` of `table`.
    fn lines(self, table: Value) -> Checked<Vec<String>> {
        let Some(value) = table.get("text") else { return Ok(Vec::new()) };
        value.text()?.trim().lines().map(|line| self.printable(value, line)).collect()
    }

    /// The paragraphs of the `text` of `table`, which have empty lines between them.
    pub fn paragraphs(self, table: Value) -> Checked<Vec<String>> {
        let lines = self.lines(table)?;
        Ok(lines
            .split(String::is_empty)
            .filter(|lines| !lines.is_empty())
            .map(|lines| lines.join(" "))
            .collect())
    }
}

fn copyright(table: Value, root: Value, prose: Prose) -> Checked<Copyright> {
    table.table(&["year", "holder", "publisher", "isbn", "text"])?;
    let isbn = table
        .get("isbn")
        .map(|it| isbn::checked(it.text_or_number()?).map_err(|cause| it.mistake(cause)));
    let holder = match table.get("holder") {
        Some(_) => prose.name(table, "holder")?,
        None => prose.name(root, "author")?,
    };
    Ok(Copyright {
        year: prose.name(table, "year")?,
        holder,
        publisher: prose.name(table, "publisher")?,
        isbn: isbn.transpose()?.unwrap_or_default(),
        text: prose.lines(table)?,
    })
}

fn sections(root: Value, key: &str, prose: Prose) -> Checked<Vec<TextSection>> {
    let mut sections = Vec::new();
    for table in root.tables(key, &["title", "text"])? {
        sections.push(TextSection {
            title: prose.name(table, "title")?,
            text: prose.paragraphs(table)?,
        });
    }
    Ok(sections)
}

fn cover(table: Value, prose: Prose) -> Checked<CoverDesign> {
    let text = prose.paragraphs(table.table(&["colour", "text"])?)?;
    let Some(value) = table.get("colour") else {
        return Ok(CoverDesign { text, ..CoverDesign::default() });
    };
    let digits = value.text()?.trim().strip_prefix('#');
    let digits =
        digits.filter(|it| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, colour @ ..] =
        number.ok_or_else(|| value.mistake("expected a colour such as \"#1f3a5f\""))?.to_be_bytes();
    Ok(CoverDesign { colour, text })
}
