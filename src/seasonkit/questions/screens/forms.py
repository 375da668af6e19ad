"""The controls of each kind of question. They are given no key.

Every action names its question, so that one which arrives late cannot land in the next.
"""

from collections.abc import Callable
from typing import Any

from seasonkit.core.i18n import _, number
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.bars import face, framed
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.questions import values
from seasonkit.questions.question import ANSWER, LONGEST_BOX, Entry, Question, Row
from seasonkit.questions.screens import graphs
from seasonkit.questions.wording import reading_in_words

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def tap(question: Question, name: str, *arguments: str | int) -> str:
    return action(f"answer_{name}", question.id, *arguments)


def stepper(less: str, shown: Child, more: str, what: str, **attributes: Any) -> Html:
    def side(do: str, sign: str, spoken: str) -> Html:
        return button(do, sign, aria_label=spoken.format(what=what), data_always=True)

    sides = side(less, "−", _("One less: {what}")), shown, side(more, "+", _("One more: {what}"))
    return tag("div.sk-stepper", sides, **attributes)


def _options(question: Question, entry: Entry, hinted: str) -> Child:
    chosen = values.chosen(question, entry)
    options = (
        button(
            tap(question, "choose", row.id),
            face(row.label, row.picture),
            look="sk-button.sk-option",
            aria_pressed=str(row.id in chosen).lower(),
            data_aloud=OWN_WORDS,
            data_always=True,
        )
        for row in question.rows
    )
    return tag("div.sk-options", options, classes={"sk-many": len(question.rows) > 8})


def _line_of_text(question: Question, entry: Entry, hinted: str) -> Child:
    box = tag(
        "input",
        type="text",
        name=ANSWER,
        value=entry.get(ANSWER, ""),
        maxlength=LONGEST_BOX,
        aria_label=_("Your answer"),
        **_AS_TYPED,
    )
    return tag("div.sk-typed", box, tag("span", question.settings.get("unit", "")))


def _number(question: Question, entry: Entry, hinted: str) -> Child:
    reading = tag("p.sk-small.sk-reading", reading_in_words(question, entry.get(ANSWER, "")))
    return _line_of_text(question, entry, hinted), reading


def _words(question: Question, entry: Entry, hinted: str) -> Child:
    if question.settings.get("short"):
        return _line_of_text(question, entry, hinted)
    text = "\n" + entry.get(ANSWER, "")  # HTML drops one line break here
    return tag(
        "textarea", text, name=ANSWER, rows=3, maxlength=LONGEST_BOX, aria_label=_("Your answer")
    )


def _counts(question: Question, entry: Entry, hinted: str) -> Child:
    is_guess = question.kind == "prediction"

    def line(place: int, row: Row) -> Html:
        box = tag(
            "input",
            type="text",
            inputmode="numeric",
            name=f"row {place}",
            value=entry.get(row.id, ""),
            maxlength=LONGEST_BOX,
            aria_label=row.label,
            **_AS_TYPED,
        )
        less, more = (tap(question, "add", row.id, change) for change in (-1, 1))
        return tag(
            "div.sk-count-row",
            tag("div.sk-row-name", face(row.label, row.picture)),
            box if is_guess else stepper(less, box, more, row.label),
            classes={"sk-hinted": row.id == hinted},
        )

    table = tag("div.sk-count-rows", (line(*pair) for pair in enumerate(question.rows)))
    if is_guess:
        return table
    total = _("{count} in all").format(count=number(sum(values.value(question, entry).values())))
    caption = question.settings.get("title", "") if "shape" in question.settings else total
    return tag("div.sk-halves", table, graphs.bar_graph(question, entry, caption))


def _line(question: Question, entry: Entry, hinted: str) -> Child:
    marks, placed = question.settings["marks"], values.places(question, entry)

    def event(row: Row) -> Html:
        spots = (
            button(
                tap(question, "set", row.id, place),
                look="sk-spot",
                aria_label=f"{row.label}: {mark}",
                aria_pressed=str(placed.get(row.id) == place).lower(),
                data_always=True,
            )
            for place, mark in enumerate(marks)
        )
        name = tag("div.sk-row-name", face(row.label, row.picture), data_aloud=OWN_WORDS)
        track = tag("div.sk-track", spots)
        return tag("div.sk-event", name, track, classes={"sk-hinted": row.id == hinted})

    scale = tag("div.sk-marks", (tag("span", mark) for mark in marks), aria_hidden="true")
    heading = tag("div.sk-event", tag("div"), scale)
    return tag("div.sk-events", heading, map(event, question.rows), style=f"--marks:{len(marks)}")


def _graph(question: Question, entry: Entry, hinted: str) -> Child:
    top, step = question.settings["top"], question.settings["step"]
    heights, pictures = values.value(question, entry), question.settings.get("pictures")

    def column(row: Row) -> Html:
        height = min(heights[row.id], top)
        boxes = (
            button(
                tap(question, "set", row.id, level),
                pictures and level <= height and picture(row.picture or "star"),
                look="sk-box",
                aria_label=f"{row.label}: {number(level)}",
                tabindex=-1,  # the keyboard has − and +
                data_always=True,
            )
            for level in range(top, 0, -step)
        )
        bar = not pictures and tag("div.sk-built", style=f"height:{100 * height / top:.2f}%")
        return tag("div.sk-column", bar, boxes, classes={"sk-hinted": row.id == hinted})

    def foot(row: Row) -> Html:
        less, more = (tap(question, "add", row.id, change) for change in (-1, 1))
        shown = tag("output", number(heights[row.id]), aria_label=row.label)
        return tag(
            "div",
            tag("div.sk-row-name", face(row.label, row.picture)),
            stepper(less, shown, more, row.label),
        )

    plot = tag("div.sk-plot.sk-columns", map(column, question.rows), style=f"--boxes:{top // step}")
    up, across = (question.settings.get(axis, "") for axis in ("up", "across"))
    return framed(plot, [*map(foot, question.rows)], top, step, up=up, across=across)


FORMS: dict[str, Callable[[Question, Entry, str], Child]] = {
    "choice": _options,
    "number": _number,
    "words": _words,
    "counts": _counts,
    "line": _line,
    "graph": _graph,
}
