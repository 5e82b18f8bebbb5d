"""The result of a contour or a slice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from blockyard._block import Block
from blockyard._lease import Lease
from blockyard._mesh import Array, CellList
from blockyard._selection import Name

if TYPE_CHECKING:
    import pyvista


class Surface(Lease):
    """A lease with one block of polydata at each step, in which each point is once.

    With one step, it gives that block's arrays directly. Otherwise `at` picks a step.
    """

    def at(self, step: int) -> Surface:
        """The surface of one step."""
        return Surface._of(self._handle.part(self._select({"steps": step})), self)

    def _block(self, step: int | None = None) -> Block:
        blocks = self.blocks(step)
        if len(blocks) != 1:
            raise TypeError(f"this surface has {len(blocks)} steps; pick one with .at(step)")
        return blocks[0]

    def __getitem__(self, value: Name) -> Array:
        """A value that was carried along. One on cells has the lines first, and then the triangles."""
        return self._block()[value]

    @property
    def points(self) -> Array:
        """Of shape (n, 3)."""
        return self._block().points

    @property
    def triangles(self) -> Array:
        """The points of each triangle, of shape (n, 3). Their normals point to higher values."""
        return rows(self._block().mesh.polys, 3)

    @property
    def lines(self) -> Array:
        """The points of each line that a 2-D mesh gave, of shape (n, 2)."""
        return rows(self._block().mesh.lines, 2)

    def to_pyvista(self, step: int | None = None) -> pyvista.DataSet:  # type: ignore[override]
        """One step as PolyData, as in `Block.to_pyvista`."""
        return self._block(step).to_pyvista()


def rows(cells: CellList | None, width: int) -> Array:
    assert cells is not None, "a surface has both lists"
    return cells.connectivity.reshape(-1, width)
