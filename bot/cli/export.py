"""`export`: a computed table as CSV."""

import click

from bot.cli.output import write_csv
from db.answers import exports
from db.answers.store import Answers
from db.folder import Folder


@click.command()
@click.argument("table", type=click.Choice([*exports.QUERIES, "recommendations"]))
@click.pass_obj
def export(folder: Folder, table: str) -> None:
    """Print a computed table as CSV."""
    answers = Answers(folder.answers)
    if table == "recommendations":
        from bot.cli.ratings import export_recommendations

        export_recommendations(folder)
    else:
        write_csv(*exports.table(answers, table))
