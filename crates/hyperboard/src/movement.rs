//! How a piece moves, on any board.

use crate::{Agonals, MAX_AXES, MAX_CELLS, Offset, Shape};
use std::{collections::BTreeSet, ops, str::FromStr};

/// The most offsets that one piece may leap by. A king on six axes has 728.
const MAX_OFFSETS: usize = 4096;
const MAX_PARTS: usize = 32;

/// A rider, a leaper, or a compound of any of them, joined with `|`.
///
/// It reads from text: names and `rider(...)` or `leaper(...)`, joined with `+`.
///
/// | Text | Moves |
/// |---|---|
/// | `rook`, `bishop`, `unicorn`, `dragon`, `devil` | Ride along 1, 2, 3, 4 and 5 axes at once |
/// | `queen`, `king` | Ride, and step, in every direction |
/// | `knight` | Leaps 1 and 2 on any two axes |
/// | `archbishop`, `chancellor`, `amazon` | A bishop, a rook and a queen, each with a knight |
/// | `rider(1,3)` | Rides along 1 or 3 axes at once |
/// | `leaper(1,3)` | Leaps 1 and 3 on any two axes |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Movement {
    rides: Agonals,
    /// Each is sorted, and has no zeros.
    leaps: BTreeSet<Vec<i32>>,
}

/// Why a movement is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum MovementError {
    #[error(
        "`{0:.40}` is no known piece; expected rook, bishop, unicorn, dragon, devil, queen, king, \
         knight, archbishop, chancellor, amazon, rider(1,3) or leaper(1,2), or several joined with +"
    )]
    Unknown(String),
    #[error("a rider moves along 1 to {MAX_AXES} axes at once")]
    Rider,
    #[error("a leap has 1 to {MAX_AXES} distances that are not 0, none over {MAX_CELLS}")]
    Leap,
    #[error("a piece may have {MAX_PARTS} parts and {MAX_OFFSETS} leaps at most")]
    TooManyLeaps,
}

impl Movement {
    /// Rides along `agonals` until something is in the way.
    pub fn rider(agonals: Agonals) -> Self {
        Self { rides: agonals, ..Self::default() }
    }

    /// Leaps by these distances, each on an axis of its own and in either direction.
    ///
    /// # Errors
    ///
    /// If the distances make no leap.
    pub fn leaper(distances: &[usize]) -> Result<Self, MovementError> {
        let mut leap: Vec<i32> = distances
            .iter()
            .filter(|&&far| far > 0)
            .map(|&far| far.min(MAX_CELLS + 1) as i32)
            .collect();
        leap.sort_unstable();
        if !(1..=MAX_AXES).contains(&leap.len()) || leap.contains(&(MAX_CELLS as i32 + 1)) {
            return Err(MovementError::Leap);
        }
        Ok(Self { rides: Agonals::NONE, leaps: [leap].into() })
    }

    /// Steps once in any direction.
    pub fn king() -> Self {
        Self { rides: Agonals::NONE, leaps: (1..=MAX_AXES).map(|axes| vec![1; axes]).collect() }
    }

    /// The directions that it rides along.
    pub fn rides(&self) -> Agonals {
        self.rides
    }

    /// Every offset that it leaps by on the axes of `shape`.
    ///
    /// # Errors
    ///
    /// If there would be too many.
    pub fn offsets(&self, shape: &Shape) -> Result<Vec<Offset>, MovementError> {
        let mut all = Vec::new();
        for leap in &self.leaps {
            let mut offsets = BTreeSet::from([[0; MAX_AXES]]);
            for &distance in leap {
                let placed = |offset: Offset| {
                    let free = (0..shape.axes()).filter(move |&axis| offset[axis] == 0);
                    free.flat_map(move |axis| {
                        [distance, -distance].map(|step| {
                            std::array::from_fn(|at| if at == axis { step } else { offset[at] })
                        })
                    })
                };
                offsets = offsets.into_iter().flat_map(placed).collect();
            }
            all.extend(offsets);
            if all.len() > MAX_OFFSETS {
                return Err(MovementError::TooManyLeaps);
            }
        }
        Ok(all)
    }
}

impl ops::BitOr for Movement {
    type Output = Self;

    fn bitor(mut self, other: Self) -> Self {
        self.leaps.extend(other.leaps);
        Self { rides: self.rides | other.rides, ..self }
    }
}

impl FromStr for Movement {
    type Err = MovementError;

    fn from_str(text: &str) -> Result<Self, MovementError> {
        if text.split('+').count() > MAX_PARTS {
            return Err(MovementError::TooManyLeaps);
        }
        text.split('+').try_fold(Self::default(), |all, part| {
            Ok(all | simple(&part.trim().to_ascii_lowercase())?)
        })
    }
}

fn simple(name: &str) -> Result<Movement, MovementError> {
    const RIDERS: [&str; 5] = ["rook", "bishop", "unicorn", "dragon", "devil"];
    if let Some(index) = RIDERS.iter().position(|&rider| rider == name) {
        return Ok(Movement::rider(Agonals::of(index + 1)));
    }
    let call = || {
        let (function, arguments) = name.strip_suffix(')')?.split_once('(')?;
        let numbers: Option<Vec<usize>> =
            arguments.split(',').map(|number| number.trim().parse().ok()).collect();
        Some((function.trim(), numbers?))
    };
    match (name, call()) {
        ("queen", _) => Ok(Movement::rider(Agonals::ALL)),
        ("king", _) => Ok(Movement::king()),
        ("knight", _) => Movement::leaper(&[1, 2]),
        ("archbishop", _) => "bishop + knight".parse(),
        ("chancellor", _) => "rook + knight".parse(),
        ("amazon", _) => "queen + knight".parse(),
        (_, Some(("leaper", distances))) => Movement::leaper(&distances),
        (_, Some(("rider", counts)))
            if counts.iter().all(|count| (1..=MAX_AXES).contains(count)) =>
        {
            Ok(Movement::rider(
                counts.into_iter().map(Agonals::of).fold(Agonals::NONE, |all, more| all | more),
            ))
        }
        (_, Some(("rider", _))) => Err(MovementError::Rider),
        _ => Err(MovementError::Unknown(name.into())),
    }
}
