"""A tournament's leaderboard, and who is the best partner for the rest of the class."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import permutations
from statistics import fmean
from typing import Any

import pandas as pd

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, listed, ngettext, number, percent
from seasonkit.core.progress import progress_bar
from seasonkit.core.screens.html import Html, tag
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.tables.asking import NoTable, table_of
from seasonkit.harvest.odds.tables.handed_in import legal_play
from seasonkit.harvest.odds.tables.small_game import SmallGame
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.lessons.exercises.checks import display
from seasonkit.lessons.marking.uploads import Delivery
from seasonkit.lessons.tournament.chart import Standing, digits_for, places_chart
from seasonkit.lessons.tournament.class_list import Competitor, students_in
from seasonkit.lessons.tournament.entrant import Entrant
from seasonkit.lessons.unanswered import say

TIE = 9  # chances that agree to so many places share a rank


class Standings:
    """It shows as its chart, with its `leaderboard` folded below."""

    def __init__(self, title: str, places: Sequence[Standing], best: float, note: str) -> None:
        self._title, self._places, self._best, self._note = title, places, best, note

    @property
    def leaderboard(self) -> pd.DataFrame:
        """Best first. `behind` is best play's chance less its own. Only an entry has a rank."""
        rows = [(p.rank, p.label, p.chance, max(self._best - p.chance, 0)) for p in self._places]
        table = pd.DataFrame(rows, columns=["rank", "strategy", "chance", "behind"])
        return table.astype({"rank": "Int64", "chance": float, "behind": float})

    def chart(self, *, ax: Any = None) -> Any:
        """The leaderboard as bars. `ax` is your own matplotlib Axes to draw on."""
        source = " ".join([_("exact chances. The dashed line is best play."), self._note])
        return places_chart(self._title, self._places, self._best, source, ax=ax)

    def _below(self) -> list[Html]:
        digits = digits_for(self._places)
        figures = dict.fromkeys(("chance", "behind"), lambda share: percent(share, digits))
        table = self.leaderboard.astype({"rank": "string"}).fillna({"rank": ""})
        page = Html(table.to_html(index=False, formatters=figures))
        return [tag("details", tag("summary", _("The leaderboard as a table")), page)]

    def _ipython_display_(self) -> None:
        if not self._places:
            return say(_("Partners need two entries or more."))
        display(self.chart())
        # The classes keep a $ in a name from starting mathematics. The size is for Present.
        page = tag("div.tex2jax_ignore.mathjax_ignore", self._below(), style="font-size:15px")
        display({"text/html": page}, raw=True)

    def __repr__(self) -> str:
        return self.leaderboard.to_string(index=False)


class Partners(Standings):
    """`pairs` has the chance that each row's strategy has with each column's."""

    def __init__(self, pairs: pd.DataFrame, animals: Mapping[str, str], best: float) -> None:
        self.pairs = pairs
        means = {label: float(pairs.T[label].drop(label).mean()) for label in pairs.index}
        note = _("Each bar is the mean with every other entry as a partner.")
        super().__init__(_("Who is the best partner?"), _ranked(means, animals), best, note)


class Tournament(Standings):
    """`entries` has each strategy by its label, and `left_out` why any other is not there.

    `names` has whose each label is. It is never shown unless you ask for it.
    """

    def __init__(
        self,
        name: str,
        game: SmallGame,
        files: Delivery,
        by: str,
        beside: Mapping[str, Callable[..., Any]],
        waiting: str,
    ) -> None:
        """`waiting` is what to say if there are no files."""
        self._game, self._unread = game, files.problems
        others = _to_compare_with(game, beside)
        students = students_in(files.papers, name, by, taken=others)
        self._waiting = "" if students or files.problems else waiting
        self.names = {student.label: student.name for student in students}
        self._animals = {student.label: student.animal for student in students}
        self.entries: dict[str, Entrant] = {}
        self.left_out: dict[str, str] = {}
        self._plays: dict[str, Array] = {}
        chances = {}
        with progress_bar(lambda: _("Solving each entry")) as show:
            for done, student in enumerate(students):
                try:
                    chances[student.label] = self._enter(student)
                except Refusal as problem:
                    self.left_out[student.label] = str(problem)
                show(done / len(students))
        places = [Standing(None, label, "", chance) for label, chance in others.items()]
        best, *places = places + _ranked(chances, self._animals)
        places.sort(key=lambda place: (-round(place.chance, TIE), not place.rank))
        note = _("Names in italics are there to compare with.")
        super().__init__(_("The tournament"), [best, *places], game.best_chance, note)

    def partners(self) -> Partners:
        """Seat each entry with every other, and rank them by their mean chance.

        An entry takes each seat in turn, and its partner takes all the rest.
        """
        seats = range(self._game.rules.seats)
        if len(seats) < 2:
            raise Refusal(_("This game has one player, so there are no partners."))
        # Entries that choose alike are solved once.
        first = {play.tobytes(): label for label, play in self._plays.items()}
        alike = {label: first[play.tobytes()] for label, play in self._plays.items()}

        @cache
        def chance(*table: str) -> float:
            return self._game.chance(self._game.seated([self._plays[one] for one in table]))

        def words() -> str:
            counts = {"done": number(len(found) - len(alike)), "all": number(len(pairings))}
            return _("{done} of {all} pairings").format(**counts)

        pairings = [*permutations(alike, 2)]
        found = {(one, one): self.entries[one].chance for one in alike}
        with progress_bar(words) as show:
            for done, (one, other) in enumerate(pairings):
                tables = ([alike[one if at == seat else other] for at in seats] for seat in seats)
                found[one, other] = fmean(chance(*table) for table in tables)
                show(done / len(pairings))
        labels = [*alike] if pairings else []
        rows = [[found[one, other] for other in labels] for one in labels]
        pairs = pd.DataFrame(rows, labels, labels, float)
        return Partners(pairs, self._animals, self._best)

    def _enter(self, student: Competitor) -> float:
        if not student.entry:
            raise Refusal(_("This file has no entry. Its cell was not finished, or not run."))
        play = legal_play(student.entry, self._game)
        entrant = Entrant(self._game, play, student.entry.get("source", ""))
        chance = entrant.chance or 0.0
        self._plays[student.label], self.entries[student.label] = play, entrant
        return chance

    def _below(self) -> list[Html]:
        """The reasons are folded, since a file's name may have a student's in it."""
        parts, line = super()._below(), _("{name}: {value}")
        reasons = [line.format(name=who, value=why) for who, why in self.left_out.items()]
        if reasons := [*reasons, *self._unread]:
            count = len(self._unread)
            files = ngettext("{count} unreadable file", "{count} unreadable files", count)
            who = listed([*self.left_out, *[files.format(count=count)] * bool(count)])
            summary = tag("summary", tag("b", _("Left out: {who}").format(who=who)))
            parts.insert(0, tag("details", summary, tag("ul", (tag("li", r) for r in reasons))))
        return [tag("p", tag("b", self._waiting)), *parts] if self._waiting else parts


def _to_compare_with(game: SmallGame, own: Mapping[str, Callable[..., Any]]) -> dict[str, float]:
    """Best play first."""
    chances = {_("Best play"): game.best_chance}
    chances |= {strategy_name(name): game.chance(game.built_in(name)) for name in SIMPLE}
    for label, function in own.items():
        if label in chances:
            raise Refusal(f"The leaderboard already has {label!r}. Use another label in beside.")
        try:
            chances[label] = game.chance(game.play_of(table_of(function, game)))
        except NoTable as problem:
            raise Refusal(_("{name}: {value}").format(name=label, value=problem)) from None
    return chances


def _ranked(chances: Mapping[str, float], animals: Mapping[str, str]) -> list[Standing]:
    ranks = pd.Series(chances, dtype=float).round(TIE).rank(method="min", ascending=False)
    places = (Standing(int(ranks[one]), one, animals[one], chances[one]) for one in chances)
    return sorted(places, key=lambda place: place.rank or 0)
