import io

import numpy as np
import pytest
from PIL import Image

from handlers.views.charts.curves import bell
from handlers.views.charts.drawing import render
from handlers.views.charts.specs import Bar, Bars, Chart, Cloud, Densities, Histogram, Line, Trend

LONG = "WOMEN, MEN AND MUMMIES of the Long Nineteenth Century and After"
TERMS = tuple(f"Spring {year}" for year in range(2010, 2026))
# A plain and a crowded panel of each kind.
PAIRS = [
    (
        Bars("Hours", "Hours", (Bar("", 3),)),
        Bars(LONG, "Hours", (Bar(LONG, 30, 20, 40), Bar("$", -2), Bar("Off", 1, 2, 3)), top=100),
    ),
    (
        Histogram("Hours", "Hours", "Classes", (0, 1, 2), (1, 0)),
        Histogram(LONG, "Hours", "Classes", (5, 10, 15, 20), (12_000, 0, 7)),
    ),
    (
        Densities("Mood", "Mood", (bell("One", 0, 1),)),
        Densities(LONG, "Mood", tuple(bell(LONG, n, n + 3) for n in range(6)), mark=-9),
    ),
    (
        Trend("Rating", "Rating", TERMS[:1], (Line("One", (0,), (5,)),), (1, 5)),
        Trend(LONG, "Students", TERMS, (Line("COMPSCI 124", (0, 15), (0, 9000)),) * 6),
    ),
    (Cloud("Words", (("labs", 1),)), Cloud(LONG, (("exams", 1), ("proofs", 0.5)))),
]


def drawn(panel):
    return render(Chart("", (panel,)))


def test_a_cloud_shows_its_words_and_is_the_same_each_time():
    plain, crowded = PAIRS[-1]
    assert drawn(plain) == drawn(plain) != drawn(crowded)


@pytest.mark.parametrize("panel", [panel for pair in PAIRS[:-1] for panel in pair])
def test_nothing_runs_off_the_edge(panel):
    pixels = np.array(Image.open(io.BytesIO(drawn(panel))))
    assert (pixels[[0, -1]] == 255).all() and (pixels[:, [0, -1]] == 255).all()
