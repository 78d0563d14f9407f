//! The arrays of a shard. docs/formats.md describes them.

use crate::VERSION;
use crate::fingerprint::is_near;
use crate::npz::{self, Element, Npz};
use crate::trajectory::{Choice, Sample, Trajectory};
use quadrille_learning::{Reward, actions, planes};
use quadrille_position::PackedPosition;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Write};
use zip::ZipArchive;
use zip::result::ZipResult;

/// All that a shard holds of one move but its planes, which are too large to keep in memory.
struct Row<'a> {
    of: &'a Trajectory,
    position: PackedPosition,
    player: usize,
    ply: usize,
    legal_actions: Vec<i16>,
    action: i16,
    choice: Choice,
    value: [f32; 4],
}

impl<'a> Row<'a> {
    fn new(of: &'a Trajectory, sample: &Sample<'_>, reward: Reward) -> Self {
        let (position, now, end) =
            (sample.game.position(), reward.paid(sample.game), reward.paid(&of.game));
        let seats = std::array::from_fn(|seat| position.turn().after(seat));
        Self {
            of,
            position: position.pack(),
            player: position.turn().index(),
            ply: sample.game.history().len(),
            legal_actions: actions::legal(sample.game).map(|action| action as i16).collect(),
            action: sample.action as i16,
            choice: sample.choice.clone(),
            value: seats.map(|player| end[player] - now[player]),
        }
    }
}

/// A shard being written.
struct Table<'a> {
    npz: Npz,
    rows: Vec<Row<'a>>,
}

impl Table<'_> {
    fn add<T: Element + Default>(
        &mut self,
        name: &str,
        row_shape: &[usize],
        fill: impl Fn(&Row<'_>, &mut [T]),
    ) -> io::Result<()> {
        let mut cells = vec![T::default(); row_shape.iter().product()];
        let shape = [&[self.rows.len()], row_shape].concat();
        let mut array = npz::start_array::<T>(&mut self.npz, name, &shape)?;
        for row in &self.rows {
            fill(row, &mut cells);
            array.write_all(bytemuck::cast_slice(&cells))?;
        }
        array.flush()
    }

    fn add_numbers<T: Element + Default>(
        &mut self,
        name: &str,
        number: impl Fn(&Row<'_>) -> T,
    ) -> io::Result<()> {
        self.add(name, &[], |row, cells| cells[0] = number(row))
    }
}

/// The bytes of the shard of these games.
pub(crate) fn encode(games: &[Trajectory], reward: Reward) -> Vec<u8> {
    write(games, reward, true).expect("the games are legal, and writing to memory does not fail")
}

/// A shard without its large arrays, which is quick to make and is enough for [`begins_with`].
pub(crate) fn outline(games: &[Trajectory], reward: Reward) -> Vec<u8> {
    write(games, reward, false).expect("the games are legal, and writing to memory does not fail")
}

/// Whether the rows of `stored` for the games before number `end` are those of `expected`.
pub(crate) fn begins_with(stored: File, expected: &[u8], end: u64) -> ZipResult<bool> {
    let mut stored = ZipArchive::new(BufReader::new(stored))?;
    let mut expected = ZipArchive::new(Cursor::new(expected))?;
    let mut read = |name, more| -> ZipResult<_> {
        let expected = npz::read(&mut expected, name, usize::MAX)?;
        Ok((npz::read(&mut stored, name, expected.len() + more)?, expected))
    };
    for name in ["position", "action", "value", "finished"] {
        let (stored, expected) = read(name, 0)?;
        if stored != expected {
            return Ok(false);
        }
    }
    let (scores, expected_scores) = read("score", 0)?;
    let [scores, expected_scores] =
        [scores, expected_scores].map(|bytes| bytemuck::pod_collect_to_vec::<u8, f32>(&bytes));
    // One row more shows whether the stored games go on for longer.
    let (games, expected_games) = read("game", size_of::<u64>())?;
    let [games, expected_games] =
        [games, expected_games].map(|bytes| bytemuck::pod_collect_to_vec::<u8, u64>(&bytes));
    Ok(games.into_iter().take_while(|&game| game < end).eq(expected_games)
        && scores.into_iter().zip(expected_scores).all(|(one, other)| is_near(one, other)))
}

fn write(games: &[Trajectory], reward: Reward, is_whole: bool) -> io::Result<Vec<u8>> {
    let mut table = Table { npz: Npz::new(Cursor::default()), rows: Vec::new() };
    for game in games {
        game.visit(|sample| {
            table.rows.push(Row::new(game, sample, reward));
            Ok(())
        })?;
    }
    let mut version = npz::start_array::<i32>(&mut table.npz, "version", &[])?;
    version.write_all(&VERSION.to_ne_bytes())?;
    version.flush()?;
    drop(version);
    if is_whole {
        add_planes(&mut table, games)?;
        add_policy(&mut table)?;
    }
    add_small_arrays(&mut table)?;
    Ok(table.npz.finish()?.into_inner())
}

fn add_planes(table: &mut Table<'_>, games: &[Trajectory]) -> io::Result<()> {
    let (mut input, shape) = (planes::EMPTY, [table.rows.len(), planes::COUNT, 14, 14]);
    let mut array = npz::start_array::<u8>(&mut table.npz, "observation", &shape)?;
    for game in games {
        game.visit(|sample| {
            planes::write(sample.game, &mut input);
            array.write_all(input.as_flattened().as_flattened())
        })?;
    }
    array.flush()
}

fn add_policy(table: &mut Table<'_>) -> io::Result<()> {
    let width = actions::row_length(table.rows.iter().map(|row| row.legal_actions.len()));
    table.add("legal_actions", &[width], |row, cells| {
        cells.fill(-1);
        cells[..row.legal_actions.len()].copy_from_slice(&row.legal_actions);
    })?;
    table.add("policy", &[width], |row, cells| {
        cells.fill(0.0);
        for (place, &action) in row.legal_actions.iter().enumerate() {
            let played = f32::from(action == row.action);
            cells[place] = row.choice.policy.get(place).copied().unwrap_or(played);
        }
    })
}

fn add_small_arrays(table: &mut Table<'_>) -> io::Result<()> {
    table.add("value", &[4], |row, cells| cells.copy_from_slice(&row.value))?;
    table.add("position", &[PackedPosition::BYTES], |row, cells| {
        cells.copy_from_slice(&row.position.to_bytes());
    })?;
    table.add_numbers("action", |row| row.action)?;
    table.add_numbers("score", |row| row.choice.score.unwrap_or(f32::NAN))?;
    table.add_numbers("current_player", |row| row.player as i8)?;
    table.add_numbers("finished", |row| row.of.is_finished())?;
    table.add_numbers("game", |row| row.of.number.cast_signed())?;
    table.add_numbers("ply", |row| row.ply as i32)
}
