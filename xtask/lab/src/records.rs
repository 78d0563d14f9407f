//! The real games that the engine is checked on.

use anyhow::{Context, Result};
use quadrille_pgn4::{Reader, Record};
use std::fs::File;
use std::path::PathBuf;

pub(crate) fn read(files: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in files {
        let read = || anyhow::Ok(Reader::new(File::open(path)?).collect::<Result<Vec<_>, _>>()?);
        records.extend(read().with_context(|| path.display().to_string())?);
    }
    Ok(records)
}
