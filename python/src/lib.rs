//! The Python package's one function: its arguments, and NumPy's arrays.

mod boards;

use std::ops::Range;

use nearcount::{Edge, Neighbours};
use numpy::{PyArrayDyn, PyUntypedArray, dtype, prelude::*};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::sync::PyOnceLock;
use pyo3::types::PyEllipsis;
use pyo3::{intern, prelude::*};

use boards::Boards;

type Bytes<'py> = Bound<'py, PyArrayDyn<u8>>;

const SMALL: usize = 4096;

/// Count the marked neighbours of every cell.
///
/// cells: anything that NumPy can make an array of, shaped (..., rows, columns).
///     Any value but zero is marked.
/// neighbours: 4 (those that share an edge), 8, or 9 (the cell itself too).
/// edge: what lies past the board: "empty", "marked", or "wrap" for a torus.
/// out: a uint8 array of the same shape, to fill and return in place of a new one.
///
/// >>> import nearcount
/// >>> nearcount.count([[1, 0, 0], [0, 0, 1]])
/// array([[0, 2, 1],
///        [1, 2, 0]], dtype=uint8)
#[pyfunction]
#[pyo3(signature = (cells, neighbours = 8, edge = "empty", out = None))]
fn count<'py>(
    cells: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = neighbourhood_size)] neighbours: u8,
    edge: &str,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bytes<'py>> {
    let neighbours = match neighbours {
        4 => Neighbours::Four,
        8 => Neighbours::Eight,
        _ => Neighbours::Nine,
    };
    let edge = match edge {
        "empty" => Edge::Empty,
        "marked" => Edge::Marked,
        "wrap" => Edge::Wrap,
        _ => {
            return Err(PyValueError::new_err(format!(
                "edge must be 'empty', 'marked' or 'wrap', not {edge:?}"
            )));
        }
    };
    let (py, cells) = (cells.py(), as_bytes(cells)?);
    let &[.., rows, columns] = cells.shape() else {
        let shape = cells.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "cells must be shaped (..., rows, columns), not {shape}"
        )));
    };
    let out = out.map(|out| checked_out(out, &cells)).transpose()?;
    let counts = match &out {
        Some(out) if out.is_c_contiguous() && !overlap(addresses(out), addresses(&cells)) => {
            out.clone()
        }
        // Calling NumPy by name takes longer than counting a small board. A large one should not be zeroed.
        _ if cells.len() <= SMALL && cells.ndim() == 2 => {
            PyArrayDyn::zeros(py, cells.shape(), false)
        }
        _ => numpy(py)?
            .call_method1(intern!(py, "empty_like"), (&cells,))?
            .cast_into()?,
    };
    let boards = Boards {
        rows,
        columns,
        neighbours,
        edge,
    };
    boards.count(
        py,
        cells.try_readonly()?.as_slice()?,
        counts.try_readwrite()?.as_slice_mut()?,
    )?;
    match out {
        Some(out) if !out.is(&counts) => out.set_item(PyEllipsis::get(py), counts).map(|()| out),
        _ => Ok(counts),
    }
}

fn neighbourhood_size(number: &Bound<'_, PyAny>) -> PyResult<u8> {
    match number.extract() {
        Ok(size @ (4 | 8 | 9)) => Ok(size),
        _ => Err(PyValueError::new_err(format!(
            "neighbours must be 4, 8 or 9, not {}",
            number.repr()?
        ))),
    }
}

/// A C-contiguous array with a byte for each cell, which is zero where that is empty.
fn as_bytes<'py>(cells: &Bound<'py, PyAny>) -> PyResult<Bytes<'py>> {
    let py = cells.py();
    let mut array: Bound<'py, PyUntypedArray> = match cells.cast_exact::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => numpy(py)?.call_method1("asarray", (cells,))?.cast_into()?,
    };
    let kind = array.dtype();
    if !b"biufcO".contains(&kind.kind()) {
        return Err(PyTypeError::new_err(format!(
            "cells must be numbers or booleans, not {kind}"
        )));
    }
    if kind.itemsize() > 1 {
        array = numpy(py)?
            .call_method1("asarray", (array.call_method1("__ne__", (0,))?,))?
            .cast_into()?;
    }
    if !array.is_c_contiguous() {
        array = array.call_method0("copy")?.cast_into()?;
    }
    match array.cast() {
        Ok(bytes) => Ok(bytes.clone()),
        Err(_) => Ok(array
            .call_method1(intern!(py, "view"), (dtype::<u8>(py),))?
            .cast_into()?),
    }
}

fn checked_out<'py>(out: &Bound<'py, PyAny>, cells: &Bytes<'py>) -> PyResult<Bytes<'py>> {
    let Ok(bytes) = out.cast::<PyArrayDyn<u8>>() else {
        let found = out
            .getattr("dtype")
            .unwrap_or_else(|_| out.get_type().into_any());
        return Err(PyTypeError::new_err(format!(
            "out must be a NumPy array of uint8, not {found}"
        )));
    };
    if bytes.shape() != cells.shape() {
        let (wanted, found) = (cells.getattr("shape")?, out.getattr("shape")?);
        return Err(PyValueError::new_err(format!(
            "out must have the shape of cells, {wanted}, not {found}"
        )));
    }
    Ok(bytes.clone())
}

fn addresses(contiguous: &Bytes<'_>) -> Range<usize> {
    contiguous.data().addr()..contiguous.data().addr() + contiguous.len()
}

fn overlap(a: Range<usize>, b: Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY
        .get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?
        .bind(py))
}

#[pymodule]
fn _nearcount(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // Without NumPy, fail here with an ImportError.
    numpy(module.py())?;
    module.add_function(wrap_pyfunction!(count, module)?)
}
