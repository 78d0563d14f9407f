//! Finds the mates and stalemates that an action brings about.

use super::State;
use crate::draws::faces_a_bare_king;
use crate::{Action, Reason, Step, points};
use quadrille_geometry::Direction::{East, North, South, West};
use quadrille_geometry::cpu::{Baseline, Cpu};
use quadrille_geometry::{Color, ColorSet, Wide, bishop_rays, rook_rays};
use quadrille_movegen::MoveGen;
use quadrille_position::PieceKind::{Bishop, King, Knight, Pawn};
use quadrille_position::{Departure, Mode, Position};

impl State {
    /// A start has no last action, so the reason for a finished one is inferred from the board.
    pub(super) fn judge_start(&mut self) {
        self.forget_lifted_checks();
        let position = &self.position;
        if !position.is_over() {
            self.judge(Baseline, self.checked, None);
        } else if !position.resigned().is_empty() {
            self.finish(Reason::Resignation, !position.live());
        } else if !position.flagged().is_empty() {
            self.finish(Reason::Timeout, !position.live());
        } else {
            let kings = position.by_kind(King).iter();
            let owners: ColorSet =
                kings.filter_map(|king| position.piece_at(king)?.owner()).collect();
            let none_taken = (position.out() - owners).is_empty();
            let reason = if none_taken { Reason::Checkmate } else { Reason::KingCapture };
            self.finish(reason, position.out());
        }
    }

    /// The player of `step` resigns or loses on time.
    pub(super) fn judge_leaving(&mut self, step: &mut Step, departure: Departure) {
        let player = step.player;
        let passes = !matches!(step.action, Action::Resign | Action::Flag);
        let pays = matches!(step.action, Action::ResignAndPass | Action::FlagAndPass);
        let reason =
            if departure == Departure::Flagged { Reason::Timeout } else { Reason::Resignation };
        if self.position.mode() == Mode::Teams {
            return self.finish(reason, player.into());
        }
        if faces_a_bare_king(&self.position) {
            return self.draw(Reason::InsufficientMaterial);
        }
        if pays && self.position.in_check() {
            self.award(self.latest_checker(player), points::KING);
            self.paid = self.paid.with(player);
        }
        self.depart(player, departure);
        self.finish_if_over(reason, player.into());
        if self.outcome.is_some() {
            return;
        }
        let mut may_be_mated = self.checked;
        if passes && self.position.turn() == player {
            // Undoing the departure restores the turn too.
            self.position.do_null_move();
            // A king that has passed is not judged until the next action.
            may_be_mated = may_be_mated.without(player);
        }
        (step.mated, step.stalemated) = self.judge(Baseline, may_be_mated, None);
    }

    /// Judges a game that is not yet over, and gives the players who are mated and those who are
    /// stalemated. A mate is credited to `mover`, or without one to the checking player.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        cpu: impl Cpu,
        may_be_mated: ColorSet,
        mover: Option<Color>,
    ) -> (ColorSet, ColorSet) {
        if self.position.mode() == Mode::Teams {
            return self.judge_teams(cpu);
        }
        let (suspects, nobody) = (may_be_mated & self.checked, ColorSet::EMPTY);
        if !suspects.is_empty() {
            let mated = self.position.mated_among(suspects);
            if !mated.is_empty() {
                let judged = if self.mates_in_turn { suspects } else { mated };
                return (self.put_out_mated(judged, mover), self.put_out_stalemated());
            }
            // A player who is in check and not mated has a move.
            if suspects.contains(self.position.turn()) {
                return (nobody, nobody);
            }
        }
        let can_move = self.can_move(cpu, self.position.turn());
        (nobody, if can_move { nobody } else { self.put_out_stalemated() })
    }

    /// Only the player to move is judged, since a partner may come to the rescue of any other.
    #[inline(always)]
    fn judge_teams(&mut self, cpu: impl Cpu) -> (ColorSet, ColorSet) {
        let (player, nobody) = (self.position.turn(), ColorSet::EMPTY);
        if self.can_move(cpu, player) {
            (nobody, nobody)
        } else if self.position.is_checkmate() {
            self.finish(Reason::Checkmate, player.into());
            (player.into(), nobody)
        } else {
            self.draw(Reason::Stalemate);
            (nobody, player.into())
        }
    }

    /// Pays for the mates of `players` and puts them out. With `mates_in_turn` it judges each
    /// again, once the armies of the earlier victims are grey. It gives the victims.
    #[cold]
    fn put_out_mated(&mut self, players: ColorSet, mover: Option<Color>) -> ColorSet {
        let (first, mut mated) = (self.position.turn(), ColorSet::EMPTY);
        for player in (0..4).map(|seats| first.after(seats)) {
            if players.contains(player)
                && (!self.mates_in_turn || self.position.mated().contains(player))
            {
                mated = mated.with(player);
                let credited = mover.map_or_else(|| self.latest_checker(player), ColorSet::from);
                self.award(credited, self.king_points(player));
                if self.mates_in_turn {
                    self.depart(player, Departure::Out);
                }
            }
        }
        for player in mated - self.position.out() {
            self.depart(player, Departure::Out);
        }
        self.finish_if_over(Reason::Checkmate, mated);
        mated
    }

    /// Puts out each player to whom the turn comes with no legal move, and gives those players.
    #[cold]
    fn put_out_stalemated(&mut self) -> ColorSet {
        let mut stalemated = ColorSet::EMPTY;
        while self.outcome.is_none() && !self.position.can_move(self.position.turn()) {
            let player = self.position.turn();
            // An illegal move can leave the turn with a player who is out, and it would never pass.
            if !self.position.movers().contains(player) {
                break;
            }
            stalemated = stalemated.with(player);
            self.position
                .set_points(points::after_stalemate(&self.position, self.king_points(player)));
            self.depart(player, Departure::Out);
            self.finish_if_over(Reason::Stalemate, player.into());
        }
        stalemated
    }

    /// Whether `player` has a legal move. This seldom needs the move generator: out of check, a
    /// piece that is on no line with its king can always go to an empty square that it reaches.
    #[inline(always)]
    pub(super) fn can_move(&self, cpu: impl Cpu, player: Color) -> bool {
        let position = &self.position;
        if let Some(king) = position.king(player)
            && !self.checked.contains(player)
        {
            let own = Wide::new(cpu, position.by_color(player));
            let unpinned = own - rook_rays(king) - bishop_rays(king);
            if !(steps(position, unpinned - king) - position.occupied()).is_empty() {
                return true;
            }
        }
        position.can_move(player)
    }

    /// Of the players who check `victim`, the one whose turn was last.
    fn latest_checker(&self, victim: Color) -> ColorSet {
        let checkers = self.position.checkers(victim);
        let checks = |&color: &Color| checkers.intersects(self.position.by_color(color));
        points::last_to_move(Color::ALL.into_iter().filter(checks).collect(), victim)
    }

    #[cold]
    fn depart(&mut self, player: Color, departure: Departure) {
        let undo = self.position.do_departure(player, departure);
        if self.keeps_history {
            self.departures.push(undo);
        }
        self.forget_lifted_checks();
    }

    /// Anybody's move can lift a check on a third player, and so can an army that turns grey.
    pub(super) fn forget_lifted_checks(&mut self) {
        let suspects = self.checked & self.position.movers();
        self.checked = suspects.iter().filter(|&player| self.position.is_checked(player)).collect();
    }
}

/// Some of the squares that `pieces`, none of them a king, could move to if those were empty. All
/// colours and kinds are shifted at once, since no CPU can predict a branch on them.
#[inline(always)]
fn steps<C: Cpu>(position: &Position, pieces: Wide<C>) -> Wide<C> {
    let [pawns, knights, bishops] = [
        pieces & position.by_kind(Pawn),
        pieces & position.by_kind(Knight),
        pieces & position.by_kind(Bishop),
    ];
    let rooks = pieces - pawns - knights - bishops;
    let of = |color| position.by_color(color);
    let sideways = knights.shift(East).shift(East)
        | knights.shift(West).shift(West)
        | bishops.shift(East)
        | bishops.shift(West)
        | rooks;
    (sideways | pawns & of(Color::Red)).shift(North)
        | (sideways | pawns & of(Color::Yellow)).shift(South)
        | (pawns & of(Color::Blue)).shift(East)
        | (pawns & of(Color::Green)).shift(West)
}
