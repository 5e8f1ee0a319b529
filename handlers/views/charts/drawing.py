"""Charts to PNG: phone-sized, on their own light background, in Okabe and Ito's colours."""

import io
import textwrap
import warnings
from bisect import bisect
from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.path import Path
from PIL import Image
from wordcloud import WordCloud

from db.schema.meetings import DAYS, clock
from handlers.views.charts.layers import layered
from handlers.views.charts.specs import (
    Bars,
    Chart,
    Cloud,
    Densities,
    Histogram,
    Panel,
    Steps,
    Trend,
    Week,
)

DPI = 100
# Sizes in pixels.
WIDTH = 640
TITLE_HEIGHT, PLOT_HEIGHT, X_AXIS_HEIGHT, CLOUD_HEIGHT = 54, 220, 72, 380
BAR_HEIGHT, LEGEND_ROW_HEIGHT = 32, 26
MARGIN, Y_LABEL_WIDTH, TICK_WIDTH = 24, 26, 10
MAX_BAR_LABEL_WIDTH, MAX_PERIOD_WIDTH, LEGEND_HANDLE_WIDTH = 230, 140, 70
HOUR_HEIGHT, BLOCK_LINE_HEIGHT = 54, 20
STEP_HEIGHT, BOX_HEIGHT, BOX_GAP, ARROW_LENGTH = 92, 42, 14, 12
WORKING_DAYS, FEWEST_HOURS = 5, 4  # The least that a week shows.
MAX_FILLED_CURVES = 3  # More fills than this hide one another.
VISIBLE_DENSITY = 1 / 200  # The x axis leaves out tails below this share of a curve's peak.

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
BLUE, VERMILION, GREEN, _, _, SKY_BLUE = COLOURS
DASHES = ("-", "--", "-.", ":", "-", "--")  # So that colour is never the only cue.

_BOX_STYLES: dict[str, dict[str, Any]] = {
    "taken": {"facecolor": "#BFE7DC", "edgecolor": GREEN},
    "needed": {"facecolor": "#DDEEF9", "edgecolor": BLUE},
    "goal": {"facecolor": BLUE, "edgecolor": BLUE},
    "later": {"facecolor": "white", "edgecolor": "0.45", "linestyle": "--"},
}

rcParams.update(
    {
        "font.size": 14,
        "text.parse_math": False,  # A dollar sign in a title is just that.
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "lines.linewidth": 3,
        "legend.frameon": False,
        "legend.borderpad": 0,
        "legend.borderaxespad": 0,
        "legend.labelspacing": 0.3,
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing from")
_FONT, _TITLE_FONT = FontProperties(), FontProperties(size=16, weight="bold")
_BLOCK_FONT = FontProperties(size=12)
_RULER = RendererAgg(1, 1, DPI)


def render(chart: Chart) -> bytes:
    pixels = np.vstack([_draw(panel) for panel in chart.panels])
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "png")
    return png.getvalue()


def _draw(panel: Panel) -> np.ndarray:
    canvas = FigureCanvasAgg(Figure(dpi=DPI))
    axes = canvas.figure.add_subplot()
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    match panel:
        case Bars():
            _bars(axes, panel)
        case Histogram():
            _histogram(axes, panel)
        case Densities():
            _densities(axes, panel)
        case Trend():
            _trend(axes, panel)
        case Cloud():
            _cloud(axes, panel)
        case Week():
            _week(axes, panel)
        case Steps():
            _steps(axes, panel)
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3]


def _bars(axes: Axes, panel: Bars) -> None:
    labels = [_truncate(bar.label, MAX_BAR_LABEL_WIDTH) for bar in panel.bars]
    left = MARGIN + max(map(_width, labels)) + TICK_WIDTH
    _lay_out(axes, panel.title, left, height=BAR_HEIGHT * max(len(labels), 2))
    values = [bar.value for bar in panel.bars]
    # A bar with no interval has NaN here, which draws nothing.
    low, high = np.array([(bar.low, bar.high) for bar in panel.bars], dtype=float).T
    rows, positive = range(len(labels)), BLUE
    if not np.isnan(low).all():
        positive = SKY_BLUE  # Pale, so that the black whiskers show.
        # An interval need not be centred on its bar's value, or even contain it.
        axes.errorbar((low + high) / 2, rows, xerr=(high - low) / 2, fmt="none", ecolor="k", lw=2)
    axes.barh(rows, values, color=[VERMILION if value < 0 else positive for value in values])
    axes.set_yticks(rows, labels)
    axes.tick_params(left=False)
    axes.set(xlabel=panel.axis, ylim=(len(labels) - 0.4, -0.6))
    if panel.top or not any(values):
        axes.set_xlim(min(0, *values), panel.top or 1)


def _histogram(axes: Axes, panel: Histogram) -> None:
    _lay_out(axes, panel.title, _left_of_numbers(max(panel.counts)))
    counts = np.trim_zeros(panel.counts, "b")
    edges = panel.edges[: len(counts) + 1]
    axes.bar(edges[:-1], counts, np.diff(edges), align="edge", color=BLUE, edgecolor="white")
    axes.locator_params(axis="y", integer=True)
    axes.set(xlabel=panel.axis, ylabel=panel.counted, xlim=(edges[0], None))


def _densities(axes: Axes, panel: Densities) -> None:
    _lines(axes, panel, MARGIN + Y_LABEL_WIDTH)
    visible = []
    for line, colour in zip(panel.lines, cycle(COLOURS)):
        if len(panel.lines) <= MAX_FILLED_CURVES:
            axes.fill_between(line.x, line.y, color=colour, alpha=0.15, linewidth=0)
        visible += np.extract(np.array(line.y) > VISIBLE_DENSITY * max(line.y), line.x).tolist()
    if panel.mark is not None:
        axes.axvline(panel.mark, color="black", linestyle=":", linewidth=2)
        visible.append(panel.mark)
    padding = 0.02 * np.ptp(visible)
    axes.set_xlim(min(visible) - padding, max(visible) + padding)
    axes.set(xlabel=panel.axis, ylabel="Density", ylim=(0, None), yticks=[])


def _trend(axes: Axes, panel: Trend) -> None:
    top = 1.1 * max((y for line in panel.lines for y in line.y), default=0)
    left = _left_of_numbers(top)
    _lines(axes, panel, left, marker="o", ms=8, clip_on=False)
    periods = [_truncate(period, MAX_PERIOD_WIDTH) for period in panel.periods]
    room_each = (WIDTH - left - MARGIN) / len(periods)
    step = ceil((max(map(_width, periods)) + MARGIN) / room_each)
    ticks = range(step // 2, len(periods), step)  # Starting inside keeps wide labels in the frame.
    axes.set_xticks(ticks, [periods[tick] for tick in ticks])
    axes.set(ylabel=panel.axis, xlim=(-0.5, len(periods) - 0.5), ylim=panel.scale or (0, top or 1))


def _cloud(axes: Axes, panel: Cloud) -> None:
    scale = 2  # Words are placed on a coarse grid, then drawn at full size.
    colours = cycle((BLUE, VERMILION, GREEN))
    cloud = WordCloud(
        width=WIDTH // scale,
        height=CLOUD_HEIGHT // scale,
        scale=scale,
        min_font_size=10,
        max_font_size=36,
        max_words=40,
        font_step=2,
        prefer_horizontal=1,
        background_color="white",
        color_func=lambda *_, **__: next(colours),
        random_state=0,
    )
    _lay_out(axes, panel.title, MARGIN, height=CLOUD_HEIGHT - X_AXIS_HEIGHT)
    axes.set_position((0, 0, 1, CLOUD_HEIGHT / axes.figure.bbox.height))
    axes.set_axis_off()
    axes.imshow(cloud.generate_from_frequencies(dict(panel.weights)), interpolation="none")


_NOTE_CHARACTERS = 48  # In a line.


def _week(axes: Axes, panel: Week) -> None:
    days = DAYS[: max(WORKING_DAYS, *(block.day + 1 for block in panel.blocks))]
    first = min(block.start for block in panel.blocks) // 60
    last = max(first + FEWEST_HOURS, ceil(max(block.end for block in panel.blocks) / 60))
    hours = range(first, last + 1)
    labels = [clock(hour % 24 * 60).replace(":00", "") for hour in hours]
    left = MARGIN / 2 + max(map(_width, labels)) + TICK_WIDTH
    height = HOUR_HEIGHT * (last - first)
    note = textwrap.wrap(panel.note, _NOTE_CHARACTERS)
    below = MARGIN + len(note) * LEGEND_ROW_HEIGHT
    _lay_out(axes, panel.title, left, height, above=LEGEND_ROW_HEIGHT, below=below)
    axes.annotate("\n".join(note), (MARGIN, MARGIN / 2), xycoords="figure pixels", va="bottom")
    axes.set_xticks([day + 0.5 for day in range(len(days))], days)
    axes.set_yticks(hours, labels)
    axes.set(xlim=(0, len(days)), ylim=(last, first), axisbelow=True)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color="0.85", linewidth=1)
    for block in panel.blocks:
        # Courses in different halves of a term share a time, and so share its column.
        beside = [
            other
            for other in panel.blocks
            if other.day == block.day and other.start < block.end and block.start < other.end
        ]
        width, top, length = 1 / len(beside), block.start / 60, (block.end - block.start) / 60
        x, colour = block.day + beside.index(block) * width, COLOURS[block.colour % len(COLOURS)]
        style: dict[str, Any] = {"facecolor": _paler(colour), "edgecolor": colour, "linewidth": 2}
        axes.add_patch(Rectangle((x + 0.03, top), width - 0.06, length, clip_on=False, **style))
        room = (width - 0.1) * (WIDTH - left - MARGIN) / len(days)
        lines = [block.label] if _width(block.label, _BLOCK_FONT) <= room else block.label.split()
        lines = [*lines, block.detail][: max(1, int(length * HOUR_HEIGHT / BLOCK_LINE_HEIGHT))]
        text = "\n".join(_truncate(line, room, _BLOCK_FONT) for line in lines if line)
        axes.text(x + width / 2, top + length / 2, text, ha="center", va="center", font=_BLOCK_FONT)


def _steps(axes: Axes, panel: Steps) -> None:
    layout = layered(panel)
    labels = {row: label for row, label in enumerate(layout.labels) if label is not None}
    lines = [line for label in labels.values() for line in label.splitlines()]
    left = MARGIN + max(map(_width, lines)) + TICK_WIDTH
    width, height = WIDTH - left - MARGIN, STEP_HEIGHT * len(layout.labels)
    _lay_out(axes, panel.title, left, height, below=TICK_WIDTH)
    # The axes are in pixels, and row 0 is at 0.
    axes.set(xlim=(0, width), ylim=(height - STEP_HEIGHT / 2, -STEP_HEIGHT / 2))
    axes.set_axis_off()
    for row, label in labels.items():
        axes.text(MARGIN - left, row * STEP_HEIGHT, label, va="center")
        top = (row - 0.5) * STEP_HEIGHT
        axes.plot([MARGIN - left, width], [top, top], color="0.88", lw=1, clip_on=False, zorder=0)
    for node, box in layout.boxes.items():
        room = layout.box_widths[node.row] * width - BOX_GAP
        x, y = layout.x[node] * width, node.row * STEP_HEIGHT
        style, ink = _BOX_STYLES[box.kind], "white" if box.kind == "goal" else "black"
        axes.add_patch(
            Rectangle((x - room / 2, y - BOX_HEIGHT / 2), room, BOX_HEIGHT, lw=2, **style)
        )
        label = f"✓ {box.label}" if box.kind == "taken" else box.label
        font = _FONT if _width(label) <= room - 4 else _BLOCK_FONT
        if _width(label, font) > room - 4:
            label = "\n".join(_truncate(part, room - 4, font) for part in label.rsplit(" ", 1))
        axes.text(x, y, label, ha="center", va="center", font=font, color=ink, linespacing=1)
    for start, end in layout.links:
        ends = [(layout.x[node] * width, node.row * STEP_HEIGHT) for node in (start, end)]
        _link(axes, *ends[0], *ends[1], is_lane=end not in layout.boxes)


def _link(axes: Axes, x0: float, y0: float, x1: float, y1: float, is_lane: bool) -> None:
    """A curve from one row to the next. Corequisites in one row are tied under their boxes."""
    down, edge = (-1 if y1 < y0 else 1), BOX_HEIGHT / 2
    if y0 == y1:
        xs, low = [x0 + np.sign(x1 - x0) * MARGIN, x1 - np.sign(x1 - x0) * MARGIN], y0 + edge
        axes.plot(np.repeat(xs, 2), [low, *[low + TICK_WIDTH] * 2, low], color=VERMILION, lw=2)
        return
    leaves, arrives = y0 + edge * down, y1 - edge * down
    tail = arrives - ARROW_LENGTH * down
    bend, last = (leaves + tail) / 2, y1 + edge * down if is_lane else arrives
    points = [(x0, leaves), (x0, bend), (x1, bend), (x1, tail), (x1, last)]
    curve = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3, Path.LINETO])
    head = "-" if is_lane else "-|>"
    axes.add_patch(
        FancyArrowPatch(path=curve, arrowstyle=head, mutation_scale=16, lw=1.5, color="0.3")
    )


def _paler(colour: str) -> np.ndarray:
    return 0.75 + 0.25 * np.array(to_rgb(colour))


def _lines(axes: Axes, panel: Densities | Trend, left: float, **style: Any) -> None:
    """Plots the panel's lines, under a legend if there are several."""
    room = WIDTH - 2 * MARGIN
    labels = [_truncate(line.label, room - LEGEND_HANDLE_WIDTH) for line in panel.lines]
    columns = 2 if all(_width(label) < room / 2 - LEGEND_HANDLE_WIDTH for label in labels) else 1
    rows = ceil(len(labels) / columns) if len(labels) > 1 else 0
    _lay_out(axes, panel.title, left, above=LEGEND_ROW_HEIGHT * rows + TICK_WIDTH)
    axes.set_prop_cycle(color=COLOURS, linestyle=DASHES)
    handles = [axes.plot(line.x, line.y, **style)[0] for line in panel.lines]
    if rows:
        corner = (MARGIN / WIDTH, 1 - TITLE_HEIGHT / axes.figure.bbox.height)
        axes.figure.legend(handles, labels, ncols=columns, loc="upper left", bbox_to_anchor=corner)


def _lay_out(
    axes: Axes,
    title: str,
    left: float,
    height: float = PLOT_HEIGHT,
    above: float = 0,
    below: float = X_AXIS_HEIGHT,
) -> None:
    """Sizes the figure around a plot of this height, with room to its left and above it."""
    width, total = WIDTH - left - MARGIN, TITLE_HEIGHT + above + height + below
    figure = axes.get_figure(root=True)
    assert figure
    figure.set_size_inches(WIDTH / DPI, total / DPI)
    title = _truncate(title, WIDTH - 2 * MARGIN, _TITLE_FONT)
    figure.suptitle(title, x=MARGIN / WIDTH, y=1 - MARGIN / 2 / total, ha="left", font=_TITLE_FONT)
    axes.set_position((left / WIDTH, below / total, width / WIDTH, height / total))
    axes.xaxis.set_label_coords(0.5, -X_AXIS_HEIGHT / 2 / height)
    axes.yaxis.set_label_coords((MARGIN + Y_LABEL_WIDTH - TICK_WIDTH - left) / width, 0.5)


def _left_of_numbers(top: float) -> float:
    """The room for a y axis that runs up to `top`. Small scales have ticks such as 0.5."""
    return MARGIN + Y_LABEL_WIDTH + _width(f"{top:03.0f}") + TICK_WIDTH


def _width(text: str, font: FontProperties = _FONT) -> float:
    return _RULER.get_text_width_height_descent(text, font, ismath=False)[0]


def _truncate(text: str, width: float, font: FontProperties = _FONT) -> str:
    text = " ".join(text.split())
    if _width(text, font) <= width:
        return text
    longest = bisect(range(len(text)), width, key=lambda end: _width(text[:end] + "…", font)) - 1
    return text[:longest] + "…"
