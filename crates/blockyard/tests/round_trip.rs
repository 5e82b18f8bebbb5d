//! What is written is read back, and no cut or changed byte gives a panic or a smaller result.

use blockyard::mesh::{Block, CellList, Extent, Faces, ImageGeometry, Value};
use blockyard::write::{self, Compression};
use blockyard::{ArrayView, AsView, Association, Budget, Lease, Mesh, Selection, Store};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn scalars<T: blockyard::mesh::Number>(numbers: &[T]) -> ArrayView<'_> {
    ArrayView::new(numbers, 1)
}

fn list(offsets: &'static [i32], connectivity: &'static [i32]) -> CellList<ArrayView<'static>> {
    CellList { offsets: scalars(offsets), connectivity: scalars(connectivity) }
}

/// Each kind of mesh, with four points.
fn meshes() -> Vec<Mesh<ArrayView<'static>>> {
    let (extent, points) = (Extent([[3, 4], [-1, 0], [0, 0]]), ArrayView::new(&[0.5f32; 12], 3));
    let polyhedra = [
        Faces::Stream { stream: scalars(&[1, 3, 0, 1, 2]), ends: scalars(&[-1, 5]) },
        Faces::Table { faces: list(&[0, 3], &[0, 1, 2]), cells: list(&[0, 0, 1], &[0]) },
    ];
    let geometry = ImageGeometry { origin: [0.1; 3], spacing: [1e-9; 3], direction: [[0.3; 3]; 3] };
    let mut meshes = vec![
        Mesh::Image { extent, geometry: Box::new(geometry) },
        Mesh::Rectilinear { extent, axes: [scalars(&[0.0, 1.0]), scalars(&[2.0f32, 3.0]), scalars(&[4.0])] },
        Mesh::Curvilinear { extent, points },
        Mesh::Poly {
            points,
            lists: Box::new([None, Some(list(&[0, 2], &[3, 1])), None, Some(list(&[0, 3], &[0, 1, 2]))]),
        },
    ];
    meshes.extend(polyhedra.map(|faces| Mesh::Unstructured {
        points,
        cells: list(&[0, 2, 5], &[2, 3, 0, 1, 2]),
        types: scalars(&[3u8, 42]),
        faces: Some(Box::new(faces)),
    }));
    meshes
}

fn load(bytes: &[u8]) -> blockyard::Result<Lease> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Store::embedded(Budget::Bytes(1 << 20)).open(file.path())?.load(&Selection::all())
}

fn assert_same(lease: &Lease, written: &Block<ArrayView>) {
    let [block] = lease.blocks() else { panic!("{} blocks", lease.blocks().len()) };
    assert_eq!(format!("{:?}", block.mesh().map(|_, array| array.view())), format!("{:?}", written.mesh));
    let values = block.values().map(|(value, array)| (&value.name, array.view()));
    assert!(values.eq(written.values.iter().map(|value| (&value.name, value.array))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..Default::default() })]

    #[test]
    fn whole_cut_and_changed_files(
        mesh in prop::sample::select(meshes()),
        name in "[a-z][ -~é]{0,12}",
        tuples in prop::collection::vec(any::<[u64; 4]>(), 1..1500),
        compression in prop::sample::select(vec![Compression::None, Compression::Zlib]),
        cut in any::<prop::sample::Index>(),
        changes in prop::collection::vec((0..1500usize, any::<u8>()), 1..4),
    ) {
        let array = ArrayView::new(tuples.as_flattened(), tuples.len() as u16);
        let block = Block { mesh, values: vec![Value::new(name, Association::Point, array)] };
        let mut bytes = Vec::new();
        write::vtk_data_set(&mut bytes, &block, compression).unwrap();
        assert_same(&load(&bytes).unwrap(), &block);

        let data_end = bytes.len() - "\n</AppendedData>\n</VTKFile>\n".len();
        prop_assert!(load(&bytes[..cut.index(data_end)]).is_err());
        prop_assert!(load(&bytes[..data_end - 1]).is_err());

        for (place, byte) in changes {
            bytes[place % data_end] = byte;
        }
        if let Ok(lease) = load(&bytes) {
            let cells: usize = lease.blocks().iter().map(|block| block.mesh().cell_count()).sum();
prop_assert_eq!(lease.stats()[0].cells, cells as u64);
        }
    }
}
