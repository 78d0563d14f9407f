//! Converting and checking small values between Python and Rust.

use crate::errors::{quoted, setting};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};
use quadrille::play::Draws;
use quadrille::prelude::*;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Checks that the argument `name` lies in `range`. Integers arrive as `i128`, so that a negative or huge
/// value gets this message and not a bare `OverflowError`.
pub(crate) fn within<N>(name: &str, value: i128, range: RangeInclusive<N>) -> PyResult<N>
where
    N: TryFrom<i128> + PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    let number = N::try_from(value).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| setting(format!("{name} must be from {least} to {most}, not {value}")))
}

pub(crate) fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

pub(crate) fn thread_count(value: i128) -> PyResult<usize> {
    within("threads", value, 0..=1024)
}

/// Parses the argument `name`, which must be one of a set of words.
pub(crate) fn named<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|cause| setting(format!("{name} {}: {cause}", quoted(text))))
}

/// Reads a colour that is given as a `Color`, a number or a name.
pub(crate) fn to_color(value: &Bound<'_, PyAny>) -> PyResult<Color> {
    match value.cast::<PyString>() {
        Ok(text) => named("colour", text.to_str()?),
        Err(_) => Ok(Color::ALL[within("a colour", value.extract()?, 0..=3)?]),
    }
}

pub(crate) fn to_draws(text: &str) -> PyResult<Draws> {
    match text {
        "automatic" => Ok(Draws::Automatic),
        "claimed" => Ok(Draws::Claimed),
        _ => Err(setting(format!("draws {}: expected automatic or claimed", quoted(text)))),
    }
}

/// One of the package's Python classes.
pub(crate) fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("quadrille")?.getattr(name)
}

pub(crate) fn from_color(py: Python<'_>, color: Color) -> PyResult<Bound<'_, PyAny>> {
    static COLORS: [PyOnceLock<Py<PyAny>>; 4] = [const { PyOnceLock::new() }; 4];
    let make = || class(py, "Color")?.call1((color.index(),)).map(Bound::unbind);
    Ok(COLORS[color.index()].get_or_try_init(py, make)?.bind(py).clone())
}

pub(crate) fn from_colors(py: Python<'_>, colors: ColorSet) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, colors.iter().map(|it| from_color(py, it)).collect::<PyResult<Vec<_>>>()?)
}

/// A `Piece` cannot change, so each is made once.
pub(crate) fn from_piece(py: Python<'_>, piece: Piece) -> PyResult<Bound<'_, PyAny>> {
    static PIECES: [[PyOnceLock<Py<PyAny>>; 7]; 5] =
        [const { [const { PyOnceLock::new() }; _] }; _];
    let make = || {
        let color = piece.color().map(|color| from_color(py, color)).transpose()?;
        class(py, "Piece")?.call1((color, piece.kind().letter())).map(Bound::unbind)
    };
    let kept = &PIECES[piece.color().map_or(4, Color::index)][piece.kind().index()];
    Ok(kept.get_or_try_init(py, make)?.bind(py).clone())
}
