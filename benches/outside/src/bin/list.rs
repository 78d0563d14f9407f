//! `list FEN4` lists the moves of the positions two plies on, over and over, and
//! prints how many there are.

use quadrille_movegen::MoveGen;
use quadrille_movegen::position::Position;
use std::hint::black_box;

fn main() {
    let start: Position =
        std::env::args().nth(1).expect("usage: list FEN4").parse().expect("a FEN4");
    let mut positions = vec![start];
    for _ in 0..2 {
        let after = |position: &Position, mv| {
            let mut next = position.clone();
            next.do_move(mv);
            next
        };
        let each =
            |it: &Position| it.legal_moves().iter().map(|&mv| after(it, mv)).collect::<Vec<_>>();
        positions = positions.iter().flat_map(each).collect();
    }
    let lists = positions.iter().cycle().take(1_000_000);
    println!("{}", lists.map(|position| black_box(&position.legal_moves()).len()).sum::<usize>());
}
