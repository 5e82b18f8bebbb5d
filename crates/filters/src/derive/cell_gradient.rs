//! The gradient of a cell value: the least-squares fit to the centres of the cells around each of
//! a cell's points. It is exact for a linear field, at boundaries too, and 0 along any direction in
//! which the mesh is one cell thick.

use glam::{DMat3, DVec3};
use rayon::prelude::*;

use super::sums::{Block, Sums, Terms};
use super::{Derivation, spans};
use crate::cells::mean;
use crate::recipe::{Floats, Recipe};
use crate::seams::SPAN;
use crate::{Field, Part};

/// With `d` from a point to a cell's centre: the count, Σd, the six of Σdd, and for each component
/// Σv and Σdv.
pub struct Moments;

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Terms for Moments {
    fn width(components: usize) -> usize {
        10 + 4 * components
    }

    fn add(part: &Part<'_>, field: Field<'_>, cells: &[u32], sums: &mut Sums<'_>) {
        let (numbers, width) = (field.numbers(), field.width());
        let add = |sums: &mut [f64], terms: &[f64]| sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        part.visit_whole(cells.iter().map(|&cell| cell as usize), |cell, _, points| {
            let centre = mean(points.iter().map(|&point| part.point(point)));
            for &point in points {
                let Some(sums) = sums.at(point) else { continue };
                let DVec3 { x, y, z } = centre - part.point(point);
                add(sums, &[1.0, x, y, z, x * x, y * y, z * z, x * y, x * z, y * z]);
                for (sums, value) in sums[10..].chunks_exact_mut(4).zip((cell * width..).map(|at| numbers.get(at))) {
                    add(sums, &[value, value * x, value * y, value * z]);
                }
            }
        });
    }
}

pub fn recipe(block: Block<'_, Moments>, derivation: Derivation) -> Recipe<'_> {
    let (part, components) = (block.part, derivation.components(block.field.width()));
    Recipe::prepared(block.result_type(), components, spans(part.cell_count), move || {
        let block = block.clone();
        let totals: Vec<_> =
            (0..part.point_count.div_ceil(SPAN)).into_par_iter().map(|span| block.totals(span)).collect();
        move |span, bytes: &mut [u8]| {
            let cells = span * SPAN..part.cell_count.min((span + 1) * SPAN);
            let (mut results, mut gradient) =
                (vec![f64::NAN; components * cells.len()], vec![DVec3::ZERO; block.field.width()]);
            let moments =
                |point: u32| &totals[point as usize / SPAN][point as usize % SPAN * block.width()..][..block.width()];
            part.visit_whole(cells.clone(), |cell, _, points| {
                fit(&block, cell, points, moments, &mut gradient);
                derivation.finish(&gradient, &mut results[(cell - cells.start) * components..][..components]);
            });
            Floats::new(block.result_type(), bytes).fill(results);
        }
    })
}

fn fit<'a>(
    block: &Block<'_, Moments>,
    cell: usize,
    points: &[u32],
    moments: impl Fn(u32) -> &'a [f64],
    gradient: &mut [DVec3],
) {
    let (part, numbers, width) = (block.part, block.field.numbers(), gradient.len());
    let centre = mean(points.iter().map(|&point| part.point(point)));
    let (mut spread, mut own_spread) = (DMat3::ZERO, DMat3::ZERO);
    gradient.fill(DVec3::ZERO);
    for &point in points {
        let (shift, sums) = (part.point(point) - centre, moments(point));
        let [count, x, y, z, xx, yy, zz, xy, xz, yz] = *sums.first_chunk().expect("a point has these sums");
        let first = DVec3::new(x, y, z);
        let reach = first + count * shift;
        spread +=
            DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]) + outer(first, shift) + outer(shift, reach);
        own_spread += outer(shift, shift);
        for ((rise, &[sum, x, y, z]), at) in gradient.iter_mut().zip(sums[10..].as_chunks::<4>().0).zip(cell * width..)
        {
            *rise += DVec3::new(x, y, z) + sum * shift - numbers.get(at) * reach;
        }
    }
    // Damping by the cell's own shape settles the directions in which it has no neighbours. A few
    // rounds then take its bias out of the others.
    let across = across(own_spread, part.dimension);
    let inverse = (spread + 1e-3 * own_spread + 1e6 * trace(spread + own_spread) * across).inverse();
    for rise in gradient {
        *rise = (0..4).fold(DVec3::ZERO, |estimate, _| estimate + inverse * (*rise - spread * estimate));
    }
}

fn trace(matrix: DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

/// Projects onto the directions that lead out of a surface or a line, given the spread of a cell's points.
fn across(spread: DMat3, dimension: usize) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = spread;
    let adjugate = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    match dimension {
        3 => DMat3::ZERO,
        2 => adjugate / trace(adjugate),
        _ => DMat3::IDENTITY - spread / trace(spread),
    }
}
