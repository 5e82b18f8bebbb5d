//! The store: one copy of each array, in sealed shared memory, within a budget.
//!
//! [`Store::load`] takes arrays that lie in files and gives back [`Array`]s. It decodes only those
//! that it does not hold yet. An array keeps its segment alive, and the store keeps nothing alive,
//! so memory goes back when the last array in it is dropped. Nothing here knows a file format.

mod array;
mod available;
mod budget;
mod fill;
mod index;
mod load;
mod pack;
mod progress;
mod segment;
mod threads;

use std::sync::Arc;

pub use self::array::Array;
pub use self::budget::{Budget, Hold, LeaseStatus, OverBudget, Status};
pub use self::load::{Content, LoadError, Price, Wanted, price};
pub use self::progress::Progress;
pub use self::threads::{parallel, try_in_order};

/// A store in this process. Clones are the same store.
#[derive(Clone)]
pub struct Store {
    ledger: Arc<budget::Ledger>,
    index: Arc<index::Index>,
}

impl Store {
    /// An empty store.
    pub fn new(budget: Budget) -> Self {
        Self { ledger: Arc::new(budget::Ledger::new(budget)), index: Arc::default() }
    }

    /// What is in use, of how much, and by whom.
    pub fn status(&self) -> Status {
        self.ledger.status()
    }

    /// Enters a lease in the [`status`](Self::status), for as long as the result lives.
    pub fn hold(&self, name: String) -> Hold {
        Hold::new(self.ledger.clone(), name)
    }
}
