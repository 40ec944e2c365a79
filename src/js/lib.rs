//! The WebAssembly half of the npm package: the table of commands.

use wasm_bindgen::prelude::*;
use xsolve::report::{self, Settings};

/// Runs the command called `name`, and returns what it writes.
#[wasm_bindgen]
pub fn run(name: &str, options: &str, input: &[u8]) -> Result<String, String> {
    let mut out = Vec::new();
    report::run(name, options, input, &Settings::new(), &mut out).map_err(|it| it.to_string())?;
    String::from_utf8(out).map_err(|it| it.to_string())
}
