//! What the page sends with its requests: games, positions and edits.

use super::messages;

messages! {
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

    /// A four-player position as text. A missing mode is inferred from the FEN4, and missing rules
    /// are that mode's defaults.
    pub(crate) struct PositionText {
        pub(crate) fen: String,
        pub(crate) mode: Option<String>,
        pub(crate) rules: Option<String>,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Edit {
        /// Plays moves. `clock` is the mover's time after the last of them, in milliseconds.
        Play { moves: Vec<String>, clock: Option<u32> },
        /// Resigns. In free-for-all the king may then walk, and `seed` picks its first move.
        Resign { seed: u32, clock: Option<u32> },
        /// Loses on time.
        Flag { seed: u32 },
        Comment { text: String },
        /// Moves a variation up by one level.
        Promote,
        MakeMain,
        /// Deletes a turn and all that follows it.
        Delete,
    }

    /// A player's clock, in milliseconds.
    #[derive(Copy)]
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
        /// The right to castle on the king's side, and on the queen's side.
        pub(crate) castling: [bool; 2],
        /// The cell that the player's pawn has just skipped.
        pub(crate) en_passant: Option<usize>,
        pub(crate) points: u32,
        pub(crate) resigned: bool,
        /// The player left because their time ran out. It counts only together with `resigned`.
        pub(crate) flagged: bool,
    }
}
