//! The perft suites, on every back end. The ignored test runs the deep counts too.

use quadrille_attacks::BackendKind;
use quadrille_movegen::Perft;
use quadrille_position::{Position, Rules, Start};

const TEAMS: &str = include_str!("../data/teams.txt");
const FFA: &str = include_str!("../data/ffa.txt");
const SETUPS: &str = include_str!("../data/setups.txt");
const MIDDLEGAMES: &str = include_str!("../data/middlegames.txt");

fn fen4(line: &str) -> &str {
    line.split(" ;").next().unwrap()
}

/// Checks every count up to `most` nodes.
fn check(perft: &Perft, most: u128) {
    let suites = [TEAMS, SETUPS, MIDDLEGAMES].map(|suite| (suite, Rules::TEAMS));
    let mut checked = 0;
    for (suite, rules) in suites.into_iter().chain([(FFA, Rules::FREE_FOR_ALL)]) {
        for line in suite.lines() {
            let position = Position::from_fen4(fen4(line), rules).unwrap();
            for entry in line.split(" ;D").skip(1) {
                let (depth, count) = entry.split_once(' ').unwrap();
                let (depth, count) = (depth.parse().unwrap(), count.parse().unwrap());
                if count <= most {
                    assert_eq!(
                        perft.count(&position, depth),
                        Ok(count),
                        "{perft:?} D{depth} {line}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1500, "only {checked} counts were checked");
}

#[test]
fn counts_match_on_every_back_end() {
    for &backend in BackendKind::COMPILED {
        check(&Perft::new().with_backend(backend), 5_000_000);
    }
}

#[test]
fn counts_match_with_replies_reused() {
    check(&Perft::new().with_reuse(true), 50_000_000);
    for &backend in BackendKind::COMPILED {
        check(&Perft::new().with_reuse(true).with_backend(backend), 200_000);
    }
    check(&Perft::new().with_reuse(true).with_hash(1).unwrap(), 1_000_000);
}

#[test]
fn reuse_sees_a_rook_go_from_a_pawns_single_push_to_its_double() {
    let text = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/13,gK/14/14/1,bP,rR,11/14/14/14/bK,13/14/14/10,rK,3";
    let position: Position = text.parse().unwrap();
    let count = |perft: Perft| perft.count(&position, 2);
    assert_eq!(count(Perft::new().with_reuse(true)), count(Perft::new()));
}

#[test]
fn counts_match_with_every_leaf_made() {
    check(&Perft::new().with_bulk_counting(false), 1_000_000);
}

#[test]
fn counts_match_with_a_crowded_table_that_outlives_positions_and_modes() {
    let perft = Perft::new().with_hash(1).unwrap();
    check(&perft, 1_000_000);
    // Few moves and many plies, so that most of the tree comes from the table.
    let kings = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/13,gK/14/14/14/14/14/14/bK,13/14/14/10,rK,3";
    let kings: Position = kings.parse().unwrap();
    assert_eq!(perft.count(&kings, 10), Perft::new().count(&kings, 10));
}

#[test]
fn the_table_tells_rules_apart() {
    let hashed = Perft::new().with_hash(1).unwrap();
    let rules = [Rules::TEAMS, Rules::FREE_FOR_ALL, Rules::TEAMS.with_en_passant(false)];
    let positions = rules.map(|rules| Position::from_fen4(fen4(MIDDLEGAMES), rules).unwrap());
    let plain = positions.each_ref().map(|position| Perft::new().count(position, 4));
    assert_ne!(plain[0], plain[1]);
    assert_eq!(positions.each_ref().map(|position| hashed.count(position, 4)), plain);
}

#[cfg(feature = "parallel")]
#[test]
fn counts_match_on_many_threads() {
    let perft = Perft::new().with_threads(5).unwrap();
    assert_eq!(perft.count(&Position::default(), 6), Ok(77_430_383));
    assert_eq!(perft.with_hash(1).unwrap().count(&Position::default(), 6), Ok(77_430_383));
}

#[test]
#[ignore = "billions of nodes; run by `cargo xtask check-backends`"]
fn deep_counts_match_on_the_default_back_end() {
    check(&Perft::new(), u128::MAX);
    check(&Perft::new().with_reuse(true), u128::MAX);
}

#[test]
#[ignore = "billions of nodes; run by `cargo xtask check-backends`"]
fn deep_counts_match_on_the_other_back_ends() {
    for &backend in BackendKind::COMPILED.iter().filter(|&&it| it != BackendKind::best()) {
        check(&Perft::new().with_backend(backend), u128::MAX);
    }
}

#[test]
fn suite_positions_are_written_back_unchanged() {
    for (suite, rules) in [(TEAMS, Rules::TEAMS), (FFA, Rules::FREE_FOR_ALL)] {
        for text in suite.lines().map(fen4) {
            assert_eq!(Position::from_fen4(text, rules).unwrap().to_string(), text);
            assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
        }
    }
}

#[test]
fn aliases_name_the_five_setups() {
    let by_alias = Start::ALL.iter().map(|start| start.alias().parse::<Position>().unwrap());
    assert!(by_alias.map(|position| position.to_string()).eq(SETUPS.lines().map(fen4)));
}

#[test]
fn a_count_can_be_stopped() {
    use std::sync::atomic::AtomicBool;
    let count =
        |depth, stop| Perft::new().count_until(&Position::default(), depth, &AtomicBool::new(stop));
    assert_eq!(count(5, false), Ok(3_452_310));
    assert_eq!(count(12, true), Err(quadrille_movegen::PerftError::Stopped));
}
