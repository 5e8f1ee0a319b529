"""A table with headers of its own, and questions about it that no better reader would settle."""

from dataclasses import replace

from db.ingest import recognition
from db.ingest.batches import by_kind
from db.ingest.hints import Question

HEADER = "Course Code,Course Title,Semester,Responses,Overall Rating\n"


def survey(term="Fall 2025"):
    return f"{HEADER}ART 1,Clay,{term},20,4.5\nART 2,Ink,{term},30,3.25\n"


SCALE = Question("Which end is best", "scale", "1-5", ["1-5", "5-1", "1-6"])
COUNT = Question(
    "“Responses” may be the class's size",
    "column",
    "Responses=responded",
    ["Responses=responded", "Responses=enrolled"],
)
TYPED_SCALE = Question("Nothing gives its scale", "scale", "1-7")


def ask_about_surveys(monkeypatch, *questions):
    """Each question is asked of every survey, until its option is given."""
    read_path = recognition.read_path

    def unanswered(reading):
        said = {option for option, _ in reading.hints.as_typed()}
        is_survey = ",".join(reading.headers) == HEADER.strip()
        return [question for question in questions if is_survey and question.option not in said]

    def asking(*arguments, **named):
        found = read_path(*arguments, **named)
        if not any(map(unanswered, found.readings)):
            return found
        readings = [each._replace(questions=unanswered(each)) for each in found.readings]
        records = [record for record in found.records if not record.codes[0].startswith("ART")]
        return replace(found, readings=readings, batches=by_kind(records), remarks=[])

    monkeypatch.setattr(recognition, "read_path", asking)
