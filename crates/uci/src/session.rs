//! The commands. This thread never waits for a search, so `stop` and `isready` are always heard.

use crate::go::Settings;
use crate::options::{SetOption, invalid};
use crate::output::{Output, quoted};
use crate::search::Signals;
use crate::service::{AnyService, Taken};
use crate::worker::{DEFAULT_HASH, Job, Worker};
use crate::{Service, UciOption};
use quadrille_search::Skill;
use std::ops::ControlFlow;
use std::sync::Weak;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::thread::Thread;
use std::time::{Duration, Instant};

const NO_POSITION: &str = "Invalid command: the last position was refused";

pub(crate) struct Session {
    services: Vec<Service>,
    /// The index of the service that plays the present variant.
    present: usize,
    /// Each value of `UCI_Variant`, with the index of its service.
    variants: Vec<(&'static str, usize)>,
    /// `None` after the end of the input.
    jobs: Option<Sender<Job>>,
    worker: Thread,
    /// The searches that may not be over yet.
    searches: Vec<Weak<Signals>>,
    settings: Settings,
}

impl Session {
    pub(crate) fn new(services: Vec<Service>, jobs: Sender<Job>, worker: Thread) -> Self {
        let named = |(index, service): (usize, &Service)| {
            service.0.variants().into_iter().map(move |name| (name, index))
        };
        Self {
            variants: services.iter().enumerate().flat_map(named).collect(),
            services,
            present: 0,
            jobs: Some(jobs),
            worker,
            searches: Vec::new(),
            settings: Settings::default(),
        }
    }

    /// Breaks on `quit`. Unknown words before a command are skipped, as the specification asks.
    pub(crate) fn handle(&mut self, line: &str, output: &Output) -> ControlFlow<()> {
        self.searches.retain(|search| search.strong_count() > 0);
        let words: Vec<&str> = line.split_whitespace().collect();
        for (index, &word) in words.iter().enumerate() {
            match self.run(line, word, &words[index + 1..], output) {
                None if word == "quit" => return ControlFlow::Break(()),
                None => continue,
                Some(Ok(())) => {}
                Some(Err(message)) => output.note(message),
            }
            return ControlFlow::Continue(());
        }
        if let Some(first) = words.first() {
            output.note(format_args!("Invalid command: {} is unknown", quoted(first)));
        }
        ControlFlow::Continue(())
    }

    /// Answers a line that cannot be read. `start` holds as much of it as was kept.
    pub(crate) fn refuse(&mut self, start: &str, cause: &str, output: &Output) {
        output.note(format_args!("Invalid command: {cause}"));
        match start.split_whitespace().next() {
            Some("position") => drop(self.position(&[])),
            Some("go") => self.go(&["movetime", "0"]),
            _ => {}
        }
    }

    /// Runs one command. `None` for `quit`, and for a word that is no command.
    fn run(
        &mut self,
        line: &str,
        command: &str,
        words: &[&str],
        output: &Output,
    ) -> Option<Result<(), String>> {
        match command {
            "uci" => self.introduce(output),
            "isready" if self.searches.is_empty() => self.send(|worker| {
                worker.prepare();
                worker.output.say("readyok");
            }),
            "isready" => output.say("readyok"),
            "setoption" => return Some(self.set_option(line, words)),
            "ucinewgame" => {
                self.settings.searches = 0;
                self.position(&["startpos"]).ok();
                self.clear();
            }
            "position" => return Some(self.position(words)),
            "go" if words.first() == Some(&"perft") => return Some(self.perft(&words[1..])),
            "go" => self.go(words),
            "stop" => self.stop(|_| true),
            "ponderhit" => self.ponder_hit(),
            "d" => match self.service().diagram() {
                Some(diagram) => self.answer(diagram, output),
                None => return Some(Err(NO_POSITION.into())),
            },
            "legalmoves" => {
                let moves = self.service().legal_moves().unwrap_or_default();
                self.answer(format!("legalmoves {}", moves.join(" ")).trim_end().into(), output);
            }
            "get_num_legal_moves" => {
                let count = self.service().legal_moves().map_or(0, |moves| moves.len());
                self.answer(format!("info string n_legal {count}"), output);
            }
            "debug" | "register" => {}
            _ => return None,
        }
        Some(Ok(()))
    }

    fn service(&self) -> &dyn AnyService {
        &*self.services[self.present].0
    }

    /// The options that every engine has.
    fn options(&self) -> [UciOption<Self>; 7] {
        let (full, variants) = (Skill::FULL.level().into(), self.variants.iter().map(|it| it.0));
        [
            UciOption::combo("UCI_Variant", &Vec::from_iter(variants), Self::set_variant),
            UciOption::spin("Hash", DEFAULT_HASH, 1..=1 << 20, |it, megabytes| {
                it.supersede(move |worker| worker.set_hash(megabytes));
                Ok(())
            }),
            UciOption::button("Clear Hash", Self::clear),
            UciOption::spin("MultiPV", 1, 1..=256, |it, lines| {
                it.settings.lines = lines;
                Ok(())
            }),
            UciOption::check("Ponder", false, |it, on| it.settings.names_ponder_move = on),
            UciOption::spin("Move Overhead", 0, 0..=5000, |it, milliseconds| {
                it.settings.overhead = Duration::from_millis(milliseconds as u64);
                Ok(())
            }),
            UciOption::spin("Skill Level", full, 0..=full, |it, level| {
                it.settings.skill = Skill::new(level as u8);
                Ok(())
            }),
        ]
    }

    fn introduce(&self, output: &Output) {
        output.say(concat!("id name Quadrille ", env!("CARGO_PKG_VERSION")));
        output.say("id author the Quadrille project");
        self.options().iter().for_each(|option| output.say(option));
        self.services.iter().flat_map(|it| it.0.declarations()).for_each(|line| output.say(line));
        output.say("uciok");
    }

    fn set_option(&mut self, line: &str, words: &[&str]) -> Result<(), String> {
        let command = SetOption::parse(line, words)?;
        if let Some(change) = command.of(&self.options())? {
            return change(self).map_err(invalid);
        }
        for service in &mut self.services {
            match service.0.set_option(&command)? {
                Taken::Unknown => continue,
                Taken::Done => {}
                Taken::Queued(job) => self.supersede(job),
            }
            return Ok(());
        }
        Err(invalid(format_args!("{} is unknown", quoted(&command.name))))
    }

    fn set_variant(&mut self, index: usize) -> Result<(), String> {
        let (name, service) = self.variants[index];
        self.services[service].0.set_variant(name)?;
        self.stop(Signals::waits);
        if std::mem::replace(&mut self.present, service) != service {
            let engine = self.service().memory();
            self.send(|worker| worker.switch_to(engine));
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.supersede(|worker| worker.clear());
    }

    fn position(&mut self, words: &[&str]) -> Result<(), String> {
        self.stop(Signals::waits);
        self.services[self.present].0.set_position(words)
    }

    fn go(&mut self, words: &[&str]) {
        let Some((job, signals)) = self.service().go(words, &self.settings) else {
            return self.supersede(|worker| worker.output.say("bestmove 0000"));
        };
        self.supersede(job);
        self.searches.push(signals);
        self.settings.searches += 1;
    }

    fn perft(&self, words: &[&str]) -> Result<(), String> {
        let depth = words.concat().parse().ok().filter(|_| words.len() == 1);
        let depth = depth.ok_or("Invalid command: expected go perft DEPTH")?;
        self.supersede(self.service().perft(depth).ok_or(NO_POSITION)?);
        Ok(())
    }

    fn ponder_hit(&self) {
        for search in self.searches.iter().filter_map(Weak::upgrade) {
            search.ponder_hit.get_or_init(Instant::now);
        }
        self.worker.unpark();
    }

    /// Answers a question about the position. After `stop`, the answer is queued behind the search's
    /// `bestmove`, because a runner discards every line up to that move.
    fn answer(&self, text: String, output: &Output) {
        if self.searches.iter().filter_map(Weak::upgrade).all(|search| search.stop.load(Relaxed)) {
            self.send(|worker| worker.output.say(text));
        } else {
            output.say(text);
        }
    }

    fn send(&self, job: impl FnOnce(&mut Worker) + Send + 'static) {
        if let Some(jobs) = &self.jobs {
            // The worker leaves early only by a panic, which the scope passes on.
            jobs.send(Box::new(job)).ok();
        }
    }

    /// Queues `job`, and stops any earlier search that would keep it waiting for ever.
    fn supersede(&self, job: impl FnOnce(&mut Worker) + Send + 'static) {
        self.stop(Signals::waits);
        self.send(job);
    }

    fn stop(&self, which: impl Fn(&Signals) -> bool) {
        for search in self.searches.iter().filter_map(Weak::upgrade).filter(|it| which(it)) {
            search.stop.store(true, Relaxed);
        }
        self.worker.unpark();
    }

    /// Stops unlimited searches, and lets the worker finish the other jobs and exit.
    pub(crate) fn end_input(&mut self) {
        self.stop(Signals::waits);
        self.jobs = None;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop(|_| true);
    }
}
