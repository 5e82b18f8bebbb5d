//! Arrays in the store.

use std::fmt;
use std::sync::Arc;

use blockyard_mesh::{ArrayView, AsView, ReadError, Shape, Shaped, Summary};

use crate::budget::Reservation;
use crate::segment::Sealed;

/// Sealed memory with the table of its arrays.
pub struct Segment {
    pub memory: Sealed,
    pub slots: Vec<Slot>,
    /// After `memory`, so that the bytes count as used until they are gone.
    pub reservation: Reservation,
}

pub struct Slot {
    pub offset: usize,
    pub shape: Shape,
    pub summary: Summary,
    pub warning: Option<ReadError>,
}

/// An array in shared memory. It never changes, and stays valid for as long as it is held, whatever
/// becomes of its lease or its file. Clones are the same array.
#[derive(Clone)]
pub struct Array {
    pub(crate) segment: Arc<Segment>,
    pub(crate) slot: u32,
}

impl Array {
    fn slot(&self) -> &Slot {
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

    /// A number that two living arrays share only if they are one copy.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self.slot()).addr()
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
