"""The known words nearest to a mistyped one."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        """Of equally near words, the one given first wins."""
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in known:
            self._by_length[len(word)].append(word)

    def nearest(self, word: str) -> str | None:
        slips = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
        lengths = sorted(
            range(len(word) - slips, len(word) + slips + 1), key=lambda n: abs(n - len(word))
        )
        candidates = [known for length in lengths for known in self._by_length.get(length, ())]
        match = process.extractOne(word, candidates, scorer=OSA.distance, score_cutoff=slips)
        return match[0] if match else None

    def mended(self, words: list[str]) -> list[str]:
        """Each word's nearest, without those that are near to none."""
        return [found for word in words[:12] if (found := self.nearest(word))]
