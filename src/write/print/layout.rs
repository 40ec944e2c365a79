//! The pages of a book, and the place of each puzzle on them.

use super::key::TypesetKey;
use super::panel::{CAPTION_ROOM, CAPTION_SIZE, LARGEST_CELL, Panel};
use super::{Book, CaptionedPuzzle, Page, PageSize};
use crate::write::drawing::{Anchor, Label, Point, Rectangle, Weight};

const MARGIN: f32 = 54.0;
const GAP: f32 = 26.0;
const HEADING_ROOM: f32 = 34.0;

/// The puzzles, then their solutions.
pub(super) fn pages(book: &Book) -> impl Iterator<Item = Page> {
    let (usual, usual_solutions) = match book.largest_size() {
        _ if book.entries.len() == 1 => (1, 1),
        0..=6 => (6, 6),
        7..=9 => (4, 6),
        10..=16 => (2, 6),
        17..=25 => (1, 2),
        _ => (1, 1),
    };
    let has_room = |&count: &usize| count <= usual && has_room_for_keys(book, count);
    let per_page = book.per_page.or_else(|| [6, 4, 2].into_iter().find(has_room)).unwrap_or(1);
    let has_solutions = book.entries.iter().any(|entry| entry.solution.is_some());
    let back = has_solutions.then(|| solutions(book, per_page.max(usual_solutions)));

    let is_numbered = has_solutions || book.entries.len() > per_page;
    let PageSize(width, height) = book.page_size;
    let pages = puzzles(book, per_page).chain(back.into_iter().flatten());
    pages.zip(1_usize..).map(move |(mut page, number)| {
        if is_numbered {
            let at = Point::new(width / 2.0, height - MARGIN * 0.6);
            page.write(Label::new(number, at, Anchor::Middle, 9.0));
        }
        page
    })
}

fn has_room_for_keys(book: &Book, per_page: usize) -> bool {
    let area = shares(book.page_size, per_page, MARGIN)[0];
    let mut variants = book.entries.iter().filter(|entry| !entry.puzzle.rules().is_empty());
    variants.all(|entry| Panel::new(entry, None).fits(area))
}

/// The entries of each page, with their panels.
fn panels(
    book: &Book,
    per_page: usize,
) -> impl Iterator<Item = Vec<(&CaptionedPuzzle, Panel<'_>)>> {
    book.entries.chunks(per_page).enumerate().map(move |(earlier_pages, entries)| {
        let number = |place| (book.entries.len() > 1).then_some(earlier_pages * per_page + place);
        entries
            .iter()
            .zip(1..)
            .map(|(entry, place)| (entry, Panel::new(entry, number(place))))
            .collect()
    })
}

fn puzzles(book: &Book, per_page: usize) -> impl Iterator<Item = Page> {
    let has_keys = book.entries.iter().any(|entry| !entry.puzzle.rules().is_empty());
    let areas = if has_keys { shares } else { slots }(book.page_size, per_page, MARGIN);
    panels(book, per_page).flat_map(move |panels| {
        let mut pages = vec![Page::default()];
        let mut rests = Vec::new();
        for ((entry, panel), &area) in panels.iter().zip(&areas) {
            let area = if has_keys { area } else { snug(area, entry) };
            rests.push((panel.title(), panel.draw_puzzle(&mut pages[0], area)));
        }
        pages.extend(overleaf(book.page_size, rests));
        pages
    })
}

fn solutions(book: &Book, per_page: usize) -> impl Iterator<Item = Page> {
    let slots = slots(book.page_size, per_page, MARGIN + HEADING_ROOM);
    panels(book, per_page).map(move |panels| {
        let mut page = Page::default();
        let at = Point::new(book.page_size.0 / 2.0, MARGIN + 14.0);
        page.write(Label::new("Solutions", at, Anchor::Middle, 16.0).bold());
        for ((entry, panel), &slot) in panels.iter().zip(&slots) {
            panel.draw_solution(&mut page, snug(slot, entry));
        }
        page
    })
}

/// Pages for what is left of some keys, each of which comes with the title of its puzzle.
fn overleaf(size: PageSize, rests: Vec<(String, TypesetKey)>) -> Vec<Page> {
    let whole = shares(size, 1, MARGIN)[0];
    let (mut pages, mut used) = (Vec::new(), whole.height);
    for (title, mut key) in rests {
        let heading = format!("{}, continued", if title.is_empty() { "Rules" } else { &title });
        let heading = Weight::Bold.fit(&heading, whole.width / CAPTION_SIZE);
        while !key.is_empty() {
            if used + CAPTION_ROOM + key.height() > whole.height {
                pages.push(Page::default());
                used = 0.0;
            }
            let page = pages.last_mut().expect("the first key starts a page");
            let below = |down: f32| whole.corner + Point::new(0.0, used + down);
            page.write(
                Label::new(&heading, below(CAPTION_SIZE), Anchor::Start, CAPTION_SIZE).bold(),
            );
            let height = whole.height - used - CAPTION_ROOM;
            let area = Rectangle { corner: below(CAPTION_ROOM), height, ..whole };
            used += CAPTION_ROOM + key.height() + GAP;
            key.draw(page, area);
        }
    }
    pages
}

fn columns(count: usize) -> usize {
    if count > 2 { 2 } else { 1 }
}

/// The page below `top` in equal parts, row by row.
fn shares(PageSize(width, height): PageSize, count: usize, top: f32) -> Vec<Rectangle> {
    let (columns, rows) = (columns(count), count.div_ceil(columns(count)));
    let across = (width - 2.0 * MARGIN + GAP) / columns as f32;
    let down = (height - top - MARGIN + GAP) / rows as f32;
    let share = |at: usize| Rectangle {
        corner: Point::new(
            MARGIN + (at % columns) as f32 * across,
            top + (at / columns) as f32 * down,
        ),
        width: across - GAP,
        height: down - GAP,
    };
    (0..count).map(share).collect()
}

/// Places that each hold just a square and its caption, row by row.
fn slots(size: PageSize, count: usize, top: f32) -> Vec<Rectangle> {
    let (columns, rows) = (columns(count), count.div_ceil(columns(count)));
    let share = shares(size, count, top)[0];
    let side = share.width.min(share.height - CAPTION_ROOM);
    // Spare room goes mostly to the margins, so that the grids stay together.
    let across = (share.width + GAP).min(side + 1.6 * GAP);
    let down = (share.height + GAP).min(side + 3.0 * GAP);
    let left = (size.0 - across * (columns - 1) as f32 - side) / 2.0;
    let spare_height = size.1 - MARGIN - top - CAPTION_ROOM - down * (rows - 1) as f32 - side;
    let top = top + spare_height * 0.4;
    let slot = |at: usize| Rectangle {
        corner: Point::new(
            left + (at % columns) as f32 * across,
            top + (at / columns) as f32 * down,
        ),
        width: side,
        height: side + CAPTION_ROOM,
    };
    (0..count).map(slot).collect()
}

/// The middle of `slot`, where a grid is too small to fill it.
fn snug(slot: Rectangle, entry: &CaptionedPuzzle) -> Rectangle {
    let spare = slot.width - LARGEST_CELL * entry.puzzle.shape().size() as f32;
    slot.grown(-spare.max(0.0) / 2.0)
}
