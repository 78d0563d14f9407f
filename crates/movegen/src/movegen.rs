//! Move generation as methods of a position.

use crate::filter::{self, Masks};
use crate::sink::{Finder, Sink};
use crate::{Generator, MoveGroup, MoveList, Replies, Selection, children, forcing};
use bitboard256::cpu::Baseline;
use core::{fmt, ops::ControlFlow};
use quadrille_attacks::{Portable, on_best_backend, with_best_backend};
use quadrille_geometry::{Color, ColorSet, SquareSet};
use quadrille_position::internal::is_legal_now;
use quadrille_position::{Move, Position, Undo};

mod sealed {
    pub trait Sealed {}
    impl Sealed for quadrille_position::Position {}
}

/// Adds move generation to [`Position`], on the best back end for this CPU. Other crates cannot
/// implement this trait.
///
/// A position whose game [is over](Position::is_over) has no moves.
pub trait MoveGen: sealed::Sealed {
    /// Every legal move.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let moves = Position::default().legal_moves();
    /// assert_eq!(moves.len(), 20);
    /// assert!(moves.contains(&"e1f3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn legal_moves(&self) -> MoveList;

    /// The legal moves that take a piece, including a grey piece or a pawn en passant.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Setup::from(Start::Modern).with_piece(Square::H2, None).build(Rules::TEAMS)?;
    /// assert!(position.captures().contains(&"g1m7".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn captures(&self) -> MoveList;

    /// The legal moves that take nothing, including castling and promotions without a capture.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert_eq!(position.quiet_moves().len(), position.legal_moves().len());
    /// ```
    fn quiet_moves(&self) -> MoveList;

    /// The legal moves that start on one of `origins` and land on one of `destinations`.
    /// [`Generator`] combines such masks with a [`Selection`].
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let moves = Position::default().moves_between(SquareSet::ALL, Square::F3.into());
    /// assert_eq!(*moves, ["f2f3".parse()?, "e1f3".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn moves_between(&self, origins: SquareSet, destinations: SquareSet) -> MoveList;

    /// Replaces the contents of `list` with the legal moves in `selection`.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut list = MoveList::new();
    /// Position::default().fill_moves(Selection::Quiets, &mut list);
    /// assert_eq!(list.len(), 20);
    /// ```
    fn fill_moves(&self, selection: Selection, list: &mut MoveList);

    /// How many legal moves there are. Faster than listing them.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// assert_eq!(Position::default().count_legal_moves(), 20);
    /// ```
    fn count_legal_moves(&self) -> usize;

    /// Makes each legal move in turn, and calls `visit` with the move and the position after it.
    /// This is faster than a loop of `do_move` and `undo_move`, but the moves come in another order
    /// than in a list.
    ///
    /// `visit` may make further moves, but must take them back. Otherwise the position becomes
    /// meaningless.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut hashes = std::collections::HashSet::new();
    /// Position::default().for_each_child(|_, child| {
    ///     child.for_each_child(|_, grandchild| _ = hashes.insert(grandchild.hash()));
    /// });
    /// assert_eq!(hashes.len(), 395);
    /// ```
    fn for_each_child(&mut self, visit: impl FnMut(Move, &mut Position));

    /// Calls `visit` with each legal move, and the number of legal moves in the position after it.
    /// This is faster than making each move and counting there. [`Replies`] answers for single moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut sequences = 0;
    /// Position::default().for_each_reply_count(|_, replies| sequences += replies);
    /// assert_eq!(sequences, 395);
    /// ```
    fn for_each_reply_count(&self, visit: impl FnMut(Move, usize));

    /// Calls `visit` with the legal moves in groups of one origin and a set of destinations.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut reached = SquareSet::EMPTY;
    /// Position::default().for_each_move_group(|group| reached |= group.destinations());
    /// assert!(reached.contains(Square::H4) && !reached.contains(Square::H5));
    /// ```
    fn for_each_move_group(&self, visit: impl FnMut(MoveGroup));

    /// Calls `visit` as [`for_each_move_group`](Self::for_each_move_group) does, but stops when it
    /// breaks.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let reaching_h4 = Position::default().try_for_each_move_group(|group| {
    ///     if group.destinations().contains(Square::H4) { Break(group.origin()) } else { Continue(()) }
    /// });
    /// assert_eq!(reaching_h4, Break(Square::H2));
    /// ```
    fn try_for_each_move_group<T>(
        &self,
        visit: impl FnMut(MoveGroup) -> ControlFlow<T>,
    ) -> ControlFlow<T>;

    /// Picks one legal move without listing them all. `choose` gets the number of moves, and gives
    /// an index into [`legal_moves`](Self::legal_moves). With `|count| rng.random_range(..count)`,
    /// every move is equally likely.
    ///
    /// The result is `None` if the index is out of range. If there are no moves, the result is
    /// `None` and `choose` is not called.
    ///
    /// ```
    /// use quadrille_movegen::{MoveGen, position::Position};
    ///
    /// let position = Position::default();
    /// assert_eq!(position.pick_move(|count| count / 2), Some(position.legal_moves()[10]));
    /// ```
    fn pick_move(&self, choose: impl FnOnce(usize) -> usize) -> Option<Move>;

    /// Whether `color` would have a legal move if it were that player's turn.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let setup = Setup::from(Start::Modern).with_out(Color::Green.into());
    /// let position = setup.build(Rules::FREE_FOR_ALL)?;
    /// assert!(position.can_move(Color::Blue) && !position.can_move(Color::Green));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn can_move(&self, color: Color) -> bool;

    /// Whether `mv`, which may be any move at all, is legal.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert!(position.is_legal("h2h4".parse()?));
    /// assert!(!position.is_legal("b7d7".parse()?)); // It is not Blue's turn.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn is_legal(&self, mv: Move) -> bool;

    /// Whether the player to move is in check and has no move, in a game that was not over.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// // Blue's knight smothers Red's king.
    /// let setup = Setup::from(Start::Modern).with_piece(Square::J2, "bN".parse::<Piece>()?);
    /// let position = setup.with_piece(Square::I1, "rN".parse::<Piece>()?).build(Rules::TEAMS)?;
    /// assert!(position.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn is_checkmate(&self) -> bool;

    /// The players who are mated: in check, with no legal move, in a game that was not over.
    ///
    /// In free-for-all a mate counts at once, so that may be any number of players, whoever is to
    /// move. In Teams it counts only when the victim's turn comes, so that is at most the player to
    /// move.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// // Yellow's knight smothers Green's king, and Red is to move.
    /// let setup = Setup::from(Start::Modern).with_piece(Square::M10, "yN".parse::<Piece>()?);
    /// let setup = setup.with_piece(Square::N9, "gN".parse::<Piece>()?);
    /// assert_eq!(setup.build(Rules::FREE_FOR_ALL)?.mated(), Color::Green.into());
    /// assert!(setup.build(Rules::TEAMS)?.mated().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn mated(&self) -> ColorSet;

    /// Those of `suspects` who are [`mated`](Self::mated). This is faster if you know who is in
    /// check.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::H2, None);
    /// let mut position = setup.build(Rules::FREE_FOR_ALL)?;
    /// let checked = position.checks_given("g1m7".parse()?);
    /// position.do_move("g1m7".parse()?);
    /// assert!(position.mated_among(checked).is_empty()); // Green can take the queen.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn mated_among(&self, suspects: ColorSet) -> ColorSet;

    /// The mates in one that `color` would have if it were that player's turn: the legal moves
    /// after which somebody is [`mated`](Self::mated).
    ///
    /// Such a move need not give check, since the victim may be in check already. In Teams only the
    /// next player can be mated at once. Taking a king is not a mate.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// // Green's knight threatens to smother Red's king.
    /// let setup = Setup::from(Start::Modern).with_piece(Square::K4, "gN".parse::<Piece>()?);
    /// let position = setup.with_piece(Square::I1, "rN".parse::<Piece>()?).build(Rules::TEAMS)?;
    /// assert_eq!(*position.mating_moves(Color::Green), ["k4j2".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn mating_moves(&self, color: Color) -> MoveList;

    /// Whether `color` has any [`mating_moves`](Self::mating_moves).
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::K4, "gN".parse::<Piece>()?);
    /// let position = setup.with_piece(Square::I1, "rN".parse::<Piece>()?).build(Rules::TEAMS)?;
    /// assert!(position.can_mate(Color::Green) && !position.can_mate(Color::Red));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn can_mate(&self, color: Color) -> bool;

    /// Whether the player to move is not in check and has no move, in a game that was not over.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut setup = Setup::empty();
    /// for (at, piece) in [("d1", "rK"), ("e3", "bQ"), ("a7", "bK"), ("g14", "yK"), ("n8", "gK")] {
    ///     setup = setup.with_piece(at.parse()?, piece.parse::<Piece>()?);
    /// }
    /// assert!(setup.build(Rules::TEAMS)?.is_stalemate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn is_stalemate(&self) -> bool;

    /// Makes `mv` if it is legal, and otherwise changes nothing.
    ///
    /// ```
    /// use quadrille_movegen::{MoveGen, position::Position};
    ///
    /// let mut position = Position::default();
    /// let undo = position.play("h2h4".parse()?)?;
    /// assert!(position.play("h4h5".parse()?).is_err()); // Blue is to move.
    /// position.undo_move(undo);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is illegal. `Game::play` in `quadrille-game` also tells why.
    fn play(&mut self, mv: Move) -> Result<Undo, IllegalMove>;
}

#[inline(always)]
fn list(position: &Position, selection: Selection) -> MoveList {
    MoveList::filled(move |list| position.fill_moves(selection, list))
}

/// Whether `color` could move, if it were that player's turn.
#[inline(always)]
fn has_turns(position: &Position, color: Color) -> bool {
    !position.is_over() && position.movers().contains(color)
}

/// Gives `sink` moves that only the [`filter`] finds. Going through [`Generator`] would compile a copy
/// of the whole generator that never runs.
#[inline(always)]
fn sifted(
    position: &Position,
    color: Color,
    selection: Selection,
    masks: &Masks,
    sink: &mut impl Sink<Baseline>,
) {
    if has_turns(position, color) {
        filter::generate_into(Portable, position, color, selection, masks, sink);
    }
}

impl MoveGen for Position {
    #[inline(always)]
    fn legal_moves(&self) -> MoveList {
        list(self, Selection::All)
    }

    #[inline(always)]
    fn captures(&self) -> MoveList {
        list(self, Selection::Captures)
    }

    #[inline(always)]
    fn quiet_moves(&self) -> MoveList {
        list(self, Selection::Quiets)
    }

    fn moves_between(&self, origins: SquareSet, destinations: SquareSet) -> MoveList {
        let (us, masks) = (self.turn(), &Masks { origins, destinations });
        MoveList::filled(|list| {
            list.refill(|writer| sifted(self, us, Selection::All, masks, writer));
        })
    }

    fn fill_moves(&self, selection: Selection, list: &mut MoveList) {
        on_best_backend!(|backend| Generator::new(backend, self)
            .select(selection)
            .fill_inline(list));
    }

    fn count_legal_moves(&self) -> usize {
        with_best_backend!(|backend| Generator::new(backend, self).count())
    }

    #[inline]
    fn for_each_child(&mut self, visit: impl FnMut(Move, &mut Position)) {
        on_best_backend!(|backend| children::for_each(backend, self, visit));
    }

    #[inline]
    fn for_each_reply_count(&self, visit: impl FnMut(Move, usize)) {
        with_best_backend!(|backend| Replies::new(backend, self).for_each(visit));
    }

    #[inline]
    fn for_each_move_group(&self, visit: impl FnMut(MoveGroup)) {
        with_best_backend!(|backend| Generator::new(backend, self).for_each_group(visit));
    }

    #[inline]
    fn try_for_each_move_group<T>(
        &self,
        visit: impl FnMut(MoveGroup) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        with_best_backend!(|backend| Generator::new(backend, self).try_for_each_group(visit))
    }

    #[inline]
    fn pick_move(&self, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        on_best_backend!(|backend| Generator::new(backend, self).pick_inline(choose))
    }

    fn can_move(&self, color: Color) -> bool {
        if !has_turns(self, color) {
            return false;
        }
        // Most kings can step somewhere, in check too, and that is the quickest move to find.
        on_best_backend!(|backend| forcing::has_flight(backend, self, color))
            || with_best_backend!(|backend| Generator::new(backend, self).for_player(color).any())
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        is_legal_now(self, mv)
    }

    fn is_checkmate(&self) -> bool {
        self.in_check() && !self.mated_among(self.turn().into()).is_empty()
    }

    fn mated(&self) -> ColorSet {
        self.mated_among(self.movers().iter().filter(|&player| self.is_checked(player)).collect())
    }

    #[inline]
    fn mated_among(&self, suspects: ColorSet) -> ColorSet {
        forcing::mated_among(self, suspects)
    }

    fn mating_moves(&self, color: Color) -> MoveList {
        MoveList::filled(|list| {
            list.refill(|writer| sifted(self, color, Selection::Mates, &Masks::ALL, writer));
        })
    }

    fn can_mate(&self, color: Color) -> bool {
        let mut finder = Finder(false);
        sifted(self, color, Selection::Mates, &Masks::ALL, &mut finder);
        finder.0
    }

    fn is_stalemate(&self) -> bool {
        !self.is_over() && !self.can_move(self.turn()) && !self.in_check()
    }

    fn play(&mut self, mv: Move) -> Result<Undo, IllegalMove> {
        if self.is_legal(mv) {
            Ok(self.do_move(mv))
        } else {
            Err(IllegalMove { mv, player: self.turn() })
        }
    }
}

/// A move that [`MoveGen::play`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    mv: Move,
    player: Color,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a legal move for {}", self.mv, self.player)
    }
}

impl core::error::Error for IllegalMove {}
