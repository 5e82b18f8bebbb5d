//! Contours and slices: where a scalar has a level.
//!
//! Each chunk of each block is cut on its own into a [`Piece`], whose points lie on the mesh's
//! edges. The pieces are then welded, and the arrays are written straight from the blocks' values.

mod cases;
mod grid;
mod listed;
mod surface;
mod weld;

use std::ops::Range;

use blockyard_mesh::{ArrayView, Summary};
use glam::DVec3;
use rayon::prelude::*;

pub(crate) use self::cases::Cases;
pub use self::surface::Cut;
use crate::Part;
use crate::numbers::Numbers;

/// A scalar on the points of one part.
#[derive(Clone, Copy)]
pub struct Scalar<'a> {
    source: Source<'a>,
    range: blockyard_mesh::Range,
    /// Whether it may have NaN or infinite numbers, whose cells are not cut.
    has_gaps: bool,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Values(Numbers<'a>),
    Height { origin: DVec3, normal: DVec3 },
}

impl<'a> Scalar<'a> {
    /// An array of one component.
    pub fn values(array: ArrayView<'a>, summary: &Summary) -> Self {
        let (range, has_nan) = (summary.range(0), summary.components().iter().any(|component| component.nan_count > 0));
        Self { source: Source::Values(array.into()), range, has_gaps: has_nan || !(range.max - range.min).is_finite() }
    }

    /// The height above a plane.
    pub fn height(part: &Part<'_>, origin: [f64; 3], normal: [f64; 3]) -> Self {
        let (origin, normal, mut range) = (DVec3::from(origin), DVec3::from(normal), blockyard_mesh::Range::EMPTY);
        for corner in 0..part.bounds.non_empty().map_or(0, |_| 8) {
            let end =
                |axis: usize| if corner >> axis & 1 == 0 { part.bounds.0[axis].min } else { part.bounds.0[axis].max };
            range.include((DVec3::from([0, 1, 2].map(end)) - origin).dot(normal));
        }
        Self { source: Source::Height { origin, normal }, range, has_gaps: true }
    }
}

/// One level of one part's scalar.
#[derive(Clone, Copy)]
struct Knife<'a> {
    part: &'a Part<'a>,
    scalar: Scalar<'a>,
    level: f64,
    /// Points from here up count as above.
    threshold: f64,
}

impl Knife<'_> {
    #[inline(always)]
    fn value(&self, point: u32) -> f64 {
        match self.scalar.source {
            Source::Values(numbers) => numbers.get(point as usize),
            Source::Height { origin, normal } => (self.part.point(point) - origin).dot(normal),
        }
    }

    #[inline(always)]
    fn has_gap(&self, points: &[u32]) -> bool {
        self.scalar.has_gaps && !points.iter().all(|&point| self.value(point).is_finite())
    }

    #[inline(always)]
    fn crossing(&self, below: u32, above: u32) -> Crossing {
        let (low, high) = (self.value(below), self.value(above));
        let share = (high - self.level) / (high - low);
        // One that misses a point only by rounding is put on it, and so merges with its like.
        Crossing { below, above, share: if (share - 0.5).abs() < 0.5 - 1e-12 { share } else { share.round() } }
    }
}

/// Sets `out` to 1 for each of `points` that is above, and otherwise to 0.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn classify(knife: &Knife<'_>, points: Range<usize>, out: &mut [u8]) {
    let threshold = knife.threshold;
    match knife.scalar.source {
        Source::Values(numbers) => numbers.zip(points, out, |out, value| *out = u8::from(value >= threshold)),
        Source::Height { origin, normal } => {
            let mut places = [[0.0; 3]; 256];
            for (first, out) in points.step_by(places.len()).zip(out.chunks_mut(places.len())) {
                knife.part.read_points(first..first + out.len(), places.as_flattened_mut());
                for (out, &place) in out.iter_mut().zip(&places) {
                    *out = u8::from((DVec3::from(place) - origin).dot(normal) >= threshold);
                }
            }
        }
    }
}

/// A point on an edge of the mesh. It is worked out from the end above, so both cells and both
/// blocks that have the edge agree on it.
#[derive(Clone, Copy)]
struct Crossing {
    below: u32,
    above: u32,
    /// How far it is towards `below`.
    share: f64,
}

/// What one chunk of one part gives: triangles from a volume, and lines from a surface.
#[derive(Default)]
struct Piece {
    crossings: Vec<Crossing>,
    /// Three crossings for each triangle, or two for each line.
    corners: Vec<u32>,
    /// The cell that each of those is in.
    cells: Vec<u32>,
}

impl<'a> Cut<'a> {
    /// Cuts each part that has a scalar at each level. A triangle's normal points to higher values.
    pub fn new(parts: &'a [Part<'a>], scalars: &[Option<Scalar<'a>>], levels: &[f64]) -> Self {
        let least = scalars.iter().flatten().map(|scalar| scalar.range.min).fold(f64::INFINITY, f64::min);
        let mut knives = Vec::new();
        for (class, &level) in (0..).zip(levels) {
            // A level at the very bottom, such as a plane on a wall, has nothing below it but itself.
            let threshold = if level == least { level.next_up() } else { level };
            let is_cut = |scalar: &Scalar<'_>| scalar.range.min < threshold && threshold <= scalar.range.max;
            for (place, part) in parts.iter().enumerate().filter(|(_, part)| part.dimension > 1) {
                knives.extend(
                    scalars[place]
                        .filter(is_cut)
                        .map(|scalar| (place, class, Knife { part, scalar, level, threshold })),
                );
            }
        }
        // Lines come before triangles among the cells of the result.
        knives.sort_by_key(|(_, _, knife)| knife.part.dimension);
        let cut = |&(place, class, knife): &(usize, u32, Knife<'_>)| {
            let finish =
                |piece: Piece| (!piece.cells.is_empty()).then(|| weld::Loose::new(piece, knife.part, place, class));
            match knife.part.volume_grid() {
                Some(grid) => grid::cut(&knife, grid, finish),
                None => listed::cut(&knife, finish),
            }
        };
        let pieces: Vec<Vec<_>> = knives.par_iter().with_max_len(1).map(cut).collect();
        Self { parts, pieces: weld::weld(pieces.into_iter().flatten().collect(), parts) }
    }
}
