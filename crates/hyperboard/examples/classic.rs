//! A short introduction to bitboards, on the 8x8 board.

use quadrille_hyperboard::classic::*;

fn show(title: &str, set: Bitboard) {
    println!("{title}: {:#018x}\n{}\n", u64::from(set), diagram(set));
}

fn main() {
    // A bitboard is a set of squares in one number: a1 is bit 0, b1 is bit 1, and h8 is bit 63.
    let (rank_4, file_d) = (Bitboard::from(0xff << 24), Bitboard::from(0x0808_0808_0808_0808));

    // So one machine instruction does a set operation on the whole board.
    show("AND: on rank 4 and on file d", rank_4 & file_d);
    show("OR: on either", rank_4 | file_d);
    show("XOR: on just one", rank_4 ^ file_d);
    show("NOT: off rank 4", !rank_4);
    show("A shift by 8 moves every square up a rank", rank_4 << 8);

    // A leaper's attacks are a few shifts of its square.
    show("A knight on d4", knight_attacks(D4));

    // A position is twelve such sets, one for each side's each kind of piece.
    use {Role::*, Side::*};
    println!("The start:\n{}\n", Chessboard::start());
    show("White's knights at the start", Chessboard::start().pieces(White, Knight));

    let pieces = [
        (White, King, G1),
        (White, Bishop, D5),
        (White, Pawn, A5),
        (White, Pawn, G5),
        (Black, King, E8),
        (Black, Knight, H3),
        (Black, Pawn, C6),
        (Black, Pawn, F7),
        (Black, Pawn, G6),
    ];
    let board = pieces
        .into_iter()
        .fold(Chessboard::default(), |board, (side, role, at)| board.with(side, role, at));
    println!("The position for the questions below:\n{board}\n");
    show("Every piece", board.occupied());

    // A slider's attacks depend on what is in the way. Multiplying the blockers by a "magic" number
    // gathers them into an index, and a table holds the answer. Questions are then intersections.
    show("Black pawns that the bishop on d5 attacks", board.pawns_attacked_by_bishop(Black, D5));
    show("Black pieces that White attacks", board.attacked_enemies(White));
    show(
        "White pawns that can reach the 6th rank or beyond",
        board.pawns_reaching_far_ranks(White),
    );
    show("Black pieces in the white king's quadrant", board.enemies_in_king_quadrant(White));
    show("White's passed pawns", board.passed_pawns(White));
    for to_move in [White, Black] {
        let caught = board.king_in_square(White, A5, to_move);
        println!(
            "With {to_move:?} to move, is Black's king in the square of the a5 pawn? {caught}"
        );
    }
}
