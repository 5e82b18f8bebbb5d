//! Arrays in the store.

use std::fmt;
use std::sync::Arc;

use blockyard_mesh::{ArrayView, AsView, ReadError, Shape, Shaped, Summary};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::budget::Reservation;
use crate::segment::Sealed;

/// The name of a segment within its store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SegmentId(pub u64);

/// Sealed memory with a table of arrays in it: all of them in the store's process, and in another
/// those that it was sent.
pub struct Segment {
    pub id: SegmentId,
    pub memory: Arc<Sealed>,
    pub slots: Vec<Slot>,
    /// In the store's process. After `memory`, so that the bytes count as used until they are gone.
    pub _reservation: Option<Reservation>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Slot {
    pub offset: usize,
    pub shape: Shape,
    pub summary: Summary,
    pub warning: Option<ReadError>,
}

/// An array in shared memory. It never changes, and stays valid for as long as it is held, whatever
/// becomes of its lease, its file or the server. Clones are the same array.
#[derive(Clone)]
pub struct Array {
    pub(crate) segment: Arc<Segment>,
    pub(crate) slot: u32,
}

impl Array {
    pub(crate) fn slot(&self) -> &Slot {
        &self.segment.slots[self.slot as usize]
    }

    /// The min, max, sum and NaN count of each component, taken when it was loaded.
    pub fn summary(&self) -> &Summary {
        &self.slot().summary
    }

    /// What was odd about it in its file.
    pub fn warning(&self) -> Option<&ReadError> {
        self.slot().warning.as_ref()
    }

    /// What no other array of its store has had or will have.
    #[doc(hidden)]
    pub fn key(&self) -> (u64, usize) {
        (self.segment.id.0, self.slot().offset)
    }

    /// A number that two living arrays share only if they are one copy.
    pub fn identity(&self) -> usize {
        self.segment.memory.bytes().as_ptr().addr() + self.slot().offset
    }
}

impl Shaped for Array {
    fn shape(&self) -> Shape {
        self.slot().shape
    }
}

impl AsView for Array {
    fn view(&self) -> ArrayView<'_> {
        let Slot { offset, shape, .. } = *self.slot();
        ArrayView::from_bytes(shape, &self.segment.memory.bytes()[offset..][..shape.bytes()])
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Array").field(&self.shape()).finish()
    }
}

/// The segments that some arrays keep alive, and their sizes.
#[derive(Clone, Default)]
pub struct Footprint(pub(crate) Vec<(SegmentId, u64)>);

impl Footprint {
    /// The bytes of them all.
    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|(_, bytes)| bytes).sum()
    }
}

impl<'a> FromIterator<&'a Array> for Footprint {
    fn from_iter<I: IntoIterator<Item = &'a Array>>(arrays: I) -> Self {
        let mut seen = HashSet::default();
        let segments = arrays.into_iter().map(|array| &array.segment).filter(|segment| seen.insert(segment.id));
        Self(segments.map(|segment| (segment.id, segment.memory.bytes().len() as u64)).collect())
    }
}
