//! The thread monitor. Samples and summaries cross as JSON.

use std::path::PathBuf;
use std::sync::Mutex;

use blockyard_monitor::{self as monitor, Counter, Error, JsonLines, Options, Sample, Summary};
use pyo3::exceptions::{PyOSError, PyProcessLookupError, PyValueError};
use pyo3::prelude::*;

use crate::convert::json;

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::NoProcess(_) | Error::IsThread { .. } => PyProcessLookupError::new_err(message),
        Error::File { cause, .. } | Error::Listen { cause, .. } | Error::System(cause) => match cause.raw_os_error() {
            // Python picks the subclass by the number.
            Some(number) => PyOSError::new_err((number, message)),
            None => PyOSError::new_err(message),
        },
        _ => PyValueError::new_err(message),
    }
}

fn line(sample: &Sample) -> Vec<u8> {
    JsonLines::default().line(sample).into()
}

fn json_and_text(summary: &Summary) -> (String, String) {
    (json(summary), summary.to_string())
}

#[pyfunction]
pub fn follow_spans() {
    monitor::follow_spans();
}

/// Names this thread for the monitor, and gives its time outside tasks to a task of that name.
#[pyfunction]
pub fn name_thread(name: &str) {
    monitor::name_thread(name);
}

/// Marks the end of a frame, or of a time step. Call it from one thread.
#[pyfunction]
pub fn frame() {
    monitor::frame();
}

#[pyclass(frozen, subclass, module = "blockyard._native")]
pub struct Scope(monitor::Task);

#[pymethods]
impl Scope {
    #[new]
    fn new(name: &str) -> Self {
        Self(monitor::Task::new(name))
    }

    fn __enter__(&self) {
        self.0.enter();
    }

    #[pyo3(signature = (_kind, _error, _traceback, /))]
    fn __exit__(&self, _kind: &Bound<'_, PyAny>, _error: &Bound<'_, PyAny>, _traceback: &Bound<'_, PyAny>) {
        self.0.exit();
    }
}

#[pyclass(frozen, module = "blockyard._native")]
pub struct Monitor(monitor::Monitor);

#[pymethods]
impl Monitor {
    #[new]
    fn new(
        subject: (Option<u32>, bool),
        rate: f64,
        counters: Option<Vec<String>>,
        files: (Option<PathBuf>, Option<PathBuf>),
        prometheus: Option<&str>,
        py: Python<'_>,
    ) -> PyResult<Self> {
        let ((pid, children), (record, perfetto)) = (subject, files);
        let start = || {
            let counters =
                counters.map_or(Ok(Counter::ALL.into()), |names| names.iter().map(|name| name.parse()).collect())?;
            let prometheus = prometheus.map(str::parse).transpose()?;
            monitor::Monitor::start(Options { pid, children, rate, counters, record, perfetto, prometheus })
        };
        py.detach(start).map(Self).map_err(exception)
    }

    fn latest(&self) -> Option<Vec<u8>> {
        self.0.latest().as_deref().map(line)
    }

    fn samples(&self, py: Python<'_>) -> Vec<Vec<u8>> {
        py.detach(|| self.0.history().last(f64::INFINITY).map(line).collect())
    }

    fn summary(&self, py: Python<'_>) -> (String, String) {
        py.detach(|| json_and_text(&self.0.summary()))
    }

    fn prometheus_address(&self) -> Option<String> {
        self.0.prometheus_address().map(|address| address.to_string())
    }

    fn stop(&self, py: Python<'_>) -> PyResult<(String, String)> {
        py.detach(|| self.0.stop()).map(|summary| json_and_text(&summary)).map_err(exception)
    }
}

#[pyclass(frozen, module = "blockyard._native")]
pub struct Replay(Mutex<monitor::Replay>);

#[pymethods]
impl Replay {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self(monitor::Replay::open(path).map_err(exception)?.into()))
    }

    /// Empty at the end.
    fn read(&self) -> PyResult<Vec<u8>> {
        Ok(self.0.lock().unwrap().next().transpose().map_err(exception)?.as_ref().map(line).unwrap_or_default())
    }
}
