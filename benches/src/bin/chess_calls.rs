//! The everyday calls of `hypergames` in ordinary chess, under the names that cozy-chess's have.

#[path = "../../calls.rs"]
mod calls;

use calls::Calls;
use quadrille::hypergames::{Position, Variant};

/// An ending, and then three middlegames.
const FENS: &str = include_str!("../../chess.txt");

fn main() {
    let (calls, chess) = (Calls::from_arguments(), Variant::built_in("chess").expect("it exists"));
    let fens = Vec::from_iter(FENS.lines());
    let fens = if calls.is_small { &fens[..1] } else { &fens[1..] };
    let read = |fen: &&str| chess.read_fen(fen).expect("the FEN is valid");
    let (positions, list) = (&mut Vec::from_iter(fens.iter().map(read)), &mut Vec::new());

    calls.add("list moves", positions, |it| (list.clear(), it.append_legal_moves(list)));
    calls.add("list captures", positions, |it| {
        (list.clear(), it.append_captures_and_promotions(list))
    });
    calls.add("count moves", positions, |it| it.count_legal_moves());

    let with_each =
        |it: &Position| Vec::from_iter(it.legal_moves().iter().map(|&mv| (it.clone(), mv)));
    let pairs = &mut Vec::from_iter(positions.iter().flat_map(with_each));
    calls.add("is legal", pairs, |(it, mv)| it.is_legal(*mv));
    calls.add("make a move", pairs, |(it, mv)| {
        let undo = it.do_move(*mv);
        std::hint::black_box(it).undo_move(undo);
    });
    calls.add("write a move", pairs, |(_, mv)| chess.move_text(*mv));
    calls.add("write SAN", pairs, |(it, mv)| it.san(*mv));
    let texts = &mut Vec::from_iter(pairs.iter().map(|(it, mv)| (it, it.san(*mv))));
    calls.add("read SAN", texts, |(it, text)| it.parse_move(text));

    let twins = &mut Vec::from_iter(positions.iter().map(|it| (it.clone(), it.clone())));
    calls.add("compare", twins, |(one, other)| one == other);
    calls.add("copy", positions, |it| it.clone());
    calls.add("write a position", positions, |it| it.to_string());
    calls.add("read a position", &mut fens.to_vec(), |fen| chess.read_fen(fen));
}
