"""The class's charts, the spreadsheet and the printed pages."""

import io
from dataclasses import replace

import openpyxl
import pytest
from marking_examples import GOOD, LESSON, QUESTIONS, whole_class, work
from pypdf import PdfReader

from seasonkit.core.i18n import speaking
from seasonkit.lessons.marking.markbook import WHOLE
from seasonkit.lessons.marking.pile import Paper, Pile
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.lessons.marking.student_pages import student_pages
from seasonkit.lessons.marking.uploads import open_files
from seasonkit.questions.kinds.prediction import CountsPrediction

TRICKY = ["=1+1", "+1", "-2", "@SUM(A1)", "1/6", "007", "TRUE", "#N/A", "3-4", "<b>é</b>"]


def pile_of(asked, typed):
    return Pile(Paper(work(f"s{at}", **{asked: one}), "f") for at, one in enumerate(typed))


def charted(asked, *typed):
    found = pile_of(asked, typed).book("dice", LESSON).spreads(QUESTIONS[asked])
    return [(one.caption, {bar.label: bar.size for bar in one.columns}) for one in found]


def test_predictions_fall_in_even_bins_however_they_were_written():
    [(caption, bars)] = charted("wins", "seventy", "75 out of 100", "79", "80", "5", "lots", "900")
    assert caption == "5 students. The median is 75."
    assert {label: size for label, size in bars.items() if size} == {
        "0 to 9": 1,
        "70 to 79": 3,
        "80 to 89": 1,
    }
    assert len(bars) == 9  # the empty ones stand between


def test_a_prediction_for_each_row_gets_a_histogram_each_on_one_scale():
    question = CountsPrediction("rolls", "Count your rolls.", QUESTIONS["rolls"].rows)
    typed = [{"carrot": "5", "winter": "61"}, {"carrot": "9", "winter": "40"}]
    book = pile_of("rolls", typed).book("dice", replace(LESSON, questions=(question,)))
    carrot, winter = book.spreads(question)
    assert carrot.caption == "Carrot: 2 students. The median is 7."
    assert [bar.label for bar in carrot.columns] == [bar.label for bar in winter.columns]
    assert [bar.size for bar in winter.columns] == [0, 0, 0, 0, 1, 0, 1]
    assert (carrot.top, winter.top) == (2, 2)


def test_a_wild_number_gets_a_bar_of_its_own():
    rolls = {"carrot": "1", "winter": "1"}
    totals = [*range(10, 23), 6_000_000]
    papers = (Paper(work(f"s{n}", rolls=rolls, total=str(n)), "f") for n in totals)
    [spread] = Pile(papers).book("dice", LESSON).spreads(QUESTIONS["total"])
    assert (spread.columns[0].label, spread.columns[-1][:2]) == ("10 to 11", ("more", 1))
    assert sum(bar.size for bar in spread.columns) == 14


def test_each_kind_of_question_has_its_chart_and_words_have_none():
    assert charted("wins", "50", "fifty")[0][1] == {"50": 2}
    assert list(charted("wins", "0", "100")[0][1])[-2:] == ["90 to 99", "100"]
    assert charted("chance", "1/5", "20%", "0,20", "1/4")[0][1] == {"20%": 3, "25%": 1}
    assert charted("face", "carrot", "carrot") == [("2 students", {"Carrot": 2, "Winter": 0})]
    pooled = charted("rolls", {"carrot": "3", "winter": "one"}, {"carrot": "4"})
    assert pooled == [("2 students, added together", {"Carrot": 7, "Winter": 1})]
    carrot, winter = charted("line", {"carrot": "1", "winter": "4"}, {"carrot": "1"})
    assert (carrot[1]["unlikely"], winter[1]["certain"], sum(winter[1].values())) == (2, 1, 1)
    assert charted("why", "Because.") == charted("wins", "lots") == []


def test_in_the_spreadsheet_what_people_typed_stays_text():
    files = Pile(Paper(work(text, why=text), "f") for text in TRICKY)
    for student, paper in list(files.papers.items()):
        book = files.book("dice", LESSON)
        files.write(student, *book.revised(student, "why", comment=paper.name, level=3))
    workbook = openpyxl.load_workbook(io.BytesIO(spreadsheet(files.book("dice", LESSON))))
    rows = [row for row in workbook["Answers"].iter_rows() if row[1].value == 7]
    for column in (0, 3, 7):  # the name, the answer and the comment
        assert sorted(row[column].value for row in rows) == sorted(TRICKY)
    assert {row[6].value for row in rows} == {3}
    kinds = {cell.data_type for sheet in workbook for row in sheet.iter_rows() for cell in row}
    assert kinds == {"s", "n"}


def test_the_spreadsheet_has_each_students_marks_and_each_questions_counts():
    files = Pile([Paper(work("Ana", **GOOD | {"face": "winter", "why": "a\x07b"}), "f")])
    workbook = openpyxl.load_workbook(io.BytesIO(spreadsheet(files.book("dice", LESSON))))
    ana = list(workbook["Students"].values)[1]
    assert (ana[:3], ana[6], ana[11]) == (("Ana", 4, 5), "✗ Winter", "a b")
    assert list(workbook["Questions"].values)[2][2:] == ("Carrot", 0, 1, 0, 0, 0)


def printed(book, **options):
    pages = PdfReader(io.BytesIO(student_pages(book, **options))).pages
    return [" ".join(page.extract_text().split()) for page in pages]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_student_has_one_page_with_nobody_elses_name(language):
    with speaking(language):
        book = Pile(open_files(list(whole_class())[:8]).papers).book("dice", LESSON)
        pages = printed(book, hand_back=False)
    assert [page.split(" Rolling")[0] for page in pages] == [one.name for one in book.submissions]


def test_a_page_to_hand_back_has_comments_but_no_score_level_or_key():
    files = Pile([Paper(work("Ana", **GOOD | {"chance": "1/5", "why": "**a** " * 330}), "f")])
    [student] = files.papers
    for asked in ("why", WHOLE):
        revised = files.book("dice", LESSON).revised(student, asked, comment="Say why.", level=2)
        files.write(student, *revised)
    book = files.book("dice", LESSON)
    hers, theirs = (" ".join(printed(book, hand_back=back)) for back in (False, True))
    for private in ("4 of 5 right", "Level 2 (some)", "16.7%"):
        assert private in hers and private not in theirs
    assert "Level" not in theirs
    assert theirs.count("From your teacher: Say why.") == 2
    assert theirs.count("**a**") == 330
