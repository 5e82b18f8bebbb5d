"""Time-varying multi-block cases, written with VTK's own writers.

The mesh stands still and the flow moves: a helical vortex in seeded turbulence, so that the arrays
compress about as badly as real results do.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import vtk
from numpy.typing import NDArray
from vtk.util.numpy_support import numpy_to_vtk

Floats = NDArray[np.float32]
COMPONENTS = {"pressure": 1, "density": 1, "temperature": 1, "velocity": 3}


@dataclass(frozen=True)
class Case:
    """`grid` is curvilinear, hexahedra or image. `encoding` is zlib (VTK's default: appended, base64),
    raw, lz4, ascii or meta (meta.xml)."""

    grid: str = "curvilinear"
    encoding: str = "zlib"
    blocks: int = 16
    side: int = 64
    steps: int = 4
    is_noise: bool = False
    """Whether the pressure is white noise about 0."""

    def make(self, root: Path) -> Path:
        """Write the case under `root` unless it is there, and give its entry file."""
        folder = root / f"{self.grid}-{self.encoding}-{self.blocks}x{self.side}x{self.steps}{'-noise' * self.is_noise}"
        entry = folder / ("meta.xml" if self.encoding == "meta" else "case.pvd")
        if not entry.exists():
            folder.mkdir(parents=True, exist_ok=True)
            points = [block_points(block, self.side, self.grid != "image") for block in range(self.blocks)]
            write = self.write_raw if self.encoding == "meta" else self.write_vtk
            entry.write_text(write(folder, points))
        return entry

    def write_raw(self, folder: Path, points: list[Floats]) -> str:
        for block, coordinates in enumerate(points):
            coordinates.tofile(folder / f"xyz_{block}.raw")
            for step in range(self.steps):
                values = flow(coordinates, 0.25 * step).values()
                (folder / f"q_{step}_{block}.raw").write_bytes(b"".join(array.tobytes() for array in values))
        declared = "".join(
            f"<value><id>{number}</id><name>{name}</name><components>{components}</components></value>"
            for number, (name, components) in enumerate(COMPONENTS.items())
        )
        return f"""<meta><type>float32</type><steps><count>{self.steps}</count></steps><values>{declared}</values>
            <elements><element><id>0</id><value><ids>0,1,2,3</ids><file>q_{{step}}_{{block}}.raw</file></value>
            <mesh><kind>curvilinear</kind><points><file>xyz_{{block}}.raw</file></points></mesh>
            <blocks><block><dimensions>{f"{self.side} " * 3}</dimensions><repeat>{self.blocks}</repeat></block></blocks>
            </element></elements></meta>"""

    def write_vtk(self, folder: Path, points: list[Floats]) -> str:
        meshes = [self.mesh(coordinates) for coordinates in points]
        entries = []
        for step in range(self.steps):
            blocks = vtk.vtkMultiBlockDataSet()
            for index, mesh in enumerate(meshes):
                arrays = flow(points[index], 0.25 * step)
                if self.is_noise:
                    arrays["pressure"] = np.random.default_rng(index).standard_normal(self.side**3, np.float32)
                for name, values in arrays.items():
                    array = numpy_to_vtk(values, deep=True)
                    array.SetName(name)
                    mesh.GetPointData().AddArray(array)
                blocks.SetBlock(index, mesh)
            self.write_step(blocks, folder / f"step{step:04}.vtm")
            entries.append(f'<DataSet timestep="{0.25 * step}" file="step{step:04}.vtm"/>')
        return f'<VTKFile type="Collection" version="0.1"><Collection>{"".join(entries)}</Collection></VTKFile>'

    def mesh(self, points: Floats) -> Any:
        if self.grid == "image":
            spacing = [1 / (self.side - 1)] * 3
            return vtk.vtkImageData(dimensions=[self.side] * 3, origin=points[0].tolist(), spacing=spacing)
        coordinates = vtk.vtkPoints()
        coordinates.SetData(numpy_to_vtk(points, deep=True))
        curvilinear = vtk.vtkStructuredGrid()
        curvilinear.SetDimensions(self.side, self.side, self.side)
        curvilinear.SetPoints(coordinates)
        if self.grid == "curvilinear":
            return curvilinear
        to_hexahedra = vtk.vtkAppendFilter()
        to_hexahedra.AddInputData(curvilinear)
        to_hexahedra.Update()
        return to_hexahedra.GetOutput()

    def write_step(self, blocks: Any, path: Path) -> None:
        writer = vtk.vtkXMLMultiBlockDataWriter()
        writer.SetFileName(str(path))
        writer.SetInputData(blocks)
        if self.encoding in ("raw", "ascii"):
            writer.SetCompressorTypeToNone()
        if self.encoding in ("raw", "lz4"):
            writer.EncodeAppendedDataOff()
        if self.encoding == "lz4":
            writer.SetCompressorTypeToLZ4()
        if self.encoding == "ascii":
            writer.SetDataModeToAscii()
        if not writer.Write():
            raise OSError(f"could not write {path}")


def block_points(block: int, side: int, is_warped: bool) -> Floats:
    axis = np.linspace(0, 1, side)
    z, y, x = np.meshgrid(axis, axis, axis, indexing="ij")
    points = np.stack([x.ravel(), y.ravel(), z.ravel()], axis=1) + np.array([block % 2, block // 2 % 2, block // 4])
    points += 0.04 * is_warped * np.sin(3 * points[:, [1, 2, 0]])
    return np.ascontiguousarray(points, dtype=np.float32)


def flow(points: Floats, time: float) -> dict[str, Floats]:
    rng = np.random.default_rng(0)
    x, y, z = points.T
    dx = x - 1 - 0.5 * np.cos(4 * z - time)
    dy = y - 1 - 0.5 * np.sin(4 * z - time)
    core = np.exp(-(dx * dx + dy * dy) / 0.04 - 0.5 * z)
    waves = rng.normal(0, 9, (3, 6)).astype(np.float32)
    eddies = np.sin(points @ waves + time) @ rng.normal(0, 0.01, (6, 4)).astype(np.float32)
    pressure = 1 - 0.6 * core + eddies[:, 3]
    swirl = np.stack([-8 * dy * core, 8 * dx * core, 1 - 0.3 * core], axis=1)
    arrays = [pressure, pressure ** (1 / 1.4), 288 * pressure ** (0.4 / 1.4), swirl + eddies[:, :3]]
    return {name: array.astype(np.float32) for name, array in zip(COMPONENTS, arrays, strict=True)}
