"""Reviews on a campus with only a catalog: how well they recover a simulated truth.

    python -m benchmarks.reviews [SEED]           300 students, through Discord and Slack
    python -m benchmarks.reviews DATA_FOLDER      a batch's time, beside that campus's first build

The baseline is the plain mean of every review written, those that wait for a batch included.
"""

import asyncio
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks import command_line
from benchmarks.timing import duration
from bot.runtime.service import Service
from db.answers import reviews
from db.answers.holdings import holdings
from db.answers.store import Answers
from db.folder import Folder
from db.schema.campus import Course
from db.schema.reviews import ChatGem, ChatPolarity, ChatWorkload
from handlers.core.request import TERMINAL, Asker, Request, Role, call
from models.text.vader import polarity_scores
from tests import reviewing_campus as campus
from tests.simulators.chat import until
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import configure, serving
from tests.simulators.slack_chat import SlackChat

STUDENTS, COURSES = 300, 30
type Review = dict[str, str]
type Figures = dict[str, float]


def _tone(text: str) -> float:
    return polarity_scores(text)["compound"]


# Each figure's answer in a review, and what that is as a number.
MEASURES: dict[str, tuple[str, Callable[[str], float]]] = {
    "rating": ("rating", float),
    "hours": ("hours", float),
    "polarity": ("comment", _tone),
}


def plain_means(written: list[Review], code: str) -> Figures:
    own = [review for review in written if review["course"] == code]
    return {
        name: fmean(number(review[answer]) for review in own if answer in review)
        for name, (answer, number) in MEASURES.items()
    }


def estimates(folder: Folder, code: str) -> Figures:
    """As replies give them."""
    answers = Answers(folder.answers)
    (course,) = answers.select(Course, "WHERE code = ?", code)
    key = course.course_id
    figures, gem = reviews.figures(answers, key), answers.get(ChatGem, key)
    hours, polarity = answers.get(ChatWorkload, key), answers.get(ChatPolarity, "course", key)
    assert figures and figures.rating and gem and hours and polarity, f"{code} lacks a figure"
    found = {"rating": figures.rating, "hours": hours.hours_next, "polarity": polarity.mean}
    return found | {"GEM": gem.gem, "shown": figures.rating_count}


async def simulate(folder: Folder, seed: int) -> None:
    truths, rng = campus.courses(COURSES, seed), random.Random(seed)
    campus.catalog_only(truths)(folder)
    async with DiscordChat() as discord, SlackChat() as slack:
        configure(folder, discord, slack, commands_per_minute=10**6)
        async with serving(folder, discord, slack):

            async def moderated() -> dict[str, Figures]:
                await campus.approve_all(discord)
                await until(lambda: not folder.refit_due.exists())
                return {course.code: estimates(folder, course.code) for course in truths}

            written = await campus.enrol([discord, slack], truths, STUDENTS, rng)
            before = await moderated()
            best = max(before, key=lambda code: before[code]["GEM"])
            for name, options in [
                ("course", {"course": best}),
                ("gems", {}),
                ("polarity", {"course": best}),
                ("instructors", {"course": truths[0].code}),
                ("ask", {"text": f"are the lectures in {best} clear?"}),
            ]:
                print(f"> /{name}\n{(await slack.ask(slack.student, name, **options)).text}\n")
            attacked = written + await campus.sink(slack, best)
            after = await moderated()

    true = {
        course.code: plain_means([course.review(rng) for _ in range(4000)], course.code)
        for course in truths
    }
    shown = sum(figures["shown"] for figures in before.values())
    print(f"{len(written)} reviews of {COURSES} courses; {shown:.0f} are in the figures.")
    for name in MEASURES:
        ours, plain = (
            np.sqrt(fmean((estimate(code)[name] - true[code][name]) ** 2 for code in true))
            for estimate in (before.__getitem__, lambda code: plain_means(written, code))
        )
        print(f"RMSE of {name}: {ours:.3f}; of the plain mean, {plain:.3f}")
    print(f"Five accounts try to sink {best}, which has {before[best]['shown']:.0f} ratings shown.")
    for name in MEASURES:
        was, now = (plain_means(own, best)[name] for own in (written, attacked))
        print(
            f"{name}, truly {true[best][name]:.2f}: {before[best][name]:.2f} to "
            f"{after[best][name]:.2f}; the plain mean, {was:.2f} to {now:.2f}"
        )
    print(f"GEM: {before[best]['GEM']:.0f} to {after[best]['GEM']:.0f}")


def batch_time(built: Folder, first_build: float) -> None:
    """From asking for the refit, in a new worker, until replies have new figures and comments."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch, "data"))
        shutil.copytree(built.root, folder.root, ignore=shutil.ignore_patterns("state.db*"))
        service, rng = Service(folder), random.Random(0)
        codes = [course.code for course in service.campus.answers.select(Course, "LIMIT 10")]

        def ask(user: str, command: str, **options: str):  # type: ignore[no-untyped-def]
            asker = Asker(TERMINAL, TERMINAL, user, Role.ADMIN)
            return asyncio.run(service.answer(Request(asker, call(command, **options))))

        refit, service.jobs.refit_soon = service.jobs.refit_soon, lambda: None  # type: ignore[method-assign]
        for code, truth in zip(codes, campus.courses(len(codes)), strict=True):
            for user in range(15):
                ask(str(user), "review", **truth.review(rng) | {"course": code, "instructor": ""})
        while (queue := ask("moderator", "reviews")).buttons:
            ask("moderator", "moderate", **queue.buttons[0].call.arguments)
        start = time.perf_counter()
        refit()
        while not holdings(service.campus.answers).reviews:
            time.sleep(0.05)
        taken = time.perf_counter() - start
        service.jobs.wait()
    print(f"a batch of reviews: {duration(taken)}, {taken / first_build:.2f} of the first build")


def main(given: str = "0") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch, "data"))
        if given.isdigit():
            asyncio.run(simulate(folder, int(given)))
        else:
            shutil.copytree(given, folder.root, ignore=shutil.ignore_patterns("*.db*"))
            batch_time(folder, command_line.first_build(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
