//! A trace for Perfetto, in the JSON array form of trace events. Its readers allow the closing
//! bracket to be missing, so a trace that was cut off opens too.
//!
//! Figures are counters, written when they change. A thread's main task and the findings are slices.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::{Value, json};

use super::json::append;
use crate::Sample;

/// Above the kernel's IDs. These stand in for processes, to group the tracks that are no process's.
const PROGRAM: u32 = 1 << 23;
const MACHINE: u32 = PROGRAM + 1;

/// A process and a thread.
type Track = (u32, u32);

pub struct Trace {
    file: File,
    text: Vec<u8>,
    end_us: u64,
    /// What the last sample showed.
    shown: Shown,
}

#[derive(Default)]
struct Shown {
    /// By process and name, with whether the absence of the figure means zero.
    counters: BTreeMap<(u32, String), (f64, bool)>,
    slices: BTreeMap<Track, Arc<str>>,
    process_names: HashMap<u32, Arc<str>>,
    thread_names: HashMap<Track, Arc<str>>,
}

impl Shown {
    fn of(sample: &Sample) -> Self {
        let mut shown = Self::default();
        shown.process_names.extend([(PROGRAM, "Program".into()), (MACHINE, "Machine".into())]);
        for process in &sample.processes {
            shown.process_names.insert(process.pid, process.name.clone());
            shown.load(process.pid, "CPU, %".into(), process.cpu_percent);
            shown.figure(process.pid, "Resident memory, bytes", process.resident_bytes.map(|bytes| bytes as f64));
            shown.figure(process.pid, "Disk read, bytes/s", process.disk_read_bytes_per_s);
            shown.figure(process.pid, "Disk write, bytes/s", process.disk_write_bytes_per_s);
        }
        for thread in &sample.active_threads {
            let (track, label) = ((thread.pid, thread.tid), format!("Thread {} {}", thread.tid, thread.name));
            shown.thread_names.insert(track, thread.name.clone());
            shown.slices.extend(thread.tasks.first().map(|task| (track, task.name.clone())));
            shown.load(thread.pid, format!("{label}: CPU, %"), thread.cpu_percent);
            thread.wait_percent.inspect(|wait| shown.load(thread.pid, format!("{label}: wait, %"), *wait));
        }
        shown.load(PROGRAM, "CPU, %".into(), sample.cpu_percent);
        sample
            .tasks
            .iter()
            .for_each(|task| shown.load(PROGRAM, format!("Task {}: CPU, %", task.name), task.cpu_percent));
        shown.figure(PROGRAM, "Frames/s", sample.frames.as_ref().map(|frames| frames.per_s));
        shown.figure(PROGRAM, "Longest frame, ms", sample.frames.as_ref().and_then(|frames| frames.longest_ms()));
        shown.figure(PROGRAM, "Throttled, %", sample.limits.as_ref().and_then(|limits| limits.throttled_percent));
        shown.thread_names.insert((PROGRAM, PROGRAM), "Findings".into());
        shown.slices.extend(sample.findings.first().map(|found| ((PROGRAM, PROGRAM), found.kind.to_string().into())));
        if let Some(machine) = &sample.machine {
            shown.figure(MACHINE, "CPU, % of all cores", machine.cpu_percent);
            for (core, percent) in machine.core_percent.iter().flatten().enumerate() {
                shown.figure(MACHINE, &format!("Core {core:03}, %"), *percent);
            }
            shown.figure(MACHINE, "Memory used, bytes", machine.memory_used_bytes.map(|bytes| bytes as f64));
            shown.figure(MACHINE, "Network in, bytes/s", machine.network.map(|traffic| traffic.in_bytes_per_s));
            shown.figure(MACHINE, "Network out, bytes/s", machine.network.map(|traffic| traffic.out_bytes_per_s));
            shown.figure(MACHINE, "Disk read, bytes/s", machine.disk_read_bytes_per_s);
            shown.figure(MACHINE, "Disk write, bytes/s", machine.disk_write_bytes_per_s);
        }
        shown
    }

    fn load(&mut self, pid: u32, name: String, percent: f64) {
        self.counters.insert((pid, name), (percent, true));
    }

    fn figure(&mut self, pid: u32, name: &str, figure: Option<f64>) {
        self.counters.extend(figure.map(|figure| ((pid, name.into()), (figure, false))));
    }
}

impl Trace {
    pub fn new(mut file: File) -> io::Result<Self> {
        write!(file, "[{}", json!({"ph": "M", "name": "process_name", "pid": PROGRAM, "args": {"name": "Program"}}))?;
        Ok(Self { file, text: Vec::new(), end_us: 0, shown: Shown::default() })
    }

    /// Writes the events that lead from what was shown to `now`, at the start of its interval.
    fn change_to(&mut self, now: Shown) -> io::Result<()> {
        let (before, ts) = (std::mem::replace(&mut self.shown, now), self.end_us);
        let (now, text) = (&self.shown, &mut self.text);
        text.clear();
        let mut event = |event: Value| {
            text.extend(b",\n");
            append(text, &event);
        };
        for (pid, name) in now.process_names.iter().filter(|(pid, name)| before.process_names.get(pid) != Some(name)) {
            event(json!({"ph": "M", "name": "process_name", "pid": pid, "args": {"name": name}}));
        }
        for ((pid, tid), name) in now.thread_names.iter().filter(|(id, name)| before.thread_names.get(id) != Some(name))
        {
            event(json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": name}}));
        }
        for (phase, these, others) in [("E", &before.slices, &now.slices), ("B", &now.slices, &before.slices)] {
            for ((pid, tid), name) in these.iter().filter(|(track, name)| others.get(track) != Some(name)) {
                event(json!({"ph": phase, "name": name, "pid": pid, "tid": tid, "ts": ts}));
            }
        }
        let changed = now.counters.iter().filter(|(key, now)| before.counters.get(key) != Some(now));
        let ended = before.counters.iter().filter(|(key, (_, is_load))| *is_load && !now.counters.contains_key(key));
        for ((pid, name), value) in changed.map(|(key, now)| (key, now.0)).chain(ended.map(|(key, _)| (key, 0.0))) {
            event(json!({"ph": "C", "name": name, "pid": pid, "ts": ts, "args": {"value": value}}));
        }
        self.file.write_all(&self.text)
    }
}

impl super::Writer for Trace {
    fn write(&mut self, sample: &Sample) -> io::Result<()> {
        self.change_to(Shown::of(sample))?;
        self.end_us = (sample.time_s * 1e6).round() as u64;
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.change_to(Shown::default())?;
        self.file.write_all(b"]\n")
    }
}
