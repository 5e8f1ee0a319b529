"""It sends two commands, has one missed question in each channel, and prints what it is given.

Its ids are all digits, as Discord's are.
"""

import asyncio
import time

from bot.runtime.relay import Relay
from handlers.core.request import Asker, Request
from handlers.tagging.messages import Message

NETWORK = "1"


class PagerAdapter:
    def __init__(self, service):
        self.relay = Relay(service, directory=self, labels=self)

    async def serve(self, report):
        for line in ("course CS124", "tags watch"):
            reply = await self.relay.service.answer(Request(Asker(NETWORK, "2", "3"), line))
            print(reply.title or reply.text, flush=True)
        report("connected")
        await asyncio.Event().wait()

    async def ready(self):
        pass

    def is_in(self, community):
        return community == NETWORK

    def community_of(self, channel):
        return NETWORK

    async def history(self, community, channel, since, most):
        question = "can we bring a cheat sheet to the midterm exam?"
        return [Message(community, channel, "4", "3", question, time.time(), by_staff=False)]

    async def add(self, label, save_receipt):
        print(f"Tagged {label.tag} in {label.message.channel}", flush=True)
        return "reply:5"
