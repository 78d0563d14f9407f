//! The features of a move.
//!
//! Each table's first index is the kind of piece that moves, unless it says otherwise. A square's *risk*
//! to that piece is 0 if no rival attacks it, 1 if it is defended, 2 if it is defended but a cheaper
//! piece attacks it, and 3 if it is undefended. A move is *safe* if it lands on a risk below 2.

use super::outlook::Outlook;
use crate::eval::distance::Spot;
use crate::eval::terms::{Group, PAWN, QUEEN, class, terms};
use crate::ordering::kind_at;
use quadrille_geometry::Square;
use quadrille_position::{Move, PieceKind};

terms! {
    @from 0;
    /// The destination, as the mover sees it.
    ARRIVAL[7, 160];
    /// The origin, as the mover sees it.
    DEPARTURE[7, 160];
    /// What is taken (nothing, each kind, or a grey piece), and the risk there.
    CAPTURE[7, 9, 4];
    /// The risks of the origin and of the destination, and whether the mover is in check.
    ESCAPE[7, 4, 4, 2];
    /// Who is checked, whether one of them is pressed, and whether the move is safe.
    CHECK[7, 7, 2, 2];
    /// What is threatened, whether a pressed rival is, and whether the move is safe.
    THREAT[7, 4, 2, 2];
    /// Whether a square next to the mover's king is attacked, and the distance to it before and after.
    GUARD[7, 2, 5, 5];
    /// Whether a player has left, and the distance to the nearest rival king before and after.
    APPROACH[7, 2, 10, 10];
    /// For any kind: whether a player has left, whether the move promotes to less than a queen, a pawn's
    /// steps to promotion, and whether the move is safe.
    ADVANCE[2, 2, 8, 2];
}

/// The number of features in all tables together.
pub const FEATURES: usize = TERM_COUNT;

/// A move's feature from each table.
pub type Features = [usize; 9];

/// What the moves of one piece have in common.
pub(super) struct Origin {
    kind: usize,
    class: usize,
    departure: usize,
    risk: usize,
    to_own_king: usize,
    to_rival_king: usize,
}

impl Outlook<'_> {
    #[inline(always)]
    pub(super) fn origin(&self, from: Square) -> Origin {
        let kind = kind_at(self.position, from);
        let (to_own_king, to_rival_king) = self.distances(from);
        Origin {
            kind: kind.index(),
            class: class(kind),
            departure: DEPARTURE.at([kind.index(), from.seen_by(self.position.turn()).index()]),
            risk: self.risk(class(kind), from, self.own.all.contains(from)),
            to_own_king,
            to_rival_king,
        }
    }

    #[inline(always)]
    pub(super) fn features(&self, origin: &Origin, mv: Move) -> Features {
        let (position, to, &Origin { kind, class, .. }) = (self.position, mv.to(), origin);
        let taken = position.piece_at(to).map_or(0, |piece| match piece.kind() {
            kind if kind == PieceKind::King || !piece.is_grey() => 1 + kind.index(),
            _ => 8,
        });
        // Only a pawn's push lands on a square that the piece itself does not attack.
        let defended =
            if class == PAWN && taken == 0 { &self.own.all } else { &self.attacked_twice };
        let risk = self.risk(class, to, defended.contains(to));
        let safe = usize::from(risk < 2);

        let [next, second, last] = &self.checks;
        let checked = usize::from(next[class].contains(to))
            | usize::from(second[class].contains(to)) << 1
            | usize::from(last[class].contains(to)) << 2;
        let threat = usize::from(self.threats[0][class].contains(to))
            | usize::from(self.threats[1][class].contains(to)) << 1;

        let (to_own_king, to_rival_king) = self.distances(to);
        let in_check = self.own.king.king.is_some_and(|king| self.attacked.contains(king));
        let is_besieged = self.attacked.intersects(self.own.king.ring);
        let has_left = usize::from(position.live().len() < 4);
        let steps = (position.rules().promotion_rank() - 1).saturating_sub(to.row(position.turn()));
        let steps = if class == PAWN { usize::from(steps).min(6) } else { 7 };
        let underpromotes = mv.promotion().is_some_and(|it| crate::eval::terms::class(it) < QUEEN);
        [
            ARRIVAL.at([kind, to.seen_by(position.turn()).index()]),
            origin.departure,
            CAPTURE.at([kind, taken, risk]),
            ESCAPE.at([kind, origin.risk, risk, in_check.into()]),
            CHECK.at([kind, CHECKED[checked], (checked & self.pressed != 0).into(), safe]),
            THREAT.at([kind, threat, self.pressing[class].contains(to).into(), safe]),
            GUARD.at([kind, is_besieged.into(), origin.to_own_king, to_own_king]),
            APPROACH.at([kind, has_left, origin.to_rival_king, to_rival_king]),
            ADVANCE.at([has_left, underpromotes.into(), steps, safe]),
        ]
    }

    #[inline(always)]
    fn risk(&self, class: usize, square: Square, is_defended: bool) -> usize {
        let if_attacked =
            if is_defended { 1 + usize::from(self.by_cheaper[class].contains(square)) } else { 3 };
        usize::from(self.attacked.contains(square)) * if_attacked
    }

    /// The steps from `square` to the mover's king, up to 4, and to the nearest other king, up to 9.
    #[inline(always)]
    fn distances(&self, square: Square) -> (usize, usize) {
        let (spot, [one, two, three]) = (Spot::of(Some(square)), self.kings);
        let to_rival = spot.distance(one).min(spot.distance(two)).min(spot.distance(three));
        (spot.distance(self.own.king.spot).min(4), to_rival)
    }
}

/// The column in [`CHECK`] for each set of checked rivals. Two rare sets share one.
static CHECKED: [usize; 8] = [0, 1, 2, 4, 3, 4, 5, 6];
