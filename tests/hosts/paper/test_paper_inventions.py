"""An invented game's printed rules, die and board."""

from collections import Counter
from math import dist
from pathlib import Path

import pytest
from reading import pages, text

from seasonkit.cli import main
from seasonkit.core import i18n
from seasonkit.core.paper.document import PAPERS, Box
from seasonkit.harvest import Face, Rules
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.paper import dice
from seasonkit.harvest.paper.invented_game import invented_game, printed_faces

SAMPLES = Path(__file__).parents[2] / "samples"
LONG = [Face(f"A very long name {n}", 1 + n % 5, n % 11 - 5) for n in range(20)]


@pytest.mark.parametrize("count", range(1, 21))
def test_every_face_is_as_likely_on_the_paper_die(count):
    printed = Counter(printed_faces(Rules(1, faces=LONG[:count])))
    assert printed.total() in dice.SOLIDS
    assert printed.pop("", 0) < count == len(printed)
    assert len(set(printed.values())) == 1


@pytest.mark.parametrize(("sides", "meeting"), [(6, 3), (8, 4), (20, 5)])
def test_a_net_folds_shut_with_one_tab_for_each_seam(sides, meeting):
    """Zip the outline: two open edges meet wherever a corner already has all of its faces."""
    box = Box(0, 0, 186, 178)
    shapes = list(dice._squares(box) if sides == 6 else dice._triangles(box, sides))
    edges = [
        (corners[at], corners[(at + 1) % len(corners)], at in tabs)
        for corners, tabs in shapes
        for at in range(len(corners))
    ]

    def same(a, b):
        return dist(a, b) < 0.01

    loose = [e for e in edges if not any(same(e[0], o[1]) and same(e[1], o[0]) for o in edges)]
    outline = [loose[0]]
    while len(outline) < len(loose):
        outline.append(next(edge for edge in loose if same(edge[0], outline[-1][1])))
    # Each open edge: the faces at the corner where it starts, and whether it has a tab.
    ring = [[sum(same(start, e[0]) for e in edges), tab] for start, _end, tab in outline]
    while len(ring) > 2:
        at = next(at for at, (faces, _tab) in enumerate(ring) if faces == meeting)
        before, here, after, *ring = ring[at - 1 :] + ring[: at - 1]
        assert before[1] + here[1] == 1
        ring.insert(0, [before[0] + after[0], after[1]])
    assert (len(shapes), ring[0][0], ring[1][0]) == (sides, meeting, meeting)
    assert ring[0][1] + ring[1][1] == 1


@pytest.mark.parametrize(("paper", "language"), [("letter", "fr"), ("a4", "en")])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, crops=1, per_crop=1, winter_pieces=1, faces=["any"]),
        Rules(3, 2, 4, (10, 1, 2, 3), 20, planting=True, faces=[*LONG[:18], "pea", "winter"]),
    ],
)
def test_the_smallest_and_the_biggest_game_fit_three_pages(rules, paper, language, drawn):
    with i18n.speaking(language):
        document = invented_game(paper, Invention("W" * 40, rules), "together")
    assert document.pages_count == 3
    assert "…" not in text(document) and not document.unprintable
    width, height = PAPERS[paper]
    for _, what, box in drawn:
        assert min(box.x, box.y, width - box.right, height - box.bottom) > 6.35, what
    board = Counter(what for page, what, box in drawn if page == 3 and box.y > 30)
    assert board["tomato"] == rules.gardens * rules.rows[0]
    assert board["snowflake"] == rules.winter_pieces


def test_the_command_prints_a_saved_games_own_rules(tmp_path, capsys):
    words = ["print", str(tmp_path), "--paper", "a4", "--game"]
    assert main([*words, str(SAMPLES / "harvest-v3.json")]) == 0
    (pdf,) = tmp_path.rglob("*.pdf")
    assert pdf == tmp_path / "a4" / "invented-games" / "stormy-weather.pdf"
    rules, die, _board = pages(pdf)
    assert "2 gardens, each with 3 tomatoes, 1 pea pod, 2 carrots and 1 ear of corn" in rules
    assert "or one with 12 sides" in rules and "6–7 Winter snowflake" in rules
    assert die.count("Roll again") == 9
    for wrong in (SAMPLES / "cards-v1.json", tmp_path / "missing.json", tmp_path):
        assert main([*words, str(wrong)]) == 1
        assert "Nothing was printed" in capsys.readouterr().err
