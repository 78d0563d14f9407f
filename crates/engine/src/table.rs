//! The transposition table, which all threads share without locks.

use crate::position::Move;
use crate::score::{Value, is_decisive};
use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Unknown,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// What a search of the window from `alpha` to `beta` has shown by returning `value`.
    #[inline(always)]
    pub(crate) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::Lower,
            _ if value <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) mv: Option<Move>,
    pub(crate) value: Value,
    pub(crate) eval: Value,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Entry {
    /// The evaluation, or the stored value where that is known to be nearer the truth.
    #[inline(always)]
    pub(crate) fn estimate(self) -> Value {
        if self.settles(self.eval) && !is_decisive(self.value) { self.value } else { self.eval }
    }

    /// Whether the true value surely lies on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: Value) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound == needed || self.bound == Bound::Exact
    }
}

/// The key is stored xored with the data, so a slot that two threads have torn matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    /// From the low end: move, value and evaluation in 16 bits each, depth 8, bound 2, age 6.
    data: AtomicU64,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const AGES: u8 = 64;

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    /// The smallest table that works.
    pub(crate) fn new() -> Self {
        Self { buckets: vec![Bucket::default()], age: 0 }
    }

    /// Empties the table and gives it a new size. On failure it is as it was.
    pub(crate) fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count)?;
        // The old table goes before the new one is touched, so that both are never resident.
        *self = Self { buckets, age: 0 };
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks what is stored as old, and so as the first to be replaced.
    pub(crate) fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// The entry for a position that stands `ply` plies from the root.
    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        for slot in &self.bucket(key).0 {
            let data = slot.data.load(Relaxed);
            if slot.check.load(Relaxed) ^ data == key {
                let bounds = [Bound::Unknown, Bound::Lower, Bound::Upper, Bound::Exact];
                return Some(Entry {
                    mv: if data as u16 == 0 { None } else { Move::unpack(data as u16) },
                    value: shift_mate(((data >> 16) as i16).into(), -(ply as Value)),
                    eval: ((data >> 32) as i16).into(),
                    depth: depth_of(data),
                    bound: bounds[(data >> 56) as usize % 4],
                });
            }
        }
        None
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let mut mv = entry.mv.map_or(0, Move::pack);
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let data = slot.data.load(Relaxed);
            let searches_ago = self.age.wrapping_sub((data >> 58) as u8) % AGES;
            let worth = depth_of(data) - 4 * i32::from(searches_ago);
            if slot.check.load(Relaxed) ^ data == key {
                if entry.bound != Bound::Exact && worth > entry.depth + 3 {
                    return;
                }
                if mv == 0 {
                    mv = data as u16;
                }
                victim = slot;
                break;
            }
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = u64::from(mv)
            | u64::from(shift_mate(entry.value, ply as Value) as u16) << 16
            | u64::from(entry.eval as u16) << 32
            | u64::from(entry.depth as u8) << 48
            | (entry.bound as u64) << 56
            | u64::from(self.age) << 58;
        victim.check.store(key ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    ((data >> 48) as u8).into()
}

/// The search counts mates from the root, and the table from the position.
#[inline(always)]
fn shift_mate(value: Value, plies: Value) -> Value {
    if is_decisive(value) { value + plies * value.signum() } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::{loss_in, win_in};

    fn entry(value: Value, depth: i32) -> Entry {
        Entry { mv: "g10g11q".parse().ok(), value, eval: -321, depth, bound: Bound::Upper }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = Table::new();
        for (stored, found) in [(win_in(9), win_in(7)), (loss_in(8), loss_in(6)), (-77, -77)] {
            table.store(5, 6, entry(stored, 3));
            assert_eq!(table.probe(5, 4), Some(entry(found, 3)));
        }
        assert_eq!(table.probe(6, 4), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new();
        for (key, depth) in [(1, 9), (2, 2), (3, 7), (4, 5), (5, 1)] {
            table.store(key, 0, entry(0, depth));
        }
        let kept: Vec<_> = (1..=5).filter(|&key| table.probe(key, 0).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
