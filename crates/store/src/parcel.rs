//! Hands arrays to another process: a [`Parcel`] that describes them, and a descriptor for each of
//! their segments.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::array::{Segment, SegmentId, Slot};
use crate::segment::Sealed;
use crate::{Array, Store};

/// Where some arrays lie in their segments, and what they hold.
#[derive(Default, Serialize, Deserialize)]
pub struct Parcel(Vec<(SegmentId, Vec<Slot>)>);

/// An array's place in a [`Parcel`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    segment: u32,
    slot: u32,
}

/// Makes a [`Parcel`].
#[derive(Default)]
pub struct Packer {
    parcel: Parcel,
    segments: Vec<Arc<Segment>>,
    segment_places: HashMap<SegmentId, u32>,
    places: HashMap<usize, Place>,
}

impl Packer {
    /// Adds an array, unless it is there.
    pub fn add(&mut self, array: &Array) -> Place {
        *self.places.entry(array.identity()).or_insert_with(|| {
            let segment = *self.segment_places.entry(array.segment.id).or_insert_with(|| {
                self.segments.push(array.segment.clone());
                self.parcel.0.push((array.segment.id, Vec::new()));
                self.segments.len() as u32 - 1
            });
            let (_, slots) = &mut self.parcel.0[segment as usize];
            slots.push(array.slot().clone());
            Place { segment, slot: slots.len() as u32 - 1 }
        })
    }

    /// The parcel, and its descriptors in order. Each segment counts as used in `store` until its
    /// descriptor and all that is mapped from it are gone.
    pub fn finish(self, store: &Store) -> (Parcel, impl Iterator<Item = io::Result<OwnedFd>>) {
        (self.parcel, self.segments.into_iter().map(|segment| store.loans.lend(&segment)))
    }
}

/// Opens the parcels of one store, and maps each segment once.
#[derive(Default)]
pub struct Unpacker(Mutex<HashMap<SegmentId, Weak<Sealed>>>);

impl Unpacker {
    /// Gives the means to turn each place into its array.
    pub fn unpack(&self, parcel: Parcel, descriptors: Vec<OwnedFd>) -> io::Result<impl Fn(Place) -> Array + use<>> {
        if descriptors.len() != parcel.0.len() {
            return Err(rustix::io::Errno::MFILE.into());
        }
        let mut mapped = self.0.lock().unwrap();
        mapped.retain(|_, memory| memory.strong_count() > 0);
        let map = |((id, slots), descriptor): ((SegmentId, Vec<Slot>), OwnedFd)| {
            let known = mapped.get(&id).and_then(Weak::upgrade);
            let memory = known.map_or_else(|| Sealed::borrow(descriptor).map(Arc::new), Ok)?;
            mapped.insert(id, Arc::downgrade(&memory));
            Ok(Arc::new(Segment { id, memory, slots, _reservation: None }))
        };
        let segments = parcel.0.into_iter().zip(descriptors).map(map).collect::<io::Result<Vec<_>>>()?;
        Ok(move |Place { segment, slot }| Array { segment: segments[segment as usize].clone(), slot })
    }
}
