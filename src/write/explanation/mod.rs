//! Explanations as text, JSON and HTML.
