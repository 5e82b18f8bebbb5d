//! Frames: the program notes when each ends, and a watcher makes rates and times of that.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::Frames;
use crate::linux::now_nanos;
use crate::sample::{per_s, rounded};

const KEPT: u64 = 1024;

/// Marks the end of a frame, or of a time step. Call it from one thread.
pub fn frame() {
    if let Some(ledger) = super::own::ledger() {
        ledger.frames.push(now_nanos());
    }
}

#[repr(C)]
pub struct FrameLog {
    count: AtomicU64,
    end_nanos: [AtomicU64; KEPT as usize],
}

impl FrameLog {
    fn end(&self, frame: u64) -> &AtomicU64 {
        &self.end_nanos[(frame % KEPT) as usize]
    }

    fn push(&self, end_nanos: u64) {
        let count = self.count.load(Relaxed);
        self.end(count).store(end_nanos, Relaxed);
        self.count.store(count.wrapping_add(1), Release);
    }
}

#[derive(Default)]
pub struct FrameReader {
    seen: u64,
    per_s: Option<f64>,
}

impl FrameReader {
    /// The frames since the last call. `None` until there have been two marks, and so a whole frame.
    pub fn read(&mut self, log: &FrameLog, now_nanos: u64) -> Option<Frames> {
        let marks = log.count.load(Acquire);
        let last = marks.checked_sub(1)?;
        let count = marks.saturating_sub(std::mem::replace(&mut self.seen, marks).max(1));
        let end = |frame: u64| log.end(frame).load(Relaxed);
        // The other half of the log is room for the program to go on meanwhile.
        let first = last - count.min(KEPT / 2);
        if count > 0 {
            self.per_s = Some(per_s(last - first, end(last).saturating_sub(end(first))));
        }
        let stalled = if count == 0 { per_s(1, now_nanos.saturating_sub(end(last))) } else { f64::INFINITY };
        let time_ms = |frame: u64| rounded(end(frame + 1).saturating_sub(end(frame)) as f64 / 1e6);
        Some(Frames { count, per_s: self.per_s?.min(stalled), times_ms: (first..last).map(time_ms).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::Mapping;

    #[test]
    fn the_rate_holds_between_slow_frames_and_falls_in_a_stall() {
        let (ledger, mut reader) = (Mapping::private().unwrap(), FrameReader::default());
        let mut read = |ends_ms: &[u64], now_ms: u64| {
            ends_ms.iter().for_each(|end| ledger.frames.push(end * 1_000_000));
            reader.read(&ledger.frames, now_ms * 1_000_000).map(|frames| (frames.count, frames.per_s, frames.times_ms))
        };
        assert_eq!(read(&[100], 110), None);
        assert_eq!(read(&[120, 200], 210), Some((2, 20.0, vec![20.0, 80.0])));
        assert_eq!(read(&[], 240), Some((0, 20.0, vec![])));
        assert_eq!(read(&[], 700), Some((0, 2.0, vec![])));
        assert_eq!(read(&Vec::from_iter(1000..4000), 4000), Some((3000, 1000.0, vec![1.0; 512])));
    }
}
