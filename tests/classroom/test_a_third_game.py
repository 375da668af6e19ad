"""A new game needs a folder and its name in the list. All else follows from those."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_a_game_that_is_only_listed_is_played_everywhere(tmp_path):
    """In a process of its own, since the list is read as the kit is imported."""
    (tmp_path / "sticks").mkdir()
    shutil.copy(HERE / "third_game.py", tmp_path / "sticks" / "listing.py")
    program = f"""
import sys, seasonkit, seasonkit.core.games
sys.path += {[str(HERE), str(HERE.parent / "support")]!r}
seasonkit.__path__.append({str(tmp_path)!r})
seasonkit.core.games.NAMES.append("sticks")
from {Path(__file__).stem} import play_everywhere
play_everywhere({str(tmp_path / "class")!r})
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def play_everywhere(folder):
    from functools import partial

    import pytest
    from classroom import Classroom

    from seasonkit.classroom import sheets
    from seasonkit.core.games import games
    from seasonkit.hosts.paper.contents import game_sheets
    from seasonkit.lessons.player.games import describe, make_game
    from seasonkit.playroom.screen import PlayroomScreen
    from seasonkit.produce.ontario import ontario

    class_, sticks = Classroom(Path(folder)), games()["sticks"]
    playroom = PlayroomScreen(None, games_only=True)
    playroom.do_tab("sticks")
    assert "5 sticks left" in playroom.page.stage()

    step = describe(partial(sticks.screen, settings=type(sticks.usual)(9)))
    assert "9 sticks left" in make_game(None, step).stage()

    first = class_.join("one")
    class_.join("two")
    assert ["tab", "sticks"] in class_["one"].offered
    teacher = class_.teacher("rounds")
    teacher.tap("pick", "activity", "tables")
    teacher.tap("pick", "game", "sticks")
    teacher.tap("plan", {"sticks": "4"}, live=True)
    teacher.tap("start", 1)
    class_["one"].tap("take", 2)
    class_.restart()
    assert f"2 sticks leftTake two{first.name}" in class_["two"].text
    assert "2 to go" in class_.teacher("rounds").text
    class_["two"].tap("take", 2)
    assert [(row["game"], row["turns"]) for row in sheets.games(class_.room).rows] == [
        ("sticks", 2)
    ]

    with pytest.raises(ValueError, match="a saved game of sticks"):
        games()["cards"].match.from_file(class_.room.round.tables[1].match.to_file())
    assert "sticks/rules.pdf" in dict(game_sheets("letter", ontario(), ()))
