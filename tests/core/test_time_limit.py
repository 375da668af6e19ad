import builtins
import sys
import threading

import pytest

from seasonkit.core.i18n import language, speaking
from seasonkit.core.time_limit import AskedForInput, Exited, TimeUp, within


def test_a_result_and_an_error_come_back_as_they_are():
    with speaking("fr"):
        assert within(60, language) == "fr"
    with pytest.raises(ZeroDivisionError):
        within(60, lambda: 1 / 0)


def test_an_endless_loop_is_ended_and_its_line_is_told():
    threads = []

    def endless():
        threads.append(threading.current_thread())
        while True: pass  # noqa: E701  # fmt: skip

    with pytest.raises(TimeUp) as stopped:
        within(0.2, endless)
    threads[0].join(60)
    assert stopped.value.where.startswith("while True") and not threads[0].is_alive()


def test_a_loop_that_catches_everything_is_halted():
    threads = []

    def stubborn():
        threads.append(threading.get_ident())
        while True:
            try:
                while True:
                    abs(1)
            except:  # noqa: E722
                continue

    with pytest.raises(TimeUp):
        within(0.2, stubborn)
    while sys._current_frames()[threads[0]].f_code.co_name != "wait":
        threading.Event().wait(0.01)
    assert sys._current_frames()[threads[0]].f_back.f_code.co_name == "wait"


def test_waiting_counts_too():
    never = threading.Event()
    with pytest.raises(TimeUp):
        within(0.1, never.wait)
    never.set()


def test_nobody_is_asked_to_type_even_by_a_loop_that_insists():
    def insists():
        while True:
            try:
                return int(input("How many?"))
            except:  # noqa: E722
                continue

    usual = builtins.input
    with pytest.raises(AskedForInput):
        within(60, insists)
    assert builtins.input is usual


@pytest.mark.parametrize("leave", [sys.exit, lambda: exit(), lambda: quit(1)])
def test_exit_ends_only_her_function(leave):
    with pytest.raises(Exited):
        within(60, leave)
    assert not sys.stdin.closed
