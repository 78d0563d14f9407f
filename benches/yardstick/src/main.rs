//! `yardstick DEPTH [--no-bulk]` prints cozy-chess's perft count from the 8x8 start.

use cozy_chess::Board;
use std::hint::black_box;

/// The sum of `visit` over the boards one move on.
#[inline(always)]
fn each_move(board: &Board, visit: impl Fn(&Board) -> u64) -> u64 {
    let mut sum = 0;
    board.generate_moves(|group| {
        for mv in group {
            let mut next = board.clone();
            next.play_unchecked(mv);
            sum += visit(&next);
        }
        false
    });
    sum
}

/// The last ply has a small closure of its own: sharing one costs cozy-chess about 30%.
fn count_moves(board: &Board) -> u64 {
    let mut count = 0;
    board.generate_moves(|group| {
        count += group.len() as u64;
        false
    });
    count
}

fn in_bulk(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(board),
        _ => each_move(board, |next| in_bulk(next, depth - 1)),
    }
}

fn leaf_by_leaf(board: &Board, depth: u32) -> u64 {
    if depth == 0 {
        // As in Quadrille's own walk: the move must really be made.
        black_box(board);
        return 1;
    }
    each_move(board, |next| leaf_by_leaf(next, depth - 1))
}

fn main() {
    let depth = std::env::args().nth(1).and_then(|depth| depth.parse().ok());
    let depth = depth.expect("usage: yardstick DEPTH [--no-bulk]");
    let walk = if std::env::args().any(|arg| arg == "--no-bulk") { leaf_by_leaf } else { in_bulk };
    println!("{}", walk(&Board::default(), depth));
}
