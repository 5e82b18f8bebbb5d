"""What probes and integrals give."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from blockyard._mesh import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Probes:
    """Values at some points over time. `probes["pressure"]` is indexed by step, point and any component."""

    points: Array
    steps: list[int]
    times: list[float | None]
    found: Array
    """Whether each point is in the mesh, by step and point. Where it is not, the values are NaN."""
    values: dict[str, Array]

    def __getitem__(self, value: str) -> Array:
        return self.values[value]

    def plot(self, value: str, axes: Axes | None = None) -> Axes:
        """Draw a value, or a vector's magnitude, with Matplotlib.

        It is drawn over time, or along the points where there are more of them than steps and over eight.
        """
        import numpy as np
        from matplotlib import pyplot

        axes = axes or pyplot.gca()
        numbers = self[value] if self[value].ndim == 2 else np.linalg.norm(self[value], axis=2)
        clock, when = ("step", self.steps) if None in self.times else ("time", self.times)
        if len(self.points) > max(len(self.steps), 8):
            distances = np.linalg.norm(np.diff(self.points, axis=0, prepend=self.points[:1]), axis=1).cumsum()
            axes.plot(distances, numbers.T, label=[f"{clock} {at:g}" for at in when])
            axes.set_xlabel("distance")
        else:
            axes.plot(np.array(when), numbers, label=[", ".join(f"{x:g}" for x in point) for point in self.points])
            axes.set_xlabel(clock)
        axes.set_ylabel(value, parse_math=False)
        if len(axes.lines) <= 12:
            axes.legend()
        return axes


@dataclass(frozen=True, eq=False)
class Integrals:
    """The integrals of one element at one step. Only its cells of the highest dimension count."""

    step: int
    time: float | None
    element: str
    dimension: int
    size: float
    """Its volume, area or length, as `dimension` says."""
    integral: dict[str, Any]
    """For each value a number or a vector, over the cells where that is not NaN."""
    mean: dict[str, Any]
    flux: float | None
    force: Array | None
    moment: Array | None

    @property
    def volume(self) -> float | None:
        """The size of a volume."""
        return self.size if self.dimension == 3 else None

    @property
    def area(self) -> float | None:
        """The size of a surface."""
        return self.size if self.dimension == 2 else None


def read_integrals(text: str) -> list[Integrals]:
    import numpy as np

    def numbers(found: list[float | None]) -> Any:
        array = np.array(found or [None], float)
        return float(array[0]) if len(array) == 1 else array

    return [
        Integrals(
            step=row["step"]["id"],
            time=row["step"]["time"],
            element=row["element"],
            dimension=row["dimension"],
            size=row["size"],
            integral={value["name"]: numbers(value["integral"]) for value in row["values"]},
            mean={value["name"]: numbers(value["mean"]) for value in row["values"]},
            flux=numbers([row["flux"]]) if has_flux else None,
            force=row["force"] and numbers(row["force"]),
            moment=row["moment"] and numbers(row["moment"]),
        )
        for row, has_flux in json.loads(text)
    ]
