//! Threads that burn known shares of a core by their own CPU clocks, for the benchmarks.
//!
//! `workload RATE IDLE SHARE...` runs some idle threads, and one for each share in per cent. With a
//! rate above 0 it embeds a monitor. It prints a line when all is running, and ends with its input.
//! It then prints how far off the samples were: its monitor's, or else the JSON lines of its input.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use blockyard_monitor::{JsonLines, Monitor, Options, task};
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Value, json};

/// Out of step with any rate, so that samples fall on every part of it.
const PERIOD: Duration = Duration::from_micros(10_300);
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

fn seconds(clock: ClockId) -> f64 {
    let time = clock_gettime(clock);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// A thread's CPU time against the time of day, every few microseconds that it ran.
struct Truth {
    tid: i32,
    log: Vec<(f64, f64)>,
}

impl Truth {
    /// Reading its clock brings the kernel's count up to date, which would flatter a watcher outside. So
    /// with `is_quiet` it reads that only as it wakes, and then adds up the time in which it was not held up.
    fn burn(share: f64, is_quiet: bool) -> Self {
        let (start, mut log) = (Instant::now(), vec![(0.0, 0.0)]);
        for period in (1..).take_while(|_| !HAS_ENDED.load(Relaxed)) {
            let goal_s = (PERIOD * period).as_secs_f64() * share / 100.0;
            let scope = task("burn");
            let (mut cpu_s, mut before_s) = (seconds(ClockId::ThreadCPUTime), seconds(ClockId::Realtime));
            while cpu_s < goal_s {
                let read_s = (!is_quiet).then(|| seconds(ClockId::ThreadCPUTime));
                let now_s = seconds(ClockId::Realtime);
                let step_s = now_s - std::mem::replace(&mut before_s, now_s);
                cpu_s = read_s.unwrap_or(cpu_s + if step_s < 20e-6 { step_s } else { 0.0 });
                if step_s < 3e-6 && cpu_s > log[log.len() - 1].1 + 3e-6 {
                    log.push((now_s, cpu_s));
                }
            }
            drop(scope);
            std::thread::sleep((start + PERIOD * period).saturating_duration_since(Instant::now()));
        }
        Self { tid: rustix::thread::gettid().as_raw_nonzero().get(), log }
    }

    fn cpu_s(&self, time_s: f64) -> Option<f64> {
        let next = self.log.partition_point(|(logged_s, _)| *logged_s < time_s);
        let (before, after) = (self.log[next - 1].1, self.log.get(next)?.1);
        Some((before + after) / 2.0)
    }

    /// For each sample, its length and its error in points.
    fn errors<'a>(&'a self, samples: &'a [Value]) -> impl Iterator<Item = (f64, f64)> + 'a {
        samples.iter().filter_map(|sample| {
            let (end_s, length_s) = (sample["unix_time_s"].as_f64()?, sample["interval_s"].as_f64()?);
            let thread = sample["threads"].as_array()?.iter().find(|thread| thread["tid"] == self.tid)?;
            let truth = 100.0 * (self.cpu_s(end_s)? - self.cpu_s(end_s - length_s)?) / length_s;
            Some((length_s, thread["cpu_percent"].as_f64()? - truth))
        })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<f64>, _>>()?;
    let [rate, idle, ref shares @ ..] = numbers[..] else { return Err("usage: workload RATE IDLE SHARE...".into()) };
    (0..idle as usize).for_each(|_| drop(std::thread::spawn(|| std::thread::sleep(Duration::MAX))));
    let burners =
        Vec::from_iter(shares.iter().map(|&share| std::thread::spawn(move || Truth::burn(share, rate == 0.0))));
    std::thread::sleep(Duration::from_millis(200));
    let monitor = (rate > 0.0).then(|| Monitor::start(Options { rate, ..Options::default() })).transpose()?;
    println!("ready");

    let mut lines = std::io::read_to_string(std::io::stdin())?.into_bytes();
    let history = monitor.as_ref().map(Monitor::history).unwrap_or_default();
    history.last(f64::INFINITY).for_each(|sample| lines.extend(JsonLines::default().line(sample)));
    std::thread::sleep(PERIOD * 2);
    HAS_ENDED.store(true, Relaxed);
    let truths = Vec::from_iter(burners.into_iter().map(|burner| burner.join().expect("it cannot fail")));
    let samples = serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<Vec<Value>, _>>()?;
    let each = Vec::from_iter(truths.iter().map(|truth| Vec::from_iter(truth.errors(&samples))));
    println!("{}", json!(each));
    Ok(())
}
