//! An engine and its board, behind an interface that names the types of neither.

use crate::go::{Go, Settings};
use crate::options::{SetOption, invalid};
use crate::position::Position;
use crate::search::{Signals, search};
use crate::worker::{Job, lock};
use crate::{Board, Engine, Memory};
use quadrille_play::Play;
use std::fmt;
use std::sync::{Arc, Mutex, Weak};

/// An engine and the games that it plays, ready for [`serve`](crate::serve).
pub struct Service(pub(crate) Box<dyn AnyService>);

impl Service {
    /// A service that starts with the present game of `board`.
    pub fn new<E: Engine>(board: E::Board, engine: E) -> Self {
        Self(Box::new(Typed { position: Position::new(board), engine: Arc::new(engine.into()) }))
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Service").field(&self.0.variants()).finish()
    }
}

/// What a service has done with a `setoption` command.
pub(crate) enum Taken {
    Unknown,
    Done,
    /// The option is the engine's, and so must wait for the searches before it.
    Queued(Job),
}

/// The methods that give an `Option` give `None` while there is no valid position.
pub(crate) trait AnyService {
    fn memory(&self) -> Arc<Mutex<dyn Memory>>;
    fn variants(&self) -> Vec<&'static str>;
    fn set_variant(&mut self, name: &'static str) -> Result<(), String>;
    fn declarations(&self) -> Vec<String>;
    fn set_option(&mut self, command: &SetOption) -> Result<Taken, String>;
    fn set_position(&mut self, words: &[&str]) -> Result<(), String>;
    fn legal_moves(&self) -> Option<Vec<String>>;
    fn diagram(&self) -> Option<String>;
    fn perft(&self, depth: u32) -> Option<Job>;
    fn go(&self, words: &[&str], settings: &Settings) -> Option<(Job, Weak<Signals>)>;
}

struct Typed<E: Engine> {
    position: Position<E::Board>,
    engine: Arc<Mutex<E>>,
}

impl<E: Engine> AnyService for Typed<E> {
    fn memory(&self) -> Arc<Mutex<dyn Memory>> {
        self.engine.clone()
    }

    fn variants(&self) -> Vec<&'static str> {
        self.position.board.variants()
    }

    fn set_variant(&mut self, name: &'static str) -> Result<(), String> {
        self.position.board.set_variant(name).map(|()| self.position.reset())
    }

    fn declarations(&self) -> Vec<String> {
        let of_board = E::Board::options().into_iter().map(|it| it.to_string());
        of_board.chain(E::options().iter().map(ToString::to_string)).collect()
    }

    fn set_option(&mut self, command: &SetOption) -> Result<Taken, String> {
        if let Some(change) = command.of(&E::Board::options())? {
            change(&mut self.position.board).map_err(invalid)?;
            return self.position.read_again().map(|()| Taken::Done);
        }
        let Some(change) = command.of(&E::options())? else { return Ok(Taken::Unknown) };
        let engine = self.engine.clone();
        Ok(Taken::Queued(Box::new(move |worker| {
            change(&mut lock(&engine)).unwrap_or_else(|cause| worker.output.note(invalid(cause)));
        })))
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), String> {
        self.position.set(words)
    }

    fn legal_moves(&self) -> Option<Vec<String>> {
        let game = self.position.game.as_deref()?;
        let text = |&mv: &_| E::Board::move_text(game, mv);
        let mut moves = Vec::from_iter(game.legal_moves().iter().map(text));
        moves.sort();
        Some(moves)
    }

    fn diagram(&self) -> Option<String> {
        let game = self.position.game.as_deref()?;
        let (diagram, fen) = E::Board::diagram_and_fen(game);
        Some(format!("{}\n\nFen: {fen}\nKey: {:016X}", diagram.trim_end(), game.key()))
    }

    fn perft(&self, depth: u32) -> Option<Job> {
        let game = self.position.game.clone()?;
        Some(Box::new(move |worker| {
            let mut report = |mv, count| {
                worker.output.say(format_args!("{}: {count}", E::Board::move_text(&game, mv)));
            };
            match E::Board::perft(&game, depth, &mut report) {
                Ok(total) => worker.output.say(format_args!("\nNodes searched: {total}")),
                Err(cause) => worker.output.note(format_args!("Invalid command: {cause}")),
            }
        }))
    }

    fn go(&self, words: &[&str], settings: &Settings) -> Option<(Job, Weak<Signals>)> {
        let (game, engine) = (self.position.game.clone()?, self.engine.clone());
        let (legal, read) = (game.legal_moves(), |word: &str| E::Board::read_move(&game, word));
        let go = Go::parse(words, E::Board::clock_letters(&game), |word| {
            read(word).filter(|mv| legal.contains(mv))
        });
        let go = go.under(settings, &legal, game.key());
        let signals = Arc::new(Signals::new(&go));
        let handle = Arc::downgrade(&signals);
        let job: Job = Box::new(move |worker| {
            let answer = search(&mut *lock(&engine), &game, &go, &signals, worker.output);
            // Once the answer is out, the next command must find the search over and the game free.
            drop((game, signals));
            worker.output.say(answer);
        });
        Some((job, handle))
    }
}
