//! What an INPUT argument stands for.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::message;
use crate::puzzle::Puzzle;
use crate::report::batch::Arrival;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    File(PathBuf),
    Stdin,
    /// A puzzle typed as an argument.
    Text(String),
}

impl Input {
    /// The inputs that `arguments` name: standard input if there are none.
    pub fn list(arguments: &[OsString]) -> Vec<Self> {
        let input = |argument: &OsString| match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if looks_like_puzzle(text) && !Path::new(text).exists() => {
                Self::Text(text.to_owned())
            }
            _ => Self::File(argument.into()),
        };
        if arguments.is_empty() { vec![Self::Stdin] } else { arguments.iter().map(input).collect() }
    }

    /// The input's name in messages, and in the JSON field `source`.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Text(_) => "<argument>".to_owned(),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdin) && io::stdin().is_terminal()
    }

    pub fn arrival(&self) -> Arrival {
        if self.len().is_some() {
            Arrival::Complete
        } else if self.is_terminal() {
            Arrival::Typed
        } else {
            Arrival::Piped
        }
    }

    /// The length in bytes, if all of it is there already, so that reading never waits.
    pub fn len(&self) -> Option<u64> {
        match self {
            Self::File(path) => {
                fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
            }
            Self::Stdin => None,
            Self::Text(text) => Some(text.len() as u64),
        }
    }

    /// Whether the input is the regular file `file`, under any name.
    pub fn is_file(&self, file: &Handle) -> bool {
        let handle = match self {
            Self::File(own) if self.len().is_some() => Handle::from_path(own),
            Self::Stdin => Handle::stdin(),
            _ => return false,
        };
        handle.is_ok_and(|own| own == *file)
    }

    /// Finds a missing file or a folder, without opening anything.
    pub fn probe(&self) -> io::Result<()> {
        match self {
            Self::File(path) if fs::metadata(path)?.is_dir() => Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "this is a folder; name the files in it",
            )),
            _ => Ok(()),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        self.probe()?;
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Text(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    /// Says why the input could not be read.
    pub fn fault(&self, error: &io::Error) -> String {
        format!("{}: {}", self.name(), message::cause(error))
    }
}

/// Whether an argument that names no file was meant as a puzzle, even a faulty one.
fn looks_like_puzzle(argument: &str) -> bool {
    let length = argument.chars().count();
    let has_extension = argument.rsplit_once('.').is_some_and(|(stem, extension)| {
        (2..=10).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase())
            && stem.matches('.').count() < 4
    });
    let plain = argument.chars().filter(|&c| c.is_numeric() || ".-_*·, |".contains(c)).count();
    let is_path = has_extension || argument.contains(['/', '\\']) && plain * 4 < length * 3;
    let is_pattern = length >= 16 && argument.chars().all(|c| ".xX#*".contains(c));
    let width = |row: &str| row.trim().len();
    let is_picture = argument.split_once('/').is_some_and(|(top, _)| {
        argument.split('/').all(|row| width(row) == width(top))
            && argument
                .chars()
                .all(|c| c.is_ascii_hexdigit() && !c.is_lowercase() || ".#/ ".contains(c))
    });
    is_pattern
        || is_picture
        || ["://", "sudokupad.app/", "?load="].iter().any(|sign| argument.contains(sign))
        || argument.starts_with('.') && argument.contains('~') && !is_path
        || argument.parse::<Puzzle>().is_ok()
        || !is_path && (length >= 12 && plain * 4 >= length * 3 || length > 64)
        || !is_path && length >= 16 && argument.matches('.').count() >= 4
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1.....";

    #[test]
    fn a_mistyped_file_name_is_not_a_puzzle() {
        for argument in
            [PUZZLE, &PUZZLE[1..], &PUZZLE.replace('.', "O"), "3.2..........1.", "https://a.b/c"]
        {
            assert!(looks_like_puzzle(argument), "{argument}");
        }
        for argument in [
            "puzzle.txt",
            "17",
            "2024-05-03-0001.txt",
            "../../../../a",
            "top1465",
            "data/2024/0001",
        ] {
            assert!(!looks_like_puzzle(argument), "{argument}");
        }
    }
}
