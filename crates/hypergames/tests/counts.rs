//! Published perft counts, on every method. `cargo xtask check-backends` runs the deep ones too.

use quadrille_hyperboard::Method;
use quadrille_hypergames::Variant;

/// The game, a FEN or nothing for the start, the first depth, and the counts from there on.
const COUNTS: &[(&str, &str, u32, &[u128])] = &[
    ("chess", "", 1, &[20, 400, 8902, 197_281, 4_865_609, 119_060_324]),
    ("capablanca", "", 1, &[28, 784, 25_228, 805_128, 28_741_319]),
    ("losalamos", "", 4, &[14_332, 191_846, 2_549_164]),
    ("gardner", "", 1, &[7, 53, 506, 4775, 52_512, 572_874]),
    ("cylinder", "", 1, &[20, 392, 9162, 211_036, 5_633_208]),
    ("raumschach", "", 1, &[61, 3615, 237_316, 15_587_032]),
    ("tesschess", "", 1, &[153, 23_378, 3_739_915]),
    // The usual test positions of chess programming, for castling, en passant and promotion.
    (
        "chess",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        1,
        &[48, 2039, 97_862, 4_085_603],
    ),
    ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, &[43_238, 674_624, 11_030_083]),
    (
        "chess",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        3,
        &[9467, 422_333, 15_833_292],
    ),
    ("chess", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, &[62_379, 2_103_487]),
];

fn check(most: u128) {
    for &(name, fen, first, counts) in COUNTS {
        let (_, file) = Variant::built_in_files().find(|&(known, _)| known == name).unwrap();
        for &method in Method::ALL {
            let variant = Variant::from_toml(file, Some(method)).unwrap();
            let position =
                if fen.is_empty() { variant.start() } else { variant.read_fen(fen).unwrap() };
            for (depth, &count) in (first..).zip(counts).filter(|&(_, &count)| count <= most) {
                assert_eq!(
                    position.perft(depth),
                    Ok(count),
                    "{name} {fen} by {method}, depth {depth}"
                );
            }
        }
    }
}

#[test]
fn shallow_counts_match() {
    check(700_000);
}

#[test]
#[ignore = "run by `cargo xtask check-backends`"]
fn deep_counts_match() {
    check(u128::MAX);
}

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

fn check_row(variant: &Variant, row: &[&str]) {
    let [.., fen, depth, count] = row else { panic!("{row:?}") };
    let found = variant.read_fen(fen).unwrap().perft(depth.parse().unwrap()).unwrap();
    assert_eq!(found.to_string(), *count, "{row:?}");
}

#[test]
fn known_variants_match_fairy_stockfish() {
    let rows = rows(include_str!("data/variants.tsv"));
    assert_eq!(rows.len(), 20);
    rows.iter().for_each(|row| check_row(&Variant::built_in(row[0]).unwrap(), row));
}

#[test]
fn betza_pieces_match_fairy_stockfish() {
    let rows = rows(include_str!("data/betza.tsv"));
    assert!(rows.len() >= 8);
    for row in rows {
        let pieces =
            format!("K = 'king', R = 'rook', Y = 'betza({})', Z = 'betza({})'", row[0], row[1]);
        let file = format!("shape = [8, 8]\npieces = {{ {pieces} }}\nsetup.fen = '{}'", row[2]);
        check_row(&file.parse().unwrap(), &row);
    }
}

#[test]
fn castling_is_checked_and_made_without_allocating() {
    let chess = Variant::built_in("chess").unwrap();
    let mut position = chess.read_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq").unwrap();
    let castling = position.parse_move("O-O").unwrap();
    let counted = allocation_counter::measure(|| {
        assert!(position.is_legal(castling));
        position.do_move(castling);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn moves_are_generated_and_made_without_allocating() {
    for (name, _) in Variant::built_in_files() {
        let variant = Variant::built_in(name).unwrap();
        let (mut position, mut moves) = (variant.start(), Vec::with_capacity(5000));
        let counted = allocation_counter::measure(|| {
            position.append_legal_moves(&mut moves);
            let undo = position.do_move(moves[0]);
            assert!(position.count_legal_moves() > 0);
            position.undo_move(undo);
        });
        assert_eq!(counted.count_total, 0, "{name}");
    }
}

#[test]
fn mate_and_stalemate_are_told_apart() {
    let chess = Variant::built_in("chess").unwrap();
    let judge = |fen| {
        chess
            .read_fen(fen)
            .map(|position| (position.is_checkmate(), position.is_stalemate()))
            .unwrap()
    };
    assert_eq!(judge("7k/6Q1/5K2/8/8/8/8/8 b"), (true, false));
    assert_eq!(judge("7k/5Q2/5K2/8/8/8/8/8 b"), (false, true));
    assert_eq!(judge("7k/8/5K2/8/8/8/8/7Q b"), (false, false));
}

#[test]
fn a_count_can_be_stopped() {
    use std::sync::atomic::AtomicBool;
    let chess = Variant::built_in("chess").unwrap();
    let count = |depth, stop| chess.start().perft_until(depth, &AtomicBool::new(stop));
    assert_eq!(count(4, false), Ok(197_281));
    assert_eq!(count(20, true), Err(quadrille_hypergames::PerftError::Stopped));
}

#[test]
fn one_ply_is_divided_without_making_its_moves() {
    let variant: Variant = include_str!("data/amazons.toml").parse().unwrap();
    let (position, mut moves) = (variant.start(), 0);
    // To make a move, the position is copied, and that allocates.
    let counted = allocation_counter::measure(|| {
        assert_eq!(position.divide(1, 1, |_, count| moves += count), Ok(545_792));
    });
    assert!(moves == 545_792 && counted.count_total < 100, "{counted:?}");
}
