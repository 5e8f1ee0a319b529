"""The posts behind each shared tagger, which its copies are trained on too."""

from db.answers.store import Answers
from db.errors import StorageError
from db.rows import Row


def trained(answers: Answers) -> dict[str, str]:
    """Each tagger that the last build trained, and the digest of its posts."""
    try:
        return {row.tagger: row.digest for row in answers.rows("SELECT * FROM taggers")}
    except StorageError:  # The build that asks is about to replace the file.
        return {}


def posts(answers: Answers, tagger: str) -> list[Row]:
    if answers.problem:
        return []
    return answers.rows(
        "SELECT tag, content FROM tagger_posts WHERE tagger = ? ORDER BY rowid", tagger
    )
