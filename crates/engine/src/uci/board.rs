//! Four-player games as UCI reads and writes them.

use quadrille_game::notation::parse_action;
use quadrille_game::rule_list::parse_rule_variants;
use quadrille_game::{Action, Game};
use quadrille_geometry::Color;
use quadrille_movegen::Perft;
use quadrille_play::Draws;
use quadrille_position::{Mode, Move, Position, Rules, Setup, Start};
use quadrille_uci::{Board, UciOption};
use std::fmt::{self, Display};

/// The values of the options `UCI_Variant` and `Mode`, and the modes that they stand for.
const VARIANT_NAMES: [&str; 3] = ["4pc", "teams", "ffa"];
const MODE_NAMES: [&str; 3] = ["Auto", "Teams", "FFA"];
const MODES: [Option<Mode>; 3] = [None, Some(Mode::Teams), Some(Mode::FreeForAll)];

/// The options that decide the rules of a position.
#[derive(Default)]
pub(super) struct Cross {
    /// The mode that `UCI_Variant` names. With `None`, the `Mode` option decides.
    variant: Option<Mode>,
    /// The `Mode` option. With `None`, the FEN4 decides.
    mode: Option<Mode>,
    /// The `Rules` option: the rules to use in Teams, and those to use in free-for-all.
    rules: Option<[Rules; 2]>,
}

impl Cross {
    fn set_rules(&mut self, text: &str) -> Result<(), String> {
        // An empty value means the default, so a list with no rule in it needs a word.
        let list = if text.eq_ignore_ascii_case("none") { "" } else { text };
        let read = |mode| parse_rule_variants(mode, list).map_err(|it| format!("Rules: {it}"));
        let rules = [read(Mode::Teams)?, read(Mode::FreeForAll)?];
        self.rules = (!text.is_empty()).then_some(rules);
        Ok(())
    }
}

impl Board for Cross {
    type Game = Game;
    type Move = Move;

    fn variants(&self) -> Vec<&'static str> {
        VARIANT_NAMES.into()
    }

    fn set_variant(&mut self, name: &'static str) -> Result<(), String> {
        self.variant = name.parse().ok();
        Ok(())
    }

    fn options() -> Vec<UciOption<Self>> {
        let set_mode = |it: &mut Self, index| {
            it.mode = MODES[index];
            Ok(())
        };
        vec![
            UciOption::combo("Mode", &MODE_NAMES, set_mode),
            UciOption::text("Rules", Self::set_rules),
        ]
    }

    fn start(&self, fen4: Option<&str>) -> Result<Game, String> {
        let fen4 = fen4.unwrap_or(Start::Modern.alias());
        let shown = || fen4.parse().map_or(Mode::Teams, |setup: Setup| setup.likely_mode());
        let mode = self.variant.or(self.mode).unwrap_or_else(shown);
        let chosen = self.rules.into_iter().flatten().find(|rules| rules.mode() == mode);
        let start = Position::from_fen4(fen4, chosen.unwrap_or(Rules::new(mode)));
        Ok(Game::new(start.map_err(|error| error.to_string())?).with_draws(Draws::Claimed))
    }

    fn play(game: &mut Game, word: &str) -> Result<(), String> {
        let step = parse_action(game.position(), word).and_then(|action| Ok(game.act(action)?));
        step.map(drop).map_err(|error| error.to_string())
    }

    fn read_move(game: &Game, word: &str) -> Option<Move> {
        match parse_action(game.position(), word) {
            Ok(Action::Move(mv)) => Some(mv),
            _ => None,
        }
    }

    fn move_text(_: &Game, mv: Move) -> String {
        dashed(mv).to_string()
    }

    /// The player's own clock, and else the team's. `btime` is both Blue's and that of Blue and Green.
    fn clock_letters(game: &Game) -> &'static str {
        ["rw", "b", "yw", "gb"][game.position().turn().index()]
    }

    fn diagram_and_fen(game: &Game) -> (String, String) {
        (game.position().diagram().to_string(), game.position().to_string())
    }

    #[inline]
    fn perft(game: &Game, depth: u32, report: &mut dyn FnMut(Move, u128)) -> Result<u128, String> {
        if game.outcome().is_some() {
            return Ok((depth == 0).into());
        }
        Perft::new().divide(game.position(), depth, report).map_err(|error| error.to_string())
    }

    /// The protocol calls every Teams draw a stalemate.
    fn final_answer(game: &Game) -> Option<String> {
        let winners = game.outcome()?.winners();
        let result = match game.position().mode() {
            Mode::Teams if winners.is_empty() => "Stalemate".into(),
            Mode::Teams if winners.contains(Color::Red) => "RY won".into(),
            Mode::Teams => "BG won".into(),
            Mode::FreeForAll => {
                winners.iter().map(Color::name).collect::<Vec<_>>().join(" and ") + " won"
            }
        };
        Some(format!("info string Game completed. {result}."))
    }
}

/// A move as four-player UCI writes it: `h2-h3`, `g10-g11=Q`.
pub fn dashed(mv: Move) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{}-{}", mv.from(), mv.to())?;
        mv.promotion().map_or(Ok(()), |kind| write!(f, "={}", kind.letter()))
    })
}
