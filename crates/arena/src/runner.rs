//! Playing a match's games side by side.

use crate::journal::Journal;
use crate::referee::Terms;
use crate::schedule::{Fixture, fixtures};
use crate::{Bot, Contest, Error, MAX_GAMES, Match, Played, Standings};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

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

impl<G: Contest> Match<G> {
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
