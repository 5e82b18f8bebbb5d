"""PyVista objects on copy-on-write mappings of the shared memory.

PyVista ignores NumPy's read-only flag, so it must never be given a plain view. Every array here has
a mapping of its own, since even two arrays of one object may be one copy in the store.
"""

from itertools import groupby
from typing import Any

try:
    import pyvista
except ImportError as error:
    raise ImportError("to_pyvista needs PyVista: pip install pyvista") from error
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkFloatArray, vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkCellArray

from blockyard._block import Block
from blockyard._mesh import Array, CellList, Mesh, read_mesh

# Before 9.6, VTK can hand an array's memory on without what keeps it alive.
MUST_COPY = not hasattr(vtkFloatArray, "GetBuffer")


def multiblock(blocks: list[Block]) -> pyvista.MultiBlock:
    elements = pyvista.MultiBlock()
    for name, pieces in groupby(blocks, key=lambda block: block.element):
        elements.append(pyvista.MultiBlock([data_set(block) for block in pieces]), name)
    if blocks and blocks[0].time is not None:
        elements.field_data["TimeValue"] = [blocks[0].time]
    return elements


def data_set(block: Block) -> pyvista.DataSet:
    view, key = block._holder._view, block._key
    result: pyvista.DataSet = grid(read_mesh(view.mesh(key, True)))
    data = {"point": result.GetPointData(), "cell": result.GetCellData(), "field": result.GetFieldData()}
    for id, association, name in view.values(key):
        data[association].AddArray(vtk_array(view.value(key, id, True), name))
        for attribute in view.attributes(key, id) if association != "field" else []:
            data[association].SetActiveAttribute(name, attribute)
    for association in ("point", "cell"):
        is_missing = not data[association].HasArray("vtkGhostType")
        if is_missing and (flags := view.ghost_flags(key, association == "cell", True)) is not None:
            data[association].AddArray(vtk_array(flags, "vtkGhostType"))
    # As pyvista.read does, this gives arrays that were saved as booleans or complex numbers their types.
    getattr(result, "_restore_metadata", lambda: None)()
    return result


def grid(mesh: Mesh) -> Any:
    kinds = {
        "image": pyvista.ImageData,
        "rectilinear": pyvista.RectilinearGrid,
        "curvilinear": pyvista.StructuredGrid,
        "unstructured": pyvista.UnstructuredGrid,
        "polydata": pyvista.PolyData,
    }
    result: Any = kinds[mesh.kind]()
    if mesh.extent is not None:
        result.SetExtent(mesh.extent)
    if mesh.points is not None:
        points = vtkPoints()
        points.SetData(vtk_array(mesh.points, "Points"))
        result.SetPoints(points)
    if mesh.direction is not None:
        result.SetOrigin(mesh.origin)
        result.SetSpacing(mesh.spacing)
        result.SetDirectionMatrix([entry for row in mesh.direction for entry in row])
    if mesh.axes is not None:
        result.SetXCoordinates(vtk_array(mesh.axes[0]))
        result.SetYCoordinates(vtk_array(mesh.axes[1]))
        result.SetZCoordinates(vtk_array(mesh.axes[2]))
    if mesh.cells is not None and mesh.cell_types is not None:
        cells = vtk_array(mesh.cell_types), cell_array(mesh.cells)
        if mesh.faces is not None and mesh.cell_faces is not None:
            result.SetPolyhedralCells(*cells, cell_array(mesh.cell_faces), cell_array(mesh.faces))
        else:
            result.SetCells(*cells)
    for name, lists in {"Verts": mesh.verts, "Lines": mesh.lines, "Polys": mesh.polys, "Strips": mesh.strips}.items():
        if lists is not None:
            getattr(result, f"Set{name}")(cell_array(lists))
    return result


def cell_array(lists: CellList) -> vtkCellArray:
    cells = vtkCellArray()
    cells.SetData(vtk_array(lists.offsets), vtk_array(lists.connectivity))
    return cells


def vtk_array(array: Array, name: str | None = None) -> Any:
    if array.dtype.kind == "U":
        result: Any = vtkStringArray()
        for text in array.tolist():
            result.InsertNextValue(text)
    else:
        result = numpy_to_vtk(array, deep=MUST_COPY)
    result.SetName(name)
    return result
