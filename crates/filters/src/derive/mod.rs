//! Values made from other values.
//!
//! Whatever needs neighbours is a sum, at each point, over the cells that have it. So a block needs
//! from the others only their sums over one layer of cells: its [`Halo`]. All copies of a seam point
//! get the same total, and the result does not depend on where the seams are.

mod cell_gradient;
mod gradient;
mod grid;
mod sums;

use blockyard_mesh::{Association, Shaped};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::sums::{Halo, Mean, at_points};
use crate::numbers::chunk_lengths;
use crate::recipe::{Floats, Recipe, float_type};
use crate::seams::SPAN;
use crate::{Field, Part, Seams};

/// A way to make one value from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Derivation {
    /// The length of each tuple.
    Magnitude,
    /// One component.
    Component(u16),
    /// Three components for each of the value's: du/dx, du/dy, du/dz, dv/dx and so on.
    Gradient,
    /// The curl of a vector.
    Vorticity,
    /// The divergence of a vector.
    Divergence,
    /// How far a velocity's rotation outweighs its strain: half of |Ω|² − |S|².
    QCriterion,
    /// At each point, the mean over the cells that have it.
    CellToPoint,
}

impl Derivation {
    const NAMED: [(&str, Self); 6] = [
        ("magnitude", Self::Magnitude),
        ("gradient", Self::Gradient),
        ("vorticity", Self::Vorticity),
        ("divergence", Self::Divergence),
        ("q_criterion", Self::QCriterion),
        ("cell_to_point", Self::CellToPoint),
    ];

    /// Whether it looks at neighbours, and so needs [`Seams`].
    pub fn needs_seams(self) -> bool {
        !matches!(self, Self::Magnitude | Self::Component(_))
    }

    /// What the result is on, or else what the value would have to be.
    pub fn check(self, association: Association, components: u16) -> Result<Association, String> {
        match self {
            _ if association == Association::Field => Err("on points or cells".into()),
            Self::Component(component) if component >= components => Err(format!("of over {component} components")),
            Self::Vorticity | Self::Divergence | Self::QCriterion if !(2..=3).contains(&components) => {
                Err("a vector of 2 or 3 components".into())
            }
            Self::Gradient if components > 1024 => Err("of at most 1024 components".into()),
            Self::CellToPoint if association != Association::Cell => Err("on cells".into()),
            Self::CellToPoint => Ok(Association::Point),
            _ => Ok(association),
        }
    }

    fn components(self, width: usize) -> usize {
        match self {
            Self::Gradient => 3 * width,
            Self::Vorticity => 3,
            Self::CellToPoint => width,
            Self::Magnitude | Self::Component(_) | Self::Divergence | Self::QCriterion => 1,
        }
    }

    /// Writes the result, given the gradient of each component.
    #[inline(always)]
    fn finish(self, gradient: &[DVec3], out: &mut [f64]) {
        let [u, v, w] = [0, 1, 2].map(|component| gradient.get(component).copied().unwrap_or_default());
        match self {
            Self::Vorticity => out.copy_from_slice(&[w.y - v.z, u.z - w.x, v.x - u.y]),
            Self::Divergence => out[0] = u.x + v.y + w.z,
            Self::QCriterion => {
                out[0] = -0.5 * (u.x * u.x + v.y * v.y + w.z * w.z) - (u.y * v.x + u.z * w.x + v.z * w.y)
            }
            _ => out.as_chunks_mut::<3>().0.iter_mut().zip(gradient).for_each(|(out, row)| *out = row.to_array()),
        }
    }
}

impl std::fmt::Display for Derivation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Component(component) => write!(f, "component_{component}"),
            _ => Self::NAMED.iter().filter(|(_, named)| named == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl std::str::FromStr for Derivation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace('-', "_");
        let component = || name.strip_prefix("component_")?.parse().ok().map(Self::Component);
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|(_, named)| *named).or_else(component).ok_or_else(
            || format!("{text:?} is none of {} and component_N", Self::NAMED.map(|(name, _)| name).join(", ")),
        )
    }
}

/// The derived array of each part that has a field. The fields are alike in association and
/// components, and have passed [`Derivation::check`]. A point that no cell has gets NaN.
///
/// # Panics
/// If it [needs seams](Derivation::needs_seams) and gets none.
pub fn derive<'a>(
    derivation: Derivation,
    parts: &'a [Part<'a>],
    fields: &[Option<Field<'a>>],
    seams: Option<&'a Seams>,
) -> Vec<Option<Recipe<'a>>> {
    let Some(first) = fields.iter().flatten().next() else { return fields.iter().map(|_| None).collect() };
    let seams = || seams.expect("this derivation needs seams");
    match derivation {
        Derivation::Magnitude | Derivation::Component(_) => {
            fields.iter().map(|field| field.map(|field| tuple_by_tuple(derivation, field))).collect()
        }
        Derivation::CellToPoint => Halo::<Mean>::recipes(parts, fields, seams(), |block| at_points(block, derivation)),
        _ if first.is_on_cells() => {
            Halo::recipes(parts, fields, seams(), |block| cell_gradient::recipe(block, derivation))
        }
        _ => Halo::recipes(parts, fields, seams(), |block| gradient::recipe(block, derivation)),
    }
}

fn spans(count: usize) -> Vec<usize> {
    chunk_lengths(count, SPAN)
}

fn tuple_by_tuple(derivation: Derivation, field: Field<'_>) -> Recipe<'_> {
    let (shape, numbers, width) = (field.array.shape(), field.numbers(), field.width());
    let number_type = float_type([shape.number_type]);
    Recipe::new(number_type, 1, spans(shape.tuples), move |span, bytes| {
        let value = |tuple: usize| match derivation {
            Derivation::Component(component) => numbers.get(tuple * width + usize::from(component)),
            _ => (tuple * width..(tuple + 1) * width).map(|at| numbers.get(at).powi(2)).sum::<f64>().sqrt(),
        };
        Floats::new(number_type, bytes).fill((span * SPAN..shape.tuples).take(SPAN).map(value));
    })
}
