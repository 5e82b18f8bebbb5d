"""The points and cells of a block.

NumPy is imported only once an array is asked for. Its BLAS threads spin for a while after the
import, and would take cores from a script's first load.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Kind = Literal["image", "rectilinear", "curvilinear", "unstructured", "polydata"]


class CellList(NamedTuple):
    """Lists of indices, end to end: list i is `connectivity[offsets[i] : offsets[i + 1]]`."""

    offsets: Array
    connectivity: Array


@dataclass(frozen=True, eq=False)
class Mesh:
    """A block's mesh as it is stored. A field that its kind lacks is None. All follows VTK."""

    kind: Kind
    points: Array | None = None
    """Of shape (n, 3), in a curvilinear, unstructured or polydata mesh."""
    extent: list[int] | None = None
    """The first and last i, j and k of an image, rectilinear or curvilinear mesh. i runs fastest."""
    origin: list[float] | None = None
    """An image's points are `origin + direction @ (spacing * [i, j, k])`."""
    spacing: list[float] | None = None
    direction: list[list[float]] | None = None
    axes: tuple[Array, Array, Array] | None = None
    """The x, y and z of a rectilinear mesh."""
    cells: CellList | None = None
    """The points of each cell of an unstructured mesh."""
    cell_types: Array | None = None
    faces: CellList | None = None
    """The points of each face of the polyhedra."""
    cell_faces: CellList | None = None
    """The faces of each cell. Only a polyhedron has any."""
    verts: CellList | None = None
    """The cells of polydata count through `verts`, `lines`, `polys` and `strips`."""
    lines: CellList | None = None
    polys: CellList | None = None
    strips: CellList | None = None

    @property
    def dimensions(self) -> tuple[int, ...] | None:
        """The points along i, j and k. `block[name].reshape(*dimensions, -1, order="F")` is indexed so."""
        return tuple(len(indices) for indices in self._indices()) or None

    @property
    def cell_dimensions(self) -> tuple[int, ...] | None:
        """The same for cells."""
        return tuple(max(count - 1, 1) for count in self.dimensions or ()) or None

    def _indices(self) -> list[range]:
        ends = self.extent or []
        return [range(first, last + 1) for first, last in zip(ends[::2], ends[1::2], strict=True)]


def read_mesh(fields: dict[str, Any]) -> Mesh:
    for name in ("cells", "faces", "cell_faces", "verts", "lines", "polys", "strips"):
        if fields.get(name):
            fields[name] = CellList(*fields[name])
    return Mesh(**fields)


def implied_points(mesh: Mesh) -> Array:
    """Those of an image or a rectilinear mesh."""
    import numpy as np

    z, y, x = np.meshgrid(*(mesh.axes or mesh._indices())[::-1], indexing="ij", copy=False)
    points: Array = np.stack([x, y, z], axis=-1).reshape(-1, 3)
    if mesh.kind == "image":
        points = points @ (np.array(mesh.direction) * np.array(mesh.spacing)).T + np.array(mesh.origin)
    points.flags.writeable = False
    return points
