"""People round one screen: whose hand is showing, when play pauses, and what may be taken back."""

from dataclasses import dataclass, replace
from typing import Literal

from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Move
from seasonkit.i18n import _
from seasonkit.i18n.players import animal, player_name
from seasonkit.matches.cards.match import Match

Scene = Literal["verdict", "watch", "curtain", "choose", "ending"]


@dataclass(frozen=True)
class Sitting:
    match: Match
    looking: int | None = None  # who lifted the curtain
    paused: bool = False  # the last move is on show to everyone
    before: Match | None = None  # what Undo goes back to; None once anything new has been seen

    @classmethod
    def at(cls, match: Match) -> "Sitting":
        return cls(match)._settled()

    @property
    def viewer(self) -> int | None:
        """The only player whose hand may be drawn. One person alone needs no curtain."""
        people = self.match.people
        return people[0] if len(people) == 1 else self.looking

    @property
    def scene(self) -> Scene:
        game = self.match.game
        if self.paused:
            return "verdict" if game.log[-1].verdict else "watch"
        if game.over:
            return "ending"
        if game.mover not in self.match.people:
            return "watch"
        return "choose" if game.mover == self.viewer else "curtain"

    @property
    def waits_for_tap(self) -> bool:
        """Computers play on by themselves, except where people need time to look or to undo."""
        if not self.paused:
            return False
        game = self.match.game
        last = game.log[-1]
        talk_it_over = self.match.whole_class and isinstance(last.move, Lay)
        return bool(game.over or last.verdict or talk_it_over or last.player in self.match.people)

    def name(self, player: int) -> str:
        match = self.match
        if player not in match.people:
            robots = [seat for seat in range(len(match.seats)) if seat not in match.people]
            numbered = _("Robot {number}").format(number=robots.index(player) + 1)
            return numbered if len(robots) > 1 else _("Robot")
        if match.whole_class:
            return match.seats[player].name or _("Our class")
        return player_name(player, match.seats[player].name)

    def face(self, player: int) -> str:
        if player not in self.match.people:
            return "robot"
        return "hands" if self.match.whole_class else animal(player)

    def label(self, card: str) -> str:
        return self.match.game.cards[card].label()

    def play(self, move: Move) -> "Sitting":
        """After a person's move. An ask or a call-out reveals something, so it is final."""
        match = self.match.play(move)
        game, final = match.game, isinstance(move, Ask | CallOut)
        computer_next = game.mover not in match.people
        paused = game.over or isinstance(move, CallOut) or (isinstance(move, Lay) and computer_next)
        looking = self.looking if isinstance(move, Ask) else None
        return Sitting(match, looking, paused, None if final else self.match)._settled()

    def go_on(self) -> "Sitting":
        """End a pause, or let the computer make its next move."""
        if self.paused:
            sitting = Sitting.at(self.match)
            nothing_to_tell = sitting.scene == "watch" and not self.match.game.stall_card
            return sitting.go_on() if nothing_to_tell else sitting
        match = self.match
        if match.game.phase == "market":
            match = match.play_by_itself()
        match = match.play_by_itself()
        paused = isinstance(match.game.log[-1].move, CallOut | Lay | Keep)
        return Sitting(match, None, paused)._settled()

    def lift_curtain(self) -> "Sitting":
        return Sitting(self.match, self.match.game.mover)._settled()

    def undo(self) -> "Sitting":
        """The curtain comes down again, since the device may have changed hands."""
        return Sitting.at(self.before) if self.before else self

    def _settled(self) -> "Sitting":
        """Make the moves that nobody need wait for."""
        match, game = self.match, self.match.game
        if game.phase == "market" and self.scene == "choose":
            return replace(self, match=match.play_by_itself(), before=None)
        if game.asked and game.player in match.people:
            if game.mover not in match.people:
                return replace(self, match=match.play_by_itself())
            # Everyone can see that a last card is no choice, so the device need not travel.
            if len(hand := game.hands[game.mover]) == 1:
                return replace(self, match=match.play(Give(hand[0])))
        return self
