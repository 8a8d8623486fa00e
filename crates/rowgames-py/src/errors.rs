//! The library's errors as Python exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use rowgames::{Limit, heaps};

pyo3::import_exception!(rowgames, LimitError);

pub fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A `LimitError` with no partial result.
pub fn limit_reached(limit: Limit) -> PyErr {
    LimitError::new_err((limit.to_string(), limit_name(limit)))
}

pub fn heaps_error(error: heaps::Error) -> PyErr {
    match error {
        heaps::Error::Limit(limit) => limit_reached(limit),
        other => bad_input(other),
    }
}

/// The name that the command's JSON gives to a limit.
pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Value => "value",
        _ => "cancelled",
    }
}

/// Puts `place` before the message of an error that bad input caused.
pub fn located(py: Python<'_>, error: PyErr, place: impl Display) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else {
        error
    }
}
