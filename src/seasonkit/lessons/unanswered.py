"""The questions whose answers the running cell needs too soon. Its charts and tables wait for them.

A cell needs an answer if it reads one, or uses a name that a waiting cell has set.
"""

import ast
from typing import Any

from IPython.core.getipython import get_ipython

from seasonkit.core.i18n import _
from seasonkit.lessons.exercises.checks import WAITING, Feedback, display

prompts: list[str] = []
is_presented = False  # on the big screen, where cells run again by themselves
_waiting: dict[str, str] = {}  # the prompt that each name waits for
_TABLES = "pandas.core.generic", "NDFrame"  # by name, so that pandas need not be loaded


def note(prompt: str) -> None:
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _begin)
        shell.events.register("post_run_cell", _end)
        _formatter().for_type_by_name(*_TABLES, lambda _table: ask())
        prompts.append(prompt)


def ask() -> None:
    words = _("This needs your answer. Do this above, then run the cells from there to here:")
    if is_presented:
        words = _("This needs an answer. Go back to:")
    say(f"{words}\n{prompts[0]}")


def say(words: str) -> None:
    display({"text/html": Feedback(WAITING, words).html(), "text/plain": words}, raw=True)


def _begin(cell: Any) -> None:
    prompts.clear()
    _formatter().pop(".".join(_TABLES), None)
    used, made = _names(cell.raw_cell)
    for name in _waiting:
        if name in used - made:
            note(_waiting[name])


def _end(result: Any) -> None:
    for name in _names(result.info.raw_cell if result else "")[1]:  # None, if it was interrupted
        if prompts:
            _waiting[name] = prompts[0]
        else:
            _waiting.pop(name, None)


def _formatter() -> Any:
    shell: Any = get_ipython()
    return shell.display_formatter.ipython_display_formatter


def _names(cell: str) -> tuple[set[str], set[str]]:
    """Those that a cell uses, and those that it sets."""
    try:
        nodes = list(ast.walk(ast.parse(cell)))
    except SyntaxError:
        return set(), set()
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {name.id for name in names} - {node.arg for node in nodes if isinstance(node, ast.arg)}
    return used, {name.id for name in names if isinstance(name.ctx, ast.Store)}
