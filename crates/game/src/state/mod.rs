//! The rules of a whole game, applied to a position that keeps no list of its moves.

mod claim;
mod ending;
mod judge;

use crate::step::{Before, PositionUndo};
use crate::{Action, Outcome, Reason, Step, points};
use quadrille_geometry::cpu::{Baseline, Cpu};
use quadrille_geometry::{Color, ColorSet};
use quadrille_play::Draws;
use quadrille_position::{DepartureUndo, Mode, Move, Piece, PieceKind, Position};

/// The most plies that a repetition is looked for. That is further back than any repetition in a
/// game that keeps the fifty-move rule, and it bounds the cost of a move in a game that does not.
pub(crate) const REPETITION_WINDOW: u16 = 1024;

/// Where a game stands: its position, and what else the rules need to judge the next action.
///
/// This is the part of a [`Game`](crate::Game) that a search walks. It finds mates and stalemates,
/// puts players out and pays points, but it checks no move and keeps no history. The caller keeps
/// each [`Step`] to [`undo`](Self::undo) it, and decides whether a
/// [`claimable_draw`](Self::claimable_draw) ends the game.
///
/// ```
/// use quadrille_game::{Game, geometry::cpu::Baseline};
///
/// let mut state = Game::default().state().fork();
/// let step = state.do_move(Baseline, "h2h3".parse()?);
/// if let Some(reason) = state.claimable_draw() {
///     state.draw(reason);
/// }
/// state.undo(step);
/// assert_eq!(state.position(), Game::default().position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) position: Position,
    pub(crate) outcome: Option<Outcome>,
    /// The players who have a turn and are in check.
    checked: ColorSet,
    /// The players whose king was paid for when they left in check, and is now worth nothing.
    pub(crate) paid: ColorSet,
    /// The hashes of earlier positions, oldest first.
    pub(crate) hashes: Vec<u64>,
    /// How many of the last `hashes` belong to positions that could still recur.
    repeatable: u16,
    departures: Vec<DepartureUndo>,
    /// Unset in a state that is [only looked at](Self::after). Its lists then stay empty.
    keeps_history: bool,
    /// Whether each mated army turns grey before the next king is judged, as in version 0.1.0.
    pub(crate) mates_in_turn: bool,
}

impl State {
    /// Judges `position`, which may be mate already. `hashes` are those of the earlier positions
    /// that could recur.
    pub(crate) fn new(
        position: Position,
        hashes: Vec<u64>,
        paid: ColorSet,
        mates_in_turn: bool,
    ) -> Self {
        let (repeatable, checked, departures) = (hashes.len() as u16, ColorSet::ALL, Vec::new());
        let outcome = None;
        let mut state = Self {
            position,
            outcome,
            checked,
            paid,
            hashes,
            repeatable,
            departures,
            keeps_history: true,
            mates_in_turn,
        };
        state.judge_start();
        state
    }

    /// A copy that leaves out what only earlier steps need, so its cost does not grow with the
    /// game. Those steps cannot be undone in it.
    ///
    /// ```
    /// let game = quadrille_game::Game::default();
    /// assert_eq!(game.state().fork().position(), game.position());
    /// ```
    #[must_use]
    pub fn fork(&self) -> Self {
        let (position, hashes) = (self.position.clone(), self.repeatable_hashes().to_vec());
        Self { position, hashes, departures: Vec::new(), ..*self }
    }

    /// Shows `look` the step that the legal move `mv` would be, and the state after it, with no
    /// allocation. That state has no history: only its position and its outcome may be read.
    #[inline]
    pub(crate) fn after<R>(
        &self,
        mv: Move,
        draws: Draws,
        look: impl FnOnce(Step, &Self) -> R,
    ) -> R {
        let (hashes, departures) = (Vec::new(), Vec::new());
        let after = &mut Self {
            position: self.position.clone(),
            hashes,
            departures,
            keeps_history: false,
            ..*self
        };
        let step = after.do_action(Action::Move(mv));
        // This state's own hash would be the last of the repeatable ones.
        let earlier =
            &self.hashes[self.hashes.len() - usize::from(after.repeatable.saturating_sub(1))..];
        if draws == Draws::Automatic
            && let Some(reason) = after.draw_given(|| after.occurrences_among(earlier, 1))
        {
            after.draw(reason);
        }
        look(step, after)
    }

    /// The position, with the points so far.
    ///
    /// ```
    /// let game = quadrille_game::Game::default();
    /// assert_eq!(game.state().position().live().len(), 4);
    /// ```
    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The result, once the game is over.
    ///
    /// ```
    /// assert_eq!(quadrille_game::Game::default().state().outcome(), None);
    /// ```
    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether `player` is in check. The answer is kept from move to move, so asking is free.
    ///
    /// ```
    /// use quadrille_game::{Game, geometry::Color};
    ///
    /// assert!(!Game::default().state().is_checked(Color::Blue));
    /// ```
    #[inline(always)]
    pub fn is_checked(&self, player: Color) -> bool {
        self.checked.contains(player)
    }

    /// The hashes of the earlier positions that could still recur, oldest first.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.play("e1f3".parse()?)?;
    /// assert_eq!(game.state().repeatable_hashes(), [game.start().hash()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn repeatable_hashes(&self) -> &[u64] {
        &self.hashes[self.hashes.len() - usize::from(self.repeatable)..]
    }

    #[inline(always)]
    pub(crate) fn occurrences(&self) -> usize {
        self.occurrences_among(self.repeatable_hashes(), 0)
    }

    /// How often the position stands among the `earlier` hashes, plus one. The last `missing` plies,
    /// which are less than a round, are left out of them.
    #[inline(always)]
    fn occurrences_among(&self, mut earlier: &[u64], mut missing: usize) -> usize {
        // Equal positions have the same players, and so are whole rounds apart.
        let (round, mut count) = (self.position.movers().len().max(1 + missing), 1);
        while let Some(start) = earlier.len().checked_sub(round - core::mem::take(&mut missing)) {
            count += usize::from(earlier[start] == self.position.hash());
            earlier = &earlier[..start];
        }
        count
    }

    pub(crate) fn reserve(&mut self, steps: usize) {
        self.hashes.try_reserve(steps).ok();
        // Each player can resign and then be put out.
        self.departures.reserve(2 * Color::ALL.len());
    }

    /// Plays the legal move `mv`, scores it, and judges mates and stalemates. Any other move is safe
    /// but leaves a meaningless state.
    ///
    /// `cpu` is the instruction set to use: `Baseline`, or in a search that runs inside
    /// `Backend::enter`, that back end's `cpu()`.
    ///
    /// ```
    /// # use quadrille_game::{Game, geometry::{Color, cpu::Baseline}};
    /// let mut state = Game::default().state().fork();
    /// state.do_move(Baseline, "h2h3".parse()?);
    /// assert_eq!(state.position().turn(), Color::Blue);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn do_move(&mut self, cpu: impl Cpu, mv: Move) -> Step {
        let mut step = self.begin(Action::Move(mv));
        let (position, player) = (&self.position, step.player);
        step.checked = position.checks_given(mv);
        let takes = position.occupied().contains(mv.to());
        if position.by_kind(PieceKind::King).contains(mv.to()) {
            step.king_taken = position.piece_at(mv.to()).and_then(Piece::color);
        }
        if position.mode() == Mode::FreeForAll {
            let was_paid = step.king_taken.is_some_and(|victim| self.paid.contains(victim));
            let scored = points::for_captures(position, mv) - u32::from(was_paid) * points::KING
                + points::for_checks(position, step.checked);
            self.award(player.into(), scored);
        }

        step.before.undo = PositionUndo::Move(self.position.do_move(mv));
        // This takes no branch, since no CPU can predict a capture or a pawn's move.
        let irreversible =
            takes | ((self.position.clock() == 0) & self.position.live().contains(player));
        self.repeatable = REPETITION_WINDOW.min(self.repeatable + 1) * u16::from(!irreversible);
        // Only the older checks need a second look.
        self.checked = self.checked.without(player) - step.checked;
        if !self.checked.is_empty() {
            self.forget_lifted_checks();
        }
        self.checked |= step.checked;
        match step.king_taken {
            Some(victim) if self.position.is_over() => {
                self.finish_if_over(Reason::KingCapture, victim.into());
            }
            _ => (step.mated, step.stalemated) = self.judge(cpu, self.checked, Some(player)),
        }
        step
    }

    /// Hands the turn on without a move, as a search does to see a threat.
    ///
    /// ```
    /// # use quadrille_game::{Game, geometry::{Color, cpu::Baseline}};
    /// let mut state = Game::default().state().fork();
    /// state.pass(Baseline);
    /// assert_eq!(state.position().turn(), Color::Blue);
    /// ```
    #[inline(always)]
    pub fn pass(&mut self, cpu: impl Cpu) -> Step {
        let mut step = self.begin(Action::Pass);
        step.before.undo = PositionUndo::Pass(self.position.do_null_move());
        self.repeatable = 0;
        (step.mated, step.stalemated) = self.judge(cpu, self.checked, None);
        step
    }

    /// Takes any `action` for the player to move, such as a resignation, without checking that it
    /// is allowed.
    ///
    /// ```
    /// # use quadrille_game::{Action, Game, Reason};
    /// let mut state = Game::default().state().fork();
    /// state.do_action(Action::Flag);
    /// assert_eq!(state.outcome().unwrap().reason(), Reason::Timeout);
    /// ```
    pub fn do_action(&mut self, action: Action) -> Step {
        match action {
            Action::Move(mv) => return self.do_move(Baseline, mv),
            Action::Pass => return self.pass(Baseline),
            _ => {}
        }
        let mut step = self.begin(action);
        self.repeatable = 0;
        match action.departure() {
            Some(departure) => self.judge_leaving(&mut step, departure),
            None => self.draw(Reason::Agreement),
        }
        step
    }

    /// A step in which nothing has happened yet.
    #[inline(always)]
    pub(crate) fn begin(&mut self, action: Action) -> Step {
        if self.keeps_history {
            self.hashes.push(self.position.hash());
        }
        let before = Before {
            undo: PositionUndo::Nothing,
            points: self.position.points(),
            outcome: self.outcome,
            departures: self.departures.len() as u8,
            repeatable: self.repeatable,
            checked: self.checked,
            paid: self.paid,
        };
        let (player, nobody) = (self.position.turn(), ColorSet::EMPTY);
        let (checked, mated, stalemated) = (nobody, nobody, nobody);
        Step { player, action, checked, mated, stalemated, king_taken: None, before }
    }

    /// Takes back `step` and all that came of it, a [`draw`](Self::draw) after it included. It must
    /// be this state's latest step that has not been undone.
    ///
    /// ```
    /// # use quadrille_game::{Action, Game};
    /// let mut state = Game::default().state().fork();
    /// let step = state.do_action(Action::Resign);
    /// state.undo(step);
    /// assert_eq!(state.outcome(), None);
    /// ```
    #[inline(always)]
    pub fn undo(&mut self, step: Step) {
        let Before { undo, points, outcome, departures, repeatable, checked, paid } = step.before;
        while self.departures.len() > usize::from(departures)
            && let Some(departure) = self.departures.pop()
        {
            self.position.undo_departure(departure);
        }
        match undo {
            PositionUndo::Move(undo) => self.position.undo_move(undo),
            PositionUndo::Pass(undo) => self.position.undo_null_move(undo),
            PositionUndo::Nothing => {}
        }
        self.position.set_points(points);
        self.hashes.pop();
        (self.outcome, self.repeatable) = (outcome, repeatable);
        (self.checked, self.paid) = (checked, paid);
    }
}
