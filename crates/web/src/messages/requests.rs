//! What the page asks.
//!
//! Players, cells, pieces and nodes are named by their place in a [`Study`](super::Study)'s lists.

use super::{Action, Choices, Moment, Work, messages};

messages! {
    #[serde(tag = "ask")]
    pub(crate) enum Request {
        Hello,
        /// Lists the file that follows the request.
        Open { name: String },
        /// Begins a four-player game to play, or without `choices` an analysis.
        Start { origin: Origin, choices: Option<Choices> },
        /// The only way in which work changes.
        Act { work: Box<Work>, action: Action, moment: Moment },
        /// Gives the legal moves at a node, and its position as text.
        Look { document: Document, at: usize },
        Picture { document: Document, at: usize, seat: usize },
        /// Takes a position apart for the editor.
        Draft { origin: Origin },
        /// Takes apart the text that was typed in the editor, in the place of `draft`.
        Retype { draft: Draft, text: String },
        /// Tells whether a position that names no mode fits both.
        IsAmbiguous { origin: Origin },
        /// Checks what the editor has made.
        Arrange { draft: Draft },
        /// Reports the best lines after each depth.
        Analyse { document: Document, at: usize },
        /// Chooses what to do at the end of the main line.
        Think { document: Document, level: usize, seed: u32, clock: Option<Clock> },
        /// Judges each turn of the main line, and then each player. `done` is the `findings` of the
        /// turns that are judged already.
        Review {
            document: Document,
            #[serde(default)]
            #[cfg_attr(test, ts(type = "unknown[]"))]
            done: Vec<serde_json::Value>,
        },
    }

    /// A game, as the file that it would be saved in.
    pub(crate) struct Document {
        pub(crate) format: Format,
        pub(crate) text: String,
    }

    pub(crate) enum Format {
        Pgn4,
        /// A saved game on another board.
        Saved,
    }

    /// A four-player position with its rules. What is left out is as the FEN4 suggests.
    pub(crate) struct Origin {
        pub(crate) fen: String,
        pub(crate) mode: Option<String>,
        pub(crate) rules: Option<String>,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Edit {
        /// `clock` is the mover's milliseconds after the last move.
        Play { moves: Vec<String>, clock: Option<u32> },
        /// `seed` picks the first move of a king that then walks.
        Resign { seed: u32, clock: Option<u32> },
        Flag { seed: u32 },
        Comment { text: String },
        Promote,
        MakeMain,
        Delete,
    }

    /// In milliseconds.
    pub(crate) struct Clock {
        pub(crate) left: u32,
        pub(crate) increment: u32,
    }

    /// A four-player position that may not be valid yet. A player with no king is out.
    pub(crate) struct Draft {
        pub(crate) mode: String,
        pub(crate) rules: Option<String>,
        pub(crate) pieces: Vec<(usize, usize)>,
        pub(crate) turn: usize,
        /// The plies since the last pawn move or capture.
        pub(crate) clock: u16,
        pub(crate) players: [DraftPlayer; 4],
    }

    pub(crate) struct DraftPlayer {
        /// On the king's side, and on the queen's.
        pub(crate) castling: [bool; 2],
        /// The cell that the player's pawn has just skipped.
        pub(crate) en_passant: Option<usize>,
        pub(crate) points: u32,
        pub(crate) resigned: bool,
        /// Of a player who has resigned, that it was their time that ran out.
        pub(crate) flagged: bool,
    }
}

impl Request {
    /// The request on the first line of `message`, and the bytes after that line.
    pub(crate) fn read(message: &[u8]) -> super::Result<(Self, &[u8])> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let request = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|error| format!("this is no request: {error}"))?;
        Ok((request, parts.next().unwrap_or_default()))
    }
}
