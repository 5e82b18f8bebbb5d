//! Recordings: JSON lines in gzip, flushed after each sample so that a kill loses none.
//!
//! The first line has the format and its version. Each later one is a [`Sample`], and says
//! `same_idle_threads` in place of listing them again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::json::append;
use crate::{Error, Result, Sample, Thread};

const FORMAT: &str = "blockyard-recording";
const VERSION: u32 = 1;
/// Room for some 400,000 threads.
const LONGEST_LINE_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    sample: Sample,
    #[serde(default)]
    same_idle_threads: bool,
}

pub struct Recorder {
    out: GzEncoder<File>,
    idle_threads: Arc<[Thread]>,
    line: Vec<u8>,
}

impl Recorder {
    pub fn new(file: File) -> io::Result<Self> {
        let out = GzEncoder::new(file, Compression::new(3));
        let mut recorder = Self { out, idle_threads: Arc::default(), line: Vec::new() };
        recorder.write_line(&Header { format: FORMAT.into(), version: VERSION })?;
        Ok(recorder)
    }

    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.line.clear();
        append(&mut self.line, value);
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.out.flush()
    }
}

impl super::Writer for Recorder {
    fn write(&mut self, sample: &Sample) -> io::Result<()> {
        let before = std::mem::replace(&mut self.idle_threads, sample.idle_threads.clone());
        let mut line = Line { sample: sample.clone(), same_idle_threads: Arc::ptr_eq(&before, &sample.idle_threads) };
        if line.same_idle_threads {
            line.sample.idle_threads = Arc::default();
        }
        self.write_line(&line)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.try_finish()
    }
}

/// The samples of a recording, read one at a time. Damage gives one error, after the samples before it.
pub struct Replay {
    path: PathBuf,
    input: Option<BufReader<MultiGzDecoder<File>>>,
    line: Vec<u8>,
    samples: u64,
    idle_threads: Arc<[Thread]>,
    is_cut_off: bool,
}

impl Replay {
    /// Opens a recording, of this version or an earlier one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let input = Some(BufReader::new(MultiGzDecoder::new(File::open(path).map_err(Error::in_file(path))?)));
        let idle_threads = Arc::default();
        let mut replay =
            Self { path: path.into(), input, line: Vec::new(), samples: 0, idle_threads, is_cut_off: false };
        let header = match replay.read_line() {
            Err(cause) if cause.raw_os_error().is_some() => return Err(Error::in_file(path)(cause)),
            read => read.ok().and_then(|_| serde_json::from_slice::<Header>(&replay.line).ok()),
        };
        match header.filter(|header| header.format == FORMAT).map(|header| header.version) {
            Some(VERSION) => Ok(replay),
            Some(version) => Err(replay.fault(format!(
                "it is a recording of version {version}, and this Blockyard reads up to version {VERSION}"
            ))),
            None => Err(replay.fault("it is not a recording; `blockyard top --record` makes one".into())),
        }
    }

    /// After the last sample, whether the recording lacks its end: its writer was killed, or still runs.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    fn fault(&self, cause: String) -> Error {
        Error::Recording { path: self.path.clone(), cause }
    }

    /// Says whether there was a whole line.
    fn read_line(&mut self) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        self.line.clear();
        match input.take(LONGEST_LINE_BYTES).read_until(b'\n', &mut self.line) {
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => self.is_cut_off = true,
            Ok(length) if length as u64 == LONGEST_LINE_BYTES => {
                return Err(io::Error::other("a sample is over 64 MiB"));
            }
            read => _ = read?,
        }
        Ok(self.line.ends_with(b"\n"))
    }

    fn read_sample(&mut self) -> io::Result<Option<Sample>> {
        if !self.read_line()? {
            return Ok(None);
        }
        let Line { mut sample, same_idle_threads } = serde_json::from_slice(&self.line)?;
        if same_idle_threads {
            sample.idle_threads = self.idle_threads.clone();
        }
        (self.idle_threads, self.samples) = (sample.idle_threads.clone(), self.samples + 1);
        Ok(Some(sample))
    }
}

impl Iterator for Replay {
    type Item = Result<Sample>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read_sample().transpose();
        if !matches!(read, Some(Ok(_))) {
            self.input = None;
        }
        Some(read?.map_err(|cause| self.fault(format!("it is damaged after {} samples: {cause}", self.samples))))
    }
}
