//! Standard output, or a file that is replaced in one move.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use tempfile::TempPath;

use super::interrupt;

const BUFFER_BYTES: usize = 16 << 10;

/// Where results go. It is given whole lines, and writes only whole lines.
pub(crate) struct Output {
    name: String,
    file: Box<dyn Write + Send>,
    buffer: Vec<u8>,
    draft: Option<Draft>,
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
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self {
                is_terminal: io::stdout().is_terminal(),
                uses_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
                ..Self::new("standard output".to_owned(), Box::new(io::stdout()), None)
            });
        };
        let name = path.display().to_string();
        let (file, draft) = open_file(path).map_err(|error| cannot_write(&name, &error))?;
        Ok(Self::new(name, Box::new(file), draft))
    }

    fn new(name: String, file: Box<dyn Write + Send>, draft: Option<Draft>) -> Self {
        let uses_colour = ColorChoice::global() == ColorChoice::Always;
        Self { name, file, buffer: Vec::new(), draft, is_terminal: false, uses_colour }
    }

    /// The file that [`commit`](Self::commit) would replace.
    pub fn target(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.target)
    }

    pub fn name(&self) -> &str {
        &self.name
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

    /// Finishes the output. Without this, a file stays as it was.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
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
    io::Error::new(
        error.kind(),
        format!("cannot write to {name}: {}", super::message::cause(error)),
    )
}
