//! A piece of work, the actions on it, and its state after an action.
//!
//! Times are milliseconds on the page's clock, which stands still while the connection is lost.

use super::{Clock, Decision, Document, Edit, Fault, Study, messages};

messages! {
    /// An analysis, a played game or a game file, as it is stored. Whatever a release has stored
    /// must stay readable, so a new field needs a default.
    #[derive(Default)]
    pub(crate) struct Work {
        /// The game. For a game file, it holds the moves that were tried out on the board beside
        /// it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) document: Option<Document>,
        /// The text of a game file that is being written.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) text: Option<String>,
        /// The errors and warnings from reading the file that the game came from.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) notes: Vec<String>,
        /// Whether the game was opened to be reviewed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub(crate) review: bool,
        /// The seats and time control of a played game. Other work has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) terms: Option<Terms>,
        /// The players whose resignation waits for their turn.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) resigning: Vec<usize>,
        /// The time that the current turn has taken, while a person's clock runs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) time: Option<TurnTime>,
        /// The changes that lead to earlier versions. The last is applied first.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) undo: Vec<Change>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) redo: Vec<Change>,
    }

    /// Who takes a seat that no person has.
    #[serde(untagged)]
    pub(crate) enum Opponent {
        /// The engine, at the level with this number.
        Level(usize),
        /// The bot that the server's command line has given this name.
        Bot(String),
    }

    pub(crate) struct Terms {
        /// Who has each seat. `None` is a person.
        pub(crate) seats: Vec<Option<Opponent>>,
        /// The milliseconds added after each move, or `None` in a game without clocks.
        pub(crate) increment: Option<u32>,
    }

    /// How long the person to move has taken over this turn.
    #[derive(Copy, Default)]
    pub(crate) struct TurnTime {
        pub(crate) spent: u32,
        /// When `spent` was last brought up to date. `None` while the game is not open.
        pub(crate) counted: Option<f64>,
    }

    /// Replaces `length` bytes of a document or a game file, from `start` on, with `text`.
    #[derive(Default)]
    pub(crate) struct Change {
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub(crate) of_game_file: bool,
        pub(crate) start: usize,
        pub(crate) length: usize,
        pub(crate) text: String,
        /// The node to show after the change, and after it is reversed.
        pub(crate) nodes: (usize, usize),
        /// Whether the change undoes typing, so that further typing can be merged into it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub(crate) typed: bool,
        /// For a take-back, the time that the abandoned turn had taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) spent: Option<u32>,
        /// For a take-back, the resignations that it cancelled.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) resigning: Vec<usize>,
    }

    /// What the user chooses before a four-player game.
    pub(crate) struct Choices {
        pub(crate) seats: Vec<Option<Opponent>>,
        pub(crate) minutes: f64,
        /// The seconds added after each move.
        pub(crate) seconds: u16,
    }

    /// Something that is done to a piece of work. In a played game, an action with an `at` is
    /// ignored if the game has moved on from that node.
    #[serde(tag = "kind")]
    pub(crate) enum Action {
        Open,
        Undo,
        Redo,
        /// Changes an analysis, or the moves beside a game file.
        Edit { at: usize, edit: Edit },
        /// Replaces the text of a game file.
        Write { text: String },
        /// A person's move in a played game.
        Move { at: usize, id: String },
        /// The engine's turn in a played game.
        Decide { at: usize, decision: Decision },
        Resign { player: usize },
        Claim { at: usize },
        TakeBack,
        /// Brings the running clock up to date.
        Tick,
        /// Stops the clock until the game is opened again.
        Leave,
    }

    /// What an action needs from the page, since the back end has no clock or randomness of its
    /// own.
    #[derive(Copy, Default)]
    pub(crate) struct ActionContext {
        pub(crate) now: f64,
        pub(crate) seed: u32,
        /// Whether the user has confirmed the action, after its [`Question`].
        pub(crate) is_confirmed: bool,
    }

    /// A piece of work after an action, with what the page needs to show and store it.
    #[derive(Default)]
    pub(crate) struct WorkState {
        pub(crate) work: Work,
        /// How to store `work`, or `None` if it is unchanged.
        pub(crate) saving: Option<Saving>,
        /// The game to show. It is sent only when the work is opened or its game has changed.
        pub(crate) study: Option<Study>,
        /// A question for the user. The action was not applied, and must be sent again once
        /// confirmed.
        pub(crate) question: Option<Question>,
        /// The error in the game file, if it has one.
        pub(crate) fault: Option<Fault>,
        /// How many of the tried-out moves the game file now forbids.
        pub(crate) forbidden: usize,
        pub(crate) play: Option<Play>,
    }

    pub(crate) enum Saving {
        /// Save it as a new revision.
        Revision,
        /// Only a clock has run. Keep the revision, so that another tab's save does not conflict.
        Time,
    }

    pub(crate) struct Question {
        pub(crate) text: String,
        /// The label of the button that confirms.
        pub(crate) yes: String,
    }

    /// The state of a played game.
    pub(crate) struct Play {
        /// Who is to move, or the result.
        pub(crate) standing: String,
        pub(crate) has_people: bool,
        pub(crate) awaits_person: bool,
        /// The player for whom Resign would resign, and the question to ask. With this the page can
        /// ask at once.
        pub(crate) resignation: Option<(usize, Question)>,
        pub(crate) can_claim: bool,
        pub(crate) can_take_back: bool,
        /// When the player to move runs out of time, if their clock runs.
        pub(crate) deadline: Option<f64>,
        /// When to send a tick.
        pub(crate) tick: Option<f64>,
        pub(crate) search: Option<Search>,
    }

    /// The search to request when it is the engine's turn.
    pub(crate) struct Search {
        pub(crate) opponent: Opponent,
        pub(crate) clock: Option<Clock>,
        /// The least milliseconds before the move is made, so that a person can follow the game.
        pub(crate) pace: u32,
    }
}
