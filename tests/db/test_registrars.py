"""Files of many universities as they were published, against facts from their raw rows."""

import json
import re
from statistics import fmean

import pytest

from db.ingest.hints import Hints
from db.ingest.recognition import read_path
from db.schema.scales import STORED, Scale
from db.schema.terms import term_name
from db.settings import Settings

# Texas A&M's grades are in test_published.py.
NAMES = """berkeley booth brown carleton cerritos clemson coe columbia dtu duke fairfield
georgia-tech houston johns-hopkins kettering kharagpur miami mit northeastern penn purdue
texas-am-banner trident ubc umass-boston unc ut-austin virginia-tech washington waterloo yale-som"""
ANSWERS = {"penn": "StudentNumber=responded"}


def key(code):
    return re.sub(r"[\W_]|(?<![0-9])0+", "", code.upper())


def on_a_24_hour_clock(minutes):
    return minutes and f"{minutes // 60:02}:{minutes % 60:02}"


def check(fact, records, scale):
    codes = {key(code) for code in [fact["code"], *fact.get("or", [])]}
    own = [record for record in records if codes & set(map(key, record.codes))]
    own = [record for record in own if fact.get("term") in (None, term_name(record.term))]
    assert own
    if "title" in fact:
        assert fact["title"] in {record.title for record in own}
    if "days" in fact:
        meetings = {(r.days, *map(on_a_24_hour_clock, (r.start, r.end))) for r in own}
        assert (fact["days"], fact["start"], fact["end"]) in meetings
    for count in fact.keys() & {"graded", "responded"}:
        total = sum(getattr(record, count, 0) or 0 for record in own)
        assert total == pytest.approx(fact[count], rel=0.1)
    for name, count in [("gpa", "graded"), ("hours", "responded"), ("rating", "responded")]:
        if name in fact:
            known = [record for record in own if getattr(record, name, None) is not None]
            mean = fmean([getattr(r, name) for r in known], [getattr(r, count) or 1 for r in known])
            expected = Scale(*scale).onto(STORED, fact[name]) if name == "rating" else fact[name]
            assert mean == pytest.approx(expected, abs=0.06, rel=0.015)


@pytest.mark.parametrize("name", NAMES.split())
def test_a_published_file_is_read_with_only_what_it_cannot_say(shared_data, name):
    folder = shared_data / "registrars"
    (entry,) = (e for e in json.loads((folder / "facts.json").read_text()) if e["name"] == name)
    options = iter(entry["options"])
    hints = Hints.of(**{option.removeprefix("--"): next(options) for option in options})
    found = read_path(folder / entry["file"], Settings(), hints=hints)
    if name in ANSWERS:
        assert [question.choices[0] for question in found.readings[0].questions] == [ANSWERS[name]]
        hints = hints.given("column", ANSWERS[name])
        found = read_path(folder / entry["file"], Settings(), hints=hints)
    assert found.problems == []
    for fact in entry["facts"]:
        check(fact, found.records, entry.get("scale", STORED))
    codes = {key(code) for record in found.records for code in record.codes}
    assert len(codes) == pytest.approx(entry["courses"], rel=0.2)
