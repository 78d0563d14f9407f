//! Static exchange evaluation (SEE) for Teams, played out in the order of turns.
//!
//! After a capture, both enemies get a turn before the piece can leave again. So either enemy may
//! recapture, and the one with the cheaper piece does. A player who is in check must answer the check,
//! and so misses one chance to recapture.

use crate::ordering::kind_at;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, ColorSet, SquareSet, king_attacks, knight_attacks, pawn_attacks};
use quadrille_position::PieceKind::{self, *};
use quadrille_position::{Move, Position};
use quadrille_search::value::Value;
use std::hint::select_unpredictable;

/// What a piece is worth in an exchange. A king is worth more than any exchange can win.
#[inline(always)]
pub(crate) fn piece_value(kind: PieceKind) -> Value {
    const VALUES: &[Value; 7] = &[100, 300, 425, 500, 1050, 1050, 20_000];
    VALUES[kind.index()]
}

/// What `mv` wins at once, by capture and by promotion.
#[inline(always)]
pub(crate) fn material_gain(position: &Position, mv: Move) -> Value {
    let taken = position.piece_at(mv.to()).map_or(0, |piece| piece_value(piece.kind()));
    let en_passant = position.en_passant_victim(mv).map_or(0, |_| piece_value(Pawn));
    taken + en_passant + promotion_gain(mv)
}

#[inline(always)]
pub(crate) fn promotion_gain(mv: Move) -> Value {
    mv.promotion().map_or(0, |kind| piece_value(kind) - piece_value(Pawn))
}

/// Whether the mover's team still reaches a threshold after `mv` and the best captures on its square.
///
/// The move is by a piece of `kind`, and its [`material_gain`] is `lead` above the threshold. The
/// players in `checked` are in check once it is made.
#[inline(always)]
pub(crate) fn see_ge(
    backend: impl Backend,
    position: &Position,
    mv: Move,
    kind: PieceKind,
    lead: Value,
    checked: ColorSet,
) -> bool {
    let exposed = piece_value(mv.promotion().unwrap_or(kind));
    if lead < 0 || lead >= exposed {
        return lead >= 0;
    }
    backend.enter(
        #[inline(always)]
        move || exchange(backend, position, mv, lead, exposed, checked),
    )
}

/// `lead` is how far the team that captured last is above its threshold, and `exposed` is the value
/// of the piece that it has left on the square.
#[inline(always)]
fn exchange(
    backend: impl Backend,
    position: &Position,
    mv: Move,
    mut lead: Value,
    mut exposed: Value,
    mut checked: ColorSet,
) -> bool {
    let (to, kind) = (mv.to(), |kind| position.by_kind(kind));
    let mut occupied = backend.wide(position.occupied()) - mv.from() - to;
    if let Some(pawn) = position.en_passant_victim(mv) {
        occupied -= pawn;
    }
    let mut pawns = backend.wide(SquareSet::EMPTY);
    for color in Color::ALL {
        pawns |= backend.wide(pawn_attacks(color.opposite(), to)) & position.by_color(color);
    }
    let leapers = pawns & kind(Pawn)
        | backend.wide(knight_attacks(to)) & kind(Knight)
        | backend.wide(king_attacks(to)) & kind(King);
    let queens = backend.wide(kind(Queen)) | kind(OnePointQueen);
    let (diagonal, straight) = (queens | kind(Bishop), queens | kind(Rook));

    let (mut holder, mut ours) = (position.turn(), true);
    loop {
        let attackers = leapers
            | backend.diagonal_attacks(to, &occupied.get()) & diagonal
            | backend.straight_attacks(to, &occupied.get()) & straight;
        let mut takers = backend.wide(SquareSet::EMPTY);
        let (first, second) = (holder.next(), holder.after(3));
        for player in [first, second] {
            takers |= select_unpredictable(
                checked.contains(player),
                SquareSet::EMPTY,
                position.by_color(player),
            );
            checked = checked.without(player);
        }
        takers &= attackers & occupied;
        if takers.is_empty() {
            return ours;
        }
        // The cheapest piece takes. Of two that are alike, it is that of the enemy who moves first.
        let mut cheapest = (usize::MAX, to);
        for from in takers.squares() {
            let moves_later = backend.wide(position.by_color(second)).intersects(from);
            let cost = 2 * kind_at(position, from).index() + usize::from(moves_later);
            cheapest = select_unpredictable(cost < cheapest.0, (cost, from), cheapest);
        }
        let (cost, from) = cheapest;
        // The other team needs to do strictly better than the threshold allows.
        (lead, exposed) = (exposed - lead - 1, piece_value(kind_at(position, from)));
        (holder, ours) = (first.after(2 * cost), !ours);
        if lead >= exposed {
            return ours;
        }
        occupied -= from;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quadrille_attacks::Portable;
    use quadrille_position::{Piece, Rules, Setup};

    /// The exchange value of Red's rook taking on g8, with `pieces` added to the board.
    fn value(pieces: &str, checked: ColorSet) -> Value {
        let mut setup = Setup::empty();
        for word in ["rKd1", "bKa4", "yKk14", "gKn11", "rRg4"].into_iter().chain(pieces.split(' '))
        {
            let letter = |index: usize| char::from(word.as_bytes()[index]);
            let piece = Color::from_letter(letter(0)).zip(PieceKind::from_letter(letter(1)));
            let piece = piece.map(|(color, kind)| Piece::new(color, kind));
            setup = setup.with_piece(word[2..].parse().unwrap(), piece);
        }
        let (position, mv) = (setup.build(Rules::TEAMS).unwrap(), "g4g8".parse().unwrap());
        let gain = material_gain(&position, mv);
        let reached =
            |threshold: &Value| see_ge(Portable, &position, mv, Rook, gain - threshold, checked);
        (-2000..2000).take_while(reached).last().unwrap()
    }

    #[test]
    fn either_enemy_takes_back_and_the_partner_answers() {
        let nobody = ColorSet::EMPTY;
        assert_eq!(value("bNg8", nobody), 300);
        assert_eq!(value("bNg8 gPh9", nobody), 300 - 500);
        assert_eq!(value("bNg8 bQc8 yRg12", nobody), 300);
        // Blue leaves it to Green's pawn, and then takes last.
        assert_eq!(value("bNg8 bQc8 gPh9 yRg12", nobody), 300 - 500);
        // The partner's rook stands behind the mover's.
        assert_eq!(value("bNg8 gNi9 yRg2", nobody), 300 - 500 + 300);
    }

    #[test]
    fn a_player_in_check_has_no_turn_to_spare() {
        assert_eq!(value("bNg8 gPh9", Color::Green.into()), 300);
        assert_eq!(value("bNg8 gPh9", Color::Blue.into()), 300 - 500);
    }
}
