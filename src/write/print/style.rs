//! The sizes of a panel's type, cells and lines.

/// A style for each kind of page stands beside the code that lays out such pages.
#[derive(Clone, Copy)]
pub(super) struct PanelStyle {
    /// The type of a caption, which may grow with its grid from the first size to the second.
    pub caption: (f32, f32),
    /// The type of a key, which grows with its width in the same way.
    pub key: (f32, f32),
    /// A key is as wide as its grid, but no narrower than so many ems of its least type.
    pub narrowest_key: f32,
    /// The type of the line below a grid.
    pub footnote: f32,
    /// Digits take more of their cell than usual, if that brings them nearer to this size.
    pub digits: f32,
    /// The least cell that serves its purpose. A grid has less only if a whole page is too small.
    pub least_cell: f32,
    /// A 4×4 that filled the page would look like a poster.
    pub largest_cell: f32,
    /// The least type of signs and pencil marks, under the same condition.
    pub least_type: f32,
    /// The least width of the lines between cells.
    pub least_line: f32,
}

impl PanelStyle {
    /// The height of a caption, with the space below it.
    pub fn caption_room(&self) -> f32 {
        self.caption.0 * 12.0 / 7.0
    }

    /// The height of a footnote, with the space above it.
    pub fn footnote_room(&self) -> f32 {
        self.footnote * 1.7
    }
}
