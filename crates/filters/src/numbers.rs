//! Arrays of any type, read as `f64`.

use std::ops::Range;

use blockyard_mesh::{ArrayView, Number, Shaped, with_number};
use glam::DVec3;

#[derive(Clone, Copy)]
pub enum Numbers<'a> {
    F32(&'a [f32]),
    F64(&'a [f64]),
    Other(ArrayView<'a>),
}

impl<'a> From<ArrayView<'a>> for Numbers<'a> {
    fn from(view: ArrayView<'a>) -> Self {
        view.as_slice().map(Self::F32).or(view.as_slice().map(Self::F64)).unwrap_or(Self::Other(view))
    }
}

impl Numbers<'_> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> f64 {
        match self {
            Self::F32(numbers) => numbers[index].into(),
            Self::F64(numbers) => numbers[index],
            Self::Other(view) => view.get(index),
        }
    }

    /// A tuple of an array that has three components.
    #[inline(always)]
    pub fn triple(&self, tuple: usize) -> DVec3 {
        match self {
            Self::F32(numbers) => numbers.as_chunks::<3>().0[tuple].map(f64::from).into(),
            Self::F64(numbers) => numbers.as_chunks::<3>().0[tuple].into(),
            Self::Other(view) => [0, 1, 2].map(|axis| view.get(3 * tuple + axis)).into(),
        }
    }

    /// Starts to fetch the numbers in `range` into the cache, as far as there are any.
    #[inline(always)]
    pub fn prefetch(&self, range: Range<usize>) {
        let bytes: &[u8] = match self {
            Self::F32(numbers) => bytemuck::cast_slice(numbers.get(range).unwrap_or_default()),
            Self::F64(numbers) => bytemuck::cast_slice(numbers.get(range).unwrap_or_default()),
            Self::Other(_) => &[],
        };
        for _line in bytes.chunks(64) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 has SSE, and a prefetch changes nothing.
            unsafe {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line.as_ptr().cast())
            };
        }
    }

    /// Pairs the numbers in `range` with `out`, in a loop that can be vectorised.
    #[inline(always)]
    pub fn zip<T>(&self, range: Range<usize>, out: &mut [T], apply: impl Fn(&mut T, f64)) {
        match self {
            Self::F32(numbers) => out.iter_mut().zip(&numbers[range]).for_each(|(out, &x)| apply(out, x.into())),
            Self::F64(numbers) => out.iter_mut().zip(&numbers[range]).for_each(|(out, &x)| apply(out, x)),
            Self::Other(view) => with_number!(view.shape().number_type, N => {
                let numbers = &view.as_slice::<N>().expect("this is its type")[range];
                out.iter_mut().zip(numbers).for_each(|(out, &x)| apply(out, x.to_f64()));
            }),
        }
    }
}

/// An array of a [`CellList`](blockyard_mesh::CellList).
#[derive(Clone, Copy)]
pub enum Indices<'a> {
    I32(&'a [i32]),
    I64(&'a [i64]),
}

impl<'a> From<ArrayView<'a>> for Indices<'a> {
    fn from(view: ArrayView<'a>) -> Self {
        view.as_slice().map(Self::I32).or(view.as_slice().map(Self::I64)).expect("indices are i32 or i64")
    }
}

/// Evaluates an expression with the slice of some [`Indices`], whichever type it has.
macro_rules! with_indices {
    ($slice:ident = $indices:expr => $body:expr) => {
        match $indices {
            $crate::numbers::Indices::I32($slice) => $body,
            $crate::numbers::Indices::I64($slice) => $body,
        }
    };
}
pub(crate) use with_indices;

impl Indices<'_> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> usize {
        with_indices!(indices = self => indices[index] as usize)
    }

    #[inline(always)]
    pub fn copy(&self, range: Range<usize>, out: &mut Vec<u32>) {
        with_indices!(indices = self => out.extend(indices[range].iter().map(|&index| index as u32)))
    }
}

/// The lengths of the [`chunks`].
pub fn chunk_lengths(count: usize, size: usize) -> Vec<usize> {
    chunks(count, size).iter().map(Range::len).collect()
}

/// `0..count` in ranges of `size`.
pub fn chunks(count: usize, size: usize) -> Vec<Range<usize>> {
    (0..count).step_by(size).map(|start| start..count.min(start + size)).collect()
}
