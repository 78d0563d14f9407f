//! Files that the program writes.

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` in one step, so that a kill or a full disk leaves it as it was.
pub(crate) fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let mut file = draft(path)?;
        file.write_all(contents.as_ref())?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    // A link is followed, or the new file would take the link's own place.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    AtomicWriteFile::open(path)
}
