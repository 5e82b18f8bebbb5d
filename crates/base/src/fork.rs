//! Values that must not be used after a `fork`.
//!
//! A child has its parent's memory, but none of its other threads. So a lock that one of them held
//! stays locked, and a pool has no workers. Locks are the standard library's for the same reason:
//! they have no table in common that a child could inherit half changed.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicPtr, Ordering};

/// A value that only the process which made it can use. A forked child does not drop it.
pub struct Unforked<T> {
    process: u32,
    value: ManuallyDrop<T>,
}

impl<T> Unforked<T> {
    /// Ties `value` to this process.
    pub fn new(value: T) -> Self {
        Self { process: std::process::id(), value: ManuallyDrop::new(value) }
    }

    /// The value, unless this process has only inherited it.
    pub fn get(&self) -> Option<&T> {
        (self.process == std::process::id()).then_some(&self.value)
    }

    /// The value in any process, for a caller that waits for none of its locks or threads.
    pub fn peek(&self) -> &T {
        &self.value
    }
}

impl<T> Drop for Unforked<T> {
    fn drop(&mut self) {
        if self.get().is_some() {
            // SAFETY: this is the value's last use.
            unsafe { ManuallyDrop::drop(&mut self.value) }
        }
    }
}

/// A static that each process makes for itself.
pub struct PerProcess<T: 'static> {
    latest: AtomicPtr<Unforked<T>>,
    make: fn(Option<&T>) -> T,
}

impl<T: Send + Sync> PerProcess<T> {
    /// In a forked child, `make` gets the parent's value as [`Unforked::peek`] gives it.
    pub const fn new(make: fn(Option<&T>) -> T) -> Self {
        Self { latest: AtomicPtr::new(std::ptr::null_mut()), make }
    }

    /// This process's value.
    pub fn get(&self) -> &'static T {
        loop {
            let pointer = self.latest.load(Ordering::Acquire);
            // SAFETY: the pointer is null or from `Box::into_raw` below, and is never freed.
            let latest = unsafe { pointer.as_ref() };
            if let Some(value) = latest.and_then(Unforked::get) {
                return value;
            }
            let new = Box::into_raw(Box::new(Unforked::new((self.make)(latest.map(Unforked::peek)))));
            // A thread that loses this race leaves its unused value behind.
            _ = self.latest.compare_exchange(pointer, new, Ordering::Release, Ordering::Relaxed);
        }
    }
}
