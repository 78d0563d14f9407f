//! A piece of work, what a person does to it, and what comes of that.
//!
//! Times are milliseconds on the page's clock, which stands still while the connection is lost.

use super::{Clock, Decision, Document, Edit, Fault, Study, messages};

messages! {
    /// An analysis, a played game or a game file, as it is stored. Whatever a release has stored
    /// must stay readable, so a new field needs a default.
    #[derive(Default)]
    pub(crate) struct Work {
        /// The game. Beside a game file, it is the moves that were tried out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) document: Option<Document>,
        /// A game file that is being written.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) text: Option<String>,
        /// What the reader said of the file that the game came from.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) notes: Vec<String>,
        /// Whether the game was opened to be reviewed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub(crate) review: bool,
        /// Only a played game has terms.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) terms: Option<Terms>,
        /// The players whose resignation waits for their turn.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) resigning: Vec<usize>,
        /// Present while a person's clock runs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) time: Option<TurnTime>,
        /// The changes that lead to earlier versions. The last is applied first.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) undo: Vec<Change>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) redo: Vec<Change>,
    }

    pub(crate) struct Terms {
        /// For each player, the engine's level, or none for a person.
        pub(crate) seats: Vec<Option<usize>>,
        /// An untimed game has none.
        pub(crate) increment: Option<u32>,
    }

    /// How long the person to move has taken over this turn.
    #[derive(Copy, Default)]
    pub(crate) struct TurnTime {
        pub(crate) spent: u32,
        /// When `spent` was counted. None if the game was left then.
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
        /// It undoes typing, so further typing may join it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub(crate) typed: bool,
        /// For a take-back, the time that the abandoned turn had taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) spent: Option<u32>,
        /// For a take-back, the resignations that it cancelled.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) resigning: Vec<usize>,
    }

    /// What is chosen before a four-player game is played.
    pub(crate) struct Choices {
        pub(crate) seats: Vec<Option<usize>>,
        pub(crate) minutes: f64,
        /// Added after each move.
        pub(crate) seconds: u16,
    }

    /// In a played game, an action with an `at` is dropped if the game has gone on from that node.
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
        /// Only time has passed.
        Tick,
        /// Stops the clock until the game is opened again.
        Leave,
    }

    /// What the page knows and the back end cannot.
    #[derive(Copy, Default)]
    pub(crate) struct Moment {
        pub(crate) now: f64,
        pub(crate) seed: u32,
        /// The person has said yes to this action's question.
        pub(crate) is_sure: bool,
    }

    #[derive(Default)]
    pub(crate) struct Outcome {
        pub(crate) work: Work,
        /// How to store `work`. None if it is unchanged.
        pub(crate) saving: Option<Saving>,
        /// Sent when work is opened, and when there is another game to show.
        pub(crate) study: Option<Study>,
        /// The action was not taken, and waits for a yes.
        pub(crate) question: Option<Question>,
        /// What is wrong with a game file.
        pub(crate) fault: Option<Fault>,
        /// How many of the moves that were tried out a game file now forbids.
        pub(crate) forbidden: usize,
        pub(crate) play: Option<Play>,
    }

    pub(crate) enum Saving {
        Revision,
        /// Only a clock has run, which must not count as a change against another tab.
        Time,
    }

    pub(crate) struct Question {
        pub(crate) text: String,
        /// The label of the button that agrees.
        pub(crate) yes: String,
    }

    /// How a played game stands.
    pub(crate) struct Play {
        /// Who is to move, or the result.
        pub(crate) standing: String,
        pub(crate) has_people: bool,
        pub(crate) awaits_person: bool,
        /// Whom Resign would resign for, and its question, so that the page can ask at once.
        pub(crate) resignation: Option<(usize, Question)>,
        pub(crate) can_claim: bool,
        pub(crate) can_take_back: bool,
        /// When the player to move runs out of time, if their clock runs.
        pub(crate) deadline: Option<f64>,
        /// When to send a tick.
        pub(crate) tick: Option<f64>,
        pub(crate) search: Option<Search>,
    }

    /// What to ask the engine, whose turn it is.
    pub(crate) struct Search {
        pub(crate) level: usize,
        pub(crate) clock: Option<Clock>,
        /// The least time before its move is made, so that a person can follow the game.
        pub(crate) pace: u32,
    }
}
