//! Options that several commands share.

use crate::input::{Input, WarningLog};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quadrille::arena::Pace;
use quadrille::engine::Engine;
use quadrille::game::{Draws, notation::parse_action};
use quadrille::pgn4::{Contents, Fen4Entry, Fen4FileError, Fen4Reader};
use quadrille::prelude::*;
use quadrille::review::Reviewer;
use quadrille_search::Limits;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// The position: a FEN4, the name of a start (4PC, 4PCo, 4PCb, 4PCn, 4PCrg), or - for standard input [default: 4PC]
    #[arg(long, value_name = "TEXT")]
    pub(crate) fen: Option<String>,
    /// teams, or ffa for free-for-all [default: the mode written after the FEN4; else ffa if only that fits; else teams]
    #[arg(long)]
    mode: Option<Mode>,
    /// Rules to use in place of the standard ones, written as in a RuleVariants tag: 'EnPassant Prom=8'
    #[arg(long, value_name = "LIST")]
    rules: Option<String>,
}

impl PositionArgs {
    /// The one position that the options name.
    pub(crate) fn position(&self) -> Result<Position> {
        Ok(self.entry()?.position)
    }

    /// The one position that the options name, with its warnings and where its mode came from.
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

    /// Opens a file of games or positions. Games have their own rules, so `--mode` and `--rules`
    /// are refused for them.
    pub(crate) fn contents<R: Read>(&self, name: &str, bytes: R) -> Result<Contents<R>> {
        let contents = Contents::open(bytes);
        let given = self.mode.map(|_| "mode").or(self.rules.as_ref().map(|_| "rules"));
        if let (Contents::Games(_), Some(option)) = (&contents, given) {
            bail!("{name} holds games, whose tags give the {option}; leave out --{option}");
        }
        Ok(contents)
    }

    /// Reads the positions of a file under the chosen rules, and prints their warnings.
    pub(crate) fn entries<R: Read>(
        &self,
        name: &str,
        reader: Fen4Reader<R>,
    ) -> Result<impl Iterator<Item = Result<Fen4Entry>>> {
        let reader = reader.with_choice(self.mode, self.rules.as_deref()).context("--rules")?;
        let mut log = WarningLog::new(name);
        Ok(reader.map(move |read: Result<Fen4Entry, Fen4FileError>| {
            let entry = read.map_err(|error| anyhow!("{name}, {error}"))?;
            entry.warnings.iter().for_each(|warning| log.note(warning));
            Ok(entry)
        }))
    }
}

#[derive(clap::Args)]
pub(crate) struct MovesArg {
    /// Play these moves first, such as 'h2h3 b7c7'. R resigns, and T loses on time
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
}

impl MovesArg {
    /// The game after the moves, if the option is given. As in UCI, it goes on past a draw by rule.
    pub(crate) fn game(&self, start: &Position) -> Result<Option<Game>> {
        let Some(moves) = &self.moves else { return Ok(None) };
        let mut game = Game::new(start.clone()).with_draws(Draws::Claimed);
        play_each(moves, |word| Ok(game.act(parse_action(game.position(), word)?).map(drop)?))?;
        Ok(Some(game))
    }
}

/// Plays the words of `--moves`.
pub(crate) fn play_each(moves: &str, mut play: impl FnMut(&str) -> Result<()>) -> Result<()> {
    (1..).zip(moves.split_whitespace()).try_for_each(|(number, word)| {
        play(word).with_context(|| format!("--moves: move {number}, `{word:.40}`"))
    })
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct EngineArgs {
    /// Search on this many threads [default: all cores for a review of games, and else 1]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The size of the engine's hash table, in MiB
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
}

impl EngineArgs {
    pub(crate) fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash(self.hash).context("--hash")?;
        engine.set_threads(self.threads.unwrap_or(1)).context("--threads")?;
        Ok(engine)
    }

    pub(crate) fn reviewer(&self) -> Result<Reviewer> {
        let mut engine = self.engine()?;
        if self.threads.is_none() {
            engine.use_all_cores();
        }
        Ok(Reviewer::with_engine(engine))
    }
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Stop a search at this depth, in plies (single moves)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop a search after this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Stop a search after this many milliseconds [default, with no other limit: 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
}

impl LimitArgs {
    /// The limits that the options give, or `default` if they give none.
    pub(crate) fn or<M: PartialEq>(&self, default: Limits<M>) -> Limits<M> {
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(movetime) = self.movetime {
            limits = limits.time(Duration::from_millis(movetime));
        }
        if limits == Limits::new() { default } else { limits }
    }

    /// `pace` with the limits that the options give.
    pub(crate) fn added_to(&self, pace: Pace) -> Pace {
        let pace = self.nodes.into_iter().fold(pace, Pace::nodes);
        let pace = self.depth.into_iter().fold(pace, Pace::depth);
        self.movetime.map(Duration::from_millis).into_iter().fold(pace, Pace::movetime)
    }

    pub(crate) fn or_a_second<M: PartialEq>(&self) -> Limits<M> {
        self.or(Limits::new().time(Duration::from_secs(1)))
    }
}
