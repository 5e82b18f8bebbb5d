//! Makes an ID mean the same under every selection.
//!
//! IDs go to the names of the first step, then of the last, then of the others in order. A load by
//! name needs none of that order, so it is kept only where a user types or sees an ID.

use blockyard_mesh::{Selection, StepId};
use blockyard_store::parallel;
use rayon::prelude::*;

use crate::Result;
use crate::case::Opened;

impl Opened {
    /// Scans as many steps as it takes to give the IDs that `selection` names.
    pub fn settle_ids(&self, selection: &Selection) -> Result<()> {
        if selection.may_have_value_ids() {
            self.require_first_ids()?;
        }
        let last = self.last_step();
        for step in [last].into_iter().chain((1..last.0).map(StepId)) {
            if !selection.resolve(&self.catalog()).is_err_and(|missing| missing.name.parse::<u32>().is_ok()) {
                break;
            }
            self.require_first_ids()?;
            // Damage here matters only to a load of that step.
            _ = self.learn_names(step);
        }
        Ok(())
    }

    /// Gives the names in `steps` the IDs that [`settle_ids`](Self::settle_ids) would, so that they
    /// can be shown. Damage matters only to a load of its step.
    pub fn learn_names_in_order(&self, steps: &[StepId]) {
        _ = self.learn_names(self.last_step());
        let catalog = self.catalog();
        let has_new_names =
            |&&step: &&StepId| self.source.scan(step, &|_| true).is_ok_and(|scan| !catalog.covers(&scan));
        let between = steps.par_iter().filter(|&&step| step != StepId(0) && step != self.last_step());
        if let Some(latest) = parallel(|| between.filter(has_new_names).max()) {
            (1..=latest.0).for_each(|step| _ = self.learn_names(StepId(step)));
        }
    }
}
