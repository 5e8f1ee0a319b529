-- `tagger` is the name of a shared tagger, or the key of one in own_taggers.

-- What staff chose for a channel. It overrides the config.
CREATE TABLE channels (
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    tagger TEXT NOT NULL,
    watched INTEGER NOT NULL,
    style TEXT NOT NULL,
    dry_run INTEGER NOT NULL,
    PRIMARY KEY (community, channel)
) WITHOUT ROWID;

-- Taggers made in chat. One with a `base` is a changed copy of that shared tagger.
CREATE TABLE own_taggers (
    tagger TEXT PRIMARY KEY,
    community TEXT NOT NULL,
    name TEXT NOT NULL,
    base TEXT NOT NULL,
    channel TEXT NOT NULL,  -- Where it was made.
    UNIQUE (community, name)
) WITHOUT ROWID;

-- Staff who have worked on a tagger in one of its channels, and so may bring it to another.
CREATE TABLE tagger_keepers (
    tagger TEXT NOT NULL,
    user TEXT NOT NULL,
    community TEXT NOT NULL,
    PRIMARY KEY (tagger, user)
) WITHOUT ROWID;

CREATE TABLE tag_rules (
    tagger TEXT NOT NULL,
    tag TEXT NOT NULL,
    community TEXT NOT NULL,
    keywords TEXT,  -- A JSON list, or NULL to keep those of the base.
    status TEXT NOT NULL CHECK (status IN ('automatic', 'manual', 'removed')),
    UNIQUE (tagger, tag)
);

-- Rows of uploaded training files and, only where a community has opted in, corrected messages.
CREATE TABLE tagger_examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tagger TEXT NOT NULL,
    community TEXT NOT NULL,
    tag TEXT NOT NULL,
    content TEXT NOT NULL,
    channel TEXT,
    message TEXT,
    user TEXT,  -- The message's author.
    UNIQUE (community, channel, message)
);
CREATE INDEX tagger_examples_by_tagger ON tagger_examples (tagger);

-- Neither the text of a message nor its author is kept.
CREATE TABLE tagged_messages (
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    message TEXT NOT NULL,
    sent REAL NOT NULL,
    given TEXT,  -- The bot's own tag, or NULL where it kept silent.
    confidence REAL,
    tag TEXT,  -- The tag that stands.
    fixed_by TEXT CHECK (fixed_by IN ('author', 'staff')),
    receipt TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (community, channel, message)
) WITHOUT ROWID;
CREATE INDEX tagged_messages_by_time ON tagged_messages (community, channel, sent, tag, given)
