//! The gradient on a structured volume, a row at a time.
//!
//! A volume is linear in each edge, so the sum over a point's eight corners is one corner whose
//! edges run from the neighbour before to the one after.

use std::ops::Range;

use glam::DVec3;

use super::Derivation;
use super::gradient::{Corners, add_corner, weigh};
use super::sums::{Block, Finish, Terms};
use crate::numbers::chunks;
use crate::part::{Points, split_index};
use crate::recipe::{Floats, Recipe};
use crate::seams::{SPAN, Side};
use crate::{Field, Part};

/// The points along each axis, if this way suits.
pub fn dimensions(part: &Part<'_>, field: Field<'_>) -> Option<[usize; 3]> {
    part.volume_grid().filter(|_| !part.has_flags() && matches!(field.width(), 1 | 3))
}

/// `None` where an edge may have collapsed. Its ends then coincide, so they are among the seam points.
pub fn at_seams(part: &Part<'_>, field: Field<'_>, dimensions: [usize; 3], side: &Side) -> Option<Vec<f64>> {
    let (numbers, width, counts) = (field.numbers(), field.width(), dimensions.map(|count| count as u32));
    let mut all = vec![0.0; Corners::width(width) * side.links.len()];
    for (&(point, _), sums) in side.links.iter().zip(all.chunks_mut(Corners::width(width))) {
        let (index, strides) = (split_index(point, counts), [1, counts[0], counts[0] * counts[1]]);
        let ends = [0, 1, 2].map(|axis| {
            let [has_before, has_after] = [index[axis] > 0, index[axis] + 1 < counts[axis]].map(u32::from);
            [point - has_before * strides[axis], point + has_after * strides[axis]]
        });
        let value = |point: u32, component: usize| numbers.get(point as usize * width + component);
        let rises = |component| ends.map(|[before, after]| value(after, component) - value(before, component));
        let edges = ends.map(|[before, after]| part.point(after) - part.point(before));
        let tolerance = part.tolerance(part.point(point)).powi(2);
        if edges.iter().any(|edge| edge.length_squared() <= tolerance) {
            return None;
        }
        add_corner(sums, edges, rises);
    }
    Some(all)
}

pub fn recipe(block: Block<'_, Corners>, dimensions: [usize; 3], derivation: Derivation) -> Recipe<'_> {
    let [nx, ny, nz] = dimensions;
    let rows = std::sync::Arc::new(chunks(ny * nz, SPAN.div_ceil(nx)));
    let parts = rows.iter().map(|rows| rows.len() * nx).collect();
    Recipe::new(block.result_type(), derivation.components(block.field.width()), parts, move |number, bytes| {
        let (rows, out) = (rows[number].clone(), &mut Floats::new(block.result_type(), bytes));
        // Each arm has constants, so that its loop is vectorised.
        match (block.field.width(), derivation) {
            (1, _) => fill::<1, 3>(&block, dimensions, rows, out, || Derivation::Gradient),
            (_, Derivation::Vorticity) => fill::<3, 3>(&block, dimensions, rows, out, || Derivation::Vorticity),
            (_, Derivation::Divergence) => fill::<3, 1>(&block, dimensions, rows, out, || Derivation::Divergence),
            (_, Derivation::QCriterion) => fill::<3, 1>(&block, dimensions, rows, out, || Derivation::QCriterion),
            _ => fill::<3, 9>(&block, dimensions, rows, out, || Derivation::Gradient),
        }
    })
}

/// The points that are worked on together.
const LANES: usize = 8;
type Lanes = [f64; LANES];

/// The differences along i, j and k at each point of a row, as they lie in the array.
struct Differences<const WIDTH: usize> {
    count: usize,
    along: [Vec<[[f64; WIDTH]; LANES]>; 3],
    scratch: Vec<[f64; WIDTH]>,
}

impl<const WIDTH: usize> Differences<WIDTH> {
    fn new(count: usize) -> Self {
        let along = [(); 3].map(|()| vec![[[0.0; WIDTH]; LANES]; count.div_ceil(LANES)]);
        Self { count, along, scratch: vec![[0.0; WIDTH]; count + 2] }
    }

    #[inline(always)]
    fn take(&mut self, row: usize, others: [[usize; 2]; 2], read: impl Fn(usize, &mut [f64])) {
        let Self { count, along: [along_i, along_others @ ..], scratch } = self;
        read(row, scratch[1..=*count].as_flattened_mut());
        (scratch[0], scratch[*count + 1]) = (scratch[1], scratch[*count]);
        let pairs = scratch[2..].as_flattened().iter().zip(scratch.as_flattened());
        along_i
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .zip(pairs)
            .for_each(|(out, (after, before))| *out = after - before);
        for (along, [before, after]) in along_others.iter_mut().zip(others) {
            let along = along.as_flattened_mut()[..*count].as_flattened_mut();
            read(after, along);
            read(before, scratch[..*count].as_flattened_mut());
            along.iter_mut().zip(scratch.as_flattened()).for_each(|(after, before)| *after -= before);
        }
    }

    /// One group of points, by axis and component.
    #[inline(always)]
    fn lanes(&self, group: usize) -> [[Lanes; WIDTH]; 3] {
        let mut lanes = [[[0.0; LANES]; WIDTH]; 3];
        for (lanes, along) in lanes.iter_mut().zip(&self.along) {
            for (component, lanes) in lanes.iter_mut().enumerate() {
                lanes.iter_mut().zip(&along[group]).for_each(|(lane, tuple)| *lane = tuple[component]);
            }
        }
        lanes
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn fill<const WIDTH: usize, const OUT: usize>(
    block: &Block<'_, Corners>,
    [nx, ny, nz]: [usize; 3],
    rows: Range<usize>,
    out: &mut Floats<'_>,
    derivation: impl Fn() -> Derivation,
) {
    let (mut edges, mut rises, numbers) =
        (Differences::<3>::new(nx), Differences::<WIDTH>::new(nx), block.field.numbers());
    let mut results = vec![[[0.0; OUT]; LANES]; nx.div_ceil(LANES)];
    let mut seam_totals = block.seam_totals(rows.start * nx, rows.end * nx).peekable();
    for (number, row) in rows.enumerate() {
        let (j, k) = (row % ny, row / ny);
        let others = [(j, ny, 1), (k, nz, ny)].map(|(index, count, stride)| {
            [row - stride * usize::from(index > 0), row + stride * usize::from(index + 1 < count)]
        });
        edges.take(
            row,
            others,
            #[inline(always)]
            |row, out| block.part.read_points(row * nx..(row + 1) * nx, out),
        );
        rises.take(
            row,
            others,
            #[inline(always)]
            |row, out| numbers.zip(row * nx * WIDTH..(row + 1) * nx * WIDTH, out, |out, x| *out = x),
        );
        // The processor's own prefetching stops while the arithmetic runs.
        for ahead in [row + ny + 2]
            .into_iter()
            .chain((number < ny).then(|| [row + 3, (row + 2).saturating_sub(ny)]).into_iter().flatten())
        {
            numbers.prefetch(ahead * nx * WIDTH..(ahead + 1) * nx * WIDTH);
            if let Points::Listed(points) = &block.part.points {
                points.prefetch(ahead * nx * 3..(ahead + 1) * nx * 3);
            }
        }
        for (group, results) in results.iter_mut().enumerate() {
            let ([a, b, c], [da, db, dc]) = (edges.lanes(group), rises.lanes(group));
            for (i, result) in results.iter_mut().enumerate() {
                let edge = |edge: &[Lanes; 3]| DVec3::new(edge[0][i], edge[1][i], edge[2][i]);
                let (volume, normals) = weigh([edge(&a), edge(&b), edge(&c)]);
                let (mut gradient, scale) = ([DVec3::ZERO; WIDTH], 1.0 / volume);
                for (at, row) in gradient.iter_mut().enumerate() {
                    *row = (da[at][i] * normals[0] + db[at][i] * normals[1] + dc[at][i] * normals[2]) * scale;
                }
                derivation().finish(&gradient, result);
            }
        }
        let results = &mut results.as_flattened_mut()[..nx];
        while let Some((place, totals)) = seam_totals.next_if(|(place, _)| *place < (number + 1) * nx) {
            Corners::finish(derivation(), totals, &mut results[place - number * nx]);
        }
        out.write(results.as_flattened());
    }
}
