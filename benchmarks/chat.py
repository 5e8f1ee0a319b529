"""How long each command, button, autocomplete and tag takes through Discord and through Slack.

    python -m benchmarks.chat DATA_FOLDER [ROUNDS]

A time runs from the simulated platform's sending to its having the whole answer, chart included,
so it holds the loopback trip and the simulator's own work. Each command gets fresh arguments,
but a chart that recurs, such as a shared card's or the overview's, comes from the cache.
"""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.rig import Chat, Rig, has_chart, rigged
from benchmarks.script import command_of
from benchmarks.timing import duration
from handlers.core.command import commands
from tests.simulators.chat import Seen, Turn

Times = dict[str, list[float]]

# These take as long as a build or a training does, or would spoil the next round.
_UNTIMED = ("reload", "tags train", "tags example", "tags delete", "coursebot forget", "sources")
_SHARED_CHART_SECONDS = 3


def measure(data: Path, rounds: int = 100) -> dict[str, Times]:
    """Print the median and p99 of everything, and return each platform's times."""
    times = asyncio.run(_measure(data, rounds))
    print(f"{'':32}" + "".join(f"{name + ' median':>16}{'p99':>10}" for name in times))
    for what in sorted({what for timed in times.values() for what in timed}):
        cells = [
            "{:>16}{:>10}".format(*map(duration, np.percentile(timed[what], [50, 99])))
            if what in timed
            else " " * 26
            for timed in times.values()
        ]
        print(f"{what:32}{''.join(cells)}")
    return times


async def _measure(data: Path, rounds: int) -> dict[str, Times]:
    async with rigged(data) as rig:
        users = [_User(rig, chat) for chat in rig.chats]
        for user in users:
            await user.round()
            user.times.clear()  # The first round pays for imports and indexes.
        for _ in range(rounds):
            for user in users:
                await user.round()
    if "Traceback" in rig.process.log:
        raise RuntimeError(rig.process.log)
    return {user.chat.name: user.times for user in users}


class _User:
    def __init__(self, rig: Rig, chat: Chat) -> None:
        self.chat = chat
        self.times: Times = defaultdict(list)
        self._rig = rig

    async def round(self) -> None:
        chat = self.chat
        script = self._rig.script
        scripted = script.look_ups() | script.upkeep()
        del scripted["sections"]  # Only a button calls it.
        others = [name for name, each in commands().items() if not each.hidden]
        others = [name for name in others if name not in (*scripted, *_UNTIMED)]
        for use, given in (scripted | {name: {} for name in others}).items():
            command = commands()[name := command_of(use)]
            seen = await self._timed(f"/{use}", chat.ask, chat.staff, name, **given)
            await self._press_each_kind(seen)
            for option in command.visible_options if hasattr(chat, "suggest") else ():
                if option.suggest:
                    typed = str(given.get(option.name, "intro"))[:5]
                    what = f"autocomplete {name} {option.name}"
                    await self._timed(what, chat.suggest, chat.staff, name, option.name, typed)
        if message := await self._tagged():
            for label in ("Why this tag?", "Mark answered", "Fix tag"):
                seen = await self._timed(f"menu {label}", chat.menu, chat.staff, label, message)
            await self._press_each_kind(seen)

    async def _press_each_kind(self, seen: Seen) -> None:
        calls = {label: self.chat.call_of(button) for label, button in seen.buttons.items()}
        kinds = {"Share" if c.shared else c.command: label for label, c in calls.items() if c}
        for kind, label in kinds.items():
            await self._timed(f"button {kind}", self.chat.press, self.chat.staff, seen, label)

    async def _tagged(self) -> str | None:
        """Post a question, and time it if the tagger is sure enough to tag it."""
        chat, labelled, began = self.chat, asyncio.Event(), time.perf_counter()
        channel = self._rig.script.chance.choice(self._rig.channels[chat])
        message = chat.say(chat.student, self._rig.script.post(), channel)
        chat.on_label = lambda which: which == message and labelled.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(labelled.wait(), 1)
            self.times["listener"].append(time.perf_counter() - began)
            return message
        return None

    async def _timed(
        self, what: str, act: Callable[..., Turn], *args: object, **more: object
    ) -> Seen:
        turn = act(*args, **more)
        seen = await turn
        taken = turn.answered
        if self.chat.name == "Slack" and (await self._chart_follows(seen)):
            taken = time.perf_counter() - turn.began
        self.times[what].append(taken)
        return seen

    async def _chart_follows(self, seen: Seen) -> bool:
        """Slack gets a chart after its text. A shared card may have one if the private card did."""
        private = seen if seen.private else getattr(seen.source, "source", None)
        if not (isinstance(private, Seen) and has_chart(private)):
            return False
        if seen.private:
            return bool(await self.chat.chart(seen))
        with suppress(TimeoutError):
            return bool(await asyncio.wait_for(self.chat.chart(seen), _SHARED_CHART_SECONDS))
        return False


if __name__ == "__main__":
    measure(Path(sys.argv[1]), *map(int, sys.argv[2:]))
