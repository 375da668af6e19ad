"""What was written against a release keeps working. Each JSON file here is one release's record."""

import json
import subprocess
import sys
from pathlib import Path

import ipywidgets
import observing
import pytest
from screens import downloaded, press

import seasonkit as sk

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASES = {
    path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")
}
RENAMED = {"white_privilege": "snowflake_helps"}  # since version 1 of a saved game
# What 2.0 took out on purpose: a function, a keyword, attributes and a column.
REMOVED = {"seasonkit.lessons.ask", "edition", "white_privilege", "after_white", "white_helps"}
# The release check runs the other handed-out notebooks.
EVERY_RUN = ("student/01", "student/04", "student/16", "teacher/08", "template")
RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell

for cell in json.load(sys.stdin):
    InteractiveShell.instance().run_cell(cell).raise_error()
"""


@pytest.fixture(params=RELEASES)
def release(request):
    return RELEASES[request.param]


def test_every_name_takes_the_arguments_that_it_took(release):
    def by_position(parameters):
        return [p for p in parameters if p[1].startswith("POSITIONAL")]

    now = observing.names()
    for name, then in release["names"].items():
        if name in REMOVED:
            continue
        today, then = now[name], [parameter for parameter in then if parameter[0] not in REMOVED]
        assert by_position(today)[: len(by_position(then))] == by_position(then), name
        assert [parameter for parameter in then if parameter not in today] == [], name


def test_attributes_columns_and_flags_are_all_still_there(release):
    for part, now in (("attributes", observing.attributes()), ("flags", observing.flags())):
        for name, then in release[part].items():
            assert set(then) - REMOVED <= set(now[name]), name


def test_what_was_removed_is_gone_and_is_in_the_changelog():
    def words(names, attributes):
        keywords = [parameter[0] for parameters in names.values() for parameter in parameters]
        return {*names, *keywords, *(name for held in attributes.values() for name in held)}

    assert words(RELEASES["0833b88"]["names"], RELEASES["0833b88"]["attributes"]) >= REMOVED
    assert not REMOVED & words(observing.names(), observing.attributes())
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")
    assert [name for name in REMOVED if f"`{name}" not in changelog] == []


@pytest.mark.parametrize("name", observing.WIDGETS)
def test_each_screen_is_an_ipywidget(name):
    widget = getattr(sk, name)()
    assert ipywidgets.VBox([widget]).children == (widget,)


def test_a_seed_gives_what_it_gave(release):
    assert observing.seeded() == release["seeded"]


@pytest.mark.parametrize(
    ("commit", "name"),
    [
        pytest.param(commit, name, marks=() if name.startswith(EVERY_RUN) else pytest.mark.slow)
        for commit in RELEASES
        for name in RELEASES[commit]["notebooks"]
    ],
)
def test_a_handed_out_notebook_runs_and_leaves_nothing_behind(commit, name, tmp_path):
    cells = json.dumps(RELEASES[commit]["notebooks"][name])
    command = [sys.executable, "-X", "utf8", "-c", RUN_CELLS]
    done = subprocess.run(command, input=cells, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    if name.startswith("teacher/"):
        assert done.stdout.count("✓ Yes!") >= cells.count("check(\\")
        assert "Not yet" not in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("game", ["harvest", "cards"])
def test_every_version_of_a_saved_game_opens_whole(game):
    samples = list(SAMPLES.glob(f"{game}-v?.json"))  # a house rule's is kept, but never saved
    assert samples
    for sample in samples:
        widget = getattr(sk, f"play_{game}")()
        press(widget, "Open", [(sample.name, sample.read_bytes())])
        saved, again = json.loads(sample.read_bytes()), json.loads(downloaded(widget))
        for fields in (saved, again):
            fields["rules"] = {RENAMED.get(k, k): value for k, value in fields["rules"].items()}
            del fields["version"], fields["id"]  # an unfinished game goes on under a new id
        assert {key: again[key] for key in saved} == saved
