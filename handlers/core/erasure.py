"""Erasing a person or a community: from state.db, and from all that was fitted to its rows."""

from typing import Literal

from db.schema.state import ChatRating
from db.state import questions
from handlers.core.context import Campus
from handlers.tagging import learning


def erase(campus: Campus, column: Literal["user", "community"], value: str) -> int:
    """Returns how many rows there were."""
    campus.last_requests.erase(column, value)
    campus.forms.erase(column, value)
    with campus.state.transaction():
        had_ratings = campus.state.select(ChatRating, f"WHERE {column} = ? LIMIT 1", value)
        erased = campus.state.erase(column, value)
        questions.erase_loose_links(campus.state)
    campus.state.clear_log()
    if had_ratings:
        campus.jobs.refit_soon()
    learning.sync_weights(campus)
    return erased
