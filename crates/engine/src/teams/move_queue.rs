//! The moves that wait to be tried, from which the best is taken each time. Most nodes try too few
//! moves for a full sort to pay.

use quadrille_geometry::Square;
use quadrille_position::Move;

/// A move that is never legal.
pub(super) const NO_MOVE: Move = Move::new(Square::D1, Square::D1);

/// The keys are searched this many at a time, so as many lowest keys follow the last.
const CHUNK: usize = 16;
/// No move has this key.
const LOWEST: i32 = i32::MIN;
const TAG_BITS: u32 = 2;
const LAST_SLOT: usize = (1 << (16 - TAG_BITS)) - 1;

/// The memory for the queues of all nodes of the current line.
#[derive(Default)]
pub(super) struct MoveStack {
    moves: Vec<Move>,
    /// From its high end, a move's key holds its rank, its slot counted down from [`LAST_SLOT`], and
    /// its tag. So the highest key is that of the first move with the highest rank, and tells
    /// where that move is.
    keys: Vec<i32>,
    /// Where the next queue will begin.
    top: usize,
}

/// One node's moves. They lie on top of a [`MoveStack`], until [`release`](Self::release).
pub(super) struct MoveQueue {
    base: usize,
    /// The slots below this hold the moves that were set aside.
    aside: usize,
    /// The waiting moves are in the slots `next..end`.
    next: usize,
    end: usize,
    /// The highest key that waits, or [`LOWEST`] if that is still to be found.
    best: i32,
}

/// Adds moves to a queue.
pub(super) struct Slots<'a> {
    moves: &'a mut [Move],
    keys: &'a mut [i32],
    end: usize,
    best: i32,
}

impl Slots<'_> {
    /// `tag` is a number below 4, which comes back with the move.
    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move, rank: i32, tag: u8) {
        // Halved, the highest rank of a quiet move or of a capture still fits 16 bits.
        let key = (rank / 2) << 16 | ((LAST_SLOT - self.end) << TAG_BITS) as i32 | i32::from(tag);
        (self.moves[self.end], self.keys[self.end]) = (mv, key);
        (self.end, self.best) = (self.end + 1, self.best.max(key));
    }
}

#[inline(always)]
fn slot_of(key: i32) -> usize {
    !(key >> TAG_BITS) as usize & LAST_SLOT
}

#[inline(always)]
fn tag_of(key: i32) -> u8 {
    key as u8 % (1 << TAG_BITS)
}

/// The key of a move that goes from slot `from` to slot `to`.
#[inline(always)]
fn shifted(key: i32, from: usize, to: usize) -> i32 {
    key + ((from as i32 - to as i32) << TAG_BITS)
}

impl MoveQueue {
    #[inline(always)]
    pub(super) fn new(stack: &MoveStack) -> Self {
        Self { base: stack.top, aside: 0, next: 0, end: 0, best: LOWEST }
    }

    #[inline(always)]
    pub(super) fn release(self, stack: &mut MoveStack) {
        stack.top = self.base;
    }

    /// Lets `push` add up to `most` moves, when none waits.
    #[inline(always)]
    pub(super) fn refill(
        &mut self,
        stack: &mut MoveStack,
        most: usize,
        push: impl FnOnce(&mut Slots),
    ) {
        let room = self.base..self.base + self.end + most + CHUNK;
        if stack.keys.len() < room.end {
            stack.grow(room.end);
        }
        let (moves, keys) = (&mut stack.moves[room.clone()], &mut stack.keys[room]);
        let mut slots = Slots { moves, keys, end: self.end, best: LOWEST };
        push(&mut slots);
        (self.end, self.best) = (slots.end, slots.best);
        self.seal(stack);
    }

    /// Drops the waiting moves whose tag is 0.
    #[inline(always)]
    pub(super) fn keep_tagged(&mut self, stack: &mut MoveStack) {
        let room = self.base..self.base + self.end;
        let (moves, keys) = (&mut stack.moves[room.clone()], &mut stack.keys[room]);
        let mut kept = self.next;
        for slot in self.next..keys.len() {
            if tag_of(keys[slot]) != 0 {
                (moves[kept], keys[kept]) = (moves[slot], shifted(keys[slot], slot, kept));
                kept += 1;
            }
        }
        (self.end, self.best) = (kept, LOWEST);
        self.seal(stack);
    }

    #[inline(always)]
    fn seal(&mut self, stack: &mut MoveStack) {
        stack.top = self.base + self.end + CHUNK;
        stack.keys[self.base + self.end..][..CHUNK].fill(LOWEST);
    }

    #[inline(always)]
    fn find_best(&mut self, stack: &MoveStack) {
        let keys = &stack.keys[self.base + self.next..self.base + self.end + CHUNK - 1];
        for chunk in keys.as_chunks::<CHUNK>().0 {
            let mut best = LOWEST;
            for &key in chunk {
                best = best.max(key);
            }
            // The hint keeps the compiler from vectorising across chunks, which are few.
            self.best = std::hint::black_box(self.best.max(best));
        }
    }

    /// The move that [`take_best`](Self::take_best) will give.
    #[inline(always)]
    pub(super) fn peek(&mut self, stack: &MoveStack) -> Option<Move> {
        if self.is_empty() {
            return None;
        }
        if self.best == LOWEST {
            self.find_best(stack);
        }
        Some(stack.moves[self.base + slot_of(self.best)])
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.next >= self.end
    }

    /// Takes out the move with the highest rank, and gives its tag too. The first move takes its slot.
    #[inline(always)]
    pub(super) fn take_best(&mut self, stack: &mut MoveStack) -> Option<(Move, u8)> {
        let best = (self.peek(stack)?, tag_of(self.best));
        let (first, slot) = (self.base + self.next, self.base + slot_of(self.best));
        stack.moves[slot] = stack.moves[first];
        stack.keys[slot] = shifted(stack.keys[first], first, slot);
        (self.next, self.best) = (self.next + 1, LOWEST);
        Some(best)
    }

    /// Keeps a move that has just been taken out, for [`set_aside_move`](Self::set_aside_move).
    #[inline(always)]
    pub(super) fn set_aside(&mut self, stack: &mut MoveStack, mv: Move) {
        stack.moves[self.base + self.aside] = mv;
        self.aside += 1;
    }

    /// The moves that were set aside, in that order.
    #[inline(always)]
    pub(super) fn set_aside_move(&self, stack: &MoveStack, index: usize) -> Option<Move> {
        if index < self.aside { Some(stack.moves[self.base + index]) } else { None }
    }
}

impl MoveStack {
    #[cold]
    fn grow(&mut self, length: usize) {
        self.moves.resize(2 * length, NO_MOVE);
        self.keys.resize(2 * length, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two queues share the stack, as a node and its child do, at every length around a chunk's.
    #[test]
    fn the_best_move_comes_first_and_each_comes_once() {
        let mut stack = MoveStack::default();
        let mv = |number: usize| Move::new(Square::D1, Square::ALL[number]);
        let rank = |number: usize| (number * 37 % 50) as i32 * 2000 - 50_000;
        let fill = |stack: &mut MoveStack, length: usize| {
            let mut queue = MoveQueue::new(stack);
            queue.refill(stack, length, |slots| {
                (0..length)
                    .for_each(|number| slots.push(mv(number), rank(number), number as u8 % 4));
            });
            queue
        };
        for length in 0..=50 {
            let mut sorted: Vec<_> = (0..length).collect();
            sorted.sort_by_key(|&number| -rank(number));
            let mut queue = fill(&mut stack, length);
            for (taken, &number) in sorted.iter().enumerate() {
                if taken == 20 {
                    queue.keep_tagged(&mut stack);
                }
                fill(&mut stack, 50 - length).release(&mut stack);
                if taken < 20 || number % 4 != 0 {
                    assert_eq!(queue.take_best(&mut stack), Some((mv(number), number as u8 % 4)));
                }
            }
            assert_eq!(queue.take_best(&mut stack), None);
            queue.release(&mut stack);
            assert_eq!(stack.top, 0);
        }
    }
}
