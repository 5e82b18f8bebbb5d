//! A sampler on a thread of its own, which never makes its host wait.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use arc_swap::ArcSwapOption;

use crate::linux::leave_descriptor_table;
use crate::output::Latest;
use crate::tasks::own_ledger;
use crate::{Error, History, Options, Outputs, Result, Sample, Sampler, Summary};

pub const THREAD_NAME: &str = "thread-monitor";
/// How long the host waits for the thread to start or to end. Only a file that hangs makes it that slow.
const PATIENCE: Duration = Duration::from_secs(5);

/// Watches a program from a thread of its own, until it is stopped or dropped.
///
/// That thread has its own table of descriptors, and takes no signals. In a forked child the
/// monitor stands still.
pub struct Monitor {
    recent: Arc<Recent>,
    latest: Latest,
    prometheus: Option<SocketAddr>,
    process: u32,
    running: Mutex<Option<Running>>,
}

struct Running {
    /// Dropping this stops the thread.
    stop: Sender<()>,
    ended: Receiver<Result<()>>,
}

/// A ring of samples that needs no lock.
struct Recent {
    count: AtomicUsize,
    samples: Box<[ArcSwapOption<Sample>]>,
}

impl Monitor {
    /// Starts watching. It fails if the process, a file or the address is not to be had.
    pub fn start(options: Options) -> Result<Self> {
        options.period()?;
        if options.pid.is_none_or(|pid| pid == std::process::id()) {
            // Made here, so that its descriptor is where `blockyard top` looks.
            own_ledger();
        }
        let length = ((options.rate * History::SPAN_S) as usize).clamp(1, History::MOST_SAMPLES);
        let samples = std::iter::repeat_with(ArcSwapOption::empty).take(length).collect();
        let recent = Arc::new(Recent { count: AtomicUsize::new(0), samples });
        let ((stop, stopped), (start, started), (end, ended)) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let shared = recent.clone();
        let run = move || match open(&options) {
            Err(error) => _ = start.send(Err(error)),
            Ok((sampler, outputs)) => {
                _ = start.send(Ok((outputs.latest(), outputs.prometheus_address())));
                _ = end.send(keep_sampling(sampler, outputs, &shared, &stopped));
            }
        };
        std::thread::Builder::new().name(THREAD_NAME.into()).spawn(run).map_err(Error::System)?;
        let (latest, prometheus) = answer(&started)?;
        Ok(Self {
            recent,
            latest,
            prometheus,
            process: std::process::id(),
            running: Mutex::new(Some(Running { stop, ended })),
        })
    }

    /// The newest sample, once there is one.
    pub fn latest(&self) -> Option<Arc<Sample>> {
        self.newest_first().next()
    }

    /// Adds the samples that `history` lacks. This is cheap enough for every frame.
    pub fn update(&self, history: &mut History) {
        let known_s = history.latest().map_or(0.0, |latest| latest.time_s);
        let new = Vec::from_iter(self.newest_first().take_while(|sample| sample.time_s > known_s));
        new.into_iter().rev().for_each(|sample| history.push(sample));
    }

    /// The last minute's samples.
    pub fn history(&self) -> History {
        let mut history = History::default();
        self.update(&mut history);
        history
    }

    fn newest_first(&self) -> impl Iterator<Item = Arc<Sample>> {
        let (Recent { count, samples }, mut later_s) = (&*self.recent, f64::INFINITY);
        let ring = (0..count.load(Acquire)).rev().map_while(|index| samples[index % samples.len()].load_full());
        // Past the oldest, the ring has the newest again.
        ring.take_while(move |sample| sample.time_s < std::mem::replace(&mut later_s, sample.time_s))
    }

    /// The sums since the start.
    pub fn summary(&self) -> Summary {
        // A forked child may have inherited the lock while it was held.
        if self.process == std::process::id() { self.latest.summary() } else { Summary::default() }
    }

    /// Where Prometheus is served, with the port that was picked for port 0.
    pub fn prometheus_address(&self) -> Option<SocketAddr> {
        self.prometheus
    }

    /// Takes a last sample, closes the files, and gives the sums. It fails if a file could not be
    /// written whole. The samples stay readable.
    pub fn stop(&self) -> Result<Summary> {
        if self.process == std::process::id()
            && let Some(Running { stop, ended }) = self.running.lock().unwrap_or_else(PoisonError::into_inner).take()
        {
            drop(stop);
            answer(&ended)?;
        }
        Ok(self.summary())
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        _ = self.stop();
        // Only a forked child still has the channels, whose locks it must not wait for.
        std::mem::forget(std::mem::take(&mut self.running));
    }
}

fn answer<T>(from: &Receiver<Result<T>>) -> Result<T> {
    from.recv_timeout(PATIENCE).map_err(|_| Error::System(io::Error::other("its thread does not answer")))?
}

/// Cuts this thread off from its host's descriptors and signals, and opens what it needs.
fn open(options: &Options) -> Result<(Sampler, Outputs)> {
    // SAFETY: the set is ours to fill. All that has a descriptor is made below, and stays on this
    // thread or one that it starts.
    let is_alone = unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigfillset(&raw mut signals);
        libc::pthread_sigmask(libc::SIG_BLOCK, &raw const signals, std::ptr::null_mut());
        leave_descriptor_table()
    };
    let sampler = if is_alone { Sampler::dedicated(options) } else { Sampler::new(options) }?;
    Ok((sampler, Outputs::open(options)?))
}

fn keep_sampling(mut sampler: Sampler, mut outputs: Outputs, recent: &Recent, stopped: &Receiver<()>) -> Result<()> {
    for index in 0.. {
        let goes_on = stopped.recv_timeout(sampler.due().saturating_duration_since(Instant::now()))
            == Err(RecvTimeoutError::Timeout);
        let sample = Arc::new(sampler.sample());
        recent.samples[index % recent.samples.len()].store(Some(sample.clone()));
        recent.count.store(index + 1, Release);
        outputs.add(&sample);
        if !goes_on || sampler.has_ended() {
            break;
        }
    }
    outputs.finish()
}
