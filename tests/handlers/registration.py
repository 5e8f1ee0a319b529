"""A small campus in registration week."""

import re

from tests.support import built_from

CATALOG = """\
course,title,term,section,kind,days,start,end,start date,end date,instructors,gen ed,restrictions,prerequisites
ARTS 110,Listening to Opera,FA24,1,Lecture,TR,11:00,12:15,2024-09-03,2024-12-05,Ona Reed,Arts and Culture,,
ARTS 120,Early Film of the Arab Spring,FA24,1,Lecture,MWF,9:00,9:50,2024-09-03,2024-12-05,,Arts and Culture,,
ARTS 130,Street Murals,FA24,1,Lecture,,,,,,,Arts and Culture,,
ARTS 140,Puppets,FA24,1,Lecture,TR,,,,,,Arts and Culture,,
ARTS 150,Campus Life,FA24,1,Lecture,W,15:00,16:00,,,,,Open to first-year students only,
ARTS 410,Curating,FA24,1,Lecture,W,15:00,16:00,,,,,Juniors and seniors only,
ARTS 420,Restoration,FA24,1,Lecture,W,15:00,16:00,,,,,Arts majors only,
ARTS 499,Senior Thesis,FA24,1,Lecture,,,,,,,,,
ARTS 610,Theory of Art,FA24,1,Lecture,W,15:00,16:00,,,,,,
PHIL 105,Right and Wrong,FA24,1,Lecture,MW,13:00,14:15,2024-09-03,2024-12-05,,Ethics and Civic Life,,
PHIL 106,Lying,SP25,1,Lecture,MW,13:00,14:15,,,,Ethics and Civic Life,,
STAT 101,Introduction to Statistics,FA24,1,Lecture,MW,11:00,12:15,2024-09-03,2024-12-05,Dov Dull,Quantitative Reasoning with Data,,
STAT 101,Introduction to Statistics,FA24,2,Lecture,MW,13:00,14:15,2024-09-03,2024-12-05,Bea Bright,Quantitative Reasoning with Data,,
STAT 201,Chance,FA24,1,Lecture,TR,9:00,10:15,,,,,,MATH 101
STAT 301,Inference,FA24,1,Lecture,TR,14:00,15:15,,,,,,STAT 201
STAT 302,Time Series,FA24,1,Lecture,TR,16:00,17:15,,,,,,STAT 201 and MATH 202
STAT 303,Charts in the News,FA24,1,Lecture,F,16:00,17:15,,,,,,
MATH 101,Calculus,FA24,1,Lecture,MW,11:00,12:15,,,,,,
MATH 202,Matrices,FA24,1,Lecture,MW,13:00,14:15,,,,,,
PSYC 210,Statistics for Psychology,FA24,1,Lecture,F,13:00,14:15,,,,,,
CHEM 110,Organic Chemistry,FA24,1,Lecture,MWF,9:00,9:50,2024-09-04,2024-12-06,,,,
CHEM 110,Organic Chemistry,FA24,L1,Lab,T,11:00,13:50,2024-09-04,2024-12-06,,,,
CHEM 110,Organic Chemistry,FA24,L2,Lab,F,14:00,16:50,2024-09-04,2024-12-06,,,,
DATA C100,Tables,FA24,1,Lecture,F,10:00,12:00,2024-09-03,2024-10-18,,,,
DATA 103,Charts,FA24,1,Lecture,F,10:00,12:00,2024-10-21,2024-12-06,,,,
WRIT 100,Essays,FA24,7,Lecture,TR,11:00,12:15,,,,,,
"""  # noqa: E501
HOURS = {
    **dict.fromkeys(["ARTS 110", "ARTS 120", "ARTS 130", "ARTS 140", "ARTS 150", "PHIL 105"], 2),
    **dict.fromkeys(["ARTS 410", "ARTS 420", "ARTS 499", "ARTS 610", "STAT 303", "ARTS 160"], 3),
    **dict.fromkeys(["MATH 101", "MATH 202", "PSYC 210", "CHEM 110", "DATA C100", "DATA 103"], 10),
    **dict.fromkeys(["STAT 201", "STAT 301", "STAT 302"], 14),
}


def evaluations():
    yield "course,term,section,instructors,responded,hours,recommend,instructor_rating"
    for year in (2022, 2023):
        for at, (code, hours) in enumerate(HOURS.items()):
            yield f"{code},Fall {year},1,,40,{hours + year % 2 / 10},{4.2 + at % 3 / 10},"
        yield f"PHIL 106,Spring {year + 1},1,,40,2,4.4,"
        yield f"STAT 101,Fall {year},1,Dov Dull,40,6,4.1,3.1"
        yield f"STAT 101,Fall {year},2,Bea Bright,40,6.2,4.3,4.8"
        yield from (
            f"WRIT 100,Fall {year},{section},,12,6.{section},4.1," for section in range(1, 9)
        )


FILL = built_from({"catalog.csv": CATALOG, "evaluations.csv": "\n".join(evaluations())})


def listed(reply):
    assert not reply.failed, reply.text
    lines = "\n".join([reply.text, *(field.name for field in reply.fields)])
    return re.findall(r"(?m)^\d+\. (.+?)(?::|$)", lines)


def press(ask, reply, label, **asker):
    return ask(next(b.call for b in reply.buttons if b.label == label), **asker)
