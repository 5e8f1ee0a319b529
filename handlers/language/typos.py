"""The known words near to a mistyped one."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        self._known = dict.fromkeys(known)

    def near(self, word: str) -> list[str]:
        """The nearest first, or only itself if it is known. A longer word may have more typos."""
        if word in self._known:
            return [word]
        most_edits = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
        # A typo rarely spoils both ends of a word.
        candidates = [
            known for known in self._known if known[0] == word[:1] or known[-2:] == word[-2:]
        ]
        matches = process.extract(
            word, candidates, scorer=OSA.distance, score_cutoff=most_edits, limit=8
        )
        return [match for match, _, _ in matches]
