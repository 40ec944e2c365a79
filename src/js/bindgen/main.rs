//! Writes the JavaScript for a WebAssembly module: `xsolve-bindgen MODULE FOLDER`.
//!
//! This stands in for wasm-bindgen's own program, which would have to be installed in exactly the
//! version that `Cargo.lock` names.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: xsolve-bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("xsolve").web(true)?;
    bindgen.typescript(true).omit_default_module_path(false).remove_name_section(true);
    bindgen.generate(folder)
}
