"""An experiment to run: dice to roll, or harvest games for the computer. Each run has a seed."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random
from secrets import randbelow
from typing import TYPE_CHECKING, Any, Self

from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import _, ngettext, number, percent
from seasonkit.core.paper.box import RULING, Box
from seasonkit.core.screens.html import Child, Html, button, picture, tag
from seasonkit.core.types import Json
from seasonkit.harvest.match.settings import OPTIONS, Settings, rule_changed, rule_value
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.questions.arguments import (
    Labels,
    Written,
    as_hints,
    as_rows,
    listed,
    written,
)
from seasonkit.questions.entries import SEED, SIZE, Entry, Others
from seasonkit.questions.formulas import RowLabels
from seasonkit.questions.keys import as_number
from seasonkit.questions.kinds.counted import Counted, titles
from seasonkit.questions.marks import OPEN, UNCLEAR, Mark
from seasonkit.questions.numbers import whole
from seasonkit.questions.paper import table
from seasonkit.questions.question import Key, Question, Row, SoFar
from seasonkit.questions.screens.forms import stepper
from seasonkit.questions.spread import Response, Spread
from seasonkit.questions.wording import named

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document

MOST_TRIALS = 100_000
CHANGEABLE = ("gardens", "crops", "per_crop", "winter_pieces")
CHANGEABLE_TOO = ("finish_bonus", "snowflake_helps", "planting")
EXAMPLE_SEED = 1
LOGGED = 5  # designs in sight


@dataclass(frozen=True)
class Target(Key):
    answer: tuple[float, float]  # the lowest and highest share to aim for


@dataclass(frozen=True, kw_only=True)
class Experiment(Counted):
    kind = "experiment"
    is_run = is_wide = True

    sizes: tuple[int, ...] = ()  # how many rolls or games, for a button each
    key: Target | None = None

    @classmethod
    def class_for(cls, settings: Json) -> type[Question]:
        return Games if "games" in settings else Rolls

    def run(self, entry: Entry, size: int, seed: int) -> Entry:
        """The entry for one run, under any rules that `entry` has chosen."""
        counts = self._outcomes(entry, size, seed)
        results = {row.id: str(counts.get(row.id, 0)) for row in self.rows}
        return self.design(entry)[1] | results | {SIZE: str(size), SEED: str(seed)}

    @abstractmethod
    def _outcomes(self, entry: Entry, size: int, seed: int) -> Mapping[str, int]: ...

    @abstractmethod
    def _phrases(self, size: int) -> tuple[str, str, str]:
        """For so many trials, which is their `{count}`: a button, a caption, a heading on paper."""

    def share(self, entry: Entry) -> float:
        """The first row's, to the whole percent as it is shown."""
        count, size = self.value(entry)[self.rows[0].id], _size(entry)
        return (200 * count + size) // (2 * size) / 100

    def _mark(self, entry: Entry, others: Others) -> Mark:
        if not _size(entry):
            return Mark(UNCLEAR, _("Now run the experiment."))
        if not (key := self.key):
            return Mark(OPEN)
        if self.share(entry) < key.answer[0] - 1e-9:
            return key.wrong("low", _("That is too low."))
        if self.share(entry) > key.answer[1] + 1e-9:
            return key.wrong("high", _("That is too high."))
        return key.right()

    def glimpse(self, entry: Entry) -> str:
        return self.in_words(entry)

    def _answer_in_words(self, answer: Any, labels: RowLabels) -> str:
        return _("from {low} to {high}").format(low=percent(answer[0]), high=percent(answer[1]))

    def spoken(self, entry: Entry) -> str:
        counts = self.value(entry)
        if len(self.rows) > 1:
            return ", ".join(f"{row.label} {number(counts[row.id])}" for row in self.rows)
        words = _("The whole crop came in {count} times out of {total}. That is {percent}.")
        count, total = number(sum(counts.values())), number(_size(entry))
        return words.format(count=count, total=total, percent=percent(self.share(entry)))

    def controls(self, so_far: SoFar) -> Child:
        """With the latest run of each size, so that a few and many can be compared."""
        latest = {_size(entry): entry for entry in so_far.tries}
        results = [self.recalled(latest[size]) for size in sorted(latest) if size]
        return self._buttons(so_far.is_running), tag("div.sk-results", results)

    def _buttons(self, running: bool) -> Html:
        runs = (
            button(
                self.tap("run", size),
                picture("die-blank"),
                self._phrases(size)[0].format(count=number(size)),
                look="sk-button.sk-go",
                aria_disabled=running and "true",
            )
            for size in self.sizes
        )
        return tag("div.sk-runs", runs, tag("span", running and _("One moment…"), role="status"))

    def job(self, entry: Entry, size: int) -> Callable[[], Entry] | None:
        return partial(self.run, entry, size, randbelow(10**9)) if size in self.sizes else None

    def recalled(self, entry: Entry) -> Child:
        if not (size := _size(entry)):
            return self._recalled("")
        if len(self.rows) == 1:
            return tag("p.sk-result", self.spoken(entry))
        caption = self.title, self._phrases(size)[1].format(count=number(size))
        return self.bar_graph(entry, " · ".join(filter(None, caption)))

    def _is_pooled(self) -> bool:
        return True

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        [spread], trials = super().spreads(responses), sum(_size(one.entry) for one in responses)
        if not trials:
            return [spread]
        bars = [c._replace(shown=f"{c.shown} ({percent(c.size / trials)})") for c in spread.columns]
        return [spread._replace(columns=bars)]

    def on_paper(self, document: "Document", box: Box) -> None:
        """For real dice, or to copy from the big screen."""
        headings = [self._phrases(size)[2].format(count=number(size)) for size in self.sizes]
        columns = {"": 0.3} | dict.fromkeys(headings, min(0.3, 0.7 / len(headings)))
        table(document, box, columns, self.rows)


@dataclass(frozen=True, kw_only=True)
class Rolls(Experiment):
    stored = ("dice",)

    faces: tuple[str, ...] = ()
    dice: int = 1

    def _outcomes(self, entry: Entry, size: int, seed: int) -> Mapping[str, int]:
        rng = Random(seed)
        return Counter(_outcome(rng.choices(self.faces, k=self.dice)) for _roll in range(size))

    def _phrases(self, size: int) -> tuple[str, str, str]:
        return (
            ngettext("Roll {count} time", "Roll {count} times", size),
            ngettext("{count} roll", "{count} rolls", size),
            _("Count in {count} tries"),
        )

    def in_words(self, entry: Entry) -> str:
        """An outcome may be a number too, so each count says what it is."""
        if not _size(entry):
            return ""
        counts, outcomes = self.value(entry), []
        for row in self.rows:
            count = counts[row.id]
            times = ngettext("{outcome} ({count} time)", "{outcome} ({count} times)", count)
            outcomes.append(times.format(outcome=row.label, count=number(count)))
        return named(self._caption(entry), ", ".join(outcomes))

    def own_bars(self, entry: Entry) -> Spread:
        return self._own_bars(entry, 0)._replace(caption=self._caption(entry))

    def _caption(self, entry: Entry) -> str:
        rolls = self._phrases(_size(entry))[1].format(count=number(_size(entry)))
        return " · ".join(filter(None, [rolls, self.across]))

    def reworded(self, other: Self) -> Self:
        return replace(super().reworded(other), faces=self.faces)


@dataclass(frozen=True)
class Team:
    strategy: str
    rules: dict[str, bool | int]  # those that are not the usual ones


@dataclass(frozen=True, kw_only=True)
class Games(Experiment):
    """It counts whole crops. The student may `change` some rules, to design a game of her own."""

    stored = ("change",)

    games: dict[str, Team] | bool  # by row. A hand-in has only True
    change: tuple[str, ...] = ()

    def rules(self, entry: Entry, row: str = "") -> Rules:
        """A row's rules, or the first row's, with the student's changes."""
        own: Json = self._team(row or self.rows[0].id).rules
        found = Rules(**own)
        for name in self.change:
            text, most = entry.get(f"#{name}", ""), OPTIONS[name].most
            if most and 1 <= (count := whole(text) or 0) <= most:
                found = rule_changed(found, name, count)
            elif not most and text in ("True", "False"):
                found = rule_changed(found, name, text == "True")
        return found

    def _team(self, row: str) -> Team:
        assert isinstance(self.games, dict)
        return self.games[row]

    def design(self, entry: Entry) -> tuple[Rules, Entry]:
        rules = self.rules(entry)
        return rules, self._as_entry(rules)

    def _as_entry(self, rules: Rules) -> Entry:
        spelled = replace(rules, players=rules.seats)
        return {f"#{name}": str(getattr(spelled, name)) for name in self.change}

    def _outcomes(self, entry: Entry, size: int, seed: int) -> Mapping[str, int]:
        """Every strategy gets the same dice."""
        from seasonkit.harvest.odds.simulation.simulate import columns

        def wins(row: str) -> int:
            rules = self.rules(entry, row)
            games = columns(self._team(row).strategy, rules, size, seed, lambda done: None)
            return int((games["picked"] == rules.vegetables).sum())

        return {row.id: wins(row.id) for row in self.rows}

    def _phrases(self, size: int) -> tuple[str, str, str]:
        return (
            ngettext("Play {count} game", "Play {count} games", size),
            ngettext("Wins in {count} game", "Wins in {count} games", size),
            _("Wins in {count} games"),
        )

    def in_words(self, entry: Entry) -> str:
        texts = entry
        if size := _size(entry):
            out_of = partial(_("{count} of {total}").format, total=number(size))
            texts = {row: out_of(count=number(wins)) for row, wins in self.value(entry).items()}
        return "; ".join(filter(None, [self._chosen(entry, self.change), self._by_row(texts)]))

    def _chosen(self, entry: Entry, names: Iterable[str]) -> str:
        words = {"True": _("yes"), "False": _("no")}
        texts = {name: entry[f"#{name}"] for name in names if f"#{name}" in entry}
        return "; ".join(named(_(OPTIONS[n].label), words.get(t, t)) for n, t in texts.items())

    def controls(self, so_far: SoFar) -> Child:
        if not self.change:
            return super().controls(so_far)
        entry, buttons = so_far.entry, self._buttons(so_far.is_running)
        latest = tag("div", self.recalled(entry) if _size(entry) else None)
        findings = tag("div.sk-findings-so-far", buttons, latest, self._log(so_far.tries))
        rules = [self._rule(name, self.rules(entry)) for name in self.change]
        return tag("div.sk-halves", tag("div.sk-count-rows", rules), findings)

    def _rule(self, name: str, rules: Rules) -> Html:
        label, now = _(OPTIONS[name].label), rule_value(rules, name)
        if OPTIONS[name].most:
            setting = stepper(self, "rule", name, tag("output", now, aria_label=label), label)
        else:
            setting = button(
                self.tap("rule", name, 0),
                _("yes") if now else _("no"),
                look="sk-button.sk-switch",
                role="switch",
                aria_checked=str(now).lower(),
                aria_label=label,
            )
        return tag("div.sk-count-row", tag("div.sk-row-name", label), setting)

    def _log(self, tries: Sequence[Entry]) -> Child:
        def line(entry: Entry) -> Html:
            rules, usual = self.rules(entry), self.rules({})
            differ = [n for n in self.change if rule_value(rules, n) != rule_value(usual, n)]
            changes = self._chosen(entry, differ) or _("No change")
            return tag("tr", tag("td", changes), tag("td", percent(self.share(entry))))

        lines = [line(entry) for entry in tries[::-1][:LOGGED] if _size(entry)]
        caption = tag("caption", _("Your tries, newest first"))
        return bool(lines) and tag("table.sk-log", caption, lines)

    def change_rule(self, entry: Entry, name: str, change: int) -> Entry | None:
        if name not in self.change:
            return None
        rules = self.rules(entry)
        now, most = rule_value(rules, name), OPTIONS[name].most
        changed = rule_changed(rules, name, max(1, min(now + change, most)) if most else not now)
        return None if changed == rules else self._as_entry(changed)

    def _scale(self, entry: Entry, tallest: int) -> tuple[int, int]:
        return super()._scale(entry, max(tallest, _size(entry)))

    def paper_height(self) -> float:
        return RULING * 7 if self.change else super().paper_height()

    def on_paper(self, document: "Document", box: Box) -> None:
        if not self.change:
            return super().on_paper(document, box)
        headings = [*(_(OPTIONS[name].label) for name in self.change), _("Percent won")]
        return table(document, box, dict.fromkeys(headings, 1 / len(headings)), [Row("", "")] * 6)

    def brief(self) -> Json:
        change = [name for name in OPTIONS if name in self.change]
        settings = {"games": True, "change": change} if change else {"games": True}
        return super().brief() | {"settings": settings}


def _size(entry: Entry) -> int:
    """How many rolls or games a run had; 0 if there has been none."""
    return whole(entry.get(SIZE, "")) or 0


def _outcome(faces: Sequence[str]) -> str:
    """Numbered dice are added up. Others are named in order."""
    numbered = all(face.isdecimal() for face in faces)
    return str(sum(map(int, faces))) if numbered else ", ".join(faces)


def ask_experiment(
    name: str,
    prompt: str,
    faces: Labels | None = None,
    *,
    times: int | Iterable[int] = 30,
    dice: int = 1,
    strategies: str | Iterable[str] | None = None,
    rules: Rules | None = None,
    change: Iterable[str] = (),
    title: str = "",
    across: str = "",
    answer: Sequence[Any] | None = None,
    hints: Mapping[str, str] | None = None,
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Rolls or harvest games, with fresh dice at each tap. `.value` is a count by outcome.

    faces: the die's; a face may repeat. Two `dice` are added up if numbered, and paired if not.
    times: how many rolls or games, or a list for a button each.
    strategies: in place of faces, the computer plays these under `rules`, and counts whole crops.
    change: the rules that the student may set. `.rules` is her choice.
    answer: with `change`, the lowest and highest share to aim for. hints: for "low" and "high".
    example: how many times to run it; or with `change`, rules that reach the answer.
    """
    sizes = tuple(whole_number("times", n, 1, MOST_TRIALS) for n in listed(times))
    if not sizes or (faces is None) == (strategies is None):
        raise ValueError('Give times, and either faces or strategies, as in faces=["H", "T"].')
    question: Experiment
    if faces is None:
        change = listed(change)
        question = _games(name, prompt, listed(strategies), rules or Rules(), change)
    else:
        change, question = [], _rolls(name, prompt, faces, whole_number("dice", dice, 1, 2))
    question = replace(question, sizes=sizes, **titles(title, across, question.up))
    if answer is not None:
        if len(listed(answer)) != 2 or not change or example is None:
            raise ValueError(
                'An experiment\'s answer is a target, like ("47%", "53%"). It needs change, and '
                'an example of rules that reach it, like example={"per_crop": 5}.'
            )
        answer = [as_number(share) for share in answer]
    entry: Entry = {}
    if example is not None:
        changes = example if isinstance(example, Mapping) else {}
        size = sizes[-1] if changes else whole_number("example", example, 1, max(sizes))
        entry = question.run(_example_rules(changes, change), size, EXAMPLE_SEED)
    return written(
        question, entry, beside, sealed, answer, hints=as_hints(hints), praise=praise, about=about
    )


def _rolls(name: str, prompt: str, faces: Labels, dice: int) -> Rolls:
    die = tuple(str(face) for face in listed(faces))
    sides = as_rows("faces", faces if hasattr(faces, "items") else [*dict.fromkeys(die)], 20, 2)
    pictures = {side.id: side.picture for side in sides}
    outcomes = list(dict.fromkeys(map(_outcome, product(pictures, repeat=dice))))
    if all(one.isdecimal() for one in outcomes):
        outcomes.sort(key=int)
    rows = as_rows("outcomes", {one: pictures.get(one, "") for one in outcomes}, 20)
    return Rolls(name, prompt, rows, faces=die, dice=dice, up=_("Times rolled"))


def _games(name: str, prompt: str, strategies: list[str], rules: Rules, change: list[str]) -> Games:
    if not strategies or not set(strategies) <= SIMPLE.keys():
        raise ValueError(f"strategies must be among {', '.join(SIMPLE)}, not {strategies}.")
    allowed = (*CHANGEABLE, *CHANGEABLE_TOO)
    if not set(change) <= set(allowed) or (change and len(strategies) > 1):
        raise ValueError(f"change needs one strategy, and rules among {', '.join(allowed)}.")
    usual, rules = Rules(), Settings(rules).rules
    own = {
        n: getattr(rules, n)
        for n in (*allowed, "players")
        if getattr(rules, n) != getattr(usual, n)
    }
    if Rules(**own) != rules or not isinstance(rules.per_crop, int):
        raise ValueError("An experiment uses the usual die, and the same number in every row.")
    rows = tuple(Row(one, strategy_name(one)) for one in dict.fromkeys(strategies))
    games = {row.id: Team(row.id, own) for row in rows}
    return Games(name, prompt, rows, games=games, change=tuple(change), up=_("Games won"))


def _example_rules(changes: Mapping[str, Any], changeable: Iterable[str]) -> Entry:
    for name, value in changes.items():
        if name not in changeable:
            raise ValueError(
                f"The example changes {name}, which students cannot. Add it to change."
            )
        if OPTIONS[name].most:
            whole_number(name, value, 1, OPTIONS[name].most)
    return {f"#{name}": str(value) for name, value in changes.items()}
