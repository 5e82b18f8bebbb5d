//! Writes the rotor in two forms: as VTK files, and as raw arrays under a `meta.xml`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use blockyard::mesh::{Block, CellList, Extent, Value};
use blockyard::write::{self, Compression};
use blockyard::{ArrayView, Association, CellType, Mesh};
use rayon::prelude::*;

use super::rotor::{DENSITY, ELEMENTS, Element, PRESSURE, Quantity, STEPS, TIME_STEP, VELOCITY, flow};

/// Its presence says that the files beside it are the demo's, and may be replaced.
const MARKER: &str = ".blockyard-demo";
const PVD: &str = "wake.pvd";
const MANIFEST: &str = "meta.xml";
const VTK_FOLDER: &str = "wake";
const RAW_FOLDER: &str = "raw";

/// Gives the two entry files.
pub fn write(dir: &Path) -> Result<[PathBuf; 2]> {
    let mut taken = [PVD, MANIFEST, VTK_FOLDER, RAW_FOLDER].into_iter().map(|name| dir.join(name));
    if let Some(path) = taken.find(|path| path.symlink_metadata().is_ok()).filter(|_| !dir.join(MARKER).exists()) {
        bail!("{} exists and is not the demo's; name another folder", path.display());
    }
    save(&dir.join(MARKER), b"")?;
    let steps = (0..STEPS).into_par_iter().map(|step| Ok((TIME_STEP * step as f64, write_step(dir, step)?)));
    let mut index = Vec::new();
    write::vtk_collection(&mut index, &steps.collect::<Result<Vec<_>>>()?)?;
    save(&dir.join(PVD), &index)?;
    save(&dir.join(MANIFEST), manifest().as_bytes())?;
    Ok([dir.join(PVD), dir.join(MANIFEST)])
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Gives the name of the step's .vtm.
fn write_step(dir: &Path, step: usize) -> Result<String> {
    let files = |element: &Element| {
        (0..element.blocks).map(|block| write_block(dir, element, block, step)).collect::<Result<_>>()
    };
    let elements = ELEMENTS.iter().map(|element| Ok((element.name, files(element)?))).collect::<Result<Vec<_>>>()?;
    let (name, mut index) = (format!("{VTK_FOLDER}/step{step:02}.vtm"), Vec::new());
    write::vtk_multiblock(&mut index, &elements)?;
    save(&dir.join(&name), &index)?;
    Ok(name)
}

/// Gives the name of the block's VTK file, as its .vtm has it.
fn write_block(dir: &Path, element: &Element, block: usize, step: usize) -> Result<String> {
    let coordinates = element.points(block, step);
    let numbers: Vec<_> = element.values.iter().map(|&quantity| flow(quantity, &coordinates, step)).collect();
    let value = |(&(_, name, components), numbers): (&Quantity, _)| {
        Value::new(name, Association::Point, ArrayView::new::<f32>(numbers, components))
    };
    let values: Vec<_> = element.values.iter().zip(numbers.iter().map(Vec::as_slice)).map(value).collect();

    let hexahedra = if element.is_unstructured { element.hexahedra() } else { Vec::new() };
    let (offsets, types) = (
        Vec::from_iter((0..=hexahedra.len() as i32).map(|cell| 8 * cell)),
        vec![CellType::HEXAHEDRON.0; hexahedra.len()],
    );
    let (points, connectivity) =
        (ArrayView::new(coordinates.as_flattened(), 3), ArrayView::new(hexahedra.as_flattened(), 1));
    let mesh = if element.is_unstructured {
        let cells = CellList { offsets: ArrayView::new(&offsets, 1), connectivity };
        Mesh::Unstructured { points, cells, types: ArrayView::new(&types, 1), faces: None }
    } else {
        Mesh::Curvilinear { extent: Extent::of_points(element.dimensions), points }
    };

    let raw = dir.join(RAW_FOLDER).join(element.name);
    save(
        &raw.join(format!("q_{step:02}_{block}.raw")),
        &values.iter().map(|value| value.array.bytes()).collect::<Vec<_>>().concat(),
    )?;
    if element.turns {
        save(&raw.join(format!("xyz_{step:02}_{block}.raw")), points.bytes())?;
    } else if step == 0 {
        save(&raw.join(format!("mesh_{block}.raw")), &[points.bytes(), connectivity.bytes()].concat())?;
    }

    let (name, mut bytes) =
        (format!("step{step:02}/{}_{block}.{}", element.name, write::vtk_extension(&mesh)), Vec::new());
    write::vtk_data_set(&mut bytes, &Block { mesh, values }, Compression::Zlib)?;
    save(&dir.join(VTK_FOLDER).join(&name), &bytes)?;
    Ok(name)
}

fn manifest() -> String {
    let byte_order = if cfg!(target_endian = "big") { "big" } else { "little" };
    let value = |(id, name, components): Quantity| {
        format!("    <value><id>{id}</id><name>{name}</name><components>{components}</components></value>\n")
    };
    let values = [PRESSURE, VELOCITY, DENSITY].map(value).concat();
    let elements: String = ELEMENTS.iter().enumerate().map(|(id, element)| manifest_element(id, element)).collect();
    format!(
        "<meta>
  <byte-order>{byte_order}</byte-order>
  <type>float32</type>
  <steps><count>{STEPS}</count><time-step>{TIME_STEP}</time-step></steps>
  <values>\n{values}  </values>
  <elements>\n{elements}  </elements>
</meta>\n"
    )
}

fn manifest_element(id: usize, element: &Element) -> String {
    let Element { name, blocks, dimensions: [ni, nj, nk], values, .. } = element;
    let ids = values.iter().map(|(id, ..)| id.to_string()).collect::<Vec<_>>().join(",");
    let mesh_file = if element.turns { "xyz_{step:2}_{block}" } else { "mesh_{block}" };
    let mesh_file = format!("<file>{RAW_FOLDER}/{name}/{mesh_file}.raw</file>");
    let (kind, cells, size) = if element.is_unstructured {
        let size = format!("<points>{}</points><cells>{}</cells>", ni * nj * nk, element.hexahedra().len());
        ("unstructured", format!("\n        <cells><shape>hexahedron</shape>{mesh_file}</cells>"), size)
    } else {
        ("curvilinear", String::new(), format!("<dimensions>{ni},{nj},{nk}</dimensions>"))
    };
    format!(
        "    <element>
      <id>{id}</id>
      <name>{name}</name>
      <value><size>{}</size><ids>{ids}</ids><file>{RAW_FOLDER}/{name}/q_{{step:2}}_{{block}}.raw</file></value>
      <mesh>
        <kind>{kind}</kind>
        <points>{mesh_file}</points>{cells}
      </mesh>
      <blocks><block>{size}<repeat>{blocks}</repeat></block></blocks>
    </element>\n",
        values.len()
    )
}
