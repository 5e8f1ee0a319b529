"""Erasing a person or a community: from state.db, and from all that was fitted to its rows."""

from typing import Literal

from db.schema.state import ChatRating, ChatReview
from db.state import questions
from handlers.core.context import Campus
from handlers.tagging import learning


def erase(campus: Campus, column: Literal["user", "community"], value: str) -> int:
    """Returns how many rows there were."""
    campus.last_requests.erase(column, value)
    campus.forms.erase(column, value)
    with campus.state.transaction():
        theirs = f"WHERE {column} = ? LIMIT 1"
        was_fitted = any(
            campus.state.select(row, theirs, value) for row in (ChatRating, ChatReview)
        )
        erased = campus.state.erase(column, value)
        questions.erase_loose_links(campus.state)
    campus.replaced_reviews.erase(column, value)
    campus.state.clear_log()
    if was_fitted:
        campus.jobs.refit_soon()
    learning.sync_weights(campus)
    return erased
