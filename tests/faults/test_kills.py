"""kill -9 at random points. `make soak` does it 200 times; SOAK_KILLS sets the number."""

import asyncio
import os
import random
import time
from contextlib import suppress
from itertools import count

import psutil

from db.folder import SCRATCH_PREFIX
from db.state import students
from db.state.store import State
from tests.faults.campus import COURSES, edition_served, put_edition, start_build
from tests.simulators.chat import until
from tests.simulators.process import serving
from tests.support import run_cli

KILLS = -(-int(os.environ.get("SOAK_KILLS", 6)) // 3)


def moment(chance):
    """A step of the build to wait for, and seconds after it. Half aim at the swap itself."""
    if chance.random() < 0.5:
        return "Saving", chance.uniform(0, 0.25)
    return "Reading", chance.uniform(0, 2)


def test_a_killed_build_leaves_the_old_answers_or_the_new(folder):
    chance = random.Random(1)
    for edition in range(2, KILLS + 2):
        before = edition_served(folder)
        put_edition(folder, edition)
        step, delay = moment(chance)
        with start_build(folder) as build:
            next(line for line in build.stderr if step in line)
            time.sleep(delay)
            build.kill()
        assert edition_served(folder) in (before, edition)
    run_cli(folder, "build")
    assert edition_served(folder) == edition
    assert not drafts(folder)


async def test_a_killed_reload_leaves_the_old_answers_or_the_new(folder, chat):
    chance = random.Random(2)
    for edition in range(2, KILLS + 2):
        before = edition_served(folder)
        put_edition(folder, edition)
        leftovers = drafts(folder)
        async with serving(folder, chat) as process:
            assert (
                f"Edition {before}" in (await chat.ask(chat.student, "course", course="art1")).text
            )
            bot = psutil.Process(process.child.pid)
            reload = chat.ask(chat.admin, "reload")
            (build,) = await until(bot.children)
            step, delay = moment(chance)
            if step == "Saving":  # On a busy machine a draft can come and go between two looks.
                await until(lambda old=leftovers, turn=reload: drafts(folder) - old or turn.answers)
            await asyncio.sleep(delay)
            for victim in (bot, build):
                with suppress(psutil.NoSuchProcess):
                    victim.kill()
        assert edition_served(folder) in (before, edition)


def drafts(folder):
    return set(folder.root.glob(f"{SCRATCH_PREFIX}*"))


async def test_every_confirmed_rating_survives_a_kill(folder, chat):
    chance, confirmed = random.Random(3), []

    async def keep_rating():
        for number in count():
            if number % COURSES == 0:
                user = chat.new_person()
            course = f"ART {number % COURSES + 1}"
            if "Saved" in (await chat.ask(user, "rate", course=course, stars=4)).text:
                confirmed.append((user, course))

    for _ in range(KILLS):
        async with serving(folder, chat) as process:
            raters = [asyncio.create_task(keep_rating()) for _ in range(4)]
            so_far = len(confirmed)
            await until(lambda so_far=so_far: len(confirmed) > so_far)
            await asyncio.sleep(chance.uniform(0, 0.4))
            process.child.kill()
            await process.ended()
            for student in raters:
                student.cancel()
    kept = {(row.user, row.code, row.stars) for row in students.all_ratings(State(folder.state))}
    assert kept >= {(user, course, 4) for user, course in confirmed}
