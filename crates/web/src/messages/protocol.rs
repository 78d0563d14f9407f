//! The page's requests, and the back end's replies.

use super::{
    Action, ActionContext, Analysis, Choices, Clock, Decision, Details, Document, Draft, Fault,
    Hello, Judgement, Opened, Opponent, PositionText, Result, Summary, Validation, Work, WorkState,
    messages,
};

messages! {
    #[serde(tag = "ask")]
    pub(crate) enum Request {
        /// Asks for the data that never changes.
        Hello,
        /// Lists the games or positions in the file whose bytes follow the request.
        Open { name: String },
        /// Begins a four-player game to play, or without `choices` an analysis.
        Start { position: PositionText, choices: Option<Choices> },
        /// Applies an action to a piece of work. Work changes in no other way.
        Act { work: Box<Work>, action: Action, context: ActionContext },
        /// Asks for the legal moves at node `at`, and its position as text.
        Look { document: Document, at: usize },
        /// Draws node `at`, with the player `seat` at the bottom.
        Picture { document: Document, at: usize, seat: usize },
        /// Turns a position into a draft for the position editor.
        Draft { position: PositionText },
        /// Turns a FEN4 that was typed in the editor into a draft that replaces `draft`.
        Retype { draft: Draft, text: String },
        /// Asks whether a position that names no mode fits both Teams and free-for-all.
        IsAmbiguous { position: PositionText },
        /// Checks whether the editor's draft is a valid position.
        Validate { draft: Draft },
        /// Searches node `at`, and sends the best lines after each depth.
        Analyse { document: Document, at: usize },
        /// Chooses the engine's turn at the end of the main line.
        Think { document: Document, opponent: Opponent, seed: u32, clock: Option<Clock> },
        /// Judges each turn of the main line, and then each player. `done` holds the `findings` of
        /// the turns that are judged already.
        Review {
            document: Document,
            #[serde(default)]
            #[cfg_attr(test, ts(type = "unknown[]"))]
            done: Vec<serde_json::Value>,
        },
    }

    #[serde(tag = "kind", content = "value")]
    pub(crate) enum Reply {
        Fault(Fault),
        Hello(Hello),
        Opened(Opened),
        State(Box<WorkState>),
        Details(Details),
        /// The text of an SVG file.
        Picture(String),
        Draft(Draft),
        Validation(Validation),
        Ambiguous(bool),
        Analysis(Analysis),
        Decision(Decision),
        Judgement(Judgement),
        /// A summary for each player, which ends a review.
        Summaries(Vec<Summary>),
    }
}

impl Request {
    /// Returns the request on the first line of `message`, and the bytes after that line.
    pub(crate) fn read(message: &[u8]) -> Result<(Self, &[u8])> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let request = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|error| format!("the request cannot be read: {error}"))?;
        Ok((request, parts.next().unwrap_or_default()))
    }
}

impl Reply {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has only text for keys")
    }
}
