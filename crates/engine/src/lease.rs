//! One user's hold on a selection.

use std::sync::Arc;

use blockyard_mesh::{BlockId, Bounds, Catalog, ElementId, Key, Range, ReadError, Selection, StepId, ValueId};
use blockyard_store::Hold;

use crate::plan::Plan;
use crate::{Block, Error, Result, Scope};

/// A step of a lease.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Its number in the case.
    pub id: StepId,
    /// Its time, if the files give one.
    pub time: Option<f64>,
}

/// A loaded selection. Its arrays never change, and other leases share those that they also
/// select. Dropping it lets go of them all.
pub struct Lease {
    hold: Hold,
    catalog: Arc<Catalog>,
    steps_in_case: usize,
    steps: Vec<Step>,
    /// By step, element and block.
    blocks: Vec<Block>,
}

impl Lease {
    pub(crate) fn new(hold: Hold, plan: &Plan, steps: Vec<Step>, blocks: Vec<Block>) -> Self {
        let steps_in_case = plan.selected.last_of_case.0 as usize + 1;
        let lease = Self { hold, catalog: plan.catalog.clone(), steps_in_case, steps, blocks };
        lease.account();
        lease
    }

    fn account(&self) {
        self.hold.set(self.blocks.iter().flat_map(Block::arrays));
    }

    /// The names and IDs of the case, as they were known at the load.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Its steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// All its blocks, by step, element and block.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The memory that it keeps alive, shared or not.
    pub fn bytes(&self) -> u64 {
        self.hold.bytes()
    }

    /// What was odd about its files, though they could be read.
    pub fn warnings(&self) -> impl Iterator<Item = &ReadError> {
        self.blocks.iter().flat_map(Block::values).filter_map(|(_, array)| array.warning())
    }

    /// One block.
    pub fn block(&self, step: StepId, element: ElementId, block: BlockId) -> Result<&Block> {
        let found =
            self.blocks.binary_search_by_key(&(step, element, block), |block| (block.step, block.element, block.id));
        found
            .map(|index| &self.blocks[index])
            .map_err(|_| Error::NotLoaded(format!("block {block} of element {element} at step {step}")))
    }

    /// All of the lease, to ask for ranges and bounds or to narrow.
    pub fn all(&self) -> Scope<'_> {
        Scope::new(&self.catalog, &self.blocks)
    }

    /// One step of the lease, to ask for ranges and bounds or to narrow.
    pub fn step(&self, step: StepId) -> Result<Scope<'_>> {
        self.steps.binary_search_by_key(&step, |step| step.id).map_err(|_| Error::NotLoaded(format!("step {step}")))?;
        let from_step = &self.blocks[self.blocks.partition_point(|block| block.step < step)..];
        Ok(Scope::new(&self.catalog, &from_step[..from_step.partition_point(|block| block.step == step)]))
    }

    /// [`Scope::range`] over the whole lease.
    pub fn range(&self, value: impl Into<Key<ValueId>>) -> Result<Option<Range>> {
        self.all().range(value)
    }

    /// [`Scope::bounds`] over the whole lease.
    pub fn bounds(&self) -> Option<Bounds> {
        self.all().bounds()
    }

    /// Lets go of a part. Where `selection` names values, only those go, within its steps and
    /// elements, and the meshes stay. Otherwise its steps and elements go whole.
    ///
    /// Memory comes back a segment at a time, once nobody holds any array in it.
    pub fn unload(&mut self, selection: &Selection) -> Result<()> {
        let steps = selection.wanted_steps().resolve(self.steps_in_case)?;
        let choice = selection.resolve(&self.catalog)?;
        let has_step = |step: StepId| steps.binary_search(&step).is_ok();
        let covers = |step: StepId, element: ElementId| has_step(step) && choice.allows(element);
        if choice.names_values() {
            self.drop_values(|(step, element), value| {
                covers(step, element) && choice.values_of(element).is_some_and(|values| values.contains(&value))
            });
            return Ok(());
        }
        self.blocks.retain(|block| !covers(block.step, block.element));
        let blocks = &self.blocks;
        self.steps
            .retain(|step| !has_step(step.id) || blocks.binary_search_by_key(&step.id, |block| block.step).is_ok());
        self.account();
        Ok(())
    }

    pub(crate) fn drop_values(&mut self, goes: impl Fn((StepId, ElementId), ValueId) -> bool) {
        for block in &mut self.blocks {
            block.values.retain(|held| !goes((block.step, block.element), held.id));
        }
        self.account();
    }
}
