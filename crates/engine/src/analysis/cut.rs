//! Contours and slices, as leases with one block of polydata at each step.

use std::collections::BTreeSet;
use std::sync::Arc;

use blockyard_filters::{Cut, Derivation, Scalar, Unsupported};
use blockyard_formats::hash;
use blockyard_mesh::{
    AsView, Association, Attributes, BlockId, Catalog, CellType, ElementId, ElementInfo, Key, Mesh, Shaped, ValueId,
    ValueInfo,
};
use blockyard_store::Phase;

use super::domain::{Arrays, Domain};
use super::made::Made;
use super::{Job, require_finite};
use crate::block::HeldValue;
use crate::{Block, Contents, Error, Result};

const MAX_LEVELS: usize = 10_000;
const ELEMENT: ElementId = ElementId(0);

fn has_cell_values(contents: &Contents) -> bool {
    contents.blocks.iter().flat_map(Block::values).any(|(value, _)| value.association == Association::Cell)
}

impl Job<'_> {
    /// `carried` has the values to carry along.
    pub(super) fn contour(
        &self,
        contents: &Contents,
        carried: &Contents,
        value: &Key<ValueId>,
        levels: &[f64],
    ) -> Result<Contents> {
        require_finite("a level", levels)?;
        let mut levels = levels.to_vec();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        if !(1..=MAX_LEVELS).contains(&levels.len()) {
            return Err(Error::Unanswerable(format!("a contour has 1 to {MAX_LEVELS} levels, not {}", levels.len())));
        }
        let (value, notes_cells) = (contents.find_value(value)?, has_cell_values(carried));
        self.surfaces("contour", contents, carried, |domain, finish| {
            let mut arrays = domain.arrays(&value);
            if value.association == Association::Cell {
                let of_blocks = self.derived(Derivation::CellToPoint, &[(domain, arrays)])?;
                arrays = Arrays { association: Association::Point, of_blocks };
            }
            if value.components > 1 {
                arrays = Arrays {
                    association: Association::Point,
                    of_blocks: self.derived(Derivation::Magnitude, &[(domain, arrays)])?,
                };
            }
            let scalars = arrays
                .of_blocks
                .iter()
                .map(|array| array.as_ref().map(|array| Scalar::values(array.view(), array.summary())));
            let (scalars, bits) = (Vec::from_iter(scalars), Vec::from_iter(levels.iter().map(|level| level.to_bits())));
            finish(&Cut::new(&domain.parts, &scalars, &levels, notes_cells), hash((arrays.key(), bits)))
        })
    }

    pub(super) fn slice(
        &self,
        contents: &Contents,
        carried: &Contents,
        origin: [f64; 3],
        normal: [f64; 3],
    ) -> Result<Contents> {
        require_finite("the origin", &origin)?;
        require_finite("the normal", &normal)?;
        let largest = normal.iter().fold(0.0, |largest, x| x.abs().max(largest));
        if largest == 0.0 {
            return Err(Error::Unanswerable("the normal must not be 0".into()));
        }
        let (normal, notes_cells) = (normal.map(|x| x / largest), has_cell_values(carried));
        self.surfaces("slice", contents, carried, |domain, finish| {
            let height = |(part, block): (_, &Block)| {
                let mut has_nan = false;
                block
                    .mesh
                    .for_each(|_, array| has_nan |= array.summary().components().iter().any(|axis| axis.nan_count > 0));
                Some(Scalar::height(part, origin, normal, has_nan))
            };
            let scalars: Vec<_> = domain.parts.iter().zip(domain.blocks).map(height).collect();
            finish(
                &Cut::new(&domain.parts, &scalars, &[0.0], notes_cells),
                hash([origin, normal].map(|v| v.map(f64::to_bits))),
            )
        })
    }

    /// `cut` hands each step's cut, and a hash of what made it, to its second argument.
    fn surfaces(
        &self,
        name: &str,
        contents: &Contents,
        carried: &Contents,
        cut: impl Fn(&Domain<'_>, &dyn Fn(&Cut<'_>, u128) -> Result<Block>) -> Result<Block>,
    ) -> Result<Contents> {
        let (values, mut blocks) = (carried.values_on_mesh(), Vec::new());
        for stage in contents.stages() {
            self.check_cancelled()?;
            let (domain, _phase) = (stage.domain()?, Phase::begin(tracing::info_span!("cut")));
            blocks
                .push(cut(&domain, &|cut, key| self.surface(&domain, cut, hash((name, key, &domain.keys)), &values))?);
        }
        let mut catalog = Catalog::default();
        catalog.insert_element(ElementInfo { id: ELEMENT, name: name.into(), values: BTreeSet::new() });
        for value in values {
            if let Some(held) = blocks.iter().find_map(|block| block.held(value.id)) {
                catalog.give_value(ELEMENT, value.id);
                catalog.insert_value(ValueInfo { number_type: held.array.shape().number_type, ..value });
            }
        }
        Ok(contents.remade(catalog, contents.steps.clone(), blocks))
    }

    fn surface(&self, domain: &Domain<'_>, cut: &Cut<'_>, key: u128, values: &[ValueInfo]) -> Result<Block> {
        let mut sources: Vec<_> = values.iter().map(|value| (value.id, domain.arrays(value))).collect();
        sources.retain(|(_, arrays)| arrays.of_blocks.iter().any(Option::is_some));
        let fields: Vec<_> = sources.iter().map(|(_, arrays)| arrays.fields()).collect();
        let made = |recipe, key| Made { recipe, key, step: domain.step.id, element: ELEMENT };

        let (mesh, mut wanted) = (cut.mesh().map_err(|Unsupported(cause)| Error::Unanswerable(cause))?, Vec::new());
        mesh.for_each(|_, recipe| wanted.push(made(recipe.clone(), hash((key, wanted.len())))));
        let carry = |((_, arrays), fields): (&(_, Arrays), _)| made(cut.carry(fields), hash((key, arrays.key())));
        wanted.extend(sources.iter().zip(fields.iter().map(Vec::as_slice)).map(carry));
        let mut arrays = self.make(&wanted)?.into_iter();

        let mesh = mesh.map(|_, _| arrays.next().expect("each is made"));
        let Mesh::Poly { lists, .. } = &mesh else { unreachable!("a cut is polydata") };
        let counts = [CellType::LINE, CellType::TRIANGLE]
            .into_iter()
            .zip(lists.iter().flatten().map(|list| list.count() as u64));
        Ok(Block {
            step: domain.step.id,
            element: ELEMENT,
            id: BlockId(0),
            ghosts: [None, None],
            superseded: None,
            values: sources
                .iter()
                .zip(arrays)
                .map(|((id, _), array)| HeldValue::new(*id, Attributes::default(), array))
                .collect(),
            cell_counts: Arc::new(counts.filter(|(_, count)| *count > 0).collect()),
            catalog: Arc::default(),
            mesh,
        })
    }
}
