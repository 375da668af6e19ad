"""What the units need of the kit: hidden counts, two more graphs, a language, and a calendar."""

import json
import re
from functools import partial

import pytest
from course_files import cells
from screens import Page, notice, press

import seasonkit as sk
from seasonkit.cli import main
from seasonkit.core import i18n
from seasonkit.harvest.strategies import choose, together
from seasonkit.hosts.notebook import answers
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.lessons.lesson import all_lessons, read_lesson
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.pile import Paper, Pile
from seasonkit.lessons.player.screen import LessonScreen
from seasonkit.questions.answer import Answer
from seasonkit.questions.marks import BLANK, RIGHT


def test_counts_wait_to_be_revealed_and_then_helping_is_the_main_button():
    board = sk.play_harvest(gardens=1, per_crop=1, helping=False, counting=True, seed=1)
    for _game in range(2):
        while not (game := board.game).over:
            move = game.roll and choose(together, game.position, game.roll)
            board.tap(*(("pick", *move) if move else ("pass",) if game.roll else ("roll",)))
        said = f"{game.picked} vegetables"
        assert said not in board.view["html"] and "1 tomato" not in board.view["html"]
        press(board, "Show the counts")
        assert said in Page(board).text
        (main_button,) = (b for b in board.view["html"].split("<button") if "sk-go" in b)
        assert "Same dice, with helping" in main_button
        press(board, "Play again")


def test_a_histograms_bars_touch_and_a_broken_line_joins_its_points():
    news = all_lessons()["14-the-harvest-news"]
    histogram = news.question("harvests").bar_graph({"0–9": "2", "10–19": "5"})
    assert histogram.count('width="20.00%"') == 5 and "A histogram: 0–9 2, 10–19 5" in histogram
    line = news.question("winter-by-round").bar_graph({"1": "1", "2": "3"})
    assert (line.count("<circle"), line.count("sk-join"), line.count("<rect")) == (2, 1, 0)


def test_an_open_lesson_follows_its_viewers_language_and_keeps_her_answer():
    lesson = all_lessons()["12-no-peeking"]
    widget = ScreenWidget(partial(LessonScreen, lesson=lesson))
    widget.tap("lesson_step", [step.question for step in lesson.steps].index("not-a-carrot"))
    press(widget, "pea")
    with i18n.speaking("fr"):
        drawn = widget.session.screen.stage()
    assert "Qu’a-t-il pigé?" in drawn and "C’est toujours une carotte" in drawn
    assert not notice(widget)


def test_eating_local_takes_a_calendar_with_no_storage_marks(tmp_path):
    table = sk.load_produce().head(30).iloc[:, :14]
    table.to_csv(tmp_path / "ours.csv", index=False)
    options = ["--calendar", str(tmp_path / "ours.csv"), "--region", "Yukon"]
    assert main(["lessons", str(tmp_path / "mine"), *options]) == 0
    lesson = read_lesson(tmp_path / "mine/steps/eating-local-yukon.json")
    assert lesson.question("february-count").key.answer == table.Feb.sum() != 20
    assert lesson.title.endswith("(Yukon)")
    words = [{**block, "picture": ""} for step in lesson.steps for block in step.blocks]
    assert "Ontario" not in json.dumps([words, lesson.plan])
    assert (tmp_path / "mine/student/eating-local-yukon.csv").exists()


def test_eating_local_takes_a_market_that_is_open_only_in_summer(tmp_path, capsys):
    command = ["lessons", str(tmp_path / "mine"), "--calendar", str(tmp_path / "market.csv")]
    (tmp_path / "market.csv").write_text("name,months\nCherries,Jul\n", "utf-8")
    assert main(command) == 1 and "a month with two or more foods" in capsys.readouterr().err
    with (tmp_path / "market.csv").open("a", encoding="utf-8") as file:
        file.write("Peas,Jun-Jul\nCorn,Jul-Aug\nPeaches,Aug\n")
    assert main(command) == 0
    lesson = read_lesson(tmp_path / "mine/steps/eating-local-market.json")
    assert lesson.question("february-count").key.answer == 0
    assert lesson.question("storage-share").key.answer == 0.5
    assert "2 foods for a dinner in August" in lesson.question("february-menu").prompt


@pytest.mark.parametrize("file", [None, "ours.csv"])
def test_a_students_copy_of_eating_local_is_marked_by_the_calendar_in_it(
    kernel, tmp_path, monkeypatch, file
):
    monkeypatch.chdir(tmp_path)
    sk.load_produce().head(30).iloc[:, :14].to_csv("ours.csv", index=False)
    names, right = {}, int(sk.load_produce(file).Feb.sum())
    for cell in cells("05", "code", "student"):
        exec(cell.source.replace("load_produce()", f"load_produce({file!r})"), names)
    assert names["menu"].value == []  # no example comes with a key that stays as code
    (asked,) = (q for q in answers.QUESTIONS.values() if q.id.startswith("february-count"))
    assert asked.mark({"answer": str(right)}).verdict == RIGHT
    assert (asked.mark({"answer": "20"}).verdict == RIGHT) == (file is None)

    # Handed in, another calendar's answer counts by its own key, not by Ontario's.
    lesson, given = all_lessons()["05-eating-local"], {asked.id: Answer.of({"answer": str(right)})}
    work = HandIn.now("id", "", "fox", lesson.id, answers.QUESTIONS, given)
    book = Pile([Paper(work, "fox.json")]).book(lesson.id, lesson)
    verdicts = {square.verdict for square in book.row(book.submissions[0])}
    assert verdicts == {BLANK, RIGHT} and book.score(book.submissions[0])[0] == 1


def test_the_legend_of_eating_locals_circles_leaves_their_titles_clear(kernel):
    names = {}
    for cell in cells("05", "code", "student"):
        exec(cell.source, names)
    names["figure"].draw_without_rendering()
    legend = names["figure"].legends[0].get_window_extent()
    assert not any(legend.overlaps(one.title.get_window_extent()) for one in names["circles"])


def test_lesson_six_draws_the_percents_that_its_plan_gives():
    (chart,) = (cell for cell in cells("06", "code") if "axvline" in cell.source)
    words = chart.outputs[0].data["text/plain"]
    drawn = re.search(r"Usual game: (\d+)%.* snowflake never helps ([\d.]+)", words)
    assert (
        f"from {drawn[1]}% to {float(drawn[2]):.0f}%" in all_lessons()["06-design-a-fair-game"].plan
    )
