//! What the name of an output stands for.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{self, Path, PathBuf};

use same_file::Handle;

pub(super) enum Destination {
    /// A device, a pipe, or a file that the caller has opened. It is written as the answers come.
    Stream(File),
    /// A file to make or replace. `path` is where any symbolic links lead, so those stay.
    File { path: PathBuf, existing: Option<Metadata> },
}

impl Destination {
    pub fn of(name: &Path) -> io::Result<Self> {
        // This finds a loop of links, so that following them comes to an end.
        let existing = match fs::metadata(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        // The links are followed one by one, since the last may name a file that is not there yet.
        let mut path = path::absolute(name)?;
        while let (Some(folder), Some(last)) = (path.parent(), path.file_name()) {
            let folder = fs::canonicalize(folder)?;
            #[cfg(unix)]
            if let Some(file) = descriptor(&folder, last) {
                return file.map(Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => break,
            }
        }
        if let Some(metadata) = &existing {
            // Opening it finds a folder or a read-only file before any work is done.
            let file = File::options().append(true).open(&path)?;
            if !metadata.is_file() {
                return Ok(Self::Stream(file));
            }
            let own = Handle::from_file(file)?;
            let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
            if let Some(stream) = standard.find(|stream| *stream == own) {
                return stream.as_file().try_clone().map(Self::Stream);
            }
        }
        Ok(Self::File { path, existing })
    }
}

/// The open file that `name` stands for, if `folder` lists the descriptors of a process.
#[cfg(unix)]
fn descriptor(folder: &Path, name: &std::ffi::OsStr) -> Option<io::Result<File>> {
    use filedescriptor::FileDescriptor;

    let number: std::os::fd::RawFd = name.to_str()?.parse().ok()?;
    let own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    if own.into_iter().flat_map(fs::canonicalize).any(|own| own == folder) {
        // A duplicate shares the caller's place in the file, so the next writer goes on after us.
        let duplicate = FileDescriptor::dup(&number).and_then(|duplicate| duplicate.as_file());
        return Some(duplicate.map_err(|_| io::Error::other("that descriptor is not open")));
    }
    (folder.starts_with("/proc") && folder.ends_with("fd"))
        .then(|| File::options().append(true).open(folder.join(name)))
}
