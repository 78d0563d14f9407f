//! A stand-in for the page, which stores work when it is told to, and has a clock of its own.

use crate::*;

#[derive(Clone)]
pub(crate) struct Tab {
    pub(crate) stored: Value,
    pub(crate) state: Value,
    pub(crate) study: Value,
    /// In milliseconds.
    pub(crate) now: u64,
    action: Value,
}

impl Tab {
    #[track_caller]
    pub(crate) fn open(stored: Value) -> Self {
        let (state, study, action) = Default::default();
        let mut tab = Self { stored, state, study, now: 1_800_000_000_000, action };
        tab.reload();
        tab
    }

    /// A new four-player game.
    #[track_caller]
    pub(crate) fn start(mode: &str, fen: &str, seats: Value, clock: (u32, u32)) -> Self {
        let choices = json!({"seats": seats, "minutes": clock.0, "seconds": clock.1});
        let position = json!({"fen": fen, "mode": mode});
        Self::open(
            ask(json!({"ask": "start", "position": position, "choices": choices}))["work"].take(),
        )
    }

    /// Forgets all that was not stored.
    #[track_caller]
    pub(crate) fn reload(&mut self) -> &mut Self {
        self.state = json!({"work": self.stored});
        self.act("open")
    }

    #[track_caller]
    pub(crate) fn act(&mut self, kind: &str) -> &mut Self {
        self.send(json!({"kind": kind}))
    }

    #[track_caller]
    pub(crate) fn send(&mut self, action: Value) -> &mut Self {
        self.action = action;
        self.ask(false)
    }

    /// Says yes to the question that the last action raised.
    #[track_caller]
    pub(crate) fn agree(&mut self) -> &mut Self {
        assert!(self.question().is_some(), "nothing was asked");
        self.ask(true)
    }

    #[track_caller]
    fn ask(&mut self, is_confirmed: bool) -> &mut Self {
        let mut request = act(self.state["work"].take(), self.action.clone());
        request["context"] = json!({"now": self.now, "seed": 1, "isConfirmed": is_confirmed});
        self.state = ask(request);
        if !self.state["saving"].is_null() {
            self.stored = self.state["work"].clone();
        }
        if !self.state["study"].is_null() {
            self.study = self.state["study"].clone();
        }
        self
    }

    /// Lets time pass, and sends each tick that is asked for.
    pub(crate) fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + milliseconds;
        while let Some(tick) = self.state["play"]["tick"].as_f64().filter(|&it| it <= end as f64) {
            self.now = tick as u64;
            self.act("tick");
        }
        self.now = end;
        self
    }

    #[track_caller]
    pub(crate) fn edit(&mut self, at: usize, edit: Value) -> &mut Self {
        self.send(json!({"kind": "edit", "at": at, "edit": edit}))
    }

    /// Adds moves to an analysis.
    #[track_caller]
    pub(crate) fn play(&mut self, at: usize, moves: &[&str]) -> &mut Self {
        self.edit(at, json!({"kind": "play", "moves": moves}))
    }

    /// Makes people's moves in a played game.
    #[track_caller]
    pub(crate) fn moves(&mut self, moves: &str) -> &mut Self {
        for id in moves.split(' ') {
            self.send(json!({"kind": "move", "at": self.turns(), "id": id}));
        }
        self
    }

    /// With those of variations.
    pub(crate) fn turns(&self) -> usize {
        list(&self.study["nodes"]).len() - 1
    }

    pub(crate) fn text(&self) -> &str {
        self.stored["document"]["text"].as_str().unwrap()
    }

    pub(crate) fn question(&self) -> Option<&str> {
        self.state["question"]["text"].as_str()
    }

    pub(crate) fn standing(&self) -> &str {
        self.state["play"]["standing"].as_str().unwrap()
    }

    /// What the running clock shows.
    pub(crate) fn time_left(&self) -> Option<u64> {
        Some(self.state["play"]["deadline"].as_f64()? as u64 - self.now)
    }

    /// Each player's clock after the last turn.
    pub(crate) fn clocks(&self) -> Value {
        column(&last_node(&self.study)["seats"], "clock")
    }
}

pub(crate) const ROUND: &str = "h2h3 b7c7 g13g12 m8l8";

/// Red and Yellow are left, and Red leads by more than Yellow can make up.
pub(crate) const CLAIMABLE: &str = "R-0,1,0,1-0,0,0,0-0,0,0,0-60,0,0,0-0-\
    x,x,x,3,yK,4,x,x,x/x,x,x,6,yP,1,x,x,x/x,x,x,8,x,x,x/14/14/14/14/14/14/14/14/\
    x,x,x,8,x,x,x/x,x,x,1,rP,6,x,x,x/x,x,x,4,rK,3,x,x,x";

pub(crate) fn people() -> Value {
    json!([null, null, null, null])
}

#[test]
fn what_version_0_1_0_stored_opens_whole_and_is_not_rewritten() {
    let store: Value = serde_json::from_str(include_str!("../browser/store-1.json")).unwrap();
    let open = |id: &str| {
        let tab = Tab::open(store["bodies"][id].clone());
        assert_eq!(tab.state["work"], store["bodies"][id]);
        assert_eq!(tab.state["saving"], Value::Null);
        tab
    };
    let mut analysis = open("a");
    assert_eq!(column(&analysis.study["nodes"], "comment"), json!(["", "bold", ""]));
    analysis.edit(1, json!({"kind": "delete"})).reload().act("undo");
    assert_eq!(analysis.stored["document"], store["bodies"]["a"]["document"]);

    let mut game = open("b");
    assert_eq!(game.study["players"][1]["name"], "You");
    assert_eq!(game.moves("b7c7").clocks(), json!([180_000, 180_000, 180_000, 180_000]));
    assert_eq!(game.state["play"]["search"]["opponent"], 0);
    assert_eq!(open("c").study["board"]["lengths"], json!([3, 3]));
}
