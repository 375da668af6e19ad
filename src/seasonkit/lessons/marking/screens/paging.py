"""A long list of students is shown a page at a time, so that a tap costs the same for any."""

from collections.abc import Sequence

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Child, Html, action, button, menu, tag
from seasonkit.core.screens.toolbar import icon
from seasonkit.lessons.marking.markbook import Submission

LARGEST_WHOLE, AT_A_TIME = 60, 30  # any one class is shown whole


def page_of(students: Sequence[Submission], at: int) -> tuple[Sequence[Submission], Child]:
    """The page that has the student at this place, and the controls for turning it."""
    if len(students) <= LARGEST_WHOLE:
        return students, None
    starts = range(0, len(students), AT_A_TIME)
    start = starts[min(max(at, 0), len(students) - 1) // AT_A_TIME]
    pages = {s: f"{students[s].name} – {students[s : s + AT_A_TIME][-1].name}" for s in starts}
    before, after = start - AT_A_TIME, start + AT_A_TIME
    controls = turners(*(action("page", to) if to in starts else None for to in (before, after)))
    count = ngettext("{count} student", "{count} students", len(students))
    listed = menu("page", count.format(count=len(students)), pages, start)
    return students[start:after], tag("form.pager", listed, controls, data_live=action("pick_page"))


def turners(back: str | None, on: str | None) -> list[Html]:
    """Previous and Next. With no action, one is disabled."""
    return [
        button(
            do or "[]",
            icon("next"),
            look=f"sk-button.{key}",
            aria_label=label,
            disabled=not do,
            data_key=key,
        )
        for do, label, key in ((back, _("Previous"), "backward"), (on, _("Next"), "onward"))
    ]
