//! Signals as events, and the one place where `top` sleeps.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::time::Instant;

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

pub struct Signals {
    queue: SignalFd,
    mask_before: SigSet,
}

impl Signals {
    pub fn take_over(has_screen: bool) -> io::Result<Self> {
        use Signal::*;
        // SAFETY: this sets no handler. Left ignored, it would lose the command's exit status.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let for_screen = [SIGTSTP, SIGWINCH].into_iter().filter(|_| has_screen);
        let wanted = [SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU]
            .into_iter()
            .chain(for_screen);
        let taken = SigSet::from_iter(wanted.filter(|&signal| !is_ignored(signal)));
        let mask_before = taken.thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
        Ok(Self { queue: SignalFd::with_flags(&taken, SfdFlags::SFD_CLOEXEC)?, mask_before })
    }

    /// Has `command` start with the signals as they were.
    pub fn spare(&self, command: &mut std::process::Command) {
        let mask = self.mask_before;
        // SAFETY: this is a bare system call, which is safe between fork and exec.
        unsafe { command.pre_exec(move || Ok(mask.thread_set_mask()?)) };
    }

    /// Sleeps until `due`, a signal or a key. Gives the signal with whether a process sent it, and
    /// whether there are keys.
    pub fn wait(
        &self,
        due: Option<Instant>,
        keyboard: Option<BorrowedFd<'_>>,
    ) -> io::Result<(Option<(Signal, bool)>, bool)> {
        let mut sources = vec![PollFd::new(&self.queue, PollFlags::IN)];
        sources.extend(keyboard.map(|keyboard| PollFd::from_borrowed_fd(keyboard, PollFlags::IN)));
        let left = || due.and_then(|due| Timespec::try_from(due.saturating_duration_since(Instant::now())).ok());
        retry_on_intr(|| poll(&mut sources, left().as_ref()))?;
        let keys = sources.get(1).map_or(PollFlags::empty(), PollFd::revents);
        if keys.intersects(PollFlags::HUP | PollFlags::ERR) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let info = if sources[0].revents().is_empty() { None } else { self.queue.read_signal()? };
        let signal =
            info.and_then(|info| Some((Signal::try_from(info.ssi_signo.cast_signed()).ok()?, info.ssi_code <= 0)));
        Ok((signal, !keys.is_empty()))
    }
}

/// As under `nohup`.
fn is_ignored(signal: Signal) -> bool {
    // SAFETY: zeros make a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal as i32, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
