//! The command that `top` has started. It is never ended but by a signal that was meant for `top`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitCode, Stdio};
use std::time::{Duration, Instant};

use blockyard_monitor::{Options, Sampler};
use nix::sys::signal::{Signal, kill};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::Error;
use crate::feed::Feed;
use crate::signals::Signals;

const TAIL_BYTES: u64 = 64 << 10;
const FOLLOW_PERIOD: Duration = Duration::from_millis(100);

pub struct Command {
    child: Child,
    /// What it writes to the terminal while the screen has that. A file never makes it wait.
    output: Option<File>,
    passed_on_bytes: u64,
}

impl Command {
    /// With `keeps_stdout`, its standard output goes to standard error.
    pub fn start(
        words: &[OsString],
        signals: &Signals,
        has_screen: bool,
        keeps_stdout: bool,
        options: &Options,
    ) -> Result<(Self, Feed), Error> {
        let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = std::process::Command::new(program);
        signals.spare(command.args(arguments));
        Sampler::announce(&mut command);
        let output = has_screen.then(tempfile::tempfile).transpose()?;
        if let Some(output) = &output {
            fcntl_setfl(output, OFlags::APPEND).map_err(io::Error::from)?;
            let instead = |is_terminal: bool, other: Stdio| if is_terminal { other } else { Stdio::inherit() };
            command.stdin(instead(io::stdin().is_terminal(), Stdio::null()));
            command.stdout(instead(io::stdout().is_terminal(), output.try_clone()?.into()));
            command.stderr(instead(io::stderr().is_terminal(), output.try_clone()?.into()));
        } else if keeps_stdout {
            command.stdout(io::stderr());
        }
        let mut child =
            command.spawn().map_err(|cause| Error::Start { program: program.display().to_string(), cause })?;
        let feed = Feed::live(child.id(), options).inspect_err(|_| _ = child.kill())?;
        Ok((Self { child, output, passed_on_bytes: 0 }, feed))
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// It stays a zombie until [`Command::wait`], so that the last sample can read it.
    pub fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    /// A signal from the keyboard has reached the command already.
    pub fn pass_on(&self, signal: Signal, is_sent: bool) {
        if is_sent || signal == Signal::SIGHUP {
            _ = kill(nix::unistd::Pid::from_raw(self.pid().cast_signed()), signal);
        }
    }

    /// The end of what it has written while the screen is up.
    pub fn output_tail(&self) -> Option<String> {
        let output = self.output.as_ref()?;
        let length = output.metadata().ok()?.len();
        let mut bytes = vec![0; length.min(TAIL_BYTES) as usize];
        output.read_exact_at(&mut bytes, length.saturating_sub(TAIL_BYTES)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Gives the terminal what the command has written for it since the last call.
    pub fn pass_on_output(&mut self) -> io::Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        let terminal: &mut dyn Write = if io::stdout().is_terminal() { &mut io::stdout() } else { &mut io::stderr() };
        let (length, mut bytes) = (output.metadata()?.len(), vec![0; TAIL_BYTES as usize]);
        while self.passed_on_bytes < length {
            let count = (length - self.passed_on_bytes).min(TAIL_BYTES);
            output.read_exact_at(&mut bytes[..count as usize], self.passed_on_bytes)?;
            terminal.write_all(&bytes[..count as usize])?;
            self.passed_on_bytes += count;
        }
        terminal.flush()
    }

    pub fn wait(mut self, signals: &Signals) -> io::Result<ExitCode> {
        loop {
            let status = self.child.try_wait()?;
            // With the terminal gone, the status still counts.
            _ = self.pass_on_output();
            if let Some(status) = status {
                return Ok(ExitCode::from(
                    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
                ));
            }
            match signals.wait(self.output.as_ref().map(|_| Instant::now() + FOLLOW_PERIOD), None)?.0 {
                None | Some((Signal::SIGCHLD | Signal::SIGWINCH, _)) => {}
                Some((Signal::SIGTSTP, _)) => nix::sys::signal::raise(Signal::SIGSTOP)?,
                Some((signal, is_sent)) => self.pass_on(signal, is_sent),
            }
        }
    }
}
