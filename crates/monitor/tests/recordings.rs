//! Recordings: whole, cut, damaged, and as earlier releases wrote them.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use blockyard_monitor::{JsonLines, Options, Outputs, Replay, Sample, Sampler, task};

fn record(path: &Path) -> Vec<Sample> {
    let options = Options { rate: 200.0, record: Some(path.into()), ..Options::default() };
    let (mut outputs, _scope) = (Outputs::open(&options).unwrap(), task("\"quoted\"\n"));
    let samples = Vec::from_iter(Sampler::new(&options).unwrap().take(8));
    samples.iter().for_each(|sample| outputs.add(&Arc::new(sample.clone())));
    outputs.finish().unwrap();
    samples
}

fn gzip(path: &Path, text: &str) {
    let mut out = flate2::write::GzEncoder::new(std::fs::File::create(path).unwrap(), Default::default());
    out.write_all(text.as_bytes()).unwrap();
}

#[test]
fn a_recording_cut_at_any_byte_gives_its_whole_samples() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (samples, mut counts) = (record(file.path()), Vec::new());
    let length = file.as_file().metadata().unwrap().len();
    for cut in (100..=length).rev() {
        file.as_file().set_len(cut).unwrap();
        let mut replay = Replay::open(file.path()).unwrap();
        let read = Vec::from_iter(replay.by_ref().map(Result::unwrap));
        assert_eq!((&read[..], replay.is_cut_off()), (&samples[..read.len()], cut < length));
        counts.push(read.len());
    }
    counts.dedup();
    assert_eq!(counts, [8, 7, 6, 5, 4, 3, 2, 1, 0]);
}

#[test]
fn a_changed_byte_is_reported_or_changes_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (samples, bytes) = (record(file.path()), std::fs::read(file.path()).unwrap());
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        std::fs::write(file.path(), changed).unwrap();
        let Ok(mut replay) = Replay::open(file.path()) else { continue };
        let read: Result<Vec<_>, _> = replay.by_ref().collect();
        assert!(replay.is_cut_off() || read.is_err() || read.unwrap() == samples, "byte {place}");
    }
}

#[test]
fn version_1_opens_whole() {
    let (file, text) = (tempfile::NamedTempFile::new().unwrap(), include_str!("recording-1.jsonl"));
    gzip(file.path(), text);
    let samples = Vec::from_iter(Replay::open(file.path()).unwrap().map(Result::unwrap));
    assert_eq!(samples.len(), 2);
    let stored: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    let read = serde_json::to_value(&samples[0]).unwrap();
    for (name, value) in stored.as_object().unwrap().iter().filter(|(name, _)| *name != "same_idle_threads") {
        assert_eq!(&read[name], value, "{name}");
    }
    let line: serde_json::Value = serde_json::from_slice(JsonLines::default().line(&samples[1])).unwrap();
    assert_eq!(line["threads"], stored["idle_threads"]);
}

#[test]
fn other_files_are_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = || Replay::open(file.path()).err().unwrap().to_string();
    assert!(message().starts_with(&format!("{}: it is not a recording", file.path().display())));
    gzip(file.path(), "{\"format\":\"blockyard-recording\",\"version\":2}\n");
    assert!(message().contains("of version 2, and this Blockyard reads up to version 1"));
}
