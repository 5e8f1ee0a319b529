"""Chooses a course's points from its evidence.

    weight(claim) = sum over the comments that make it of 2^(-age in years / 3)

Where a pro and a con contradict each other, only the heavier side is kept. Themes are then taken
heaviest first, with facts raised and generic themes lowered. A point is shown as a quote that is
specific to the course. A lesser quote, or else a fixed statement, is shown only where its kind has
no point, or where many comments agree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import fsum, log
from typing import NamedTuple

from models.comments.advice import PRIOR_KNOWLEDGE
from models.comments.clauses import refers_back, stands_alone
from models.comments.evidence import Mention, Mentions
from models.comments.facts import COMPLAINT, is_fact
from models.comments.lexicon import Claim
from models.comments.screen import Screen

KINDS = ("pro", "con", "advice")
POINTS_PER_KIND = 3
QUOTES_PER_POINT = 3
QUOTE_CHARACTERS = range(12, 221)
MAX_POINT_CHARACTERS = 170
IDEAL_QUOTE_CHARACTERS = 80
# The larger the class, the more comments a point needs.
COMMENTERS_PER_EXTRA_SUPPORT = 25
MAX_SUPPORT_NEEDED = 4
# These are said of almost any course, so something more specific goes first.
PRAISE_THEMES = {"interest", "value", "learning", "perspective", "introduction"}
GENERIC_THEMES = PRAISE_THEMES | {
    *("difficulty", "workload", "starting early", "office hours", "study groups", "keeping up"),
    *("doing the reading", "asking for help", "taking part", "open mind", "skills"),
}
GENERIC_DISCOUNT = 0.35
MIN_GENERIC_WEIGHT = 3  # For a generic theme to be shown without a specific quote.
WIDE_SUPPORT = 8  # With this weight any other theme is shown, even beside specific points.
FACT_BONUS = 4  # Few comments bother to state a fact, or a complaint of their own.
INFORMATIVE_WORDS = 2  # With this many content words, a quote says more than a fixed statement.

# What raises and lowers a quote's score. They add to the log of its claim's weight.
RECENCY_BONUS = 0.5  # Times the log of the comment's weight.
WHOLE_SENTENCE_BONUS = 0.3
WORD_BONUS = 0.15  # For each content word, and again if it is rare, up to MAX_WORDS_COUNTED.
MAX_WORDS_COUNTED = 3
LENGTH_PENALTY = 0.6  # Times the log of its ratio to the ideal length.
TOPIC_PENALTY = 0.3  # For each kind and each theme that it touches.


class Theme(NamedTuple):
    kind: str
    name: str
    is_fact_or_complaint: bool

    @property
    def is_generic(self) -> bool:
        return self.name in GENERIC_THEMES


QuoteTest = Callable[[Theme, Mention], bool]


class Point(NamedTuple):
    kind: str
    theme: str
    text: str
    gist: str  # The fixed statement, or empty if it has none.
    support: int
    quotes: list[Mention]  # The best first.


def choose_points(mentions: Mentions, screen: Screen) -> list[Point]:
    """Up to three points of each kind, the strongest first, no two with the same quote."""
    commenters = len({mention.comment for found in mentions.values() for mention in found})
    min_support = min(1 + commenters // COMMENTERS_PER_EXTRA_SUPPORT, MAX_SUPPORT_NEEDED)
    themes: dict[Theme, Mentions] = defaultdict(dict)
    for claim in _uncontradicted(mentions):
        if claim.kind in KINDS:
            is_fact_or_complaint = is_fact(claim) or claim.theme == COMPLAINT.theme
            themes[Theme(claim.kind, claim.theme, is_fact_or_complaint)][claim] = mentions[claim]
    weights = {theme: _weight(evidence.values()) for theme, evidence in themes.items()}

    def priority(theme: Theme) -> tuple[float, Theme]:
        bonus = FACT_BONUS if theme.is_fact_or_complaint else 1
        discount = GENERIC_DISCOUNT if theme.is_generic else 1
        return -bonus * discount * weights[theme], theme

    points: list[Point] = []

    def add(theme: Theme, test: QuoteTest | None, max_of_kind: int) -> None:
        if sum(point.kind == theme.kind for point in points) >= max_of_kind:
            return
        if any(_repeats(point, theme) for point in points):
            return
        taken = {point.quotes[0].text for point in points}
        point = _point(theme, themes[theme], taken, screen, test)
        if point and (theme.is_fact_or_complaint or point.support >= min_support):
            points.append(point)

    ranked = sorted(themes, key=priority)
    for theme in ranked:
        add(theme, _is_specific, POINTS_PER_KIND)
    for test in (_is_informative, None):
        for theme in ranked:
            if not theme.is_generic and weights[theme] >= WIDE_SUPPORT:
                add(theme, test, POINTS_PER_KIND)
            elif not theme.is_generic or weights[theme] >= MIN_GENERIC_WEIGHT:
                add(theme, test, max_of_kind=1)
    return points


def prior_knowledge(mentions: Mentions, screen: Screen) -> list[Mention]:
    """What students say one needs to know beforehand."""
    found = (mention for mention in mentions.get(PRIOR_KNOWLEDGE, []) if mention.text)
    ranked = sorted(found, key=_quote_score, reverse=True)
    return list(islice(_quotable(ranked, screen), QUOTES_PER_POINT))


def _repeats(point: Point, theme: Theme) -> bool:
    """Advice repeats a pro on the same theme, such as office hours. A con adds to either."""
    return point.theme == theme.name and (point.kind == "con") == (theme.kind == "con")


def _is_specific(theme: Theme, mention: Mention) -> bool:
    """Praise and stock advice fit any course, unless they use words that few other courses get."""
    if theme.is_generic:
        return mention.rare_words >= INFORMATIVE_WORDS
    if theme.is_fact_or_complaint:
        return True
    if theme.kind == "pro":
        return mention.rare_words > 0
    if theme.kind == "con":
        return mention.content_words > 0
    return mention.content_words >= INFORMATIVE_WORDS


def _is_informative(theme: Theme, mention: Mention) -> bool:
    return not theme.is_generic and mention.content_words >= INFORMATIVE_WORDS


def _weight(groups: Iterable[list[Mention]]) -> float:
    """The total weight of the comments behind these mentions, each counted once."""
    # An exact sum, so that ties fall the same way in every build.
    return fsum({each.comment: each.weight for group in groups for each in group}.values())


def _uncontradicted(mentions: Mentions) -> list[Claim]:
    """The claims on the heavier side of their axis. A tie keeps neither side."""
    sides: dict[tuple[str, str], list[list[Mention]]] = defaultdict(list)
    for claim, found in mentions.items():
        sides[claim.axis, claim.kind].append(found)
    weights = {side: _weight(groups) for side, groups in sides.items()}

    def is_heavier(claim: Claim) -> bool:
        opposite = "con" if claim.kind == "pro" else "pro"
        return weights[claim.axis, claim.kind] > weights.get((claim.axis, opposite), 0)

    return [claim for claim in mentions if not claim.axis or is_heavier(claim)]


def _point(
    theme: Theme, evidence: Mentions, taken: set[str], screen: Screen, test: QuoteTest | None
) -> Point | None:
    """The point for one theme, or None if it has no quote to show beyond those `taken`.

    It is shown as its best quote that passes `test`, or with no test as its fixed statement.
    """
    weights = {claim: _weight([found]) for claim, found in evidence.items()}
    if any(map(is_fact, evidence)) and len(evidence) > 1:
        heavier, lighter = sorted(evidence, key=lambda claim: -weights[claim])
        if weights[heavier] < 2 * weights[lighter]:
            return None  # Comments disagree on whether it is so.
        evidence = {heavier: evidence[heavier]}

    def main_claim(mention: Mention) -> Claim:
        return min(mention.claims & evidence.keys(), key=lambda claim: (-weights[claim], claim))

    def score(mention: Mention) -> float:
        return log(weights[main_claim(mention)]) + _quote_score(mention)

    def can_lead(mention: Mention) -> bool:
        if mention.in_passing or refers_back(mention.text):
            return False
        return not test or (len(mention.text) <= MAX_POINT_CHARACTERS and test(theme, mention))

    candidates = dict.fromkeys(
        mention
        for claim in sorted(evidence)
        for mention in evidence[claim]
        if mention.text and mention.text not in taken and _is_worth_quoting(theme, claim, mention)
    )
    ranked = sorted(candidates, key=score, reverse=True)
    best = next(_quotable(filter(can_lead, ranked), screen), None)
    if best is None:
        return None
    claim = main_claim(best)
    agreeing = (mention for mention in ranked if claim in mention.claims)
    quotes = list(islice(_quotable([best, *agreeing], screen), QUOTES_PER_POINT))
    support = len({mention.comment for mention in evidence[claim]})
    text = best.text if test or not claim.statement else claim.statement
    return Point(theme.kind, theme.name, text, claim.statement, support, quotes)


def _is_worth_quoting(theme: Theme, claim: Claim, mention: Mention) -> bool:
    if theme.is_fact_or_complaint:
        return True
    if theme.kind != "advice" and not mention.one_sided:
        return False
    # General praise ("Cool class!") and advice with no fixed statement must say something more.
    return mention.content_words > 0 or (bool(claim.statement) and theme.name not in PRAISE_THEMES)


def _quote_score(mention: Mention) -> float:
    """Higher for a recent, whole sentence of middling length, with detail on one matter."""
    topics = len({c.kind for c in mention.claims}) + len({c.theme for c in mention.claims})
    score = (
        RECENCY_BONUS * log(mention.weight)
        + WORD_BONUS * min(mention.content_words, MAX_WORDS_COUNTED)
        + WORD_BONUS * min(mention.rare_words, MAX_WORDS_COUNTED)
        - LENGTH_PENALTY * abs(log(len(mention.text) / IDEAL_QUOTE_CHARACTERS))
        - TOPIC_PENALTY * topics
    )
    return score + WHOLE_SENTENCE_BONUS if mention.whole_sentence else score


def _quotable(ranked: Iterable[Mention], screen: Screen) -> Iterator[Mention]:
    """Those that may be shown, one from each comment."""
    seen: set[int | str] = set()
    for mention in ranked:
        text = mention.text
        fresh = seen.isdisjoint((mention.comment, text))
        if (
            fresh
            and len(text) in QUOTE_CHARACTERS
            and stands_alone(text)
            and screen.allows_quote(text)
        ):
            seen |= {mention.comment, text}
            yield mention
