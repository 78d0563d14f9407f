//! Observations and actions as NumPy arrays.

use crate::errors::ShapeError;
use numpy::{Element, PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use quadrille::learning::actions;
use quadrille::learning::planes::{self, Planes};
use quadrille::prelude::*;

/// Asks for the memory first, so that too large an array is an exception.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    let lacking = |_| PyMemoryError::new_err(format!("there is no memory for {length} numbers"));
    items.try_reserve_exact(length).map_err(lacking)?;
    items.resize(length, value);
    Ok(items)
}

pub(crate) fn rows<T: Element>(
    py: Python<'_>,
    items: Vec<T>,
    width: usize,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let height = items.len() / width;
    PyArray1::from_vec(py, items).reshape([height, width])
}

pub(crate) fn observation<'py>(
    py: Python<'py>,
    game: &Game,
    viewer: Color,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let mut planes = planes::EMPTY;
    planes::write_for(game, viewer, &mut planes);
    PyArray1::from_slice(py, planes.as_flattened().as_flattened()).reshape([planes::COUNT, 14, 14])
}

pub(crate) fn observations(py: Python<'_>, each: Vec<Planes>) -> PyResult<Bound<'_, PyArray4<u8>>> {
    let shape = [each.len(), planes::COUNT, 14, 14];
    PyArray1::from_vec(py, each.into_flattened().into_flattened().into_flattened()).reshape(shape)
}

pub(crate) fn mask<'py>(py: Python<'py>, game: &Game) -> Bound<'py, PyArray1<bool>> {
    let mut mask = [false; actions::COUNT];
    actions::legal(game).for_each(|action| mask[action] = true);
    PyArray1::from_slice(py, &mask)
}

/// Each list of actions as a row, padded with -1, and the length of a row.
pub(crate) fn padded<'a>(
    lists: impl ExactSizeIterator<Item = &'a [u16]> + Clone,
) -> PyResult<(Vec<i16>, usize)> {
    let width = actions::row_length(lists.clone().map(<[u16]>::len));
    let mut ids = filled(0, lists.len() * width)?;
    lists.zip(ids.chunks_mut(width)).for_each(|(legal, row)| actions::write_row(legal, row));
    Ok((ids, width))
}

/// A caller's buffer as one entry for each of so many games.
pub(crate) fn entries<T, const N: usize>(items: &mut [T], games: usize) -> PyResult<&mut [[T; N]]> {
    let wrong = || ShapeError::new_err(format!("a buffer does not fit {games} games"));
    (items.len() == games * N).then_some(items.as_chunks_mut().0).ok_or_else(wrong)
}

pub(crate) fn as_planes(bytes: &mut [u8], games: usize) -> PyResult<&mut [Planes]> {
    let ranks = entries::<_, 14>(bytes, games * planes::COUNT * 14)?;
    Ok(ranks.as_chunks_mut::<14>().0.as_chunks_mut().0)
}
