//! The tables against coordinate arithmetic and known values.

use quadrille_geometry::*;

fn set(names: &str) -> SquareSet {
    names.split_whitespace().map(|name| name.parse::<Square>().unwrap()).collect()
}

fn those(test: impl Fn(Square) -> bool) -> SquareSet {
    Square::ALL.into_iter().filter(|&square| test(square)).collect()
}

fn walk(from: Square, direction: Direction) -> impl Iterator<Item = Square> {
    std::iter::successors(from.step(direction), move |at| at.step(direction))
}

#[test]
fn indexes_and_names_round_trip() {
    assert_eq!((0..300).filter_map(Square::from_grid_index).collect::<Vec<_>>(), Square::ALL);
    assert!(SquareSet::ALL.iter().eq(Square::ALL));
    for (index, square) in Square::ALL.into_iter().enumerate() {
        assert_eq!((square.index(), Square::from_index(index)), (index, Some(square)));
        assert_eq!(Square::from_grid_index(square.grid_index()), Some(square));
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    assert_eq!([Square::D1, Square::A4, Square::K14].map(Square::index), [0, 24, 159]);
    assert_eq!([Square::D1, Square::A4, Square::K14].map(Square::grid_index), [3, 42, 192]);
    assert_eq!(Square::from_index(160), None);
}

#[test]
fn bad_names_say_why() {
    for name in ["", "e", "e0", "e15", "o5", "e05", "é4"] {
        assert_eq!(name.parse::<Square>(), Err(ParseSquareError::Malformed), "{name}");
    }
    for name in ["a1", "c3", "l12", "n14"] {
        assert_eq!(name.parse::<Square>(), Err(ParseSquareError::Corner), "{name}");
    }
}

#[test]
fn leapers_reach_what_their_offsets_say() {
    for from in Square::ALL {
        let gaps = |to: Square| (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        assert_eq!(king_attacks(from), those(|to| from.distance(to) == 1));
        assert_eq!(knight_attacks(from), those(|to| matches!(gaps(to), (1, 2) | (2, 1))));
        for color in Color::ALL {
            let ahead = |to: Square| to.row(color) == from.row(color) + 1;
            assert_eq!(pawn_attacks(color, from), those(|to| ahead(to) && gaps(to) == (1, 1)));
            let steps = if from.row(color) == 1 { 2 } else { 1 };
            assert_eq!(pawn_pushes(color, from), walk(from, color.forward()).take(steps).collect());
        }
    }
}

#[test]
fn rays_lines_and_gaps_follow_a_walk() {
    for from in Square::ALL {
        let mut reached = SquareSet::EMPTY;
        for direction in Direction::ALL {
            let ahead: SquareSet = walk(from, direction).collect();
            let whole = ahead.with(from) | walk(from, direction.opposite()).collect::<SquareSet>();
            assert_eq!(ray(from, direction), ahead);
            for (steps, to) in walk(from, direction).enumerate() {
                assert_eq!(direction_to(from, to), Some(direction));
                assert_eq!(between(from, to), walk(from, direction).take(steps).collect());
                assert_eq!(line(from, to), whole);
            }
            reached |= ahead;
        }
        let straight = those(|to| to.file() == from.file() || to.rank() == from.rank());
        assert_eq!((rook_rays(from), bishop_rays(from)), (reached & straight, reached - straight));
        for to in !reached {
            assert!((between(from, to) | line(from, to)).is_empty());
        }
    }
}

#[test]
fn shifts_never_wrap_or_enter_a_corner() {
    for direction in Direction::ALL {
        for square in Square::ALL {
            let moved = square.step(direction).into_iter().collect();
            assert_eq!(SquareSet::single(square).shift(direction), moved);
        }
    }
}

#[test]
fn rows_count_from_each_back_row() {
    for row in 0..=255 {
        for color in Color::ALL {
            assert_eq!(SquareSet::row(color, row), those(|square| square.row(color) == row));
        }
    }
    assert_eq!(SquareSet::file(0), set("a4 a5 a6 a7 a8 a9 a10 a11"));
    assert_eq!(SquareSet::rank(13), set("d14 e14 f14 g14 h14 i14 j14 k14"));
}

#[test]
fn the_castling_side_follows_the_kings_home() {
    let squares = |color, king, side| {
        Castle::find(color, king, side).map(|c| (c.king_to(), c.rook_from(), c.rook_to(), c.gap()))
    };
    use {CastlingSide::*, Color::*, Square as S};
    assert_eq!(squares(Red, S::H1, Kingside), Some((S::J1, S::K1, S::I1, set("i1 j1"))));
    assert_eq!(squares(Red, S::G1, Kingside), Some((S::E1, S::D1, S::F1, set("e1 f1"))));
    assert_eq!(squares(Blue, S::A7, Queenside), Some((S::A9, S::A11, S::A8, set("a8 a9 a10"))));
    assert_eq!(squares(Green, S::N8, Queenside), Some((S::N6, S::N4, S::N7, set("n5 n6 n7"))));
    assert_eq!(squares(Yellow, S::H1, Kingside), None);
}

#[test]
fn each_seat_sees_its_own_side_as_red_does() {
    let homes = [["h1", "d1"], ["a7", "a11"], ["g14", "k14"], ["n8", "n4"]];
    let homes = homes.map(|names| names.map(|name| name.parse::<Square>().unwrap()));
    for (seat, home) in Color::ALL.into_iter().zip(homes) {
        assert_eq!(home.map(|square| square.seen_by(seat)), homes[0], "{seat}");
        assert_eq!((seat.seen_by(seat), seat.next().seen_by(seat)), (Color::Red, Color::Blue));
        for square in Square::ALL {
            assert_eq!(square.seen_by(seat).rotated_to(seat), square);
            let (own, reds) =
                (pawn_attacks(seat, square), pawn_attacks(Color::Red, square.seen_by(seat)));
            assert_eq!((own.seen_by(seat), reds.rotated_to(seat)), (reds, own));
        }
    }
}
