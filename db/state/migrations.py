"""Bringing state.db to the tables declared in db/schema/state.py, with every row kept.

To change a table, change its declaration, add a step here, and raise FORMAT in store.py. A step
spells out all that it needs and is never edited once released. If it read the declarations, it
would do something else to an old file as soon as they changed.
"""

from sqlite_utils import Database, Migrations

migrations = Migrations("state")

_FORMAT_5_TABLES = {
    "ratings": """
        community TEXT NOT NULL, user TEXT NOT NULL, course_id TEXT NOT NULL, code TEXT NOT NULL,
        stars REAL, PRIMARY KEY (user, course_id)""",
    "planned_courses": """
        community TEXT NOT NULL, user TEXT NOT NULL, term INTEGER NOT NULL,
        course_id TEXT NOT NULL, code TEXT NOT NULL, sections TEXT NOT NULL,
        PRIMARY KEY (user, term, course_id)""",
    "profiles": """
        community TEXT NOT NULL, user TEXT PRIMARY KEY NOT NULL, standing INTEGER NOT NULL""",
    "channels": """
        community TEXT NOT NULL, channel TEXT NOT NULL, tagger TEXT NOT NULL,
        watched INTEGER NOT NULL, style TEXT NOT NULL, dry_run INTEGER NOT NULL,
        hints INTEGER NOT NULL, PRIMARY KEY (community, channel)""",
    "own_taggers": """
        community TEXT NOT NULL, tagger TEXT PRIMARY KEY NOT NULL, name TEXT NOT NULL,
        base TEXT NOT NULL, channel TEXT NOT NULL""",
    "tagger_shares": """
        community TEXT NOT NULL, tagger TEXT NOT NULL, channel TEXT NOT NULL,
        accepted INTEGER NOT NULL, PRIMARY KEY (tagger, channel)""",
    "tagger_keepers": """
        community TEXT NOT NULL, tagger TEXT NOT NULL, user TEXT NOT NULL,
        PRIMARY KEY (tagger, user)""",
    "tag_rules": """
        community TEXT NOT NULL, tagger TEXT NOT NULL, tag TEXT NOT NULL, keywords TEXT,
        status TEXT NOT NULL, emoji TEXT NOT NULL, renamed_to TEXT NOT NULL,
        PRIMARY KEY (tagger, tag)""",
    "tagger_examples": """
        community TEXT NOT NULL, tagger TEXT NOT NULL, tag TEXT NOT NULL, content TEXT NOT NULL,
        channel TEXT, message TEXT, user TEXT, id INTEGER PRIMARY KEY""",
    "tagged_messages": """
        community TEXT NOT NULL, channel TEXT NOT NULL, message TEXT NOT NULL, sent REAL NOT NULL,
        given TEXT, confidence REAL, tag TEXT, fixed_by TEXT, receipt TEXT NOT NULL,
        in_forum INTEGER NOT NULL, is_question INTEGER NOT NULL, answered REAL,
        reopened REAL NOT NULL, is_unencoded INTEGER NOT NULL, hint TEXT NOT NULL,
        is_due INTEGER NOT NULL, hint_is_due INTEGER NOT NULL,
        PRIMARY KEY (community, channel, message)""",
    "caught_up": """
        community TEXT NOT NULL, channel TEXT NOT NULL, until REAL NOT NULL,
        PRIMARY KEY (community, channel)""",
    "question_vectors": """
        community TEXT NOT NULL, channel TEXT NOT NULL, message TEXT NOT NULL, user TEXT NOT NULL,
        encoder TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (community, channel, message)""",
    "hint_links": """
        community TEXT NOT NULL, channel TEXT NOT NULL, message TEXT NOT NULL,
        earlier TEXT NOT NULL, is_struck INTEGER NOT NULL,
        PRIMARY KEY (community, channel, message, earlier)""",
    "weekly_reports": """
        community TEXT NOT NULL, channel TEXT NOT NULL, user TEXT NOT NULL, due REAL NOT NULL,
        PRIMARY KEY (community, channel, user)""",
}


@migrations()
def format_5(database: Database) -> None:
    """From nothing, or from any earlier format, whose columns are all still here.

    A new column is empty or zero. So no older question counts as open: nobody knows if it was
    answered.
    """
    for name, columns in _FORMAT_5_TABLES.items():
        table = database.table(name)
        rows = list(table.rows)
        table.drop(ignore=True)
        database.execute(f"CREATE TABLE {name} ({columns})")
        blank = {c.name: "" if c.type == "TEXT" else 0 for c in table.columns if c.notnull}
        table.insert_all([blank | row for row in rows])
    examples, messages = database.table("tagger_examples"), database.table("tagged_messages")
    examples.create_index(["tagger"])
    examples.create_index(["community", "channel", "message"])
    messages.create_index(["community", "channel", "sent", "tag", "given"])
    messages.create_index(["sent"])


@migrations()
def format_6(database: Database) -> None:
    database.table("profiles").add_column("busy", str)
    database.execute(
        """CREATE TABLE plan_times (community TEXT NOT NULL, user TEXT NOT NULL,
           term INTEGER NOT NULL, closed TEXT NOT NULL, PRIMARY KEY (user, term))"""
    )
    database.table("question_vectors").add_column("specifics", bytes)
    database.table("tagged_messages").add_column("first_answer", float)
    database.execute(
        """CREATE TABLE thread_replies (
        community TEXT NOT NULL, channel TEXT NOT NULL, message TEXT NOT NULL,
        question TEXT NOT NULL, PRIMARY KEY (community, channel, message))"""
    )
    database.execute(
        """CREATE TABLE faqs (
        community TEXT NOT NULL, tagger TEXT NOT NULL, faq TEXT PRIMARY KEY NOT NULL,
        question TEXT NOT NULL, answer TEXT NOT NULL, saved REAL NOT NULL)"""
    )
    database.table("faqs").create_index(["tagger"])
    database.execute(
        """CREATE TABLE reviews (
        community TEXT NOT NULL, user TEXT NOT NULL, course_id TEXT NOT NULL, code TEXT NOT NULL,
        review_id TEXT NOT NULL, term INTEGER NOT NULL, instructor TEXT NOT NULL,
        rating REAL NOT NULL, hours REAL, comment TEXT NOT NULL, status TEXT NOT NULL,
        rating_batch TEXT NOT NULL, hours_batch TEXT NOT NULL, comment_batch TEXT NOT NULL,
        PRIMARY KEY (user, course_id))"""
    )
    database.table("ratings").add_column("is_from_review", int, not_null_default=0)
    database.table("ratings").transform(defaults={"is_from_review": None})
    database.table("reviews").create_index(["course_id"])
    database.table("reviews").create_index(["review_id"])
    database.execute(
        """CREATE TABLE review_tallies (
        community TEXT NOT NULL, checksum TEXT PRIMARY KEY NOT NULL, day TEXT NOT NULL,
        saved INTEGER NOT NULL)"""
    )
    database.execute(
        """CREATE TABLE review_bars (
        community TEXT NOT NULL, checksum TEXT PRIMARY KEY NOT NULL, bar_id TEXT NOT NULL,
        day TEXT NOT NULL)"""
    )
