"""Students' reviews, the batches in which they are shown, and who is barred from writing them.

Whoever sees a mean before and after a change can subtract one from the other. So:

- A course's ratings, hours and comments are each shown only in whole batches.
- Every batch holds at least `min_responses` answers that were never shown before.
- A batch that loses a member is withdrawn, and its other members wait to join a later one.
- Courses that became one are pooled. A person's second review of it is set aside, as if removed.
- A teacher's figures are made only of batches in which everyone named that teacher.

Every figure is then of whole batches. In any sum or difference of figures, the new answers of the
latest batch involved all have the same weight, so none of them can be told from the others.
"""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

from db.database import IN_LIST, as_list
from db.schema.keys import name_parts
from db.schema.state import ChatRating, ChatReview, CommentStatus, ReviewBar, ReviewTally
from db.state.store import State

Part = Literal["rating", "hours", "comment"]
PARTS: tuple[Part, ...] = ("rating", "hours", "comment")
type Batch = list[ChatReview]


class ShownAnswer(NamedTuple):
    """One part of a review, with nothing that ties it to its writer or to its other parts."""

    course_id: str
    part: Part
    instructor: str  # Empty unless its whole batch named them.
    value: float | str


def new_id() -> str:
    return secrets.token_hex(6)


def written_by(state: State, user: str) -> list[ChatReview]:
    return state.select(ChatReview, "WHERE user = ? ORDER BY code", user)


def of_course(state: State, ids: Iterable[str]) -> list[ChatReview]:
    """Those that count, from all the ids that one course has had."""
    clauses = f"WHERE course_id {IN_LIST} ORDER BY rowid"
    return _one_each(state.select(ChatReview, clauses, as_list(ids)))


def batched(state: State) -> list[ChatReview]:
    """All that the figures can depend on."""
    return [each for each in state.select(ChatReview, "ORDER BY rowid") if has_batch(each)]


def has_batch(review: ChatReview) -> bool:
    return any(_label(review, part) for part in PARTS)


def by_id(state: State, review_id: str) -> ChatReview | None:
    return next(iter(state.select(ChatReview, "WHERE review_id = ?", review_id)), None)


def queue(state: State) -> list[ChatReview]:
    """Reported comments first. Ids are random, so the order says nothing of who wrote when."""
    clauses = """WHERE comment != '' AND status IN ('waiting', 'reported')
                 ORDER BY status = 'waiting', review_id"""
    return state.select(ChatReview, clauses)


def save(state: State, review: ChatReview, replacing: str = "") -> ChatReview:
    """A part that is as it was in the review with that id keeps its batch, and its approval."""
    with state.transaction():
        if earlier := by_id(state, replacing):
            for part in PARTS:
                if getattr(review, part) == getattr(earlier, part):
                    review = replace(review, **{f"{part}_batch": _label(earlier, part)})  # type: ignore[arg-type]
            if review.comment == earlier.comment:
                review = replace(review, status=earlier.status)
            state.delete(ChatReview, "review_id = ?", replacing)
        state.put(review)
    return review


def delete_others(state: State, kept: ChatReview, ids: Iterable[str]) -> None:
    """Its author's reviews of the same course, from when that was several."""
    where = f"user = ? AND review_id != ? AND course_id {IN_LIST}"
    state.delete(ChatReview, where, kept.user, kept.review_id, as_list(ids))


def change_status(state: State, review_id: str, seen: str, status: CommentStatus) -> bool:
    """False if its status is no longer the one that was seen."""
    with state.transaction() as database:
        sql = "UPDATE reviews SET status = ? WHERE review_id = ? AND status = ?"
        return database.execute(sql, [status, review_id, seen]).rowcount > 0


def saved_on(state: State, user: str, day: str) -> int:
    """How many times they have written or edited a review that day."""
    tally = state.get(ReviewTally, _checksum(user))
    return tally.saved if tally and tally.day == day else 0


def count_save(state: State, review: ChatReview, day: str) -> None:
    saved = saved_on(state, review.user, day) + 1
    state.put(ReviewTally(review.community, _checksum(review.user), day, saved))


def drop_old_tallies(state: State, today: str) -> None:
    if state.select(ReviewTally, "WHERE day != ? LIMIT 1", today):
        state.delete(ReviewTally, "day != ?", today)
        state.clear_log()


def bar(state: State, review: ChatReview, day: str) -> ReviewBar:
    """Remove all that its author has reviewed, with the stars that those reviews gave."""
    barred = ReviewBar(review.community, _checksum(review.user), new_id(), day)
    with state.transaction():
        state.delete(ChatRating, "user = ? AND is_from_review", review.user)
        state.delete(ChatReview, "user = ?", review.user)
        state.put(barred)
    state.clear_log()
    return barred


def is_barred(state: State, user: str) -> bool:
    return state.get(ReviewBar, _checksum(user)) is not None


def _checksum(user: str) -> str:
    return hashlib.sha256(f"barred {user}".encode()).hexdigest()


def is_due(reviews: Sequence[ChatReview], least: int) -> bool:
    """Whether `release` would make a batch of any of one course's reviews."""
    return any(_merged(reviews, part, least) or any(_due(reviews, part, least)) for part in PARTS)


def release(state: State, current_ids: Mapping[str, str], least: int) -> None:
    """Put what waits into batches, wherever enough does."""

    def label(part: Part, batch: Batch, new: int) -> None:
        database.execute(
            f"UPDATE reviews SET {part}_batch = ? WHERE review_id {IN_LIST}",
            [f"{len(batch)}:{new}:{new_id()}", as_list(each.review_id for each in batch)],
        )

    def courses() -> Iterable[list[ChatReview]]:
        return _by_course(state.select(ChatReview, "ORDER BY rowid"), current_ids)

    with state.transaction() as database:
        for own, part in product(courses(), PARTS):
            for batch, new in _merged(own, part, least):
                label(part, batch, new)
        for own, part in product(courses(), PARTS):
            for batch in _due(own, part, least):
                label(part, batch, sum(not _label(each, part) for each in batch))


def shown_answers(
    reviews: Iterable[ChatReview], current_ids: Mapping[str, str], least: int
) -> list[ShownAnswer]:
    """For the build. They are sorted, so that their order says nothing."""
    return sorted(
        ShownAnswer(review.course_id, part, teacher, getattr(review, part))
        for own, part in product(_by_course(reviews, current_ids), PARTS)
        for batch in _shown_batches(own, part, least)
        for teacher in [batch[0].instructor if len(_by_teacher(batch, part)) == 1 else ""]
        for review in batch
        if _may_show(review, part)
    )


def shown(reviews: Iterable[ChatReview], part: Part, least: int) -> list[ChatReview]:
    members = (review for batch in _shown_batches(reviews, part, least) for review in batch)
    return [review for review in members if _may_show(review, part)]


def _shown_batches(reviews: Iterable[ChatReview], part: Part, least: int) -> list[Batch]:
    return [batch for batch, new in _whole_batches(reviews, part) if new >= least]


def _whole_batches(reviews: Iterable[ChatReview], part: Part) -> Iterator[tuple[Batch, int]]:
    """Each with how many of its answers were new.

    A label is `size:new:id`, so any deletion of a row withdraws that batch.
    """
    batches = defaultdict(list)
    for review in reviews:
        if label := _label(review, part):
            batches[label].append(review)
    for label, batch in batches.items():
        size, new, _ = label.split(":")
        if len(batch) == int(size):
            yield batch, int(new)


def _merged(reviews: Sequence[ChatReview], part: Part, least: int) -> list[tuple[Batch, int]]:
    """Batches that a raised `min_responses` left too small, joined until they are large enough.

    None is split, so the totals say nothing that the small batches did not.
    """
    small = [(batch, new) for batch, new in _whole_batches(reviews, part) if new < least]
    small.sort(key=lambda each: name_parts(each[0][0].instructor))
    merged: list[tuple[Batch, int]] = []
    members, count, left = list[ChatReview](), 0, sum(new for _, new in small)
    for batch, new in small:
        members, count, left = members + batch, count + new, left - new
        if count >= least and not 0 < left < least:  # Too few to stand alone join this one.
            merged.append((members, count))
            members, count = [], 0
    return merged


def _due(reviews: Sequence[ChatReview], part: Part, least: int) -> Iterator[Batch]:
    """The new batches of one course."""
    out = {review.review_id for review in shown(reviews, part, least)}
    waiting = [each for each in reviews if each.review_id not in out and _may_show(each, part)]
    mixed: list[ChatReview] = []
    batches = []
    for own in _by_teacher(waiting, part):
        batches += (dealt := _deal(own, part, least))
        mixed += [] if dealt else own
    yield from batches
    # A mixed batch counts for no teacher. So once a course has figures, its reviews wait a while
    # longer for others of their own teacher.
    has_figures = bool(out or batches)
    if not has_figures or sum(not _label(each, part) for each in mixed) >= 2 * least:
        yield from _deal(mixed, part, least)


def _deal(waiting: Sequence[ChatReview], part: Part, least: int) -> list[Batch]:
    """As many batches as have enough new answers, so that a removal withdraws few."""
    count = sum(not _label(review, part) for review in waiting) // least
    new_first = sorted(waiting, key=lambda review: bool(_label(review, part)))
    return [new_first[start::count] for start in range(count)]


def _label(review: ChatReview, part: Part) -> str:
    return getattr(review, f"{part}_batch")


def _may_show(review: ChatReview, part: Part) -> bool:
    if part == "comment":
        return bool(review.comment) and review.status in ("approved", "reported")
    return getattr(review, part) is not None


def _by_course(
    reviews: Iterable[ChatReview], current_ids: Mapping[str, str]
) -> list[list[ChatReview]]:
    groups = defaultdict(list)
    for review in reviews:
        groups[current_ids.get(review.course_id, review.course_id)].append(review)
    return [_one_each(own) for own in groups.values()]


def _one_each(oldest_first: Iterable[ChatReview]) -> list[ChatReview]:
    """Each person's review that is in a batch, or else their latest, in no order of time.

    Among those in batches the same id wins for everyone, which keeps that id's batches whole.
    """
    ranked = sorted(oldest_first, key=lambda each: each.course_id if has_batch(each) else "")
    return sorted({each.user: each for each in ranked}.values(), key=lambda each: each.review_id)


def _by_teacher(reviews: Iterable[ChatReview], part: Part) -> list[list[ChatReview]]:
    """A comment is never shown with its teacher, so all comments are one group."""
    groups = defaultdict(list)
    for review in reviews:
        groups[() if part == "comment" else tuple(name_parts(review.instructor))].append(review)
    return list(groups.values())
