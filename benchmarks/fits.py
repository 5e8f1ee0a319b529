"""The time and the diagnostics of every sampled fit, on each real campus. Takes minutes.

python -m benchmarks.fits [CAMPUS...]

A fit's time is its whole stage's: the sampling, and the effects and forecasts after it.
"""

import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.command_line import coursebot
from benchmarks.timing import SHARED_DATA
from bot.pipeline.stage import Build, Job, Run, perform, stages
from bot.pipeline.stages import analytics, sources
from db.folder import Folder
from db.schema.analytics import GradesFit, PolarityFit, WorkloadFit
from db.schema.row import Row
from db.settings import Settings

# Files that give a model something to fit.
CAMPUSES = {
    "harvard": "qguide",
    "cmu": "campuses/cmu/table.csv",
    "cmu-computer-science": "campuses/cmu/SurveyResults-SchoolComputerScience-allyears.csv",
    "georgia-tech": "campuses/georgia-tech",
    "illinois": "campuses/illinois/gpa",
    "ucsd": "campuses/ucsd/data.csv",
    "ucsd-cape": "campuses/ucsd/cape.csv",
    "houston": "registrars/houston",
    "texas-am": "registrars/texas-am",
    "ut-austin": "registrars/ut-austin",
    "virginia-tech": "registrars/virginia-tech",
}
FITS = {
    analytics.fit_polarity: PolarityFit,
    analytics.fit_workload: WorkloadFit,
    analytics.fit_grades: GradesFit,
}


def measure(campus: str, folder: Folder) -> None:
    tables: dict[type[Row], pd.DataFrame] = {}

    def run_stage(run: Run) -> None:
        (stage,) = (each for each in stages() if each.run is run)
        job = Job(Build(folder, Settings()), {row: tables[row] for row in stage.reads}, str)
        tables.update(perform(run, stage.writes, job).tables)

    coursebot(folder, "add", SHARED_DATA / CAMPUSES[campus])
    for run in (sources.read_sources, analytics.score_class_comments, analytics.score_reviews):
        run_stage(run)
    for run, row in FITS.items():
        started = time.process_time()
        run_stage(run)
        seconds = time.process_time() - started
        for fit in tables[row].itertuples():
            print(
                f"{campus} {fit.model}: {seconds:.0f} s of CPU, R-hat {fit.max_rhat:.3f}, "
                f"ESS {fit.min_ess:,.0f}, {fit.divergences} divergences",
                flush=True,
            )


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(CAMPUSES):
        sys.exit(f"No such campus: {', '.join(unknown)}. They are {', '.join(CAMPUSES)}.")
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        for name in sys.argv[1:] or CAMPUSES:
            measure(name, Folder(Path(scratch, name)))
