import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from db.errors import SourceError
from db.ingest import entries
from db.schema.records import Rating, Report

RATINGS = st.tuples(st.text("ab"), st.just("ART 1"), st.sampled_from([None, 4.5])).map(
    lambda fields: Rating(*fields)
)
REPORTS = st.fixed_dictionaries(
    {
        "codes": st.sampled_from([["ART 1"], ["ART 2", "CS 2"]]),
        "enrolled": st.sampled_from([None, 0, 12]),
        "grades": st.sampled_from([None, {"A": 3.0}]),
    }
).map(lambda fields: Report("table", **fields))


def saved(folder, body):
    path = folder / f"campus{entries.SUFFIX}"
    entries.save(path, entries.Head(entries.FORMAT, "", 0), body)
    return path


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(RATINGS), st.lists(REPORTS), st.lists(REPORTS))
def test_records_come_back_as_they_went_in(tmp_path_factory, ratings, reports, others):
    body, digest = entries.pack(ratings + reports, others)
    loaded = entries.load(saved(tmp_path_factory.mktemp("entry"), body))
    assert loaded.records == ratings + reports + others
    assert digest == entries.pack(ratings, reports + others)[1]


def test_a_value_that_only_one_line_shares_stays_with_its_records(tmp_path):
    ratings = [Rating(str(n), "ART 1", 4.0 if n < 15_000 else None) for n in range(20_001)]
    assert entries.load(saved(tmp_path, entries.pack(ratings)[0])).records == ratings


@pytest.mark.parametrize(
    "columns",
    [
        {"user": ["a", "b"]},
        {"user": ["a", "b"], "course": ["ART 1"]},
        {"user": ["a", "b"], "course": ["ART 1", "ART 2"], "mood": [1, 2]},
    ],
)
def test_a_missing_short_or_unknown_column_is_damage(tmp_path, columns):
    line = json.dumps({"Rating": {"size": 2, "columns": columns, "shared": {}}})
    with pytest.raises(SourceError, match="is damaged"):
        entries.load(saved(tmp_path, gzip.compress(line.encode())))
