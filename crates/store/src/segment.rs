//! Shared memory: an anonymous file that is written once, on huge pages, and then sealed.
//!
//! It has no name, so nothing stays behind however the process ends. Once it is sealed, the kernel
//! lets nobody write, shrink or grow it.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Once;

use rustix::fs::{self, FallocateFlags, FlockOperation, MemfdFlags, SealFlags};
use rustix::io::Errno;
use rustix::mm::{self, Advice, MapFlags, ProtFlags};
use rustix::process::{Resource, getrlimit};

use crate::descriptors::Counted;
use crate::mapping::{HUGE_PAGE, Mapping};

const FIXED_SIZE: SealFlags = SealFlags::SHRINK.union(SealFlags::GROW).union(SealFlags::SEAL);
/// Linux 6.1 has it; libc names it only for glibc.
const MADV_COLLAPSE: i32 = 25;

/// The memory that a segment of `bytes` takes. Even an empty one has a page.
pub fn footprint(bytes: usize) -> usize {
    bytes.max(1).checked_next_multiple_of(rustix::param::page_size()).unwrap_or(usize::MAX)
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
        let mapping = Mapping::new(&file, 0..bytes, ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED)?;
        // SAFETY: this changes only what a forked child gets, whose copy would keep the file from
        // being sealed.
        unsafe { mm::madvise(mapping.start().cast(), mapping.bytes(), Advice::LinuxDontFork) }?;
        Ok(Self { file, mapping, prepared: (0..bytes.div_ceil(HUGE_PAGE)).map(|_| Once::new()).collect() })
    }

    /// The bytes, and the pager to call before any of them is written.
    pub fn split(&mut self) -> (Pager<'_>, &mut [u8]) {
        // SAFETY: the file is this long, only this mapping reaches it, and `self` stays
        // borrowed. The pager neither reads nor changes these bytes.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.mapping.start(), self.mapping.bytes()) };
        (Pager(self), bytes)
    }

    pub fn seal(self) -> io::Result<Sealed> {
        let Self { file, mapping, .. } = self;
        drop(mapping);
        match fs::fcntl_add_seals(&file, FIXED_SIZE | SealFlags::WRITE) {
            // A fork came just before `MADV_DONTFORK`. No code in that child reaches its mapping.
            Err(Errno::BUSY) => fs::fcntl_add_seals(&file, FIXED_SIZE | SealFlags::FUTURE_WRITE),
            sealed => sealed,
        }?;
        Sealed::borrow(file)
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
        let (address, used) = (mapping.start().wrapping_add(offset).cast(), HUGE_PAGE.min(mapping.bytes() - offset));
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

/// A segment that can never change.
pub struct Sealed {
    mapping: Mapping,
    file: OwnedFd,
    _counted: Counted,
}

impl Sealed {
    /// Maps a segment, whichever process made it.
    pub fn borrow(file: OwnedFd) -> io::Result<Self> {
        let seals = fs::fcntl_get_seals(&file)?;
        if !seals.contains(FIXED_SIZE) || !seals.intersects(SealFlags::WRITE | SealFlags::FUTURE_WRITE) {
            return Err(io::Error::other("a segment is not sealed"));
        }
        // Before Linux 6.7, a sealed file refuses even read-only shared mappings. A private one
        // shows the same pages.
        let mapping = Mapping::new(&file, 0..fs::fstat(&file)?.st_size as usize, ProtFlags::READ, MapFlags::PRIVATE)?;
        Ok(Self { mapping, file, _counted: Counted::new() })
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the seals keep the file's length and content, and the mapping lives as long as
        // `self`.
        unsafe { std::slice::from_raw_parts(self.mapping.start(), self.mapping.bytes()) }
    }

    pub fn copy_on_write(&self, pages: Range<usize>) -> io::Result<Mapping> {
        Mapping::new(&self.file, pages, ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::NORESERVE)
    }

    /// Opens the file anew, since a duplicate would share its lock with the original.
    pub fn lend(&self) -> io::Result<OwnedFd> {
        let loan = File::open(format!("/proc/self/fd/{}", self.file.as_raw_fd()))?;
        // Only a borrower that misuses its loan can make this fail, and then it holds a lock itself.
        _ = fs::flock(&loan, FlockOperation::NonBlockingLockShared);
        Ok(loan.into())
    }

    /// Whether any loan is open or mapped, in any process. It must not run beside [`lend`](Self::lend).
    pub fn is_lent(&self) -> bool {
        let lock = |operation| fs::flock(&self.file, operation);
        lock(FlockOperation::NonBlockingLockExclusive).and_then(|()| lock(FlockOperation::Unlock)).is_err()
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

            assert_eq!(rustix::io::pwrite(&file, b"x", 0), Err(Errno::PERM));
            assert_eq!(fs::ftruncate(&file, 0), Err(Errno::PERM));
            assert!(sealed.bytes()[..length] == expected);
            assert!(fs::fstat(&file).unwrap().st_blocks as usize * 512 <= footprint(length));
        }
    }

    #[test]
    fn a_stray_writable_mapping_does_not_keep_a_segment_open_to_writes() {
        let segment = Unsealed::new(100).unwrap();
        let writable = |file| Mapping::new(file, 0..footprint(100), ProtFlags::WRITE, MapFlags::SHARED);
        let file = segment.file.try_clone().unwrap();
        assert!(Sealed::borrow(file.try_clone().unwrap()).is_err());
        let _stray = writable(&file).unwrap();
        segment.seal().unwrap();
        assert!(writable(&file).is_err() && rustix::io::pwrite(&file, b"x", 0).is_err());
    }

    #[test]
    fn a_loan_lasts_until_its_last_mapping_is_gone() {
        let segment = Unsealed::new(100).unwrap().seal().unwrap();
        assert!(!segment.is_lent());
        let borrowed = Sealed::borrow(segment.lend().unwrap()).unwrap();
        let mapping = borrowed.copy_on_write(0..footprint(100)).unwrap();
        drop(borrowed);
        assert!(segment.is_lent());
        drop(mapping);
        assert!(!segment.is_lent());
    }
}
