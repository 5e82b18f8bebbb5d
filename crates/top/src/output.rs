//! Keeps what a command writes to the terminal while the screen has that.
//!
//! The command gets a terminal of its own, so it buffers and opens `/dev/stderr` as it always does. A
//! thread empties that into a temporary file, so the command never waits.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcgetwinsize, tcsetattr, tcsetwinsize};

const PART_BYTES: u64 = 64 << 10;

pub struct Output {
    shared: Arc<Shared>,
    /// The command's end.
    device: OwnedFd,
    passed_on_bytes: u64,
}

struct Shared {
    source: File,
    kept: File,
    /// Held while copying. It has the first failure to keep anything.
    failure: Mutex<Option<io::Error>>,
}

impl Shared {
    /// Copies what is there, up to more than a terminal holds.
    fn drain(&self) {
        let (mut failure, mut bytes) = (self.failure.lock().unwrap(), Vec::new());
        // It ends with an error, since more would block.
        _ = (&self.source).take(16 * PART_BYTES).read_to_end(&mut bytes);
        *failure = failure.take().or((&self.kept).write_all(&bytes).err());
    }
}

impl Output {
    /// With the size of `terminal`.
    pub fn new(terminal: BorrowedFd<'_>) -> io::Result<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let source = pty::openpt(flags)?;
        pty::unlockpt(&source)?;
        rustix::io::ioctl_fionbio(&source, true)?;
        let device = pty::ioctl_tiocgptpeer(&source, flags)?;
        let mut modes = tcgetattr(&device)?;
        modes.output_modes -= OutputModes::OPOST;
        tcsetattr(&device, OptionalActions::Now, &modes)?;
        tcsetwinsize(&device, tcgetwinsize(terminal)?)?;

        let shared = Arc::new(Shared { source: source.into(), kept: tempfile::tempfile()?, failure: Mutex::default() });
        let copier = shared.clone();
        std::thread::Builder::new().name("output".into()).spawn(move || {
            let mut source = [PollFd::new(&copier.source, PollFlags::IN)];
            while rustix::io::retry_on_intr(|| poll(&mut source, None)).is_ok() && source[0].revents() == PollFlags::IN
            {
                copier.drain();
            }
        })?;
        Ok(Self { shared, device, passed_on_bytes: 0 })
    }

    pub fn device(&self) -> io::Result<OwnedFd> {
        self.device.try_clone()
    }

    /// The end of it.
    pub fn tail(&self) -> Option<String> {
        let length = self.shared.kept.metadata().ok()?.len();
        let mut bytes = vec![0; length.min(PART_BYTES) as usize];
        self.shared.kept.read_exact_at(&mut bytes, length.saturating_sub(PART_BYTES)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Gives the real terminal what has come since the last call.
    pub fn pass_on(&mut self) -> io::Result<()> {
        self.shared.drain();
        let terminal: &mut dyn Write = if io::stdout().is_terminal() { &mut io::stdout() } else { &mut io::stderr() };
        let (length, mut bytes) = (self.shared.kept.metadata()?.len(), vec![0; PART_BYTES as usize]);
        while self.passed_on_bytes < length {
            let part = &mut bytes[..(length - self.passed_on_bytes).min(PART_BYTES) as usize];
            self.shared.kept.read_exact_at(part, self.passed_on_bytes)?;
            terminal.write_all(part)?;
            self.passed_on_bytes += part.len() as u64;
        }
        terminal.flush()?;
        let lost = |cause| Err(io::Error::other(format!("some of the command's output could not be kept: {cause}")));
        self.shared.failure.lock().unwrap().take().map_or(Ok(()), lost)
    }
}
