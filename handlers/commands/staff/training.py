"""/tags train. Nothing is stored, and no copy is made, until the training has succeeded."""

from contextlib import ExitStack

from db import taggers as files
from db.errors import UserError
from db.folder import replacing
from db.state import examples, taggers
from db.state.examples import Posts
from db.state.taggers import Rule
from handlers.command import Option, command
from handlers.commands.staff.editing import edited
from handlers.context import Context
from handlers.phrases import joined
from handlers.reply import Reply
from handlers.request import Role, Upload
from handlers.tagging import channels, learning
from models.tagger import readiness, text
from models.tagger.keywords import split_lists
from models.tagger.tagger import Tagger
from models.tagger.weights import MAX_TAGS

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
    state, folder = context.state, context.campus.folder
    before, own = channels.here(context).tagger, channels.changeable(context)
    with file.saved(folder) as path:
        rows, remarks = context.jobs.read_posts(path)
    posts, keywords = split_lists([row for row in rows if text.words(row[1])])
    if not posts and not keywords:
        raise UserError("No post in that file has any words to learn from.")

    stored = examples.of_tagger(state, own.tagger)
    kept = [(row.tag, row.content) for row in stored if row.message or earlier == "keep"]
    known = set(kept)
    new = [post for post in posts if post not in known]
    examples.check_size([*kept, *new])
    rules = _rules(channels.tagger_of(context.campus, before), rows, keywords)

    with ExitStack() as once_stored:
        if kept or new:
            context.progress("Training this channel's tagger")
            weights, origin = context.jobs.fit_tagger(own.base, [*kept, *new])
            draft = once_stored.enter_context(replacing(files.path_of(folder, own.tagger)))
            files.write(draft, weights.arrays(), origin)
        with state.transaction():
            if channels.here(context).tagger != before:
                raise UserError("This channel's tagger was changed meanwhile. Send the file again.")
            channels.adopt(context, own)
            if earlier == "replace":
                examples.delete_uploads(state, own.tagger)
            examples.add_uploads(state, own, new)
            taggers.set_rules(state, own, rules)
    state.clear_log()
    learning.catch_up(context.campus)

    tagger = channels.tagger_here(context)
    lines = [f"Trained. {readiness.summary(tagger)}", *readiness.needs(tagger), *remarks]
    return edited(context, before, joined(lines, "\n"))


def _rules(tagger: Tagger | None, rows: Posts, keywords: dict[str, list[str]]) -> dict[str, Rule]:
    """Listed keywords join a tag's own, and a removed tag that the file uses comes back."""
    tags = dict.fromkeys(tag for tag, _ in rows)
    if (count := len({*tags, *(tagger.tags if tagger else ())})) > MAX_TAGS:
        raise UserError(f"That would make {count:,} tags, and the limit is {MAX_TAGS}.")
    if tagger is None:
        return {tag: Rule(listed) for tag, listed in keywords.items()}
    return {tag: Rule() for tag in tags if tag in tagger.removed} | {
        tag: Rule(
            list(dict.fromkeys([*tagger.keywords.get(tag, ()), *listed])),
            "manual" if tag in tagger.manual else "automatic",
        )
        for tag, listed in keywords.items()
    }
