//! Whole games: the moves so far, and how they have ended.

use crate::{Ending, IllegalMove, Move, Outcome, Position, Side, Undo};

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
/// record.undo();
/// assert_eq!((record.outcome(), record.moves().len()), (None, 7));
/// # Ok::<(), quadrille_hypergames::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<'g> {
    start: Position<'g>,
    position: Position<'g>,
    moves: Vec<Move>,
    undos: Vec<Undo>,
    keys: Vec<u64>,
    outcome: Option<Outcome>,
}

impl<'g> Record<'g> {
    /// A game that starts at `start`.
    pub fn new(start: Position<'g>) -> Self {
        let (keys, outcome) = (vec![start.key()], start.outcome());
        Self { position: start.clone(), start, moves: Vec::new(), undos: Vec::new(), keys, outcome }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position<'g> {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position<'g> {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The [key](Position::key) of each position so far, the present one last.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The moves that may be played. A game that has ended has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome.is_some() { Vec::new() } else { self.position.legal_moves() }
    }

    /// Plays the move with this [text](Position::parse_move), and gives it.
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or the game has ended.
    pub fn play(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let mv = self.position.parse_move(text).ok().filter(|_| self.outcome.is_none());
        let mv = mv.ok_or_else(|| IllegalMove(text.into()))?;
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
            let shape = self.position.game().shape();
            let fits = mv.from.max(mv.to).index() < shape.cell_count();
            return Err(IllegalMove(if fits {
                self.position.game().move_text(mv)
            } else {
                format!("{mv:?}")
            }));
        }
        self.add(mv);
        Ok(())
    }

    fn add(&mut self, mv: Move) {
        self.undos.push(self.position.do_move(mv));
        self.moves.push(mv);
        let key = self.position.key();
        self.keys.push(key);
        let repeatable =
            self.keys.iter().rev().take((self.position.clock() as usize).saturating_add(1));
        let occurrences = repeatable.filter(|&&other| other == key).count() as u32;
        let is_repeated = self.position.game().repetition().is_some_and(|most| occurrences >= most);
        let repetition =
            is_repeated.then_some(Outcome { winner: None, ending: Ending::Repetition });
        self.outcome = self.position.outcome().or(repetition);
    }

    /// Ends the game as a loss for `side`, unless it has ended.
    pub fn resign(&mut self, side: Side) {
        self.outcome.get_or_insert(Outcome { winner: Some(!side), ending: Ending::Resignation });
    }

    /// Takes back the last move, and any resignation, and gives the move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop();
        if let Some(undo) = self.undos.pop() {
            self.position.undo_move(undo);
            self.keys.pop();
        }
        self.outcome = self.position.outcome();
        mv
    }
}
