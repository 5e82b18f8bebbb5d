//! Samples as JSON lines.

use std::sync::Arc;

use serde::Serialize;

use crate::{Sample, Thread};

/// Writes each sample as one line of JSON, with all its threads under `threads`.
///
/// Most threads of a large program are idle, so their text is kept from one sample to the next.
#[derive(Default)]
pub struct JsonLines {
    idle_threads: Arc<[Thread]>,
    /// Each with a comma after it.
    idle_text: Vec<u8>,
    line: Vec<u8>,
}

impl JsonLines {
    /// The line for `sample`, with its line end.
    pub fn line(&mut self, sample: &Sample) -> &[u8] {
        if !Arc::ptr_eq(&self.idle_threads, &sample.idle_threads) {
            self.idle_threads = sample.idle_threads.clone();
            self.idle_text.clear();
            append_each(&mut self.idle_text, &self.idle_threads);
        }
        let mut figures = sample.clone();
        let active_threads = std::mem::take(&mut figures.active_threads);
        figures.idle_threads = Arc::default();

        self.line.clear();
        append(&mut self.line, &figures);
        self.line.pop();
        self.line.extend(br#","threads":["#);
        append_each(&mut self.line, &active_threads);
        self.line.extend(&self.idle_text);
        self.line.pop_if(|last| *last == b',');
        self.line.extend(b"]}\n");
        &self.line
    }
}

pub fn append(text: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(text, value).expect("these types have no maps, and a Vec takes any write");
}

fn append_each(text: &mut Vec<u8>, threads: &[Thread]) {
    for thread in threads {
        append(text, thread);
        text.push(b',');
    }
}
