"""Meshes of every kind with given fields, saved by PyVista and loaded by Blockyard."""

import itertools

import numpy as np
import pyvista as pv

import blockyard
from oracle import vtk
from support import collection

T = pv.CellType
SOLIDS = {
    **{"tetrahedra": T.TETRA, "hexahedra": T.HEXAHEDRON, "wedges": T.WEDGE, "pyramids": T.PYRAMID},
    **{"polyhedra": T.POLYHEDRON, "pentagonal": T.PENTAGONAL_PRISM, "hexagonal": T.HEXAGONAL_PRISM},
    **{"tet10": T.QUADRATIC_TETRA, "hex20": T.QUADRATIC_HEXAHEDRON, "wedge15": T.QUADRATIC_WEDGE},
    **{"pyramid13": T.QUADRATIC_PYRAMID, "hex27": T.TRIQUADRATIC_HEXAHEDRON, "lagrange": T.LAGRANGE_HEXAHEDRON},
}
FLATS = {
    **{"triangles": T.TRIANGLE, "quads": T.QUAD, "tri6": T.QUADRATIC_TRIANGLE, "quad8": T.QUADRATIC_QUAD},
    **{"lagrange-tri": T.LAGRANGE_TRIANGLE, "lagrange-quad": T.LAGRANGE_QUADRILATERAL},
}
VOLUMES = ["image", "rotated", "rectilinear", "curvilinear", "left-handed", "voxels", *SOLIDS]
SURFACES = ["image-2d", "pixels", "strips", "polygons", *FLATS]


def lattice(cells, flat=False):
    counts = (cells + 1, cells + 1, 1 if flat else cells + 1)
    return pv.ImageData(dimensions=counts, spacing=[2 / cells] * 3, origin=(-1, -1, 0 if flat else -1))


def warped(points):
    """The faces of the cube stay where they are."""
    return points + 0.1 * np.prod(1 - points**2, axis=1, keepdims=True) * np.sin(3 * points[:, [1, 2, 0]])


def of_cells(cell_type, cells):
    source = vtk.vtkCellTypeSource(cell_type=cell_type, blocks_dimensions=[cells] * 3, cell_order=4, output_precision=1)
    source.Update()
    mesh = pv.wrap(source.GetOutput())
    mesh.clear_data()
    mesh.points = mesh.points * 2 / cells - [1, 1, mesh.bounds[5] > 0]
    return mesh


def cube(kind, cells=12):
    """It fills -1 to 1 on each axis, or on x and y; "rotated" is that, turned."""
    if kind in SOLIDS | FLATS:
        return of_cells((SOLIDS | FLATS)[kind], cells // 3 if kind.startswith("lagrange") else cells)
    mesh = lattice(cells, flat=kind in SURFACES)
    if kind == "rotated":
        mesh.direction_matrix = turn = pv.Transform().rotate_vector((1, 2, 3), 40).matrix[:3, :3]
        mesh.origin = turn @ [-1, -1, -1]
    elif kind == "rectilinear":
        axis = np.linspace(-1, 1, cells + 1)
        mesh = pv.RectilinearGrid(np.sinh(axis) / np.sinh(1), axis, axis[::-1].copy())
    elif kind in ("curvilinear", "left-handed"):
        mesh = mesh.cast_to_structured_grid()
        mesh.points = warped(mesh.points.astype(float)) * [1, 1 if kind == "curvilinear" else -1, 1]
    elif kind in ("voxels", "pixels"):
        mesh = mesh.cast_to_unstructured_grid()
    elif kind in ("strips", "polygons"):
        mesh = mesh.extract_surface(algorithm="dataset_surface")
        mesh = mesh.triangulate().strip() if kind == "strips" else mesh
        mesh.clear_data()
    return mesh


def centres(mesh):
    """The mean of each cell's points."""
    copy = mesh.cast_to_unstructured_grid()
    offsets, points = copy.cell_offsets, copy.points[copy.cell_connectivity]
    return np.add.reduceat(points.astype(float), offsets[:-1]) / np.diff(offsets)[:, None]


def with_fields(mesh, dtype=float, **fields):
    """A field whose name starts with `c_` is on cells."""
    for name, field in fields.items():
        data, places = (mesh.cell_data, centres(mesh)) if name.startswith("c_") else (mesh.point_data, mesh.points)
        data[name] = np.asarray(field(np.asarray(places, float)), dtype)
    return mesh


def save(folder, *steps, times=None):
    """Each step is a mesh, a list of blocks, or a dictionary of elements."""
    folder.mkdir(exist_ok=True)
    for number, step in enumerate(steps):
        elements = step if isinstance(step, dict) else {"mesh": step}
        tree = {name: pv.MultiBlock(part if isinstance(part, list) else [part]) for name, part in elements.items()}
        for blocks in tree.values():
            for index in range(len(blocks)):
                blocks.set_block_name(index, "")
        pv.MultiBlock(tree).save(folder / f"{number}.vtm")
    entries = (f'timestep="{time}" file="{number}.vtm"' for number, time in enumerate(times or range(len(steps))))
    (folder / "case.pvd").write_text(collection(*entries))
    return folder / "case.pvd"


def load(folder, *steps, **options):
    return blockyard.open(save(folder, *steps, **options)).load()


def turned(grid, order, flips):
    """The same structured block, with its axes in another order and direction."""

    def arrange(array, counts):
        cube = np.flip(array.reshape(*counts, -1, order="F"), flips).transpose(*order, 3)
        return np.ascontiguousarray(cube.reshape(array.shape, order="F"))

    counts = np.array(grid.dimensions)
    result = pv.StructuredGrid()
    result.points, result.dimensions = arrange(grid.points, counts), counts[list(order)]
    for name, array in grid.point_data.items():
        result.point_data[name] = arrange(array, counts)
    for name, array in grid.cell_data.items():
        result.cell_data[name] = arrange(array, counts - 1)
    return result


def in_blocks(grid, seed, unstructured=0.0):
    """Eight blocks of random sizes and orientations, of which some may be lists of hexahedra."""
    chance, blocks = np.random.default_rng(seed), []
    halves = [[(0, cut := chance.integers(1, count - 1)), (cut, count - 1)] for count in grid.dimensions]
    for box in itertools.product(*halves):
        block = turned(
            grid.extract_subset(np.ravel(box)), chance.permutation(3), np.flatnonzero(chance.random(3) < 0.5)
        )
        blocks.append(block.cast_to_unstructured_grid() if chance.random() < unstructured else block)
    return blocks


def radius(points):
    return np.linalg.norm(points, axis=1)


def areas(surface):
    """Each triangle's normal, as long as its area."""
    a, b, c = surface.points[surface.triangles].astype(float).transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


def open_edges(surface):
    """The ends of the edges that no triangle runs along the other way."""
    edges = {tuple(edge) for edge in surface.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2).tolist()}
    return surface.points[[a for a, b in edges if (b, a) not in edges]]
