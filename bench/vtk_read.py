"""Read files with VTK, hold them all, and print when the reading started and ended.

The clock is shared between processes, and Python's start-up and imports are outside it. It waits
for a line on standard input first, so that several processes can start together.
"""

import argparse
import sys
import time
from typing import Any

from vtkmodules import vtkIOXML

READERS = {
    "vti": "ImageData",
    "vtr": "RectilinearGrid",
    "vts": "StructuredGrid",
    "vtu": "UnstructuredGrid",
    "vtp": "PolyData",
    "pvtu": "PUnstructuredGrid",
    "vtm": "MultiBlockData",
}


def read(path: str, value: str | None) -> Any:
    reader = getattr(vtkIOXML, f"vtkXML{READERS[path.rpartition('.')[2]]}Reader")()
    reader.SetFileName(path)
    if value is not None:
        reader.UpdateInformation()
        reader.GetPointDataArraySelection().DisableAllArrays()
        reader.GetPointDataArraySelection().EnableArray(value)
    reader.Update()
    return reader.GetOutputDataObject(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--value", help="read only this point array")
    arguments = parser.parse_args()
    print("ready", flush=True)
    sys.stdin.readline()
    start = time.monotonic()
    held = [read(path, arguments.value) for path in arguments.files]
    end = time.monotonic()
    print(start, end, sum(data.GetNumberOfPoints() for data in held))


if __name__ == "__main__":
    main()
