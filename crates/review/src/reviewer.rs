//! Going through a game.

use crate::course::Course;
use crate::crew::Crew;
use crate::{GameReview, Missed, TurnReview, verdict};
use quadrille_engine::{Engine, Limits};
use quadrille_geometry::{ByColor, Color, ColorSet};
use quadrille_pgn4::{Record, Style};
use quadrille_position::Mode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each of several threads gets about this many turns at a time, so that it seldom waits for the others.
const TURNS_PER_THREAD: usize = 24;

/// Reviews games. With no limit on time, the same game gives the same review every time, and on any
/// number of threads.
#[derive(Debug)]
pub struct Reviewer {
    /// An engine for each thread.
    engines: Vec<Engine>,
    limits: Limits,
    players: ColorSet,
}

impl Reviewer {
    /// The nodes for each position of a Teams game when no limit is set.
    pub const DEFAULT_NODES: u64 = 30_000;
    /// The nodes for each position of a free-for-all game when no limit is set. Each takes longer there.
    pub const DEFAULT_FFA_NODES: u64 = 6_000;

    /// A reviewer with the built-in engine, on all cores.
    pub fn new() -> Self {
        let mut engine = Engine::new();
        engine.use_all_cores();
        Self::with_engine(engine)
    }

    /// A reviewer that uses `engine`, with its evaluation and host. Each of the engine's threads searches
    /// positions of its own, with a hash table of the engine's size.
    pub fn with_engine(mut engine: Engine) -> Self {
        engine.set_claims(true);
        Self { engines: engine.split(), limits: Limits::new(), players: ColorSet::ALL }
    }

    /// Searches this many nodes in each position. The positions before and after a move that seems bad
    /// are searched again with 5 times as many.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { limits: self.limits.nodes(nodes.max(1)), ..self }
    }

    /// Replaces all limits of the search of each position. A review chooses its own
    /// [`lines`](Limits::lines) and [`moves`](Limits::moves), so those two settings are ignored.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits: limits.lines(1).moves([]), ..self }
    }

    /// Reviews only the turns of these `players` from now on. The other turns are left out of a review.
    pub fn set_players(&mut self, players: ColorSet) {
        self.players = players;
    }

    /// Reviews the main line of `record`.
    pub fn review(&mut self, record: &Record) -> GameReview {
        self.review_with(record, &AtomicBool::new(false), |_| {})
    }

    /// Reviews the main line of `record`, and calls `progress` after each turn. Soon after `stop` is
    /// set, the review ends with the turns that are done.
    pub fn review_with(
        &mut self,
        record: &Record,
        stop: &AtomicBool,
        progress: impl FnMut(&TurnReview),
    ) -> GameReview {
        self.resume_with(record, Vec::new(), stop, progress)
    }

    /// Continues a review that was stopped, given the `turns` that it had done. The turns that still
    /// match the start of `record` are kept. Only the later turns are searched, and passed to `progress`.
    pub fn resume_with(
        &mut self,
        record: &Record,
        mut turns: Vec<TurnReview>,
        stop: &AtomicBool,
        mut progress: impl FnMut(&TurnReview),
    ) -> GameReview {
        let mut course = Course::new(record, self.players);
        let all = record.turns();
        let matching =
            course.reviewed(0..all.len()).into_iter().zip(&turns).take_while(|(index, done)| {
                done.turn == index + 1
                    && done.played == all[*index].text(Style::default()).to_string()
            });
        turns.truncate(matching.count());
        let (done, rounds) = (turns.last().map_or(0, |last| last.turn), rounds(record));

        let threads = self.engines.len();
        let step = if threads == 1 {
            1
        } else {
            TURNS_PER_THREAD * threads * 4 / self.players.len().max(1)
        };
        let limits = self.limits(record.game().position().mode());
        let crew = &mut Crew { engines: &mut self.engines, limits, stop };
        let mut could_claim = ByColor::new([false; 4]);
        'game: for start in (0..all.len()).step_by(step) {
            let batch = start..all.len().min(start + step);
            course.advance_to(&batch);
            let fresh = done.max(start)..batch.end;
            let indexes = course.reviewed(fresh.clone());
            if !indexes.is_empty() {
                course.search(&fresh, crew);
            }
            let reviews =
                crew.map(&indexes, |surveyor, &it| verdict::review(&course, it, surveyor));
            let mut reviews = reviews.into_iter().peekable();
            for index in batch {
                let (player, can_claim) = (all[index].player(), course.game(index).can_claim());
                let is_first_chance = !std::mem::replace(&mut could_claim[player], can_claim);
                let Some(mut review) = reviews.next_if(|it| it.turn == index + 1) else { continue };
                if stop.load(Relaxed) {
                    break 'game;
                }
                let end = course.game(index + 1).outcome();
                let has_won = end.is_some_and(|end| end.winners() == player.into());
                if can_claim && !has_won && (is_first_chance || review.mark.is_some()) {
                    review.missed = Some(Missed::Claim);
                }
                review.round = rounds[index];
                progress(&review);
                turns.push(review);
            }
        }
        GameReview::new(record, turns)
    }

    fn limits(&self, mode: Mode) -> Limits {
        match mode {
            _ if self.limits != Limits::new() => self.limits.clone(),
            Mode::Teams => Limits::new().nodes(Self::DEFAULT_NODES),
            Mode::FreeForAll => Limits::new().nodes(Self::DEFAULT_FFA_NODES),
        }
    }
}

impl Default for Reviewer {
    fn default() -> Self {
        Self::new()
    }
}

/// The seats of the player with this `name` in `record`, in upper or lower case. If nobody has the name, it
/// may be a colour.
pub fn players_named(record: &Record, name: &str) -> ColorSet {
    let name = name.trim().to_lowercase();
    let with = |text: &dyn Fn(Color) -> Option<String>| {
        Color::ALL.into_iter().filter(|&color| text(color).as_ref() == Some(&name)).collect()
    };
    let named: ColorSet = with(&|color| Some(record.tag(color.name())?.trim().to_lowercase()));
    if named.is_empty() { with(&|color| Some(color.name().to_lowercase())) } else { named }
}

/// The number of each turn's round.
fn rounds(record: &Record) -> Vec<usize> {
    let rounds = record.turns().chunk_by(|one, next| one.player() < next.player());
    (1..).zip(rounds).flat_map(|(round, turns)| turns.iter().map(move |_| round)).collect()
}
