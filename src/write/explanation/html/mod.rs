//! Explanations as one web page that needs no other file.
//!
//! Each puzzle is a block of JSON, which the scripts draw. Users' text reaches the page only through
//! that JSON, and they show it only as text.
//!
//! `page.js` ties the controls and the address to a `viewer.js`, which moves through the steps. It
//! has `grid.js` draw each one, with `signs.js`, `sets.js` and `arrows.js`, in the window of
//! `viewport.js`. `panel.js` and `colours.js` build the text beside the grid. The workbench
//! loads the scripts that draw a step too, and `parts.css`.

mod data;
mod grid;
mod lines;
mod signs;

pub(crate) use data::{PageBoard, PagePuzzle};
pub(crate) use signs::sample_of_sign;

use crate::grid::Symbols;
use crate::logic::explain::Explanation;

/// What comes before the first puzzle.
pub(crate) fn prologue() -> String {
    include_str!("page.html")
        .replace("/* page.css */", concat!(include_str!("parts.css"), include_str!("page.css")))
}

/// The block of one puzzle.
pub(crate) fn puzzle(explanation: &Explanation, title: Option<&str>, symbols: &Symbols) -> String {
    let json = serde_json::to_string(&PagePuzzle::new(explanation, title, symbols));
    // With no `<`, nothing in it can end the element.
    let json = json.expect("our values are all valid JSON").replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"puzzle\">{json}</script>")
}

/// The whole page, from the [`puzzle`] block of each puzzle.
pub(crate) fn page(blocks: impl Iterator<Item = String>) -> String {
    let mut page = prologue();
    blocks.for_each(|block| page.extend([&block, "\n"]));
    page + EPILOGUE
}

/// What follows the last puzzle.
pub(crate) const EPILOGUE: &str = concat!(
    "<script>\n",
    include_str!("data.js"),
    include_str!("dom.js"),
    include_str!("layout.js"),
    include_str!("signs.js"),
    include_str!("sets.js"),
    include_str!("arrows.js"),
    include_str!("grid.js"),
    include_str!("viewport.js"),
    include_str!("colours.js"),
    include_str!("panel.js"),
    include_str!("viewer.js"),
    include_str!("address.js"),
    include_str!("page.js"),
    "</script>\n</body>\n</html>\n"
);
