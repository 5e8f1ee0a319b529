"""How warmly students write about each class, course, department and division.

    comment ~ Normal(class, comment^2)
    class   ~ Normal(term + course + b * R + c * (the class's recommendation - R), run^2)
    course in department in division in campus,   term = a random walk that ends at zero

R is the course's pooled recommendation score. Twice as many students give that score as write a
comment, so it steadies small classes. A class known only by a summary's mean counts as the usual
share of its respondents, plus an offset for that term's file, which may have been scored otherwise.
"""

import numpy as np
import pandas as pd

from models.analytics import sampling
from models.analytics.classes import LEVELS, filed, place, span, with_polarity
from models.analytics.collapsed import posterior, with_interval
from models.analytics.hierarchy import Hierarchy, Sums, times
from models.analytics.pooling import pool

TYPICAL = {"division": 0.05, "department": 0.06, "course": 0.08, "run": 0.06, "comment": 0.4}
TYPICAL |= {"drift": 0.02, "file": 0.02}
PARENT = {"class": "department", "course": "department", "department": "division"}
PARENT |= {"division": "campus", "campus": "campus"}
COLUMNS = ["key", "level", "mean", "sd", "low", "high", "shift", "shift_low", "shift_high"]
COLUMNS += ["comments", "summarised", "first_term", "last_term"]


def estimate_polarity(
    courses: pd.DataFrame, offerings: pd.DataFrame, scored: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every level's posterior, and the fit's diagnostics.

    `scored` has a row for each comment: course_id, offering_id (if known), term and polarity.
    """
    classes = with_polarity(courses, offerings, scored)
    heard = classes[classes["polarity"].notna()]
    if heard.empty:
        return pd.DataFrame(columns=COLUMNS), sampling.no_fit()
    recommend = pool(classes, classes["recommend"])
    usual = recommend["campus"].mean()

    def liking(level: str, rows: pd.DataFrame) -> pd.Series:
        """R for each row at this level, or else at the nearest level above that has one."""
        own = rows[level].map(recommend[level]).astype(float) - usual
        return own.fillna(0 if level == "campus" else liking(PARENT[level], rows))

    model = Hierarchy(**TYPICAL)
    levels = model.nest(heard, centre=0.3, spread=0.5)
    between, within = model.coefficient(0, 0.3), model.coefficient(0, 0.3)
    summary_term = heard["term"].where(heard["summarised"] == 1, -1)
    file_offset = model.level(summary_term[summary_term >= 0], file=1)[summary_term]
    drift = model.walk(heard["term"], "drift")[heard["term"]]

    def mean_of(level: str, rows: pd.DataFrame) -> Sums:
        return levels[level][rows[level]] + times(liking(level, rows), between[rows["campus"]])

    surprise = (heard["recommend"] - usual - liking("course", heard)).fillna(0)
    expected = mean_of("course", heard) + times(surprise, within[heard["campus"]])
    observed = model.observe(
        heard["polarity"], expected + drift + file_offset, run=1, comment=1 / heard["voices"]
    )
    model.observe_scatter("comment", heard["squares"], heard["comments"])
    draws, fit = sampling.sample("polarity", model)

    runs = model.separate(observed, heard["class"], "run")
    members = {level: heard.drop_duplicates(level) for level in [*LEVELS, "class"]}
    means = {level: mean_of(level, members[level]) for level in LEVELS}
    means["class"] = expected + runs[heard["class"]]
    shifts = {f"{at} shift": means[at] - mean_of(PARENT[at], members[at]) for at in means}
    means["class"] += drift
    answers = posterior(model, draws, **means, **shifts, slope=between[[""]])

    # What is unheard lies around its parent as widely as its kind do, recommendation included.
    slope = answers["slope"]["mean"].iloc[0]
    everyone = pd.concat([classes, place(filed(courses[["course_id"]], courses))])
    tables: dict[str, pd.DataFrame] = {}
    spread = {"campus": 0.0}
    for level, rows in members.items():
        own = answers[level].join(answers[f"{level} shift"].add_prefix("shift_"))
        if level == "class":
            spread[level] = spread["course"] + draws.variance("run")
        elif level != "campus":
            gap = liking(level, rows) - liking(PARENT[level], rows)
            spread[level] = draws.variance(level) + slope**2 * (gap**2).mean()
        table = own.set_axis(rows[level]).join(_evidence(level, heard))
        if level != "campus":
            unheard = everyone.dropna(subset=level).drop_duplicates(level)
            unheard = unheard[~unheard[level].isin(rows[level])]
            parents = tables[PARENT[level]].loc[unheard[PARENT[level]]].set_axis(unheard[level])
            table = pd.concat([table, _around(parents, spread[level])])
        tables[level] = table
    return _tidy(tables), fit


def _evidence(level: str, heard: pd.DataFrame) -> pd.DataFrame:
    return heard.groupby(level)[["comments", "summarised"]].sum().join(span(heard, level))


def _around(parents: pd.DataFrame, variance: float) -> pd.DataFrame:
    sd = np.sqrt(parents["sd"] ** 2 + variance)
    return parents[["mean"]].assign(sd=sd, shift_mean=0.0, shift_sd=np.sqrt(variance))


def _tidy(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    table = with_interval(pd.concat(tables, names=["level", "key"]).reset_index())
    shift = with_interval(table[["shift_mean", "shift_sd"]].set_axis(["mean", "sd"], axis=1))
    table[["shift", "shift_low", "shift_high"]] = shift[["mean", "low", "high"]]
    table[["mean", "low", "high"]] = table[["mean", "low", "high"]].clip(-1, 1)
    counts = ["comments", "summarised", "first_term", "last_term"]
    table[counts] = table[counts].fillna(0).astype(int)
    nameless = (table["key"] == "") & (table["level"] != "campus")
    classless = (table["level"] == "class") & table["key"].str.startswith("-")
    return table.loc[~nameless & ~classless, COLUMNS].reset_index(drop=True)
