"""Any moves by any seats, at either game, with restarts in between."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from seasonkit.cards.match import match as cards
from seasonkit.cards.match.settings import Settings as CardSettings
from seasonkit.cards.moves import Ask, Give, Keep, Lay, Market
from seasonkit.core.errors import IllegalMove
from seasonkit.core.match.series import Table
from seasonkit.harvest import CROPS, PASS, Game, Move, Rules
from seasonkit.harvest.match import match as harvest
from seasonkit.harvest.match.settings import Settings as HarvestSettings
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.ontario import ontario

SEATS = st.none() | st.integers(0, 4)
QUICK = settings(max_examples=25, stateful_step_count=40)


class AnyMatch(RuleBasedStateMachine):
    """`twin` is given only what `table` accepts, and is never restarted."""

    def start(self, seed):
        self.table, self.twin = (Table(self.new(Random(seed)), seeded=True) for _ in range(2))
        self.twin.match.id = self.table.match.id

    def both(self, act):
        for table in (self.table, self.twin):
            before = table.match.version
            act(table, table.match)
            assert table.match.version > before

    def refused(self, act):
        before = json.dumps(self.table.dump()), self.table.match.version
        with pytest.raises(IllegalMove):
            act()
        assert (json.dumps(self.table.dump()), self.table.match.version) == before

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=12))
    def play_on(self, picks):
        for pick in picks:
            match = self.table.match
            if match.automatic:
                self.both(lambda _, m: m.play_automatic(m.version))
            elif not match.over:
                moves = self.legal(match.view(match.mover))
                move = moves[pick % len(moves)]
                self.both(lambda _, m, move=move: m.play(m.mover, move, m.version))

    @rule(seat=SEATS, age=st.integers(0, 2), data=st.data())
    def anyone_tries_anything(self, seat, age, data):
        match = self.table.match
        theirs = not match.over and not match.automatic
        legal = self.legal(match.view(match.mover)) if theirs else []
        move = data.draw(st.sampled_from([*legal[:3], *self.anything]))
        if move in legal and seat == match.mover and not age:
            self.both(lambda _, m: m.play(seat, move, m.version))
        else:
            self.refused(lambda: match.play(seat, move, match.version - age))
        if theirs:
            self.refused(lambda: match.play_automatic(match.version - match.automatic))

    @rule(seat=SEATS)
    def anyone_tries_to_undo(self, seat):
        match = self.table.match
        if seat is None or seat != match.undoer:
            self.refused(lambda: match.undo(seat, match.version))

    @rule()
    def undo(self):
        if self.table.can_undo:
            steps, within = self.table.match.game.steps, not self.table.can_bring_back
            self.both(lambda table, m: table.undo(m.undoer, m.version))
            after = self.table.match.game.steps
            assert not within or (len(after) < len(steps) and after == steps[: len(after)])

    @rule()
    def play_again(self):
        self.both(lambda table, _: table.begin(self.new(table.rng)))
        self.twin.match.id = self.table.match.id

    @rule()
    def restart(self):
        stored = json.loads(json.dumps(self.table.dump()))
        self.table = Table(self.new(Random()), seeded=True)
        self.table.restore(stored)

    @invariant()
    def restarts_and_refusals_leave_no_trace(self):
        def seen(table):
            views = [table.match.view(seat)._replace(version=0) for seat in (None, 0)]
            return views, table.match.game, table.can_undo, table.results

        assert seen(self.table) == seen(self.twin)


class HarvestMatch(AnyMatch):
    anything = (
        harvest.ROLL,
        PASS,
        "winter",
        "any",
        *(Move(g, c) for g in (0, 2) for c in CROPS[:2]),
    )

    @initialize(
        seed=st.integers(0, 999),
        gardens=st.integers(1, 3),
        switches=st.tuples(*[st.booleans()] * 3),
        computers=st.lists(st.sampled_from(["", "", "together"]), max_size=3),
    )
    def sit_down(self, seed, gardens, switches, computers):
        planting, helping, real_die = switches
        rules = Rules(gardens, crops=2, per_crop=1, winter_pieces=3, planting=planting)
        self.settings = HarvestSettings(rules, False, helping, real_die, computers=tuple(computers))
        self.start(seed)

    def new(self, rng):
        return harvest.Match(self.settings, rng)

    def legal(self, view):
        game = view.game
        if game.roll is None:
            return list(game.rules.die) if self.settings.real_die else [harvest.ROLL]
        picks = [m for m in game.moves if self.settings.helping or game.position.is_mine(m.garden)]
        assert view.moves == picks
        return [*picks, *[PASS] * game.may_pass]

    @invariant()
    def the_engine_agrees(self):
        game = self.table.match.game
        assert Game.start(game.rules, game.steps) == game


class CardMatch(AnyMatch):
    anything = (Keep(), Market(3), Ask(0, "fruit"), Ask(1, "season"), Give("Fall"), Lay("x", "y"))
    small_deck = Calendar(ontario().items[:20])

    @initialize(
        seed=st.integers(0, 999),
        table=st.sampled_from([(1, 1), (2, 0), (2, 1), (3, 0)]),
        market_month=st.booleans(),
    )
    def sit_down(self, seed, table, market_month):
        self.settings = CardSettings.seated(*table, market_month=market_month)
        self.start(seed)

    def new(self, rng):
        return cards.Match.deal(self.settings, self.small_deck, rng)

    def legal(self, view):
        return view.moves

    @invariant()
    def no_card_is_lost_and_no_view_has_a_secret(self):
        match = self.table.match
        game = match.game
        laid = [name for pair in game.pairs for name in pair.cards]
        assert Counter([*sum(game.hands, ()), *game.pile, *laid]) == Counter(
            c.name for c in game.deal
        )
        for seat in [] if game.over else [None, *range(game.rules.players)]:
            seen = {*laid, *game.shown, *(() if seat is None else game.hands[seat])}
            for at, played in enumerate(game.log):
                given_to = isinstance(played.move, Give) and game.log[at - 1].player
                if played.player == seat or given_to is seat:
                    seen |= {played.drew, *map(str, vars(played.move).values())}
            view = match.view(seat)
            assert {name for name in game.cards if repr(name) in repr(view)} <= seen
            assert {name for name, card in view.cards.items() if card.months} == set(game.shown)


TestHarvestMatch, TestCardMatch = HarvestMatch.TestCase, CardMatch.TestCase
TestHarvestMatch.settings = TestCardMatch.settings = QUICK
