//! What every back end does.

use crate::BackendKind;
use bitboard256::cpu::Cpu;
use quadrille_geometry::internal::{Axis, Slide};
use quadrille_geometry::{Square, SquareSet, Wide};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A method of finding the attacks of rooks, bishops and queens. A value of the type proves that
/// this CPU can run the method. Other crates cannot implement this trait.
///
/// The methods that give a [`Wide`] set are always inlined, and are fast only inside
/// [`enter`](Self::enter). Those that give a [`SquareSet`] enter by themselves.
pub trait Backend: sealed::Sealed + Copy + core::fmt::Debug + Send + Sync + 'static {
    /// Which back end this is.
    const KIND: BackendKind;

    /// The instruction set that the back end runs on.
    type Cpu: Cpu;

    /// The proof that this CPU has the back end's instruction set.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// assert_eq!(Portable.cpu(), cpu::Baseline);
    /// ```
    fn cpu(self) -> Self::Cpu;

    /// What a slider on `square` attacks in both directions of `axis`.
    #[doc(hidden)]
    fn line_attacks(self, square: Square, axis: Axis, occupied: &SquareSet) -> Wide<Self::Cpu>;

    /// How many of `targets` a slider on `square` attacks along the lines of `slide`. `targets`
    /// must not hold `square`.
    #[doc(hidden)]
    #[inline(always)]
    fn count_attacks(
        self,
        square: Square,
        slide: Slide,
        occupied: &SquareSet,
        targets: &SquareSet,
    ) -> u32 {
        (self.slide_attacks(square, slide, occupied) & *targets).len() as u32
    }

    #[doc(hidden)]
    #[inline(always)]
    fn slide_attacks(self, square: Square, slide: Slide, occupied: &SquareSet) -> Wide<Self::Cpu> {
        match slide {
            Slide::Straight => self.straight_attacks(square, occupied),
            Slide::Diagonal => self.diagonal_attacks(square, occupied),
        }
    }

    /// Wraps `set` so that its operators stay in this back end's vector registers.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// let crossing = Portable.wide(SquareSet::file(7)) & SquareSet::rank(0);
    /// assert_eq!(crossing.get(), SquareSet::single(Square::H1));
    /// ```
    #[inline(always)]
    fn wide(self, set: SquareSet) -> Wide<Self::Cpu> {
        Wide::new(self.cpu(), set)
    }

    /// What a rook on `square` attacks, as a [`Wide`] set.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// let attacked = Portable.straight_attacks(Square::G7, &SquareSet::EMPTY);
    /// assert_eq!((attacked & SquareSet::rank(6)).len(), 13);
    /// ```
    #[inline(always)]
    fn straight_attacks(self, square: Square, occupied: &SquareSet) -> Wide<Self::Cpu> {
        self.line_attacks(square, Axis::File, occupied)
            | self.line_attacks(square, Axis::Rank, occupied)
    }

    /// What a bishop on `square` attacks, as a [`Wide`] set.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// assert!(Portable.diagonal_attacks(Square::G1, &SquareSet::EMPTY).intersects(Square::N8));
    /// ```
    #[inline(always)]
    fn diagonal_attacks(self, square: Square, occupied: &SquareSet) -> Wide<Self::Cpu> {
        self.line_attacks(square, Axis::Diagonal, occupied)
            | self.line_attacks(square, Axis::Antidiagonal, occupied)
    }

    /// Runs `work` in a function that is compiled for this back end's instructions.
    ///
    /// Only code that is inlined into `work` gets the faster instructions. So mark the closure and
    /// its helpers `#[inline(always)]`, and let a recursive function call `enter` again each time.
    /// Code that is not inlined still gives the right answer, slowly.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// let mobility = with_best_backend!(|backend| backend.enter(
    ///     #[inline(always)]
    ///     || backend.straight_attacks(Square::G7, &SquareSet::EMPTY).len(),
    /// ));
    /// assert_eq!(mobility, 26);
    /// ```
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.cpu().enter(work)
    }

    /// What a rook on `square` attacks, first blockers included.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// let attacked = Portable.rook_attacks(Square::D1, SquareSet::ALL);
    /// assert!(attacked.iter().eq([Square::E1, Square::D2]));
    /// ```
    #[inline(always)]
    fn rook_attacks(self, square: Square, occupied: SquareSet) -> SquareSet {
        let occupied = &occupied;
        self.enter(
            #[inline(always)]
            move || self.straight_attacks(square, occupied).get(),
        )
    }

    /// What a bishop on `square` attacks, first blockers included.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// let attacked = Portable.bishop_attacks(Square::F1, SquareSet::rank(1));
    /// assert!(attacked.iter().eq([Square::E2, Square::G2]));
    /// ```
    #[inline(always)]
    fn bishop_attacks(self, square: Square, occupied: SquareSet) -> SquareSet {
        let occupied = &occupied;
        self.enter(
            #[inline(always)]
            move || self.diagonal_attacks(square, occupied).get(),
        )
    }

    /// What a queen on `square` attacks, first blockers included.
    ///
    /// ```
    /// # use quadrille_attacks::{geometry::*, *};
    /// assert_eq!(Portable.queen_attacks(Square::G7, SquareSet::ALL), king_attacks(Square::G7));
    /// ```
    #[inline(always)]
    fn queen_attacks(self, square: Square, occupied: SquareSet) -> SquareSet {
        let occupied = &occupied;
        self.enter(
            #[inline(always)]
            move || {
                (self.straight_attacks(square, occupied) | self.diagonal_attacks(square, occupied))
                    .get()
            },
        )
    }
}
