"""Foods as rows of their pictures, for children to count."""

from collections.abc import Iterable, Mapping

from seasonkit.core import art, chart_style
from seasonkit.core.art.produce_names import drawn_as
from seasonkit.core.chart_pictures import picture_at
from seasonkit.core.i18n import _
from seasonkit.lessons.exercises.checks import display
from seasonkit.lessons.labels import label

IN_A_LINE = 10  # so that sixteen is seen as ten and six
MOST_LINES = 12
BOX = 0.85  # inches, for one picture
LETTER = 0.2  # inches, for one letter of a row's name


def show_pictures(
    rows: Mapping[str, Iterable[str]],
    title: str,
    *,
    source: str,
    pictures: Mapping[str, str] | None = None,
) -> None:
    """Show a picture graph, with a row of pictures for each name.

    rows: for each name, its foods, or the names of the kit's pictures.
    source: where the data came from, printed under the graph.
    pictures: one of the kit's pictures for each row's name.
    """
    foods = {name: [str(food) for food in row] for name, row in rows.items()}
    lines = {name: max(1, -(-len(row) // IN_A_LINE)) for name, row in foods.items()}
    height = sum(lines.values())
    if not 0 < height <= MOST_LINES:
        raise ValueError(f"A picture graph has 1 to {MOST_LINES} lines of {IN_A_LINE} pictures.")
    names = {name: chart_style.wrapped(str(name), 16) for name in foods}
    longest = max(len(part) for name in names.values() for part in name.split("\n"))
    left = -LETTER * longest / BOX - 0.2 - bool(pictures)
    right = min(IN_A_LINE, max(4, *map(len, foods.values()))) + 0.1
    size = BOX * (right - left) + 0.3, BOX * height + 1.2
    chart = chart_style.blank(title, source=source, size=size)
    axes = chart.add_subplot(xlim=(left, right), ylim=(height, 0))
    axes.set_axis_off()
    axes.axvline(0, color=chart_style.INK, linewidth=3)
    top, points = 0, 0.82 * 72 * BOX
    for name, row in foods.items():
        middle = top + lines[name] / 2
        axes.axhline(top, color=chart_style.GREY, linewidth=1, clip_on=False)
        axes.text(-0.15 - bool(pictures), middle, names[name], size=20, ha="right", va="center")
        if pictures and name in pictures:
            picture_at(axes, pictures[name], (-0.6, middle), points)
        for place, food in enumerate(row):
            line, column = divmod(place, IN_A_LINE)
            picture_at(axes, _picture(food), (column + 0.6, top + line + 0.5), points)
        top += lines[name]
    sentences = (
        _("{label}: {figure}.").format(
            label=name, figure=", ".join(map(label, row)) or _("nothing")
        )
        for name, row in foods.items()
    )
    chart.alt = " ".join([f"{title.rstrip('.')}.", *sentences])
    display(chart)


def _picture(food: str) -> str:
    """A food that the kit has not drawn still counts."""
    return food if food in art.names() else drawn_as(food) or "basket"
