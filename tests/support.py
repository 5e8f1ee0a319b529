"""Ways to drive the product from a test."""

import csv
import io
import pickle
from unittest import mock

from click.testing import CliRunner

from bot.cli.main import main
from bot.runtime.service import Service
from db import tagger_files
from db.answers.store import Answers, answer_tables
from db.errors import UserError
from db.worker import report_step
from handlers.core.context import Context
from handlers.core.dispatch import dispatch
from handlers.core.request import TERMINAL, Asker, Request, Role
from models.errors import ModelError
from models.tagger.weights import Weights


def run_cli(folder, *arguments, input=None, ok=True):
    """Run a coursebot command in this process. The result has .stdout and .stderr."""
    words = ["--data", str(folder.root), *map(str, arguments)]
    result = CliRunner().invoke(main, words, input=input, catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result


def asker_of(folder):
    """A function from a typed line, or a button's call, to its Reply."""
    service = in_this_process(Service(folder))

    def ask(given, user="student", role=Role.STUDENT, community=TERMINAL, channel=TERMINAL, **more):
        request = Request(Asker(community, channel, user, role), given, **more)
        reply = dispatch(Context(service.campus, request, lambda _: None))
        service.jobs.wait()
        return reply

    return ask


def text_of(reply):
    """Everything that a reply says, as one string."""
    table = [reply.table.header, *reply.table.rows] if reply.table else []
    lines = [reply.title, reply.text, *(" ".join(row) for row in [*reply.fields, *table])]
    return "\n".join([*lines, reply.footer])


def table_of(folder, name):
    """A table of answers.db, as a DataFrame."""
    from db.answers.draft import read_table  # One test checks who imports pandas.

    (row,) = (row for row in answer_tables() if row.table.name == name)
    return read_table(Answers(folder.answers), row)


def weights_of(path):
    return Weights.from_arrays(tagger_files.read(path))


def in_this_process(service):
    """Spare a test the imports of each worker. What would cross to one must still pickle."""

    def run(function, *arguments, progress=lambda _: None):
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        try:
            result = function(*(progress if each is report_step else each for each in arguments))
        except ModelError as error:
            raise UserError(str(error)) from None
        return pickle.loads(pickle.dumps(result))

    service.jobs.run = run
    return service


def exported(folder, table):
    return list(csv.DictReader(io.StringIO(run_cli(folder, "export", table).stdout)))


def at_the_mode():
    """Fit at the scales' posterior mode, for tests of what is done with a fit."""
    from models.analytics.collapsed import map_scales  # One test checks who imports pandas.
    from models.analytics.sampling import fit_table

    def mode(_, hierarchy, prior_medians, step):
        return map_scales(hierarchy, **prior_medians), fit_table()

    return mock.patch("models.analytics.sampling.sample_scales", mode)


def built_from(files):
    """For `built_once`: fills a folder from the text of each named file."""

    def fill(folder):
        saved = folder.root.with_name(f"{folder.root.name}-files")
        saved.mkdir()
        for name, text in files.items():
            (saved / name).write_text(text)
        run_cli(folder, "add", saved)
        with at_the_mode():
            run_cli(folder, "build")

    return fill
