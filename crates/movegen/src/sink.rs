//! What becomes of generated moves. One generator serves every use by writing to a sink.

use crate::MoveGroup;
use bitboard256::cpu::{Cpu, internal::Tally};
use core::ops::ControlFlow;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::Slide;
use quadrille_geometry::{Square, SquareSet, Wide, for_squares};
use quadrille_position::Rules;

/// Where a set of pawns may go. Each destination has one origin, a fixed step behind it.
#[derive(Clone, Copy)]
pub(crate) struct PawnMoves<C> {
    pub(crate) to: Wide<C>,
    /// What a pawn's move adds to its square's bit number.
    pub(crate) step: i8,
}

impl<C> PawnMoves<C> {
    #[inline(always)]
    pub(crate) fn origin(&self, to: Square) -> Square {
        Square::from_bit(to.bit().wrapping_sub(self.step as u8))
    }
}

/// Receives the generator's legal moves as sets of destinations. A set may be empty.
pub(crate) trait Sink<C: Cpu> {
    /// Whether the sink only asks if a move exists.
    const WANTS_ONLY_ONE: bool = false;

    /// Whether the sink is used for random games. There checks, promotions and exposed kings are
    /// common, so the generator takes paths with fewer branches.
    const SERVES_RANDOM_GAMES: bool = false;

    /// Those of `pieces` whose moves the sink wants. It may get the moves of others too.
    #[inline(always)]
    fn narrow(&self, pieces: Wide<C>) -> Wide<C> {
        pieces
    }

    fn piece(&mut self, from: Square, to: Wide<C>);

    /// The moves to `targets` of a slider along the lines of `slide`.
    #[inline(always)]
    fn slider<B: Backend<Cpu = C>>(
        &mut self,
        backend: B,
        from: Square,
        slide: Slide,
        occupied: &SquareSet,
        targets: &SquareSet,
    ) {
        self.piece(from, backend.slide_attacks(from, slide, occupied) & *targets);
    }

    /// The running count, if the sink only counts moves.
    #[inline(always)]
    fn tally(&mut self) -> Option<&mut Tally> {
        None
    }

    /// One move, to a square that is already known.
    fn single(&mut self, from: Square, to: Square);

    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules);

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        for_squares!(to in moves.to => {
            self.single(moves.origin(to), to);
        });
    }

    /// Single and double pushes, which share no destination.
    #[inline(always)]
    fn pushes(&mut self, singles: PawnMoves<C>, doubles: PawnMoves<C>) {
        self.pawns(singles);
        self.pawns(doubles);
    }

    /// Lends the sink to a function that is not inlined.
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        work(self);
    }

    /// Whether the generator may stop early.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }
}

/// Counts moves without writing them down.
pub(crate) struct Counter<C> {
    cpu: C,
    sets: Tally,
    others: u64,
}

impl<C: Cpu> Counter<C> {
    #[inline(always)]
    pub(crate) fn new(cpu: C) -> Self {
        Self { cpu, sets: Tally::default(), others: 0 }
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> usize {
        (self.cpu.total(self.sets) + self.others) as usize
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, set: Wide<C>) {
        self.sets = self.cpu.tally(self.sets, *set.get().bits());
    }
}

impl<C: Cpu> Sink<C> for Counter<C> {
    #[inline(always)]
    fn tally(&mut self) -> Option<&mut Tally> {
        Some(&mut self.sets)
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, to: Wide<C>) {
        self.add(to);
    }

    #[inline(always)]
    fn slider<B: Backend<Cpu = C>>(
        &mut self,
        backend: B,
        from: Square,
        slide: Slide,
        occupied: &SquareSet,
        targets: &SquareSet,
    ) {
        self.others += u64::from(backend.count_attacks(from, slide, occupied, targets));
    }

    #[inline(always)]
    fn single(&mut self, _: Square, _: Square) {
        self.others += 1;
    }

    #[inline(always)]
    fn promotions(&mut self, _: Square, to: Wide<C>, rules: Rules) {
        self.others += to.get().len() as u64 * u64::from(rules.promotion_count());
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.add(moves.to);
    }

    #[inline(always)]
    fn pushes(&mut self, singles: PawnMoves<C>, doubles: PawnMoves<C>) {
        self.add(singles.to | doubles.to);
    }

    /// Lends a second counter, so that this counter can stay in registers.
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        let mut second = Self::new(self.cpu);
        work(&mut second);
        self.others += second.total() as u64;
    }
}

/// Gathers the destinations of one piece.
pub(crate) struct Destinations<C>(pub(crate) Wide<C>);

impl<C: Cpu> Sink<C> for Destinations<C> {
    #[inline(always)]
    fn piece(&mut self, _: Square, to: Wide<C>) {
        self.0 |= to;
    }

    #[inline(always)]
    fn single(&mut self, _: Square, to: Square) {
        self.0 |= to;
    }

    #[inline(always)]
    fn promotions(&mut self, _: Square, to: Wide<C>, _: Rules) {
        self.0 |= to;
    }
}

/// Finds out whether there is any move.
pub(crate) struct Finder(pub(crate) bool);

impl<C: Cpu> Sink<C> for Finder {
    const WANTS_ONLY_ONE: bool = true;

    #[inline(always)]
    fn piece(&mut self, _: Square, to: Wide<C>) {
        self.0 |= !to.is_empty();
    }

    #[inline(always)]
    fn single(&mut self, _: Square, _: Square) {
        self.0 = true;
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, _: Rules) {
        self.piece(from, to);
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.0 |= !moves.to.is_empty();
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.0
    }
}

/// Hands each group to a caller's function, until that breaks.
pub(crate) struct Visitor<F, T> {
    pub(crate) visit: F,
    pub(crate) flow: ControlFlow<T>,
}

impl<F: FnMut(MoveGroup) -> ControlFlow<T>, T> Visitor<F, T> {
    #[inline(always)]
    fn offer(&mut self, from: Square, to: SquareSet, promoting: Option<Rules>) {
        if self.flow.is_continue() {
            self.flow = (self.visit)(MoveGroup { from, to, promoting });
        }
    }
}

impl<C: Cpu, F: FnMut(MoveGroup) -> ControlFlow<T>, T> Sink<C> for Visitor<F, T> {
    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<C>) {
        if !to.is_empty() {
            self.offer(from, to.get(), None);
        }
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.offer(from, to.into(), None);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        if !to.is_empty() {
            self.offer(from, to.get(), Some(rules));
        }
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.flow.is_break()
    }
}
