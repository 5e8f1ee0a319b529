import asyncio
from functools import partial

from bot.runtime.relay import Backlog
from db.errors import UserError


async def test_a_held_lane_keeps_its_order_and_delays_no_other():
    backlog, done, release = Backlog("jobs", 10), [], asyncio.Event()

    async def note(name):
        done.append(name)

    backlog.add("held", release.wait)
    held = [backlog.add("held", partial(note, n)) for n in range(3)]
    await backlog.add("free", partial(note, "free"))
    release.set()
    await asyncio.gather(*held)
    assert done == ["free", 0, 1, 2]


async def test_a_full_backlog_drops_new_work_until_there_is_room(caplog):
    backlog, release = Backlog("jobs", 2), asyncio.Event()
    tasks = [backlog.add("lane", release.wait) for _ in range(3)]
    assert tasks.pop() is None
    assert "2 jobs are waiting" in caplog.text
    release.set()
    await asyncio.gather(*tasks)
    assert await backlog.add("lane", release.wait)


async def test_a_failure_is_logged_and_the_lane_goes_on(caplog):
    async def fail():
        raise UserError("No permission.")

    backlog = Backlog("jobs", 2)
    tasks = [backlog.add("lane", fail), backlog.add("lane", partial(asyncio.sleep, 0))]
    assert await asyncio.gather(*tasks) == [False, True]
    assert caplog.messages == ["No permission."]
