//! Pages as PDF, with the font embedded, as printers require. KDP asks for no bookmarks and no
//! metadata, so there are none.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, TextRenderingMode, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{RawFace, Tag};

use super::font::Font;
use super::lettering::Lettering;
use super::page::Page;
use super::size::PageSize;
use crate::write::drawing::{Cap, DIGIT_HEIGHT, Graphic, Paint, Path, Segment, Weight};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The width in ems of the line that thickens a regular font, where there is no bold one.
const EMBOLDENING: f32 = 0.04;

/// It fails only if a font is damaged.
pub(super) fn document(
    PageSize { width, height }: PageSize,
    lettering: Lettering,
    pages: &mut dyn Iterator<Item = Page>,
) -> Result<Vec<u8>, String> {
    let mut file = File { pdf: Pdf::new(), next_id: Ref::new(1) };
    let (catalog, tree) = (file.id(), file.id());
    let mut fonts = [Weight::Regular, Weight::Bold].map(|weight| Subset {
        weight,
        font: lettering.font(weight),
        id: file.id(),
        codes: BTreeMap::new(),
        kept: GlyphRemapper::new(),
    });
    let mut kids = Vec::new();
    for page in pages {
        let (id, content) =
            (file.id(), file.stream(&content(&page, height, lettering, &mut fonts)));
        let mut page = file.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        page.resources().fonts().pairs(fonts.iter().map(|font| (font.name(), font.id)));
        kids.push(id);
    }
    for font in &fonts {
        font.embed(&mut file).map_err(|cause| format!("the font cannot be embedded: {cause}"))?;
    }
    file.pdf.pages(tree).count(kids.len() as i32).kids(kids);
    file.pdf.catalog(catalog).pages(tree);
    Ok(file.pdf.finish())
}

/// The drawing commands of a page. In PDF, y counts up from the bottom.
fn content(page: &Page, height: f32, lettering: Lettering, fonts: &mut [Subset; 2]) -> Vec<u8> {
    let mut content = Content::new();
    content.set_line_join(LineJoinStyle::RoundJoin);
    for graphic in &page.0 {
        match graphic {
            Graphic::Fill(path, paint) => {
                set_fill(&mut content, *paint);
                trace(&mut content, path, height).fill_nonzero();
            }
            Graphic::Stroke(path, pen) => {
                set_stroke(&mut content, pen.paint);
                content.set_line_width(pen.width).set_dash_pattern(pen.dashes.iter().copied(), 0.0);
                content.set_line_cap(match pen.cap {
                    Cap::Butt => LineCapStyle::ButtCap,
                    Cap::Round => LineCapStyle::RoundCap,
                    Cap::Square => LineCapStyle::ProjectingSquareCap,
                });
                trace(&mut content, path, height).stroke();
            }
            Graphic::Text(label) => {
                let font = &mut fonts[label.weight as usize];
                set_fill(&mut content, label.paint);
                content.begin_text().set_font(font.name(), label.size);
                if lettering.lacks_bold() && label.weight == Weight::Bold {
                    set_stroke(&mut content, label.paint);
                    content.set_line_width(EMBOLDENING * label.size).set_dash_pattern([], 0.0);
                    content.set_text_rendering_mode(TextRenderingMode::FillStroke);
                } else if lettering.lacks_bold() {
                    content.set_text_rendering_mode(TextRenderingMode::Fill);
                }
                content.next_line(lettering.left(label), height - label.at.y);
                content.show(Str(&font.encode(&label.text))).end_text();
            }
        }
    }
    content.finish().into_vec()
}

fn trace<'a>(content: &'a mut Content, path: &Path, height: f32) -> &'a mut Content {
    path.0.iter().fold(content, |content, segment| match *segment {
        Segment::Move(to) => content.move_to(to.x, height - to.y),
        Segment::Line(to) => content.line_to(to.x, height - to.y),
        Segment::Curve([a, b, to]) => {
            content.cubic_to(a.x, height - a.y, b.x, height - b.y, to.x, height - to.y)
        }
        Segment::Close => content.close_path(),
    })
}

fn set_fill(content: &mut Content, paint: Paint) {
    match shares(paint) {
        [grey, ..] if is_grey(paint) => content.set_fill_gray(grey),
        [red, green, blue] => content.set_fill_rgb(red, green, blue),
    };
}

fn set_stroke(content: &mut Content, paint: Paint) {
    match shares(paint) {
        [grey, ..] if is_grey(paint) => content.set_stroke_gray(grey),
        [red, green, blue] => content.set_stroke_rgb(red, green, blue),
    };
}

fn shares(paint: Paint) -> [f32; 3] {
    paint.rgb().map(|part| f32::from(part) / 255.0)
}

/// A grey is stated as one, so that a press prints it with black ink alone.
fn is_grey(paint: Paint) -> bool {
    let [red, green, blue] = paint.rgb();
    red == green && green == blue
}

struct File {
    pdf: Pdf,
    next_id: Ref,
}

impl File {
    fn id(&mut self) -> Ref {
        self.next_id.bump()
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        self.stream_of(None, bytes)
    }

    fn stream_of(&mut self, subtype: Option<Name>, bytes: &[u8]) -> Ref {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = encoder
            .write_all(bytes)
            .and_then(|()| encoder.finish())
            .expect("memory takes any write");
        let id = self.id();
        let mut stream = self.pdf.stream(id, &packed);
        stream.filter(Filter::FlateDecode).pairs(subtype.map(|name| (Name(b"Subtype"), name)));
        id
    }
}

/// A font and the characters that are set in it. Each has a code of its own, from 1, so that even
/// one with no glyph can be copied and searched for.
///
/// PDF has no map from codes to PostScript outlines, so in such a font the code is the glyph.
struct Subset<'a> {
    weight: Weight,
    font: &'a Font<'a>,
    id: Ref,
    codes: BTreeMap<char, u16>,
    kept: GlyphRemapper,
}

impl Subset<'_> {
    fn name(&self) -> Name<'static> {
        Name(if self.weight == Weight::Bold { b"Bold" } else { b"Regular" })
    }

    fn is_truetype(&self) -> bool {
        self.font.face.tables().glyf.is_some()
    }

    fn encode(&mut self, text: &str) -> Vec<u8> {
        let is_truetype = self.is_truetype();
        let code = |character| {
            // Past the last code, characters share code 0, the empty box.
            let next = u16::try_from(self.codes.len() + 1).unwrap_or(0);
            let new = || {
                let glyph = self.kept.remap(self.font.glyph(character));
                if is_truetype { next } else { glyph }
            };
            self.codes.entry(character).or_insert_with(new).to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    fn embed(&self, file: &mut File) -> Result<(), subsetter::Error> {
        let mut glyphs = vec![0; self.codes.len() + 1];
        let mut widths = vec![1000.0; glyphs.len()];
        let mut meanings = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (&character, &code) in self.codes.iter().filter(|&(_, &code)| code != 0) {
            glyphs[usize::from(code)] = self.kept.get(self.font.glyph(character)).unwrap_or(0);
            widths[usize::from(code)] = 1000.0 * self.font.advance(character);
            meanings.pair(code, character);
        }
        let subset = subsetter::subset(self.font.file, 0, &self.kept)?;
        let (kind, outlines, glyphs) = if self.is_truetype() {
            let glyphs = Vec::from_iter(glyphs.into_iter().flat_map(u16::to_be_bytes));
            (CidFontType::Type2, file.stream(&subset), Some(file.stream(&glyphs)))
        } else {
            let face = RawFace::parse(&subset, 0).ok();
            let table = face.and_then(|face| face.table(Tag::from_bytes(b"CFF ")));
            let table = table.ok_or(subsetter::Error::MalformedFont)?;
            (CidFontType::Type0, file.stream_of(Some(Name(b"CIDFontType0C")), table), None)
        };
        let meanings = file.stream(&meanings.finish());

        let subset_name = self.subset_name();
        let name = Name(subset_name.as_bytes());
        let (descendant, descriptor) = (file.id(), file.id());
        let mut font = file.pdf.type0_font(self.id);
        font.base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(meanings);
        font.finish();

        let mut font = file.pdf.cid_font(descendant);
        font.subtype(kind).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if let Some(glyphs) = glyphs {
            font.cid_to_gid_map_stream(glyphs);
        }
        font.widths().consecutive(0, widths);
        font.finish();

        let (face, units) = (&self.font.face, |value: i16| 1000.0 * self.font.ems(value));
        let bounds = face.global_bounding_box();
        let mut descriptor = file.pdf.font_descriptor(descriptor);
        descriptor
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                units(bounds.x_min),
                units(bounds.y_min),
                units(bounds.x_max),
                units(bounds.y_max),
            ))
            .italic_angle(face.italic_angle())
            .ascent(units(face.ascender()))
            .descent(units(face.descender()))
            .cap_height(1000.0 * DIGIT_HEIGHT)
            .stem_v(f32::from(face.weight().to_number()) / 5.0);
        match self.is_truetype() {
            true => descriptor.font_file2(outlines),
            false => descriptor.font_file3(outlines),
        };
        Ok(())
    }

    /// PDF marks a subset with six capitals, which differ between different subsets.
    fn subset_name(&self) -> String {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.codes);
        let capitals = hash.to_le_bytes().map(|byte| char::from(b'A' + byte % 26));
        format!("{}+{}", String::from_iter(&capitals[..6]), self.font.name())
    }
}
