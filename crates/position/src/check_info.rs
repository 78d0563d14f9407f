//! The checks that a player's moves would give, found once for all of those moves.

use crate::advance::is_special;
use crate::{Move, PieceKind, Position};
use bitboard256::cpu::Cpu;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide, for_squares};
use quadrille_geometry::{between, bishop_rays, knight_attacks, pawn_attacks, rook_rays};

/// Tells which checks each of a player's moves would give, without making the moves.
///
/// It holds the squares from which each kind of piece would check an enemy king, and the pieces
/// whose move may uncover a check. A search finds it once at a node, and then asks about each move.
///
/// It does not borrow the position, so it can be kept while moves are made and undone. Its methods
/// must be given the position that it was found for. They are always inlined, and are fast only
/// inside [`Backend::enter`].
///
/// ```
/// use quadrille_position::attacks::{Backend, on_best_backend};
/// use quadrille_position::geometry::{Color, Square};
/// use quadrille_position::{CheckInfo, Move, Rules, Setup, Start};
///
/// let position = &Setup::from(Start::Modern).with_piece(Square::H2, None).build(Rules::TEAMS)?;
/// let [near, far] = [Square::L6, Square::M7].map(|to| Move::new(Square::G1, to));
/// let checked = on_best_backend!(|backend| {
///     let checks = CheckInfo::new(backend, position);
///     (checks.gives_check(position, near), checks.checks_given(position, far))
/// });
/// assert_eq!(checked, (false, Color::Green.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo<B: Backend> {
    /// For each kind, where it would check any enemy king.
    squares: [Wide<B::Cpu>; 7],
    /// For each of the next three seats, where a queen or a knight would check that king.
    sights: [Wide<B::Cpu>; 3],
    discoverers: Wide<B::Cpu>,
    player: Color,
}

impl<B: Backend> CheckInfo<B> {
    /// The checks that the player to move can give.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let checks = CheckInfo::new(Portable, &Position::default());
    /// assert!(checks.squares(PieceKind::Knight).intersects(Square::C8)); // Blue's king is on a7.
    /// ```
    #[inline(always)]
    pub fn new(backend: B, position: &Position) -> Self {
        Self::for_player(backend, position, position.turn())
    }

    /// The checks that `player` could give if it were that player's turn.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let checks = CheckInfo::for_player(Portable, &Position::default(), Color::Blue);
    /// assert!(checks.squares(PieceKind::Knight).intersects(Square::G3)); // Red's king is on h1.
    /// ```
    #[inline(always)]
    pub fn for_player(backend: B, position: &Position, player: Color) -> Self {
        let (none, occupied) = (backend.wide(SquareSet::EMPTY), position.occupied());
        let ours = backend.wide(position.by_color(player));
        // No array is indexed by the seat, so that the sets stay in registers.
        let [mut pawn, mut knight, mut bishop, mut rook, mut discoverers] = [none; 5];
        let mut sights = [none; 3];
        let (movers, allies) = (position.movers(), position.mode().allies(player));
        for seat in 1..4 {
            let victim = player.after(seat);
            sights = [sights[1], sights[2], none];
            if !movers.contains(victim) {
                continue;
            }
            let king = position.king_in_play(victim);
            if !allies.contains(victim) {
                let [pawns, knights, bishops, rooks, lines, ..] =
                    check_squares(backend, player, king, &occupied);
                (pawn, knight) = (pawn | pawns, knight | knights);
                (bishop, rook) = (bishop | bishops, rook | rooks);
                sights[2] = lines | knights;
                if !lines.intersects(ours) {
                    continue;
                }
            }
            discoverers |= position.shields(victim, king, ours, backend.wide(occupied));
        }
        let queen = bishop | rook;
        Self {
            squares: [pawn, knight, bishop, rook, queen, queen, none],
            sights,
            discoverers,
            player,
        }
    }

    /// The squares from which the player's piece of `kind` would check an enemy king, on the board
    /// as it stands. The set includes squares that hold pieces, and is empty for a king.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let squares = CheckInfo::new(Portable, &Position::default()).squares(PieceKind::Bishop);
    /// assert!(squares.squares().eq([Square::B6, Square::M7, Square::B8, Square::M9]));
    /// ```
    #[inline(always)]
    pub fn squares(&self, kind: PieceKind) -> Wide<B::Cpu> {
        self.squares[kind.index()]
    }

    /// Those of the [`squares`](Self::squares) for `kind` that check the king of `victim`.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// let checks = CheckInfo::new(Portable, &position);
    /// let squares = checks.squares_against(&position, Color::Blue, PieceKind::Bishop);
    /// assert!(squares.squares().eq([Square::B6, Square::B8]));
    /// ```
    #[inline(always)]
    pub fn squares_against(
        &self,
        position: &Position,
        victim: Color,
        kind: PieceKind,
    ) -> Wide<B::Cpu> {
        let seat = (victim.index() + 3 - self.player.index()) % 4;
        match self.sights.get(seat) {
            Some(&sight) if kind != PieceKind::King => {
                let king = position.king_in_play(victim);
                sight & kind.empty_board_attacks(self.player.opposite(), king)
            }
            _ => self.squares(PieceKind::King),
        }
    }

    /// The player's pieces that stand alone between another player's king and an enemy of that king
    /// that aims at it. Moving one off its line uncovers a check.
    ///
    /// The rook, bishop or queen behind may be anyone's, and the king may be the partner's.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// // Red's queen aims at Green's king, and only Red's own pawn is in the way.
    /// let position = Setup::from(Start::Modern).with_piece(Square::M7, None).build(Rules::TEAMS)?;
    /// assert_eq!(CheckInfo::new(Portable, &position).discoverers().get(), Square::H2.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn discoverers(&self) -> Wide<B::Cpu> {
        self.discoverers
    }

    /// The enemies on one of whose [check squares](Self::squares_against) `mv` lands.
    ///
    /// This is enough to order moves or to prune them. It overlooks uncovered checks and a few rare
    /// ones, such as that of a castling rook, which [`checks_given`](Self::checks_given) finds.
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Setup::from(Start::Modern).with_piece(Square::H2, None).build(Rules::TEAMS)?;
    /// let checks = CheckInfo::new(Portable, &position);
    /// assert_eq!(checks.direct_checks(&position, "g1m7".parse()?), Color::Green.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn direct_checks(&self, position: &Position, mv: Move) -> ColorSet {
        let mut victims = ColorSet::EMPTY;
        let Some(piece) = position.piece_at(mv.from()) else { return victims };
        let kind = mv.promotion().unwrap_or(piece.kind());
        if self.squares(kind).intersects(mv.to()) {
            let reach = kind.empty_board_attacks(self.player, mv.to());
            for (seat, sight) in self.sights.iter().enumerate() {
                let victim = self.player.after(seat + 1);
                if sight.intersects(mv.to()) && reach.contains(position.king_in_play(victim)) {
                    victims = victims.with(victim);
                }
            }
        }
        victims
    }

    /// The players to whom the player's legal move `mv` gives a new check. The answer is exactly
    /// that of [`Position::checks_given`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Setup::from(Start::Modern).with_piece(Square::M7, None).build(Rules::TEAMS)?;
    /// let checks = CheckInfo::new(Portable, &position);
    /// assert_eq!(checks.checks_given(&position, "h2h3".parse()?), Color::Green.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn checks_given(&self, position: &Position, mv: Move) -> ColorSet {
        let Some(piece) = position.piece_at(mv.from()) else { return ColorSet::EMPTY };
        // A piece that starts on a check square hides the squares behind it, which check too.
        let unsettled = self.discoverers | self.squares(piece.kind());
        let (mover, taken) = (position.board.code_at(mv.from()), position.board.code_at(mv.to()));
        if unsettled.intersects(mv.from()) || is_special(mv, mover, taken, position.state) {
            return position.checks_given(mv);
        }
        self.direct_checks(position, mv)
    }

    /// Whether the player's legal move `mv` gives a new check to an enemy king. The answer is
    /// exactly that of [`Position::gives_check`].
    ///
    /// ```
    /// # use quadrille_position::{attacks::*, geometry::*, *};
    /// let position = Position::default();
    /// assert!(!CheckInfo::new(Portable, &position).gives_check(&position, "h2h3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn gives_check(&self, position: &Position, mv: Move) -> bool {
        !(self.checks_given(position, mv) - position.mode().allies(self.player)).is_empty()
    }
}

/// For each kind, the squares from which such a piece of `player` would attack a king on `king`. A
/// king has none, since it may not step next to another.
#[inline(always)]
pub fn check_squares<B: Backend>(
    backend: B,
    player: Color,
    king: Square,
    occupied: &SquareSet,
) -> [Wide<B::Cpu>; 7] {
    let pawn = backend.wide(pawn_attacks(player.opposite(), king));
    let knight = backend.wide(knight_attacks(king));
    let bishop = backend.diagonal_attacks(king, occupied);
    let rook = backend.straight_attacks(king, occupied);
    [pawn, knight, bishop, rook, bishop | rook, bishop | rook, backend.wide(SquareSet::EMPTY)]
}

impl Position {
    /// Those of `pieces` that alone keep an enemy slider from attacking `victim`'s king, if that
    /// king stands on `king` and the board holds `occupied`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shields<C: Cpu>(
        &self,
        victim: Color,
        king: Square,
        pieces: Wide<C>,
        occupied: Wide<C>,
    ) -> Wide<C> {
        let [diagonal, straight] = self.sliders_among(self.wide_enemies(pieces.cpu(), victim));
        let mut shields = Wide::new(pieces.cpu(), SquareSet::EMPTY);
        for_squares!(slider in diagonal & bishop_rays(king) | straight & rook_rays(king) => {
            let blockers = occupied & between(king, slider);
            if (blockers - pieces).is_empty() && blockers.len() == 1 {
                shields |= blockers;
            }
        });
        shields
    }
}
