//! A match: its settings, and playing its games side by side.

use crate::journal::Journal;
use crate::referee::Terms;
use crate::schedule::{Fixture, fixtures};
use crate::{Bot, Contest, Error, Format, Pace, Played, Player, Sprt, Standings};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// The most games in a match.
pub const MAX_GAMES: usize = 10_000_000;
const MAX_PLAYERS: usize = 100;
const MAX_JOBS: usize = 1024;
/// The most bots that one thread keeps running between its games.
const IDLE_BOTS: usize = 8;

/// What [`Match::run`] tells of.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, G> {
    /// The match begins. The standings hold the games that were in its file already.
    Started,
    /// A game has ended, and is in the standings and in the file.
    Played(&'a Played<G>),
}

/// A match between any number of players. A lone player plays itself.
///
/// The games come in *rounds*. A round has one opening, and a game for each way to move its players
/// round the board: two games where there are two sides, and four in free-for-all.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G> {
    start: G,
    players: Vec<Player>,
    format: Format,
    games: Option<usize>,
    pace: Pace,
    margin: Option<Duration>,
    max_plies: usize,
    openings: Option<Vec<G>>,
    opening_plies: usize,
    seed: u64,
    sprt: Option<Sprt>,
    jobs: Option<NonZeroUsize>,
    record: Option<PathBuf>,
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

    /// Plays the match, and calls `observe` at its start and after each game.
    ///
    /// # Errors
    ///
    /// If the settings do not fit together, a program cannot be started or refuses an option, or the
    /// file cannot be used. No program is left running.
    pub fn run(&self, mut observe: impl FnMut(Event<G>, &Standings)) -> Result<Standings, Error> {
        self.try_run(|event, standings| {
            observe(event, standings);
            Ok(())
        })
    }

    /// Plays the match as [`run`](Self::run) does, but stops at once if `observe` fails.
    ///
    /// # Errors
    ///
    /// Those of `run`, and that of `observe`.
    pub fn try_run<E: From<Error>>(
        &self,
        mut observe: impl FnMut(Event<G>, &Standings) -> Result<(), E>,
    ) -> Result<Standings, E> {
        self.check()?;
        let (sides, stop) = (self.start.sides(), AtomicBool::new(false));
        let open = |path: &PathBuf| Journal::open::<G>(path, &self.identity(), sides);
        let (mut journal, saved) = self.record.as_ref().map(open).transpose()?.unzip();
        let saved = saved.unwrap_or_else(BTreeMap::new);
        let mut standings = Standings::new(self.players.len(), sides, self.sprt);
        for fixture in self.fixtures().take(saved.last_key_value().map_or(0, |last| *last.0)) {
            saved
                .get(&fixture.number)
                .inspect(|it| standings.add(&fixture, &it.places, &it.faults, &[]));
        }
        observe(Event::Started, &standings)?;
        let left = self.games().unwrap_or(MAX_GAMES) - standings.games();
        if left == 0 || standings.is_decided() {
            return Ok(standings);
        }
        // A wrong command should stop the match before its file has a game, and not rounds later.
        for player in self.players.iter().skip(sides) {
            Bot::new(player, self.margin).new_game(&self.start, 0, &stop)?;
        }

        let paces = self.players.iter().map(|player| self.pace_of(player)).collect();
        let terms = Terms { paces, margin: self.margin, max_plies: self.max_plies, stop: &stop };
        let is_decided = AtomicBool::new(false);
        let games =
            self.with_their_openings(self.fixtures().filter(|it| !saved.contains_key(&it.number)));
        let games = Mutex::new(games.take_while(|_| !is_decided.load(Relaxed)));
        let next = || games.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(self.jobs());
            let _stops_on_leaving = StopOnDrop(&stop);
            for _ in 0..self.jobs().min(left) {
                let (sender, terms, mut idle) = (sender.clone(), &terms, VecDeque::new());
                let play = move || self.play(next()?, terms, &mut idle).transpose();
                thread::Builder::new()
                    .spawn_scoped(scope, move || {
                        std::iter::from_fn(play).all(|it| sender.send(it).is_ok())
                    })
                    .map_err(|error| Error::Setting(format!("cannot start a thread: {error}")))?;
            }
            drop(sender);
            for played in results {
                let played = played?;
                journal.as_mut().map_or(Ok(()), |it| it.add(&played, &self.players))?;
                standings.add(
                    &played.fixture,
                    &played.places,
                    &played.fault_kinds(),
                    &played.efforts,
                );
                is_decided.store(standings.is_decided(), Relaxed);
                observe(Event::Played(&played), &standings)?;
            }
            Ok(standings)
        })
    }

    fn check(&self) -> Result<(), Error> {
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

    fn pace_of(&self, player: &Player) -> Pace {
        player.pace.unwrap_or(self.pace)
    }

    fn jobs(&self) -> usize {
        let threads = self.players.iter().filter_map(|it| it.option("Threads")?.parse().ok()).max();
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or((cores / threads.map_or(1, NonZeroUsize::get)).max(1), NonZeroUsize::get)
    }

    /// All that must be the same when a match is resumed. Its length and its SPRT may change.
    fn identity(&self) -> String {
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

    fn fixtures(&self) -> impl Iterator<Item = Fixture> + use<G> {
        let rounds = self.openings.as_ref().map_or(usize::MAX, Vec::len);
        fixtures(self.format, self.players.len(), self.start.sides())
            .take(self.games().unwrap_or(MAX_GAMES))
            .take_while(move |it| it.round <= rounds)
    }

    fn with_their_openings(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
    ) -> impl Iterator<Item = (Fixture, G)> + Send {
        let mut openings: Box<dyn Iterator<Item = G> + Send> = match &self.openings {
            Some(openings) => Box::new(openings.iter().cloned()),
            None => {
                Box::new(self.start.openings(self.opening_plies.min(self.max_plies), self.seed))
            }
        };
        let (mut round, mut opening) = (0, None);
        fixtures.map_while(move |fixture| {
            if fixture.round > round {
                opening = openings.nth(fixture.round - round - 1);
                round = fixture.round;
            }
            Some((fixture, opening.clone()?))
        })
    }

    /// Plays one game with this thread's `idle` bots, or with new ones. `None` if the match is stopped.
    fn play(
        &self,
        (fixture, game): (Fixture, G),
        terms: &Terms,
        idle: &mut VecDeque<(usize, Bot<G>)>,
    ) -> Result<Option<Played<G>>, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(fixture.number as u64);
        let (players, mut bots) = (fixture.players.clone(), Vec::new());
        for &player in &players {
            let kept =
                idle.iter().position(|it| it.0 == player).and_then(|index| idle.remove(index));
            let mut bot =
                kept.map_or_else(|| Bot::new(&self.players[player], self.margin), |it| it.1);
            bot.new_game(&game, rng.next_u64(), terms.stop)?;
            bots.push(bot);
        }
        let played = terms.play(fixture, game, &mut bots, &mut rng);
        idle.extend(players.into_iter().zip(bots));
        idle.drain(..idle.len().saturating_sub(IDLE_BOTS));
        Ok(played)
    }
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
