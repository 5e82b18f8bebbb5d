//! The options that several commands share.

use std::path::PathBuf;

use blockyard::{Budget, Case, Selection, Steps, Store};
use bytesize::ByteSize;

#[derive(clap::Args)]
pub struct CaseOptions {
    /// The entry file: .pvd, .vtm, .vtu or another of VTK's XML files, .series or meta.xml. Several
    /// files or a quoted glob are a series
    #[arg(value_name = "CASE", required = true)]
    entries: Vec<PathBuf>,
    /// The memory budget, such as 64GiB [default: 90% of the memory available]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
}

impl CaseOptions {
    pub fn open(&self) -> blockyard::Result<(Store, Case)> {
        let store = Store::embedded(self.memory.map_or(Budget::Available, |size| Budget::Bytes(size.0)));
        let case = store.open_series(&self.entries)?;
        Ok((store, case))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selection (by name or ID; options repeat)")]
pub struct SelectionOptions {
    /// Steps, counted from 0: 0:10:2 (the end is included), 0,4,9 or last
    #[arg(long, allow_hyphen_values = true)]
    steps: Vec<String>,
    /// Only these values, such as pressure,velocity or cell:p. Elements with none are left out
    #[arg(long, value_name = "NAMES")]
    values: Vec<String>,
    /// No values, only the meshes
    #[arg(long, conflicts_with = "values")]
    mesh_only: bool,
    /// Only these values of this element, such as blade=pressure
    #[arg(long, value_name = "ELEMENT=NAMES", value_parser = element_rule)]
    element: Vec<String>,
    /// Leave out this element, or all below this parent
    #[arg(long, value_name = "ELEMENT")]
    skip_element: Vec<String>,
    /// Leave out all elements but this one, or those below this parent
    #[arg(long, value_name = "ELEMENT")]
    only_element: Vec<String>,
}

fn element_rule(text: &str) -> Result<String, &'static str> {
    text.contains('=')
        .then(|| text.into())
        .ok_or("name the values too, as in blade=pressure; --only-element picks whole elements")
}

impl SelectionOptions {
    pub fn selection(&self) -> blockyard::Result<Selection> {
        let mut selection = self
            .element
            .iter()
            .fold(Selection::all(), Selection::element_rule)
            .skip_elements(self.skip_element.clone());
        if !self.steps.is_empty() {
            selection = selection.with_steps(self.steps.join(",").parse::<Steps>()?);
        }
        if self.mesh_only || !self.values.is_empty() {
            selection = selection.values(self.values.clone());
        }
        if !self.only_element.is_empty() {
            selection = selection.only_elements(self.only_element.clone());
        }
        Ok(selection)
    }
}
