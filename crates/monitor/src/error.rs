//! What can go wrong. A counter that cannot be read is no error: it is missing from the sample.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why watching, recording or replaying failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("{0}")]
    Option(String),
    #[error("there is no process {0}, or it is hidden from you")]
    NoProcess(u32),
    #[error("{tid} is a thread of process {pid}; watch that")]
    IsThread { tid: u32, pid: u32 },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: {cause}", path.display())]
    Recording { path: PathBuf, cause: String },
    #[error("cannot listen at {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("the monitor cannot run: {0}")]
    System(io::Error),
}

impl Error {
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause }
    }
}
