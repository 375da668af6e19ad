import io
import sys

from seasonkit.cli import main


def run(*arguments):
    return main(["check", *map(str, arguments)])


def test_it_shows_how_a_file_was_read(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("name,months\nKale,Nov-Jan\nZorp,Jun\n", encoding="utf-8")
    assert run(tmp_path / "a.csv", "--region", "Otago", "--hemisphere", "south") == 0
    said = capsys.readouterr().out
    for part in (
        "Kale  vegetable  x.........xx  Nov-Jan",
        "Otago",
        "south",
        "need a kind",
        "more items",
    ):
        assert part in said


def test_it_lists_every_problem_and_fails(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("name,months\nKale,Nuv\nPeas,0\n", encoding="utf-8")
    assert run(tmp_path / "a.csv") == 1
    said = capsys.readouterr()
    assert "cell B2 (Kale)" in said.err and "cell B3 (Peas)" in said.err and said.out == ""


def test_the_hemisphere_places_the_seasons_that_a_file_names(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Summer: cherries\nWinter: leeks\n", encoding="utf-8")
    assert run(tmp_path / "a.txt", "--hemisphere", "south") == 0
    assert "xx.........x  Dec-Feb" in capsys.readouterr().out.splitlines()[1]


def test_it_prints_on_a_terminal_that_knows_only_ascii(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("name,months\nPêches,Aug\n", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert run(tmp_path / "a.csv") == 0
    assert rb"P\xeaches" in sys.stdout.buffer.getvalue()


def test_it_writes_a_template_but_never_over_a_file(tmp_path):
    path = tmp_path / "mine.xlsx"
    assert (run(path, "--template"), run(path)) == (0, 0)
    path.write_bytes(b"my work")
    assert (run(path, "--template"), path.read_bytes()) == (1, b"my work")
