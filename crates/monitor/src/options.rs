//! What to watch, and where the samples go.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde::de::{IntoDeserializer, value};

use crate::{Error, Result};

/// What to watch, and where the samples go. Start from `Options::default()`.
#[derive(Clone, Debug)]
pub struct Options {
    /// The process to watch. The default is this one.
    pub pid: Option<u32>,
    /// Whether to watch all its descendants too. The default is to.
    pub children: bool,
    /// Samples a second, from 0.01 to 1,000. The default is 16.
    pub rate: f64,
    /// What to measure beside the program's CPU time. The default is everything.
    pub counters: Vec<Counter>,
    /// A file for a recording, which [`Replay`](crate::Replay) reads.
    pub record: Option<PathBuf>,
    /// A file for a trace, which Perfetto opens.
    pub perfetto: Option<PathBuf>,
    /// Where Prometheus can fetch `/metrics`.
    pub prometheus: Option<Endpoint>,
}

impl Default for Options {
    fn default() -> Self {
        let counters = Counter::ALL.into();
        Self { pid: None, children: true, rate: 16.0, counters, record: None, perfetto: None, prometheus: None }
    }
}

impl Options {
    /// The time between samples, or why the rate is refused.
    pub fn period(&self) -> Result<Duration> {
        match self.rate {
            0.01..=1000.0 => Ok(Duration::from_secs_f64(1.0 / self.rate)),
            rate => Err(Error::Option(format!("the rate must be from 0.01 to 1000 samples a second, not {rate}"))),
        }
    }

    pub(crate) fn has(&self, counter: Counter) -> bool {
        self.counters.contains(&counter)
    }
}

/// Something to measure. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counter {
    /// The CPU of the whole machine.
    Machine,
    /// The CPU of each core.
    Cores,
    /// The CPU of each thread.
    Threads,
    /// Each thread's core, affinity and wait for a core. It brings `Threads` with it.
    Scheduling,
    /// The CPU of each task. It brings `Threads` with it.
    Tasks,
    /// The memory of each process and of the machine.
    Memory,
    /// The machine's network traffic.
    Network,
    /// The disk traffic of each process and of the machine.
    Disk,
    /// The frames that the program marks with [`frame`](crate::frame).
    Frames,
}

impl Counter {
    /// Every counter.
    pub const ALL: [Self; 9] = {
        use Counter::*;
        [Machine, Cores, Threads, Scheduling, Tasks, Memory, Network, Disk, Frames]
    };
}

impl FromStr for Counter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::deserialize(name.trim().to_lowercase().into_deserializer())
            .map_err(|error: value::Error| Error::Option(error.to_string().replacen("variant", "counter", 1)))
    }
}

/// An address to listen at. A port alone, as a number or as text, is on loopback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endpoint(pub SocketAddr);

impl From<u16> for Endpoint {
    fn from(port: u16) -> Self {
        Self((Ipv4Addr::LOCALHOST, port).into())
    }
}

impl FromStr for Endpoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let port = text.trim_start_matches("localhost").trim_start_matches(':').parse::<u16>();
        port.map(Self::from).or_else(|_| text.parse().map(Self)).map_err(|_| {
            Error::Option(format!("{text:?} is neither a port nor an address with a port, such as 0.0.0.0:9464"))
        })
    }
}
