"""The kit's pictures on a matplotlib chart, as shapes, so that they stay sharp at any size."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import PathBuilder, parse_path
from matplotlib.axes import Axes
from matplotlib.offsetbox import AnnotationBbox, DrawingArea
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from seasonkit.core import art

GAP = 4  # points, on each side of a picture
_CODES = {
    "moveTo": Path.MOVETO,
    "lineTo": Path.LINETO,
    "qCurveTo": Path.CURVE3,
    "curveTo": Path.CURVE4,
    "closePath": Path.CLOSEPOLY,
}


def picture_names(axes: Axes, along: str, pictures: Mapping[str, str], size: float) -> None:
    """Put a picture between the "x" or "y" axis and each of its names that has one."""
    axis = axes.xaxis if along == "x" else axes.yaxis
    away = -GAP - size / 2
    # A shared axis may show no names, and another may show each on both sides.
    names = {name.get_position()[along == "y"]: name for name in axis.get_ticklabels()}
    for place, name in names.items():
        if picture := pictures.get(name.get_text()):
            axis.set_tick_params(length=0, pad=size + 2 * GAP)
            if along == "x":
                picture_at(axes, picture, (place, 0), size, (0, away), ("data", "axes fraction"))
            else:
                picture_at(axes, picture, (0, place), size, (away, 0), ("axes fraction", "data"))


def picture_at(
    axes: Axes,
    name: str,
    place: tuple[float, float],
    size: float,
    away: tuple[float, float] = (0, 0),
    units: tuple[str, str] = ("data", "data"),
) -> None:
    """`size` and `away`, how far its middle is from the place, are in points."""
    box = AnnotationBbox(drawn(name, size), place, away, units, "offset points", frameon=False)
    box.set_gid(name)
    axes.add_artist(box)


def drawn(name: str, size: float) -> DrawingArea:
    """A square of so many points."""
    area, scale = DrawingArea(size, size), size / 100
    upright = Affine2D().scale(scale, -scale).translate(0, size)
    for path, fill, stroke, width in _shapes(name):
        look = {"facecolor": fill, "edgecolor": stroke, "linewidth": width * scale}
        shape = PathPatch(
            path.transformed(upright), capstyle="round", joinstyle="round", snap=False
        )
        shape.set(**look)
        area.add_artist(shape)
    return area


@cache
def _shapes(name: str) -> list[tuple[Path, str, str, float]]:
    usual = {"fill": "black", "stroke": "none", "stroke-width": "1"}
    return [*_inside(fromstring(art.svg(name)), usual, Affine2D())]


def _inside(
    element: Element, look: dict[str, str], place: Affine2D
) -> Iterator[tuple[Path, str, str, float]]:
    look = look | element.attrib
    place = Affine2D((_moved(element.attrib.pop("transform", "")) + place).get_matrix())
    builder = PathBuilder()
    if builder.add_path_from_element(element):
        width = float(look["stroke-width"]) * abs(complex(*place.to_values()[:2]))
        yield _path(builder.paths[0]).transformed(place), look["fill"], look["stroke"], width
    for child in element:
        yield from _inside(child, look, place)


def _moved(transform: str) -> Affine2D:
    moved = Affine2D()
    for how, given in reversed(re.findall(r"(\w+)\((.*?)\)", transform)):
        first, *rest = map(float, given.split())
        if how == "rotate":
            x, y = rest or (0, 0)
            moved.rotate_deg_around(x, y, first)
        elif how == "scale":
            moved.scale(first, *rest)
        else:
            moved.translate(first, sum(rest))
    return moved


def _path(outline: str) -> Path:
    parse_path(outline, pen := RecordingPen())
    steps = [(_CODES[verb], points or [(0, 0)]) for verb, points in pen.value if verb in _CODES]
    codes = [code for code, points in steps for _point in points]
    return Path([point for _code, points in steps for point in points], codes)
