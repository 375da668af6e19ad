"""A report as a page of its own. Should anything get past `nodes`, its policy forbids it too."""

from collections.abc import Iterable

from seasonkit.core.i18n import _, language
from seasonkit.core.screens.html import Child, Html, tag, tick_box
from seasonkit.core.screens.styles import styles
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.lessons.marking.report.nodes import Node

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_CSS = Html(styles("lessons/marking/report/web_page.css"))


def web_page(report: NotebookReport, title: str) -> bytes:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        tag("style", _CSS),
    )
    key = tag("p", _("A green bar marks each cell that the student added or changed."))
    whole = tick_box("whole", _("Show the lesson’s own text and code too"), False)
    cells = (tag("section", _drawn(c.nodes), classes={"own": c.own}) for c in report.cells())
    page = tag(
        "html", head, tag("body", tag("header", key, whole), tag("main", cells)), lang=language()
    )
    return f"<!DOCTYPE html>{page}".encode()


def _drawn(nodes: Iterable[Node]) -> Child:
    return (n if isinstance(n, str) else tag(n[0], _drawn(n[2:]), **n[1]) for n in nodes)
