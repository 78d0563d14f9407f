//! `outside DEPTH` prints the perft count from the Modern start, using only the everyday API.

use quadrille_movegen::MoveGen;
use quadrille_movegen::position::Position;

fn perft(position: &mut Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        2 => {
            let mut count = 0;
            position.for_each_reply_count(|_, replies| count += replies as u64);
            count
        }
        _ => {
            let mut count = 0;
            for mv in position.legal_moves() {
                let undo = position.do_move(mv);
                count += perft(position, depth - 1);
                position.undo_move(undo);
            }
            count
        }
    }
}

fn main() {
    let depth = std::env::args().nth(1).and_then(|depth| depth.parse().ok());
    println!("{}", perft(&mut Position::default(), depth.expect("usage: outside DEPTH")));
}
