"""Make a report of a notebook's cells, in the student's own kernel."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.types import Json
from seasonkit.lessons.builder.cell_outputs import ASKERS, MARK
from seasonkit.lessons.marking.markbook import plain_prompt
from seasonkit.lessons.marking.report import markup, pictures
from seasonkit.lessons.marking.report.contents import (
    NotebookReport,
    ReportCell,
    ReportTooLarge,
    digest,
)
from seasonkit.lessons.marking.report.nodes import Node, cleaned, element
from seasonkit.questions.answer import Answers

Marks = Collection[str]

_WIDGET = "application/vnd.jupyter.widget-view+json"
_ASKS = re.compile(rf"""\b(?:{"|".join(ASKERS)})\(\s*["']([^"']+)["']""")
_NO_WORK = re.compile(r"\s*|(#.*\n)*hand_in\(.*\)\s*")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"^[^\n]*\r(?=[^\n])", re.MULTILINE)


def make_report(
    cells: Sequence[Json], given: Collection[str], folder: Path, answers: Answers, others: Marks
) -> tuple[NotebookReport, Marks]:
    """With a mark for each cell of her own. `others` are those that someone else handed in.

    `given` is the source of each cell as it was handed out.
    """
    marks = []

    def carried() -> Iterator[ReportCell]:
        for cell in cells:
            source = "".join(cell["source"])
            if "teacher" in cell["metadata"].get("tags", ()) or _NO_WORK.fullmatch(source):
                continue
            own, mark = source not in given, f"cell {digest(source)}"
            if own and mark in others:
                yield ReportCell(False, [_note(_("A cell that someone else handed in."))])
            elif nodes := list(cleaned(_nodes(cell, source, own, folder, answers))):
                marks.extend([mark] * own)
                yield ReportCell(own, nodes)

    try:
        return NotebookReport.of(carried()), marks
    except ReportTooLarge:
        largest = "".join(max(cells, key=lambda cell: len(str(cell)))["source"]).strip()
        where = _("The largest cell begins “{words}”.").format(words=largest.split("\n")[0][:60])
        raise too_large(where) from None


def too_large(where: str = "") -> Refusal:
    advice = _("Clear a long output or take out a picture, then hand in again. Nothing is lost.")
    return Refusal(" ".join(filter(None, [str(ReportTooLarge()), where, advice])))


def _nodes(cell: Json, source: str, own: bool, folder: Path, answers: Answers) -> list[Node]:
    find = partial(pictures.found, attachments=cell.get("attachments") or {}, folder=folder)
    if cell["cell_type"] == "markdown":
        return markup.from_markdown(source, find)
    # The lesson's own results, in a cell that she has not run, are not her work.
    outputs = cell.get("outputs", ()) if own or cell.get("execution_count") else ()
    shown = [node for output in outputs for node in _output(output, find)]
    asked = _ASKS.findall(source)
    return [
        *[element("pre", source, class_="code")] * (own or not asked),
        *[element("div", *shown, class_="output")] * bool(shown),
        *(node for name in asked for node in _answer(name, answers)),
    ]


def _note(words: str) -> Node:
    return element("p", words, class_="note")


def _answer(name: str, answers: Answers) -> Iterator[Node]:
    if name in answers and (question := answers[name].latest.question):
        lines = question.in_words(answers[name].entry).split("\n")
        words = [node for line in lines for node in (element("br"), line)][1:]
        prompt = element("p", element("strong", plain_prompt(question)))
        yield element("div", prompt, element("p", *words), class_="answer")


def _output(output: Json, find: markup.Pictures) -> list[Node]:
    data, metadata = output.get("data", {}), output.get("metadata", {})
    mark = metadata.get(MARK) or {}
    # A still is the lesson's. So is one of the kit's screens: her answers come from what is kept.
    if mark.get("still") or ("owner" in mark and not mark.get("pictured")):
        return []
    if "text" in output:
        return [_printed(output["text"])]
    if "ename" in output:
        return [element("pre", f"{output['ename']}: {output['evalue']}", class_="error")]
    if picture := pictures.bundled(data):
        described = metadata.get("image/png", {}).get("alt") or data.get("text/plain", "")
        return [element("img", src=picture, alt="".join(described))]
    if _WIDGET in data and not mark:
        return [_note(_("A widget, which cannot be handed in."))]
    if "text/html" in data:
        return markup.from_html("".join(data["text/html"]), find)
    if marked := data.get("text/markdown") or data.get("text/latex"):
        return markup.from_markdown("".join(marked), find)
    return [_printed(data["text/plain"])] if "text/plain" in data else []


def _printed(lines: str | list[str]) -> Node:
    text = _COLOURS.sub("", markup.within_limit("".join(lines)))
    return element("pre", _OVERWRITTEN.sub("", text))
