"""Taking in a training file from chat. This runs in a child process."""

from db.errors import UserError
from db.folder import Folder
from db.settings import Settings
from db.state import taggers
from db.state.store import State
from db.state.taggers import Rule
from handlers.tagging.live import LiveTaggers
from models.build.taggers import Posts
from models.tagger import text
from models.tagger.keywords import split_lists
from models.tagger.tagger import Tagger
from models.tagger.weights import MAX_TAGS

# Several years of a large course. More goes through `coursebot add`, where an admin is watching.
MAX_CHARACTERS = 5_000_000
MAX_POSTS = 50_000


def store_upload(
    folder: Folder, state: State, settings: Settings, key: str, rows: Posts, replace: bool
) -> None:
    """Keep the file's posts as examples, and its lists of keywords as if staff had typed them."""
    own = taggers.own_tagger(state, key)
    if own is None:
        raise UserError("That tagger no longer exists.")
    posts, keywords = split_lists([row for row in rows if text.words(row[1])])
    if not posts and not keywords:
        raise UserError("No post in that file has any words to learn from.")
    examples = taggers.examples(state, key)
    kept = dict.fromkeys((row.tag, row.content) for row in examples if row.message or not replace)
    new = [post for post in dict.fromkeys(posts) if post not in kept]
    tagger = LiveTaggers(folder).get(state, settings, key)
    tags = list(dict.fromkeys(tag for tag, _ in rows))
    _check_size([*kept, *new], {*tags, *(tagger.tags if tagger else ())})
    taggers.add_upload(state, key, own.community, new, replace)
    taggers.set_rules(state, key, own.community, _rules(tagger, tags, keywords))


def _check_size(posts: Posts, tags: set[str]) -> None:
    if len(tags) > MAX_TAGS:
        raise UserError(f"That would make {len(tags):,} tags, and the limit is {MAX_TAGS}.")
    if len(posts) > MAX_POSTS or sum(len(content) for _, content in posts) > MAX_CHARACTERS:
        raise UserError(
            f"A tagger trained in chat holds up to {MAX_POSTS:,} posts and {MAX_CHARACTERS:,} "
            "characters. Send fewer, replace the earlier uploads, or ask an admin to add the file."
        )


def _rules(
    tagger: Tagger | None, tags: list[str], keywords: dict[str, list[str]]
) -> dict[str, Rule]:
    """Listed keywords join a tag's own, and a removed tag that the file uses comes back."""
    if tagger is None:
        return {tag: Rule(listed) for tag, listed in keywords.items()}
    return {tag: Rule() for tag in tags if tag in tagger.removed} | {
        tag: Rule(
            list(dict.fromkeys([*tagger.keywords.get(tag, ()), *listed])),
            "manual" if tag in tagger.manual else "automatic",
        )
        for tag, listed in keywords.items()
    }
