//! Small cases whose every number can be worked out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use blockyard::mesh::{Block, Extent, Value};
use blockyard::write::{self, Compression};
use blockyard::{ArrayView, Association, Budget, Case, Mesh, Store};
use tempfile::TempDir;

pub const POINTS: usize = 1024;
pub const STEPS: u32 = 4;
pub const ELEMENTS: [&str; 2] = ["blade", "wake"];
pub const BLOCKS: u32 = 2;
pub const VALUES: [&str; 2] = ["p", "q"];

/// What every point of a block holds.
pub fn number(step: u32, element: u32, block: u32, value: u32) -> f32 {
    (1000 * step + 100 * element + 10 * block + value) as f32
}

pub fn save(path: &Path, mesh: Mesh<ArrayView>, values: &[(&str, Association, ArrayView)]) {
    let values = values.iter().map(|&(name, association, array)| Value::new(name, association, array));
    let block = Block { mesh, values: values.collect() };
    write::vtk_data_set(&mut File::create(path).unwrap(), &block, Compression::None).unwrap();
}

/// Lines of points along x. The blade moves along z, and the wake stands still.
pub struct Rotor {
    pub folder: TempDir,
    pub store: Store,
}

impl Rotor {
    pub fn new(budget: Budget) -> Self {
        let rotor = Self { folder: tempfile::tempdir().unwrap(), store: Store::embedded(budget) };
        for step in 0..STEPS {
            let name = |element, block| {
                rotor.write_block(step, element, block, 0.0);
                rotor.block_path(step, element, block).display().to_string()
            };
            let elements = [0, 1].map(|e| (ELEMENTS[e as usize], (0..BLOCKS).map(|block| name(e, block)).collect()));
            let mut file = File::create(rotor.folder.path().join(format!("{step}.vtm"))).unwrap();
            write::vtk_multiblock(&mut file, &elements).unwrap();
        }
        rotor.write_index(STEPS);
        rotor
    }

    pub fn block_path(&self, step: u32, element: u32, block: u32) -> PathBuf {
        self.folder.path().join(format!("{step}_{element}_{block}.vts"))
    }

    pub fn write_block(&self, step: u32, element: u32, block: u32, shift: f32) {
        let (y, z) = ((BLOCKS * element + block) as f32, if element == 0 { step as f32 } else { 0.0 });
        let points: Vec<_> = (0..POINTS).flat_map(|x| [x as f32, y, z]).collect();
        let mesh =
            Mesh::Curvilinear { extent: Extent::of_points([POINTS as i32, 1, 1]), points: ArrayView::new(&points, 3) };
        let numbers = [0, 1].map(|value| [number(step, element, block, value) + shift; POINTS]);
        let values = [0, 1].map(|value| (VALUES[value], Association::Point, ArrayView::new(&numbers[value], 1)));
        save(&self.block_path(step, element, block), mesh, &values);
    }

    pub fn write_index(&self, steps: u32) {
        let mut text = Vec::new();
        write::vtk_collection(&mut text, &Vec::from_iter((0..steps).map(|step| (step.into(), format!("{step}.vtm")))))
            .unwrap();
        fs::write(self.folder.path().join("case.pvd"), text).unwrap();
    }

    pub fn open(&self) -> Case {
        self.store.open(self.folder.path().join("case.pvd")).unwrap()
    }

    pub fn used(&self) -> u64 {
        self.store.status().unwrap().used_bytes
    }
}
