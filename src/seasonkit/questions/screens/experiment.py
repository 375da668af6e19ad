"""An experiment's controls and results."""

from seasonkit.core.i18n import _, ngettext, number, percent
from seasonkit.core.screens.html import Child, Html, button, tag
from seasonkit.harvest.match.settings import OPTIONS, rule_value
from seasonkit.questions import experiments, values
from seasonkit.questions.question import Answer, Entry, Question
from seasonkit.questions.screens import graphs
from seasonkit.questions.screens.forms import stepper, tap
from seasonkit.questions.wording import rules_in_words

LOGGED = 5  # designs in sight


def controls(question: Question, answer: Answer, *, running: bool) -> Child:
    runs = (
        button(
            tap(question, "run", size),
            _run_label(question, size),
            look="sk-button.sk-go",
            aria_disabled=running and "true",
        )
        for size in question.settings["sizes"]
    )
    buttons = tag("div.sk-runs", runs, tag("span", running and _("One moment…"), role="status"))
    if not question.settings.get("change"):
        return buttons, tag("div.sk-results", [result(question, e) for e in _each_size(answer)])
    latest = values.size(answer.entry) and result(question, answer.entry)
    findings = tag(
        "div.sk-findings-so-far", buttons, tag("div", latest or None), _log(question, answer)
    )
    return tag("div.sk-halves", _rules(question, answer.entry), findings)


def result(question: Question, entry: Entry) -> Html:
    if len(question.rows) == 1:
        return tag("p.sk-result", result_in_words(question, entry))
    caption = question.settings.get("title"), _trials(question, values.size(entry))
    return graphs.bar_graph(question, entry, " · ".join(filter(None, caption)))


def result_in_words(question: Question, entry: Entry) -> str:
    size, counts = values.size(entry), values.value(question, entry)
    if len(question.rows) > 1:
        return ", ".join(f"{row.label} {number(counts[row.id])}" for row in question.rows)
    return _("The whole crop came in {count} times out of {total}. That is {percent}.").format(
        count=number(sum(counts.values())), total=number(size), percent=_share(question, entry)
    )


def _share(question: Question, entry: Entry) -> str:
    return percent(values.share(question, entry))


def _run_label(question: Question, size: int) -> str:
    if "games" in question.settings:
        return ngettext("Play {count} game", "Play {count} games", size).format(count=number(size))
    return ngettext("Roll {count} time", "Roll {count} times", size).format(count=number(size))


def _trials(question: Question, size: int) -> str:
    if "games" in question.settings:
        words = ngettext("Wins in {count} game", "Wins in {count} games", size)
    else:
        words = ngettext("{count} roll", "{count} rolls", size)
    return words.format(count=number(size))


def _each_size(answer: Answer) -> list[Entry]:
    """The latest run of each size, so that a few and many can be compared."""
    latest = {values.size(entry): entry for entry in answer.tries}
    return [latest[size] for size in sorted(latest) if size]


def _rules(question: Question, entry: Entry) -> Html:
    rules = experiments.rules(question, entry)

    def control(name: str) -> Html:
        label, now = _(OPTIONS[name].label), rule_value(rules, name)
        if OPTIONS[name].most:
            less, more = (tap(question, "rule", name, change) for change in (-1, 1))
            setting = stepper(less, tag("output", now, aria_label=label), more, label)
        else:
            setting = button(
                tap(question, "rule", name, 0),
                _("yes") if now else _("no"),
                look="sk-button.sk-switch",
                role="switch",
                aria_checked=str(now).lower(),
                aria_label=label,
            )
        return tag("div.sk-count-row", tag("div.sk-row-name", label), setting)

    return tag("div.sk-count-rows", map(control, question.settings["change"]))


def _log(question: Question, answer: Answer) -> Child:
    usual, names = experiments.rules(question, {}), question.settings["change"]

    def changes(entry: Entry) -> str:
        rules = experiments.rules(question, entry)
        differ = [n for n in names if rule_value(rules, n) != rule_value(usual, n)]
        return rules_in_words(question, {f"#{n}": entry[f"#{n}"] for n in differ}) or _("No change")

    rows = [
        tag("tr", tag("td", changes(entry)), tag("td", _share(question, entry)))
        for entry in answer.tries[::-1][:LOGGED]
        if values.size(entry)
    ]
    return bool(rows) and tag("table.sk-log", tag("caption", _("Your tries, newest first")), rows)
