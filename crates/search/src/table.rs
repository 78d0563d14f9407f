//! The transposition table, which all threads share without locks.

use crate::value::{Value, is_decisive};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How a stored value relates to the true value of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The stored value says nothing about the true value.
    Unknown,
    /// A lower bound: the search failed high.
    Lower,
    /// An upper bound: the search failed low.
    Upper,
    /// The exact value.
    Exact,
}

impl Bound {
    /// The kind of bound that `value` is, when a search between `alpha` and `beta` returns it.
    #[inline(always)]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::Lower,
            _ if value <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

/// What the table stores about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move, packed in any way that the engine likes. 0 means no move.
    pub mv: u16,
    /// The value that the search returned.
    pub value: Value,
    /// The static evaluation.
    pub eval: Value,
    /// The depth of the search in plies, from 0 to 255.
    pub depth: i32,
    /// Whether `value` is exact, or a lower or an upper bound.
    pub bound: Bound,
}

impl Entry {
    /// The stored value if its bound shows it to be a better estimate than `eval`, and else `eval`.
    #[inline(always)]
    pub fn estimate(self, eval: Value) -> Value {
        if self.settles(eval) && !is_decisive(self.value) { self.value } else { eval }
    }

    /// Whether the true value surely lies on the same side of `threshold` as the stored value.
    #[inline(always)]
    pub fn settles(&self, threshold: Value) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound == needed || self.bound == Bound::Exact
    }
}

/// A check word and a data word. The check is the key xored with the data, so a slot that two threads
/// wrote at once matches no key. From its low end, the data holds the move, the value and the
/// evaluation in 16 bits each, the depth in 8, the bound in 2 and the age in 6.
type Slot = [AtomicU64; 2];

/// The slots that one key may use. They fill one cache line.
type Bucket = [Slot; 4];

const AGES: u8 = 64;
const PAGE_SLOTS: usize = 4096 / size_of::<Slot>();
/// The size of a huge page on x86-64, and on AArch64 with pages of 4 KB.
const HUGE_PAGE: usize = 2 << 20;
/// Tables up to this size are cleared in place. glibc does not return freed blocks of up to 32 MB to
/// the system, so replaced tables of that size would pile up.
const MOST_SLOTS_KEPT: usize = (33 << 20) / size_of::<Slot>();

/// A transposition table, which threads share without locks.
///
/// Its memory comes zeroed from the system, which takes no time and maps each page at its first use.
pub struct Table {
    /// Has spare slots, so that the buckets can be [aligned](alignment). Asking the allocator for
    /// aligned memory would make it write every zero itself.
    slots: Box<[Slot]>,
    /// The first slot of the first bucket.
    first: usize,
    buckets: usize,
    /// How many of the buckets' slots [`prepare`](Self::prepare) has mapped.
    mapped: usize,
    /// The memory of the previous table that has not been freed yet.
    retired: Mutex<Vec<Slot>>,
    is_used: bool,
    age: u8,
}

/// The smallest table that works: one bucket.
impl Default for Table {
    fn default() -> Self {
        Self::from_slots((0..7).map(|_| Slot::default()).collect(), 1)
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("buckets", &self.buckets).finish_non_exhaustive()
    }
}

impl Table {
    /// An empty table of this size. `None` if the system has too little memory.
    pub fn with_megabytes(megabytes: usize) -> Option<Self> {
        Self::with_buckets(megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?.max(1))
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        self.buckets * size_of::<Bucket>()
    }

    fn with_buckets(buckets: usize) -> Option<Self> {
        let spare = alignment(buckets) / size_of::<Slot>() - 1;
        let slots =
            bytemuck::try_zeroed_slice_box(buckets.checked_mul(4)?.checked_add(spare)?).ok()?;
        Some(Self::from_slots(slots, buckets))
    }

    fn from_slots(slots: Box<[Slot]>, buckets: usize) -> Self {
        let first = slots.as_ptr().addr().wrapping_neg() % alignment(buckets) / size_of::<Slot>();
        Self { slots, first, buckets, mapped: 0, retired: Mutex::default(), is_used: false, age: 0 }
    }

    /// Does a little of the slow work that a new table needs, so that a search need not: frees some
    /// pages of the previous table, or maps some of this one. Returns `false` once all is done.
    pub fn prepare(&mut self) -> bool {
        if self.free_retired(4096) {
            return true;
        }
        let slots = &self.slots[self.first..][self.mapped..4 * self.buckets];
        let step = &slots[..slots.len().min(HUGE_PAGE / size_of::<Slot>())];
        // The rest keeps small pages for now. A search that mapped a huge one at each node would run late.
        ask_for_huge_page(step);
        for [check, _] in step.iter().step_by(PAGE_SLOTS) {
            // Only a write maps a page, and this one changes nothing.
            check.compare_exchange(0, 0, Relaxed, Relaxed).ok();
        }
        self.mapped += step.len();
        step.len() < slots.len()
    }

    /// Frees part of the previous table, after an iteration that brought the search to `nodes`.
    /// Otherwise a search that starts before [`prepare`](Self::prepare) is done would hold both tables.
    pub fn end_iteration(&self, nodes: u64) {
        // A node maps a page at most, and the next iteration takes a few times as many.
        self.free_retired(4 * nodes.min(1 << 24) as usize);
    }

    /// Frees up to `pages` pages of the previous table. Returns `false` if none was left.
    fn free_retired(&self, pages: usize) -> bool {
        let Ok(mut retired) = self.retired.lock() else { return false };
        let held = retired.len();
        retired.truncate(held.saturating_sub(pages.saturating_mul(PAGE_SLOTS)));
        retired.shrink_to_fit();
        held > 0
    }

    /// Empties the table in place.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.slots[self.first..][..4 * self.buckets].fill_with(Slot::default);
            (self.mapped, self.age) = (4 * self.buckets, 0);
        }
    }

    /// Empties the table quickly. A large table is replaced by fresh memory, if the system has enough.
    pub fn renew(&mut self) {
        let is_slow = self.is_used && 4 * self.buckets > MOST_SLOTS_KEPT;
        match is_slow.then(|| Self::with_buckets(self.buckets)).flatten() {
            Some(new) => self.replace(new),
            None => self.clear(),
        }
    }

    /// Replaces the table with `new`, and leaves the old memory for [`prepare`](Self::prepare) to free.
    ///
    /// Freeing is slow, and even on another thread it would stall the search's page faults.
    pub fn replace(&mut self, new: Self) {
        self.retired = std::mem::replace(self, new).slots.into_vec().into();
    }

    /// Begins a search. Entries from earlier searches will be the first to be replaced.
    pub fn new_search(&mut self) {
        (self.age, self.is_used) = ((self.age + 1) % AGES, true);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.first + 4 * index..][..4]
    }

    /// Starts to load the memory that a [`probe`](Self::probe) of `key` will read. A search calls this
    /// as soon as it knows a position's key, and does other work while the memory answers.
    ///
    /// ```
    /// let table = quadrille_search::Table::default();
    /// table.prefetch(7);
    /// assert_eq!(table.probe(7, 0), None);
    /// ```
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        bitboard256::cpu::prefetch(&self.bucket(key)[0]);
    }

    /// The entry for a position that stands `ply` plies from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let (_, data) = find(self.bucket(key), key)?;
        let bound = match data >> 56 & 3 {
            0 => Bound::Unknown,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        Some(Entry {
            mv: data as u16,
            value: shift_mate(((data >> 16) as i16).into(), -(ply as Value)),
            eval: ((data >> 32) as i16).into(),
            depth: depth_of(data),
            bound,
        })
    }

    /// Stores `entry` for a position `ply` plies from the root. A mere bound does not replace a much
    /// deeper entry for the same position.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let mut mv = entry.mv;
        let slots = self.bucket(key);
        let worth = |data: u64| {
            let searches_ago = self.age.wrapping_sub((data >> 58) as u8) % AGES;
            depth_of(data) - 4 * i32::from(searches_ago)
        };
        let victim = match find(slots, key) {
            Some((slot, data)) => {
                if entry.bound != Bound::Exact && worth(data) > entry.depth + 3 {
                    return;
                }
                if mv == 0 {
                    mv = data as u16;
                }
                slot
            }
            None => {
                // The slot's number breaks ties, and comes back with the lowest worth.
                let mut least = i32::MAX;
                for (number, [_, data]) in slots.iter().enumerate() {
                    least = least.min(4 * worth(data.load(Relaxed)) + number as i32);
                }
                &slots[least as usize % 4]
            }
        };
        let data = u64::from(mv)
            | u64::from(shift_mate(entry.value, ply as Value) as u16) << 16
            | u64::from(entry.eval as u16) << 32
            | u64::from(entry.depth as u8) << 48
            | (entry.bound as u64) << 56
            | u64::from(self.age) << 58;
        let [check, stored] = victim;
        check.store(key ^ data, Relaxed);
        stored.store(data, Relaxed);
    }
}

/// The boundary in memory on which the buckets begin: a huge page if they can use one, and else a cache line.
fn alignment(buckets: usize) -> usize {
    let fills_a_huge_page = buckets >= HUGE_PAGE / size_of::<Bucket>();
    if cfg!(target_os = "linux") && fills_a_huge_page { HUGE_PAGE } else { size_of::<Bucket>() }
}

/// Asks the system to map `slots` as one huge page, if they fill one. That takes one page fault in
/// place of 512, and spares most probes a miss in the CPU's cache of addresses (the TLB).
fn ask_for_huge_page(slots: &[Slot]) {
    let start = slots.as_ptr();
    if size_of_val(slots) == HUGE_PAGE && start.addr().is_multiple_of(HUGE_PAGE) {
        #[cfg(target_os = "linux")]
        #[expect(unsafe_code, reason = "it makes a search a tenth faster, and has no safe wrapper")]
        // SAFETY: the range is this table's own memory, and the advice leaves its contents as they
        // are. If the system refuses, the pages stay small.
        unsafe {
            libc::madvise(start.cast_mut().cast(), HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
    }
}

/// The slot that holds `key`, and its data.
#[inline(always)]
fn find(slots: &[Slot], key: u64) -> Option<(&Slot, u64)> {
    for slot @ [check, data] in slots {
        let data = data.load(Relaxed);
        if check.load(Relaxed) ^ data == key {
            return Some((slot, data));
        }
    }
    None
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    ((data >> 48) as u8).into()
}

/// Moves a mate further away by `plies`. The search counts the distance to a mate from the root, but
/// the table counts it from the stored position, which may be reached at any ply.
#[inline(always)]
fn shift_mate(value: Value, plies: Value) -> Value {
    if is_decisive(value) { value + plies * value.signum() } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{loss_in, win_in};

    fn entry(value: Value, depth: i32) -> Entry {
        Entry { mv: 0xbeef, value, eval: -321, depth, bound: Bound::Upper }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = Table::default();
        for (stored, found) in [(win_in(9), win_in(7)), (loss_in(8), loss_in(6)), (-77, -77)] {
            table.store(5, 6, entry(stored, 3));
            assert_eq!(table.probe(5, 4), Some(entry(found, 3)));
        }
        assert_eq!(table.probe(6, 4), None);
    }

    #[test]
    fn a_new_table_is_not_touched_and_mapping_it_loses_nothing() {
        let mut table = Table::with_megabytes(40).unwrap();
        assert_eq!((table.mapped, table.bucket(0).as_ptr().addr() % 64), (0, 0));
        let keys = (1..5000u64).map(|key| key.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        table.new_search();
        keys.clone().for_each(|key| table.store(key, 0, entry(7, 3)));
        while table.prepare() {}
        assert!(keys.clone().all(|key| table.probe(key, 0) == Some(entry(7, 3))));
        table.renew();
        assert!(table.mapped == 0 && keys.clone().all(|key| table.probe(key, 0).is_none()));
        assert!(table.retired.lock().unwrap().capacity() > 0);
        while table.prepare() {}
        assert_eq!(
            (table.retired.lock().unwrap().capacity(), table.mapped),
            (0, 4 * table.buckets)
        );
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::default();
        for (key, depth) in [(1, 9), (2, 2), (3, 7), (4, 5), (5, 1)] {
            table.store(key, 0, entry(0, depth));
        }
        let kept: Vec<_> = (1..=5).filter(|&key| table.probe(key, 0).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
