"""The what-if explorer: change a rule, and watch each strategy's chance move."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from seasonkit.charts.odds import survey_chart
from seasonkit.errors import whole_number
from seasonkit.harvest.rules import CROPS, STANDARD, Rules, rules_with
from seasonkit.i18n import _, number
from seasonkit.i18n.harvest import strategy_name
from seasonkit.odds.survey import survey
from seasonkit.screens.core.html import Child, Html, action, tag, tick_box
from seasonkit.screens.core.screen import Screen, styles
from seasonkit.screens.core.toolbar import tool, toolbar

MOST_PER_CROP = 8
MOST_PIECES = 15


def what_if(rules: Rules | None = None, **changes: Any) -> "Explorer":
    """A slider or a switch for every rule, and a chart of each strategy's chance to win.

    It starts from `rules`, or from changes to the standard ones: `what_if(gardens=2)`.
    `.rules` is what is set now, and `.results` is the figures as a table.
    """
    rules = rules_with(rules, changes)
    whole_number("In the explorer, per_crop", rules.per_crop, 1, MOST_PER_CROP)
    whole_number("In the explorer, winter_pieces", rules.winter_pieces, 1, MOST_PIECES)
    return Explorer(rules)


class Explorer(Screen):
    _css = styles("odds/explorer.css")
    look = "sk-explorer"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self._changed = False
        self.show()

    @property
    def results(self) -> pd.DataFrame:
        """A row a strategy: `chance` from `low` to `high`, whether it is `exact`, and `picked`."""
        return pd.DataFrame(survey(self.rules))

    def spoken_name(self) -> str:
        return _("What if the rules were different?")

    def do_change(self, fields: dict[str, Any]) -> None:
        new = {name: v if isinstance(v, bool) else int(v) for name, v in fields.items()}
        # With one player a garden, the players follow the gardens' slider.
        following = self.rules.seats == self.rules.gardens != new["gardens"]
        one_each = following or new["players"] >= new["gardens"]
        self.rules = rules_with(None, {**new, "players": None} if one_each else new)
        self._changed = True

    def do_standard(self) -> None:
        self.rules, self._changed = STANDARD, True

    def draw(self) -> Child:
        chart = survey_chart(survey(self.rules))
        if self._changed:
            self.say(chart.alt)
        return [
            toolbar(
                tag("h2", self.spoken_name()),
                tool(action("standard"), "again", _("Standard rules")),
            ),
            tag(
                "div.sk-explorer-body",
                self._controls(),
                tag("div.sk-findings", Html(chart.img()), self._harvests()),
            ),
        ]

    def _controls(self) -> Html:
        rules = self.rules
        sliders = [
            ("gardens", _("Gardens"), STANDARD.gardens),
            ("players", _("Players or teams"), rules.gardens),
            ("crops", _("Kinds of vegetable"), len(CROPS)),
            ("per_crop", _("Vegetables in a row"), MOST_PER_CROP),
            ("winter_pieces", _("Winter pieces"), MOST_PIECES),
        ]
        switches = {
            "finish_bonus": _("Finishing a garden takes a piece off"),
            "snowflake_helps": _("Once finished, white takes a piece off"),
            "planting": _("Plant first, then harvest"),
        }
        values: dict[str, Any] = asdict(rules) | {"players": rules.seats}
        return tag(
            "form.sk-rules",
            (_slider(name, label, values[name], most) for name, label, most in sliders),
            (tick_box(name, label, values[name]) for name, label in switches.items()),
            data_live=action("change"),
        )

    def _harvests(self) -> Html:
        heading = _("Average harvest, out of {all} (sampled)")
        warning = _("A small crop is easy to clear, so with planting compare the harvests.")
        return tag(
            "div.sk-harvests",
            tag("p", heading.format(all=number(self.rules.vegetables))),
            tag(
                "dl",
                (
                    tag("div", tag("dt", strategy_name(f.strategy)), tag("dd", number(f.picked, 1)))
                    for f in survey(self.rules)
                ),
            ),
            tag("p.sk-small", self.rules.planting and warning),
        )


def _slider(name: str, label: str, value: int, most: int) -> Html:
    return tag(
        "label.sk-slider",
        tag("span", label),
        tag("input", type="range", name=name, min=1, max=most, value=value),
        tag("b", value, aria_hidden="true"),
    )
