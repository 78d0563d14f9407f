//! Converting PGN4 records into shards.

use crate::run_file::Run;
use crate::trajectory::Trajectory;
use crate::{Fingerprint, Folder, ShardError, ShardSize, shard};
use quadrille_learning::{Reward, Threads};
use quadrille_pgn4::Record;
use serde_json::json;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

/// The lengths and checksums of the PGN4 files of a conversion. A folder refuses to go on with other files.
#[derive(Clone, Debug, Default)]
pub struct Archives(Vec<String>);

impl Archives {
    /// Reads the whole of `file`, and adds its length and checksum.
    ///
    /// # Errors
    ///
    /// If `file` cannot be read.
    pub fn add(&mut self, mut file: impl Read) -> io::Result<()> {
        let (mut checksum, mut length, mut block) = (crc32fast::Hasher::new(), 0, Vec::new());
        while file.by_ref().take(1 << 20).read_to_end(&mut block)? > 0 {
            checksum.update(&block);
            length += block.len() as u64;
            block.clear();
        }
        self.0.push(format!("{length} bytes, CRC-32 {:08x}", checksum.finalize()));
        Ok(())
    }
}

/// Takes the games of some files in order, and writes a shard whenever one is full. Games that an
/// earlier run has stored are only compared with their shard, since another release may have
/// numbered or scored them differently.
///
/// ```
/// use quadrille_pgn4::Reader;
/// use quadrille_shards::{Archives, Conversion, ShardSize, learning::Reward, shard_paths};
///
/// # let scratch = tempfile::tempdir()?;
/// # let path = scratch.path();
/// let file = "1. h2-h3 .. b7-c7 .. R".as_bytes();
/// let mut archives = Archives::default();
/// archives.add(file)?;
///
/// let mut conversion = Conversion::open(path, &archives, Reward::Place, ShardSize::new(32)?)?;
/// for read in Reader::new(file) {
///     conversion.add(read.as_ref().ok())?;
/// }
/// conversion.flush()?;
/// assert_eq!(shard_paths(path)?.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Conversion {
    folder: Folder,
    reward: Reward,
    size: ShardSize,
    threads: Threads,
    /// Shards that wait until there is one for each thread.
    full: Vec<(Range<u64>, Vec<Trajectory>)>,
    /// The games numbered `first..next` that are not yet in a shard.
    waiting: Vec<Trajectory>,
    first: u64,
    next: u64,
}

impl Conversion {
    /// Begins a conversion in the folder `path`, or resumes the one there.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, is in use, or holds another run.
    pub fn open(
        path: &Path,
        archives: &Archives,
        reward: Reward,
        size: ShardSize,
    ) -> Result<Self, ShardError> {
        let settings =
            json!({ "source": "pgn4", "archives": archives.0, "reward": reward.to_string() });
        let folder = Folder::open(path, Run::new(settings, None, Fingerprint::default()), false)?;
        let (threads, full, waiting) = (Threads::ONE, Vec::new(), Vec::new());
        Ok(Self { folder, reward, size, threads, full, waiting, first: 0, next: 0 })
    }

    /// Compresses a shard on each of `threads` at once. The files are the same as with one thread.
    #[must_use]
    pub fn with_threads(mut self, threads: Threads) -> Self {
        self.threads = threads;
        self
    }

    /// Takes the next game. Pass `None` for a game that could not be read, so that the later games keep
    /// their numbers.
    ///
    /// # Errors
    ///
    /// If the reward does not suit the game's mode, a shard cannot be written, or a stored shard holds
    /// other games.
    pub fn add(&mut self, record: Option<&Record>) -> Result<(), ShardError> {
        let stored_end = self.folder.end_of_shard(self.next);
        if stored_end != self.folder.end_of_shard(self.first) {
            self.end_shard()?;
        }
        if let Some(game) = record.map(Record::game).cloned() {
            if !self.reward.suits(game.position().mode()) {
                return Err(ShardError::NoPoints);
            }
            self.waiting.push(Trajectory { number: self.next, game, choices: Vec::new() });
        }
        self.next += 1;
        let is_full =
            stored_end.map_or(self.next.is_multiple_of(self.size.0), |it| it == self.next);
        if is_full { self.end_shard() } else { Ok(()) }
    }

    /// Writes the games that wait for their shard to fill. Call this after the last game.
    ///
    /// # Errors
    ///
    /// If the shard cannot be written, or is stored already with other games.
    pub fn flush(&mut self) -> Result<(), ShardError> {
        self.end_shard()?;
        self.write_full()
    }

    fn end_shard(&mut self) -> Result<(), ShardError> {
        let games = self.first..self.next;
        if let Some(end) = self.folder.end_of_shard(self.first).filter(|_| !games.is_empty()) {
            self.write_full()?;
            self.folder.verify(games, &shard::outline(&self.waiting, self.reward))?;
            if self.next < end {
                // A shard is compared from its first game, so these games are kept until it is full.
                return Ok(());
            }
            self.waiting.clear();
        } else if !self.waiting.is_empty() {
            self.full.push((games, std::mem::take(&mut self.waiting)));
        }
        self.first = self.next;
        if self.full.len() < self.threads.count() { Ok(()) } else { self.write_full() }
    }

    fn write_full(&mut self) -> Result<(), ShardError> {
        let (mut shards, reward) = (vec![Vec::new(); self.full.len()], self.reward);
        self.threads.for_each(self.full.iter().zip(&mut shards), |((_, games), bytes)| {
            *bytes = shard::encode(games, reward);
        });
        for bytes in shards {
            self.folder.add(self.full[0].0.clone(), &bytes)?;
            self.full.remove(0);
        }
        Ok(())
    }
}

/// A conversion that is given up keeps its full shards, however many threads it has.
impl Drop for Conversion {
    fn drop(&mut self) {
        // A shard that cannot be written now is made again when the conversion resumes.
        _ = self.write_full();
    }
}
