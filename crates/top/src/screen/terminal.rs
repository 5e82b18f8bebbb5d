//! Taking the terminal, and giving it back as it was.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use rustix::fs::{FileType, fstat};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr};

/// The terminal to draw on, if it is ours to take.
pub fn find_terminal(has_command: bool) -> Option<OwnedFd> {
    // What reads a command's pipe usually writes to the terminal too.
    let is_piped = fstat(io::stdout()).is_ok_and(|status| FileType::from_raw_mode(status.st_mode) == FileType::Fifo);
    let stream = match io::stdout().is_terminal() {
        true => io::stdout().as_fd().try_clone_to_owned(),
        false => {
            (has_command && !is_piped && io::stderr().is_terminal()).then(io::stderr)?.as_fd().try_clone_to_owned()
        }
    };
    let is_in_background = |stream: &OwnedFd| tcgetpgrp(stream).is_ok_and(|group| group != rustix::process::getpgrp());
    stream.ok().filter(|stream| !is_in_background(stream) && std::env::var_os("TERM").is_none_or(|name| name != "dumb"))
}

pub struct Terminal {
    pub canvas: ratatui::Terminal<CrosstermBackend<BufWriter<File>>>,
    stream: File,
    before: Termios,
}

impl Terminal {
    /// Ctrl-C and Ctrl-Z stay signals, so that they reach a command as they always do.
    pub fn take(stream: &OwnedFd) -> io::Result<Self> {
        let (stream, before) = (File::from(stream.try_clone()?), tcgetattr(stream)?);
        let canvas =
            ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stream.try_clone()?)))?;
        let mut keys_at_once = before.clone();
        keys_at_once.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        keys_at_once.special_codes[SpecialCodeIndex::VMIN] = 1;
        keys_at_once.special_codes[SpecialCodeIndex::VTIME] = 0;
        let mut terminal = Self { canvas, stream, before };
        tcsetattr(&terminal.stream, OptionalActions::Now, &keys_at_once)?;
        execute!(terminal.stream, EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(terminal)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = execute!(self.stream, LeaveAlternateScreen, cursor::Show);
        _ = tcsetattr(&self.stream, OptionalActions::Now, &self.before);
    }
}
