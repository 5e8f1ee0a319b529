"""/tags list, test and stats: what a channel's tagger is doing."""

import time
from collections import Counter
from collections.abc import Sequence
from copy import copy
from datetime import UTC, datetime

from db.state import tagging
from db.state.tagging import TagCount
from handlers.charts.specs import Chart, Line, Trend
from handlers.command import Option, command
from handlers.commands.staff.labels import grounds
from handlers.context import Context
from handlers.options import PAGE
from handlers.paging import page_of
from handlers.phrases import joined
from handlers.reply import Button, Field, Reply, Table
from handlers.request import Role, call
from handlers.tagging import channels
from handlers.tagging.labels import emoji_of, style_of
from models.tagger import readiness
from models.tagger.tagger import Tagger

DAY = 24 * 3600
MOST_WEEKS = 52
DAILY_UP_TO_WEEKS = 2
CHARTED_TAGS = 6
PAGE_TAGS = 20
KEYWORDS_SHOWN = 8


def _weeks(_: Context, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_WEEKS:
        raise ValueError(f"expected a whole number from 1 to {MOST_WEEKS}")
    return int(text)


TEXT = Option("text", "A question as a student might ask it", required=True)
WEEKS = Option("weeks", "How far back to look; 8 unless you say", _weeks)


@command("tags list", "This channel's tags, and the emoji of each", PAGE)
def list_tags(context: Context, page: int = 1) -> Reply:
    binding, tagger = channels.here(context), channels.tagger_here(context)
    tags, is_staff = sorted(tagger.offered, key=str.casefold), context.role >= Role.STAFF
    emoji = emoji_of(tagger) if style_of(binding, tagger) == "reaction" else {}
    shown, has_more = page_of(tags, page, PAGE_TAGS)
    lines = [f"{emoji[tag].character} {tag}" if emoji else tag for tag in shown]
    if is_staff:
        lines = [
            joined([line, _basis(tagger, tag)], ": ")
            for line, tag in zip(lines, shown, strict=True)
        ]
        lines += readiness.needs(tagger)
    more = [Button("More tags", call("tags list", page=page + 1))]
    return Reply(
        title=f"Tags of {channels.name_of(context.campus, binding.tagger)}",
        text="\n".join(lines),
        footer="" if binding.watched else "This channel is not being watched.",
        buttons=more if has_more else (),
        replaces=page > 1,
    )


@command("tags test", "See how a sentence would be tagged here", TEXT, role=Role.STAFF)
def try_sentence(context: Context, text: str) -> Reply:
    tagger = channels.tagger_here(context)
    conversation = copy(context.campus.taggers.conversation(channels.here(context), tagger))
    conversation.wait_until(time.time())
    verdict = tagger.judge(text, conversation)
    fields = grounds(tagger, text, verdict.tag, verdict.confidence)
    if verdict.silence is None:
        return Reply(title=f"Would be tagged {verdict.tag}", fields=fields)
    reason = f"The bot would keep silent because {verdict.silence.value}."
    return Reply("Would not be tagged", reason, [Field("Best guess", verdict.tag), *fields])


@command("tags stats", "Questions per topic over time", WEEKS, role=Role.STAFF)
def stats(context: Context, weeks: int = 8) -> Reply:
    binding = channels.here(context)
    unit, seconds = ("day", DAY) if weeks <= DAILY_UP_TO_WEEKS else ("week", 7 * DAY)
    since = (time.time() // DAY + 1 - 7 * weeks) * DAY
    rows = tagging.counts(context.state, binding, since, seconds)
    span = f"the last {weeks} weeks" if weeks > 1 else "the last week"
    totals = _by_tag(rows)
    if not totals:
        return Reply(text=f"No question in this channel has been tagged in {span}.")

    starts = range(int(since), int(since) + 7 * weeks * DAY, seconds)
    latest = _by_tag([row for row in rows if row.period >= len(starts) - 7 * DAY // seconds])
    posts, given = sum(row.posts for row in rows), sum(row.given for row in rows)
    corrected = sum(row.corrected for row in rows)
    [(busiest, count)] = (latest or totals).most_common(1)
    verdict = f"Most asked about in {'the last 7 days' if latest else span}: {busiest} ({count:,})."
    table = [(tag, f"{latest[tag]:,}", f"{n:,}") for tag, n in totals.most_common(PAGE_TAGS)]
    rate = f"{corrected / given:.0%} ({corrected:,} of {given:,})" if given else "None to correct"
    return Reply(
        title=f"Questions in {span}",
        text=verdict,
        fields=[Field("Tagged by the bot", f"{given:,} of {posts:,}"), Field("Corrected", rate)],
        table=Table(("Tag", "7 days", "All"), table),
        chart=Chart(f"Questions per {unit} by topic. {verdict}", (_trend(rows, starts, unit),)),
        footer="Dry run: these tags were not shown." if binding.dry_run else "",
    )


def _basis(tagger: Tagger, tag: str) -> str:
    examples, keywords = tagger.weights.examples.get(tag), tagger.keywords.get(tag, ())
    parts = [
        tag in tagger.manual and "manual",
        examples and f"{examples:,} examples",
        ", ".join(keywords[:KEYWORDS_SHOWN]) + ("…" if keywords[KEYWORDS_SHOWN:] else ""),
    ]
    return joined(parts, "; ")


def _by_tag(rows: Sequence[TagCount]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        if row.tag is not None:
            totals[row.tag] += row.posts
    return totals


def _trend(rows: Sequence[TagCount], starts: range, unit: str) -> Trend:
    posts = {(row.tag, row.period): row.posts for row in rows}
    periods = tuple(range(len(starts)))
    days = [datetime.fromtimestamp(start, UTC) for start in starts]
    return Trend(
        title=f"Questions per {unit}",
        axis="Questions",
        periods=tuple(f"{day:%b} {day.day}" for day in days),
        lines=tuple(
            Line(tag, periods, tuple(posts.get((tag, period), 0) for period in periods))
            for tag, _ in _by_tag(rows).most_common(CHARTED_TAGS)
        ),
    )
