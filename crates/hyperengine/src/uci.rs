//! The engine over UCI, as Stockfish and Fairy-Stockfish speak it.

use crate::{Engine, Limits, Report};
use quadrille_hypergames::{Draws, Game, MAX_FILE_BYTES, Move, Side, Variant};
use quadrille_search::{Control, Table};
use quadrille_uci::{Board, Memory, Service, UciOption};
use std::fs::File;
use std::io::Read;

/// The value of `UCI_Variant` for a game that is not built in.
pub const CUSTOM: &str = "custom";

/// A service for [`quadrille_uci::serve`] that plays every built-in game, and begins with `variant`.
///
/// ```
/// use quadrille_hyperengine::{hypergames::Variant, uci};
///
/// let (services, mut answers) = (vec![uci::service(&Variant::built_in("chess").unwrap())], Vec::new());
/// let commands = "position fen k7/8/1K6/8/8/8/8/7R w\ngo depth 2\n";
/// quadrille_uci::serve(services, Default::default(), commands.as_bytes(), &mut answers)?;
/// assert!(answers.ends_with(b"bestmove h1h8\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn service(variant: &Variant) -> Service {
    let name = variant.name();
    let custom = name.is_none().then(|| variant.clone());
    let board = AnyBoard { name: name.unwrap_or(CUSTOM), custom, is_chess960: false };
    Service::new(board, Driver(Engine::new(variant)))
}

/// The options that decide the rules of a position.
struct AnyBoard {
    name: &'static str,
    /// The game of the `GameFile` option.
    custom: Option<Variant>,
    /// The `UCI_Chess960` option, by which programs for orthodox chess ask for Chess960.
    is_chess960: bool,
}

impl AnyBoard {
    fn load(&mut self, path: &str) -> Result<(), String> {
        let read = || -> Result<Variant, Box<dyn std::error::Error>> {
            let mut bytes = Vec::new();
            // Even in UTF-16, a file that is cut off here is still refused as too long.
            File::open(path)?.take(3 * MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
            Ok(encoding_rs::UTF_8.decode(&bytes).0.parse()?)
        };
        // A GUI sends every option, and an empty path must not take away the game that is being played.
        if !path.is_empty() {
            self.custom = Some(read().map_err(|error| format!("GameFile {path:?}: {error}"))?);
        }
        Ok(())
    }

    fn variant(&self, name: &str) -> Result<Variant, String> {
        let name = if name == "chess" && self.is_chess960 { "chess960" } else { name };
        let variant = Variant::built_in(name).or_else(|| self.custom.clone());
        variant.ok_or_else(|| format!("set GameFile before you choose the variant {CUSTOM}"))
    }
}

impl Board for AnyBoard {
    type Game = Game;
    type Move = Move;

    fn variants(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(Variant::built_in_files().map(|(name, _)| name));
        names.push(CUSTOM);
        names.sort_by_key(|&name| name != self.name);
        names
    }

    fn set_variant(&mut self, name: &'static str) -> Result<(), String> {
        self.variant(name).map(|_| self.name = name)
    }

    fn options() -> Vec<UciOption<Self>> {
        vec![
            UciOption::check("UCI_Chess960", false, |it, on| it.is_chess960 = on),
            UciOption::text("GameFile", Self::load),
        ]
    }

    fn start(&self, fen: Option<&str>) -> Result<Game, String> {
        let variant = self.variant(self.name)?;
        let start = fen.map_or_else(|| Ok(variant.start()), |fen| variant.read_fen(fen));
        Ok(Game::new(start.map_err(|error| error.to_string())?).with_draws(Draws::Claimed))
    }

    fn play(game: &mut Game, word: &str) -> Result<(), String> {
        game.play(word).map(drop).map_err(|error| error.to_string())
    }

    fn read_move(game: &Game, word: &str) -> Option<Move> {
        game.parse_move(word).ok()
    }

    fn move_text(game: &Game, mv: Move) -> String {
        game.start().uci_text(mv)
    }

    fn clock_letters(game: &Game) -> &'static str {
        if game.position().turn() == Side::White { "w" } else { "b" }
    }

    fn diagram_and_fen(game: &Game) -> (String, String) {
        let glyph = |cell| [game.position().piece_at(cell).unwrap_or('.'), ' '];
        (game.variant().shape().diagram(glyph), game.position().to_string())
    }

    fn perft(game: &Game, depth: u32, report: &mut dyn FnMut(Move, u128)) -> Result<u128, String> {
        game.position().divide(depth, 1, report).map_err(|error| error.to_string())
    }

    fn final_answer(game: &Game) -> Option<String> {
        Some(format!("info string Game completed. {}.\nbestmove (none)", game.outcome()?))
    }
}

struct Driver(Engine);

impl Memory for Driver {
    fn set_hash(&mut self, megabytes: usize) -> Result<(), String> {
        let no_room = || format!("there is no room for a hash table of {megabytes} MB");
        self.0.table.replace(Table::with_megabytes(megabytes).ok_or_else(no_room)?);
        Ok(())
    }

    fn clear(&mut self) {
        self.0.clear_lazily();
    }

    fn prepare(&mut self) -> bool {
        self.0.table.prepare()
    }
}

impl quadrille_uci::Engine for Driver {
    type Board = AnyBoard;
    type Prospects = ();

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control<'_>,
        progress: &mut (dyn FnMut(&Report) + Send),
    ) -> Report {
        if game.variant().file() != self.0.variant().file() {
            self.0.set_variant(game.variant());
        }
        self.0.run(game, limits, control, progress)
    }
}
