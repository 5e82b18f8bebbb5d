//! The memory in which a process keeps its tasks and frames, and which its watchers map.
//!
//! It is a `memfd`, so the kernel lets only those open it who may inspect the process. It is all
//! atomics, and neither side trusts a number in it: the worst that the other can do is give wrong
//! figures. Pages that nobody touches take no memory.

use std::hash::BuildHasher;
use std::os::fd::{AsFd, OwnedFd};
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};
use std::time::Duration;

use rustix::fs::{self, MemfdFlags, SealFlags};
use rustix::mm::{self, MapFlags, ProtFlags};
use rustix::process::{Resource, getrlimit};

use super::frames::FrameLog;
use super::{Task, clock};

/// The name of the `memfd`. Its number is the version of the layout.
const NAME: &str = "task-ledger-1";
/// Those with a name, and one each for no task and for all the rest.
pub const TASKS: usize = 502;
const THREADS: usize = 4096;
const NAME_BYTES: usize = 119;
const OTHER: Task = Task(TASKS as u16 - 1);

#[repr(C)]
pub struct Ledger {
    /// Threads count their time until the cycle counter reaches this. Zero is off.
    pub watched_until: AtomicU64,
    /// From the watcher: see [`clock::TickRate::scale`].
    pub tick_scale: AtomicU64,
    /// Rises after any of `owners` has changed.
    pub changes: AtomicU64,
    /// The process's ID in its own PID namespace.
    pub pid: AtomicU32,
    pub frames: FrameLog,
    /// For each account, its thread's ID or zero in the low half. The high half rises at each change.
    pub owners: [AtomicU64; THREADS],
    /// Those of the tasks from 1, in the order of their first use.
    names: [Name; TASKS - 2],
    pub accounts: [Account; THREADS],
}

#[repr(C)]
struct Name {
    /// Never zero. Setting it claims the entry.
    hash: AtomicU64,
    /// One more than the length, once the bytes are there.
    end: AtomicU8,
    bytes: [AtomicU8; NAME_BYTES],
}

/// One thread's time. Only that thread writes here, and the next one to get the account adds to
/// `spent_nanos`, so a watcher misses no thread however short its life.
#[repr(C, align(4096))]
pub struct Account {
    /// The task that the thread is in. It is stored after the others.
    pub current: AtomicU16,
    /// The task whose name the thread has.
    pub name: AtomicU16,
    /// The thread's CPU time when its running stretch began.
    pub start_nanos: AtomicU64,
    /// The CPU time of each task's finished stretches.
    pub spent_nanos: [AtomicU64; TASKS],
}

impl Ledger {
    /// Has threads count their time for this much longer.
    pub fn watch(&self, time: Duration, tick_scale: u64) {
        self.tick_scale.store(tick_scale, Relaxed);
        self.watched_until.fetch_max(clock::ticks_after(time, tick_scale), Release);
    }

    /// Finds or adds a task. It takes no lock, so a fork at any moment is safe.
    pub fn task_named(&self, name: &str) -> Task {
        let length = (0..=name.len().min(NAME_BYTES)).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        let hash = foldhash::quality::FixedState::default().hash_one(&name[..length]) | 1;
        for (entry, task) in self.names.iter().zip((1..).map(Task)) {
            let mut found = entry.hash.load(Relaxed);
            if found == 0 {
                found = entry.hash.compare_exchange(0, hash, Relaxed, Relaxed).unwrap_or_else(|other| other);
            }
            if found == 0 {
                entry.bytes.iter().zip(&name.as_bytes()[..length]).for_each(|(cell, byte)| cell.store(*byte, Relaxed));
                entry.end.store(length as u8 + 1, Release);
            }
            if found == 0 || found == hash {
                return task;
            }
        }
        OTHER
    }

    /// The names of the tasks from number `first` on, as far as they are written.
    pub fn names(&self, first: usize) -> impl Iterator<Item = String> {
        let read = |entry: &Name| {
            let length = entry.end.load(Acquire).checked_sub(1)?;
            let bytes = Vec::from_iter(entry.bytes.iter().take(length.into()).map(|byte| byte.load(Relaxed)));
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        let entries = self.names.iter().map(Some).chain([None]).skip(first - 1);
        entries.map_while(move |entry| entry.map_or_else(|| Some("other".into()), read))
    }

    /// Takes a free account for the thread `tid`, and gives its number.
    pub fn claim(&self, tid: u32) -> Option<usize> {
        let claim = |word: u64| (word as u32 == 0).then_some(word | u64::from(tid));
        self.owners.iter().position(|owner| owner.fetch_update(Acquire, Relaxed, claim).is_ok())
    }

    /// Tells watchers that an account is now that of `tid`, or free for 0.
    pub fn announce(&self, account: usize, tid: u32) {
        let changes = (self.owners[account].load(Relaxed) >> 32) + 1;
        self.owners[account].store(changes << 32 | u64::from(tid), Release);
        self.changes.fetch_add(1, Release);
    }
}

/// A ledger's memory.
pub struct Mapping(NonNull<Ledger>);

// SAFETY: it owns a `Ledger`, which is all atomics.
unsafe impl Send for Mapping {}

impl Mapping {
    const BYTES: usize = size_of::<Ledger>();
    const ACCESS: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

    /// A new ledger, and the descriptor through which other processes reach it.
    pub(super) fn shared() -> Option<(Self, OwnedFd)> {
        // Past this limit, setting the size would raise a fatal signal.
        getrlimit(Resource::Fsize).current.is_none_or(|limit| limit >= Self::BYTES as u64).then_some(())?;
        let file = fs::memfd_create(NAME, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).ok()?;
        fs::ftruncate(&file, Self::BYTES as u64).ok()?;
        fs::fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL).ok()?;
        Some((Self::of(&file)?, file))
    }

    /// A new ledger that only this process can see.
    pub(super) fn private() -> Option<Self> {
        // SAFETY: the kernel picks a free address.
        let start = unsafe { mm::mmap_anonymous(std::ptr::null_mut(), Self::BYTES, Self::ACCESS, MapFlags::PRIVATE) };
        NonNull::new(start.ok()?.cast()).map(Self)
    }

    /// Whether a link in `/proc/PID/fd` leads to a ledger.
    pub fn is_link_to_one(target: &[u8]) -> bool {
        target.strip_prefix(b"/memfd:").and_then(|name| name.strip_suffix(b" (deleted)")) == Some(NAME.as_bytes())
    }

    /// Maps `file`, if it has a ledger's size for good. One that shrank would kill the reader.
    pub fn of(file: impl AsFd) -> Option<Self> {
        let is_sealed = fs::fcntl_get_seals(&file).ok()?.contains(SealFlags::SHRINK);
        (is_sealed && fs::fstat(&file).ok()?.st_size == Self::BYTES as i64).then_some(())?;
        // SAFETY: the kernel picks a free address.
        let start = unsafe { mm::mmap(std::ptr::null_mut(), Self::BYTES, Self::ACCESS, MapFlags::SHARED, file, 0) };
        let mapping = NonNull::new(start.ok()?.cast()).map(Self)?;
        // SAFETY: this is the range just mapped. Left out of core dumps, its holes are never filled.
        _ = unsafe { mm::madvise(mapping.0.as_ptr().cast(), Self::BYTES, mm::Advice::LinuxDontDump) };
        Some(mapping)
    }
}

impl std::ops::Deref for Mapping {
    type Target = Ledger;

    fn deref(&self) -> &Ledger {
        // SAFETY: it is mapped and aligned to a page until `drop`, and any bytes make a valid `Ledger`.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: no reference outlives `self`.
        _ = unsafe { mm::munmap(self.0.as_ptr().cast(), Self::BYTES) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cut_between_characters_and_the_rest_are_other() {
        let ledger = Mapping::private().unwrap();
        assert_eq!([&"é".repeat(100), "", &"é".repeat(59)].map(|name| ledger.task_named(name).0), [1, 2, 1]);
        assert_eq!(Vec::from_iter(ledger.names(1)), ["é".repeat(59), String::new()]);
        let last = (0..600).map(|number| ledger.task_named(&number.to_string())).max_by_key(|task| task.0);
        assert_eq!((last, Vec::from_iter(ledger.names(TASKS - 2))), (Some(OTHER), vec!["497".into(), "other".into()]));
    }
}
