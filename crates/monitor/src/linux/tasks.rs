//! Finds a process's ledger, and puts its tasks and names on the threads.

use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use rustix::fs::{AtFlags, OFlags, readlinkat_raw, statat};

use super::files::{Kept, numbered, open};
use super::thread::{Clock, Source, ThreadWatch};
use super::threads::{Interval, Threads};
use super::{Files, Round, now_nanos, numbers};
use crate::sample::percent;
use crate::tasks::{LedgerReader, Mapping, Use, own_ledger};
use crate::{Counter, Frames, TaskLoad};

/// Searches of a process's descriptors are at most this far apart, unless they are costly.
const LONGEST_PAUSE_NANOS: u64 = 1_000_000_000;
const PAUSE_PER_COST: u64 = 500;

pub struct TaskWatch {
    reader: Option<LedgerReader>,
    /// The path from the process's `task` folder to the ledger, and its inode.
    found: Option<(String, u64)>,
    start_nanos: u64,
    next_search_nanos: u64,
}

impl TaskWatch {
    pub fn new(source: &Source) -> Self {
        let reader = (source.clock == Clock::Own).then(own_ledger).flatten().map(LedgerReader::new);
        let next_search_nanos = if reader.is_some() { u64::MAX } else { 0 };
        Self { reader, found: None, start_nanos: now_nanos(), next_search_nanos }
    }

    /// Looks for a ledger now and then: a program makes one at its first scope, and `exec` ends it.
    pub fn search(&mut self, source: &Source, start_nanos: u64) {
        if start_nanos < self.next_search_nanos {
            return;
        }
        let inode = |path: &str| Some(statat(source, path, AtFlags::empty()).ok()?.st_ino);
        if self.found.as_ref().is_none_or(|(path, known)| inode(path) != Some(*known)) {
            let try_descriptor = |number: u32| {
                let (path, mut target) = (format!("../fd/{number}"), [0; 64]);
                let length = readlinkat_raw(source, &path, &mut target[..]).ok()?;
                Mapping::is_link_to_one(&target[..length]).then_some(())?;
                let ledger = Mapping::of(open(source, &path, OFlags::RDWR | OFlags::NONBLOCK | OFlags::NOCTTY).ok()?)?;
                Some((ledger, inode(&path)?, path))
            };
            let descriptors = numbered(source.as_fd(), "../fd").unwrap_or_default();
            if let Some((ledger, inode, path)) = descriptors.into_iter().find_map(try_descriptor)
                && self.found.replace((path, inode)).is_none_or(|(_, known)| known != inode)
            {
                self.reader = Some(LedgerReader::new(ledger));
            }
        }
        let end_nanos = now_nanos();
        let pause = ((end_nanos - self.start_nanos) / 8).min(LONGEST_PAUSE_NANOS);
        self.next_search_nanos = start_nanos + pause.max((end_nanos - start_nanos) * PAUSE_PER_COST);
    }

    pub fn frames(&mut self, now_nanos: u64) -> Option<Frames> {
        self.reader.as_mut()?.frames(now_nanos)
    }

    /// Adds the process's tasks to `loads`.
    pub fn read(
        &mut self,
        source: &Source,
        round: &mut Round<'_>,
        threads: &mut Threads,
        interval: Interval,
        loads: &mut Vec<TaskLoad>,
    ) {
        let Some(reader) = self.reader.as_mut().filter(|_| round.options.has(Counter::Tasks)) else { return };

        let is_nested = reader.ledger.pid.load(std::sync::atomic::Ordering::Relaxed) != source.pid;
        let mut tid = |thread: &mut ThreadWatch| match is_nested {
            true => inner_tid(source, round.files, thread),
            false => Some(thread.shown.tid),
        };
        let has_changed = reader.begin();
        let mut rename = |thread: &mut ThreadWatch| {
            let name = reader.name_of(tid(thread)?).filter(|name| !Arc::ptr_eq(name, &thread.shown.name))?;
            (thread.shown.name, thread.has_own_name) = (name.clone(), true);
            Some(())
        };
        // A thread that is new here may have been in the ledger since the sample before.
        threads.active.iter_mut().filter(|thread| has_changed || !thread.has_own_name).for_each(|it| _ = rename(it));
        if has_changed {
            threads.idle_has_changed |= threads.idle.iter_mut().filter_map(rename).count() > 0;
        }

        let load = |(name, nanos): (&Arc<str>, u64)| TaskLoad {
            name: name.clone(),
            cpu_percent: percent(nanos, interval.nanos()),
        };
        let idle = threads.idle.iter_mut().take(if has_changed { usize::MAX } else { 0 });
        for thread in threads.active.iter_mut().chain(idle).filter(|thread| has_changed || thread.used_nanos > 0) {
            let Some(tid) = tid(thread) else { continue };
            let used = Use { interval_nanos: thread.used_nanos, lifetime_nanos: thread.cpu.latest };
            thread.shown.tasks.extend(reader.divide(tid, used).map(load));
            thread.shown.tasks.sort_by(|a, b| b.cpu_percent.total_cmp(&a.cpu_percent));
        }
        loads.extend(reader.end().map(load));
        reader.ledger.watch(Duration::from_secs_f64(5.0 + 2.0 / round.options.rate), round.tick_scale);
    }
}

/// A thread's ID as its program knows it, in a container.
fn inner_tid(source: &Source, files: &mut Files, thread: &mut ThreadWatch) -> Option<u32> {
    if thread.inner_tid.is_none() {
        let status = files.read_in(&mut Kept::default(), source, || format!("{}/status", thread.shown.tid))?;
        let ids = status.lines().find_map(|line| line.strip_prefix("NSpid:"))?;
        thread.inner_tid = numbers(ids).last().map(|tid| tid as u32);
    }
    thread.inner_tid
}
