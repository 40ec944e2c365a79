//! `xsolve open`.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueHint;

use crate::base::limits;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::status::Exit;
use crate::report::{self, Settings};
use crate::workbench::Server;

/// Play and set puzzles in a browser
#[derive(clap::Args)]
pub(super) struct Open {
    /// A file, - for standard input, or a puzzle on one line [default: your last work]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    input: Option<OsString>,
    /// The port on this machine, or 0 for any that is free [default: 8981, if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
}

pub(super) fn run(Open { input, port, no_browser }: Open) -> Result<Exit> {
    let input = input.map(|name| read(&Input::list(&[name])[0])).transpose()?;
    let server = Server::new(port, input.unwrap_or_default());
    let server = server.context("cannot listen on that port; choose another with --port")?;
    writeln!(io::stdout(), "{}", server.address())?;
    if !no_browser && open::that_detached(server.address()).is_err() {
        message::print(&message::warning("no browser would start; open the address yourself"));
    }
    message::print(&message::note("the workbench runs until you press Ctrl-C"));
    server.serve();
    Ok(Exit::Yes)
}

/// The bytes of `input`, if the page can open them.
fn read(input: &Input) -> Result<Vec<u8>> {
    // The page sends them back with some options.
    let (mut bytes, most) = (Vec::new(), limits::WORKBENCH_BYTES / 2);
    let read = input.open().and_then(|source| source.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| anyhow!(input.fault(&error)))?;
    ensure!(
        bytes.len() <= most,
        "{}: the workbench opens at most {} MiB",
        input.name(),
        most >> 20
    );
    report::run("convert", r#"{"format":"scene"}"#, &bytes, &Settings::new(), &mut io::sink())
        .map_err(|error| anyhow!("{}: {error}", input.name()))?;
    Ok(bytes)
}
