"""The wheel, in a path with spaces and a locale that knows only ASCII."""

from installing import Environment, try_every_command


def test_every_command_works_from_the_wheel(wheel, tmp_path, new_page):
    place = Environment(tmp_path / "Room 12 laptop", "3.13")
    place.install(wheel)
    place.variables |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    encoding = place.run(place.python, "-c", "import locale; print(locale.getencoding())")
    assert "utf" not in encoding.lower()
    try_every_command(place, new_page)
