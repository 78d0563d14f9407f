//! Matches in Teams and free-for-all.

use super::{Gain, GameOption, Rules};
use quadrille_engine::{Engine, Limits, uci};
use quadrille_game::movegen::MoveGen;
use quadrille_game::notation::parse_action;
use quadrille_game::{Action, Game, Reason, points};
use quadrille_pgn4::{Record, rule_variants};
use quadrille_position::{Mode, Move, PieceKind, Position};
use quadrille_search::Openings;
use quadrille_uci::Service;

/// An opening that leaves a player well ahead is drawn again, but only so often, since the start itself
/// may be uneven.
const OPENING_TRIES: usize = 6;
/// The largest lead after an even opening, in centipawns, and the nodes of the search that finds it.
const EVEN: i32 = 200;
const JUDGING_NODES: u64 = 1000;

/// The moves that take nothing, and go where no rival attacks. A search for each move of an opening
/// would take longer than a game between quick bots.
fn calm_moves(game: &Game) -> Vec<Move> {
    let position = game.position();
    let enemies = position.enemies(position.turn());
    let is_calm =
        |&mv: &Move| !position.is_capture(mv) && !position.attackers(mv.to()).intersects(enemies);
    game.legal_moves().into_iter().filter(is_calm).collect()
}

fn is_even(engine: &mut Engine, opening: &Game) -> bool {
    let score = engine.search(opening, &Limits::new().nodes(JUDGING_NODES)).score();
    score.and_then(|score| score.centipawns()).is_some_and(|lead| lead.abs() <= EVEN)
}

impl Rules for Game {
    type Start = Position;

    const SEATS: &[&str] = &["Red", "Blue", "Yellow", "Green"];
    const OPENING_PLIES: usize = 4;

    fn sides(&self) -> usize {
        if self.position().mode() == Mode::Teams { 2 } else { 4 }
    }

    fn start(&self) -> &Position {
        self.start()
    }

    fn turns(&self) -> impl ExactSizeIterator<Item = Option<Move>> {
        self.history().iter().map(|step| match step.action() {
            Action::Move(mv) => Some(mv),
            _ => None,
        })
    }

    fn fen_after(&self, turns: usize) -> String {
        let mut earlier = self.clone();
        (turns..self.history().len()).for_each(|_| _ = earlier.undo());
        earlier.position().to_string()
    }

    fn uci_move(&self, mv: Move) -> String {
        uci::dashed(mv).to_string()
    }

    fn legal_move(&self, text: &str) -> Result<Move, String> {
        match parse_action(self.position(), text).map_err(|error| error.to_string())? {
            Action::Move(mv) if self.position().is_legal(mv) => Ok(mv),
            Action::Move(mv) => {
                Err(self.preview(mv).err().map(|it| it.to_string()).unwrap_or_default())
            }
            _ => Err("that is no move; to resign, answer `bestmove resign`".into()),
        }
    }

    /// Some Teams engines that can take a king announce their win, and give no move.
    fn announced_move(&self, message: &str) -> Option<Move> {
        let position = self.position();
        let claim = ["RY won", "BG won"][position.turn().index() % 2];
        let is_claimed = position.mode() == Mode::Teams && message.contains(claim);
        let kings = position.by_kind(PieceKind::King);
        self.legal_moves().into_iter().find(|mv| is_claimed && kings.contains(mv.to()))
    }

    fn is_walking(&self) -> bool {
        !self.position().live().contains(self.position().turn())
    }

    fn leave(&mut self, resigns: bool) {
        self.act(if resigns { Action::Resign } else { Action::Flag })
            .expect("the mover is playing");
    }

    fn call_draw(&mut self) {
        self.act(Action::AgreeDraw).expect("the mover is playing");
    }

    fn record(&self, tags: &[(&str, String)], has_fault: bool) -> String {
        let mut record = Record::from(self);
        for (name, value) in tags {
            record.set_tag(name, value).expect("these tags may be set");
        }
        let ending = match self.outcome().expect("the game is over").reason() {
            Reason::Agreement => "limit on plies".into(),
            Reason::Timeout if has_fault => "forfeit".into(),
            reason => reason.to_string(),
        };
        let comments = record.comments_after(record.turns().len()).expect("that is the last turn");
        comments.push(format!("Game over: {ending}"));
        record.to_string()
    }

    fn ends_a_record(line: &str) -> bool {
        line.contains('}')
    }

    fn options(&self) -> (Vec<GameOption>, Option<&str>) {
        let rules = self.position().rules();
        let (is_ffa, list) = (rules.mode() == Mode::FreeForAll, rule_variants(rules));
        let is_standard = rules == quadrille_position::Rules::new(rules.mode());
        let options = vec![
            GameOption::new("UCI_Variant", rules.mode().to_string(), false),
            GameOption::new("Mode", if is_ffa { "FFA" } else { "Teams" }, is_ffa),
            GameOption::new("Rules", if list.is_empty() { "none" } else { &list }, !is_standard),
        ];
        (options, None)
    }

    fn openings(&self, plies: usize, seed: u64) -> impl Iterator<Item = Self> + Send + use<> {
        // The classical evaluation judges the openings, so that they stay the same when a network changes.
        let (mut engine, start) = (Engine::without_networks(), self.clone());
        engine.set_hash(1).expect("a megabyte can be allocated");
        let mut openings = Openings::new(seed);
        std::iter::repeat_with(move || {
            let mut opening = start.clone();
            for _ in 0..OPENING_TRIES {
                opening = openings.draw(&start, plies, calm_moves);
                if is_even(&mut engine, &opening) {
                    break;
                }
            }
            opening
        })
    }

    fn gain(&self) -> Gain<Self> {
        Box::new(|game, mv| {
            let (position, mover) = (game.position(), game.position().turn());
            let (mode, taken) = (position.mode(), points::for_captures(position, mv));
            game.do_move(mv);
            let wins = game.outcome().is_some_and(|outcome| outcome.winners().contains(mover));
            let points = if mode == Mode::Teams { taken } else { game.position().points()[mover] };
            game.undo();
            if wins { i64::MAX } else { points.into() }
        })
    }

    #[inline]
    fn service(&self) -> Service {
        uci::service(Engine::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quadrille_position::Start;

    #[test]
    fn an_opening_leaves_the_game_open() {
        let mut engine = Engine::new();
        for mode in [Mode::Teams, Mode::FreeForAll] {
            let start =
                Game::new(Position::start(Start::Modern, quadrille_position::Rules::new(mode)));
            let is_open = |opening: &Game| {
                let score = engine.search(opening, &Limits::new().nodes(5000)).score().unwrap();
                opening.position().live().len() == 4 && (0.25..0.75).contains(&score.expectation())
            };
            let open = start.openings(Game::OPENING_PLIES, 0).take(100).filter(is_open).count();
            assert!(open >= 90, "{open} in {mode}");
        }
    }
}
