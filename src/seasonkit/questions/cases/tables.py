"""A result for a page. A DataFrame or a Series is hard to read as one line."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Html, tag
from seasonkit.questions.cases.plain import Plain, shown

_ROWS = _COLUMNS = 12
_LONGEST = 40  # letters in a cell


def is_table(result: Plain) -> bool:
    return isinstance(result, dict) and ("table" in result or "series" in result)


def drawn(result: Plain) -> Html:
    match result:
        case {"table": columns, "labels": labels}:
            names = [name for name, _column in columns]
            rows = [*zip(labels, *(column for _name, column in columns), strict=True)]
            return _table(["", *names], rows)
        case {"series": rows}:
            return _table([], rows)
    return tag("code", shown(result))


def side_by_side(got: Plain, *wanted: Plain) -> Html:
    """What was `wanted` is left out where the reader may not see the key."""
    results = zip((_("It gave"), _("It should give")), (got, *wanted), strict=False)
    sides = (tag("div", tag("div", title), drawn(result)) for title, result in results)
    return tag("div", sides, style="display:flex;flex-wrap:wrap;gap:8px 24px;margin-top:6px")


def _table(heading: list[Plain], rows: list[Plain]) -> Html:
    def line(cells: list[Plain], kind: str) -> Html:
        some = [*cells[: _COLUMNS + 1], *["…"] * (len(cells) > _COLUMNS + 1)]
        texts = (cell[:_LONGEST] if type(cell) is str else shown(cell, _LONGEST) for cell in some)
        return tag("tr", (tag(kind if at else "th", text) for at, text in enumerate(texts)))

    some = [*rows[:_ROWS], *[["…"]] * (len(rows) > _ROWS)]
    head = bool(heading) and tag("thead", line(heading, "th"))
    return tag("table", head, tag("tbody", (line(row, "td") for row in some)), style="margin:0")
