"""Which courses are one, and which people."""

import pytest

from db.merge.titles import overlap

HEADER = "course,title,term,instructors,responded,hours\n"


def table(*rows):
    return {"a.csv": HEADER + "".join(f"{row},{20 + n},{5 + n}\n" for n, row in enumerate(rows))}


def groups(tables, column="title"):
    classes = tables["classes"].sort_values("responded")
    return sorted(classes.groupby("course_id")[column].agg(list).tolist())


def people(tables):
    taught = tables["teaching"].merge(tables["classes"]).merge(tables["instructors"])
    return sorted(taught.groupby("instructor_id").code.agg(lambda codes: sorted(codes)).tolist())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Principles of Computing", "PRINCPLSOFCOMPUTNG"),
        ("Statistical Machine Learning", "STATSCL MACH LRNG"),
        ("Introduction to Gender Studies", "Gender Studies II"),
        ("Human-Computer Interaction", "Intro to HCI"),
    ],
)
def test_a_title_cut_short_is_the_same_title(one, other):
    assert overlap(one, other) == overlap(other, one) == 1


def test_topics_under_one_code_are_different_courses(tidy):
    rows = [f"CS 490,Topics: {t},Ana Rook" for t in ("Machine Vision,FA24", "Machine Ethics,SP25")]
    tables = tidy(table(*rows, "CS 490,Topics: Machine Vision,FA25,Li Wen"))
    assert list(map(len, groups(tables))) == [1, 2]


def test_a_code_reused_for_an_unrelated_title_is_another_course(tidy):
    tables = tidy(table("A 1,Roman Law,FA14,Ana Rook", "A 1,Jazz Piano,FA24,Li Wen"))
    assert groups(tables) == [["Jazz Piano"], ["Roman Law"]]
    assert tables["courses"].set_index("course_id").title["A 1"] == "Roman Law"


def test_a_course_that_keeps_its_teacher_may_change_its_title(tidy):
    assert len(groups(tidy(table("A 1,Clay,FA23,Ana Rook", "A 1,Ceramics,FA24,Ana Rook")))) == 1


def test_a_row_with_no_title_goes_to_its_teachers_topic(tidy):
    rows = ["A 1,Topics: Law,FA24,Ana Rook", "A 1,Topics: Jazz,FA24,Li Wen", "A 1,,FA25,Li Wen"]
    assert groups(tidy(table(*rows))) == [["Topics: Jazz", "Topics: Jazz"], ["Topics: Law"]]


RENUMBERED = table("INFO 43,Teams,FA24,Ana Rook", "SWE 43,Teams,FA25,Ana Rook")


def test_a_likely_renumbering_is_pointed_out_until_the_config_joins_it(tidy):
    assert tidy(RENUMBERED)["renumberings"].to_numpy().tolist() == [["SWE 43", "INFO 43"]]
    joined = tidy(RENUMBERED, same_courses=[["info43", "SWE 43"]])
    assert joined["courses"].code.tolist() == ["SWE 43"]
    assert joined["renumberings"].empty


def test_the_config_joins_and_parts_the_courses_under_one_code(tidy):
    apart = table("A 1,Roman Law,FA14,Ana Rook", "A 1,Jazz Piano,FA24,Li Wen")
    assert len(groups(tidy(apart, same_courses=[["A 1: Roman Law", "A 1: Jazz"]]))) == 1
    alike = table("A 1,Roman Law,FA14,Ana Rook", "A 1,Roman Art,FA24,Li Wen")
    assert len(groups(tidy(alike))) == 1
    assert len(groups(tidy(alike, different_courses=[["A 1: Roman Law", "A 1: Roman Art"]]))) == 2


@pytest.mark.parametrize(
    "text",
    [
        "course,term,hours\nA 1 / B 2,FA24,5\nB 2,FA25,6\n",
        "course_id,course,term,hours\n7,A 1,FA24,5\n7,B 2,FA25,6\n",
        "course,title,term,instructor,n,enrolled,hours,rating\n"
        + "A 1,Art,FA24,Ana Rook,9,12,5,4\nB 2,Art,FA24,Ana Rook,9,12,5,4\n",
    ],
    ids=["cross-listed", "one id", "copies"],
)
def test_the_config_parts_two_codes_however_they_were_joined(tidy, text):
    assert len(tidy({"a.csv": text})["courses"]) == 1
    parted = tidy({"a.csv": text}, different_courses=[["A 1", "B 2"]])
    assert parted["aliases"].groupby("course_id").code.agg(list).tolist() == [["A 1"], ["B 2"]]


def test_co_teachers_surveys_are_pooled_by_their_responses(tidy):
    rows = "A 1,FA24,1,Ana Rook,60,16,4.5\nA 1,FA24,1,Li Wen,20,12,3.5\nA 1,FA24,1,Bo Ek,0,,\n"
    header = "course,term,section,instructor,responded,hours,instructor_rating\n"
    tables = tidy({"a.csv": header + rows})
    assert tables["offerings"][["hours", "responded"]].to_numpy().tolist() == [[15, 60]]
    assert sorted(tables["teaching"].responses.dropna()) == [20, 60]


def test_a_co_teacher_whom_few_rated_has_no_rating(tidy):
    rows = "A 1,FA24,1,Ana Rook,60,4.5\nA 1,FA24,1,Li Wen,2,1.5\n"
    tables = tidy({"a.csv": "course,term,section,instructor,n,instructor_rating\n" + rows}, None, 5)
    assert tables["teaching"].rating.dropna().tolist() == [4.5]
    assert tables["offerings"].instructor_rating.tolist() == [4.5]


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["Anders A Kimbrell", "Anders Kimbrell"], 1),
        (["Anders A Kimbrell", "Anders Axel Kimbrell", "Anders Kimbrell"], 1),
        (["Anders A Kimbrell", "Anders B Kimbrell", "Anders Kimbrell"], 3),
        (["Selma Tarn", "Tarn", '"Tarn, S."'], 1),
        (["Selma Tarn", "Boris Tarn", "Tarn"], 3),
        (["Selma Tarn", '"Tarn, B."'], 2),
        (["Bo Ek Jr.", '"Ek Jr., Bo"', "Ek"], 1),
        (["Bo Ek Jr.", "Bo Ek Sr."], 2),
        (["TARN S", "TARN S", "TARN B"], 2),
        (["Tarn", "Tarn"], 2),
        (["Selma Tarn", "Sid Tarn", '"Tarn, S"', '"Tarn, S"'], 4),
        (["TARN S A", "TARN S B", "TARN S", "TARN S"], 4),
        (["Anders Axel Kimbrell", "Axel Kimbrell"], 2),
    ],
)
def test_within_a_department_a_name_joins_the_only_one_that_it_can_be(tidy, names, count):
    rows = [f"ECE {number},,FA24,{name}" for number, name in enumerate(names, 1)]
    assert len(people(tidy(table(*rows)))) == count


def test_a_surname_joins_nobody_in_another_department(tidy):
    assert len(people(tidy(table("ECE 1,,FA24,Selma Tarn", "ART 1,,FA24,Tarn")))) == 2


def test_an_initial_and_a_surname_are_one_person_in_each_department(tidy):
    rows = table(*(f"{code},,FA24,TARN S" for code in ("ECE 1", "ECE 2", "ECE 3", "ART 1")))
    assert people(tidy(rows)) == [["ART 1"], ["ECE 1", "ECE 2", "ECE 3"]]
    parted = tidy(rows, different_people=[["TARN, S (ECE 1)", "TARN, S (ECE 2)"]])
    assert len(people(parted)) == 4


@pytest.mark.parametrize(
    ("staffs", "expected"),
    [
        (["Anders Axel Ek", "Axel Ek"], ["Anders Axel Ek"]),
        (["Anders Axel Ek", "Bo Axel Ek", "Axel Ek"], ["Anders Axel Ek", "Axel Ek", "Bo Axel Ek"]),
        (["Anders Axel Ek; Axel Ek"], ["Anders Axel Ek", "Axel Ek"]),
        (["Anders A Ek", "Axel Ek"], ["Anders A Ek", "Axel Ek"]),
    ],
    ids=["one", "either of two", "co-teachers", "only an initial"],
)
def test_within_a_course_someone_may_go_by_their_middle_name(tidy, staffs, expected):
    rows = [f"ECE 1,,FA2{year},{names}" for year, names in enumerate(staffs)]
    assert sorted(tidy(table(*rows))["instructors"].name) == expected


def test_the_config_joins_and_parts_people(tidy):
    renamed = table("A 1,,FA24,Wai Lun Orrel", "A 2,,FA25,Victor Orrel", "B 3,,FA25,Orrel")
    group = ["Victor Orrel", "Wai Lun Orrel", "Orrel (B 3)"]
    assert tidy(renamed, same_people=[group])["instructors"].name.tolist() == ["Victor Orrel"]
    namesakes = table("MATH 1,,FA24,Wei Li", "MATH 2,,FA24,Wei Li", "ART 1,,FA24,Wei Li")
    parted = tidy(namesakes, different_people=[["Wei Li (MATH)", "Wei Li (ART)"]])
    assert people(parted) == [["ART 1"], ["MATH 1", "MATH 2"]]
    initialled = table("A 1,,FA24,Bo Ek", "A 2,,FA24,Bo J Ek")
    assert len(people(tidy(initialled, different_people=[["Bo Ek", "Bo J Ek"]]))) == 2
