-- A rating belongs to its user in every community; `community` is where it was last given.
CREATE TABLE ratings (
    user TEXT NOT NULL,
    course_id TEXT NOT NULL,
    code TEXT NOT NULL,  -- Finds the course again if new sources change its id.
    stars REAL CHECK (stars BETWEEN 0.5 AND 5),  -- NULL: taken, but not rated.
    community TEXT NOT NULL,
    PRIMARY KEY (user, course_id)
) WITHOUT ROWID
