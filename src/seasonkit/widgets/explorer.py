"""`what_if`."""

from functools import partial
from typing import Any

from seasonkit.errors import whole_number
from seasonkit.harvest.rules import Rules, rules_with
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.matches.harvest.settings import rule_value
from seasonkit.screens.core.styles import SHARED_CSS
from seasonkit.screens.odds.explorer import MOST, ExplorerScreen


class Explorer(ScreenWidget):
    _css = SHARED_CSS + ExplorerScreen.css
    rules = forwarded("rules")
    results = forwarded("results")


def what_if(rules: Rules | None = None, **changes: Any) -> Explorer:
    """A slider or a switch for every rule, and a chart of each strategy's chance to win.

    It starts from `rules`, or from changes to the standard ones: `what_if(gardens=2)`.
    `.rules` is what is set now, and `.results` is the figures as a table.
    """
    rules = rules_with(rules, changes)
    for name, most in MOST.items():
        whole_number(f"In the explorer, {name}", rule_value(rules, name), 1, most)
    return Explorer(partial(ExplorerScreen, rules=rules))
