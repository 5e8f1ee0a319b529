"""QReview's GEM index of a class, with z taken within its department and academic year.

    (5 - hours) + 10 * mean polarity * share of comments that say "gem"
    + min(z enrolment, 3) + min(z recommendation, 0.5) + min(z lowest instructor rating, 0.5)

It is undefined wherever one of these is, as for a department's only class of the year.
"""

import pandas as pd

CAPS = {"enrolled": 3, "recommend": 0.5, "lowest_instructor_rating": 0.5}


def classic_gem(offerings: pd.DataFrame, scored: pd.DataFrame) -> pd.Series:
    """The index of each row of `offerings`. Summaries stand in where there are no comments."""
    written = scored.groupby("offering_id")[["polarity", "gem_letters"]].mean()
    polarity = offerings["offering_id"].map(written["polarity"])
    share = offerings["offering_id"].map(written["gem_letters"])
    buzz = polarity.fillna(offerings["summary_polarity"]) * share.fillna(offerings["summary_gem"])

    index = 5 - offerings["hours"] + 10 * buzz
    for column, cap in CAPS.items():
        peers = offerings.groupby(["department", "year"])[column]
        spread = peers.transform("std")
        z = (offerings[column] - peers.transform("mean")) / spread.where(spread > 1e-9)
        index += z.clip(upper=cap)
    return index.astype(float)
