"""Work that takes a while shows its progress, and an upload may be larger than one message."""

import os
import sys
import time
from functools import partial

import pytest
from loops import in_a_loop
from screens import notice

from seasonkit.core import progress
from seasonkit.core.screens.pieces import Unsent
from seasonkit.core.screens.screen import Screen
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.hosts.server.workers import Workers


class Busy(Screen):
    largest_upload = 10
    got = None

    def spoken_name(self):
        return "Busy"

    def draw(self):
        return "Busy"

    def do_add(self):
        self.host.work(partial(sum, progress.counted(range(4))), self.do_take)

    def do_take(self, given):
        self.got = given


def slowly(count):
    for _ in progress.counted(range(count)):
        time.sleep(1.1 * progress.REDRAW)
    return count


def test_a_job_shows_how_far_it_has_got_and_leaves_no_bar(monkeypatch):
    monkeypatch.setattr(progress, "REDRAW", 0)
    widget, shown = ScreenWidget(Busy), []
    widget.observe(lambda change: shown.append(change.new["html"]), "view")
    widget.tap("add")
    shares = [html.partition('<progress value="')[2][:4] for html in shown]
    assert (shares, widget.session.screen.got) == (["0.25", "0.50", "0.75", "1.00", ""], 6)


@in_a_loop
async def test_another_process_tells_its_progress(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    workers, shares = Workers(), []
    assert await workers.run(partial(slowly, 2), "en", shares.append) == 2
    await workers.close()
    assert shares == [0.5, 1]


def sent(*pieces, sizes):
    widget = ScreenWidget(Busy)
    last = {"do": ["take"], "files": ["a", "b", "c"], "sizes": sizes}
    for count, (at, data) in enumerate(pieces, 1):
        widget.session.receive({"piece": at} | (last if count == len(pieces) else {}), [data])
    return widget


def test_pieces_are_put_together_into_their_files():
    got = sent((0, b"old"), (0, b"abcd"), (4, b"ef"), sizes=[1, None, 5]).session.screen.got
    assert got == [("a", b"a"), ("b", b""), ("c", b"bcdef")]
    assert [isinstance(data, Unsent) for _name, data in got] == [False, True, False]


@pytest.mark.parametrize(
    "pieces", [[(0, b"abcd"), (8, b"abc")], [(4, b"abcdefg")], [(0, b"abcd"), (4, b"abcdefg")]]
)
def test_a_lost_piece_or_too_much_gives_no_file(pieces):
    widget = sent(*pieces, sizes=[4, 4, 3])
    assert widget.session.screen.got is None
    assert "Not all of it arrived" in notice(widget)
