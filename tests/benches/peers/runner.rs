//! Runs one command, with its output going to a file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// A child that this program started would be charged with this program's memory too.
const GNU_TIME: &str = "/usr/bin/time";

pub struct Runner<'a> {
    folder: &'a Path,
}

impl<'a> Runner<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder }
    }

    /// The file that holds the last command's standard output.
    pub fn output(&self) -> PathBuf {
        self.folder.join("stdout")
    }

    /// The start of the last command's standard error.
    pub fn errors(&self) -> String {
        let errors = fs::read(self.folder.join("stderr")).unwrap_or_default();
        String::from_utf8_lossy(&errors).lines().take(10).collect::<Vec<_>>().join("\n")
    }

    /// The time from start to exit, and the exit code.
    pub fn time(&self, command: &str) -> Result<(Duration, i32)> {
        self.run(&words(command))
    }

    /// The peak resident kilobytes of the largest process, if GNU time is there, and what
    /// [`time`](Self::time) returns.
    pub fn measure_memory(&self, command: &str) -> Result<(Option<u64>, (Duration, i32))> {
        let version = Command::new(GNU_TIME).arg("--version").output();
        if !version.is_ok_and(|version| version.status.success()) {
            return Ok((None, self.time(command)?));
        }
        let report = self.folder.join("memory").display().to_string();
        let wrapper = [GNU_TIME, "--quiet", "--format=%M", "--output", &report];
        let timed = self.run(&[&wrapper[..], &words(command)].concat())?;
        Ok((fs::read_to_string(&report)?.trim().parse().ok(), timed))
    }

    fn run(&self, words: &[&str]) -> Result<(Duration, i32)> {
        let (program, arguments) = words.split_first().context("a command is empty")?;
        // Some file systems flush a file that was truncated and rewritten, but not a new one.
        fs::remove_file(self.output()).ok();
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::null());
        command.stdout(File::create(self.output())?);
        command.stderr(File::create(self.folder.join("stderr"))?);
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {program}"))?;
        let time = start.elapsed();
        Ok((time, status.code().with_context(|| format!("{program} ended with {status}"))?))
    }
}

/// A shell is used only where needed, since starting one takes longer than a lone puzzle.
fn words(command: &str) -> Vec<&str> {
    if command.contains(|c| "|&;<>()$`\\\"'*?~".contains(c)) {
        vec!["sh", "-c", command]
    } else {
        command.split_whitespace().collect()
    }
}
