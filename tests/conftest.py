import gc
import logging
import sys

import hypothesis
import pytest

from seasonkit.core import i18n
from seasonkit.lessons.builder.course import keep_steps_current

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_configure():
    keep_steps_current()


def pytest_collection_finish():
    gc.freeze()  # many tests collect garbage, and need not look through every library each time


@pytest.fixture(autouse=True)
def as_new_afterwards():
    yield
    if ipywidgets := sys.modules.get("ipywidgets"):
        ipywidgets.Widget.close_all()  # or each would be drawn again at every change of language
    if i18n.language() != "en":
        i18n.set_language("en")


@pytest.fixture(autouse=True)
def nothing_is_raised_out_of_sight(caplog, request):
    """A screen survives a bug and logs it, so a test would not otherwise notice one."""
    yield
    logged = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    if request.node.get_closest_marker("provokes_errors"):
        logged = [one for one in logged if one.name != "seasonkit"]
    assert [logging.Formatter().format(one) for one in logged] == []
