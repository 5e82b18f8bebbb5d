//! One process: its CPU, memory and disk traffic, and its threads and tasks.

use std::os::fd::OwnedFd;

use blockyard_base::field;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{CWD, OFlags, fstat};
use rustix::process::{Pid, PidfdFlags, pidfd_open};

use super::files::{Kept, open};
use super::tasks::TaskWatch;
use super::thread::{Clock, Source, Stat};
use super::threads::{Interval, Threads};
use super::{Files, Paced, Round, cpu_nanos, now_nanos, numbers, tick_nanos};
use crate::sample::{per_s, percent};
use crate::{Counter, Process, Sample};

/// How often the name and parent are read, if no child's end calls for it.
const STAT_PERIOD_NANOS: u64 = 1_000_000_000;

/// A count to which the kernel adds a child's when the parent waits for it. What we have already
/// shown as the child's is then taken off.
#[derive(Default)]
struct Inherited {
    latest: u64,
    shown_for_children: u64,
}

impl Inherited {
    fn rise(&mut self, latest: u64) -> u64 {
        let rise = latest.saturating_sub(std::mem::replace(&mut self.latest, latest));
        let shown = rise.min(self.shown_for_children);
        self.shown_for_children -= shown;
        rise - shown
    }
}

pub struct ProcessWatch {
    /// Its part of the last sample.
    pub shown: Process,
    pub threads: Threads,
    /// Whether its last thread has ended. It is kept until its parent has waited for it.
    pub has_ended: bool,
    source: Source,
    pidfd: OwnedFd,
    tasks: Option<TaskWatch>,
    last_nanos: u64,
    cpu: Paced,
    reaped_cpu: Inherited,
    disk: [Inherited; 2],
    stat_nanos: u64,
    /// When a child was last found gone.
    bereaved_nanos: u64,
    stat: Kept,
    statm: Kept,
    io: Kept,
}

impl ProcessWatch {
    /// Unless the round is the first, the process is taken to have begun after `since_nanos`.
    pub fn open(pid: u32, round: &mut Round<'_>, since_nanos: u64) -> rustix::io::Result<Self> {
        let raw = i32::try_from(pid).ok().and_then(Pid::from_raw).ok_or(rustix::io::Errno::SRCH)?;
        let pidfd = pidfd_open(raw, PidfdFlags::empty())?;
        let folder = open(CWD, format!("/proc/{pid}/task"), OFlags::DIRECTORY)?;
        let clock = if pid == std::process::id() {
            Clock::Own
        } else if open(&folder, "../schedstat", OFlags::RDONLY).is_ok() {
            Clock::Schedstat
        } else {
            Clock::Stat
        };
        let source = Source { pid, folder, clock, has_scheduling: round.options.has(Counter::Scheduling) };
        let needs_ledger = round.options.has(Counter::Tasks) || round.options.has(Counter::Frames);
        Ok(Self {
            shown: Process { pid, ..Process::default() },
            threads: Threads::default(),
            has_ended: false,
            tasks: needs_ledger.then(|| TaskWatch::new(&source)),
            source,
            pidfd,
            last_nanos: since_nanos,
            cpu: Paced::default(),
            reaped_cpu: Inherited::default(),
            disk: Default::default(),
            stat_nanos: 0,
            bereaved_nanos: 0,
            stat: Kept::default(),
            statm: Kept::default(),
            io: Kept::default(),
        })
    }

    /// Its number of threads, or `None` once its parent has waited for it.
    pub fn thread_count(&self) -> Option<usize> {
        (fstat(&self.source).ok()?.st_nlink as usize).checked_sub(2).filter(|&count| count > 0)
    }

    /// Notes that the kernel has added `child`'s counts to this process's.
    pub fn inherit(&mut self, child: &Self) {
        self.reaped_cpu.shown_for_children += child.cpu.latest + child.reaped_cpu.latest;
        self.disk.iter_mut().zip(&child.disk).for_each(|(own, child)| own.shown_for_children += child.latest);
        self.bereaved_nanos = now_nanos();
    }

    /// Adds its part to `sample`, up to `start_nanos`. `may_have_reaped` says that it can have had
    /// children which we never saw.
    pub fn read(&mut self, round: &mut Round<'_>, start_nanos: u64, may_have_reaped: bool, sample: &mut Sample) {
        let interval = Interval { start_nanos: self.last_nanos, end_nanos: start_nanos };
        let used_nanos = self.read_clocks(round, interval);
        self.last_nanos = start_nanos;
        // Asked after the clocks, this also says that the ID was still this process's.
        let mut ended = [PollFd::new(&self.pidfd, PollFlags::IN)];
        self.has_ended = poll(&mut ended, Some(&Timespec::default())).is_ok_and(|ready| ready > 0);
        let used_nanos = used_nanos.filter(|_| !self.has_ended || self.thread_count().is_some());

        if let Some(tasks) = &mut self.tasks {
            if round.is_first || used_nanos.is_some_and(|nanos| nanos > 0) {
                tasks.search(&self.source, now_nanos());
            }
            tasks.read(&self.source, round, &mut self.threads, interval, &mut sample.tasks);
            if round.options.has(Counter::Frames) && sample.frames.is_none() {
                sample.frames = tasks.frames(start_nanos);
            }
        }
        let Some(used_nanos) = used_nanos else { return };
        let is_bereaved = start_nanos.saturating_sub(self.bereaved_nanos) < STAT_PERIOD_NANOS;
        if !is_bereaved {
            // A parent that ignores its children's ends gets none of their counts.
            self.disk.iter_mut().chain([&mut self.reaped_cpu]).for_each(|count| count.shown_for_children = 0);
        }
        let has_news =
            used_nanos > 0 && (may_have_reaped || is_bereaved || start_nanos - self.stat_nanos > STAT_PERIOD_NANOS);
        let reaped_nanos =
            (has_news || self.stat_nanos == 0).then(|| self.read_stat(round.files, start_nanos)).flatten();
        self.read_memory_and_disk(round, interval);

        self.shown.cpu_percent = percent(used_nanos, interval.nanos());
        let unseen_nanos = reaped_nanos.filter(|_| round.options.children).unwrap_or(0);
        sample.cpu_percent += percent(used_nanos + unseen_nanos, interval.nanos());
        if used_nanos > 0 || !self.has_ended {
            sample.processes.push(self.shown.clone());
            sample.active_threads.extend(self.threads.active.iter().map(|thread| thread.shown.clone()));
        }
    }

    /// Gives the process's CPU time in the interval.
    fn read_clocks(&mut self, round: &mut Round<'_>, interval: Interval) -> Option<u64> {
        let has_threads = [Counter::Threads, Counter::Scheduling, Counter::Tasks].map(|it| round.options.has(it));
        let nanos = match (has_threads.contains(&true), round.is_first) {
            (false, _) => cpu_nanos(self.source.pid, false),
            (true, true) => self.threads.start(&self.source, round.files, interval.end_nanos),
            (true, false) => self.threads.read(&self.source, round.files, interval, self.shown.threads as usize),
        };
        self.cpu.latest = nanos?;
        Some(self.cpu.take(if round.is_first { u64::MAX } else { interval.nanos() * round.machine_cores }))
    }

    /// Gives the new CPU time of children that came and went between samples.
    fn read_stat(&mut self, files: &mut Files, now_nanos: u64) -> Option<u64> {
        // The first thread's file has all that we need, and does not sum over the threads.
        let text = files.read_in(&mut self.stat, &self.source, || format!("{}/stat", self.source.pid))?;
        let stat = Stat::parse(&text)?;
        if stat.name != &*self.shown.name {
            self.shown.name = stat.name.into();
        }
        (self.shown.parent, self.stat_nanos) = (stat.parent, now_nanos);
        Some(self.reaped_cpu.rise(stat.reaped_ticks * tick_nanos()))
    }

    fn read_memory_and_disk(&mut self, Round { files, options, .. }: &mut Round<'_>, interval: Interval) {
        if options.has(Counter::Memory) {
            let text = files.read_in(&mut self.statm, &self.source, || "../statm").unwrap_or_default();
            let mut bytes = numbers(&text).map(|pages| pages * rustix::param::page_size() as u64);
            // The file is all zeros once the first thread has ended.
            let has_memory = bytes.next().is_some_and(|size| size > 0);
            let mut next = || bytes.next().filter(|_| has_memory);
            (self.shown.resident_bytes, self.shown.shared_bytes) = (next(), next());
        }
        if options.has(Counter::Disk) {
            let text = files.read_in(&mut self.io, &self.source, || "../io").unwrap_or_default();
            let mut rate =
                |count: usize, name| Some(per_s(self.disk[count].rise(field(&text, name)?), interval.nanos()));
            self.shown.disk_read_bytes_per_s = rate(0, "read_bytes:");
            self.shown.disk_write_bytes_per_s = rate(1, "write_bytes:");
        }
    }
}
