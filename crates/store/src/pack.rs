//! Decides which arrays share a segment.
//!
//! A segment is freed whole, so it should hold what is unloaded together: one slab, which is one
//! value or mesh part of one element at one step. But each segment takes a descriptor, and small ones
//! cannot use huge pages. So small slabs of one value share a segment.

use crate::load::Wanted;
use crate::segment::footprint;

/// Slabs share a segment until it has this size.
const SHARED_BYTES: usize = 8 << 20;
/// A load makes at most three times this many segments: those of a larger load grow in step with
/// it, and values share segments where there are more of them than this.
const SEGMENTS: usize = 128;
/// A cache line, so that vector loads are aligned.
const ALIGNMENT: usize = 64;

/// The layout of one segment.
#[derive(Default)]
pub struct Packed {
    /// Each array's place in the list that was packed, and its offset, by rising offset.
    pub arrays: Vec<(usize, usize)>,
    pub bytes: usize,
}

impl Packed {
    pub fn footprint(&self) -> u64 {
        footprint(self.bytes) as u64
    }
}

pub fn pack(arrays: &[&Wanted<'_>]) -> Vec<Packed> {
    // Even an empty array has an address of its own.
    let size = |index: usize| {
        arrays[index].array.shape().bytes().max(1).checked_next_multiple_of(ALIGNMENT).unwrap_or(usize::MAX)
    };
    let size_of_all = |indices: &[usize]| indices.iter().copied().map(size).fold(0, usize::saturating_add);
    let slab = |index: usize| (arrays[index].content, arrays[index].step, arrays[index].element);

    let mut order: Vec<usize> = (0..arrays.len()).collect();
    order.sort_by_key(|&index| slab(index));
    let shared_bytes = SHARED_BYTES.max(size_of_all(&order) / SEGMENTS);
    let contents = order.chunk_by(|&a, &b| arrays[a].content == arrays[b].content).count();

    let mut segments: Vec<Packed> = Vec::new();
    for slab in order.chunk_by(|&a, &b| slab(a) == slab(b)) {
        let can_join = |last: &Packed| {
            let is_alike = contents > SEGMENTS || arrays[last.arrays[0].0].content == arrays[slab[0]].content;
            is_alike && last.bytes < shared_bytes && size_of_all(slab) < shared_bytes
        };
        let mut segment = segments.pop_if(|last| can_join(last)).unwrap_or_default();
        for &index in slab {
            segment.arrays.push((index, segment.bytes));
            segment.bytes = segment.bytes.saturating_add(size(index));
        }
        segments.push(segment);
    }
    segments
}
