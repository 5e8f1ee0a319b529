"""A connection's periodic work: catching up after outages, retrying labels, weekly reports."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from bot.platforms.interface import OutOfSight, TooOld
from bot.runtime.chart_worker import charts
from bot.runtime.relay import Relay
from db.errors import UserError
from db.schema.state import WeeklyReport
from db.state import reviews
from db.state.erasures import work_begins
from db.state.messages import MessageKey
from handlers.core.request import Asker, Request, Role, call
from handlers.tagging import catch_up

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 2.0
CATCH_UP_SECONDS = 600.0  # Also the longest wait before a failure is tried again.
RECHECK_SECONDS = 24 * 3600.0  # A channel can be hidden from the bot without any event.
EXPIRY_SECONDS = 60.0
PAUSE_SECONDS = 2.0  # Between look-ups, which leaves room in the rate limits for people.
MOST_FAILURES = 3  # In one channel, before its other labels wait for the next round.


async def keep_up(relay: Relay, platform: str) -> None:
    """Runs until cancelled. It is started afresh with each connection."""
    await relay.directory.ready()
    await asyncio.gather(
        _repeat(partial(_catch_up, relay, platform), CATCH_UP_SECONDS, relay.has_missed),
        _repeat(partial(_show_what_is_due, relay), CATCH_UP_SECONDS, relay.has_failed),
        _repeat(partial(_recheck, relay), RECHECK_SECONDS),
        _repeat(partial(_send_reports, relay), CATCH_UP_SECONDS),
        _repeat(partial(_drop_old_requests, relay), EXPIRY_SECONDS),
    )


async def _repeat(
    chore: Callable[[], Awaitable[bool]], seconds: float, wake: asyncio.Event | None = None
) -> None:
    """A chore says whether it is all done. If not, it is tried again, ever less often."""
    wake, retry = wake or asyncio.Event(), FIRST_RETRY_SECONDS
    while True:
        wake.clear()
        with work_begins():
            is_done = await _succeeds(chore())
        if is_done:
            retry = FIRST_RETRY_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(wake.wait(), seconds)
                await asyncio.sleep(retry)
        else:
            await asyncio.sleep(retry)
            retry = min(2 * retry, CATCH_UP_SECONDS)


async def _succeeds(work: Awaitable[object]) -> bool:
    try:
        return await work is not False
    except UserError as error:
        log.warning("%s It will be tried again.", error)
    except Exception:
        log.exception("The bot's upkeep failed")
    return False


async def _drop_old_requests(relay: Relay) -> bool:
    relay.service.campus.last_requests.expire()
    relay.service.campus.forms.expire()
    relay.service.campus.replaced_reviews.expire()
    state, today = relay.service.campus.state, date.today().isoformat()
    await asyncio.to_thread(reviews.drop_old_tallies, state, today)
    return True


async def _catch_up(relay: Relay, platform: str) -> bool:
    """Hear what was said in each watched channel since the last time."""
    service, directory = relay.service, relay.directory

    async def one(community: str, channel: str, since: float) -> bool:
        missed = await directory.history(community, channel, since, catch_up.MOST_MISSED)
        for message in sorted(missed, key=lambda message: (message.is_reply, message.sent)):
            if not await relay.hear_missed(message):
                return False
        # A thread is read after its channel, so its times say nothing of what the channel has had.
        latest = max((m.sent for m in missed if not m.is_reply), default=since)
        await service.run_in_order(catch_up.on_caught_up, community, channel, latest)
        return True

    in_config = [
        (community, channel)
        for channel in service.settings.watched_on(platform)
        if (community := directory.community_of(channel))
    ]
    channels = await service.run_in_order(catch_up.watched, directory.is_in, in_config)
    return all([await _succeeds(one(*channel)) for channel in channels])


async def _show_what_is_due(relay: Relay) -> bool:
    failures: Counter[str] = Counter()
    for key in await relay.service.run_in_order(catch_up.due):
        if relay.directory.is_in(key.community) and failures[key.channel] < MOST_FAILURES:
            is_shown = await relay.retry(key)
            if not is_shown:
                failures[key.channel] += 1
    return not failures.total()


async def _recheck(relay: Relay) -> bool:
    """Look up each stored message, for deletions, edits and answers that the bot missed.

    A channel's history does not list new replies to old messages, so those are read here.
    """
    service, is_done = relay.service, True

    async def one(key: MessageKey) -> None:
        try:
            await service.run_in_order(
                catch_up.on_found_again, key, await relay.directory.fetch(key)
            )
            if await service.run_in_order(catch_up.awaits_replies, key):
                for reply in await relay.directory.replies(key):
                    await relay.hear_missed(reply)
        except OutOfSight:
            await service.run_in_order(catch_up.on_out_of_sight, key)
        except TooOld:
            await service.run_in_order(catch_up.on_too_old, key)

    for index, key in enumerate(await service.run_in_order(catch_up.kept_messages)):
        if relay.directory.is_in(key.community):
            is_done &= await _succeeds(one(key))
            await asyncio.sleep(PAUSE_SECONDS if index >= catch_up.RECHECKED_AT_ONCE else 0)
    return is_done


async def _send_reports(relay: Relay) -> bool:
    service = relay.service

    async def one(report: WeeklyReport) -> None:
        view = await relay.directory.view(report.channel, report.user)
        role = Role.STAFF if view.is_staff else Role.STUDENT
        asker = Asker(report.community, report.channel, report.user, role)
        reply = await service.answer(relay.with_fetch(Request(asker, call("tags stats", weeks=1))))
        if not reply.failed:  # As it does for someone who is no longer staff.
            stop = f"{service.spelled(asker.community, 'tags weekly')} off, there, stops these."
            reply = replace(reply, title=f"{view.name}: the last week", footer=stop, buttons=())
            await relay.labels.send_direct(report.user, reply, await charts.draw(reply.chart))
        await service.run_in_order(catch_up.on_reported, report)

    due = await service.run_in_order(catch_up.reports_due, time.time())
    return all([await _succeeds(one(r)) for r in due if relay.directory.is_in(r.community)])
