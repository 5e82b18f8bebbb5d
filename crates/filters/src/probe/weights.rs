//! How much each point of a cell counts at a place within it.

use glam::{DMat3, DVec3};

use crate::cells::{Form, Linear, corners, mean};

/// How far outside a cell a point may be, as a share of the cell's size.
pub const SLACK: f64 = 1e-4;

/// Fills `weights` and gives the least of them, if `point` is in the cell. `tolerance` is how far
/// rounding may have put it off a surface or a line.
pub fn find(cell: Linear<'_>, places: &[DVec3], point: DVec3, tolerance: f64, weights: &mut Vec<f64>) -> Option<f64> {
    weights.clear();
    let size = places.iter().map(|place| place.distance(places[0])).fold(0.0, f64::max);
    let is_on = |nearest: DVec3| nearest.distance(point) <= SLACK * size + tolerance;
    let inside = |found: &[f64]| Some(found.iter().copied().fold(1.0, f64::min)).filter(|&least| least >= -SLACK);
    let mut keep = |found: &[f64]| {
        weights.extend(found);
        inside(found)
    };
    match cell {
        Linear::Line(_) => {
            let share = (point - places[0]).dot(places[1] - places[0]) / places[0].distance_squared(places[1]);
            keep(&[1.0 - share, share]).filter(|_| is_on(places[0].lerp(places[1], share)))
        }
        Linear::Polygon(_) if places.len() == 3 => keep(&invert(places, point, 2, &is_on, triangle)?),
        Linear::Polygon(_) if places.len() == 4 => keep(&invert(places, point, 2, &is_on, quad)?),
        Linear::Solid(solid, _) if solid.form != Form::Polyhedron => match solid.form {
            Form::Tetrahedron => keep(&invert(places, point, 3, &is_on, tetrahedron)?),
            Form::Pyramid => keep(&invert(places, point, 3, &is_on, pyramid)?),
            Form::Wedge => keep(&invert(places, point, 3, &is_on, |at| extruded::<3, 6>(triangle(at), at.z))?),
            _ => keep(&invert(places, point, 3, &is_on, |at| extruded::<4, 8>(quad(at), at.z))?),
        },
        // A centre has the mean of the values around it, so it hands its weight to those points.
        Linear::Polygon(_) => {
            let (centre, count) = (mean(places.iter().copied()), places.len());
            (0..count).map(|a| (a, (a + 1) % count)).find_map(|(a, b)| {
                let found = invert(&[centre, places[a], places[b]], point, 2, &is_on, triangle)?;
                let depth = inside(&found)?;
                weights.resize(count, found[0] / count as f64);
                (weights[a], weights[b]) = (weights[a] + found[1], weights[b] + found[2]);
                Some(depth)
            })
        }
        Linear::Solid(solid, _) => {
            let centre = mean(places.iter().copied());
            solid.faces().find_map(|face| {
                let middle = mean(face.iter().map(|&place| places[place as usize]));
                corners(face).map(|corner| corner.map(|place| place as usize)).find_map(|[_, a, b]| {
                    let found = invert(&[centre, middle, places[a], places[b]], point, 3, &is_on, tetrahedron)?;
                    let depth = inside(&found)?;
                    weights.resize(places.len(), found[0] / places.len() as f64);
                    face.iter().for_each(|&place| weights[place as usize] += found[1] / face.len() as f64);
                    (weights[a], weights[b]) = (weights[a] + found[2], weights[b] + found[3]);
                    Some(depth)
                })
            })
        }
    }
}

fn triangle(at: DVec3) -> [f64; 3] {
    [1.0 - at.x - at.y, at.x, at.y]
}

fn quad(DVec3 { x, y, .. }: DVec3) -> [f64; 4] {
    [(1.0 - x) * (1.0 - y), x * (1.0 - y), x * y, (1.0 - x) * y]
}

fn tetrahedron(at: DVec3) -> [f64; 4] {
    [1.0 - at.element_sum(), at.x, at.y, at.z]
}

fn pyramid(at: DVec3) -> [f64; 5] {
    let [a, b, c, d] = quad(at).map(|weight| weight * (1.0 - at.z));
    [a, b, c, d, at.z]
}

fn extruded<const BASE: usize, const BOTH: usize>(base: [f64; BASE], z: f64) -> [f64; BOTH] {
    std::array::from_fn(|place| base[place % BASE] * if place < BASE { 1.0 - z } else { z })
}

/// Newton's method, for the shape functions' values at `point`.
fn invert<const N: usize>(
    places: &[DVec3],
    point: DVec3,
    dimension: usize,
    is_on: &impl Fn(DVec3) -> bool,
    shape: impl Fn(DVec3) -> [f64; N],
) -> Option<[f64; N]> {
    // From the point, so that small cells far from the origin keep their digits.
    let miss =
        |at: DVec3| shape(at).iter().zip(places).map(|(&weight, &place)| weight * (place - point)).sum::<DVec3>();
    let mut at = DVec3::splat(0.3);
    for _ in 0..20 {
        let here = miss(at);
        // Each shape function is linear along each axis.
        let [x, y, z] = DVec3::AXES.map(|axis| miss(at + axis) - here);
        let axes = DMat3::from_cols(x, y, if dimension == 3 { z } else { x.cross(y).normalize() });
        let step = (axes.inverse() * here) * DVec3::new(1.0, 1.0, f64::from(dimension == 3));
        if !step.is_finite() {
            break;
        }
        at -= step;
        if step.abs().max_element() < 1e-10 {
            break;
        }
    }
    is_on(point + miss(at)).then(|| shape(at))
}
