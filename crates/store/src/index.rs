//! Which arrays the store holds, and which are on their way.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, Weak};
use std::time::Duration;

use foldhash::HashMap;

use crate::array::{Array, Segment};

/// An array's origin, or a mesh array's fingerprint.
pub type Key = u128;

#[derive(Default)]
pub struct Index {
    entries: Mutex<Entries>,
    claim_ended: Condvar,
}

#[derive(Default)]
pub struct Entries {
    map: HashMap<Key, Entry>,
    /// The size at which entries of segments that are gone are next swept out.
    sweep_at: usize,
}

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

    /// Waits until some claim ends, or briefly, so that the caller can see a cancellation.
    pub fn wait<'a>(&self, entries: MutexGuard<'a, Entries>) -> MutexGuard<'a, Entries> {
        self.claim_ended.wait_timeout(entries, Duration::from_millis(50)).unwrap().0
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

/// Keys that were not filled in by now are free for the next load to try.
impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut entries = self.index.lock();
        for &key in &self.keys {
            if entries.is_claimed(key) {
                entries.map.remove(&key);
            }
        }
        self.index.claim_ended.notify_all();
    }
}
