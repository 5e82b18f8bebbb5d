//! Long calls, during which other Python threads run and Ctrl-C works.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use blockyard::Progress;
use pyo3::prelude::*;

use crate::error::Result;

const TICK: Duration = Duration::from_millis(50);
/// How long a cancelled call may take to undo itself, before it is left to do so unwatched.
const CANCEL_PATIENCE: Duration = Duration::from_secs(3);

/// Runs `work` on another thread. Meanwhile and at the end, `report` gets the bytes done and the
/// total. An exception from that or from a signal cancels the work.
pub fn watch<T: Send + 'static>(
    py: Python<'_>,
    report: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Progress) -> blockyard::Result<T> + Send + 'static,
) -> Result<T> {
    let (progress, (sender, mut receiver)) = (Arc::new(Progress::default()), mpsc::channel());
    let shared = progress.clone();
    let thread = std::thread::Builder::new().name("blockyard-call".into());
    let thread = thread.spawn(move || _ = sender.send(work(&shared))).map_err(PyErr::from)?;
    let mut wait = |timeout| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(timeout))
    };
    let tell =
        || report.map_or(Ok(()), |report| report.call1((progress.done_bytes(), progress.total_bytes())).map(drop));
    loop {
        match wait(TICK) {
            Ok(result) => return Ok(result.map(|value| tell().map(|()| value))??),
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().expect_err("it sent nothing"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interruption) = py.check_signals().and_then(|()| tell()) {
            progress.cancel();
            drop(wait(CANCEL_PATIENCE));
            return Err(interruption.into());
        }
    }
}
