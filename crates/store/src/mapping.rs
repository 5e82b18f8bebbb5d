//! A part of a file in this process's memory, placed so that its huge pages stay huge.

use std::io;
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::ptr::null_mut;

use rustix::mm::{self, MapFlags, ProtFlags};

pub const HUGE_PAGE: usize = 2 << 20;

pub struct Mapping {
    start: *mut u8,
    bytes: usize,
}

// SAFETY: a mapping belongs to no thread, and its owners reach the bytes only through references.
unsafe impl Send for Mapping {}
// SAFETY: as above; `&Mapping` itself gives no access to the bytes.
unsafe impl Sync for Mapping {}

impl Mapping {
    /// `pages` are the offsets of whole pages.
    pub fn new(file: &OwnedFd, pages: Range<usize>, protection: ProtFlags, flags: MapFlags) -> io::Result<Self> {
        let (offset, bytes) = (pages.start, pages.len());
        let slack = if bytes < HUGE_PAGE { 0 } else { HUGE_PAGE };
        // SAFETY: the kernel picks the address, so nothing is replaced.
        let reserved = unsafe { mm::mmap_anonymous(null_mut(), bytes + slack, ProtFlags::empty(), MapFlags::PRIVATE) }?;
        // A huge page is mapped whole only where address and offset lie alike within one.
        let before = offset.wrapping_sub(reserved.addr()).checked_rem(slack).unwrap_or(0);
        let mapping = Self { start: reserved.cast::<u8>().wrapping_add(before), bytes };
        drop(Self { start: reserved.cast(), bytes: before });
        drop(Self { start: mapping.start.wrapping_add(bytes), bytes: slack - before });
        // SAFETY: this replaces only addresses that were just reserved, and that nothing refers to.
        unsafe { mm::mmap(mapping.start.cast(), bytes, protection, flags | MapFlags::FIXED, file, offset as u64) }?;
        Ok(mapping)
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.bytes > 0 {
            // SAFETY: the range is this mapping's own, and every reference into it borrows its owner.
            _ = unsafe { mm::munmap(self.start.cast(), self.bytes) };
        }
    }
}
