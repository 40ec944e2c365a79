//! The workbench: one page on which to play and to set, and the server that `xsolve open` runs.
//!
//! The page's modules are in `page`, and `main.js` there says how they fit. It has no sudoku logic:
//! it asks `host.js` to run commands, mostly for their [scenes](crate::report). Here that module posts
//! to the [`Server`]. `static/build.js` makes a folder in which it calls WebAssembly instead.

mod files;
mod http;
mod server;

pub(crate) use server::Server;
