//! The runner's side of UCI.

mod link;
mod process;
mod setup;

use crate::player::{Command, Trace};
use crate::{Contest, Effort, Error, Fault, FaultKind, NoMove, Player};
use link::{Link, Wait};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A UCI program that has been set up for one set of rules.
pub(crate) struct Program<G: Contest> {
    link: Link,
    /// The last `position` command, and the start and the turns that it stands for.
    position: String,
    start: Option<G::Start>,
    turns: Vec<Option<G::Move>>,
}

impl<G: Contest> Program<G> {
    /// Starts the program of `player`, and waits up to `time` for each of its answers. The outer error
    /// stops the match, and the inner one loses a game.
    pub(crate) fn start(
        player: &Player,
        game: &G,
        time: Option<Duration>,
        stop: &AtomicBool,
    ) -> Result<Result<Self, NoMove>, Error> {
        let (trace, own) = (numbered_trace(player), game.clone());
        let mut link = match &player.command {
            Command::Program(words) => Link::to_program(words, trace).map_err(|error| {
                player.error(format_args!("cannot start `{}`: {error}", words[0]))
            }),
            _ => {
                Link::to_service(move || own.service(), trace).map_err(|error| player.error(error))
            }
        }?;
        let ready = setup::set_up(&mut link, player, game, Wait { answer: "", time, stop })?;
        Ok(ready.map(|()| Self { link, position: String::new(), start: None, turns: Vec::new() }))
    }

    pub(crate) fn new_game(
        &mut self,
        time: Option<Duration>,
        stop: &AtomicBool,
    ) -> Result<(), NoMove> {
        self.link.send("ucinewgame\nisready".into());
        self.link.read(Wait { answer: "readyok", time, stop }, |it| (it == "readyok").then_some(()))
    }

    /// Sends the position and `go`, and waits up to `time` for the move. The search is added to
    /// `effort`.
    pub(crate) fn search(
        &mut self,
        game: &G,
        go: &str,
        time: Option<Duration>,
        stop: &AtomicBool,
        effort: &mut Effort,
    ) -> Result<G::Move, NoMove> {
        self.follow(game);
        self.link.send([&self.position, "\n", go].concat());
        let mut latest = Effort::default();
        let wait = Wait { answer: "bestmove", time, stop };
        let answer = self.link.read(wait, |line| read_line(line, game, &mut latest))?;
        effort.add(latest);
        answer
    }

    /// Brings the `position` command up to date. Its moves are listed from the last resignation or
    /// loss on time, since not every program can read those in a list of moves.
    fn follow(&mut self, game: &G) {
        let goes_on = self.start.as_ref() == Some(game.start())
            && game.turns().take(self.turns.len()).eq(self.turns.iter().copied());
        if !goes_on {
            self.start = Some(game.start().clone());
            self.turns.clear();
        }
        let mut known = self.turns.len();
        self.turns.extend(game.turns().skip(known));
        let leaving = self.turns[known..].iter().rposition(Option::is_none);
        if known == 0 || leaving.is_some() {
            known += leaving.map_or(0, |turn| turn + 1);
            self.position = format!("position fen {}", game.fen_after(known));
        }
        for (turn, mv) in self.turns.iter().enumerate().skip(known) {
            let is_first = turn == 0 || self.turns[turn - 1].is_none();
            self.position += if is_first { " moves " } else { " " };
            self.position.extend(mv.map(|mv| game.uci_move(mv)));
        }
    }

    pub(crate) fn peak_memory(&self) -> Option<u64> {
        self.link.process.as_ref()?.peak_memory()
    }

    pub(crate) fn quit(self) {
        self.link.quit();
    }
}

fn numbered_trace(player: &Player) -> Option<Trace> {
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    let (trace, name) = (player.trace.clone()?, player.name().to_owned());
    let number = STARTED.fetch_add(1, Relaxed) + 1;
    Some(Arc::new(move |line| trace(&format!("{name} {number} {line}"))))
}

fn word_after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_ascii_whitespace().skip_while(|&word| word != name).nth(1)
}

/// The answer to `go`, if `line` gives one. A line about the search updates `latest`.
fn read_line<G: Contest>(
    line: &str,
    game: &G,
    latest: &mut Effort,
) -> Option<Result<G::Move, NoMove>> {
    let mut words = line.split_ascii_whitespace();
    match (words.next()?, words.next().unwrap_or_default()) {
        ("bestmove", "resign") => Some(Err(NoMove::Resigns)),
        ("bestmove", text) => {
            Some(game.legal_move(text).map_err(|cause| Fault::illegal_move(text, cause).into()))
        }
        ("info", "string") => {
            let message = line.split_once("string")?.1.trim_start();
            let refusals = ["game completed", "invalid move", "invalid fen", "invalid command"];
            let dispute =
                || Fault::new(FaultKind::Illegal, format_args!("said `{message}`")).into();
            let lower_case = message.to_lowercase();
            let is_answer = refusals.iter().any(|start| lower_case.starts_with(start));
            is_answer.then(|| game.announced_move(message).ok_or_else(dispute))
        }
        ("info", _) => {
            let number = |name| word_after(line, name)?.parse().ok();
            if let Some(nodes) = number("nodes") {
                let (depth, time) = (number("depth"), number("time").unwrap_or(0));
                let (depths, time) = (depth.unwrap_or(latest.depths), Duration::from_millis(time));
                *latest = Effort { searches: 1, depths, nodes, time, peak_memory: None };
            }
            None
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quadrille_game::Game;
    use quadrille_geometry::Square;
    use quadrille_position::{Rules, Setup, Start};

    #[test]
    fn only_a_move_or_a_true_claim_is_accepted() {
        let exposed =
            Setup::from(Start::Modern).with_piece(Square::H2, None).with_piece(Square::M7, None);
        let game = Game::new(exposed.build(Rules::TEAMS).unwrap());
        let read = |line| read_line(line, &game, &mut Effort::default()).unwrap();
        for line in
            ["bestmove (none)", "bestmove", "bestmove R", "info string Game completed. BG won."]
        {
            assert!(
                matches!(read(line), Err(NoMove::Fault(it)) if it.kind() == FaultKind::Illegal)
            );
        }
        assert_eq!(read("bestmove resign"), Err(NoMove::Resigns));
        for line in ["info string Game completed. RY won.", "bestmove  Qg1xn8 ponder b7-c7"] {
            assert_eq!(read(line), Ok("g1n8".parse().unwrap()));
        }
    }
}
