//! Who may use how much memory, and who does.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use foldhash::HashSet;
use parking_lot::Mutex;

use crate::Array;
use crate::available::available_bytes;

/// How long one look at the available memory is good for.
const PROBE_LIFE: Duration = Duration::from_millis(250);

/// The most memory that a store may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Budget {
    /// Nine tenths of what the store holds and the system has available, at each load. The limits
    /// of control groups count.
    #[default]
    Available,
    /// This many bytes.
    Bytes(u64),
}

/// The state of a store.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Status {
    /// The bytes of all segments, and those reserved for loads that are running.
    pub used_bytes: u64,
    /// The budget as it is now.
    pub budget_bytes: u64,
    /// The leases, the oldest first.
    pub leases: Vec<LeaseStatus>,
}

/// One lease of a store.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct LeaseStatus {
    /// Its case and selection.
    pub name: String,
    /// The bytes of the segments that it holds, shared or not.
    pub bytes: u64,
}

/// A load that was refused before it decoded anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct OverBudget {
    /// The least that it needs beyond what the store holds.
    pub needed_bytes: u64,
    /// The most. It is above the least where meshes might repeat, but even that would not help.
    pub most_bytes: u64,
    /// The store at that moment.
    pub status: Status,
}

impl fmt::Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Status { used_bytes, budget_bytes, leases } = &self.status;
        let exactly = |bytes: u64| format!("{} ({bytes} bytes)", ByteSize(bytes));
        write!(f, "the load needs {}", exactly(self.needed_bytes))?;
        if self.most_bytes > self.needed_bytes {
            write!(f, " for values and up to {} with its meshes", exactly(self.most_bytes))?;
        }
        write!(
            f,
            ", and {} is free of the memory budget of {}",
            exactly(budget_bytes.saturating_sub(*used_bytes)),
            ByteSize(*budget_bytes)
        )?;
        let mut leases: Vec<_> = leases.iter().filter(|lease| lease.bytes > 0).collect();
        leases.sort_by_key(|lease| std::cmp::Reverse(lease.bytes));
        let mut holders: Vec<_> =
            leases.iter().take(5).map(|lease| format!("{} by {}", ByteSize(lease.bytes), lease.name)).collect();
        if leases.len() > holders.len() {
            holders.push(format!("less by each of {} more leases", leases.len() - holders.len()));
        }
        if *used_bytes > leases.iter().map(|lease| lease.bytes).sum() {
            holders.push("some by running loads or arrays kept after their lease".into());
        }
        if holders.is_empty() { Ok(()) } else { write!(f, "; the rest is held: {}", holders.join(", ")) }
    }
}

pub struct Ledger {
    budget: Budget,
    accounts: Mutex<Accounts>,
}

#[derive(Default)]
struct Accounts {
    used_bytes: u64,
    /// The part of `used_bytes` that is sealed, and so surely taken from the system.
    sealed_bytes: u64,
    probe: Option<(Instant, u64)>,
    leases: BTreeMap<u64, LeaseStatus>,
}

impl Accounts {
    fn budget_bytes(&mut self, budget: Budget) -> u64 {
        match (budget, self.probe) {
            (Budget::Bytes(bytes), _) => bytes,
            (Budget::Available, Some((taken, bytes))) if taken.elapsed() < PROBE_LIFE => bytes,
            (Budget::Available, _) => {
                let bytes =
                    available_bytes(Path::new("/")).map_or(u64::MAX, |free| (free + self.sealed_bytes) / 10 * 9);
                self.probe.insert((Instant::now(), bytes)).1
            }
        }
    }

    fn status(&mut self, budget: Budget) -> Status {
        Status {
            used_bytes: self.used_bytes,
            budget_bytes: self.budget_bytes(budget),
            leases: self.leases.values().cloned().collect(),
        }
    }

    fn admit(&mut self, budget: Budget, needed_bytes: u64, most_bytes: u64) -> Result<(), OverBudget> {
        if needed_bytes <= self.budget_bytes(budget).saturating_sub(self.used_bytes) {
            return Ok(());
        }
        Err(OverBudget { needed_bytes, most_bytes, status: self.status(budget) })
    }
}

impl Ledger {
    pub fn new(budget: Budget) -> Self {
        Self { budget, accounts: Mutex::default() }
    }

    pub fn status(&self) -> Status {
        self.accounts.lock().status(self.budget)
    }

    /// Refuses a load whose least need does not fit.
    pub fn check(&self, least_bytes: u64, most_bytes: u64) -> Result<(), OverBudget> {
        self.accounts.lock().admit(self.budget, least_bytes, most_bytes)
    }

    /// Reserves all of `sizes`, or none.
    pub fn reserve(self: &Arc<Self>, sizes: &[u64]) -> Result<Vec<Reservation>, OverBudget> {
        let total = sizes.iter().copied().fold(0, u64::saturating_add);
        let mut accounts = self.accounts.lock();
        accounts.admit(self.budget, total, total)?;
        accounts.used_bytes += total;
        Ok(sizes.iter().map(|&bytes| Reservation { ledger: self.clone(), bytes, is_sealed: false }).collect())
    }
}

/// Bytes that count as used until this is dropped.
pub struct Reservation {
    ledger: Arc<Ledger>,
    bytes: u64,
    is_sealed: bool,
}

impl Reservation {
    pub fn sealed(mut self) -> Self {
        self.ledger.accounts.lock().sealed_bytes += self.bytes;
        self.is_sealed = true;
        self
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut accounts = self.ledger.accounts.lock();
        accounts.used_bytes -= self.bytes;
        accounts.sealed_bytes -= if self.is_sealed { self.bytes } else { 0 };
    }
}

/// A lease's line in the store's [`Status`].
pub struct Hold {
    ledger: Arc<Ledger>,
    id: u64,
}

impl Hold {
    pub(crate) fn new(ledger: Arc<Ledger>, name: String) -> Self {
        let mut accounts = ledger.accounts.lock();
        let id = accounts.leases.last_key_value().map_or(0, |(last, _)| last + 1);
        accounts.leases.insert(id, LeaseStatus { name, bytes: 0 });
        drop(accounts);
        Self { ledger, id }
    }

    /// Records that the lease now holds these arrays and no others.
    pub fn set<'a>(&self, arrays: impl IntoIterator<Item = &'a Array>) {
        let mut seen = HashSet::default();
        let segments =
            arrays.into_iter().map(|array| &array.segment).filter(|segment| seen.insert(Arc::as_ptr(segment)));
        let bytes = segments.map(|segment| segment.reservation.bytes).sum();
        self.ledger.accounts.lock().leases.entry(self.id).and_modify(|lease| lease.bytes = bytes);
    }

    /// The bytes of the segments that the lease holds, shared or not.
    pub fn bytes(&self) -> u64 {
        self.ledger.accounts.lock().leases[&self.id].bytes
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.ledger.accounts.lock().leases.remove(&self.id);
    }
}
