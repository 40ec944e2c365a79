//! A logical step as data.
