"""The serving loop inside the test's own process, where a test can reach the service."""

import asyncio

from bot.runtime import server
from bot.runtime.service import Service
from tests.simulators.chat import until
from tests.support import in_this_process


class Hosted:
    def __init__(self, chat, real_workers=False):
        self.chat, self._real_workers = chat, real_workers

    async def start(self, folder):
        self.service, self._stop = Service(folder), asyncio.Event()
        if not self._real_workers:
            in_this_process(self.service)
        adapters = server.adapters_for(self.service)
        self.adapter = adapters[self.chat.name]
        self._serving = asyncio.create_task(server.serve(self.service, adapters, self._stop))
        await until(lambda: self.status == "connected" or self._serving.done())
        assert self.status == "connected", self._serving.result()

    async def stop(self):
        self._stop.set()
        await self._serving
        await asyncio.to_thread(self.service.jobs.wait)

    async def restart(self):
        await self.stop()
        await self.start(self.service.campus.folder)

    @property
    def status(self):
        return self.service.platforms.get(self.chat.name)

    async def settled(self):
        """Wait until all that was sent so far has had its effect."""
        await self.chat.ask(self.chat.other, "coursebot status")  # Events arrive in order.
        await self.idle()

    async def idle(self):
        await until(lambda: not self.adapter.relay.tasks)
