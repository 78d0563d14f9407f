//! Every operation against `bitvec`, and the vector primitives against the portable ones.

use bitboard256::Bitboard256;
use bitboard256::cpu::internal::{GatherIndices, LaneMask, Primitives, Tally};
use bitboard256::cpu::{Avx2, Baseline, Cpu, Features};
use bitboard256::{with_best_cpu, with_narrow_cpu};
use bitvec::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

type Model = BitArray<[u8; 32], Lsb0>;

fn model(set: Bitboard256) -> Model {
    Model::new(set.limbs().map(u64::to_le_bytes).as_flattened().try_into().unwrap())
}

/// Pairs of sets whose limbs are empty, full, sparse or dense.
fn pairs() -> impl Iterator<Item = (Bitboard256, Bitboard256)> {
    let mut rng = ChaCha8Rng::seed_from_u64(256);
    let mut set = move || {
        Bitboard256::from_limbs([(); 4].map(|()| match rng.next_u32() % 5 {
            0 | 1 => 0,
            2 => u64::MAX,
            3 => 1 << (rng.next_u32() % 64),
            _ => rng.next_u64(),
        }))
    };
    (0..2000).map(move |_| (set(), set()))
}

#[test]
fn a_set_fills_one_aligned_register() {
    assert_eq!((size_of::<Bitboard256>(), align_of::<Bitboard256>()), (32, 32));
}

#[test]
fn boolean_operators_match_the_model() {
    for (a, b) in pairs() {
        assert_eq!(model(a & b), model(a) & model(b));
        assert_eq!(model(a | b), model(a) | model(b));
        assert_eq!(model(a ^ b), model(a) ^ model(b));
        assert_eq!(model(a - b), model(a) & !model(b));
        assert_eq!(model(!a), !model(a));
    }
}

#[test]
fn shifts_cross_limbs_and_drop_what_leaves() {
    for (set, _) in pairs().take(60) {
        let ones = model(set);
        for distance in (0..=260).chain([u32::MAX]) {
            let moved = |by: i64| -> Bitboard256 {
                ones.iter_ones().filter_map(|bit| u8::try_from(bit as i64 + by).ok()).collect()
            };
            assert_eq!(set << distance, moved(i64::from(distance)));
            assert_eq!(set >> distance, moved(-i64::from(distance)));
        }
    }
}

#[test]
fn wide_sets_give_what_plain_sets_do() {
    fn check(cpu: impl Cpu, a: Bitboard256, b: Bitboard256, distance: u32) {
        let wide = cpu.wide(a);
        let found =
            [wide & b, wide | b, wide ^ b, wide - b, !wide, wide << distance, wide >> distance];
        let expected = [a & b, a | b, a ^ b, a - b, !a, a << distance, a >> distance];
        assert_eq!(found.map(Bitboard256::from), expected, "{distance}");
        assert_eq!((wide.count(), wide.is_empty()), (a.count(), a.is_empty()));
        assert_eq!((wide.intersects(b), wide == cpu.wide(b)), (!(a & b).is_empty(), a == b));
        let up = a.iter().filter(|bit| bit % 16 != 15).map(|bit| bit + 1);
        let down = a.iter().filter(|bit| bit % 16 != 0).map(|bit| bit - 1);
        assert!(wide.step_up_in_rows().get().iter().eq(up));
        assert!(wide.step_down_in_rows().get().iter().eq(down));
    }
    for ((a, b), distance) in pairs().zip((0..=260).chain([u32::MAX]).cycle()) {
        check(Baseline, a, b, distance);
        with_best_cpu!(|cpu| check(cpu, a, b, distance));
    }
}

#[test]
fn subsets_and_second_bits_are_told() {
    for (a, b) in pairs() {
        assert_eq!(a.more_than_one(), a.count() > 1, "{a:?}");
        assert_eq!(a.is_subset(b), a.iter().all(|bit| b.contains(bit)));
        let mut left = a;
        assert!(std::iter::from_fn(|| left.pop_first()).eq(a) && left.is_empty());
    }
    for (first, second) in (0..=255).flat_map(|first| (0..=255).map(move |second| (first, second)))
    {
        assert_eq!(Bitboard256::bit(first).with(second).more_than_one(), first != second);
    }
}

#[test]
fn scans_and_iteration_match_the_model() {
    for (set, _) in pairs() {
        let ones: Vec<u8> = model(set).iter_ones().map(|bit| bit as u8).collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), ones);
        assert!(set.iter().rev().eq(ones.iter().copied().rev()));
        assert_eq!((set.first(), set.last()), (ones.first().copied(), ones.last().copied()));
        assert_eq!((set.count() as usize, set.iter().len()), (ones.len(), ones.len()));
        assert_eq!(set.is_empty(), ones.is_empty());

        let (mut ours, mut theirs) = (set.iter(), ones.iter().copied());
        for _ in 0..130 {
            assert_eq!((ours.next(), ours.next_back()), (theirs.next(), theirs.next_back()));
        }
    }
}

#[test]
fn single_bits_come_and_go() {
    for ((set, _), index) in pairs().zip((0..=255).cycle()) {
        assert_eq!(set.contains(index), model(set)[usize::from(index)]);
        assert_eq!(set.with(index), set | Bitboard256::bit(0) << u32::from(index));
        assert_eq!(set.without(index), set - Bitboard256::bit(index));
    }
}

#[cfg(feature = "bitvec")]
#[test]
fn conversions_keep_every_bit() {
    for (set, _) in pairs() {
        let array: BitArray<[u64; 4], Lsb0> = set.into();
        assert!(array.iter_ones().eq(set.iter().map(usize::from)));
        assert_eq!(Bitboard256::from(array), set);
    }
}

fn every_primitive(cpu: impl Cpu, a: Bitboard256, b: Bitboard256) -> String {
    let ([word, ..], [mask, ..]) = (a.limbs(), b.limbs());
    let inner = a & Baseline.splat(0x7ffe);
    let nearest = |bit: u8| {
        // The outermost lanes are greater, and the bit's own is not.
        let rim = Bitboard256::from_limbs([0xffff, 0, 0, 0xffff << 48]);
        let own = Bitboard256::from_limbs([0xffff, 0, 0, 0]) << u32::from(bit / 16 * 16);
        let blockers = cpu.greater_lanes(a - rim - own, (b - own) | rim);
        (blockers.nearest(bit), blockers.count_reached(bit, cpu.greater_lanes(b - own, a - own)))
    };
    let mut places = GatherIndices::NONE;
    for place in 1..64 {
        places.set(place, mask.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(place as u32) as u8);
    }
    let results = cpu.enter(|| {
        let (one, other) = (cpu.rotations(a, b), cpu.rotations(b, a));
        (
            [cpu.and(a, b), cpu.or(a, b), cpu.xor(a, b), cpu.minus(a, b)],
            [
                cpu.lanes_up(a) >> 16,
                cpu.lanes_down(a) << 16,
                cpu.bits_up(inner),
                cpu.bits_down(inner),
            ],
            [cpu.splat(word as u16), cpu.load(&model(a).into_inner())],
            (0..32).map(|index| cpu.lane(&a, index)).collect::<Vec<_>>(),
            (
                cpu.intersects(a, b),
                (16..240).map(nearest).collect::<Vec<_>>(),
                cpu.nonzero_limbs(a),
            ),
            (cpu.pext(word, mask), cpu.pdep(word, mask)),
            (cpu.gather([a, b], &places), [0, 1, 2, 3, 7].map(|limb| cpu.lowest_bits(word, limb))),
            [
                cpu.and_rotations(one, other),
                cpu.xor_rotations(one, other),
                cpu.add_rotations(one, other),
            ]
            .map(|rotations| {
                (
                    rotations,
                    cpu.merge_rotations(rotations),
                    cpu.total(cpu.tally_rotations(Tally::default(), rotations)),
                )
            }),
        )
    });
    assert!(cpu.bits(&a).eq(a));
    let tally = cpu.tally(cpu.tally(Tally::default(), a), b);
    assert_eq!(cpu.total(tally), u64::from(a.count() + b.count()));
    format!("{results:?}")
}

#[test]
fn vector_primitives_equal_the_portable_ones() {
    for (a, b) in pairs() {
        let portable = every_primitive(Baseline, a, b);
        assert_eq!(with_best_cpu!(|cpu| every_primitive(cpu, a, b)), portable);
        if let Some(cpu) = Avx2::detect() {
            assert_eq!(every_primitive(cpu, a, b), portable);
        }
    }
}

#[test]
fn a_scaled_row_is_added_lane_by_lane() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [sums, row] = [(); 2].map(|()| [(); 16].map(|()| random.next_u32() as i16));
    for times in [0, 1, -1, 25, i16::MIN] {
        let sum = |at: usize| (i32::from(sums[at]) + i32::from(row[at]) * i32::from(times)) as i16;
        let mut found = [sums; 2];
        Baseline.add_scaled(&mut found[0], &row, times);
        let best = &mut found[1];
        with_best_cpu!(|cpu| cpu.add_scaled(best, &row, times));
        assert_eq!(found, [std::array::from_fn(sum); 2]);
    }
}

#[test]
fn dot_products_equal_the_sums_of_products() {
    fn check<const N: usize, const M: usize>(number: &mut impl FnMut() -> i16) {
        let inputs = [(); N].map(|()| number());
        let rows = [(); M].map(|()| [(); N].map(|()| number()));
        let sums = rows.map(|row| {
            (0..N).map(|at| i64::from(inputs[at]) * i64::from(row[at])).sum::<i64>() as i32
        });
        assert_eq!(Baseline.dot_products(&inputs, &rows), sums);
        assert_eq!(with_best_cpu!(|cpu| cpu.dot_products(&inputs, &rows)), sums);
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    check::<32, 16>(&mut || random.next_u32() as i16);
    check::<37, 11>(&mut || random.next_u32() as i16);
    check::<32, 16>(&mut || i16::MIN);
}

#[test]
fn the_proof_exists_exactly_when_the_features_do() {
    let has = Features::detect();
    let all = has.avx2 && has.bmi1 && has.bmi2 && has.lzcnt && has.popcnt;
    assert_eq!([Avx2::detect().is_some(), Avx2::detect().is_some()], [all; 2]);
}

#[test]
fn each_target_gets_its_vectors() {
    let narrow = match std::env::consts::ARCH {
        "aarch64" => "neon",
        "wasm32" => "simd128",
        _ => Avx2::detect().map_or("baseline", Cpu::name),
    };
    assert_eq!(with_narrow_cpu!(|cpu| cpu.name()), narrow);
    let wide = Features::detect().avx512 && std::env::var_os("BITBOARD256_NO_AVX512").is_none();
    assert_eq!(with_best_cpu!(|cpu| cpu.name()), if wide { "avx512" } else { narrow });
}
