//! Solves a text, and gives its answer, its fault or its warning to Python.

use std::io::{self, Write};

use nearcount::command::threads::kept;
use nearcount::{Error, Remedy, Solver, Summary};
use numpy::{PyArray1, dtype, prelude::*};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::LONG_CALL;
use crate::arrays::numpy;

/// The smallest page of memory on any system.
const PAGE: usize = 4096;

/// Returns the answer, as `bytes`.
pub fn solve<'py>(py: Python<'py>, solver: &Solver, text: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    if text.len() >= LONG_CALL {
        return solve_long(py, solver, text);
    }
    let mut answer = Vec::new();
    let summary = solver.solve_from(text, &mut answer).map_err(to_exception)?;
    warn_of_ignored_text(py, summary)?;
    Ok(PyBytes::new(py, &answer).into_any())
}

/// Most of a long call's time goes on getting fresh pages from the system. So the answer is written
/// just once, without the GIL, into a `BytesIO`, which gives up its memory as `bytes` with no copy.
/// On 64 MiB, that is three times as fast as copying it from a `Vec`.
fn solve_long<'py>(py: Python<'py>, solver: &Solver, text: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    // Few answers are longer than this, and `bytes` takes no pages for zeros until they are written.
    let zeros = py.get_type::<PyBytes>().call1((2 * text.len(),))?;
    let stream = py.import("io")?.call_method1("BytesIO", (zeros,))?;

    // NumPy lends the stream's memory as a slice. The stream cannot change size until this block ends.
    let (summary, len, overflow) = {
        let arguments = (stream.call_method0("getbuffer")?, dtype::<u8>(py));
        let array = numpy(py)?.call_method1("frombuffer", arguments)?;
        let mut array = array.cast_into::<PyArray1<u8>>()?.try_into_readwrite()?;
        let memory = array.as_slice_mut()?;
        let mut answer = Answer {
            memory,
            len: 0,
            overflow: Vec::new(),
        };
        let outcome = py.detach(|| {
            take_pages(&mut answer.memory[..text.len()]);
            solver.solve_from(text, &mut answer)
        });
        (outcome.map_err(to_exception)?, answer.len, answer.overflow)
    };
    warn_of_ignored_text(py, summary)?;

    stream.call_method1("seek", (len,))?;
    stream.call_method1("write", (PyBytes::new(py, &overflow),))?;
    stream.call_method0("truncate")?;
    stream.call_method0("getvalue")
}

/// Has every thread take fresh pages from the system. The solver writes by turns, and would take
/// them one at a time, which makes `mines-mixed` a quarter slower on two cores.
fn take_pages(zeros: &mut [u8]) {
    // Taking a byte's page costs at least as much as counting a cell.
    let helpers = kept::helpers_for(zeros.len());
    kept::for_each(helpers, zeros.chunks_mut(LONG_CALL), |pages| {
        for page in pages.chunks_mut(PAGE) {
            page[0] = 0;
        }
    });
}

/// Fills some memory, and keeps what does not fit.
struct Answer<'a> {
    memory: &'a mut [u8],
    len: usize,
    overflow: Vec<u8>,
}

impl Write for Answer<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let mut unused = &mut self.memory[self.len..];
        let fitted = unused.write(text)?;
        self.len += fitted;
        self.overflow.extend(&text[fitted..]);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Adds a hint where one of `solve`'s arguments may help.
pub fn to_exception(error: Error) -> PyErr {
    let mut message = error.to_string();
    for remedy in error.remedies() {
        message += match remedy {
            Remedy::Format => "; name one with the format argument",
            Remedy::Concatenated => "; if files were joined, pass concatenated=True",
            Remedy::IgnoreRest => "; to stop at '0 0', pass ignore_rest=True",
            _ => "",
        };
    }
    PyValueError::new_err(message)
}

fn warn_of_ignored_text(py: Python<'_>, summary: Summary) -> PyResult<()> {
    let Some(line) = summary.ignored_line else {
        return Ok(());
    };
    let message = format!("the text after '0 0', from line {line} on, was ignored");
    let arguments = (message, py.get_type::<PyUserWarning>());
    py.import("warnings")?.call_method1("warn", arguments)?;
    Ok(())
}
