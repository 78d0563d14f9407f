//! The position that `mode=`, `start=` and `rules=` name.

use crate::convert::named;
use crate::errors::{printable, quoted, setting, unreadable};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use quadrille::pgn4::{Fen4Reader, parse_rule_variants};
use quadrille::prelude::*;

pub(crate) fn rules(mode: Mode, list: Option<&str>) -> PyResult<Rules> {
    let Some(list) = list else { return Ok(Rules::new(mode)) };
    parse_rule_variants(mode, list).map_err(|cause| setting(format!("rules: {cause}")))
}

pub(crate) fn position(
    py: Python<'_>,
    mode: Option<&str>,
    start: &str,
    list: Option<&str>,
) -> PyResult<Position> {
    let mode = mode.map(|mode| named::<Mode>("mode", mode)).transpose()?;
    let teams = rules(mode.unwrap_or(Mode::Teams), list)?;
    let ffa = rules(mode.unwrap_or(Mode::FreeForAll), list)?;
    let placed = |cause: &dyn std::fmt::Display| format!("start {}: {cause}", quoted(start));

    let reader = Fen4Reader::new(start.as_bytes());
    let mut entries = reader.with_rules(|shown| if shown == Mode::Teams { teams } else { ffa });
    let mut next = || entries.next().transpose().map_err(|cause| unreadable(placed(&cause)));
    let entry = next()?.ok_or_else(|| unreadable(placed(&"it holds no FEN4")))?;
    if next()?.is_some() {
        return Err(unreadable(placed(&"it holds more than one FEN4")));
    }
    for warning in &entry.warnings {
        let category = py.get_type::<PyUserWarning>();
        py.import("warnings")?.call_method1("warn", (printable(placed(warning)), category))?;
    }
    Ok(entry.position)
}
