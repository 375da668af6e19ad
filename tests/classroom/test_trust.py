"""Who may do and see what, judged by the messages themselves."""

import re
from contextlib import suppress
from random import Random

import pytest
from devices import Device, in_this_process, plan
from hypothesis import given, settings
from hypothesis import strategies as st
from loops import in_a_loop, run
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClosedError

from seasonkit.cards.screens.seat import CardSeat
from seasonkit.classroom.screens.student import StudentScreen
from seasonkit.classroom.screens.teacher.rounds import RoundsPage
from seasonkit.classroom.screens.teacher.screen import TeacherScreen
from seasonkit.classroom.screens.teacher.students import StudentsPage
from seasonkit.core import art
from seasonkit.harvest.screens.screen import HarvestScreen
from seasonkit.harvest.screens.seat import BoardSeat
from seasonkit.hosts.class_folder import read_school
from seasonkit.hosts.server.classroom import limits


async def refused(device, url=None, **headers):
    with pytest.raises(HTTPClientError) as error:
        await device.connect(url, **headers)
    return error.value.code


@in_a_loop
async def test_the_teachers_pages_need_her_key_even_on_this_computer(tmp_path):
    async with in_this_process(tmp_path) as server:
        home, fox = server.home, await Device().join(server.students)
        assert server.teacher.url == f"{home}teacher"
        shown = server.key_of("projector")
        projector = await Device().open(f"{home}projector?key={shown}")
        assert projector.url == f"{home}projector"
        for path in (
            "teacher",
            "teacher?key=",
            f"teacher?key={shown}",
            "teacher?key=%C3%A9",
            "cards",
        ):
            assert [(await d.fetch(home + path)).code for d in (fox, projector)] == [403, 403]
        assert (await fox.fetch(f"{home}projector")).code == 403
        for device, role in ((fox, "teacher"), (fox, "projector"), (projector, "teacher")):
            assert await refused(device, home + role) == 403
        for device in (fox, projector):
            await device.tap("pause", 1)
            await device.tap("lock", 1)
        assert not (server.room.notices.paused or server.room.notices.locked)
        server.school.new_key()
        assert await refused(server.teacher) == 403


@in_a_loop
async def test_a_socket_must_come_from_the_classs_own_page(tmp_path):
    async with in_this_process(tmp_path) as server:
        for device in (server.teacher, await Device().join(server.students)):
            for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null", ""):
                assert await refused(device, Origin=origin) == 403


@in_a_loop
async def test_no_message_holds_a_card_that_its_device_may_not_see(tmp_path, hurried):
    async with in_this_process(tmp_path) as server:
        devices, rng = [await Device().join(server.students) for _ in range(3)], Random(6)
        projector = await Device().open(f"{server.home}projector?key={server.key_of('projector')}")
        await server.teacher.fill("name", server.room.roster.members[0].id, name="Zebulon")
        await plan(server.teacher, activity="tables", game="cards", market_month=True)
        await server.teacher.tap("project", 1)
        match, watchers = server.room.round.tables[1].match, [*devices, projector, server.teacher]
        produce = [card for card in match.game.deal if card.kind != "season"]
        drawings = {c.name: art.svg(art.for_produce(c.name, c.kind))[60:] for c in produce}
        seen, own_cards_found, call_outs = [set() for _ in watchers], 0, 0
        secrets = [server.school.key, "Zebulon", str(match.dump()["seed"])]
        secrets += [server.room.parts.get(server.room.round.path)["seed"]]
        secrets += [x for s in server.room.roster.members for x in (s.device, s.card, s.id)]
        for device in devices:
            del device.received[0]  # the page that gave it its own cookie
        while not match.over:
            game = match.game
            public = {*game.shown, *(card for pair in game.pairs for card in pair.cards)}
            for seat, watcher in enumerate(watchers):
                await watcher.send({})
                hand = match.game.hands[seat] if seat < 3 else ()
                seen[seat] |= public | set(hand)
                sent, html = " ".join(watcher.received), watcher.view["html"]
                for name, drawing in drawings.items():
                    if not any(name in other for other in seen[seat]):
                        assert name not in sent or not re.search(rf"\b{name}\b", sent), name
                        assert drawing not in html
                own_cards_found += sum(drawings.get(name, "?!") in html for name in hand)
                if seat < 4:
                    assert [secret for secret in secrets if secret in sent] == []
                watcher.received.clear()
            mover = devices[match.mover]
            calls = [do for do in mover.offered if do[0] in ("pair", "stay", "correct")]
            if calls or (mover.offers("call_out") and call_outs < 3):
                call_outs += not calls
                await mover.tap(*(calls or [["call_out"]])[0])
            else:
                await mover.move(rng)
        assert own_cards_found > 100 and call_outs
        await projector.until("Every pair")
        assert not re.search("wins|share the win|Scores", projector.text)


@in_a_loop
async def test_wrong_codes_are_refused_past_a_limit_but_the_class_plays_on(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_ADDRESS", limits.Limit(30, 0))
    async with in_this_process(tmp_path) as server:
        fox, guesser, wrong = await Device().join(server.students), Device(), f"{server.home}B7B7B7"
        await guesser.fetch(server.home)
        codes = [(await guesser.fetch(wrong)).code for _ in range(40)]
        assert codes[:10] == [404] * 10 and codes.count(429) >= 28
        assert (await guesser.fetch(server.students)).code == 429
        assert await refused(guesser, server.students) == 429
        assert (await Device().join(server.students)).offers("roll")
        assert [(await Device().fetch(wrong)).code for _ in range(25)][-1] == 429
        assert (await fox.open(server.students)).offers("roll")


@in_a_loop
async def test_a_flood_waits_its_turn_and_is_then_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Limit(100, 1))
    async with in_this_process(tmp_path) as server:
        flooder, fox = [await Device().join(server.students) for _ in range(2)]
        flooder.received.clear()
        with suppress(WebSocketClosedError):
            for _ in range(2000):
                await flooder.socket.write_message('{"do": ["tab", "cards"]}')
        await fox.tap("roll")
        assert len(flooder.received) < 50  # so Fox did not wait for the flood to be answered
        await flooder.until(lambda: flooder.closed)
        assert len(flooder.received) < 150 and await refused(flooder) == 429


@in_a_loop
async def test_stopping_in_the_middle_of_a_flood_prints_no_error(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REST", 100)
    async with in_this_process(tmp_path) as server:
        flooder = await Device().join(server.students)
        for _ in range(100):
            await flooder.socket.write_message('{"do": ["tab", "cards"]}')
        flooder.received.clear()
        await flooder.until(lambda: flooder.received)
        assert len(flooder.received) < 100  # conftest.py looks at what is logged from here on


TOO_BIG = 200_001


@pytest.mark.parametrize(
    "message", ["x" * TOO_BIG, b"x" * TOO_BIG, "[" * 60_000, "[]", '{"do": 1}'], ids=range(5)
)
@in_a_loop
async def test_a_message_that_is_too_big_or_is_no_message_closes_its_socket(tmp_path, message):
    async with in_this_process(tmp_path) as server:
        fox = await Device().join(server.students)
        await fox.socket.write_message(message, binary=isinstance(message, bytes))
        await fox.until(lambda: fox.closed)
        assert (await fox.connect()).animals == ["fox"]


@in_a_loop
async def test_spare_sockets_give_way_to_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNJOINED", 5)
    async with in_this_process(tmp_path) as server:
        fox = await Device().join(server.students)
        for _ in range(12):
            await fox.connect()
            await Device().open(server.students)
        assert len(server.sockets) == 1 + limits.MOST_SOCKETS_A_DEVICE + 5
        assert (await Device().join(server.students)).offers("roll") and not fox.closed


SCREENS = (
    StudentScreen,
    BoardSeat,
    CardSeat,
    HarvestScreen,
    TeacherScreen,
    RoundsPage,
    StudentsPage,
)
ACTIONS = sorted({name[3:] for screen in SCREENS for name in dir(screen) if name.startswith("do_")})
ACTIONS += ["start_fresh", "bring_back", "heard", "language", "__class__", ""]
WORDS = st.sampled_from(["fox", "owl", "cards", "pea", "fruit", "settings", "help", "short", "me"])
PLAIN = st.none() | st.booleans() | st.integers(-2, 6) | st.integers() | st.floats() | WORDS
ANYTHING = st.recursive(
    PLAIN | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
TAPS = st.builds(
    lambda a, b: [a, *b], st.sampled_from(ACTIONS), st.lists(PLAIN | ANYTHING, max_size=2)
)
MESSAGES = st.fixed_dictionaries(
    {"do": TAPS},
    optional={"stamp": ANYTHING, "live": ANYTHING, "browser": ANYTHING, "files": st.just(["a"])},
)


@settings(max_examples=30)
@pytest.mark.provokes_errors
@given(
    st.sampled_from([("free", "harvest"), ("tables", "harvest"), ("tables", "cards")]),
    st.lists(MESSAGES, min_size=25, max_size=25),
)
def test_no_message_from_one_student_changes_anything_that_is_anothers(
    tmp_path_factory, round_, messages
):
    async def attempt(folder):
        async with in_this_process(folder) as server:
            fox, owl = [await Device().join(server.students) for _ in range(2)]
            await plan(server.teacher, activity=round_[0], game=round_[1])
            room, fox_id = server.room, server.room.roster.members[0].id

            def foxs():
                table = room.round.table_of(fox_id)
                steps = table and (table.match.id, table.match.game.steps, table.seats[0])
                return steps, room.notices, [v for k, v in room.parts.stored.items() if fox_id in k]

            await fox.send({})
            before = foxs()
            for message in messages:
                await owl.send(message)
                assert "Traceback" not in owl.view["html"]
            assert foxs() == before
            await fox.send({})
            assert await fox.move(Random()) and "sk-notice" not in fox.view["html"]
            kept = read_school(folder).current
            assert kept.parts.stored == room.parts.stored | {"whole": "true"}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "REST", 0)
        run(attempt(tmp_path_factory.mktemp("class")))
