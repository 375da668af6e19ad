"""A student's own counts as a graph."""

from seasonkit.core.i18n import number
from seasonkit.core.screens.bars import Bar, upright
from seasonkit.core.screens.html import Html
from seasonkit.questions import values
from seasonkit.questions.question import Entry, Question
from seasonkit.questions.scales import scale


def bar_graph(question: Question, entry: Entry, caption: str = "") -> Html:
    filled = values.counts(question, entry)
    # A blank in a tally is none. What was typed but cannot be right is not drawn at all.
    counts = {r: n for r, n in values.value(question, entry).items() if not entry.get(r)} | filled
    games = values.size(entry) if "games" in question.settings else 0
    top, step = scale(max([games, question.settings.get("most", 0), *counts.values()]), 5)
    if question.kind == "graph":
        top, step = max([question.settings["top"], *counts.values()]), question.settings["step"]
        step = max(step, scale(top, 12)[1])
    bars = [
        Bar(row.label, counts.get(row.id), number(counts.get(row.id, 0)), row.picture)
        for row in question.rows
    ]
    words = {k: question.settings[k] for k in ("shape", "up", "across") if k in question.settings}
    return upright(bars, top, caption, step=step, **words)
