from typing import get_args

import pytest

from db.ingest.entries import Entry
from db.ingest.hints import Hints, Option
from db.ingest.recognition import read_path
from db.merge.tidy import tidy_tables
from db.settings import Settings


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read it as `add` would."""

    def read(name, content, column=(), **given):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        options = {name: given.pop(name, None) for name in get_args(Option) if name != "column"}
        return read_path(path, Settings(**given), hints=Hints.of(column, **options))

    return read


@pytest.fixture
def tidy(read):
    """The tidy tables of some files, added in the order given."""

    def tidy(files, divisions=None, min_responses=1, **config):
        found = [read(name, content) for name, content in files.items()]
        assert not [problem for each in found for problem in each.problems]
        settings = Settings(divisions=divisions or {}, min_responses=min_responses, **config)
        tables = tidy_tables([Entry(each.records) for each in found], settings)
        return {row.table.name: table for row, table in tables.items()}

    return tidy
