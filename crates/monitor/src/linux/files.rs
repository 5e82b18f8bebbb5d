//! Reading the kernel's files. Opening one costs several times more than reading it, so those that
//! are read again stay open, as far as descriptors can be spared.

use std::borrow::Cow;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::sync::Arc;

use rustix::fs::{CWD, Mode, OFlags, RawDir, openat};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

/// The kernel fills a page with whole lines for each read, so a read of less than this is the last.
const SHORT_READ_BYTES: usize = 2048;

/// A file that may be open.
#[derive(Default)]
pub struct Kept(Option<(OwnedFd, Arc<()>)>);

pub struct Files {
    buffer: Vec<u8>,
    /// Each kept file holds a clone.
    kept: Arc<()>,
    most_kept: usize,
}

impl Files {
    /// Keeps files open up to this share of the limit on descriptors.
    pub fn new(share: f64) -> Self {
        let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).min(1 << 16);
        Self { buffer: Vec::new(), kept: Arc::default(), most_kept: (limit as f64 * share) as usize }
    }

    /// The whole text of a file under `folder`. `path` is asked only if it is not open.
    pub fn read_in<P: rustix::path::Arg>(
        &mut self,
        kept: &mut Kept,
        folder: impl AsFd,
        path: impl FnOnce() -> P,
    ) -> Option<Cow<'_, str>> {
        let has_room = Arc::strong_count(&self.kept) <= self.most_kept;
        let (file, is_kept) = match kept.0.take() {
            Some(file) => (file, true),
            None => ((open(folder, path(), OFlags::RDONLY).ok()?, self.kept.clone()), has_room),
        };
        let mut length = 0;
        loop {
            self.buffer.resize(self.buffer.len().max(length + 4 * SHORT_READ_BYTES), 0);
            match rustix::io::pread(&file.0, &mut self.buffer[length..], length as u64) {
                Ok(count) if count < SHORT_READ_BYTES => break length += count,
                Ok(count) => length += count,
                Err(Errno::INTR) => {}
                Err(_) => return None,
            }
        }
        kept.0 = is_kept.then_some(file);
        Some(String::from_utf8_lossy(&self.buffer[..length]))
    }

    pub fn read<P: rustix::path::Arg>(&mut self, kept: &mut Kept, path: impl FnOnce() -> P) -> Option<Cow<'_, str>> {
        self.read_in(kept, CWD, path)
    }
}

pub fn open(folder: impl AsFd, path: impl rustix::path::Arg, flags: OFlags) -> rustix::io::Result<OwnedFd> {
    openat(folder, path, flags | OFlags::CLOEXEC, Mode::empty())
}

/// The entries of a folder that are numbers, in the kernel's order.
pub fn numbered(folder: BorrowedFd<'_>, path: &str) -> Option<Vec<u32>> {
    let (mut buffer, mut numbers) = ([MaybeUninit::uninit(); 8192], Vec::new());
    let mut entries = RawDir::new(open(folder, path, OFlags::DIRECTORY).ok()?, &mut buffer);
    while let Some(entry) = entries.next() {
        numbers.extend(atoi::atoi::<u32>(entry.ok()?.file_name().to_bytes()));
    }
    Some(numbers)
}

/// Gives the calling thread an empty table of descriptors of its own, and says whether that worked
/// (Linux 5.9). It then takes none of its host's, and the host cannot close its files.
///
/// # Safety
///
/// The thread, and any that it starts, must use no descriptor from elsewhere, and give none away.
pub unsafe fn leave_descriptor_table() -> bool {
    // SAFETY: this closes only the thread's copies, which the caller will not use.
    let has_left = unsafe { libc::syscall(libc::SYS_close_range, 0, u32::MAX, libc::CLOSE_RANGE_UNSHARE) } == 0;
    // Nothing written to the standard streams may land in one of our files.
    (0..3).filter(|_| has_left).for_each(|_| _ = open(CWD, "/", OFlags::PATH).map(IntoRawFd::into_raw_fd));
    has_left
}
