//! What a position tells a bot's author: rotations, attacks, pins, changes, keys and packing.

use super::*;
use quadrille_geometry::ByColor;
use quadrille_position::{AttackView, PackedPosition, Piece, Rules, Start, with_attack_view};

#[test]
fn a_turned_position_has_the_turned_moves_and_turns_back() {
    for (index, Sample { position, moves, .. }) in SAMPLES.iter().enumerate() {
        let seat = Color::Red.after(index);
        let turned = position.seen_by(seat);
        let expected: Vec<Move> = moves.iter().map(|mv| mv.seen_by(seat)).collect();
        assert_eq!(sorted(&turned.legal_moves()), sorted(&expected), "{}", label(position));
        assert_eq!(turned.by_color(Color::Red), position.by_color(seat).seen_by(seat));
        assert_eq!(turned.points()[Color::Red], position.points()[seat]);
        assert_eq!(&turned.rotated_to(seat), position);
        assert!(expected.iter().map(|mv| mv.rotated_to(seat)).eq(moves.iter().copied()));
    }
}

#[test]
fn a_piece_attacks_the_squares_of_which_it_is_an_attacker() {
    for Sample { position, reference, .. } in SAMPLES.iter().step_by(8) {
        let attackers = Square::ALL.map(|target| set(reference.attackers(target)));
        for from in Square::ALL {
            let targets = Square::ALL.into_iter().filter(|to| attackers[to.index()].contains(from));
            let expected: SquareSet = targets.collect();
            assert_eq!(position.attacks_from(from), expected, "{from} in {}", label(position));
            assert_eq!(with_attack_view!(position, |view| view.attacks_from(from)), expected);
        }
        let attacked_from = |pieces: SquareSet| -> SquareSet {
            Square::ALL.into_iter().filter(|to| attackers[to.index()].intersects(pieces)).collect()
        };
        for color in Color::ALL {
            let pawns = position.pieces(color, PieceKind::Pawn);
            let expected = [position.by_color(color), pawns].map(attacked_from);
            let portable = AttackView::new(Portable, position);
            assert_eq!([portable.attacked_by(color), portable.pawn_attacks(color)], expected);
            assert_eq!([position.attacked_by(color), position.pawn_attacks(color)], expected);
        }
    }
}

#[test]
fn handing_over_the_turn_gives_what_a_setup_builds() {
    for Sample { position, .. } in SAMPLES.iter() {
        for color in Color::ALL {
            let built = Setup::from(position).with_turn(color).build(position.rules()).ok();
            let expected = built.filter(|_| position.movers().contains(color));
            assert_eq!(position.with_turn(color), expected, "{color} in {}", label(position));
        }
    }
}

#[test]
fn the_keys_of_the_pieces_are_their_part_of_the_hash() {
    for Sample { position, .. } in SAMPLES.iter() {
        // These pieces hold no right, so taking them away changes nothing else.
        let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
        let without = minors.iter().fold(Setup::from(position), |it, at| it.with_piece(at, None));
        let expected = position.hash() ^ without.build(position.rules()).unwrap().hash();
        let keys = minors.iter().map(|at| position.piece_at(at).unwrap().key(at));
        assert_eq!([position.hash_of(minors), keys.fold(0, |all, key| all ^ key)], [expected; 2]);
    }
}

#[test]
fn positions_are_equal_only_if_all_that_they_show_is() {
    let ffa = |setup: Setup| setup.build(Rules::FREE_FOR_ALL).unwrap();
    let grey = |owner| {
        Setup::from(Start::Modern).with_piece(Square::H7, Piece::grey(owner, PieceKind::Pawn))
    };
    // None of these differences is in the hash.
    let position = ffa(grey(None));
    for other in [
        ffa(grey(Some(Color::Red))),
        ffa(grey(None).with_clock(1)),
        ffa(grey(None).with_points(ByColor::new([0, 0, 0, 1]))),
        grey(None).build(Rules::TEAMS).unwrap(),
    ] {
        assert!(position.hash() == other.hash() && position != other, "{other:?}");
    }
    assert_eq!(position.changes_to(&ffa(grey(Some(Color::Red)))).count(), 1);
}

#[test]
fn no_move_takes_as_much_room_as_a_move() {
    assert_eq!((size_of::<Move>(), size_of::<Option<Move>>()), (4, 4));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "h2h5 is not a legal move in R-"]
fn an_illegal_move_trips_a_debug_assertion() {
    Position::default().do_move(Move::new(Square::H2, Square::H5));
}

#[test]
fn a_piece_is_pinned_if_lifting_it_adds_a_checker() {
    let mut pins = 0;
    for Sample { position, reference, .. } in SAMPLES.iter().step_by(2) {
        for color in Color::ALL {
            let exposes = |&square: &Square| {
                reference.without(square).checkers(color).len() > reference.checkers(color).len()
            };
            let expected: SquareSet = position.by_color(color).iter().filter(exposes).collect();
            assert_eq!(position.pinned(color), expected, "{color} in {}", label(position));
            pins += expected.iter().count();
        }
    }
    assert!(pins > 100, "{pins}");
}

#[test]
fn changes_and_captures_are_foreseen_as_making_the_move_shows_them() {
    let pieces = |position: &Position| position.occupied().iter().count();
    for Sample { position, reference, moves } in SAMPLES.iter() {
        for &mv in moves {
            let mut after = position.clone();
            after.do_move(mv);
            assert!(position.changes(mv).eq(position.changes_to(&after)), "{mv} in {position}");

            let passed = reference.en_passant_victim(mv).and_then(|pawn| position.piece_at(pawn));
            let captured: [Option<Piece>; 2] = position.captured(mv);
            assert_eq!(captured, [position.piece_at(mv.to()), passed], "{mv} in {position}");
            assert_eq!(captured.iter().flatten().count(), pieces(position) - pieces(&after));
        }
    }
}

#[test]
fn positions_survive_packing() {
    for Sample { position, .. } in SAMPLES.iter() {
        let bytes = position.pack().to_bytes();
        assert_eq!(PackedPosition::from_bytes(bytes).unpack().as_ref(), Ok(position));
    }
}

/// Whether anyone can take on `owner`'s skipped square, by any moves before the slot closes.
fn can_be_used(position: &Position, owner: Color) -> bool {
    let Some(slot) = position.en_passant(owner).filter(|_| position.turn() != owner) else {
        return false;
    };
    position.legal_moves().into_iter().any(|mv| {
        let mut after = position.clone();
        after.do_move(mv);
        position.en_passant_victim(mv) == Some(slot.pawn()) || can_be_used(&after, owner)
    })
}

#[test]
fn a_book_key_leaves_out_only_slots_that_nobody_can_use() {
    let (mut kept, mut left_out) = (0, 0);
    for Sample { position, .. } in SAMPLES.iter() {
        let open = Color::ALL.into_iter().filter(|&owner| position.en_passant(owner).is_some());
        let mut counted = Setup::from(position);
        for owner in open {
            let closed = Setup::from(position).with_en_passant(owner, None);
            if closed.build(position.rules()).unwrap().book_key() != position.book_key() {
                kept += 1;
                continue;
            }
            left_out += 1;
            counted = counted.with_en_passant(owner, None);
            // The search is slow, and most slots have no pawn near.
            let skipped = position.en_passant(owner).unwrap().skipped();
            let pawns = position.attackers(skipped) & position.by_kind(PieceKind::Pawn);
            if !(pawns - position.by_color(owner)).is_empty() || left_out % 64 == 0 {
                assert!(!can_be_used(position, owner), "{owner} in {}", label(position));
            }
        }
        assert_eq!(counted.build(position.rules()).unwrap().hash(), position.book_key());
    }
    assert!(kept > 50 && left_out > 50, "{kept} and {left_out}");
}
