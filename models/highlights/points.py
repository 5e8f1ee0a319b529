"""Chooses a course's points from its evidence.

    weight(claim) = sum over the comments that make it of 2^(-age in years / 3)

Where a pro and a con contradict each other, only the heavier side is kept. Themes are then taken
heaviest first, each with the quote that best states it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import fsum, log
from typing import NamedTuple

from models.highlights.advice import PRIOR_KNOWLEDGE
from models.highlights.evidence import Mention, Mentions
from models.highlights.lexicon import Claim
from models.highlights.screen import Screen
from models.highlights.text import stands_alone

KINDS = ("pro", "con", "advice")
POINTS_PER_KIND = 3
QUOTES_PER_POINT = 3
QUOTE_CHARACTERS = range(12, 221)
IDEAL_QUOTE_CHARACTERS = 85
# The larger the class, the more comments a point needs.
COMMENTERS_PER_EXTRA_SUPPORT = 25
MAX_SUPPORT_NEEDED = 4
# These are said of almost any course, so something more specific goes first.
PRAISE_THEMES = {"interest", "value", "learning"}
BROAD_THEMES = PRAISE_THEMES | {"introduction", "difficulty", "workload"}
BROAD_DISCOUNT = 0.35

# What raises and lowers a quote's score. They add to the log of its claim's weight.
RECENCY_BONUS = 0.5  # Times the log of the comment's weight.
WHOLE_SENTENCE_BONUS = 0.3
ONE_SIDED_BONUS = 0.3
DETAIL_BONUS = 0.15  # For each detail, up to MAX_DETAILS.
MAX_DETAILS = 3
LENGTH_PENALTY = 0.6  # Times the log of its ratio to the ideal length.
TOPIC_PENALTY = 0.3  # For each kind and each theme that it touches.


class Point(NamedTuple):
    kind: str
    theme: str
    text: str
    support: int
    quotes: list[Mention]  # The best first.


def choose_points(mentions: Mentions, screen: Screen) -> list[Point]:
    """Up to three points of each kind, the strongest first, no two with the same quote."""
    commenters = len({mention.comment for found in mentions.values() for mention in found})
    min_support = min(1 + commenters // COMMENTERS_PER_EXTRA_SUPPORT, MAX_SUPPORT_NEEDED)
    themes: dict[tuple[str, str], Mentions] = defaultdict(dict)
    for claim in _uncontradicted(mentions):
        themes[claim.kind, claim.theme][claim] = mentions[claim]

    def priority(key: tuple[str, str]) -> tuple[float, tuple[str, str]]:
        _, theme = key
        discount = BROAD_DISCOUNT if theme in BROAD_THEMES else 1
        return -discount * _weight(themes[key].values()), key

    points: list[Point] = []
    for kind, theme in sorted(themes, key=priority):
        if kind not in KINDS or sum(point.kind == kind for point in points) == POINTS_PER_KIND:
            continue
        if any(point.theme == theme and _repeats(theme, kind, point.kind) for point in points):
            continue
        taken = {point.quotes[0].text for point in points}
        point = _point(themes[kind, theme], taken, screen)
        if point and point.support >= min_support:
            points.append(point)
    return points


def prior_knowledge(mentions: Mentions, screen: Screen) -> list[Mention]:
    """What students say one needs to know beforehand."""
    ranked = sorted(mentions.get(PRIOR_KNOWLEDGE, []), key=_quote_score, reverse=True)
    return list(islice(_quotable(ranked, screen), QUOTES_PER_POINT))


def _repeats(theme: str, *kinds: str) -> bool:
    """Whether two points on one theme say the same.

    "Office hours are helpful" repeats "Go to office hours", and "The workload is heavy" repeats
    "Set aside plenty of time". A con on any other theme adds something.
    """
    return theme == "workload" or "con" not in kinds


def _weight(groups: Iterable[list[Mention]]) -> float:
    """The total weight of the comments behind these mentions, each counted once."""
    # An exact sum, so that ties fall the same way in every build.
    return fsum({each.comment: each.weight for group in groups for each in group}.values())


def _uncontradicted(mentions: Mentions) -> list[Claim]:
    """The claims on the heavier side of their axis. A tie keeps neither side."""
    sides: dict[tuple[str, str], list[list[Mention]]] = defaultdict(list)
    for claim, found in mentions.items():
        sides[claim.axis, claim.kind].append(found)
    weights = Counter({side: _weight(groups) for side, groups in sides.items()})
    return [
        claim
        for claim in mentions
        if not claim.axis
        or (
            weights[claim.axis, claim.kind] == max(weights[claim.axis, kind] for kind in KINDS)
            and weights[claim.axis, "pro"] != weights[claim.axis, "con"]
        )
    ]


def _point(theme: Mentions, taken: set[str], screen: Screen) -> Point | None:
    """The point for one theme, or None if it has no quote to show beyond those `taken`."""
    weights = {claim: _weight([found]) for claim, found in theme.items()}
    any_claim = next(iter(theme))
    kind, name = any_claim.kind, any_claim.theme

    def claims_shown(mention: Mention) -> list[Claim]:
        """The one or two claims that this quote would be shown as saying."""
        lead, *rest = sorted(mention.claims & theme.keys(), key=lambda c: (-weights[c], c))
        same_subject = [claim for claim in rest if lead.subject and claim.subject == lead.subject]
        return [lead, *same_subject[:1]]

    def score(mention: Mention) -> float:
        return log(sum(weights[claim] for claim in claims_shown(mention))) + _quote_score(mention)

    candidates = dict.fromkeys(
        mention
        for claim in sorted(theme)
        for mention in theme[claim]
        if mention.text not in taken
        and (mention.one_sided or kind == "advice")
        # General praise ("Cool class!") and unlisted advice need a detail to be worth quoting.
        and (mention.details or (claim.statement and name not in PRAISE_THEMES))
    )
    ranked = sorted(candidates, key=score, reverse=True)
    best = next(_quotable(ranked, screen), None)
    if best is None:
        return None
    claims = claims_shown(best)
    agreeing = (mention for mention in ranked if not mention.claims.isdisjoint(claims))
    quotes = list(islice(_quotable(agreeing, screen), QUOTES_PER_POINT))
    support = len({mention.comment for claim in claims for mention in theme[claim]})
    return Point(kind, name, _statement(claims) or best.text, support, quotes)


def _statement(claims: list[Claim]) -> str:
    """Joins "Labs are long" and "Labs are hard" as "Labs are long and hard"."""
    lead, *rest = claims
    return " and".join([lead.statement, *(c.statement.removeprefix(c.subject) for c in rest)])


def _quote_score(mention: Mention) -> float:
    """Higher for a recent, whole sentence of middling length, with detail on one matter."""
    topics = len({c.kind for c in mention.claims}) + len({c.theme for c in mention.claims})
    score = (
        RECENCY_BONUS * log(mention.weight)
        + DETAIL_BONUS * min(mention.details, MAX_DETAILS)
        - LENGTH_PENALTY * abs(log(len(mention.text) / IDEAL_QUOTE_CHARACTERS))
        - TOPIC_PENALTY * topics
    )
    if mention.whole_sentence:
        score += WHOLE_SENTENCE_BONUS
    if mention.one_sided:
        score += ONE_SIDED_BONUS
    return score


def _quotable(ranked: Iterable[Mention], screen: Screen) -> Iterator[Mention]:
    """Those that may be shown, one from each comment."""
    seen: set[int | str] = set()
    for mention in ranked:
        text = mention.text
        fresh = seen.isdisjoint((mention.comment, text))
        if fresh and len(text) in QUOTE_CHARACTERS and stands_alone(text) and screen.allows(text):
            seen |= {mention.comment, text}
            yield mention
