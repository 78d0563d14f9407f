//! A match's settings, and whether they fit together.

use crate::schedule::fixtures;
use crate::{Contest, Error, Format, Pace, Player, Sprt};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

/// The most games in a match.
pub const MAX_GAMES: usize = 10_000_000;
const MAX_PLAYERS: usize = 100;
const MAX_JOBS: usize = 1024;

/// A match between any number of players. A lone player plays itself.
///
/// The games come in *rounds*. A round has one opening, and a game for each way to move its players
/// round the board: two games where there are two sides, and four in free-for-all.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G> {
    pub(crate) start: G,
    pub(crate) players: Vec<Player>,
    pub(crate) format: Format,
    games: Option<usize>,
    pace: Pace,
    pub(crate) margin: Option<Duration>,
    pub(crate) max_plies: usize,
    pub(crate) openings: Option<Vec<G>>,
    pub(crate) opening_plies: usize,
    pub(crate) seed: u64,
    pub(crate) sprt: Option<Sprt>,
    jobs: Option<NonZeroUsize>,
    pub(crate) record: Option<PathBuf>,
}

impl<G: Contest> Match<G> {
    /// A round robin from `start`, whose rules are those of the match.
    pub fn new(start: G, players: Vec<Player>) -> Self {
        Self {
            start,
            players,
            format: Format::default(),
            games: None,
            pace: Pace::new(),
            margin: None,
            max_plies: 1000,
            openings: None,
            opening_plies: G::OPENING_PLIES,
            seed: 0,
            sprt: None,
            jobs: None,
            record: None,
        }
    }

    /// Sets who meets whom.
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets the number of games in all. The default is 100, or as many as an SPRT needs.
    pub fn with_games(self, games: usize) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Sets the limits of the players who have none [of their own](Player::set_pace).
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Sets how late a move may be. The default is nothing on a clock, and 1 s after a time for each
    /// move. With neither, this is the whole time that a move may take, and the default is 10 s and
    /// 1 s for each 10,000 nodes, or 60 s with only a depth.
    pub fn with_margin(self, margin: Duration) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Draws a game after this many plies. The default is 1,000.
    pub fn with_max_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// Starts each round from the next of `openings`, in place of random ones.
    pub fn with_openings(self, openings: Vec<G>) -> Self {
        Self { openings: Some(openings), ..self }
    }

    /// Sets the length of the random openings. The default is 4 plies for four players, and 6 for two.
    /// An opening that was played before gets more.
    pub fn with_opening_plies(self, opening_plies: usize) -> Self {
        Self { opening_plies, ..self }
    }

    /// Sets the seed of the openings, of walking kings, and of `random` and `greedy`. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends a match of two players as soon as `sprt` is decided.
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Plays this many games at once. The default gives each game a core, or as many cores as the
    /// largest `Threads` option asks for.
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Adds each game to this file as it ends: as PGN4, or for two players as PGN. The games of this
    /// match that the file has already are counted, and not played again.
    pub fn with_record(self, path: impl Into<PathBuf>) -> Self {
        Self { record: Some(path.into()), ..self }
    }

    /// The players, in the order in which results name them.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The number of games, unless it is left to an SPRT.
    pub fn games(&self) -> Option<usize> {
        self.games.or(self.sprt.is_none().then_some(100))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let count = self.players.len();
        Error::unless((1..=MAX_PLAYERS).contains(&count), || {
            format!("a match takes from 1 to {MAX_PLAYERS} players, not {count}")
        })?;
        Player::check_names(&self.players)?;
        Error::unless(self.sprt.is_none() || count == 2, || {
            format!("an SPRT compares two players, not {count}")
        })?;
        Error::unless(self.games.is_none_or(|games| (1..=MAX_GAMES).contains(&games)), || {
            format!("a match has from 1 to {MAX_GAMES} games")
        })?;
        Error::unless(self.jobs.is_none_or(|jobs| jobs.get() <= MAX_JOBS), || {
            format!("a match plays at most {MAX_JOBS} games at once")
        })?;
        let Some(openings) = &self.openings else {
            return Error::unless(self.start.outcome().is_none(), || {
                "the game is over at its start".into()
            });
        };
        for (number, opening) in (1..).zip(openings) {
            Error::unless(opening.options() == self.start.options(), || {
                format!("opening {number} has another mode or other rules than the match")
            })?;
            Error::unless(opening.outcome().is_none(), || {
                format!("opening {number} is a finished game")
            })?;
        }
        // Programs would play a repeated opening alike, and the ratings would seem surer than they are.
        let schedule = fixtures(self.format, count, self.start.sides());
        let possible = schedule.take_while(|it| it.round <= openings.len()).count();
        Error::unless(possible >= self.games().unwrap_or(1), || {
            format!(
                "the openings are enough for {possible} games; add some, or ask for fewer games"
            )
        })
    }

    pub(crate) fn pace_of(&self, player: &Player) -> Pace {
        player.pace.unwrap_or(self.pace)
    }

    pub(crate) fn jobs(&self) -> usize {
        let threads = self.players.iter().filter_map(|it| it.option("Threads")?.parse().ok()).max();
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or((cores / threads.map_or(1, NonZeroUsize::get)).max(1), NonZeroUsize::get)
    }

    /// All that must be the same when a match is resumed. Its length and its SPRT may change.
    pub(crate) fn identity(&self) -> String {
        let (options, file) = self.start.options();
        let rules = options.iter().map(|it| format!("{}={}\n", it.name, it.value));
        let players = self.players.iter().map(|it| it.identity(self.pace_of(it)));
        let (first, plies) = match self.openings.as_deref() {
            Some([first, ..]) => (first, "listed".into()),
            _ => (&self.start, self.opening_plies.to_string()),
        };
        let fen = first.fen_after(first.turns().len());
        let (is_gauntlet, file) = (self.format == Format::Gauntlet, file.unwrap_or_default());
        let rest = format!("{file}\n{fen}\n{plies} {} {} {is_gauntlet}", self.seed, self.max_plies);
        String::from_iter(rules.chain(players)) + &rest
    }
}
