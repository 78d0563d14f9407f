//! The network file. docs/networks.md has its layout.

use super::inputs::{PIECE_INPUTS, Placement, TERM_INPUTS};
use super::{HIDDEN, Network, OUTPUTS, Row, WIDTH, Weights};
use crate::eval::ffa::terms::VERSION_1_TERMS;
use crate::eval::{bundles, terms};
use quadrille_attacks::Portable;
use quadrille_position::Mode;
use std::array;
use std::fmt::Debug;
use std::io::{self, Read};
use std::sync::Arc;

const MAGIC: &[u8; 4] = b"4PCN";
const VERSION: u16 = 2;
const HEADER: usize = 8;
const ROWS: usize = 1 + PIECE_INPUTS + TERM_INPUTS;
const WEIGHTS: usize = ROWS * WIDTH + HIDDEN * (4 * WIDTH + 1) + OUTPUTS * (4 * WIDTH + HIDDEN + 1);
const LENGTH: usize = HEADER + 2 * WEIGHTS + 4;

/// Why a network was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin with `4PCN`.
    #[error("this is not a Quadrille network")]
    NotANetwork,
    /// The file has this version, which the engine does not know.
    #[error("the network has version {0}, and this engine reads up to version {VERSION}")]
    Version(u16),
    /// The file ends too early, after this many bytes.
    #[error("the network is cut short: it has {0} of {LENGTH} bytes")]
    CutShort(usize),
    /// The file is too long, or its checksum is wrong.
    #[error("the network is damaged: it does not end with its checksum")]
    Damaged,
    /// The file is for a mode with this number, which the engine does not know.
    #[error("the network is for mode {0}, and only 0 (Teams) and 1 (free-for-all) are known")]
    Mode(u16),
}

impl Network {
    /// Reads a network file, such as `cargo xtask train` writes.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a network, has an unknown version, or is damaged.
    pub fn read(reader: impl Read) -> Result<Self, NetworkError> {
        let mut bytes = Vec::with_capacity(LENGTH + 1);
        reader.take(LENGTH as u64 + 1).read_to_end(&mut bytes)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let mut words = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        let version = words.next();
        if let Some(version) = version.filter(|version| !(1..=VERSION).contains(version)) {
            return Err(NetworkError::Version(version));
        }
        if bytes.len() < LENGTH {
            return Err(NetworkError::CutShort(bytes.len()));
        }
        let (content, checksum) = bytes.split_at(LENGTH - 4);
        if checksum != crc32fast::hash(content).to_le_bytes() {
            return Err(NetworkError::Damaged);
        }
        let mode = match words.next().expect("the length is right") {
            0 => Mode::Teams,
            1 => Mode::FreeForAll,
            other => return Err(NetworkError::Mode(other)),
        };
        let (rows, layers) = content[HEADER..].as_chunks().0.split_at(ROWS * WIDTH);
        let halves = rows.as_chunks().0;
        let row =
            |index: usize| Row([0, 1].map(|half| halves[2 * index + half].map(i16::from_le_bytes)));
        // The rows that a version has no terms for hold noise.
        let known = match (version, mode) {
            (Some(1), Mode::Teams) => terms::TERM_COUNT,
            (Some(1), Mode::FreeForAll) => VERSION_1_TERMS,
            _ => TERM_INPUTS,
        };
        let terms =
            boxed(|term| if term < known { row(1 + PIECE_INPUTS + term) } else { Row::ZERO });
        let sum = |bundle, subset| {
            let mut sum = Row::ZERO;
            bundles::terms(bundle, subset).for_each(|term| sum.add(Portable, &terms[term], 1));
            sum
        };
        let mut layers = layers.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || layers.next().expect("the length is right");
        Ok(Self(Arc::new(Weights {
            mode,
            biases: row(0),
            pieces: boxed(|index| Placement::inputs(index).map(|input| row(1 + input))),
            bundles: boxed(|bundle| array::from_fn(|subset| sum(bundle, subset))),
            terms,
            hidden: array::from_fn(|_| array::from_fn(|_| next())),
            hidden_biases: array::from_fn(|_| next()),
            outputs: array::from_fn(|_| array::from_fn(|_| next())),
            output_biases: array::from_fn(|_| next()),
        })))
    }
}

/// Builds an array straight on the heap, since the stack may be too small for it.
fn boxed<T: Debug, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    (0..N).map(item).collect::<Vec<_>>().try_into().expect("there are that many")
}
