//! One search on several threads. They all search the same tree, and speed each other up through
//! the table that they share.

use crate::deepening::{Deepening, Tree};
use crate::ffa::{self, Strategy};
use crate::game::Game;
use crate::movegen::attacks::{Backend, Portable, Vector};
use crate::position::{Mode, Move};
use crate::table::Table;
use crate::teams::{self, Continuations, History};
use crate::watch::{Control, Watch};
use crate::{Evaluator, Report};
use std::thread;

/// What one thread keeps to itself.
pub(crate) struct Worker {
    pub(crate) history: History,
    pub(crate) evaluator: Box<dyn Evaluator>,
}

/// One search, as every thread sees it.
pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    pub(crate) moves: &'a [Move],
    pub(crate) control: &'a Control<'a>,
    pub(crate) table: &'a Table,
    pub(crate) continuations: &'a Continuations,
    pub(crate) strategy: Strategy,
}

enum Role<'a> {
    Leader { lines: usize, progress: &'a mut dyn FnMut(&Report) },
    Helper(usize),
}

impl Task<'_> {
    /// The first worker leads on this thread, and each other one helps on its own.
    pub(crate) fn run(
        &self,
        workers: &mut [Worker],
        lines: usize,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (leader, helpers) = workers.split_first_mut().expect("there is always one");
        let mut report = thread::scope(|scope| {
            let _finish = Finish(self.control);
            for (index, worker) in helpers.iter_mut().enumerate() {
                // If the system has no thread to spare, the search does without.
                let help = move || self.work(worker, Role::Helper(index + 1));
                thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            self.work(leader, Role::Leader { lines, progress })
        });
        report.nodes = self.control.nodes();
        report
    }

    fn work(&self, worker: &mut Worker, role: Role) -> Report {
        if self.game.position().mode() == Mode::FreeForAll {
            let watch = Watch::new(self.control);
            return self
                .deepen(ffa::Search::new(self.game, self.strategy, self.table, watch), role);
        }
        match Vector::detect() {
            Some(vector) => self.work_in_teams(vector, worker, role),
            None => self.work_in_teams(Portable, worker, role),
        }
    }

    fn work_in_teams(&self, backend: impl Backend, worker: &mut Worker, role: Role) -> Report {
        let memory = teams::Memory {
            table: self.table,
            continuations: self.continuations,
            history: &mut worker.history,
        };
        let watch = Watch::new(self.control);
        self.deepen(
            teams::Search::new(backend, self.game, memory, &mut *worker.evaluator, watch),
            role,
        )
    }

    fn deepen<'a>(&self, tree: impl Tree<'a>, role: Role) -> Report {
        match role {
            Role::Leader { lines, progress } => {
                Deepening::new(tree, self.moves, lines).lead(progress)
            }
            Role::Helper(number) => {
                Deepening::new(tree, self.moves, 1).help(number);
                Report::default()
            }
        }
    }
}

/// Stops the helpers when the leader is done, even if a caller's code has panicked.
struct Finish<'a>(&'a Control<'a>);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}
