//! An open case: its source, and the catalog of all names met in it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use blockyard_mesh::{Catalog, ReadError, Source, StepId, StepScan};
use blockyard_store::{Store, parallel};
use parking_lot::Mutex;

use crate::Result;

/// One simulation result on disk. It holds no arrays, and threads can share it.
pub struct Case {
    pub(crate) store: Store,
    name: String,
    opened: Mutex<Arc<Opened>>,
}

/// A case as one version of its entry file has it.
pub(crate) struct Opened {
    pub source: Box<dyn Source>,
    catalog: Mutex<Arc<Catalog>>,
    /// Whether the IDs that the first step sets are all given.
    has_first_ids: AtomicBool,
}

impl Case {
    /// Reads the entry file and the headers of the first step. Several files, or a glob, are a
    /// series.
    pub fn open(store: &Store, entries: &[PathBuf]) -> Result<Self> {
        let _span = tracing::info_span!("open").entered();
        let opened = Opened::new(blockyard_formats::open(entries)?, Arc::default());
        let name = match entries {
            [first, _, ..] => format!("{} and {} more", first.display(), entries.len() - 1),
            _ => entries.iter().map(|entry| entry.display().to_string()).collect(),
        };
        Ok(Self { store: store.clone(), name, opened: Mutex::new(Arc::new(opened)) })
    }

    /// What it was opened by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The elements and values met so far: those of the first step, and of each step loaded since.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.opened.lock().catalog()
    }

    /// The time of each step, where the entry file gives one, as of the latest load.
    pub fn times(&self) -> Vec<Option<f64>> {
        self.opened.lock().source.times().to_vec()
    }

    /// The case as it is on disk now.
    pub(crate) fn current(&self) -> Result<Arc<Opened>> {
        let mut opened = self.opened.lock();
        if let Some(source) = opened.source.reopened()? {
            *opened = Arc::new(Opened::new(source, opened.catalog()));
        }
        Ok(opened.clone())
    }
}

impl Opened {
    /// Names keep the IDs that they have in `known`, unless the source declares its own.
    fn new(source: Box<dyn Source>, known: Arc<Catalog>) -> Self {
        let declared = source.declared();
        if declared.elements().len() > 0 {
            return Self { source, catalog: Mutex::new(Arc::new(declared)), has_first_ids: true.into() };
        }
        let opened = Self { source, catalog: Mutex::new(known), has_first_ids: false.into() };
        // Damage there matters only to a load of that step, or to a selection by ID.
        _ = opened.require_first_ids();
        opened
    }

    pub fn require_first_ids(&self) -> std::result::Result<(), ReadError> {
        if !self.has_first_ids.load(Ordering::Acquire) {
            self.learn_names(StepId(0))?;
            self.has_first_ids.store(true, Ordering::Release);
        }
        Ok(())
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.lock().clone()
    }

    pub fn last_step(&self) -> StepId {
        StepId(self.source.times().len() as u32 - 1)
    }

    /// Adds the names of a step to the catalog, as far as its files can be read.
    pub fn learn_names(&self, step: StepId) -> std::result::Result<(), ReadError> {
        let scan = parallel(|| self.source.scan(step, &|_| true))?;
        self.record([&scan]);
        scan.whole().map(drop)
    }

    /// Adds the names in `scans` to the catalog, and gives the result.
    pub fn record<'a>(&self, scans: impl IntoIterator<Item = &'a StepScan>) -> Arc<Catalog> {
        let mut catalog = self.catalog.lock();
        for scan in scans {
            if !catalog.covers(scan) {
                Arc::make_mut(&mut catalog).record(scan);
            }
        }
        catalog.clone()
    }
}
