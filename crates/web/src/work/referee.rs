//! A game that is being played: whose turn it is, the clocks, resignations and take-backs.

use super::clock::TICK;
use super::document::{edit, game_of, show};
use super::{history, seats};
use crate::messages::{
    Action, ActionContext, Change, Clock, Edit, Node, Opponent, Play, Question, Result, Search,
    Study, Terms, TurnTime, Work, WorkState, count_turns,
};

/// The least milliseconds of an engine's turn: `PACE` while a person is still playing, and
/// otherwise `QUICK_PACE`.
const PACE: u32 = 350;
const QUICK_PACE: u32 = 60;

struct Referee {
    work: Work,
    terms: Terms,
    study: Study,
    context: ActionContext,
}

pub(super) fn act(
    work: Work,
    terms: Terms,
    action: Action,
    context: ActionContext,
) -> Result<WorkState> {
    let (before, opens) = (game_of(&work)?.clone(), action == Action::Open);
    let study = show(&before)?;
    seats::check_count(&terms.seats, study.players.len())?;
    let mut referee = Referee { work, terms, study, context };
    referee.count_time(opens)?;
    let question = referee.apply(action)?;
    let play = Some(referee.play());
    let Referee { work, terms, mut study, .. } = referee;
    for (seat, player) in study.players.iter_mut().enumerate() {
        player.name = player.name.take().or(seats::name(&terms.seats, seat)?);
    }
    study.at = study.last;
    let study = (opens || work.document != Some(before)).then_some(study);
    Ok(WorkState { work, study, question, play, ..WorkState::default() })
}

impl Referee {
    fn node(&self) -> &Node {
        &self.study.nodes[self.study.last]
    }

    /// The people who are still playing, in the order in which they will next move.
    fn people(&self) -> impl Iterator<Item = usize> {
        let Node { turn, seats, .. } = self.node();
        let order = (0..seats.len()).map(move |step| (turn.unwrap_or(0) + step) % seats.len());
        order.filter(|&player| seats[player].playing && self.terms.seats[player].is_none())
    }

    fn person_to_move(&self) -> Option<usize> {
        self.people().next().filter(|&person| self.node().turn == Some(person))
    }

    /// The clock of the player to move, as it stood when the turn began.
    fn clock(&self) -> Option<Clock> {
        let node = self.node();
        let left = node.seats[node.turn.filter(|_| !node.walks)?].clock?;
        Some(Clock { left, increment: self.terms.increment? })
    }

    /// The clock of the player to move, if it is running. A clock starts at its player's second
    /// turn.
    fn running_clock(&self) -> Option<Clock> {
        let turn = self.node().turn;
        self.clock().filter(|_| self.study.nodes.iter().any(|node| node.player == turn))
    }

    fn spent(&self) -> u32 {
        self.work.time.map_or(0, |time| time.spent)
    }

    /// The last turn that a person chose.
    fn last_choice(&self) -> Option<usize> {
        let is_person = |player: usize| self.terms.seats[player].is_none();
        let nodes = &self.study.nodes[..=self.study.last];
        nodes.iter().rposition(|node| node.chosen && node.player.is_some_and(is_person))
    }

    fn count_time(&mut self, opens: bool) -> Result<()> {
        let Some(clock) = self.person_to_move().and(self.running_clock()) else { return Ok(()) };
        let (time, now) = (self.work.time.unwrap_or_default(), self.context.now);
        self.work.time = Some(if opens { time.resume(now) } else { time.run(now) });
        match self.spent() >= clock.left {
            true => self.end_turn(Edit::Flag { seed: self.context.seed }, self.spent()),
            false => Ok(()),
        }
    }

    fn apply(&mut self, action: Action) -> Result<Option<Question>> {
        let (last, person) = (self.study.last, self.person_to_move());
        let is_engines = person.is_none() && self.node().turn.is_some();
        match action {
            Action::Move { at, id } if at == last && person.is_some() => {
                self.end_turn(Edit::Play { moves: vec![id], clock: None }, self.spent())?;
            }
            // The engine's clock is charged only for its search, and not for the pause that lets
            // people follow.
            Action::Decide { at, decision } if at == last && is_engines => {
                self.end_turn(decision.edit, decision.time)?;
            }
            Action::Claim { at } if at == last && self.node().can_claim => {
                let Some(person) = person else { return Ok(None) };
                let side = &self.study.board.sides[person];
                let text = format!("End the game, and claim the win for {side}?");
                return self.resign(person, Question { text, yes: "Claim the win".into() });
            }
            Action::Resign { player } if self.resigners().any(|it| it == player) => {
                return self.resign(player, self.resignation_question(player));
            }
            Action::TakeBack => return self.take_back(),
            Action::Undo => self.undo_take_back()?,
            Action::Leave => self.work.time = self.work.time.map(TurnTime::stop),
            Action::Edit { .. } | Action::Write { .. } | Action::Redo => {
                return Err("that cannot be done to a game that is being played".into());
            }
            // Nothing to do, or the game has gone on while the action was on its way.
            _ => {}
        }
        Ok(None)
    }

    fn resigners(&self) -> impl Iterator<Item = usize> {
        self.people().filter(|person| !self.work.resigning.contains(person))
    }

    fn resignation_question(&self, player: usize) -> Question {
        let text = format!("Resign for {}?", self.study.board.sides[player]);
        Question { text, yes: "Resign".into() }
    }

    fn resign(&mut self, player: usize, question: Question) -> Result<Option<Question>> {
        if !self.context.is_confirmed {
            return Ok(Some(question));
        }
        self.work.resigning.push(player);
        self.resign_if_due().map(|()| None)
    }

    /// A player can resign only on their own turn.
    fn resign_if_due(&mut self) -> Result<()> {
        let people = Vec::from_iter(self.people());
        self.work.resigning.retain(|player| people.contains(player));
        match self.person_to_move().is_some_and(|person| self.work.resigning.contains(&person)) {
            true => {
                self.end_turn(Edit::Resign { seed: self.context.seed, clock: None }, self.spent())
            }
            false => Ok(()),
        }
    }

    /// Ends the turn, which has taken `spent` milliseconds, and writes the clock into the game.
    fn end_turn(&mut self, mut how: Edit, spent: u32) -> Result<()> {
        let (left, increment) = match self.running_clock() {
            Some(clock) => (Some(clock.left.saturating_sub(spent)), clock.increment),
            None => (self.clock().map(|clock| clock.left), 0),
        };
        match &mut how {
            _ if left == Some(0) => how = Edit::Flag { seed: self.context.seed },
            Edit::Play { clock, .. } => *clock = left.map(|left| left.saturating_add(increment)),
            Edit::Resign { clock, .. } => *clock = left,
            Edit::Flag { .. } if left.is_some() => {}
            _ => return Err("that edit does not end a turn".into()),
        }
        self.study = edit(game_of(&self.work)?, self.study.last, how)?;
        self.work.document = Some(self.study.document.clone());
        // A take-back can no longer be undone once another turn is played.
        self.work.undo.clear();
        self.begin_turn(0)
    }

    fn begin_turn(&mut self, spent: u32) -> Result<()> {
        let runs = self.person_to_move().and(self.running_clock());
        self.work.time = runs.map(|_| TurnTime { spent, counted: Some(self.context.now) });
        self.resign_if_due()
    }

    fn take_back(&mut self) -> Result<Option<Question>> {
        let Some(choice) = self.last_choice() else { return Ok(None) };
        let (last, is_over) = (self.study.last, self.node().result.is_some());
        let turns = last + 1 - choice;
        if !self.context.is_confirmed && (is_over || turns > self.terms.seats.len()) {
            let result = if is_over { " and the result" } else { "" };
            let text = format!("Take back {}{result}?", count_turns(turns));
            return Ok(Some(Question { text, yes: "Take back".into() }));
        }
        self.study = edit(game_of(&self.work)?, choice, Edit::Delete)?;
        let about = Change {
            nodes: (last, self.study.at),
            spent: self.work.time.map(|time| time.spent),
            resigning: std::mem::take(&mut self.work.resigning),
            ..Change::default()
        };
        history::record(&mut self.work, &self.study.document.text, &about)?;
        self.begin_turn(0).map(|()| None)
    }

    fn undo_take_back(&mut self) -> Result<()> {
        let Some(change) = history::undo(&mut self.work)? else { return Ok(()) };
        self.study = show(game_of(&self.work)?)?;
        self.work.redo.clear();
        self.work.resigning = change.resigning;
        self.begin_turn(change.spent.unwrap_or(0))
    }

    fn play(&self) -> Play {
        let (node, awaits_person) = (self.node(), self.person_to_move().is_some());
        let has_people = self.people().next().is_some();
        let counted = self.work.time.map_or(Some(self.context.now), |time| time.counted);
        let left = self.running_clock().map(|clock| clock.left.saturating_sub(self.spent()));
        let running = counted.zip(left);
        let search = |player: usize| Search {
            opponent: self.terms.seats[player].clone().unwrap_or(Opponent::Level(0)),
            clock: self.clock(),
            pace: if has_people { PACE } else { QUICK_PACE },
        };
        Play {
            standing: node.result.clone().unwrap_or_else(|| self.standing()),
            has_people,
            awaits_person,
            resignation: self.resigners().next().map(|it| (it, self.resignation_question(it))),
            can_claim: awaits_person && node.can_claim,
            can_take_back: self.last_choice().is_some(),
            deadline: running.map(|(counted, left)| counted + f64::from(left)),
            tick: running
                .filter(|_| awaits_person)
                .map(|(counted, left)| counted + f64::from(left.min(TICK))),
            search: node.turn.filter(|_| !awaits_person && node.result.is_none()).map(search),
        }
    }

    fn standing(&self) -> String {
        let (node, sides) = (self.node(), &self.study.board.sides);
        let doing = match self.person_to_move() {
            Some(_) => " to move.",
            None if node.walks => "'s king walks.",
            None => " is thinking…",
        };
        let waiting = self.people().filter(|person| self.work.resigning.contains(person));
        let waiting = waiting.map(|person| format!(" {} resigns on their turn.", sides[person]));
        format!("{}{doing}{}", sides[node.turn.unwrap_or(0)], String::from_iter(waiting))
    }
}
