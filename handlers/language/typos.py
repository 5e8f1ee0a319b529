"""The known words near to a mistyped one."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        # A slip rarely spoils both ends of a word, so only words that share one end are compared.
        self._by_end: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._known = dict.fromkeys(known)
        for word in self._known:
            self._by_end[0, word[0]].append(word)
            self._by_end[-1, word[-2:]].append(word)

    def near(self, word: str) -> list[str]:
        """The nearest first, or only itself if it is known. A longer word may have more slips."""
        if word in self._known:
            return [word]
        slips = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
        candidates = self._by_end.get((0, word[:1]), []) + self._by_end.get((-1, word[-2:]), [])
        matches = process.extract(
            word, candidates, scorer=OSA.distance, score_cutoff=slips, limit=8
        )
        return list(dict.fromkeys(match for match, _, _ in matches))
