"""Learning from staff's corrections where a community has opted in, and unlearning them."""

from collections.abc import Iterable
from pathlib import Path

from db.state import taggers
from db.state.tagging import Place
from handlers.context import Campus, Context
from handlers.tagging import channels
from handlers.tagging.messages import Message
from models.build.taggers import outdated
from models.tagger.weights import path_of


def place_of(message: Message) -> Place:
    return Place(message.community, message.channel, message.id)


def learn(context: Context, message: Message, tag: str) -> bool:
    campus = context.campus
    if message.community not in campus.settings.learn_from_corrections:
        return False
    key = channels.own_key(context)
    taggers.add_correction(campus.state, key, place_of(message), message.author, tag, message.text)
    campus.taggers.retrain_soon(campus.host.run)
    return True


def unlearn(campus: Campus, place: Place, unless_text: str | None = None) -> None:
    keys = taggers.erase_correction(campus.state, place, unless_text)
    _discard(campus, [path_of(campus.folder.taggers, key) for key in keys])


def catch_up(campus: Campus) -> None:
    """Make the weights follow whatever was erased, or left half done, elsewhere."""
    campus.taggers.caught_up = True
    taggers.erase_corrections_outside(campus.state, campus.settings.learn_from_corrections)
    _discard(campus, outdated(campus.folder, campus.state))


def _discard(campus: Campus, weights: Iterable[Path]) -> None:
    """Deleting comes first, so that erasure never depends on a retraining that might fail."""
    for path in weights:
        path.unlink(missing_ok=True)
        campus.taggers.retrain_soon(campus.host.run)
