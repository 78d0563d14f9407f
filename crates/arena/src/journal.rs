//! The file of a match's games, from which a stopped match is resumed. docs/formats.md describes it.
//!
//! The file only grows, by one write for each game. A kill or a full disk can leave the last game cut
//! short. Resuming removes that fragment, and plays the game again.

use crate::{Contest, Error, FaultKind, Played, Player};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

/// How each game begins. The version and the match's checksum follow.
const EVENT: &str = "[Event \"Quadrille match ";
const VERSION: u32 = 1;
/// No line of a record comes near this.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// The result of a game in the file: each side's place and fault.
pub(crate) struct Saved {
    pub(crate) places: Vec<u8>,
    pub(crate) faults: Vec<Option<FaultKind>>,
}

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// The first line of each game.
    event: String,
}

impl Journal {
    /// Opens or makes the file of the match that `identity` describes. Also returns the games that it
    /// holds, by their numbers.
    pub(crate) fn open<G: Contest>(
        path: &Path,
        identity: &str,
        sides: usize,
    ) -> Result<(Self, BTreeMap<usize, Saved>), Error> {
        // A pipe or a device holds no earlier games.
        let is_file = path.metadata().ok().is_none_or(|it| it.is_file());
        let file = File::options().read(is_file).append(true).create(true).open(path);
        let file = file.map_err(|cause| error(path, cause))?;
        let event = format!("{EVENT}v{VERSION} {:08x}\"]", crc32fast::hash(identity.as_bytes()));
        let mut journal = Self { path: path.into(), file, event };
        if !is_file {
            return Ok((journal, BTreeMap::new()));
        }
        // Some file systems have no locks, and a match can do without.
        if let Err(TryLockError::WouldBlock) = journal.file.try_lock() {
            return Err(error(path, "another match is writing to it"));
        }
        let saved = journal.resume::<G>(sides).map_err(|cause| error(path, cause))?;
        Ok((journal, saved))
    }

    /// Reads the games, and leaves the file ready for the next.
    fn resume<G: Contest>(
        &mut self,
        sides: usize,
    ) -> Result<BTreeMap<usize, Saved>, Box<dyn std::error::Error>> {
        let (mut reader, mut bytes) = (BufReader::new(&self.file), Vec::new());
        let (mut saved, mut entry) = (BTreeMap::new(), None::<Entry>);
        // A blank line must part two games, and an editor or a kill may have left none at the end.
        let (mut offset, mut fragment, mut line_breaks) = (0, None, 2);
        for number in 1.. {
            bytes.clear();
            let length = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
            if length == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let (is_ended, line) =
                (line.ends_with('\n'), line.trim_start_matches('\u{feff}').trim());
            if line == self.event {
                entry.take().map_or(Ok(()), |it| it.add_to(&mut saved, sides))?;
                entry = Some(Entry { offset, line: number, ..Entry::default() });
            } else if line.is_empty() {
                // A blank line belongs to no game.
            } else if !is_ended
                && self.event.starts_with(line)
                && entry.as_ref().is_none_or(|it| it.is_whole)
            {
                fragment = Some(offset);
            } else if let Some(entry) = entry.as_mut().filter(|it| it.may_hold(line)) {
                entry.read::<G>(line);
            } else {
                return Err(format!("line {number}: {}", stranger(line)).into());
            }
            if fragment.is_none() {
                line_breaks = if line.is_empty() { line_breaks } else { 0 } + usize::from(is_ended);
            }
            offset += length;
        }
        match entry {
            Some(entry) if !entry.is_whole => (fragment, line_breaks) = (Some(entry.offset), 2),
            entry => entry.map_or(Ok(()), |it| it.add_to(&mut saved, sides))?,
        }
        fragment.map_or(Ok(()), |offset| self.file.set_len(offset))?;
        self.file.write_all(&b"\n\n"[line_breaks.min(2)..])?;
        Ok(saved)
    }

    pub(crate) fn add<G: Contest>(
        &mut self,
        played: &Played<G>,
        players: &[Player],
    ) -> Result<(), Error> {
        let name = |seat: usize| players[played.players()[seat % played.places.len()]].name();
        let mut tags =
            vec![("Round", played.round().to_string()), ("Game", played.number().to_string())];
        tags.extend(G::SEATS.iter().enumerate().map(|(seat, &tag)| (tag, name(seat).into())));
        tags.push(("Places", Vec::from_iter(played.places.iter().map(u8::to_string)).join(" ")));
        let causes =
            Vec::from_iter(played.faults().map(|(_, seat, fault)| format!("{seat} {fault}")));
        if !causes.is_empty() {
            let kinds = played.fault_kinds().into_iter().map(|it| it.map_or("-", FaultKind::name));
            tags.extend([
                ("Faults", Vec::from_iter(kinds).join(" ")),
                ("Fault", causes.join("; ")),
            ]);
        }
        let text = format!("{}\n{}\n", self.event, played.game().record(&tags, !causes.is_empty()));
        self.file.write_all(text.as_bytes()).map_err(|cause| error(&self.path, cause))
    }
}

fn error(path: &Path, cause: impl Display) -> Error {
    Error::Record { path: path.into(), cause: cause.to_string() }
}

/// Why a file that holds `line` cannot be added to.
fn stranger(line: &str) -> &'static str {
    match line.strip_prefix(EVENT) {
        Some(rest) if rest.starts_with(&format!("v{VERSION} ")) => {
            "this game is of a match with other players, limits, rules or openings, or a bot \
             has changed since; name another file"
        }
        Some(_) => "a later version of Quadrille wrote this game; name another file",
        None if line.contains('\0') => "the file is not in UTF-8; name another file",
        None => "this is no game of a match, and a match adds only to its own file; name another",
    }
}

/// A game in the file, as far as it has been read.
#[derive(Default)]
struct Entry {
    offset: u64,
    line: usize,
    tags: BTreeMap<&'static str, String>,
    has_moves: bool,
    is_whole: bool,
}

impl Entry {
    /// After the moves, a tag would begin a game that no match has written.
    fn may_hold(&self, line: &str) -> bool {
        let is_tag = line.starts_with('[') && line.ends_with("\"]");
        !(line.starts_with(EVENT) || self.has_moves && is_tag)
    }

    fn read<G: Contest>(&mut self, line: &str) {
        self.has_moves |= !line.starts_with('[');
        self.is_whole |= self.has_moves && G::ends_a_record(line);
        for name in ["Game", "Places", "Faults"] {
            let value = || {
                line.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(" \"")?.strip_suffix("\"]")
            };
            self.tags.extend(value().map(|value| (name, value.into())));
        }
    }

    fn add_to(self, saved: &mut BTreeMap<usize, Saved>, sides: usize) -> Result<(), String> {
        let wrong = |cause: &str| format!("line {}: {cause}", self.line);
        if !self.is_whole {
            return Err(wrong("this game is cut short; delete it, and it is played again"));
        }
        let broken = |name| wrong(&format!("the {name} tag of this game is missing or broken"));
        let words =
            |name| Some(self.tags.get(name)?.split(' ')).filter(|it| it.clone().count() == sides);
        let place = |word: &str| word.parse().ok().filter(|it| (1..=sides as u8).contains(it));
        let kind = |word| match word {
            "-" => Some(None),
            _ => FaultKind::ALL.into_iter().find(|kind| kind.name() == word).map(Some),
        };
        let number = self.tags.get("Game").and_then(|it| it.parse().ok()).filter(|&it| it > 0);
        let number = number.ok_or_else(|| broken("Game"))?;
        let places = words("Places").and_then(|it| it.map(place).collect());
        let faults = match self.tags.contains_key("Faults") {
            true => words("Faults").and_then(|it| it.map(kind).collect()),
            false => Some(vec![None; sides]),
        };
        let places = places.ok_or_else(|| broken("Places"))?;
        let faults = faults.ok_or_else(|| broken("Faults"))?;
        match saved.insert(number, Saved { places, faults }) {
            Some(_) => Err(wrong(&format!("game {number} is there twice; delete one of the two"))),
            None => Ok(()),
        }
    }
}
