//! A full-width search for forced wins. It finds the mates that pruning hides from the main
//! search.

use quadrille_game::Game;
use quadrille_movegen::MoveGen;
use quadrille_play::Draws;
use quadrille_position::Move;
use quadrille_search::NodeCounter;
use quadrille_search::value::{Value, loss_in, win_in};

/// The value and line of `mv`, if one team then wins by force within `plies` plies of `game`.
///
/// A team wins only by its own move, so odd depths look for the mover's win and even ones for the
/// other team's. The caller tries each depth in turn, so the first mate found is the shortest.
pub(super) fn prove(
    game: &Game,
    mv: Move,
    plies: usize,
    counter: &mut NodeCounter,
) -> Option<(Value, Vec<Move>)> {
    if counter.is_stopped() {
        return None;
    }
    counter.count(1);
    let mut game = game.fork();
    game.do_move(mv);
    // The root may be a draw that the players have not claimed, but any later draw refutes a mate.
    let mut prover = Prover { game: game.with_draws(Draws::Automatic), counter, plies };
    let wins = plies % 2 == 1;
    let proven =
        if wins { prover.has_won(plies - 1) } else { prover.winning_move(plies - 1).is_some() };
    let line = proven.then(|| prover.line(mv))?;
    (!counter.is_stopped()).then_some((if wins { win_in(plies) } else { loss_in(plies) }, line))
}

struct Prover<'a, 'b> {
    game: Game,
    counter: &'b mut NodeCounter<'a>,
    plies: usize,
}

/// `left` is the number of plies within which the game must end.
impl Prover<'_, '_> {
    /// Whether the team that has just moved wins by force.
    fn has_won(&mut self, left: usize) -> bool {
        match self.game.outcome() {
            Some(outcome) => !outcome.winners().is_empty(),
            None => left >= 2 && self.defence(left).is_none(),
        }
    }

    /// Runs `test` on the position after `mv`. `false` if the search has been stopped.
    fn after(&mut self, mv: Move, left: usize, test: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.counter.is_stopped() {
            return false;
        }
        self.counter.count(self.plies + 1 - left);
        self.game.do_move(mv);
        let result = test(self);
        self.game.undo();
        result
    }

    fn winning_move(&mut self, left: usize) -> Option<Move> {
        let position = self.game.position();
        // Only a king that is in check already can be taken.
        let must_mate = left == 1 && !position.is_checked(position.turn().next());
        let moves = if must_mate {
            position.mating_moves(position.turn())
        } else {
            self.game.legal_moves()
        };
        moves.iter().copied().find(|&mv| self.after(mv, left, |prover| prover.has_won(left - 1)))
    }

    /// A move that does not lose within `left` plies.
    fn defence(&mut self, left: usize) -> Option<Move> {
        let mut moves = self.game.legal_moves();
        // A check leaves the attackers few moves to try, so it is the quickest refutation.
        if left > 2
            && let Some(check) = moves.iter().position(|&mv| self.game.position().gives_check(mv))
        {
            moves.swap(0, check);
        }
        let loses = |prover: &mut Self| prover.winning_move(left - 1).is_some();
        moves.iter().copied().find(|&mv| !self.after(mv, left, loses))
    }

    /// The proven line, with the longest defence. Its `first` move has been made already.
    fn line(mut self, first: Move) -> Vec<Move> {
        let mut line = vec![first];
        loop {
            let next = match self.plies - line.len() {
                0 => None,
                2 => self.game.legal_moves().first().copied(),
                left if left % 2 == 0 => self.defence(left - 2),
                left => self.winning_move(left),
            };
            let Some(mv) = next else { return line };
            self.game.do_move(mv);
            line.push(mv);
        }
    }
}
