//! A dependant's debug build is not optimised, and its stack frames are many times larger.

use quadrille_movegen::position::Position;
use quadrille_movegen::{MoveGen, Perft};

/// The stack of a main thread on Windows.
const STACK_BYTES: usize = 1 << 20;

/// Follows one line, and asks at each ply what a search would.
fn descend(position: &mut Position, depth: u32) -> u32 {
    let moves = position.legal_moves();
    if depth == 0 || position.is_checkmate() || position.can_mate(position.turn()) {
        return 0;
    }
    let undo = position.do_move(moves[moves.len() / 2]);
    let plies = 1 + descend(position, depth - 1);
    position.undo_move(undo);
    plies
}

#[test]
fn a_search_and_perft_fit_in_a_small_stack() {
    let work = || {
        assert_eq!(descend(&mut Position::default(), 10), 10);
        for perft in [Perft::new(), Perft::new().with_reuse(true)] {
            assert_eq!(perft.count(&Position::default(), 4), Ok(152_050));
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap();
}
