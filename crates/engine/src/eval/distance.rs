//! How far a piece stands from a king, found with one look-up.

use quadrille_geometry::Square;

/// The terms tell distances apart up to this many steps.
const FARTHEST: u8 = 9;
/// A rank of [`Spot`]s is so long that the difference of two spots tells how far apart they are.
const RANK: usize = 32;
/// Where [`DISTANCES`] has the difference 0.
const CENTRE: usize = 16 * RANK + 16;
/// No difference between two squares comes near the differences from this spot.
const NOWHERE: Spot = Spot(2 * CENTRE);

static DISTANCES: [u8; 2048] = {
    let (mut distances, mut index) = ([0; 2048], 0);
    while index < RANK * RANK {
        let (files, ranks) = ((index % RANK).abs_diff(16) as u8, (index / RANK).abs_diff(16) as u8);
        let distance = if files > ranks { files } else { ranks };
        distances[index] = if distance < FARTHEST { distance } else { FARTHEST };
        index += 1;
    }
    distances
};

/// The square of a piece that may be missing. The default is missing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot(usize);

impl Spot {
    #[inline(always)]
    pub(super) fn of(square: Option<Square>) -> Self {
        square.map_or(NOWHERE, |it| Self(usize::from(it.rank()) * RANK + usize::from(it.file())))
    }

    /// The number of steps from `king`, which must not be missing, up to nine. It is 0 for a missing piece.
    #[inline(always)]
    pub(super) fn distance(self, king: Self) -> usize {
        DISTANCES[(self.0 + CENTRE - king.0) % DISTANCES.len()].into()
    }
}

impl Default for Spot {
    fn default() -> Self {
        NOWHERE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_gives_the_distance_between_any_two_squares() {
        for king in Square::ALL {
            assert_eq!(Spot::of(None).distance(Spot::of(Some(king))), 0);
            for square in Square::ALL {
                assert_eq!(
                    Spot::of(Some(square)).distance(Spot::of(Some(king))),
                    square.distance(king).min(9).into()
                );
            }
        }
    }
}
