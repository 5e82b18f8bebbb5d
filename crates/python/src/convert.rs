//! Names, selections, sizes and tickets, between their Python and Rust forms.

use blockyard::{Catalog, ElementId, Error, Key, Steps, ValueId};
use bytesize::ByteSize;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;

/// An element or a value, by name or by ID.
pub enum Name {
    Text(String),
    Id(u32),
}

impl FromPyObject<'_, '_> for Name {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match name.cast::<PyString>() {
            Ok(text) => Ok(Self::Text(text.to_cow()?.into())),
            Err(_) => name
                .extract()
                .map(Self::Id)
                .map_err(|_| PyTypeError::new_err(format!("{:?} is not a name or an ID", &*name))),
        }
    }
}

impl Name {
    fn key<Id>(self, id: fn(u32) -> Id) -> Key<Id> {
        match self {
            Self::Text(text) => Key::Text(text),
            Self::Id(number) => Key::Id(id(number)),
        }
    }
}

impl From<Name> for Key<ElementId> {
    fn from(name: Name) -> Self {
        name.key(ElementId)
    }
}

impl From<Name> for Key<ValueId> {
    fn from(name: Name) -> Self {
        name.key(ValueId)
    }
}

#[pyclass(frozen, module = "blockyard._native")]
pub struct Selection(pub blockyard::Selection);

#[pymethods]
impl Selection {
    /// `steps` are runs as the command spells them.
    #[new]
    fn new(
        steps: Option<Vec<String>>,
        values: Option<Vec<Name>>,
        elements: Option<Vec<Name>>,
        skip_elements: Vec<Name>,
        element_values: Vec<(Name, Vec<Name>)>,
    ) -> Result<Self> {
        let mut selection = blockyard::Selection::all().skip_elements(skip_elements);
        selection = match steps.as_deref() {
            None => selection,
            Some([]) => selection.steps([]),
            Some(runs) => selection.with_steps(runs.join(",").parse::<Steps>().map_err(Error::from)?),
        };
        selection = values.into_iter().fold(selection, blockyard::Selection::values);
        selection = elements.into_iter().fold(selection, blockyard::Selection::only_elements);
        Ok(Self(
            element_values
                .into_iter()
                .fold(selection, |selection, (element, values)| selection.element(element, values)),
        ))
    }
}

#[pyfunction]
pub fn size_text(bytes: u64) -> String {
    ByteSize(bytes).to_string()
}

pub fn parse_size(text: &str) -> PyResult<u64> {
    let size = text.parse::<ByteSize>();
    size.map(|size| size.0).map_err(|_| PyValueError::new_err(format!("{text:?} is not a size such as 500MB or 64GiB")))
}

/// Records reach Python as JSON.
pub fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("its keys are text")
}

pub fn catalog_json(catalog: &Catalog) -> String {
    json(&(Vec::from_iter(catalog.elements()), Vec::from_iter(catalog.values())))
}

pub fn write_ticket(ticket: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(ticket).expect("every ticket has an encoding")
}

pub fn read_ticket<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    postcard::from_bytes(bytes).map_err(|_| PyValueError::new_err("this was pickled by another version of Blockyard"))
}
