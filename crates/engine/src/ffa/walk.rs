//! A free-for-all game as both searches walk it.

use crate::eval::Policy;
use crate::{Evaluator, Prospects};
use quadrille_attacks::Backend;
use quadrille_game::{Game, Reason, State, Step};
use quadrille_movegen::MoveGen;
use quadrille_position::Move;
use quadrille_search::tree::Walk;

pub(crate) struct Walker<'a, B> {
    pub(super) backend: B,
    /// The game at the root.
    game: &'a Game,
    pub(super) state: State,
    /// The number of moves since the root.
    pub(super) ply: usize,
    /// Whether a player who can claim the win is expected to claim it.
    pub(super) claims: bool,
    evaluator: &'a mut dyn Evaluator,
    policy: Policy,
}

impl<'a, B: Backend> Walker<'a, B> {
    pub(crate) fn new(
        backend: B,
        game: &'a Game,
        claims: bool,
        evaluator: &'a mut dyn Evaluator,
    ) -> Self {
        let (state, policy) = (game.state().fork(), Policy::default());
        Self { backend, game, state, ply: 0, claims, evaluator, policy }
    }

    /// Whether two players have come back to a position that lies after the root. They can do so
    /// again, so the search counts it as a draw already.
    #[inline(always)]
    fn is_repeated_duel(&self) -> bool {
        let position = self.state.position();
        if position.movers().len() != 2 || self.state.outcome().is_some() {
            return false;
        }
        let since_root = self.state.repeatable_hashes().iter().rev().take(self.ply - 1);
        since_root.skip(3).step_by(2).any(|&hash| hash == position.hash())
    }
}

impl<B: Backend> Walk for Walker<'_, B> {
    type Move = Move;
    type Undo = Step;
    type Forecast = Prospects;

    #[inline(always)]
    fn mover(&self) -> usize {
        self.state.position().turn().index()
    }

    #[inline(always)]
    fn is_random(&self) -> bool {
        let position = self.state.position();
        !position.live().contains(position.turn())
    }

    /// Inside the tree a draw by rule always ends the game, whatever the root game's setting.
    fn do_move(&mut self, mv: Move) -> Step {
        self.backend.enter(
            #[inline(always)]
            || {
                let step = self.state.do_move(self.backend.cpu(), mv);
                self.ply += 1;
                if let Some(reason) = self.state.claimable_draw() {
                    self.state.draw(reason);
                } else if self.is_repeated_duel() {
                    self.state.draw(Reason::Repetition);
                }
                step
            },
        )
    }

    fn undo_move(&mut self, step: Step) {
        self.ply -= 1;
        self.backend.enter(
            #[inline(always)]
            || self.state.undo(step),
        );
    }

    /// A game also ends where it is about to be claimed.
    #[inline(always)]
    fn ending(&self) -> Option<Prospects> {
        let points = match () {
            _ if self.state.outcome().is_some() => Some(self.state.position().points()),
            _ if self.claims => self.state.claim(),
            _ => None,
        };
        points.map(Prospects::at_end)
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Prospects {
        self.evaluator.prospects(self.state.position())
    }

    fn mate(&self) -> Option<Move> {
        let position = self.state.position();
        let can_mate = !self.is_random() && position.can_mate(position.turn());
        can_mate.then(|| position.mating_moves(position.turn())[0])
    }

    fn risks_mate(&self, mv: Move) -> bool {
        !self.is_random() && self.game.risks_mate(mv)
    }

    fn weigh_moves(&mut self, visit: impl FnMut(Move, f32)) {
        self.backend.enter(
            #[inline(always)]
            || self.policy.weigh(self.backend, self.state.position(), visit),
        );
    }

    #[inline(always)]
    fn key(mv: Move) -> u32 {
        mv.pack().into()
    }
}
