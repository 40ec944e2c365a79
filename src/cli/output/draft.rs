//! The hidden file in which an output grows until it is complete.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::cli::{interrupt, message};

/// A draft takes the place of `target` if committed, and is deleted if dropped.
pub(super) struct Draft {
    pub file: File,
    pub target: PathBuf,
    path: TempPath,
    /// If not, moving the draft into place would take the target away from its owner.
    has_targets_owner: bool,
}

impl Draft {
    pub fn beside(target: PathBuf, existing: Option<&Metadata>) -> io::Result<Self> {
        interrupt::watch()?;
        let _whole = interrupt::hold_off();
        let (file, path) = tempfile::Builder::new()
            .prefix(".xsolve-")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
            .into_parts();
        interrupt::remove_on_interrupt(path.to_path_buf());
        let has_targets_owner = existing.is_none_or(|existing| take_owner(&file, existing));
        // A change of owner clears some bits of the mode, so the mode comes second.
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, target, path, has_targets_owner })
    }

    pub fn commit(self) -> io::Result<()> {
        // A full disk may show only now.
        self.file.sync_all()?;
        let _whole = interrupt::hold_off_to_the_end();
        if self.has_targets_owner {
            return self.path.persist(self.target).map_err(|failure| failure.error);
        }
        let Err(error) = copy_into(&self.path, &self.target) else { return Ok(()) };
        let kept = self.path.keep()?;
        let cause =
            format!("{}; the whole output is in {}", message::cause(&error), kept.display());
        Err(io::Error::new(error.kind(), cause))
    }
}

fn copy_into(source: &Path, target: &Path) -> io::Result<()> {
    let mut source = File::open(source)?;
    let mut target = File::options().write(true).truncate(true).open(target)?;
    io::copy(&mut source, &mut target)?;
    target.sync_all()
}

/// Gives `file` the owner and the group of `model`, and returns whether that was allowed.
#[cfg(unix)]
fn take_owner(file: &File, model: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    // Some file systems refuse even a change to the same owner.
    file.metadata().is_ok_and(|own| (own.uid(), own.gid()) == (model.uid(), model.gid()))
        || fchown(file, Some(model.uid()), Some(model.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> bool {
    true
}
