"""Work belongs to a student, whichever device, partner, animal or round she has."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from classroom import Classroom
from marking_examples import LESSON, install
from screens import Page, notice, press

from seasonkit.classroom.sheets import answers, games
from seasonkit.harvest import Rules
from seasonkit.harvest.match.settings import Settings
from seasonkit.lessons.lesson import LessonStep, all_lessons

STEP_OF = {step.question: at for at, step in enumerate(LESSON.steps)}
BOARD = {"game": "harvest", "name": "first", "settings": {"rules": {"gardens": 1, "per_crop": 1}}}
WITH_A_GAME = replace(LESSON, steps=(*LESSON.steps, LessonStep("Play", (BOARD,))))
RENAMED = replace(LESSON, questions=(replace(LESSON.questions[0], id="won"),), steps=())
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def class_(tmp_path, monkeypatch):
    install(tmp_path / "own", replace(LESSON, id="other"))
    for name, value in install(tmp_path / "own", WITH_A_GAME).items():
        monkeypatch.setenv(name, value)
    made = Classroom(tmp_path / "class")
    yield made
    made.folder.close()


@pytest.fixture
def two(class_):
    """Fox at device a, and Owl at b."""
    return class_.join("a"), class_.join("b")


def write(browser, asked, text, *, send=True):
    browser.tap("lesson_step", STEP_OF[asked])
    browser.type(text)
    if send:
        browser.tap("answer_send", asked)


def count_rolls(browser, carrots, winters):
    browser.tap("lesson_step", STEP_OF["rolls"])
    browser.type(carrots, "row 0")
    browser.type(winters, "row 1")


def exported(class_, student, asked, column="answer", lesson="dice"):
    wanted = student.name, lesson, asked
    rows = answers(class_.room).rows
    return next(r[column] for r in rows if (r["student"], r["lesson"], r.get("question")) == wanted)


def board(browser):
    return browser.view["html"].partition('class="gardens')[2].partition("sk-notice")[0]


def play_to_the_end(browser):
    while browser.move():
        assert not notice(browser)


def merge(class_, mistaken, student):
    """By the buttons that the teacher is shown."""
    teacher = class_.teacher("students")
    teacher.tap("choose", mistaken.id)
    for do in (["ask", "really"], ["ask", student.id], ["really", mistaken.id, student.id]):
        assert do in teacher.offered and mistaken.id in class_.room.roster.students
        teacher.tap(*do)
    assert not notice(teacher)


def take_up_earlier_work(browser):
    browser.tap("show", "me")
    [do] = [do for do in browser.offered if do[0] == "take_up"]
    browser.tap(*do)


# Pairs


@pytest.mark.parametrize("sent", [True, False])
def test_owls_sentence_stays_on_record_when_she_joins_fox_and_they_type(class_, two, sent):
    fox, owl = two
    class_.assign("dice")
    write(class_["b"], "why", "A first thought.")
    write(class_["b"], "why", "No roll is wasted.", send=sent)
    write(class_["a"], "why", "Fox thinks so.", send=sent)
    class_.restart()
    class_.scan(class_.room.roster[owl.id], "a", sharing=True)
    for text in ("x", "xy"):
        class_["a"].type(text)
    owls, foxes = (class_.marking(student, "dice").text for student in (owl, fox))
    assert "A first thought." in owls and "No roll is wasted." in owls and "Fox thinks" not in owls
    assert "Fox thinks so." in foxes and "No roll" not in foxes
    record = class_.room.lessons.answers(owl.id, "dice")["why"]
    assert [one.entry["answer"] for one in record.attempts][1:] == ["No roll is wasted.", "xy"]


def test_a_pair_sees_the_partners_sentence_where_the_first_has_none(class_, two):
    class_.assign("dice")
    write(class_["b"], "why", "No roll is wasted.")
    class_.scan(two[1], "a", sharing=True)
    class_["a"].tap("lesson_step", STEP_OF["why"])
    assert "No roll is wasted." in class_["a"].text
    assert exported(class_, two[0], "why") == ""


def test_a_partner_does_not_write_over_a_draft_from_before_she_came(class_, two):
    class_.assign("dice")
    write(class_["a"], "why", "Fox thinks so.", send=False)
    class_.scan(two[1], "a", sharing=True)
    class_["a"].type("x")
    assert "Fox thinks so." in class_.marking(two[0], "dice").text


@pytest.mark.parametrize("own_rolls", [False, True])
def test_what_a_pair_is_told_is_right_is_right_for_a_partner_who_came_late(class_, two, own_rolls):
    class_.assign("dice")
    count_rolls(class_["a"], "13", "8")
    write(class_["a"], "chance", "1/6")
    if own_rolls:
        count_rolls(class_["b"], "2", "3")
    class_.scan(two[1], "a", sharing=True)
    class_["a"].tap("answer_send", "chance")  # Check, on the answer that Fox had
    assert "Yes!" in class_["a"].text
    write(class_["a"], "total", "21")
    assert "Yes!" in class_["a"].text
    verdicts = {exported(class_, s, q, "verdict") for s in two for q in ("total", "chance")}
    assert verdicts == {"right"}
    class_.scan(two[1], "b")
    assert "Yes!" in class_["b"].text


@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("activity", ["own", "tables"])
def test_a_pair_that_moves_to_two_devices_has_two_seats_from_then_on(class_, two, activity, mover):
    def places():
        tables = [class_.room.round.table_of(student.id) for student in two]
        return [(t.number, t.seat_of(s.id)) for t, s in zip(tables, two, strict=True)]

    class_.scan(two[1], "a", sharing=True)
    class_.start(activity, game="cards")
    shared, same = places()
    assert shared == same
    class_.scan(two[mover], "c")
    assert places()[0] == shared != places()[1]
    assert all("Your cards" in class_[device].text for device in "ac")
    class_.start(activity, game="cards")
    assert len(set(places())) == 2
    class_.room.go_back(2)
    assert len(set(places())) == 2


def test_her_own_board_waits_while_she_shares_another(class_, two):
    class_.start("own")
    class_["b"].tap("roll")
    before = board(class_["b"])
    class_.scan(two[1], "a", sharing=True)
    assert before != board(class_["a"])
    class_.restart()
    class_.scan(class_.room.roster[two[1].id], "b")
    assert board(class_["b"]) == before


def test_a_partner_who_plays_on_keeps_the_seat_when_the_first_comes_back_elsewhere(class_, two):
    class_.scan(two[1], "a", sharing=True)
    class_.start("own")
    class_["a"].tap("roll")
    class_["a"].tap("leave", "fox")
    before = board(class_["a"])
    class_.scan(two[0], "c")
    assert board(class_["a"]) == before != board(class_["c"])


def test_a_pair_finds_its_invention_on_the_other_ones_device(class_, two):
    fox, owl = two
    class_.start("invent")
    class_.scan(owl, "a", sharing=True)
    class_["a"].type("Zip", "name")
    class_.scan(owl, "b")
    class_.scan(fox, "b", sharing=True)
    assert Page(class_["b"]).fields["name"] == "Zip"
    class_["b"].type("Zip Zap", "name")
    offers = class_.room.inventions.on_offer()
    assert [(student, game.name) for student, game, _ in offers] == [(fox.id, "Zip Zap")]


@pytest.mark.parametrize("activity", ["free", "lesson"])
def test_a_partner_has_the_pairs_game_alone_and_her_own_waits(class_, two, activity):
    def at(device):
        class_[device].tap("lesson_step", len(LESSON.steps))
        return class_[device]

    fox, owl = two
    class_.assign("dice") if activity == "lesson" else class_.start(activity)
    at("b").move()
    own = at("b").screen._task.dump()
    class_.scan(owl, "a", sharing=True)
    at("a").move()
    shared = at("a").screen._task.dump()
    class_.scan(owl, "b")
    class_.teacher("students").tap("delete", fox.id)
    assert own != shared
    for wanted in (shared, own):
        assert at("b").screen._task.dump() == wanted
        take_up_earlier_work(class_["b"])


def test_a_pairs_invention_and_finished_game_outlast_the_first_of_them(class_, two):
    fox, owl = two
    class_.scan(owl, "a", sharing=True)
    class_.start("invent")
    class_["a"].type("Zip", "name")
    class_.start("free")
    play_to_the_end(class_["a"])
    class_.teacher("students").tap("delete", fox.id)
    assert class_["a"].screen._task.table.match.over
    assert len(class_.room.results.tally.entries) == 1
    assert [(s, game.name) for s, game, _ in class_.room.inventions.on_offer()] == [(owl.id, "Zip")]


def test_the_teacher_deletes_one_students_set_aside_work(class_, two):
    class_.start("free")
    for device in "ab":
        class_[device].move()
        class_[device].tap("start_fresh")
        class_[device].move()
    teacher, playing = class_.teacher("students"), board(class_["a"])
    teacher.tap("choose", two[0].id)
    press(teacher, "Delete set-aside work…")
    assert "Delete 1 piece" in teacher.text
    press(teacher, "Delete")
    assert [class_.room.work.count_put_aside(student.id) for student in two] == [0, 1]
    assert board(class_["a"]) == playing and "set-aside" not in teacher.text


def test_a_comment_on_a_removed_student_who_gave_no_answer_is_still_shown(class_, two):
    class_.assign("dice")
    class_.marking(two[0], "dice").tap("comment", {f'["{two[0].id}", ""]': "Was away."})
    class_.room.remove(two[0])
    assert "Was away." in class_.marking(two[0], "dice").text


def test_a_loss_that_is_undone_and_played_again_stays_a_loss(class_, two):
    class_.assign("dice")
    browser = class_["a"]
    browser.tap("lesson_step", len(LESSON.steps))
    table = browser.screen._task.games["first"].table
    table.match._dice = ("winter",) * 99
    play_to_the_end(browser)
    while table.match.undoer is not None:
        browser.tap(*next(do for do in browser.offered if do[0] == "undo"))
    table.match._dice = tuple(face for face in Rules().die if face != "winter") * 99
    play_to_the_end(browser)
    assert table.match.result().won
    assert [row["won"] for row in table.results] == [False]
    assert [entry.won for entry in class_.room.results.tally.entries] == [False]


# A second animal


def test_a_second_animals_answers_and_marks_join_the_firsts(class_, two):
    fox, owl = two
    class_.assign("dice")
    for device, student, word, level in (("a", fox, "Monday", 2), ("b", owl, "Tuesday", 3)):
        write(class_[device], "why", f"{word}’s reason.", send=device == "b")
        teacher = class_.marking(student, "dice")
        teacher.tap("comment", {f'["{student.id}", "why"]': f"{word}’s comment."})
        teacher.tap("level", student.id, "why", level)
    write(class_["a"], "wins", "10")
    class_.room.roster.change(owl, real_name="Zoë")
    class_.disconnect("a")
    merge(class_, owl, fox)
    class_.restart()
    assert [(s.name, s.real_name) for s in class_.room.roster.students.values()] == [("Fox", "Zoë")]
    row = [exported(class_, fox, "why", column) for column in ("answer", "level", "comment")]
    assert row == [
        "Tuesday’s reason.",
        3,
        "Monday’s comment. (Earlier level: 2) Tuesday’s comment.",
    ]
    assert exported(class_, fox, "wins") == "10"
    assert "Monday’s reason." in class_.marking(fox, "dice").text
    assert "Tuesday’s reason." in class_["b"].text


def test_a_second_animals_games_and_tally_rows_become_the_firsts_and_count_once(class_, two):
    fox, owl = two
    class_.assign("dice")
    for device in "ab":
        class_[device].tap("lesson_step", len(LESSON.steps))
        play_to_the_end(class_[device])
        if device == "a":
            class_.room.results.start_new_tally()
    class_.disconnect("a")
    before = [row["id"] for row in games(class_.room).rows]
    merge(class_, owl, fox)
    take_up_earlier_work(class_["b"])
    class_.restart()
    take_up_earlier_work(class_["b"])
    rows = [(row["id"], row["students"], row["team"]) for row in games(class_.room).rows]
    assert len(before) == 2 and rows == [(game, "Fox", "Fox") for game in before]


@pytest.mark.parametrize("activity", ["free", "own"])
def test_both_animals_unfinished_games_can_be_carried_on(class_, two, activity):
    class_.start(activity)
    class_["a"].move()
    for _move in range(5):
        class_["b"].move()
    older, newer = board(class_["a"]), board(class_["b"])
    class_.disconnect("a")
    merge(class_, two[1], two[0])
    class_.restart()
    for wanted in (newer, older, newer):
        assert board(class_["b"]) == wanted
        take_up_earlier_work(class_["b"])


def test_both_animals_inventions_are_kept_and_go_when_she_is_deleted(class_, two):
    def on_offer():
        return [(student, game.name) for student, game, _ in class_.room.inventions.on_offer()]

    fox, owl = two
    class_.start("invent")
    for device, name in (("a", "Zip"), ("b", "Quokka")):
        class_[device].tap("describe", {"name": name})
    teacher = class_.teacher("rounds")
    teacher.tap("use_invention", owl.id)
    teacher.tap("start", 2)
    class_["b"].move(), class_["a"].move()
    class_.start("invent")
    class_.disconnect("a")
    merge(class_, owl, fox)
    assert on_offer() == [(fox.id, "Quokka")]
    take_up_earlier_work(class_["b"])
    assert on_offer() == [(fox.id, "Zip")]
    class_.teacher("students").tap("delete", fox.id)
    left = str(class_.room.parts.stored)
    assert [word for word in ("Zip", "Quokka") if word in left] == []


def test_an_animal_that_was_removed_can_still_give_its_work(class_, two):
    class_.assign("dice")
    write(class_["b"], "why", "Left behind.")
    class_.room.remove(two[1])
    class_["a"].tap("lesson_step", STEP_OF["why"])
    merge(class_, two[1], two[0])
    assert "Left behind." in class_["a"].text


# Typing that arrives late


MEANWHILE = {
    "the page is turned": lambda class_: class_.room.announce(step=0),
    "the class is paused": lambda class_: class_.room.pause(True),
    "a game begins": lambda class_: class_.start("tables"),
    "a lesson with the same names begins": lambda class_: class_.assign("other"),
    "the question is renamed": lambda class_: install(class_.path.with_name("own"), RENAMED),
    "she is given her first animal": lambda class_: merge(class_, *class_.room.roster.members),
}


@pytest.mark.parametrize("reconnects", [False, True])
@pytest.mark.parametrize("meanwhile", MEANWHILE)
def test_typing_that_arrives_late_goes_to_its_own_question(class_, two, meanwhile, reconnects):
    class_.assign("dice")
    class_.disconnect("b")
    write(class_["a"], "wins", "3", send=False)
    held = class_["a"].typing("36")
    MEANWHILE[meanwhile](class_)
    if reconnects:
        class_.restart()
    for _twice in range(2):
        class_["a"].tap(*held, live=True)
    class_.restart()
    rows = [row for row in answers(class_.room).rows if row["answer"]]
    [student] = class_.room.roster.at("a")
    found = [(row["student"], row["lesson"], row["question"], row["answer"]) for row in rows]
    assert found == [(student.name, "dice", "wins", "36")]


def test_late_typing_from_a_device_that_she_has_left_replaces_nothing(class_, two):
    fox, owl = two
    class_.assign("dice")
    class_["a"].tap("lesson_step", STEP_OF["why"])
    held = class_["a"].typing("On the dead tablet.")
    class_.scan(fox, "c")
    write(class_["c"], "why", "On the spare.")
    spare = class_["c"]
    class_["a"].tap(*held, live=True)
    assert exported(class_, fox, "why") == "On the spare."
    assert "On the dead tablet." in class_.marking(fox, "dice").text
    spare.type("Still on the spare.")  # before it has been drawn again
    assert exported(class_, fox, "why") == "Still on the spare."

    class_.scan(owl, "a")
    for device in "ab":  # one that is now in other hands, and one that never was in hers
        class_[device].tap(*held[:-1], {"answer": "Not hers."}, live=True)
    assert "Not hers." not in str(class_.room.parts.stored)


# Games


def test_a_reconnect_keeps_the_rematch_in_design_a_fair_game(class_, two):
    lesson = all_lessons()["06-design-a-fair-game"]
    class_.assign(lesson.id)
    [step] = [at for at, one in enumerate(lesson.steps) if one.question == "fair-game"]
    [rematch] = [at for at, s in enumerate(lesson.steps) for b in s.blocks if "rules_of" in b]
    class_["a"].tap("lesson_step", step)
    class_["a"].tap("answer_rule", "fair-game", "winter_pieces", -1)
    class_["a"].tap("lesson_step", rematch)
    fresh = board(class_["a"])
    for _move in range(3):
        class_["a"].move()
    before = board(class_["a"])
    class_.disconnect("a")
    assert board(class_["a"]) == before != fresh


def test_a_round_with_an_unfinished_game_stays_until_the_teacher_deletes_it(class_, two):
    def earlier_rounds():
        return [do[1] for do in class_.teacher("rounds").offered if do[0] == "go_back"]

    class_.start("own")
    class_["a"].tap("roll")
    before = board(class_["a"])
    for activity in ("free", "tables", "invent", "own"):
        class_.start(activity)
    class_.restart()
    assert earlier_rounds() == [5, 2]
    class_.teacher("rounds").tap("go_back", 2)
    assert board(class_["a"]) == before
    class_.start("free")
    teacher = class_.teacher("rounds")
    teacher.tap(*Page(teacher).buttons["Delete for good…"])
    assert "Delete round 2, with its unfinished games?" in teacher.text
    teacher.tap(*Page(teacher).buttons["Delete for good"])
    assert earlier_rounds() == [] and "round/2/" not in str(class_.room.parts.stored)


def test_a_game_that_everyone_has_left_stays_on_the_teachers_page(class_, two):
    class_.start("tables", board=Settings(Rules(gardens=2)))
    class_["a"].move(), class_["b"].move()
    for student in two:
        class_.room.move_seat(student, None, 0)
    assert "Table 1" in class_.teacher("rounds").text


def test_work_that_cannot_be_drawn_is_put_aside_each_time(class_, two):
    for _time in range(3):
        class_["a"].tap("roll")
        class_["a"].tap("start_fresh")
    class_["a"].tap("show", "me")
    assert len([do for do in class_["a"].offered if do[0] == "take_up"]) == 3


# Stored formats


def opened(tmp_path, sample, *changes):
    (folder := tmp_path / "kept").mkdir()
    (folder / "teacher.sqlite").touch()
    with closing(sqlite3.connect(folder / "class-0123456789ab.sqlite")) as database:
        database.executescript((SAMPLES / sample).read_text("utf-8") + "".join(changes))
    return Classroom(folder)


def test_work_that_version_1_put_aside_is_offered(class_, tmp_path):
    moved = "UPDATE work SET part = replace(part, 'work/', 'put aside/');"
    kept = opened(tmp_path, "class-v1.sql", moved)
    kept.restart()  # so that it is read as it was upgraded
    kept.start("free")
    fox = kept[kept.room.roster.members[0].device]
    take_up_earlier_work(fox)
    assert "Luck or choices?" in fox.text and kept.room.notices.version == 2
    kept.folder.close()


def test_a_version_2_class_opens_whole(class_, tmp_path):
    kept = opened(tmp_path, "class-v2.sql")
    fox, rabbit = kept.room.roster.members
    page = kept.marking(fox, "dice").text
    assert all(words in page for words in ("Zoë", "Monday.", "Tuesday.", "Together.", "Say why."))
    assert exported(kept, rabbit, "why") == "Together."
    assert [row["students"] for row in games(kept.room).rows] == ["Fox"]
    assert [game.name for _, game, _ in kept.room.inventions.on_offer()] == ["Zap"]
    take_up_earlier_work(kept["b"])
    assert [game.name for _, game, _ in kept.room.inventions.on_offer()] == ["Zip"]
    kept.room.go_back(2)
    newer = board(kept["b"])
    take_up_earlier_work(kept["b"])
    assert board(kept["b"]) != newer
    kept.folder.close()


def test_a_version_1_class_resumes_lesson_4_at_the_same_question(class_, two):
    class_.assign("04-does-helping-help")
    class_.room.lessons.turn_to(two[0].id, "04-does-helping-help", 13)
    class_.room.announce(step=12, version=1)
    class_.folder.store_changes()
    for _start in range(2):
        class_.restart()
        assert class_.room.lessons.step(two[0].id, "04-does-helping-help") == 15
        assert class_.room.notices.step == 14
