"""The class tally: the teacher enters each table's result, and sees it beside the computer's."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from seasonkit.core.i18n import _, language, ngettext
from seasonkit.core.progress import counted
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.types import Json
from seasonkit.harvest.match.result import new_id
from seasonkit.harvest.rules import STANDARD, Rules, dump_rules, load_rules
from seasonkit.tally.entries import Batch, Entry
from seasonkit.tally.file import write_tally
from seasonkit.tally.pooling import Answer, Counts
from seasonkit.tally.screens import layout, wording
from seasonkit.tally.screens.draft import EntryDraft
from seasonkit.tally.screens.figures import pictures, table
from seasonkit.tally.standings import computers_bars
from seasonkit.tally.tally import Tally
from seasonkit.tally.uploads import Opened, open_files

if TYPE_CHECKING:
    import pandas as pd

Place = Literal["tools", "form", "list"]


class Note(NamedTuple):
    """What came of the last tap, shown beside it."""

    place: Place
    text: str
    problems: tuple[str, ...]
    language: str


class TallyScreen(Screen):
    css = styles("tally/screens/tally.css")
    look = "sk-tally"
    picture = "hands"
    _class_name = ""

    def __init__(self, host: Host, rules: Rules = STANDARD, saved: Batch | None = None) -> None:
        super().__init__(host)
        self._tally = Tally(saved) if saved else Tally()
        self._draft = EntryDraft(self._tally.entries[-1].rules if self._tally.entries else rules)
        self._fixing: EntryDraft | None = None
        self._games: list[Rules] = []  # the menu, which only ever grows
        self._offer(self._draft.rules, *wording.USUAL_GAMES)
        self._charted: Rules | None = None  # if another game's chart has been asked for
        self._note: Note | None = None
        if saved and (unused := wording.arrival(Counts(), [saved])):
            self._note = Note("tools", unused, (), language())
        self._for_all, self._listed = False, layout.LISTED
        self._computer = Slow(host, computers_bars)

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each game in the tally."""
        return table(self._tally.entries)

    def spoken_name(self) -> str:
        return _("Class tally")

    def summary(self) -> str:
        count = len(self._tally.entries)
        games = ngettext("Class tally: {count} game.", "Class tally: {count} games.", count)
        return games.format(count=count) if count or self._tally.questions else ""

    def dump(self) -> Json:
        forms = {
            "draft": self._draft.dump(),
            "fixing": self._fixing and self._fixing.dump(),
            "games": list(map(dump_rules, self._games)),
            "charted": self._charted and dump_rules(self._charted),
            "for_all": self._for_all,
        }
        return self._tally.dump() | {"forms": forms}

    def restore(self, parts: Json) -> None:
        self._tally, forms = Tally.load(parts), parts["forms"]
        self._draft = EntryDraft.load(forms["draft"])
        self._fixing = forms["fixing"] and EntryDraft.load(forms["fixing"])
        self._games = [load_rules(rules) for rules in forms["games"]]
        self._charted = None if forms["charted"] is None else load_rules(forms["charted"])
        self._for_all = forms["for_all"]

    # Drawing

    def draw(self) -> Child:
        tally, fixing = self._tally, self._fixing
        question = layout.question(tally, self._for_all) if tally.questions else None
        from_file = bool(tally.questions and tally.questions[0].source)
        games = wording.game_names(self._games, tally.ledger)
        results: Child
        if fixing and (entry := tally.entry(fixing.id)):
            number = tally.ledger.place(entry.id) + 1
            results = layout.correcting_form(fixing, games, entry, number)
        else:
            usual, note = self._draft.rules, self._said("list")
            listing = layout.listing(tally.entries, self._named, usual, note, most=self._listed)
            results = listing, tag("div.chart", self._charts())
        return (
            layout.tools(tally.can_undo),
            tag(
                "div.parts",
                tag("div.by-tools", self._said("tools"), question if from_file else None),
                layout.entry_form(self._draft, games, self._said("form"), correcting=bool(fixing)),
                tag("div.by-form", None if from_file else question),
                tag("div.results", results),
            ),
        )

    def _said(self, place: Place) -> Child:
        note = self._note
        if not note or (note.place, note.language) != (place, language()):
            return None
        problems = [tag("p", problem) for problem in note.problems]
        return (
            note.text and tag("p.note", note.text),
            problems and tag("div.problems", problems, role="alert", tabindex=0),
        )

    def _charts(self) -> Child:
        # The computer's figures wait for the class's first result, so they spoil no prediction.
        if not (played := self._played()):
            return layout.waiting()
        ledger, rules = self._tally.ledger, self._to_chart()
        computer = self._computer.get(rules)
        menu = layout.chart_menu(wording.game_names(played, ledger), rules)
        return (
            played != [self._draft.rules] and menu,
            self._computer.note()
            if computer is None
            else pictures(rules, ledger.totals[rules], computer),
        )

    def _named(self, entry: Entry) -> Entry:
        """With its team as this reader calls it."""
        return entry

    def _played(self) -> list[Rules]:
        return [*self._tally.ledger.totals]

    def _to_chart(self) -> Rules:
        played = self._played()
        return next(r for r in (self._charted, self._draft.rules, *played) if r and r in played)

    def _chart(self, rules: Rules | None) -> None:
        """With None, the chart follows the game that is being entered."""
        self._charted = rules

    def do_retry(self) -> None:
        self._computer.retry()

    def do_list_more(self) -> None:
        self._listed *= 2

    # Entering

    def do_type(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name == "charted":
                self._chart(self._played()[int(value)])
            elif name == "for_all":
                self._for_all = bool(value)
            elif not name.startswith(layout.FIXING):
                self._draft = self._draft.changed(name, value, self._games)
                if name in ("game", "planting"):
                    self._chart(None)
            elif self._fixing:
                field = name.removeprefix(layout.FIXING)
                self._fixing = self._fixing.changed(field, value, self._games)

    def do_result(self, outcome: str) -> None:
        self._note, draft, won = None, self._draft, outcome == "won"
        self._enter(draft.coded_entry(won) if draft.code.strip() else draft.entry(self._id(), won))

    def do_code(self) -> None:
        self._note = None
        self._enter(self._draft.coded_entry(None))

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        team = self._draft.team
        self._tell("tools", _("One moment…"))
        job = partial(open_files, tuple(files), team, self._draft.way)
        self.host.work(job, partial(self._opened, team), self._not_opened)

    def do_answer(self, answer: Answer, _open_questions: int) -> None:
        place: Place = "tools" if self._tally.questions[0].source else "form"
        self._tally.answer(answer, for_all=self._for_all)
        self._for_all = False
        self._changed(place, self._count())

    def _id(self) -> str:
        """A tapped game's id, which no other has."""
        taken = self._tally.ledger.by_given_id
        return next(game_id for game_id in iter(new_id, None) if game_id not in taken)

    def _enter(self, entry: Entry) -> None:
        counts = self._tally.add(Batch((entry,)))
        text = wording.arrival(counts, ())
        if counts.added:
            text += " " + wording.described(entry, with_rules=entry.rules != self._draft.rules)
        self._draft = self._draft.cleared()
        self._changed("form", text)

    def _opened(self, team: str, opened: Opened) -> None:
        before = self._tally.entries, self._tally.questions
        counts = self._tally.add(*opened.batches)
        taken = before != (self._tally.entries, self._tally.questions)
        if taken and self._draft.team == team and not all(b.is_tally for b in opened.batches):
            self._draft = replace(self._draft, team="")  # it has gone to the saved games
        self._changed("tools", wording.arrival(counts, opened.batches), opened.problems)

    def _not_opened(self, error: Exception) -> None:
        problem = _("Something went wrong. {error}").format(
            error=f"{type(error).__name__}: {error}"
        )
        self._tell("tools", "", (problem,))

    # Correcting

    def do_fix(self, game_id: str) -> None:
        entry = self._tally.entry(game_id)
        self._fixing, self._note = EntryDraft.of(self._named(entry)) if entry else None, None

    def do_correct(self, outcome: str) -> None:
        self._note, draft, won = None, self._fixing, outcome == "won"
        if draft and (old := self._tally.entry(draft.id)):
            if won and draft.picked == EntryDraft.of(old).picked:
                draft = replace(draft, picked="")  # that count went with the wrong result
            self._tally.correct(draft.entry(old.id, won))
            self._fixing = None
            self._changed("list", _("Corrected."))

    def do_remove(self) -> None:
        if self._fixing:
            self._tally.remove(self._fixing.id)
            self._changed("list", _("Removed. Undo brings it back."))

    def do_undo(self) -> None:
        if self._tally.can_undo:
            self._tally.undo()
            self._changed("tools", " ".join([_("Undone."), self._count()]))

    def do_save(self) -> None:
        self._note = None
        entries = tuple(map(self._named, self._tally.entries))
        job = partial(_file, entries, self._tally.removed, self._class_name)
        self.host.work(job, partial(self.host.download, "class-tally.csv"))
        if self._tally.questions:
            self._tell("tools", _("Saved, without the games that wait for your answer."))

    def _changed(self, place: Place, text: str, problems: tuple[str, ...] = ()) -> None:
        self._offer()
        if self._fixing and not self._tally.entry(self._fixing.id):
            self._fixing = None
        self._tell(place, text, problems)
        if self._tally.questions:
            asking = wording.asking(self._tally)
            self.host.say(" ".join([asking.question, *asking.sides]))

    def _tell(self, place: Place, text: str, problems: tuple[str, ...] = ()) -> None:
        self._note = Note(place, text, problems, language())
        self.host.say(text)

    def _count(self) -> str:
        count = len(self._tally.entries)
        games = ngettext("{count} game counts now.", "{count} games count now.", count)
        return games.format(count=count)

    def _offer(self, *games: Rules) -> None:
        more = (replace(rules, planting=False) for rules in (*games, *self._played()))
        self._games = list(dict.fromkeys([*self._games, *more]))


def _file(entries: tuple[Entry, ...], removed: tuple[str, ...], class_name: str) -> bytes:
    return write_tally(counted(entries), removed, class_name)
