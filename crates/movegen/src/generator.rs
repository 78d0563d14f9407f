//! Move generation with a choice of back end, player and kind of move.

use crate::filter::{self, Masks};
use crate::generate::generate;
use crate::pick::Picker;
use crate::sink::{Counter, Finder, Sink, Visitor};
use crate::{MoveGroup, MoveList, Selection, forcing};
use core::convert::Infallible;
use core::ops::ControlFlow;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, ColorSet, SquareSet};
use quadrille_position::internal::is_legal;
use quadrille_position::{Move, Position};

/// The move generator on a chosen back end, for any player and any [`Selection`].
///
/// Most programs need only [`MoveGen`](crate::MoveGen), which uses the best back end and the player
/// to move. Each method here calls [`Backend::enter`] itself, so it is fast wherever it is called.
///
/// ```
/// use quadrille_movegen::attacks::Portable;
/// use quadrille_movegen::geometry::Color;
/// use quadrille_movegen::position::Position;
/// use quadrille_movegen::{Generator, Selection};
///
/// let position = Position::default();
/// let green = Generator::new(Portable, &position).for_player(Color::Green);
/// assert_eq!(green.count(), 20);
/// assert!(!green.select(Selection::Captures).any());
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Generator<'a, B> {
    backend: B,
    position: &'a Position,
    /// `None` if the player has no turn, or the game is over.
    player: Option<Color>,
    selection: Selection,
    masks: Option<Masks>,
}

impl<'a, B: Backend> Generator<'a, B> {
    /// A generator of all the legal moves of the player to move.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert!(Generator::new(Portable, &position).contains(Move::new(Square::E1, Square::F3)));
    /// ```
    #[inline(always)]
    pub fn new(backend: B, position: &'a Position) -> Self {
        let player = (!position.is_over()).then_some(position.turn());
        Self { backend, position, player, selection: Selection::All, masks: None }
    }

    /// Generates the moves that `color` would have if it were that player's turn.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// let blue = Generator::new(Portable, &position).for_player(Color::Blue);
    /// assert!(blue.contains("b7d7".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn for_player(self, color: Color) -> Self {
        let moves = !self.position.is_over() && self.position.movers().contains(color);
        Self { player: moves.then_some(color), ..self }
    }

    /// Generates only the moves in `selection`. [Checks](Selection::Checks) and
    /// [mates](Selection::Mates) are always found on the best back end.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert_eq!(Generator::new(Portable, &position).select(Selection::Captures).count(), 0);
    /// ```
    #[inline(always)]
    pub fn select(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Generates only the moves that start on one of `squares`. They are found on the best back end.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// let knights = position.by_kind(PieceKind::Knight);
    /// assert_eq!(Generator::new(Portable, &position).origins(knights).count(), 4);
    /// ```
    #[inline(always)]
    pub fn origins(self, squares: SquareSet) -> Self {
        Self { masks: Some(Masks { origins: squares, ..self.masks.unwrap_or(Masks::ALL) }), ..self }
    }

    /// Generates only the moves that land on one of `squares`. They are found on the best back end.
    /// A castling lands where its king does, and an en passant capture on the skipped square.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert_eq!(Generator::new(Portable, &position).destinations(Square::F3.into()).count(), 2);
    /// ```
    #[inline(always)]
    pub fn destinations(self, squares: SquareSet) -> Self {
        let masks = Masks { destinations: squares, ..self.masks.unwrap_or(Masks::ALL) };
        Self { masks: Some(masks), ..self }
    }

    /// The moves, as a list.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert_eq!(Generator::new(Portable, &position).list(), position.legal_moves());
    /// ```
    #[inline(always)]
    pub fn list(self) -> MoveList {
        MoveList::filled(move |list| self.fill(list))
    }

    /// Replaces the contents of `list` with the moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut list = MoveList::new();
    /// Generator::new(Portable, &Position::default()).fill(&mut list);
    /// assert_eq!(list.len(), 20);
    /// ```
    #[inline(always)]
    pub fn fill(self, list: &mut MoveList) {
        self.backend.enter(
            #[inline(always)]
            move || self.fill_inline(list),
        );
    }

    /// How many moves there are. Faster than listing them.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// assert_eq!(Generator::new(Portable, &Position::default()).count(), 20);
    /// ```
    #[inline(always)]
    pub fn count(self) -> usize {
        match (self.selection, self.player, self.masks.is_some()) {
            (Selection::All, Some(Color::Red), false) => {
                count_all::<B, 0>(self.backend, self.position)
            }
            (Selection::All, Some(Color::Blue), false) => {
                count_all::<B, 1>(self.backend, self.position)
            }
            (Selection::All, Some(Color::Yellow), false) => {
                count_all::<B, 2>(self.backend, self.position)
            }
            (Selection::All, Some(Color::Green), false) => {
                count_all::<B, 3>(self.backend, self.position)
            }
            (_, None, _) => 0,
            _ => self.backend.enter(
                #[inline(always)]
                move || self.tally(),
            ),
        }
    }

    /// Whether there is at least one move. Faster than counting the moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert!(!Generator::new(Portable, &position).select(Selection::Captures).any());
    /// ```
    #[inline(always)]
    pub fn any(self) -> bool {
        self.backend.enter(
            #[inline(always)]
            move || self.any_inline(),
        )
    }

    /// Calls `visit` with the moves in groups of one origin and a set of destinations.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let (position, mut movable) = (Position::default(), SquareSet::EMPTY);
    /// let generator = Generator::new(Portable, &position);
    /// generator.for_each_group(|group| movable |= group.origin());
    /// assert_eq!(movable.len(), 10); // Eight pawns and two knights.
    /// ```
    #[inline(always)]
    pub fn for_each_group(self, mut visit: impl FnMut(MoveGroup)) {
        let ControlFlow::<Infallible>::Continue(()) = self.try_for_each_group(
            #[inline(always)]
            move |group| {
                visit(group);
                ControlFlow::Continue(())
            },
        );
    }

    /// Calls `visit` as [`for_each_group`](Self::for_each_group) does, but stops when it breaks.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// use std::ops::ControlFlow;
    ///
    /// let position = Position::default();
    /// let first = Generator::new(Portable, &position).try_for_each_group(ControlFlow::Break);
    /// assert_eq!(first.break_value().unwrap().origin(), position.legal_moves()[0].from());
    /// ```
    #[inline(always)]
    pub fn try_for_each_group<T>(
        self,
        visit: impl FnMut(MoveGroup) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.backend.enter(
            #[inline(always)]
            move || {
                let mut visitor = Visitor { visit, flow: ControlFlow::Continue(()) };
                self.generate_into(&mut visitor);
                visitor.flow
            },
        )
    }

    /// Picks one move without listing them all. `choose` gets the number of moves, and gives an
    /// index into the [`list`](Self::list).
    ///
    /// The result is `None` if the index is out of range. If there are no moves, the result is
    /// `None` and `choose` is not called.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// let generator = Generator::new(Portable, &position);
    /// assert_eq!(generator.pick(|count| count - 1), generator.list().last().copied());
    /// ```
    #[inline(always)]
    pub fn pick(self, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        self.backend.enter(
            #[inline(always)]
            move || self.pick_inline(choose),
        )
    }

    /// Whether `mv`, which may be any move at all, is one of the moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert!(Generator::new(Portable, &position).contains("h2h4".parse()?));
    /// assert!(!Generator::new(Portable, &position).contains("h2h5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn contains(self, mv: Move) -> bool {
        self.backend.enter(
            #[inline(always)]
            move || self.contains_inline(mv),
        )
    }
}

/// These methods are for callers that are already inside [`Backend::enter`].
impl<B: Backend> Generator<'_, B> {
    #[inline(always)]
    fn generate_into(self, sink: &mut impl Sink<B::Cpu>) {
        let Self { backend, position, player: Some(player), selection, .. } = self else { return };
        let plain = match selection {
            _ if self.masks.is_some() => None,
            Selection::All | Selection::Captures | Selection::Quiets => Some(selection),
            Selection::Checks | Selection::Mates => None,
            _ if !filter::promoting_pawns(backend, position, player).is_empty() => None,
            Selection::Promotions => return,
            Selection::CapturesAndPromotions => Some(Selection::Captures),
            Selection::QuietsWithoutPromotions => Some(Selection::Quiets),
        };
        if let Some(selection) = plain {
            return generate(backend, position, player, selection, sink);
        }
        let masks = &self.masks.unwrap_or(Masks::ALL);
        sink.lend(|sink| filter::generate_into(backend, position, player, selection, masks, sink));
    }

    #[inline(always)]
    pub(crate) fn fill_inline(self, list: &mut MoveList) {
        list.refill(
            #[inline(always)]
            |writer| self.generate_into(writer),
        );
    }

    #[inline(always)]
    pub(crate) fn tally(self) -> usize {
        let mut counter = Counter::new(self.backend.cpu());
        self.generate_into(&mut counter);
        counter.total()
    }

    #[inline(always)]
    pub(crate) fn pick_inline(self, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        let mut picker = Picker::new();
        self.generate_into(&mut picker);
        picker.pick(self.backend.cpu(), choose)
    }

    #[inline(always)]
    pub(crate) fn any_inline(self) -> bool {
        let mut finder = Finder(false);
        self.generate_into(&mut finder);
        finder.0
    }

    #[inline(always)]
    fn contains_inline(self, mv: Move) -> bool {
        let Some(player) = self.player else { return false };
        let (captures, promotes) = (|| self.position.is_capture(mv), mv.promotion().is_some());
        self.masks
            .is_none_or(|it| it.origins.contains(mv.from()) && it.destinations.contains(mv.to()))
            && is_legal(self.backend, self.position, player, mv)
            && match self.selection {
                Selection::All => true,
                Selection::Captures => captures(),
                Selection::Quiets => !captures(),
                Selection::Promotions => promotes,
                Selection::CapturesAndPromotions => promotes || captures(),
                Selection::QuietsWithoutPromotions => !promotes && !captures(),
                Selection::Checks => forcing::is_check(self.position, player, mv),
                Selection::Mates => forcing::is_mate(self.position, player, mv, ColorSet::ALL),
            }
    }
}

/// Counts all moves with the colour and the selection as constants, which saves 4% of the
/// instructions.
#[inline(always)]
fn count_all<B: Backend, const SEAT: usize>(backend: B, position: &Position) -> usize {
    backend.enter(
        #[inline(always)]
        move || {
            let player = Some(Color::ALL[SEAT]);
            Generator { backend, position, player, selection: Selection::All, masks: None }.tally()
        },
    )
}

/// Lists all the moves of the player to move, with one copy of the generator for all callers.
#[inline(never)]
pub(crate) fn fill_all<B: Backend>(backend: B, position: &Position, list: &mut MoveList) {
    backend.enter(
        #[inline(always)]
        move || Generator::new(backend, position).fill_inline(list),
    );
}
