"""Students invent games, and the teacher makes one the next round."""

import json
from random import Random

import pytest
from devices import Device, free_port, in_this_process, plan, play_out
from loops import in_a_loop
from test_class_folder import everything_in
from test_lessons_in_class import id_of, projector_of

import seasonkit as sk
from seasonkit import harvest
from seasonkit.classroom.inventions import without_words
from seasonkit.core.i18n import percent

pytestmark = pytest.mark.usefixtures("hurried")
WORDS = ("Quokka Dash", "zigzag")  # a game's name, and its own face's


async def inventing(server):
    """Fox's game has uneven rows, and a face of her own that picks three."""
    fox, owl = [await Device().join(server.students) for _ in range(2)]
    await plan(server.teacher, activity="invent")
    await fox.until("Build")
    await fox.tap("nudge", "pea", 1)
    await fox.tap("face_maker", 1)
    await fox.fill("describe", face_name="zigzag")
    for step in (-5, 3):
        await fox.tap("nudge", "picks", step)
    await fox.tap("make_face")
    for _ in range(3):
        await fox.tap("add_face", "zigzag")
    await fox.fill("describe", name="Quokka Dash")
    await server.teacher.until("Quokka Dash")
    return fox, owl


@in_a_loop
async def test_a_chosen_game_is_played_and_tallied_beside_its_exact_chance(tmp_path):
    port = free_port()
    async with in_this_process(tmp_path, port) as server:
        teacher, projector = server.teacher, await projector_of(server)
        fox, owl = await inventing(server)
        await fox.tap("workshop_step", "play")
        await play_out([fox], Random(1))  # her own trial is not the class's
        await teacher.tap("use_invention", id_of(server, fox))
        await fox.tap("workshop_step", "build")
        await fox.fill("describe", name="Rude")
        for device in (owl, projector):
            await device.send({})
            assert [word for word in WORDS if word in "".join(device.received)] == []
        await plan(teacher)
        await owl.until("Quokka Dash")
        await fox.until("Table 1")
        await fox.move(Random(1))
    async with in_this_process(tmp_path, port) as server:
        teacher, projector = server.teacher, await projector_of(server)
        await play_out([await fox.connect(), await owl.connect()], Random(2))
        rules, turns = (
            server.room.round.plan.harvest.board.rules,
            server.room.round.tables[1].match.game,
        )
        assert (rules.rows, turns.steps.count("zigzag") > 0) == ((2, 3, 2, 2), True)
        [game] = sk.open_class(tmp_path).games.itertuples()
        assert (game.invention, game.strategy) == ("Quokka Dash", "together")

        await teacher.tap("project", "tally")
        await projector.until(lambda: "How did our class do?" in projector.view["html"])
        assert "1 game · Quokka Dash" in projector.text
        assert percent(harvest.win_chance("together", rules)) in projector.view["html"]
        assert "Rude" not in "".join(owl.received + projector.received)


@pytest.mark.parametrize("moved_on", [False, True])
@in_a_loop
async def test_an_inventors_words_go_when_she_is_deleted_and_others_games_stay(tmp_path, moved_on):
    async with in_this_process(tmp_path) as server:
        teacher = server.teacher
        fox, owl = await inventing(server)
        student = id_of(server, fox)
        await teacher.tap("use_invention", student)
        await plan(teacher, activity="own")
        await owl.until("Quokka Dash")
        await play_out([owl], Random(1))
        if moved_on:
            await plan(teacher, length="short")
        await teacher.tap("tab", "students")
        await teacher.tap("delete", student)
        await teacher.tap("tab", "rounds")
        await teacher.tap("use_invention", student)
        await plan(teacher)
        await owl.send({})
        seen = everything_in(tmp_path) + (teacher.view["html"] + owl.view["html"]).encode()
        assert [word for word in (*WORDS, student) if word.encode() in seen] == []
        [game] = sk.open_class(tmp_path).games.itertuples()
        assert (game.students, game.invention) == ("Owl", "")
        assert {"name": "#1", "picks": 3, "winter": 0} in json.loads(game.faces)


def test_a_game_without_her_words_has_the_same_odds():
    faces = [harvest.Face("mine", picks=2), harvest.Face("#1", winter=2), harvest.Face("nap")]
    rules = harvest.Rules(gardens=1, per_crop=1, faces=[*faces, faces[0], "pea"])
    plain = without_words(rules, {"mine", "nap"})
    assert plain.die == ("#2", "#1", "nap", "#2", "pea")
    assert harvest.win_chance("alone", plain) == pytest.approx(harvest.win_chance("alone", rules))
