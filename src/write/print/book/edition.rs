//! All that a publisher chooses for a book, but for its chapters.

use crate::base::language::Language;
use crate::write::print::font::Font;
use crate::write::print::size::PageSize;

/// Each text is on one line, and is empty if there is none. A list of texts is of paragraphs.
#[derive(Default)]
pub(crate) struct Edition {
    pub title: String,
    pub subtitle: String,
    pub author: String,
    pub page_size: PageSize,
    pub is_large_print: bool,
    /// Whether the book must keep to the rules of KDP.
    pub has_printer: bool,
    /// Cream paper is thicker than white.
    pub is_cream: bool,
    pub language: Language,
    /// The files of a regular and a bold font, of the first alone, or of none.
    pub font_files: Vec<Vec<u8>>,
    pub copyright: Option<Copyright>,
    pub before: Vec<TextSection>,
    pub after: Vec<TextSection>,
    pub cover: Option<CoverDesign>,
}

pub(crate) struct Copyright {
    pub year: String,
    pub holder: String,
    pub publisher: String,
    pub isbn: String,
    pub text: Vec<String>,
}

/// Some pages of the publisher's own, such as an introduction.
pub(crate) struct TextSection {
    pub title: String,
    pub text: Vec<String>,
}

pub(crate) struct CoverDesign {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// For the back.
    pub text: Vec<String>,
}

impl Default for CoverDesign {
    fn default() -> Self {
        Self { colour: [0x1f, 0x3a, 0x5f], text: Vec::new() }
    }
}

impl Edition {
    pub fn fonts(&self) -> Result<Vec<Font<'_>>, &'static str> {
        self.font_files.iter().map(|file| Font::parse(file)).collect()
    }

    /// Refuses pages that are too small for a book, or too large for its printer.
    pub fn check_size(&self) -> Result<(), String> {
        let (kind, width) =
            if self.is_large_print { ("large print", 5.0) } else { ("a book", 4.0) };
        let (least, size) = (PageSize::inches(width, 6.0), self.page_size);
        if !size.covers(least) {
            return Err(format!("{kind} needs pages of at least {least} inches, not {size}"));
        }
        super::printer::check_size(self)
    }
}
