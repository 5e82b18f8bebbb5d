"""VTK writes every kind of file in every encoding, and we must find in it what VTK put there."""

import itertools
import os

import pytest

from meshes import (
    COMPRESSORS,
    KINDS,
    MODES,
    curvilinear,
    image,
    named,
    output,
    polydata,
    rectilinear,
    save,
    unstructured,
    with_values,
)
from oracle import np, read, summarize, vtk
from support import assert_agrees, report, stats


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("extension", KINDS)
def test_every_encoding(tmp_path, extension, mode):
    kind, make = KINDS[extension]
    mesh = with_values(make())
    expected = [summarize(mesh)]
    for compressor, order, width in itertools.product(COMPRESSORS, ["Little", "Big"], [32, 64]):
        settings = [f"SetCompressorTypeTo{compressor}", f"SetByteOrderTo{order}Endian", f"SetHeaderTypeToUInt{width}"]
        path = save(
            kind, mesh, tmp_path / f"{compressor}{order}{width}.{extension}", *MODES[mode], *settings, BlockSize=200
        )
        assert_agrees(stats(path)["steps"], expected)


@pytest.mark.parametrize("compressor", COMPRESSORS[:3])
@pytest.mark.parametrize("mode", MODES)
def test_arrays_of_many_parts_on_any_number_of_threads(tmp_path, mode, compressor):
    mesh = curvilinear((0, 60, 0, 50, 0, 30))
    mesh.GetPointData().AddArray(named("noise", np.random.default_rng(0).normal(size=(mesh.GetNumberOfPoints(), 3))))
    path = save("StructuredGrid", mesh, tmp_path / "a.vts", *MODES[mode], f"SetCompressorTypeTo{compressor}")
    one, five = (stats(path, env=os.environ | {"RAYON_NUM_THREADS": threads}) for threads in "15")
    assert one == five
    assert_agrees(one["steps"], [summarize(mesh)])


@pytest.mark.parametrize("extent", [(3, 3, 0, 0, 1, 1), (0, 0, 0, 4, 0, 0), (0, 2, 1, 1, 0, 3)])
@pytest.mark.parametrize("extension", ["vti", "vts"])
def test_grids_of_fewer_dimensions(tmp_path, extension, extent):
    kind, make = KINDS[extension]
    mesh = make(extent)
    assert_agrees(stats(save(kind, mesh, tmp_path / f"a.{extension}"))["steps"], [summarize(mesh)])


@pytest.mark.parametrize("mode", MODES)
def test_field_data_and_time(tmp_path, mode):
    mesh, note = image(), vtk.vtkStringArray()
    note.SetName("note")
    for text in ("été", "", "b"):
        note.InsertNextValue(text)
    mesh.GetFieldData().AddArray(note)
    mesh.GetFieldData().AddArray(named("TimeValue", np.array([2.5])))
    found = stats(save("ImageData", mesh, tmp_path / "a.vti", *MODES[mode]))
    time, text = found["steps"][0]["other_arrays"]
    assert (found["times"], time["sum"], text["strings"]) == ([2.5], [2.5], ["été", "", "b"])


@pytest.mark.parametrize("extension", KINDS)
def test_parallel_files(tmp_path, extension):
    source = vtk.vtkRTAnalyticSource()
    converters = {"vts": vtk.vtkImageDataToPointSet, "vtu": vtk.vtkAppendFilter, "vtp": vtk.vtkDataSetSurfaceFilter}
    writer = getattr(vtk, f"vtkXMLP{KINDS[extension][0]}Writer")()
    if extension == "vtr":
        writer.SetInputData(with_values(rectilinear()))
    elif extension == "vti":
        writer.SetInputConnection(source.GetOutputPort())
    else:
        converter = converters[extension]()
        converter.SetInputConnection(source.GetOutputPort())
        writer.SetInputConnection(converter.GetOutputPort())
    pieces, path = 1 if extension == "vtr" else 3, tmp_path / f"a.p{extension}"
    writer.SetFileName(str(path))
    writer.SetNumberOfPieces(pieces)
    writer.SetEndPiece(pieces - 1)
    assert writer.Write()
    (step,) = stats(path)["steps"]
    assert step["blocks"] == pieces
    assert_agrees([step], [summarize(read(path))], merged_points=extension in ("vti", "vts"))


def test_times_inside_one_file(tmp_path):
    source, writer = vtk.vtkSphereSource(), vtk.vtkXMLPolyDataWriter()
    writer.SetInputConnection(source.GetOutputPort())
    writer.SetFileName(str(tmp_path / "a.vtp"))
    writer.SetNumberOfTimeSteps(3)
    writer.Start()
    expected = []
    for time in (0.5, 1.5, 4.0):
        source.SetRadius(time)
        writer.WriteNextTime(time)
        expected.append(summarize(output(source)))
    writer.Stop()
    found = stats(tmp_path / "a.vtp")
    assert found["times"] == [0.5, 1.5, 4.0]
    assert_agrees(found["steps"], expected)


def multiblock(*children):
    data = vtk.vtkMultiBlockDataSet()
    for index, (name, child) in enumerate(children):
        data.SetBlock(index, child)
        if name:
            data.GetMetaData(index).Set(data.NAME(), name)
    return data


def blocks_by_element(path):
    return {element["name"]: element["blocks"] for element in report("info", path)["elements"]}


def test_named_nodes_of_a_multiblock_are_elements(tmp_path):
    pieces = vtk.vtkMultiPieceDataSet()
    pieces.SetPiece(0, image())
    pieces.SetPiece(1, image())
    boundary = multiblock(("inlet", with_values(polydata())), ("empty", None), ("walls", pieces))
    data = multiblock(
        ("fluid", multiblock(("", unstructured()), ("", rectilinear()))), ("boundary", boundary), ("", curvilinear())
    )
    data.GetFieldData().AddArray(named("TimeValue", np.array([7.0])))
    path = save("MultiBlockData", data, tmp_path / "a.vtm")
    assert blocks_by_element(path) == {"fluid": 2, "boundary/inlet": 1, "boundary/walls": 2, "mesh": 1}
    assert stats(path)["times"] == [7.0]
    assert_agrees(stats(path)["steps"], [summarize(data)])
    assert_agrees(stats(path, "--only-element", "boundary")["steps"], [summarize(boundary)])


def test_an_assembly_names_the_elements_of_a_collection(tmp_path):
    data, assembly = vtk.vtkPartitionedDataSetCollection(), vtk.vtkDataAssembly()
    for index, name in enumerate(["rotor", "stator", "probe"]):
        data.SetPartition(index, 0, with_values(polydata()))
        data.GetMetaData(index).Set(data.NAME(), name)
    data.SetPartition(0, 1, image())
    parts = assembly.AddNode("parts")
    assembly.AddDataSetIndex(assembly.AddNode("rotor", parts), 0)
    assembly.AddDataSetIndex(parts, 1)
    data.SetDataAssembly(assembly)
    path = save("PartitionedDataSetCollection", data, tmp_path / "a.vtpc")
    assert blocks_by_element(path) == {"parts/rotor": 2, "parts/stator": 1, "probe": 1}
    assert_agrees(stats(path)["steps"], [summarize(data)])


def test_levels_of_refinement_are_elements(tmp_path):
    path = save("UniformGridAMR", output(vtk.vtkAMRGaussianPulseSource()), tmp_path / "a.vthb")
    assert blocks_by_element(path) == {"level0": 1, "level1": 2}
    grids = [read(file) for file in (tmp_path / "a").glob("*.vti")]
    found = stats(path)["steps"][0]
    expected = summarize(*grids)
    assert (found["points"], found["cells"], found["bounds"]) == (
        expected["points"],
        expected["cells"],
        expected["bounds"],
    )


def test_vtk_reads_what_the_demo_writes(tmp_path):
    report("demo", tmp_path)
    assert_agrees(stats(tmp_path / "wake.pvd", "--steps", 5)["steps"], [summarize(read(tmp_path / "wake/step05.vtm"))])
