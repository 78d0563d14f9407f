//! The options, and the `setoption` command.

use super::output::Output;
use super::quoted;
use crate::position::Mode;
use crate::{Engine, SettingError};
use std::ops::RangeInclusive;

struct Spin {
    name: &'static str,
    default: usize,
    range: RangeInclusive<usize>,
    set: fn(&mut Engine, usize) -> Result<(), SettingError>,
}

static SPINS: [Spin; 3] = [
    Spin {
        name: "Hash",
        default: Engine::DEFAULT_HASH,
        range: Engine::HASH,
        set: Engine::set_hash_lazily,
    },
    Spin { name: "Threads", default: 1, range: Engine::THREADS, set: Engine::set_threads },
    Spin { name: "MultiPV", default: 1, range: Engine::LINES, set: Engine::set_lines },
];

const MODES: [(&str, Option<Mode>); 3] =
    [("Auto", None), ("Teams", Some(Mode::Teams)), ("FFA", Some(Mode::FreeForAll))];

/// 4pchess evaluates for a chosen team. This engine's evaluation is the same for both.
const TEAMS: [&str; 4] = ["current_team", "red_yellow", "blue_green", "no_team"];

pub(super) fn declare(output: &Output) {
    for Spin { name, default, range, .. } in &SPINS {
        let (min, max) = (range.start(), range.end());
        output.say(format_args!(
            "option name {name} type spin default {default} min {min} max {max}"
        ));
    }
    let modes = MODES.map(|(name, _)| name).join(" var ");
    output.say(format_args!("option name Mode type combo default Auto var {modes}"));
    let (team, teams) = (TEAMS[0], TEAMS.join(" var "));
    output.say(format_args!("option name engine_team type combo default {team} var {teams}"));
}

/// What `setoption` asks for.
pub(super) enum Choice {
    Mode(Option<Mode>),
    Engine(Setting),
    Team,
}

pub(super) struct Setting(&'static Spin, usize);

impl Setting {
    pub(super) fn apply(self, engine: &mut Engine) -> Result<(), SettingError> {
        (self.0.set)(engine, self.1)
    }
}

impl Choice {
    pub(super) fn parse(words: &[&str]) -> Result<Self, String> {
        Self::read(words).map_err(|cause| format!("Invalid option: {cause}"))
    }

    fn read(words: &[&str]) -> Result<Self, String> {
        let ["name", name @ .., "value", value] = words else {
            return Err("expected setoption name NAME value VALUE".into());
        };
        let (name, shown) = (name.join(" "), quoted(value));
        if name.eq_ignore_ascii_case("Mode") {
            let found = MODES.iter().find(|(mode, _)| mode.eq_ignore_ascii_case(value));
            let (_, mode) = found.ok_or(format!("Mode is Auto, Teams or FFA, not {shown}"))?;
            return Ok(Self::Mode(*mode));
        }
        if name.eq_ignore_ascii_case("engine_team") {
            let known = TEAMS.iter().any(|team| team.eq_ignore_ascii_case(value));
            let wrong = || format!("engine_team is one of {}, not {shown}", TEAMS.join(", "));
            return known.then_some(Self::Team).ok_or_else(wrong);
        }
        let spin = SPINS.iter().find(|spin| spin.name.eq_ignore_ascii_case(&name));
        let spin = spin.ok_or_else(|| format!("{} is unknown", quoted(&name)))?;
        let (min, max) = (spin.range.start(), spin.range.end());
        match value.parse() {
            Ok(number) if spin.range.contains(&number) => Ok(Self::Engine(Setting(spin, number))),
            _ => Err(format!("{} is a number from {min} to {max}, not {shown}", spin.name)),
        }
    }
}
