"""What the last build was given and what it made, so that the next can tell what has changed."""

from db.schema.row import Row


class StageKey(Row, table="stage_keys", key="stage"):
    stage: str
    key: str


class TableDigest(Row, table="table_digests", key="name"):
    name: str
    digest: str


class SharedTagger(Row, table="taggers", key="tagger"):
    tagger: str
    digest: str  # Of its posts.
