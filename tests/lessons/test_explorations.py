"""The notebooks to experiment in. nbval checks their outputs, and these tests all the rest."""

import re

import pytest
from course_files import NOTEBOOKS
from test_lesson_figures import problems

import seasonkit as sk
from seasonkit import harvest
from seasonkit.cli import main
from seasonkit.cli.lab import fill_folders
from seasonkit.core import i18n
from seasonkit.lessons.builder import copies, explorations
from seasonkit.lessons.builder.cell_outputs import tags
from seasonkit.lessons.builder.translation import translated_code, translated_text

each = pytest.mark.parametrize("name", explorations.TITLES)


def cells(name, kind):
    return [cell for cell in notebook(name).cells if cell.cell_type == kind]


def notebook(name):
    return copies.read(NOTEBOOKS / "explore" / f"{name}.ipynb")


def last_row(name, beginning):
    """The numbers in the last row of a saved table."""
    (cell,) = (cell for cell in cells(name, "code") if cell.source.startswith(beginning))
    return [float(n) for n in cell.outputs[-1].data["text/plain"].splitlines()[-1].split()]


def season_figures():
    months = sk.by_crop().set_index("name").select_dtypes(bool)
    counts, always = months.sum(), months.all(axis="columns").sum()
    assert counts.index[counts == counts.min()].tolist() == ["Apr", "May"]
    return [
        f"August has {counts.Aug} crops",
        f"with {counts.min()} each",
        f"There are {always} of them",
        f"pie has {months.loc[['Strawberries', 'Rhubarb']].all().sum()} months",
        f"fewer than {counts.min()} crops to choose from, and {always} are there all year",
    ]


def winter_figures():
    alone, own, together = (
        harvest.simulate(way, seed=1).won for way in ("alone", "own_first", "together")
    )
    without = harvest.simulate("together", games=4000, seed=1, snowflake_helps=False).won
    return [
        "19 times out of 20",
        f"we win {alone.mean():.1%} of our games",
        f"makes that {own.mean():.1%}",
        f"makes it {together.mean():.1%}",
        f"falls from about {together.mean():.0%} to {without.mean():.0%}",
        f"In {(~alone & ~together).sum():,} games the dice beat both",
        f"in {(alone & together).sum():,} they let both win",
        f"But in {(~alone & together).sum():,}, about two games in three",
        f"Yes: {harvest.win_chance('together'):.1%} of the time",
    ]


def rabbit_figures():
    names = {"harvest": harvest}
    for cell in cells("change-the-game", "code"):
        if cell.source.startswith(("def rabbit", "plain =")):
            exec(cell.source, names)
    together, best = (harvest.win_chance(way, names["rules"]) for way in ("together", "best"))
    played, _, wins, _ = last_row("change-the-game", "random.seed")
    return [
        f"it wins {together:.1%} when {best:.1%} is possible",
        f"After {played:.0f} games it wins {wins:.1%}, against {best:.1%}",
    ]


FIGURES = dict(
    zip(explorations.TITLES, (season_figures, winter_figures, rabbit_figures), strict=True)
)


@each
def test_every_number_in_the_prose_is_true_today(name):
    prose = "\n".join(cell.source for cell in cells(name, "markdown"))
    assert problems(re.sub(r"\$+[^$]+\$+", "", prose), FIGURES[name]()) == []


@each
def test_it_has_its_title_and_the_students_copy_has_not_drifted(name):
    assert cells(name, "markdown")[0].source.startswith(f"# {explorations.TITLES[name]}\n")
    students = copies.read(NOTEBOOKS / explorations.student_path(name))
    assert students == explorations.student_copy(notebook(name), name), "Run `seasonkit lessons`."


@each
def test_it_can_be_read_without_being_run(name):
    has_picture = False
    for cell in cells(name, "code"):
        if "interact(" in cell.source:
            assert tags(cell) == [copies.NOT_COMPARED] and cell.outputs == []
            assert has_picture, "The cell before a widget stands in for it."
        else:
            assert cell.execution_count and not tags(cell)
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", ())]
        assert all(len(picture.metadata["image/png"]["alt"]) > 20 for picture in pictures)
        assert not any(output.get("name") == "stderr" for output in cell.outputs)
        assert len(cell.source.splitlines()) <= 15
        has_picture = bool(pictures)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_lab_hands_them_out_and_each_link_to_them_works(language, tmp_path):
    with i18n.speaking(language):
        fill_folders(tmp_path / "work", teacher=True)
    starts = list(tmp_path.rglob("00-start.ipynb"))
    assert len(starts) == 3
    for page in (*starts, *tmp_path.rglob("explore/*.ipynb"), *explorations.sources(NOTEBOOKS)):
        links = re.findall(r"\]\((\S+\.ipynb)\)", page.read_text("utf-8"))
        assert links and all((page.parent / link).is_file() for link in links)
        if page in starts:
            assert sum("explore/" in link for link in links) == len(explorations.TITLES)


def test_in_french_only_strings_with_a_capital_change_and_a_formula_is_left():
    with i18n.speaking("fr"):
        code = 'pick("corn", "Corn", source="field")'
        assert translated_code(code, by_capital=True) == code.replace("Corn", "Maïs")
        assert translated_text(r"$$1.96 \frac{1}{6}$$") == r"$$1.96 \frac{1}{6}$$"


@pytest.mark.slow
def test_the_french_copies_run(tmp_path):
    assert main(["lessons", str(tmp_path), "--language", "fr"]) == 0
    for name in explorations.TITLES:
        french = copies.read(tmp_path / "fr" / explorations.student_path(name))
        for cell in french.cells:
            cell.metadata.tags = [copies.NOT_COMPARED] if "interact(" in cell.source else []
        run = copies.refreshed(french, tmp_path)
        assert "Ce graphique en mots" in copies.as_text(run)
