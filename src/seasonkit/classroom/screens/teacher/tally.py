"""The class's tally on the teacher's page. Games on devices arrive by themselves."""

from dataclasses import replace

from seasonkit.classroom.room import TALLY, TASK, Room
from seasonkit.classroom.screens.teacher.page import are_you_sure, row
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, action, button, tag
from seasonkit.core.screens.screen import Host
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.rules import Rules
from seasonkit.tally.entries import Entry
from seasonkit.tally.screens.screen import TallyScreen
from seasonkit.tally.uploads import Opened


class TallyPage(TallyScreen):
    look = "sk-tally sk-desk"

    def __init__(self, host: Host, room: Room) -> None:
        super().__init__(host, plain(room.results.charted_rules(room.round.plan)))
        self._room, self._asking = room, ""
        self._tally = room.results.tally

    def draw(self) -> Child:
        self._tally = self._room.results.tally  # a new tally or a deletion replaces it
        self._class_name = self._room.notices.name.strip()
        self._offer()
        return self._reveal(), super().draw()

    def do_ask(self, question: str) -> None:
        self._asking = question

    def do_new_tally(self) -> None:
        if self._room.results.tally.entries:
            self._room.results.start_new_tally()
        self._asking = ""

    def _named(self, entry: Entry) -> Entry:
        return self._room.results.named(entry)

    def _to_chart(self) -> Rules:
        return self._room.results.charted_rules(self._room.round.plan)

    def _chart(self, rules: Rules | None) -> None:
        self._room.results.chart(rules or self._draft.rules)

    def _opened(self, team: str, opened: Opened) -> None:
        """A game that was saved in another language is still the same game."""
        named = self._room.results.named
        filed = {(entry.id, named(entry).team): entry.team for entry in self._tally.entries}

        def as_filed(entry: Entry) -> Entry:
            return replace(entry, team=filed.get((entry.id, named(entry).team), entry.team))

        batches = [one._replace(entries=(*map(as_filed, one.entries),)) for one in opened.batches]
        super()._opened(team, opened._replace(batches=tuple(batches)))

    def _reveal(self) -> Child:
        if self._asking:
            question = _("Start an empty tally? These games stay in your exports and notebooks.")
            return are_you_sure(question, _("Start a new tally"), action("new_tally"))
        if self._room.notices.projected == TALLY:
            words = _("The class can see the chart on the projector.")
            toggle = button(action("project", TASK), _("Hide the chart"), data_guard=True)
        else:
            words = _("Finished games arrive by themselves. Tap in the paper ones below.")
            reveal = action("project", TALLY)
            toggle = button(reveal, _("Reveal the chart"), look="sk-button.sk-go", data_guard=True)
        fresh = bool(self._tally.entries) and button(action("ask", "new"), _("New tally…"))
        return row(toggle, tag("p", words), fresh)
