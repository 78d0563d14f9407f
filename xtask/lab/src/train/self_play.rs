//! Self-play, logged as one JSON object for each game.

use crate::random::Dice;
use crate::self_play::{self, Searched};
use anyhow::{Result, ensure};
use quadrille_engine::{Engine, Network, Prospects};
use quadrille_game::{Action, Game};
use quadrille_play::{Halt, Referee};
use quadrille_position::PieceKind::{Bishop, King, Knight};
use quadrille_position::{Mode, Position, Rules};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

const VERSION: u32 = 1;
/// The number of games that are written at a time.
const CHUNK: usize = 100;
/// A player in free-for-all resigns in one turn of 500, so that the network sees walking kings.
const RESIGNATION_ODDS: usize = 500;

#[derive(Serialize, Deserialize)]
pub(super) struct Log {
    version: u32,
    start: Position,
    pub(super) plies: Vec<Ply>,
    /// In free-for-all, the search's forecast at each ply that was searched, in [`UNITS`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) forecasts: Vec<Option<[[u16; 4]; 3]>>,
}

/// One turn: the action, whether it was random, the mover's expected score times 10,000, and whether
/// the position was quiet. Only Teams is labelled from the last two.
#[derive(Serialize, Deserialize)]
pub(super) struct Ply(pub(super) Action, pub(super) bool, pub(super) u16, pub(super) bool);

impl Log {
    pub(super) fn start(&self, mode: Mode) -> Result<Game> {
        ensure!(self.version == VERSION, "the game has version {}, not {VERSION}", self.version);
        ensure!(self.start.mode() == mode, "the game is of the other mode");
        Ok(Game::new(self.start.clone()))
    }
}

enum Stop {
    Resigns,
    KnownEnding,
}

pub(super) struct Plan<'a> {
    pub(super) mode: Mode,
    /// The network that plays. `None` is the classical evaluation.
    pub(super) network: Option<&'a Network>,
    pub(super) nodes: u64,
}

impl Plan<'_> {
    /// Adds games to the file at `path` until it holds `games`.
    pub(super) fn play(&self, round: u64, games: u64, path: &Path) -> Result<()> {
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        let played = keep_whole_lines(&file)?;
        // These seeds lie far above those of the matches' openings, so no match was trained on.
        let seeds: Vec<_> = (played..games).map(|number| round << 32 | number).collect();
        for (index, seeds) in seeds.chunks(CHUNK).enumerate() {
            let lines = seeds.par_iter().map_init(
                || self.engine(),
                |engine, &seed| Ok(serde_json::to_string(&self.game(engine, seed))? + "\n"),
            );
            file.write_all(lines.collect::<Result<String>>()?.as_bytes())?;
            let done = played + (index * CHUNK + seeds.len()) as u64;
            let end = if done < games { '\r' } else { '\n' };
            eprint!("Round {round}: {done} of {games} games{end}");
        }
        Ok(())
    }

    fn engine(&self) -> Engine {
        let mut engine = self_play::with_small_hash(Engine::new());
        match self.network {
            Some(network) => engine.set_network(network),
            None => engine.use_networks(false),
        }
        engine
    }

    fn game(&self, engine: &mut Engine, seed: u64) -> Log {
        engine.clear();
        let mut dice = Dice::new(seed);
        let start = self_play::random_start(&mut dice, 5);
        // The search meets hanging pieces and stray kings all the time, so some moves are random.
        let (rules, max_plies, random_odds) = match self.mode {
            Mode::Teams => (Rules::TEAMS, 300, 32),
            Mode::FreeForAll => {
                (Rules::FREE_FOR_ALL.with_walking_kings(dice.below(4) > 0), 700, 48)
            }
        };
        let (mut game, mut plies) = (Game::new(Position::start(start, rules)), Vec::new());
        let mut forecasts = Vec::new();
        let mut choose = |game: &Game, _: &_| {
            let position = game.position();
            if is_a_known_ending(position) {
                return Err(Stop::KnownEnding);
            }
            let any = dice.any_move(game);
            let random = dice.below(if plies.len() < 8 { 3 } else { random_odds }) == 0;
            if !position.live().contains(position.turn()) {
                plies.push(Ply(Action::Move(any), false, 0, false));
                return Ok(any);
            }
            if self.mode == Mode::FreeForAll && dice.below(RESIGNATION_ODDS) == 0 {
                plies.push(Ply(Action::Resign, true, 0, false));
                return Err(Stop::Resigns);
            }
            let Searched { best, expected, is_quiet, prospects } =
                self_play::search(engine, game, self.nodes);
            if let Some(prospects) = prospects {
                forecasts.resize(plies.len(), None);
                forecasts.push(Some(rounded(&prospects)));
            }
            let mv = if random { any } else { best };
            plies.push(Ply(Action::Move(mv), random, (1e4 * expected).round() as u16, is_quiet));
            Ok(mv)
        };
        let mut referee = Referee::new().with_max_plies(max_plies);
        while let Err(Halt::NoMove(Stop::Resigns)) = referee.play(&mut game, &mut choose) {
            game.resign().expect("a live player is to move");
        }
        Log { version: VERSION, start: game.start().clone(), plies, forecasts }
    }
}

/// What a [`Log`] multiplies places, chances of first and points by.
pub(super) const UNITS: [f32; 3] = [1e3, 1e4, 1e1];

fn rounded(prospects: &Prospects) -> [[u16; 4]; 3] {
    let parts = [prospects.places(), prospects.first(), prospects.points()];
    [0, 1, 2].map(|part| parts[part].into_array().map(|it| (it * UNITS[part]).round() as u16))
}

/// Removes a last line that an interrupted run left unfinished, and counts the whole lines.
fn keep_whole_lines(file: &File) -> Result<u64> {
    let (mut reader, mut line, mut lines, mut bytes) = (BufReader::new(file), Vec::new(), 0, 0);
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        (lines, bytes) = (lines + 1, bytes + line.len() as u64);
        line.clear();
    }
    file.set_len(bytes)?;
    Ok(lines)
}

/// Whether two players are left, and one has a bare king against mating material. The engine does not
/// use its network there, and would play such an ending badly with so few nodes.
fn is_a_known_ending(position: &Position) -> bool {
    let (live, kings) = (position.live(), position.by_kind(King));
    let minors = position.by_kind(Knight) | position.by_kind(Bishop);
    live.len() == 2
        && live.iter().any(|player| position.by_color(player).len() == 1)
        && live.iter().any(|player| !(position.by_color(player) - kings - minors).is_empty())
}
