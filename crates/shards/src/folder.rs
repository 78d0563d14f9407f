//! A run's folder: its settings, and the shards that are finished.

use crate::error::at;
use crate::{ShardError, VERSION};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

const SETTINGS: &str = "run.json";
/// Far more than a million starts take.
const MAX_SETTINGS_BYTES: u64 = 1 << 30;
const UNFINISHED: &str = "unfinished.tmp";

/// How many games a shard holds. A reader needs some 10 KB for each of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardSize(pub(crate) u64);

impl ShardSize {
    /// The most games in a shard.
    pub const MOST: u64 = 1024;

    /// So many games.
    ///
    /// # Errors
    ///
    /// If that is 0, or over [`MOST`](Self::MOST).
    pub fn new(games: u64) -> Result<Self, ShardError> {
        (1..=Self::MOST).contains(&games).then_some(Self(games)).ok_or(ShardError::Size(games))
    }
}

/// The folder of one run, which no other may write to until this is dropped.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    _lock: File,
    finished: Finished,
}

/// The end of each shard's games, by their start.
#[derive(Clone, Debug)]
struct Finished(BTreeMap<u64, u64>);

impl Finished {
    /// The end of the shard that holds `game`.
    fn end_of(&self, game: u64) -> Option<u64> {
        self.0.range(..=game).next_back().map(|(_, &end)| end).filter(|&end| game < end)
    }
}

impl Folder {
    /// Begins a run with these settings, or takes up the one that has the same.
    pub(crate) fn open(path: &Path, settings: Value) -> Result<Self, ShardError> {
        fs::create_dir_all(path).map_err(at(path))?;
        let name = path.join(SETTINGS);
        let file = File::options().read(true).append(true).create(true).open(&name);
        let mut file = file.map_err(at(&name))?;
        // Some network file systems have no locks, which is no reason not to run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ShardError::Busy(path.into()));
        }
        let finished = list(path)?.into_iter().map(|games| (games.start, games.end)).collect();
        let finished = Finished(finished);

        let mut wanted = Map::from_iter([("version".into(), VERSION.into())]);
        wanted.extend(settings.as_object().cloned().unwrap_or_default());
        if file.metadata().map_err(at(&name))?.len() > 0 {
            let found =
                serde_json::from_reader(io::BufReader::new((&file).take(MAX_SETTINGS_BYTES)));
            let found = found
                .map_err(|cause| ShardError::Damaged { path: name, cause: cause.to_string() })?;
            compare(path, &found, &wanted)?;
        } else if finished.0.is_empty() {
            let text = format!("{:#}\n", Value::Object(wanted));
            file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map_err(at(&name))?;
        } else {
            return Err(ShardError::NoSettings(path.into()));
        }
        Ok(Self { path: path.into(), _lock: file, finished })
    }

    pub(crate) fn has(&self, game: u64) -> bool {
        self.finished.end_of(game).is_some()
    }

    /// How many of the first `games` games are finished.
    pub fn count_finished(&self, games: u64) -> u64 {
        self.finished.0.range(..games).map(|(start, &end)| end.min(games) - start).sum()
    }

    /// The games of each shard that a run of `games` games still lacks.
    pub fn missing(&self, games: u64, size: ShardSize) -> impl Iterator<Item = Range<u64>> + use<> {
        let (finished, mut next) = (self.finished.clone(), 0);
        std::iter::from_fn(move || {
            while let Some(end) = finished.end_of(next) {
                next = end;
            }
            let later = finished.0.range(next..).next().map_or(games, |(&start, _)| start);
            let start = next;
            next = (start - start % size.0).saturating_add(size.0).min(later).min(games).max(start);
            (start < next).then_some(start..next)
        })
    }

    /// Stores the shard of `games`. It is there whole or not at all, however the run ends.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn add(&mut self, games: Range<u64>, shard: &[u8]) -> Result<(), ShardError> {
        let (unfinished, name) = (self.path.join(UNFINISHED), self.path.join(file_name(&games)));
        let write = || {
            let mut file = File::create(&unfinished)?;
            file.write_all(shard)?;
            file.sync_all()?;
            fs::rename(&unfinished, &name)
        };
        write().map_err(at(&name))?;
        self.finished.0.insert(games.start, games.end);
        Ok(())
    }
}

fn compare(
    path: &Path,
    found: &Map<String, Value>,
    wanted: &Map<String, Value>,
) -> Result<(), ShardError> {
    // These two explain any other difference.
    let keys = ["version", "source"]
        .into_iter()
        .chain(wanted.keys().chain(found.keys()).map(|key| &key[..]));
    let Some(key) = keys.into_iter().find(|&key| found.get(key) != wanted.get(key)) else {
        return Ok(());
    };
    let [found, wanted] = [found, wanted].map(|it| it.get(key).unwrap_or(&Value::Null).to_string());
    Err(ShardError::OtherRun {
        path: path.into(),
        key: key.escape_debug().to_string(),
        found,
        wanted,
    })
}

fn file_name(games: &Range<u64>) -> String {
    format!("games-{:08}-{:08}.npz", games.start, games.end.saturating_sub(1))
}

fn games_of(name: &str) -> Option<Range<u64>> {
    let (first, last) = name.strip_prefix("games-")?.strip_suffix(".npz")?.split_once('-')?;
    let games = first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?;
    (!games.is_empty() && file_name(&games) == name).then_some(games)
}

fn list(folder: &Path) -> Result<Vec<Range<u64>>, ShardError> {
    let mut shards = Vec::new();
    for entry in fs::read_dir(folder).map_err(at(folder))? {
        shards.extend(entry.map_err(at(folder))?.file_name().to_str().and_then(games_of));
    }
    shards.sort_by_key(|games| games.start);
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].end > pair[1].start) {
        let cause = format!("{} and {} share games", file_name(&pair[0]), file_name(&pair[1]));
        return Err(ShardError::Damaged { path: folder.into(), cause });
    }
    Ok(shards)
}

/// The finished shards in `folder`, in the order of their games. A run may be writing there.
///
/// # Errors
///
/// If the folder cannot be read, or two shards hold the same game.
pub fn shard_paths(folder: &Path) -> Result<Vec<PathBuf>, ShardError> {
    Ok(list(folder)?.iter().map(|games| folder.join(file_name(games))).collect())
}
