"""Cases whose every number can be worked out."""

import shutil

import numpy as np

from support import collection

STEPS, ELEMENTS, BLOCKS, VALUES = 4, ["blade", "wake"], 2, ["p", "q"]
POINTS = 1024
# The bytes of one value, and of the meshes, at the default size. They stand still.
ONE_VALUE = STEPS * len(ELEMENTS) * BLOCKS * POINTS * 4
MESHES = len(ELEMENTS) * BLOCKS * POINTS * 12
ALL = MESHES + len(VALUES) * ONE_VALUE
SLOW_STEPS, SLOW_SIDE = 32, 80


def number(step, element, block, value):
    """What every point of a block holds."""
    return 1000 * step + 100 * ELEMENTS.index(element) + 10 * block + VALUES.index(value)


def write_values(folder, step, element, block, points=POINTS, shift=0):
    numbers = [number(step, element, block, value) + shift for value in VALUES]
    np.repeat(np.float32(numbers), points).tofile(folder / f"{element}_{step}_{block}.raw")


def rotor(folder, points=POINTS):
    """Each block is a line of points along x, at a y of its own."""
    folder.mkdir(parents=True)
    for row, (element, block) in enumerate((element, block) for element in ELEMENTS for block in range(BLOCKS)):
        coordinates = np.column_stack([np.arange(points), np.full(points, row), np.zeros(points)])
        coordinates.astype("float32").tofile(folder / f"{element}_xyz_{block}.raw")
        for step in range(STEPS):
            write_values(folder, step, element, block, points)
    values = "".join(f"<value><id>{id}</id><name>{name}</name></value>" for id, name in enumerate(VALUES))
    elements = "".join(
        f"""<element><id>{id}</id><name>{name}</name>
        <value><ids>0,1</ids><file>{name}_{{step}}_{{block}}.raw</file></value>
        <mesh><kind>curvilinear</kind><points><file>{name}_xyz_{{block}}.raw</file></points></mesh>
        <blocks><block><dimensions>{points} 1 1</dimensions><repeat>{BLOCKS}</repeat></block></blocks></element>"""
        for id, name in enumerate(ELEMENTS)
    )
    (folder / "meta.xml").write_text(
        f"<meta><type>float32</type><steps><count>{STEPS}</count></steps>"
        f"<values>{values}</values><elements>{elements}</elements></meta>"
    )
    return folder / "meta.xml"


def noise():
    return np.random.default_rng(0).normal(size=SLOW_SIDE**3)


def slow(folder):
    """Noise under LZMA, which takes one thread seconds to load."""
    from oracle import numpy_support, vtk

    image, array = vtk.vtkImageData(), numpy_support.numpy_to_vtk(noise(), deep=True)
    image.SetDimensions([SLOW_SIDE] * 3)
    array.SetName("noise")
    image.GetPointData().AddArray(array)
    writer = vtk.vtkXMLImageDataWriter(file_name=str(folder / "0.vti"))
    writer.SetInputData(image)
    writer.SetCompressorTypeToLZMA()
    assert writer.Write()
    for step in range(1, SLOW_STEPS):
        shutil.copy(folder / "0.vti", folder / f"{step}.vti")
    entries = (f'timestep="{step}" file="{step}.vti"' for step in range(SLOW_STEPS))
    (folder / "slow.pvd").write_text(collection(*entries))
    return folder / "slow.pvd"


def holdings(lease):
    """The step, element and value of each slab, once its numbers are found right."""
    found = set()
    for block in lease.blocks():
        assert (block.points[:, 1] == ELEMENTS.index(block.element) * BLOCKS + block.id).all()
        for value in block:
            assert (block[value] == number(block.step, block.element, block.id, value)).all()
            found.add((block.step, block.element, value))
    return found
