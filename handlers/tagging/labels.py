"""How a tag is shown on a message."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal
from zlib import crc32

from db.schema.state import Binding
from handlers.tagging.messages import Emoji, Label, Message
from models.tagger.tagger import Tagger

# Told apart by shape, and with no opinion of the question. Slack knows each by the name given.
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


def emoji_of(tagger: Tagger) -> dict[str, Emoji]:
    return _assigned(tuple(tagger.tags))


def style_of(binding: Binding, tagger: Tagger) -> Literal["reaction", "reply"]:
    """An emoji that stood for two tags would mislead, so a tagger with very many replies."""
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


@lru_cache(maxsize=256)
def _assigned(tags: Sequence[str]) -> dict[str, Emoji]:
    """A tag's name picks its emoji, so that it seldom changes when other tags come and go."""
    places: dict[str, int] = {}
    for tag in tags:
        first = crc32(tag.encode()) % len(PALETTE)
        tried = ((first + step) % len(PALETTE) for step in range(len(PALETTE)))
        places[tag] = next((place for place in tried if place not in places.values()), first)
    return {tag: PALETTE[place] for tag, place in places.items()}
