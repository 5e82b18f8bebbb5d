//! Shared memory: an anonymous file that is written once, on huge pages, and then sealed.
//!
//! It has no name, so nothing stays behind however the process ends. Once it is sealed, the kernel
//! lets nobody write, shrink or grow it.

use std::ffi::c_void;
use std::io;
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::ptr::null_mut;
use std::sync::Once;

use rustix::fs::{self, FallocateFlags, MemfdFlags, SealFlags};
use rustix::mm::{self, Advice, MapFlags, ProtFlags};
use rustix::process::{Resource, getrlimit};

const HUGE_PAGE: usize = 2 << 20;
/// Linux 6.1 has it; libc names it only for glibc.
const MADV_COLLAPSE: i32 = 25;

/// The memory that a segment of `bytes` takes. Even an empty one has a page.
pub fn footprint(bytes: usize) -> usize {
    bytes.max(1).checked_next_multiple_of(rustix::param::page_size()).unwrap_or(usize::MAX)
}

/// A file mapped on a huge page's boundary, inside a reserved range of addresses.
struct Mapping {
    reserved: *mut c_void,
    reserved_bytes: usize,
    start: *mut u8,
    bytes: usize,
}

// SAFETY: a mapping belongs to no thread, and its owners reach the bytes only through references.
unsafe impl Send for Mapping {}
// SAFETY: as above; `&Mapping` itself gives no access to the bytes.
unsafe impl Sync for Mapping {}

impl Mapping {
    fn new(file: &OwnedFd, bytes: usize, protection: ProtFlags, sharing: MapFlags) -> io::Result<Self> {
        let reserved_bytes = bytes + HUGE_PAGE;
        // SAFETY: the kernel picks the address, so nothing is replaced.
        let reserved =
            unsafe { mm::mmap_anonymous(null_mut(), reserved_bytes, ProtFlags::empty(), MapFlags::PRIVATE) }?;
        let start = reserved.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        let mapping = Self { reserved, reserved_bytes, start: start.cast(), bytes };
        // SAFETY: this replaces only addresses that were just reserved, and that nothing refers to.
        unsafe { mm::mmap(start, bytes, protection, sharing | MapFlags::FIXED, file, 0) }?;
        Ok(mapping)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping's own, and every reference into it borrows its owner.
        let unmapped = unsafe { mm::munmap(self.reserved, self.reserved_bytes) };
        debug_assert!(unmapped.is_ok());
    }
}

/// A segment that is being written.
pub struct Unsealed {
    file: OwnedFd,
    mapping: Mapping,
    /// One for each huge page, and for the small pages after the last.
    prepared: Box<[Once]>,
}

impl Unsealed {
    /// Takes no memory until it is written.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let bytes = footprint(bytes);
        // Past this limit, the kernel would kill the process without a word.
        if getrlimit(Resource::Fsize).current.is_some_and(|limit| limit < bytes as u64) {
            return Err(io::Error::other("it counts as a file, and `ulimit -f` allows none so large"));
        }
        let file = fs::memfd_create("blockyard", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        fs::ftruncate(&file, bytes as u64)?;
        let mapping = Mapping::new(&file, bytes, ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED)?;
        // SAFETY: this changes only what a forked child gets, whose copy would keep the file from
        // being sealed.
        unsafe { mm::madvise(mapping.start.cast(), mapping.bytes, Advice::LinuxDontFork) }?;
        Ok(Self { file, mapping, prepared: (0..bytes.div_ceil(HUGE_PAGE)).map(|_| Once::new()).collect() })
    }

    /// The bytes, and the pager to call before any of them is written.
    pub fn split(&mut self) -> (Pager<'_>, &mut [u8]) {
        // SAFETY: the file is this long, only this mapping reaches it, and `self` stays
        // borrowed. The pager neither reads nor changes these bytes.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.mapping.start, self.mapping.bytes) };
        (Pager(self), bytes)
    }

    pub fn seal(self) -> io::Result<Sealed> {
        let Self { file, mapping, .. } = self;
        let bytes = mapping.bytes;
        drop(mapping);
        fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        // Before Linux 6.7, a sealed file refuses even read-only shared mappings. A private one
        // shows the same pages.
        Mapping::new(&file, bytes, ProtFlags::READ, MapFlags::PRIVATE).map(Sealed)
    }
}

/// Gets a segment its pages just before they are written, so that they are still in the cache from
/// being cleared.
#[derive(Clone, Copy)]
pub struct Pager<'a>(&'a Unsealed);

impl Pager<'_> {
    pub fn prepare(self, range: Range<usize>) {
        for page in range.start / HUGE_PAGE..range.end.div_ceil(HUGE_PAGE) {
            self.0.prepared[page].call_once(|| self.fetch(page * HUGE_PAGE));
        }
    }

    /// `MADV_COLLAPSE` gives shared memory a huge page whatever the system's setting, once one
    /// small page of it exists. Every call here may fail: then pages come as they are written.
    fn fetch(self, offset: usize) {
        let Unsealed { file, mapping, .. } = self.0;
        let (address, used) = (mapping.start.wrapping_add(offset).cast(), HUGE_PAGE.min(mapping.bytes - offset));
        let is_huge = used == HUGE_PAGE
            && fs::fallocate(file, FallocateFlags::empty(), offset as u64, 1).is_ok()
            // SAFETY: the range is inside the mapping, and its content stays as it is.
            && unsafe { libc::madvise(address, HUGE_PAGE, MADV_COLLAPSE) } == 0;
        if !is_huge {
            // SAFETY: as above.
            _ = unsafe { mm::madvise(address, used, Advice::LinuxPopulateWrite) };
        }
    }
}

/// A segment that can never change. Its mapping alone keeps it alive, so it takes no descriptor.
pub struct Sealed(Mapping);

impl Sealed {
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the seals keep the file's length and content, and the mapping lives as long as
        // `self`.
        unsafe { std::slice::from_raw_parts(self.0.start, self.0.bytes) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_sealed_in() {
        for length in [0, 100, HUGE_PAGE - 1, HUGE_PAGE, 2 * HUGE_PAGE + 700_000] {
            let expected: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let mut segment = Unsealed::new(length).unwrap();
            let file = segment.file.try_clone().unwrap();
            let (pager, bytes) = segment.split();
            pager.prepare(0..length);
            bytes[..length].copy_from_slice(&expected);
            let sealed = segment.seal().unwrap();

            assert_eq!(rustix::io::pwrite(&file, b"x", 0), Err(rustix::io::Errno::PERM));
            assert_eq!(fs::ftruncate(&file, 0), Err(rustix::io::Errno::PERM));
            assert!(sealed.bytes()[..length] == expected);
            assert!(fs::fstat(&file).unwrap().st_blocks as usize * 512 <= footprint(length));
        }
    }
}
