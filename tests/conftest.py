"""Under CI a skipped test fails, unless it only lacks the corpus of public files."""

import os

import pytest

pytest.register_assert_rewrite("support", "oracle")


def refuse_skip(report):
    if report.skipped and os.environ.get("CI") and "no corpus" not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"skipped under CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skip((yield))
