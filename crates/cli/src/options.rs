//! Options that several commands share.

use crate::fen4_file::{Fen4File, is_pgn4};
use crate::input::Input;
use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use quadrille::position::Fen4Error;
use quadrille::prelude::*;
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
    /// The rules [default: ffa if the position shows it, otherwise teams]
    #[arg(long, ignore_case = true)]
    pub(crate) mode: Option<ModeName>,
}

impl PositionArgs {
    /// The one position that the options name.
    pub(crate) fn position(&self) -> Result<Position> {
        match self.fen.as_deref().unwrap_or(Start::Modern.alias()) {
            "-" => {
                let mut file = Fen4File::new(Input::open(Path::new("-"))?);
                let first = file.next_position(self)?.context("standard input holds no FEN4")?;
                if file.next_position(self)?.is_some() {
                    bail!("standard input holds more than one FEN4");
                }
                Ok(first)
            }
            text => self.read(text).context("--fen"),
        }
    }

    /// Whether `input` holds games rather than positions. Games go without `--mode`.
    pub(crate) fn holds_games(&self, input: &mut Input) -> Result<bool> {
        let games = is_pgn4(&input.peek()?);
        if games && self.mode.is_some() {
            bail!("{} holds games, whose tags give the mode; leave out --mode", input.name);
        }
        Ok(games)
    }

    /// Reads FEN4 under the chosen mode.
    pub(crate) fn read(&self, text: &str) -> Result<Position, Fen4Error> {
        match self.mode {
            None => text.parse(),
            Some(ModeName::Teams) => Position::from_fen4(text, Rules::TEAMS),
            Some(ModeName::Ffa) => Position::from_fen4(text, Rules::FREE_FOR_ALL),
        }
    }
}
