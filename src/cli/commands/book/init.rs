//! `xsolve book --init`: a book's file to start from.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail, ensure};

use crate::base::language::ENGLISH;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::output::Output;
use crate::cli::status::Exit;
use crate::report::values::random_seed;

const TEMPLATE: &str = include_str!("template.toml");
const SECONDS_IN_YEAR: u64 = 31_556_952;

pub(super) fn run(invocation: &Invocation) -> Result<Exit> {
    let inputs = invocation.inputs("inputs");
    let path = match (&inputs[..], invocation.run.output.as_deref()) {
        ([Input::Stdin], output) => output.unwrap_or(Path::new("book.toml")),
        ([Input::File(path)], None) => path,
        _ => bail!("--init writes one file; name it, as in xsolve book --init evening.toml"),
    };
    let name = path.display();
    if path != "-" {
        let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        ensure!(is_toml, "the name of a book's file must end in .toml, which {name} does not");
        // A shell makes an empty file for `> book.toml`, and that holds nothing to lose.
        let is_taken = path.metadata().is_ok_and(|file| file.len() > 0);
        ensure!(
            !is_taken,
            "{name} exists already; give another name, as in xsolve book --init other.toml"
        );
    }
    Output::save(path, text().as_bytes(), &[])?;
    if path != "-" && !invocation.run.quiet {
        message::print(&message::note(format_args!(
            "edit {name}, and then run xsolve book {name} -o book.pdf"
        )));
    }
    Ok(Exit::Yes)
}

fn text() -> String {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let mut text = TEMPLATE
        .replace("{seed}", &(random_seed() % 1_000_000_000).to_string())
        .replace("{year}", &(1970 + seconds / SECONDS_IN_YEAR).to_string());
    for line in ENGLISH.lines().skip(1) {
        text += if line.contains(" = ") { "# " } else { "" };
        text += &format!("{line}\n");
    }
    text
}
