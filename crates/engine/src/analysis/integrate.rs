//! Sizes, means, fluxes and forces, by step and element.

use std::sync::Arc;

use blockyard_filters::{Facets, Field, Unsupported, integrate};
use blockyard_formats::hash;
use blockyard_mesh::{Key, ValueId, ValueInfo};
use blockyard_store::Phase;
use serde::{Deserialize, Serialize};

use super::domain::{Arrays, Domain};
use super::{Job, require_finite};
use crate::{Contents, Error, Result, Step};

/// The surfaces that are remembered: one for each element of a still mesh.
const KEPT_SURFACES: usize = 256;

/// What to integrate over surfaces, beside sizes and the selected values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Integrands {
    /// A vector, for its flux along the normals.
    pub flux: Option<Key<ValueId>>,
    /// A pressure, for the force and moment with which it acts against the normals.
    pub pressure: Option<Key<ValueId>>,
    /// It is taken off the pressure.
    pub ambient: f64,
    /// The point that the moment is about.
    pub about: [f64; 3],
    /// Whether the normals are to point the other way.
    pub flip: bool,
    /// Whether all selected elements count as one.
    pub together: bool,
}

/// The integrals of one element at one step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Integrals {
    /// The step.
    pub step: Step,
    /// The element's name, or `all`.
    pub element: Arc<str>,
    /// 3 for a volume, 2 for a surface and 1 for lines. Only cells of this dimension count.
    pub dimension: usize,
    /// Its volume, area or length.
    pub size: f64,
    /// The selected values that it has.
    pub values: Vec<ValueIntegral>,
    /// The flux, if it was asked for and the element has the vector.
    pub flux: Option<f64>,
    /// Likewise the pressure's force.
    pub force: Option<[f64; 3]>,
    /// And its moment.
    pub moment: Option<[f64; 3]>,
}

/// One value over the cells where it is not NaN, by component.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ValueIntegral {
    /// Its name. One on cells has `cell:` in front if one on points has the same.
    pub name: Arc<str>,
    /// Its integral.
    pub integral: Vec<f64>,
    /// That over the size of those cells.
    pub mean: Vec<f64>,
}

/// The fields of some blocks, unless none has one.
fn fields<'a>(arrays: &'a Arrays, places: &[usize]) -> Option<Vec<Option<Field<'a>>>> {
    let fields: Vec<_> = places.iter().map(|&place| arrays.field(place)).collect();
    fields.iter().any(Option::is_some).then_some(fields)
}

impl Job<'_> {
    pub(super) fn integrate(
        &self,
        contents: &Contents,
        chosen: &Contents,
        integrands: &Integrands,
    ) -> Result<Vec<Integrals>> {
        require_finite("the ambient pressure", &[integrands.ambient])?;
        require_finite("the moment's centre", &integrands.about)?;
        let find = |key: &Option<Key<ValueId>>, kind: &str, fits: fn(u16) -> bool| match key
            .as_ref()
            .map(|key| contents.find_value(key))
            .transpose()?
        {
            Some(value) if !fits(value.components) => {
                Err(Error::Unanswerable(format!("{kind}, and {:?} is not", value.name)))
            }
            value => Ok(value),
        };
        let vector =
            find(&integrands.flux, "a flux needs a vector of 2 or 3 components", |count| (2..=3).contains(&count))?;
        let pressure = find(&integrands.pressure, "a pressure is a scalar", |count| count == 1)?;
        let values: Vec<_> = chosen.values_on_mesh().into_iter().map(|value| (chosen.label(&value), value)).collect();
        let mut rows = Vec::new();
        for stage in contents.stages() {
            let (domain, _phase) = (stage.domain()?, Phase::begin(tracing::info_span!("integrate")));
            let of = |value: &Option<ValueInfo>| value.as_ref().map(|value| domain.arrays(value));
            let values: Vec<_> = values.iter().map(|(name, value)| (name, domain.arrays(value))).collect();
            let (vector, pressure) = (of(&vector), of(&pressure));
            let places = Vec::from_iter(0..domain.blocks.len());
            for group in
                places.chunk_by(|&a, &b| integrands.together || domain.blocks[a].element == domain.blocks[b].element)
            {
                self.check_cancelled()?;
                rows.push(self.integrals(&domain, group, &values, [vector.as_ref(), pressure.as_ref()], integrands)?);
            }
        }
        Ok(rows)
    }

    fn integrals(
        &self,
        domain: &Domain<'_>,
        group: &[usize],
        values: &[(&Arc<str>, Arrays)],
        on_surface: [Option<&Arrays>; 2],
        &Integrands { ambient, about, flip, together, .. }: &Integrands,
    ) -> Result<Integrals> {
        let dimension = group.iter().map(|&place| domain.parts[place].dimension).max().unwrap_or(0);
        let places: Vec<_> =
            group.iter().copied().filter(|&place| domain.parts[place].dimension == dimension).collect();
        let parts: Vec<_> = places.iter().map(|&place| domain.parts[place].clone()).collect();
        let (names, values): (Vec<_>, Vec<_>) =
            values.iter().filter_map(|(name, arrays)| Some((*name, fields(arrays, &places)?))).unzip();
        let (size, integrals) = integrate(&parts, &values);
        let value = |(name, integral): (&Arc<str>, blockyard_filters::Integral)| ValueIntegral {
            name: name.clone(),
            mean: integral.sums.iter().map(|sum| sum / integral.size).collect(),
            integral: integral.sums,
        };

        let key = hash(Vec::from_iter(places.iter().map(|&place| domain.keys[place])));
        let element: Arc<str> = if together { "all".into() } else { domain.blocks[group[0]].element_name().into() };
        let [vector, pressure] = on_surface.map(|arrays| fields(arrays?, &places));
        let kept =
            (vector.is_some() || pressure.is_some()).then(|| self.memo.get(key, KEPT_SURFACES, || Facets::of(&parts)));
        let facets = kept.as_deref().map(std::result::Result::as_ref).transpose();
        let facets =
            facets.map_err(|Unsupported(cause)| Error::Unanswerable(format!("{element:?} has no normals: {cause}")))?;
        let signed = |number: f64| if flip { -number } else { number };
        let load = pressure
            .zip(facets)
            .map(|(pressure, facets)| facets.load(&parts, &pressure, ambient, about).map(|vector| vector.map(signed)));
        Ok(Integrals {
            step: domain.step,
            element,
            dimension,
            size,
            values: names.into_iter().zip(integrals).map(value).collect(),
            flux: vector.zip(facets).map(|(vector, facets)| signed(facets.flux(&parts, &vector))),
            force: load.map(|[force, _]| force),
            moment: load.map(|[_, moment]| moment),
        })
    }
}
