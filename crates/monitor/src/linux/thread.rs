//! One thread: its clock, its wait for a core, its name and its place.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity};

use super::files::Kept;
use super::{Files, Paced, cpu_nanos, numbers, tick_nanos};
use crate::sample::percent;
use crate::{Cores, Thread};

/// The fields of a `stat` file that we use.
#[derive(Debug, PartialEq)]
pub struct Stat<'a> {
    pub name: &'a str,
    pub parent: u32,
    pub cpu_ticks: u64,
    /// That of the children which the process has waited for.
    pub reaped_ticks: u64,
    pub core: u32,
}

impl<'a> Stat<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        // The name can hold anything, brackets too.
        let (name, rest) = text.split_once('(')?.1.rsplit_once(')')?;
        let mut fields = rest.split_ascii_whitespace();
        let mut after = |skipped: usize| fields.nth(skipped)?.parse::<u64>().ok();
        let (parent, cpu_ticks, reaped_ticks) = (after(1)? as u32, after(9)? + after(0)?, after(0)? + after(0)?);
        Some(Self { name, parent, cpu_ticks, reaped_ticks, core: after(21)? as u32 })
    }
}

/// Where the threads of one process are read.
pub struct Source {
    pub pid: u32,
    /// `/proc/PID/task`. It stays with its process when the ID is used again.
    pub folder: OwnedFd,
    pub clock: Clock,
    pub has_scheduling: bool,
}

/// What gives a thread's CPU time, from the best to the worst.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// Exact, but only within the process.
    Own,
    /// Up to one of the scheduler's ticks old.
    Schedstat,
    /// In steps of 10 ms, on a kernel without `schedstat`.
    Stat,
}

impl AsFd for Source {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.folder.as_fd()
    }
}

#[derive(Default)]
pub struct ThreadWatch {
    /// Its part of the last sample.
    pub shown: Thread,
    pub(super) cpu: Paced,
    /// Its CPU time in the last interval.
    pub used_nanos: u64,
    pub last_ran_nanos: u64,
    /// Its ID in its own PID namespace, once that was needed.
    pub inner_tid: Option<u32>,
    /// Whether it has taken a name, which then wins over the kernel's.
    pub has_own_name: bool,
    /// The kernel adds a wait only when it ends, which can be after many seconds.
    wait: Paced<60_000_000_000>,
    /// Whether `wait` is a reading.
    has_wait: bool,
    wait_since_nanos: u64,
    affinity: Option<CpuSet>,
    schedstat: Kept,
    stat: Kept,
}

impl ThreadWatch {
    /// For a thread that began after `since_nanos`.
    pub fn new(source: &Source, tid: u32, since_nanos: u64) -> Self {
        let shown = Thread { tid, pid: source.pid, ..Thread::default() };
        Self { shown, last_ran_nanos: since_nanos, wait_since_nanos: since_nanos, ..Self::default() }
    }

    /// Its CPU time. `None` if it has ended.
    pub fn read_clock(&mut self, source: &Source, files: &mut Files) -> Option<u64> {
        let tid = self.shown.tid;
        match source.clock {
            Clock::Own => cpu_nanos(tid, true),
            Clock::Schedstat => self.read_schedstat(source, files),
            Clock::Stat => {
                let text = files.read_in(&mut self.stat, source, || format!("{tid}/stat"))?;
                Some(Stat::parse(&text)?.cpu_ticks * tick_nanos())
            }
        }
    }

    fn read_schedstat(&mut self, source: &Source, files: &mut Files) -> Option<u64> {
        self.has_wait = false;
        let text = files.read_in(&mut self.schedstat, source, || format!("{}/schedstat", self.shown.tid))?;
        let mut fields = numbers(&text);
        let cpu_nanos = fields.next()?;
        (self.wait.latest, self.has_wait) = (fields.next()?, source.has_scheduling);
        Some(cpu_nanos)
    }

    /// Reads the costlier figures, and says whether any but the wait has changed.
    pub fn read_details(&mut self, source: &Source, files: &mut Files, now_nanos: u64) -> bool {
        let Thread { tid, name, core, affinity, .. } = &mut self.shown;
        let mut has_changed = false;
        let text = files.read_in(&mut self.stat, source, || format!("{tid}/stat"));
        if let Some(stat) = text.as_deref().and_then(Stat::parse) {
            if !self.has_own_name && stat.name != &**name {
                (*name, has_changed) = (stat.name.into(), true);
            }
            has_changed |= source.has_scheduling && core.replace(stat.core) != Some(stat.core);
        }
        if source.has_scheduling {
            let set = affinity_of(*tid);
            if std::mem::replace(&mut self.affinity, set) != set {
                (*affinity, has_changed) = (set.as_ref().map(cores_in), true);
            }
            if source.clock == Clock::Own {
                self.read_schedstat(source, files);
                self.take_wait(now_nanos);
            }
        }
        has_changed
    }

    /// Shows the wait since this was last called.
    pub fn take_wait(&mut self, now_nanos: u64) {
        let nanos = now_nanos.saturating_sub(std::mem::replace(&mut self.wait_since_nanos, now_nanos));
        if nanos == 0 {
            return;
        }
        self.shown.wait_percent = self.has_wait.then(|| percent(self.wait.take(nanos), nanos));
    }

    /// Notes that it has not run or waited up to `nanos`, as far as samples go.
    pub fn rest_until(&mut self, nanos: u64) {
        self.wait_since_nanos = nanos;
        self.shown.wait_percent = self.has_wait.then_some(0.0);
    }

    /// Leaves all that it has done so far out of later samples.
    pub fn start_from_here(&mut self) {
        (self.cpu.taken, self.wait.taken) = (self.cpu.latest, self.wait.latest);
    }
}

pub fn affinity_of(tid: u32) -> Option<CpuSet> {
    sched_getaffinity(Pid::from_raw(tid.cast_signed())).ok()
}

pub fn cores_in(set: &CpuSet) -> Cores {
    (0..CpuSet::MAX_CPU as u32).filter(|&core| set.is_set(core as usize)).take(set.count() as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_look_like_fields() {
        let fields = Vec::from_iter((4..53).map(|field| field.to_string())).join(" ");
        let expected = Stat { name: ") R 1 (\n", parent: 4, cpu_ticks: 14 + 15, reaped_ticks: 16 + 17, core: 39 };
        assert_eq!(Stat::parse(&format!("9 () R 1 (\n) S {fields}\n")), Some(expected));
        assert_eq!(Stat::parse("9 (cut) S 1 2"), None);
    }
}
