//! A made-up flow: a blade turns about the z axis, and its tip trails a helical vortex.

use std::f32::consts::TAU;

pub const STEPS: usize = 12;
/// One turn of the blade takes all the steps.
pub const TIME_STEP: f64 = 0.125;
/// How far the vortex sinks in one turn.
const PITCH: f32 = 0.6;

/// A value's ID in `meta.xml`, its name and its components.
pub type Quantity = (u32, &'static str, u16);

pub const PRESSURE: Quantity = (1, "pressure", 1);
pub const VELOCITY: Quantity = (2, "velocity", 3);
pub const DENSITY: Quantity = (3, "density", 1);

pub struct Element {
    pub name: &'static str,
    pub blocks: usize,
    /// The points along each axis of a block.
    pub dimensions: [i32; 3],
    /// Whether it is written as hexahedra, and not as a curvilinear grid.
    pub is_unstructured: bool,
    pub turns: bool,
    pub values: &'static [Quantity],
    /// Where a point is at step 0, from its place in the unit cube. Blocks divide the second axis.
    shape: fn([f32; 3]) -> [f32; 3],
}

pub const ELEMENTS: [Element; 3] = [
    Element {
        name: "blade",
        blocks: 4,
        dimensions: [6, 13, 24],
        is_unstructured: false,
        turns: true,
        values: &[PRESSURE, VELOCITY],
        shape: |[away, around, span]| {
            let (sin, cos) = (TAU * around).sin_cos();
            let (chord, thickness) = ((0.06 + 0.04 * away) * cos, (0.01 + 0.04 * away) * sin);
            [0.15 + 0.85 * span, chord, thickness + (0.35 - 0.25 * span) * chord]
        },
    },
    Element {
        name: "hub",
        blocks: 1,
        dimensions: [5, 25, 9],
        is_unstructured: true,
        turns: false,
        values: &[PRESSURE],
        shape: |[radius, around, height]| cylinder(0.08 + 0.06 * radius, around, 0.3 * height - 0.15),
    },
    Element {
        name: "wake",
        blocks: 16,
        dimensions: [24, 9, 40],
        is_unstructured: false,
        turns: false,
        values: &[VELOCITY, PRESSURE, DENSITY],
        shape: |[radius, around, height]| cylinder(0.2 + 1.1 * radius, around, 1.6 * height - 1.7),
    },
];

fn cylinder(radius: f32, turns: f32, z: f32) -> [f32; 3] {
    let (sin, cos) = (TAU * turns).sin_cos();
    [radius * cos, radius * sin, z]
}

fn turns_at(step: usize) -> f32 {
    step as f32 / STEPS as f32
}

impl Element {
    /// Each index within `counts`, the first axis fastest.
    fn indices([ni, nj, nk]: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
        (0..nk).flat_map(move |k| (0..nj).flat_map(move |j| (0..ni).map(move |i| [i, j, k])))
    }

    pub fn points(&self, block: usize, step: usize) -> Vec<[f32; 3]> {
        let (sin, cos) = (if self.turns { TAU * turns_at(step) } else { 0.0 }).sin_cos();
        let place = |index: [i32; 3]| {
            let [u, v, w] = std::array::from_fn(|axis| index[axis] as f32 / (self.dimensions[axis] - 1) as f32);
            let [x, y, z] = (self.shape)([u, (block as f32 + v) / self.blocks as f32, w]);
            [cos * x - sin * y, sin * x + cos * y, z]
        };
        Self::indices(self.dimensions).map(place).collect()
    }

    /// The corners of each cell of a block, in VTK's order.
    pub fn hexahedra(&self) -> Vec<[i32; 8]> {
        let [ni, nj, _] = self.dimensions;
        let corners = |[i, j, k]: [i32; 3]| {
            let (first, up) = (i + ni * (j + nj * k), ni * nj);
            [0, 1, 1 + ni, ni, up, up + 1, up + 1 + ni, up + ni].map(|step| first + step)
        };
        Self::indices(self.dimensions.map(|points| points - 1)).map(corners).collect()
    }
}

/// One value at `points`.
pub fn flow(quantity: Quantity, points: &[[f32; 3]], step: usize) -> Vec<f32> {
    let mut numbers = Vec::new();
    for &[x, y, z] in points {
        // The nearest coil of the vortex lies at radius 0.9, `above` below this point.
        let (radius, age) = (x.hypot(y), turns_at(step) - y.atan2(x) / TAU);
        let (outside, above) = (radius - 0.9, (z + PITCH * (age + 0.5)).rem_euclid(PITCH) - PITCH / 2.0);
        let core = (-(outside * outside + above * above) / 0.015 + 0.3 * z).exp();
        let pressure = 1.0 - 0.4 * core;
        let (outward, downwash) = (-12.0 * above * core / radius, 0.2 / (1.0 + (10.0 * outside).exp()));
        match quantity {
            PRESSURE => numbers.push(pressure),
            DENSITY => numbers.push(pressure.powf(1.0 / 1.4)),
            _ => numbers.extend([outward * x, outward * y, 12.0 * outside * core - downwash]),
        }
    }
    numbers
}
