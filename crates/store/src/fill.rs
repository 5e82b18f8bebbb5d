//! Decodes arrays straight into new segments, and takes their ranges while they are in the cache.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use blockyard_mesh::{Decoder, Summary};
use rayon::prelude::*;

use crate::array::{Array, Segment, SegmentId, Slot};
use crate::budget::Reservation;
use crate::load::{LoadError, Wanted};
use crate::pack::Packed;
use crate::segment::{Pager, Unsealed};
use crate::{Progress, make_room_for_descriptors, try_in_order};

static NEXT_SEGMENT: AtomicU64 = AtomicU64::new(0);

/// Where one array goes.
struct Target<'a> {
    /// Its place in the list of arrays.
    index: usize,
    pager: Pager<'a>,
    slot: &'a mut Slot,
    out: &'a mut [u8],
}

/// Gives an [`Array`] for each of `arrays`, laid out as `layout` says.
pub fn fill(
    arrays: &[&Wanted<'_>],
    layout: Vec<Packed>,
    reservations: Vec<Reservation>,
    progress: &Progress,
) -> Result<Vec<Array>, LoadError> {
    let _span = tracing::info_span!("decode").entered();
    make_room_for_descriptors(layout.len());
    let mut segments = layout.iter().map(|packed| Unsealed::new(packed.bytes)).collect::<io::Result<Vec<_>>>()?;
    let slot = |&(index, offset): &(usize, usize)| Slot {
        offset,
        shape: arrays[index].array.shape(),
        summary: Summary::default(),
        warning: None,
    };
    let mut tables: Vec<Vec<Slot>> = layout.iter().map(|packed| packed.arrays.iter().map(slot).collect()).collect();

    let mut targets = Vec::with_capacity(arrays.len());
    for ((segment, packed), slots) in segments.iter_mut().zip(&layout).zip(&mut tables) {
        let (pager, mut rest) = segment.split();
        for (&(index, offset), slot) in packed.arrays.iter().zip(slots).rev() {
            let out = rest.split_off_mut(offset..).expect("the offsets rise within the segment");
            targets.push(Target { index, pager, out: &mut out[..slot.shape.bytes()], slot });
        }
    }
    // In the order asked for, which is the order of the files.
    targets.sort_unstable_by_key(|target| target.index);
    progress.expect(targets.iter().map(|target| target.out.len() as u64).sum());
    try_in_order(targets.into_par_iter(), |previous: &mut Option<Box<dyn Decoder>>, target| {
        // The previous decoder lives until this one is open, so that a file is opened once.
        let wanted = arrays[target.index];
        let decoder = previous.insert(wanted.array.open(wanted.access).map_err(|error| wanted.failed(error))?);
        decode(wanted, &**decoder, target, progress)
    })?;

    let mut filled = vec![None; arrays.len()];
    for (((segment, packed), slots), reservation) in segments.into_iter().zip(&layout).zip(tables).zip(reservations) {
        let segment = Arc::new(Segment {
            id: SegmentId(NEXT_SEGMENT.fetch_add(1, Relaxed)),
            memory: Arc::new(segment.seal()?),
            slots,
            _reservation: Some(reservation.sealed()),
        });
        for (slot, &(index, _)) in (0..).zip(&packed.arrays) {
            filled[index] = Some(Array { segment: segment.clone(), slot });
        }
    }
    Ok(filled.into_iter().map(|array| array.expect("the layout has every array")).collect())
}

/// The parts are summed in their order, so the result is the same on any number of threads.
fn decode(
    wanted: &Wanted<'_>,
    decoder: &dyn Decoder,
    target: Target<'_>,
    progress: &Progress,
) -> Result<(), LoadError> {
    let Target { pager, slot, mut out, .. } = target;
    let Slot { offset, shape, .. } = *slot;
    let (width, mut first) = (shape.number_type.bytes(), 0);
    let cut = |numbers: usize| {
        first += numbers;
        (first - numbers, out.split_off_mut(..numbers * width).expect("the parts fit the array"))
    };
    let parts: Vec<_> = decoder.parts().into_iter().map(cut).collect();
    assert!(out.is_empty(), "the parts fill the array");

    let decode_part = |(part, (first, out)): (usize, (usize, &mut [u8]))| {
        if progress.is_cancelled() {
            return Err(LoadError::Cancelled);
        }
        let start = offset + first * width;
        pager.prepare(start..start + out.len());
        decoder.decode(part, out).map_err(|error| wanted.failed(error))?;
        progress.advance(out.len() as u64);
        Ok(Summary::of_part(shape.number_type, shape.components, first, out))
    };
    let summaries = try_in_order(parts.into_par_iter().enumerate(), |(): &mut (), part| decode_part(part))?;
    summaries.iter().for_each(|part| slot.summary.merge(part));
    slot.warning = decoder.warning();
    Ok(())
}
