//! The likes of Quadrille's everyday calls in cozy-chess, under the same names.

#[path = "../../../calls.rs"]
mod calls;

use calls::Calls;
use cozy_chess::*;
use std::fmt::Write;

/// An ending, and then three middlegames.
const FENS: &str = include_str!("../../../chess.txt");

fn attacks_from(board: &Board, from: Square) -> BitBoard {
    let occupied = board.occupied();
    match board.piece_on(from) {
        Some(Piece::Knight) => get_knight_moves(from),
        Some(Piece::Bishop) => get_bishop_moves(from, occupied),
        Some(Piece::Rook) => get_rook_moves(from, occupied),
        Some(Piece::Queen) => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        _ => get_king_moves(from),
    }
}

fn mobility(board: &Board) -> u32 {
    let army = |color| {
        let (ours, pawns) = (board.colors(color), board.pieces(Piece::Pawn));
        (ours - pawns).iter().map(|from| (attacks_from(board, from) - ours).len()).sum::<u32>()
    };
    army(Color::White) + army(Color::Black)
}

fn list(board: &Board, origins: BitBoard, destinations: BitBoard, moves: &mut Vec<Move>) {
    moves.clear();
    board.generate_moves_for(origins, |group| {
        moves.extend(PieceMoves { to: group.to & destinations, ..group });
        false
    });
}

fn main() {
    let calls = Calls::from_arguments();
    let fens = Vec::from_iter(FENS.lines());
    let fens = if calls.is_small { &fens[..1] } else { &fens[1..] };
    let boards: &mut [Board] =
        &mut Vec::from_iter(fens.iter().map(|fen| fen.parse().expect("the FEN is valid")));
    let (all, moves) = (BitBoard::FULL, &mut Vec::new());

    let sets = &mut Vec::from_iter(boards.iter().map(Board::occupied));
    calls.add("count a set", sets, |set| set.len());
    calls.add("walk a set", sets, |set| set.iter().map(|it| it as usize).sum::<usize>());
    calls.add("queen attacks", sets, |set| {
        get_bishop_moves(Square::D4, *set) | get_rook_moves(Square::D4, *set)
    });
    calls.add("mobility in a view", boards, |it| mobility(it));
    calls.add("list moves", boards, |it| list(it, all, all, moves));
    calls.add("list captures", boards, |it| list(it, all, it.colors(!it.side_to_move()), moves));
    calls.add("list knight moves", boards, |it| list(it, it.pieces(Piece::Knight), all, moves));
    calls.add("count moves", boards, |it| {
        let mut count = 0;
        it.generate_moves(|group| {
            count += group.len();
            false
        });
        count
    });

    let pairs = &mut Vec::new();
    for board in &*boards {
        list(board, all, all, moves);
        pairs.extend(moves.iter().map(|&mv| (board.clone(), mv)));
    }
    calls.add("is legal", pairs, |(it, mv)| it.is_legal(*mv));
    calls.add("make a move", pairs, |(it, mv)| {
        let mut after = it.clone();
        after.play_unchecked(*mv);
        after
    });
    let text = &mut String::new();
    calls.add("write a move", pairs, |(_, mv)| (text.clear(), write!(text, "{mv}")));
    let texts = &mut Vec::from_iter(pairs.iter().map(|(_, mv)| mv.to_string()));
    calls.add("read a move", texts, |text| text.parse::<Move>());
    let san = |board: &Board, mv| util::display_san_move(board, mv).to_string();
    calls.add("write SAN", pairs, |(it, mv)| san(it, *mv));
    let texts = &mut Vec::from_iter(pairs.iter().map(|(it, mv)| (it, san(it, *mv))));
    calls.add("read SAN", texts, |(it, text)| util::parse_san_move(it, text));

    let twins = &mut Vec::from_iter(boards.iter().map(|it| (it.clone(), it.clone())));
    calls.add("compare", twins, |(one, other)| one == other);
    calls.add("copy", boards, |it| it.clone());
    calls.add("with turn", boards, |it| it.null_move());
    calls.add("write a position", boards, |it| it.to_string());
    calls.add("read a position", &mut fens.to_vec(), |text| text.parse::<Board>());
}
