"""Registration week: 200 commands and 200 messages a second, with a /reload in the middle.

    python -m benchmarks.load DATA_FOLDER [SECONDS [RATE]]

The load is split evenly between Discord and Slack, and sent on time whether or not the bot keeps
up. The reload is handed a new rating, so it builds and swaps the answers. The simulators impose no
rate limits. The bot sheds charts to keep up, and that is not counted as a failure.
Exits 1 if a target is missed.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.rig import Rig, has_chart, rigged
from benchmarks.script import command_of
from benchmarks.timing import duration
from db.limits import MEGABYTE
from tests.simulators.chat import Turn

RATE = 200
DEADLINE_SECONDS = 3
# How often each command is used, in a hundred.
MIX = {
    "course": 42,
    "gems": 10,
    "gems (in words)": 5,
    "recommend": 7,
    "rate": 8,
    "plan": 7,
    "compare": 4,
    "instructor": 4,
    "instructors": 3,
    "polarity": 3,
    "department": 2,
    "ask": 2.5,
    "recommend (a search)": 2.5,
}
_ALWAYS_CHARTED = ("polarity", "department")
_FAILURES = ("Something went wrong on", "answer could not be sent", ".db is", "The reload failed")


class Result(NamedTuple):
    late: int
    failed: int

    @property
    def meets_targets(self) -> bool:
        return not self.late and not self.failed


def measure(data: Path, seconds: int = 60, rate: int = RATE) -> Result:
    gc.disable()  # The simulators keep all that they see, and their pauses would seem the bot's.
    try:
        return asyncio.run(_measure(data, seconds, rate))
    finally:
        gc.enable()


async def _measure(data: Path, seconds: int, rate: int) -> Result:
    async with rigged(data) as rig:
        bot, labels, turns, memory = psutil.Process(rig.process.child.pid), [], [], []
        charted: list[Turn] = []
        for chat in rig.chats:
            chat.on_label = labels.append
        began, cpu = time.perf_counter(), sum(bot.cpu_times()[:2])
        for tick, (use, turn) in enumerate(_traffic(rig, rate * seconds)):
            turns.append(turn)
            charted += [turn] * (use in _ALWAYS_CHARTED)
            if tick == rate * seconds // 2:
                reload = _reload(rig)
            if tick % rate == 0:
                memory.append(_megabytes(bot))
            await asyncio.sleep(max(0, began + tick / rate - time.perf_counter()))
        elapsed = time.perf_counter() - began
        with suppress(TimeoutError):
            for turn in turns:
                await turn
        busy = (sum(bot.cpu_times()[:2]) - cpu) / seconds
        await reload.wait(3600)
        memory.append(_megabytes(bot))
    print(f"Sent {len(turns):,} commands and as many messages in {duration(elapsed)}.")
    print(f"The bot's work came to {busy:.0%} of a core, and showed {len(labels):,} tags.")
    drawn = sum(has_chart(turn.answers[0]) for turn in charted if turn.answers)
    print(f"Of {len(charted):,} replies that always have a chart, {drawn:,} kept it.")
    print(f"The reload took {duration(reload.answered)}.")
    return _report([*turns, reload], memory, rig.process.log)


def _megabytes(bot: psutil.Process) -> float:
    """The bot with the helper that draws its charts, but not a build."""
    total = bot.memory_info().rss
    for child in bot.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss if "charts" in child.cmdline() else 0
    return total / MEGABYTE


def _traffic(rig: Rig, count: int) -> Iterator[tuple[str, Turn]]:
    script, chance = rig.script, rig.script.chance
    for tick, use in enumerate(chance.choices(list(MIX), list(MIX.values()), k=count)):
        chat = rig.chats[tick % len(rig.chats)]
        asker, poster = chance.sample(rig.students[chat], 2)
        chat.say(poster, script.post(), chance.choice(rig.channels[chat]))
        yield use, chat.ask(asker, command_of(use), **script.look_ups()[use])


def _reload(rig: Rig) -> Turn:
    chat, course = rig.chats[0], rig.script.look_ups()["course"]["course"]
    rating = f"user,course,rating\nnewcomer,{course},4\n".encode()
    return chat.ask(chat.admin, "reload", file=("new.csv", rating))


def _report(turns: list[Turn], memory: list[float], log: str) -> Result:
    acknowledged = [turn.acknowledged or np.inf for turn in turns]
    answered = [turn.answered or np.inf for turn in turns[:-1]]
    for name, times in (("Acknowledged", acknowledged), ("Answered", answered)):
        marks = map(duration, np.percentile(times, [50, 99, 100], method="lower"))
        print("{}: median {}, p99 {}, slowest {}.".format(name, *marks))
    late = sum(taken >= DEADLINE_SECONDS for taken in acknowledged)
    failed = sum(not t.answers or any(f in t.answers[0].text for f in _FAILURES) for t in turns)
    errors = log.count(" ERROR ")
    print(f"{late} late, {failed} failed, {errors} errors in the log.")
    print(f"Memory with the chart helper: {memory[0]:.0f} MB at first, {max(memory):.0f} at most.")
    for line in sorted({line.partition(" WARNING ")[2] for line in log.splitlines()} - {""}):
        print(f"Warning: {line}")
    return Result(late, failed + errors)


if __name__ == "__main__":
    sys.exit(not measure(Path(sys.argv[1]), *map(int, sys.argv[2:])).meets_targets)
