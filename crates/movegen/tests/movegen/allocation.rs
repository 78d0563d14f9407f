//! The hot paths never touch the heap, however many moves a position has.

use quadrille_attacks::{BackendKind, Portable};
use quadrille_geometry::Color;
use quadrille_movegen::{MoveGen, MoveList, Perft, Selection, perft};
use quadrille_position::{CheckInfo, Position, Rules};
use std::collections::HashSet;
use std::hint::black_box;

const TEAMS: &str = include_str!("../data/teams.txt");
const FFA: &str = include_str!("../data/ffa.txt");

fn position(line: &str, rules: Rules) -> Position {
    Position::from_fen4(line.split(" ;").next().unwrap(), rules).unwrap()
}

fn suite_positions() -> Vec<Position> {
    let teams = TEAMS.lines().map(|line| position(line, Rules::TEAMS));
    teams.chain(FFA.lines().map(|line| position(line, Rules::FREE_FOR_ALL))).collect()
}

/// How often `work` allocates, over all the positions of the suites.
fn allocations(work: impl FnMut(&mut Position)) -> u64 {
    // The first choice of a back end copies the value of `BITBOARD256_NO_AVX512`, if that is set.
    black_box(BackendKind::best());
    let mut positions = suite_positions();
    allocation_counter::measure(|| positions.iter_mut().for_each(work)).count_total
}

#[test]
fn the_counter_sees_allocations() {
    let count = allocations(|position| drop(black_box(Box::new(position.hash()))));
    assert_eq!(count, suite_positions().len() as u64);
}

#[test]
fn generation_allocates_nothing() {
    let count = allocations(|position| {
        black_box((position.legal_moves(), position.captures(), position.quiet_moves()));
        black_box((position.count_legal_moves(), position.is_checkmate()));
        position.for_each_move_group(|group| {
            for mv in group.moves() {
                black_box((position.is_legal(mv), position.gives_check(mv)));
            }
        });
    });
    assert_eq!(count, 0);
}

#[test]
fn finding_checks_and_mates_allocates_nothing() {
    let count = allocations(|position| {
        let (checks, mut list) = (CheckInfo::new(Portable, position), MoveList::new());
        position.fill_moves(Selection::Checks, &mut list);
        assert!(list.iter().all(|&mv| checks.gives_check(position, mv)));
        black_box(position.mated());
        for player in Color::ALL {
            black_box((position.mating_moves(player), position.can_mate(player)));
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn doing_and_undoing_allocates_nothing() {
    let count = allocations(|position| {
        for mv in position.legal_moves() {
            let undo = position.do_move(mv);
            black_box(&mut *position).undo_move(undo);
        }
        position.for_each_child(|_, child| _ = black_box(child));
        if position.can_do_null_move() {
            let undo = position.do_null_move();
            black_box(&mut *position).undo_null_move(undo);
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn packing_and_turning_allocate_nothing() {
    let count = allocations(|position| {
        black_box((position.pack().unpack().is_ok(), position.seen_by(Color::Blue)));
    });
    assert_eq!(count, 0);
}

#[test]
fn perft_allocates_nothing() {
    assert_eq!(allocations(|position| assert!(black_box(perft(position, 3)).is_ok())), 0);
    let reusing = Perft::new().with_reuse(true);
    assert_eq!(allocations(|position| assert!(black_box(reusing.count(position, 3)).is_ok())), 0);
}

#[test]
fn perft_allocates_nothing_on_any_back_end_once_its_tables_are_built() {
    for &backend in BackendKind::COMPILED {
        let perft = Perft::new().with_backend(backend).with_bulk_counting(false);
        assert_eq!(perft.count(&Position::default(), 2), Ok(395));
        let count = allocations(|position| assert!(black_box(perft.count(position, 2)).is_ok()));
        assert_eq!(count, 0, "{backend:?}");
    }
}

/// The 256 moves that suffice in two-player chess would be too few.
#[test]
fn the_list_holds_all_442_moves_of_the_busiest_position() {
    let line = TEAMS.lines().find(|line| line.contains(";D1 442 ")).unwrap();
    let moves = position(line, Rules::TEAMS).legal_moves();
    assert_eq!(moves.len(), 442);
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), 442);
}
