//! Files and standard input.

use crate::games::counted;
use crate::note;
use anyhow::{Context, Result, ensure};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A file or standard input.
pub(crate) struct Input {
    pub(crate) bytes: Box<dyn Read>,
    /// For messages.
    pub(crate) name: String,
}

impl Input {
    /// `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { bytes: Box::new(io::stdin()), name: "standard input".into() });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { bytes: Box::new(file), name })
    }
}

/// Notes the first warnings of one file, and in the end how many more it had.
pub(crate) struct WarningLog {
    name: String,
    count: usize,
}

impl WarningLog {
    const MOST: usize = 1000;

    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.into(), count: 0 }
    }

    pub(crate) fn note(&mut self, warning: impl Display) {
        self.count += 1;
        if self.count <= Self::MOST {
            note(format_args!("warning: {}, {warning}", self.name));
        }
    }
}

impl Drop for WarningLog {
    fn drop(&mut self) {
        if let more @ 1.. = self.count.saturating_sub(Self::MOST) {
            note(format_args!(
                "warning: {}: {} left out",
                self.name,
                counted(more, "more warning")
            ));
        }
    }
}

/// Calls `write` with each sound item and the number of those before it, and notes each broken one.
/// Fails at the end if there was one, or if there was nothing at all.
pub(crate) fn past_errors<T>(
    name: &str,
    items: impl Iterator<Item = Result<T>>,
    mut write: impl FnMut(T, usize) -> Result<()>,
) -> Result<()> {
    let (mut items, mut sound, mut broken) = (items.peekable(), 0, 0);
    while let Some(item) = items.next() {
        match item {
            Ok(item) => {
                write(item, sound)?;
                sound += 1;
            }
            Err(error) if broken == 0 && items.peek().is_none() => return Err(error),
            Err(error) => {
                note(format_args!("error: {error:#}"));
                broken += 1;
            }
        }
    }
    ensure!(sound + broken > 0, "{name} is empty: it holds no FEN4 or PGN4");
    ensure!(broken == 0, "{name}: {broken} of {} could not be read", sound + broken);
    Ok(())
}
