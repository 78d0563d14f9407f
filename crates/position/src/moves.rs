//! Moves, their text and their packed form.

use crate::PieceKind;
use core::{fmt, num::NonZeroU32, str::FromStr};
use quadrille_geometry::{Direction, ParseSquareError, Square, direction_to};

/// An origin, a destination and perhaps a promotion. Castling is written as the king's move.
///
/// A move does not say which piece moves or what it takes, so it can be parsed without a position.
/// It takes 4 bytes, and so does an `Option<Move>`.
///
/// ```
/// use quadrille_position::{Move, PieceKind};
///
/// let promotion: Move = "g10-g11=Q".parse()?;
/// assert_eq!(promotion.promotion(), Some(PieceKind::Queen));
/// assert_eq!(promotion.to_string(), "g10g11q");
/// assert_eq!(Move::unpack(promotion.pack()), Some(promotion));
/// # Ok::<(), quadrille_position::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

/// Set in every move, so that `Option<Move>` is no larger than a move. The three bytes below it are
/// the destination, the origin and the code of the promotion.
const MARK: NonZeroU32 = NonZeroU32::new(1 << 24).unwrap();

const PLAIN_MOVES: usize = Square::COUNT * Square::COUNT;
/// Knight, bishop, rook, queen and 1-point queen.
const PROMOTION_KINDS: usize = 5;

impl Move {
    /// A move that does not promote.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Move::new(Square::H2, Square::H4).to_string(), "h2h4");
    /// ```
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Self {
        Self(MARK).plus(to.bit() as u32 | (from.bit() as u32) << 8)
    }

    /// The sum is always far from overflow, so the compiler makes this a plain addition.
    #[inline(always)]
    const fn plus(self, bits: u32) -> Self {
        Self(self.0.saturating_add(bits))
    }

    /// A move that promotes to `kind`. `None` if the squares are not neighbours, or if `kind` is a
    /// pawn or a king.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mv = Move::promoting(Square::G10, Square::G11, PieceKind::Queen);
    /// assert_eq!(mv.unwrap().to_string(), "g10g11q");
    /// assert_eq!(Move::promoting(Square::G10, Square::G11, PieceKind::King), None);
    /// ```
    #[inline]
    pub const fn promoting(from: Square, to: Square, kind: PieceKind) -> Option<Self> {
        if from.distance(to) == 1 && kind.is_promotion() {
            Some(Self::new(from, to).plus((kind.code() as u32) << 16))
        } else {
            None
        }
    }

    /// This move with its destination `bits` higher, and also its origin if `both` is set. An
    /// origin may start below bit 0 and wrap back into range.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn shifted(self, bits: u32, both: bool) -> Self {
        self.plus(bits * if both { 0x101 } else { 1 })
    }

    /// The move from `step` bits below bit 0 to bit 0, which [`shifted`](Self::shifted) turns into
    /// the moves of pawns.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn to_bit_zero(step: i8) -> Self {
        const LOWEST: Move = Move(NonZeroU32::new(MARK.get() - (127 << 8)).unwrap());
        LOWEST.plus(((127 - step as i32) as u8 as u32) << 8)
    }

    /// This move between other squares, keeping its promotion. The new squares must be as far apart
    /// as the old.
    #[inline]
    pub(crate) const fn with_squares(self, from: Square, to: Square) -> Self {
        Self::new(from, to).plus(self.promotion_code() << 16)
    }

    /// Where the piece starts.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("h2h4".parse::<Move>()?.from(), Square::H2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bit((self.0.get() >> 8) as u8)
    }

    /// Where the piece lands.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("h2h4".parse::<Move>()?.to(), Square::H4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_bit(self.0.get() as u8)
    }

    /// What the pawn becomes, or `None` if the move does not promote.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("g10g11n".parse::<Move>()?.promotion(), Some(PieceKind::Knight));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.promotion_code() {
            0 => None,
            code => PieceKind::from_code(code as u8),
        }
    }

    /// The code of the kind that the pawn becomes, or 0.
    #[inline(always)]
    pub(crate) const fn promotion_code(self) -> u32 {
        self.0.get() >> 16 & 0xff
    }

    /// The move in 16 bits, for hash tables and files. The numbers never change between releases.
    ///
    /// No legal move packs to 0, so 0 can stand for "no move".
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mv = Move::new(Square::H2, Square::H4);
    /// assert_eq!(usize::from(mv.pack()), 160 * Square::H2.index() + Square::H4.index());
    /// ```
    #[inline]
    pub const fn pack(self) -> u16 {
        let (from, to) = (self.from(), self.to());
        (match (self.promotion(), direction_to(from, to)) {
            (Some(kind), Some(direction)) => {
                let step = from.index() * 8 + direction as usize;
                PLAIN_MOVES + step * PROMOTION_KINDS + kind.index() - 1
            }
            _ => from.index() * Square::COUNT + to.index(),
        }) as u16
    }

    /// The move that [packs](Self::pack) to `packed`, if there is one.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mv = Move::new(Square::H2, Square::H4);
    /// assert_eq!(Move::unpack(mv.pack()), Some(mv));
    /// assert_eq!(Move::unpack(u16::MAX), None);
    /// ```
    #[inline]
    pub fn unpack(packed: u16) -> Option<Self> {
        let packed = usize::from(packed);
        let Some(promotion) = packed.checked_sub(PLAIN_MOVES) else {
            let from = Square::from_index(packed / Square::COUNT)?;
            return Some(Self::new(from, Square::from_index(packed % Square::COUNT)?));
        };
        let (step, kind) = (promotion / PROMOTION_KINDS, promotion % PROMOTION_KINDS + 1);
        let from = Square::from_index(step / 8)?;
        Self::promoting(from, from.step(Direction::ALL[step % 8])?, PieceKind::ALL[kind])
    }
}

/// Moves are ordered by origin, then by destination, then by promotion.
impl Ord for Move {
    #[inline]
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        let key = |mv: &Self| (mv.from(), mv.to(), mv.promotion());
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Move {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Coordinates as engines write them: `h2h3`, `j5j4q`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<7>::new();
        text.push_str(self.from().name());
        text.push_str(self.to().name());
        if let Some(kind) = self.promotion() {
            text.push(kind.letter().to_ascii_lowercase());
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The first square is wrong.
    Origin(ParseSquareError),
    /// The second square is wrong.
    Destination(ParseSquareError),
    /// The text after the squares is not a promotion that a pawn could make.
    Promotion,
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Origin(cause) => write!(f, "bad first square: {cause}"),
            Self::Destination(cause) => write!(f, "bad second square: {cause}"),
            Self::Promotion => f.write_str("only a promotion may follow the squares: Q, R, B, N or D, after a move of one step"),
        }
    }
}

impl core::error::Error for ParseMoveError {}

/// Reads `h2h3`, `h2-h3`, `d3xc4`, `g10g11q` and `g10-g11=Q`.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let (from, rest) = split_square(text).map_err(ParseMoveError::Origin)?;
        let rest = rest.strip_prefix(['-', 'x']).unwrap_or(rest);
        let (to, rest) = split_square(rest).map_err(ParseMoveError::Destination)?;
        match *rest.as_bytes() {
            [] => Ok(Self::new(from, to)),
            [letter] | [b'=', letter] => PieceKind::from_letter(letter.to_ascii_uppercase().into())
                .and_then(|kind| Self::promoting(from, to, kind))
                .ok_or(ParseMoveError::Promotion),
            _ => Err(ParseMoveError::Promotion),
        }
    }
}

fn split_square(text: &str) -> Result<(Square, &str), ParseSquareError> {
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (name, rest) = text.split_at_checked(1 + digits).ok_or(ParseSquareError::Malformed)?;
    Ok((name.parse()?, rest))
}
