"""An open case, and the ways to load it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from blockyard import _native
from blockyard._display import counted, page
from blockyard._lease import Lease
from blockyard._progress import Progress, reporting
from blockyard._records import Catalog, Survey, read_catalog, read_survey
from blockyard._selection import Name, Names, Selection, Steps, Where, select

if TYPE_CHECKING:
    from typing_extensions import Unpack

MAX_WARNINGS = 3


class Case:
    """One simulation result on disk. It holds no arrays. Threads can share it, and it pickles."""

    def __init__(self, source: _native.Case | bytes) -> None:
        if not isinstance(source, _native.Case | bytes):
            raise TypeError("blockyard.open opens a case")
        self._source = source

    @property
    def _handle(self) -> _native.Case:
        # A pickled case opens at its first use, since a worker pool loses an error in unpickling.
        if isinstance(self._source, bytes):
            self._source = _native.Case.reopen(self._source)
        return self._source

    def __reduce__(self) -> tuple[type[Case], tuple[bytes]]:
        return Case, (self._source if isinstance(self._source, bytes) else self._source.ticket(),)

    @property
    def name(self) -> str:
        """What it was opened by."""
        return self._handle.name()

    @property
    def catalog(self) -> Catalog:
        """The elements and values of the first step and of each step loaded since, with IDs and types."""
        return read_catalog(self._handle.catalog())

    @property
    def elements(self) -> list[str]:
        """The names of the elements in the `catalog`."""
        return [element.name for element in self.catalog.elements]

    @property
    def values(self) -> list[str]:
        """The names of the values in the `catalog`."""
        return list(dict.fromkeys(value.name for value in self.catalog.values))

    @property
    def steps(self) -> range:
        """Its steps, as of the latest load or `refresh`. They count from 0 in time order."""
        return range(len(self._handle.times()))

    @property
    def times(self) -> list[float | None]:
        """The time of each step, where the entry file gives one."""
        return self._handle.times()

    def refresh(self) -> None:
        """Learn of steps that a running simulation has added to the entry file, as every load does."""
        self._handle.refresh()

    def survey(self, values: Names | None = None, *, exact: bool = False, **rest: Unpack[Where]) -> Survey:
        """Describe a selection and price its load, without decoding arrays.

        It scans the first and last selected step; with `exact`, all of them.
        """
        return read_survey(self._handle.survey(self._select(Selection(values=values, **rest)), exact))

    def load(
        self,
        values: Names | None = None,
        *,
        steps: Steps | None = None,
        elements: Names | None = None,
        skip_elements: Names | None = None,
        element_values: Mapping[Name, Names] | None = None,
        progress: Progress = None,
    ) -> Lease:
        """Load a selection, by default everything. Only arrays that the store lacks are read.

        Other threads run meanwhile, and Ctrl-C cancels it. Elements and values go by name or ID.

        Args:
            values: Only these values, such as `["pressure", "cell:p"]`. Elements with none of them
                are left out. `[]` loads the meshes alone.
            steps: A step, list, mask, `range` or `slice`, all with Python's meaning, so -1 is the
                case's last. A string is read as the command reads it: `"0:10:2"` includes 10.
            elements: Only these elements, or those below these parents.
            skip_elements: Not these elements.
            element_values: Only these values of these elements, as in `{"blade": ["pressure"]}`.
                Elements that it does not name load as usual.
            progress: Whether to show a bar, or a function to call with the bytes done and the total.
                By default a long load shows one on a terminal and in Jupyter.

        Raises:
            OverBudgetError: It does not fit. `walk` goes step by step instead.
            ReadError: A file is missing or damaged.
            UnknownNameError, SelectionError: The case has nothing like what is asked for.
        """
        selection = Selection(
            values=values, steps=steps, elements=elements, skip_elements=skip_elements, element_values=element_values
        )
        with reporting(progress) as report:
            return with_warnings(self._handle.load(self._select(selection), report))

    def walk(self, values: Names | None = None, *, progress: Progress = None, **rest: Unpack[Where]) -> Iterator[Lease]:
        """Give a lease on each selected step in turn, and release it before the next loads.

        This goes through a series that is larger than memory. A still mesh is decoded once.
        """
        steps = self._handle.stepwise(self._select(Selection(values=values, **rest)))
        while True:
            with reporting(progress) as report:
                loaded = steps.next(report)
            if loaded is None:
                return
            with with_warnings(loaded) as lease:
                yield lease

    def _select(self, selection: Selection) -> _native.Selection:
        def count_steps() -> int:
            self.refresh()
            return len(self.steps)

        return select(selection, count_steps)

    def _summary(self) -> str:
        counts = {"step": self.steps, "element": self.elements, "value": self.values}
        return ", ".join(counted(len(things), noun) for noun, things in counts.items())

    def __repr__(self) -> str:
        return f"<blockyard.Case {self.name!r}: {self._summary()}>"

    def _repr_html_(self) -> str:
        return page(f"{self.name}: {self._summary()}", self.catalog._repr_html_())


def with_warnings(loaded: _native.Lease) -> Lease:
    lease = Lease._of(loaded)
    for warning in lease.warnings[:MAX_WARNINGS]:
        warnings.warn(warning, stacklevel=3)
    return lease
