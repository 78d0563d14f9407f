//! Mates that the others can give within one round, if they all work together.

use crate::Game;
use quadrille_geometry::Color;
use quadrille_movegen::MoveGen;
use quadrille_position::Move;

impl Game {
    /// Whether the others could mate the player who makes the legal move `mv`, by any moves of theirs,
    /// before that player moves again. It tries them all, which takes up to a millisecond or so.
    ///
    /// ```
    /// assert!(!quadrille_game::Game::default().risks_mate("h2h3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn risks_mate(&self, mv: Move) -> bool {
        let mut game = self.fork();
        let victim = game.do_move(mv).player();
        game.can_ambush(victim)
    }

    fn can_ambush(&mut self, victim: Color) -> bool {
        let position = self.position();
        if self.outcome().is_some()
            || position.turn() == victim
            || !position.live().contains(victim)
        {
            return false;
        }
        let mut later = (1..4).map(|seats| position.turn().after(seats));
        let is_last = later.find(|&it| position.movers().contains(it)) == Some(victim);
        let moves =
            if is_last { position.mating_moves(position.turn()) } else { self.legal_moves() };
        moves.into_iter().any(|mv| {
            let mates = self.do_move(mv).mated().contains(victim) || self.can_ambush(victim);
            self.undo();
            mates
        })
    }
}
