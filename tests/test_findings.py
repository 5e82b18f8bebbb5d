"""Each finding on a program that is built to have its fault, and none on healthy programs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import loads
from processes import Process
from support import report

if len(loads.CORES) < 2:
    pytest.skip("these need two cores", allow_module_level=True)


@pytest.fixture
def start(stack):
    def start(name):
        program = stack.enter_context(
            Process([sys.executable, loads.__file__, name], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        program.stdout.readline()
        return program

    return start


def findings(program):
    summary = report("top", "--pid", program.pid, "--duration", 3, "--summary")
    return {finding["kind"]: finding["evidence"] for finding in summary["findings"]}


@pytest.mark.parametrize(
    ("fault", "evidence"),
    [
        ("oversubscribed", f"threads want to run on {len(loads.CORES)} cores"),
        ("pinned", f"3 threads may run only on core {loads.CORES[0]},"),
        ("unbalanced", "others 0%"),
    ],
)
def test_a_fault_is_named(start, fault, evidence):
    found = findings(start(fault))
    assert list(found) == [fault]
    assert evidence in found[fault]


@pytest.mark.parametrize("name", ["healthy", "healthy_and_pinned", "serial", "light"])
def test_a_healthy_program_has_none(start, name):
    assert findings(start(name)) == {}


def test_other_programs(start):
    start("oversubscribed")
    assert list(findings(start("healthy"))) == ["crowded"]


@pytest.fixture
def nested_group():
    """A group below one that has a quota of half a core."""
    first = Path("/sys/fs/cgroup/cpu")
    parent = (first if first.exists() else first.parent) / f"blockyard-test-{os.getpid()}"
    try:
        (parent / "inner").mkdir(parents=True)
    except OSError as error:
        pytest.skip(f"no control group can be made: {error}")
    try:
        (parent / ("cpu.cfs_quota_us" if first.exists() else "cpu.max")).write_text("50000")
        yield parent / "inner"
    finally:
        (parent / "inner").rmdir()
        parent.rmdir()


def test_a_quota_on_a_parent_group(nested_group, start):
    with start("healthy") as program:
        (nested_group / "cgroup.procs").write_text(str(program.pid))
        found = findings(program)
    assert list(found) == ["throttled"]
    assert "may use 0.5 cores" in found["throttled"]
