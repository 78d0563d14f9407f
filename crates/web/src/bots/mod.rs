//! The programs that the server's command line offers as opponents.

use crate::levels::MOVE_TIME;
use crate::messages::{Clock, Decision, Edit, Result};
use quadrille_arena::{Bot, Contest, FaultKind, NoMove, Pace, Player};
use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// A player's `Bot`, for a game on any board, while it waits for its next turn. One program serves
/// all of a player's seats, since it is told the whole game at each turn.
type Idle = Mutex<Option<Box<dyn Any + Send>>>;

#[derive(Default)]
pub(crate) struct Bots(Vec<(Player, Idle)>);

impl Bots {
    pub(crate) fn new(players: Vec<Player>) -> Self {
        Self(players.into_iter().map(|player| (player, Mutex::default())).collect())
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0.iter().map(|(player, _)| player.name().into()).collect()
    }

    /// Asks the bot `name` for its turn. A bot whose clock runs out loses. Any other fault is an error,
    /// so that the person can see its cause, and the next request starts the program again.
    pub(crate) fn think<G: Contest>(
        &self,
        name: &str,
        game: &G,
        play: impl Fn(G::Move) -> Edit,
        seed: u32,
        clock: Option<Clock>,
        stop: &AtomicBool,
    ) -> Result<Decision> {
        let unknown = || format!("start `quadrille serve` with --engine {name}=COMMAND to play it");
        let (player, idle) = self.0.iter().find(|it| it.0.name() == name).ok_or_else(unknown)?;
        if game.outcome().is_some() {
            return Err("the game is over".into());
        }
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().take().and_then(|it| it.downcast::<Bot<G>>().ok());
        let mut bot = kept.unwrap_or_else(|| Box::new(Bot::new(player, None)));
        if !bot.is_ready_for(game) {
            bot.new_game(game, seed.into(), stop)?;
        }

        // The page sends only the mover's clock.
        let clocks = Vec::from_iter(clock.into_iter().flat_map(|it| vec![it.into(); game.seats()]));
        let timed = |it: &quadrille_play::Clock| Pace::new().clock(it.remaining(), it.increment());
        let pace = clocks.first().map_or(Pace::new().movetime(MOVE_TIME), timed);
        let started = Instant::now();
        let choice = bot.choose(game, pace, &clocks, stop);
        let time = started.elapsed().as_millis() as u32;
        *idle() = Some(bot);
        let edit = match choice {
            Ok(mv) => play(mv),
            Err(NoMove::Resigns) => Edit::Resign { seed, clock: None },
            Err(NoMove::Fault(fault))
                if fault.kind() == FaultKind::Timeout
                    && clock.is_some_and(|it| time >= it.left) =>
            {
                Edit::Flag { seed }
            }
            Err(NoMove::Fault(fault)) => return Err(format!("{name} {fault}").into()),
            Err(NoMove::Stopped) => return Err("the search was stopped".into()),
        };
        Ok(Decision { edit, time })
    }
}
