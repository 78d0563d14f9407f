//! Playing tokens in a game, which turns them into checked turns.

use crate::game::{Action, Game, Illegal, Reason, Step};
use crate::geometry::{Color, ColorSet};
use crate::notation::{describe, marks_of, resolve};
use crate::position::{Mode, Move};
use crate::token::{Body, Marks, Token};
use crate::{MoveError, Turn};

/// A game, and the slots that its record may yet show for players who were put out.
pub(crate) struct Player {
    pub(crate) game: Game,
    mated: ColorSet,
    stalemated: ColorSet,
}

/// A point to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    steps: usize,
    over: bool,
    mated: ColorSet,
    stalemated: ColorSet,
}

impl Player {
    pub(crate) fn new(game: Game) -> Self {
        let (start, now) = (game.start(), game.position());
        let stuck = |reason| match (now.mode(), game.outcome()) {
            (Mode::Teams, Some(outcome)) if outcome.reason() == reason && !start.is_over() => {
                now.turn().into()
            }
            (Mode::Teams, _) => ColorSet::EMPTY,
            (Mode::FreeForAll, _) => {
                let judged =
                    |&color: &Color| start.is_checked(color) == (reason == Reason::Checkmate);
                (now.out() - start.out()).iter().filter(judged).collect()
            }
        };
        let (mated, stalemated) = (stuck(Reason::Checkmate), stuck(Reason::Stalemate));
        Self { game, mated, stalemated }
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            steps: self.game.history().len(),
            over: self.game.outcome().is_some(),
            mated: self.mated,
            stalemated: self.stalemated,
        }
    }

    pub(crate) fn rewind(&mut self, bookmark: Bookmark) {
        while self.game.history().len() > bookmark.steps {
            self.game.undo();
        }
        if bookmark.over && self.game.outcome().is_none() {
            self.restore_draw();
        }
        (self.mated, self.stalemated) = (bookmark.mated, bookmark.stalemated);
    }

    /// Brings back the draw that a turn went on past, by having the game judged again.
    fn restore_draw(&mut self) {
        match self.game.undo() {
            Some(step) => _ = self.game.act(step.action()).expect("the action was taken before"),
            None => self.game = Game::new(self.game.start().clone()),
        }
    }

    /// Plays `token`, and gives it back as chess.com would write it.
    pub(crate) fn play(&mut self, token: Token) -> Result<Turn, MoveError> {
        if let Some(turn) = self.confirm(token)? {
            return Ok(turn);
        }
        self.game.play_on();
        if let Some(outcome) = self.game.outcome() {
            return Err(Illegal::GameOver(outcome.reason()).into());
        }
        let (player, leaving) = (self.game.position().turn(), token.marks.leaving);
        let mut marks = Marks { leaving, ..Marks::default() };
        if let Some(action) = leaving {
            let step = self.act(action)?;
            (marks.mate, marks.stalemate) =
                (step.mated().contains(player), step.stalemated().contains(player));
            (self.mated, self.stalemated) =
                (self.mated.without(player), self.stalemated.without(player));
            if token.body != Body::Nothing && !self.game.position().movers().contains(player) {
                return Err(Illegal::AlreadyLeft(player).into());
            }
        }
        let (mut body, mv) = (token.body, resolve(self.game.position(), token.body)?);
        if let Some(mv) = mv {
            let position = self.game.position();
            let (described, movers, mode) =
                (describe(position, mv), position.movers(), position.mode());
            (body, marks) = (
                described,
                Marks { leaving, ..marks_of(&self.act(Action::Move(mv))?, movers, mode) },
            );
        } else if body == Body::Draw {
            self.act(Action::AgreeDraw)?;
        }
        Ok(turn(player, Token { body, marks }, mv, false))
    }

    fn act(&mut self, action: Action) -> Result<Step, Illegal> {
        self.game.play_on();
        let step = self.game.act(action)?;
        (self.mated, self.stalemated) = (step.mated(), step.stalemated());
        Ok(step)
    }

    /// The turn for a token that only notes what the game has found already.
    fn confirm(&mut self, token: Token) -> Result<Option<Turn>, MoveError> {
        let position = self.game.position();
        let (reason, teams) =
            (self.game.outcome().map(|outcome| outcome.reason()), position.mode() == Mode::Teams);
        let last =
            self.game.history().last().map_or(self.game.start().turn().after(3), Step::player);
        let take_next = |players: &mut ColorSet| {
            let next =
                (1..=4).map(|seats| last.after(seats)).find(|&color| players.contains(color))?;
            *players = players.without(next);
            Some(next)
        };
        let player = match (token.body, token.marks) {
            (Body::Nothing, Marks { leaving: None, mate: true, .. }) => {
                take_next(&mut self.mated).ok_or(MoveError::NotMated)?
            }
            (Body::Nothing, Marks { leaving: None, .. }) => {
                take_next(&mut self.stalemated).ok_or(MoveError::NotStalemated)?
            }
            // A match runner may log a mated engine as resigning, and any draw as `D`.
            (Body::Nothing, _) if teams && !self.mated.is_empty() => {
                take_next(&mut self.mated).unwrap_or(last)
            }
            (Body::Draw, _)
                if reason.is_some_and(|reason| {
                    reason.is_limit() || teams && reason == Reason::Stalemate
                }) =>
            {
                position.turn()
            }
            _ => return Ok(None),
        };
        Ok(Some(turn(player, token, None, true)))
    }

    /// Plays `actions` as the turns that chess.com would write, slots of `#` and `S` included.
    pub(crate) fn transcribe(
        &mut self,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<Vec<Turn>, MoveError> {
        let mut turns: Vec<Turn> = Vec::new();
        for action in actions {
            let mut token = Token { body: Body::Nothing, marks: Marks::default() };
            match action {
                Action::Move(mv) => token.body = describe(self.game.position(), mv),
                Action::AgreeDraw => token.body = Body::Draw,
                leaving => token.marks.leaving = Some(leaving),
            }
            if action == Action::AgreeDraw {
                self.game.play_on();
            }
            let mut turn = self.play(token)?;
            // A walking king's first move shares a token with the resignation.
            let resigned = |last: &mut Turn| {
                last.player == turn.player && last.mv.is_none() && turn.mv.is_some()
            };
            if let Some(resignation) = turns.pop_if(resigned) {
                turn.token.marks.leaving = resignation.token.marks.leaving;
            }
            turns.push(turn);
            self.note_slots(&mut turns)?;
        }
        Ok(turns)
    }

    fn note_slots(&mut self, turns: &mut Vec<Turn>) -> Result<(), MoveError> {
        let alone = |mate: bool| Token {
            body: Body::Nothing,
            marks: Marks { mate, stalemate: !mate, ..Marks::default() },
        };
        if self.game.position().mode() == Mode::Teams && !self.mated.is_empty() {
            turns.push(self.play(alone(true))?);
        }
        while !self.stalemated.is_empty() {
            turns.push(self.play(alone(false))?);
        }
        Ok(())
    }
}

fn turn(player: Color, token: Token, mv: Option<Move>, confirms: bool) -> Turn {
    Turn { player, token, mv, confirms, comments: Vec::new(), variations: Vec::new() }
}
