//! Cuts any cells, one by one.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::cases::{Edge, segments, triangles};
use super::{Knife, Piece, classify};
use crate::cells::{Linear, Topology, corners};
use crate::coincide::scatter;
use crate::numbers::{chunks, with_indices};

const CHUNK: usize = 1 << 16;

pub fn cut<T: Send>(knife: &Knife<'_>, finish: impl Fn(Piece) -> Option<T> + Sync) -> Vec<T> {
    let mut above = vec![0; knife.part.point_count];
    let fill = |(number, out): (usize, &mut [u8])| classify(knife, number * CHUNK..number * CHUNK + out.len(), out);
    above.par_chunks_mut(CHUNK).enumerate().for_each(fill);
    let cut = |cells| finish(cut_cells(knife, &above, straddling(&knife.part.topology, &above, cells)));
    chunks(knife.part.cell_count, CHUNK).into_par_iter().with_max_len(1).filter_map(cut).collect()
}

/// At least those of `cells` that have points on both sides.
fn straddling(topology: &Topology<'_>, above: &[u8], cells: Range<usize>) -> Vec<usize> {
    /// Most cells are far from the level, and are ruled out this many at a time.
    const RUN: usize = 8;
    let is_mixed = |count: usize, all: usize| count != 0 && count != all;
    match topology {
        Topology::Unstructured { cells: list, .. } => with_indices!(points = list.connectivity => {
            let straddles = |cells: Range<usize>| {
                let points = &points[list.entries(cells)];
                is_mixed(points.iter().map(|&point| usize::from(above[point as usize])).sum(), points.len())
            };
            let runs = cells.clone().step_by(RUN).map(|first| first..cells.end.min(first + RUN));
            runs.filter(|run| straddles(run.clone())).flatten().filter(|&cell| straddles(cell..cell + 1)).collect()
        }),
        Topology::Grid(grid) => {
            let count = |first: u32| grid.steps.iter().map(|step| usize::from(above[(first + step) as usize])).sum();
            cells.filter(|&cell| is_mixed(count(grid.first_point(cell as u32)), grid.steps.len())).collect()
        }
        Topology::Poly(_) => cells.collect(),
    }
}

fn cut_cells(knife: &Knife<'_>, above: &[u8], cells: Vec<usize>) -> Piece {
    let mut piece = Piece::default();
    let mut known: HashMap<u64, u32> = HashMap::with_capacity_and_hasher(cells.len() * 3 / 2, Default::default());
    let mut crossing = |piece: &mut Piece, [below, above]: Edge| {
        *known.entry(u64::from(below) << 32 | u64::from(above)).or_insert_with(|| {
            piece.crossings.push(knife.crossing(below, above));
            piece.crossings.len() as u32 - 1
        })
    };
    let is_above = |point: u32| above[point as usize] == 1;
    knife.part.visit(cells, |cell, linear| match linear {
        _ if knife.has_gap(linear.points()) => {}
        Linear::Line(_) => {}
        Linear::Polygon(ring) => segments(ring, is_above, |from, to| {
            // The higher values go on the right: in the x-y plane as seen from above, however the cell is wound.
            let twice_area = || {
                corners(ring)
                    .map(|[_, a, b]| knife.part.point(a).cross(knife.part.point(b) - knife.part.point(a)).z)
                    .sum::<f64>()
            };
            let is_clockwise = knife.part.bounds.0[2].min == knife.part.bounds.0[2].max && twice_area() < 0.0;
            let ends = if is_clockwise { [from, to] } else { [to, from] }.map(|edge| crossing(&mut piece, edge));
            piece.corners.extend(ends);
            piece.cells.push(cell as u32);
        }),
        Linear::Solid(solid, points) => {
            let is_inside_out = solid.is_inside_out(|place| knife.part.point(points[place]));
            let mut crossing =
                |piece: &mut Piece, edge: Edge| crossing(piece, edge.map(|place| points[place as usize]));
            let Some(cases) = &solid.cases else {
                return triangles(
                    solid,
                    |place| is_above(points[place as usize]),
                    |edges| {
                        let corners = edges.map(|edge| crossing(&mut piece, edge));
                        piece.add_triangle(corners, is_inside_out, cell);
                    },
                );
            };
            let case = cases.get(points.iter().rfold(0, |pattern, &point| pattern << 1 | usize::from(is_above(point))));
            let mut crossings = [0; 16];
            crossings.iter_mut().zip(&case.edges).for_each(|(found, &edge)| *found = crossing(&mut piece, edge));
            for triangle in &case.triangles {
                piece.add_triangle(triangle.map(|edge| crossings[usize::from(edge)]), is_inside_out, cell);
            }
        }
    });
    piece.find_border(knife.part.dimension);
    piece.cells.truncate(if knife.notes_cells { usize::MAX } else { 0 });
    piece
}

impl Piece {
    fn add_triangle(&mut self, [a, b, c]: [u32; 3], is_inside_out: bool, cell: usize) {
        self.corners.extend(if is_inside_out { [a, c, b] } else { [a, b, c] });
        self.cells.push(cell as u32);
    }

    /// An inner point has each of its neighbours in two triangles, or is in two lines.
    fn find_border(&mut self, dimension: usize) {
        let mut unpaired = vec![0u32; self.crossings.len()];
        if dimension == 3 {
            for triangle in self.corners.as_chunks::<3>().0 {
                let marks = triangle.map(|corner| (scatter(corner.into()) >> 32) as u32);
                let all = marks[0] ^ marks[1] ^ marks[2];
                triangle.iter().zip(marks).for_each(|(&corner, own)| unpaired[corner as usize] ^= all ^ own);
            }
        } else {
            self.corners.iter().for_each(|&end| unpaired[end as usize] ^= 1);
        }
        self.is_open = unpaired.into_iter().map(|unpaired| unpaired != 0).collect();
    }
}
