//! Min, max, sum and NaN count of each component, in one pass at the cache's speed.

use serde::{Deserialize, Serialize};

use crate::{ArrayView, Number, NumberType, Range, Shaped, with_number};

/// What one component of an array holds. NaN is counted, and left out of the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ComponentSummary {
    /// The least and greatest number.
    pub range: Range,
    /// The sum, taken in `f64`.
    pub sum: f64,
    /// How many entries are NaN.
    pub nan_count: u64,
}

impl ComponentSummary {
    fn merge(&mut self, other: &Self) {
        self.range = self.range.union(other.range);
        self.sum += other.sum;
        self.nan_count += other.nan_count;
    }
}

/// A [`ComponentSummary`] for each component. That of no numbers at all has no components.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary(Box<[ComponentSummary]>);

impl Summary {
    /// Summarises a whole array.
    pub fn of(array: ArrayView<'_>) -> Self {
        let shape = array.shape();
        Self::of_part(shape.number_type, shape.components, 0, array.bytes())
    }

    /// Summarises the part of an array that starts at its number `first`, which may be in the
    /// middle of a tuple.
    ///
    /// # Panics
    /// If `bytes` are not whole, aligned numbers.
    pub fn of_part(number_type: NumberType, components: u16, first: usize, bytes: &[u8]) -> Self {
        if bytes.is_empty() {
            return Self::default();
        }
        let mut columns = vec![ComponentSummary::default(); components.into()];
        with_number!(number_type, T => summarize::<T>(bytemuck::cast_slice(bytes), &mut columns));
        columns.rotate_right(first % usize::from(components));
        Self(columns.into())
    }

    /// Adds the numbers that `other` summarises. Both have the same components, or one has none.
    pub fn merge(&mut self, other: &Self) {
        if self.0.is_empty() {
            return self.clone_from(other);
        }
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    /// The components in order.
    pub fn components(&self) -> &[ComponentSummary] {
        &self.0
    }

    /// The range of one component; empty if there is no such component.
    pub fn range(&self, component: usize) -> Range {
        self.0.get(component).map_or(Range::EMPTY, |summary| summary.range)
    }
}

const LANES: usize = 16;
/// The size of the tiles that stay in the cache while each of their columns is walked.
const TILE_BYTES: usize = 256 << 10;

/// With `c` components, a row of `c` vectors of [`LANES`] numbers holds whole tuples, so each lane
/// of each column of vectors sees one component only. One column at a time, the running figures
/// stay in registers, whatever `c` is.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn summarize<T: Number>(numbers: &[T], components: &mut [ComponentSummary]) {
    let width = components.len();
    let (body, tail) = numbers.split_at(numbers.len() - numbers.len() % (width * LANES));
    let (vectors, _) = body.as_chunks::<LANES>();
    let tile_rows = (TILE_BYTES / (width * LANES * size_of::<T>())).max(64);
    for tile in vectors.chunks(tile_rows * width) {
        for column in 0..width {
            let mut lanes = Lanes::new();
            for row in tile.chunks_exact(width) {
                lanes.add(&row[column]);
            }
            for lane in 0..LANES {
                let range = Range { min: lanes.min[lane].to_f64(), max: lanes.max[lane].to_f64() };
                let found = ComponentSummary { range, sum: lanes.sum[lane], nan_count: lanes.nan_count[lane].into() };
                components[(column * LANES + lane) % width].merge(&found);
            }
        }
    }
    for (&number, component) in tail.iter().zip((0..width).cycle()) {
        add_one(&mut components[component], number);
    }
}

#[inline(always)]
fn add_one<T: Number>(component: &mut ComponentSummary, number: T) {
    let number = number.to_f64();
    component.range.include(number);
    component.sum += if number.is_nan() { 0.0 } else { number };
    component.nan_count += u64::from(number.is_nan());
}

struct Lanes<T> {
    min: [T; LANES],
    max: [T; LANES],
    sum: [f64; LANES],
    nan_count: [u32; LANES],
}

impl<T: Number> Lanes<T> {
    #[inline(always)]
    fn new() -> Self {
        Self { min: [T::HIGHEST; LANES], max: [T::LOWEST; LANES], sum: [0.0; LANES], nan_count: [0; LANES] }
    }

    #[inline(always)]
    fn add(&mut self, vector: &[T; LANES]) {
        for (lane, &number) in vector.iter().enumerate() {
            let is_nan = number.partial_cmp(&number).is_none();
            self.min[lane] = if number < self.min[lane] { number } else { self.min[lane] };
            self.max[lane] = if number > self.max[lane] { number } else { self.max[lane] };
            self.sum[lane] += (if is_nan { T::zeroed() } else { number }).to_f64();
            self.nan_count[lane] += u32::from(is_nan);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn plainly(numbers: &[f32], width: usize, component: usize) -> ComponentSummary {
        let column = || numbers.iter().skip(component).step_by(width).map(|&x| f64::from(x));
        ComponentSummary {
            range: Range {
                min: column().fold(f64::INFINITY, f64::min),
                max: column().fold(f64::NEG_INFINITY, f64::max),
            },
            sum: column().filter(|x| !x.is_nan()).sum(),
            nan_count: column().filter(|x| x.is_nan()).count() as u64,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        // Small whole numbers add up exactly in any order.
        #[test]
        fn parts_cut_anywhere_agree_with_a_plain_loop(
            numbers in prop::collection::vec(
                prop_oneof![200 => (-999..999).prop_map(|n| n as f32), 1 => Just(f32::NAN), 1 => Just(f32::INFINITY)],
                1..12_000,
            ),
            width in 1u16..11,
            cut in any::<prop::sample::Index>(),
        ) {
            let cut = cut.index(numbers.len());
            let part = |first, numbers| Summary::of_part(NumberType::F32, width, first, bytemuck::cast_slice(numbers));
            let mut summary = part(0, &numbers[..cut]);
            summary.merge(&part(cut, &numbers[cut..]));
            let expected: Vec<_> = (0..width.into()).map(|c| plainly(&numbers, width.into(), c)).collect();
            prop_assert_eq!(summary.components(), expected);
        }
    }

    #[test]
    fn integers_keep_their_extremes() {
        let mut numbers = [0i8; 100];
        (numbers[3], numbers[99]) = (i8::MIN, i8::MAX);
        let summary = Summary::of(ArrayView::new(&numbers, 1));
        assert_eq!(summary.range(0), Range { min: -128.0, max: 127.0 });
        assert_eq!(summary.components()[0].sum, -1.0);
    }
}
