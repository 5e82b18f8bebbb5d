//! Input files, which can change or vanish at any time.
//!
//! A scan pins a file's version. Every later read checks that version, so that a load never mixes
//! two. Files are read with `pread`, since a mapped file that shrinks kills the process, and they
//! stay open only while they are read.

use std::fs::{File, Metadata};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use blockyard_mesh::ReadError;
use parking_lot::Mutex;
use rustix::fs::{Mode, OFlags};

const CHANGED: &str = "the file changed while it was being read";

/// One version of one file. The change time moves even where a tool restores the modification time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    device: u64,
    inode: u64,
    bytes: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self {
            device: metadata.dev(),
            inode: metadata.ino(),
            bytes: metadata.len(),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    /// File times move in ticks, so a second write within the tick of the first leaves the same
    /// stamp. Once that tick is over, every write shows.
    fn wait_until_settled(self) {
        let (seconds, nanos) = self.changed;
        let tick = Duration::from_millis(if nanos == 0 { 1010 } else { 10 });
        let changed = UNIX_EPOCH + Duration::new(seconds.max(0) as u64, nanos as u32);
        // A longer wait means that the file server's clock is ahead, and then no wait helps.
        if let Ok(wait) = (changed + tick).duration_since(SystemTime::now())
            && wait <= tick
        {
            std::thread::sleep(wait);
        }
    }
}

/// A file as it was when it was scanned.
pub struct InputFile {
    pub path: PathBuf,
    pub stamp: Stamp,
    /// Readers at the same time share one descriptor.
    handle: Mutex<Weak<File>>,
}

impl InputFile {
    pub fn bytes(&self) -> u64 {
        self.stamp.bytes
    }

    /// Whether the path still leads to this version.
    pub fn is_current(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| Stamp::of(&metadata) == self.stamp)
    }

    pub fn reopen(self: &Arc<Self>) -> Result<OpenFile, ReadError> {
        let mut shared = self.handle.lock();
        if let Some(handle) = shared.upgrade() {
            return Ok(OpenFile { input: self.clone(), handle });
        }
        let file = OpenFile { input: self.clone(), handle: open_for_reading(&self.path)? };
        file.check_unchanged().map_err(|cause| self.error(cause))?;
        *shared = Arc::downgrade(&file.handle);
        Ok(file)
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(&self.path, cause)
    }
}

/// Without `NONBLOCK`, opening a named pipe would wait for ever.
fn open_for_reading(path: &Path) -> Result<Arc<File>, ReadError> {
    match rustix::fs::open(path, OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK, Mode::empty()) {
        Ok(descriptor) => Ok(Arc::new(descriptor.into())),
        Err(rustix::io::Errno::NOENT) => Err(ReadError::new(path, "the file does not exist")),
        Err(errno) => Err(ReadError::new(path, format_args!("cannot open the file: {errno}"))),
    }
}

/// An [`InputFile`] with a descriptor.
#[derive(Clone)]
pub struct OpenFile {
    pub input: Arc<InputFile>,
    handle: Arc<File>,
}

impl OpenFile {
    /// Opens whichever version is there now.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let handle = open_for_reading(path)?;
        let metadata = handle.metadata().map_err(|error| ReadError::new(path, error))?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a pipe or device" };
            return Err(ReadError::new(path, format_args!("this is {kind}, not a file; {}", crate::FORMATS)));
        }
        let stamp = Stamp::of(&metadata);
        stamp.wait_until_settled();
        let input = InputFile { path: path.into(), stamp, handle: Mutex::new(Arc::downgrade(&handle)) };
        Ok(Self { input: Arc::new(input), handle })
    }

    /// Call this after reading, to know that what was read is of the pinned version.
    pub fn check_unchanged(&self) -> Result<(), String> {
        let metadata = self.handle.metadata().map_err(|error| error.to_string())?;
        if Stamp::of(&metadata) == self.input.stamp { Ok(()) } else { Err(CHANGED.into()) }
    }

    /// Fails unless the file reaches `end`.
    pub fn check_reaches(&self, end: u64) -> Result<(), String> {
        match self.input.bytes() {
            bytes if bytes < end => {
                Err(format!("the file is cut off: it has {bytes} bytes, and the data runs to byte {end}"))
            }
            _ => Ok(()),
        }
    }

    /// One read, which may be short.
    pub fn read_some(&self, offset: u64, out: &mut [u8]) -> io::Result<usize> {
        self.handle.read_at(out, offset)
    }

    pub fn read_into(&self, offset: u64, out: &mut [u8]) -> Result<(), String> {
        self.handle.read_exact_at(out, offset).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => CHANGED.into(),
            _ => error.to_string(),
        })
    }

    /// Reads into a new buffer, which is not cleared first.
    pub fn read(&self, range: Range<u64>) -> Result<Vec<u8>, String> {
        self.check_reaches(range.end)?;
        let count = (range.end - range.start) as usize;
        let mut bytes = Vec::with_capacity(count);
        while bytes.len() < count {
            let offset = range.start + bytes.len() as u64;
            let read = || rustix::io::pread(&self.handle, rustix::buffer::spare_capacity(&mut bytes), offset);
            if rustix::io::retry_on_intr(read).map_err(|errno| errno.to_string())? == 0 {
                return Err(CHANGED.into());
            }
        }
        bytes.truncate(count);
        Ok(bytes)
    }
}
