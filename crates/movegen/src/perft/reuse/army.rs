//! The number of moves of the replier's army, and how a move changes it.

use crate::Replies;
use crate::generate::Context;
use crate::replies::{KingSafety, Shortcut};
use crate::sieve::{Sieve, kind_on};
use crate::sink::{Counter, PawnMoves, Sink};
use arrayvec::ArrayVec;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Slide, cold_path};
use quadrille_geometry::{Square, SquareSet, Wide, for_squares, pawn_attacks, pawn_pushes};
use quadrille_position::{Move, Rules};

/// Room for a real army with several promoted queens. A larger army is not corrected.
const MOST_SLIDERS: usize = 16;

/// The squares off the outermost ranks and files. Every diagonal ends on those, so a piece there
/// shortens none.
const INSIDE: SquareSet = SquareSet::ALL
    .difference(SquareSet::rank(0).union(SquareSet::rank(13)))
    .difference(SquareSet::file(0).union(SquareSet::file(13)));

/// A slider's moves along one kind of line. A queen has two of these.
struct Slider<C> {
    /// Where an enemy piece that comes or goes changes the number of moves.
    watched: Wide<C>,
    from: Square,
    slide: Slide,
    moves: u32,
}

/// The moves of all the replier's pieces but the king, if the mover passed.
pub(super) struct ArmyCount<B: Backend> {
    pub(super) moves: usize,
    /// Where a piece that comes or goes may change `moves`.
    watched: Wide<B::Cpu>,
    /// The part of `watched` where a change takes a whole count.
    uncorrectable: Wide<B::Cpu>,
    pinned: Wide<B::Cpu>,
    /// The pawns that neither promote nor are pinned, their moves, and where those may change.
    pawns: Wide<B::Cpu>,
    pawn_moves: usize,
    pawn_squares: Wide<B::Cpu>,
    sliders: ArrayVec<Slider<B::Cpu>, MOST_SLIDERS>,
    /// Where the moves of any of the `sliders` may change.
    slider_squares: Wide<B::Cpu>,
}

impl<B: Backend> ArmyCount<B> {
    #[inline(always)]
    pub(super) fn new(backend: B) -> Self {
        let none = backend.wide(SquareSet::EMPTY);
        Self {
            moves: 0,
            watched: none,
            uncorrectable: none,
            pinned: none,
            pawns: none,
            pawn_moves: 0,
            pawn_squares: none,
            sliders: ArrayVec::new(),
            slider_squares: none,
        }
    }

    /// Counts the army's moves. Gives `false` if the replier has an exception, and then no count
    /// can be reused.
    #[inline(never)]
    pub(super) fn count(&mut self, replies: &Replies<'_, B>) -> bool {
        replies.context.backend.enter(
            #[inline(always)]
            move || self.count_inline(replies),
        )
    }

    #[inline(always)]
    fn count_inline(&mut self, replies: &Replies<'_, B>) -> bool {
        let (context, checks) = (&replies.context, &replies.safety.checks);
        let (cpu, promoting) = (context.backend.cpu(), context.promoting_pawns());
        let mut recorder = Recorder {
            pawns: Counter::new(cpu),
            others: Counter::new(cpu),
            slides: 0,
            watched: self.watched,
            sliders: &mut self.sliders,
        };
        if !replies.special.origins.is_empty() || !context.army_moves(checks, &mut recorder) {
            return false;
        }
        self.pawn_moves = recorder.pawns.total();
        self.moves = self.pawn_moves + recorder.others.total() + recorder.slides as usize;
        self.pinned = checks.pinned;
        self.pawns = context.ours - checks.pinned - promoting;
        self.pawn_squares = context.pawn_squares(self.pawns);
        self.uncorrectable = context.friends;
        let unusual = promoting | checks.pinned;
        for_squares!(from in unusual => {
            cold_path();
            // A pinned piece keeps to its pin, unless a line to a king opens.
            let reach = kind_on(context.position, from).empty_board_attacks(context.us, from);
            if context.waiting_kings().intersects(reach) {
                return false;
            }
            if promoting.intersects(from) {
                self.uncorrectable |= pawn_attacks(context.us, from) | pawn_pushes(context.us, from);
            }
        });
        self.slider_squares = recorder.watched;
        self.watched = self.slider_squares | self.pawn_squares | self.uncorrectable;
        if checks.in_check {
            self.uncorrectable = context.backend.wide(SquareSet::ALL);
        }
        !self.sliders.is_full()
    }

    /// The moves that may change the replies in any way.
    #[inline(always)]
    pub(super) fn touching(&self, replies: &Replies<'_, B>) -> Sieve<B::Cpu> {
        let mut sieve = replies.critical;
        sieve.origins |= self.watched;
        sieve.add_destinations(self.watched);
        sieve
    }
}

impl<B: Backend> Shortcut<B> for ArmyCount<B> {
    /// Counts again only the pawns or the sliders that `mv` touches.
    #[inline(always)]
    fn army_moves(
        &self,
        view: &Context<'_, B>,
        KingSafety { checks, .. }: &KingSafety<B::Cpu>,
        mv: Move,
    ) -> Option<usize> {
        let changed = view.backend.wide(mv.from().into()) | mv.to();
        // A pinned piece's moves change with the length of its pin.
        let pins_changed = checks.pinned ^ self.pinned | checks.pin_paths & changed;
        if checks.in_check || !(self.uncorrectable & changed | pins_changed).is_empty() {
            return None;
        }
        let (mut moves, targets) = (self.moves, view.wanted());
        if self.pawn_squares.intersects(changed) {
            let mut counter = Counter::new(view.backend.cpu());
            view.pawn_moves(self.pawns, targets, &mut counter);
            moves = moves + counter.total() - self.pawn_moves;
        }
        if !self.slider_squares.intersects(changed) {
            return Some(moves);
        }
        let targets = &targets.get();
        for &Slider { watched, from, slide, moves: before } in &self.sliders {
            if watched.intersects(changed) {
                let after = view.backend.count_attacks(from, slide, view.occupied_ref, targets);
                moves = moves + after as usize - before as usize;
            }
        }
        Some(moves)
    }
}

/// A sink that counts, and keeps each slider's part of the count.
struct Recorder<'a, C> {
    pawns: Counter<C>,
    others: Counter<C>,
    slides: u32,
    watched: Wide<C>,
    sliders: &'a mut ArrayVec<Slider<C>, MOST_SLIDERS>,
}

impl<C: bitboard256::cpu::Cpu> Sink<C> for Recorder<'_, C> {
    #[inline(always)]
    fn slider<B: Backend<Cpu = C>>(
        &mut self,
        backend: B,
        from: Square,
        slide: Slide,
        occupied: &SquareSet,
        targets: &SquareSet,
    ) {
        let attacks = backend.slide_attacks(from, slide, occupied);
        let watched = if slide == Slide::Diagonal { attacks & INSIDE } else { attacks };
        let moves = (attacks & *targets).len() as u32;
        self.slides += moves;
        self.watched |= watched;
        // The caller notices a full list.
        self.sliders.try_push(Slider { watched, from, slide, moves }).ok();
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<C>) {
        self.others.piece(from, to);
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.others.single(from, to);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        self.others.promotions(from, to, rules);
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.pawns.pawns(moves);
    }

    #[inline(always)]
    fn pushes(&mut self, singles: PawnMoves<C>, doubles: PawnMoves<C>) {
        self.pawns.pushes(singles, doubles);
    }
}
