//! [`Game`] as a [`Play`], the trait that games on every board share.

use crate::{Game, Outcome, Reason};
use quadrille_geometry::Color;
use quadrille_play::Play;
use quadrille_position::{Mode, Move};
use std::ops::Deref;

impl Play for Game {
    type Move = Move;
    type Outcome = Outcome;

    fn seats(&self) -> usize {
        Color::ALL.len()
    }

    fn turn(&self) -> usize {
        self.position().turn().index()
    }

    fn key(&self) -> u64 {
        self.position().hash()
    }

    fn legal_moves(&self) -> impl Deref<Target = [Move]> + use<> {
        self.legal_moves()
    }

    fn do_move(&mut self, mv: Move) {
        self.do_move(mv);
    }

    fn undo(&mut self) -> bool {
        self.undo().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn points(&self, seat: usize) -> f64 {
        let (position, player) = (self.position(), Color::ALL[seat]);
        match self.outcome() {
            _ if position.mode() == Mode::FreeForAll => position.points()[player].into(),
            Some(end) if end.winners.contains(player) => 1.0,
            Some(end) if end.winners.is_empty() && end.reason != Reason::Aborted => 0.5,
            _ => 0.0,
        }
    }
}
