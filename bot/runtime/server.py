"""One process for all platforms. Each connection lives and fails by itself."""

import asyncio
import logging
import signal
import time
from collections.abc import Mapping
from contextlib import suppress

from bot.config import Config
from bot.platforms.interface import Adapter
from bot.platforms.platform import Shards
from bot.runtime.logs import redacted
from bot.runtime.service import Service
from bot.runtime.upkeep import keep_up
from db.errors import UserError
from db.folder import Folder

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 2.0
LAST_RETRY_SECONDS = 300.0  # Keeps a crash loop well under Discord's 1,000 log-ins a day.
SHUTDOWN_SECONDS = 20.0  # Hosts commonly allow 30 between SIGTERM and SIGKILL.
_TOKENS_WANTED = ", or ".join(" and ".join(platform.tokens) for platform in Config().platforms)
NO_TOKENS = (
    f"No platform is set up. Set {_TOKENS_WANTED}, in the environment. "
    "`coursebot init` says where to get them."
)

Adapters = Mapping[str, Adapter]  # By the platform's name.


def run(folder: Folder, shards: Shards | None = None) -> None:
    if not folder.config.exists():
        raise UserError(f"There is no {folder.config}. Write one with `coursebot init`.")
    service = Service(folder)
    adapters = adapters_for(service, shards)
    service.campus.state.check()
    asyncio.run(_until_signalled(service, adapters))


def adapters_for(service: Service, shards: Shards | None = None) -> Adapters:
    adapters = {}
    for platform in service.settings.platforms:
        if platform.has_token:
            adapters[platform.name] = platform.adapter(service, shards)
        elif platform.communities:
            listed = f"{platform.name} {platform.communities_key}"
            log.warning("config.yaml lists %s, but %s is not set.", listed, platform.tokens[0])
    if not adapters:
        raise UserError(NO_TOKENS)
    return adapters


async def serve(service: Service, adapters: Adapters, stop: asyncio.Event) -> None:
    """Serve until told to stop, then finish the replies under way. Fails if every platform has."""
    work = asyncio.create_task(_build_and_connect(service, adapters))
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait([work, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    await _finish_replies(service, adapters)
    work.cancel()
    with suppress(asyncio.CancelledError):
        await work


async def _until_signalled(service: Service, adapters: Adapters) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await serve(service, adapters, stop)


async def _build_and_connect(service: Service, adapters: Adapters) -> None:
    campus = service.campus
    if campus.answers.problem and any(campus.folder.sources.glob("*")):
        log.info("There are sources but no answers to serve, so a build comes first.")
        try:
            log.info("%s", await asyncio.to_thread(service.jobs.build, log.info))
        except UserError as error:  # Tags and /reload still work, and look-ups say what is wrong.
            log.error("The build failed: %s", error)
    if campus.folder.refit_due.exists():
        service.jobs.refit_soon()
    async with asyncio.TaskGroup() as group:
        reasons = [
            group.create_task(_stay_connected(service, name, adapter))
            for name, adapter in adapters.items()
        ]
    raise UserError("\n".join(reason.result() for reason in reasons))


async def _stay_connected(service: Service, name: str, adapter: Adapter) -> str:
    """Reconnect after each outage. Returns only with an error that an admin has to fix."""
    relay = adapter.relay

    def report(status: str) -> None:
        if service.platforms.get(name) == status:
            return
        service.platforms[name] = status
        log.info("%s: %s", name, status)
        relay.stop_upkeep()
        if status == "connected" and not relay.closing:
            relay.upkeep = asyncio.create_task(keep_up(relay, name))

    pause = FIRST_RETRY_SECONDS
    report("connecting")
    while True:
        began = time.monotonic()
        try:
            await adapter.serve(report)
        except UserError as error:
            report("stopped; the bot's log says why")
            log.error("%s", error)
            return redacted(str(error))
        except Exception as error:
            log.warning("%s cannot be reached: %r", name, error)
        finally:
            relay.stop_upkeep()
        if time.monotonic() - began > LAST_RETRY_SECONDS:
            pause = FIRST_RETRY_SECONDS
        report("down; trying again")
        await asyncio.sleep(pause)
        pause = min(2 * pause, LAST_RETRY_SECONDS)


async def _finish_replies(service: Service, adapters: Adapters) -> None:
    log.info("Stopping.")
    for adapter in adapters.values():
        adapter.relay.closing = True
        adapter.relay.stop_upkeep()  # Or it would call the platform while the connection closes.
    deadline = time.monotonic() + SHUTDOWN_SECONDS
    while True:
        service.jobs.stop()  # Each time round, as one command can start several workers in turn.
        tasks = [task for adapter in adapters.values() for task in adapter.relay.tasks]
        if not tasks or time.monotonic() > deadline:
            break
        await asyncio.wait(tasks, timeout=0.2)
    for task in tasks:
        task.cancel()
