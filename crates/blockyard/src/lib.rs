//! Load the wanted part of a time-varying, multi-block simulation result once, into shared memory.
//!
//! ```no_run
//! use blockyard::{AsView, Selection, StepId};
//!
//! let case = blockyard::open("wake.pvd")?; // the catalog only
//! let lease = case.load(&Selection::all().values(["pressure"]).steps((0..=10).step_by(2)))?;
//! println!("{:?}", lease.range("pressure")?);
//! for block in lease.step(StepId(4))?.blocks() {
//!     let pressure: &[f32] = block.value("pressure")?.view().as_slice().expect("it is float32");
//!     println!("{} points, the first at {}", block.mesh().point_count(), pressure[0]);
//! }
//! # Ok::<(), blockyard::Error>(())
//! ```

use std::path::PathBuf;
use std::sync::LazyLock;

pub use blockyard_engine::mesh::{
    self, ArrayView, AsView, Association, BlockId, Bounds, Catalog, CellType, ElementId, Key, Mesh, NumberType, Range,
    Selection, Shaped, StepId, Steps, ValueId,
};
pub use blockyard_engine::store::{Array, Budget, LeaseStatus, OverBudget, Progress, Status};
pub use blockyard_engine::{
    ArrayStats, Block, Case, Cost, Depth, ElementSurvey, Error, Lease, Result, Scope, Step, StepStats, Survey, write,
};

/// Shared memory that holds the union of its leases, within a budget. Clones are the same store.
#[derive(Clone)]
pub struct Store(blockyard_engine::store::Store);

impl Store {
    /// A store of its own, in this process.
    pub fn embedded(budget: Budget) -> Self {
        Self(blockyard_engine::store::Store::new(budget))
    }

    /// The store that [`open`] uses: one for the whole process, with the default budget.
    pub fn global() -> &'static Self {
        static GLOBAL: LazyLock<Store> = LazyLock::new(|| Store::embedded(Budget::default()));
        &GLOBAL
    }

    /// Opens a case by its entry file, or a series by a glob. It loads no array.
    pub fn open(&self, entry: impl Into<PathBuf>) -> Result<Case> {
        self.open_series([entry])
    }

    /// Opens files, or globs, as the steps of one case in natural order: out_2 before out_10.
    pub fn open_series(&self, entries: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Case> {
        Case::open(&self.0, &entries.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    /// What is in use, of how much, and by whom.
    pub fn status(&self) -> Status {
        self.0.status()
    }
}

/// [`Store::open`] on the [global](Store::global) store.
pub fn open(entry: impl Into<PathBuf>) -> Result<Case> {
    Store::global().open(entry)
}

/// [`Store::status`] of the [global](Store::global) store.
pub fn status() -> Status {
    Store::global().status()
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/store.md")]
struct ManualCompiles;
