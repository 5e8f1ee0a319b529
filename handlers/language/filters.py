"""The finder's options. Each is parsed to the fields of a Query that it sets."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, get_args

from db.answers.holdings import calendar_of
from db.ingest import week
from db.ingest.term_names import parse_term, season_named
from db.schema.terms import term_name
from handlers.choosing import default_term
from handlers.choosing.recommender import catalog_of
from handlers.core import options
from handlers.core.command import Choice, Option
from handlers.core.context import Context
from handlers.language import subjects, time_conditions, vocabulary
from handlers.language.conditions import normalized, read_conditions, window_of
from handlers.language.tokens import Fields
from models.catalog.query import LevelFilter, Query
from models.timetable.window import TimeWindow

_DEPTHS = [level for level in get_args(LevelFilter) if level]


def setting(field: str, option: Option, convert: Callable[[Any], object] = lambda x: x) -> Option:
    """A copy of the option that sets this field of a Query."""
    return replace(
        option, parse=lambda context, text: {field: convert(option.parse(context, text))}
    )


def switch(name: str, description: str) -> Option:
    return setting(name, Option(name, description, choices=("yes", "no")), "yes".__eq__)


def query_of(context: Context, given: Iterable[Fields]) -> Query:
    """A later option overrules an earlier one, and so any option overrules the words."""
    fields = {name: value for each in given for name, value in each.items()}
    if fields.get("term"):
        fields["term"] = calendar_of(context.answers).meant(fields["term"])
    if fields.pop("is_coming", False):
        fields.setdefault("term", default_term.coming_term(context))
    others = {name: value for name, value in fields.items() if name not in TimeWindow._fields}
    return Query(window=window_of(fields), **others)


def _place(context: Context, text: str) -> Fields:
    if not subjects.exact_department(context, text) and subjects.exact_division(context, text):
        return {"division": subjects.find_division(context, text)}
    return {"departments": (subjects.find_department(context, text).department,)}


def _term(_: Context, text: str) -> Fields:
    return {"season": season} if (season := season_named(text)) else {"term": parse_term(text)}


def _suggest_terms(context: Context, text: str) -> list[Choice]:
    names = map(term_name, filter(None, catalog_of(context.answers).terms.tolist()[::-1]))
    return [Choice(name, name) for name in names if text.casefold() in name.casefold()]


def _days(_: Context, text: str) -> Fields:
    fields, rest = read_conditions(normalized(text))
    if "days" in fields and not rest and fields.keys() <= {*TimeWindow._fields}:
        return fields
    if not (days := week.days(text).split()):
        raise ValueError("expected days of the week, such as Mon Wed or TR")
    return {"days": tuple(days)}


def _level(_: Context, text: str) -> Fields:
    if text.casefold() in _DEPTHS:
        return {"level": text.casefold()}
    fields, rest = read_conditions(normalized(f"{text.removesuffix('level').strip(' -')} level"))
    if [*fields] in (["level"], ["hundreds"]) and not rest and len(text.split()) < 3:
        return fields
    raise ValueError(f"expected one of {', '.join(_DEPTHS)}, or a number such as 300")


_FILTERS = (
    replace(options.DEPARTMENT, parse=_place),
    setting(
        "division",
        Option(
            "division",
            "Such as Sciences",
            subjects.find_division,
            suggest=subjects.suggest_divisions,
        ),
    ),
    setting(
        "requirements",
        Option(
            "requirement",
            "One that it must meet, such as Gen Ed",
            vocabulary.find_requirements,
            suggest=vocabulary.suggest_requirements,
        ),
    ),
    Option("term", "Such as Fall 2026", _term, suggest=_suggest_terms),
    setting("season", options.SEASON),
    Option("days", "The only days that it may meet on, such as Tue Thu", _days),
    setting(
        "after", Option("after", "Its earliest start, such as 11am"), time_conditions.earliest_start
    ),
    setting("before", Option("before", "Its latest end, such as 5pm"), time_conditions.latest_end),
    Option(
        "level",
        "Graduate courses are left out unless you ask. “any” leaves out nothing",
        _level,
        suggest=lambda _, text: [Choice(d, d) for d in _DEPTHS if d.startswith(text.casefold())],
    ),
    setting("max_hours", options.MAX_HOURS),
    switch("fits", "Only courses that fit your saved plan"),
)


FILTERS = tuple(replace(option, is_brief=True) for option in _FILTERS)
