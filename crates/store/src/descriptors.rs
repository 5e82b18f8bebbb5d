//! Room for the descriptor that each segment takes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

static SEGMENTS: AtomicU64 = AtomicU64::new(0);

/// Counts as one open segment for as long as it lives.
pub struct Counted(());

impl Counted {
    pub fn new() -> Self {
        SEGMENTS.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        SEGMENTS.fetch_sub(1, Relaxed);
    }
}

/// Raises the process's soft limit on descriptors to its hard one, if `more` segments would make
/// them take over a quarter of it. Until then the program keeps the limit that it chose.
pub fn make_room_for_descriptors(more: usize) {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|limit| SEGMENTS.load(Relaxed).saturating_add(more as u64) > limit / 4) {
        // If there is no room after all, the call that needs it says so.
        _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
