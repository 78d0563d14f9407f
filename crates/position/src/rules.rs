//! The mode and the rule settings.

use crate::PieceKind;
use core::fmt;
use quadrille_geometry::{Color, ColorSet, Square};

/// Who plays against whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Red and Yellow against Blue and Green.
    Teams,
    /// Everyone against everyone, for points.
    FreeForAll,
}

impl Mode {
    /// The players on `color`'s side, `color` included.
    #[inline(always)]
    pub const fn allies(self, color: Color) -> ColorSet {
        ColorSet::EMPTY.with(color).with(self.partner_or_self(color))
    }

    #[inline(always)]
    pub(crate) const fn partner_or_self(self, color: Color) -> Color {
        color.after(if matches!(self, Self::Teams) { 2 } else { 0 })
    }
}

/// `teams` or `ffa`.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Teams => "teams",
            Self::FreeForAll => "ffa",
        })
    }
}

/// A mode with its settings.
///
/// ```
/// use quadrille_position::{PieceKind::*, Rules};
///
/// let rules = Rules::FREE_FOR_ALL.with_promotion(11, &[Queen, Rook, Bishop, Knight])?;
/// assert!(rules.promotes_to(Knight) && !rules.promotes_to(OnePointQueen));
/// # Ok::<(), quadrille_position::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    mode: Mode,
    en_passant: bool,
    walking_kings: bool,
    promotion_rank: u8,
    /// One bit for each kind's index.
    promotions: u8,
}

impl Rules {
    /// Today's Teams: en passant, and promotion on the 11th rank to queen, rook, bishop or knight.
    pub const TEAMS: Self = Self {
        mode: Mode::Teams,
        en_passant: true,
        walking_kings: false,
        promotion_rank: 11,
        promotions: 0b0001_1110,
    };

    /// Today's free-for-all: en passant, walking kings, and a 1-point queen on the 8th rank.
    pub const FREE_FOR_ALL: Self = Self {
        mode: Mode::FreeForAll,
        en_passant: true,
        walking_kings: true,
        promotion_rank: 8,
        promotions: 1 << PieceKind::OnePointQueen.index(),
    };

    /// Today's rules for `mode`.
    pub const fn new(mode: Mode) -> Self {
        match mode {
            Mode::Teams => Self::TEAMS,
            Mode::FreeForAll => Self::FREE_FOR_ALL,
        }
    }

    /// These rules with en passant on or off.
    #[must_use]
    pub const fn with_en_passant(self, en_passant: bool) -> Self {
        Self { en_passant, ..self }
    }

    /// These rules with or without `DeadKingWalking`, by which a resigned king keeps its turn.
    /// It has no effect in Teams, where a resignation ends the game.
    #[must_use]
    pub const fn with_walking_kings(self, walking_kings: bool) -> Self {
        Self { walking_kings, ..self }
    }

    /// These rules with promotion on each player's own `rank`, from 5 to 14, to any of `kinds`.
    ///
    /// # Errors
    ///
    /// If the rank is outside that range, or `kinds` is empty or holds a pawn or a king.
    pub fn with_promotion(self, rank: u8, kinds: &[PieceKind]) -> Result<Self, RulesError> {
        // On an earlier rank a double push could promote.
        if !(5..=14).contains(&rank) {
            return Err(RulesError::PromotionRank(rank));
        }
        if kinds.is_empty() || !kinds.iter().all(|kind| kind.is_promotion()) {
            return Err(RulesError::PromotionKinds);
        }
        let promotions = kinds.iter().fold(0, |bits, kind| bits | 1 << kind.index());
        Ok(Self { promotion_rank: rank, promotions, ..self })
    }

    /// Who plays against whom.
    #[inline(always)]
    pub const fn mode(self) -> Mode {
        self.mode
    }

    /// Whether pawns may take en passant.
    #[inline(always)]
    pub const fn en_passant(self) -> bool {
        self.en_passant
    }

    /// Whether a resigned king keeps its turn.
    #[inline(always)]
    pub const fn walking_kings(self) -> bool {
        self.walking_kings
    }

    /// The rank on which pawns promote, counted from 1 at their player's back row.
    #[inline(always)]
    pub const fn promotion_rank(self) -> u8 {
        self.promotion_rank
    }

    /// Whether a pawn of `color` that arrives on `square` promotes.
    #[inline(always)]
    pub const fn promotes_on(self, color: Color, square: Square) -> bool {
        square.row(color) + 1 == self.promotion_rank
    }

    /// Whether a pawn may become `kind`.
    #[inline(always)]
    pub const fn promotes_to(self, kind: PieceKind) -> bool {
        self.promotions >> kind.index() & 1 != 0
    }

    /// What a pawn may become, strongest first.
    #[inline]
    pub fn promotions(self) -> impl Iterator<Item = PieceKind> + Clone {
        use PieceKind::*;
        let kinds = [Queen, OnePointQueen, Rook, Bishop, Knight];
        kinds.into_iter().filter(move |&kind| self.promotes_to(kind))
    }

    /// How many kinds a pawn may become.
    #[inline(always)]
    pub const fn promotion_count(self) -> u32 {
        self.promotions.count_ones()
    }
}

/// A rule setting that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// The promotion rank is not from 5 to 14.
    PromotionRank(u8),
    /// The list of promotions is empty, or holds a pawn or a king.
    PromotionKinds,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PromotionRank(rank) => write!(f, "the promotion rank is {rank}, not 5 to 14"),
            Self::PromotionKinds => f.write_str("pawns must promote to some of Q, R, B, N and D"),
        }
    }
}

impl core::error::Error for RulesError {}
