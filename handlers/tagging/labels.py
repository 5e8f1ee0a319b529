"""How a tag is shown on a message."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal
from zlib import crc32

import emoji

from db.schema.state import Binding
from handlers.tagging.messages import Emoji, Label, Message
from models.tagger.tagger import Tagger

# Distinct in shape and neutral in meaning. Slack knows each by the name given.
_PALETTE = """
    🍎 apple  🍌 banana  🍇 grapes  🍋 lemon  🍓 strawberry  🍉 watermelon  🍍 pineapple
    🥕 carrot  🌽 corn  🍄 mushroom  🌵 cactus  🌻 sunflower  🌷 tulip  🌲 evergreen_tree
    🍁 maple_leaf  🐙 octopus  🐳 whale  🐧 penguin  🐝 bee  🐬 dolphin  🦉 owl  🦋 butterfly
    🐘 elephant  🦀 crab  🚀 rocket  🚲 bike  🚂 steam_locomotive  ⚓ anchor  🎈 balloon
    🎲 game_die  🎸 guitar  🎺 trumpet  🎨 art  🔭 telescope  🔬 microscope  🔑 key  🔔 bell
    📎 paperclip  📐 triangular_ruler  📘 blue_book  💎 gem  🌙 crescent_moon  🌊 ocean
    🏀 basketball  🎩 tophat  🏰 european_castle  ⛺ tent  🥨 pretzel
""".split()  # noqa: SIM905
PALETTE = [Emoji(*pair) for pair in zip(_PALETTE[::2], _PALETTE[1::2], strict=True)]
_FOR_COMMON_TAGS = [
    ("exam|midterm|final|quiz|quizze|test", Emoji("📝", "memo")),
    ("homework|hw|pset|problem set|assignment", Emoji("📚", "books")),
    ("logistic|admin|deadline|schedule", Emoji("📅", "date")),
    ("project", Emoji("🔨", "hammer")),
    ("lab", Emoji("🧪", "test_tube")),
    ("lecture", Emoji("🎓", "mortar_board")),
    ("grade|grading|regrade", Emoji("📊", "bar_chart")),
    ("reading|textbook", Emoji("📖", "book")),
    ("setup|install|tool|code|coding|programming", Emoji("💻", "computer")),
    ("bug|debugging", Emoji("🐛", "bug")),
    ("office hour", Emoji("🚪", "door")),
]


def emoji_of(tagger: Tagger) -> dict[str, Emoji]:
    return _assigned(tuple(tagger.tags), frozenset(tagger.emoji.items()))


def style_of(binding: Binding, tagger: Tagger) -> Literal["reaction", "reply"]:
    """A tagger with more tags than there are emoji uses replies, so that no two share one."""
    return binding.style if len(tagger.tags) <= len(PALETTE) else "reply"


def label(
    message: Message, binding: Binding, tagger: Tagger, tag: str | None, receipt: str
) -> Label | None:
    """The change that shows `tag`, if there is any to make."""
    shown = None if binding.dry_run else tag
    if binding.dry_run and not receipt:
        return None
    style: Literal["forum", "reaction", "reply"]
    style = "forum" if message.in_forum else style_of(binding, tagger)
    return Label(message, style, shown, emoji_of(tagger)[shown] if shown else None, receipt)


@lru_cache(maxsize=1024)
def emoji_named(typed: str) -> Emoji | None:
    """From the emoji itself or its `:name:`. One of an unknown name is its own character."""
    if re.fullmatch(r":[\w+'-]{1,100}:", typed):
        return Emoji(emoji.emojize(typed, language="alias"), typed.strip(":"))
    if emoji.is_emoji(typed):
        return Emoji(typed, emoji.demojize(typed, language="alias").strip(":"))
    return None


@lru_cache(maxsize=256)
def _assigned(tags: Sequence[str], chosen: frozenset[tuple[str, str]]) -> dict[str, Emoji]:
    """A tag's name picks its emoji, so that it seldom changes when other tags come and go."""
    given = {tag: found for tag, typed in chosen if tag in tags and (found := emoji_named(typed))}
    for tag in (tag for tag in tags if tag not in given):
        first = crc32(tag.encode()) % len(PALETTE)
        fitting = [
            emoji
            for words, emoji in _FOR_COMMON_TAGS
            if re.search(rf"(?i)\b(?:{words})s?(?![a-z])", tag)
        ]
        taken = {emoji.character for emoji in given.values()}
        free = (
            e for e in [*fitting, *PALETTE[first:], *PALETTE[:first]] if e.character not in taken
        )
        given[tag] = next(free, PALETTE[first])
    return {tag: given[tag] for tag in tags}
