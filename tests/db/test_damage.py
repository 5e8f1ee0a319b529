"""Each kind of file, damaged at random, is read and tidied or else refused with a reason."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from db.ingest.entries import Entry
from db.merge.tidy import tidy_tables
from db.schema.campus import Course
from db.settings import Settings
from tests.db.test_files import tarred, zipped
from tests.db.test_tables import CLEAN, ROWS, workbook
from tests.q_pages import SUMMARY_HEADER, page, summary_row

FILES = {
    "evaluations.csv": CLEAN.encode(),
    "catalog.csv": b"course,title,term,days,start,end\nCS/STAT 1,Data,FA26,MW,9am,10:15\n",
    "ratings.csv": b"user,course,rating,date\nu,ml,4.5,30/01/2024\nv,7,,2024-02-03\n",
    "summary.csv": (SUMMARY_HEADER + summary_row("ROPE 10", "FAS-100-2222-1-1-001")).encode(),
    "page.html": page(codes="ROPE 10, SAIL 7").encode(),
    "book.xlsx": workbook(ROWS),
    "a.zip": zipped({"a.csv": CLEAN}),
    "a.tar.xz": tarred({"a.csv": CLEAN.encode()}),
}
NOISE = st.binary(max_size=6) | st.text('",;/-.<>( \n019é²', max_size=4).map(str.encode)


@pytest.mark.parametrize("name", FILES)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), length=st.integers(0, 12), noise=NOISE)
def test_damage_never_crashes_a_reader(read, name, data, length, noise):
    start = data.draw(st.integers(0, len(FILES[name])))
    found = read(name, FILES[name][:start] + noise + FILES[name][start + length :])
    if found.records:
        assert len(tidy_tables([Entry(found.records)], Settings())[Course])
    else:
        assert found.problems
