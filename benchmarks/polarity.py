"""Effective samples a second: our polarity fit beside QReview's, on the same comments.

Takes minutes, nearly all of them in the classic fit.
"""

import os
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.timing import SHARED_DATA
from bot.cli.main import main
from bot.pipeline.stages.analytics import scored_comments
from db.answers.draft import Draft
from db.folder import Folder
from models.analytics.classes import filed
from models.analytics.nuts import SEED, diagnose, pm
from models.analytics.polarity import estimate_polarity


def classic_fit(folder: Folder, draws: int = 400) -> dict[str, float]:
    """Sample the classic model of a built folder's class comments: 4 chains, as published.

    Returns the diagnostics, the `seconds` of sampling, and `total_seconds` with compiling.
    """
    table = Draft(folder.answers).table
    comments = filed(scored_comments(table).dropna(subset="offering_id"), table("courses"))
    of_comment, _ = pd.factorize(comments["offering_id"])
    classes = comments.drop_duplicates("offering_id")
    of_class, _ = pd.factorize(classes["department"])
    of_department, divisions = pd.factorize(classes.drop_duplicates("department")["division"])

    started = time.perf_counter()
    with pm.Model():
        division = pm.Uniform("division", -1, 1, shape=len(divisions))
        between = pm.InverseGamma("between", 2, 1)
        department = pm.Normal("department", division[of_department], between)
        own = department[of_class] + pm.Normal("class", 0, 1, shape=len(classes))
        within = pm.InverseGamma("within", 2, 1)
        pm.Normal("polarity", own[of_comment], within, observed=comments["polarity"])
        trace = pm.sample(
            draws,
            tune=draws,
            chains=4,
            cores=min(4, os.cpu_count() or 1),
            target_accept=0.99,
            random_seed=SEED,
            progressbar=False,
            compute_convergence_checks=False,
        )
    total = time.perf_counter() - started
    return {"seconds": trace.posterior.sampling_time, "total_seconds": total, **diagnose(trace)}


def our_fit(folder: Folder) -> dict[str, float]:
    """Ours on the same comments, so without the classes known only by a summary."""
    table = Draft(folder.answers).table
    classes = table("offerings").query("comments > 0")
    scored = scored_comments(table).dropna(subset="offering_id")
    started = time.perf_counter()
    _, fit = estimate_polarity(table("courses"), classes, scored)
    return {"total_seconds": time.perf_counter() - started, **fit.drop(columns="model").iloc[0]}


def compare(folder: Folder) -> float:
    """Print the comparison. Returns the classic fit's seconds, compiling included."""
    fits = pd.DataFrame({"coursebot": our_fit(folder), "classic": classic_fit(folder)}).T
    for label, seconds in [("sampling", "seconds"), ("compiling included", "total_seconds")]:
        ours, classic = fits["min_ess"] / fits[seconds]
        print(
            f"ESS a second, {label}: {ours:.0f} against {classic:.3f}, {ours / classic:.0f} times"
        )
    print(fits.round(3).to_string())
    return fits["total_seconds"]["classic"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        for command in [["add", str(SHARED_DATA / "qguide")], ["build"]]:
            main(["--data", root, *command], standalone_mode=False)
        compare(Folder(Path(root)))
