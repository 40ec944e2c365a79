//! Standard output, or a file that is replaced in one move.
//!
//! [`destination`] finds out what the name after `--output` stands for. A stream is written as the
//! answers come. A file is written as a [`draft`], which takes its place once all is done.

mod destination;
mod draft;

use std::fs::File;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;

use self::destination::Destination;
use self::draft::Draft;
use super::input::Input;
use super::status::Exit;
use super::{format, interrupt, message};
use crate::base::shard::Shard;

const BUFFER_BYTES: usize = 16 << 10;
/// A pipe takes a write of up to this size whole, or not at all.
const PIPE_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// The content of an output, which is set once the work is done.
pub(crate) type LateBytes = Arc<OnceLock<Vec<u8>>>;

/// Where results go. It is given whole lines, and writes only whole lines.
pub(crate) struct Output {
    name: String,
    writer: Writer,
    buffer: Vec<u8>,
    draft: Option<Draft>,
    /// A second output, and its bytes once they are known.
    companion: Option<(Box<Output>, LateBytes)>,
    overwrites_input: bool,
    /// Whether a write may wait for a reader, and so be cut short by a signal.
    may_stall: bool,
    /// Whether an input could not be read to its end.
    pub lacks_input: bool,
    pub is_terminal: bool,
    pub uses_colour: bool,
}

enum Writer {
    Plain(Box<dyn Write + Send>),
    Gzip(Box<GzEncoder<File>>),
}

impl Writer {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Plain(file) => file.write_all(bytes).and_then(|()| file.flush()),
            // A flush would leave a mark in the file, at a place that depends on timing.
            Self::Gzip(encoder) => encoder.write_all(bytes),
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Gzip(encoder) => encoder.finish().map(drop),
        }
    }
}

impl Output {
    /// Opens the output of a command that reads `inputs`, and starts to catch signals.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> io::Result<Self> {
        refuse_feedback(Handle::stderr(), inputs, "standard error")?;
        if let Some(path) = path.filter(|&path| path != "-") {
            let name = path.display().to_string();
            return Self::open_path(path, &name, inputs)
                .map_err(|error| cannot_write(&name, &error));
        }
        refuse_feedback(Handle::stdout(), inputs, "the output")?;
        interrupt::install()?;
        let writer = Writer::Plain(Box::new(io::stdout()));
        Ok(Self {
            may_stall: Handle::stdout().map_or(true, |it| may_stall(it.as_file())),
            is_terminal: io::stdout().is_terminal(),
            uses_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            ..Self::new("standard output".to_owned(), writer, None)
        })
    }

    fn open_path(path: &Path, name: &str, inputs: &[Input]) -> io::Result<Self> {
        let destination = Destination::of(path)?;
        interrupt::install()?;
        let (file, draft) = match destination {
            Destination::Stream(file) => {
                refuse_feedback(
                    file.try_clone().and_then(Handle::from_file),
                    inputs,
                    "the output",
                )?;
                (file, None)
            }
            Destination::File { path, existing } => {
                let draft = Draft::beside(path, existing.as_ref())?;
                (draft.file.try_clone()?, Some(draft))
            }
        };
        let target = draft.as_ref().and_then(|draft| Handle::from_path(&draft.target).ok());
        let overwrites_input =
            target.is_some_and(|target| inputs.iter().any(|input| input.is_file(&target)));
        let may_stall = may_stall(&file);
        let writer = if format::is_gzip(path) {
            Writer::Gzip(Box::new(GzEncoder::new(file, Compression::default())))
        } else {
            Writer::Plain(Box::new(file))
        };
        Ok(Self { overwrites_input, may_stall, ..Self::new(name.to_owned(), writer, draft) })
    }

    fn new(name: String, writer: Writer, draft: Option<Draft>) -> Self {
        let uses_colour = ColorChoice::global() == ColorChoice::Always;
        Self {
            name,
            writer,
            buffer: Vec::new(),
            draft,
            companion: None,
            overwrites_input: false,
            may_stall: false,
            lacks_input: false,
            is_terminal: false,
            uses_colour,
        }
    }

    /// Writes a whole file in one move. It may not take the place of one of `inputs`.
    pub fn save(path: &Path, bytes: &[u8], inputs: &[Input]) -> io::Result<()> {
        let mut output = Self::open(Some(path), inputs)?;
        output.refuse_overwriting()?;
        output.write_through(bytes)?;
        output.commit()
    }

    /// Refuses to take the place of an input, for an output from which that cannot be read back.
    pub fn refuse_overwriting(&self) -> io::Result<()> {
        match self.overwrites_input {
            true => Err(io::Error::other(format!(
                "{}: this input is also the output, and would be lost",
                self.name
            ))),
            false => Ok(()),
        }
    }

    /// Has `companion` get its `bytes` when this output is complete, and stay as it was otherwise.
    pub fn accompany(&mut self, companion: Self, bytes: LateBytes) -> io::Result<()> {
        let target = |output: &Self| {
            let target = &output.draft.as_ref()?.target;
            Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
        };
        if self.name == companion.name
            || target(self).is_some_and(|own| Some(own) == target(&companion))
        {
            return Err(io::Error::other(format!("{}: two outputs cannot share it", self.name)));
        }
        self.companion = Some((Box::new(companion), bytes));
        Ok(())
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
        if self.may_stall && self.buffer.len().max(lines.len()) > PIPE_BYTES {
            interrupt::watch()?;
        }
        let _whole = interrupt::hold_off();
        let written =
            [&self.buffer, lines].into_iter().try_for_each(|bytes| self.writer.send(bytes));
        self.buffer.clear();
        written.map_err(|error| cannot_write(&self.name, &error))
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

    fn commit(mut self) -> io::Result<()> {
        if let Some((mut companion, bytes)) = self.companion.take() {
            // A full disk must show before either file is replaced.
            companion.write_through(bytes.get().map_or(&[], Vec::as_slice))?;
            let synced = companion.draft.as_ref().map_or(Ok(()), |draft| draft.file.sync_all());
            synced.map_err(|error| cannot_write(&companion.name, &error))?;
            return self.commit().and_then(|()| companion.commit());
        }
        let finished = self.writer.finish().and_then(|()| self.draft.map_or(Ok(()), Draft::commit));
        finished.map_err(|error| cannot_write(&self.name, &error))
    }
}

/// Pipes, sockets and terminals are the files that have no position.
fn may_stall(mut file: &File) -> bool {
    file.stream_position().is_err()
}

/// Refuses to write to a file that is being read, since the reading would never end.
fn refuse_feedback(stream: io::Result<Handle>, inputs: &[Input], role: &str) -> io::Result<()> {
    let is_regular = |stream: &Handle| stream.as_file().metadata().is_ok_and(|file| file.is_file());
    let Some(stream) = stream.ok().filter(is_regular) else { return Ok(()) };
    match inputs.iter().find(|input| input.is_file(&stream)) {
        Some(input) => {
            Err(io::Error::other(format!("{}: this input is also {role}", input.name())))
        }
        None => Ok(()),
    }
}

fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to {name}: {}", message::cause(error)))
}
