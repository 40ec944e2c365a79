//! `xsolve completions`.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use crate::base::shard::Shard;
use crate::cli::output::Output;
use crate::cli::status::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(super) fn run(Args { shell }: Args, mut program: Command) -> Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "xsolve", &mut script);
    let mut output = Output::open(None, &[])?;
    output.write(&script)?;
    Ok(output.finish(Exit::Yes, Shard::WHOLE, "")?)
}
