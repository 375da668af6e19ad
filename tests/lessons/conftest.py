import gc

import ipywidgets
import pytest

from seasonkit.hosts.notebook import answers, places, widget
from seasonkit.hosts.notebook.widgets import questions
from seasonkit.lessons.exercises import checks


def forget_the_kernel():
    ipywidgets.Widget.close_all()
    for held in (answers.QUESTIONS, answers.ANSWERS, questions._EXAMPLES, questions._showing):
        held.clear()
    widget._work.cache_clear()
    gc.collect()


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """As in JupyterLab. It has what was `shown`, the running `cell`, and `restart()`."""

    class Kernel:
        def __init__(self):
            self.shown, self.restart = [], forget_the_kernel
            self.cell = {"metadata": {"cellId": "a"}, "content": {"code": ""}}

    running = Kernel()
    forget_the_kernel()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    monkeypatch.setattr(places, "this_request", lambda: running.cell)
    monkeypatch.setattr(checks, "display", lambda data, **_: running.shown.append(data))
    yield running
    forget_the_kernel()
