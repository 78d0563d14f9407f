//! Mates, stalemates, eliminations and the end of the game.

use crate::geometry::{Color, ColorSet};
use crate::movegen::MoveGen;
use crate::position::{Departure, Mode, PieceKind};
use crate::{Game, Outcome, Reason, Step, fifty_moves_passed, points, too_little_material};

/// The players whom one judgement puts out.
#[derive(Default)]
struct Verdict {
    mated: ColorSet,
    stalemated: ColorSet,
}

impl Game {
    pub(crate) fn judge_start(&mut self) {
        let position = &self.position;
        if !position.is_over() {
            self.judge(None);
        } else if !position.resigned().is_empty() {
            self.finish(Reason::Resignation, !position.live());
        } else if !position.flagged().is_empty() {
            self.finish(Reason::Timeout, !position.live());
        } else {
            let kingless = position.out().iter().any(|color| !self.has_a_king_standing(color));
            self.finish(
                if kingless { Reason::KingCapture } else { Reason::Checkmate },
                position.out(),
            );
        }
    }

    fn has_a_king_standing(&self, color: Color) -> bool {
        let kings = self.position.by_kind(PieceKind::King);
        kings.iter().any(|square| {
            self.position.piece_at(square).and_then(|king| king.owner()) == Some(color)
        })
    }

    pub(crate) fn judge_move(&mut self, step: &mut Step) {
        match step.king_taken {
            Some(victim) if self.position.is_over() => {
                self.last_one_left(Reason::KingCapture, victim);
            }
            _ => {
                Verdict { mated: step.mated, stalemated: step.stalemated } =
                    self.judge(Some(step.player));
            }
        }
    }

    pub(crate) fn judge_leaving(&mut self, step: &mut Step, departure: Departure, reason: Reason) {
        if self.position.mode() == Mode::Teams {
            return self.finish(reason, step.player.into());
        }
        self.depart(step.player, departure, reason);
        if self.outcome.is_none() {
            Verdict { mated: step.mated, stalemated: step.stalemated } = self.judge(None);
        }
    }

    /// Judges a game that is not yet over. A mate is credited to `mover`, or without one to the
    /// checking player.
    fn judge(&mut self, mover: Option<Color>) -> Verdict {
        let verdict = match self.position.mode() {
            Mode::Teams => self.judge_teams(),
            Mode::FreeForAll => self.judge_free_for_all(mover),
        };
        if self.outcome.is_none() {
            if too_little_material(&self.position) {
                self.draw(Reason::InsufficientMaterial);
            } else if self.occurrences() >= 3 {
                self.draw(Reason::Repetition);
            } else if fifty_moves_passed(&self.position) {
                self.draw(Reason::FiftyMoves);
            }
        }
        verdict
    }

    /// Only the player to move is judged, since a partner may come to the rescue of any other.
    fn judge_teams(&mut self) -> Verdict {
        let (player, mut verdict) = (self.position.turn(), Verdict::default());
        if self.position.can_move(player) {
            return verdict;
        }
        if self.position.in_check() {
            verdict.mated = player.into();
            self.finish(Reason::Checkmate, player.into());
        } else {
            verdict.stalemated = player.into();
            self.draw(Reason::Stalemate);
        }
        verdict
    }

    fn judge_free_for_all(&mut self, mover: Option<Color>) -> Verdict {
        let mut verdict = Verdict::default();
        // In the order of play, since an army that turns grey checks nobody any more.
        let first = self.position.turn();
        for player in (0..4).map(|seats| first.after(seats)) {
            if self.outcome.is_none()
                && self.maybe_checked.contains(player)
                && self.position.is_checked(player)
                && !self.position.can_move(player)
            {
                verdict.mated = verdict.mated.with(player);
                let credited = mover.or_else(|| self.latest_checker(player));
                self.award(credited.into_iter().collect(), points::KING);
                self.depart(player, Departure::Out, Reason::Checkmate);
            }
        }
        while self.outcome.is_none() && !self.position.can_move(self.position.turn()) {
            let (player, live) = (self.position.turn(), self.position.live());
            verdict.stalemated = verdict.stalemated.with(player);
            if live.contains(player) {
                self.award(player.into(), points::KING);
            } else {
                self.award(live, points::KING.div_ceil(live.len() as u32));
            }
            self.depart(player, Departure::Out, Reason::Stalemate);
        }
        verdict
    }

    /// Of the players who check `victim`, the one whose turn was last.
    fn latest_checker(&self, victim: Color) -> Option<Color> {
        let checkers = self.position.checkers(victim);
        let mut earlier = (1..4).rev().map(|seats| victim.after(seats));
        earlier.find(|&color| checkers.intersects(self.position.by_color(color)))
    }

    fn depart(&mut self, player: Color, departure: Departure, reason: Reason) {
        self.departures.push(self.position.do_departure(player, departure));
        if self.position.is_over() {
            self.last_one_left(reason, player);
        }
    }

    /// Ends the game as `loser` leaves it, with the bonus for the kings that are still in play.
    fn last_one_left(&mut self, reason: Reason, loser: Color) {
        let live = self.position.live();
        self.award(live, points::KING * (!live - self.position.out()).len() as u32);
        self.finish(reason, loser.into());
    }

    pub(crate) fn draw(&mut self, reason: Reason) {
        self.undrawn_points = self.position.points();
        self.award(self.position.live(), points::for_draw(self.position.live()));
        self.finish(reason, ColorSet::ALL);
    }

    /// In Teams, every side with a player among `losers` fails to win.
    fn finish(&mut self, reason: Reason, losers: ColorSet) {
        let (mode, ranking) = (self.position.mode(), self.ranking());
        let wins = |&color: &Color| match mode {
            Mode::Teams => (mode.allies(color) & losers).is_empty(),
            Mode::FreeForAll => ranking[color] == 1,
        };
        self.outcome =
            Some(Outcome { reason, winners: Color::ALL.into_iter().filter(wins).collect() });
    }

    /// Only live players score, and only in free-for-all.
    pub(crate) fn award(&mut self, players: ColorSet, amount: u32) {
        if amount > 0 && self.position.mode() == Mode::FreeForAll {
            let mut points = self.position.points();
            for player in players & self.position.live() {
                points[player] = points[player].saturating_add(amount);
            }
            self.position.set_points(points);
        }
    }
}
