//! Micro-benchmarks of the five core crates, on a middlegame.

use criterion::{Criterion, Throughput};
use quadrille::attacks::{Backend, BackendKind, Job, on_best_backend};
use quadrille::bitboard256::Bitboard256;
use quadrille::movegen::{Perft, Selection};
use quadrille::position::CheckInfo;
use quadrille::prelude::*;
use std::hint::black_box;
use std::time::Duration;

fn middlegame() -> Position {
    let suite = include_str!("../crates/movegen/tests/data/middlegames.txt");
    let fen4 = suite.lines().nth(1).and_then(|line| line.split(" ;").next());
    fen4.expect("the suite has three lines").parse().expect("the suite is valid")
}

fn bit_operations(criterion: &mut Criterion) {
    let a: Bitboard256 = (0..=255).step_by(7).collect();
    let b: Bitboard256 = (0..=255).step_by(5).collect();
    let mut group = criterion.benchmark_group("bits");
    group.bench_function("and", |bench| bench.iter(|| black_box(a) & black_box(b)));
    group.bench_function("shift", |bench| bench.iter(|| black_box(a) << 17));
    group.bench_function("count", |bench| bench.iter(|| black_box(a).count()));
    group.bench_function("iterate", |bench| {
        bench.iter(|| black_box(a).iter().fold(0, |x, y| x ^ y));
    });
}

/// A queen's attacks from every square.
struct Queens(SquareSet);

impl Job for Queens {
    type Output = SquareSet;

    fn run<B: Backend>(self, backend: B) -> SquareSet {
        backend.enter(
            #[inline(always)]
            || {
                let mut mixed = SquareSet::EMPTY;
                for &square in black_box(&Square::ALL) {
                    mixed ^= backend.queen_attacks(square, self.0);
                }
                mixed
            },
        )
    }
}

fn back_ends(criterion: &mut Criterion) {
    let position = middlegame();
    let present = || BackendKind::COMPILED.iter().filter(|&&kind| kind.resolve() == kind);
    let mut group = criterion.benchmark_group("queen attacks");
    group.throughput(Throughput::Elements(Square::COUNT as u64));
    for kind in present() {
        let occupied = position.occupied();
        group.bench_function(kind.name(), |bench| {
            bench.iter(|| kind.run(Queens(black_box(occupied))));
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("perft 3");
    group.throughput(Throughput::Elements(perft(&position, 3).expect("3 is not too deep") as u64));
    for &kind in present() {
        let perft = Perft::new().with_backend(kind);
        group.bench_function(kind.name(), |bench| bench.iter(|| perft.count(&position, 3)));
    }
}

fn moves(criterion: &mut Criterion) {
    let mut position = middlegame();
    let mut group = criterion.benchmark_group("generate");
    group.bench_function("list", |bench| bench.iter(|| black_box(&position).legal_moves().len()));
    group.bench_function("captures", |bench| bench.iter(|| black_box(&position).captures().len()));
    group.bench_function("count", |bench| bench.iter(|| black_box(&position).count_legal_moves()));
    let mut list = MoveList::new();
    group.bench_function("checks", |bench| {
        bench.iter(|| black_box(&position).fill_moves(Selection::Checks, &mut list));
    });
    group.finish();

    let moves = position.legal_moves();
    let mut group = criterion.benchmark_group("each move");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("do and undo", |bench| {
        bench.iter(|| {
            for &mv in &moves {
                let undo = position.do_move(mv);
                black_box(&mut position).undo_move(undo);
            }
        });
    });
    group.bench_function("gives check", |bench| {
        bench.iter(|| moves.iter().filter(|&&mv| black_box(&position).gives_check(mv)).count());
    });
    group.bench_function("gives check, by CheckInfo", |bench| {
        bench.iter(|| count_checks(black_box(&position), &moves));
    });
}

fn count_checks(position: &Position, moves: &[Move]) -> usize {
    on_best_backend!(|backend| {
        let (checks, mut count) = (CheckInfo::new(backend, position), 0);
        for &mv in moves {
            count += usize::from(checks.gives_check(position, mv));
        }
        count
    })
}

fn mates(criterion: &mut Criterion) {
    for rules in [Rules::TEAMS, Rules::FREE_FOR_ALL] {
        let mut position = Setup::from(&middlegame()).build(rules).expect("all four have kings");
        let mut group = criterion.benchmark_group(format!("mates, {}", rules.mode()));
        group.bench_function("mated", |bench| bench.iter(|| black_box(&position).mated()));
        group.bench_function("can mate", |bench| {
            bench.iter(|| black_box(&position).can_mate(position.turn()));
        });
        group.bench_function("can mate, by making every move", |bench| {
            bench.iter(|| {
                let moves = black_box(&position).legal_moves();
                moves.iter().any(|&mv| {
                    let undo = position.do_move(mv);
                    let mates = !position.mated().is_empty();
                    position.undo_move(undo);
                    mates
                })
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .nresamples(5000)
        .configure_from_args();
    bit_operations(&mut criterion);
    back_ends(&mut criterion);
    moves(&mut criterion);
    mates(&mut criterion);
    criterion.final_summary();
}
