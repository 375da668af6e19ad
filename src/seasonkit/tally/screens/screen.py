"""The class tally: the teacher enters each table's result, and sees it beside the computer's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from seasonkit.core.i18n import _, language, ngettext
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.types import Json
from seasonkit.harvest.match.result import new_id
from seasonkit.harvest.match.settings import at_length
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
USUAL_GAMES = (STANDARD, at_length(STANDARD, "short"), *map(Rules, (3, 2, 1)))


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
        self._offer(self._draft.rules, *USUAL_GAMES)
        self._charted: Rules | None = None  # if another game's chart has been asked for
        self._note: Note | None = None
        if saved and (unused := wording.arrival(Counts(), [saved])):
            self._note = Note("tools", unused, (), language())
        self._for_all = self._whole_list = False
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
        return {"tally": self._tally.dump(), "forms": forms}  # apart, as typing changes only one

    def restore(self, parts: Json) -> None:
        self._tally, forms = Tally.load(parts["tally"]), parts["forms"]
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
        results: Child
        if fixing and (entry := tally.entry(fixing.id)):
            number = tally.entries.index(entry) + 1
            results = layout.correcting_form(fixing, self._games, entry, number)
        else:
            usual, note = self._draft.rules, self._said("list")
            listing = layout.listing(self._named(), usual, note, whole=self._whole_list)
            results = listing, tag("div.chart", self._charts())
        return (
            layout.tools(tally.can_undo),
            tag(
                "div.parts",
                tag("div.by-tools", self._said("tools"), question if from_file else None),
                layout.entry_form(
                    self._draft, self._games, self._said("form"), correcting=bool(fixing)
                ),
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
        if not (wanted := self._to_chart()):
            return layout.waiting()
        played, rules = self._played(), wanted[0].rules
        computer = self._computer.get(rules)
        return (
            played != [self._draft.rules] and layout.chart_menu(played, rules),
            self._computer.note() if computer is None else pictures(wanted, computer),
        )

    def _named(self) -> Sequence[Entry]:
        """The games, with their teams as this reader calls them."""
        return self._tally.entries

    def _played(self) -> list[Rules]:
        return list(dict.fromkeys(entry.rules for entry in self._tally.entries))

    def _to_chart(self) -> tuple[Entry, ...]:
        played = self._played()
        rules = next((r for r in (self._charted, self._draft.rules, *played) if r in played), None)
        return tuple(entry for entry in self._tally.entries if entry.rules == rules)

    def do_retry(self) -> None:
        self._computer.retry()

    def do_list_all(self) -> None:
        self._whole_list = True

    # Entering

    def do_type(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name == "charted":
                self._charted = self._played()[int(value)]
            elif name == "for_all":
                self._for_all = bool(value)
            elif not name.startswith(layout.FIXING):
                self._draft = self._draft.changed(name, value, self._games)
                self._charted = None if name in ("game", "planting") else self._charted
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
        taken = {entry.given_id for entry in self._tally.entries}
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
        entry = next((entry for entry in self._named() if entry.id == game_id), None)
        self._fixing, self._note = EntryDraft.of(entry) if entry else None, None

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
        self.host.download(
            "class-tally.csv", write_tally(self._named(), self._tally.removed, self._class_name)
        )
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
