//! The Python package's functions and their arguments.

mod arrays;
mod boards;
mod text;

use nearcount::command::threads::kept::threads_asked;
use nearcount::{Edge, Format, Neighbours, Solver};
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyEllipsis, PyString};

use arrays::{ByteArray, Cells};
use boards::Boards;

/// From this many cells or bytes on, a call releases the GIL. Getting it back can take longer than a
/// shorter call does.
const LONG_CALL: usize = 1 << 20;

/// Count the marked neighbours of every cell.
///
/// cells: anything that NumPy can make an array of numbers of, shaped (..., rows, columns).
///     Any number but zero is marked. Text, None, NaN, masked cells and colour
///     images are errors.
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
) -> PyResult<ByteArray<'py>> {
    let py = cells.py();
    let neighbours = match neighbours {
        4 => Neighbours::Four,
        8 => Neighbours::Eight,
        _ => Neighbours::Nine,
    };
    let edge = edge_named(edge)?;
    let cells = Cells::new(cells)?;
    let out = out.map(|out| cells.checked_out(out)).transpose()?;
    let counts = match &out {
        Some(out) if cells.can_count_into(out) => out.clone(),
        _ => cells.new_counts()?,
    };

    let boards = Boards {
        rows: cells.rows,
        columns: cells.columns,
        lie_by_columns: cells.lie_by_columns,
        neighbours,
        edge,
    };
    boards.count(
        py,
        cells.as_they_lie.try_readonly()?.as_slice()?,
        counts.try_readwrite()?.as_slice_mut()?,
    )?;

    let Some(out) = out else {
        return Ok(counts);
    };
    if !out.is(&counts) {
        out.set_item(PyEllipsis::get(py), counts)?;
    }
    Ok(out)
}

/// Answer every field of a judge's input, as the `nearcount solve` command does.
///
/// text: the input. The answer is a str for a str, and bytes for bytes.
/// format: "minesweeper", "cheese-bread" or "adjacent-count". With None, the text tells it.
/// concatenated: whether each `0 0` ends one file and begins the next.
/// ignore_rest: whether to stop at the first `0 0`. With neither, a field after it is a fault.
///
/// A fault in the text raises a ValueError that opens with its line and column.
///
/// >>> import nearcount
/// >>> nearcount.solve("2 3\n*..\n..*\n0 0\n")
/// 'Field #1:\n*21\n12*\n'
#[pyfunction]
#[pyo3(signature = (text, format = None, concatenated = false, ignore_rest = false))]
fn solve<'py>(
    text: &Bound<'py, PyAny>,
    format: Option<&str>,
    concatenated: bool,
    ignore_rest: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = text.py();
    let format = format.map_or(Ok(Format::AUTO), str::parse);
    let format = format.map_err(text::to_exception)?;
    if concatenated && ignore_rest {
        let message =
            "concatenated reads on after '0 0', and ignore_rest stops there; pass only one";
        return Err(PyValueError::new_err(message));
    }
    let solver = Solver::new()
        .format(format)
        .concatenated(concatenated)
        .ignore_rest(ignore_rest)
        .threads(threads_asked());

    if let Ok(bytes) = text.cast::<PyBytes>() {
        text::solve(py, &solver, bytes.as_bytes())
    } else if let Ok(string) = text.cast::<PyString>() {
        text::solve(py, &solver, string.to_str()?.as_bytes())?.call_method0("decode")
    } else {
        let found = text.get_type().name()?;
        let message = format!("text must be str or bytes, not {found}");
        Err(PyTypeError::new_err(message))
    }
}

/// Takes any object, so that a wrong one of any type or size gets the same message.
fn neighbourhood_size(number: &Bound<'_, PyAny>) -> PyResult<u8> {
    match number.extract() {
        Ok(size @ (4 | 8 | 9)) => Ok(size),
        _ => Err(PyValueError::new_err(format!(
            "neighbours must be 4, 8 or 9, not {}",
            number.repr()?
        ))),
    }
}

fn edge_named(name: &str) -> PyResult<Edge> {
    match name {
        "empty" => Ok(Edge::Empty),
        "marked" => Ok(Edge::Marked),
        "wrap" => Ok(Edge::Wrap),
        _ => Err(PyValueError::new_err(format!(
            "edge must be 'empty', 'marked' or 'wrap', not {name:?}"
        ))),
    }
}

#[pymodule]
fn _nearcount(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // Without NumPy, fail here with an ImportError.
    arrays::numpy(module.py())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(count, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}
