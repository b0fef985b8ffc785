//! Turns what a caller passes into NumPy arrays of bytes, and refuses what could be misread.

use std::ops::Range;

use numpy::{PyArrayDyn, PyUntypedArray, dtype, prelude::*};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};
use pyo3::{intern, prelude::*};

pub type ByteArray<'py> = Bound<'py, PyArrayDyn<u8>>;
type Array<'py> = Bound<'py, PyUntypedArray>;

/// Up to this many cells, zeroing a new array takes less time than calling NumPy by name.
const SMALL_BOARD: usize = 4096;

/// An array with a shorter side is more likely a stack of boards than an image.
const LEAST_IMAGE_SIDE: usize = 16;

/// A board is transposed as bits if both sides are in this range. A thinner one would leave its tiles
/// nearly empty, and a `Grid` cannot have more columns.
const TRANSPOSED_SIDES: Range<usize> = 8..(1 << 24) + 1;

/// A board or a stack of them, with a byte for each cell that is zero where the cell is empty.
pub struct Cells<'py> {
    /// In the caller's shape.
    array: ByteArray<'py>,
    /// The same memory as a C-contiguous array.
    pub as_they_lie: ByteArray<'py>,
    /// Whether each board lies column by column.
    pub lie_by_columns: bool,
    pub rows: usize,
    pub columns: usize,
}

impl<'py> Cells<'py> {
    pub fn new(cells: &Bound<'py, PyAny>) -> PyResult<Self> {
        let numbers = to_numbers(cells)?;
        refuse_colour_image(&numbers)?;
        let array = to_bytes(numbers)?;
        let &[.., rows, columns] = array.shape() else {
            let shape = array.getattr("shape")?;
            return Err(PyValueError::new_err(format!(
                "cells must be shaped (..., rows, columns), not {shape}"
            )));
        };
        let mut cells = Self {
            as_they_lie: array.clone(),
            array,
            lie_by_columns: false,
            rows,
            columns,
        };
        if !cells.array.is_c_contiguous() {
            cells.make_contiguous()?;
        }
        Ok(cells)
    }

    /// Takes transposed boards as they lie, and copies any others.
    fn make_contiguous(&mut self) -> PyResult<()> {
        if TRANSPOSED_SIDES.contains(&self.rows) && TRANSPOSED_SIDES.contains(&self.columns) {
            self.as_they_lie = self.array.call_method1("swapaxes", (-1, -2))?.cast_into()?;
            self.lie_by_columns = self.as_they_lie.is_c_contiguous();
        }
        if !self.lie_by_columns {
            self.as_they_lie = self.array.call_method0("copy")?.cast_into()?;
        }
        Ok(())
    }

    /// Returns `out` if it has the type and the shape of the counts.
    pub fn checked_out(&self, out: &Bound<'py, PyAny>) -> PyResult<ByteArray<'py>> {
        let Ok(bytes) = out.cast::<PyArrayDyn<u8>>() else {
            let found = out
                .getattr("dtype")
                .unwrap_or_else(|_| out.get_type().into_any());
            return Err(PyTypeError::new_err(format!(
                "out must be a NumPy array of uint8, not {found}"
            )));
        };
        if bytes.shape() != self.array.shape() {
            let wanted = self.array.getattr("shape")?;
            let found = out.getattr("shape")?;
            return Err(PyValueError::new_err(format!(
                "out must have the shape of cells, {wanted}, not {found}"
            )));
        }
        Ok(bytes.clone())
    }

    /// Whether the counts can go straight into this array, with no copy on the way.
    pub fn can_count_into(&self, out: &ByteArray<'py>) -> bool {
        if !out.is_c_contiguous() {
            return false;
        }
        let cells = addresses(&self.as_they_lie);
        let counts = addresses(out);
        cells.end <= counts.start || counts.end <= cells.start
    }

    /// A C-ordered array for the counts, which may hold anything.
    pub fn new_counts(&self) -> PyResult<ByteArray<'py>> {
        let py = self.array.py();
        let shape = self.array.shape();
        if shape.len() == 2 && self.array.len() <= SMALL_BOARD {
            return Ok(PyArrayDyn::zeros(py, shape, false));
        }
        let arguments = (PyTuple::new(py, shape)?, dtype::<u8>(py));
        let counts = numpy(py)?.call_method1(intern!(py, "empty"), arguments)?;
        Ok(counts.cast_into()?)
    }
}

/// Makes an array that holds nothing but numbers.
fn to_numbers<'py>(cells: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let array = match cells.cast_exact::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => {
            let array = as_array(cells)?;
            refuse_masked_cells(cells, array.ndim())?;
            array
        }
    };
    match array.dtype().kind() {
        b'b' | b'i' | b'u' => {}
        b'f' | b'c' => refuse_nan(&array)?,
        b'O' => {
            refuse_other_objects(&array)?;
            refuse_nan(&array)?;
        }
        b'S' | b'U' | b'T' => return Err(not_numbers("text", FOR_TEXT)),
        _ => return Err(not_numbers(&array.dtype().to_string(), FOR_OTHERS)),
    }
    Ok(array)
}

/// Makes an array of bytes that are zero just where the numbers are. Bytes and booleans are not copied.
fn to_bytes(mut numbers: Array<'_>) -> PyResult<ByteArray<'_>> {
    let py = numbers.py();
    // A float of one byte would not do, since its negative zero is no zero byte.
    let kind = numbers.dtype();
    if kind.itemsize() > 1 || kind.kind() == b'f' {
        numbers = as_array(&numbers.call_method1("__ne__", (0,))?)?;
    }
    if let Ok(bytes) = numbers.cast() {
        return Ok(bytes.clone());
    }
    let bytes = numbers.call_method1(intern!(py, "view"), (dtype::<u8>(py),))?;
    Ok(bytes.cast_into()?)
}

/// NaN is how pandas and `genfromtxt` spell an empty cell, but it differs from zero as a mark does.
fn refuse_nan(numbers: &Array<'_>) -> PyResult<()> {
    // Only NaN differs from itself. Unlike `isnan`, this works for objects too.
    let is_nan = numbers.call_method1("__ne__", (numbers,))?;
    if is_nan.call_method0("any")?.is_truthy()? {
        return Err(PyValueError::new_err(
            "cells has NaN, which is neither marked nor empty; \
             pass np.nan_to_num(np.asarray(cells, float)) to take it as empty",
        ));
    }
    Ok(())
}

/// An image shaped (rows, columns, channels) would pass for a stack of narrow boards.
fn refuse_colour_image(numbers: &Array<'_>) -> PyResult<()> {
    if let &[rows, columns, 1 | 3 | 4] = numbers.shape()
        && rows.min(columns) >= LEAST_IMAGE_SIDE
    {
        let shape = numbers.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "cells has the shape of a colour image, {shape}; pick a channel, as with cells[..., 0], \
             or pass cells[None] if it is a stack of narrow boards"
        )));
    }
    Ok(())
}

/// NumPy drops masks when it makes an array, also those of arrays inside lists. This looks for them,
/// through up to `depth` levels of lists.
fn refuse_masked_cells(cells: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
    if cells.is_instance_of::<PyList>() || cells.is_instance_of::<PyTuple>() {
        if depth > 0 {
            for item in cells.try_iter()? {
                refuse_masked_cells(&item?, depth - 1)?;
            }
        }
    } else if cells.is_instance_of::<PyUntypedArray>()
        && !cells.is_exact_instance_of::<PyUntypedArray>()
    {
        let masks = cells.py().import("numpy.ma")?;
        if masks.call_method1("is_masked", (cells,))?.is_truthy()? {
            return Err(PyValueError::new_err(
                "cells has masked cells, which are neither marked nor empty; \
                 pass cells.filled(0) to take them as empty",
            ));
        }
    }
    Ok(())
}

/// Any object that is no number differs from zero, and so would pass for a mark.
fn refuse_other_objects(objects: &Array<'_>) -> PyResult<()> {
    let py = objects.py();
    let number = py.import("numbers")?.getattr("Number")?;
    let boolean = numpy(py)?.getattr("bool_")?;
    let allowed = PyTuple::new(py, [number, boolean])?;

    // The test is slow, so it is made only where the type changes.
    let mut last_type = None;
    for object in objects.getattr("flat")?.try_iter()? {
        let object = object?;
        let object_type = object.get_type();
        if last_type.as_ref().is_some_and(|last| object_type.is(last)) {
            continue;
        }
        if !object.is_instance(&allowed)? {
            return Err(refusal_of(&object)?);
        }
        last_type = Some(object_type);
    }
    Ok(())
}

fn refusal_of(object: &Bound<'_, PyAny>) -> PyResult<PyErr> {
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        Ok(not_numbers("text", FOR_TEXT))
    } else if object.is_none() {
        Ok(not_numbers("None", FOR_OTHERS))
    } else {
        let name = object.get_type().name()?;
        Ok(not_numbers(name.to_str()?, FOR_OTHERS))
    }
}

const FOR_TEXT: &str = "pass a comparison of single characters, such as \
                        np.array([list(row) for row in np.asarray(cells, str)]) == '*' for a list of rows, \
                        or give a whole input to nearcount.solve";
const FOR_OTHERS: &str = "pass 0 for each empty cell, and any other number for a marked one";

fn not_numbers(found: &str, hint: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "cells must be numbers or booleans, not {found}; {hint}"
    ))
}

fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let array = numpy(object.py())?.call_method1("asarray", (object,))?;
    Ok(array.cast_into()?)
}

/// Where a contiguous array lies in memory.
fn addresses(array: &ByteArray<'_>) -> Range<usize> {
    let start = array.data().addr();
    start..start + array.len()
}

/// The `numpy` module, which is imported only once.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?;
    Ok(module.bind(py))
}
