//! Tables indexed by square.

use crate::Square;

/// A value for each square.
///
/// It has a slot for every byte, so a look-up needs neither a bounds check nor `unsafe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SquareTable<T>([T; 256]);

impl<T: Copy> SquareTable<T> {
    /// A table with `value` for every square.
    pub const fn filled(value: T) -> Self {
        Self([value; 256])
    }

    /// The value for `square`.
    #[inline(always)]
    pub const fn get(&self, square: Square) -> &T {
        &self.0[square.bit() as usize]
    }

    /// Every slot, by [bit](Square::bit), with those of no square.
    #[inline(always)]
    pub const fn slots(&self) -> &[T; 256] {
        &self.0
    }

    /// The table with `change` applied to every slot.
    #[inline(always)]
    pub fn map(mut self, change: impl Fn(T) -> T) -> Self {
        for slot in &mut self.0 {
            *slot = change(*slot);
        }
        self
    }

    /// Replaces the value for `square`.
    #[inline(always)]
    pub const fn set(&mut self, square: Square, value: T) {
        self.0[square.bit() as usize] = value;
    }
}

/// Builds a [`SquareTable`] at compile time, where closures cannot run.
#[doc(hidden)]
#[macro_export]
macro_rules! square_table {
    ($filler:expr, |$square:ident| $value:expr) => {{
        let mut table = $crate::internal::SquareTable::filled($filler);
        let mut index = 0;
        while let Some($square) = $crate::Square::from_index(index) {
            table.set($square, $value);
            index += 1;
        }
        table
    }};
}
