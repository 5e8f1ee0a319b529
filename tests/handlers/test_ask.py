"""/ask and search, by words alone and with the real encoder."""

import re
import shutil

import pytest

from db.folder import Folder
from tests.handlers.registration import listed, press
from tests.support import asker_of, built_from, run_cli, text_of

CURVED = "The final grades are curved generously."
UNCURVED = "There is no curve at all now, so every point counts."
COMMENTS = {
    "ROCK 101": [
        CURVED,
        "It is curved to a B plus, thankfully.",
        "Happily the exams get curved.",
        "Both midterms were curved.",
        UNCURVED,
        "Attendance is mandatory and counts for a tenth of the grade.",
        "The psets take forever.",
        "The TAs are patient and quick to reply.",
        "One of the TAs is hopeless at replying.",
        "Gil lets you have extensions on anything.",
        "The late days policy is stupid.",
        "We spent a cold weekend digging up ammonites.",
    ],
    "ROCK 102": ["There are no exams, just a map.", "There are no pset solutions.", *["Fun."] * 4],
    "ROCK 103": ["I wish there were no exams.", "The exams are long.", *["Fun."] * 4],
    "ROCK 104": ["It is curved."],
    "COOK 120": [
        "The labs are run by a sneering oaf.",
        "The labs are overseen by a sozzled windbag.",
        "As the only student with celiac disease, I could not taste anything in the labs.",
        "I missed two labs after my divorce.",
        "The labs are tedious and badly planned.",
    ],
}
FILES = {
    "comments.csv": "course,term,comment\n"
    + "".join(
        f'{code},Fall 2023,"{text} {"Yes. " * at}"\n'
        for code, own in COMMENTS.items()
        for at, text in enumerate(own)
    ),
    "reports.csv": "course,term,instructors,responded,hours,recommend\n"
    + "".join(f"{code},Fall 2023,Gil Stone,20,{3 + at},4.2\n" for at, code in enumerate(COMMENTS)),
    "catalog.csv": """course,title,term,instructors,description
ROCK 101,Reading the Strata,Fall 2024,Ola Flint,Sediments and fossils.
ROCK 102,Maps,Fall 2024,,Drawing the lie of the land.
ROCK 103,Volcanoes,Fall 2024,,"Magma, eruptions and ash."
ROCK 104,Gems,Fall 2024,,Crystals.
STAR 110,Cosmology,Fall 2024,,The origin of the universe and its galaxies. There are no exams.
COOK 120,Bread,Fall 2024,,"Flour, yeast and ovens."
""",
}


@pytest.fixture(scope="module")
def by_words(built_once):
    return built_once("asking", built_from(FILES))


@pytest.fixture(scope="module")
def by_meaning(with_encoder, by_words):
    return with_encoder(by_words)


@pytest.fixture(params=["by_words", pytest.param("by_meaning", marks=pytest.mark.encoder)])
def ask(request):
    return asker_of(request.getfixturevalue(request.param))


def quotes(reply):
    return re.findall(r"“(.*?)” \(Fall 2023\)", reply.text)


@pytest.mark.parametrize(
    "question",
    [
        "Does rock101 have a curve?",
        "ROCK 101: is it curved",
        "is there a curve in Reading the Strata",
    ],
)
def test_a_question_gets_three_dated_quotes_from_both_sides_and_a_count(ask, question):
    reply = ask(f"/ask {question}")
    assert len(quotes(reply)) == 3
    assert UNCURVED in quotes(reply)
    assert "5 of " in reply.text
    assert text_of(press(ask, reply, "Share")) == text_of(reply)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("can i skip lecture", "Attendance is mandatory"),
        ("how long is the homework", "The psets take forever"),
        ("are the TAs any good", "The TAs are patient"),
    ],
)
def test_a_question_is_answered_in_other_words(ask, question, said):
    reply = ask(f"/ask rock101 {question}")
    (quote,) = quotes(reply)
    assert quote.startswith(said)
    assert "One comment alone" in reply.text


@pytest.mark.parametrize(
    "question",
    [
        "rock101 are lectures recorded",
        "rock101 can I bring my parrot",
        "rock101 can I get an extension",  # Only a name and an insult speak of that.
        "rock104 is it curved",  # One comment is too few to quote.
    ],
)
def test_with_nothing_that_may_be_quoted_no_comment_is_found(ask, question):
    reply = ask(f"/ask {question}")
    assert reply.text.startswith("I found no comment on that")
    assert "“" not in reply.text


@pytest.mark.encoder
def test_a_near_miss_is_shown_as_the_closest(by_meaning, monkeypatch):
    monkeypatch.setattr("models.comments.answers.MIN_SCORE", 2)  # No sentence reaches it.
    reply = asker_of(by_meaning)("/ask rock101 how long is the homework")
    assert reply.text.startswith("I found no comment on that")
    assert "The closest: “The psets take forever.”" in reply.text


def test_criticism_is_quoted_and_no_insult_or_private_life_is(ask):
    reply = ask("/ask cook120 how are the labs")
    assert quotes(reply) == ["The labs are tedious and badly planned."]


def test_a_question_about_no_one_course_asks_which(ask):
    assert ask("/ask are the lectures recorded?").text.startswith("Which course?")
    unclear = ask("/ask does rock109 have a curve")
    assert UNCURVED in quotes(press(ask, unclear, "ROCK 101: Reading the Strata"))


def test_no_exams_is_honoured_only_on_evidence_which_is_shown(ask):
    reply = ask("/recommend no exams")
    assert set(listed(reply)) == {"ROCK 102", "STAR 110"}
    assert "“There are no exams, just a map.” (a comment, Fall 2023)" in text_of(reply)
    assert "“There are no exams.” (the catalog, Fall 2024)" in text_of(reply)
    assert "I can't tell" in ask("/recommend no psets").text


@pytest.mark.encoder
def test_search_goes_by_meaning(by_meaning, by_words):
    ask = asker_of(by_meaning)
    assert listed(ask("/recommend I want to learn about black holes"))[0] == "STAR 110"
    assert listed(ask("/recommend lava"))[0] == "ROCK 103"
    assert ask("/course baking").buttons[0].label == "COOK 120: Bread"
    assert ask("/recommend black holes department:COOK").text.startswith("No course fits")
    assert ask("/recommend qwzx plorf").text.startswith("No course fits")
    assert asker_of(by_words)("/recommend lava").text.startswith("No course fits")


def test_an_untagged_line_offers_to_ask(by_words):
    said = run_cli(by_words, "chat", input="is rock101 curved?\n1\nan easy class\n").stdout
    assert said.count("Look it up with /ask") == 2
    assert UNCURVED in said


@pytest.mark.parametrize(
    ("written", "first_line"),
    [
        ("The final grades are curved generously, but there is no curve at all now.", True),
        ("The course is curved to an A.", None),
        (None, None),
    ],
)
def test_a_models_line_follows_only_if_it_passes_the_check(
    by_words, tmp_path, monkeypatch, written, first_line
):
    shutil.copyfile(by_words.answers, tmp_path / "answers.db")
    (tmp_path / "config.yaml").write_text("llm_model: model.gguf")
    monkeypatch.setattr("bot.runtime.jobs.LanguageModel.write", lambda *_: written)
    reply = asker_of(Folder(tmp_path))("/ask are the final grades curved in rock101")
    assert reply.text.startswith("“")
    fuller = reply.sequel(reply)
    assert (fuller and fuller.text) == (first_line and f"{written} ✎\n{reply.text}")


@pytest.mark.real_data
@pytest.mark.encoder
def test_harvard_requests(encoded_harvard_folder):
    ask = asker_of(encoded_harvard_folder)
    assert all(code.startswith("ECON") for code in listed(ask("/recommend macro"))[:5])
    assert "STAT 110" in listed(ask("/recommend probability"))
    curve = re.findall("“(.*?)”", ask("/ask Does cs124 have a curve?").text)
    assert len(curve) == 3 and all("curve" in quote for quote in curve)
