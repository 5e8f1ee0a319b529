"""Memory over many watched messages: python -m benchmarks.messages DATA_FOLDER [COUNT]

They go through the service, without a platform. The tagger is the folder's first.
"""

import asyncio
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bot.runtime.service import Service
from db.folder import Folder
from db.limits import MEGABYTE
from db.schema.campus import LabelledPost
from handlers.core.request import TERMINAL, Asker, Request, Role
from handlers.tagging.messages import Message

CHANNELS = 20


async def _measure(folder: Folder, count: int) -> None:
    service, chance = Service(folder), random.Random(0)
    posts = service.campus.answers.select(LabelledPost)
    for channel in range(CHANNELS):
        staff = Asker(TERMINAL, str(channel), "staff", Role.STAFF)
        await service.answer(Request(staff, f"tags watch {posts[0].tagger}"))
    start = time.perf_counter()
    for number in range(1, count + 1):
        # Each has a word never seen before, which an unbounded cache would keep.
        text = f"{chance.choice(posts).content[:150]} {chance.getrandbits(40):x}"
        channel, author = str(number % CHANNELS), str(chance.randrange(50_000))
        await service.hear(
            Message(TERMINAL, channel, str(number), author, text, time.time(), False)
        )
        if number % (count // 5) == 0:
            rate = number / (time.perf_counter() - start)
            megabytes = psutil.Process().memory_info().rss / MEGABYTE
            print(f"{number:,} messages, {rate:,.0f} a second: {megabytes:.0f} MB", flush=True)


def measure(data: Path, count: int = 200_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Folder(shutil.copytree(data, Path(scratch, "data")))
        asyncio.run(_measure(copy, count))


if __name__ == "__main__":
    measure(Path(sys.argv[1]), *map(int, sys.argv[2:]))
