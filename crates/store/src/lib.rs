//! The store: one copy of each array, in sealed shared memory, within a budget.
//!
//! [`Store::load`] takes arrays that lie in files and gives back [`Array`]s. It decodes only those
//! that it does not hold yet. An array keeps its segment alive, in this process or in one that got
//! it in a [`Parcel`], and memory goes back when the last is dropped. Nothing here knows a file
//! format or a socket.

mod array;
mod budget;
mod descriptors;
mod fill;
mod index;
mod load;
mod loans;
mod mapping;
mod pack;
mod parcel;
mod progress;
mod queue;
mod segment;
mod status;
mod threads;
mod writable;

use std::sync::Arc;

pub use blockyard_base::fork::{PerProcess, Unforked};

pub use self::array::{Array, Footprint};
pub use self::budget::{Budget, Hold};
pub use self::descriptors::make_room_for_descriptors;
pub use self::load::{Audience, Content, LoadError, Price, Wanted, price};
pub use self::parcel::{Packer, Parcel, Place, Unpacker};
pub use self::progress::Progress;
pub use self::queue::{Offer, Queue, Turn};
pub use self::status::{LeaseStatus, OverBudget, Status};
pub use self::threads::{Phase, parallel, try_in_order};
pub use self::writable::Writable;

/// A store in this process.
pub struct Store {
    ledger: Arc<budget::Ledger>,
    index: index::Index,
    loans: Arc<loans::Loans>,
}

impl Store {
    /// An empty store.
    pub fn new(budget: Budget) -> Self {
        Self { ledger: Arc::new(budget::Ledger::new(budget)), index: Default::default(), loans: Arc::default() }
    }

    /// What is in use, of how much, and by whom.
    pub fn status(&self) -> Status {
        self.sweep();
        self.ledger.status(&self.loans.outstanding())
    }

    /// Enters a lease in the [`status`](Self::status), for as long as the result lives.
    pub fn hold(&self, line: LeaseStatus, held: Footprint) -> Hold {
        Hold::new(self.ledger.clone(), line, held)
    }

    /// Frees at once what other processes have let go of, which otherwise takes a moment.
    pub fn sweep(&self) {
        self.loans.sweep();
    }
}
