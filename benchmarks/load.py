"""Registration week: 200 commands and 200 messages a second, with a /reload in the middle.

    python -m benchmarks.load DATA_FOLDER [SECONDS [RATE]]

The load is split evenly between Discord and Slack, and sent on time whether or not the bot keeps
up. The reload is handed a new rating, so it builds and swaps the answers. The simulators impose no
rate limits. Exits 1 if a target is missed.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.rig import Rig, has_chart, rigged
from benchmarks.script import command_of
from benchmarks.timing import duration
from db.limits import MEGABYTE
from db.state.store import State
from models.tagger.purposes.reading import SURE_BY_WORDS, Reading
from tests.simulators.chat import Turn

RATE = 200
DEADLINE_SECONDS = 3
# How often each command is used, in a hundred.
MIX = {
    "course": 33,
    "ask": 10,
    "ask (a figure)": 10,
    "gems": 8,
    "gems (in words)": 4,
    "recommend": 6,
    "recommend (a search)": 2,
    "plan": 6,
    "rate": 6,
    "compare": 3,
    "instructor": 3,
    "instructors": 2,
    "polarity": 3,
    "department": 2,
    "path": 2,
}
_ALWAYS_CHARTED = ("polarity", "department")
_FAILURES = (
    "Something went wrong on",
    "answer could not be sent",
    ".db is",
    "The reload failed",
)


MOST_MEGABYTES, LEAST_CHARTED = 600, 0.95
PATIENCE_SECONDS = 180  # After the last command, for what is still waiting.


class Result(NamedTuple):
    late: int
    failed: int
    untagged: int
    charted: float
    megabytes: float

    @property
    def meets_targets(self) -> bool:
        is_whole = not (self.late or self.failed or self.untagged)
        return is_whole and self.charted >= LEAST_CHARTED and self.megabytes <= MOST_MEGABYTES


def measure(data: Path, seconds: int = 60, rate: int = RATE) -> Result:
    gc.disable()  # The simulators keep all that they see, and their pauses would seem the bot's.
    try:
        return asyncio.run(_measure(data, seconds, rate))
    finally:
        gc.enable()


async def _measure(data: Path, seconds: int, rate: int) -> Result:
    async with rigged(data) as rig:
        bot, turns, charted, posts = psutil.Process(rig.process.child.pid), [], [], {}
        # These must leave a row in state.db, which chatter does not.
        plain = {text for text in rig.script.posts if Reading(text).help_log_odds > SURE_BY_WORDS}
        memory = [_megabytes(bot)]
        began, cpu = time.perf_counter(), sum(bot.cpu_times()[:2])
        for tick, (use, turn) in enumerate(_traffic(rig, rate * seconds, posts)):
            turns.append(turn)
            if use in _ALWAYS_CHARTED:
                charted.append(turn)
            if tick == rate * seconds // 2:
                reload = _reload(rig)
            if tick % rate == 0:
                memory.append(_megabytes(bot))
            await asyncio.sleep(max(0, began + tick / rate - time.perf_counter()))
        ended = time.perf_counter()
        questions = {message for message, text in posts.items() if text in plain}
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while _untagged(rig, questions) or not all(turn.answered for turn in turns):
                    memory.append(_megabytes(bot))
                    await asyncio.sleep(2)
        drained, busy = time.perf_counter() - ended, sum(bot.cpu_times()[:2]) - cpu
        untagged = _untagged(rig, questions)
        await reload.wait(3600)
        memory.append(_megabytes(bot))
    drawn = sum(has_chart(turn.answers[0]) for turn in charted if turn.answers)
    print(f"Sent {len(turns):,} commands and as many messages in {duration(ended - began)}.")
    print(f"The bot's work came to {busy / seconds:.0%} of a core for {seconds} s.")
    print(f"{duration(drained)} later, {untagged:,} messages were unheard or lacked their tag.")
    print(f"Of {len(charted):,} replies that always have a chart, {drawn:,} kept it.")
    print(f"The reload took {duration(reload.answered)}.")
    print(f"Memory with the chart helper: {memory[0]:.0f} MB at first, {max(memory):.0f} at most.")
    late, failed = _report([*turns, reload], rig.process.log)
    return Result(late, failed, untagged, drawn / len(charted), max(memory))


def _untagged(rig: Rig, questions: set[str]) -> int:
    with closing(State(rig.folder.state)) as state:
        is_due = dict(state.tuples("SELECT message, is_due FROM tagged_messages"))
    return len(questions - is_due.keys()) + sum(is_due.values())


def _megabytes(bot: psutil.Process) -> float:
    """The bot with the helper that draws its charts, but not a build."""
    total = bot.memory_info().rss
    for child in bot.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss if "charts" in child.cmdline() else 0
    return total / MEGABYTE


def _traffic(rig: Rig, count: int, posts: dict[str, str]) -> Iterator[tuple[str, Turn]]:
    """Each command comes with a message, whose text is noted in `posts`."""
    script, chance = rig.script, rig.script.chance
    for tick, use in enumerate(chance.choices(list(MIX), list(MIX.values()), k=count)):
        chat = rig.chats[tick % len(rig.chats)]
        asker, poster = chance.sample(rig.students[chat], 2)
        text = script.post()
        posts[chat.say(poster, text, chance.choice(rig.channels[chat]))] = text
        yield use, chat.ask(asker, command_of(use), **script.look_ups()[use])


def _reload(rig: Rig) -> Turn:
    chat, course = rig.chats[0], rig.script.look_ups()["course"]["course"]
    rating = f"user,course,rating\nnewcomer,{course},4\n".encode()
    return chat.ask(chat.admin, "reload", file=("new.csv", rating))


def _report(turns: list[Turn], log: str) -> tuple[int, int]:
    acknowledged = [turn.acknowledged or np.inf for turn in turns]
    answered = [turn.answered or np.inf for turn in turns[:-1]]
    for name, times in (("Acknowledged", acknowledged), ("Answered", answered)):
        marks = map(duration, np.percentile(times, [50, 99, 100], method="lower"))
        print("{}: median {}, p99 {}, slowest {}.".format(name, *marks))
    late = sum(taken >= DEADLINE_SECONDS for taken in acknowledged)
    failed = sum(not t.answers or any(f in t.answers[0].text for f in _FAILURES) for t in turns)
    refused = sum("The bot is too busy" in turn.answers[0].text for turn in turns if turn.answers)
    errors = log.count(" ERROR ")
    print(f"{late} late, {refused} refused, {failed} failed, {errors} errors in the log.")
    for line in sorted({line.partition(" WARNING ")[2] for line in log.splitlines()} - {""}):
        print(f"Warning: {line}")
    return late, refused + failed + errors


if __name__ == "__main__":
    sys.exit(not measure(Path(sys.argv[1]), *map(int, sys.argv[2:])).meets_targets)
