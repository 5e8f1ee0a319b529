"""What one comment says, whatever its course or campus. A build keeps this from one to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from models.comments.advice import advice
from models.comments.clauses import words
from models.comments.excerpts import Excerpt, passages
from models.comments.facts import facts_and_complaints
from models.comments.lexicon import Claim
from models.comments.opinions import is_said_outright, opinions
from models.comments.screen import judged_fair
from models.comments.sincerity import warns_off

MAX_CLAUSE_WORDS = 80


class Clause(NamedTuple):
    words: str  # In lower case, with spaces between.
    quote: str  # The clause, with all that qualifies it. Empty if it cannot be quoted.
    whole_sentence: bool
    claims: list[Claim]
    one_sided: bool  # All praise or all blame, with no reservation.
    in_passing: bool


class ParsedComment(NamedTuple):
    quotes: list[tuple[str, list[str]]]  # Of each sentence, and of its clauses.
    clauses: list[Clause]
    fair: list[str]  # For the screen: the sentences and clauses that are not personal.

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        quotes, rows, fair = stored
        clauses = (Clause(*row) for row in rows)
        return cls(
            quotes, [c._replace(claims=[Claim(*each) for each in c.claims]) for c in clauses], fair
        )


def parse_comment(comment: str) -> ParsedComment:
    written = list(passages(comment))
    # After "do not take this", praise is faint or sarcastic, and advice is for staying away.
    is_warning = warns_off([sentence.part for sentence, _ in written])
    ignored_kinds = ("pro", "advice") if is_warning else ()
    return ParsedComment(
        [(sentence.quote, [clause.quote for clause in clauses]) for sentence, clauses in written],
        [
            _parse_clause(clause, len(clauses) == 1, ignored_kinds)
            for _, clauses in written
            for clause in clauses
            if len(words(clause.part)) <= MAX_CLAUSE_WORDS
        ],
        judged_fair(each.part for sentence, clauses in written for each in (sentence, *clauses)),
    )


def _parse_clause(clause: Excerpt, whole_sentence: bool, ignored_kinds: Sequence[str]) -> Clause:
    lowered = words(clause.part)
    judgements, one_sided = opinions(lowered)
    made = judgements | advice(lowered) | facts_and_complaints(clause.part, lowered)
    return Clause(
        " ".join(lowered),
        clause.quote,
        whole_sentence,
        claims=sorted(claim for claim in made if claim.kind not in ignored_kinds),
        one_sided=one_sided and clause.quote == clause.part,
        in_passing=bool(judgements) and not is_said_outright(lowered),
    )
