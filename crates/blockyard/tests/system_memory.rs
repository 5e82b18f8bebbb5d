//! The kernel's own view of the store. It is one test, so that no other test's memory is in view.

use blockyard::mesh::{Block, Extent};
use blockyard::write::{self, Compression};
use blockyard::{ArrayView, AsView, Budget, Mesh, Selection, Store};

fn mappings() -> Vec<String> {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    maps.lines().filter(|line| line.contains("/memfd:blockyard")).map(String::from).collect()
}

#[test]
fn segments_are_read_only_and_vanish() {
    let points = Vec::from_iter((0..3_000_000).map(|number| number as f32));
    let mesh = Mesh::Curvilinear { extent: Extent::of_points([100; 3]), points: ArrayView::new(&points, 3) };
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write::vtk_data_set(&mut file, &Block { mesh, values: Vec::new() }, Compression::None).unwrap();
    let descriptors = || std::fs::read_dir("/proc/self/fd").unwrap().count();
    let store = Store::embedded(Budget::Available);
    let before = descriptors();

    let lease = store.open(file.path()).unwrap().load(&Selection::all()).unwrap();
    assert!(lease.blocks()[0].mesh().points().unwrap().view().as_slice() == Some(&points[..]));
    assert!(matches!(&mappings()[..], [mapping] if mapping.contains(" r--p ")));
    assert_eq!(descriptors(), before + 1);

    drop(lease);
    assert_eq!((mappings(), descriptors(), store.status().unwrap().used_bytes), (vec![], before, 0));
}
