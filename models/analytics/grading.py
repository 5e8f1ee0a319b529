"""The GPA of a course's coming classes.

y = -log(4.2 - GPA), in the model of class_model.py.
"""

import pandas as pd

from models.analytics.classes import ASSUMED_RESPONDENTS
from models.analytics.forecasts import Campus, Forecasts, forecast
from models.analytics.measures import gpa_measure
from models.analytics.sampling import ShowProgress


def reported_gpas(grades: pd.DataFrame) -> pd.DataFrame:
    """The classes with a GPA, as `forecast` takes them. A weight of 1 is an unknown size."""
    classes = grades.dropna(subset="gpa")
    size = classes["graded"].fillna(classes["weight"].replace(1, ASSUMED_RESPONDENTS))
    return classes.assign(value=classes["gpa"], responses=classes["graded"], noise=1 / size.clip(1))


def estimate_grades(grades: pd.DataFrame, campus: Campus, step: ShowProgress) -> Forecasts:
    classes = reported_gpas(grades)
    return forecast(gpa_measure(classes["gpa"].max()), classes, campus, step)
