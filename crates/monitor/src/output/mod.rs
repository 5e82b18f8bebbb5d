//! Where samples go: sums, a recording, a trace, Prometheus and JSON lines.

mod endpoint;
mod json;
mod metrics;
mod perfetto;
mod recording;

use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use json::JsonLines;
pub use recording::Replay;

use crate::{Error, Options, Result, Sample, Summary, Totals};

/// A file that samples are written to.
trait Writer: Send {
    fn write(&mut self, sample: &Sample) -> io::Result<()>;
    fn finish(&mut self) -> io::Result<()>;
}

/// The sums and the newest sample, which other threads ask for.
#[derive(Clone, Default)]
pub(crate) struct Latest(Arc<Mutex<(Totals, Arc<Sample>)>>);

impl Latest {
    fn lock(&self) -> MutexGuard<'_, (Totals, Arc<Sample>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn summary(&self) -> Summary {
        self.lock().0.summary()
    }
}

/// Sums samples, and passes them to the files and the endpoint that [`Options`] name.
pub struct Outputs {
    latest: Latest,
    writers: Vec<(PathBuf, Box<dyn Writer>)>,
    endpoint: Option<endpoint::Server>,
    failure: Option<Error>,
}

impl Outputs {
    /// Starts listening, and creates the files.
    pub fn open(options: &Options) -> Result<Self> {
        let latest = Latest::default();
        let endpoint =
            options.prometheus.map(|address| endpoint::Server::start(address.0, latest.clone())).transpose()?;
        let mut outputs = Self { latest, writers: Vec::new(), endpoint, failure: None };
        outputs.create(options.record.as_deref(), recording::Recorder::new)?;
        outputs.create(options.perfetto.as_deref(), perfetto::Trace::new)?;
        Ok(outputs)
    }

    fn create<W: Writer + 'static>(&mut self, path: Option<&Path>, start: fn(File) -> io::Result<W>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        self.writers.push((path.into(), Box::new(File::create(path).and_then(start).map_err(Error::in_file(path))?)));
        Ok(())
    }

    /// Takes the next sample. A file that fails gets no more, and [`Outputs::finish`] says why.
    pub fn add(&mut self, sample: &Arc<Sample>) {
        let mut latest = self.latest.lock();
        latest.0.add(sample);
        latest.1 = sample.clone();
        drop(latest);
        self.for_each_writer(|writer| writer.write(sample));
    }

    fn for_each_writer(&mut self, work: impl Fn(&mut dyn Writer) -> io::Result<()>) {
        self.writers.retain_mut(|(path, writer)| {
            work(&mut **writer).map_err(|cause| self.failure.get_or_insert(Error::in_file(path)(cause))).is_ok()
        });
    }

    /// The sums so far.
    pub fn summary(&self) -> Summary {
        self.latest.summary()
    }

    pub(crate) fn latest(&self) -> Latest {
        self.latest.clone()
    }

    /// Where Prometheus is served.
    pub fn prometheus_address(&self) -> Option<SocketAddr> {
        self.endpoint.as_ref().map(|server| server.address)
    }

    /// Ends the files and the endpoint. It fails if a file could not be written whole.
    pub fn finish(mut self) -> Result<()> {
        self.for_each_writer(|writer| writer.finish());
        self.failure.map_or(Ok(()), Err)
    }
}
