"""What a user's script does, in a fresh process. It prints its figures as JSON.

As with VTK, Python's start-up and imports are outside the clock.
"""

import argparse
import json
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import blockyard

PAGE_BYTES = 4096


def read_each_page(block: blockyard.Block) -> int:
    mesh = block.mesh
    arrays = [mesh.points, *(mesh.cells or ()), mesh.cell_types, *(block[name] for name in block)]
    return sum(int(array.reshape(-1).view("uint8")[::PAGE_BYTES].sum()) for array in arrays if array is not None)


def best_seconds(work: Callable[[], object], calls: int) -> float:
    return min(timeit.repeat(work, number=calls, repeat=7)) / calls


def fetches(lease: blockyard.Lease) -> dict[str, float]:
    blocks, element = lease.blocks(0), lease.elements[0]
    shared: Any = lease.to_pyvista(0)[element]
    multiblock = shared.copy()
    ways: dict[str, Callable[[], object]] = {
        'multiblock[i]["pressure"] in PyVista': lambda: multiblock[3]["pressure"],
        'blocks[i]["pressure"]': lambda: blocks[3]["pressure"],
        'lease.block(step, element, i)["pressure"]': lambda: lease.block(0, element, 3)["pressure"],
    }
    rounds = [{name: best_seconds(way, 2000) for name, way in ways.items()} for _ in range(3)]
    return {name: min(times[name] for times in rounds) for name in ways}


def pause() -> None:
    """Lets the benchmark weigh this process and its workers."""
    print(flush=True)
    sys.stdin.readline()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["load", "read", "weigh", "fetch"])
    parser.add_argument("entry")
    parser.add_argument("--steps")
    parser.add_argument("--values")
    arguments = parser.parse_args()
    if arguments.job != "load":
        import numpy  # noqa: F401
    if arguments.job == "weigh":
        pause()
    start = time.monotonic()
    lease = blockyard.open(arguments.entry).load(arguments.values, steps=arguments.steps)
    if arguments.job in ("read", "weigh"):
        sum(map(read_each_page, lease.blocks()))
    seconds = time.monotonic() - start
    if arguments.job == "weigh":
        pause()
    print(json.dumps(fetches(lease) if arguments.job == "fetch" else {"seconds": seconds}))


if __name__ == "__main__":
    main()
