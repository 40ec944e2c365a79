//! Standard output, or a file that is replaced in one move.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use tempfile::TempPath;

use super::input::Input;
use super::status::Exit;
use super::{interrupt, message};
use crate::shard::Shard;

const BUFFER_BYTES: usize = 16 << 10;

/// Where results go. It is given whole lines, and writes only whole lines.
pub(crate) struct Output {
    name: String,
    file: Box<dyn Write + Send>,
    buffer: Vec<u8>,
    draft: Option<Draft>,
    overwrites_input: bool,
    /// Whether an input could not be read to its end.
    pub lacks_input: bool,
    pub is_terminal: bool,
    pub uses_colour: bool,
}

/// A hidden file that takes the place of `target` if committed, and is deleted if dropped.
struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Output {
    /// Opens the output of a command that reads `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> io::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self {
                is_terminal: io::stdout().is_terminal(),
                uses_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
                ..Self::new("standard output".to_owned(), Box::new(io::stdout()), None)
            });
        };
        let name = path.display().to_string();
        let (file, draft) = open_file(path).map_err(|error| cannot_write(&name, &error))?;
        let overwrites_input = draft
            .as_ref()
            .is_some_and(|draft| inputs.iter().any(|input| input.is_file(&draft.target)));
        Ok(Self { overwrites_input, ..Self::new(name, Box::new(file), draft) })
    }

    fn new(name: String, file: Box<dyn Write + Send>, draft: Option<Draft>) -> Self {
        let uses_colour = ColorChoice::global() == ColorChoice::Always;
        Self {
            name,
            file,
            buffer: Vec::new(),
            draft,
            overwrites_input: false,
            lacks_input: false,
            is_terminal: false,
            uses_colour,
        }
    }

    /// Whether it is a file that is replaced at the end.
    pub fn replaces_file(&self) -> bool {
        self.draft.is_some()
    }

    pub fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        if self.buffer.len() + lines.len() < BUFFER_BYTES {
            self.buffer.extend_from_slice(lines);
            return Ok(());
        }
        self.write_through(lines)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.write_through(&[])
    }

    fn write_through(&mut self, lines: &[u8]) -> io::Result<()> {
        let _whole = interrupt::hold_off();
        let written =
            [&self.buffer, lines].into_iter().try_for_each(|bytes| self.file.write_all(bytes));
        self.buffer.clear();
        written.and_then(|()| self.file.flush()).map_err(|error| cannot_write(&self.name, &error))
    }

    /// Finishes the output of `shard`, whose answers call for `exit`, and then prints `summary`.
    /// A file stays as it was if replacing it would lose anything, or if this is never called.
    pub fn finish(mut self, exit: Exit, shard: Shard, summary: &str) -> io::Result<Exit> {
        self.flush()?;
        let exit = if self.lacks_input { Exit::Error } else { exit };
        let reason = if self.lacks_input && self.replaces_file() {
            "an input could not be read"
        } else if self.overwrites_input && (exit != Exit::Yes || !shard.is_whole()) {
            "it is also an input, and some of that input has no result"
        } else {
            self.commit()?;
            message::print(summary);
            return Ok(exit);
        };
        message::print(summary);
        message::print(&message::error(format_args!("{} was left untouched: {reason}", self.name)));
        Ok(if exit == Exit::Yes { Exit::Error } else { exit })
    }

    fn commit(self) -> io::Result<()> {
        let Some(Draft { file, path, target }) = self.draft else { return Ok(()) };
        // A full disk may show only now.
        let moved = file.sync_all().and_then(|()| {
            let _whole = interrupt::hold_off();
            path.persist(target).map_err(|failure| failure.error)
        });
        moved.map_err(|error| cannot_write(&self.name, &error))
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // Opening it first finds a folder or a read-only file before any work is done.
    let existing = match File::options().append(true).open(path) {
        // A device or a pipe cannot be replaced, and neither can the file behind /dev/stdout.
        Ok(file) if !file.metadata()?.is_file() || is_standard_output(path) => {
            return Ok((file, None));
        }
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A symbolic link stays, and the file that it names is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let _whole = interrupt::hold_off();
    let (file, path) = tempfile::Builder::new()
        .prefix(".xsolve-")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
        .into_parts();
    interrupt::remove_on_interrupt(path.to_path_buf());
    if let Some(permissions) = existing {
        file.set_permissions(permissions)?;
    }
    Ok((file.try_clone()?, Some(Draft { file, path, target })))
}

fn is_standard_output(path: &Path) -> bool {
    use same_file::Handle;
    Handle::stdout().is_ok_and(|stdout| Handle::from_path(path).is_ok_and(|file| file == stdout))
}

fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to {name}: {}", message::cause(error)))
}
