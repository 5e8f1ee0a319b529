"""A step of the build: a function from the tables that it reads to the tables that it writes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from db.discovery import import_all
from db.folder import Folder
from db.ingest.addition import Addition
from db.schema.row import Row
from db.settings import Settings

if TYPE_CHECKING:
    from pandas import DataFrame

    from db.frames import Rows

type Tables = Mapping[type[Row], Rows]
Say = Callable[[str], None]


@dataclass(frozen=True)
class Build:
    folder: Folder
    settings: Settings
    addition: Addition | None = None  # Built with the sources, but not yet one of them.


@dataclass
class Job:
    build: Build
    inputs: Mapping[type[Row], DataFrame]
    step: Say  # Shows progress.
    notes: list[str] = field(default_factory=list)  # For the report that the admin reads.
    is_finished: bool = True  # If not, the result is kept but the next build runs the stage again.

    def table(self, row: type[Row]) -> DataFrame:
        """One that the stage declared. It is the caller's to change."""
        return self.inputs[row].copy(deep=False)


class Outcome(NamedTuple):
    tables: dict[type[Row], DataFrame]
    notes: list[str]
    is_finished: bool


Run = Callable[[Job], Tables]


@dataclass(frozen=True)
class Stage:
    name: str
    run: Run
    reads: tuple[type[Row], ...]
    writes: tuple[type[Row], ...]
    key: Callable[[Build], object]
    rerun_if: Callable[[Build], bool]
    slow_with: tuple[type[Row], ...]
    late: bool


_DECLARED: list[Stage] = []


def stage(
    name: str,
    reads: Sequence[type[Row]],
    writes: Sequence[type[Row]],
    key: Callable[[Build], object] = lambda _: None,
    rerun_if: Callable[[Build], bool] = lambda _: False,
    slow_with: Sequence[type[Row]] = (),
    late: bool = False,
) -> Callable[[Run], Run]:
    """Declare a stage. Its name is shown as progress.

    key: whatever else the result depends on, such as settings. It is compared by its repr.
    rerun_if: it must run though nothing has changed, as when a file that it keeps is damaged.
    slow_with: the tables whose rows, if many, make it slow enough for a process of its own.
    late: chat can do without its tables, so the others are published before it runs.
    """

    def declare(run: Run) -> Run:
        _DECLARED.append(
            Stage(name, run, tuple(reads), tuple(writes), key, rerun_if, tuple(slow_with), late)
        )
        return run

    return declare


@cache
def stages() -> list[Stage]:
    import_all("bot.pipeline.stages")
    return _DECLARED


def perform(run: Run, writes: Sequence[type[Row]], job: Job) -> Outcome:
    from db.frames import frame

    made = run(job)
    return Outcome({row: frame(row, made[row]) for row in writes}, job.notes, job.is_finished)
