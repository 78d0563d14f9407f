//! `quadrille perft --suite`.

use crate::input::{Input, Lines, is_blank};
use crate::note;
use crate::options::PositionArgs;
use crate::progress::Progress;
use anyhow::{Context, Result, ensure};
use quadrille::movegen::{MAX_PERFT_DEPTH, Perft, PerftError};
use quadrille::prelude::*;
use std::io::Write;
use std::path::Path;

struct Case {
    position: Position,
    /// Depths and their counts.
    counts: Vec<(u32, u128)>,
}

pub(crate) fn check(
    path: &Path,
    max_depth: Option<u32>,
    args: &PositionArgs,
    perft: &Perft,
    out: &mut impl Write,
) -> Result<()> {
    let mut lines = Lines::new(Input::open(path)?);
    let (mut positions, mut checked, mut wrong, mut unread) = (0, 0, 0, 0);
    let progress = Progress::through_files([path]);
    while let Some(line) = lines.next_line()? {
        progress.advance(line.len() as u64 + 1);
        if is_blank(&line) {
            continue;
        }
        let case = match read_case(&line, &lines, args, max_depth.unwrap_or(u32::MAX)) {
            Ok(case) => case,
            Err(error) => {
                progress.aside(|| note(format_args!("error: {error:#}")));
                unread += 1;
                continue;
            }
        };
        positions += 1;
        for (depth, expected) in case.counts {
            let counted = perft.count(&case.position, depth)?;
            checked += 1;
            if counted != expected {
                wrong += 1;
                let (number, mode) = (lines.number, case.position.mode());
                let fault =
                    format!("depth {depth} counts {counted} in {mode}, expected {expected}");
                progress
                    .aside(|| writeln!(out, "line {number}: {fault}").and_then(|()| out.flush()))?;
            }
        }
    }
    drop(progress);
    writeln!(out, "{} of {checked} counts match, in {positions} positions", checked - wrong)?;
    let name = &lines.name;
    ensure!(unread == 0, "{name}: {unread} of {} lines could not be read", positions + unread);
    ensure!(checked > 0, "{name} holds no count to check");
    let hint =
        if args.mode.is_none() { "; FEN4 names no mode, so --mode may be needed" } else { "" };
    ensure!(wrong == 0, "{name}: {wrong} of {checked} counts differ{hint}");
    Ok(())
}

fn read_case(line: &str, lines: &Lines, args: &PositionArgs, max_depth: u32) -> Result<Case> {
    let place = || format!("{}, line {}", lines.name, lines.number);
    // A string in the extras may hold a semicolon.
    let after_extras = line.rfind('}').unwrap_or(0);
    let (fen4, entries) =
        line.split_at(line[after_extras..].find(';').map_or(line.len(), |at| after_extras + at));
    let position = args.read(fen4).map_err(|error| lines.locate(lines.number, &error))?;

    let entries = entries.split(';').map(str::trim).filter(|entry| !entry.is_empty());
    let mut counts = entries.map(read_count).collect::<Result<Vec<_>>>().with_context(place)?;
    ensure!(!counts.is_empty(), "{}: expected counts such as `;D1 20` after the FEN4", place());
    counts.retain(|&(depth, _)| depth <= max_depth);
    match counts.iter().find(|&&(depth, _)| depth > MAX_PERFT_DEPTH) {
        Some(&(depth, _)) => Err(PerftError::TooDeep(depth)).with_context(place),
        None => Ok(Case { position, counts }),
    }
}

fn read_count(entry: &str) -> Result<(u32, u128)> {
    let read = || {
        let (depth, count) = entry.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
        Some((depth.parse().ok()?, count.trim().parse().ok()?))
    };
    read().with_context(|| format!("`{entry:.40}`: expected a depth and a count, such as `D2 395`"))
}
