//! Options that several commands share.

use crate::input::{Input, WarningLog};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use quadrille::engine::Engine;
use quadrille::pgn4::{Contents, Fen4Entry, Fen4FileError, Fen4Reader};
use quadrille::prelude::*;
use std::io::Read;
use std::path::Path;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ModeName {
    Teams,
    Ffa,
}

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// A FEN4, an alias (4PC, 4PCo, 4PCb, 4PCn, 4PCrg), or - for standard input [default: 4PC]
    #[arg(long, value_name = "TEXT")]
    pub(crate) fen: Option<String>,
    /// The rules [default: as stated after the FEN4, else ffa if the position shows it, else teams]
    #[arg(long, ignore_case = true)]
    pub(crate) mode: Option<ModeName>,
    /// Other rules than today's, as a RuleVariants tag lists them: 'EnPassant Prom=8'
    #[arg(long, value_name = "LIST")]
    rules: Option<String>,
}

impl PositionArgs {
    /// The one position that the options name.
    pub(crate) fn position(&self) -> Result<Position> {
        Ok(self.entry()?.position)
    }

    /// That position, with what the reader found out about it.
    pub(crate) fn entry(&self) -> Result<Fen4Entry> {
        match self.fen.as_deref().unwrap_or(Start::Modern.alias()) {
            "-" => {
                let input = Input::open(Path::new("-"))?;
                self.only_entry(&input.name, input.bytes)
            }
            text => self.only_entry("--fen", text.as_bytes()),
        }
    }

    pub(crate) fn only_entry(&self, name: &str, bytes: impl Read) -> Result<Fen4Entry> {
        let mut entries = self.entries(name, Fen4Reader::new(bytes))?;
        let first =
            entries.next().with_context(|| format!("{name} is empty: it holds no FEN4"))??;
        ensure!(entries.next().transpose()?.is_none(), "{name} holds more than one FEN4");
        Ok(first)
    }

    /// What a file holds. Games go without `--mode` and `--rules`.
    pub(crate) fn contents<R: Read>(&self, name: &str, bytes: R) -> Result<Contents<R>> {
        let contents = Contents::open(bytes);
        if let Contents::Games(_) = contents {
            ensure!(
                self.mode.is_none(),
                "{name} holds games, whose tags give the mode; leave out --mode"
            );
            ensure!(
                self.rules.is_none(),
                "{name} holds games, whose tags give the rules; leave out --rules"
            );
        }
        Ok(contents)
    }

    /// The positions of a file under the chosen rules, with their warnings noted.
    pub(crate) fn entries<R: Read>(
        &self,
        name: &str,
        reader: Fen4Reader<R>,
    ) -> Result<impl Iterator<Item = Result<Fen4Entry>>> {
        let mode = self.mode.map(|mode| match mode {
            ModeName::Teams => Mode::Teams,
            ModeName::Ffa => Mode::FreeForAll,
        });
        let reader = reader.with_choice(mode, self.rules.as_deref()).context("--rules")?;
        let mut log = WarningLog::new(name);
        Ok(reader.map(move |read: Result<Fen4Entry, Fen4FileError>| {
            let entry = read.map_err(|error| anyhow!("{name}, {error}"))?;
            entry.warnings.iter().for_each(|warning| log.note(warning));
            Ok(entry)
        }))
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct EngineArgs {
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
}

impl EngineArgs {
    pub(crate) fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash(self.hash).context("--hash")?;
        engine.set_threads(self.threads).context("--threads")?;
        Ok(engine)
    }
}
