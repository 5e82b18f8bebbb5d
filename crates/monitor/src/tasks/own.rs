//! This process's ledger. It is made at the first use, and anew in a forked child.

use std::os::fd::{BorrowedFd, IntoRawFd};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU64};
use std::time::Duration;

use rustix::fs::fstat;

use super::ledger::{Ledger, Mapping};

/// The environment variable through which [`Sampler::announce`](crate::Sampler::announce) tells a
/// command that it will be watched.
pub const WATCHED_VARIABLE: &str = "BLOCKYARD_WATCHED";

static OWN: AtomicPtr<Ledger> = AtomicPtr::new(null_mut());
/// In a forked child, the parent's ledger. It has the names of the tasks that the child inherited.
static INHERITED: AtomicPtr<Ledger> = AtomicPtr::new(null_mut());
static DESCRIPTOR: AtomicI32 = AtomicI32::new(-1);
static INODE: AtomicU64 = AtomicU64::new(0);

fn load(pointer: &AtomicPtr<Ledger>) -> Option<&'static Ledger> {
    // SAFETY: these hold null or a mapping that is never dropped.
    unsafe { pointer.load(Acquire).as_ref() }
}

/// `None` if there is no memory for one.
pub fn ledger() -> Option<&'static Ledger> {
    load(&OWN).or_else(make)
}

#[cold]
fn make() -> Option<&'static Ledger> {
    let shared = Mapping::shared().map(|(ledger, file)| (ledger, Some(file)));
    let (ledger, file) = shared.or_else(|| Some((Mapping::private()?, None)))?;
    ledger.pid.store(std::process::id(), Relaxed);
    match load(&INHERITED) {
        Some(parent) => {
            parent.names(1).for_each(|name| _ = ledger.task_named(&name));
            // Whoever watches the parent will soon find the child.
            ledger.tick_scale.store(parent.tick_scale.load(Relaxed), Relaxed);
            ledger.watched_until.store(parent.watched_until.load(Relaxed), Relaxed);
        }
        // SAFETY: the handler takes no lock, and makes only calls that are safe after a fork.
        None => _ = unsafe { libc::pthread_atfork(None, None, Some(leave_parent)) },
    }
    if let Some(tick_scale) = std::env::var(WATCHED_VARIABLE).ok().and_then(|text| text.parse().ok()) {
        ledger.watch(Duration::from_secs(5), tick_scale);
    }
    if OWN.compare_exchange(null_mut(), std::ptr::from_ref(&*ledger).cast_mut(), AcqRel, Acquire).is_ok() {
        std::mem::forget(ledger);
        if let Some(file) = file {
            INODE.store(fstat(&file).map_or(0, |status| status.st_ino), Relaxed);
            DESCRIPTOR.store(file.into_raw_fd(), Relaxed);
        }
    }
    load(&OWN)
}

/// Keeps a forked child from writing into its parent's ledger, or from showing it as its own.
extern "C" fn leave_parent() {
    let parent = OWN.swap(null_mut(), Relaxed);
    if parent.is_null() {
        return;
    }
    INHERITED.store(parent, Relaxed);
    super::thread::with(super::thread::Thread::forget_account);
    let descriptor = DESCRIPTOR.swap(-1, Relaxed);
    // SAFETY: the program may have closed or reused the number, so it is closed only if it is still the ledger.
    unsafe {
        if descriptor >= 0 && fstat(BorrowedFd::borrow_raw(descriptor)).is_ok_and(|it| it.st_ino == INODE.load(Relaxed))
        {
            libc::close(descriptor);
        }
    }
}
