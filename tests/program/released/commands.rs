//! The output and exit code of each command, beside a transcript of the released program.
//!
//! In a transcript, `$` starts the arguments of a run and `?` its exit code. Standard output
//! stands between them. A later release may add or reorder the fields of JSON and may reword
//! prose, and nothing else may differ. So a string or a line of prose is recorded as `<prose>`,
//! which matches any that is not empty. Standard error is all prose.

use std::fs;

use serde_json::Value;

use crate::common::{Outcome, xsolve};

const PROSE: &str = "<prose>";

/// The first place at which `actual` departs from `released`.
fn compare_json(released: &Value, actual: &Value) -> Result<(), String> {
    match (released, actual) {
        (Value::Object(released), Value::Object(actual)) => {
            for (name, value) in released {
                let found = actual.get(name).ok_or_else(|| format!(".{name} is missing"))?;
                compare_json(value, found).map_err(|fault| format!(".{name}{fault}"))?;
            }
            Ok(())
        }
        (Value::Array(released), Value::Array(actual)) => {
            for (index, (value, found)) in released.iter().zip(actual).enumerate() {
                compare_json(value, found).map_err(|fault| format!("[{index}]{fault}"))?;
            }
            if released.len() != actual.len() {
                return Err(format!(" has {} members, not {}", actual.len(), released.len()));
            }
            Ok(())
        }
        (_, Value::String(text)) if released == PROSE && !text.is_empty() => Ok(()),
        _ if released == actual => Ok(()),
        _ => Err(format!(" is {actual}, not {released}")),
    }
}

fn compare_output(released: &str, actual: &str) -> Result<(), String> {
    // Where prose is the whole output, it can take any number of lines.
    if released.trim_end() == PROSE && !actual.trim().is_empty() {
        return Ok(());
    }
    let (released, actual) = (released.split('\n'), actual.split('\n'));
    if released.clone().count() != actual.clone().count() {
        return Err(format!("the lines are {:#?}", Vec::from_iter(actual)));
    }
    for (number, (line, found)) in (1..).zip(released.zip(actual)) {
        if line.starts_with('{') {
            let found = serde_json::from_str(found).unwrap_or_else(|_| Value::from(found));
            compare_json(&serde_json::from_str(line).unwrap(), &found)
                .map_err(|fault| format!("line {number}: {fault}"))?;
        } else if line != found && (line != PROSE || found.is_empty()) {
            return Err(format!("line {number} is {found:?}, not {line:?}"));
        }
    }
    Ok(())
}

/// Repeats each run of a transcript, and reports all that differ.
fn replay(name: &str) {
    let transcript = fs::read_to_string(format!("tests/samples/released/{name}.txt")).unwrap();
    let (mut command, mut released) = ("", String::new());
    let (mut runs, mut faults) = (0, Vec::new());
    for line in transcript.lines() {
        if let Some(arguments) = line.strip_prefix("$ ") {
            (command, released) = (arguments, String::new());
        } else if let Some(code) = line.strip_prefix("? ") {
            runs += 1;
            let outcome = run(command);
            if outcome.code.to_string() != code {
                faults.push(format!("{command}: exit code {}\n{}", outcome.code, outcome.err));
            } else if let Err(fault) = compare_output(&released, &outcome.out) {
                faults.push(format!("{command}: {fault}"));
            }
        } else {
            released += &format!("{line}\n");
        }
    }
    assert!(runs > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

/// Runs the program on arguments with spaces between, which may end in `< FILE`.
fn run(command: &str) -> Outcome {
    let (arguments, input) = match command.split_once(" < ") {
        Some((arguments, path)) => (arguments, fs::read(path).unwrap()),
        None => (command, Vec::new()),
    };
    xsolve(&Vec::from_iter(arguments.split(' ')), input)
}

macro_rules! transcripts {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            replay(stringify!($name));
        }
    )+};
}

transcripts!(solve check count explain verify rate convert cover usage);
transcripts!(generate repair minimize canon);

#[test]
fn only_new_or_moved_fields_and_reworded_prose_are_allowed() {
    let released = r#"{"count":1,"steps":[{"digit":2,"text":"<prose>"}]}"#;
    let added = r#"{"new":0,"count":1,"steps":[{"digit":2,"new":0,"text":"Why"}]}"#;
    assert_eq!(compare_output(released, added), Ok(()));
    let moved = r#"{"steps":[{"text":"Why","digit":2}],"count":1}"#;
    assert_eq!(compare_output(released, moved), Ok(()));
    for changed in [
        r#"{"steps":[{"digit":2,"text":"Why"}]}"#,
        r#"{"count":"1","steps":[{"digit":2,"text":"Why"}]}"#,
        r#"{"count":1,"steps":[{"digit":3,"text":"Why"}]}"#,
        r#"{"count":1,"steps":[{"digit":2,"text":""}]}"#,
        r#"{"count":1,"steps":[{"digit":2,"text":"Why"},{}]}"#,
        "unique",
    ] {
        assert!(compare_output(released, changed).is_err(), "{changed}");
    }
    assert_eq!(compare_output("valid\n<prose>\n", "valid\nwrong\n"), Ok(()));
    for changed in
        ["valid\n", "valid\n\n", "valid\nwrong", "Valid\nwrong\n", "valid\nwrong\nmore\n"]
    {
        assert!(compare_output("valid\n<prose>\n", changed).is_err(), "{changed:?}");
    }
}
