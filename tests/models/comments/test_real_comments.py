import re
from functools import partial

import pandas as pd
import pytest

from tests.support import table_of

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def table(harvard_folder):
    return partial(table_of, harvard_folder)


def test_quotes_are_verbatim_and_name_no_instructor_of_the_course(table):
    quotes = pd.concat([table("highlights"), table("highlight_quotes")])
    texts = table("comments").groupby("course_id")["text"].agg("\n".join)
    taught = (
        table("teaching").merge(table("instructors")).merge(table("offerings"), on="offering_id")
    )
    names = taught.groupby("course_id")["name"].agg(" ".join)
    for course, quote in zip(quotes["course_id"], quotes["quote"], strict=True):
        assert quote in texts[course]
        assert set(re.findall(r"[A-Z]\w+", quote)).isdisjoint(names.get(course, "").split())


def test_compsci_124_covers_problem_sets_exams_and_its_curve(table):
    themes = table("highlights").query("course_id == '115384'")["theme"]
    assert {"problem sets", "exams", "curve"} <= set(themes)
