//! One game of a match.

use crate::bot::random_move;
use crate::pace::LONGEST;
use crate::schedule::Fixture;
use crate::{Bot, Contest, Effort, Fault, FaultKind, NoMove, Pace};
use quadrille_play::{Clock, Halt, Referee};
use rand_chacha::ChaCha8Rng;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A game of a match, once it is over.
///
/// A *side* is what gets a place: a team in Teams, and otherwise a seat. Sides are numbered in the
/// order of play.
#[derive(Clone, Debug)]
pub struct Played<G> {
    pub(crate) fixture: Fixture,
    game: G,
    pub(crate) places: Vec<u8>,
    /// Each fault and its seat, in the order in which they happened.
    faults: Vec<(usize, Fault)>,
    pub(crate) efforts: Vec<Effort>,
}

impl<G: Contest> Played<G> {
    /// The game's number in the schedule, from 1. Games may end in another order.
    pub fn number(&self) -> usize {
        self.fixture.number
    }

    /// The number of its round, from 1. The games of a round have the same players and opening.
    pub fn round(&self) -> usize {
        self.fixture.round
    }

    /// The game, with its opening. On other boards, one that reached the limit on plies has no outcome.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of its turns, those of the opening included.
    pub fn plies(&self) -> usize {
        self.game.turns().len()
    }

    /// The index of each side's player.
    pub fn players(&self) -> &[usize] {
        &self.fixture.players
    }

    /// Each side's place, from 1. Sides that tie all have the better place. A side at fault comes after
    /// all others, whatever its points.
    pub fn places(&self) -> &[u8] {
        &self.places
    }

    /// Each fault, with its side and the name of the seat that was to move.
    pub fn faults(&self) -> impl Iterator<Item = (usize, &'static str, &Fault)> {
        self.faults.iter().map(|(seat, fault)| (seat % self.places.len(), G::SEATS[*seat], fault))
    }

    /// The kind of each side's fault, if it had one.
    pub(crate) fn fault_kinds(&self) -> Vec<Option<FaultKind>> {
        let of = |side| self.faults().find(|it| it.0 == side).map(|(.., fault)| fault.kind());
        (0..self.places.len()).map(of).collect()
    }
}

/// What every game of a match is played under.
pub(crate) struct Terms<'a> {
    /// Each player's pace.
    pub(crate) paces: Vec<Pace>,
    pub(crate) margin: Option<Duration>,
    pub(crate) max_plies: usize,
    pub(crate) stop: &'a AtomicBool,
}

impl Terms<'_> {
    /// Plays `game` on from its opening, with a bot for each side. `rng` moves the walking kings.
    /// `None` if the match is stopped.
    pub(crate) fn play<G: Contest>(
        &self,
        fixture: Fixture,
        mut game: G,
        bots: &mut [Bot<G>],
        rng: &mut ChaCha8Rng,
    ) -> Option<Played<G>> {
        let sides = bots.len();
        let pace = |seat: usize| self.paces[fixture.players[seat % sides]];
        let mut referee = self.referee(&game, pace);
        let mut faults = Vec::new();
        while let Err(halt) = referee.play(&mut game, |game, clocks| {
            let seat = game.turn();
            if game.is_walking() {
                return Ok(random_move(game, rng));
            }
            // A bot is told its own time for the seats that have no clock.
            let shown =
                |(other, &clock)| if pace(other).clock.is_some() { clock } else { clocks[seat] };
            let shown = Vec::from_iter(clocks.iter().enumerate().map(shown));
            bots[seat % sides].choose(game, pace(seat), &shown, self.stop)
        }) {
            let fault = match halt {
                Halt::NoMove(NoMove::Stopped) => return None,
                // A walking king can neither lose on time nor agree to a draw.
                _ if game.is_walking() => {
                    game.do_move(random_move(&game, rng));
                    continue;
                }
                Halt::PlyLimit => {
                    game.call_draw();
                    break;
                }
                Halt::OutOfTime => Some(Fault::new(FaultKind::Timeout, "its clock ran out")),
                Halt::IllegalMove(mv) => unreachable!("{mv:?} was checked as it was read"),
                Halt::NoMove(NoMove::Fault(fault)) => Some(fault),
                Halt::NoMove(NoMove::Resigns) => None,
            };
            let seat = game.turn();
            game.leave(fault.is_none());
            faults.extend(fault.map(|fault| (seat, fault)));
        }
        let (places, efforts) = (places(&game, &faults), bots.iter().map(Bot::effort).collect());
        (!self.stop.load(Relaxed)).then_some(Played { fixture, game, places, faults, efforts })
    }

    /// The referee of `game`, whose opening counts towards the limit on plies.
    fn referee<G: Contest>(&self, game: &G, pace: impl Fn(usize) -> Pace) -> Referee {
        let referee =
            Referee::new().with_max_plies(self.max_plies.saturating_sub(game.turns().len()));
        let clocks = (0..game.seats()).map(|seat| pace(seat).clock);
        if clocks.clone().all(|clock| clock.is_none()) {
            return referee;
        }
        let clocks = clocks.map(|clock| clock.unwrap_or(Clock::new(LONGEST, LONGEST)));
        referee.with_clocks(clocks, self.margin.unwrap_or_default())
    }
}

/// Of two sides at fault, the one that lasted longer has the better place.
fn places<G: Contest>(game: &G, faults: &[(usize, Fault)]) -> Vec<u8> {
    let sides = game.sides();
    let merit = |side| {
        let lasted = faults.iter().position(|(seat, _)| seat % sides == side);
        (lasted.unwrap_or(usize::MAX), game.points(side))
    };
    let ahead_of = |side| (0..sides).filter(|&other| merit(other) > merit(side)).count();
    (0..sides).map(|side| 1 + ahead_of(side) as u8).collect()
}
