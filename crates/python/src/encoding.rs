//! Tables about the actions, for those who design a policy.

use crate::convert::named;
use crate::{arrays, starts};
use numpy::PyArray2;
use pyo3::prelude::*;
use quadrille::learning::actions;
use quadrille::prelude::*;

fn table<'py, const N: usize>(
    py: Python<'py>,
    mode: &str,
    rules: Option<&str>,
    row: impl Fn(usize, Rules) -> Option<[usize; N]>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let rules = starts::rules(named("mode", mode)?, rules)?;
    let row = |action| row(action, rules).map_or([-1; N], |row| row.map(|it| it as i64));
    arrays::rows(py, (0..actions::COUNT).flat_map(row).collect(), N)
}

/// For each action, its plane, rank and file in a convolutional policy of `POLICY_PLANES` planes.
///
/// A row is -1 where the rules have no such action.
#[pyfunction]
#[pyo3(signature = (mode, *, rules = None))]
pub(crate) fn policy_places<'py>(
    py: Python<'py>,
    mode: &str,
    rules: Option<&str>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    table(py, mode, rules, actions::policy_place)
}

/// For each action, its origin and its destination in an observation's plane, as `14 * rank + file`.
///
/// A row is -1 where the rules have no such action.
#[pyfunction]
#[pyo3(signature = (mode, *, rules = None))]
pub(crate) fn action_squares<'py>(
    py: Python<'py>,
    mode: &str,
    rules: Option<&str>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    table(py, mode, rules, |action, rules| {
        actions::as_red(action, rules).map(|mv| [mv.from(), mv.to()].map(Square::grid_index))
    })
}
