"""The filters from Python against VTK's fastest for each job, with its threads on and the data loaded."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyvista
import vtk

import blockyard
from cases import Case
from measure import BLOCKYARD, Timer, best_of, whole_process

Result = tuple[str, float, float, str]
PLANE = {"origin": (1.03, 0.97, 2.0), "normal": (1.0, 0.6, 0.2)}
LEVEL, Q_LEVEL = 0.9, 5.0
SCRIPT = """
import sys, time, pyvista
start = time.monotonic()
reader = pyvista.get_reader(sys.argv[1])
for step in range(reader.number_time_points):
    reader.set_active_time_point(step)
    blocks = reader.read().recursive_iterator()
    derived = (block.compute_derivative("velocity", gradient=False, qcriterion=True) for block in blocks)
    surfaces = [block.contour([float(sys.argv[3])], "qcriterion") for block in derived]
    pyvista.MultiBlock(surfaces).save(f"{sys.argv[2]}/step{step}.vtm", compression=None)
print(time.monotonic() - start)
"""


def timed(work: Callable[[], object]) -> Timer:
    def run() -> float:
        start = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - start
        del result
        return seconds

    return run


def meshes(lease: blockyard.Lease, step: int) -> list[Any]:
    """VTK's own copies, with their ranges and bounds worked out as ours are."""
    copies: list[Any] = [block.to_pyvista().copy() for block in lease.blocks(step)]
    for copy in copies:
        copy.GetPointData().SetScalars(copy.GetPointData().GetArray(0))
        copy.GetScalarRange(), copy.GetBounds()
    return copies


def run_filter(kind: str, blocks: list[Any], **settings: Any) -> list[Any]:
    outputs = []
    for block in blocks:
        algorithm = getattr(vtk, kind)()
        algorithm.SetInputData(block)
        for name, value in settings.items():
            if hasattr(algorithm, f"Set{name}"):
                getattr(algorithm, f"Set{name}")(*(value if isinstance(value, tuple) else (value,)))
        algorithm.Update()
        outputs.append(algorithm.GetOutputDataObject(0))
    return outputs


def race(name: str, ours: Timer, peers: dict[str, Callable[[], object]]) -> Result:
    mine, *theirs = best_of([ours, *map(timed, peers.values())])
    fastest, peer = min(zip(theirs, peers, strict=True))
    return name, mine, fastest, peer


def cutting(name: str, lease: blockyard.Lease, ours: Callable[[], Any], kinds: list[str], **settings: Any) -> Result:
    blocks, triangles = meshes(lease, 0), len(ours().triangles)
    peers = {kind: partial(run_filter, kind, blocks, ComputeNormals=False, **settings) for kind in kinds}
    for kind, peer in peers.items():
        if abs(sum(output.GetNumberOfCells() for output in peer()) / triangles - 1) > 0.1:
            raise RuntimeError(f"{kind} does not give about our {triangles} triangles")
    return race(name, timed(ours), dict(peers))


def contour(name: str, lease: blockyard.Lease, level: float) -> Result:
    kinds = {
        "image": ["vtkFlyingEdges3D"],
        "curvilinear": ["vtkContourFilter"],
        "unstructured": ["vtkContour3DLinearGrid"],
    }[lease.blocks()[0].kind]
    ours = partial(lease.contour, lease.values[0], level, values=[])
    return cutting(name, lease, ours, kinds, Value=(0, level), MergePoints=True, ComputeScalars=False)


def slicing(name: str, lease: blockyard.Lease) -> Result:
    kinds = {"image": "vtkFlyingEdgesPlaneCutter", "curvilinear": "vtkStructuredDataPlaneCutter"}
    kind = kinds.get(lease.blocks()[0].kind, "vtk3DLinearGridPlaneCutter")
    plane, ours = vtk.vtkPlane(**PLANE), partial(lease.slice, PLANE["origin"], PLANE["normal"])
    settings = {"Plane": plane, "MergePoints": True, "InterpolateAttributes": True, "GeneratePolygons": False}
    return cutting(name, lease, ours, [kind], BuildTree=False, **settings)


def afresh(load: Callable[[], blockyard.Lease], work: Callable[[blockyard.Lease], object]) -> Timer:
    """On a new lease each time, so that nothing is remembered about its meshes."""

    def run() -> float:
        with load() as lease:
            return timed(partial(work, lease))()

    return run


def q_criterion(name: str, entry: Path) -> Result:
    load = partial(blockyard.open(entry).load, "velocity", steps=0)
    settings = {"InputArrayToProcess": (0, 0, 0, 0, "velocity"), "ComputeQCriterion": True, "ComputeGradient": False}
    with load() as held:
        peer = partial(run_filter, "vtkGradientFilter", meshes(held, 0), **settings)
        return race(
            name, afresh(load, lambda lease: lease.derive("q_criterion", "velocity")), {"vtkGradientFilter": peer}
        )


def probes(name: str, entry: Path) -> Result:
    load = partial(blockyard.open(entry).load, "pressure")
    with load() as held:
        bounds = np.reshape(np.array(held.bounds()), (3, 2))
        points = np.random.default_rng(0).uniform(bounds[:, 0] + 0.1, bounds[:, 1] - 0.1, (1000, 3))
        cloud, steps = pyvista.PolyData(points), [meshes(held, step) for step in held.steps]

        def peer() -> None:
            for blocks in steps:
                # New objects on the same arrays have no locator yet.
                source = vtk.vtkMultiBlockDataSet()
                for index, block in enumerate(blocks):
                    source.SetBlock(index, block.copy(deep=False))
                run_filter("vtkCompositeDataProbeFilter", [cloud], SourceData=source)

        return race(name, afresh(load, lambda lease: lease.probe(points)), {"vtkCompositeDataProbeFilter": peer})


def end_to_end(entry: Path) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [
            BLOCKYARD,
            "contour",
            entry,
            "--by",
            f"q_criterion={Q_LEVEL}",
            "-o",
            f"{folder}/q.pvd",
        ]
        script: list[str | Path] = [sys.executable, "-c", SCRIPT, entry, folder, str(Q_LEVEL)]
        threaded = os.environ | {"VTK_SMP_BACKEND_IN_USE": "STDThread"}
        ours, theirs = best_of(
            [whole_process(command), lambda: float(subprocess.check_output(script, env=threaded))], repeats=2
        )
    return "zlib files to Q-criterion surfaces in files, 4 steps", ours, theirs, "a PyVista script"


def results(root: Path) -> Iterator[Result]:
    vtk.vtkSMPTools.SetBackend("STDThread")
    for grid in ("image", "curvilinear", "hexahedra"):
        for size, case in {"": Case(grid, "raw"), ", one block": Case(grid, "raw", 1, 160, 1)}.items():
            entry = case.make(root)
            with blockyard.open(entry).load("pressure", steps=0) as lease:
                yield contour(f"contour, {grid}{size}", lease, LEVEL)
                if not size:
                    yield slicing(f"slice, {grid}", lease)
            yield q_criterion(f"Q-criterion, {grid}{size}", entry)
        with blockyard.open(Case(grid, "raw", 4, 64, 1, is_noise=True).make(root)).load("pressure") as lease:
            yield contour(f"contour through most cells, {grid}", lease, 0.0)
        yield probes(f"1,000 probes at 4 steps, {grid}", Case(grid, "raw").make(root))
    yield end_to_end(Case().make(root))
