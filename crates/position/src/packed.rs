//! A position in a fixed number of bytes. Users store it; docs/formats.md has the layout.

use crate::board::{Mailbox, same_pieces};
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::{Mode, Piece, PieceKind, Position, Rules, Setup};
use arrayvec::ArrayVec;
use core::fmt;
use quadrille_geometry::{ByColor, Color, ColorSet, Square};

const BYTES: usize = 148;
const SLOTS: usize = 6;
const CLOCK: usize = 10;
const POINTS: usize = 12;
const BOARD: usize = 28;

/// A whole position with its rules, points and clock in 148 bytes, for files and shared memory.
///
/// Equal positions have equal bytes. The first byte is the format's version.
///
/// ```
/// use quadrille_position::{PackedPosition, Position};
///
/// let bytes: [u8; PackedPosition::BYTES] = Position::default().pack().to_bytes();
/// assert_eq!(PackedPosition::from_bytes(bytes).unpack()?, Position::default());
/// # Ok::<(), quadrille_position::UnpackError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedPosition([u8; BYTES]);

/// Why bytes could not be unpacked into a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackError {
    /// The first byte holds this version number, which is not one that can be read.
    Version(u8),
    /// No position packs to these bytes.
    Damaged,
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(found) => {
                write!(
                    f,
                    "the packed position has version {found}, not {}",
                    PackedPosition::VERSION
                )
            }
            Self::Damaged => f.write_str("the bytes are no packed position"),
        }
    }
}

impl core::error::Error for UnpackError {}

impl Position {
    /// The position in a fixed number of bytes.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let packed = Position::default().pack();
    /// assert_eq!(packed.unpack(), Ok(Position::default()));
    /// ```
    pub fn pack(&self) -> PackedPosition {
        let (setup, mut bytes) = (Setup::from(self), [0; BYTES]);
        bytes[..BOARD].copy_from_slice(&header(&setup, self.rules));
        for (three, four) in bytes[BOARD..].as_chunks_mut::<3>().0.iter_mut().zip(fours()) {
            let number = |&square| NUMBERS[setup.pieces.get(square).bits() as usize];
            let word = four.iter().rfold(0, |word, square| word << 6 | u32::from(number(square)));
            three.copy_from_slice(&word.to_le_bytes()[..3]);
        }
        PackedPosition(bytes)
    }
}

impl PackedPosition {
    /// The version that is written.
    pub const VERSION: u8 = 1;
    /// The size of every packed position.
    pub const BYTES: usize = BYTES;

    /// Wraps stored bytes. They are not checked until [`unpack`](Self::unpack).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let packed = PackedPosition::from_bytes([9; PackedPosition::BYTES]);
    /// assert_eq!(packed.unpack(), Err(UnpackError::Version(9)));
    /// ```
    pub const fn from_bytes(bytes: [u8; BYTES]) -> Self {
        Self(bytes)
    }

    /// The bytes to store.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let bytes = Position::default().pack().to_bytes();
    /// assert_eq!((bytes.len(), bytes[0]), (148, PackedPosition::VERSION));
    /// ```
    pub const fn to_bytes(self) -> [u8; BYTES] {
        self.0
    }

    /// The position that was packed.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let position = Position::start(Start::Classic, Rules::FREE_FOR_ALL);
    /// assert_eq!(position.pack().unpack()?.rules(), Rules::FREE_FOR_ALL);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are of a later version, or are not what any position packs to.
    pub fn unpack(&self) -> Result<Position, UnpackError> {
        if self.0[0] != Self::VERSION {
            return Err(UnpackError::Version(self.0[0]));
        }
        let (setup, rules) = (self.setup(), self.rules().ok_or(UnpackError::Damaged)?);
        let position = setup.build(rules).map_err(|_| UnpackError::Damaged)?;
        // `build` silently mends what does not fit, such as a castling right without its rook.
        let built = Setup::from(&position);
        match self.0.starts_with(&header(&built, rules))
            && same_pieces(&built.pieces, &setup.pieces)
        {
            true => Ok(position),
            false => Err(UnpackError::Damaged),
        }
    }

    fn rules(&self) -> Option<Rules> {
        let [_, flags, promotions, rank, ..] = self.0;
        let promotes = |kind: &PieceKind| promotions >> kind.index() & 1 != 0;
        let kinds: ArrayVec<_, 7> = PieceKind::ALL.into_iter().filter(promotes).collect();
        Rules::new(if flags & 1 << 2 != 0 { Mode::FreeForAll } else { Mode::Teams })
            .with_en_passant(flags & 1 << 3 != 0)
            .with_walking_kings(flags & 1 << 4 != 0)
            .with_promotion(rank % 16, &kinds)
            .ok()
    }

    fn setup(&self) -> Setup {
        let bytes = &self.0;
        let [_, flags, _, out, left, castling, ..] = *bytes;
        let number = |start: usize, length: usize| {
            bytes[start..][..length].iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
        };
        let slot = |color: Color| usize::from(bytes[SLOTS + color.index()]).checked_sub(1);
        let mut pieces = Mailbox::filled(PieceCode::EMPTY);
        for (&[low, middle, high], four) in bytes[BOARD..].as_chunks().0.iter().zip(fours()) {
            let word = u32::from_le_bytes([low, middle, high, 0]);
            for (place, &square) in four.iter().enumerate() {
                pieces.set(square, CODES[(word >> (6 * place)) as usize % 64]);
            }
        }
        Setup {
            pieces,
            turn: Color::Red.after(flags.into()),
            players: PlayerStatus {
                out: colors(out >> 4),
                resigned: colors(left),
                flagged: colors(left >> 4),
            },
            castling: [colors(castling), colors(castling >> 4)],
            en_passant: ByColor::from_fn(|color| Square::from_index(slot(color)?)),
            points: ByColor::from_fn(|color| number(POINTS + 4 * color.index(), 4)),
            clock: number(CLOCK, 2) as u16,
        }
    }
}

/// The bytes before the board.
fn header(setup: &Setup, rules: Rules) -> [u8; BOARD] {
    let mut bytes = [0; BOARD];
    bytes[..SLOTS].copy_from_slice(&[
        PackedPosition::VERSION,
        setup.turn.index() as u8
            | u8::from(rules.mode() == Mode::FreeForAll) << 2
            | u8::from(rules.en_passant()) << 3
            | u8::from(rules.walking_kings()) << 4,
        rules.promotions().map(|kind| 1 << kind.index()).sum(),
        rules.promotion_rank() | nibble(setup.players.out) << 4,
        nibble(setup.players.resigned) | nibble(setup.players.flagged) << 4,
        nibble(setup.castling[0]) | nibble(setup.castling[1]) << 4,
    ]);
    bytes[CLOCK..POINTS].copy_from_slice(&setup.clock.to_le_bytes());
    for color in Color::ALL {
        let (seat, skipped) = (color.index(), setup.en_passant[color]);
        bytes[SLOTS + seat] = skipped.map_or(0, |square| square.index() as u8 + 1);
        bytes[POINTS + 4 * seat..][..4].copy_from_slice(&setup.points[color].to_le_bytes());
    }
    bytes
}

fn nibble(colors: ColorSet) -> u8 {
    colors.iter().map(|color| 1 << color.index()).sum()
}

fn colors(nibble: u8) -> ColorSet {
    Color::ALL.into_iter().filter(|color| nibble >> color.index() & 1 != 0).collect()
}

/// The squares in groups of four, each of which takes three bytes.
fn fours() -> &'static [[Square; 4]] {
    Square::ALL.as_chunks().0
}

/// What each value of a square's six bits stands for. It is 0 if the square is empty, and otherwise
/// `1 + 7 * side + kind`. Sides 0 to 3 are the players, 4 to 7 their grey pieces, and 8 is grey with
/// no owner.
static CODES: [PieceCode; 64] = {
    let (mut codes, mut index) = ([PieceCode::EMPTY; 64], 0);
    while index < 63 {
        let (side, kind) = (index / 7, PieceKind::ALL[index % 7]);
        codes[index + 1] = PieceCode::from_piece(match side {
            0..4 => Piece::new(Color::ALL[side], kind),
            4..8 => Piece::grey(Some(Color::ALL[side - 4]), kind),
            _ => Piece::grey(None, kind),
        });
        index += 1;
    }
    codes
};

/// The inverse of [`CODES`].
static NUMBERS: [u8; 256] = {
    let (mut numbers, mut number) = ([0; 256], 0);
    while number < 64 {
        numbers[CODES[number].bits() as usize] = number as u8;
        number += 1;
    }
    numbers
};
