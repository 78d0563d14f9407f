//! Answers the page's requests, in the server or in the browser.

use crate::bots::Bots;
use crate::levels::{LEVELS, Level};
use crate::messages::{
    Clock, Decision, Document, Format, Hello, Opponent, Reply, Request, Result, check_turns,
};
use crate::search::HostClock;
use crate::{any_board, cross, files, work};
use quadrille_engine::Engine;
use quadrille_game::Game;
use quadrille_hypergames::Variant;
use quadrille_pgn4::Record;
use quadrille_position::Mode;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

type MakeEngine = dyn Fn(Mode) -> std::result::Result<Engine, String> + Send + Sync;

/// The page's back end: it reads files, applies the rules and runs the engines. Several threads may
/// use it at once.
pub struct Backend {
    make_engine: Box<MakeEngine>,
    /// The engine that searched last. Its hash table helps with the next position.
    last_engine: Mutex<Option<(Mode, Engine)>>,
    clock: HostClock,
    bots: Bots,
}

impl Backend {
    /// Makes a back end. `make_engine` returns a four-player engine for a mode, or a message that
    /// says why it cannot.
    pub fn new(
        make_engine: impl Fn(Mode) -> std::result::Result<Engine, String> + Send + Sync + 'static,
    ) -> Self {
        let make_engine = Box::new(make_engine);
        Self {
            make_engine,
            last_engine: Mutex::new(None),
            clock: HostClock(None),
            bots: Bots::default(),
        }
    }

    /// Makes searches read the time from `now`, which may count from any fixed moment. This is for
    /// WebAssembly, which has no system clock.
    #[must_use]
    pub fn with_clock(self, now: fn() -> Duration) -> Self {
        Self { clock: HostClock(Some(now)), ..self }
    }

    /// Offers `players` as opponents. The page can only choose among their names, and never learns or
    /// gives a command.
    #[cfg(feature = "server")]
    #[must_use]
    pub fn with_bots(self, players: Vec<quadrille_arena::Player>) -> Self {
        Self { bots: Bots::new(players), ..self }
    }

    /// Answers one request of the page, by calling `reply` with each line of the answer. A search
    /// ends soon after `stop` is set.
    pub fn answer(&self, message: &[u8], stop: &AtomicBool, mut reply: impl FnMut(String) + Send) {
        let mut send = |it: Reply| reply(it.to_json());
        let last =
            Request::read(message).and_then(|(it, file)| self.serve(it, file, stop, &mut send));
        send(last.unwrap_or_else(Reply::Fault));
    }

    /// Returns the last reply to `request`. A search passes its earlier replies to `send`.
    pub(crate) fn serve(
        &self,
        request: Request,
        file: &[u8],
        stop: &AtomicBool,
        send: &mut (dyn FnMut(Reply) + Send),
    ) -> Result<Reply> {
        use Format::{Pgn4, Saved};
        Ok(match request {
            Request::Hello => Reply::Hello(hello(self.bots.names())),
            Request::Open { name } => Reply::Opened(files::open(name, file)?),
            Request::Start { position, choices } => {
                Reply::State(work::start(&position, choices)?.into())
            }
            Request::Act { work, action, context } => {
                Reply::State(work::act(*work, action, context)?.into())
            }
            Request::Look { document, at } => Reply::Details(match document.format {
                Pgn4 => cross::look(&document.text, at)?,
                Saved => any_board::look(&document.text, at)?,
            }),
            Request::Picture { document, at, seat } => Reply::Picture(match document.format {
                Pgn4 => cross::picture(&document.text, at, seat)?,
                Saved => any_board::picture(&document.text, at)?,
            }),
            Request::Draft { position } => Reply::Draft(cross::draft(&position)?),
            Request::Retype { draft, text } => Reply::Draft(cross::retype(&draft, &text)?),
            Request::IsAmbiguous { position } => Reply::Ambiguous(cross::is_ambiguous(&position)?),
            Request::Validate { draft } => Reply::Validation(cross::validate(&draft)?),
            Request::Analyse { document, at } => {
                let progress = |analysis| send(Reply::Analysis(analysis));
                Reply::Analysis(match document.format {
                    Pgn4 => {
                        let game = &cross::game_at_node(document.text.parse()?, at)?;
                        self.search(game, |engine| cross::analyse(game, engine, stop, progress))?
                    }
                    Saved => any_board::analyse(&document.text, at, self.clock, stop, progress)?,
                })
            }
            Request::Think { document, opponent, seed, clock } => {
                Reply::Decision(self.think(&document, &opponent, seed, clock, stop)?)
            }
            Request::Review { document, done } => {
                let record: Record = document.text.parse()?;
                check_turns(record.turns().len())?;
                let engine = self.new_engine(record.game().position().mode())?;
                let progress = |judgement| send(Reply::Judgement(judgement));
                Reply::Summaries(cross::review(&record, done, engine, stop, progress))
            }
        })
    }

    fn think(
        &self,
        document: &Document,
        opponent: &Opponent,
        seed: u32,
        clock: Option<Clock>,
        stop: &AtomicBool,
    ) -> Result<Decision> {
        if document.format == Format::Saved {
            let game = &any_board::read(&document.text)?;
            return match opponent {
                Opponent::Level(level) => {
                    any_board::think(game, Level::numbered(*level)?, seed, self.clock, stop)
                }
                Opponent::Bot(name) => {
                    self.bots.think(name, game, |mv| any_board::play(game, mv), seed, clock, stop)
                }
            };
        }
        let record: Record = document.text.parse()?;
        let game = record.game();
        match (cross::walk(game, seed), opponent) {
            (Some(decision), _) => Ok(decision),
            (None, Opponent::Level(level)) => {
                let level = Level::numbered(*level)?;
                self.search(game, |engine| cross::think(game, engine, level, seed, clock, stop))?
            }
            (None, Opponent::Bot(name)) => {
                self.bots.think(name, game, cross::play, seed, clock, stop)
            }
        }
    }

    fn new_engine(&self, mode: Mode) -> Result<Engine> {
        let mut engine = (self.make_engine)(mode)?;
        engine.set_host(self.clock);
        engine.set_claims(true);
        Ok(engine)
    }

    fn search<T>(&self, game: &Game, run: impl FnOnce(&mut Engine) -> T) -> Result<T> {
        let mode = game.position().mode();
        let last_engine = || self.last_engine.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last_engine().take().filter(|(kept, _)| *kept == mode);
        let mut engine = kept.map_or_else(|| self.new_engine(mode), |(_, engine)| Ok(engine))?;
        let found = run(&mut engine);
        *last_engine() = Some((mode, engine));
        Ok(found)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backend").finish_non_exhaustive()
    }
}

fn hello(bots: Vec<String>) -> Hello {
    Hello {
        shapes: quadrille_picture::PIECE_SHAPES.into(),
        cross: cross::board(),
        starts: cross::starts(),
        games: Variant::built_in_files().map(|(name, file)| (name.into(), file.into())).collect(),
        levels: LEVELS.iter().map(|level| level.name.into()).collect(),
        bots,
        max_file_bytes: files::MAX_FILE_BYTES,
    }
}
