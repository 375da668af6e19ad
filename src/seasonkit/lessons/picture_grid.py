"""A table of outcomes as a grid of the die's faces."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from seasonkit.core import chart_style
from seasonkit.core.chart_pictures import picture_at
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import ANIMALS
from seasonkit.harvest.faces import ANY, CROPS, WINTER
from seasonkit.harvest.match.wording import face
from seasonkit.lessons.exercises.checks import display

if TYPE_CHECKING:
    import pandas as pd

MOST_LINES = 12  # rows, and columns
MOST_IN_A_SQUARE = 3
WIDE, HIGH = 1.15, 0.62  # inches, for one square


def show_grid(table: "pd.DataFrame", title: str, *, rows: str = "", columns: str = "") -> None:
    """Show a sample space. Each square of the table holds an outcome, such as ("pea", "star").

    rows, columns: whose roll chooses each.

    The die's faces and the players' animals are drawn as pictures, and anything else as words.
    """
    height, width = table.shape
    squares = [[_parts(outcome) for outcome in row] for row in table.to_numpy()]
    if not (0 < height <= MOST_LINES and 0 < width <= MOST_LINES):
        raise ValueError(f"A grid has 1 to {MOST_LINES} rows, and 1 to {MOST_LINES} columns.")
    if any(len(parts) > MOST_IN_A_SQUARE for row in squares for parts in row):
        raise ValueError(f"A square has room for {MOST_IN_A_SQUARE} things.")
    left, top = -0.8 - 0.7 * bool(rows), -1.1 - bool(columns)
    size = max(WIDE * (width - left) + 0.3, 5), HIGH * (height - top) + 0.7
    chart = chart_style.Chart(figsize=size, dpi=chart_style.DPI, layout="constrained")
    chart.suptitle(title, size=chart_style.TITLE_SIZE, weight="bold", parse_math=False)
    axes = chart.add_subplot(xlim=(left, width + 0.02), ylim=(height + 0.04, top))
    axes.set_axis_off()
    axes.hlines(range(height + 1), 0, width, color=chart_style.SOFT_INK, linewidth=1.5)
    axes.vlines(range(width + 1), 0, height, color=chart_style.SOFT_INK, linewidth=1.5)
    _draw(axes, [rows], left + 0.4, height / 2, 46)
    _draw(axes, [columns], width / 2, top + 0.5, 46)
    for across, name in enumerate(table.columns):
        _draw(axes, [str(name)], across + 0.5, -0.55, 38)
    sentences = [f"{title.rstrip('.')}."]
    for down, (name, row) in enumerate(zip(map(str, table.index), squares, strict=True)):
        _draw(axes, [name], -0.35, down + 0.5, 38)
        for across, parts in enumerate(row):
            _draw(axes, parts, across + 0.5, down + 0.5, min(34, 72 / max(len(parts), 1)))
        listed = ", ".join(" + ".join(parts) for parts in row)
        sentences.append(
            _("{label}: {figure}.").format(label=f"{rows} {name}".strip(), figure=listed)
        )
    chart.alt = " ".join(sentences)
    display(chart)


def _parts(outcome: object) -> list[str]:
    return [str(part) for part in (outcome if isinstance(outcome, tuple | list) else [outcome])]


def _draw(axes: Axes, names: list[str], x: float, y: float, points: float) -> None:
    pictures = [_picture(name) for name in names]
    if not all(pictures):
        words = chart_style.wrapped(", ".join(names), 10, lines=2)
        axes.text(x, y, words, size=13, ha="center", va="center")
        return
    for place, picture in enumerate(pictures):
        picture_at(axes, picture, (x, y), points, ((place - (len(names) - 1) / 2) * points, 0))


def _picture(name: str) -> str:
    """By its name in the code, or in the reader's language."""
    faces = {word: one for one in (*CROPS, ANY, WINTER) for word in (one, face(one).casefold())}
    faces |= {"star": ANY, "snowflake": WINTER, _("snowflake"): WINTER}
    animals = {_(word).casefold(): animal for animal, word in ANIMALS.items()}
    name = name.casefold()
    return f"die-{faces[name]}" if name in faces else animals.get(name, "")
