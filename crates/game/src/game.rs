//! A game and its history.

use crate::geometry::{ByColor, Color, ColorSet};
use crate::movegen::{MoveGen, MoveList};
use crate::position::{Departure, DepartureUndo, Mode, Move, PieceKind, Position};
use crate::step::Before;
use crate::{Action, Illegal, Outcome, Reason, Step, points};

/// Further back than any repetition in a game that keeps the fifty-move rule, and a bound on the
/// cost of a move in one that does not.
const REPETITION_WINDOW: u16 = 1024;

/// A position with its history, judged after every action.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    pub(crate) position: Position,
    pub(crate) outcome: Option<Outcome>,
    steps: Vec<Step>,
    /// The hash before each step.
    hashes: Vec<u64>,
    /// How many of the last hashes could still recur.
    repeatable: u16,
    /// No other player is in check, so only these can be mated.
    pub(crate) maybe_checked: ColorSet,
    pub(crate) departures: Vec<DepartureUndo>,
    /// The points from before a draw's were added.
    pub(crate) undrawn_points: ByColor<u32>,
}

impl Game {
    /// A game from `start`, which is judged at once: it may be mate or a draw already.
    pub fn new(start: Position) -> Self {
        let mut game = Self {
            position: start.clone(),
            undrawn_points: start.points(),
            start,
            outcome: None,
            steps: Vec::new(),
            hashes: Vec::new(),
            repeatable: 0,
            maybe_checked: ColorSet::ALL,
            departures: Vec::new(),
        };
        game.judge_start();
        game
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position, with the points so far.
    ///
    /// In Teams it shows no mate, resignation or draw; [`outcome`](Self::outcome) does.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What has happened, first to last.
    #[inline]
    pub fn history(&self) -> &[Step] {
        &self.steps
    }

    /// The result, once the game is over.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each player's place so far, from 1: one more than the number of players who are ahead.
    ///
    /// In free-for-all that goes by points. In Teams the losers are third and all others first.
    pub fn ranking(&self) -> ByColor<u8> {
        let winners = self.outcome.map_or(ColorSet::EMPTY, Outcome::winners);
        let score = |color| match self.position.mode() {
            Mode::Teams => u32::from(winners.contains(color)),
            Mode::FreeForAll => self.position.points()[color],
        };
        let ahead_of =
            |color| Color::ALL.into_iter().filter(|&other| score(other) > score(color)).count();
        ByColor::from_fn(|color| 1 + ahead_of(color) as u8)
    }

    /// The last move that `color` made.
    pub fn last_move(&self, color: Color) -> Option<Move> {
        self.steps.iter().rev().find_map(|step| match step.action {
            Action::Move(mv) if step.player == color => Some(mv),
            _ => None,
        })
    }

    /// The legal moves; none once the game is over.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        if self.outcome.is_some() { MoveList::new() } else { self.position.legal_moves() }
    }

    /// How often the current position has occurred, this time included.
    #[inline]
    pub fn occurrences(&self) -> usize {
        1 + self.repeatable_hashes().iter().filter(|&&hash| hash == self.position.hash()).count()
    }

    /// The hashes of the earlier positions that could still recur, oldest first.
    #[inline]
    pub fn repeatable_hashes(&self) -> &[u64] {
        &self.hashes[self.hashes.len() - usize::from(self.repeatable)..]
    }

    /// Makes room for `steps` more actions, which then do not allocate.
    pub fn reserve(&mut self, steps: usize) {
        self.steps.reserve(steps);
        self.hashes.reserve(steps);
        // Each player can resign and then be put out.
        self.departures.reserve(2 * Color::ALL.len());
    }

    /// Takes `action` for the player to move. A refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<Step, Illegal> {
        if let Some(outcome) = self.outcome {
            return Err(Illegal::GameOver(outcome.reason));
        }
        let player = self.position.turn();
        match action {
            Action::Move(mv) if self.position.is_legal(mv) => Ok(self.do_move(mv)),
            Action::Move(mv) => Err(Illegal::explain(&self.position, mv)),
            _ if !self.position.live().contains(player) => Err(Illegal::AlreadyLeft(player)),
            _ => Ok(self.do_without_moving(action)),
        }
    }

    /// Plays `mv`, or says why it is illegal.
    pub fn play(&mut self, mv: Move) -> Result<Step, Illegal> {
        self.act(Action::Move(mv))
    }

    /// The player to move resigns.
    pub fn resign(&mut self) -> Result<Step, Illegal> {
        self.act(Action::Resign)
    }

    /// The player to move loses on time.
    pub fn flag(&mut self) -> Result<Step, Illegal> {
        self.act(Action::Flag)
    }

    /// Plays one of the [`legal_moves`](Self::legal_moves) without checking it, for a search.
    /// Any other move is memory-safe but leaves a meaningless game.
    pub fn do_move(&mut self, mv: Move) -> Step {
        let mut step = self.begin(Action::Move(mv));
        let position = &self.position;
        step.checked = position.checks_given(mv);
        let taken = position.piece_at(mv.to());
        step.king_taken =
            taken.filter(|piece| piece.kind() == PieceKind::King).and_then(|king| king.color());
        self.award(step.player.into(), points::for_move(position, mv, step.checked));

        step.before.undo = Some(self.position.do_move(mv));
        let lasting = taken.is_some()
            || self.position.clock() == 0 && self.position.live().contains(step.player);
        self.repeatable = if lasting { 0 } else { REPETITION_WINDOW.min(self.repeatable + 1) };
        self.maybe_checked = (self.maybe_checked | step.checked).without(step.player);
        self.judge_move(&mut step);
        self.steps.push(step);
        step
    }

    fn do_without_moving(&mut self, action: Action) -> Step {
        let mut step = self.begin(action);
        self.repeatable = 0;
        match action {
            Action::Resign => {
                self.judge_leaving(&mut step, Departure::Resigned, Reason::Resignation);
            }
            Action::Flag => self.judge_leaving(&mut step, Departure::Flagged, Reason::Timeout),
            _ => self.draw(Reason::Agreement),
        }
        self.steps.push(step);
        step
    }

    fn begin(&mut self, action: Action) -> Step {
        self.hashes.push(self.position.hash());
        let before = Before {
            undo: None,
            points: self.position.points(),
            outcome: self.outcome,
            departures: self.departures.len() as u8,
            repeatable: self.repeatable,
            maybe_checked: self.maybe_checked,
        };
        let (player, nobody) = (self.position.turn(), ColorSet::EMPTY);
        Step {
            player,
            action,
            checked: nobody,
            mated: nobody,
            stalemated: nobody,
            king_taken: None,
            before,
        }
    }

    /// Takes back the last action and all that came of it. `None` at the start.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.steps.pop()?;
        self.hashes.pop();
        let Before { undo, points, outcome, departures, repeatable, maybe_checked } = step.before;
        for departure in self.departures.drain(usize::from(departures)..).rev() {
            self.position.undo_departure(departure);
        }
        if let Some(undo) = undo {
            self.position.undo_move(undo);
        }
        self.position.set_points(points);
        (self.outcome, self.repeatable, self.maybe_checked) = (outcome, repeatable, maybe_checked);
        Some(step)
    }

    /// Lifts a draw by repetition, fifty moves or too little material, and takes back its points.
    /// Tells whether there was one. The next action is judged afresh.
    ///
    /// These limits have changed over the years, so old records go on past them.
    pub fn play_on(&mut self) -> bool {
        let lifted = self.outcome.take_if(|outcome| outcome.reason.is_limit()).is_some();
        if lifted {
            self.position.set_points(self.undrawn_points);
        }
        lifted
    }
}

/// The Modern start, in Teams.
impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
