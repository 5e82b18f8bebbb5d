//! The steps of a case: from a .pvd, a .series, a list of files, or one file.

use std::path::PathBuf;
use std::sync::Arc;

use blockyard_mesh::{ReadError, Source, StepId, StepScan};
use foldhash::HashMap;
use serde::Deserialize;

use super::walk::{Headers, Place, Walk, gather, in_order};
use crate::input::{InputFile, OpenFile};
use crate::paths::referred_to;
use crate::xml::{Document, Node};

pub struct Series {
    times: Vec<Option<f64>>,
    steps: Steps,
    headers: Headers,
}

enum Steps {
    /// One file, with a step for each of its times.
    Frames(Arc<InputFile>),
    /// A step for each file, which gives its own time.
    Files(Vec<PathBuf>),
    /// An index with the entries of each step, and those that have no time and so belong to all.
    Listed { index: Arc<InputFile>, steps: Vec<Vec<Entry>>, timeless: Vec<Entry> },
}

struct Entry {
    file: String,
    /// The element, where a .pvd has several parts.
    part: Option<Arc<str>>,
    /// The name of a .pvd's only part, which matters only if its files name no elements.
    name: Option<Arc<str>>,
}

#[derive(Deserialize)]
struct JsonSeries {
    files: Vec<JsonFile>,
}

#[derive(Deserialize)]
struct JsonFile {
    name: String,
    time: Option<JsonTime>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the time is not a number")]
enum JsonTime {
    Number(f64),
    Quoted(String),
}

impl Series {
    pub fn of_files(files: Vec<PathBuf>) -> Self {
        Self { times: vec![None; files.len()], steps: Steps::Files(files), headers: Headers::default() }
    }

    /// A .pvd, or any other VTK XML file.
    pub fn of_document(document: &Document) -> Result<Self, ReadError> {
        let primary = super::primary(document)?;
        if primary.name == "Collection" {
            return Self::of_collection(document, primary);
        }
        let headers = Headers::default();
        Ok(Self { times: headers.add(document)?.times(), steps: Steps::Frames(document.file.input.clone()), headers })
    }

    fn of_collection(document: &Document, collection: &Node) -> Result<Self, ReadError> {
        let mut entries = Vec::new();
        let mut part_names: HashMap<Option<&str>, Option<Arc<str>>> = HashMap::default();
        let nodes = || collection.all("DataSet");
        // Without parts, names tell the files of one step apart; or else they only label steps.
        let shares_a_time =
            nodes().zip(nodes().skip(1)).any(|(a, b)| a.attribute("timestep") == b.attribute("timestep"));
        for node in nodes() {
            let file = node.attribute("file").ok_or_else(|| document.error(node, "the file is missing"))?;
            let time: Option<f64> = document.number(node, "timestep")?;
            if time.is_some_and(f64::is_nan) {
                return Err(document.error(node, "the timestep is not a number"));
            }
            let name = node.attribute("name");
            let key = node.attribute("part").map(str::trim).or(name.filter(|_| shares_a_time));
            let part = part_names.entry(key).or_insert_with(|| name.or(key).map(Arc::from)).clone();
            entries.push((time, Entry { file: file.into(), part, name: None }));
        }
        if part_names.len() == 1 {
            let is_named = nodes().next().is_some_and(|first| first.attribute("name").is_some());
            entries.iter_mut().for_each(|(_, entry)| entry.name = entry.part.take().filter(|_| is_named));
        }
        Self::listed(&document.file.input, entries)
    }

    /// ParaView's `.series`. A file without a time has its place in the list for one.
    pub fn of_json(file: &OpenFile) -> Result<Self, ReadError> {
        let error = |cause: &dyn std::fmt::Display| file.input.error(cause);
        let bytes = file.read(0..file.input.bytes()).map_err(|cause| error(&cause))?;
        let series: JsonSeries =
            json5::from_str(str::from_utf8(&bytes).map_err(|cause| error(&cause))?).map_err(|cause| error(&cause))?;
        let entry = |(place, JsonFile { name, time }): (usize, JsonFile)| {
            let time = match time {
                None => Some(place as f64),
                Some(JsonTime::Number(time)) => Some(time),
                Some(JsonTime::Quoted(text)) => crate::text::parse_word(text.trim().as_bytes()),
            };
            let time = time
                .filter(|time| !time.is_nan())
                .ok_or_else(|| error(&format_args!("the time of {name:?} is not a number")))?;
            Ok((Some(time), Entry { file: name, part: None, name: None }))
        };
        Self::listed(&file.input, series.files.into_iter().enumerate().map(entry).collect::<Result<_, ReadError>>()?)
    }

    /// Entries with equal times make one step.
    fn listed(index: &Arc<InputFile>, mut entries: Vec<(Option<f64>, Entry)>) -> Result<Self, ReadError> {
        if entries.is_empty() {
            return Err(index.error("it lists no files"));
        }
        entries.sort_by(|(a, _), (b, _)| a.partial_cmp(b).expect("no time is NaN"));
        let (mut times, mut steps, mut timeless) = (Vec::new(), Vec::<Vec<Entry>>::new(), Vec::new());
        for (time, entry) in entries {
            match steps.last_mut() {
                _ if time.is_none() => timeless.push(entry),
                Some(step) if times.last() == Some(&time) => step.push(entry),
                _ => {
                    times.push(time);
                    steps.push(vec![entry]);
                }
            }
        }
        if steps.is_empty() {
            times.push(None);
            steps.push(Vec::new());
        }
        Ok(Self { times, steps: Steps::Listed { index: index.clone(), steps, timeless }, headers: Headers::default() })
    }
}

impl Source for Series {
    fn times(&self) -> &[Option<f64>] {
        &self.times
    }

    fn reopened(&self) -> Result<Option<Box<dyn Source>>, ReadError> {
        match &self.steps {
            Steps::Frames(file) | Steps::Listed { index: file, .. } => crate::reopen_if_changed(file),
            Steps::Files(_) => Ok(None),
        }
    }

    fn scan(&self, step: StepId, wanted: &(dyn Fn(&str) -> bool + Sync)) -> Result<StepScan, ReadError> {
        let step = step.0 as usize;
        let mut time = self.times[step];
        let walk = |frame: usize| Walk::new(&self.headers, wanted, frame);
        let leaves = match &self.steps {
            Steps::Frames(file) => walk(step).visit(&file.path, Place::default())?,
            Steps::Files(files) => {
                time = self.headers.get(&files[step])?.times()[0];
                walk(0).visit(&files[step], Place::default())?
            }
            Steps::Listed { index, steps, timeless } => {
                let walk = walk(0);
                in_order(&Vec::from_iter(steps[step].iter().chain(timeless)), |Entry { file, part, name }| {
                    let place =
                        Place { element: part.as_deref().unwrap_or_default(), fallback: name.as_deref(), indices: &[] };
                    walk.visit(&referred_to(&index.path, file), place)
                })?
            }
        };
        Ok(StepScan { time, elements: gather(leaves) })
    }
}
