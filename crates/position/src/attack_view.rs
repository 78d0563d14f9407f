//! Questions about attacks and checks, on a back end that has been chosen once.

use crate::threats::Threats;
use crate::{Move, PieceKind, Position};
use bitboard256::cpu::internal::Primitives;
use quadrille_attacks::{Backend, Sliders};
use quadrille_geometry::{
    Color, ColorSet, Square, SquareSet, Wide, for_squares, king_attacks, knight_attacks,
    pawn_attacks,
};

/// A position that answers questions about attacks on the back end `B`. It dereferences to the
/// [`Position`], so it has all of that type's methods too.
///
/// `Position` answers the same questions, but chooses a back end for each. An evaluation asks many,
/// and is faster inside [`with_attack_view!`](crate::with_attack_view), which chooses once.
#[derive(Clone, Copy, Debug)]
pub struct AttackView<'a, B> {
    backend: B,
    position: &'a Position,
}

/// Evaluates an expression with an [`AttackView`] of a `&Position`. The expression is compiled for
/// the vector instructions of each back end, like the body of a generic `move` closure, and the
/// best one for this CPU runs.
///
/// ```
/// use quadrille_position::attacks::Backend;
/// use quadrille_position::geometry::Color;
/// use quadrille_position::{AttackView, PieceKind, Position, with_attack_view};
///
/// #[inline(always)] // Without this the function is slower, but no slower than on a `Position`.
/// fn mobility(view: AttackView<'_, impl Backend>, color: Color) -> usize {
///     let (open, mut count) = (!view.friends(color), 0);
///     for from in view.by_color(color) - view.by_kind(PieceKind::Pawn) {
///         count += (view.attacks_from(from) & open).len();
///     }
///     count
/// }
///
/// let position = Position::default();
/// let score = with_attack_view!(&position, |view| {
///     mobility(view, Color::Red) + 10 * view.pinned(Color::Blue).len()
/// });
/// assert_eq!(score, 4);
/// ```
#[macro_export]
macro_rules! with_attack_view {
    ($position:expr, |$view:ident| $work:expr) => {{
        let position: &$crate::Position = $position;
        $crate::attacks::on_best_backend!(|backend| {
            let $view = $crate::AttackView::new(backend, position);
            $work
        })
    }};
}

impl<B> core::ops::Deref for AttackView<'_, B> {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        self.position
    }
}

/// Evaluates a query inside [`Backend::enter`]. A caller that has entered gets it inlined, and any
/// other pays for one call.
macro_rules! entered {
    ($view:ident, $query:expr) => {
        $view.backend.enter(
            #[inline(always)]
            move || $query,
        )
    };
}

impl<'a, B: Backend> AttackView<'a, B> {
    /// The view of `position` on `backend`, for code that has chosen a back end already.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// assert!(!AttackView::new(Portable, &Position::default()).in_check());
    /// ```
    #[inline(always)]
    pub fn new(backend: B, position: &'a Position) -> Self {
        Self { backend, position }
    }

    /// The back end, for a [`CheckInfo`](crate::CheckInfo), a move generator or
    /// [wide sets](Backend::wide).
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// let pieces = with_attack_view!(&position, |view| view.backend().wide(view.occupied()).len());
    /// assert_eq!(pieces, 64);
    /// ```
    #[inline(always)]
    pub fn backend(self) -> B {
        self.backend
    }

    /// See [`Position::attacks_from`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert_eq!(with_attack_view!(&position, |view| view.attacks_from(Square::E1)).len(), 3);
    /// ```
    #[inline(always)]
    pub fn attacks_from(self, square: Square) -> SquareSet {
        self.attacks_by_kind(
            square,
            #[inline(always)]
            move || self.slider_attacks::<true, false>(square),
            #[inline(always)]
            move || self.slider_attacks::<false, true>(square),
            #[inline(always)]
            move || self.slider_attacks::<true, true>(square),
        )
    }

    #[inline(always)]
    pub(crate) fn slider_attacks<const DIAGONAL: bool, const STRAIGHT: bool>(
        self,
        square: Square,
    ) -> SquareSet {
        entered!(self, {
            let mut attacked = self.backend.wide(SquareSet::EMPTY);
            if DIAGONAL {
                attacked |= self.backend.diagonal_attacks(square, self.occupied_ref());
            }
            if STRAIGHT {
                attacked |= self.backend.straight_attacks(square, self.occupied_ref());
            }
            attacked.get()
        })
    }

    /// See [`Position::attacked_by`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(with_attack_view!(&position, |view| view.attacked_by(Color::Red)).contains(Square::H3));
    /// ```
    #[inline(always)]
    pub fn attacked_by(self, color: Color) -> SquareSet {
        entered!(self, {
            let (backend, ours) = (self.backend, self.backend.wide(self.by_color(color)));
            let mut attacked = (ours & self.by_kind(PieceKind::Pawn)).pawn_attacks(color);
            for_squares!(from in ours & self.by_kind(PieceKind::Knight) => {
                attacked |= knight_attacks(from);
            });
            if ours.intersects(self.by_kind(PieceKind::King)) {
                attacked |= king_attacks(self.kings[color]);
            }
            let [diagonal, straight] = self.sliders_among(ours);
            if B::Cpu::PERMUTES {
                attacked |= Sliders { straight, diagonal }.attacks(backend.wide(self.occupied()));
            } else {
                for_squares!(from in diagonal => {
                    attacked |= backend.diagonal_attacks(from, self.occupied_ref());
                });
                for_squares!(from in straight => {
                    attacked |= backend.straight_attacks(from, self.occupied_ref());
                });
            }
            attacked.get()
        })
    }

    /// See [`Position::pawn_attacks`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// let attacked = with_attack_view!(&position, |view| view.pawn_attacks(Color::Blue));
    /// assert_eq!(attacked, SquareSet::file(2));
    /// ```
    #[inline(always)]
    pub fn pawn_attacks(self, color: Color) -> SquareSet {
        entered!(self, {
            let pawns = self.backend.wide(self.by_color(color)) & self.by_kind(PieceKind::Pawn);
            pawns.pawn_attacks(color).get()
        })
    }

    /// See [`Position::attackers`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert_eq!(with_attack_view!(&position, |view| view.attackers(Square::D3)).len(), 2);
    /// ```
    #[inline(always)]
    pub fn attackers(self, square: Square) -> SquareSet {
        self.attackers_on(square, self.position.occupied_ref())
    }

    /// See [`Position::attackers_among`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// let opened = position.occupied() - Square::D2;
    /// assert_eq!(with_attack_view!(&position, |view| view.attackers_among(Square::D3, opened)).len(), 3);
    /// ```
    #[inline(always)]
    pub fn attackers_among(self, square: Square, occupied: SquareSet) -> SquareSet {
        self.attackers_on(square, &occupied)
    }

    /// A set that was just copied in two halves would stall the load of the whole.
    #[inline(always)]
    fn attackers_on(self, square: Square, occupied: &SquareSet) -> SquareSet {
        entered!(self, {
            let occupied = self.backend.wide(*occupied);
            Threats::new(self.position, occupied - self.inert()).attackers(square, occupied).get()
        })
    }

    /// See [`Position::pinned`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(with_attack_view!(&position, |view| view.pinned(Color::Red)).is_empty());
    /// ```
    #[inline(always)]
    pub fn pinned(self, color: Color) -> SquareSet {
        let Some(king) = self.king(color) else { return SquareSet::EMPTY };
        entered!(self, {
            let threats = Threats::new(self.position, self.wide_enemies(self.backend.cpu(), color));
            threats.checks(king, self.backend.wide(self.by_color(color))).pinned.get()
        })
    }

    /// See [`Position::checkers`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(with_attack_view!(&position, |view| view.checkers(Color::Red)).is_empty());
    /// ```
    #[inline(always)]
    pub fn checkers(self, color: Color) -> SquareSet {
        entered!(self, self.wide_checkers(color).get())
    }

    /// See [`Position::is_checked`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(!with_attack_view!(&position, |view| view.is_checked(Color::Green)));
    /// ```
    #[inline(always)]
    pub fn is_checked(self, color: Color) -> bool {
        entered!(self, !self.wide_checkers(color).is_empty())
    }

    /// See [`Position::in_check`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(!with_attack_view!(&position, |view| view.in_check()));
    /// ```
    #[inline(always)]
    pub fn in_check(self) -> bool {
        self.is_checked(self.turn())
    }

    /// See [`Position::checks_given`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let (position, mv) = (Position::default(), Move::new(Square::H2, Square::H3));
    /// assert!(with_attack_view!(&position, |view| view.checks_given(mv)).is_empty());
    /// ```
    #[inline(always)]
    pub fn checks_given(self, mv: Move) -> ColorSet {
        entered!(self, self.checks_given_on(self.backend, mv))
    }

    /// See [`Position::gives_check`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let (position, mv) = (Position::default(), Move::new(Square::H2, Square::H3));
    /// assert!(!with_attack_view!(&position, |view| view.gives_check(mv)));
    /// ```
    #[inline(always)]
    pub fn gives_check(self, mv: Move) -> bool {
        self.has_enemy(self.checks_given(mv))
    }

    #[inline(always)]
    fn wide_checkers(self, color: Color) -> Wide<B::Cpu> {
        if !self.movers().contains(color) {
            return self.backend.wide(SquareSet::EMPTY);
        }
        let threats = Threats::new(self.position, self.wide_enemies(self.backend.cpu(), color));
        threats.attackers(self.kings[color], self.backend.wide(self.occupied()))
    }
}

impl Position {
    /// What the piece on `square` attacks. Only sliders need a back end, so the caller answers for
    /// those.
    #[inline(always)]
    pub(crate) fn attacks_by_kind(
        &self,
        square: Square,
        bishop: impl FnOnce() -> SquareSet,
        rook: impl FnOnce() -> SquareSet,
        queen: impl FnOnce() -> SquareSet,
    ) -> SquareSet {
        let code = self.board.code_at(square);
        match code.active_kind() {
            None => SquareSet::EMPTY,
            Some(PieceKind::Pawn) => pawn_attacks(code.owner(), square),
            Some(PieceKind::Knight) => knight_attacks(square),
            Some(PieceKind::Bishop) => bishop(),
            Some(PieceKind::Rook) => rook(),
            Some(PieceKind::Queen | PieceKind::OnePointQueen) => queen(),
            Some(PieceKind::King) => king_attacks(square),
        }
    }

    /// Whether `players` holds an enemy of the player to move.
    #[inline(always)]
    pub(crate) fn has_enemy(&self, players: ColorSet) -> bool {
        !(players - self.mode().allies(self.turn())).is_empty()
    }
}
