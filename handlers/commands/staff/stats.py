"""/tags stats: what a channel asks about, and how soon it is answered."""

import csv
import io
import time
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import median

from db.output import cell
from db.schema.state import Binding, TaggedMessage, WeeklyReport
from db.state import messages, questions
from db.state.messages import MessageKey, TagCount
from handlers.commands.staff.watching import SWITCH
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.reply import Attachment, Button, Field, Links, Reply, Table
from handlers.core.request import Role, call
from handlers.tagging import channels
from handlers.tagging.catch_up import WEEK
from handlers.tagging.excerpts import first_words
from handlers.tagging.messages import Link, day_of
from handlers.views.charts.specs import Chart, Line, Trend
from handlers.views.phrases import duration

DAY = WEEK // 7
MOST_WEEKS = 52
DAILY_UP_TO_WEEKS = 2
CHARTED_TAGS, LISTED_TAGS, LISTED_REPEATS = 6, 20, 5
EXPORTED = ("start", "tag", "messages", "tagged_by_bot", "corrected", "open", "answered")


def _weeks(_: Context, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_WEEKS:
        raise ValueError(f"expected a whole number from 1 to {MOST_WEEKS}")
    return int(text)


WEEKS = Option("weeks", "How far back to look; 8 unless you say", _weeks)


@command("tags stats", "Questions per topic, and time to an answer", WEEKS, role=Role.STAFF)
def stats(context: Context, weeks: int = 8) -> Reply:
    binding, starts = channels.here(context), _starts(weeks)
    rows = messages.counts(context.state, binding, starts.start, starts.step)
    asked = questions.asked_since(context.state, binding, starts.start)
    span = f"the last {weeks} weeks" if weeks > 1 else "the last week"
    totals = _by_tag(rows)
    if not totals and not asked:
        return Reply(text=f"No question in this channel has been tagged in {span}.")

    latest = _by_tag([row for row in rows if row.period >= len(starts) - WEEK // starts.step])
    posts, given = sum(row.posts for row in rows), sum(row.given for row in rows)
    corrected = sum(row.corrected for row in rows)
    verdict, chart, table = "None of them has a tag.", None, None
    if totals:
        [(busiest, count)] = (latest or totals).most_common(1)
        verdict = (
            f"Most asked about in {'the last 7 days' if latest else span}: {busiest} ({count:,})."
        )
        trend = _trend(rows, starts)
        chart = Chart(f"{trend.title} by topic. {verdict}", (trend,))
        lines = [
            (tag, f"{latest[tag]:,}", f"{n:,}", _wait([row for row in asked if row.tag == tag]))
            for tag, n in totals.most_common(LISTED_TAGS)
        ]
        table = Table(("Tag", "7 days", "All", "Wait"), lines)
    rate = f"{corrected / given:.0%} ({corrected:,} of {given:,})" if given else "None to correct"
    return Reply(
        title=f"Questions in {span}",
        text=verdict,
        fields=[
            Field("Tagged by the bot", f"{given:,} of {posts:,}"),
            Field("Corrected", rate),
            Field("Time to a first answer", _answering(asked)),
        ],
        links=_most_repeated(context, binding, starts.start),
        table=table,
        chart=chart,
        footer="Dry run: these tags were not shown." if binding.dry_run else "",
        buttons=[Button("Export", call("tags export", weeks=weeks))],
    )


@command("tags export", "The figures of stats, as a CSV file", WEEKS, role=Role.STAFF)
def export(context: Context, weeks: int = 8) -> Reply:
    binding, starts = channels.here(context), _starts(weeks)
    asked: dict[tuple[int, str | None], list[TaggedMessage]] = {}
    for row in questions.asked_since(context.state, binding, starts.start):
        asked.setdefault((int(row.sent - starts.start) // starts.step, row.tag), []).append(row)
    writer = csv.writer(file := io.StringIO())
    writer.writerow([*EXPORTED, "median_hours_to_answer", "repeats"])
    repeats = questions.with_hints(context.state, binding)
    for count in messages.counts(context.state, binding, starts.start, starts.step):
        own = asked.get((count.period, count.tag), [])
        waits = _waits(own)
        start = datetime.fromtimestamp(starts.start + count.period * starts.step, UTC).date()
        figures = count.posts, count.given, count.corrected, len(own) - len(waits), len(waits)
        hours = round(median(waits) / 3600, 2) if waits else ""
        repeated = sum(row.message in repeats for row in own)
        writer.writerow([start, cell(count.tag), *figures, hours, repeated])
    about = f"One row for each {_unit(starts)} and tag. An empty tag stands for none."
    return Reply(text=about, file=Attachment("questions.csv", file.getvalue().encode("utf-8-sig")))


@command("tags weekly", "Get stats each week, in private", SWITCH, role=Role.STAFF, stores=True)
def weekly(context: Context, mode: str = "on") -> Reply:
    asker = context.asker
    key = asker.community, asker.channel, asker.user
    if mode == "off":
        context.state.delete(WeeklyReport, f"{messages.IN_CHANNEL} AND user = ?", *key)
        return Reply(text="You will get no more weekly messages about this channel.")
    due = time.time() + WEEK
    context.state.put(WeeklyReport(*key, due))
    return Reply(
        text=f"From {day_of(due)}, you will get this channel's figures each week by direct "
        f"message, while you are its staff. {context.spelled('tags weekly')} off stops that."
    )


def _starts(weeks: int) -> range:
    """Of each day or week."""
    end = int(time.time() // DAY + 1) * DAY
    return range(end - weeks * WEEK, end, DAY if weeks <= DAILY_UP_TO_WEEKS else WEEK)


def _unit(starts: range) -> str:
    return "day" if starts.step == DAY else "week"


def _waits(asked: Sequence[TaggedMessage]) -> list[float]:
    """Of those that are closed."""
    ends = ((row.first_answer or row.answered, row.sent) for row in asked if row.answered)
    return [max(answered - sent, 0) for answered, sent in ends]


def _wait(asked: Sequence[TaggedMessage]) -> str:
    return duration(median(waits)) if (waits := _waits(asked)) else "–"


def _answering(asked: Sequence[TaggedMessage]) -> str:
    """The median leaves out the open ones, so their number stands beside it."""
    answered = len(_waits(asked))
    typical = f"Median {_wait(asked)}, for {answered:,} answered" if answered else "None answered"
    return f"{typical}; {len(asked) - answered:,} still open"


def _most_repeated(context: Context, binding: Binding, since: float) -> list[Links]:
    rows = questions.most_repeated(context.state, binding, since, LISTED_REPEATS)
    keys = [MessageKey(binding.community, binding.channel, row.earlier) for row in rows]
    words, links = first_words(context, keys), []
    for key, row in zip(keys, rows, strict=True):
        times = "once" if row.repeats == 1 else f"{row.repeats:,} times"
        label = f"{words[key]}, asked again {times}" if key in words else f"Asked again {times}"
        links.append(Link(label, key, row.in_forum))
    return [Links("Most repeated", links)] if links else []


def _by_tag(rows: Sequence[TagCount]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        if row.tag is not None:
            totals[row.tag] += row.posts
    return totals


def _trend(rows: Sequence[TagCount], starts: range) -> Trend:
    posts = {(row.tag, row.period): row.posts for row in rows}
    periods = tuple(range(len(starts)))
    return Trend(
        title=f"Questions per {_unit(starts)}",
        axis="Questions",
        periods=tuple(map(day_of, starts)),
        lines=tuple(
            Line(tag, periods, tuple(posts.get((tag, period), 0) for period in periods))
            for tag, _ in _by_tag(rows).most_common(CHARTED_TAGS)
        ),
    )
