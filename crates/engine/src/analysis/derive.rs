//! Adds a derived value to a lease.

use std::sync::Arc;

use blockyard_filters::{Derivation, derive};
use blockyard_formats::hash;
use blockyard_mesh::{Association, Attributes, Key, Shaped, ValueId, ValueInfo};
use blockyard_store::{Array, Phase};

use super::Job;
use super::domain::{Arrays, Domain, Stage};
use super::made::Made;
use crate::block::HeldValue;
use crate::{Contents, Error, Result};

/// Small steps are made together, up to this many points, so that they share segments.
const BATCH_POINTS: usize = 1 << 21;
const MAX_NAME_BYTES: usize = 255;

impl Job<'_> {
    /// The contents with one more value. One that was derived under the same name gives way to it.
    pub fn derive(
        &self,
        contents: &Contents,
        derivation: Derivation,
        source: &Key<ValueId>,
        name: &str,
    ) -> Result<Contents> {
        let on_cells = || {
            contents
                .catalog
                .find_values(source)
                .ok()?
                .into_iter()
                .find(|&id| contents.catalog.value(id).is_some_and(|value| value.association == Association::Cell))
        };
        let preferred = (derivation == Derivation::CellToPoint).then(on_cells).flatten();
        let source = contents.find_value(&preferred.map_or_else(|| source.clone(), Key::Id))?;
        let association = derivation.check(source.association, source.components).map_err(|needed| {
            Error::Unanswerable(format!("{derivation} needs a value that is {needed}, and {:?} is not", source.name))
        })?;
        let replaced = check_name(contents, name, association)?;

        let (mut stages, mut made) = (contents.stages().peekable(), Vec::new());
        while stages.peek().is_some() {
            let mut points = 0;
            let mut batch = Vec::new();
            while let Some(stage) = stages.next_if(|_| points < BATCH_POINTS) {
                points += stage.point_count();
                batch.push(stage);
            }
            let domains = batch.iter().map(Stage::domain).collect::<Result<Vec<_>>>()?;
            let sources: Vec<_> = domains.iter().map(|domain| (domain, domain.arrays(&source))).collect();
            made.extend(self.derived(derivation, &sources)?);
        }

        let mut result = contents.clone();
        let catalog = Arc::make_mut(&mut result.catalog);
        let id = replaced.unwrap_or(ValueId(catalog.values().last().map_or(0, |last| last.id.0 + 1)));
        let shape = made.iter().flatten().next().expect("some block has the source").shape();
        let value = ValueInfo {
            id,
            name: name.into(),
            association,
            number_type: shape.number_type,
            components: shape.components,
        };
        catalog.insert_value(value);
        result
            .blocks
            .iter()
            .zip(&made)
            .filter(|(_, array)| array.is_some())
            .for_each(|(block, _)| catalog.give_value(block.element, id));
        for (block, array) in result.blocks.iter_mut().zip(made) {
            block.values.retain(|held| held.id != id);
            block.values.extend(array.map(|array| HeldValue::new(id, Attributes::default(), array)));
            block.values.sort_by_key(|held| held.id);
            block.catalog = result.catalog.clone();
        }
        result.derived.insert(id);
        Ok(result)
    }

    /// An array or none for each block of each step.
    pub(super) fn derived(
        &self,
        derivation: Derivation,
        sources: &[(&Domain<'_>, Arrays)],
    ) -> Result<Vec<Option<Array>>> {
        let _phase = Phase::begin(tracing::info_span!("derive"));
        let seams: Vec<_> =
            sources.iter().map(|(domain, _)| derivation.needs_seams().then(|| domain.seams(self.memo))).collect();
        let (mut wanted, mut is_made) = (Vec::new(), Vec::new());
        for ((domain, arrays), seams) in sources.iter().zip(&seams) {
            self.check_cancelled()?;
            let recipes = derive(derivation, &domain.parts, &arrays.fields(), seams.as_deref());
            let neighbours = seams.is_some().then(|| hash((&domain.keys, arrays.key())));
            is_made.extend(recipes.iter().map(Option::is_some));
            for (place, recipe) in recipes.into_iter().enumerate().filter_map(|(place, recipe)| Some((place, recipe?)))
            {
                let key = hash((
                    derivation,
                    arrays.of_blocks[place].as_ref().map(Array::key),
                    neighbours.map(|all| (all, place)),
                ));
                wanted.push(Made { recipe, key, step: domain.step.id, element: domain.blocks[place].element });
            }
        }
        let mut arrays = self.make(&wanted)?.into_iter();
        Ok(is_made.into_iter().map(|is_made| is_made.then(|| arrays.next()).flatten()).collect())
    }
}

/// Gives the ID that the name has already.
fn check_name(contents: &Contents, name: &str, association: Association) -> Result<Option<ValueId>> {
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        return Err(Error::Unanswerable(format!("a value's name has 1 to {MAX_NAME_BYTES} bytes of visible text")));
    }
    // A bare name prefers points, so a point value would hide a new one on cells.
    let rivals = Association::ALL.into_iter().filter(|&other| other <= association);
    let is_in_the_way = |(other, id): &(Association, ValueId)| {
        contents.holds(*id) && (*other != association || !contents.derived.contains(id))
    };
    match rivals.filter_map(|other| Some((other, contents.catalog.value_id(other, name)?))).find(is_in_the_way) {
        Some(_) => Err(Error::Unanswerable(format!(
            "the lease has a value {name:?} already; unload it, or give the new one a name"
        ))),
        None => Ok(contents.catalog.value_id(association, name)),
    }
}
