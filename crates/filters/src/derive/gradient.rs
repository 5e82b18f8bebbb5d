//! The gradient of a point value.
//!
//! Three edges meet at a cell's corner, and the value's rise along them gives a gradient there. A
//! point takes the mean of its corners, weighted by their volumes. That is exact for a linear field
//! on any cells. On hexahedra it comes to central differences, and to one-sided ones at a boundary.

use std::cell::LazyCell;

use glam::DVec3;

use super::sums::{Block, Finish, Sums, Terms, at_points, over_rim};
use super::{Derivation, grid};
use crate::cells::{Linear, corners, mean};
use crate::seams::Side;
use crate::{Field, Part, Recipe};

/// A volume, and then that times the gradient of each component.
pub struct Corners;

pub fn recipe(block: Block<'_, Corners>, derivation: Derivation) -> Recipe<'_> {
    match grid::dimensions(block.part, block.field) {
        Some(dimensions) => grid::recipe(block, dimensions, derivation),
        None => at_points(block, derivation),
    }
}

/// The volume that three edges span, and what each one's rise is to be multiplied with.
#[inline(always)]
pub fn weigh([a, b, c]: [DVec3; 3]) -> (f64, [DVec3; 3]) {
    let normals = [b.cross(c), c.cross(a), a.cross(b)];
    let volume = a.dot(normals[0]);
    let sign = f64::from(volume > 0.0) - f64::from(volume < 0.0);
    (sign * volume, [sign * normals[0], sign * normals[1], sign * normals[2]])
}

#[inline(always)]
pub fn add_corner(sums: &mut [f64], edges: [DVec3; 3], rises: impl Fn(usize) -> [f64; 3]) {
    let (volume, normals) = weigh(edges);
    let [weight, rows @ ..] = sums else { return };
    *weight += volume;
    for (component, row) in rows.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let [a, b, c] = rises(component);
        *row = (DVec3::from(*row) + a * normals[0] + b * normals[1] + c * normals[2]).into();
    }
}

/// By the places of a cell's points, after which comes its centre.
struct Corner {
    at: usize,
    /// On a surface or a line, it has itself for the ends that it lacks.
    ends: [usize; 3],
    /// What stands in for the second and third edge there.
    across: [DVec3; 2],
}

#[inline(always)]
fn list_corners(cell: Linear<'_>, places: &[DVec3], all: &mut Vec<Corner>) {
    let (count, across) = (cell.points().len(), [DVec3::ZERO; 2]);
    all.clear();
    match cell {
        Linear::Solid(solid, _) if solid.neighbours.is_empty() => {
            let of_faces = solid.faces().flat_map(corners).map(|corner| corner.map(|place| place as usize));
            all.extend(of_faces.map(|[a, at, b]| Corner { at, ends: [a, b, count], across }));
        }
        Linear::Solid(solid, _) => {
            all.extend(solid.neighbours.iter().enumerate().map(|(at, &ends)| Corner { at, ends, across }))
        }
        Linear::Polygon(_) => all.extend((0..count).map(|at| {
            let [a, b] = [at + count - 1, at + 1].map(|place| place % count);
            let normal = (places[a] - places[at]).cross(places[b] - places[at]).normalize_or_zero();
            Corner { at, ends: [a, b, at], across: [DVec3::ZERO, normal] }
        })),
        Linear::Line(_) => {
            let across = (places[1] - places[0]).normalize_or(DVec3::X).any_orthonormal_pair().into();
            all.extend((0..2).map(|at| Corner { at, ends: [1 - at, at, at], across }));
        }
    }
}

impl Terms for Corners {
    fn width(components: usize) -> usize {
        1 + 3 * components
    }

    fn add(part: &Part<'_>, field: Field<'_>, cells: &[u32], sums: &mut Sums<'_>) {
        let (numbers, width) = (field.numbers(), field.width());
        // Those of the cell's points, and then of its centre if that is needed.
        let (mut places, mut values, mut all) = (Vec::new(), Vec::new(), Vec::new());
        part.visit(cells.iter().map(|&cell| cell as usize), |_, cell| {
            let points = cell.points();
            places.clear();
            places.extend(points.iter().map(|&point| part.point(point)));
            values.clear();
            for &point in points {
                values.extend((point as usize * width..).take(width).map(|at| numbers.get(at)));
            }
            if let Linear::Solid(solid, _) = cell
                && solid.neighbours.is_empty()
            {
                places.push(mean(places.iter().copied()));
                for component in 0..width {
                    values.push(
                        values[component..].iter().step_by(width).take(points.len()).sum::<f64>() / points.len() as f64,
                    );
                }
            }
            list_corners(cell, &places, &mut all);
            let edges = |&Corner { at, ends, across }: &Corner| {
                let [a, b, c] = ends.map(|end| places[end] - places[at]);
                [a, b + across[0], c + across[1]]
            };
            let (tolerance, leeway) = (part.tolerance(places[0]), LazyCell::new(|| cell.leeway(|at| places[at])));
            let is_collapsed = |square: f64| square <= tolerance * tolerance && square <= *leeway * *leeway;
            let is_whole = |corner: &Corner| {
                corner
                    .ends
                    .iter()
                    .all(|&end| end == corner.at || !is_collapsed(places[end].distance_squared(places[corner.at])))
            };
            let add = |sums: &mut [f64], corner: &Corner| {
                let rise = |end: usize, component: usize| {
                    values[end * width + component] - values[corner.at * width + component]
                };
                add_corner(sums, edges(corner), |component| corner.ends.map(|end| rise(end, component)));
            };
            for corner in &all {
                match sums.at(points[corner.at]) {
                    Some(sums) if is_whole(corner) => add(sums, corner),
                    // An edge has collapsed, as on the axis of a polar grid.
                    Some(sums) => all.iter().filter(|other| is_whole(other)).for_each(|other| add(sums, other)),
                    None => {}
                }
            }
        });
    }

    fn at_seams(part: &Part<'_>, field: Field<'_>, side: &Side) -> Vec<f64> {
        let quick = grid::dimensions(part, field).and_then(|dimensions| grid::at_seams(part, field, dimensions, side));
        quick.unwrap_or_else(|| over_rim::<Self>(part, field, side))
    }
}

impl Finish for Corners {
    fn finish(derivation: Derivation, sums: &[f64], out: &mut [f64]) {
        let scale = 1.0 / sums[0];
        let mut rows = sums[1..].as_chunks::<3>().0.iter().map(|&row| DVec3::from(row) * scale);
        match derivation {
            Derivation::Gradient => out.iter_mut().zip(&sums[1..]).for_each(|(out, sum)| *out = sum * scale),
            _ => derivation.finish(&[(); 3].map(|()| rows.next().unwrap_or_default()), out),
        }
    }
}
