//! A player at the board.

use crate::contest::Gain;
use crate::pace::LONGEST;
use crate::player::Command;
use crate::program::Program;
use crate::{Contest, Error, NoMove, Pace, Player};
use quadrille_play::Clock;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How long a program may take to start or to get ready for a game, besides the margin.
const SETUP_TIME: Duration = Duration::from_secs(10);

/// The sums of what a program has reported of its searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub(crate) searches: u64,
    pub(crate) depths: u64,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    pub(crate) peak_memory: Option<u64>,
}

impl Effort {
    pub(crate) fn add(&mut self, other: Self) {
        self.searches += other.searches;
        self.depths = self.depths.saturating_add(other.depths);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time = self.time.saturating_add(other.time);
        self.peak_memory = self.peak_memory.max(other.peak_memory);
    }

    /// The mean depth of a search, in plies.
    pub fn mean_depth(&self) -> Option<f64> {
        (self.depths > 0).then(|| self.depths as f64 / self.searches as f64)
    }

    /// The speed of the searches. Programs report whole milliseconds, so it is `None` if a search took
    /// less than 5 on average.
    pub fn nodes_per_second(&self) -> Option<f64> {
        let is_measured = self.time.as_millis() >= 5 * u128::from(self.searches.max(1));
        is_measured.then(|| self.nodes as f64 / self.time.as_secs_f64())
    }

    /// The most memory that one process has held, in KiB. Only Linux tells.
    pub fn peak_memory(&self) -> Option<u64> {
        self.peak_memory
    }
}

/// A [`Player`] who has sat down to play one side, under one set of rules. Dropping it ends its
/// program, and on Unix all that the program has started.
///
/// ```
/// use quadrille_arena::{Bot, Pace, Player};
/// use quadrille_game::Game;
///
/// let (mut game, stop) = (Game::default(), false.into());
/// let mut bot = Bot::new(&Player::new("engine", "quadrille")?, None);
/// bot.new_game(&game, 0, &stop)?;
/// game.do_move(bot.choose(&game, Pace::new().depth(2), &[], &stop).unwrap());
/// # Ok::<(), quadrille_arena::Error>(())
/// ```
pub struct Bot<G: Contest> {
    player: Player,
    margin: Option<Duration>,
    state: State<G>,
    /// The start of its present game.
    start: Option<G>,
    rng: ChaCha8Rng,
    effort: Effort,
}

enum State<G: Contest> {
    /// It gives no move until its next game.
    Away(NoMove),
    Random,
    Greedy(Gain<G>),
    Program(Box<Program<G>>),
}

impl<G: Contest> Bot<G> {
    /// A bot that has not started yet. `margin` is as in [`Match::with_margin`](crate::Match::with_margin).
    pub fn new(player: &Player, margin: Option<Duration>) -> Self {
        Self {
            player: player.clone(),
            margin: margin.map(|margin| margin.min(LONGEST)),
            state: State::Away(NoMove::Stopped),
            start: None,
            rng: ChaCha8Rng::seed_from_u64(0),
            effort: Effort::default(),
        }
    }

    /// Whether it can be asked for a move in `game` without a [`new_game`](Self::new_game): it has
    /// begun a game under the same rules, and has not failed since.
    pub fn is_ready_for(&self, game: &G) -> bool {
        !matches!(self.state, State::Away(_))
            && self.start.as_ref().is_some_and(|start| start.options() == game.options())
    }

    /// Gets ready for `game`. A program is started unless it runs already under the same rules. If it
    /// fails, [`choose`](Self::choose) gives that fault. `seed` is for the moves of `random` and
    /// `greedy`.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, or refuses an option or the game.
    pub fn new_game(&mut self, game: &G, seed: u64, stop: &AtomicBool) -> Result<(), Error> {
        (self.rng, self.effort) = (ChaCha8Rng::seed_from_u64(seed), Effort::default());
        let time = self.may_hang().then(|| SETUP_TIME + self.margin.unwrap_or_default());
        if !self.is_ready_for(game) {
            self.state = State::Away(NoMove::Stopped);
        }
        self.start = Some(game.clone());
        // A program may have failed since its last move, and that must not cost it the next game too.
        if let State::Program(program) = &mut self.state
            && let Err(no_move) = program.new_game(time, stop)
        {
            self.state = State::Away(no_move);
        }
        if let State::Away(_) = self.state {
            self.state = match self.player.command {
                Command::Random => State::Random,
                Command::Greedy => State::Greedy(game.gain()),
                _ => Program::start(&self.player, game, time, stop)?
                    .and_then(|mut it| it.new_game(time, stop).map(|()| Box::new(it)))
                    .map_or_else(State::Away, State::Program),
            };
        }
        Ok(())
    }

    /// The engine in this process is trusted, so that a busy machine cannot change its results.
    fn may_hang(&self) -> bool {
        self.player.command != Command::Quadrille
    }

    /// A legal move in `game`, which must not be over. If `pace` has a clock, `clocks` has every
    /// seat's.
    ///
    /// # Errors
    ///
    /// If the bot resigns or is at fault, or `stop` is set. After the last two, its program is killed.
    pub fn choose(
        &mut self,
        game: &G,
        pace: Pace,
        clocks: &[Clock],
        stop: &AtomicBool,
    ) -> Result<G::Move, NoMove> {
        let patience = pace.patience(self.margin).filter(|_| self.may_hang());
        let choice = match &mut self.state {
            State::Away(no_move) => Err(no_move.clone()),
            State::Random => Ok(random_move(game, &mut self.rng)),
            State::Greedy(gain) => {
                let (mut moves, mut game) = (game.legal_moves().to_vec(), game.clone());
                moves.shuffle(&mut self.rng);
                Ok(moves
                    .into_iter()
                    .max_by_key(|&mv| gain(&mut game, mv))
                    .expect("there is a move"))
            }
            State::Program(program) => {
                let letter = |seat: &&str| char::from(seat.as_bytes()[0].to_ascii_lowercase());
                let mut go = String::new();
                pace.write_go(G::SEATS.iter().map(letter).zip(clocks.iter().copied()), &mut go);
                let clock = pace.clock.and(clocks.get(game.turn()));
                let left = clock.map(|it| it.remaining() + self.margin.unwrap_or_default());
                let time = left.into_iter().chain(patience).min();
                program.search(game, &go, time, stop, &mut self.effort)
            }
        };
        if let Err(no_move @ (NoMove::Fault(_) | NoMove::Stopped)) = &choice {
            self.state = State::Away(no_move.clone());
        }
        choice
    }

    /// Its searches in the present game.
    pub fn effort(&self) -> Effort {
        let State::Program(program) = &self.state else { return self.effort };
        Effort { peak_memory: program.peak_memory(), ..self.effort }
    }
}

/// Any legal move of a game that is not over.
pub(crate) fn random_move<G: Contest>(game: &G, rng: &mut ChaCha8Rng) -> G::Move {
    *game.legal_moves().choose(rng).expect("there is a move")
}

impl<G: Contest> Drop for Bot<G> {
    fn drop(&mut self) {
        if let State::Program(program) = std::mem::replace(&mut self.state, State::Random) {
            program.quit();
        }
    }
}

impl<G: Contest> fmt::Debug for Bot<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot").field("player", &self.player).finish_non_exhaustive()
    }
}
