//! Which cells are near which points.

use std::ops::Range;

use glam::DVec3;
use rayon::prelude::*;

use super::weights::SLACK;
use crate::Part;
use crate::cells::Topology;
use crate::numbers::{chunks, with_indices};
use crate::part::Points;

/// The cells along each edge of a group in a grid, and in a group of listed cells.
const TILE: usize = 4;
const RUN: usize = 16;
const GROUPS_IN_TASK: usize = 512;

/// The lowest and the highest corner.
pub type Aabb = [DVec3; 2];

/// The box around some points of a part, with room for what [`weights`](super::weights) lets pass.
#[inline(always)]
pub fn around(part: &Part<'_>, points: impl Iterator<Item = DVec3>) -> Aabb {
    let [low, high] =
        points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| [point.min(low), point.max(high)]);
    let margin = SLACK * (high - low).max_element() + part.tolerance(low.abs().max(high.abs()));
    [low - margin, high + margin]
}

/// A k-d tree: each range has its median in the middle, along the axis noted there.
pub struct Tree(Vec<(DVec3, u32, usize)>);

impl Tree {
    pub fn new(points: &[[f64; 3]]) -> Self {
        fn arrange(nodes: &mut [(DVec3, u32, usize)]) {
            let Some(&(first, ..)) = nodes.first() else { return };
            let [low, high] = nodes.iter().fold([first; 2], |[low, high], node| [low.min(node.0), high.max(node.0)]);
            let axis = (high - low).max_position();
            let (below, median, above) =
                nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            median.2 = axis;
            arrange(below);
            arrange(above);
        }
        let mut nodes: Vec<_> =
            points.iter().zip(0..).map(|(&point, number)| (DVec3::from(point), number, 0)).collect();
        nodes.retain(|node| node.0.is_finite());
        arrange(&mut nodes);
        Self(nodes)
    }

    /// Stops as soon as `is_enough` says so of a point in the box.
    fn search(
        mut nodes: &[(DVec3, u32, usize)],
        [low, high]: &Aabb,
        is_enough: &mut impl FnMut(u32, DVec3) -> bool,
    ) -> bool {
        while let (below, [(point, number, axis), above @ ..]) = nodes.split_at(nodes.len() / 2) {
            nodes = match (low[*axis] <= point[*axis], point[*axis] <= high[*axis]) {
                (true, true) => {
                    let is_inside = point.cmpge(*low).all() && point.cmple(*high).all();
                    if is_inside && is_enough(*number, *point) || Self::search(below, &[*low, *high], is_enough) {
                        return true;
                    }
                    above
                }
                (true, false) => below,
                (false, _) => above,
            };
        }
        false
    }

    pub fn within(&self, bounds: Aabb, visit: &mut impl FnMut(u32, DVec3)) {
        Self::search(&self.0, &bounds, &mut |number, point| {
            visit(number, point);
            false
        });
    }

    fn has_any(&self, bounds: Aabb) -> bool {
        Self::search(&self.0, &bounds, &mut |_, _| true)
    }
}

/// Lists of cells, among which are all that have a point of `tree`.
pub fn groups<'a>(part: &'a Part<'a>, tree: &'a Tree) -> impl ParallelIterator<Item = Vec<usize>> {
    let ends = [part.bounds.0.map(|range| range.min), part.bounds.0.map(|range| range.max)];
    let bounds = around(part, ends.into_iter().map(DVec3::from));
    let (count, direct) = match (&part.topology, &part.points) {
        (Topology::Grid(grid), Points::Image { place, .. }) if place.inverse().is_finite() => {
            let (inverse, [cx, cy, _], mut cells) =
                (place.inverse(), grid.cells.map(|count| count as usize), Vec::new());
            tree.within(bounds, &mut |_, point| {
                // A point on a face is in two cells, of which one may be hidden.
                let index = inverse.transform_point3(point);
                let near = |axis: usize| {
                    [-SLACK, SLACK].map(|shift| ((index[axis] + shift) as u32).min(grid.cells[axis] - 1) as usize)
                };
                cells.extend(lattice([0, 1, 2].map(near).map(|[first, last]| first..last + 1), [cx, cy]));
            });
            cells.sort_unstable();
            cells.dedup();
            (0, cells)
        }
        _ if !tree.has_any(bounds) => (0, Vec::new()),
        (Topology::Grid(grid), _) => {
            (grid.cells.iter().map(|&count| (count as usize).div_ceil(TILE)).product(), Vec::new())
        }
        _ => (part.cell_count.div_ceil(RUN), Vec::new()),
    };
    let swept = chunks(count, GROUPS_IN_TASK).into_par_iter().map(move |groups| {
        let mut cells = Vec::new();
        groups.for_each(|group| add_if_near(part, tree, group, &mut cells));
        cells
    });
    swept.chain(direct.into_par_iter().chunks(GROUPS_IN_TASK))
}

fn add_if_near(part: &Part<'_>, tree: &Tree, group: usize, cells: &mut Vec<usize>) {
    let run = group * RUN..part.cell_count.min((group + 1) * RUN);
    match &part.topology {
        Topology::Grid(grid) => {
            let ([nx, ny, nz], [cx, cy, cz]) =
                (grid.points.map(|count| count as usize), grid.cells.map(|count| count as usize));
            let (tx, ty) = (cx.div_ceil(TILE), cy.div_ceil(TILE));
            let [i, j, k] = [group % tx, group / tx % ty, group / (tx * ty)].map(|tile| tile * TILE);
            let [is, js, ks] = [(i, nx), (j, ny), (k, nz)].map(|(first, count)| first..count.min(first + TILE + 1));
            let bounds = match part.points {
                Points::Listed(_) => {
                    around(part, lattice([is, js, ks], [nx, ny]).map(|point| part.point(point as u32)))
                }
                // Their edges are straight, so the corners bound them.
                _ => {
                    let end = |range: &Range<usize>, bit: usize| if bit == 0 { range.start } else { range.end - 1 };
                    let corner = |bits: usize| end(&is, bits & 1) + nx * (end(&js, bits & 2) + ny * end(&ks, bits & 4));
                    around(part, (0..8).map(|bits| part.point(corner(bits) as u32)))
                }
            };
            if tree.has_any(bounds) {
                cells.extend(lattice(
                    [(i, cx), (j, cy), (k, cz)].map(|(first, count)| first..count.min(first + TILE)),
                    [cx, cy],
                ));
            }
        }
        Topology::Unstructured { cells: list, .. } => {
            let entries = list.entries(run.clone());
            if tree.has_any(with_indices!(points = list.connectivity => around(part, points[entries].iter().map(|&point| part.point(point as u32))))) {
                cells.extend(run);
            }
        }
        Topology::Poly(_) => cells.extend(run),
    }
}

fn lattice([is, js, ks]: [Range<usize>; 3], [nx, ny]: [usize; 2]) -> impl Iterator<Item = usize> {
    let rows = ks.flat_map(move |k| js.clone().map(move |j| nx * (j + ny * k)));
    rows.flat_map(move |row| row + is.start..row + is.end)
}
