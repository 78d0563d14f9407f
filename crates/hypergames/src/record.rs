//! Whole games: the moves so far, and how they have ended.

use crate::{Ending, History, IllegalMove, Move, Outcome, Position, Side};

/// A game as it is played, from any start. It is displayed as the text of a
/// [`SavedGame`](crate::SavedGame).
///
/// ```
/// use quadrille_hypergames::{Ending, Game, Record};
///
/// let chess = Game::built_in("chess").unwrap();
/// let mut record = Record::new(chess.start());
/// for text in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
///     record.play(text)?;
/// }
/// assert_eq!(record.outcome().unwrap().ending(), Ending::Repetition);
/// // Nobody has claimed the draw.
/// record.play("e4")?;
/// assert_eq!((record.outcome(), record.moves().len()), (None, 9));
/// # Ok::<(), quadrille_hypergames::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<'g> {
    start: Position<'g>,
    history: History<'g>,
    outcome: Option<Outcome>,
}

impl<'g> Record<'g> {
    /// A game that starts at `start`.
    pub fn new(start: Position<'g>) -> Self {
        let mut record = Self { history: History::new(start.clone()), start, outcome: None };
        record.judge();
        record
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position<'g> {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position<'g> {
        self.history.position()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// The [key](Position::key) of each position so far, the present one last.
    pub fn keys(&self) -> &[u64] {
        self.history.keys()
    }

    /// The position with the moves that led to it, for a search to copy.
    pub fn history(&self) -> &History<'g> {
        &self.history
    }

    /// How the game has ended, if it has. One that is not [final](Outcome::is_final) holds only
    /// until the next move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the game has a [final](Outcome::is_final) outcome, so that no move may be played.
    pub fn is_finished(&self) -> bool {
        self.outcome.is_some_and(Outcome::is_final)
    }

    /// The moves that may be played. A [finished](Self::is_finished) game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.is_finished() { Vec::new() } else { self.position().legal_moves() }
    }

    /// The [legal move](Self::legal_moves) with this [text](Position::parse_move).
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or if several have.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        if self.is_finished() {
            Err(IllegalMove::new(text))
        } else {
            self.position().parse_move(text)
        }
    }

    /// Plays the move with this [text](Position::parse_move), and gives it.
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or the game is [finished](Self::is_finished).
    pub fn play(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let mv = self.parse_move(text)?;
        self.add(mv);
        Ok(mv)
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// If it is not one of the [legal moves](Self::legal_moves).
    pub fn play_move(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.legal_moves().contains(&mv) {
            // It may come from a larger board, and then has no text on this one.
            let shape = self.position().game().shape();
            let fits = mv.from.max(mv.to).index() < shape.cell_count();
            return Err(IllegalMove::new(if fits {
                self.position().game().move_text(mv)
            } else {
                format!("{mv:?}")
            }));
        }
        self.add(mv);
        Ok(())
    }

    fn add(&mut self, mv: Move) {
        self.history.do_move(mv);
        self.judge();
    }

    fn judge(&mut self) {
        self.outcome = self.history.outcome_given(self.position().count_legal_moves() > 0, 0);
    }

    /// Ends the game as a loss for `side`, unless it is [finished](Self::is_finished).
    pub fn resign(&mut self, side: Side) {
        if !self.is_finished() {
            self.outcome = Some(Outcome { winner: Some(!side), ending: Ending::Resignation });
        }
    }

    /// Takes back the last move, and any resignation, and gives the move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.history.undo_move();
        self.judge();
        mv
    }
}
