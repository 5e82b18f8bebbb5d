//! From a plan to a lease.

use std::sync::Arc;

use blockyard_mesh::{
    ArrayView, AsView, CellCounts, Defect, Mesh, ReadError, Role, Selection, Shape, Shaped, StoredArray, check_cells,
    check_indices,
};
use blockyard_store::{Array, Progress, try_in_order};
use foldhash::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::block::HeldValue;
use crate::plan::{Plan, PlannedBlock, PlannedStep, SelectedSteps, wanted};
use crate::{Block, Case, Error, Lease, Result};

impl Case {
    /// Loads a selection into the store. Only arrays that the store does not hold are read.
    pub fn load(&self, selection: &Selection) -> Result<Lease> {
        self.load_with(selection, &Progress::default())
    }

    /// Like [`load`](Self::load), while another thread watches or cancels through `progress`.
    pub fn load_with(&self, selection: &Selection, progress: &Progress) -> Result<Lease> {
        let plan = self.plan(selection, progress)?;
        self.lease(selection, &plan, &plan.steps, progress)
    }

    /// Shows `visit` all of a selection: as one lease if that fits in the budget, or else as one
    /// lease for each step, in order.
    pub fn walk<E: From<Error>>(
        &self,
        selection: &Selection,
        progress: &Progress,
        mut visit: impl FnMut(&Lease) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let plan = self.plan(selection, progress)?;
        match self.lease(selection, &plan, &plan.steps, progress) {
            Err(Error::OverBudget(_)) if plan.steps.len() > 1 => {}
            whole => return visit(&whole?),
        }
        // The meshes of one step stay while the next loads, so that a still mesh is decoded once.
        let mut meshes: Option<Lease> = None;
        for step in plan.steps.chunks(1) {
            let load = || self.lease(selection, &plan, step, progress);
            let lease = match load() {
                Err(Error::OverBudget(_)) if meshes.take().is_some() => load(),
                lease => lease,
            };
            let lease = lease.map_err(|error| match error {
                Error::OverBudget(refusal) => Error::StepOverBudget(step[0].step.id, refusal),
                error => error,
            })?;
            visit(&lease)?;
            meshes.insert(lease).drop_values(|_, _| true);
        }
        Ok(())
    }

    fn plan(&self, selection: &Selection, progress: &Progress) -> Result<Plan> {
        let opened = self.current()?;
        let selected = SelectedSteps::new(&opened, selection)?;
        opened.plan(selection, selected.clone(), &selected.ids, progress)
    }

    fn lease(&self, selection: &Selection, plan: &Plan, steps: &[PlannedStep], progress: &Progress) -> Result<Lease> {
        let arrays = self.store.load(&wanted(steps), progress).map_err(|error| plan.selected.load_failed(error))?;
        // They come in the order in which `wanted` lists them.
        let mut arrays = arrays.into_iter();
        let mut next = || arrays.next().expect("the store gives an array for each that is wanted");
        let planned: Vec<_> =
            steps.iter().flat_map(|step| step.blocks.iter().map(|block| (step.step.id, block))).collect();
        let hold = |&(step, block): &(_, &PlannedBlock)| Block {
            step,
            element: block.element,
            id: block.id,
            mesh: block.mesh.map(|_, _| next()),
            ghosts: block.ghosts.each_ref().map(|flags| flags.as_ref().map(|_| next())),
            values: block.values.iter().map(|(id, _)| HeldValue::new(*id, next())).collect(),
            cell_counts: Arc::default(),
            catalog: plan.catalog.clone(),
        };
        let mut blocks: Vec<_> = planned.iter().map(hold).collect();

        let _span = tracing::info_span!("check").entered();
        let checker = Checker::default();
        try_in_order(blocks.par_iter_mut().zip(&planned), |(): &mut (), (block, (step, planned))| {
            block.cell_counts =
                checker.check(&block.mesh, &planned.mesh).map_err(|error| plan.selected.failed(*step, error))?;
            Ok::<_, Error>(())
        })?;
        let hold = self.store.hold(format!("{} ({selection})", self.name()));
        Ok(Lease::new(hold, plan, steps.iter().map(|step| step.step).collect(), blocks))
    }
}

/// A mesh array with the file that it came from.
struct Traced<'a> {
    array: &'a Array,
    stored: &'a StoredArray,
}

impl Shaped for Traced<'_> {
    fn shape(&self) -> Shape {
        self.array.shape()
    }
}

impl AsView for Traced<'_> {
    fn view(&self) -> ArrayView<'_> {
        self.array.view()
    }
}

/// Checks meshes, and reads the cells of each distinct topology once.
#[derive(Default)]
struct Checker {
    sound: Mutex<HashMap<Topology, Arc<CellCounts>>>,
}

/// A count of points, and the identities of the arrays that join them.
type Topology = (usize, Vec<usize>);

impl Checker {
    fn check(&self, mesh: &Mesh<Array>, source: &Mesh<StoredArray>) -> std::result::Result<Arc<CellCounts>, ReadError> {
        let mut sources = Vec::new();
        source.for_each(|_, stored| sources.push(stored));
        let mut sources = sources.into_iter();
        let mut topology = (mesh.point_count(), Vec::new());
        let traced = mesh.map(|role, array| {
            topology.1.extend((role == Role::Topology).then(|| array.identity()));
            Traced { array, stored: sources.next().expect("both meshes have the same arrays") }
        });
        let blame = |Defect { array, cause }: Defect<'_, Traced<'_>>| array.stored.error(cause);
        check_indices(&traced, |traced| traced.array.summary()).map_err(blame)?;
        // Only an unstructured mesh's arrays tell all that its cells depend on.
        if !matches!(mesh, Mesh::Unstructured { .. }) {
            return check_cells(&traced).map(Arc::new).map_err(blame);
        }
        if let Some(counts) = self.sound.lock().get(&topology) {
            return Ok(counts.clone());
        }
        let counts = Arc::new(check_cells(&traced).map_err(blame)?);
        self.sound.lock().insert(topology, counts.clone());
        Ok(counts)
    }
}
