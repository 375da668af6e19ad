"""A sample space is drawn from the table that the student built."""

import pandas as pd
import pytest

from seasonkit.core.i18n import speaking
from seasonkit.lessons import picture_grid, show_grid


@pytest.fixture
def drawn(monkeypatch):
    def draw(first, second, **names):
        charts = []
        monkeypatch.setattr(picture_grid, "display", charts.append)
        squares = [[(one, other) for other in second] for one in first]
        show_grid(pd.DataFrame(squares, index=first, columns=second), "Ours", **names)
        return charts[0]

    return draw


def pictures_at(chart, *place):
    return [one.get_gid() for one in chart.axes[0].artists if tuple(one.xy) == place]


def test_each_square_has_its_rows_face_and_then_its_columns(drawn):
    chart = drawn(["pea", "snowflake", "snowflake"], ["star", "winter"], rows="Fox", columns="Owl")
    assert pictures_at(chart, 0.5, 0.5) == ["die-pea", "die-any"]
    assert pictures_at(chart, 1.5, 2.5) == ["die-winter", "die-winter"]
    assert {"fox", "owl"} <= {one.get_gid() for one in chart.axes[0].artists}
    assert "Fox pea: pea + star, pea + winter." in chart.alt


def test_french_names_have_the_same_pictures(drawn):
    with speaking("fr"):
        chart = drawn(["maïs", "étoile"], ["flocon"], rows="Renard")
    assert pictures_at(chart, 0.5, 1.5) == ["die-any", "die-winter"]
    assert not any(text.get_text() for text in chart.axes[0].texts)


def test_other_outcomes_stay_text(drawn):
    chart = drawn(["$x^$", "H"], [1, 2])
    chart.draw_without_rendering()
    assert {r"\$x^\$, 1", "H, 2"} <= {text.get_text() for text in chart.axes[0].texts}


@pytest.mark.parametrize("faces", [[], list(range(13))])
def test_a_grid_that_could_not_be_read_is_refused(drawn, faces):
    with pytest.raises(ValueError, match="1 to 12 rows"):
        drawn(faces, ["H", "T"])
