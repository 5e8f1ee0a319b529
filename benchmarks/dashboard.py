"""The same answers as a dashboard would work them out: pandas on loaded tables, seaborn to draw."""

import io
import json
from collections.abc import Callable
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from wordcloud import WordCloud

from db.folder import Folder
from handlers.views.charts.specs import Bars, Chart, Cloud, Histogram, Week
from tests.support import table_of

SCORES = ["hours", "rating", "recommend", "instructor_rating"]
GRADES = ["graded", "gpa", "a_share", "letters"]

plt.switch_backend("agg")


class Dashboard:
    """It is given the models' results and exact codes for free, and indexes each table by its key.

    It finds a reply's figures, and neither words them nor checks who may take a course.
    """

    def __init__(self, folder: Folder) -> None:
        table = partial(table_of, folder)
        self._aliases = table("aliases").drop_duplicates("code").set_index("code")
        courses = table("courses").merge(table("gems")[["course_id", "gem"]], how="left")
        self._courses = courses.merge(table("workload"), "left", "course_id").set_index("course_id")
        classes = table("classes").merge(table("offerings")[["offering_id", *SCORES]], how="left")
        classes = classes.merge(table("grades")[["offering_id", *GRADES]], how="left")
        classes = classes.merge(table("class_gems")[["offering_id", "gem"]], how="left")
        classes["weight"] = classes["responded"].fillna(classes["graded"])
        classes = classes.dropna(subset="weight")
        people = table("people")[["instructor_id", "label"]]
        taught = table("teaching").drop(columns="rating").merge(people).merge(classes)
        effects = people.merge(table("instructor_workload"), how="left")
        self._schedule = table("schedule").dropna(subset=["start", "end"])
        self._members = _by("department", self._courses.reset_index())
        self._classes, self._taught = _by("course_id", classes), _by("course_id", taught)
        self._of_department, self._of_year = _by("department", classes), _by("year", classes)
        self._of_person, self._effects = _by("label", taught), _by("label", effects)
        self._moods = _by("key", table("polarity"))
        self._points = _by("course_id", table("highlights"))
        self._meetings = _by("course_id", self._schedule)
        self._coming = _by("course_id", table("teams").merge(table("team_gpas"), how="left"))
        self._needs = _by("course_id", links := self._links())
        self._opens = _by("needed", links)
        self.answers = {
            "course": self._course,
            "polarity": self._polarity,
            "instructors": self._instructors,
            "grades": self._grades,
            "instructor": self._instructor,
            "compare": lambda courses: [self._card(code) for code in courses.split(", ")],
            "compare (people)": lambda courses: [*map(self._instructor, courses.split("; "))],
            "department": self._department,
            "overview": self._overview,
            "gems": lambda department: self._best(self._members(department)),
            "gems (in words)": self._at_chosen_times,
            "plan": self._plan,
            "sections": lambda course: _rows(self._meetings(self._find(course).name)),
            "path": self._path,
        }

    def _course(self, course: str) -> object:
        found = self._find(course)
        peers = self._members(found.department).hours_next
        return (
            self._card(course),
            (peers < found.hours_next).mean(),
            _rows(self._points(found.name)),
        )

    def _card(self, code: str) -> object:
        course = self._find(code)
        own, taught = self._classes(course.name), self._taught(course.name)
        latest = own[own.term == own.term.max()]
        teachers = taught.label[taught.term == own.term.max()].tolist()
        rest = [_rows(rows(course.name)) for rows in (self._moods, self._meetings)]
        return course.to_dict(), _pooled(latest), teachers, rest

    def _polarity(self, course: str) -> object:
        found = self._find(course)
        return [_rows(self._moods(key)) for key in (found.name, found.department, found.division)]

    def _instructors(self, course: str) -> object:
        key = self._find(course).name
        return _pooled_by("label", self._taught(key)), _rows(self._coming(key))

    def _grades(self, course: str) -> object:
        own = self._classes(self._find(course).name)
        letters = pd.DataFrame(own.letters.dropna().map(json.loads).tolist()).sum().to_dict()
        return _pooled(own), letters, _pooled_by("term", own), self._instructors(course)

    def _instructor(self, name: str) -> object:
        own = self._of_person(name)
        return _pooled(own), _pooled_by("code", own), _rows(self._effects(name))

    def _department(self, department: str) -> object:
        own = self._of_department(department)
        year = own[own.year == own.year.max()]
        heaviest = year.groupby("code")[["hours", "gem", "weight"]].mean().nlargest(15, "hours")
        campus = _pooled(self._of_year(own.year.max()))
        return _pooled(year), campus, heaviest.to_dict(), _rows(self._moods(department))

    def _overview(self, year: int) -> object:
        classes = self._of_year(year)
        hours = classes.groupby("department").hours.mean().sort_values()
        ends = hours.head(6).to_dict(), hours.tail(6).to_dict()
        best = _rows(classes.nlargest(5, "gem"))
        return _pooled(classes), _pooled_by("division", classes), ends, best

    def _best(self, courses: pd.DataFrame) -> object:
        best = courses[courses.running].nlargest(10, "gem")
        own = pd.concat([self._classes(key) for key in [*best.course_id, ""]])
        basis = own.groupby("course_id").agg({"weight": "sum", "term": "max"})
        meetings = pd.concat([self._meetings(key) for key in [*best.course_id, ""]])
        return _rows(best.join(basis, on="course_id")), _rows(meetings)

    def _at_chosen_times(self, interests: str) -> object:
        courses, rows = self._courses, self._schedule
        if "easy" in interests or "hours" in interests:
            courses = courses[courses.hours_next <= 6]
        tests = {
            "11": lambda: rows.start >= 11 * 60,
            "fridays": lambda: ~rows.days.str.contains("Fri"),
            "tue": lambda: rows.days.isin(["Tue", "Thu", "Tue Thu"]),
        }
        if passed := [test() for word, test in tests.items() if word in interests]:
            sections = pd.concat(passed, axis=1).all(axis=1)
            fitting = sections.groupby([rows.course_id, rows.term, rows.section]).all()
            courses = courses[courses.index.isin(fitting[fitting].index.get_level_values(0))]
        return self._best(courses.reset_index())

    def _plan(self, courses: str) -> object:
        """Only which sections clash. timetable.py times a search for those that fit."""
        found = [self._find(code) for code in courses.split(", ")]
        meetings = pd.concat([self._meetings(course.name) for course in found])
        days = meetings.assign(days=meetings.days.str.split()).explode("days")
        pairs = days.merge(days, on=["term", "days"])
        clashes = pairs[(pairs.start_x < pairs.end_y) & (pairs.start_y < pairs.end_x)]
        named = clashes[["code_x", "section_x", "code_y", "section_y"]].drop_duplicates()
        return sum(course.hours_next for course in found), _rows(named)

    def _path(self, course: str) -> object:
        """All that it needs, level by level, and what it opens. An "or" is taken for an "and"."""
        target = self._find(course).name
        levels, seen = [[target]], {target}
        while new := list(set(pd.concat(map(self._needs, levels[-1])).needed) - seen):
            levels.append(new)
            seen.update(new)
        levels.append(self._opens(target).course_id)
        return [_rows(self._courses.loc[level, ["code", "title"]]) for level in levels]

    def _links(self) -> pd.DataFrame:
        named = self._courses.prerequisites.str.upper().str.findall(r"[A-Z]+ \d+[A-Z]?").explode()
        return named.map(self._aliases.course_id).dropna().rename("needed").reset_index()

    def _find(self, code: str) -> pd.Series:
        return self._courses.loc[self._aliases.at[code, "course_id"]]


def _by(key: str, table: pd.DataFrame) -> Callable[[object], pd.DataFrame]:
    """A function from a key to its rows."""
    positions = table.groupby(key).indices
    return lambda value: table.take(positions.get(value, []))


def _rows(table: pd.DataFrame) -> list[dict]:
    return table.to_dict("records")


def _weighted(classes: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    figures = classes[[*SCORES, "gpa", "a_share"]]
    return figures.mul(classes.weight, axis=0), figures.notna().mul(classes.weight, axis=0)


def _pooled(classes: pd.DataFrame) -> dict:
    totals, weights = _weighted(classes)
    return (totals.sum() / weights.sum()).to_dict()


def _pooled_by(key: str, classes: pd.DataFrame) -> dict:
    totals, weights = (each.groupby(classes[key]).sum() for each in _weighted(classes))
    return (totals / weights).to_dict()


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
