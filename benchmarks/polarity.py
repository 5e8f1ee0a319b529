"""The time that QReview's polarity fit takes, for comparison with a whole build. Takes minutes."""

import os
import time
from functools import partial

import pandas as pd
import pymc as pm

from bot.pipeline.stages.analytics import scored_comments
from db.answers.draft import read_table
from db.answers.store import Answers
from db.folder import Folder
from db.schema.campus import Course
from models.analytics.offerings import with_current_department
from models.analytics.sampling import SEED, diagnose

CHAINS, DRAWS = 4, 400


def classic_fit(folder: Folder) -> float:
    """Sample the classic model of a built folder's class comments, and print its diagnostics.

    Returns the seconds taken, compiling included.
    """
    table = partial(read_table, Answers(folder.answers))
    comments = scored_comments(table).dropna(subset="offering_id")
    comments = with_current_department(comments, table(Course))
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
            DRAWS,
            tune=DRAWS,
            chains=CHAINS,
            cores=min(CHAINS, os.cpu_count() or 1),
            target_accept=0.99,
            random_seed=SEED,
            nuts_sampler="pymc",
            progressbar=False,
            compute_convergence_checks=False,
        )
    seconds = time.perf_counter() - started
    found = diagnose(trace.posterior, int(trace.sample_stats["diverging"].sum()))
    verdict = "converged" if found.converged else "did not converge"
    print(f"the classic fit {verdict}: R-hat {found.max_rhat:.2f}, ESS {found.min_ess:.0f}")
    return seconds
