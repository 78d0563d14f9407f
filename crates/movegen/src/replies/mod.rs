//! Counting the replies to a move without making it.

mod critical;

use crate::generate::Context;
use crate::generator::fill_all;
use crate::sieve::{Sieve, kind_on};
use crate::sink::Counter;
use crate::{Generator, MoveList, Selection};
use core::fmt;
pub(crate) use critical::KingLines;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{SquareSet, Wide};
use quadrille_position::internal::{Checks, Threats};
use quadrille_position::{Move, Position};

/// Counts the next player's replies to each move of a position, without making the moves.
///
/// Most moves leave the checks and pins on the next player as they are, and also the squares that
/// are guarded around that player's king. So those sets are found once, here, and serve all such
/// moves. The replies themselves are generated and counted afresh for every move.
///
/// ```
/// use quadrille_movegen::attacks::with_best_backend;
/// use quadrille_movegen::position::Position;
/// use quadrille_movegen::Replies;
///
/// let position = Position::default();
/// let moves = ["e2e3".parse()?, "f2f3".parse()?];
/// let counts = with_best_backend!(|backend| {
///     let replies = Replies::new(backend, &position);
///     moves.map(|mv| replies.count_after(mv))
/// });
/// assert_eq!(counts, [20, 18]); // After f2f3, Red's queen pins a Blue pawn.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replies<'a, B: Backend> {
    /// The replier's view of the board before any move.
    pub(crate) context: Context<'a, B>,
    pub(crate) threats: Threats<'a, B::Cpu>,
    pub(crate) safety: KingSafety<B::Cpu>,
    /// The moves that a view cannot stand for.
    pub(crate) special: Sieve<B::Cpu>,
    /// The moves that may change `safety`, and the special moves.
    pub(crate) critical: Sieve<B::Cpu>,
    pub(crate) lines: KingLines<B::Cpu>,
}

/// What enemy attacks leave to a player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KingSafety<C> {
    pub(crate) checks: Checks<C>,
    /// Where the king may step or castle to.
    pub(crate) moves: Wide<C>,
}

impl<'a, B: Backend> Replies<'a, B> {
    /// Finds what the replies to all the moves of `position` have in common.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// assert_eq!(Replies::new(Portable, &position).count_after("h2h4".parse()?), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(never)]
    pub fn new(backend: B, position: &'a Position) -> Self {
        backend.enter(
            #[inline(always)]
            move || {
                let context = Context::new(backend, position, position.next_turn(), Selection::All);
                let threats = context.threats();
                let checks = threats.checks(context.king, context.ours);
                let everywhere = backend.wide(SquareSet::ALL);
                let moves = context.king_destinations(&threats, everywhere, checks.in_check);
                let safety = KingSafety { checks, moves };
                let special = critical::special_moves(&context);
                let lines = KingLines::new(&context, &threats, &safety);
                let mut critical = lines.sieve();
                critical.widen(&special);
                Self { context, threats, safety, special, critical, lines }
            },
        )
    }

    /// How many legal moves the position after the legal move `mv` has.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let position = Position::default();
    /// let replies = Replies::new(Portable, &position);
    /// let counts = position.legal_moves().into_iter().map(|mv| replies.count_after(mv));
    /// assert_eq!(counts.sum::<usize>(), 395);
    /// ```
    #[inline(never)]
    pub fn count_after(&self, mv: Move) -> usize {
        self.context.backend.enter(
            #[inline(always)]
            move || self.count_with(mv, &()),
        )
    }

    /// Calls `visit` with each legal move, and the number of replies to it.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut fewest = usize::MAX;
    /// Replies::new(Portable, &Position::default()).for_each(|_, count| fewest = fewest.min(count));
    /// assert_eq!(fewest, 18);
    /// ```
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Move, usize)) {
        let (backend, position) = (self.context.backend, self.context.position);
        backend.enter(
            #[inline(always)]
            move || {
                let mut moves = MoveList::new();
                fill_all(backend, position, &mut moves);
                let (context, safety, mut disturbing) = (self.context, self.safety, self.critical);
                disturbing.add_destinations(context.friends);
                for &mv in &moves {
                    let quick = if disturbing.holds(kind_on(position, mv.from()), mv) {
                        cold_path();
                        None
                    } else {
                        // Only the occupied squares change here, so the compiler can take the work
                        // on the other sets out of the loop.
                        count_on(&context.with_occupied(&context.occupied_after(mv)), &safety)
                    };
                    visit(mv, quick.unwrap_or_else(|| self.count_after(mv)));
                }
            },
        );
    }

    /// Counts the replies to `mv`, by `shortcut` where that knows the army's moves.
    #[inline(always)]
    pub(crate) fn count_with(&self, mv: Move, shortcut: &impl Shortcut<B>) -> usize {
        let Context { backend, position, .. } = self.context;
        let (occupied, kind) = (self.context.occupied_after(mv), kind_on(position, mv.from()));
        let (view, mut safety) = (self.context.after(mv, &occupied), self.safety);
        if self.critical.holds(kind, mv) {
            if self.special.holds(kind, mv) {
                return count_by_making(backend, position, mv);
            }
            let (threats, guarded) = self.threats.after(position.turn(), kind, mv);
            let on_lines = self.lines.may_change_checks(mv) || safety.checks.in_check;
            let checks =
                if on_lines { threats.checks(view.king, view.ours) } else { safety.checks };
            let stale = self.lines.stale(&safety, checks.in_check, position.turn(), kind, mv);
            let fresh = view.king_destinations(&threats, stale - guarded, checks.in_check);
            safety = KingSafety { checks, moves: (safety.moves - stale) | fresh };
        }
        if let Some(army) = shortcut.army_moves(&view, &safety, mv) {
            return army + safety.moves.len();
        }
        match count_on(&view, &safety) {
            Some(count) => count,
            None => count_by_making(backend, position, mv),
        }
    }
}

/// The number of moves on a view. `None` if there is an exception to settle.
#[inline(always)]
fn count_on<B: Backend>(view: &Context<'_, B>, safety: &KingSafety<B::Cpu>) -> Option<usize> {
    let mut counter = Counter::new(view.backend.cpu());
    counter.add(safety.moves);
    view.army_moves(&safety.checks, &mut counter).then_some(counter.total())
}

impl<B: Backend> fmt::Debug for Replies<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replies").field(self.context.position).finish()
    }
}

/// A way to the number of the army's moves on a view that is faster than generating them. The army
/// is all of a player's pieces but the king.
pub(crate) trait Shortcut<B: Backend> {
    fn army_moves(
        &self,
        view: &Context<'_, B>,
        safety: &KingSafety<B::Cpu>,
        mv: Move,
    ) -> Option<usize>;
}

/// No shortcut.
impl<B: Backend> Shortcut<B> for () {
    #[inline(always)]
    fn army_moves(&self, _: &Context<'_, B>, _: &KingSafety<B::Cpu>, _: Move) -> Option<usize> {
        None
    }
}

#[inline(never)]
pub(crate) fn count_by_making<B: Backend>(backend: B, position: &Position, mv: Move) -> usize {
    backend.enter(
        #[inline(always)]
        move || {
            let mut after = position.clone();
            after.do_move(mv);
            Generator::new(backend, &after).tally()
        },
    )
}
