//! Batches for the trainer: arrays, each preceded by its length in bytes.
//!
//! A network's first layer is a product with a sparse matrix, and its gradient one with the
//! transposed matrix. Both are sent, since PyTorch is slow to transpose.

use super::labels::Sample;
use bytemuck::NoUninit;
use quadrille_engine::tuning::{PIECE_INPUTS, TERM_INPUTS, TermLister, piece_input};
use quadrille_geometry::{Color, Square};
use quadrille_position::{Piece, PieceKind};
use std::io::{self, Write};

/// The positions in a batch. Each has four rows of terms, and a row's number must fit in 16 bits.
pub(super) const BATCH: usize = 4096;

fn send(pipe: &mut impl Write, array: &[impl NoUninit]) -> io::Result<()> {
    pipe.write_all(&(size_of_val(array) as u32).to_le_bytes())?;
    pipe.write_all(bytemuck::cast_slice(array))
}

/// Sends a table that maps each piece input, as the mover sees it, to that piece's input as each of the
/// four seats sees it.
pub(super) fn send_views(pipe: &mut impl Write) -> io::Result<()> {
    let mut views = vec![[0_i32; 4]; PIECE_INPUTS];
    let colored = Color::ALL.map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind)));
    for piece in colored.into_iter().flatten().chain([Piece::grey(None, PieceKind::Pawn)]) {
        for square in Square::ALL {
            views[piece_input(Color::Red, piece, square)] =
                Color::ALL.map(|viewer| piece_input(viewer, piece, square) as i32);
        }
    }
    send(pipe, views.as_flattened())
}

pub(super) fn send_batch(pipe: &mut impl Write, samples: &[Sample]) -> io::Result<()> {
    let (mut pieces, mut terms) = (Sparse::new(), Sparse::new());
    let (mut lister, mut facts) = (TermLister::default(), Vec::<f32>::new());
    for sample in samples {
        let position = sample.position();
        let (mover, listed) = (position.turn(), lister.list(&position));
        let input =
            |square| Some((piece_input(mover, position.piece_at(square)?, square) as u16, 1));
        pieces.push(position.occupied().iter().filter_map(input));
        let seats = [0, 1, 2, 3].map(|seat| mover.after(seat));
        seats.iter().for_each(|&player| terms.push(listed[player].iter().copied()));
        facts.extend(sample.target.as_flattened());
        facts.extend(seats.map(|player| position.points()[player] as f32));
        facts.extend(seats.map(|player| f32::from(position.live().contains(player))));
    }
    for matrix in
        [&pieces, &pieces.transposed(PIECE_INPUTS), &terms, &terms.transposed(TERM_INPUTS)]
    {
        send(pipe, &matrix.starts)?;
        send(pipe, &matrix.columns)?;
        send(pipe, &matrix.counts)?;
    }
    send(pipe, &facts)
}

/// A matrix in compressed sparse row (CSR) form.
#[derive(Debug, PartialEq)]
struct Sparse {
    starts: Vec<i32>,
    columns: Vec<u16>,
    counts: Vec<u8>,
}

impl Sparse {
    fn new() -> Self {
        Self { starts: vec![0], columns: Vec::new(), counts: Vec::new() }
    }

    fn push(&mut self, row: impl Iterator<Item = (u16, u16)>) {
        for (column, count) in row {
            self.columns.push(column);
            self.counts.push(count as u8);
        }
        self.starts.push(self.columns.len() as i32);
    }

    fn transposed(&self, width: usize) -> Self {
        let mut starts = vec![0; width + 1];
        self.columns.iter().for_each(|&column| starts[usize::from(column) + 1] += 1);
        (0..width).for_each(|column| starts[column + 1] += starts[column]);
        let (mut next, length) = (starts.clone(), self.columns.len());
        let mut result = Self { starts, columns: vec![0; length], counts: vec![0; length] };
        for (row, ends) in self.starts.windows(2).enumerate() {
            for entry in ends[0] as usize..ends[1] as usize {
                let place = &mut next[usize::from(self.columns[entry])];
                result.columns[*place as usize] = row as u16;
                result.counts[*place as usize] = self.counts[entry];
                *place += 1;
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(rows: &[&[(u16, u16)]]) -> Sparse {
        let mut matrix = Sparse::new();
        rows.iter().for_each(|row| matrix.push(row.iter().copied()));
        matrix
    }

    #[test]
    fn a_transposed_matrix_has_each_column_as_a_row() {
        let transposed = matrix(&[&[(2, 5), (0, 1)], &[], &[(2, 7)]]).transposed(4);
        assert_eq!(transposed, matrix(&[&[(0, 1)], &[], &[(0, 5), (2, 7)], &[]]));
    }
}
