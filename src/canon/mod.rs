//! The canonical form.
