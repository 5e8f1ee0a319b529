"""/tags train and example. Nothing is stored or copied until the training has succeeded."""

import re
from collections.abc import Sequence
from contextlib import ExitStack

from db import tagger_files as files
from db.errors import UserError
from db.folder import replacing
from db.state import taggers
from db.state.taggers import Posts, Rule
from handlers.commands.staff.editing import NEW_TAG, edited, known_as, status_of
from handlers.commands.staff.naming import tag_then
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.reply import Reply
from handlers.core.request import Role, Upload
from handlers.tagging import channels, learning
from handlers.views.phrases import joined
from models.tagger import features, readiness
from models.tagger.keywords import split_lists
from models.tagger.tagger import Tagger
from models.tagger.weights import MAX_TAGS


def _questions(_: Context, typed: str) -> list[str]:
    parts = (part.strip() for part in re.split(r"[|\n]|(?<=\?)\s", typed))
    if not (found := list(dict.fromkeys(filter(features.words, parts)))):
        raise ValueError("expected questions as students would ask them, with | between")
    return found


QUESTIONS = Option("questions", "Five or more, with | between them", _questions, required=True)
FILE = Option("file", "A CSV of tag,content, or a Piazza or Ed export", required=True, is_file=True)
EARLIER = Option("earlier", "What to do with earlier uploads", choices=("keep", "replace"))


@command(
    "tags train",
    "Learn from labelled posts",
    FILE,
    EARLIER,
    role=Role.STAFF,
    stores=True,
    queued=True,
)
def train(context: Context, file: Upload, earlier: str = "keep") -> Reply:
    channels.changeable(context)  # So that a refusal comes before the download.
    with file.saved(context.campus.folder) as path:
        rows, remarks = context.jobs.read_posts(path)
    posts, keywords = split_lists([row for row in rows if features.words(row[1])])
    if not posts and not keywords:
        raise UserError("No post in that file has any words to learn from.")
    return _learn(context, posts, keywords, earlier, remarks)


@command(
    "tags example",
    "Teach a tag from questions that you write",
    NEW_TAG,
    QUESTIONS,
    role=Role.STAFF,
    stores=True,
    split=tag_then("questions"),
    queued=True,
)
def example(context: Context, tag: str, questions: Sequence[str]) -> Reply:
    tag = known_as(channels.tagger_of(context.campus, channels.here(context).tagger), tag) or tag
    return _learn(context, [(tag, question) for question in questions], {})


def _learn(
    context: Context,
    posts: Posts,
    keywords: dict[str, list[str]],
    earlier: str = "keep",
    remarks: Sequence[str] = (),
) -> Reply:
    state, folder = context.state, context.campus.folder
    before, own = channels.here(context).tagger, channels.changeable(context)
    stored = taggers.of_tagger(state, own.tagger)
    kept = [(row.tag, row.content) for row in stored if row.message or earlier == "keep"]
    known = set(kept)
    new = [post for post in posts if post not in known]
    taggers.check_size([*kept, *new])
    _rules(channels.tagger_of(context.campus, before), posts, keywords)  # Refuses too many tags.

    with ExitStack() as on_success:
        if kept or new:
            context.progress("Training this channel's tagger")
            weights, origin = context.jobs.fit_tagger(own.base, [*kept, *new])
            draft = on_success.enter_context(replacing(files.path_of(folder, own.tagger)))
            files.write(draft, weights.arrays(), origin)
        with context.turn("community"), state.transaction():
            if channels.here(context).tagger != before:
                raise UserError("This channel's tagger was changed meanwhile. Send it again.")
            # Afresh, as staff may have changed the tags during the training.
            rules = _rules(channels.tagger_of(context.campus, before), posts, keywords)
            channels.adopt(context, own)
            if earlier == "replace":
                taggers.delete_uploads(state, own.tagger)
            taggers.add_uploads(state, own, new)
            taggers.set_rules(state, own, rules)
    state.clear_log()
    learning.sync_weights(context.campus)

    tagger = channels.tagger_here(context)
    lines = [f"Trained. {readiness.summary(tagger)}", *readiness.needs(tagger), *remarks]
    return edited(context, before, joined(lines, "\n"))


def _rules(tagger: Tagger | None, rows: Posts, keywords: dict[str, list[str]]) -> dict[str, Rule]:
    """Listed keywords join a tag's own, and a removed tag that the file uses comes back."""
    called = tagger.now_called if tagger else str
    keywords = {called(tag): listed for tag, listed in keywords.items()}
    tags = dict.fromkeys([*(called(tag) for tag, _ in rows), *keywords])
    if (count := len({*tags, *(tagger.tags if tagger else ())})) > MAX_TAGS:
        raise UserError(f"That would make {count:,} tags, and the limit is {MAX_TAGS}.")
    if tagger is None:
        return {tag: Rule(listed) for tag, listed in keywords.items()}
    return {tag: Rule(status=status_of(tagger, tag)) for tag in tags if tag in tagger.removed} | {
        tag: Rule(
            list(dict.fromkeys([*tagger.keywords.get(tag, ()), *listed])),
            status_of(tagger, tag),
        )
        for tag, listed in keywords.items()
    }
