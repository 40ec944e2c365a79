//! Results as text. Every writer appends to a buffer, so that workers can write side by side.

pub(crate) mod diagnosis;
pub(crate) mod dlx;
pub(crate) mod explanation;
pub(crate) mod frame;
pub(crate) mod json;
pub(crate) mod print;
pub(crate) mod read_back;
pub(crate) mod text;
pub(crate) mod words;
