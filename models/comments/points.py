"""Chooses a course's points from its evidence.

    weight(claim) = sum over the comments that make it of 2^(-age in years / 3)

Where a pro and a con contradict each other, only the heavier side is kept. Themes are then taken
heaviest first, with facts raised and what is said of any course lowered. A point is shown as the
quote that tells most. A bare statement only fills a gap, or says what many do.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import fsum, log
from typing import NamedTuple

from models.comments.advice import PRIOR_KNOWLEDGE
from models.comments.clauses import leans_on_context, stands_alone
from models.comments.details import COMPLAINT, is_fact
from models.comments.evidence import Mention, Mentions
from models.comments.lexicon import Claim
from models.comments.screen import Screen

KINDS = ("pro", "con", "advice")
POINTS_PER_KIND = 3
QUOTES_PER_POINT = 3
QUOTE_CHARACTERS = range(12, 221)
STRONG_SUPPORT = 3  # With this weight a broad claim may be the only one of its kind.
WIDE_SUPPORT = 8  # With this weight any other is shown, even with no telling quote.
LONGEST_POINT = 170  # In characters.
IDEAL_QUOTE_CHARACTERS = 80
# The larger the class, the more comments a point needs.
COMMENTERS_PER_EXTRA_SUPPORT = 25
MAX_SUPPORT_NEEDED = 4
# These are said of almost any course, so something more specific goes first.
PRAISE_THEMES = {"interest", "value", "learning", "perspective", "introduction"}
BROAD_THEMES = PRAISE_THEMES | {
    *("difficulty", "workload", "starting early", "office hours", "study groups", "keeping up"),
    *("doing the reading", "asking for help", "taking part", "open mind", "skills"),
}
BROAD_DISCOUNT = 0.35
FACT_BONUS = 4  # Few comments bother to state a fact, or a complaint of their own.
# How many words beyond those of all reviews make a quote worth more than its bare statement.
TELLING_DETAILS = 2
COMMENTS_FOR_TWO_POINTS = 10  # Lesser points are added until it has two, or with fewer, one.

# What raises and lowers a quote's score. They add to the log of its claim's weight.
RECENCY_BONUS = 0.5  # Times the log of the comment's weight.
WHOLE_SENTENCE_BONUS = 0.3
ONE_SIDED_BONUS = 0.3
DETAIL_BONUS = 0.15  # For each detail, up to MAX_DETAILS.
MAX_DETAILS = 3
LENGTH_PENALTY = 0.6  # Times the log of its ratio to the ideal length.
TOPIC_PENALTY = 0.3  # For each kind and each theme that it touches.


class Theme(NamedTuple):
    kind: str
    name: str
    is_particular: bool  # Of facts, or of complaints that no fixed statement covers.


Standard = Callable[[Theme, Mention], bool]  # For a quote to be shown in place of its gist.


class Point(NamedTuple):
    kind: str
    theme: str
    text: str
    gist: str  # The bare statement, or empty if it has none.
    support: int
    quotes: list[Mention]  # The best first.


def choose_points(mentions: Mentions, screen: Screen, comments: int) -> list[Point]:
    """Up to three points of each kind, the strongest first, no two with the same quote."""
    commenters = len({mention.comment for found in mentions.values() for mention in found})
    min_support = min(1 + commenters // COMMENTERS_PER_EXTRA_SUPPORT, MAX_SUPPORT_NEEDED)
    themes: dict[Theme, Mentions] = defaultdict(dict)
    for claim in _uncontradicted(mentions):
        if claim.kind in KINDS:
            themes[Theme(claim.kind, claim.theme, _is_particular(claim))][claim] = mentions[claim]

    def priority(theme: Theme) -> tuple[float, Theme]:
        factor = FACT_BONUS if theme.is_particular else 1
        factor_if_broad = BROAD_DISCOUNT if theme.name in BROAD_THEMES else 1
        return -factor * factor_if_broad * _weight(themes[theme].values()), theme

    points: list[Point] = []
    fewest = 2 if comments >= COMMENTS_FOR_TWO_POINTS else 1
    for standard in (_tells_of_this_course, _tells_something, None):
        for theme in sorted(themes, key=priority):
            weight, is_broad = _weight(themes[theme].values()), theme.name in BROAD_THEMES
            if any(point.kind == theme.kind for point in points):
                is_missed = not is_broad and weight >= WIDE_SUPPORT
            else:
                is_missed = not is_broad or weight >= STRONG_SUPPORT
            if standard is not _tells_of_this_course and len(points) >= fewest and not is_missed:
                continue
            if sum(point.kind == theme.kind for point in points) == POINTS_PER_KIND:
                continue
            if any(p.theme == theme.name and _repeats(p.theme, p.kind, theme.kind) for p in points):
                continue
            taken = {point.quotes[0].text for point in points}
            point = _point(
                theme, themes[theme], taken, screen, standard, not standard and len(points) < fewest
            )
            if point and (theme.is_particular or point.support >= min_support):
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
    return theme == "workload" or "con" not in kinds or len(set(kinds)) == 1


def _tells_of_this_course(theme: Theme, mention: Mention) -> bool:
    """Praise and stock advice fit any course, unless they come with words that few others get."""
    if theme.name in BROAD_THEMES or theme.kind == "pro":
        return mention.particulars >= (TELLING_DETAILS if theme.name in BROAD_THEMES else 1)
    return theme.is_particular or mention.details >= (1 if theme.kind == "con" else TELLING_DETAILS)


def _tells_something(theme: Theme, mention: Mention) -> bool:
    return theme.name not in BROAD_THEMES and mention.details >= TELLING_DETAILS


def _is_particular(claim: Claim) -> bool:
    return is_fact(claim) or claim.theme == COMPLAINT.theme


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


def _point(
    theme: Theme,
    evidence: Mentions,
    taken: set[str],
    screen: Screen,
    standard: Standard | None,
    is_needed: bool,
) -> Point | None:
    """The point for one theme, or None if it has no quote to show beyond those `taken`.

    A claim made in passing is quoted only where the point `is_needed`, for want of others.
    """
    weights = {claim: _weight([found]) for claim, found in evidence.items()}
    if any(map(is_fact, evidence)) and len(evidence) > 1:
        heavier, lighter = sorted(evidence, key=lambda claim: -weights[claim])
        if weights[heavier] < 2 * weights[lighter]:
            return None  # Comments disagree on whether it is so.
        evidence = {heavier: evidence[heavier]}

    def claims_shown(mention: Mention) -> list[Claim]:
        """The one or two claims that this quote would be shown as saying."""
        lead, *rest = sorted(mention.claims & evidence.keys(), key=lambda c: (-weights[c], c))
        same_subject = [claim for claim in rest if lead.subject and claim.subject == lead.subject]
        return [lead, *same_subject[:1]]

    def score(mention: Mention) -> float:
        return log(sum(weights[claim] for claim in claims_shown(mention))) + _quote_score(mention)

    def tells(mention: Mention) -> bool:
        if leans_on_context(mention.text) or (mention.in_passing and not is_needed):
            return False
        return not standard or (len(mention.text) <= LONGEST_POINT and standard(theme, mention))

    candidates = dict.fromkeys(
        mention
        for claim in sorted(evidence)
        for mention in evidence[claim]
        if mention.text not in taken
        and (mention.one_sided or theme.kind == "advice" or theme.is_particular)
        # General praise ("Cool class!") and unlisted advice need a detail to be worth quoting.
        and (
            mention.details
            or theme.is_particular
            or (claim.statement and theme.name not in PRAISE_THEMES)
        )
    )
    ranked = sorted(candidates, key=score, reverse=True)
    best = next(_quotable(filter(tells, ranked), screen), None)
    if best is None:
        return None
    claims = claims_shown(best)
    agreeing = (mention for mention in ranked if not mention.claims.isdisjoint(claims))
    quotes = list(islice(_quotable([best, *agreeing], screen), QUOTES_PER_POINT))
    support = len({mention.comment for claim in claims for mention in evidence[claim]})
    gist = _statement(claims)
    text = best.text if standard or not gist else gist
    return Point(theme.kind, theme.name, text, gist, support, quotes)


def _statement(claims: list[Claim]) -> str:
    """Joins "Labs are long" and "Labs are hard" as "Labs are long and hard"."""
    lead, *rest = claims
    return " and".join([lead.statement, *(c.statement.removeprefix(c.subject) for c in rest)])


def _quote_score(mention: Mention) -> float:
    """Higher for a recent, whole sentence of middling length, with detail on one matter."""
    topics = len({c.kind for c in mention.claims}) + len({c.theme for c in mention.claims})
    score = (
        RECENCY_BONUS * log(mention.weight)
        + DETAIL_BONUS * (min(mention.details, MAX_DETAILS) + min(mention.particulars, MAX_DETAILS))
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
