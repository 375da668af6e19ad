"""The projector, the pace and the door do what the teacher's page says that they do."""

import io
import pickle
import zipfile

import pytest
from classroom import Browser, Classroom

from seasonkit.classroom.screens.projector import ProjectorScreen
from seasonkit.harvest import Rules
from seasonkit.lessons.lesson import all_lessons
from seasonkit.tally.entries import Batch, Entry

LESSON = "13-double-trouble"


@pytest.fixture
def class_(tmp_path):
    opened = Classroom(tmp_path)
    yield opened
    opened.folder.close()


def projected(class_):
    school, network = class_.folder.school, class_.teacher("students").screen._network
    return Browser(lambda host: ProjectorScreen(host, school, network), class_.folder).text


def paced(class_, step):
    teacher = class_.teacher("lessons")
    teacher.tap("see_lesson", LESSON)
    teacher.tap("assign", class_.room.round.number, 1)
    teacher.tap("turn_to", step)
    return teacher


def two_kinds_of_game(class_):
    rules = Rules(gardens=1), Rules(gardens=2), Rules(gardens=2)
    games = (Entry(f"{n:05}", "", "free", one, True) for n, one in enumerate(rules))
    class_.room.results.tally.add(Batch(tuple(games)))


def test_the_projector_shows_the_chart_that_she_chose(class_):
    two_kinds_of_game(class_)
    teacher = class_.teacher("tally")
    teacher.tap("project", "tally")
    assert "2 games · 2 gardens" in projected(class_)
    teacher.type("0", "charted")
    class_.restart()
    assert "1 game · 1 garden" in projected(class_)
    assert "1 of 1" in class_.teacher("tally").text


def test_the_projector_leaves_the_chart_when_she_turns_the_page(class_):
    two_kinds_of_game(class_)
    teacher = paced(class_, 1)
    teacher.tap("project", "tally")
    assert "How did our class do?" in projected(class_)
    teacher.tap("turn_to", 2)
    assert "How did our class do?" not in (shown := projected(class_)) and "Double trouble" in shown


def test_going_back_to_a_lesson_keeps_her_pace(class_):
    class_.join("tablet")
    paced(class_, 3)
    lesson = class_.room.round.number
    class_.start("own")
    assert class_.room.notices.step is None
    class_.restart()
    class_.room.go_back(lesson)
    assert class_.room.notices.step == 3 and class_["tablet"].screen._task.step == 3
    assert not [do for do in class_["tablet"].offered if do[0] == "lesson_step"]


def test_a_removed_students_device_needs_the_teachers_word(class_):
    fox = class_.join("tablet")
    class_.teacher("students").tap("remove", fox.id)
    class_.restart()
    class_["tablet"].tap("join")
    assert class_.room.roster.members == [] and "Show your teacher" in class_["tablet"].text
    teacher = class_.teacher("students")
    [no] = (do for do in teacher.offered if do[0] == "answer" and not do[-1])
    teacher.tap(*no)
    class_["tablet"].tap("join")
    assert class_.room.roster.members == []

    teacher.refresh()
    assert "You removed Fox from the device" in teacher.text
    [yes] = (do for do in teacher.offered if do[0] == "answer" and do[-1])
    teacher.tap(*yes)
    [newcomer] = class_.room.roster.at("tablet")
    assert newcomer.id != fox.id and class_.room.roster[fox.id].removed
    assert class_.join("another").animal not in (fox.animal, newcomer.animal)


def test_a_removed_partner_cannot_be_added_again_without_it(class_):
    fox = class_.join("tablet")
    class_["tablet"].tap("add_partner")
    class_.room.remove(class_.room.roster.at("tablet")[1])
    class_["tablet"].tap("add_partner")
    assert class_.room.roster.members == [fox] and len(class_.door.asking) == 1


def test_a_finished_game_writes_one_page_of_a_years_tally(class_):
    results = class_.room.results
    results.tally.add(Batch(tuple(Entry(f"{n:05}", "", "free", Rules(), True) for n in range(450))))
    results.keep()
    class_.folder.store_changes()
    class_.restart()
    results = class_.room.results
    results.tally.receive(Entry("LATER", "", "free", Rules(), False))
    results.keep()
    assert [*class_.room.parts._changed] == ["tally/1", "tally/1/games/4"]
    for n in range(100):
        results.tally.remove(f"{n:05}")
    results.keep()
    class_.folder.store_changes()
    class_.restart()
    assert class_.room.results.tally.entries == results.tally.entries


def test_the_export_is_made_from_a_copy_so_the_class_plays_on(class_):
    class_.join("tablet")
    teacher, jobs, files = class_.teacher("classes"), [], []
    teacher.work = lambda job, then: jobs.append((pickle.dumps(job), then))
    teacher.download = lambda _name, data: files.append(zipfile.ZipFile(io.BytesIO(data)))
    teacher.tap("export")
    class_.join("laptop")
    [(job, then)] = jobs
    then(pickle.loads(job)())
    assert files[0].read("students.csv").count(b"\n") == 2


def test_an_experiment_says_in_the_grid_what_was_counted(class_):
    fox = class_.join("tablet")
    steps = all_lessons()[LESSON].steps
    paced(class_, [step.question for step in steps].index("many-pairs"))
    class_["tablet"].tap(*next(do for do in class_["tablet"].offered if do[-1] == 36))
    counts = class_.room.lessons.answers(fox.id, LESSON)["many-pairs"].entry
    assert f"36 rolls · Snowflakes: 0 ({counts['0']} times), 1 (" in class_.teacher("lessons").text
