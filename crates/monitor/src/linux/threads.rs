//! The threads of one process, read without touching those that are idle.
//!
//! A process's CPU clock is the sum over its threads, with those that have ended. So read the active
//! threads and then that clock, and take away the latest reading of every thread. The *gap* that is
//! left is the time of ended threads, plus whatever idle or new ones have done since they were read.
//! Only when it has grown by more than a look at the idle ones would cost are they read.

use std::collections::VecDeque;
use std::os::fd::AsFd;

use foldhash::HashSet;

use super::files::numbered;
use super::thread::{Clock, Source, ThreadWatch};
use super::{Files, cpu_nanos, now_nanos};
use crate::sample::percent;

/// How long a thread stays active after it has run.
const REST_NANOS: u64 = 2_000_000_000;
/// About what it costs to read one clock.
const READ_NANOS: i64 = 1250;
/// About what a sampler in the process uses between its own clock and the process's.
const SLACK_NANOS: i64 = 20_000;
/// How often details are read: of this many active threads, or of more to have them all in a second,
/// and of as many idle ones.
const DETAIL_PERIOD_NANOS: u64 = 490_000_000;
const FEWEST_DETAILS: usize = 8;

#[derive(Default)]
pub struct Threads {
    pub active: Vec<ThreadWatch>,
    /// The last to have run come first, since they are the likeliest to run again.
    pub idle: VecDeque<ThreadWatch>,
    /// Set here when `idle` changes in any way that shows.
    pub idle_has_changed: bool,
    idle_nanos: u64,
    /// The gap when it was last explained.
    ended_nanos: i64,
    details_nanos: u64,
    /// These turn the details round the threads.
    next_active: usize,
    next_idle: usize,
}

/// The interval that a sample covers, by the monotonic clock.
#[derive(Clone, Copy)]
pub struct Interval {
    pub start_nanos: u64,
    pub end_nanos: u64,
}

impl Interval {
    pub fn nanos(self) -> u64 {
        self.end_nanos.saturating_sub(self.start_nanos)
    }
}

impl Threads {
    /// Takes all threads as they are now, and as idle until they show otherwise.
    pub fn start(&mut self, source: &Source, files: &mut Files, now_nanos: u64) -> Option<u64> {
        self.relist(source, files, Interval { start_nanos: now_nanos, end_nanos: now_nanos });
        for mut thread in std::mem::take(&mut self.active) {
            thread.start_from_here();
            self.retire(thread, now_nanos);
        }
        let process_nanos = cpu_nanos(source.pid, false)?;
        // What has run since it was read is in the gap too, so the next sample looks at all.
        self.ended_nanos = i64::MIN / 2;
        Some(process_nanos)
    }

    /// Reads the active threads' clocks, and gives the time for which they stand.
    pub fn read_active(&mut self, source: &Source, files: &mut Files) -> u64 {
        let mut read = || {
            let start_nanos = now_nanos();
            self.active.retain_mut(|thread| match thread.read_clock(source, files) {
                Some(nanos) => {
                    thread.cpu.latest = nanos;
                    true
                }
                None => {
                    self.ended_nanos += thread.cpu.latest as i64;
                    false
                }
            });
            let is_prompt =
                (now_nanos() - start_nanos) as i64 <= SLACK_NANOS + 2 * READ_NANOS * self.active.len() as i64;
            (start_nanos, is_prompt)
        };
        // Exact clocks are worth a second try if this thread was held up among them.
        match read() {
            (_, false) if source.clock == Clock::Own => read().0,
            (nanos, _) => nanos,
        }
    }

    /// Reads any other clocks that have moved, and gives the process's. `count` is its number of threads.
    pub fn read_rest(&mut self, source: &Source, files: &mut Files, interval: Interval, count: usize) -> Option<u64> {
        let process_nanos = cpu_nanos(source.pid, false)?;
        let has_relisted = count != self.active.len() + self.idle.len();
        if has_relisted {
            self.relist(source, files, interval);
        }
        let allowed = SLACK_NANOS + READ_NANOS * count as i64;
        let mut excess = self.gap(process_nanos) - self.ended_nanos;
        if excess > allowed && self.idle.len() > self.active.len() {
            // An active thread may have run on before the process's clock was read.
            let ran_on = |thread: &mut ThreadWatch| {
                Some(thread.read_clock(source, files)?.saturating_sub(thread.cpu.latest) as i64)
            };
            excess -= self.active.iter_mut().filter_map(ran_on).sum::<i64>();
        }
        if excess > allowed && !self.wake(source, files, interval, excess) {
            self.ended_nanos = self.gap(process_nanos);
        } else if !has_relisted {
            self.ended_nanos = self.ended_nanos.min(self.gap(process_nanos));
        }
        self.show(source, files, interval);
        Some(process_nanos)
    }

    fn gap(&self, process_nanos: u64) -> i64 {
        let known_nanos = self.idle_nanos + self.active.iter().map(|thread| thread.cpu.latest).sum::<u64>();
        process_nanos as i64 - known_nanos as i64
    }

    /// Reads idle threads until those that have run explain `nanos`, and says whether they do.
    fn wake(&mut self, source: &Source, files: &mut Files, interval: Interval, mut nanos: i64) -> bool {
        let (mut place, mut has_lost_one) = (0, false);
        while nanos > 0 && place < self.idle.len() {
            let found = self.wake_one(source, files, interval, place);
            nanos -= found.unwrap_or(0) as i64;
            place += usize::from(found.is_none_or(|nanos| nanos == 0));
            has_lost_one |= found.is_none();
        }
        // With the count unchanged, a new thread has taken its place.
        if has_lost_one {
            self.relist(source, files, interval);
        }
        nanos <= 0
    }

    /// For how long an idle thread has run, which makes it active. `None` if it has ended.
    fn wake_one(&mut self, source: &Source, files: &mut Files, interval: Interval, place: usize) -> Option<u64> {
        let thread = self.idle.get_mut(place)?;
        let before = thread.cpu.latest;
        let latest = thread.read_clock(source, files)?;
        if latest != before {
            let mut thread = self.idle.remove(place)?;
            thread.cpu.latest = latest;
            thread.rest_until(interval.start_nanos);
            thread.read_details(source, files, interval.end_nanos);
            self.active.push(thread);
            (self.idle_nanos, self.idle_has_changed) = (self.idle_nanos - before, true);
        }
        // A clock that has run backwards is that of a new thread with the same ID.
        Some(latest.checked_sub(before).unwrap_or(latest.max(1)))
    }

    fn retire(&mut self, mut thread: ThreadWatch, now_nanos: u64) {
        thread.rest_until(now_nanos);
        (self.idle_nanos, self.idle_has_changed) = (self.idle_nanos + thread.cpu.latest, true);
        self.idle.push_front(thread);
    }

    /// Drops the threads that have ended, and adds the new ones as active.
    fn relist(&mut self, source: &Source, files: &mut Files, interval: Interval) {
        let Some(listed) = numbered(source.as_fd(), ".") else { return };
        let mut new = HashSet::from_iter(listed.iter().copied());
        let mut lives = |thread: &mut ThreadWatch| {
            // A listing can skip a thread while others end.
            let lives = new.remove(&thread.shown.tid) || thread.read_clock(source, files).is_some();
            self.ended_nanos += if lives { 0 } else { thread.cpu.latest as i64 };
            lives
        };
        let idle_before = self.idle.len();
        self.active.retain_mut(&mut lives);
        self.idle.retain_mut(&mut lives);
        self.idle_has_changed |= self.idle.len() != idle_before;
        self.idle_nanos = self.idle.iter().map(|thread| thread.cpu.latest).sum();

        for tid in listed.into_iter().filter(|tid| new.remove(tid)) {
            let mut thread = ThreadWatch::new(source, tid, interval.start_nanos);
            if let Some(nanos) = thread.read_clock(source, files) {
                thread.cpu.latest = nanos;
                thread.read_details(source, files, interval.end_nanos);
                self.active.push(thread);
            }
        }
    }

    fn read_details(&mut self, source: &Source, files: &mut Files, interval: Interval) {
        let now_nanos = interval.end_nanos;
        let nanos = now_nanos - std::mem::replace(&mut self.details_nanos, now_nanos);
        let count = self.active.len();
        let in_a_second = (count as u64 * nanos.min(1_000_000_000)).div_ceil(1_000_000_000) as usize;
        for _ in 0..in_a_second.max(FEWEST_DETAILS).min(count) {
            self.next_active = (self.next_active + 1) % count;
            self.active[self.next_active].read_details(source, files, now_nanos);
        }
        // These are read whatever the gap says, for their names and for crumbs of time.
        for _ in 0..FEWEST_DETAILS.min(self.idle.len()) {
            self.next_idle = (self.next_idle + 1) % self.idle.len().max(1);
            match self.wake_one(source, files, interval, self.next_idle) {
                None => self.relist(source, files, interval),
                Some(0) => {
                    let thread = &mut self.idle[self.next_idle];
                    self.idle_has_changed |= thread.read_details(source, files, now_nanos);
                    thread.rest_until(now_nanos);
                }
                Some(_) => {}
            }
        }
    }

    /// Turns the readings into figures.
    fn show(&mut self, source: &Source, files: &mut Files, interval: Interval) {
        let now_nanos = interval.end_nanos;
        if now_nanos - self.details_nanos >= DETAIL_PERIOD_NANOS {
            self.read_details(source, files, interval);
        }
        for thread in &mut self.active {
            thread.used_nanos = thread.cpu.take(interval.nanos());
            thread.shown.cpu_percent = percent(thread.used_nanos, interval.nanos());
            thread.shown.tasks.clear();
            if thread.used_nanos > 0 {
                thread.last_ran_nanos = now_nanos;
            }
            if source.clock == Clock::Schedstat {
                thread.take_wait(now_nanos);
            }
        }
        let rested = self.active.extract_if(.., |thread| now_nanos - thread.last_ran_nanos > REST_NANOS);
        Vec::from_iter(rested).into_iter().for_each(|thread| self.retire(thread, now_nanos));
    }
}
