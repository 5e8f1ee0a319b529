"""Terms as numbers that sort: year * 10 + season, so Spring 2022 is 20222. Zero is unknown."""


def years_between(earlier: int, later: int) -> float:
    """The time from one term to another, counting each of the four seasons as a quarter year."""
    (first_year, first_season), (last_year, last_season) = divmod(earlier, 10), divmod(later, 10)
    return last_year - first_year + (last_season - first_season) / 4
