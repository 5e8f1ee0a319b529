"""Reviews through the real chat libraries."""

import asyncio
import random
import re
from statistics import fmean

import pytest

from db import limits
from tests import reviewing_campus as campus
from tests.simulators.chat import open_form


@pytest.mark.parametrize("platform", ["discord", "slack", "terminal"])
async def test_a_card_offers_a_form_that_says_it_is_public_and_anonymous(
    host, catalog_folder, chat
):
    await host(catalog_folder)
    card = await chat.ask(chat.student, "course", course="CS 101")
    opened = await open_form(chat, chat.student, chat.press(chat.student, card, "Review"))
    assert "public and anonymous" in opened.form.text
    assert list(opened.form.inputs) == ["term", "instructor", "rating", "hours", "comment"]
    longest = ("Hard but fair. " * 60)[: limits.REVIEW_CHARACTERS - 1] + "!"
    saved = await chat.submit(
        chat.student,
        opened,
        term=campus.TERMS[0],
        instructor="Ada Rook",
        rating="4",
        comment=longest,
    )
    assert saved.private and f"4 ★ · {campus.TERMS[0]} · Ada Rook" in saved.text
    assert longest in (await chat.ask(chat.admin, "reviews")).text
    assert "is removed" in (await chat.press(chat.student, saved, "Undo")).text


async def test_the_whole_privacy_page_fits_in_chat(host, catalog_folder, chat):
    await host(catalog_folder)
    page = " ".join((await chat.ask(chat.student, "coursebot privacy")).text.split())
    assert "may still guess which it was." in page and "is theirs to delete." in page


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_campus_with_only_a_catalog_gets_every_figure_from_its_students(
    host, catalog_folder, chat
):
    bot = await host(catalog_folder, commands_per_minute=10_000)
    jobs, truths = bot.service.jobs, campus.courses(6)
    reader = chat.other

    async def figures(course):
        await asyncio.to_thread(jobs.wait)
        card = (await chat.ask(reader, "course", course=course.code)).text
        rating, hours = (re.search(f"{word} ([.0-9]+)", card)[1] for word in ("Overall", "About"))
        return float(rating), float(hours)

    written = await campus.enrol([chat], truths, 40, random.Random(0))
    await campus.approve_all(chat)
    found = [(course, *await figures(course)) for course in truths]
    assert fmean(abs(rating - course.mean("rating")) for course, rating, _ in found) < 0.35
    assert fmean(abs(hours / course.mean("hours") - 1) for course, _, hours in found) < 0.2

    liked = truths[0]
    for command, options, said in [
        ("gems", {}, "6. "),
        ("polarity", {"course": liked.code}, "comments in reviews here"),
        ("instructors", {"course": "CS 102"}, "Dev Anand: Overall"),
        ("ask", {"text": f"how much work is {liked.code}"}, "reviews here)"),
        ("ask", {"text": f"are the lectures in {liked.code} clear"}, "(a review here)"),
    ]:
        assert said in (await chat.ask(reader, command, **options)).text

    honest = [review for review in written if review["course"] == liked.code]
    before, attacked = await figures(liked), honest + await campus.sink(chat, liked.code)
    for name, was, now in zip(("rating", "hours"), before, await figures(liked), strict=True):
        plain = [fmean(float(r[name]) for r in own if name in r) for own in (honest, attacked)]
        assert 0 < abs(now - was) < 0.75 * abs(plain[1] - plain[0])


@pytest.mark.parametrize("platform", ["slack"])
async def test_a_real_worker_publishes_a_batch_and_a_start_with_reviews_off_withdraws_it(
    host, catalog_folder, chat
):
    bot = await host(catalog_folder, real_workers=True)

    async def card():
        await asyncio.to_thread(bot.service.jobs.wait)
        return (await chat.ask(chat.other, "course", course="CS 101")).text

    await campus.sink(chat, "CS 101")
    assert "5 reviews here" in await card()
    catalog_folder.config.write_text(catalog_folder.config.read_text() + "reviews: false")
    await bot.restart()
    assert "reviews here" not in await card()
