//! A plain cover that wraps round the book: from the left, the back, the spine and the front.

use super::design::{Design, LEAST_TYPE};
use super::display::CentredPage;
use super::edition::CoverDesign;
use super::manuscript::Manuscript;
use super::{printer, thicken_lines};
use crate::write::drawing::{Anchor, Graphic, Paint, Path, Point, Rectangle, Weight};
use crate::write::print::flow::Flow;
use crate::write::print::page::Page;
use crate::write::print::panel::{Caption, Panel};
use crate::write::print::pdf;
use crate::write::print::size::{INCH, PageSize};
use crate::write::print::style::PanelStyle;

/// What is cut off each edge.
const BLEED: f32 = 0.125 * INCH;
const MARGIN: f32 = 0.55 * INCH;
/// The foot of the back. KDP prints a barcode there, 1.2 inches high and 0.25 from the edge.
const BARCODE_ROOM: f32 = 1.6 * INCH;
/// The room that KDP asks for on each side of the spine's text, since a fold may stray.
const SPINE_MARGIN: f32 = 0.0625 * INCH;
/// In ems: the height of a line with its accents and descenders, and its middle above the baseline.
const LINE_HEIGHT: f32 = 1.2;
const LINE_MIDDLE: f32 = 0.33;

pub(super) fn pdf(
    manuscript: &Manuscript,
    cover: &CoverDesign,
    page_count: usize,
) -> Result<Vec<u8>, String> {
    let PageSize { width, height } = manuscript.edition.page_size;
    let spine = printer::spine(manuscript.edition, page_count);
    let size = PageSize { width: 2.0 * (width + BLEED) + spine, height: height + 2.0 * BLEED };
    let part =
        |left: f32, width| Rectangle { corner: Point::new(BLEED + left, BLEED), width, height };
    let [red, green, blue] = cover.colour.map(f32::from);
    let is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 140.0;
    let ink = if is_dark { Paint::White } else { Paint::Black };

    let whole = Rectangle { corner: Point::default(), width: size.width, height: size.height };
    let mut page = Page(vec![Graphic::Fill(Path::rectangle(whole), Paint::Exact(cover.colour))]);
    let mut design = Design::new(manuscript, 0.0);
    design.block = part(width + spine, width).grown(-MARGIN);
    let back = back(&cover.text, part(0.0, width), &design)?;
    for mut graphic in back.0.into_iter().chain(front_words(manuscript, &design).0) {
        if let Graphic::Text(label) = &mut graphic {
            label.paint = ink;
        }
        page.0.push(graphic);
    }
    draw_sample(&mut page, manuscript, &design);
    draw_spine(&mut page, manuscript, part(width, spine), ink);
    thicken_lines(&mut page);
    pdf::document(size, manuscript.lettering, &mut std::iter::once(page))
}

fn back(text: &[String], trimmed: Rectangle, design: &Design) -> Result<Page, String> {
    let area =
        Rectangle { height: trimmed.height - MARGIN - BARCODE_ROOM, ..trimmed.grown(-MARGIN) };
    // The text is as large as its length allows, and starts lower if it is short.
    for (above, larger) in [(0.15, 3.0), (0.0, 1.5), (0.0, 0.0)] {
        let mut flow = Flow::below(Page::default(), above * area.height, area, design.lettering);
        flow.prose(text, design.typography.text + larger);
        if let Ok([page]) = <[Page; 1]>::try_from(flow.into_pages()) {
            return Ok(page);
        }
    }
    Err("the cover's text does not fit on the back, above the barcode; shorten it".to_owned())
}

fn front_words(manuscript: &Manuscript, design: &Design) -> Page {
    let mut centred = CentredPage::new(design);
    let (em, edition) = (centred.em, manuscript.edition);
    centred.write(&edition.title, Weight::Bold, 3.8 * em, 0.0..0.24, Anchor::End);
    centred.write(&manuscript.subtitle(), Weight::Regular, 1.4 * em, 0.26..0.36, Anchor::Start);
    centred.write(&edition.author, Weight::Regular, 1.6 * em, 0.9..1.0, Anchor::Middle);
    centred.page
}

/// The first puzzle on a white card, or an ornament if it would not be legible there.
fn draw_sample(page: &mut Page, manuscript: &Manuscript, design: &Design) {
    const BORDER: f32 = 8.0;
    const MIDDLE: f32 = 0.63;
    let style = PanelStyle {
        caption: (0.0, 0.0),
        largest_cell: f32::INFINITY,
        least_cell: 2.0 * LEAST_TYPE,
        least_type: LEAST_TYPE,
        ..design.typography.solution
    };
    let first = &manuscript.chapters[0].puzzles[0].captioned;
    let panel = Panel::new(first, Caption::default(), style, design.lettering).without_key();
    let (least, block) = (panel.least_picture(), design.block);
    let scale = (0.85 * block.width / least.x).min(0.48 * block.height / least.y);
    let centre = block.point(0.5, MIDDLE);
    if scale < 1.0 {
        let card = Rectangle::around(centre, 0.0825 * block.height + BORDER);
        page.0.push(Graphic::Fill(Path::rectangle(card), Paint::White));
        let mut centred = CentredPage::new(design);
        centred.draw_box(MIDDLE);
        return page.0.extend(centred.page.0);
    }
    let size = least * scale;
    let area = Rectangle { corner: centre - size * 0.5, width: size.x, height: size.y };
    page.0.push(Graphic::Fill(Path::rectangle(area.grown(BORDER)), Paint::White));
    panel.draw_puzzle(page, area);
}

/// The title and the author, from the top down, if the spine is wide enough for legible type.
fn draw_spine(page: &mut Page, manuscript: &Manuscript, spine: Rectangle, ink: Paint) {
    let (edition, lettering) = (manuscript.edition, manuscript.lettering);
    let (length, author) = (spine.height - 2.0 * MARGIN, lettering.regular.width(&edition.author));
    let widest = ((spine.width - 2.0 * SPINE_MARGIN) / LINE_HEIGHT).min(20.0);
    if widest < LEAST_TYPE {
        return;
    }
    let shared = length / (lettering.bold.width(&edition.title) + 2.0 + author);
    let size = shared.clamp(LEAST_TYPE, widest);
    let mut write = |weight, text: &str, from: f32| {
        let start = spine.point(0.5, 0.0) + Point::new(0.0, MARGIN + from);
        let place = |along: f32, up: f32| start + Point::new(up - LINE_MIDDLE, along) * size;
        page.0.push(Graphic::Fill(lettering.font(weight).outlines(text, &place), ink));
    };
    write(Weight::Bold, &lettering.bold.fit(&edition.title, length / size), 0.0);
    if shared >= LEAST_TYPE && author > 0.0 {
        write(Weight::Regular, &edition.author, length - author * size);
    }
}
