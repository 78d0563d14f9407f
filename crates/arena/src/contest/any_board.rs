//! Matches in two-player games on any board.

use super::{Gain, GameOption, Rules};
use quadrille_hyperengine::{Engine, uci};
use quadrille_hypergames::{Game, Move, Position, Side};
use quadrille_play::Play;
use quadrille_search::Openings;
use quadrille_uci::Service;
use std::collections::HashMap;
use std::fmt::Write;

const DRAW: &str = "1/2-1/2";

impl Rules for Game {
    type Start = Position;

    const SEATS: &[&str] = &["White", "Black"];
    const OPENING_PLIES: usize = 6;

    fn sides(&self) -> usize {
        2
    }

    fn start(&self) -> &Position {
        self.start()
    }

    fn turns(&self) -> impl ExactSizeIterator<Item = Option<Move>> {
        self.moves().iter().copied().map(Some)
    }

    fn fen_after(&self, turns: usize) -> String {
        let mut position = self.start().clone();
        self.moves()[..turns].iter().for_each(|&mv| _ = position.do_move(mv));
        position.to_string()
    }

    fn uci_move(&self, mv: Move) -> String {
        self.start().uci_text(mv)
    }

    fn legal_move(&self, text: &str) -> Result<Move, String> {
        self.parse_move(text).map_err(|_| format!("that is no legal move in {}", self.position()))
    }

    fn leave(&mut self, _: bool) {
        self.resign(self.position().turn());
    }

    fn record(&self, tags: &[(&str, String)], has_fault: bool) -> String {
        let (mut text, mut position) = (String::new(), self.start().clone());
        let result = self.outcome().map_or(DRAW, |outcome| outcome.result());
        let own = [
            ("Result", result.into()),
            ("Variant", self.variant().name().unwrap_or(uci::CUSTOM).into()),
            ("SetUp", "1".into()),
            ("FEN", position.to_string()),
        ];
        for (name, value) in tags.iter().chain(&own) {
            _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
        }
        for (ply, &mv) in self.moves().iter().enumerate() {
            _ = match (position.turn(), ply) {
                (Side::White, _) => write!(text, "\n{}.", position.move_number()),
                (Side::Black, 0) => write!(text, "\n{}...", position.move_number()),
                _ => Ok(()),
            };
            _ = write!(text, " {}", position.san(mv));
            position.do_move(mv);
        }
        let ending = match self.outcome() {
            _ if has_fault => "forfeit".into(),
            Some(outcome) => outcome.ending().to_string(),
            None => "limit on plies".into(),
        };
        format!("{text}\n{{ Game over: {ending} }} {result}\n")
    }

    fn ends_a_record(line: &str) -> bool {
        line.rsplit_once("} ").is_some_and(|(_, result)| ["1-0", "0-1", DRAW].contains(&result))
    }

    /// Programs for orthodox chess know Chess960 as an option of chess, and so does Fairy-Stockfish.
    fn options(&self) -> (Vec<GameOption>, Option<&str>) {
        let variant = |name| GameOption::new("UCI_Variant", name, name != "chess");
        match self.variant().name() {
            Some("chess960") => {
                (vec![variant("chess"), GameOption::new("UCI_Chess960", "true", true)], None)
            }
            Some(name) => (vec![variant(name)], None),
            None => (vec![variant(uci::CUSTOM)], Some(self.variant().file())),
        }
    }

    fn openings(&self, plies: usize, seed: u64) -> impl Iterator<Item = Self> + Send + use<> {
        let (mut engine, start) = (Engine::new(self.variant()), self.clone());
        let mut openings = Openings::new(seed);
        std::iter::repeat_with(move || engine.opening(&mut openings, &start, plies))
    }

    fn gain(&self) -> Gain<Self> {
        let engine = Engine::new(self.variant());
        let valued = |letter| Some((letter, i64::from(engine.piece_value(letter)?)));
        let values: HashMap<_, _> = self.variant().pieces().filter_map(valued).collect();
        Box::new(move |game, mv| {
            let (mover, taken) = (game.position().turn(), game.position().captured_by(mv));
            game.do_move(mv);
            let wins = game.outcome().is_some_and(|outcome| outcome.winner() == Some(mover));
            game.undo();
            if wins { i64::MAX } else { taken.and_then(|it| values.get(&it).copied()).unwrap_or(0) }
        })
    }

    fn service(&self) -> Service {
        uci::service(self.variant())
    }
}
