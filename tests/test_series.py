"""Steps, names and IDs in .pvd, .series and numbered files."""

import pytest

from support import array, collection, failure, report, stats, sums, triangle, vtk_file, write


def numbered(*numbers):
    return {f"out_{number}.vtu": triangle(p=number) for number in numbers}


def firsts(found, name="p"):
    return [sums(step).get(name, 0) / 3 for step in found["steps"]]


def names(path, kind, *options):
    return {entry["name"]: entry["id"] for entry in report("info", path, *options)[kind]}


def test_a_glob_or_a_list_is_in_natural_order(tmp_path):
    write(tmp_path, numbered(10, 2, 1))
    assert firsts(stats(tmp_path / "out_*.vtu")) == [1, 2, 10]
    assert firsts(stats("out_10.vtu", "out_2.vtu", cwd=tmp_path)) == [2, 10]
    assert "no file matches" in failure("stats", tmp_path / "none_*.vtu")


def test_numbered_files_give_their_own_times(tmp_path):
    for number in (1, 2):
        time = f"<FieldData>{array('TimeValue', number / 4, 'Float64')}</FieldData><Piece"
        write(tmp_path, {f"a{number}.vtu": triangle().replace("<Piece", time)})
    assert stats(tmp_path / "a?.vtu")["times"] == [0.25, 0.5]


def test_a_pvd_is_sorted_and_equal_times_are_one_step(tmp_path):
    entries = ['timestep="1D1" file="out_1.vtu"', 'timestep="2" file="out_2.vtu"', 'timestep="10.0" file="out_4.vtu"']
    found = stats(write(tmp_path, {"a.pvd": collection(*entries, 'file="out_8.vtu"'), **numbered(1, 2, 4, 8)}))
    assert (found["times"], firsts(found)) == ([2, 10], [2 + 8, 1 + 4 + 8])


def test_parts_of_a_pvd_are_elements(tmp_path):
    entries = ['part="5" file="out_1.vtu"', 'part="0" name="wing" file="out_2.vtu"', 'part="7" file="b.vtm"']
    nested = vtk_file("vtkMultiBlockDataSet", '<DataSet name="tip" file="c.vtm"/>')
    leaf = vtk_file("vtkMultiBlockDataSet", '<DataSet name="cap" file="out_4.vtu"/>')
    path = write(tmp_path, {"a.pvd": collection(*entries), "b.vtm": nested, "c.vtm": leaf, **numbered(1, 2, 4)})
    assert names(path, "elements") == {"5": 0, "wing": 1, "7/tip/cap": 2}
    assert [firsts(stats(path, "--only-element", name)) for name in ("5", "1", "cap")] == [[1], [2], [4]]


def test_a_series_file_as_people_type_it(tmp_path):
    text = '\ufeff{"files": [\r\n{"name": "out_2.vtu", "time": "0.5"},\r\n{"name": ".\\\\out_1.vtu", "time": 0},\r\n]}'
    found = stats(write(tmp_path, {"a.vtu.series": text, **numbered(1, 2)}))
    assert (found["times"], firsts(found)) == ([0, 0.5], [1, 2])


@pytest.fixture
def changing(tmp_path):
    """Values, elements and block counts differ from step to step."""
    steps = [
        {"a": [triangle(p=1)]},
        {"a": [triangle(middle=2, p=2)]},
        {"new": [triangle(late=3)], "a": [triangle(p=3), triangle(p=3)]},
        {"a": [triangle(late=4, p=4)]},
    ]
    files = {"a.pvd": collection(*(f'timestep="{step}" file="{step}.vtm"' for step in range(4)))}
    for step, elements in enumerate(steps):
        blocks = {
            f"{step}{name}{n}.vtu": (name, text) for name, texts in elements.items() for n, text in enumerate(texts)
        }
        nodes = "".join(f'<DataSet name="{name}" file="{file}"/>' for file, (name, _) in blocks.items())
        files |= {f"{step}.vtm": vtk_file("vtkMultiBlockDataSet", nodes)} | {
            file: text for file, (_, text) in blocks.items()
        }
    return write(tmp_path, files)


def test_steps_may_differ(changing):
    assert [step["blocks"] for step in stats(changing)["steps"]] == [1, 1, 3, 1]
    assert firsts(stats(changing, "--values", "late"), "late") == [0, 0, 3, 4]
    assert [step["blocks"] for step in stats(changing, "--skip-element", "a")["steps"]] == [0, 0, 1, 0]
    assert [step["blocks"] for step in stats(changing, "--only-element", "new")["steps"]] == [0, 0, 1, 0]


def test_ids_are_the_same_under_every_selection(changing):
    assert names(changing, "values") == {"p": 0, "late": 1}
    assert names(changing, "values", "--exact") == {"p": 0, "late": 1, "middle": 2}
    assert names(changing, "values", "--values", "middle") == {"middle": 2}
    assert sums(stats(changing, "--steps", 1, "--values", 2)["steps"][0]) == {"middle": 6}
    assert "nothing in the case matches" in failure("stats", changing, "--steps", 1, "--values", 1)


def test_only_selected_steps_and_elements_are_read(changing):
    (changing.parent / "1.vtm").unlink()
    (changing.parent / "2new0.vtu").write_text("damaged")
    assert report("info", changing)["cost"]["estimate"]
    assert "1.vtm: the file does not exist" in failure("info", changing, "--exact")
    assert firsts(stats(changing, "--steps", "0,2", "--only-element", "a")) == [1, 6]


def test_without_the_first_step_names_work_and_ids_do_not(changing):
    (changing.parent / "0a0.vtu").unlink()
    assert firsts(stats(changing, "--steps", 1, "--values", "p")) == [2]
    assert "0a0.vtu: the file does not exist" in failure("stats", changing, "--steps", 1, "--values", 0)


def test_a_half_written_last_step_says_which_steps_work(changing):
    last = changing.parent / "3a0.vtu"
    last.write_text(last.read_text()[:200])
    assert "3a0.vtu" in failure("stats", changing)
    assert "--steps 0:2 " in failure("stats", changing)
    assert "--steps 0:2 " in failure("info", changing)
    assert "--steps 1 " in failure("stats", changing, "--steps", "1,3")
    assert len(stats(changing, "--steps", "0:2")["steps"]) == 3

    (changing.parent / "1a0.vtu").unlink()
    assert "--steps" not in failure("stats", changing)


def test_an_id_that_info_shows_means_the_same_to_stats(tmp_path):
    write(tmp_path, {f"{step}.vtu": triangle(p=1, **more) for step, more in enumerate([{}, {"a": 1}, {"b": 2}, {}])})
    shown = names(tmp_path / "*.vtu", "values", "--steps", 2)["b"]
    assert firsts(stats(tmp_path / "*.vtu", "--values", shown), "b") == [0, 0, 2, 0]


def test_damage_in_a_skipped_element_of_the_first_step_blocks_nothing(tmp_path):
    nodes = '<DataSet name="a" file="a.vtu"/><DataSet name="b" file="gone.vtu"/><DataSet name="spray"/>'
    path = write(tmp_path, {"a.vtm": vtk_file("vtkMultiBlockDataSet", nodes), "a.vtu": triangle(**{"Species 1": 2})})
    assert firsts(stats(path, "--only-element", 0, "--values", "Species 1"), "Species 1") == [2]
    assert 'nearest names are "Species 1"' in failure("stats", path, "--skip-element", "b,spray", "--values", "Sp")


@pytest.mark.parametrize("key", ['name="{}"', 'part="0" name="{}"', 'group="{}"'])
def test_names_or_groups_part_a_pvd(tmp_path, key):
    entries = [f'{key.format(name)} timestep="{time}" file="out_1.vtu"' for name in "ab" for time in (0, 1)]
    assert names(write(tmp_path, {"a.pvd": collection(*entries), **numbered(1)}), "elements") == {"a": 0, "b": 1}


def test_a_file_with_several_times_never_loses_one_quietly(tmp_path):
    timed = triangle(p=5).replace("<UnstructuredGrid>", '<UnstructuredGrid TimeValues="3 2">')
    timed = timed.replace('Name="p"', 'Name="p" TimeStep="0"').replace(
        "</PointData>", array("p", "7 7 7", extra='TimeStep="1"') + "</PointData>"
    )
    index = collection('timestep="2" file="0.vtu"', 'timestep="3" file="0.vtu"')
    write(tmp_path, {"0.vtu": timed, "1.vtu": timed, "a.pvd": index})
    assert firsts(stats(tmp_path / "0.vtu")) == firsts(stats(tmp_path / "a.pvd")) == [7, 5]
    assert "it has 2 TimeValues" in failure("stats", tmp_path / "?.vtu")
