"""`eval polarity`, `workload`, `grades` and `gem`: back-tests on the campus's own data."""

from collections.abc import Callable
from functools import partial

import click

from bot.cli.output import progress, write_csv
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.schema.campus import Grades, Offering


@click.command("polarity")
@click.pass_obj
def eval_polarity(folder: Folder) -> None:
    """Back-test polarity on hidden comments and on later terms."""
    from models.analytics.backtests import back_test_polarity

    _report(folder, back_test_polarity, "ten classes with two comments or more")


@click.command("workload")
@click.pass_obj
def eval_workload(folder: Folder) -> None:
    """Back-test the forecast of hours on later terms."""
    from models.analytics.backtests import back_test_workload

    _report(folder, back_test_workload, "hours for ten classes of a term whose courses ran before")


@click.command("grades")
@click.pass_obj
def eval_grades(folder: Folder) -> None:
    """Back-test the forecast of GPA on later terms."""
    from models.analytics.backtests import back_test_grades

    _report(folder, back_test_grades, "grades for ten classes of a term whose courses ran before")


@click.command("gem")
@click.pass_obj
def eval_gem(folder: Folder) -> None:
    """Back-test GEM at picking out next year's light, well-liked classes."""
    from models.analytics.backtests import back_test_gem

    needs = "hours and recommendations for two academic years, with some classes light and liked"
    _report(folder, back_test_gem, needs)


def _report(folder: Folder, back_test: Callable, needs: str) -> None:
    from bot.pipeline.stages.analytics import course_tables, scored_comments
    from db.answers.draft import read_table
    from models.analytics.backtests import BackTestData

    table = partial(read_table, Answers(folder.answers))
    data = BackTestData(
        course_tables(table), table(Offering), table(Grades), scored_comments(table)
    )
    with progress() as step:
        findings = list(back_test(data, step))
    if not findings:
        raise UserError(f"There is too little to test on. It takes {needs}. Add more, then build.")
    write_csv(["test", "method", "measure", "value", "rows"], findings)
