//! The end of a game, and the points that come with it.

use super::State;
use crate::{Outcome, Reason, fifty_moves_passed, points, too_little_material};
use quadrille_geometry::{Color, ColorSet};
use quadrille_position::Mode;

impl State {
    /// The points that the last live player would get for the kings of those who have resigned or
    /// lost on time, and are not yet out.
    ///
    /// ```
    /// # use quadrille_game::{Game, position::{Position, Rules, Start}};
    /// let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    /// game.resign()?;
    /// assert_eq!(game.state().leftover_points(), 20);
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    #[inline(always)]
    pub fn leftover_points(&self) -> u32 {
        points::KING * (!self.position.live() - self.position.out() - self.paid).len() as u32
    }

    /// The points for mating or taking the king of `player`.
    pub(super) fn king_points(&self, player: Color) -> u32 {
        if self.paid.contains(player) { 0 } else { points::KING }
    }

    /// The draw by rule that the position has reached, if the game is not over: too little material,
    /// a third repetition or fifty moves.
    ///
    /// ```
    /// assert_eq!(quadrille_game::Game::default().state().claimable_draw(), None);
    /// ```
    #[inline(always)]
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.draw_given(|| self.occurrences())
    }

    #[inline(always)]
    pub(super) fn draw_given(&self, occurrences: impl FnOnce() -> usize) -> Option<Reason> {
        // A position takes two rounds to come back, and so four to come back twice.
        let may_be_third = usize::from(self.repeatable) >= 4 * self.position.movers().len();
        if self.outcome.is_some() {
            None
        } else if too_little_material(&self.position) {
            Some(Reason::InsufficientMaterial)
        } else if may_be_third && occurrences() >= 3 {
            Some(Reason::Repetition)
        } else {
            fifty_moves_passed(&self.position).then_some(Reason::FiftyMoves)
        }
    }

    /// Ends the game in a draw for `reason`, and pays the points of that draw.
    ///
    /// ```
    /// # use quadrille_game::{Game, Reason};
    /// let mut state = Game::default().state().fork();
    /// state.draw(Reason::Repetition);
    /// assert!(state.outcome().unwrap().winners().is_empty());
    /// ```
    #[cold]
    pub fn draw(&mut self, reason: Reason) {
        let points = points::after_draw(&self.position, reason, self.leftover_points());
        self.position.set_points(points);
        self.finish(reason, ColorSet::ALL);
    }

    /// Ends the game if too few players are left now that `losers` have gone.
    pub(super) fn finish_if_over(&mut self, reason: Reason, losers: ColorSet) {
        if self.position.is_over() {
            self.award(self.position.live(), self.leftover_points());
            self.finish(reason, losers);
        }
    }

    /// Names the winners. In Teams, a side wins if none of its players is among `losers`.
    pub(super) fn finish(&mut self, reason: Reason, losers: ColorSet) {
        let (mode, points) = (self.position.mode(), self.position.points());
        let wins = |&color: &Color| match mode {
            Mode::Teams => (mode.allies(color) & losers).is_empty(),
            Mode::FreeForAll => points.iter().all(|(_, &other)| other <= points[color]),
        };
        self.outcome =
            Some(Outcome { reason, winners: Color::ALL.into_iter().filter(wins).collect() });
    }

    #[inline(always)]
    pub(super) fn award(&mut self, players: ColorSet, amount: u32) {
        let amount = |player| amount * u32::from(players.contains(player));
        self.position.set_points(points::after_paying(&self.position, amount));
    }
}
