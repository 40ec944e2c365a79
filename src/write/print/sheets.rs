//! The pages of `convert`, and the place of each puzzle on them.

use super::flow::Flow;
use super::lettering::Lettering;
use super::page::{CaptionedPuzzle, Page};
use super::panel::{Caption, Panel};
use super::size::PageSize;
use super::style::PanelStyle;
use super::tiling::Tiling;
use super::{pdf, png, svg};
use crate::grid::Shape;
use crate::write::drawing::{Anchor, Label, Point, Rectangle};

const GAP: f32 = 26.0;
const HEADING_ROOM: f32 = 34.0;
pub(super) const STYLE: PanelStyle = PanelStyle {
    caption: (10.5, 13.65),
    key: (7.5, 10.5),
    narrowest_key: 40.0,
    footnote: 0.0,
    digits: 0.0,
    least_cell: 0.0,
    largest_cell: 56.0,
    least_type: 0.0,
    least_line: 0.0,
};
/// Small paper has fewer grids than usual, so that a cell to write in and a cell to read are at
/// least this large.
const LEAST_CELLS: (f32, f32) = (19.0, 10.0);

/// Puzzles on loose pages, with any solutions after them.
pub(crate) struct Sheets {
    pub entries: Vec<CaptionedPuzzle>,
    pub page_size: PageSize,
    /// From 1 to 6. Without it, the grids and their rules decide.
    pub per_page: Option<usize>,
}

impl Sheets {
    pub fn pdf(&self) -> Vec<u8> {
        pdf::document(self.paper(), Lettering::standard(), &mut pages(self))
            .expect("the font is valid")
    }

    /// One picture, with the pages one below another.
    pub fn svg(&self) -> String {
        svg::document(self.paper(), &pages(self).collect::<Vec<_>>())
    }

    /// One picture like the SVG, unless it would have too many pixels.
    pub fn png(&self) -> Option<Vec<u8>> {
        let pixels_per_point = if self.largest_size() > 25 { 4.0 } else { 2.0 };
        png::picture(pages(self), pixels_per_point)
    }

    fn largest_size(&self) -> usize {
        self.shapes().map(|shape| shape.rows().max(shape.columns())).max().unwrap_or(0)
    }

    fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.entries.iter().map(|entry| entry.puzzle.shape())
    }

    /// The paper lies on its side if every board is wide, and would be cramped otherwise.
    fn paper(&self) -> PageSize {
        let PageSize { width, height } = self.page_size;
        let room = width - 2.0 * margin(self.page_size);
        let is_cramped = |shape: Shape| {
            2 * shape.columns() >= 3 * shape.rows() && room < LEAST_CELLS.0 * shape.columns() as f32
        };
        let is_turned = width < height
            && self.per_page.is_none()
            && self.largest_size() > 16
            && self.shapes().all(is_cramped);
        if is_turned { PageSize { width: height, height: width } } else { self.page_size }
    }
}

/// The puzzles, then their solutions.
fn pages(sheets: &Sheets) -> impl Iterator<Item = Page> {
    let (usual, usual_solutions) = match sheets.largest_size() {
        _ if sheets.entries.len() == 1 => (1, 1),
        0..=6 => (6, 6),
        7..=9 => (4, 6),
        10..=16 => (2, 6),
        17..=25 => (1, 2),
        _ => (1, 1),
    };
    let size = sheets.paper();
    let counts = |usual: usize, heading: f32, least_cell: f32| {
        [6, 4, 2].into_iter().filter(move |&count| {
            let slot = tiling(size, count, heading).slot(0, STYLE.caption_room());
            count <= usual && slot.width >= least_cell * sheets.largest_size() as f32
        })
    };
    let roomy =
        || counts(usual, 0.0, LEAST_CELLS.0).find(|&count| has_room_for_keys(sheets, count));
    let per_page = sheets.per_page.or_else(roomy).unwrap_or(1);
    let solutions_per_page =
        counts(usual_solutions, HEADING_ROOM, LEAST_CELLS.1).fold(per_page, usize::max);
    let has_solutions = sheets.entries.iter().any(|entry| entry.solution.is_some());
    let back = has_solutions.then(|| solutions(sheets, solutions_per_page));

    let is_numbered = has_solutions || sheets.entries.len() > per_page;
    let pages = puzzles(sheets, per_page).chain(back.into_iter().flatten());
    pages.zip(1_usize..).map(move |(mut page, number)| {
        if is_numbered {
            let at = Point::new(size.width / 2.0, size.height - margin(size) * 0.6);
            page.write(Label::new(number, at, Anchor::Middle, 9.0));
        }
        page
    })
}

fn has_key(entry: &CaptionedPuzzle) -> bool {
    !entry.puzzle.rules().is_empty() || !entry.puzzle.shape().is_plain()
}

fn has_room_for_keys(sheets: &Sheets, per_page: usize) -> bool {
    let area = tiling(sheets.paper(), per_page, 0.0).share(0);
    let mut variants = sheets.entries.iter().filter(|entry| has_key(entry));
    variants
        .all(|entry| Panel::new(entry, Caption::default(), STYLE, Lettering::standard()).fits(area))
}

/// The panels of each page.
fn panels(sheets: &Sheets, per_page: usize) -> impl Iterator<Item = Vec<Panel<'_>>> {
    sheets.entries.chunks(per_page).enumerate().map(move |(earlier_pages, entries)| {
        let panel = |(entry, place): (_, usize)| {
            let number = (sheets.entries.len() > 1).then_some(earlier_pages * per_page + place);
            Panel::new(entry, caption(entry, number), STYLE, Lettering::standard())
        };
        entries.iter().zip(1..).map(panel).collect()
    })
}

fn caption(entry: &CaptionedPuzzle, number: Option<usize>) -> Caption {
    let remark = entry.rating.map(|it| format!("Rating {it:.1}")).unwrap_or_default();
    Caption { number, name: entry.name.clone(), remark, ..Caption::default() }
}

fn puzzles(sheets: &Sheets, per_page: usize) -> impl Iterator<Item = Page> {
    let has_keys = sheets.entries.iter().any(has_key);
    let tiling = tiling(sheets.paper(), per_page, 0.0);
    panels(sheets, per_page).flat_map(move |panels| {
        let (mut page, mut overleaf) =
            (Page::default(), Flow::new(tiling.area, Lettering::standard()));
        for (place, panel) in panels.iter().enumerate() {
            let area = if has_keys { tiling.share(place) } else { panel.slot(tiling, place) };
            let rest = panel.draw_puzzle(&mut page, area);
            if !rest.is_empty() {
                overleaf.continue_key(&panel.caption.title(overleaf.lettering), rest, &STYLE);
                overleaf.skip(GAP);
            }
        }
        [page].into_iter().chain(overleaf.into_pages())
    })
}

fn solutions(sheets: &Sheets, per_page: usize) -> impl Iterator<Item = Page> {
    let size = sheets.paper();
    let tiling = tiling(size, per_page, HEADING_ROOM);
    panels(sheets, per_page).map(move |panels| {
        let mut page = Page::default();
        let at = Point::new(size.width / 2.0, margin(size) + 14.0);
        page.write(Label::new("Solutions", at, Anchor::Middle, 16.0).bold());
        for (place, panel) in panels.iter().enumerate() {
            panel.draw_solution(&mut page, panel.slot(tiling, place));
        }
        page
    })
}

fn margin(size: PageSize) -> f32 {
    (size.width.min(size.height) / 10.0).min(54.0)
}

/// Places for `count` panels, below a heading of this height.
fn tiling(size: PageSize, count: usize, heading: f32) -> Tiling {
    let (corner, height) = (Point::new(0.0, heading), size.height - heading);
    let area = Rectangle { corner, width: size.width, height }.grown(-margin(size));
    let columns = if count > 2 { 2 } else { 1 };
    Tiling { area, columns, rows: count.div_ceil(columns), gap: GAP }
}
