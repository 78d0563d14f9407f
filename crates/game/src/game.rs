//! A game and its history.

use crate::{Action, Illegal, State, Step};
use quadrille_geometry::{ByColor, Color, ColorSet, Wide, cpu::Cpu, with_best_cpu};
use quadrille_movegen::{MoveGen, MoveList};
use quadrille_play::Draws;
use quadrille_position::{Move, Position};

/// A position with its history. After every action it is judged for mates, stalemates and draws.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    pub(crate) state: State,
    steps: Vec<Step>,
    pub(crate) draws: Draws,
    /// Whether draws have ever been [`Draws::Claimed`], so that an undo may come back to one.
    pub(crate) may_have_passed_draws: bool,
    /// The points from before the automatic draw, while one stands.
    pub(crate) points_before_draw: Option<ByColor<u32>>,
}

impl Game {
    /// A game from `start`, which is judged at once: it may be mate or a draw already.
    ///
    /// ```
    /// use quadrille_game::{Game, position::{Position, Rules, Start}};
    ///
    /// let game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    /// assert_eq!(game.legal_moves().len(), 20);
    /// ```
    pub fn new(start: Position) -> Self {
        Self::resumed(start, Vec::new(), ColorSet::EMPTY, false)
    }

    /// A game in which the mates of one move are judged one after another, so that the first army
    /// to turn grey may free a later king. Only records written by version 0.1.0 need this rule.
    #[cfg(feature = "old-records")]
    pub fn with_mates_in_turn(start: Position) -> Self {
        Self::resumed(start, Vec::new(), ColorSet::EMPTY, true)
    }

    /// A game that starts in the middle of another. The arguments are those of [`State::new`].
    pub(crate) fn resumed(
        start: Position,
        earlier_hashes: Vec<u64>,
        paid: ColorSet,
        mates_in_turn: bool,
    ) -> Self {
        let mut game = Self {
            state: State::new(start.clone(), earlier_hashes, paid, mates_in_turn),
            start,
            steps: Vec::new(),
            draws: Draws::Automatic,
            may_have_passed_draws: false,
            points_before_draw: None,
        };
        game.judge_draws();
        game
    }

    /// This game as it was before its first action, with the same setting for [`Draws`].
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.play("h2h3".parse()?)?;
    /// assert_eq!(game.restarted().position(), game.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn restarted(&self) -> Self {
        let State { ref hashes, paid, mates_in_turn, .. } = self.state;
        let earlier_hashes = hashes[..hashes.len() - self.steps.len()].to_vec();
        let paid = self.steps.first().map_or(paid, |first| first.before.paid);
        Self::resumed(self.start.clone(), earlier_hashes, paid, mates_in_turn)
            .with_draws(self.draws)
    }

    /// A game that starts where this one stands, for a search or a playout. It knows which positions
    /// could recur, but copies no history, so its cost does not grow with the game.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// for mv in ["e1f3", "a5c6", "e14f12", "n5l6", "f3e1", "c6a5", "f12e14", "l6n5"] {
    ///     game.play(mv.parse()?)?;
    /// }
    /// let fork = game.fork();
    /// assert_eq!((fork.history().len(), fork.occurrences()), (0, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn fork(&self) -> Self {
        let mut start = self.position().clone();
        // A restart judges the start again, and must not pay for its draw twice.
        if let Some(points) = self.points_before_draw {
            start.set_points(points);
        }
        Self { start, state: self.state.fork(), steps: Vec::new(), ..*self }
    }

    /// The position that the game began from.
    ///
    /// ```
    /// use quadrille_game::{Game, position::Position};
    ///
    /// assert_eq!(Game::default().start(), &Position::default());
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position, with the points so far.
    ///
    /// In Teams it shows no mate, resignation or draw; [`outcome`](Self::outcome) does.
    ///
    /// ```
    /// use quadrille_game::{Game, geometry::Color};
    ///
    /// assert_eq!(Game::default().position().turn(), Color::Red);
    /// ```
    #[inline]
    pub fn position(&self) -> &Position {
        &self.state.position
    }

    /// Where the game stands, without its history. A search can [fork](State::fork) this and walk it.
    ///
    /// ```
    /// let game = quadrille_game::Game::default();
    /// assert_eq!(game.state().position(), game.position());
    /// ```
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What has happened, first to last.
    ///
    /// ```
    /// # use quadrille_game::{Action, Game};
    /// let mut game = Game::default();
    /// game.resign()?;
    /// assert_eq!(game.history()[0].action(), Action::Resign);
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    #[inline]
    pub fn history(&self) -> &[Step] {
        &self.steps
    }

    /// The last move that `color` made.
    ///
    /// ```
    /// # use quadrille_game::{Game, geometry::Color};
    /// let mut game = Game::default();
    /// game.play("h2h3".parse()?)?;
    /// assert_eq!(game.last_move(Color::Red), Some("h2h3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_move(&self, color: Color) -> Option<Move> {
        self.steps.iter().rev().find_map(|step| match step.action {
            Action::Move(mv) if step.player == color => Some(mv),
            _ => None,
        })
    }

    /// The legal moves; none once the game is over.
    ///
    /// ```
    /// assert_eq!(quadrille_game::Game::default().legal_moves().len(), 20);
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        if self.outcome().is_some() { MoveList::new() } else { self.position().legal_moves() }
    }

    /// One of the legal moves, found without listing them. `choose` is given their number, and picks
    /// an index below it. This is the fast way to play a random game.
    ///
    /// ```
    /// let (mut game, mut seed) = (quadrille_game::Game::default(), 1_u32);
    /// let mut below = |count| {
    ///     seed = seed.wrapping_mul(747_796_405).wrapping_add(1);
    ///     (seed >> 8) as usize % count
    /// };
    /// while let Some(mv) = game.pick_move(&mut below) {
    ///     game.do_move(mv);
    /// }
    /// assert!(game.outcome().is_some());
    /// ```
    #[inline]
    pub fn pick_move(&self, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        if self.outcome().is_some() { None } else { self.position().pick_move(choose) }
    }

    /// How often the current position has occurred, this time included.
    ///
    /// ```
    /// assert_eq!(quadrille_game::Game::default().occurrences(), 1);
    /// ```
    #[inline(always)]
    pub fn occurrences(&self) -> usize {
        self.state.occurrences()
    }

    /// The hashes of the earlier positions that could still recur, oldest first.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.play("h2h3".parse()?)?; // A pawn cannot go back.
    /// assert!(game.repeatable_hashes().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn repeatable_hashes(&self) -> &[u64] {
        self.state.repeatable_hashes()
    }

    /// Makes room for `steps` more actions, which then do not allocate. If the system has no such
    /// room, nothing happens.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.reserve(64); // Enough for a search that is 64 plies deep.
    /// ```
    pub fn reserve(&mut self, steps: usize) {
        self.steps.try_reserve(steps).ok();
        self.state.reserve(steps);
    }

    /// Takes `action` for the player to move. A refused action changes nothing.
    ///
    /// ```
    /// # use quadrille_game::{Action, Game, Reason};
    /// let mut game = Game::default();
    /// game.act(Action::AgreeDraw)?;
    /// assert_eq!(game.outcome().unwrap().reason(), Reason::Agreement);
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, a move is illegal, or a player who has left does anything but move or
    /// pass.
    pub fn act(&mut self, action: Action) -> Result<Step, Illegal> {
        if let Action::Move(mv) = action {
            return self.play(mv);
        }
        self.check_not_over()?;
        let player = self.position().turn();
        if action != Action::Pass && !self.position().live().contains(player) {
            return Err(Illegal::AlreadyLeft(player));
        }
        let step = self.state.do_action(action);
        Ok(*self.record(step))
    }

    /// Plays `mv`. Besides the [`legal_moves`](Self::legal_moves), a walking king may castle.
    ///
    /// ```
    /// use quadrille_game::geometry::Square;
    /// use quadrille_game::{Game, Illegal};
    ///
    /// let mut game = Game::default();
    /// game.play("h2h4".parse()?)?;
    /// assert_eq!(game.play("a4d4".parse()?).unwrap_err(), Illegal::Blocked(Square::B4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the move is illegal. The error says why.
    pub fn play(&mut self, mv: Move) -> Result<Step, Illegal> {
        self.check_move(mv)?;
        Ok(self.do_move(mv))
    }

    #[inline]
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), Illegal> {
        self.check_not_over()?;
        let allowed = self.position().is_legal(mv) || self.is_walking_castle(mv);
        if allowed { Ok(()) } else { Err(Illegal::explain(self.position(), mv)) }
    }

    pub(crate) fn check_not_over(&self) -> Result<(), Illegal> {
        self.outcome().map_or(Ok(()), |outcome| Err(Illegal::GameOver(outcome.reason)))
    }

    /// The player to move resigns.
    ///
    /// ```
    /// # use quadrille_game::{Game, geometry::Color};
    /// let mut game = Game::default();
    /// game.resign()?;
    /// assert!(game.outcome().unwrap().winners().contains(Color::Blue));
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or that player has left already.
    pub fn resign(&mut self) -> Result<Step, Illegal> {
        self.act(Action::Resign)
    }

    /// The player to move loses on time.
    ///
    /// ```
    /// # use quadrille_game::{Game, Reason};
    /// let mut game = Game::default();
    /// game.flag()?;
    /// assert_eq!(game.outcome().unwrap().reason(), Reason::Timeout);
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or that player has left already.
    pub fn flag(&mut self) -> Result<Step, Illegal> {
        self.act(Action::Flag)
    }

    /// Plays one of the [`legal_moves`](Self::legal_moves) without checking it, for a search.
    /// In a release build any other move is safe, but leaves a meaningless game.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.do_move(game.legal_moves()[0]);
    /// assert_eq!(game.history().len(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// If the move is illegal, and debug assertions are on.
    #[inline]
    pub fn do_move(&mut self, mv: Move) -> Step {
        // The step is read back here, so that a caller who ignores it does not pay for a copy.
        *self.push_move(mv)
    }

    fn push_move(&mut self, mv: Move) -> &Step {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || self.push_move_on(cpu, mv)
        ))
    }

    #[inline(always)]
    fn push_move_on(&mut self, cpu: impl Cpu, mv: Move) -> &Step {
        let own = Wide::new(cpu, self.position().by_color(self.position().turn()));
        // Any other move would set the position's boards at odds with each other.
        let step = match own.intersects(mv.from()) && !own.intersects(mv.to()) {
            true if !self.position().is_over() => self.state.do_move(cpu, mv),
            _ if cfg!(debug_assertions) => {
                panic!("{mv} is not a legal move in {}", self.position())
            }
            _ => self.state.begin(Action::Move(mv)),
        };
        self.record(step)
    }

    #[inline(always)]
    fn record(&mut self, step: Step) -> &Step {
        let index = self.steps.len();
        self.steps.push(step);
        self.judge_draws();
        &self.steps[index]
    }

    /// Takes back the last action and all that came of it. `None` at the start.
    ///
    /// ```
    /// let mut game = quadrille_game::Game::default();
    /// game.resign()?;
    /// assert!(game.undo().is_some() && game.undo().is_none());
    /// # Ok::<(), quadrille_game::Illegal>(())
    /// ```
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.steps.pop()?;
        self.state.undo(step);
        self.points_before_draw = None;
        if self.may_have_passed_draws {
            self.judge_draws();
        }
        Some(step)
    }
}

/// A game of Teams from the Modern setup.
impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
