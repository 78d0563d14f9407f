//! Lines of moves: what happens in them, and how they are shown.

use crate::survey::Surveyor;
use quadrille_game::Game;
use quadrille_geometry::Color;
use quadrille_pgn4::{Style, move_text};
use quadrille_position::{Mode, Move};

/// A line without a mate is cut to this many plies, since later moves tell a reader little.
pub(crate) const LINE_PLIES: usize = 8;
/// The search finds no mate that is longer.
const LONGEST_MATE: usize = 120;

/// A mate in a line. In Teams, taking a king counts as one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mate {
    /// The index of the move that mates.
    pub(crate) ply: usize,
    pub(crate) by: Color,
    pub(crate) victim: Color,
}

/// The game after `moves`.
pub(crate) fn play(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.fork();
    moves.iter().for_each(|&mv| _ = game.do_move(mv));
    game
}

pub(crate) fn mates(game: &Game, moves: &[Move]) -> Vec<Mate> {
    let (mut game, mut mates) = (game.fork(), Vec::new());
    for (ply, &mv) in moves.iter().enumerate() {
        let step = game.do_move(mv);
        let taken = step.king_taken().filter(|_| game.position().mode() == Mode::Teams);
        let victims = step.mated().iter().chain(taken);
        mates.extend(victims.map(|victim| Mate { ply, by: step.player(), victim }));
    }
    mates
}

pub(crate) fn first_mate(game: &Game, moves: &[Move]) -> Option<Mate> {
    mates(game, moves).first().copied()
}

/// The part of a line that is shown: its first plies, or all up to its last mate.
pub(crate) fn cut<'a>(game: &Game, moves: &'a [Move]) -> &'a [Move] {
    let mated = mates(game, moves).last().map_or(0, |mate| mate.ply + 1);
    &moves[..mated.max(LINE_PLIES.min(moves.len()))]
}

/// Completes the line of a forced mate, of which the search may have kept only the start.
pub(crate) fn to_the_end(
    game: &Game,
    mut moves: Vec<Move>,
    surveyor: &mut Surveyor<'_>,
) -> Vec<Move> {
    while moves.len() < LONGEST_MATE
        && let end = play(game, &moves)
        && end.outcome().is_none()
    {
        moves.extend(surveyor.best_line(&end, &[]));
    }
    moves
}

/// The moves in PGN4.
pub(crate) fn texts(game: &Game, moves: &[Move]) -> Vec<String> {
    let mut game = game.fork();
    let text = |&mv: &Move| {
        let text = move_text(game.position(), mv, Style::default()).unwrap_or(mv.to_string());
        game.do_move(mv);
        text
    };
    moves.iter().map(text).collect()
}
