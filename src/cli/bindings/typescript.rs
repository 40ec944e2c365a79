//! The module of commands in the npm package, and its declarations.

use super::{CommandSpec, Flag, FlagKind, HEADER, TEXT_FORMATS, quoted, translated};
use crate::report::fields::{COMMON, Field, OBJECTS};
use crate::write::words::capitalized;

const SHARED: &str = r#"
/** Any text that the program reads, the bytes of a file, rows of numbers, or a report. */
export type PuzzleLike = string | ArrayBuffer | ArrayLike<number> | ArrayLike<ArrayLike<number>> | PuzzleReport;

/** Bad input or a bad option. The message is the program's. */
export class InputError extends Error {
  line?: number;
  column?: number;
}

/** What a command returns for these options: its report, a list of them, or text in a format. */
export type Result<Name extends keyof Commands, Options> =
  Options extends { format: string } ? string
  : Name extends "generate" ? Commands[Name]["report"][]
  : Options extends { count: true } ? Commands[Name]["report"]
  : [Name, Options] extends ["solve" | "cover", { all: true } | { limit: number } | { cheapest: number }] ? Commands[Name]["report"][]
  : Commands[Name]["report"];

/** The report on each puzzle of a text. A bad record gets one whose status is `invalid`. */
export function reports<Name extends keyof Commands>(name: Name, puzzles: PuzzleLike, options?: Commands[Name]["options"]): Commands[Name]["report"][];
"#;

/// A book needs a font.
fn offered(commands: &[CommandSpec]) -> impl Iterator<Item = &CommandSpec> {
    commands.iter().filter(|command| command.name != "book")
}

pub fn module(commands: &[CommandSpec]) -> String {
    let mut text = format!(
        "// {HEADER}\n\nimport {{ command }} from \"./call.js\";\n\n\
         export {{ reports }} from \"./call.js\";\nexport {{ InputError }} from \"./protocol.js\";\n"
    );
    for CommandSpec { name, .. } in offered(commands) {
        text += &format!("export const {name} = command({name:?});\n");
    }
    text
}

pub fn declarations(commands: &[CommandSpec]) -> String {
    let (mut text, mut table) = (format!("// {HEADER}\n{SHARED}"), String::new());
    for (name, meaning, fields) in OBJECTS {
        text += &interface(name, meaning, fields);
    }
    text += &interface("PuzzleReport", "What every report on a puzzle has.", COMMON);
    for command in offered(commands) {
        let (name, title) = (command.name, command.title());
        let base = if name == "cover" { "" } else { " extends PuzzleReport" };
        let meaning = format!("What `{name}` found.");
        text += &interface(&format!("{title}Report{base}"), &meaning, &command.fields);
        text += &options(command);
        let (parameter, input) = match name {
            "generate" => ("count?", "number"),
            "cover" => ("dlx", "string"),
            _ => ("puzzle", "PuzzleLike"),
        };
        text += &format!(
            "\n/** {}. */\nexport function {name}<const Options extends {title}Options = {title}Options>\
             ({parameter}: {input}, options?: Options): Result<{name:?}, Options>;\n",
            command.summary
        );
        table += &format!(
            "  {name}: {{ input: {input}; options: {title}Options; report: {title}Report }};\n"
        );
    }
    text + &format!("\nexport interface Commands {{\n{table}}}\n")
}

fn interface(heading: &str, meaning: &str, fields: &[Field]) -> String {
    let mut text = format!("\n/** {meaning} */\nexport interface {heading} {{\n");
    for &(name, kind, meaning) in fields {
        let words = ["string", "number", "number", "boolean", "number | bigint", "number | string"];
        let own = translated(kind.trim_end_matches('?'), words, ["T[]", "Record<string, T>"]);
        let optional = if kind.ends_with('?') { "?" } else { "" };
        text += &format!("  /** {meaning} */\n  {name}{optional}: {own};\n");
    }
    text + "}\n"
}

fn options(command: &CommandSpec) -> String {
    let mut text = format!("\nexport interface {}Options {{\n", command.title());
    for Flag { name, kind, help, .. } in command.flags.iter().filter(|flag| !flag.is_native) {
        let own = match kind {
            FlagKind::Switch => "boolean".into(),
            FlagKind::Integer if name == "seed" => "number | bigint".into(),
            FlagKind::Integer | FlagKind::Number => "number".into(),
            FlagKind::Text => "string".into(),
            FlagKind::TextOrNumber => "string | number".into(),
            FlagKind::Texts => "string | readonly string[]".into(),
            FlagKind::Grid => "PuzzleLike".into(),
            FlagKind::Choice(choices) => quoted(choices, " | "),
        };
        let (first, rest) = name.split_once('-').unwrap_or((name, ""));
        let rest = String::from_iter(rest.split('-').map(capitalized));
        text += &format!("  /** {help} */\n  {first}{rest}?: {own};\n");
    }
    let formats: &[_] = match command.name {
        "convert" => TEXT_FORMATS,
        "explain" => &["text", "html"],
        "check" | "hint" => &["text"],
        _ => return text + "}\n",
    };
    text + &format!(
        "  /** Return text in this format. */\n  format?: {};\n}}\n",
        quoted(formats, " | ")
    )
}
