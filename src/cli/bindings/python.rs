//! The module of commands in the Python package.

use super::{CommandSpec, Flag, FlagKind, HEADER, TEXT_FORMATS, quoted, translated};
use crate::report::fields::{COMMON, Field, OBJECTS};

const IMPORTS: &str = r#"
# ruff: noqa: E501, I001
# mypy: disable-error-code="assignment, no-any-return, overload-overlap"

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from ._call import PuzzleLike, Report, call
from ._fields import Fields

if TYPE_CHECKING:
    from typing_extensions import Unpack
"#;

pub fn module(commands: &[CommandSpec]) -> String {
    let mut names = Vec::from_iter(OBJECTS.iter().map(|object| object.0.to_owned()));
    let mut body = String::new();
    for (name, meaning, fields) in OBJECTS {
        body += &class(&format!("{name}(Fields)"), meaning, fields);
    }
    body += &class("PuzzleReport(Report)", "What every report on a puzzle has.", COMMON);
    for command in commands {
        let (name, title) = (command.name, command.title());
        let heading = format!("{title}Report({}, command={name:?})", command.base());
        body += &class(&heading, &format!("What `{name}` found."), &command.fields);
        body += &function(command);
        names.push(format!("{title}Report"));
        // `xsolve.cover` is a module, which has this function as `dlx`.
        names.extend((name != "cover").then(|| name.to_owned()));
    }
    format!("\"\"\"{HEADER}\"\"\"\n{IMPORTS}\n__all__ = [{}]\n{body}", quoted(&names, ", "))
}

fn identifier(name: &str) -> String {
    name.replace('-', "_") + if ["from", "with"].contains(&name) { "_" } else { "" }
}

fn class(heading: &str, meaning: &str, fields: &[Field]) -> String {
    let mut text = format!("\n\nclass {heading}:\n    \"\"\"{meaning}\"\"\"\n");
    for &(name, kind, meaning) in fields {
        let words = ["str", "int", "float", "bool", "int", "float | str"];
        let own = translated(kind.trim_end_matches('?'), words, ["list[T]", "dict[str, T]"]);
        let or_none = if kind.ends_with('?') { " | None" } else { "" };
        text += &format!("\n    {}: {own}{or_none}\n    \"\"\"{meaning}\"\"\"\n", identifier(name));
    }
    text
}

fn flag_type(flag: &Flag) -> String {
    match &flag.kind {
        FlagKind::Switch => "bool".into(),
        FlagKind::Integer => "int".into(),
        FlagKind::Number => "float".into(),
        FlagKind::Text => "str".into(),
        FlagKind::TextOrNumber => "str | float".into(),
        FlagKind::Texts => "str | Sequence[str]".into(),
        FlagKind::Grid => "PuzzleLike".into(),
        FlagKind::Choice(choices) => format!("Literal[{}]", quoted(choices, ", ")),
    }
}

/// The keywords that make a command return something other than its report, with what it returns.
fn other_results(command: &CommandSpec) -> Vec<(String, String)> {
    let list = format!("list[{}Report]", command.title());
    match command.name {
        "solve" => vec![
            ("all: Literal[True], limit: int | None = None".into(), list.clone()),
            ("limit: int".into(), list),
        ],
        "explain" => vec![(r#"format: Literal["text", "html"]"#.into(), "str".into())],
        "convert" => vec![
            (format!("format: Literal[{}, \"svg\"]", quoted(TEXT_FORMATS, ", ")), "str".into()),
            (r#"format: Literal["pdf", "png"]"#.into(), "bytes".into()),
        ],
        _ => Vec::new(),
    }
}

fn function(command: &CommandSpec) -> String {
    let (name, title, others) = (command.name, command.title(), other_results(command));
    let mut text = format!("\n\nclass {title}Options(TypedDict, total=False):\n");
    let mut help = String::new();
    for flag in &command.flags {
        if name != "solve" || !["all", "limit"].contains(&&*flag.name) {
            text += &format!("    {}: {} | None\n", identifier(&flag.name), flag_type(flag));
        }
        help += &format!("        {}: {}\n", identifier(&flag.name), flag.help);
    }
    let options = format!("**options: Unpack[{title}Options]");
    let report = format!("{title}Report");
    let (function, first, arguments, result) = match name {
        "generate" => {
            let arguments = r#""", {"count": count, **options}"#;
            (name, "count: int = 1", arguments, format!("list[{report}]"))
        }
        "book" => {
            let arguments = r#"puzzles, {**options, "format": "pdf"}"#;
            (name, "puzzles: PuzzleLike, /", arguments, "bytes".into())
        }
        "cover" => ("_cover", "problem: PuzzleLike, /", "problem, options", "Any".into()),
        _ => (name, "puzzle: PuzzleLike, /", "puzzle, options", report),
    };
    text += "\n\n";
    let mut signature = format!("{options}) -> {result}");
    if !others.is_empty() {
        text += &format!("@overload\ndef {function}({first}, {signature}: ...\n");
        signature = "**options: Any) -> Any".to_owned();
    }
    for (keywords, result) in &others {
        text += &format!(
            "@overload\ndef {function}({first}, *, {keywords}, {options}) -> {result}: ...\n"
        );
    }
    text + &format!(
        "def {function}({first}, {signature}:\n    \"\"\"{}.\n\n    Options:\n{help}    \"\"\"\n    \
         return call({name:?}, {arguments})\n",
        command.summary
    )
}
