"""The class tally: the teacher enters each table's result, and sees it beside the simulation."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from seasonkit.harvest.rules import OLD_NAMES, STANDARD, Rules
from seasonkit.i18n import _, ngettext
from seasonkit.i18n.players import tidy_name
from seasonkit.matches.files import Json
from seasonkit.matches.harvest.match import Match
from seasonkit.matches.harvest.results import new_id, read_code
from seasonkit.matches.harvest.settings import at_length
from seasonkit.matches.tally.entries import COLUMNS, FREE, WAYS, Entry, entry_for, pooled
from seasonkit.matches.tally.file import read_count, read_tally, write_tally
from seasonkit.screens.core.html import Child, Html, tag
from seasonkit.screens.core.screen import Host, Screen
from seasonkit.screens.core.slow import Slow
from seasonkit.screens.core.styles import styles
from seasonkit.screens.tally import layout as view

if TYPE_CHECKING:
    import pandas as pd

SIMULATED_GAMES = 20_000
_UNDO_STEPS = 100


def _table(entries: tuple[Entry, ...]) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame([entry.row() for entry in entries], columns=[*COLUMNS, *OLD_NAMES])
    return table.astype({"won": bool, "picked": "Int64", "planted": "Int64"})


def _chart(entries: tuple[Entry, ...], rules: Rules) -> Html:
    import pandas as pd

    from seasonkit.charts.tally import class_results
    from seasonkit.odds.simulate.simulation import simulate

    ways = (way for way in WAYS if way != FREE)
    games = pd.concat(simulate(w, rules, SIMULATED_GAMES, seed=0).assign(strategy=w) for w in ways)
    return Html(class_results(_table(entries), games).img())


class TallyScreen(Screen):
    css = styles("tally/tally.css")
    look = "sk-tally"
    picture = "hands"

    def __init__(
        self, host: Host, rules: Rules = STANDARD, entries: tuple[Entry, ...] = ()
    ) -> None:
        super().__init__(host)
        self._entries, self._rules, self._way = entries, rules, FREE
        usual = [at_length(Rules(), "short"), *map(Rules, (3, 2, 1))]
        self._games = list(dict.fromkeys([rules, Rules(), *usual, *(e.rules for e in entries)]))
        self._earlier: list[tuple[Entry, ...]] = []
        self._fixing: Entry | None = None
        self._status = ""
        self._typed = dict.fromkeys(("team", "picked", "code"), "")
        self._chart = Slow(host, _chart)

    def summary(self) -> str:
        count = len(self._entries)
        games = ngettext("Class tally: {count} game.", "Class tally: {count} games.", count)
        return games.format(count=count) if count else ""

    def dump(self) -> Json:
        return {"entries": write_tally(self._entries).decode()}

    def restore(self, parts: Json) -> None:
        self._entries = ()
        self._add(read_tally(parts["entries"].encode()))
        self._earlier, self._status = [], ""

    def do_type(self, fields: dict[str, str]) -> None:
        self._typed |= fields

    def do_retry(self) -> None:
        self._chart.retry()

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each game in the tally."""
        return _table(self._entries)

    def spoken_name(self) -> str:
        return _("Class tally")

    def draw(self) -> Child:
        alike = tuple(entry for entry in self._entries if entry.rules == self._rules)
        # The simulation waits for the class's first result, so that it spoils no prediction.
        chart = (
            (self._chart.get(alike, self._rules) or self._chart.note()) if alike else view.waiting()
        )
        return (
            view.tools(can_undo=bool(self._earlier)),
            tag(
                "div.halves",
                tag(
                    "div.entering",
                    view.choices(self._games, self._rules, self._way),
                    view.entry_form(self._fixing, self._typed),
                    tag("p.sk-small", self._status),
                ),
                tag("div.chart", chart),
            ),
            view.listing(self._entries, self._rules),
        )

    def do_choose(self, form: dict[str, str]) -> None:
        self._rules = self._games[int(form["game"])] if "game" in form else self._rules
        self._way = form.get("way", self._way)

    def do_result(self, outcome: str) -> None:
        form = self._typed
        team, picked = tidy_name(form["team"]), read_count(form["picked"], _("the count"))
        old, won = self._fixing, outcome == "won"
        if old and (won, picked, self._rules) == (old.won, old.picked, old.rules):
            entry = replace(old, team=team, strategy=self._way)
        else:
            # Changing the outcome leaves behind the count that went with it.
            count = None if old and won != old.won and picked == old.picked else picked
            entry = Entry(old.id if old else new_id(), team, self._way, self._rules, won, count)
        if old:
            self._keep(tuple(entry if e is old else e for e in self._entries), _("Corrected."))
        else:
            self._add([entry])

    def do_code(self) -> None:
        form = self._typed
        if not form["code"].strip():
            raise ValueError(_("Tap a result, or type the code from the end of a game."))
        self._add([entry_for(read_code(form["code"]), tidy_name(form["team"]), self._way)])

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        found, problems = [], []
        for name, data in files:
            try:
                found += self._read(data)
            except ValueError as error:
                problems.append(
                    _("{file} was left out. {problem}").format(file=name, problem=error)
                )
        if found or not problems:
            self._add(found)
        if problems:
            self.host.warn("\n".join(problems))

    def do_fix(self, game_id: str) -> None:
        self._fixing = next((entry for entry in self._entries if entry.id == game_id), None)
        self._status = ""
        if self._fixing:
            self._rules, self._way = self._fixing.rules, self._fixing.strategy
            picked = self._fixing.picked
            self._typed |= {
                "team": self._fixing.team,
                "picked": "" if picked is None else str(picked),
            }

    def do_remove(self, game_id: str) -> None:
        self._keep(tuple(entry for entry in self._entries if entry.id != game_id), _("Removed."))

    def do_undo(self) -> None:
        self._entries, self._fixing, self._status = self._earlier.pop(), None, ""

    def do_save(self) -> None:
        self.host.download("class-tally.csv", write_tally(self._entries))

    def _read(self, data: bytes) -> list[Entry]:
        if not re.match(rb"[^\w,;]*{", data):
            return read_tally(data)
        saved = Match.from_file(data)
        if not saved.game.over:
            raise ValueError(_("That game is not finished. Play it to the end and save it again."))
        return [entry_for(saved.result(), saved.settings.names[0], self._way)]

    def _add(self, more: list[Entry]) -> None:
        entries = pooled(self._entries, more)
        new = len(entries) - len(self._entries)
        status = ngettext("Added {count} game.", "Added {count} games.", new).format(count=new)
        if again := len(more) - new:
            status += " " + ngettext(
                "{count} was already in, and counts once.",
                "{count} were already in, and count once.",
                again,
            ).format(count=again)
        self._games = list(dict.fromkeys([*self._games, *(entry.rules for entry in more)]))
        self._rules = more[-1].rules if more else self._rules
        self._keep(entries, status)

    def _keep(self, entries: tuple[Entry, ...], status: str) -> None:
        if entries != self._entries:
            self._earlier = [*self._earlier[-_UNDO_STEPS:], self._entries]
        self._entries, self._fixing, self._status = entries, None, status
        self._typed = dict.fromkeys(self._typed, "")
        self.host.say(status)
