//! What can go wrong.

use blockyard_mesh::{NameError, ReadError, StepId, Steps, StepsError};
use blockyard_store::OverBudget;

/// The result of anything that can fail in Blockyard.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something failed. A load that fails leaves the store as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, cut off or inconsistent.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// Like [`Read`](Self::Read), in the last step of a series and in no earlier one.
    #[error(
        "{error}. This is the last step, which a running simulation may still be writing; \
         --steps {earlier} leaves it out"
    )]
    LastStep {
        /// The file, place and cause.
        error: ReadError,
        /// The selected steps before it.
        earlier: Steps,
    },
    /// An element or value does not exist.
    #[error(transparent)]
    Name(#[from] NameError),
    /// A step does not exist.
    #[error(transparent)]
    Steps(#[from] StepsError),
    /// All names exist, but no block has what they ask for.
    #[error("nothing in the case matches the selection ({0})")]
    NothingSelected(String),
    /// Something exists in the case, but not in the lease or block that was asked.
    #[error("{0} is not loaded")]
    NotLoaded(String),
    /// The selection does not fit in the memory budget.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// Even one step of a walk does not fit.
    #[error("step {0} alone is too large: {1}")]
    StepOverBudget(StepId, OverBudget),
    /// The load was cancelled.
    #[error("the load was cancelled")]
    Cancelled,
    /// The system refused shared memory.
    #[error("cannot make shared memory: {0}")]
    System(std::io::Error),
}
