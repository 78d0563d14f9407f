//! The everyday calls of the core crates and of `Game`, as a dependant writes them.

#[path = "../../../calls.rs"]
mod calls;

use calls::Calls;
use quadrille_game::notation::WrittenMove;
use quadrille_game::{Game, parse_move};
use quadrille_movegen::attacks::{Backend, on_best_backend, queen_attacks};
use quadrille_movegen::geometry::cpu::Cpu;
use quadrille_movegen::geometry::{self, Bitboard256, Color, Square, SquareSet, on_best_cpu};
use quadrille_movegen::position::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use quadrille_movegen::position::{Move, Position, with_attack_view};
use quadrille_movegen::{MoveGen, MoveList, Selection};
use std::fmt::Write;

const MIDDLEGAMES: &str = include_str!("../../../../crates/movegen/tests/data/middlegames.txt");
const ENDING: &str = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-x,x,x,3,yK,4,x,x,x/x,x,x,2,yP,5,x,x,x/\
    x,x,x,8,x,x,x/14/4,bR,9/12,gP,1/13,gK/bK,13/2,bP,8,gN,2/14/9,rR,4/x,x,x,5,rP,2,x,x,x/\
    x,x,x,8,x,x,x/x,x,x,4,rK,3,x,x,x";

/// The mobility of all four armies but their pawns, in a game of Teams.
fn mobility(position: &Position) -> usize {
    let mut total = 0;
    for color in Color::ALL {
        let friends = position.friends(color);
        for from in position.by_color(color) - position.by_kind(Pawn) {
            total += (position.attacks_from(from) - friends).len();
        }
    }
    total
}

/// The same count, as the docs advise.
fn mobility_in_a_view(position: &Position) -> usize {
    with_attack_view!(position, |view| {
        let mut total = 0;
        for color in Color::ALL {
            let friends = view.friends(color);
            for from in view.by_color(color) - view.by_kind(Pawn) {
                total += (view.attacks_from(from) - friends).len();
            }
        }
        total
    })
}

/// The same count by the fastest way that we know: a loop for each kind of piece, on wide sets.
fn mobility_by_hand(position: &Position) -> usize {
    on_best_backend!(|backend| {
        let (occupied, mut total) = (position.occupied(), 0);
        let queens = backend.wide(position.by_kind(Queen));
        for color in Color::ALL {
            let ours = backend.wide(position.by_color(color));
            let open = backend.wide(SquareSet::ALL) - ours - position.by_color(color.opposite());
            for from in (ours & position.by_kind(Knight)).squares() {
                total += (open & geometry::knight_attacks(from)).len();
            }
            for from in (ours & (queens | position.by_kind(Bishop))).squares() {
                total += (open & backend.diagonal_attacks(from, &occupied)).len();
            }
            for from in (ours & (queens | position.by_kind(Rook))).squares() {
                total += (open & backend.straight_attacks(from, &occupied)).len();
            }
            total += position.king(color).map_or(0, |it| (open & geometry::king_attacks(it)).len());
        }
        total
    })
}

/// The README's flood fill of `bitboard256`.
fn flood(seed: Bitboard256, open: Bitboard256) -> Bitboard256 {
    on_best_cpu!(|cpu| {
        let mut filled = cpu.wide(seed);
        loop {
            let sideways = filled.step_up_in_rows() | filled.step_down_in_rows();
            let grown = (filled | sideways | filled << 16 | filled >> 16) & open;
            if grown == filled {
                return filled.get();
            }
            filled = grown;
        }
    })
}

fn sets(calls: &Calls, positions: &[Position]) {
    let sets = &mut Vec::from_iter(positions.iter().map(Position::occupied));
    calls.add("count a set", sets, |set| set.len());
    calls.add("walk a set", sets, |set| set.iter().map(Square::index).sum::<usize>());
    calls.add("queen attacks", sets, |set| queen_attacks(Square::G7, *set));
    // Ten rounds: nine that grow, and one that finds nothing new.
    let row = (0..10).map(|file| 16 * 7 + file).collect::<Bitboard256>();
    calls.add("flood fill", &mut [row], |open| flood(Bitboard256::bit(16 * 7), *open));
}

fn attacks(calls: &Calls, positions: &mut [Position]) {
    let ways = [mobility, mobility_in_a_view];
    assert!(positions.iter().all(|it| ways.map(|way| way(it)) == [mobility_by_hand(it); 2]));
    calls.add("mobility", positions, |it| mobility(it));
    calls.add("mobility in a view", positions, |it| mobility_in_a_view(it));
    calls.add("mobility by hand", positions, |it| mobility_by_hand(it));
    calls.add("attacked by", positions, |it| it.attacked_by(it.turn()));
    calls.add("attackers", positions, |it| it.attackers(Square::G7));
    calls.add("in check", positions, |it| it.in_check());
    calls.add("pinned", positions, |it| it.pinned(it.turn()));
}

fn moves(calls: &Calls, positions: &mut [Position]) {
    let list = &mut MoveList::new();
    calls.add("list moves", positions, |it| it.legal_moves());
    calls.add("count moves", positions, |it| it.count_legal_moves());
    calls.add("list captures", positions, |it| {
        it.fill_moves(Selection::CapturesAndPromotions, list)
    });
    calls.add("list checks", positions, |it| it.fill_moves(Selection::Checks, list));
    calls.add("list knight moves", positions, |it| {
        it.moves_between(it.by_kind(Knight), SquareSet::ALL)
    });
    calls.add("can mate", positions, |it| it.can_mate(it.turn()));

    let with_each = |it: &Position| it.legal_moves().iter().map(|&mv| (it.clone(), mv)).collect();
    let pairs: &mut [(Position, Move)] =
        &mut Vec::from_iter(positions.iter().flat_map::<Vec<_>, _>(with_each));
    calls.add("is legal", pairs, |(it, mv)| it.is_legal(*mv));
    calls.add("gives check", pairs, |(it, mv)| it.gives_check(*mv));
    calls.add("hash after", pairs, |(it, mv)| it.hash_after(*mv));
    calls.add("make a move", pairs, |(it, mv)| {
        let undo = it.do_move(*mv);
        std::hint::black_box(it).undo_move(undo);
    });
    let text = &mut String::new();
    calls.add("write a move", pairs, |(_, mv)| (text.clear(), write!(text, "{mv}")));
    let texts = &mut Vec::from_iter(pairs.iter().map(|(_, mv)| mv.to_string()));
    calls.add("read a move", texts, |text| text.parse::<Move>());
    let san = |position: &Position, mv| WrittenMove::new(position, mv).to_string();
    calls.add("write SAN", pairs, |(it, mv)| san(it, *mv));
    let texts = &mut Vec::from_iter(pairs.iter().map(|(it, mv)| (it, san(it, *mv))));
    calls.add("read SAN", texts, |(it, text)| parse_move(it, text));
    let games = &mut Vec::from_iter(pairs.iter().map(|(it, mv)| (Game::new(it.clone()), *mv)));
    calls.add("preview", games, |(game, mv)| game.preview(*mv));
}

fn whole_positions(calls: &Calls, positions: &mut [Position]) {
    let twins = &mut Vec::from_iter(positions.iter().map(|it| (it.clone(), it.clone())));
    calls.add("compare", twins, |(one, other)| one == other);
    calls.add("copy", positions, |it| it.clone());
    calls.add("with turn", positions, |it| it.with_turn(it.turn().next()));
    calls.add("seen by", positions, |it| it.seen_by(Color::Blue));
    calls.add("pack and unpack", positions, |it| it.pack().unpack());
    calls.add("write a position", positions, |it| it.to_string());
    let texts = &mut Vec::from_iter(positions.iter().map(Position::to_string));
    calls.add("read a position", texts, |text| text.parse::<Position>());
}

fn main() {
    let calls = &Calls::from_arguments();
    let lines = if calls.is_small { ENDING } else { MIDDLEGAMES }.lines();
    let read = |line: &str| line.split(" ;").next()?.parse().ok();
    let positions = &mut Vec::from_iter(lines.map(|it| read(it).expect("the FEN4 is valid")));
    sets(calls, positions);
    attacks(calls, positions);
    moves(calls, positions);
    whole_positions(calls, positions);
}
