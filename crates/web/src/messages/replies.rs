//! What the back end answers.

use super::{Document, Draft, Edit, Origin, Outcome, messages};
use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

messages! {
    #[serde(tag = "kind", content = "value")]
    pub(crate) enum Reply {
        Fault(Fault),
        Hello(Hello),
        Opened(Opened),
        Outcome(Box<Outcome>),
        Details(Details),
        /// In SVG.
        Picture(String),
        Draft(Draft),
        Arranged(Arranged),
        Ambiguous(bool),
        Analysis(Analysis),
        Decision(Decision),
        Judgement(Judgement),
        /// One for each player.
        Summaries(Vec<Summary>),
    }

    pub(crate) struct Fault {
        pub(crate) message: String,
        /// In the user's text, from 1.
        pub(crate) line: Option<usize>,
    }

    pub(crate) struct Hello {
        /// The pieces, in SVG.
        pub(crate) shapes: String,
        pub(crate) cross: Board,
        /// Each start's name and FEN4.
        pub(crate) starts: Vec<(String, String)>,
        /// Each built-in game's name and file.
        pub(crate) games: Vec<(String, String)>,
        pub(crate) levels: Vec<String>,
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
        /// A broken game is here up to its fault, if its start could be told.
        pub(crate) document: Option<Document>,
        pub(crate) fault: Option<Fault>,
        pub(crate) warnings: Vec<String>,
        /// A bare FEN4 that fits both modes is read as Teams, and here as free-for-all.
        pub(crate) in_ffa: Option<Box<Entry>>,
    }

    /// All that is needed to draw a game at any turn.
    pub(crate) struct Study {
        pub(crate) document: Document,
        pub(crate) title: String,
        /// The main line's length, and how it ends.
        pub(crate) facts: String,
        pub(crate) board: Board,
        pub(crate) players: Vec<Player>,
        /// Each comes after its parent. The start and the main line are first.
        pub(crate) nodes: Vec<Node>,
        /// Where the last edit has led.
        pub(crate) at: usize,
    }

    pub(crate) struct Board {
        pub(crate) lengths: Vec<usize>,
        pub(crate) wraps: Vec<bool>,
        /// The four-player board, whose corners are cut off.
        pub(crate) cross: bool,
        /// Files are named by letters, and ranks count from 1.
        pub(crate) lettered: bool,
        /// The name of each cell, with the first axis running fastest. A hole has none.
        pub(crate) cells: Vec<Option<String>>,
        pub(crate) sides: Vec<String>,
        pub(crate) pieces: Vec<Piece>,
    }

    pub(crate) struct Piece {
        pub(crate) name: String,
        /// For a grey piece, the player who had it.
        pub(crate) side: Option<usize>,
        pub(crate) grey: bool,
        pub(crate) letter: char,
        /// Which of the shapes it has. One without is drawn as its letter.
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
        /// False for a walking king's move, and for a slot that only notes a mate or a stalemate.
        pub(crate) chosen: bool,
        pub(crate) step: Option<(usize, usize)>,
        /// Each cell that differs from the parent's, and its piece.
        pub(crate) changes: Vec<(usize, Option<usize>)>,
        pub(crate) checks: Vec<usize>,
        /// Nobody is to move once the game cannot go on.
        pub(crate) turn: Option<usize>,
        /// The player to move is a walking king.
        pub(crate) walks: bool,
        pub(crate) can_claim: bool,
        pub(crate) seats: Vec<Seat>,
        pub(crate) result: Option<String>,
        pub(crate) preface: String,
        pub(crate) comment: String,
    }

    #[derive(Default)]
    pub(crate) struct Seat {
        pub(crate) points: Option<u32>,
        /// In milliseconds.
        pub(crate) clock: Option<u32>,
        /// Why the player has left, or how they have finished.
        pub(crate) status: Option<String>,
        pub(crate) playing: bool,
    }

    pub(crate) struct Details {
        pub(crate) moves: Vec<Move>,
        pub(crate) fen: String,
        /// The line of a file. After a FEN4 it has the mode and rules, which other programs refuse.
        pub(crate) fen_file: String,
        /// For a four-player position.
        pub(crate) origin: Option<Origin>,
    }

    pub(crate) struct Move {
        /// What an edit calls it.
        pub(crate) id: String,
        pub(crate) from: usize,
        pub(crate) to: usize,
        pub(crate) promotion: Option<usize>,
    }

    /// What the editor's draft comes to: a position, or a fault.
    pub(crate) struct Arranged {
        pub(crate) origin: Option<Origin>,
        pub(crate) fault: Option<Fault>,
        /// For each player and side, whether king and rook stand where they could castle.
        pub(crate) can_castle: [[bool; 2]; 4],
    }

    pub(crate) struct Analysis {
        pub(crate) depth: u32,
        pub(crate) nodes: f64,
        pub(crate) nodes_per_second: Option<f64>,
        pub(crate) lines: Vec<Line>,
        /// Each player's chance to win, in four-player games.
        pub(crate) chances: Option<[f32; 4]>,
    }

    pub(crate) struct Line {
        pub(crate) score: String,
        /// What the score means.
        pub(crate) meaning: String,
        pub(crate) plies: Vec<Ply>,
    }

    pub(crate) struct Ply {
        pub(crate) player: usize,
        pub(crate) text: String,
        pub(crate) action: Move,
    }

    pub(crate) struct Decision {
        pub(crate) edit: Edit,
        /// The milliseconds that it took.
        pub(crate) time: u32,
    }

    pub(crate) struct Judgement {
        pub(crate) node: usize,
        pub(crate) chances: [f32; 4],
        /// Those expected, in free-for-all.
        pub(crate) places: Option<[f32; 4]>,
        pub(crate) mark: Option<String>,
        /// Empty for a turn that calls for no remark.
        pub(crate) verdict: String,
        pub(crate) change: String,
        pub(crate) better: Vec<Ply>,
        /// What the reviewer needs to go on after this turn. The page only keeps it.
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

impl Fault {
    pub(crate) fn at(line: Option<usize>, cause: impl Display) -> Self {
        Self { line, ..cause.into() }
    }
}

impl Study {
    /// The last node of the main line.
    pub(crate) fn last(&self) -> usize {
        last_of(&self.nodes)
    }
}

fn last_of(nodes: &[Node]) -> usize {
    nodes[1..].iter().zip(0..).take_while(|(node, before)| node.parent == Some(*before)).count()
}

pub(crate) fn facts(nodes: &[Node]) -> String {
    let last = last_of(nodes);
    let result = nodes[last].result.as_deref().unwrap_or_default();
    format!("{}. {result}", count_turns(last)).trim_end().into()
}

pub(crate) fn count_turns(turns: usize) -> String {
    format!("{turns} turn{}", if turns == 1 { "" } else { "s" })
}

impl Reply {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has only text for keys")
    }
}

/// The most turns of one game, variations included, that the page is given.
const MAX_TURNS: usize = 10_000;

pub(crate) fn check_turns(turns: usize) -> Result<()> {
    match turns {
        ..=MAX_TURNS => Ok(()),
        _ => Err(format!("a game may have {MAX_TURNS} turns at most, variations included").into()),
    }
}
