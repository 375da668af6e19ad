"""A ready-made chart on a student's own matplotlib Axes: what `ax=` does."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.gridspec import GridSpec
from matplotlib.text import Text

SMALLEST_TYPE = 0.5  # of a chart's own, which is made for a projector
AXES_SHARE = 0.8  # of a whole chart's width or height


class OwnAxes:
    """One Axes, which is divided if the chart has several panels; or an Axes for each panel."""

    def __init__(self, ax: object) -> None:
        self.panels: list[Axes] = list(np.ravel(np.asarray(ax, dtype=object)))
        if not self.panels or not all(isinstance(axes, Axes) for axes in self.panels):
            raise TypeError(
                f"ax must be matplotlib Axes, as in `figure, ax = plt.subplots()`, not {ax!r:.60}."
            )
        self._scale = 1.0
        self._hers = {text for axes in self.panels for text in axes.texts}

    def divide(
        self, heights: Sequence[float], columns: int, size: Sequence[float]
    ) -> Sequence[Axes]:
        """The panels of a chart that was designed for `size` inches."""
        first, wanted = self.panels[0], len(heights) * columns
        if len(self.panels) not in (1, wanted):
            choices = "one Axes, such as ax=axes[0]" + (f", or {wanted}" if wanted > 1 else "")
            raise ValueError(f"ax holds {len(self.panels)} Axes. This chart takes {choices}.")
        room = first.bbox.union([axes.bbox for axes in self.panels])
        fit = min(room.width / size[0], room.height / size[1]) / first.figure.dpi
        self._scale = min(max(fit / AXES_SHARE, SMALLEST_TYPE), 1)
        if len(self.panels) < wanted:
            left, bottom, right, top = first.get_position().extents
            place = first.get_subplotspec() or GridSpec(1, 1, None, left, bottom, right, top)[0]
            gaps = {"hspace": 0.4, "wspace": 0.1}  # for the labels
            if first.figure.get_constrained_layout():
                gaps = {}
            grid = place.subgridspec(len(heights), columns, height_ratios=heights, **gaps)
            first.set_subplotspec(grid[0])
            self.panels += [first.figure.add_subplot(grid[at]) for at in range(1, wanted)]
        return self.panels

    def points(self, size: float) -> float:
        return size * self._scale

    def finish(self, title: Text, source: Text) -> None:
        """Fit the type to the room, and add the chart's title and its source line."""
        for axes in self.panels:
            ticks = {"x": axes.get_xticklabels(), "y": axes.get_yticklabels()}
            for text in {*axes.texts, axes.xaxis.label, axes.yaxis.label} - self._hers:
                text.set_fontsize(self.points(float(text.get_fontsize())))
            for along, labels in ticks.items():
                for label in labels[:1]:
                    axes.tick_params(along, labelsize=self.points(float(label.get_fontsize())))  # type: ignore[arg-type]
        first = self.panels[0]
        key = first.get_legend()
        above = max(key.get_window_extent().y1 - first.bbox.y1, 0) if key else 0
        words, size = self._fitted(title, first, 0.8)
        heading = "\n".join(filter(None, [words, first.get_title("left")]))
        first.set_title("", loc="left")
        pad = 6 + above * 72 / first.figure.dpi
        first.set_title(heading, size=size, weight="bold", color=title.get_color(), pad=pad)
        lowest = min(self.panels, key=lambda axes: round(axes.bbox.y0))
        words, size = self._fitted(source, lowest, 1)
        under = {"xycoords": lowest.xaxis.label, "textcoords": "offset points", "va": "top"}
        lowest.annotate(
            words,
            (0.5, 0),
            (0, -4),
            ha="center",
            size=size,
            color=source.get_color(),
            **under,  # type: ignore[arg-type]
        )

    def _fitted(self, text: Text, axes: Axes, share: float) -> tuple[str, float]:
        size = self.points(float(text.get_fontsize())) * share
        letters = int(axes.bbox.width / axes.figure.dpi * 72 / (0.52 * size))
        return textwrap.fill(text.get_text(), max(letters, 24)), size
