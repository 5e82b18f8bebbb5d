"""meta.xml, on raw files that NumPy writes."""

import re

import pytest

from support import ROOT, failure, stats, sums, write

np = pytest.importorskip("numpy")
EXAMPLE = re.search(r"```xml\n(.*?)```", (ROOT / "docs/meta-xml.md").read_text(), re.DOTALL)[1]


def raw(*arrays, dtype="<f4"):
    return b"".join(np.asarray(array, dtype).tobytes() for array in arrays)


@pytest.fixture
def example(tmp_path):
    """The manual's example. Each value is its ID times the step's file number."""
    files = {"meta.xml": EXAMPLE}
    files["hub/mesh.raw"] = raw(np.arange(15)) + raw([0, 1, 2, 3, 1, 2, 3, 4], dtype="<i4")
    for step in (100, 150, 200):
        files[f"hub/q_{step}.raw"] = raw([3 * step] * 5, [4 * step] * 2)
        for block, points in enumerate([4 * 3 * 2, 5 * 3 * 2]):
            files[f"blade/xyz_{step:04}_{block}.raw"] = raw([step] * 3 * points)
            files[f"blade/q_{step:04}_{block}.raw"] = raw([2 * step] * 3 * points, [step] * points, [3 * step] * points)
    return write(tmp_path, files)


def test_the_manuals_example(example):
    found = stats(example.parent)
    last = found["steps"][2]
    assert found["times"] == [0, 0.5, 1]
    assert (last["points"], last["cell_types"], last["bounds"]) == (59, {"10": 2, "12": 14}, [0, 200, 1, 200, 2, 200])
    assert sums(last) == {"Pressure": 200 * 54, "Velocity": 400 * 54, "Density": 600 * 59, "Stress": 800 * 2}


def test_a_value_goes_by_name_or_id_and_never_by_position(example):
    by_name, by_id = (stats(example, "--steps", 0, "--values", value) for value in ("Density", 3))
    assert by_name == by_id
    assert sums(by_id["steps"][0]) == {"Density": 300 * 59}
    assert 'has no value "0"' in failure("stats", example, "--values", 0)


def test_a_fortran_dump(tmp_path):
    """Big-endian records after a header, with planar vectors, mixed cells and indices from 1."""
    manifest = """<meta><byte-order>Big</byte-order><type>float64</type><layout>planar</layout>
      <record-markers>4</record-markers><steps><times>1.5D0</times></steps>
      <values><value><id>7</id><name>u</name><components>2</components><type>int16</type></value></values>
      <elements><element><id>4</id><name>a</name><first-block>1</first-block>
        <value><ids>7</ids><file>{element}_{array}.dat</file><header-bytes>3</header-bytes></value>
        <mesh><kind>unstructured</kind><points><file>m{block:2}.dat</file></points>
          <cells><shape>mixed</shape><first-index>1</first-index><type>int64</type><file>m{block:2}.dat</file></cells></mesh>
        <blocks><block><points>4</points><cells>2</cells><indices>5</indices><repeat>2</repeat></block></blocks>
      </element></elements></meta>"""

    def record(numbers, dtype):
        marker = raw([len(raw(numbers, dtype=dtype))], dtype=">i4")
        return marker + raw(numbers, dtype=dtype) + marker

    mesh = record(range(12), ">f8") + record([1, 2, 3, 3, 4], ">i8") + record([3, 5], ">i8") + record([5, 3], "u1")
    values = b"abc" + record([1] * 4 + [10] * 4, ">i2") + record([2] * 4 + [20] * 4, ">i2")
    found = stats(write(tmp_path, {"meta.xml": manifest, "m01.dat": mesh, "m02.dat": mesh, "a_u.dat": values}))
    (step,) = found["steps"]
    assert (found["times"], step["cell_types"], step["bounds"]) == ([1.5], {"3": 2, "5": 2}, [0, 3, 4, 7, 8, 11])
    assert step["arrays"][0]["sum"] == [12, 120]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<size>3</size>", "<size>2</size>", "<size> is 2, but there are 3 <ids>"),
        ("2,1,3", "2,1,9", "<ids>: no <value> has the ID 9"),
        ("2,1,3", "2,1,1", "the ID 1 is listed twice"),
        ("<id>2</id>", "<id>1</id>", "another value has the ID 1"),
        ("byte-order", "byteorder", "line 2, <byteorder>: <meta> has no such tag"),
        ("<element>", '<element id="0">', "a manifest has tags, not attributes"),
        ("q_{step:4}", "q_{time}", "{time} is none of {step}"),
        ("q_{step:4}", "q_0100", "the <file> of the values has no {step}"),
        ("<count>3</count>", "<count>99999999999</count>", "above the limit"),
        ("float32", "float64", "the file has 288 bytes, and the manifest puts 576 in it"),
        ("4,3,2", "4,3,1", "the file has 288 bytes, and the manifest puts 144 in it"),
        ("4,3,2", "99999,99999,99", "it is cut off, or the manifest is wrong"),
        ("</shape>", "</shape><first-index>1</first-index>", 'array "connectivity": entry 0 is index -1'),
    ],
)
def test_a_wrong_manifest(example, old, new, cause):
    assert old in EXAMPLE
    example.write_text(EXAMPLE.replace(old, new))
    assert cause in failure("stats", example)


def test_a_half_written_last_step(example):
    (example.parent / "hub/q_200.raw").write_bytes(bytes(8))
    message = failure("stats", example)
    assert 'q_200.raw: array "Density": the file has 8 bytes' in message
    assert "--steps 0:1 " in message
    assert len(stats(example, "--skip-element", "hub")["steps"]) == 3
