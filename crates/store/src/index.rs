//! Which arrays the store holds, and which are on their way.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Weak};
use std::time::Duration;

use foldhash::{HashMap, HashSet};

use crate::array::{Array, Segment};

/// An array's origin, or a mesh array's fingerprint.
pub type Key = u128;

#[derive(Default)]
pub struct Index {
    entries: Mutex<Entries>,
    changed: Condvar,
    pleas_made: AtomicU64,
}

#[derive(Default)]
pub struct Entries {
    map: HashMap<Key, Entry>,
    /// The size at which entries of segments that are gone are next swept out.
    sweep_at: usize,
    pleas: Vec<Weak<Plea>>,
}

/// The claimed keys that one load is waiting for.
pub type Plea = HashSet<Key>;

enum Entry {
    Claimed,
    Held { segment: Weak<Segment>, slot: u32 },
}

impl Entries {
    pub fn get(&self, key: Key) -> Option<Array> {
        match self.map.get(&key)? {
            Entry::Held { segment, slot } => Some(Array { segment: segment.upgrade()?, slot: *slot }),
            Entry::Claimed => None,
        }
    }

    /// Whether a running load is decoding this array.
    pub fn is_claimed(&self, key: Key) -> bool {
        matches!(self.map.get(&key), Some(Entry::Claimed))
    }

    pub fn insert(&mut self, key: Key, array: &Array) {
        if self.map.len() >= self.sweep_at {
            self.map.retain(|_, entry| !matches!(entry, Entry::Held { segment, .. } if segment.strong_count() == 0));
            self.sweep_at = 2 * self.map.len() + 1024;
        }
        self.map.insert(key, Entry::Held { segment: Arc::downgrade(&array.segment), slot: array.slot });
    }
}

impl Index {
    pub fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap()
    }

    /// Waits until a claim gives arrays or ends; or briefly, so that the caller can see a cancellation.
    pub fn wait<'a>(&self, entries: MutexGuard<'a, Entries>) -> MutexGuard<'a, Entries> {
        self.changed.wait_timeout(entries, Duration::from_millis(50)).unwrap().0
    }

    /// Asks the loads that have claimed these keys to decode them first, while the result lives.
    pub fn plead(&self, entries: &mut Entries, keys: Plea) -> Arc<Plea> {
        let plea = Arc::new(keys);
        entries.pleas.retain(|plea| plea.strong_count() > 0);
        entries.pleas.push(Arc::downgrade(&plea));
        self.pleas_made.fetch_add(1, Relaxed);
        plea
    }

    /// It rises with each new plea.
    pub fn pleas_made(&self) -> u64 {
        self.pleas_made.load(Relaxed)
    }

    /// The pleas of the loads that are waiting, the smallest first.
    pub fn pleas(&self) -> Vec<Arc<Plea>> {
        let mut pleas: Vec<_> = self.lock().pleas.iter().filter_map(Weak::upgrade).collect();
        pleas.sort_by_key(|plea| plea.len());
        pleas
    }

    /// Makes other loads wait for these keys until the claim is dropped.
    pub fn claim(&self, mut entries: MutexGuard<'_, Entries>, keys: Vec<Key>) -> Claim<'_> {
        entries.map.extend(keys.iter().map(|&key| (key, Entry::Claimed)));
        Claim { index: self, keys }
    }
}

pub struct Claim<'a> {
    index: &'a Index,
    pub keys: Vec<Key>,
}

impl Claim<'_> {
    /// Enters arrays under the keys at these places.
    pub fn publish(&self, arrays: &[(usize, Array)]) {
        let mut entries = self.index.lock();
        arrays.iter().for_each(|(place, array)| entries.insert(self.keys[*place], array));
        self.index.changed.notify_all();
    }
}

/// Keys that were not filled in by now are free for the next load to try.
impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut entries = self.index.lock();
        for &key in &self.keys {
            if entries.is_claimed(key) {
                entries.map.remove(&key);
            }
        }
        self.index.changed.notify_all();
    }
}
