//! A file that appears whole or not at all.
//!
//! On Linux it has no name until it is complete, so even a killed process leaves nothing behind.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub(super) struct AtomicFile {
    pub file: File,
    /// The name that it has while it is written, where it needs one.
    draft: Option<TempPath>,
    path: PathBuf,
    replace: bool,
}

fn exists_error() -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, "the file exists; pass --force to replace it")
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl AtomicFile {
    pub fn create(path: &Path, replace: bool) -> io::Result<AtomicFile> {
        if !replace && path.symlink_metadata().is_ok() {
            return Err(exists_error());
        }
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("this is not a regular file, so it cannot be replaced"));
        }
        let (file, draft) = match system::create_nameless(folder(path)) {
            Some(file) => (file, None),
            None => {
                let (file, draft) = Builder::new()
                    .make_in(folder(path), |draft| File::create_new(draft))?
                    .into_parts();
                (file, Some(draft))
            }
        };
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(AtomicFile { file, draft, path: path.to_owned(), replace })
    }

    /// Claims room for `len` bytes, where the system can. That speeds up writing, and finds a full
    /// disk at once.
    pub fn reserve(&self, len: u64) -> io::Result<()> {
        system::reserve(&self.file, len)
    }

    /// Gives the file its name.
    pub fn publish(self) -> io::Result<()> {
        let name = |draft: &Path| system::link(&self.file, draft);
        let draft = self.draft.map_or_else(
            || Builder::new().make_in(folder(&self.path), name).map(|draft| draft.into_temp_path()),
            Ok,
        )?;
        let published = if self.replace {
            draft.persist(&self.path)
        } else {
            draft.persist_noclobber(&self.path)
        };
        published.map_err(|failure| {
            if failure.error.kind() == io::ErrorKind::AlreadyExists {
                exists_error()
            } else {
                failure.error
            }
        })
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, FallocateFlags, Mode, OFlags};

    use super::{File, Path, io};

    fn descriptor_path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    /// `None` where the file system cannot do it.
    pub fn create_nameless(folder: &Path) -> Option<File> {
        let file = rustix::fs::open(
            folder,
            OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC,
            Mode::from_raw_mode(0o666),
        );
        file.ok().map(File::from).filter(|file| Path::new(&descriptor_path(file)).exists())
    }

    pub fn reserve(file: &File, len: u64) -> io::Result<()> {
        match rustix::fs::fallocate(file, FallocateFlags::KEEP_SIZE, 0, len) {
            Err(error @ rustix::io::Errno::NOSPC) => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{File, Path, io};

    pub fn create_nameless(_: &Path) -> Option<File> {
        None
    }

    pub fn reserve(_: &File, _: u64) -> io::Result<()> {
        Ok(())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
