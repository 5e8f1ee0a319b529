"""Subjects with a slash, names with an initial, and what a catalog says of rooms and seats."""

import pytest

from db.ingest import entries
from db.schema.records import Listing, Report
from tests.support import asker_of, at_the_mode, exported, run_cli, text_of


def report(codes, teacher, hours):
    return Report("table", codes, term=20244, instructors=[teacher], responded=20, hours=hours)


def listing(code, days, **more):
    return Listing([code], term=20252, section="1", days=days, start=540, end=600, **more)


PLACE = {
    "class_number": "48377",
    "campus": "Main",
    "status": "Open",
    "capacity": 30,
    "seats": 0,
    "weeks": "odd",
    "linked": "A",
}
RECORDS = [
    report(["SEA/LAW C7"], "TARN, S", 5),
    report(["SEA/LAW C10"], "TARN, S", 6),
    report(["I/O 300"], "Bo Ek", 7),
    report(["OAR 184", "KNOT 184"], "Bo Ek", 8),
    listing("SEA/LAW C7", "Mon"),
    listing("SEA/LAW C10", "Tue", prerequisites="SEA/LAW C7"),
    listing("I/O 300", "Wed", room="Dock 1", corequisites="I/O 301", **PLACE),
    listing("I/O 300", "Wed", room="Dock 2", antirequisites="I/O 200", **PLACE),
]


@pytest.fixture(scope="module")
def campus(built_once):
    def fill(folder):
        folder.sources.mkdir(parents=True)
        body, digest = entries.pack(RECORDS)
        head = entries.Head(entries.FORMAT, "", 0, "campus", digest=digest)
        entries.save(folder.sources / f"campus{entries.SUFFIX}", head, body)
        with at_the_mode():
            run_cli(folder, "build")

    return built_once("codes-and-rooms", fill)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/course sea/law c7", "SEA/LAW C7\n"),
        ("/course io300", "I/O 300\n"),
        ("/course oar/knot 184", "OAR 184\n"),
        ("/course KNOT 184 / OAR 184", "OAR 184\n"),
        ("/course OAR 184/I/O 300", "No course matches"),
        ("/compare i/o 300 sea/law 7 OAR/KNOT 184", "I/O 300 vs SEA/LAW C7 vs OAR 184"),
        ("/plan sea/law c7 SEA/LAW C10", "SEA/LAW C10 needs SEA/LAW C7 first"),
        ("/instructor TARN S", "TARN, S (SEA/LAW)\n2 classes of 2 courses"),
    ],
)
def test_what_is_typed_is_found(campus, line, expected):
    assert expected in text_of(asker_of(campus)(line))


def test_a_meeting_in_two_rooms_is_shown_and_counted_once(campus):
    ask = asker_of(campus)
    planned = text_of(ask("/plan I/O 300"))
    assert "1.0 h a week in class" in planned
    assert planned.count("9:00am") == text_of(ask("/course I/O 300")).count("9:00am") == 1


def test_the_exports_end_with_rooms_seats_and_requisites(campus):
    rows = [row for row in exported(campus, "meetings") if row["code"] == "I/O 300"]
    assert [list(row.values())[-8:] for row in rows] == [
        ["48377", room, "Main", "Open", "30", "0", "odd", "A"] for room in ("Dock 1", "Dock 2")
    ]
    (course,) = (row for row in exported(campus, "courses") if row["code"] == "I/O 300")
    assert list(course.values())[-2:] == ["I/O 301", "I/O 200"]
