//! What the back end sends for the page to show: games, positions, engine lines and reviews.

use super::{Document, Edit, PositionText, messages};
use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

messages! {
    /// An error, in words for the user.
    pub(crate) struct Fault {
        pub(crate) message: String,
        /// For a game file, the line that has the error, from 1.
        pub(crate) line: Option<usize>,
    }

    pub(crate) struct Hello {
        /// The shapes of the pieces, as SVG elements.
        pub(crate) shapes: String,
        pub(crate) cross: Board,
        /// Each start's name and FEN4.
        pub(crate) starts: Vec<(String, String)>,
        /// Each built-in game's name and file.
        pub(crate) games: Vec<(String, String)>,
        pub(crate) levels: Vec<String>,
        /// The names of the bots that the server offers.
        pub(crate) bots: Vec<String>,
        pub(crate) max_file_bytes: usize,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Opened {
        Games { name: String, entries: Vec<Entry> },
        /// A game file, not yet checked.
        Rules { name: String, text: String, warning: Option<String> },
    }

    /// One game or position of a file.
    #[derive(Default)]
    pub(crate) struct Entry {
        pub(crate) title: String,
        /// The mode, length, result and date.
        pub(crate) facts: String,
        /// The game. A broken game is given up to its first error, or not at all if its start is
        /// unreadable.
        pub(crate) document: Option<Document>,
        pub(crate) fault: Option<Fault>,
        pub(crate) warnings: Vec<String>,
        /// A bare FEN4 that fits both modes is listed as Teams. This is its free-for-all reading.
        pub(crate) in_ffa: Option<Box<Entry>>,
    }

    /// A game with its variations, as all that the page needs to draw it at any turn.
    pub(crate) struct Study {
        pub(crate) document: Document,
        pub(crate) title: String,
        /// The main line's length, and how it ends.
        pub(crate) facts: String,
        pub(crate) board: Board,
        pub(crate) players: Vec<Player>,
        /// The starting position, then the main line, then the variations. Each node comes after
        /// its parent.
        pub(crate) nodes: Vec<Node>,
        /// The last node of the main line.
        pub(crate) last: usize,
        /// The node to show, which is where the last edit has led.
        pub(crate) at: usize,
    }

    pub(crate) struct Board {
        pub(crate) lengths: Vec<usize>,
        pub(crate) wraps: Vec<bool>,
        /// Whether this is the four-player board, whose corners are cut off.
        pub(crate) cross: bool,
        /// Whether files are named by letters, and ranks count from 1.
        pub(crate) lettered: bool,
        /// The name of each cell, with the first axis running fastest. A hole has none.
        pub(crate) cells: Vec<Option<String>>,
        pub(crate) sides: Vec<String>,
        pub(crate) pieces: Vec<Piece>,
    }

    pub(crate) struct Piece {
        pub(crate) name: String,
        /// The player who owns the piece, or who owned a grey piece.
        pub(crate) side: Option<usize>,
        pub(crate) grey: bool,
        pub(crate) letter: char,
        /// The letter of the piece's shape. A piece with no shape is drawn as its own letter.
        pub(crate) shape: Option<char>,
    }

    pub(crate) struct Player {
        pub(crate) name: Option<String>,
        pub(crate) rating: Option<String>,
    }

    /// A turn, and how the game stands after it. The first node has no turn.
    #[derive(Default)]
    pub(crate) struct Node {
        pub(crate) parent: Option<usize>,
        pub(crate) player: Option<usize>,
        pub(crate) round: usize,
        pub(crate) text: String,
        /// Whether a player chose this turn. Nobody chooses a walking king's move, or the turn that
        /// only records a mate or a stalemate.
        pub(crate) chosen: bool,
        /// The cells that the move goes from and to.
        pub(crate) step: Option<(usize, usize)>,
        /// Each cell that differs from the parent node, with the piece that is on it now.
        pub(crate) changes: Vec<(usize, Option<usize>)>,
        pub(crate) checks: Vec<usize>,
        /// The player to move, or `None` if the game cannot go on.
        pub(crate) turn: Option<usize>,
        /// Whether the player to move has left the game, so that only their king walks.
        pub(crate) walks: bool,
        pub(crate) can_claim: bool,
        pub(crate) seats: Vec<Seat>,
        pub(crate) result: Option<String>,
        /// The comment before the turn.
        pub(crate) preface: String,
        pub(crate) comment: String,
    }

    #[derive(Default)]
    pub(crate) struct Seat {
        pub(crate) points: Option<u32>,
        /// The time left, in milliseconds.
        pub(crate) clock: Option<u32>,
        /// Why the player has left, or how they have finished.
        pub(crate) status: Option<String>,
        pub(crate) playing: bool,
    }

    pub(crate) struct Details {
        pub(crate) moves: Vec<Move>,
        pub(crate) fen: String,
        /// The position as a line of a file. A FEN4 is followed there by its mode and rules, which
        /// other programs do not accept.
        pub(crate) fen_file: String,
        /// The position for a link. Other boards have no links.
        pub(crate) position: Option<PositionText>,
    }

    pub(crate) struct Move {
        /// The move's text in [`Edit::Play`].
        pub(crate) id: String,
        pub(crate) from: usize,
        pub(crate) to: usize,
        pub(crate) promotion: Option<usize>,
    }

    /// The position that the editor's draft describes, or the reason why it is not valid.
    pub(crate) struct Validation {
        pub(crate) position: Option<PositionText>,
        pub(crate) fault: Option<Fault>,
        /// For each player and side, whether king and rook stand where they could castle.
        pub(crate) can_castle: [[bool; 2]; 4],
    }

    pub(crate) struct Analysis {
        pub(crate) depth: u32,
        pub(crate) nodes_per_second: f64,
        pub(crate) lines: Vec<Line>,
        /// Each player's chance to win, in four-player games.
        pub(crate) chances: Option<[f32; 4]>,
    }

    pub(crate) struct Line {
        pub(crate) score: String,
        /// What the score measures, such as "White's lead".
        pub(crate) meaning: String,
        pub(crate) plies: Vec<Ply>,
    }

    pub(crate) struct Ply {
        pub(crate) player: usize,
        pub(crate) text: String,
        pub(crate) action: Move,
    }

    /// The engine's turn in a played game.
    pub(crate) struct Decision {
        pub(crate) edit: Edit,
        /// The time that the search took, in milliseconds.
        pub(crate) time: u32,
    }

    /// The review of one turn. The page stores these, so their fields must stay readable.
    pub(crate) struct Judgement {
        pub(crate) node: usize,
        pub(crate) chances: [f32; 4],
        /// In free-for-all, each player's expected place.
        pub(crate) places: Option<[f32; 4]>,
        pub(crate) mark: Option<String>,
        /// The verdict in a few words. It is empty for an ordinary move.
        pub(crate) verdict: String,
        /// Why the move is bad. Stored reviews may lack this and the next three fields.
        #[cfg_attr(test, ts(optional = nullable))]
        pub(crate) reason: Option<String>,
        /// The line that shows the reason, unless that is the better line.
        #[cfg_attr(test, ts(optional = nullable))]
        pub(crate) line: Option<Vec<Ply>>,
        /// The best move, and those that are as good.
        #[cfg_attr(test, ts(optional = nullable))]
        pub(crate) best: Option<Vec<Ply>>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub(crate) only_move: Option<bool>,
        pub(crate) change: String,
        pub(crate) better: Vec<Ply>,
        /// What the reviewer needs to resume after this turn. The page stores it without reading
        /// it.
        #[cfg_attr(test, ts(type = "unknown"))]
        pub(crate) findings: serde_json::Value,
    }

    pub(crate) struct Summary {
        pub(crate) accuracy: Option<f32>,
        pub(crate) turning_points: Vec<usize>,
    }
}

impl<E: Display> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self { message: cause.to_string(), line: None }
    }
}

pub(crate) fn facts(nodes: &[Node], last: usize) -> String {
    let result = nodes[last].result.as_deref().unwrap_or_default();
    format!("{}. {result}", count_turns(last)).trim_end().into()
}

pub(crate) fn count_turns(turns: usize) -> String {
    format!("{turns} turn{}", if turns == 1 { "" } else { "s" })
}

/// The most turns, variations included, of a game that the page will show.
const MAX_TURNS: usize = 10_000;

pub(crate) fn check_turns(turns: usize) -> Result<()> {
    match turns {
        ..=MAX_TURNS => Ok(()),
        _ => Err(format!("a game may have {MAX_TURNS} turns at most, variations included").into()),
    }
}
