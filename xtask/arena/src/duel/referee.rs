//! One game between two engines.

use super::player::{Answer, Player};
use anyhow::Result;
use quadrille_engine::game::{Action, Game};
use quadrille_engine::geometry::Color;
use quadrille_engine::position::{Move, PieceKind, Position};
use quadrille_engine::uci::dashed;
use quadrille_pgn4::Record;
use std::time::{Duration, Instant};

/// Without a time limit, an engine that takes this long over a move is taken to hang.
const LONGEST_MOVE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub(super) struct Pace {
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    movetime: u32,
    /// Nodes for each move, in place of a time
    #[arg(long, value_name = "N", conflicts_with_all = ["movetime", "clock"])]
    nodes: Option<u64>,
    /// Milliseconds on each of the four players' clocks, in place of a time for each move
    #[arg(long, value_name = "MS", conflicts_with = "movetime")]
    clock: Option<u32>,
    /// Milliseconds added to the clock after each move
    #[arg(long, value_name = "MS", default_value_t = 0, requires = "clock")]
    increment: u32,
    /// How late a move may be before the game is lost [default: 1000, or 0 with --clock]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// A game is drawn after this many plies
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_plies: usize,
}

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

impl Pace {
    /// The `go` command, and how long its answer may take.
    fn go(&self, clocks: [Duration; 4], mover: Color) -> (String, Duration) {
        if let Some(nodes) = self.nodes {
            return (format!("go nodes {nodes}"), LONGEST_MOVE);
        }
        if self.clock.is_none() {
            let allowed = millis(self.movetime) + millis(self.margin.unwrap_or(1000));
            return (format!("go movetime {}", self.movetime), allowed);
        }
        let clock = |color: Color| {
            let (letter, left) = (color.letter(), clocks[color.index()].as_millis());
            format!(" {letter}time {left} {letter}inc {}", self.increment)
        };
        let allowed = clocks[mover.index()] + millis(self.margin.unwrap_or(0));
        (format!("go{}", Color::ALL.map(clock).concat()), allowed)
    }
}

/// What an engine did that ended a game early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Late,
    Crash,
    IllegalMove,
    /// It refused a legal move, or saw an end where there was none.
    OtherRules,
}

/// What one engine did in a game.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) moves: u64,
    pub(super) depths: u64,
    pub(super) nodes: u64,
    pub(super) milliseconds: u64,
    pub(super) peak_memory: Option<u64>,
}

pub(super) struct Played {
    pub(super) record: Record,
    /// The first engine's share. `None` for a dispute over the rules, which is not scored.
    pub(super) score: Option<f64>,
    /// With the engine at fault.
    pub(super) fault: Option<(usize, Fault)>,
    pub(super) efforts: [Effort; 2],
}

pub(super) fn play_pair(
    players: &mut [Player; 2],
    opening: &Position,
    pace: &Pace,
) -> Result<[Played; 2]> {
    Ok([play(players, 0, opening, pace)?, play(players, 1, opening, pace)?])
}

/// The engine with the index `red` plays Red and Yellow.
fn play(players: &mut [Player; 2], red: usize, opening: &Position, pace: &Pace) -> Result<Played> {
    players.iter_mut().try_for_each(Player::new_game)?;
    let engine_of = |color: Color| (red + color.index()) % 2;
    let (mut game, mut efforts) = (Game::new(opening.clone()), [Effort::default(); 2]);
    let mut clocks = [millis(pace.clock.unwrap_or(0)); 4];
    let (mut moves, mut trouble) = (String::new(), None);
    while game.outcome().is_none() && trouble.is_none() {
        if game.history().len() >= pace.max_plies {
            game.act(Action::AgreeDraw)?;
            break;
        }
        let mover = game.position().turn();
        let ((go, allowed), engine) = (pace.go(clocks, mover), engine_of(mover));
        let keyword = if moves.is_empty() { "" } else { " moves" };
        let commands = format!("position fen {opening}{keyword}{moves}\n{go}");
        let started = Instant::now();
        let (answer, thought) = players[engine].think(&commands, allowed);
        let clock = &mut clocks[mover.index()];
        *clock = clock.saturating_sub(started.elapsed()) + millis(pace.increment);

        let effort = &mut efforts[engine];
        effort.moves += 1;
        effort.depths += thought.depth;
        effort.nodes += thought.nodes;
        effort.milliseconds += thought.milliseconds;
        match judge(&mut game, answer) {
            Ok(mv) => moves += &format!(" {}", dashed(mv)),
            Err((fault, words)) => trouble = Some((engine, fault, format!("{mover} {words}"))),
        }
    }

    if let Some((_, Fault::Late | Fault::Crash, _)) = trouble {
        game.flag()?;
    }
    let mut record = Record::from(&game);
    for color in Color::ALL {
        record.set_tag(color.name(), players[engine_of(color)].command)?;
    }
    for (effort, player) in efforts.iter_mut().zip(&*players) {
        effort.peak_memory = player.peak_memory();
    }
    if let Some((engine, _, words)) = &trouble {
        record.set_tag("Fault", words)?;
        players[*engine].dismiss();
    }
    let score = game.outcome().map(|outcome| match outcome.winners().iter().next() {
        Some(winner) => f64::from(engine_of(winner) == 0),
        None => 0.5,
    });
    Ok(Played { record, score, fault: trouble.map(|(engine, fault, _)| (engine, fault)), efforts })
}

/// Plays the move that `answer` gives, or says what is wrong with it.
fn judge(game: &mut Game, answer: Answer) -> Result<Move, (Fault, String)> {
    let mv = match answer {
        Answer::Move(text) => {
            text.parse().map_err(|cause| (Fault::IllegalMove, format!("played {text}: {cause}")))?
        }
        Answer::Completed(words) => {
            claimed_king(game, &words).ok_or((Fault::OtherRules, format!("said: {words}")))?
        }
        Answer::Refusal(words) => return Err((Fault::OtherRules, format!("said: {words}"))),
        Answer::Late => return Err((Fault::Late, "did not move in time".into())),
        Answer::Gone => return Err((Fault::Crash, "stopped running".into())),
    };
    game.play(mv).map_err(|cause| (Fault::IllegalMove, format!("played {mv}: {cause}")))?;
    Ok(mv)
}

/// Some engines that can take a king claim the win and do not bother to move.
fn claimed_king(game: &Game, words: &str) -> Option<Move> {
    let position = game.position();
    let claim = ["RY won", "BG won"][position.turn().index() % 2];
    let kings = position.by_kind(PieceKind::King);
    game.legal_moves().into_iter().find(|mv| words.contains(claim) && kings.contains(mv.to()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use quadrille_engine::geometry::Square;
    use quadrille_engine::position::{Rules, Setup, Start};

    #[test]
    fn only_a_legal_move_or_a_true_claim_is_accepted() {
        let exposed =
            Setup::from(Start::Modern).with_piece(Square::H2, None).with_piece(Square::M7, None);
        let mut game = Game::new(exposed.build(Rules::TEAMS).unwrap());
        let mut fault = |answer| judge(&mut game, answer).err().map(|(fault, _)| fault);
        let claim = |team| Answer::Completed(format!("Game completed. {team} won."));
        assert_eq!(fault(Answer::Move("g2-g5".into())), Some(Fault::IllegalMove));
        assert_eq!(fault(Answer::Move("(none)".into())), Some(Fault::IllegalMove));
        assert_eq!(fault(claim("BG")), Some(Fault::OtherRules));
        assert_eq!(fault(claim("RY")), None);
        assert_eq!(game.last_move(Color::Red), "g1n8".parse().ok());
    }
}
