"""The filters and the export against VTK, on made-up meshes and on the corpus of public files."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import pyvista as pv
from numpy.testing import assert_allclose

import blockyard
from domains import areas, cube, load, radius, with_fields
from meshes import KINDS, assert_same, save, with_values
from oracle import read, vtk
from support import ROOT

CORPUS = Path(os.environ.get("BLOCKYARD_CORPUS", ROOT.parent / "shared/corpus"))
INDEX = CORPUS / "expected.json"
PUBLIC = [name for name in json.loads(INDEX.read_text())["cases"] if name.startswith("vtk-")] if INDEX.exists() else []
PUBLIC = [name for name in PUBLIC if not name.startswith("vtk-legacy")] or [
    pytest.param("", marks=pytest.mark.skip("no corpus"))
]


def wavy(points):
    return np.sin(2.1 * points[:, [1, 2, 0]] + 1.3 * points + 0.3)


@pytest.mark.parametrize("kind", ["image", "rotated", "rectilinear", "curvilinear", "image-2d"])
def test_derived_values_on_grids(tmp_path, kind):
    mesh = with_fields(cube(kind), v=wavy, c_v=wavy)
    lease = load(tmp_path, mesh)
    (block,) = lease.blocks()
    source = mesh.cast_to_structured_grid() if kind == "rotated" else mesh
    theirs = source.compute_derivative("v", divergence=True, vorticity=True, qcriterion="q_criterion")
    for operation in ("gradient", "divergence", "vorticity", "q_criterion"):
        assert_allclose(block[lease.derive(operation, "v")], theirs[operation], atol=2e-5)
    assert_allclose(block[lease.derive("cell_to_point", "c_v")], mesh.cell_data_to_point_data()["c_v"], atol=1e-12)


@pytest.mark.parametrize("kind", ["image", "curvilinear", "tetrahedra", "pyramids"])
def test_probes_and_the_points_of_a_contour(tmp_path, kind):
    mesh = with_fields(cube(kind), s=lambda x: wavy(x)[:, 0], c_v=wavy)
    lease, points = load(tmp_path, mesh), np.random.default_rng(0).uniform(-0.55, 0.55, (300, 3))
    theirs = pv.PolyData(points).sample(mesh, tolerance=1e-9)
    assert_allclose(lease.probe(points)["s"][0], theirs["s"], atol=2e-4)
    assert np.isclose(lease.probe(points)["c_v"][0], theirs["c_v"]).mean() > 0.98
    ours, theirs = lease.contour("s", 0.3).points, mesh.contour([0.3], "s").clean().points
    assert_allclose(np.sort(ours, axis=0), np.sort(theirs, axis=0), atol=1e-6)


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("extension", KINDS)
def test_vtk_reads_an_export_as_it_reads_the_original(tmp_path, extension, compress):
    kind, make = KINDS[extension]
    original = save(kind, with_values(make()), tmp_path / f"in.{extension}")
    lease = blockyard.open(original).load()
    for name in (f"out.{extension}", "out.vtm", "a <b> & c.pvd"):
        lease.export(tmp_path / name, compress=compress)
        found = pv.read(tmp_path / name)
        assert_same(found if isinstance(found, pv.DataSet) else next(found.recursive_iterator()), read(original))
        assert_same(blockyard.open(tmp_path / name).load().blocks()[0].to_pyvista(), read(original))


def test_hexahedra_of_higher_order_from_before_vtk_9(tmp_path):
    mesh = cube("lagrange", 6)
    path = save("UnstructuredGrid", mesh, tmp_path / "a.vtu", "SetDataModeToAscii")
    old = path.read_text().replace('version="2.2"', 'version="0.1"').replace('version="2.3"', 'version="0.1"')
    path.write_text(old)
    assert (pv.read(path).cell_connectivity != mesh.cell_connectivity).any()
    assert_same(blockyard.open(path).load().blocks()[0].to_pyvista(), read(path))


def size(mesh, dimension):
    name = ["", "Length", "Area", "Volume"][dimension]
    return abs(mesh.compute_cell_sizes(length=True)[name]).sum() if mesh.n_cells else 0


@pytest.mark.parametrize("name", PUBLIC)
def test_public_files(name):
    """VTK gets each block with the cells that count: those of its highest dimension that are no ghosts."""
    lease = blockyard.open(CORPUS / name).load(steps=-1)
    meshes = []
    for block in lease.blocks():
        mesh = block.to_pyvista() if block.n_cells else pv.UnstructuredGrid()
        mesh = (
            mesh.cast_to_structured_grid() if block.kind == "image" and block.n_cells else mesh
        ).cast_to_unstructured_grid()
        types = {number: vtk.vtkCellTypeUtilities.GetDimension(number) for number in block.cell_counts}
        dimension = max(types.values(), default=0)
        is_shown = np.isin(mesh.celltypes, [number for number in types if types[number] == dimension])
        flags = block.ghost_flags()
        meshes += [(mesh.extract_cells(is_shown if flags is None else is_shown & (flags & 41 == 0)), dimension)] * (
            dimension > 1
        )
    is_amr = "level1" in lease.elements
    is_linear = all(number < 17 or number == 42 for block in lease.blocks() for number in block.cell_counts)
    rows = lease.integrate([], together=True)
    # Within a few large polygons, the two interpolate too differently.
    if sum(mesh.n_cells for mesh, _ in meshes) < 5 or is_amr:
        assert all(np.isfinite(row.size) for row in rows)
        return
    close = {"rel": 0.02 if is_linear else 0.2}
    assert rows[0].size == pytest.approx(
        sum(size(mesh, top) for mesh, top in meshes if top == rows[0].dimension), **close
    )

    def assert_agrees(ours, cut):
        lengths = radius(np.diff(ours.points[ours.lines].astype(float), axis=1)[:, 0])
        theirs = [sum(size(cut(mesh), top - 1) for mesh, top in meshes if top == wanted) for wanted in (2, 3)]
        assert [lengths.sum(), radius(areas(ours)).sum()] == pytest.approx(theirs, **close)

    origin, normal = np.reshape(lease.bounds(), (3, 2)) @ [0.4713, 0.5287], (1, 0.317, 0.213)
    assert_agrees(lease.slice(origin, normal), lambda mesh: mesh.slice(normal, origin=origin))
    scalars = [v for v in lease.catalog.values if (v.association, v.components, v.type[0]) == ("point", 1, "f")]
    for value in scalars[:2]:
        if value.name in lease.values and (ends := lease.range(value.id)) and ends[0] < ends[1]:
            level = np.dot(ends, [0.4713, 0.5287])
            cut = lambda mesh: mesh.contour([level], value.name) if value.name in mesh.point_data else pv.PolyData()  # noqa: B023, E731
            assert_agrees(lease.contour(value.id, level), cut)
            lease.derive("gradient", value.id)
