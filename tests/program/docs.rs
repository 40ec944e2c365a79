//! Runs the `console` examples of the README and the docs, so that they cannot go stale.
//!
//! A line that starts with `$ ` is a command, and `> ` continues it. What follows is its output,
//! in which `[..]` matches any text and a line of `...` any lines. The examples of one page share
//! a scratch folder. Those marked `console tools` need jq or GNU parallel.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Example {
    command: String,
    output: String,
}

fn examples(page: &str, fence: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut lines = page.lines();
    while lines.any(|line| line == fence) {
        for line in lines.by_ref().take_while(|&line| line != "```") {
            if let Some(command) = line.strip_prefix("$ ") {
                examples.push(Example { command: command.to_owned(), output: String::new() });
                continue;
            }
            let last = examples.last_mut().expect("an example starts with a command");
            match line.strip_prefix("> ") {
                Some(more) => last.command += &format!("\n{more}"),
                None => last.output += &format!("{line}\n"),
            }
        }
    }
    examples
}

fn run_examples(fence: &str) {
    let program = crate::common::program();
    let programs = Path::new(&program).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let docs = fs::read_dir("docs").unwrap().map(|file| file.unwrap().path());
    let pages = docs
        .filter(|page| page.extension() == Some("md".as_ref()))
        .chain([PathBuf::from("README.md")]);
    let mut commands_run = 0;
    for page in pages {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(
            fs::canonicalize("puzzles").unwrap(),
            folder.path().join("puzzles"),
        )
        .unwrap();
        for Example { command, output } in examples(&fs::read_to_string(&page).unwrap(), fence) {
            println!("{}: {command}", page.display());
            let mut shell = Command::new("bash");
            shell
                .args(["-c", &format!("exec 2>&1\n{command}")])
                .current_dir(&folder)
                .stdin(Stdio::null());
            let actual = shell.env("PATH", &path).env("NO_COLOR", "1").output().unwrap().stdout;
            snapbox::Assert::new()
                .normalize_paths(false)
                .eq(String::from_utf8(actual).unwrap(), output);
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}

#[test]
fn the_examples_print_what_they_show() {
    run_examples("```console");
}

#[test]
#[ignore = "needs jq and GNU parallel"]
fn the_examples_with_other_tools_print_what_they_show() {
    run_examples("```console tools");
}
