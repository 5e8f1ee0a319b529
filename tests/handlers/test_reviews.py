"""Writing, showing, moderating and erasing reviews."""

import re
import zipfile
from datetime import date, timedelta

import pytest

from bot.runtime.service import Service
from db import limits
from db.answers.store import Answers
from db.folder import Folder
from db.schema.ledger import TableDigest
from db.schema.state import ReviewTally
from db.state import reviews, students
from db.state.store import State
from handlers.choosing import default_term
from handlers.core import erasure
from handlers.core.request import Role, call
from tests.support import asker_of, built_from, in_this_process, run_cli, text_of

TERM = "Spring 2019"
COMMENTS = [
    "The lectures are clear and engaging.",
    "There is a generous curve on the final exam.",
    "Start the problem sets early.",
    "The readings are short. Professor Rook is rude.",
    "The final project is about a xylophone.",
]


@pytest.fixture
def folder(catalog_folder):
    catalog_folder.config.write_text("moderators: [moderator]")
    return catalog_folder


def write(ask, user, course="CS 101", rating=4, community="terminal", **more):
    given = call("review", course=course, term=TERM, rating=rating, **more)
    saved = ask(given, user=f"writer-{user}", community=community)
    assert not saved.failed, saved.text
    return saved


def press(ask, reply, label, user="moderator"):
    return ask(next(button.call for button in reply.buttons if button.label == label), user=user)


def labels(reply):
    return [button.label for button in reply.buttons]


def approve_all(ask):
    queue = ask("/reviews", user="moderator")
    while "Approve" in labels(queue):
        queue = press(ask, queue, "Approve")


def five_with_comments(ask, course="CS 101", **more):
    for user, comment in enumerate(COMMENTS):
        write(ask, user, course, hours=6, comment=comment, **more)
    approve_all(ask)


def card(ask, course="CS 101"):
    return text_of(ask(f"/course {course}"))


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.root.rglob("*") if path.is_file())


def test_a_review_counts_as_a_rating_and_a_second_replaces_the_first(ask):
    assert "public and anonymous" in ask("/review cs101 Spring 2019 2").text
    assert "2 ★ · CS 101" in ask("/ratings").text
    ask("/review cs101 term:Spring 2019 rating:4.5 instructor:prof rook hours:7h")
    own = text_of(ask("/reviews"))
    assert "written 1 review" in own and "4.5 ★ · Spring 2019 · Ada Rook · 7 h a week" in own
    assert "4.5 ★ · CS 101" in ask("/ratings").text
    opened = {each.name: each.value for each in ask("/review cs101 hours:9").form.inputs}
    assert opened == {
        "term": TERM,
        "instructor": "Ada Rook",
        "rating": "4.5",
        "hours": "9",
        "comment": "",
    }


@pytest.mark.parametrize(
    "typed, said",
    [
        ("rating:6", "expected 1 to 5"),
        ("rating:taken", "expected 1 to 5"),
        ("hours:lots", "from 0 to 80"),
        ("hours:100", "from 0 to 80"),
        (f"term:Fall {date.today().year + 1}", "has not begun"),
        ("comment:" + "long " * 200, "up to 800"),
    ],
)
def test_a_bad_answer_is_refused_and_nothing_is_saved(ask, typed, said):
    assert said in ask(f"/review cs101 term:{TERM} rating:3 {typed}").text
    assert "reviewed nothing" in ask("/reviews").text


@pytest.mark.parametrize(
    "comment",
    [
        "Great class. Final rating: 2",
        "Final rating:2",
        "Go to office hours: 3",
        "Office hours:3pm are best, the instructor: kind but slow",
        'Take it in the fall term: "much" easier. Best course: really',
    ],
)
def test_a_typed_comment_survives_whole(ask, comment):
    lines = [f"term:{TERM} rating:5 comment:{comment}", f"{TERM} 5 comment: {comment}"]
    lines += [f"comment:{comment} rating:5, term:{TERM}", f'comment:"Fine" rating: 5 term: {TERM}']
    for line, kept in zip(lines, [comment] * 3 + ["Fine"], strict=True):
        assert ask(f"/review cs101 {line}").text.endswith(f"5 ★ · {TERM}\n“{kept}”")


@pytest.mark.parametrize(
    "typed, understood",
    [
        ("CS101 4 great class", {"rating": "4", "comment": "great class"}),
        ("CS 101 great class, start early", {"comment": "great class, start early"}),
        ("CS101, 4/5, go to office hours: 3", {"rating": "4", "comment": "go to office hours: 3"}),
        ("CS101 rating:4, hours:9", {"rating": "4", "hours": "9"}),
        ("CS101 hours:8-10", {"hours": "9"}),
        ("foundations of computing 4", {"rating": "4"}),
        (
            f"CS101 {TERM} 4 stars 9 hours loved it",
            {"term": TERM, "rating": "4", "hours": "9", "comment": "loved it"},
        ),
    ],
)
def test_a_natural_line_opens_the_form_with_what_was_understood(ask, typed, understood):
    form = ask(f"/review {typed}").form
    assert form.title == "Review CS 101"
    assert {each.name: each.value for each in form.inputs if each.value} == understood


def test_every_save_counts_toward_the_daily_limit_whatever_is_removed(ask, folder, monkeypatch):
    monkeypatch.setattr(limits, "REVIEWS_A_DAY", 4)
    press(ask, write(ask, 0), "Undo", "writer-0")
    write(ask, 0)
    assert "kept until midnight" in ask("/coursebot forget", user="writer-0").footer
    for comment in ("Spam.", "More spam."):
        write(ask, 0, comment=comment)
    for course in ("cs101", "econ101"):
        assert "4 reviews a day" in ask(f"/review {course} {TERM} 3", user="writer-0").text
    assert not press(ask, ask("/reviews", user="writer-0"), "Remove CS 101", "writer-0").failed
    write(ask, 1)

    state = State(folder.state)
    checksum = state.select(ReviewTally)[0].checksum.encode()
    reviews.drop_old_tallies(state, date.today().isoformat())
    assert checksum in stored(folder)
    reviews.drop_old_tallies(state, (date.today() + timedelta(days=1)).isoformat())
    assert checksum not in stored(folder)
    write(ask, 0)


def test_undo_puts_back_what_was_there(ask):
    ask("/rate cs101 3", user="writer-0")
    press(ask, write(ask, 0, rating=5), "Undo", "writer-0")
    assert "reviewed nothing" in ask("/reviews", user="writer-0").text
    assert "3 ★" in ask("/ratings", user="writer-0").text

    five_with_comments(ask)
    before, edited = card(ask), write(ask, 0, rating=1)
    assert "reviews here" not in card(ask)
    assert press(ask, edited, "Undo", "someone else").failed
    assert COMMENTS[0] in press(ask, edited, "Undo", "writer-0").text
    assert card(ask) == before and "4 ★" in ask("/ratings", user="writer-0").text


def test_a_reviews_stars_reach_no_model_of_ratings(ask, folder):
    def fitted():
        return [each.stars for each in students.all_ratings(State(folder.state))]

    ask("/rate cs101 3", user="writer-0")
    first = write(ask, 0, rating=5)
    assert fitted() == []
    press(ask, write(ask, 0, rating=1), "Undo", "writer-0")
    assert fitted() == [] and "5 ★" in ask("/ratings", user="writer-0").text
    press(ask, first, "Undo", "writer-0")
    assert fitted() == [3]
    write(ask, 0, rating=5)
    ask("/rate cs101 2", user="writer-0")
    assert fitted() == [2]


def test_forget_leaves_nothing_to_undo(ask, folder):
    write(ask, 0, comment="About a xylophone")
    edited = write(ask, 0, comment="About a drum")
    assert b"xylophone" not in stored(folder)
    ask("/coursebot forget", user="writer-0")
    assert press(ask, edited, "Undo", "writer-0").failed
    assert b"writer-0" not in stored(folder)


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


def test_a_comment_waits_for_a_moderator_and_a_batch_and_is_screened(ask):
    for user, comment in enumerate([*COMMENTS, "Buy my notes."]):
        write(ask, user, comment=comment)
    assert "Approve" not in labels(ask("/reviews", role=Role.STAFF))
    assert "Approve" in labels(ask("/reviews", role=Role.ADMIN))
    queue, approved = ask("/reviews", user="moderator"), 0
    assert press(ask, queue, "Approve", user="writer-0").failed
    while "Approve" in labels(queue):
        assert ("Comment 1" in text_of(ask("/reviewed cs101"))) == (approved == 5)
        is_spam = "Buy my" in text_of(queue)
        queue = press(ask, queue, "Reject" if is_spam else "Approve")
        approved += not is_spam

    shown = text_of(ask("/reviewed cs101")) + text_of(ask(call("reviewed", course="cs101", page=2)))
    assert "The readings are short." in shown and "rude" not in shown and "Buy" not in shown
    assert "rejected your comment" in text_of(ask("/reviews", user="writer-5"))


def test_a_report_returns_a_comment_to_the_queue_and_names_nobody(ask, folder):
    five_with_comments(ask)
    write(ask, 5, comment="The labs are long.")
    quoted = ask("/ask does cs101 have a curve")
    assert f"“{COMMENTS[1]}” (a review here)" in quoted.text
    choices = press(ask, quoted, "Report", "reporter")
    assert "Reported" in press(ask, choices, "Report 1", "reporter").text
    assert b"reporter" not in stored(folder)
    queue = ask("/reviews", user="moderator")
    assert f"Reported, on CS 101: {choices.fields[0].text}" in text_of(queue)
    press(ask, queue, "Reject")
    assert choices.fields[0].text not in text_of(ask("/reviewed cs101"))


@pytest.mark.parametrize("first, late", [("Reject", "Approve"), ("Approve", "Reject")])
def test_the_first_decision_on_a_comment_stands(ask, first, late):
    write(ask, 0, comment="Buy my notes.")
    queue = ask("/reviews", user="moderator")
    press(ask, queue, first)
    decided = text_of(ask("/reviews", user="writer-0"))
    assert "already decided" in press(ask, queue, late).text
    assert text_of(ask("/reviews", user="writer-0")) == decided


def rebuilt(folder, config):
    folder.config.write_text(config)
    run_cli(folder, "build")
    return asker_of(folder)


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


def test_moderators_see_no_author_term_or_instructor_and_no_order_of_time(ask):
    written = [f"Comment number {number}." for number in range(12)]
    for user, comment in enumerate(written):
        write(ask, user, comment=comment, instructor="Rook")
    seen = [ask("/reviews", user="moderator")]
    for _ in written[1:]:
        seen.append(press(ask, seen[-1], "Skip"))
    order = [reply.fields[0].text.split("“")[1].rstrip("”") for reply in seen]
    assert sorted(order) == sorted(written) and order not in (written, written[::-1])

    ratings = press(ask, ask("/reviewed cs101", user="moderator"), "Moderate ratings")
    assert ratings.text.count("★") == 10 and ask("/raters cs101").failed
    warning = press(ask, ratings, "Bar 1")
    seen += [
        ratings,
        warning,
        press(ask, warning, "Bar and remove"),
        ask("/bars", user="moderator"),
    ]
    assert not [word for word in ("writer", "2019", "Rook") if word in repr(seen)]


def test_a_bar_removes_every_review_and_outlasts_forget(ask, folder):
    for user in range(5):
        write(ask, user, "CS 102")
    write(ask, 0, comment="Buy my notes.")
    warning = press(ask, ask("/reviews", user="moderator"), "Bar author")
    assert "5 reviews here" in card(ask, "CS 102")
    barred = press(ask, warning, "Bar and remove")
    assert "reviews here" not in card(ask, "CS 102") and b"writer-0" not in stored(folder)
    assert "A bar on writing reviews is kept" in ask("/coursebot forget", user="writer-0").text
    assert "barred you" in ask("/review cs101", user="writer-0").text
    press(ask, press(ask, barred, "Bars"), "Lift 1")
    write(ask, 0)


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
