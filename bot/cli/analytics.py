"""`eval polarity`, `eval workload` and `eval gem`: back-tests on the campus's own data."""

from collections.abc import Callable

import click

from bot.cli.output import progress, write_csv
from db.errors import UserError
from db.folder import Folder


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


@click.command("gem")
@click.pass_obj
def eval_gem(folder: Folder) -> None:
    """Back-test GEM at picking out next year's light, well-liked classes."""
    from models.analytics.backtests import back_test_gem

    needs = "hours and recommendations for two academic years, with some classes light and liked"
    _report(folder, back_test_gem, needs)


def _report(folder: Folder, back_test: Callable, needs: str) -> None:
    from db.answers.draft import Draft
    from db.terms import term_name
    from models.analytics.backtests import BackTestData
    from models.build.analytics import scored_comments

    draft = Draft(folder.answers)
    if draft.is_first:
        raise UserError("Nothing is built yet. Run `coursebot build` first.")
    table = draft.table
    data = BackTestData(
        table("courses"), table("offerings"), table("teaching"), scored_comments(table)
    )
    with progress() as step:
        findings = list(back_test(data, step, term_name))
    if not findings:
        raise UserError(f"There is too little to test on. It takes {needs}. Add more, then build.")
    write_csv(["test", "method", "measure", "value", "rows"], findings)
