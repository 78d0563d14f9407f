//! Self-play and PGN4 into shards.

use crate::convert::{self, named, thread_count, within};
use crate::env::Settings;
use crate::errors::{Failure, ShardError, setting, shard_error};
use crate::interrupt::{interruptible, with_progress};
use crate::records::{Record, Source};
use crate::search::{self, TreeSearch};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use quadrille::learning::{Threads, mcts};
use quadrille::shards::{self, Archives, Fingerprint, Player, ShardSize};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// One shard's work: the run's seed, the number of the first game, and the number after the last.
type Part = (u64, u64, u64);

fn shard_size(games: i128) -> PyResult<ShardSize> {
    ShardSize::new(within("games_per_shard", games, 1..=ShardSize::MOST)?).map_err(shard_error)
}

fn closed() -> PyErr {
    ShardError::new_err("the run is closed")
}

/// A fingerprint travels as JSON, so that it can come from another process.
fn read_fingerprint(json: &str) -> PyResult<Fingerprint> {
    serde_json::from_str(json).map_err(setting)
}

/// The open folder of a run of `games` games, and the shards that it still lacks.
#[pyclass(module = "quadrille._native")]
pub(crate) struct Folder {
    folder: Option<shards::Folder>,
    games: u64,
    missing: Box<dyn Iterator<Item = Range<u64>> + Send + Sync>,
}

#[pymethods]
impl Folder {
    fn next_missing(&mut self) -> Option<Part> {
        let games = self.missing.next()?;
        Some((self.folder.as_ref()?.seed(), games.start, games.end))
    }

    /// Stores a shard, and returns how many of the run's games are now finished.
    fn add(&mut self, py: Python<'_>, part: Part, shard: &[u8], player: &str) -> PyResult<u64> {
        let (folder, (_, first, end)) = (self.folder.as_mut().ok_or_else(closed)?, part);
        folder.check_player(&read_fingerprint(player)?).map_err(shard_error)?;
        py.detach(|| folder.add(first..end, shard)).map_err(shard_error)?;
        Ok(folder.count_finished(self.games))
    }

    fn close(&mut self) {
        self.folder = None;
    }
}

enum Run {
    Plain(shards::SelfPlay<Player>),
    Searched(shards::SelfPlay<mcts::TreeSearch>, Py<PyAny>),
}

fn seeded<P>(play: shards::SelfPlay<P>, seed: Option<u64>) -> shards::SelfPlay<P> {
    match seed {
        Some(seed) => play.with_seed(seed),
        None => play,
    }
}

#[pyclass(frozen, module = "quadrille._native")]
pub(crate) struct SelfPlay(Run);

#[pymethods]
impl SelfPlay {
    /// The player is `search`, or else the engine with `nodes`. With neither, it plays at random.
    #[new]
    fn new(
        settings: &Settings,
        search: Option<TreeSearch>,
        nodes: Option<i128>,
        seed: Option<i128>,
        opening: i128,
    ) -> PyResult<Self> {
        let seed = seed.map(convert::seed).transpose()?;
        let opening = within("opening", opening, 0..=u32::MAX)?;
        let settings = settings.0.clone();
        Ok(Self(match search {
            Some(search) => {
                let play = shards::SelfPlay::new(settings, search.checked()?);
                Run::Searched(seeded(play, seed).with_opening(opening), search.evaluate)
            }
            None => {
                let nodes = nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?;
                let play =
                    shards::SelfPlay::new(settings, nodes.map_or(Player::Random, Player::Engine));
                Run::Plain(seeded(play, seed).with_opening(opening))
            }
        }))
    }

    fn fingerprint(&self, py: Python<'_>) -> PyResult<String> {
        let fingerprint = py.detach(|| match &self.0 {
            Run::Plain(play) => Ok(play.fingerprint()),
            Run::Searched(play, evaluate) => play.fingerprint(|it| search::ask(evaluate, it)),
        })?;
        serde_json::to_string(&fingerprint).map_err(setting)
    }

    /// Opens the folder. `fingerprint()` and `shard(part)` run the player, which may be on a cluster.
    fn open(
        &self,
        path: PathBuf,
        games: i128,
        games_per_shard: i128,
        fingerprint: &Bound<'_, PyAny>,
        shard: &Bound<'_, PyAny>,
    ) -> PyResult<Folder> {
        let (games, size) =
            (within("games", games, 1..=u32::MAX.into())?, shard_size(games_per_shard)?);
        let fingerprint = read_fingerprint(fingerprint.call0()?.extract()?)?;
        let shard = |seed: u64, games: Range<u64>| -> Result<_, Failure> {
            let bytes = shard.call1(((seed, games.start, games.end),))?;
            Ok(bytes.extract::<PyBackedBytes>().map_err(PyErr::from)?.to_vec())
        };
        let folder = match &self.0 {
            Run::Plain(play) => play.open_with(&path, fingerprint, shard),
            Run::Searched(play, _) => play.open_with(&path, fingerprint, shard),
        }?;
        Ok(Folder { missing: Box::new(folder.missing(games, size)), folder: Some(folder), games })
    }

    /// Plays the games of `part`, and returns the bytes of their shard.
    fn shard(&self, py: Python<'_>, part: Part) -> PyResult<Vec<u8>> {
        let (seed, first, end) = part;
        match &self.0 {
            Run::Plain(play) => {
                let play = play.clone().with_seed(seed);
                interruptible(py, |stop| play.shard(first..end, stop))?.map_err(shard_error)
            }
            Run::Searched(play, evaluate) => {
                let play = play.clone().with_seed(seed);
                Ok(py.detach(|| play.shard(first..end, |leaves| search::ask(evaluate, leaves)))?)
            }
        }
    }

    /// Plays the missing shards, and calls `progress` with the number of games that are done.
    fn fill(
        &self,
        py: Python<'_>,
        folder: &mut Folder,
        threads: i128,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let threads = thread_count(threads)?;
        let (games, missing) = (folder.games, &mut folder.missing);
        let folder = folder.folder.as_mut().ok_or_else(closed)?;
        let tell = |py: Python<'_>, done: u64| progress.call1(py, (done,)).map(drop);
        match &self.0 {
            Run::Searched(play, evaluate) => missing.try_for_each(|shard| {
                py.detach(|| play.fill(folder, [shard], |it| search::ask(evaluate, it)))?;
                tell(py, folder.count_finished(games))
            }),
            Run::Plain(play) => {
                let threads = Threads::new(threads).map_err(setting)?;
                let stored = folder.count_finished(games);
                let tell = |py: Python<'_>, fresh: Range<u64>| tell(py, stored + fresh.end);
                let filled = with_progress(py, tell, |stop, done| {
                    play.fill(folder, missing, &threads, stop, || _ = done.fetch_add(1, Relaxed))
                });
                filled?.map_err(shard_error)
            }
        }
    }
}

#[pyclass(module = "quadrille._native")]
pub(crate) struct Conversion(Option<shards::Conversion>);

#[pymethods]
impl Conversion {
    /// Each item of `archives` is a callable that returns the blocks of one file.
    #[new]
    fn new(
        path: PathBuf,
        archives: &Bound<'_, PyAny>,
        reward: &str,
        games_per_shard: i128,
        threads: i128,
    ) -> PyResult<Self> {
        let (reward, size) = (named("reward", reward)?, shard_size(games_per_shard)?);
        let threads = Threads::new(thread_count(threads)?).map_err(setting)?;
        let mut known = Archives::default();
        for next_block in archives.try_iter()? {
            let (source, raised) = Source::new(next_block?.unbind());
            known.add(source).map_err(|cause| raised.try_recv().unwrap_or(cause.into()))?;
        }
        let opened = shards::Conversion::open(&path, &known, reward, size).map_err(shard_error)?;
        Ok(Self(Some(opened.with_threads(threads))))
    }

    fn add(&mut self, py: Python<'_>, record: Option<&Record>) -> PyResult<()> {
        let conversion = self.0.as_mut().ok_or_else(closed)?;
        py.detach(|| conversion.add(record.map(|record| &*record.0))).map_err(shard_error)
    }

    fn flush(&mut self, py: Python<'_>) -> PyResult<()> {
        let conversion = self.0.as_mut().ok_or_else(closed)?;
        py.detach(|| conversion.flush()).map_err(shard_error)
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

/// The finished shards in a folder, in the order of their games. A run may be writing there.
#[pyfunction]
pub(crate) fn shard_paths(folder: PathBuf) -> PyResult<Vec<PathBuf>> {
    shards::shard_paths(&folder).map_err(shard_error)
}
