//! A lease's contents in the form that travels. With it, a client fetches blocks without asking.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use blockyard_mesh::{Attributes, BlockId, Catalog, CellCounts, ElementId, Mesh, StepId, ValueId};
use blockyard_store::{Packer, Parcel, Place, Store, Unpacker};
use serde::{Deserialize, Serialize};

use crate::block::HeldValue;
use crate::{Block, Contents, Step};

#[derive(Serialize, Deserialize)]
pub struct Table {
    catalog: Arc<Catalog>,
    steps_in_case: usize,
    steps: Vec<Step>,
    derived: BTreeSet<ValueId>,
    rows: Vec<Row>,
    arrays: Parcel,
}

#[derive(Serialize, Deserialize)]
struct Row {
    step: StepId,
    element: ElementId,
    id: BlockId,
    mesh: Mesh<Place>,
    ghosts: [Option<Place>; 2],
    values: Vec<(ValueId, Attributes, Place)>,
    cell_counts: Arc<CellCounts>,
}

impl Table {
    pub fn pack(contents: &Contents, store: &Store) -> (Self, impl Iterator<Item = io::Result<OwnedFd>>) {
        let mut packer = Packer::default();
        let row = |block: &Block| Row {
            step: block.step,
            element: block.element,
            id: block.id,
            mesh: block.mesh.map(|_, array| packer.add(array)),
            ghosts: block.ghosts.each_ref().map(|flags| flags.as_ref().map(|array| packer.add(array))),
            values: block.values.iter().map(|held| (held.id, held.attributes, packer.add(&held.array))).collect(),
            cell_counts: block.cell_counts.clone(),
        };
        let Contents { catalog, steps_in_case, steps, blocks, derived } = contents;
        let rows = blocks.iter().map(row).collect();
        let (arrays, descriptors) = packer.finish(store);
        (
            Self {
                catalog: catalog.clone(),
                steps_in_case: *steps_in_case,
                steps: steps.clone(),
                derived: derived.clone(),
                rows,
                arrays,
            },
            descriptors,
        )
    }

    pub fn unpack(self, unpacker: &Unpacker, descriptors: Vec<OwnedFd>) -> io::Result<Contents> {
        let Self { catalog, steps_in_case, steps, derived, rows, arrays } = self;
        let array = unpacker.unpack(arrays, descriptors)?;
        let block = |Row { step, element, id, mesh, ghosts, values, cell_counts }| Block {
            step,
            element,
            id,
            mesh: mesh.map(|_, &place| array(place)),
            ghosts: ghosts.map(|flags| flags.map(&array)),
            values: values
                .into_iter()
                .map(|(id, attributes, place)| HeldValue::new(id, attributes, array(place)))
                .collect(),
            superseded: None,
            cell_counts,
            catalog: catalog.clone(),
        };
        Ok(Contents { blocks: rows.into_iter().map(block).collect(), catalog, steps_in_case, steps, derived })
    }
}
