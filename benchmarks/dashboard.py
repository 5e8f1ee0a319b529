"""The same answers as a dashboard would work them out: pandas on loaded tables, seaborn to draw."""

import io
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from wordcloud import WordCloud

from db.folder import Folder
from handlers.charts.specs import Bars, Chart, Cloud, Histogram, Week
from tests.support import table_of

SCORES = ["hours", "rating", "recommend", "instructor_rating"]

plt.switch_backend("agg")


class Dashboard:
    """It is given the models' results for free, and an exact code or name to look up."""

    def __init__(self, folder: Folder) -> None:
        table = partial(table_of, folder)
        self.aliases, self.polarities = table("aliases"), table("polarity")
        self.highlights, self.schedule = table("highlights"), table("schedule")
        self.classes = table("offerings").merge(table("class_gems"), how="left")
        self.courses = table("courses").merge(table("gems")[["course_id", "gem"]], how="left")
        self.courses = self.courses.merge(table("workload"), how="left")
        self.teaching = table("teaching").merge(table("people")[["instructor_id", "label"]])
        self.effects = table("instructor_workload").merge(
            table("instructor_ratings"), on="instructor_id"
        )

    def course(self, code: str) -> str:
        course = self._find(code)
        own = self.classes[self.classes.course_id == course.course_id]
        latest = own[own.term == own.term.max()]
        peers = self.classes[self.classes.department == course.department].sort_values("term")
        heavier = (peers.groupby("course_id").hours.last() < latest.hours.mean()).mean()
        teachers = self.teaching[self.teaching.offering_id.isin(latest.offering_id)].label.tolist()
        related = (self.highlights, self.schedule, self.aliases)
        rest = [table[table.course_id == course.course_id].to_dict("records") for table in related]
        return str(
            [
                course.to_dict(),
                _pooled(latest),
                heavier,
                teachers,
                rest,
                self._mood(course.course_id),
            ]
        )

    def polarity(self, code: str) -> str:
        course = self._find(code)
        return str(
            [self._mood(key) for key in (course.course_id, course.department, course.division)]
        )

    def gems(self, department: str) -> str:
        members = self.aliases[self.aliases.department == department].course_id
        fitting = self.courses[self.courses.course_id.isin(members) & (self.courses.running == 1)]
        best = fitting.nlargest(10, "gem")
        own = self.classes[self.classes.course_id.isin(best.course_id)].sort_values("term")
        basis = own.groupby("course_id").agg({"responded": "sum", "hours": "last", "term": "max"})
        return str(best.join(basis, on="course_id").to_dict("records"))

    def department(self, department: str) -> str:
        own = self.classes[self.classes.department == department]
        year, campus = (rows[rows.year == own.year.max()] for rows in (own, self.classes))
        heaviest = year.groupby("code")[["hours", "gem", "responded"]].mean().nlargest(15, "hours")
        return str([_pooled(year), _pooled(campus), heaviest.to_dict(), self._mood(department)])

    def overview(self, year: str) -> str:
        classes = self.classes[self.classes.year == int(year)]
        divisions = {name: _pooled(rows) for name, rows in classes.groupby("division")}
        hours = classes.groupby("department").hours.mean().sort_values()
        best = classes.nlargest(5, "gem").to_dict("records")
        return str(
            [_pooled(classes), divisions, hours.head(6).to_dict(), hours.tail(6).to_dict(), best]
        )

    def instructor(self, name: str) -> str:
        own = self.teaching[self.teaching.label == name]
        taught = own.drop(columns="rating").merge(self.classes, on="offering_id")
        effect = self.effects[self.effects.instructor_id == own.instructor_id.iloc[0]]
        return str([taught.groupby("code")[SCORES].mean().to_dict(), effect.to_dict("records")])

    def compare(self, codes: str) -> str:
        courses = [self._find(code) for code in codes.split(",")]
        own = [self.classes[self.classes.course_id == course.course_id] for course in courses]
        latest = [_pooled(rows[rows.term == rows.term.max()]) for rows in own]
        return str([latest, [self._mood(course.course_id) for course in courses]])

    def plan(self, codes: str) -> str:
        courses = pd.DataFrame([self._find(code) for code in codes.split(",")])
        meetings = self.schedule[self.schedule.course_id.isin(courses.course_id)]
        pairs = meetings.merge(meetings, on=["term", "days"])
        clashes = pairs[(pairs.start_x < pairs.end_y) & (pairs.start_y < pairs.end_x)]
        return str([courses.hours_next.sum(), clashes.to_dict("records")])

    def _find(self, code: str) -> pd.Series:
        course_id = self.aliases[self.aliases.code == code].course_id.iloc[0]
        return self.courses[self.courses.course_id == course_id].iloc[0]

    def _mood(self, key: str) -> list[dict]:
        return self.polarities[self.polarities.key == key].to_dict("records")


def _pooled(classes: pd.DataFrame) -> dict[str, float]:
    return (
        classes[SCORES].mul(classes.responded, axis=0).sum() / classes.responded.sum()
    ).to_dict()


def seaborn_png(chart: Chart) -> bytes:
    """A fresh figure of the very same, already computed, data, at about the same size."""
    size = (6.4, 4 * len(chart.panels))
    figure, grid = plt.subplots(len(chart.panels), figsize=size, squeeze=False, layout="tight")
    for (axes,), panel in zip(grid, chart.panels, strict=True):
        axes.set_title(panel.title)
        if isinstance(panel, Bars):
            sns.barplot(x=[b.value for b in panel.bars], y=[b.label for b in panel.bars], ax=axes)
        elif isinstance(panel, Histogram):
            sns.histplot(x=panel.edges[:-1], weights=panel.counts, bins=list(panel.edges), ax=axes)
        elif isinstance(panel, Week):
            days, starts, ends, labels, *_ = zip(*panel.blocks, strict=True)
            bars = axes.bar(days, np.subtract(ends, starts), bottom=starts)
            axes.bar_label(bars, labels, label_type="center")
        elif isinstance(panel, Cloud):
            axes.imshow(
                WordCloud(width=640, height=380).generate_from_frequencies(dict(panel.weights))
            )
        else:
            for line in panel.lines:
                sns.lineplot(x=line.x, y=line.y, label=line.label, ax=axes)
    figure.savefig(png := io.BytesIO(), format="png", dpi=100)
    plt.close(figure)
    return png.getvalue()
