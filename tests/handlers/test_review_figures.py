"""What reviews show in replies, and when."""

import re
import zipfile

import pytest

from bot.runtime.service import Service
from db.answers.store import Answers
from db.folder import Folder
from db.schema.ledger import TableDigest
from handlers.choosing import default_term
from handlers.core import erasure
from handlers.core.request import Role
from tests.handlers.reviewing import (
    COMMENTS,
    approve_all,
    card,
    five_with_comments,
    labels,
    moderated_folder,  # noqa: F401
    press,
    rebuilt,
    stored,
    write,
)
from tests.support import asker_of, built_from, in_this_process, run_cli, text_of


def test_figures_appear_with_the_fifth_review_and_later_ones_in_batches(ask):
    empty = card(ask)
    assert "Review" in labels(ask("/course cs101"))
    for user in range(10):
        assert card(ask) == empty if user < 5 else "4.0 out of 5 (5 reviews here)" in card(ask)
        write(ask, user, rating=4 if user < 5 else 5)
    assert "4.5 out of 5 (10 reviews here)" in card(ask)


def test_a_plan_takes_hours_from_reviews_and_offers_review_once_its_term_is_over(ask, monkeypatch):
    for user in range(5):
        write(ask, user, hours=9)
    monkeypatch.setattr(default_term, "is_open", lambda _: True)
    planned = ask("/plan cs101, cs102")
    assert "At least 9 h a week outside class" in planned.text
    assert "For CS 101 that comes from reviews here" in planned.text
    assert "Review CS 102" not in labels(planned)
    monkeypatch.setattr(default_term, "is_open", lambda _: False)
    assert press(ask, ask("/plan"), "Review CS 102", "student").form.title == "Review CS 102"


def test_a_question_that_few_reviewers_answered_has_no_figure(ask):
    for user in range(5):
        write(ask, user, hours=17 if user else None, instructor="Rook" if user else "Oyelaran")
    assert "5 reviews here" in card(ask) and "h a week" not in card(ask)
    assert "Too few name any one instructor" in text_of(ask("/instructors cs101"))


def test_a_name_that_the_data_lacks_is_neither_kept_nor_shown(ask, folder):
    for user in range(5):
        saved = write(ask, user, instructor="Ada Rook is a drunk")
    assert "names none" in saved.text and "names none" not in write(ask, 5, instructor="Rook").text
    assert "Too few name any one instructor" in text_of(ask("/instructors cs101"))
    assert b"drunk" not in stored(folder)


@pytest.mark.parametrize("how", ["edit", "remove", "forget", "community"])
def test_taking_a_review_back_withdraws_its_whole_batch(ask, folder, how):
    for user in range(5, 10):
        write(ask, user, rating=2, hours=3)
    for user, comment in enumerate(COMMENTS):
        write(ask, user, hours=3, comment=comment, community="other" if user == 4 else "terminal")
    approve_all(ask)
    assert "3.0 out of 5, 3.0 h a week reported (10 reviews here)" in card(ask)
    assert "xylophone" in ask("/ask is there a xylophone in cs101").text

    if how == "edit":
        write(ask, 4, rating=1, hours=20, comment="I have changed my mind.")
    elif how == "remove":
        press(ask, ask("/reviews", user="writer-4"), "Remove CS 101", "writer-4")
    elif how == "forget":
        ask("/coursebot forget", user="writer-4")
    else:
        service = in_this_process(Service(folder))
        erasure.erase(service.campus, "community", "other")
        service.jobs.wait()
    assert "2.0 out of 5, 3.0 h a week reported (5 reviews here)" in card(ask)
    assert "curve" not in text_of(ask("/reviewed cs101"))
    assert b"xylophone" not in stored(folder)

    for user in range(10, 15):
        write(ask, user, rating=3)
    assert "(14 reviews here)" in card(ask)
    assert "Your rating is in the figures" in text_of(ask("/reviews", user="writer-0"))


def test_courses_that_become_one_pool_their_reviews_one_for_each_person(ask, folder):
    for user in range(4):
        write(ask, user, "CS 101")
        write(ask, user + 3, "ECON 101")
    for user in range(5):
        for course in ("CS 102", "ECON 102")[:: 1 if user % 2 else -1]:
            write(ask, user, course)
    ask = rebuilt(folder, "same_courses: [[CS 101, ECON 101], [CS 102, ECON 102]]")
    assert "(7 reviews here)" in card(ask) and "(5 reviews here)" in card(ask, "CS 102")
    assert text_of(ask("/reviews", user="writer-0")).count("only that review counts") == 1
    write(ask, 0, "CS 102", rating=1)
    assert "written 2 reviews" in ask("/reviews", user="writer-0").text
    assert "reviews here" not in card(ask, "CS 102")
    ask = rebuilt(folder, "")
    assert "reviews here" not in card(ask) + card(ask, "ECON 101")


def test_a_raised_threshold_applies_to_batches_already_shown(folder):
    ask = rebuilt(folder, "min_responses: 2")
    for user in range(8):
        write(ask, user)
    ask = rebuilt(folder, "min_responses: 5")
    assert "(8 reviews here)" in card(ask)
    ask("/coursebot forget", user="writer-7")
    assert "reviews here" not in card(ask)


def test_no_reply_and_no_published_table_has_an_author_or_a_term(ask, folder):
    five_with_comments(ask, instructor="Rook")
    names = ["course", "details", "polarity", "instructors", "quotes", "reviewed", "breakdown"]
    replies = [ask(f"/{name} cs101") for name in names] + [ask("/gems")]
    assert all("reviews here" in text_of(reply) for reply in replies)
    assert "writer" not in repr(replies) and "2019" not in "".join(map(text_of, replies))
    with Answers(folder.answers).connected() as connection:
        chat_rows = [line for line in connection.iterdump() if 'INTO "chat_' in line]
    assert chat_rows and not [row for row in chat_rows if ",20192" in row]
    assert b"writer-" not in folder.answers.read_bytes()


def test_reviews_stand_beside_official_figures_and_train_nothing(demo_folder, tmp_path):
    folder = Folder(demo_folder.root.copy(tmp_path / "demo"))
    folder.state.unlink(missing_ok=True)
    folder.config.write_text(folder.config.read_text() + "moderators: [moderator]")
    ask = asker_of(folder)

    def digests():
        return set(Answers(folder.answers).select(TableDigest))

    before, official, gems = digests(), ask("/course cs124"), ask("/gems")
    teacher = ask("/review cs124").form.inputs[1].choices[0]
    five_with_comments(ask, "CS 124", rating=1, instructor=teacher)
    assert "Nothing changed" in run_cli(folder, "build").output
    assert all(row.name.startswith("chat_") for row in digests() - before)
    now = ask("/course cs124")
    fields = dict(now.fields)
    assert fields.pop("Reviews") == "Overall 1.0 out of 5, 6.0 h a week reported (5 reviews here)."
    assert now.text.splitlines()[0] == official.text.splitlines()[0]
    assert all(fields[name] == dict(official.fields)[name] for name in ("Hours", "Ratings", "GEM"))
    assert labels(ask("/gems")) == labels(gems)
    assert "CS 124, in reviews here" in text_of(ask("/polarity cs124"))
    for line in (f"/instructor {teacher}", f"/ask is {teacher} good"):
        assert "CS 124: Overall 1.0 out of 5" in dict(ask(line).fields)["In reviews here"]


def test_a_department_keeps_its_official_polarity_beside_a_course_with_only_reviews(tmp_path):
    folder = Folder(tmp_path / "campus")
    rows = [f"CS 101,Fall 2018,Week {week} was great." for week in range(6)]
    files = {
        "catalog.csv": "course,title,term,days,start,end\n"
        + "\n".join(f"CS 10{n},Part {n},Spring 2019,Mon,9:00,9:50" for n in (1, 2, 3)),
        "comments.csv": "\n".join(["course,term,comment", *rows]),
    }
    built_from(files)(folder)
    folder.config.write_text("moderators: [moderator]")
    ask = asker_of(folder)
    official = dict(ask("/polarity CS").fields)["CS"]
    five_with_comments(ask, "CS 102")
    alone = ask("/polarity cs102")
    assert dict(alone.fields)["CS"] == official and "in reviews here" in alone.fields[0].text
    assert "no comments on other courses in reviews here" in alone.text
    five_with_comments(ask, "CS 103")
    compared = ask("/polarity cs102")
    assert dict(compared.fields)["CS"] == official and compared.text.startswith("In reviews here")
    assert "10 comments" in dict(compared.fields)["CS, in reviews here"]


def test_reviews_are_in_backups(ask, folder, tmp_path):
    five_with_comments(ask)
    run_cli(folder, "backup", tmp_path / "backup.zip")
    assert b"writer-0" in zipfile.ZipFile(tmp_path / "backup.zip").read("state.db")
    restored = Folder(tmp_path / "restored")
    run_cli(restored, "restore", tmp_path / "backup.zip")
    run_cli(restored, "build")
    assert card(asker_of(restored)) == card(ask)


def test_reviews_can_be_turned_off_and_on(ask, folder):
    five_with_comments(ask)
    before = card(ask)
    folder.config.write_text("reviews: false")
    for line in ("/course cs101", "/ask does cs101 have a curve", "/gems", "/polarity cs101"):
        assert not re.search("reviews? here|generous", text_of(asker_of(folder)(line)))
    assert "reviews here" not in run_cli(folder, "ask", "/course cs101").output
    ask("/reload", role=Role.ADMIN)
    assert "eview" not in card(ask) + ask("/coursebot help").fields[0].text.split("/coursebot")[0]
    assert "Review" not in labels(ask("/course cs101")) + labels(ask("/details cs101"))
    assert all("turned off" in ask(line).text for line in ("/review cs101", "/reviews"))
    folder.config.write_text("reviews: true")
    ask("/reload", role=Role.ADMIN)
    assert card(ask) == before
