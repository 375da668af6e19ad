"""Bars in HTML, which stand in for a chart where there is no matplotlib, as on the static site."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from seasonkit.core.screens.html import Html, tag

CAN_CHART = all(map(find_spec, ("pandas", "matplotlib")))


class PlainBar(NamedTuple):
    """Its length and the ends of its whisker run from 0 to 1."""

    text: str
    length: float
    low: float = 0
    high: float = 0
    who: str = ""
    striped: bool = False


def plain_bars(title: str, groups: Mapping[str, Sequence[PlainBar]], source: str) -> Html:
    rows = (tag("div", tag("dt", name), map(_bar, bars)) for name, bars in groups.items())
    return tag(
        "figure.sk-plain-bars",
        tag("figcaption", title),
        tag("dl", rows),
        tag("p.sk-small", source[:1].upper() + source[1:]),
    )


def _bar(bar: PlainBar) -> Html:
    whisker = bar.low < bar.high and tag(
        "i", style=f"left:{bar.low:.2%};width:{bar.high - bar.low:.2%}"
    )
    filled = tag("span", style=f"width:{bar.length:.2%}", classes={"striped": bar.striped})
    return tag(
        "dd",
        bar.who and tag("span.who", bar.who),
        tag("span.track", filled, whisker, aria_hidden="true"),
        tag("b", bar.text),
    )
