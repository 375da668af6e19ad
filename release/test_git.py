"""The last commit, installed by pip from a git URL, in a path with spaces and accents."""

from installing import ROOT, Environment, try_every_command


def test_every_command_works_from_a_git_url(tmp_path, new_page):
    place = Environment(tmp_path / "École du lac", "3.12")
    place.run(place.python, "-m", "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
    try_every_command(place, new_page)
