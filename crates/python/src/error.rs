//! From errors to the exceptions of `blockyard.errors`.

use blockyard::Error;
use blockyard::mesh::Fault;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub type Result<T> = std::result::Result<T, Failure>;

/// Lets `?` take the errors of both sides, and needs no GIL until Python sees it.
pub enum Failure {
    Ours(Error),
    Python(PyErr),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Ours(error) => {
                Python::attach(|py| exception(py, &error).map_or_else(|error| error, Self::from_value))
            }
            Failure::Python(error) => error,
        }
    }
}

fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let (fields, mut message) = (PyDict::new(py), error.to_string());
    let class = match error {
        Error::Read(cause) | Error::LastStep { error: cause, .. } => {
            fields.set_item("path", cause.path())?;
            if let Error::LastStep { earlier, .. } = error {
                message = message.replace(&format!("--steps {earlier}"), &format!("steps=\"{earlier}\""));
            }
            match cause.fault() {
                Fault::Missing => "MissingFileError",
                Fault::Forbidden => "ForbiddenFileError",
                Fault::Other => "ReadError",
            }
        }
        Error::Name(unknown) => {
            fields.set_item("nearest", &unknown.nearest)?;
            "UnknownNameError"
        }
        Error::OverBudget(refusal) | Error::StepOverBudget(_, refusal) => {
            fields.set_item("needed_bytes", refusal.needed_bytes)?;
            fields.set_item("free_bytes", refusal.status.budget_bytes.saturating_sub(refusal.status.used_bytes))?;
            "OverBudgetError"
        }
        Error::Steps(_) | Error::NothingSelected(_) => "SelectionError",
        Error::LeaseName(_) => "LeaseNameError",
        Error::NotLoaded(_) => "NotLoadedError",
        Error::Released => "ReleasedError",
        Error::Unanswerable(_) => "FilterError",
        Error::Write(_) => "WriteError",
        Error::Server(_) => "ServerError",
        Error::Denied(_) => "DeniedError",
        Error::System(_) => "ResourceError",
        _ => "Error",
    };
    let exception = py.import("blockyard.errors")?.call_method1(class, (message,))?;
    exception.getattr("__dict__")?.call_method1("update", (fields,))?;
    Ok(exception)
}
