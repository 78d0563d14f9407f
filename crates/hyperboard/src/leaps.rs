//! Where a leaper lands from each cell.

use crate::{Cell, CellSet, Offset, Shape};

/// Shapes of up to this many words keep whole sets, which are read with no loop.
const DENSE_WORDS: usize = 2;

/// For each cell of a shape, the cells that some offsets lead to. Holes and the cell itself are
/// left out.
///
/// On a large shape only the words that are not empty are kept, so that the table does not grow
/// with the square of the cells.
#[derive(Clone)]
pub struct Leaps {
    dense: Vec<[u64; DENSE_WORDS]>,
    starts: Vec<u32>,
    words: Vec<u8>,
    masks: Vec<u64>,
}

impl std::fmt::Debug for Leaps {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Leaps").finish_non_exhaustive()
    }
}

impl Leaps {
    /// The table of `offsets` on `shape`.
    pub fn new(shape: &Shape, offsets: &[Offset]) -> Self {
        let mut table =
            Self { dense: Vec::new(), starts: vec![0], words: Vec::new(), masks: Vec::new() };
        for from in shape.all_cells() {
            let targets = offsets.iter().filter_map(|offset| shape.step(from, offset));
            let targets: CellSet<64> = targets.filter(|&to| to != from).collect();
            if shape.words() <= DENSE_WORDS {
                table.dense.push([targets.0[0], targets.0[1]]);
            }
            for (word, &mask) in
                (0..).zip(&targets.0[..shape.words()]).filter(|&(_, &mask)| mask != 0)
            {
                table.words.push(word);
                table.masks.push(mask);
            }
            table.starts.push(table.masks.len() as u32);
        }
        table.words.shrink_to_fit();
        table.masks.shrink_to_fit();
        table
    }

    /// The cells reached from `cell`.
    #[inline]
    pub fn from<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        let mut set = CellSet::EMPTY;
        if W <= DENSE_WORDS {
            set.0.copy_from_slice(&self.dense[cell.index()][..W]);
        } else {
            for (word, mask) in self.words(cell) {
                set.0[word] = mask;
            }
        }
        set
    }

    /// The words of [`from`](Self::from) that are not empty, each with its index. On a large shape
    /// they are far fewer than the words of a whole set.
    #[inline(always)]
    pub fn words(&self, cell: Cell) -> impl Iterator<Item = (usize, u64)> {
        let range = self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize;
        let indexes = self.words[range.clone()].iter().map(|&word| word.into());
        indexes.zip(self.masks[range].iter().copied())
    }
}
