"""The French course is whole, is made from the English, and means the same."""

import json
import re
import subprocess
import sys

import nbformat
import polib
import pytest
from course_files import NAMES, NOTEBOOKS

from seasonkit.cli import main
from seasonkit.cli.lab import fill_folders
from seasonkit.core import i18n
from seasonkit.hosts.notebook import answers
from seasonkit.hosts.paper.contents import SAMPLES, unit_sheets
from seasonkit.lessons import ask_choice
from seasonkit.lessons.builder import copies, editions
from seasonkit.lessons.builder.translation import (
    as_message,
    catalogue,
    has_words,
    say,
    translated_cells,
    translated_code,
    translated_text,
)
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.paper.handouts import lessons
from seasonkit.lessons.paper.lesson_pages import lesson_plan, worksheet
from seasonkit.questions.answer import Answer
from seasonkit.questions.marks import RIGHT

FRENCH = catalogue("fr")
BUTTONS = (
    "Same dice, with helping",
    "Show the counts",
    "Reveal the chart",
    "Start fresh",
    "Carry on",
)
BUTTONS += ("Settings", "Full screen", "Read aloud", "Class tally", "Find out", "Hand in")
BUTTONS += ("Market month", "Fresh from the field", "How we played", "Short game")


@pytest.fixture
def french():
    with i18n.speaking("fr"):
        yield


def course_messages():
    """Every message that needs translating, with the file that it first comes from."""
    found = {}
    patterns = "teacher/*.ipynb", "units/*.md", "explore/*.ipynb"
    for path in (path for pattern in patterns for path in NOTEBOOKS.glob(pattern)):

        def note(text, name=path.name):
            if has_words(text):
                found.setdefault(as_message(text)[0], name)
            return text

        if path.suffix == ".md":
            translated_text(path.read_text(encoding="utf-8"), note)
        else:
            cells = json.loads(path.read_bytes())["cells"]
            translated_cells(cells, note, by_capital=path.parent.name == "explore")
    return found


def test_reset_leaves_a_french_lesson_in_french(tmp_path):
    with i18n.speaking("fr"):
        fill_folders(tmp_path, teacher=False)
    lesson = tmp_path / "fr/08-code-a-strategy.ipynb"
    clean = lesson.read_bytes()
    lesson.write_bytes(clean.replace(b"my_number = 1", b"my_number = 77"))
    assert main(["reset", str(lesson)]) == 0
    assert lesson.read_bytes() == clean


def test_every_sentence_has_french_and_no_french_is_left_over():
    english = course_messages()
    assert {message: english[message] for message in english.keys() - FRENCH.keys()} == {}
    assert FRENCH.keys() - english.keys() == set()


def test_the_french_keeps_every_number_field_and_code_and_adds_no_number():
    def kept(text):
        return sorted(re.findall(r"\{[^}]*\}|\b[A-D]\d\.\d", text))

    def digits(text):
        return sorted(re.findall(r"\d", text))

    changed = [
        m for m, said in FRENCH.items() if (kept(m), digits(m)) != (kept(said), digits(said))
    ]
    assert changed == []


def test_a_changed_figure_needs_no_translating_but_a_changed_word_does(french):
    assert (
        say("Pairs roll 1,234.5 times, and tally.")
        == "Les équipes lancent 1\xa0234,5 fois et notent."
    )
    assert say("Pairs toss 13 times, and tally.") == "Pairs toss 13 times, and tally."


def test_only_what_people_read_is_translated_in_code(french):
    code = 'ask_choice("corn", "Month", {"corn": "corn"}, keep="corn")\nx = y == "corn"'
    assert translated_code(code) == code.replace("Month", "Mois").replace('{"corn"', '{"maïs"')


@pytest.mark.parametrize("button", BUTTONS)
def test_a_lesson_calls_a_button_what_the_button_says(button):
    files = (NOTEBOOKS.parent / "src/seasonkit/core/i18n/fr").glob("*.po")
    names = [e.msgstr for f in files for e in polib.pofile(str(f)) if e.msgid == button]
    naming = {m: said for m, said in FRENCH.items() if re.search(rf"(?<=.){button}\b", m)}
    assert names and naming
    assert [m for m, said in naming.items() if not any(name in said for name in names)] == []


@pytest.mark.parametrize("name", NAMES)
def test_the_french_results_and_steps_have_not_drifted(french, name):
    source = NOTEBOOKS / "teacher" / f"{name}.ipynb"
    notebook = editions.translated(source)
    assert not copies.needs_refreshing(notebook), "Run `seasonkit lessons`."
    made = editions.translated_lesson(source, notebook)
    assert made == all_lessons().get(name), "Run `seasonkit lessons`."


def test_an_answer_is_marked_alike_in_both_languages():
    def bare(question):
        rows = [row.id for row in question.rows]
        return (
            question.id,
            question.kind,
            rows,
            question.beside,
            question.key and question.key.answer,
        )

    for name, english in all_lessons().items():
        with i18n.speaking("fr"):
            lesson = all_lessons()[name]
        assert [*map(bare, lesson.questions)] == [*map(bare, english.questions)]
        assert [s.question for s in lesson.steps] == [s.question for s in english.steps]
        assert not {q.prompt for q in lesson.questions} & {q.prompt for q in english.questions}


def test_a_french_notebook_hands_in_answers_that_either_key_marks(kernel, monkeypatch):
    name = "12-no-peeking"
    monkeypatch.setattr(answers.places, "lesson_of", lambda _notebook: name)
    with i18n.speaking("fr"):
        ask_choice("not-a-carrot", "Qu’a-t-il pigé?", ["maïs", "pois", "tomate"])
        answers.ANSWERS["not-a-carrot"] = Answer.of({"answer": "pois"}).sent()
        answer = answers.gathered()[2]["not-a-carrot"]
    assert answer.tries == (answer.entry,)
    assert all_lessons()[name].question("not-a-carrot").mark(answer.entry).verdict == RIGHT


def test_each_french_plan_and_worksheet_fits_a_page(french):
    for lesson in lessons():
        assert "Question de sortie" in dict(lesson.plan)
        for sheet in (lesson_plan("letter", lesson), worksheet("letter", lesson)):
            assert (sheet.pages_count, sheet.unprintable) == (1, set()), lesson.slug


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_units_sheets_are_a_page_each_and_the_samples_are_apart(language):
    with i18n.speaking(language):
        sheets = dict(unit_sheets("letter"))
    pages = {re.sub(r"(-fr)?\.pdf", "", name): sheet.pages_count for name, sheet in sheets.items()}
    longer = {name: count for name, count in pages.items() if count > 1}
    assert longer == {"units/primary-final-task": 2, "units/vocabulary-cards": 3}
    assert sum(name.startswith(SAMPLES) for name in sheets) == 3
    assert not any(sheet.unprintable for sheet in sheets.values())


def test_lab_hands_out_french_copies_with_no_keys_in_a_folder_of_their_own(french, tmp_path):
    root, start = fill_folders(tmp_path / "work", teacher=False)
    assert "commence ici" in (root / start).read_text(encoding="utf-8")
    assert sorted(path.stem for path in root.glob("fr/*.ipynb")) == NAMES
    for path in root.glob("fr/*.ipynb"):
        text = path.read_text(encoding="utf-8")
        assert 'set_language(\\"fr\\")' in text
        assert not re.search(r"ANSWER|Pour vous|## Plan\b|Corrigé", text)
        # Only a key that follows the notebook's own data stays as code.
        teacher = nbformat.read(NOTEBOOKS / "teacher" / path.name, 4).cells
        unsealed = [
            c.id for c in nbformat.reads(text, 4).cells if re.search(r"\b(hint|praise)=", c.source)
        ]
        assert unsealed == [c.id for c in teacher if "own-data" in c.metadata.get("tags", ())]


@pytest.mark.slow
def test_the_french_notebooks_give_their_saved_results_under_nbval(tmp_path):
    assert main(["lessons", str(tmp_path), "--language", "fr"]) == 0
    command = [sys.executable, "-m", "seasonkit", "lessons", str(tmp_path / "fr"), "--check"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 0, run.stdout[-3000:]
    saved = [json.loads(path.read_bytes()) for path in NOTEBOOKS.glob("fr/results/*.json")]
    assert f"{sum(len(results['cells']) for results in saved)} passed" in run.stdout
