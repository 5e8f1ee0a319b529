"""Disks, databases and memory failing under the real process."""

import resource
import sqlite3
import sys
import time
from contextlib import closing

import psutil
import pytest

from tests.faults.campus import edition_served, put_edition, start_build
from tests.simulators.chat import until
from tests.simulators.process import serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")


async def say(chat, line, user=None):
    text = (await chat.type(user or chat.student, line)).text
    assert "Traceback" not in text
    return text


async def test_a_full_disk_refuses_writes_plainly_and_recovers(folder, chat):
    async with serving(folder, chat) as process:
        bot = psutil.Process(process.child.pid)
        await say(chat, "/rate art1 5")
        put_edition(folder, 2)
        bot.rlimit(resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        assert "disk is full" in await say(chat, "/rate art2 5")
        assert "disk is full" in await say(chat, "/reload", chat.admin)
        assert "Edition 1" in await say(chat, "/course art1")
        bot.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        await say(chat, "/rate art3 5")
        listed = await say(chat, "/ratings")
    assert [code in listed for code in ("ART 1", "ART 2", "ART 3")] == [True, False, True]
    assert edition_served(folder) == 1


async def test_a_locked_database_delays_no_look_up(folder, chat):
    async with serving(folder, chat):
        with closing(sqlite3.connect(folder.state, isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            rating = chat.type(chat.student, "/rate art1 5")
            assert "Edition 1" in await say(chat, "/course art1")
            assert "locked" in (await rating).text
        assert "locked" not in await say(chat, "/rate art1 5")


async def test_a_build_killed_for_memory_leaves_the_bot_serving(folder, chat):
    async with serving(folder, chat) as process:
        put_edition(folder, 2)
        reload = chat.type(chat.admin, "/reload")
        (build,) = await until(psutil.Process(process.child.pid).children)
        build.kill()
        assert "memory" in (await reload).text
        assert "Edition 1" in await say(chat, "/course art1")


def test_a_build_that_is_refused_memory_says_so(folder):
    (folder.sources / "big.csv").write_text("user,course\n" + "someone,ART 1\n" * 3_000_000)
    with start_build(folder) as build:
        next(line for line in build.stderr if "Reading" in line)
        process = psutil.Process(build.pid)
        in_mid_read = process.memory_info().rss + 60e6
        while process.memory_info().rss < in_mid_read and build.poll() is None:
            time.sleep(0.002)
        process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms,) * 2)
        said = build.stderr.read()
    assert said == "Error: The machine ran out of memory. Nothing was changed.\n"
    assert edition_served(folder) == 1


def test_of_two_builds_at_once_the_second_is_told(folder):
    put_edition(folder, 2)
    with start_build(folder) as first:
        next(line for line in first.stderr if "Reading" in line)
        psutil.Process(first.pid).suspend()
        with start_build(folder) as second:
            said = second.stderr.read()
        psutil.Process(first.pid).resume()
        first.stderr.read()
    assert "already running" in said
    assert (first.returncode, second.returncode, edition_served(folder)) == (0, 1, 2)
