"""The config's word on which courses are one and which are two."""

from typing import Any, NamedTuple

from db.schema.spelling import code_key
from db.schema.text import words
from db.settings import Settings


class Mention(NamedTuple):
    """ "CS 490", or for one of the courses under that code, "CS 490: Kernel Hacking"."""

    text: str
    key: str
    title_words: frozenset[str]

    def means(self, key: str, title: str) -> bool:
        return key == self.key and self.title_words <= set(words(title))


def _mention(text: str) -> Mention:
    code, _, title = text.partition(": ")
    return Mention(text, code_key(code), frozenset(words(title)))


class CourseRules:
    def __init__(self, settings: Settings) -> None:
        self.same = [list(map(_mention, group)) for group in settings.same_courses]
        self.different = [list(map(_mention, group)) for group in settings.different_courses]
        self._apart = {
            (one.key, other.key): position > 0
            for group in self.different
            for position, one in enumerate(group)
            for other in group
            if one.key != other.key
        }

    def parted(self, records: list[Any]) -> list[Any]:
        """Without the cross-listings and shared ids that the config denies."""
        if not self._apart:
            return records
        # The first of each group keeps its id, so that ratings given under that id stay with it.
        loses_id = {one for (one, _), is_later in self._apart.items() if is_later}
        changed = []
        for record in records:
            first = code_key(record.codes[0])
            codes = [code for code in record.codes if (first, code_key(code)) not in self._apart]
            course_id = "" if first in loses_id else record.course_id
            changed.append(record._replace(codes=codes, course_id=course_id))
        return changed

    def own_course(self, key: str, title: str) -> str:
        """The mention, if any, that makes this title a course apart from the code's others."""
        mentions = (mention for group in self.different for mention in group)
        return next((m.text for m in mentions if m.title_words and m.means(key, title)), "")
