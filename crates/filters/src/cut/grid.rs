//! Cuts a structured volume, a layer of cells at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::{Knife, Piece, classify};
use crate::cells::{HEXAHEDRON, Topology};
use crate::numbers::chunks;

const CHUNK_POINTS: usize = 1 << 17;
/// Thinner chunks would leave too many points to weld.
const LEAST_LAYERS: usize = 16;

pub fn cut<T: Send>(knife: &Knife<'_>, [nx, ny, nz]: [usize; 3], finish: impl Fn(Piece) -> Option<T> + Sync) -> Vec<T> {
    let Topology::Grid(grid) = &knife.part.topology else { unreachable!("the part is a grid") };
    let steps: [u32; 8] = grid.steps[..].try_into().expect("the part is a volume");
    // A grid turns one way throughout, though some of its cells may be flat.
    let samples = (0..16).map(|sample| grid.first_point(((2 * sample + 1) * knife.part.cell_count / 32) as u32));
    let votes = samples.filter(|first| HEXAHEDRON.is_inside_out(|corner| knife.part.point(first + steps[corner])));
    let is_inside_out = votes.count() > 4;
    let layers = chunks(nz - 1, (CHUNK_POINTS / (nx * ny)).max(LEAST_LAYERS));
    let cut = |layers| finish(cut_layers(knife, [nx, ny], steps, is_inside_out, layers));
    layers.into_par_iter().with_max_len(1).filter_map(cut).collect()
}

/// Gives each cell's pattern at the place of its first point. The last of each row is no cell.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn patterns(lower: &[u8], upper: &[u8], nx: usize, out: &mut [u8]) {
    let count = out.len();
    let [[a, b, c, d], [e, f, g, h]] =
        [lower, upper].map(|plane| [0, 1, nx + 1, nx].map(|step| &plane[step..][..count]));
    for at in 0..count {
        let pattern = a[at] | b[at] << 1 | c[at] << 2 | d[at] << 3 | e[at] << 4 | f[at] << 5 | g[at] << 6 | h[at] << 7;
        out[at] = if pattern == u8::MAX { 0 } else { pattern };
    }
}

fn cut_layers(
    knife: &Knife<'_>,
    [nx, ny]: [usize; 2],
    steps: [u32; 8],
    is_inside_out: bool,
    layers: Range<usize>,
) -> Piece {
    let (plane, cases) = (nx * ny, HEXAHEDRON.cases.as_ref().expect("it is a common form"));
    let (mut lower, mut upper, cells) = (vec![0; plane], vec![0; plane], plane - nx - 1);
    let mut cut = vec![0; cells.next_multiple_of(8)];
    // For each point of a plane, one more than the crossing on its edges along i and j in the even
    // and the odd planes, and along k. A number from before an edge's first layer is out of date.
    let mut known: Vec<u32> = Vec::new();
    let (mut piece, mut earlier_start) = (Piece::default(), 0);
    let is_plain = !knife.scalar.has_gaps && !knife.part.has_flags();
    classify(knife, layers.start * plane..(layers.start + 1) * plane, &mut upper);
    for k in layers {
        std::mem::swap(&mut lower, &mut upper);
        classify(knife, (k + 1) * plane..(k + 2) * plane, &mut upper);
        patterns(&lower, &upper, nx, &mut cut[..cells]);
        let start = piece.crossings.len() as u32;
        // By the two corners of an edge: where it is known, and what must be exceeded there.
        let slots: [[(usize, u32); 8]; 8] = std::array::from_fn(|a| {
            std::array::from_fn(|b| {
                let (first, length) = (steps[a].min(steps[b]) as usize, steps[a].abs_diff(steps[b]) as usize);
                let (at, is_upper) = (5 * (first % plane), first >= plane);
                let in_plane = at + 2 * ((k + usize::from(is_upper)) % 2) + usize::from(length > 1);
                if length == plane { (at + 4, start) } else { (in_plane, if is_upper { start } else { earlier_start }) }
            })
        });
        for (word, &bytes) in cut.as_chunks::<8>().0.iter().enumerate() {
            let mut bytes = u64::from_le_bytes(bytes);
            while bytes != 0 {
                let byte = bytes.trailing_zeros() / 8;
                let (at, pattern) = (8 * word + byte as usize, (bytes >> (8 * byte)) as u8);
                bytes &= !(0xff << (8 * byte));
                let (row, first) = ((at as u32 / nx as u32) as usize, (k * plane + at) as u32);
                let cell = at - row + k * (nx - 1) * (ny - 1);
                let is_left_out = || {
                    let points = steps.map(|step| first + step);
                    !knife.part.is_shown(cell, &points) || knife.has_gap(&points)
                };
                if at + 1 == (row + 1) * nx || !is_plain && is_left_out() {
                    continue;
                }
                known.resize(5 * plane, 0);
                let (case, mut crossings) = (cases.get(pattern.into()), [0; 16]);
                for (crossing, &[below, above]) in crossings.iter_mut().zip(&case.edges) {
                    let (below, above) = (below as usize % 8, above as usize % 8);
                    let (slot, outdated) = slots[below][above];
                    let slot = &mut known[5 * at + slot];
                    if *slot <= outdated {
                        piece.crossings.push(knife.crossing(first + steps[below], first + steps[above]));
                        *slot = piece.crossings.len() as u32;
                    }
                    *crossing = *slot - 1;
                }
                for triangle in &case.triangles {
                    piece.add_triangle(triangle.map(|edge| crossings[usize::from(edge) % 16]), is_inside_out, cell);
                }
            }
        }
        earlier_start = start;
    }
    piece
}

impl Piece {
    #[inline(always)]
    pub fn add_triangle(&mut self, [a, b, c]: [u32; 3], is_inside_out: bool, cell: usize) {
        self.corners.extend(if is_inside_out { [a, c, b] } else { [a, b, c] });
        self.cells.push(cell as u32);
    }
}
