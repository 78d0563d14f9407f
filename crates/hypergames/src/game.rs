//! A played game: the moves so far, and how it has ended.

use crate::{Ending, History, IllegalMove, Move, Outcome, Position, Side, Variant};
use quadrille_play::{Draws, Play};

/// A game of a [`Variant`] as it is played, from any starting position.
///
/// `to_string` gives the text of a saved game, and `parse` reads that text back. A saved game holds
/// its own rules, so it needs no game file.
///
/// ```
/// use quadrille_hypergames::{Game, Variant};
///
/// let mut game = Game::new(Variant::built_in("xiangqi").unwrap().start());
/// game.play("h3e3")?;
///
/// let saved: Game = game.to_string().parse()?;
/// assert_eq!(saved.moves(), game.moves());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    history: History,
    draws: Draws,
    /// The resignation, or else the ending that the rules give for the present position, claimable or
    /// not.
    ending: Option<Outcome>,
}

impl Game {
    /// A game that starts at `start`. Draws by rule are [automatic](Draws::Automatic).
    pub fn new(start: Position) -> Self {
        let history = History::new(start.clone());
        let mut game = Self { start, history, draws: Draws::default(), ending: None };
        game.judge();
        game
    }

    /// Says whether a repetition, the move limit and makruk's count end the game by themselves.
    /// Perpetual check and perpetual chase count as repetitions.
    ///
    /// ```
    /// use quadrille_hypergames::{Draws, Ending, Game, Variant};
    ///
    /// let chess = Variant::built_in("chess").unwrap();
    /// let mut game = Game::new(chess.start()).with_draws(Draws::Claimed);
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play(text)?;
    /// }
    /// assert_eq!(game.outcome(), None);
    /// assert_eq!(game.claimable_draw().unwrap().ending(), Ending::Repetition);
    /// game.play("e4")?;
    /// assert_eq!(game.claimable_draw(), None);
    /// # Ok::<(), quadrille_hypergames::IllegalMove>(())
    /// ```
    #[must_use]
    pub fn with_draws(self, draws: Draws) -> Self {
        Self { draws, ..self }
    }

    /// Changes [how draws by rule are treated](Self::with_draws), for the present position too.
    pub fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    /// Whether draws by rule end the game by themselves.
    pub fn draws(&self) -> Draws {
        self.draws
    }

    /// The rules of the game.
    pub fn variant(&self) -> &Variant {
        self.start.variant()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// The position with the moves that led to it, for a search to copy.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// How the game has ended, if it has. A game with an outcome has no legal move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.filter(|it| self.draws == Draws::Automatic || !it.is_claimable())
    }

    /// The outcome that a player could claim now, in a game whose draws are
    /// [claimed](Draws::Claimed). After a perpetual check or chase it has a winner.
    pub fn claimable_draw(&self) -> Option<Outcome> {
        self.ending.filter(|_| self.outcome().is_none())
    }

    /// The [`outcome`](Self::outcome), or else the [one that could be claimed](Self::claimable_draw).
    /// This is the result that a saved game states.
    pub fn outcome_if_claimed(&self) -> Option<Outcome> {
        self.ending
    }

    /// The moves that may be played.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.position().legal_moves() }
    }

    /// The legal move with this [text](Position::parse_move).
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or if several have.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        match self.outcome() {
            Some(_) => Err(IllegalMove::new(text)),
            None => self.position().parse_move(text),
        }
    }

    /// Plays the move with this [text](Position::parse_move), and returns it.
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or if several have.
    pub fn play(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let mv = self.parse_move(text)?;
        self.do_move(mv);
        Ok(mv)
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// If `mv` is not one of the [legal moves](Self::legal_moves).
    pub fn play_move(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.outcome().is_some() || !self.position().is_legal(mv) {
            // A move from a larger board has no text on this one.
            let fits = mv.from.max(mv.to).index() < self.variant().shape().cell_count();
            let text = if fits { self.variant().move_text(mv) } else { format!("{mv:?}") };
            return Err(IllegalMove::new(text));
        }
        self.do_move(mv);
        Ok(())
    }

    fn judge(&mut self) {
        self.ending = self.history.outcome_given(self.position().count_legal_moves() > 0, 0);
    }

    /// Ends the game as a loss for `side`, unless it is already over.
    pub fn resign(&mut self, side: Side) {
        if self.outcome().is_none() {
            self.ending = Some(Outcome { winner: Some(!side), ending: Ending::Resignation });
        }
    }

    /// The side that has resigned, if one has.
    pub fn resigned(&self) -> Option<Side> {
        Some(!self.ending.filter(|it| it.ending == Ending::Resignation)?.winner?)
    }

    /// Takes back the last move, and a resignation after it, and returns the move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.history.undo_move();
        self.judge();
        mv
    }
}

/// White has seat 0, and Black has seat 1. A resignation is a turn of its own to `undo`.
impl Play for Game {
    type Move = Move;
    type Outcome = Outcome;

    fn seats(&self) -> usize {
        2
    }

    fn turn(&self) -> usize {
        self.position().turn() as usize
    }

    fn key(&self) -> u64 {
        self.position().key()
    }

    fn legal_moves(&self) -> impl std::ops::Deref<Target = [Move]> + use<> {
        self.legal_moves()
    }

    fn do_move(&mut self, mv: Move) {
        self.history.do_move(mv);
        self.judge();
    }

    fn undo(&mut self) -> bool {
        let is_undone = self.resigned().is_some() || self.history.undo_move().is_some();
        self.judge();
        is_undone
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn points(&self, seat: usize) -> f64 {
        match self.outcome().map(Outcome::winner) {
            Some(Some(winner)) if winner as usize == seat => 1.0,
            Some(None) => 0.5,
            _ => 0.0,
        }
    }
}
