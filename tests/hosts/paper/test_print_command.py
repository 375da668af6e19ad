import pytest
from pypdf import PdfWriter
from reading import pages, text

from seasonkit.cli import main
from seasonkit.hosts.paper.pdf_files import save
from seasonkit.lessons.paper.handouts import lessons
from seasonkit.tally.paper import tally_sheet


def seasonkit_print(*words):
    return main(["print", *map(str, words)])


def print_games(folder, *words):
    return seasonkit_print(folder, "--paper", "A4", "--only", "games", *words)


def calendar_file(folder, items):
    path = folder / "our food.csv"
    rows = [f"Berry {n},fruit,Dec-Feb" for n in range(items)]
    path.write_text("\n".join(["name,kind,months", *rows]), encoding="utf-8")
    return path


@pytest.mark.slow
def test_the_whole_kit_is_written_with_a_page_for_each_plan_and_worksheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert seasonkit_print() == 0
    for paper in ("letter", "a4"):
        folder = tmp_path / "seasonkit-printables" / paper
        assert len([path for path in folder.rglob("*") if path.is_file()]) == 9 + 4 * 16 + 11
        for lesson in lessons():
            plan = pages(folder / "teacher-plans" / f"{lesson.slug}-plan.pdf")
            handout = pages(folder / "worksheets" / f"{lesson.slug}.pdf")
            assert len(plan) == 1, f"Shorten the plan of {lesson.slug}: it overflows {paper}."
            assert len(handout) == 1, f"Shorten the worksheet of {lesson.slug}."
            assert "Worksheet answers" in plan[0] and "Worksheet answers" not in handout[0]
            assert not set("`□") & set(plan[0] + handout[0]), lesson.slug


def test_a_teachers_calendar_is_printed_in_french_under_its_own_name(tmp_path):
    own = ["--calendar", calendar_file(tmp_path, 30), "--region", "Nouvelle-Zélande"]
    assert print_games(tmp_path, *own, "--hemisphere", "south", "--language", "fr") == 0
    for name in ("card-game/deck", "card-game/hidden-list", "poster"):
        shown = text(tmp_path / "a4" / f"{name}-nouvelle-zelande-fr.pdf")
        assert "Nouvelle-Zélande" in shown and "Berry 29" in shown and "Ontario" not in shown
    assert "À ton tour" in text(tmp_path / "a4" / "harvest-game" / "rules-fr.pdf")


def test_a_calendar_too_small_for_cards_still_gets_the_rest(tmp_path, capsys):
    assert print_games(tmp_path, "--calendar", calendar_file(tmp_path, 3)) == 1
    assert "needs 9 more items" in capsys.readouterr().err
    assert not list(tmp_path.rglob("deck*"))
    (poster,) = tmp_path.rglob("poster*")
    assert "Berry 2" in text(poster)


def test_a_bad_calendar_is_explained_and_nothing_is_written(tmp_path, capsys):
    path = tmp_path / "bad.csv"
    path.write_text("name,months\nApples,Smarch\n", encoding="utf-8")
    assert print_games(tmp_path / "out", "--calendar", path) == 1
    assert "Smarch" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_ontario_cannot_be_given_another_name(tmp_path, capsys):
    assert print_games(tmp_path, "--region", "Yukon") == 1
    assert "--calendar" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert print_games(tmp_path / "file") == 1
    assert "Choose another" in capsys.readouterr().err


def test_someones_file_is_left_alone_and_named(tmp_path, capsys):
    theirs = tmp_path / "a4" / "poster-ontario.pdf"
    theirs.parent.mkdir()
    theirs.write_bytes(b"my own poster")
    assert print_games(tmp_path) == 1
    said = capsys.readouterr()
    assert theirs.read_bytes() == b"my own poster"
    assert str(theirs) in said.err and "Wrote 8 PDFs" in said.out


def test_the_kits_own_pdf_is_replaced_until_someone_changes_it(tmp_path):
    path = tmp_path / "tally.pdf"
    assert save(tally_sheet("a4"), path)
    first = path.read_bytes()
    assert save(tally_sheet("letter"), path)
    assert path.read_bytes() != first
    edited = PdfWriter(path, incremental=True)
    edited.add_blank_page()
    edited.write(path)
    theirs = path.read_bytes()
    assert not save(tally_sheet("a4"), path)
    assert path.read_bytes() == theirs
