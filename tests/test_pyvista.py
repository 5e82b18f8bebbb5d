"""PyVista objects, against what VTK reads from the same files."""

import gc
import re
from pathlib import Path

import pytest
import pyvista

import blockyard
import made
from meshes import KINDS, assert_same, image, named, save, values, with_values
from oracle import np, numpy_support, read, vtk
from support import array, vtk_file, write


def is_in_shared_memory(array):
    address = numpy_support.vtk_to_numpy(array).ctypes.data
    ranges = re.findall(r"^(\w+)-(\w+) rw-p .*memfd:blockyard", Path("/proc/self/maps").read_text(), re.MULTILINE)
    return any(int(start, 16) <= address < int(end, 16) for start, end in ranges)


def mesh_arrays(mesh):
    getters = ["GetXCoordinates", "GetYCoordinates", "GetZCoordinates"]
    found = [getattr(mesh, name)() for name in getters if hasattr(mesh, name)]
    found += [mesh.GetPoints().GetData()] if mesh.IsA("vtkPointSet") else []
    found += [mesh.GetCellTypes()] if mesh.IsA("vtkUnstructuredGrid") else []
    for name in ["GetCells", "GetPolyhedronFaces", "GetVerts", "GetLines", "GetPolys", "GetStrips"]:
        if not mesh.IsA("vtkStructuredGrid") and not mesh.IsA("vtkCartesianGrid") and hasattr(mesh, name):
            found += [getattr(mesh, name)().GetOffsetsArray(), getattr(mesh, name)().GetConnectivityArray()]
    return found


@pytest.mark.parametrize("index_bits", [32, 64])
@pytest.mark.parametrize("extension", KINDS)
def test_every_kind_is_as_vtk_reads_it_uncopied_and_private(either_store, tmp_path, extension, index_bits):
    kind, make = KINDS[extension]
    path = save(kind, with_values(make()), tmp_path / f"a.{extension}", f"SetIdTypeToInt{index_bits}")
    expected = read(path)
    with blockyard.open(path).load() as lease:
        (block,) = lease.blocks()
        first, second = block.to_pyvista(), lease.to_pyvista()["mesh"][0]
        assert_same(first, expected)
        np.testing.assert_allclose(block.points, pyvista.wrap(expected).points, atol=1e-12)
        assert (block.n_points, block.n_cells) == (first.n_points, first.n_cells)
        for numbers in [*mesh_arrays(first), *values(first).values()]:
            assert is_in_shared_memory(numbers)
            numpy_support.vtk_to_numpy(numbers)[...] = 1
        assert_same(block.to_pyvista(), expected)
    gc.collect()
    assert_same(second, expected)


def test_polyhedra_in_the_older_layout(tmp_path):
    tetrahedron = "4  3 0 2 1  3 0 1 3  3 1 2 3  3 0 3 2 "
    lists = {
        "connectivity": "0 1 2 3  0 1  0 1 2 3",
        "offsets": "4 6 10",
        "faces": tetrahedron * 2,
        "faceoffsets": "17 -1 34",
    }
    topology = "".join(array(name, numbers, "Int64") for name, numbers in lists.items()) + array(
        "types", "42 3 42", "UInt8"
    )
    points = array("Points", "0 0 0 1 0 0 0 1 0 0 0 1", extra='NumberOfComponents="3"')
    piece = f'<Piece NumberOfPoints="4" NumberOfCells="3"><Points>{points}</Points><Cells>{topology}</Cells></Piece>'
    path = write(tmp_path, {"a.vtu": vtk_file("UnstructuredGrid", piece)})
    mesh = blockyard.open(path).load().blocks()[0].to_pyvista()
    assert_same(mesh, read(path))
    assert mesh.volume == pytest.approx(2 / 6)


def test_a_write_to_a_still_mesh_reaches_no_other_step_lease_or_process(server, rotor, agent):
    lease, other = blockyard.open(rotor).load(), agent()
    other("lease = blockyard.open(entry).load()", entry=rotor)
    for step in lease.steps:
        for mesh in lease.to_pyvista(step)["wake"]:
            mesh.points *= 1000
            mesh["p"][:] = 0
            assert mesh.bounds[1] == 1000 * (made.POINTS - 1)
    assert len(made.holdings(lease)) == len(made.holdings(blockyard.open(rotor).load())) == 16
    assert len(other("made.holdings(lease)")) == 16


def test_two_arrays_that_are_one_copy_in_the_store_are_two_in_pyvista(tmp_path):
    axis = np.arange(3.0)
    pyvista.RectilinearGrid(axis, axis, axis).save(tmp_path / "a.vtr")
    (block,) = blockyard.open(tmp_path / "a.vtr").load().blocks()
    assert np.shares_memory(*block.mesh.axes[:2])
    mesh = block.to_pyvista()
    mesh.x[:] = 7
    assert mesh.y.tolist() == [0, 1, 2]


def test_memory_stays_for_whatever_vtk_passes_it_to_and_then_goes_back(either_store, rotor):
    with blockyard.open(rotor).load("p") as lease:
        copy = lease.block(1, "wake").to_pyvista().copy(deep=False).elevation()
    gc.collect()
    assert blockyard.status().used_bytes == made.MESHES + made.ONE_VALUE
    assert (copy["p"] == made.number(1, "wake", 0, "p")).all()
    del copy
    gc.collect()
    assert blockyard.status().used_bytes == 0


def test_ghost_flags_and_field_data_come_along(tmp_path):
    source = with_values(image())
    flags = np.zeros(source.GetNumberOfCells(), "uint8")
    flags[:4] = vtk.vtkDataSetAttributes.HIDDENCELL
    source.GetCellData().AddArray(named("vtkGhostType", flags))
    source.GetFieldData().AddArray(pyvista.convert_array(np.array(["a", "bc"]), name="note"))
    path = save("ImageData", source, tmp_path / "a.vti")
    (block,) = blockyard.open(path).load(["float32", "note"]).blocks()
    mesh = block.to_pyvista()
    assert [mesh.IsCellVisible(cell) for cell in (3, 4)] == [0, 1]
    assert mesh.field_data["note"].tolist() == block["note"].tolist() == ["a", "bc"]
    assert (block.ghost_flags() == flags).all()


def test_attributes_and_types_are_those_that_pyvista_reads(tmp_path):
    sphere = pyvista.Sphere()
    sphere["height"], sphere["is_up"] = sphere.points[:, 2], sphere.points[:, 2] > 0
    sphere.save(tmp_path / "a.vtp")
    ours, theirs = blockyard.open(tmp_path / "a.vtp").load().to_pyvista()[0][0], pyvista.read(tmp_path / "a.vtp")
    assert (ours.active_scalars_name, ours["is_up"].dtype) == ("height", bool)
    np.testing.assert_array_equal(ours.rotate_x(90)["Normals"], theirs.rotate_x(90)["Normals"])


def test_more_arrays_than_a_process_may_have_mappings(rotor):
    block = blockyard.open(rotor).load().block(0, "wake")
    arrays = [block.writable("p") for _ in range(70_000)]
    for index, own in enumerate(arrays):
        own[0] = index
    assert [own[0] for own in arrays] == list(range(70_000))
    assert {own[-1] for own in arrays} == {made.number(0, "wake", 0, "p")}
