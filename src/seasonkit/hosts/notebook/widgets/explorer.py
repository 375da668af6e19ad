"""`what_if`: the what-if explorer in a notebook."""

from functools import partial
from typing import Any

from seasonkit.core.errors import switch, whole_number
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.harvest.match.settings import rule_value, without_code
from seasonkit.harvest.rules import Rules, rules_with
from seasonkit.harvest.screens.explorer.screen import MOST, ExplorerScreen
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded


class Explorer(ScreenWidget):
    _css = SHARED_CSS + ExplorerScreen.css
    rules = forwarded("rules")
    results = forwarded("results")
    invention = forwarded("invention")


def what_if(
    rules: Rules | None = None, *, invent: bool = False, keep: str | None = None, **changes: Any
) -> Explorer:
    """A slider or a switch for every rule, and a chart of each strategy's chance to win.

    It starts from `rules`, or from changes to the standard ones: `what_if(gardens=2)`.
    invent: open at the workshop, where a child builds a die, predicts, plays and prints.
    keep: a name, under which the work carries on whenever this notebook runs the cell again.

    `.rules` is what the sliders say now, and `.results` is their figures as a table. `.invention`
    is the workshop's game, with `.name` and `.rules`, or None until one is made.
    """
    rules = without_code(rules_with(rules, changes))
    for name, most in MOST.items():
        whole_number(f"In the explorer, {name}", rule_value(rules, name), 1, most)
    make = partial(ExplorerScreen, rules=rules, inventing=switch("invent", invent))
    return Explorer(make, keep, (rules,))
