//! The live view: its state and its keys.

mod graphs;
mod page;
mod rows;
mod table;
mod terminal;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use blockyard_monitor::{History, Sample};
use nix::sys::signal::{Signal, raise};
use ratatui::crossterm::event::{self, Event, KeyCode};
pub use terminal::find_terminal;

use self::page::Page;
use self::terminal::Terminal;
use crate::command::Command;
use crate::feed::{Control, Playback};

/// Figures that change faster cannot be read, and drawing costs more than sampling.
const DRAW_PERIOD: Duration = Duration::from_millis(240);
const SKIP_S: f64 = 10.0;

/// What a key asks of the rest of `top`.
pub enum Wish {
    Quit,
    Playback(Control),
}

pub struct Screen {
    stream: OwnedFd,
    /// `None` only while suspended.
    terminal: Option<Terminal>,
    keyboard: Option<OwnedFd>,
    page: Page,
    history: History,
    /// What stays on show while a live view is paused.
    frozen: Option<History>,
    is_paused: bool,
    next_draw: Instant,
}

impl Screen {
    pub fn open(stream: OwnedFd) -> io::Result<Self> {
        // Where crossterm reads keys.
        let keyboard = match io::stdin().is_terminal() {
            true => io::stdin().as_fd().try_clone_to_owned().ok(),
            false => File::open("/dev/tty").ok().map(OwnedFd::from),
        };
        let (terminal, page, history) = (Some(Terminal::take(&stream)?), Page::default(), History::default());
        Ok(Self {
            stream,
            terminal,
            keyboard,
            page,
            history,
            frozen: None,
            is_paused: false,
            next_draw: Instant::now(),
        })
    }

    pub fn keyboard(&self) -> Option<BorrowedFd<'_>> {
        self.terminal.as_ref().and(self.keyboard.as_ref()).map(AsFd::as_fd)
    }

    /// Has the next [`Screen::draw`] draw, however soon it comes.
    pub fn mark_stale(&mut self) {
        self.next_draw = Instant::now();
    }

    /// Gives the terminal back and stops the process, as Ctrl-Z asks. After `bg` it goes on unseen.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.terminal = None;
        Ok(raise(Signal::SIGSTOP)?)
    }

    pub fn add(&mut self, sample: Arc<Sample>) {
        if self.history.latest().is_some_and(|latest| latest.time_s >= sample.time_s) {
            self.history = History::default();
        }
        self.history.push(sample);
    }

    pub fn read_keys(&mut self) -> Vec<Wish> {
        self.mark_stale();
        let next = || event::poll(Duration::ZERO).ok()?.then(event::read)?.ok();
        let keys = std::iter::from_fn(next)
            .filter_map(|event| if let Event::Key(key) = event { Some(key.code) } else { None });
        keys.filter_map(|key| self.press(key)).collect()
    }

    fn press(&mut self, key: KeyCode) -> Option<Wish> {
        Some(Wish::Playback(match key {
            KeyCode::Char('q' | 'Q') | KeyCode::Esc | KeyCode::F(10) => return Some(Wish::Quit),
            KeyCode::Char(' ') => {
                self.is_paused = !self.is_paused;
                self.frozen = self.is_paused.then(|| self.history.clone());
                Control::Pause(self.is_paused)
            }
            KeyCode::Char(',') => Control::Skip { seconds: -SKIP_S },
            KeyCode::Char('.') => Control::Skip { seconds: SKIP_S },
            KeyCode::Char('+' | '=') => Control::Speed { factor: 2.0 },
            KeyCode::Char('-') => Control::Speed { factor: 0.5 },
            _ => {
                self.page.press(key);
                return None;
            }
        }))
    }

    /// Draws, unless it has just done so.
    pub fn draw(&mut self, playback: Option<Playback>, command: Option<&Command>) -> io::Result<()> {
        if Instant::now() < self.next_draw && !playback.is_some_and(|playback| playback.is_at_end) {
            return Ok(());
        }
        self.next_draw = Instant::now() + DRAW_PERIOD;
        if self.terminal.is_none() && find_terminal(command.is_some()).is_some() {
            self.terminal = Some(Terminal::take(&self.stream)?);
        }
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        let scene = page::Scene {
            history: self.frozen.as_ref().filter(|_| playback.is_none()).unwrap_or(&self.history),
            is_paused: self.is_paused,
            playback,
            output: command.and_then(|command| command.output.as_ref()?.tail()).filter(|output| !output.is_empty()),
        };
        terminal.canvas.draw(|frame| self.page.draw(frame, &scene)).map(drop)
    }
}
