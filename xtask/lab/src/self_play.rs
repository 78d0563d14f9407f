//! What the self-play of `tune` and of `train` have in common.

use crate::random::Dice;
use quadrille_engine::tuning::untempered;
use quadrille_engine::{Engine, Limits, Prospects};
use quadrille_game::Game;
use quadrille_position::{Move, Start};

/// Gives `engine` a hash table of 1 MB, which is quick to clear before each short game.
pub(crate) fn with_small_hash(mut engine: Engine) -> Engine {
    engine.set_hash(1).expect("a megabyte can be allocated");
    engine
}

/// The Modern start, but in one game of `odds` any start, so that every start is learnt.
pub(crate) fn random_start(dice: &mut Dice, odds: usize) -> Start {
    let any = dice.pick(Start::ALL);
    if dice.below(odds) == 0 { any } else { Start::Modern }
}

/// What a search says of a position.
pub(crate) struct Searched {
    pub(crate) best: Move,
    /// The mover's expected score, from 0 for a loss to 1 for a win.
    pub(crate) expected: f64,
    /// The mover is not in check, and the best move neither captures nor promotes.
    pub(crate) is_quiet: bool,
    pub(crate) prospects: Option<Prospects>,
}

/// Searches a game that is not over.
pub(crate) fn search(engine: &mut Engine, game: &Game, nodes: u64) -> Searched {
    let (report, position) = (engine.search(game, &Limits::new().nodes(nodes)), game.position());
    let (best, score) = report.best_move().zip(report.score()).expect("the game is not over");
    let is_quiet = !position.in_check() && !position.is_capture(best) && best.promotion().is_none();
    Searched {
        best,
        expected: score.expectation(),
        is_quiet,
        prospects: report.prospects().map(untempered),
    }
}
