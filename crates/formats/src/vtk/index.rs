//! Files that list other files: the parallel forms, .vtm, .vtpc, .vtpd and .vthb.

use std::sync::Arc;

use blockyard_mesh::{Association, Block, NumberType, ReadError, StoredArray, Value};
use foldhash::HashMap;

use super::data_array::{Arrays, time_value};
use super::data_set;
use crate::array::Missing;
use crate::input::InputFile;
use crate::xml::{self, Document, Node};

pub struct Index {
    pub time: Option<f64>,
    pub children: Vec<Child>,
    /// Field data, which goes to every block below.
    fields: Vec<Value<StoredArray>>,
    /// The only point and cell values that the pieces of a parallel file give.
    declared: Option<Vec<Value<(NumberType, u16)>>>,
}

pub struct Child {
    /// The path of named nodes that leads to it; empty if there are none.
    pub element: String,
    /// The file's name as it is written.
    pub file: String,
}

/// Joins two parts of an element's path, either of which may be empty.
pub fn join(parent: &str, child: &str) -> String {
    [parent, child].join(if parent.is_empty() || child.is_empty() { "" } else { "/" })
}

impl Index {
    pub fn new(document: &Document, primary: &Node) -> Result<Self, ReadError> {
        let arrays = Arrays::new(document)?;
        // VTK writes a composite's field data beside the primary node, and a parallel file's inside it.
        let parent = if primary.child("FieldData").is_some() { primary } else { &document.root };
        let fields = arrays.values(parent, Association::Field, None)?;
        let mut index = Self { time: time_value(&fields)?, children: Vec::new(), fields, declared: None };
        match &*primary.name {
            "vtkMultiBlockDataSet" | "vtkMultiPieceDataSet" | "vtkMultiGroupDataSet" => {
                index.add_tree(primary, "", true)
            }
            "vtkPartitionedDataSet" => index.add_tree(primary, "", false),
            "vtkPartitionedDataSetCollection" => index.add_collection(document, primary)?,
            "vtkOverlappingAMR" | "vtkNonOverlappingAMR" | "vtkHierarchicalBoxDataSet" | "vtkHierarchicalDataSet" => {
                index.add_levels(primary)
            }
            name if name.strip_prefix('P').is_some_and(|kind| data_set::KINDS.contains(&kind)) => {
                index.add_pieces(&arrays, primary)?
            }
            "Collection" => {
                return Err(document.error(primary, "a .pvd is a whole case, and cannot be a step or part of another"));
            }
            name => {
                return Err(document
                    .error(primary, format_args!("{name} is not a kind of mesh that is read; {}", crate::FORMATS)));
            }
        }
        Ok(index)
    }

    /// A `<DataSet>` without a file is a block that is empty.
    fn add_tree(&mut self, parent: &Node, path: &str, names_count: bool) {
        for node in &parent.children {
            let path = join(path, node.attribute("name").filter(|_| names_count).unwrap_or_default());
            match &*node.name {
                "DataSet" => {
                    self.children.extend(node.attribute("file").map(|file| Child { element: path, file: file.into() }))
                }
                "Block" => self.add_tree(node, &path, names_count),
                "Piece" | "Partitions" => self.add_tree(node, &path, false),
                _ => {}
            }
        }
    }

    /// Each level of refinement is an element. Old files have no `<Block>`s, and name the level on
    /// each data set.
    fn add_levels(&mut self, parent: &Node) {
        for node in &parent.children {
            let level = format!("level{}", node.attribute("level").or(node.attribute("group")).unwrap_or("0").trim());
            self.add_tree(node, &level, false);
            self.children.extend(node.attribute("file").map(|file| Child { element: level, file: file.into() }));
        }
    }

    fn add_collection(&mut self, document: &Document, collection: &Node) -> Result<(), ReadError> {
        let mut places = HashMap::default();
        if let Some(node) = collection.child("DataAssembly") {
            let decoded = base64_simd::forgiving_decode_to_vec(document.text(node)?.as_bytes())
                .map_err(|_| document.error(node, "this is not base64"))?;
            assembly_places(&xml::parse_bytes(&decoded).map_err(|cause| document.error(node, cause))?, "", &mut places);
        }
        for (position, node) in (0..).zip(collection.all("Partitions")) {
            let place = places.get(&document.number(node, "index")?.unwrap_or(position)).map_or("", String::as_str);
            let name = node.attribute("name").filter(|&name| place.rsplit('/').next() != Some(name));
            self.add_tree(node, &join(place, name.unwrap_or_default()), false);
        }
        Ok(())
    }

    fn add_pieces(&mut self, arrays: &Arrays<'_>, parent: &Node) -> Result<(), ReadError> {
        let sources = parent.all("Piece").filter_map(|piece| piece.attribute("Source"));
        self.children.extend(sources.map(|file| Child { element: String::new(), file: file.into() }));
        let declared = self.declared.insert(Vec::new());
        for (tag, association) in [("PPointData", Association::Point), ("PCellData", Association::Cell)] {
            for (position, node) in arrays.within(parent.child(tag)).enumerate() {
                let (stored, components) = arrays.declared(node)?;
                declared.push(Value {
                    name: arrays.value_name(node, position),
                    association,
                    array: (stored.unpacked(), components),
                });
            }
        }
        Ok(())
    }

    /// Gives a block of the file `piece` the values that this index says it has.
    pub fn amend(&self, index: &InputFile, piece: &std::path::Path, block: &mut Block<StoredArray>) {
        fn key<A>(value: &Value<A>) -> (Association, Arc<str>) {
            (value.association, value.name.clone())
        }
        if self.declared.is_none() && self.fields.is_empty() {
            return;
        }
        let mut present: HashMap<_, _> = block.values.iter().map(|value| (key(value), false)).collect();
        for value in self.declared.iter().flatten() {
            if present.insert(key(value), true).is_none() && block.mesh.tuples(value.association) != Some(0) {
                let cause = format!("{} lists it, but this piece lacks it; select other values", index.path.display());
                let error = ReadError::new(piece, cause).at(format_args!("array {:?}", value.name));
                let array = Arc::new(Missing { number_type: value.array.0, components: value.array.1, error });
                block.values.push(Value { name: value.name.clone(), association: value.association, array });
            }
        }
        if self.declared.is_some() {
            block.values.retain(|value| value.association == Association::Field || present[&key(value)]);
        }
        block.values.extend(self.fields.iter().filter(|field| !present.contains_key(&key(field))).cloned());
    }
}

/// The path of the first node of an assembly that holds each data set.
fn assembly_places(node: &Node, path: &str, places: &mut HashMap<u32, String>) {
    for child in &node.children {
        match child.attribute("id").and_then(|id| id.parse().ok()) {
            Some(id) if child.name == "dataset" => drop(places.entry(id).or_insert_with(|| path.into())),
            _ => assembly_places(child, &join(path, child.attribute("label").unwrap_or(&child.name)), places),
        }
    }
}
