"""Charts to PNG: phone-sized, on their own light background, in Okabe and Ito's colours.

Making axes and their ticks costs matplotlib more than drawing them, so each kind of panel
keeps one canvas and only its marks are replaced. Call from one thread.
"""

import io
import warnings
from functools import cache
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from PIL import Image

from handlers.charts.specs import Bars, Chart, Cloud, Densities, Histogram, Line, Panel, Trend

WIDTH = 640
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
DASHES = ("-", "--", "-.", ":", "-", "--")  # So that colour is never the only cue.
_TITLE, _AXIS, _ROW, _PLOT, _LETTER = 58, 72, 32, 220, 12.5  # Pixels.

rcParams.update(
    {
        "font.size": 14,
        "text.parse_math": False,  # A dollar sign in a title is just that.
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing from")


def render(chart: Chart) -> bytes:
    png = io.BytesIO()
    Image.fromarray(np.vstack([_draw(panel) for panel in chart.panels])).save(
        png, "png", compress_level=1
    )
    return png.getvalue()


def _draw(panel: Panel) -> np.ndarray:
    canvas = _canvas(type(panel).__name__)
    canvas.start(panel.title)
    match panel:
        case Bars():
            _bars(canvas, panel)
        case Histogram():
            _histogram(canvas, panel)
        case Densities():
            _densities(canvas, panel)
        case Trend():
            _trend(canvas, panel)
        case Cloud():
            return np.vstack([canvas.title_alone(), _cloud(panel)])
    return canvas.pixels()


class _Canvas:
    def __init__(self) -> None:
        self.figure = Figure(dpi=100)
        self.agg = FigureCanvasAgg(self.figure)
        self.axes: Axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_autoscale_on(False)
        self.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        self.axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        # Placed by hand, or matplotlib measures every tick to place them.
        self.axes.set_title("", y=1)
        self.title = self.figure.text(0.03, 1, "", size=16, weight="bold", va="center")

    def start(self, title: str) -> None:
        self.title.set_text(_short(title, 40))
        for mark in [
            *self.axes.collections,
            *self.axes.lines,
            *self.axes.patches,
            *self.axes.texts,
        ]:
            mark.remove()

    def frame(
        self, left: float, plot: float, x: str, y: str = "", key: tuple[Line, ...] = ()
    ) -> None:
        """Size the figure around a plot of this height, with a key to these lines above it."""
        key = key if len(key) > 1 else ()
        across = 2 if all(len(line.label) < 16 for line in key) else 1
        rows = -(-len(key) // across)
        height = _TITLE + _ROW * 0.8 * rows + plot + _AXIS
        self.figure.set_size_inches(WIDTH / 100, height / 100)
        self.title.set_y(1 - _TITLE / 2 / height)
        self.axes.set_position((left / WIDTH, _AXIS / height, 0.96 - left / WIDTH, plot / height))
        self.axes.set(xlabel=x, ylabel=y)
        self.axes.xaxis.set_label_coords(0.5, -36 / plot)
        self.axes.yaxis.set_label_coords((38 - left) / (0.96 * WIDTH - left), 0.5)
        for index, (line, colour, dash) in enumerate(zip(key, cycle(COLOURS), cycle(DASHES))):
            level = 1 + _ROW * 0.8 * (rows - index // across - 0.2) / plot
            start = index % across / 2
            place: dict[str, Any] = {"transform": self.axes.transAxes, "clip_on": False}
            self.axes.plot(
                (start, start + 0.08), (level, level), color=colour, ls=dash, lw=3, **place
            )
            self.axes.text(start + 0.1, level, _short(line.label, 38), va="center", **place)

    def pixels(self) -> np.ndarray:
        self.agg.draw()
        return np.asarray(self.agg.buffer_rgba())[..., :3].copy()

    def title_alone(self) -> np.ndarray:
        self.frame(0, 1, "")
        self.axes.set_visible(False)
        return self.pixels()[:_TITLE]


@cache
def _canvas(kind: str) -> _Canvas:
    return _Canvas()


def _short(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _beside_ticks(top: float) -> float:
    return 58 + _LETTER * max(3, len(f"{top:.0f}"))


def _box(left: float, right: float, bottom: float, top: float) -> list[tuple[float, float]]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _bars(canvas: _Canvas, panel: Bars) -> None:
    axes, rows = canvas.axes, list(enumerate(panel.bars))
    labels = [_short(bar.label, 20) for bar in panel.bars]
    canvas.frame(30 + _LETTER * max(map(len, labels)), _ROW * max(len(rows), 2), panel.axis)
    boxes = [_box(0, bar.value, row - 0.36, row + 0.36) for row, bar in rows]
    has_whiskers = any(bar.low is not None for bar in panel.bars)
    colours = [COLOURS[1 if bar.value < 0 else 5 if has_whiskers else 0] for bar in panel.bars]
    axes.add_collection(PolyCollection(boxes, facecolors=colours), autolim=False)
    whiskers = [
        np.array([(bar.low, row), (bar.high, row)]) for row, bar in rows if bar.low is not None
    ]
    axes.add_collection(LineCollection(whiskers, colors="black", linewidths=2), autolim=False)
    ends = [0, *(end for bar in panel.bars for end in bar[1:] if end is not None)]
    axes.set(
        xlim=(1.05 * min(ends), panel.top or 1.05 * max(ends) or 1), ylim=(len(rows) - 0.4, -0.6)
    )
    axes.set_yticks([])
    for (row, _), label in zip(rows, labels, strict=True):
        axes.text(-0.02, row, label, ha="right", va="center", transform=axes.get_yaxis_transform())


def _histogram(canvas: _Canvas, panel: Histogram) -> None:
    canvas.frame(_beside_ticks(max(panel.counts)), _PLOT, panel.axis, panel.counted)
    steps = [
        step for step in zip(panel.edges, panel.edges[1:], panel.counts, strict=False) if step[2]
    ]
    boxes = [_box(left, right, 0, count) for left, right, count in steps]
    canvas.axes.add_collection(
        PolyCollection(boxes, facecolors=COLOURS[0], edgecolors="white"), autolim=False
    )
    canvas.axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    canvas.axes.set(xlim=(panel.edges[0], steps[-1][1] + 1), ylim=(0, 1.05 * max(panel.counts)))


def _densities(canvas: _Canvas, panel: Densities) -> None:
    axes = canvas.axes
    canvas.frame(50, _PLOT, panel.axis, "Density", panel.lines)
    visible = [] if panel.mark is None else [panel.mark]
    for line, colour, dash in zip(panel.lines, cycle(COLOURS), cycle(DASHES)):
        axes.plot(line.x, line.y, color=colour, ls=dash, lw=3)
        if len(panel.lines) <= 3:
            outline = [(line.x[0], 0), *zip(line.x, line.y, strict=True), (line.x[-1], 0)]
            axes.add_artist(Polygon(outline, color=colour, alpha=0.15, lw=0))
        visible += [x for x, y in zip(line.x, line.y, strict=True) if y > max(line.y) / 200]
    if panel.mark is not None:
        axes.axvline(panel.mark, color="black", ls=":", lw=2)
    margin = 0.02 * (max(visible) - min(visible))
    top = 1.05 * max(max(line.y) for line in panel.lines)
    axes.set(xlim=(min(visible) - margin, max(visible) + margin), ylim=(0, top), yticks=[])


def _trend(canvas: _Canvas, panel: Trend) -> None:
    axes = canvas.axes
    top = 1.1 * max((y for line in panel.lines for y in line.y), default=0)
    canvas.frame(_beside_ticks(top), _PLOT, "", panel.axis, panel.lines)
    for line, colour, dash in zip(panel.lines, cycle(COLOURS), cycle(DASHES)):
        axes.plot(line.x, line.y, color=colour, ls=dash, lw=3, marker="o", ms=8, clip_on=False)
    every = 1 + (len(panel.periods) - 1) * max(map(len, panel.periods)) // 32
    axes.set_xticks(
        range(0, len(panel.periods), every), [_short(p, 12) for p in panel.periods[::every]]
    )
    axes.set(xlim=(-0.5, len(panel.periods) - 0.5), ylim=panel.scale or (0, top or 1))


def _cloud(panel: Cloud) -> np.ndarray:
    from wordcloud import WordCloud

    darker = cycle(COLOURS[:3])
    cloud = WordCloud(
        width=WIDTH // 2,  # Words are placed on a coarse grid, then drawn at full size.
        height=190,
        scale=2,
        min_font_size=10,
        max_font_size=36,
        max_words=40,
        font_step=2,
        prefer_horizontal=1,
        background_color="white",
        color_func=lambda *_, **__: next(darker),
        random_state=0,
    )
    return cloud.generate_from_frequencies(dict(panel.weights)).to_array()
