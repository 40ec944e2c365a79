//! Writes the functions and types of the Python and JavaScript packages, from the program's flags
//! and the table of [`fields`]. The tests here fail while a written file is stale, and
//! `SNAPSHOTS=overwrite cargo test bindings` writes them anew.

mod python;
mod typescript;

use clap::{Arg, ArgAction};
use snapbox::{Data, assert_data_eq};

use crate::report::COMMANDS;
use crate::report::fields::{self, Field};

const HEADER: &str = "Written by `SNAPSHOTS=overwrite cargo test bindings`. Do not edit.";

/// Arguments that only the program has. The packages take the input and the count apart.
const PROGRAM_ONLY: &[&str] = &[
    "inputs", "files", "file", "output", "stats", "quiet", "color", "help", "format", "dedupe",
    "init", "cover", "width",
];

/// The formats that `convert` writes with no font.
const TEXT_FORMATS: &[&str] =
    &["line", "numbers", "grid", "pencil", "dlx", "cnf", "iss", "fpuzzles"];

struct CommandSpec {
    name: &'static str,
    summary: &'static str,
    flags: Vec<Flag>,
    fields: Vec<Field>,
}

struct Flag {
    /// With dashes between its words.
    name: String,
    kind: FlagKind,
    help: String,
    /// Whether it makes sense only with threads or a font, which WebAssembly lacks.
    is_native: bool,
}

enum FlagKind {
    Switch,
    Integer,
    Number,
    Text,
    TextOrNumber,
    Texts,
    Grid,
    Choice(Vec<String>),
}

impl Flag {
    fn of(argument: &Arg) -> Option<Self> {
        let name =
            argument.get_long().filter(|_| !PROGRAM_ONLY.contains(&argument.get_id().as_str()))?;
        let choices = argument.get_possible_values();
        let value_name = argument.get_value_names().and_then(|names| names.first());
        let kind = match (argument.get_action(), value_name.map_or("", |name| name.as_str())) {
            (ArgAction::SetTrue, _) => FlagKind::Switch,
            (ArgAction::Append, _) => FlagKind::Texts,
            _ if !choices.is_empty() => {
                FlagKind::Choice(choices.iter().map(|it| it.get_name().to_owned()).collect())
            }
            (_, "N" | "K") => FlagKind::Integer,
            (_, "SECONDS") => FlagKind::Number,
            (_, "LOW-HIGH") => FlagKind::TextOrNumber,
            (_, "GRID" | "FILE") => FlagKind::Grid,
            _ => FlagKind::Text,
        };
        let heading = argument.get_help_heading().unwrap_or_default();
        Some(Self {
            // The repeated `--rule` is a list here, so the switch `--rules` goes by its alias.
            name: match name {
                "rule" => "rules",
                "rules" => "drop-rules",
                _ => name,
            }
            .to_owned(),
            kind,
            help: format!("{}.", argument.get_help()?),
            is_native: name == "jobs" || heading.starts_with("Printing"),
        })
    }
}

impl CommandSpec {
    fn all() -> Vec<Self> {
        let mut parser = super::commands::parser();
        parser.build();
        let spec = |info: &crate::report::CommandInfo| {
            let command = parser.find_subcommand(info.name).expect("each command has its flags");
            let flags = command.get_arguments().filter_map(Flag::of).collect();
            let fields = fields::of_command(info.name);
            Self { name: info.name, summary: info.summary, flags, fields }
        };
        COMMANDS.iter().map(spec).collect()
    }

    /// `Solve`, with which the names of its types start.
    fn title(&self) -> String {
        crate::write::words::capitalized(self.name)
    }

    /// The type that has the fields which the command's report shares with others.
    fn base(&self) -> &'static str {
        if self.name == "cover" { "Report" } else { "PuzzleReport" }
    }
}

/// A type of the table of fields, in a language that has these `words` for `str`, `int`, `float`,
/// `bool`, `count` and `amount`, and these patterns for a list and a map.
fn translated(kind: &str, words: [&str; 6], [list, map]: [&str; 2]) -> String {
    let inner = || translated(&kind[1..kind.len() - 1], words, [list, map]);
    match ["str", "int", "float", "bool", "count", "amount"].iter().position(|&it| it == kind) {
        Some(position) => words[position].to_owned(),
        None if kind.starts_with('[') => list.replace('T', &inner()),
        None if kind.starts_with('{') => map.replace('T', &inner()),
        None => kind.to_owned(),
    }
}

fn quoted(choices: &[impl AsRef<str>], separator: &str) -> String {
    Vec::from_iter(choices.iter().map(|choice| format!("{:?}", choice.as_ref()))).join(separator)
}

#[test]
fn the_packages_have_every_command_and_flag() {
    let commands = CommandSpec::all();
    for (path, text) in [
        ("src/python/xsolve/_commands.py", python::module(&commands)),
        ("src/js/lib/commands.js", typescript::module(&commands)),
        ("src/js/lib/commands.d.ts", typescript::declarations(&commands)),
    ] {
        assert_data_eq!(text, Data::read_from(path.as_ref(), None).raw());
    }
}
