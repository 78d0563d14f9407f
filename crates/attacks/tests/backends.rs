//! Every back end against a naive walk. `cargo xtask check-backends` runs the ignored tests too.

use bitboard256::cpu::Features;
use bitboard256::cpu::internal::{Primitives, Tally};
use quadrille_attacks::{Backend, BackendKind, Job, Sliders, with_best_backend};
use quadrille_geometry::internal::{RayLayout, Slide};
use quadrille_geometry::{Direction, Square, SquareSet};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What a rook and a bishop attack, one step at a time.
fn walk(from: Square, occupied: SquareSet) -> [SquareSet; 2] {
    let mut attacked = [SquareSet::EMPTY; 2];
    for direction in Direction::ALL {
        let (files, ranks) = direction.delta();
        let mut at = from;
        while let Some(next) = at.offset(files, ranks) {
            attacked[usize::from(files != 0 && ranks != 0)] |= next;
            if occupied.contains(next) {
                break;
            }
            at = next;
        }
    }
    attacked
}

fn check_ray_layout(
    backend: impl Backend,
    from: Square,
    occupied: SquareSet,
    attacks: [SquareSet; 2],
) {
    let layout = RayLayout::of(from);
    let gather = |sets: [SquareSet; 2]| layout.gather(backend.wide(sets[0]), backend.wide(sets[1]));
    let reached = layout.reach(gather([occupied; 2])) & gather([SquareSet::ALL; 2]);
    assert_eq!(reached, gather(attacks), "{from} {occupied:?}");
    assert_eq!(reached.count_ones() as usize, attacks[0].len() + attacks[1].len());
}

/// The sliders are those along ranks and files, and those along diagonals.
fn check_sliders(
    backend: impl Backend,
    sliders: [SquareSet; 2],
    occupied: SquareSet,
    targets: SquareSet,
) {
    let each = |slide: usize| sliders[slide].iter().map(move |from| walk(from, occupied)[slide]);
    let attacks: Vec<SquareSet> = each(0).chain(each(1)).collect();
    let together =
        Sliders { straight: backend.wide(sliders[0]), diagonal: backend.wide(sliders[1]) };
    let union = attacks.iter().fold(SquareSet::EMPTY, |all, &more| all | more);
    assert_eq!(together.attacks(backend.wide(occupied)).get(), union, "{sliders:?} {occupied:?}");

    let targets = targets - sliders[0] - sliders[1];
    for (targets, covers_empty) in [(targets, false), (targets | !occupied, true)] {
        let tally = together.tally(
            Tally::default(),
            backend.wide(occupied),
            backend.wide(targets),
            covers_empty,
        );
        let expected: usize = attacks.iter().map(|&attacked| (attacked & targets).len()).sum();
        assert_eq!(backend.cpu().total(tally), expected as u64, "{sliders:?} {occupied:?}");
    }
}

struct Compare<I>(I);

impl<I: Iterator<Item = (Square, SquareSet)>> Job for Compare<I> {
    type Output = usize;

    fn run<B: Backend>(self, backend: B) -> usize {
        let compare = |&(from, occupied): &(Square, SquareSet)| {
            let [rook, bishop] = walk(from, occupied);
            let found = backend.enter(
                #[inline(always)]
                || {
                    let queen = backend.queen_attacks(from, occupied);
                    let bishop = backend.bishop_attacks(from, occupied);
                    [backend.rook_attacks(from, occupied), bishop, queen]
                },
            );
            assert_eq!(found, [rook, bishop, rook | bishop], "{} {from} {occupied:?}", B::KIND);

            let targets = occupied.shift(Direction::NorthEast).without(from);
            let counts = [Slide::Straight, Slide::Diagonal]
                .map(|slide| backend.count_attacks(from, slide, &occupied, &targets) as usize);
            let expected = [rook, bishop].map(|attacked| (attacked & targets).len());
            assert_eq!(counts, expected, "{} {from} {occupied:?}", B::KIND);
            if B::Cpu::PERMUTES {
                check_ray_layout(backend, from, occupied, [rook, bishop]);
                let alone = [from.into(); 2];
                check_sliders(backend, alone, occupied.with(from), targets);
            }
        };
        self.0.inspect(compare).count()
    }
}

fn compare_all<I: Iterator<Item = (Square, SquareSet)>>(what: &str, cases: impl Fn() -> I) {
    for kind in BackendKind::COMPILED {
        let count = kind.run(Compare(cases()));
        assert!(count > 0);
        println!("{kind} (runs as {}): {count} {what} agree", kind.resolve());
    }
}

/// Every square on `boards` boards, from empty to full.
fn random_boards(boards: u32) -> impl Iterator<Item = (Square, SquareSet)> {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    (0..boards).flat_map(move |board| {
        let occupied: SquareSet =
            SquareSet::ALL.iter().filter(|_| rng.next_u32() % 20 < board % 21).collect();
        Square::ALL.map(|from| (from, occupied))
    })
}

#[test]
fn a_few_random_boards() {
    compare_all("random cases", || random_boards(210));
}

#[test]
#[ignore = "run by `cargo xtask check-backends`"]
fn many_random_boards() {
    compare_all("random cases", || random_boards(21_000));
}

#[test]
#[ignore = "run by `cargo xtask check-backends`"]
fn every_occupancy_of_every_line() {
    let occupancies = |from: Square, direction: Direction| {
        let outward = |way| std::iter::successors(Some(from), move |at: &Square| at.step(way));
        let line: Vec<_> =
            outward(direction).chain(outward(direction.opposite()).skip(1)).collect();
        (0..1 << line.len()).map(move |subset: u32| {
            let chosen = line.iter().enumerate().filter(|(index, _)| subset >> index & 1 != 0);
            (from, chosen.map(|(_, &square)| square).collect())
        })
    };
    compare_all("line occupancies", || {
        let axes = |from| Direction::ALL[..4].iter().flat_map(move |&way| occupancies(from, way));
        Square::ALL.into_iter().flat_map(axes)
    });
}

/// On any CPU: where the primitives are slow, their portable definitions run.
#[test]
fn gathered_rays_and_sliders_moved_together_agree_with_the_walk() {
    let boards: Vec<_> = random_boards(420).step_by(161).collect();
    for (index, &(from, occupied)) in boards.iter().enumerate() {
        let some_of = |other: usize| occupied & boards[(index + other) % boards.len()].1;
        with_best_backend!(|backend| {
            check_ray_layout(backend, from, occupied, walk(from, occupied));
            check_sliders(backend, [some_of(5), some_of(11)], occupied, some_of(16));
        });
    }
}

#[test]
fn the_free_functions_agree_with_the_walk() {
    use quadrille_attacks::{bishop_attacks, queen_attacks, rook_attacks};
    for (from, occupied) in random_boards(21) {
        let [rook, bishop] = walk(from, occupied);
        assert_eq!(rook_attacks(from, occupied), rook);
        assert_eq!(bishop_attacks(from, occupied), bishop);
        assert_eq!(queen_attacks(from, occupied), rook | bishop);
    }
}

#[test]
fn a_back_end_falls_back_only_when_it_must() {
    use BackendKind::*;
    let cpu = Features::detect();
    let avx2 = cpu.avx2 && cpu.bmi1 && cpu.bmi2 && cpu.lzcnt && cpu.popcnt;
    let rays = if avx2 && cfg!(feature = "ray") { Ray } else { Portable };
    let pext = if avx2 && cpu.fast_pext && cfg!(feature = "pext") { Pext } else { rays };
    let best = if avx2 || cfg!(any(target_arch = "aarch64", target_arch = "wasm32")) {
        Vector
    } else {
        Portable
    };
    assert_eq!(
        [Portable, Ray, Pext, Vector].map(BackendKind::resolve),
        [Portable, rays, pext, best]
    );
    assert_eq!(BackendKind::best(), best);
    assert!(Pext.table_bytes() <= 2 << 20);
}
