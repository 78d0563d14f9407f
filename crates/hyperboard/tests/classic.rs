//! The 8x8 queries, and the operators of sets.

use quadrille_hyperboard::classic::Role::*;
use quadrille_hyperboard::classic::Side::*;
use quadrille_hyperboard::classic::*;
use quadrille_hyperboard::{Attacks, Cell, CellSet, Method, Shape};

fn at(name: &str) -> Cell {
    square(name).unwrap()
}

fn set(names: &str) -> Bitboard {
    names.split_whitespace().map(at).collect()
}

/// From words such as `Kg1` and `pf7`.
fn board(pieces: &str) -> Chessboard {
    pieces.split(' ').fold(Chessboard::default(), |board, word| {
        let index = "PNBRQKpnbrqk".find(&word[..1]).unwrap();
        board.with(
            [White, Black][index / 6],
            [Pawn, Knight, Bishop, Rook, Queen, King][index % 6],
            at(&word[1..]),
        )
    })
}

#[test]
fn a_set_is_one_word_with_a1_lowest() {
    assert_eq!(size_of::<Bitboard>(), 8);
    assert_eq!(u64::from(set("a1 b1 h8")), 0x8000_0000_0000_0003);
    let (a, b) = (set("a1 b1"), set("b1 c1"));
    assert_eq!([a & b, a | b, a ^ b, a - b], ["b1", "a1 b1 c1", "a1 c1", "a1"].map(set));
    assert_eq!([!a, a << 8, b >> 1], [Bitboard::from(!3), set("a2 b2"), a]);
}

#[test]
fn shifts_cross_words() {
    let cells = [0, 63, 64, 130, 191];
    let set: CellSet<3> = cells.into_iter().filter_map(Cell::new).collect();
    for by in 0..200 {
        let up = cells.into_iter().map(|cell| cell + by).filter(|&cell| cell < 192);
        assert!((set << by as u32).iter().map(Cell::index).eq(up));
        assert!(
            (set >> by as u32)
                .iter()
                .map(Cell::index)
                .eq(cells.into_iter().filter_map(|cell| cell.checked_sub(by)))
        );
    }
}

#[test]
fn attacks_agree_with_ray_scans_on_the_8x8_shape() {
    assert_eq!(knight_attacks(at("d4")), set("c2 e2 b3 f3 b5 f5 c6 e6"));
    let shape = Shape::new(&[8, 8]).unwrap();
    let attacks = Attacks::with_method(&shape, Method::Rays);
    let pieces = ["knight", "king", "rook", "bishop"]
        .map(|name| attacks.piece(&name.parse().unwrap()).unwrap());
    for (from, seed) in shape.cells().flat_map(|from| (0..50u64).map(move |seed| (from, seed))) {
        let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let occupied = Bitboard::from(mixed & mixed.rotate_left(23));
        let found = [
            knight_attacks(from),
            king_attacks(from),
            rook_attacks(from, occupied),
            bishop_attacks(from, occupied),
        ];
        assert_eq!(found, pieces.each_ref().map(|piece| attacks.of(piece, from, &occupied)));
    }
}

#[test]
fn a_bishop_attacks_only_the_first_pawn_on_a_diagonal() {
    assert_eq!(
        board("Bd5 pc6 pb7 pf7 Pe4 pf3 nb3").pawns_attacked_by_bishop(Black, at("d5")),
        set("c6 f7")
    );
}

#[test]
fn every_kind_of_piece_adds_its_attacks() {
    let position = board("Pa2 Ng1 Bc4 Rh8 Qd1 Ke3 pb3 nh3 pf7 ra8 pd6 pf4 ph2 kb6");
    assert_eq!(position.attacked_enemies(White), set("b3 h3 f7 a8 d6 f4"));
    assert_eq!(position.attacked_enemies(Black), set("a2 g1 h8 e3"));
}

#[test]
fn pawns_reach_the_far_ranks_by_push_or_capture() {
    let position = board("Pa5 Pc5 pc6 Pe6 pe7 nf7 Pg4 Ph7 pb4 ph4 Nh3");
    assert_eq!(position.pawns_reaching_far_ranks(White), set("a5 e6 h7"));
    assert_eq!(position.pawns_reaching_far_ranks(Black), set("b4"));
}

#[test]
fn a_quadrant_is_a_quarter_of_the_board() {
    let position = board("Kg1 ne4 nd4 pe5 qh1 kb7 Pd5 Pe6");
    assert_eq!(position.enemies_in_king_quadrant(White), set("e4 h1"));
    assert_eq!(position.enemies_in_king_quadrant(Black), set("d5"));
}

#[test]
fn the_square_of_a_pawn_counts_the_move_and_the_double_step() {
    assert_eq!(board("Pa5 Pd2 Pg5 pe7 pg4").passed_pawns(White), set("a5 g5"));
    let catches = |pieces, side: Side, pawn| {
        [side, !side].map(|to_move| board(pieces).king_in_square(side, at(pawn), to_move))
    };
    assert_eq!(catches("Pa5 kd5", White, "a5"), [true, true]);
    assert_eq!(catches("Pa5 ke8", White, "a5"), [false, true]);
    assert_eq!(catches("Pa5 kf8", White, "a5"), [false, false]);
    assert_eq!(catches("Pa2 kg8", White, "a2"), [false, true]);
    assert_eq!(catches("ph4 Kd1", Black, "h4"), [false, true]);
}

#[test]
fn squares_have_names_and_the_start_is_drawn() {
    assert_eq!([A1, H1, D4, H8].map(name), ["a1", "h1", "d4", "h8"]);
    assert!((0..64).filter_map(Cell::new).all(|cell| square(&name(cell)) == Some(cell)));
    let back_rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    let start = ('a'..='h').zip(back_rank).fold(Chessboard::default(), |board, (file, role)| {
        let on = |rank| at(&format!("{file}{rank}"));
        let board = board.with(White, role, on(1)).with(White, Pawn, on(2));
        board.with(Black, Pawn, on(7)).with(Black, role, on(8))
    });
    assert_eq!(Chessboard::start(), start);
    assert!(start.to_string().starts_with("   8  r  n  b  q  k  b  n  r\n"), "{start}");
    assert!(
        diagram(set("b1")).ends_with("1  .  #  .  .  .  .  .  .\n      a  b  c  d  e  f  g  h")
    );
}

#[test]
#[should_panic = "the piece was made for another shape"]
fn a_piece_of_another_shape_is_refused() {
    let [square, cube] = [&[8, 8][..], &[4, 4, 4]].map(|it| Attacks::new(&Shape::new(it).unwrap()));
    square.of(&cube.piece(&"knight".parse().unwrap()).unwrap(), D4, &Bitboard::EMPTY);
}
