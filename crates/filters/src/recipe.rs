//! An array that is not worked out until there is memory for it.

use std::marker::PhantomData;
use std::sync::Arc;

use blockyard_mesh::{ArrayView, AsView, NumberType, Shape, Shaped};
use rayon::prelude::*;

/// Writes the part of this number into bytes that are aligned for the array's type.
pub type Fill<'a> = Box<dyn Fn(usize, &mut [u8]) + Send + Sync + 'a>;

/// How to make an array, in parts that threads can write in any order.
#[derive(Clone)]
pub struct Recipe<'a> {
    /// Its type and size.
    pub shape: Shape,
    /// The tuples in each part.
    pub parts: Vec<usize>,
    maker: Arc<dyn Maker + 'a>,
}

trait Maker: Send + Sync {
    fn prepare(&self) -> Fill<'_>;
}

struct Closure<P, F>(P, PhantomData<F>);

impl<P: Fn() -> F + Send + Sync, F: Fn(usize, &mut [u8]) + Send + Sync> Maker for Closure<P, F> {
    fn prepare(&self) -> Fill<'_> {
        Box::new(self.0())
    }
}

/// An array on the heap.
pub struct Cooked {
    shape: Shape,
    words: Vec<u64>,
}

impl Shaped for Cooked {
    fn shape(&self) -> Shape {
        self.shape
    }
}

impl AsView for Cooked {
    fn view(&self) -> ArrayView<'_> {
        ArrayView::from_bytes(self.shape, &bytemuck::cast_slice(&self.words)[..self.shape.bytes()])
    }
}

impl<'a> Recipe<'a> {
    /// Does what all parts need.
    pub fn prepare(&self) -> Fill<'_> {
        self.maker.prepare()
    }

    /// Makes the array on the heap.
    pub fn cook(&self) -> Cooked {
        let (mut words, fill) = (vec![0u64; self.shape.bytes().div_ceil(8)], self.prepare());
        let mut rest = bytemuck::cast_slice_mut(&mut words);
        let part = |&tuples| rest.split_off_mut(..Shape { tuples, ..self.shape }.bytes()).expect("the parts fit");
        let parts: Vec<_> = self.parts.iter().map(part).collect();
        parts.into_par_iter().enumerate().for_each(|(number, out)| fill(number, out));
        Cooked { shape: self.shape, words }
    }

    pub(crate) fn prepared<F: Fn(usize, &mut [u8]) + Send + Sync + 'a>(
        number_type: NumberType,
        components: usize,
        parts: Vec<usize>,
        prepare: impl Fn() -> F + Send + Sync + 'a,
    ) -> Self {
        let shape = Shape { number_type, components: components as u16, tuples: parts.iter().sum() };
        Self { shape, parts, maker: Arc::new(Closure(prepare, PhantomData)) }
    }

    pub(crate) fn new(
        number_type: NumberType,
        components: usize,
        parts: Vec<usize>,
        fill: impl Fn(usize, &mut [u8]) + Clone + Send + Sync + 'a,
    ) -> Self {
        Self::prepared(number_type, components, parts, move || fill.clone())
    }
}

/// Results are `f32` where all that they come from is, and otherwise `f64`.
pub fn float_type(sources: impl IntoIterator<Item = NumberType>) -> NumberType {
    if sources.into_iter().all(|source| source == NumberType::F32) { NumberType::F32 } else { NumberType::F64 }
}

/// Writes numbers one after another, as a [`float_type`].
pub enum Floats<'a> {
    F32(&'a mut [f32]),
    F64(&'a mut [f64]),
}

impl<'a> Floats<'a> {
    pub fn new(number_type: NumberType, bytes: &'a mut [u8]) -> Self {
        match number_type {
            NumberType::F32 => Self::F32(bytemuck::cast_slice_mut(bytes)),
            _ => Self::F64(bytemuck::cast_slice_mut(bytes)),
        }
    }

    /// # Panics
    /// If there is no room.
    #[inline(always)]
    pub fn write(&mut self, numbers: &[f64]) {
        const ROOM: &str = "the part has room";
        match self {
            Self::F32(out) => {
                let out = out.split_off_mut(..numbers.len()).expect(ROOM);
                out.iter_mut().zip(numbers).for_each(|(out, &number)| *out = number as f32);
            }
            Self::F64(out) => out.split_off_mut(..numbers.len()).expect(ROOM).copy_from_slice(numbers),
        }
    }

    /// Fills the rest, as far as `numbers` go.
    #[inline(always)]
    pub fn fill(self, numbers: impl IntoIterator<Item = f64>) {
        match self {
            Self::F32(out) => out.iter_mut().zip(numbers).for_each(|(out, number)| *out = number as f32),
            Self::F64(out) => out.iter_mut().zip(numbers).for_each(|(out, number)| *out = number),
        }
    }
}
