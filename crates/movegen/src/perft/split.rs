//! Splitting a long count into parts.

use super::{MAX_PERFT_DEPTH, PerftError, perft};
use crate::MoveGen;
use quadrille_position::{PackedPosition, Position};
use std::collections::BTreeMap;

/// The limit on sequences. Each sequence may reach a different position, and all the positions are
/// kept in memory.
const MAX_SEQUENCES: u128 = 10_000_000;

/// Splits a long perft into parts. Gives each distinct position that is reached after `depth`
/// moves, with its weight: the number of sequences that lead to it.
///
/// The perft of `position` at `depth + n` is the sum of `weight * perft(part, n)` over the parts.
/// Positions are compared whole, not by a hash. Their fifty-move clock is reset, and en passant
/// slots that nobody can use are closed.
///
/// ```
/// use quadrille_movegen::{perft, perft_split, position::Position};
///
/// let mut total = 0;
/// for (part, weight) in perft_split(&Position::default(), 2)? {
///     total += weight * perft(&part, 2)?;
/// }
/// assert_eq!(total, perft(&Position::default(), 4)?);
/// # Ok::<(), quadrille_movegen::PerftError>(())
/// ```
///
/// # Errors
///
/// If `depth` is over [`MAX_PERFT_DEPTH`], or there are more than ten million sequences.
#[inline]
pub fn perft_split(
    position: &Position,
    depth: u32,
) -> Result<impl ExactSizeIterator<Item = (Position, u128)> + use<>, PerftError> {
    if depth > MAX_PERFT_DEPTH {
        return Err(PerftError::TooDeep(depth));
    }
    for plies in 1..=depth {
        if perft(position, plies)? > MAX_SEQUENCES {
            return Err(PerftError::TooManyParts(plies));
        }
    }
    let mut weights = BTreeMap::new();
    gather(position.clone(), depth, &mut weights);
    Ok(weights
        .into_iter()
        .map(|(packed, weight)| (packed.unpack().expect("it was packed here"), weight.into())))
}

fn gather(mut position: Position, depth: u32, weights: &mut BTreeMap<PackedPosition, u32>) {
    if depth == 0 {
        position.normalize();
        *weights.entry(position.pack()).or_default() += 1;
        return;
    }
    for &mv in &position.legal_moves() {
        let mut next = position.clone();
        next.do_move(mv);
        gather(next, depth - 1, weights);
    }
}
