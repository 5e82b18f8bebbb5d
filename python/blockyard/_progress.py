"""The progress bar of a load."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

Report = Callable[[int, int], object]
Progress = bool | Report | None

DELAY_SECONDS = 0.3


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def reporting(progress: Progress) -> Iterator[Report | None]:
    if callable(progress):
        yield progress
        return
    if not (is_watched() if progress is None else progress):
        yield None
        return
    shown_from = time.monotonic() + (DELAY_SECONDS if progress is None else 0)
    with ExitStack() as stack:
        bars: list[Any] = []

        def start(done: int) -> Any:
            from tqdm import tqdm  # A quick load is over before this import would be.

            return stack.enter_context(tqdm(initial=done, unit="B", unit_scale=True, unit_divisor=1024, leave=False))

        def report(done: int, total: int) -> None:
            if time.monotonic() >= shown_from:
                if not bars:
                    bars.append(start(done))
                bars[0].total, bars[0].desc, bars[0].n = total or None, "loading" if total else "scanning", done
                bars[0].refresh()

        yield report
