//! A thread's side of the ledger: its open scopes, and the time of each stretch.
//!
//! The cycle counter runs on while a thread sleeps. A short stretch has had no time to sleep, so it
//! counts in full. At the end of a long one the thread asks the kernel for its CPU time, which costs
//! little beside the stretch, and the stretch gets what the short ones before it do not explain.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use foldhash::fast::FixedState;
use rustix::time::ClockId;

use super::ledger::{Account, Ledger};
use super::{Task, clock, own};
use crate::linux::clock_nanos;

/// A timed sleep takes longer, since the kernel gives timers 50 µs of slack.
const LONG_STRETCH_NANOS: u64 = 50_000;
/// Short stretches do include interrupts and brief waits. This bounds what can add up.
const LONGEST_UNCHECKED_NANOS: u64 = 10_000_000;

thread_local! {
    static THREAD: RefCell<Thread> = const { RefCell::new(Thread::new()) };
}

/// `None` while the thread ends, or if this interrupts another use, as an allocator with scopes would.
#[inline]
pub fn with<T>(work: impl FnOnce(&mut Thread) -> T) -> Option<T> {
    THREAD.try_with(|thread| thread.try_borrow_mut().ok().map(|mut thread| work(&mut thread))).ok()?
}

pub struct Thread {
    place: Option<Place>,
    has_asked_for_place: bool,
    /// The open scopes and spans by their keys, innermost last.
    open: Vec<(u64, Task)>,
    name: Task,
    /// By the address and length of a name.
    known: HashMap<(usize, usize), Task, FixedState>,
    stretch: Stretch,
}

#[derive(Clone, Copy)]
struct Place {
    ledger: &'static Ledger,
    account: &'static Account,
    number: usize,
}

struct Stretch {
    task: Task,
    start_ticks: u64,
    /// The thread's CPU time when it last asked the kernel.
    checked_nanos: u64,
    /// The short stretches since then.
    unchecked_nanos: u64,
}

impl Thread {
    const fn new() -> Self {
        Self {
            place: None,
            has_asked_for_place: false,
            open: Vec::new(),
            name: Task::NONE,
            known: HashMap::with_hasher(FixedState::with_seed(0)),
            stretch: Stretch { task: Task::NONE, start_ticks: 0, checked_nanos: 0, unchecked_nanos: 0 },
        }
    }

    #[inline]
    pub fn task_named(&mut self, name: &'static str) -> Task {
        let key = (name.as_ptr().addr(), name.len());
        self.known.get(&key).copied().unwrap_or_else(|| self.learn(key, name))
    }

    #[cold]
    fn learn(&mut self, key: (usize, usize), name: &str) -> Task {
        *self.known.entry(key).or_insert(Task::new(name))
    }

    #[inline]
    pub fn enter(&mut self, key: u64, task: Task) {
        self.open.push((key, task));
        self.switch_to(task);
    }

    #[inline]
    pub fn exit(&mut self, key: u64) {
        if self.open.pop_if(|(open, _)| *open == key).is_some() {
            self.switch_to(self.innermost());
        } else if let Some(place) = self.open.iter().rposition(|(open, _)| *open == key) {
            self.open.remove(place);
        }
    }

    #[inline]
    fn innermost(&self) -> Task {
        self.open.last().map_or(self.name, |(_, task)| *task)
    }

    pub fn take_name(&mut self, name: Task) {
        self.name = name;
        self.switch_to(self.innermost());
        self.place.inspect(|place| self.announce(place));
    }

    fn announce(&self, place: &Place) {
        place.account.name.store(self.name.0, Relaxed);
        place.ledger.announce(place.number, own_tid());
    }

    /// Unwatched, this only notes the task, so that a watcher who comes later knows what is running.
    #[inline]
    fn switch_to(&mut self, task: Task) {
        let Some(place) = self.place.or_else(|| self.find_place()) else { return };
        let watched_until = place.ledger.watched_until.load(Acquire);
        if watched_until != 0 {
            self.stretch.end(place, watched_until);
        }
        self.stretch.task = task;
        place.account.current.store(task.0, Release);
    }

    #[cold]
    fn find_place(&mut self) -> Option<Place> {
        if std::mem::replace(&mut self.has_asked_for_place, true) {
            return None;
        }
        let ledger = own::ledger()?;
        let number = ledger.claim(own_tid())?;
        let place = Place { ledger, account: &ledger.accounts[number], number };
        let checked_nanos = clock_nanos(ClockId::ThreadCPUTime);
        self.stretch = Stretch { task: Task::NONE, start_ticks: clock::ticks(), checked_nanos, unchecked_nanos: 0 };
        place.account.start_nanos.store(checked_nanos, Relaxed);
        self.announce(&place);
        self.place = Some(place);
        self.place
    }

    /// For a forked child, where the account is its parent's.
    pub fn forget_account(&mut self) {
        (self.place, self.has_asked_for_place) = (None, false);
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if let Some(place) = self.place {
            self.switch_to(Task::NONE);
            place.ledger.announce(place.number, 0);
        }
    }
}

impl Stretch {
    #[inline]
    fn end(&mut self, place: Place, watched_until: u64) {
        let now = clock::ticks();
        // A counter that ran backwards gives a long stretch.
        let mut nanos = clock::nanos(now.wrapping_sub(self.start_ticks), place.ledger.tick_scale.load(Relaxed));
        if nanos < LONG_STRETCH_NANOS && self.unchecked_nanos < LONGEST_UNCHECKED_NANOS {
            self.unchecked_nanos += nanos;
            self.start_ticks = now;
        } else {
            nanos = self.check();
            if now > watched_until {
                _ = place.ledger.watched_until.compare_exchange(watched_until, 0, Relaxed, Relaxed);
            }
        }
        let spent = &place.account.spent_nanos[usize::from(self.task.0)];
        spent.store(spent.load(Relaxed).wrapping_add(nanos), Relaxed);
        place.account.start_nanos.store(self.checked_nanos + self.unchecked_nanos, Relaxed);
    }

    /// Ends the stretch by the kernel's clock, and gives its CPU time.
    #[cold]
    fn check(&mut self) -> u64 {
        let explained = self.checked_nanos + std::mem::take(&mut self.unchecked_nanos);
        self.checked_nanos = clock_nanos(ClockId::ThreadCPUTime);
        // The kernel may have given the core away in that call.
        self.start_ticks = clock::ticks();
        self.checked_nanos.saturating_sub(explained)
    }
}

fn own_tid() -> u32 {
    rustix::thread::gettid().as_raw_nonzero().get().cast_unsigned()
}
